"""An .xlsx or .ods workbook -> the party that its tabs hold."""

import io
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.importers.party_sheet import characters
from engine.importers.party_sheet.characters import Party
from engine.importers.party_sheet.grid import Grid, Row, cleaned, headed
from engine.importers.party_sheet.merged import Merge, Table, unmerged
from engine.importers.party_sheet.packing import check_cells, damaged, repacked
from engine.importers.result import Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import all_of, msg


class _Tab(NamedTuple):
    name: str
    hidden: bool
    table: Table
    merges: list[Merge]


def read(data: bytes, parties: Mapping[str, Party]) -> Imported | None:
    if (package := repacked(data)) is None:
        return None
    tabs = [tab for tab in _tabs(*package) if any(map(any, tab.table))]
    grids, others, said = [], [], []
    for tab in tabs:
        grid = _grid(tab, parties)
        if grid and not tab.hidden:
            grids.append(grid._replace(tab=tab.name if len(tabs) > 1 else ""))
        elif grid:
            said.append(msg('The tab "{tab}" is hidden, and was left out.', tab=tab.name))
        elif not tab.hidden:
            others.append(f'"{tab.name}"')
    if not grids:
        raise InputError(
            msg("No tab of this workbook has a party's headings, such as Name, HP and Level."),
            next(iter(said), None),
        )
    if others:
        said.append(
            msg(
                "{n:This tab has|These tabs have} no party's headings: {tabs}.",
                n=len(others),
                tabs=all_of(others[:20]),
            )
        )
    return characters.from_grids(grids, parties, said)


def _tabs(data: bytes, spans: list[list[Merge]]) -> Iterator[_Tab]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for n, about in enumerate(book.sheets_metadata):
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_index(n)
            last_row, last_column = sheet.end or (0, 0)
            check_cells((last_row + 1) * (last_column + 1))
            table = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            merges = [Merge(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
            merges += spans[n] if n < len(spans) else []
            yield _Tab(about.name, about.visible != SheetVisibleEnum.Visible, table, merges)
    except CalamineError:
        raise damaged() from None


def _text(value: object) -> str:
    """A spreadsheet shows 15 digits, so a formula's 2.9999999999999996 is 3."""
    if value == "":
        return ""
    return f"{value + 0.0:.15g}" if isinstance(value, float) else cleaned(str(value))


def _grid(tab: _Tab, parties: Mapping[str, Party]) -> Grid | None:
    """The headings are looked for along the rows, and then down the columns."""
    table, merges = tab.table, tab.merges
    for turned in (False, True):
        if turned:
            table = [list(column) for column in zip(*table, strict=True)]
            merges = [each.turned() for each in merges]
        whole = enumerate(unmerged(table, merges, parties), 1)
        rows = [Row(0 if turned else n, cells) for n, cells in whole if any(cells)]
        found = headed(rows, parties)
        if found and not found[1]:
            return Grid(found[0], "", rows, turned)
    return None
