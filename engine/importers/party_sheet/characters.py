"""A party kept in a spreadsheet, with a row for each character."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve, frozen

from engine.commands.core import Open
from engine.importers.document import Document
from engine.importers.party_sheet import sides
from engine.importers.party_sheet.cells import Cells
from engine.importers.party_sheet.grid import Grid, Row, find_grid
from engine.importers.party_sheet.headings import NAMES, Columns, Heading, heading, system_of
from engine.importers.result import Entry, Imported
from engine.installed import game_named
from engine.kernel.errors import InputError, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, all_of, joined, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.script.scan import Names
from engine.script.typed_commands import checked

_SUMMARIES = re.compile(r"(?:grand |sub-?)?tota(?:l|ls|is)(?: geral)?:?|sum|soma|average|media")


@frozen(eq=False, kw_only=True)
class Party(Columns):
    """How one game's party is kept in a spreadsheet."""

    #: A character's name and cells -> their sheet.
    commands: Callable[[str, Cells], Iterable[Command]]
    #: What is taken for granted, given the headings that the sheet has.
    remarks: Callable[[Collection[Heading | None]], Iterable[Message]] = lambda headings: ()
    #: The field that says whose side a character is on, in a game that has one.
    side: str = ""


class _Character(NamedTuple):
    name: str
    grid: Grid
    row: Row
    headings: list[str]
    cells: Cells


def read(document: Document, parties: Mapping[str, Party]) -> Imported | None:
    grid = None if document.json is not None else find_grid(document.text, parties)
    return None if grid is None else from_grids([grid], parties)


def from_grids(
    grids: Sequence[Grid], parties: Mapping[str, Party], said: Iterable[Message] = ()
) -> Imported:
    """One party, which a workbook may spread over several tabs."""
    system, remarks = grids[0].system, list(said)
    party = parties[system]
    found = [each for grid in grids for each in _characters(grid, system, parties, remarks)]
    if not found:
        raise InputError(msg("This party sheet has headings, and no character under them."))
    sides.reconcile([each.cells for each in found], party.side)
    fight = History(game_named(system))
    fight.submit(Intent(Open(system)))
    entries = tuple(_placed(_entry(party, each, fight), each.grid) for each in found)
    once = {str(remark): remark for remark in remarks}
    return Imported(system, entries, tuple(once.values()))


def _characters(
    grid: Grid, system: str, parties: Mapping[str, Party], remarks: list[Message]
) -> Iterator[_Character]:
    party = parties[system]
    headings: list[str] = []
    meanings: list[Heading | None] = []
    for row in grid.rows:
        said: list[Message] = []
        if game := system_of(row.cells, parties):
            if game != system:
                message = _on_tab(
                    grid, msg("These headings are of another system than those above.")
                )
                raise InputError(message, msg("Save each system's party in a file of its own.")).at(
                    line=row.line
                )
            headings = [" ".join(cell.split()) for cell in row.cells]
            _head_the_names(headings, party)
            meanings = _meanings(headings, party)
            said = [*_about_headings(headings, meanings), *party.remarks(meanings)]
        elif not headings:
            # A title needs no remark, and a row of several cells may have been meant as more.
            said = [_left_out(row)] * (len(row.filled) > 1)
        elif name := _name(grid, row, cells := Cells(headings, meanings, row.cells)):
            yield _Character(name, grid, row, headings, cells)
        else:
            said = [_left_out(row)]
        remarks += [_on_tab(grid, each) for each in said]


def _on_tab(grid: Grid, message: Message) -> Message:
    return (
        msg('On the tab "{tab}": {message}', tab=grid.tab, message=message) if grid.tab else message
    )


def _placed(entry: Entry, grid: Grid) -> Entry:
    return evolve(entry, error=_on_tab(grid, entry.error)) if entry.error else entry


