"""Finding a record by name in the libraries of a fight, and what a game gives to `add` one."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from engine.importers.library import Found, Library
from engine.importers.result import Entry, titled
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.names import suggest
from engine.script.directives import Brought, Import
from engine.script.files import about

Wanted = Callable[[Entry], bool]


class Shelved(NamedTuple):
    library: Library
    found: Found

    @property
    def entry(self) -> Entry:
        return self.found.entry


class Shelves:
    """The installed libraries, and then those that the fight has opened. The latest comes first."""

    def __init__(self, libraries: Sequence[Library], system: str) -> None:
        self._libraries, self._system = list(reversed(libraries)), system
        #: What the user should know of the records that were taken.
        self.remarks: list[Message] = []

    def everything(self, wanted: Wanted = lambda entry: True) -> Iterator[Shelved]:
        for library in self._libraries:
            own = (each for each in library.everything() if each.source.system == self._system)
            yield from (Shelved(library, each) for each in own if wanted(each.entry))

    def named(self, name: str, wanted: Wanted = lambda entry: True) -> list[Shelved]:
        """Within a library, JSON comes first, since its fields say the most."""
        return [
            Shelved(library, each)
            for library in self._libraries
            if library.has(name)
            for each in sorted(
                library.named(name), key=lambda f: not f.source.file.endswith(".json")
            )
            if each.source.system == self._system and (each.entry.error or wanted(each.entry))
        ]

    def find(self, name: str, wanted: Wanted = lambda entry: True) -> Shelved:
        if not (found := self.named(name, wanted)):
            raise self.missing(name, [each.entry.name for each in self.everything(wanted)])
        first, entry = found[0], found[0].entry
        if entry.error:
            raise InputError(titled(entry, entry.error), place=first.found.place)
        if rival := next((o for o in found if _numbers(o.entry) != _numbers(entry)), None):
            message = msg(
                "It is taken from {place}. The one in {other} differs.",
                place=str(first.found.place),
                other=str(rival.found.place),
            )
            self.remarks.append(titled(entry, message))
        return first

    def missing(self, name: str, known: Sequence[str]) -> InputError:
        if not self._libraries:
            return InputError(
                msg("There is no library to add from."),
                msg('Open one with `library "PATH"`. `refight library PATH --install` keeps one.'),
            )
        error = InputError(msg('No library has "{name}".', name=name), suggest(name, known))
        error.notes += [about(each) for library in self._libraries for each in library.unread][:5]
        return error


def _numbers(entry: Entry) -> object:
    return entry.part or entry.lines


class Listed(NamedTuple):
    """An ability of a record. `status` is a keyword, and `note` says what the table has to do."""

    name: str
    status: str
    note: object = ""


class Adder(Protocol):
    def add(self, line: Import, shelves: Shelves, now: Callable[[], Any]) -> Brought: ...

    def would_do_more(self, library: Library, imported: Sequence[Entry]) -> bool:
        """Whether `add` would automate what `import` has left manual."""

    def listed(self, entry: Entry) -> tuple[str, Sequence[Listed]]:
        """The keyword of a record's kind, and its abilities."""
