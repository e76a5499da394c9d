"""The records of a file, or of all the files in a folder, found by name."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from attrs import evolve, frozen

from engine.importers.formats import Format, UnknownFormat, read
from engine.importers.result import Entry, Imported, completed, titled
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import all_of, msg
from engine.kernel.names import fold, suggest
from engine.script.files import Files, about
from engine.script.os_errors import reporting
from engine.store.files import read_bytes

#: What `import` takes from a folder, where a workbook would change what a released line brings.
TEXT = (".json", ".csv", ".tsv", ".md", ".yaml", ".yml")
_ANY = (*TEXT, ".xlsx", ".ods")
Suffixes = tuple[str, ...]


@frozen
class Found:
    entry: Entry
    source: Imported

    @property
    def place(self) -> Place:
        return Place(self.source.file, self.entry.line)


@frozen(slots=False)
class Library:
    path: str
    sources: tuple[Imported, ...]
    #: The files of a folder that could not be read. A note that holds no stat block is not one.
    unread: tuple[InputError, ...] = ()

    def everything(self) -> list[Found]:
        return [Found(entry, source) for source in self.sources for entry in source.entries]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[Imported, int]]]:
        found: dict[str, list[tuple[Imported, int]]] = {}
        for source in self.sources:
            for place, name in enumerate(source.names):
                found.setdefault(fold(name), []).append((source, place))
        return found

    def only(self, wanted: Callable[[Entry], bool]) -> "Library":
        """The same, without the other records."""
        kept = (evolve(s, entries=tuple(filter(wanted, s.entries))) for s in self.sources)
        return Library(self.path, tuple(kept), self.unread)

    def has(self, name: str) -> bool:
        return fold(name) in self._by_name

    def sources_of(self, names: Sequence[str]) -> Iterable[Imported]:
        """The files that hold these records, or all of them for no names."""
        found = (source for name in names for source, _ in self._by_name.get(fold(name), ()))
        return {id(source): source for source in (found if names else self.sources)}.values()

    def named(self, name: str) -> list[Found]:
        found = [Found(s.entries[place], s) for s, place in self._by_name.get(fold(name), ())]
        if not found:
            near = suggest(name, (each for s in self.sources for each in s.names if each))
            message = msg('There is no record "{name}" here.', name=name)
            error = InputError(message, near).at(self.path)
            error.notes += [about(each) for each in self.unread[:5]]
            raise error
        return found

    def one(self, name: str) -> Found:
        """The record of this name. Copies of it are fine, and a different one is not."""
        first, *others = self.named(name)
        entry = first.entry
        rivals = [o for o in others if (o.entry.lines, o.entry.part) != (entry.lines, entry.part)]
        if rivals:
            places = all_of(str(each.place) for each in (first, *rivals[:5]))
            message = msg(
                'Different records are named "{name}": {places}.', name=name, places=places
            )
            raise InputError(message).at(self.path)
        if entry.error:
            raise InputError(titled(entry, entry.error), place=first.place)
        return first


def open_library(
    formats: Sequence[Format],
    path: str,
    files: Files,
    system: str | None = None,
    suffixes: Suffixes = _ANY,
) -> Library:
    """A file is read once for all the lines that name it."""
    if (key := (path, system, suffixes)) not in files.libraries:
        files.libraries[key] = _read(formats, path, files, system, suffixes)
    library: Library = files.libraries[key]
    return library


def open_given(formats: Sequence[Format], path: str, suffixes: Suffixes = _ANY) -> Library:
    """What the user named in a call, which may also be a pipe or standard input."""
    if path != "-" and (os.path.isdir(path) or is_zip(path)):
        return open_library(formats, path, Files(), None, suffixes)
    return Library(path, (read(formats, read_bytes(path), path),))


def _read(
    formats: Sequence[Format], path: str, files: Files, system: str | None, suffixes: Suffixes
) -> Library:
    if not (os.path.isdir(path) or is_zip(path)):
        return Library(path, (read(formats, files.read(path), path, system),))
    sources: list[Imported] = []
    unread: list[InputError] = []
    for file, data in contents(path, files, suffixes):
        try:
            sources.append(read(formats, data, file, system))
        except UnknownFormat as error:
            unread += [] if file.lower().endswith(".md") else [error]
        except InputError as error:
            unread.append(error)
    if not sources:
        raise next(iter(unread), UnknownFormat(formats).at(path))
    return Library(path, completed(sources), tuple(unread))


def is_zip(path: str) -> bool:
    """By its name, since a spreadsheet is a zip too."""
    return path.lower().endswith(".zip")


def contents(path: str, files: Files, suffixes: Suffixes = _ANY) -> Iterator[tuple[str, bytes]]:
    """Each file of a folder or a zip that could hold records."""
    if os.path.isdir(path):
        yield from ((file, files.read(file)) for file in _files_in(path, files, suffixes))
        return
    try:
        with reporting(path), zipfile.ZipFile(path) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                name = PurePosixPath(member.filename)
                # The SRD's own repository keeps its JSON in `.build`, so that stays.
                litter = any(p.startswith((".", "__MACOSX")) for p in name.parts if p != ".build")
                if name.suffix.lower() in suffixes and not litter:
                    files.count(path, member.file_size)
                    yield f"{path}/{member.filename}", archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(msg("This zip is damaged, or needs a password.")).at(path) from None


def _files_in(folder: str, files: Files, suffixes: Suffixes) -> Iterator[str]:
    """Subfolders too, but none that is hidden, such as a vault's `.trash`."""
    with reporting(folder):
        paths = sorted(Path(folder).iterdir())
    files.count(folder)
    for path in paths:
        # Excel keeps a lock, "~$party.xlsx", beside a workbook that is open.
        if path.name.startswith((".", "~$")):
            continue
        if os.path.isdir(path) and not os.path.islink(path):
            yield from _files_in(str(path), files, suffixes)
        elif path.suffix.lower() in suffixes and os.path.isfile(path):
            yield str(path)
