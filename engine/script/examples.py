"""Lines to show to people: a command in their language, or a short example of one."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from engine.kernel.messages import Language, Spoken
from engine.script.grammar import grammar_of
from engine.script.kinds import Name, Word
from engine.script.notation import Notation
from engine.script.patterns import Choice, Clause, Literal, Node, Pattern, Slot, pattern_of
from engine.script.scan import EDITIONS, Names

#: By a kind's placeholder.
_SAMPLES = {
    "A/B": "7/14",
    "A..B": "13..23",
    "DICE": "2d6+1",
    "DIE": "d20",
    "F...": "9",
    "N": "2",
    "N...": "5",
    "N[/MAX]": "10",
    '"FILE"': '"marsh.json"',
    '"TEXT"': '"..."',
    ": LINES": "{ ... }",
}


@frozen(eq=False)
class Written(Spoken):
    record: Any
    names: Names

    def spoken(self, language: Language) -> str:
        return grammar_of(self.names.game).write(self.record, language, lambda: self.names)


@frozen(eq=False)
class Example(Spoken):
    """A command with the clauses that it needs, and the one that has `keyword`."""

    command: type
    names: Names
    keyword: str = ""

    def spoken(self, language: Language) -> str:
        grammar, words = grammar_of(self.names.game), _Sampling(self.names, self.keyword)
        found = words.of_pattern(pattern_of(self.command))
        # A placeholder is no keyword, and need not read back.
        return " ".join(
            language.keyword(word, self.command)
            if isinstance(word, Word) and word.isupper()
            else grammar.spell(word, language, self.command)
            for word in found
        )


class _Sampling:
    def __init__(self, names: Names, keyword: str) -> None:
        self._names, self._keyword, self._used = names, keyword, Counter[str]()

    def of_pattern(self, pattern: Pattern) -> Iterator[str]:
        yield from self._of(pattern.head)
        asked = next((c for c in pattern.clauses if self._keyword in c.node.keywords), None)
        for clause in pattern.clauses:
            if clause is asked or _is_usual(clause):
                yield from self._of(clause.node)

    def _of(self, node: Node) -> Iterator[str]:
        if isinstance(node, Literal):
            yield Word(node.word)
        elif isinstance(node, Slot):
            yield from self._value(node)
        elif isinstance(node, Choice):
            asked = [each for each in node.options if self._keyword in each.keywords]
            # A list of names is the plainest of a head's alternatives.
            plain = sorted(node.options, key=lambda each: not _is_names(each.nodes[0]))
            for part in (asked or plain)[0].nodes if asked or not node.optional else ():
                yield from self._of(part)

    def _value(self, slot: Slot) -> Iterator[str]:
        game, placeholder = self._names.game, slot.value.placeholder
        if slot.record:
            yield from self.of_pattern(slot.record)
        elif slot.choices:
            yield Word(self._keyword if self._keyword in slot.choices else slot.choices[0])
        elif sample := game.part(Notation).samples.get(slot.fields[0], _SAMPLES.get(placeholder)):
            yield sample
        else:
            # The first name acts, and the last is its target.
            is_cast = slot.kind in game.cast_kinds
            known = self._names.spellings(slot.kind) if slot.names else []
            self._used["cast"] += is_cast
            yield Name(known[-(self._used["cast"] > 1 and is_cast)]) if known else Word(placeholder)


def _is_usual(clause: Clause) -> bool:
    return EDITIONS[0] in clause.required


def _is_names(node: Node) -> bool:
    return isinstance(node, Slot) and node.names
