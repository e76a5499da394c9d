"""The pieces that every system's sentences are made of."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import frozen

from engine.catalogue import keywords
from engine.kernel.messages import (
    Joined,
    Keyword,
    Language,
    Message,
    Prose,
    Spoken,
    all_of,
    joined,
    msg,
)
from engine.kernel.names import near_names, perhaps
from engine.kernel.rolls import WHAT_IF, Die, Roll, Term, spell_pool
from engine.kernel.rulebook import Field, Value
from engine.kernel.unknowns import Stat
from engine.script.claims import shown
from engine.script.kinds import Word
from engine.script.patterns import pattern_of

#: How a line is set: two levels of heading, then what happened from loudest to quietest.
ROUND, TURN, MAJOR, PLAIN, NOTE, QUIET = "round", "turn", "major", "plain", "note", "quiet"


class Said(NamedTuple):
    """What a teller returns when its line is not plain."""

    style: str
    words: object


@frozen
class Face(Spoken):
    """A die in a sentence. `role` is "hope" or "fear" for a Duality Die."""

    die: Die
    role: str = ""

    def spoken(self, language: Language) -> str:
        mark = f" {language.keyword(WHAT_IF)}" if self.die.source == WHAT_IF else ""
        return f"[{'?' if self.die.face is None else self.die.face}{mark}]"


@frozen
class Typed(Spoken):
    """A part of a line, such as an effect, as it would be typed."""

    record: object

    def spoken(self, language: Language) -> str:
        kind = type(self.record)
        words = pattern_of(kind).write(self.record)
        return " ".join(language.keyword(w, kind) if isinstance(w, Word) else w for w in words)


def value_words(field: Field, value: Value) -> object:
    """A field's value as it is read, and not as it is typed: "de pé" for `de-pé`."""
    return Prose(value) if field.kind == "word" and isinstance(value, str) else shown(field, value)


def near_keywords(word: str, known: Iterable[str]) -> Message | None:
    """For a word misspelt in either language, the nearest keywords in the reader's."""
    meant = {spelling: each for each in known for spelling in (each, *keywords().get(each, ()))}
    return perhaps(map(Keyword, dict.fromkeys(meant[near] for near in near_names(word, meant))))


def faces(dice: Iterable[Die], by: str = " + ") -> Joined:
    return joined(map(Face, dice), by)


def thrown(roll: Roll) -> object:
    """ "2d8 [3] + [4]", or "2d8 7" when only the total is known."""
    if roll.dice_sum is not None:
        return msg("{dice} for {sum}", dice=spell_pool(roll.sides), sum=roll.dice_sum)
    return joined([spell_pool(roll.sides), faces(roll.dice)], " ")


def plus(value: int, label: object = None) -> Joined:
    """ "+ 3 Power" or "- 1 AGI"."""
    return joined(["-" if value < 0 else "+", abs(value), *([label] if label else [])], " ")


def arithmetic(
    start: object, terms: Iterable[Term], total: int | None, labels: Mapping[str, Message]
) -> Joined:
    """A roll, its modifiers by name, and what they come to."""
    parts = [plus(t.value, labels.get(t.kind) or t.name or Prose(t.kind)) for t in terms]
    return joined([start, *parts, *([] if total is None else ["=", total])], " ")


def worked_out(roll: Roll, terms: Iterable[Term], total: int) -> Joined:
    """ "1d20 [7] + 4 attack = 11"."""
    return arithmetic(thrown(roll), terms, total, {})


def with_abilities(label: object, stat: Stat) -> object:
    """What a sheet's number comes to in play, if abilities have a part in it."""
    names = dict.fromkeys(term.name for term in stat.terms if term.kind == "ability")
    if not names or stat.value is None:
        return None
    return msg("With {names}, {label} is {n}.", names=all_of(names), label=label, n=stat.value)


def sentences(*parts: object) -> Joined | str:
    """Those that there are. An empty `Joined` would be read out as "none"."""
    return joined(filter(None, parts), " ") if any(parts) else ""
