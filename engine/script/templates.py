"""The templates of an ability's forms, taken apart for the reader and the printer."""

import re
from functools import cache
from typing import NamedTuple

from engine.abilities.vocabulary import Vocabulary


class Slot(NamedTuple):
    name: str
    kind: str

    def choices(self, words: Vocabulary) -> list[str] | None:
        """Its keywords, if it is one of some."""
        if self.kind.startswith("@"):
            return words.tables.get(self.kind[1:], [])
        return self.kind.lstrip("!").split("/") if "/" in self.kind or "!" in self.kind else None


#: A keyword, a slot, or a list of these that is optional.
Piece = str | Slot | list["Piece"]


@cache
def pieces(template: str) -> list[Piece]:
    stack: list[list[Piece]] = [[]]
    for part in re.findall(r"<[^>]+>|[\[\]]|[^\s\[\]]+", template):
        if part == "[":
            stack.append([])
        elif part == "]":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(Slot(*part[1:-1].split(":")) if part[0] == "<" else part)
    return stack[0]


def flat(some: list[Piece]) -> list[str | Slot]:
    return [each for p in some for each in (flat(p) if isinstance(p, list) else [p])]


#: The reader's own words, and the singulars that it takes for a plural.
JOINING = ("and", "or", "plus", "minus", "times")
PLURALS = {"tokens": "token", "foes": "foe", "allies": "ally", "uses": "use"}


@cache
def keywords(words: Vocabulary) -> frozenset[str]:
    found = {*JOINING, *PLURALS.values(), *words.tables.get("condition", ())}
    for form in words.forms.values():
        for piece in (each for template in form.templates for each in flat(pieces(template))):
            found.update([piece] if isinstance(piece, str) else piece.choices(words) or ())
    return frozenset(found)
