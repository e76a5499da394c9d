"""Making one record's entry, so that its faults stop no other."""

from collections.abc import Callable

from attrs import evolve

from engine.commands.core import Open
from engine.importers import values
from engine.importers.result import Entry
from engine.importers.values import Record
from engine.installed import game_named
from engine.kernel.errors import InputError, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.records import Command

SYSTEM = "daggerheart"


def entry_or_error(record: Record, read: Callable[[str], Entry], number: int, line: int) -> Entry:
    name = f"#{number}"
    try:
        name = record.need("name", values.title)
        return evolve(read(name), line=line)
    except InputError as error:
        return Entry(name, error=error.message, line=line)


def accepted(entry: Entry) -> Entry:
    """The entry, if the rules take its lines: 0 HP, or Major above Severe, is a broken record."""
    history = History(game_named(SYSTEM))
    try:
        for line in (Open(SYSTEM), *entry.lines):
            if isinstance(line, Command):
                history.submit(Intent(line))
    except RefightError as error:
        raise InputError(error.message) from None
    return entry