def _head_the_names(headings: list[str], columns: Columns) -> None:
    """A sheet often leaves the corner above its names empty."""
    meanings = _meanings(headings, columns)
    first = next(at for at, meaning in enumerate(meanings) if meaning)
    if first and not headings[first - 1] and not {*map(Heading, NAMES)} & {*meanings}:
        headings[first - 1] = "Name"


def _meanings(headings: list[str], columns: Columns) -> list[Heading | None]:
    yields = {"name": "character", **columns.yields}
    found = [heading(text, columns) for text in headings]
    plain = {each.field for each in found if each and not each.part}
    return [
        None if each and not each.part and yields.get(each.field) in plain else each
        for each in found
    ]


def _about_headings(headings: list[str], meanings: list[Heading | None]) -> Iterator[Message]:
    pairs = zip(headings, meanings, strict=True)
    if unknown := [f'"{text[:60]}"' for text, meaning in pairs if text and not meaning]:
        yield msg(
            "{n:This heading was|These headings were} not understood: {headings}.",
            n=len(unknown),
            headings=all_of(unknown),
        )


def _left_out(row: Row) -> Message:
    text = " | ".join(row.filled)[:80]
    if not row.line:
        return msg('"{text}" is not a character, and was left out.', text=text)
    return msg('Line {n}, "{text}", is not a character, and was left out.', n=row.line, text=text)


def _name_field(cells: Cells) -> str:
    return "character" if cells.has_column("character") else "name"


def _name(grid: Grid, row: Row, cells: Cells) -> str | None:
    """None for a row that is a note or a sum."""
    name = next((cell.text for _, cell in cells.every(_name_field(cells))), "")
    if _SUMMARIES.fullmatch(fold(name)) or (len(row.filled) == 1 and not _swallows(grid, row)):
        return None
    return " ".join(name.split()) or "?"


def _entry(party: Party, character: _Character, fight: History) -> Entry:
    name, grid, row, headings, cells = character
    try:
        _check_shape(grid, row, headings, cells.remarks)
        given = tuple(party.commands(cells.need(_name_field(cells)).name(), cells))
        # The rules say what a sheet may hold, so that a row which they refuse is named here.
        trial = fight.trial(fight.head)
        commands = []
        for command in given:
            intent = checked(command, Names(trial.game, trial.state))
            commands.append(trial.submit(intent)[-1].command)
    except RefightError as error:
        said = joined(filter(None, [error.message, error.hint]), " ")
        return Entry(name, error=msg("{cause}", cause=said), line=row.line)
    fight.adopt(trial)
    return Entry(name, tuple(commands), tuple(cells.remarks), line=row.line)


def _swallows(grid: Grid, row: Row) -> bool:
    """Whether a cell holds what look like whole rows."""
    if not grid.separator:
        return False
    return any(
        line.count(grid.separator) > 3 for cell in row.cells for line in cell.split("\n")[1:]
    ) or (len(row.filled) == 1 and max(map(row.filled[0].count, ",;\t")) > 4)


def _check_shape(grid: Grid, row: Row, headings: list[str], remarks: list[Message]) -> None:
    """A cell too many or too few puts every later number under the wrong heading."""
    if _swallows(grid, row):
        raise InputError(
            msg("One cell holds whole rows here. A quote is not closed, or the separator differs.")
        )
    cells, width = row.cells, len(headings)
    split = grid.separator == "," and any(
        a[-1:].isdigit() and b.split("/")[0] in ("5", "50") for a, b in pairwise(cells)
    )
    if any(cells[width:]) or (len(cells) > width and split):
        raise InputError(
            msg("This row has {n} cells, under {width} headings.", n=len(cells), width=width),
            msg('Where commas separate cells, a half is written 3.5 or "3,5".') if split else None,
        )
    if any(headings[len(cells) :]):
        missing = all_of(filter(None, headings[len(cells) :]))
        remarks.append(msg("The row ends before {headings}.", headings=missing))
    for text, cell in zip(headings, cells, strict=False):
        if cell and not text:
            remarks.append(msg('"{text}" is under no heading, and was left out.', text=cell[:80]))
