"""Merged cells, whose value a workbook keeps in the first of them alone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.importers.party_sheet.grid import TOP
from engine.importers.party_sheet.headings import Columns, heading, system_of

Table = list[list[str]]


class Merge(NamedTuple):
    """Counted from 0, with both ends included."""

    top: int
    left: int
    bottom: int
    right: int

    def turned(self) -> "Merge":
        return Merge(self.left, self.top, self.right, self.bottom)


def unmerged(table: Table, merges: Sequence[Merge], games: Mapping[str, Columns]) -> Table:
    """Each character gets the value that a merged cell shows for them."""
    table, starting = [list(row) for row in table], dict[int, list[Merge]]()
    for each in merges:
        if each.top < len(table) and each.left < len(table[0]):
            starting.setdefault(each.top, []).append(each)
    headings: list[str] = []
    above = 0
    for n, row in enumerate(table if starting else ()):
        above += not headings and any(row)
        if above > TOP:
            break
        here = starting.get(n, [])
        if here and n + 1 < len(table) and (both := _two_rows(table, n, here, games)):
            table[n], table[n + 1] = [""] * len(row), both
        elif system_of(row[: TOP * 4], games):
            headings = row
        elif sum(map(bool, row)) > 1:
            # A cell that is alone in its row is a title or a note.
            for each in here:
                _spread(table, each, headings)
    return table


def _spread(table: Table, merge: Merge, headings: list[str]) -> None:
    """Not under a heading that is as wide, nor into a row that only makes another taller."""
    value, first = table[merge.top][merge.left], merge.left
    more = [n for n in range(first + 1, min(merge.right + 1, len(headings))) if headings[n]]
    for row in table[merge.top : merge.bottom + 1]:
        if any(row):
            for column in (first, *more):
                row[column] = value


def _two_rows(
    table: Table, n: int, merges: Sequence[Merge], games: Mapping[str, Columns]
) -> list[str] | None:
    """Headings such as "HP" over "Current" and "Max", as one row. None where these are not such."""
    upper, lower = list(table[n]), table[n + 1]
    for each in merges:
        for column in range(each.left, min(each.right + 1, len(upper))):
            upper[column] = upper[each.left]

    def known(text: str) -> bool:
        return any(heading(text, game) for game in games.values())

    # A row with a number in it is a character, and a title has none of the headings.
    if any(cell.lstrip("+-").isdigit() for cell in lower) or not any(map(known, upper)):
        return None
    both = [
        f"{above} {below}".strip() if known(above) or known(f"{above} {below}") else below or above
        for above, below in zip(upper, lower, strict=True)
    ]
    both = [
        below if not known(text) and known(below) and not _doubled(below, lower, upper) else text
        for text, below in zip(both, lower, strict=True)
    ]
    return both if system_of(both, games) else None


def _doubled(text: str, lower: list[str], upper: list[str]) -> bool:
    """Whether only the heading above tells this column from another."""
    return lower.count(text) + upper.count(text) > 1
