"""Making one record's entry, so that its faults stop no other."""

from collections.abc import Callable

from attrs import evolve

from engine.importers import result, scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.errors import InputError

SYSTEM = "daggerheart"


def entry_or_error(record: Record, read: Callable[[str], Entry], number: int, line: int) -> Entry:
    name = f"#{number}"
    try:
        name = record.need("name", scalars.title)
        return evolve(read(name), line=line)
    except InputError as error:
        return Entry(name, error=error.message, line=line)


def name_of(record: Record, number: int) -> str:
    """That of its entry, broken or not."""
    return entry_or_error(record, Entry, number, 0).name


def accepted(entry: Entry) -> Entry:
    """0 HP, or Major above Severe, is a broken record."""
    return result.accepted(entry, SYSTEM)
