"""Printing an ability, on one line or as a block, so that it reads back the same."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from engine.abilities.phrases import Phrase, unflatten
from engine.abilities.vocabulary import Vocabulary
from engine.catalogue import ability_meanings, ability_spelling, vocabulary
from engine.commands.abilities import Node
from engine.kernel.messages import Language
from engine.kernel.names import fold
from engine.script.numbers import spell_halves
from engine.script.templates import Piece, Slot, flat, keywords, pieces
from engine.script.tokens import quote

_JOINED = {"all": ("and", "fact"), "either": ("or", "both"), "plus": ("plus", "one")}
#: For each kind of slot, the phrases that need brackets in it.
_LOOSER = {
    "product": ("sum", "minus"),
    "term": ("sum", "minus", "product"),
    "both": ("either",),
    "fact": ("either", "all"),
    "one": ("plus", "group"),
}
_PLAIN = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
#: Phrases that end in an optional part, which could take the words after them.
_OPEN_ENDED = ("number-of", "half", "extreme", "best-face")


class Writer:
    def __init__(
        self,
        words: Vocabulary,
        language: Language,
        portuguese: Path | None,
        is_reserved: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._words, self._is_reserved = words, is_reserved
        self._language, self._folders = language, vocabulary(portuguese)

    def _spell(self, word: str, op: str = "") -> str:
        return ability_spelling(word, op, *self._folders) if self._language.code == "pt" else word

    def line(self, program: Sequence[Node]) -> str:
        return self._braced(unflatten(program).items)

    def block(self, program: Sequence[Node]) -> Iterator[str]:
        """The lines under a colon."""
        return self._indented(unflatten(program).items, "  ")

    def _heads(self, line: Phrase) -> Iterator[tuple[str, tuple[Phrase, ...]]]:
        yield self.phrase(line), line.lines()
        if "otherwise" in line:
            yield self._spell("else"), line.lines("otherwise")

    def _braced(self, lines: Sequence[Phrase]) -> str:
        heads = (each for line in lines for each in self._heads(line))
        written = (f"{head} {self._braced(inner)}" if inner else head for head, inner in heads)
        return f"{{ {'; '.join(written)} }}"

    def _indented(self, lines: Sequence[Phrase], indent: str) -> Iterator[str]:
        for head, inner in (each for line in lines for each in self._heads(line)):
            yield f"{indent}{head}{':' * bool(inner)}"
            yield from self._indented(inner, f"{indent}  ")

    def phrase(self, p: Phrase, kind: str = "") -> str:
        loose = p.op in _LOOSER.get(kind, ()) or (kind == "count" and p.op != "number")
        if kind == "count" and p.op in ("read", "variable", "tokens", "sheet") and len(p.parts) < 2:
            loose = False
        text = self._bare(p)
        return f"({text})" if loose or (kind == "term" and p.op in _OPEN_ENDED) else text

    def _bare(self, p: Phrase) -> str:
        if p.op == "number":
            return str(p.value)
        if p.op == "variable":
            return self._name(p.word("name"))
        if p.op == "dice":
            count = self.phrase(p["count"], "count") if "count" in p else ""
            close = not count or (p["count"].op == "number" and p.number("count") in range(1, 1001))
            return f"{count}{'' if close else ' '}d{p.number('sides')}"
        if p.op == "minus":
            return f"- {self.phrase(p['amount'], 'product')}"
        if p.op == "sum":
            each = (
                self._bare(item) if item.op == "minus" else f"+ {self.phrase(item, 'product')}"
                for item in p.items
            )
            return " ".join(each).removeprefix("+ ")
        if p.op in (*_JOINED, "product"):
            word, kind = _JOINED.get(p.op, ("times", "term"))
            return f" {self._spell(word)} ".join(self.phrase(item, kind) for item in p.items)
        wanted = p.parts.keys() - {"otherwise"}
        for template in map(pieces, self._words.forms[p.op].templates):
            slots = {piece.name for piece in flat(template) if isinstance(piece, Slot)}
            if wanted <= slots and (words := self._filled(template, p)) is not None:
                return " ".join(words)
        raise ValueError(f"no form of {p.op} has these parts")

    def _filled(self, template: list[Piece], p: Phrase) -> list[str] | None:
        words: list[str] = []
        for piece in template:
            if isinstance(piece, list):
                words += self._filled(piece, p) or ()
            elif not isinstance(piece, Slot):
                words.append(self._spell(piece, p.op))
            elif piece.name not in p or (text := self._slot(piece, p)) is None:
                return None
            elif text:
                words.append(text)
        return words

    def _slot(self, slot: Slot, p: Phrase) -> str | None:
        part = p[slot.name]
        kind, value = slot.kind, str(part.value)
        if (choices := slot.choices(self._words)) is not None:
            return self._spell(value, p.op) if value in choices else None
        if kind == "condition" and value in self._words.tables["condition"]:
            return self._spell(value)
        if kind in ("name", "condition"):
            return self._name(value)
        if kind in ("text", "block"):
            return quote(value) if kind == "text" else ""
        if slot.name == "where":
            return f"({self.phrase(part)})"
        return spell_halves(int(value)) if kind == "half" else self.phrase(part, kind)

    def _name(self, name: str) -> str:
        key = fold(name).replace("_", "-")
        taken = key in keywords(self._words) or self._is_reserved(key)
        taken = taken or key in ability_meanings(*self._folders)
        return name if _PLAIN.fullmatch(name) and not taken else quote(name)
