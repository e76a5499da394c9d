"""A command's grammar as a form, and a filled form as a line. No game describes a form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from engine.catalogue import keywords
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.messages import Language, Prose, joined, msg
from engine.script.grammar import grammar_of
from engine.script.kinds import Name
from engine.script.patterns import Choice, Literal, Node, Pattern, Slot, pattern_of
from engine.script.patterns import Sequence as Run
from engine.script.scan import Names
from engine.script.tokens import quote

#: By each input's key, what was put in it.
Values = Mapping[str, tuple[str, ...]]


class Input(NamedTuple):
    #: The field that it fills. One of a record inside the command is "square.x".
    key: str
    slot: Slot
    #: The keywords that stand before it.
    words: tuple[str, ...]
    choices: tuple[str, ...]
    many: bool
    cls: type

    @property
    def kind(self) -> str:
        slot = self.slot
        if slot.choices:
            return "flag" if slot.flag else "choice"
        if slot.names or slot.kind in ("new-name", "condition"):
            return "name"
        return "words" if slot.record else slot.kind

    def label(self, game: Game) -> object:
        field, said = self.key.rpartition(".")[2].replace("_", "-"), self.words
        if self.slot.flag:
            said = self.choices
        elif not said and self.kind != "name" and field in keywords():
            said = (field,)
        elif not said and field.endswith("-bonus"):
            said = tuple(field.split("-"))
        if len(said) == 1 and (known := game.combatant_fields.get(said[0])) and not known.slots:
            return known.label
        if said:
            twin = [msg("(dice)")] * (self.key.endswith("_dice") and "dice" not in said[-1])
            return joined([*(Prose(word, self.cls) for word in said), *twin], " ")
        if self.kind == "name":
            return Prose(self.slot.value.placeholder, self.cls)
        if self.kind == "choice":
            # A form can have several that no keyword names, so each goes by its first words.
            first = [Prose(word, self.cls) for word in self.choices[:2]]
            return joined([*first, *["…"] * (len(self.choices) > 2)], " / ")
        return field if len(field) == 1 else _UNWORDED.get(self.kind, msg("value"))

    def to_json(self, names: Names, language: Language) -> dict[str, object]:
        slot, say, kind = self.slot, language.say, self.kind
        options = [[choice, say(Prose(choice, self.cls))] for choice in self.choices]
        if kind == "name" and slot.kind != "new-name":
            known = names.spellings(slot.kind)
            known += names.spellings("standard-condition") if slot.kind == "condition" else []
            options = [[name, name] for name in dict.fromkeys(known)]
            kind = "choice" if slot.kind in names.game.cast_kinds else kind
        label = " ".join(w.upper() if w == "hp" else w for w in say(self.label(names.game)).split())
        return {
            "key": self.key,
            "label": label.capitalize() if label.isupper() and not self.words else label,
            "kind": kind,
            "many": self.many,
            "options": options,
            "example": kind in _EXAMPLES and say(msg("as in {example}", example=_EXAMPLES[kind])),
            "hint": say(slot.value.label)
            if kind not in ("name", "choice", "flag", "words")
            else "",
        }


_EXAMPLES = {"thresholds": "7/14", "dice": "1d8+2", "die": "d12"}
_UNWORDED = {"text": msg("text"), "words": msg("more words")}


def _is_opened(slot: Slot, repeats: bool) -> bool:
    """Whether a record gets inputs of its own. One that repeats is typed as in a line."""
    return slot.record is not None and not (repeats or slot.many)


def _inputs(cls: type, prefix: str = "") -> Iterator[Input]:
    def inside(node: Node, words: tuple[str, ...], repeats: bool) -> Iterator[Input]:
        if isinstance(node, Choice):
            for option in node.options:
                yield from inside(option, words, repeats)
        elif isinstance(node, Run):
            for part in node.nodes:
                if isinstance(part, Literal):
                    words += (part.word,)
                elif part.fields:
                    yield from inside(part, words, repeats)
                    words = ()
        elif isinstance(node, Slot) and node.record and _is_opened(node, repeats):
            first, *rest = _inputs(node.record.cls, f"{prefix}{node.fields[0]}.")
            yield from (first._replace(words=(*words, *first.words)), *rest)
        elif isinstance(node, Slot):
            many = (repeats or node.many) and not node.flag
            yield Input(prefix + node.fields[0], node, words, tuple(node.choices), many, cls)

    pattern = pattern_of(cls)
    for each in inside(pattern.head, (), False):
        # The verbs head the form, and are no input's label.
        yield each._replace(
            words=tuple(w for w in each.words if prefix or w not in pattern.verbs())
        )
    for clause in pattern.clauses:
        yield from inside(clause.node, (), clause.repeats)


def inputs_of(cls: type) -> Mapping[str, Input]:
    """Where alternatives fill one field, they share an input."""
    return _merged(pattern_of(cls))


@cache
def _merged(pattern: Pattern) -> Mapping[str, Input]:
    found: dict[str, Input] = {}
    for each in _inputs(pattern.cls):
        first = found.setdefault(each.key, each)
        found[each.key] = first._replace(choices=tuple(dict.fromkeys(first.choices + each.choices)))
    return found


def is_a_sheet(cls: type) -> bool:
    """Whether it declares something, or amends what was declared."""
    head: str = cls.words[0]  # type: ignore[attr-defined]
    return head.startswith("amend ") or ":new-name>" in head


def title_of(cls: type) -> object:
    verbs = (word for word in pattern_of(cls).verbs() if word != "gm")
    return joined((Prose(word, cls) for word in verbs), " ")


def heading(text: str) -> str:
    """With a capital. Two letters are initials, as in PC."""
    return text.upper() if len(text) == 2 else text[:1].upper() + text[1:]


class _Written(NamedTuple):
    words: list[str]
    #: The keys whose values are among them.
    used: frozenset[str] = frozenset()


def line_of(game: Game, cls: type, filled: Values) -> str:
    """Only its shape is checked here. It is then read as any line is."""
    values = {key: tuple(v.strip() for v in own if v.strip()) for key, own in filled.items()}
    values = {key: own for key, own in values.items() if own}
    inputs = inputs_of(cls)
    written = _Writer(game, values).record(cls, "")
    if written is None:
        lacking = (each for each in _inputs(cls) if each.key not in values)
        raise InputError(msg("The form still needs {what}.", what=next(lacking).label(game)))
    if unused := [inputs[key] for key in values if key in inputs and key not in written.used]:
        message = msg("{what} does not go with the rest of the form.", what=unused[0].label(game))
        raise InputError(message, msg("Leave it blank, or fill in what it belongs with."))
    return " ".join(written.words)


class _Writer:
    def __init__(self, game: Game, values: Values) -> None:
        self._game, self._values = game, values

    def record(self, cls: type, prefix: str) -> _Written | None:
        pattern = pattern_of(cls)
        parts = [self._node(pattern.head, prefix, False)]
        for clause in pattern.clauses:
            key = prefix + clause.node.fields[0]
            for value in self._values.get(key, ()) if clause.repeats else [None]:
                writer = self if value is None else _Writer(self._game, {key: (value,)})
                part = writer._node(clause.node, prefix, clause.repeats)
                is_new = part and not any(part.used & done.used for done in parts if done)
                parts += [part] if part and part.used and (is_new or clause.repeats) else []
        return _together(parts)

    def _node(self, node: Node, prefix: str, repeats: bool) -> _Written | None:
        if isinstance(node, Choice):
            ways = filter(None, (self._node(each, prefix, repeats) for each in node.options))
            best = max(ways, key=lambda way: len(way.used), default=None)
            return _Written([]) if node.optional and not (best and best.used) else best
        if isinstance(node, Run):
            return _together([self._node(each, prefix, repeats) for each in node.nodes])
        if not isinstance(node, Slot):
            return _Written(list(node.keywords))
        key = prefix + node.fields[0]
        if node.record and _is_opened(node, repeats):
            return self.record(node.record.cls, f"{key}.")
        own = self._values.get(key, ())
        if not own or (node.choices and not set(own) <= set(node.choices)):
            return None
        return _Written([self._word(node, value) for value in own], frozenset([key]))

    def _word(self, slot: Slot, value: str) -> str:
        if slot.choices:
            return value
        if slot.kind in ("text", "file"):
            return quote(value)
        if slot.kind == "condition" and value.isalpha():
            return value
        if slot.names or slot.kind in ("new-name", "condition"):
            return grammar_of(self._game).spell(Name(value))
        # Anything more would be read as another clause, or lose the rest of the line as a comment.
        if not slot.record and ("#" in value or re.search(r"\s[^\W\d]{2}", value)):
            raise InputError(msg('"{word}" is not {what}.', word=value, what=slot.value.label))
        return value


def _together(parts: Sequence[_Written | None]) -> _Written | None:
    whole = [part for part in parts if part is not None]
    if len(whole) < len(parts):
        return None
    used = frozenset(key for part in whole for key in part.used)
    return _Written([word for part in whole for word in part.words], used)


def held(each: Input, text: str) -> object:
    """What a plain input puts in its field."""
    if each.kind == "flag":
        return 1 if each.slot.kind[0] == "#" else True
    if each.kind not in ("int", "signed"):
        return text
    try:
        return int(text[:12].replace("−", "-"))
    except ValueError:
        what = each.slot.value.label
        raise InputError(msg('"{word}" is not {what}.', word=text, what=what)) from None


def keyword_of(each: Input, value: str) -> object:
    return Prose(value, each.cls) if each.slot.choices else value
