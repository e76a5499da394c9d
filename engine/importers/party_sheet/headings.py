"""What the headings of a party sheet mean, in English and in Portuguese."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import attrs

from engine.catalogue import keywords
from engine.kernel.names import fold

_SHARED = {
    "name": "nome|names|nomes",
    "character": "character name|nome personagem|pc|pj|pc name|hero|heroi",
    "hp": "hit points|health|pontos vida|life",
}
NAMES = ("name", "character")
_PARTS = {
    "max": "max maximum maximo maxima maximos total",
    "now": "current now atual atuais",
    "left": "left remaining restante restantes",
    "marked": "marked marcado marcada marcados marcadas",
}
_ORDINALS = {
    **dict.fromkeys(("primary", "primaria", "principal"), 1),
    **dict.fromkeys(("secondary", "secundaria"), 2),
    **{str(n): n for n in range(1, 10)},
}
_FILLERS = ("de", "do", "da", "of", "the")


class Heading(NamedTuple):
    field: str
    #: Of a track: "max", "now", "left", "marked", or "" where the heading does not say.
    part: str = ""
    #: Which one, of a field that a sheet has several of.
    number: int = 1


@attrs.frozen(eq=False, kw_only=True)
class Columns:
    """The columns of one game's party sheet, beside those of names and health."""

    #: Each field's other headings, between bars. Its name and that keyword's Portuguese count too.
    fields: Mapping[str, str]
    #: The fields that tell this game's party from any other table. It takes two and a name.
    telling: Collection[str]
    #: Where a row fits two games, the higher has it.
    precedence: int = 0
    #: Fields that have a maximum, and those that a sheet has several of.
    tracks: Collection[str] = ()
    numbered: Collection[str] = ()
    #: A heading on the left is something else where the sheet also has the one on the right.
    yields: Mapping[str, str] = attrs.field(factory=dict)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+|\d+", fold(text)) if word not in _FILLERS]


@cache
def _spellings(columns: Columns) -> dict[str, str]:
    return {
        " ".join(sorted(_words(spelling))): field
        for field, more in {**_SHARED, **columns.fields}.items()
        for spelling in (field, *keywords().get(field, ()), *filter(None, more.split("|")))
    }


def heading(text: str, columns: Columns) -> Heading | None:
    """The order of the words does not matter: "Max HP" is "HP (max)"."""
    if len(text) > 60:
        return None
    words, known = sorted(_words(text)), _spellings(columns)
    if field := known.get(" ".join(words)):
        return Heading(field)
    parts = {part: word for word in words for part in _PARTS if word in _PARTS[part].split()}
    field = known.get(" ".join(word for word in words if word not in parts.values()))
    if len(parts) == 2:
        # "HP (marked/max)" heads cells such as 2/6.
        parts.pop("max", None)
    if field and field in ("hp", *columns.tracks) and len(parts) == 1:
        return Heading(field, next(iter(parts)))
    numbers = [_ORDINALS[word] for word in words if word in _ORDINALS]
    field = known.get(" ".join(word for word in words if word not in _ORDINALS))
    return (
        Heading(field, "", numbers[0])
        if field and field in columns.numbered and len(numbers) == 1
        else None
    )


def system_of(cells: list[str], games: Mapping[str, Columns]) -> str | None:
    """The system whose party this row heads, if it is such a row."""
    for system, columns in sorted(games.items(), key=lambda game: -game[1].precedence):
        fields = {found.field for cell in cells if cell and (found := heading(cell, columns))}
        if len(fields.intersection(columns.telling)) >= (2 if fields.intersection(NAMES) else 3):
            return system
    return None
