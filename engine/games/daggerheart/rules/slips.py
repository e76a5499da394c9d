"""Declarations that can be read, and that could never do what they seem to say."""

from collections.abc import Iterator
from difflib import get_close_matches

from engine.abilities import soundness
from engine.abilities.passages import Ability, Passage
from engine.abilities.phrases import Phrase
from engine.catalogue import means
from engine.games.daggerheart.rules.moments import NEVER_SO, WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.names import find, fold, suggest
from engine.state import daggerheart as st
from engine.state.daggerheart import Combat

RULE = "dh.feature"
_GIVE_TOKENS = ("holds", "place", "set-tokens", "store")
_ALIKE = 0.85


def check(state: Combat, who: str | None, ability: Ability) -> None:
    for refusal in _slips(state, who, ability):
        raise refusal


def _slips(state: Combat, who: str | None, ability: Ability) -> Iterator[Refused]:
    is_pc = who is not None and state.sheets[who].kind == st.PC
    has_tokens = any(phrase.op in _GIVE_TOKENS for phrase in ability.whole.walk())
    for passage in ability.passages:
        yield from _in_passage(who, is_pc, passage)
    for phrase in ability.whole.walk():
        yield from _in_phrase(state, phrase)
        if phrase.word("resource") in ("tokens", "die") and not has_tokens:
            message = msg("{name} pays with what it holds, and holds nothing.", name=ability.name)
            yield Refused(RULE, message, msg("Add a line such as `holds 3 tokens`."))


def _in_passage(who: str | None, is_pc: bool, passage: Passage) -> Iterator[Refused]:
    never = NEVER_SO.get(passage.hook or "", ())
    if passage.test and never and not soundness.could_hold(WORDS, passage.test, never):
        message = msg(
            "{name} could never fire: its test cannot hold at `{when}`.",
            name=passage.name,
            when=Keyword(passage.hook or ""),
        )
        yield Refused(RULE, message, msg("Change the test, or wait for another moment."))
    if "repeatable" in passage.headers and not passage.costs:
        message = msg("{name} is `repeatable`, so it needs a cost.", name=passage.name)
        yield Refused(RULE, message, msg("Add a `pay` line."))
    reactions = (phrase for phrase in passage.body.walk() if phrase.op == "react")
    if is_pc and not passage.condition and any("difficulty" not in each for each in reactions):
        message = msg("{who} is a PC, and has no Difficulty to react against.", who=who)
        yield Refused(RULE, message, msg("Write `react against N`."))


def _in_phrase(state: Combat, phrase: Phrase) -> Iterator[Refused]:
    op, name = phrase.op, phrase.word("name")
    if op == "summon":
        summonable = [n for n, s in state.sheets.items() if s.kind in (st.ADVERSARY, st.RESERVE)]
        if not find(name, summonable):
            message = msg("Only an adversary can be summoned, and {who} is none.", who=name)
            yield Refused(RULE, message, suggest(name, summonable))
    elif op in ("tick", "start") and not find(name, state.scene.countdowns):
        message = msg('There is no countdown "{name}".', name=name)
        yield Refused("dh.countdown", message, suggest(name, state.scene.countdowns))
    elif op == "with" and (meant := [word for word in (st.HOPE, st.FEAR) if means(name, word)]):
        message = msg("`with {name}` would ask for a weapon of that name.", name=name)
        yield Refused(RULE, message, msg("Write `{word}`.", word=Keyword(f"with-{meant[0]}")))
    elif op in ("die-size", "help-die") and phrase["dice"].op != "dice":
        yield Refused(RULE, msg("`becomes` takes a die."), msg("Write one such as `d20`."))


def doubts(whole: Phrase) -> Iterator[Message]:
    """A condition can have any name, so one that looks misspelt is only pointed out."""
    ruled = [line.word("condition") for line in whole.items if line.op == "while"]
    known = [*ruled, *st.STANDARD_CONDITIONS]
    for name in dict.fromkeys(phrase.word("condition") for phrase in whole.walk()):
        near = get_close_matches(fold(name), [fold(each) for each in known], 1, _ALIKE)
        if near and not find(name, known):
            yield msg(
                '"{name}" is taken as a condition of its own. Did you mean "{near}"?',
                name=name,
                near=find(near[0], known),
            )
