"""The SRD's adversaries, weapons, armor and classes, as JSON or as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from engine.games.daggerheart.importers.entries import SYSTEM, name_of
from engine.games.daggerheart.importers.stat_blocks import blocks, keys
from engine.importers.document import Document
from engine.importers.part import parties
from engine.importers.party_sheet.headings import system_of
from engine.importers.record import Record
from engine.importers.result import Deferred, Entry, Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold

Row = tuple[int, list[str] | None]
#: A record's name, and what reads the rest of it.
Named = tuple[str, Callable[[], Entry]]
_TITLE_ROWS = 30
_LINK_TO_A_PAGE = re.compile(r"\[[^\[\]]+\]\([^()]+\.md\)")


def read(document: Document) -> Imported | None:
    found = _from_csv(document.text) if document.json is None else _from_json(document)
    entries = None if found is None else Deferred(found)
    # A page that only speaks of a CSV's header is no table.
    is_page = document.file.lower().endswith(".md") and document.json is None
    if is_page and entries and all(each.error for each in entries) and "\n#" in document.text:
        return None
    if found == []:
        raise InputError(msg("There is a header here, and no record under it."))
    return None if entries is None else Imported(SYSTEM, entries)


def _from_json(document: Document) -> list[Named] | None:
    records = document.records
    if not any(blocks.kind_of(keys.key(k) for k, _ in record.pairs) for record in records):
        return None
    return [_named(record.pairs, n, record.line) for n, record in enumerate(records, 1)]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Each row that is not empty, with its first line. One whose quotes do not pair is None."""
    lines, at = io.StringIO(text.removesuffix("\x1a"), newline="").readlines(), 0
    while at < len(lines):
        rest = (lines[n] for n in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            row = next(reader, [])
        except csv.Error:
            yield at + 1, None
            at += 1
            continue
        if "".join(row).strip().strip("-: "):
            yield at + 1, row
        at += reader.line_num


def _is_header(row: list[str]) -> bool:
    has = set(map(keys.key, row[:200]))
    # A party's spreadsheet may have a column for a Difficulty, but has one for Evasion too.
    party = "evasion" in has and blocks.kind_of(has) != keys.CLASS
    headed = "name" in has or {"difficulty", "atk"} <= has
    ours = headed and not party and blocks.kind_of(has) is not None
    return ours and not system_of(row[:200], parties())


def _from_csv(text: str) -> list[Named] | None:
    for delimiter in ",;\t|":
        for start, header in islice(_rows(text[:50_000], delimiter), _TITLE_ROWS):
            if header and _is_header(header):
                rows = [
                    (n, row)
                    for n, row in _rows(text, delimiter)
                    if n > start and not _repeats(row, header)
                ]
                if delimiter == "|" and not header[0].strip():
                    if (table := _markdown_rows(rows)) is None:
                        return None
                    rows = table
                return [_entry(header, row, n, line) for n, (line, row) in enumerate(rows, 1)]
    return None


def _repeats(row: list[str] | None, header: list[str]) -> bool:
    if row is None or len(row) != len(header):
        return False
    return all(fold(cell) == fold(heading) for cell, heading in zip(row, header, strict=True))


def _markdown_rows(rows: list[Row]) -> list[Row] | None:
    """Without the prose around them. None is an index, whose records are on the pages it links."""
    cells = [(n, row) for n, row in rows if row is None or row[1:]]
    if any(row and _LINK_TO_A_PAGE.match(row[1]) for _, row in cells[:1]):
        return None
    return [
        (n, row and [re.sub(r"^\*\*([^*]+)\*\* *$", r"\1", c) for c in row]) for n, row in cells
    ]


def _entry(header: list[str], row: list[str] | None, number: int, line: int) -> Named:
    def broken(name: str, cause: Message) -> Named:
        return name, partial(Entry, name, error=cause, line=line)

    if row is None:
        return broken(f"#{number}", msg("A quote in its row has no partner."))
    cells = [cell.strip() for cell in row]
    named = [heading.strip() or f"#{n}" for n, heading in enumerate(header, 1)]
    found = _named(list(zip(named, cells + [""] * len(named), strict=False)), number, line)
    if any(cells[len(header) :]):
        message = msg("Its row has more cells than the header, so they may have shifted.")
        return broken(found[0], message)
    return found


def _named(pairs: Sequence[tuple[object, Any]], number: int, line: int) -> Named:
    names = (value for heading, value in pairs if keys.key(heading) == "name")
    record = Record({"name": next((each for each in names if each not in (None, "")), None)})
    return name_of(record, number), partial(blocks.entry, pairs, number, line)
