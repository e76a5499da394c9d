"""A spreadsheet's text -> rows under headings, however the spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import NamedTuple

from engine.importers.party_sheet.headings import Columns, system_of
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import INVISIBLE

_SEPARATOR = re.compile(r'\s*"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
#: How far down the headings are looked for.
TOP = 60
# The two ways of making a spreadsheet keep 7/14 as text.
_AS_TEXT = re.compile(r"""="(.*)"|'([-+=\d].*)""")
_RULE = re.compile(r":?-{3,}:?")


class Row(NamedTuple):
    #: Where it starts in the file.
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    system: str
    #: Empty for a workbook, whose cells are told apart by themselves.
    separator: str
    #: Those that are not empty. One of them holds the headings.
    rows: list[Row]
    #: Whether the file has a column for each character, and so has been turned.
    turned: bool = False
    #: The name of its tab, in a workbook that has several.
    tab: str = ""


def find_grid(text: str, games: Mapping[str, Columns]) -> Grid | None:
    text = text.removesuffix("\x1a")
    separators = ",;\t|"
    if declared := _SEPARATOR.match(text):
        separators, text = declared[1].replace('"', ",") + separators, text[declared.end() :]
    for separator in separators:
        try:
            top = list(islice(_rows(text, separator), TOP))
        except InputError:
            continue
        if found := headed(top, games):
            rows = list(_rows(text, separator))
            return Grid(found[0], separator, turned(rows) if found[1] else rows, found[1])
    return None


def headed(rows: list[Row], games: Mapping[str, Columns]) -> tuple[str, bool] | None:
    """The system whose party these rows hold, and whether its headings run down a column."""
    for row in rows[:TOP]:
        if game := system_of(row.cells[: TOP * 4], games):
            return game, False
    # A list of keys, as in YAML, has no second column.
    for column in turned(rows[:TOP])[:4][:-1]:
        if game := system_of(column.cells, games):
            return game, True
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            row = Row(line, [cleaned(cell) for cell in cells])
            if not all(_RULE.fullmatch(cell) for cell in row.filled):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(msg("This quote is never closed.")).at(line=line) from None


def cleaned(cell: str) -> str:
    lines = (" ".join(line.split()).strip(f" {INVISIBLE}") for line in cell.splitlines())
    cell = "\n".join(filter(None, lines))
    kept = _AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell


def turned(rows: list[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells[: TOP * 10] for row in rows[: TOP * 10]), fillvalue="")
    return [Row(0, list(cells)) for cells in columns if any(cells)]
