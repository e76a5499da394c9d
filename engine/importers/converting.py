"""Another tool's file -> a script's lines, with all that there is to say about them."""

import os
from collections.abc import Sequence

from attrs import evolve, frozen

from engine.catalogue import language
from engine.importers.library import TEXT, Found, Library, open_given
from engine.importers.part import formats, sheets_of
from engine.importers.result import Imported, accepted, titled
from engine.kernel.errors import InputError, RefightError
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.script.directives import Import
from engine.script.os_errors import Source


@frozen
class Conversion:
    """What `refight import` prints."""

    system: str
    #: The records that were read, and their lines.
    names: tuple[str, ...]
    script: str
    #: What was not understood, and the records that are broken or missing.
    notices: tuple[RefightError, ...]
    errors: tuple[InputError, ...]


def import_file(path: Source, *names: str, lang: str = "en") -> Conversion:
    """The records of a file or a folder, or those of these names, as script lines.

    Raises `InputError` if nothing can be read. A broken record is only listed in `errors`.
    """
    return convert(names, Import(os.fspath(path)), lang)


def convert(names: Sequence[str], line: Import, lang: str) -> Conversion:
    """`line` holds the file, and what to make of its record."""
    speech, library = language(lang), open_given(formats(), line.file, TEXT)
    for system in {source.system for source in library.sources}:
        library = sheets_of(system).importable(library, names[0] if len(names) == 1 else None)
    errors = [] if names else list(library.unread)
    wanted = [] if names else library.everything()
    for name in {fold(name): name for name in names}.values():
        try:
            wanted += library.named(name)
        except InputError as error:
            errors.append(error)
    wanted = _without_copies(wanted)
    if line.new_name and len(wanted) > 1:
        message = msg("`--as` renames one record, so name exactly one.")
        raise InputError(message).at(line.file)
    parts = [_shaped(line, library, found, errors) for found in wanted]
    general = [evolve(source, entries=()) for source in library.sources_of(names)]
    return Conversion(
        (parts or library.sources)[0].system,
        tuple(entry.name for part in parts for entry in part.entries if not entry.error),
        "".join(f"{text}\n" for part in parts for text in part.lines(speech)),
        tuple(notice for part in (*general, *parts) for notice in part.notices),
        (*(error for part in parts for error in part.errors), *errors),
    )


def _without_copies(wanted: list[Found]) -> list[Found]:
    """A folder may hold one record twice, as JSON and as CSV."""
    first: dict[str, Found] = {}
    kept = []
    for found in wanted:
        other = first.setdefault(fold(found.entry.name), found)
        if (
            other.source is found.source
            or evolve(other.entry, line=found.entry.line) != found.entry
        ):
            kept.append(found)
    return kept


def _shaped(line: Import, library: Library, found: Found, errors: list[InputError]) -> Imported:
    entry = found.entry
    sheets = sheets_of(found.source.system)
    is_template = sheets.is_template(entry)
    try:
        if not entry.error and (is_template or not line.is_bare):
            entry = sheets.shaped(line, library, found)
            entry = accepted(entry, found.source.system) if is_template else entry
    except InputError as error:
        if not error.place.file:
            error.message = titled(entry, error.message)
        errors.append(error if error.place.file else error.at(found.source.file, entry.line))
        return Imported(found.source.system, ())
    return Imported(found.source.system, (entry,), file=found.source.file)
