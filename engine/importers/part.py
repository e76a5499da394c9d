"""What a game gives to have its files imported, and the formats of all the installed games."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import field, frozen

from engine.importers import shelf
from engine.importers.adding import Adder, Listed, Shelves
from engine.importers.chat import discord, foundry, text
from engine.importers.chat.dialect import Dialect, Dialects
from engine.importers.formats import Format
from engine.importers.import_line import Sheets, entries_for
from engine.importers.library import TEXT, Found, Library, open_library
from engine.importers.party_sheet import characters, workbook
from engine.importers.party_sheet.characters import Party
from engine.importers.result import titled
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.script.directives import Brought, Import, Importing, installed_parts
from engine.script.files import Files

#: A record's kind, its name and its abilities.
Row = tuple[str, str, Sequence[Listed]]


@frozen(kw_only=True)
class Importers(Importing):
    """Every field may be left out. A game without this part refuses `import`."""

    #: Its own formats, in the order in which they are tried.
    formats: Sequence[Format] = ()
    sheets: Sheets = field(factory=Sheets)
    #: Without it, `add` gives what `import` would.
    adder: Adder | None = None
    party: Party | None = None
    chat: Dialect | None = None

    def bring(
        self, line: Import, path: str, files: Files, system: str, taken: Collection[str]
    ) -> Brought:
        library = self.sheets.importable(
            open_library(formats(), path, files, system, TEXT), line.name
        )
        entries = entries_for(line, library, self.sheets, system, taken)
        sources = library.sources_of([line.name] if line.name else [])
        said = [message for source in sources for message in source.not_understood]
        said += [titled(entry, message) for entry in entries for message in entry.not_understood]
        commands = [
            (e.name, each) for e in entries for each in e.lines if isinstance(each, Command)
        ]
        if self.adder and self.adder.would_do_more(library, entries):
            said.append(msg("With `library` and `add`, more of this would play by itself."))
        return Brought(commands, said)

    def open(self, path: str, files: Files, system: str) -> Library:
        return open_library(formats(), path, files, system)

    def add(
        self, line: Import, opened: Sequence[Library], system: str, now: Callable[[], Any]
    ) -> Brought:
        shelves = Shelves([*shelf.libraries(formats()), *opened], system)
        if self.adder:
            return self.adder.add(line, shelves, now)
        library = shelves.find(line.name or "").library
        entries = entries_for(line, library, self.sheets, system, list(now().sheets))
        said = [titled(entry, message) for entry in entries for message in entry.not_understood]
        commands = [
            (e.name, each) for e in entries for each in e.lines if isinstance(each, Command)
        ]
        return Brought(commands, [*shelves.remarks, *said])


def listed(found: Found) -> tuple[str, Sequence[Listed]]:
    """A record's kind, which is empty if `add` cannot use it, and its abilities."""
    adder = _installed().get(found.source.system, Importers()).adder
    if found.entry.error:
        return "", ()
    return adder.listed(found.entry) if adder else ("character", ())


def rows_of(library: Library, system: str | None = None) -> Iterator[Row]:
    """What `add` can take from it."""
    seen = set()
    for found in (each for each in library.everything() if system in (None, each.source.system)):
        kind, abilities = listed(found)
        if kind and (kind, fold(found.entry.name)) not in seen:
            seen.add((kind, fold(found.entry.name)))
            yield kind, found.entry.name, abilities


def sheets_of(system: str) -> Sheets:
    return _installed().get(system, Importers()).sheets


@cache
def _installed() -> Mapping[str, Importers]:
    return installed_parts(Importers)


@cache
def parties() -> Mapping[str, Party]:
    return {system: part.party for system, part in _installed().items() if part.party}


def dialects() -> Dialects:
    return Dialects({system: part.chat for system, part in _installed().items() if part.chat})


def formats() -> list[Format]:
    """Every game's, so that a file for another game is named as such."""
    chats = dialects()
    return [
        # First, since it alone reads a file with one JSON object on each line.
        Format(msg("Foundry VTT's chat messages as JSON"), lambda file: foundry.read(file, chats)),
        Format(msg("DiscordChatExporter's JSON and CSV"), lambda file: discord.read(file, chats)),
        *(each for part in _installed().values() for each in part.formats),
        Format(
            msg("a party's spreadsheet as CSV, .xlsx or .ods"),
            lambda file: characters.read(file, parties()),
            lambda data: workbook.read(data, parties()),
        ),
        Format(
            msg("chat text with the rolls of Foundry VTT, Rollem or Avrae"),
            lambda file: text.read(file, chats),
        ),
    ]
