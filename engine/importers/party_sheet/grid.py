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
_TOP = 60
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
    separator: str
    #: Those that are not empty. One of them holds the headings.
    rows: list[Row]
    #: Whether the file has a column for each character, and so has been turned.
    turned: bool = False


def find_grid(text: str, games: Mapping[str, Columns]) -> Grid | None:
    text = text.removesuffix("\x1a")
    separators = ",;\t|"
    if declared := _SEPARATOR.match(text):
        separators, text = declared[1].replace('"', ",") + separators, text[declared.end() :]
    for separator in separators:
        try:
            top = list(islice(_rows(text, separator), _TOP))
        except InputError:
            continue
        for row in top:
            if game := system_of(row.cells[: _TOP * 4], games):
                return Grid(game, separator, list(_rows(text, separator)))
        # A list of keys, as in YAML, has no second column.
        for column in _turned(top)[:4][:-1]:
            if game := system_of(column.cells, games):
                return Grid(game, separator, _turned(list(_rows(text, separator))), True)
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            row = Row(line, [_cleaned(cell) for cell in cells])
            if not all(_RULE.fullmatch(cell) for cell in row.filled):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(msg("This quote is never closed.")).at(line=line) from None


def _cleaned(cell: str) -> str:
    lines = (" ".join(line.split()).strip(f" {INVISIBLE}") for line in cell.splitlines())
    cell = "\n".join(filter(None, lines))
    kept = _AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell


def _turned(rows: list[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells[: _TOP * 10] for row in rows[: _TOP * 10]), fillvalue="")
    return [Row(0, list(cells)) for cells in columns if any(cells)]
