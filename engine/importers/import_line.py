"""An `import` line -> the commands that it stands for."""

from collections.abc import Collection, Iterator
from itertools import count, islice

from attrs import evolve

from engine.importers.library import Found, Library
from engine.importers.result import Draft, Entry, titled
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.script.directives import Import


class Sheets:
    """What an `import` line can make of a game's records. By default it only renames them."""

    def is_template(self, entry: Entry) -> bool:
        """Whether it has no lines until it is shaped."""
        return False

    def importable(self, library: Library, name: str | None) -> Library:
        """Without the records that only `add` can use."""
        return library

    def shaped(self, line: Import, library: Library, found: Found) -> Entry:
        """The record as the line's clauses make it."""
        if changes := line.changes():
            raise unfit(changes[0])
        return self.renamed(found.entry, line.new_name) if line.new_name else found.entry

    def numbered(self, command: Command, suffix: str) -> Command:
        """A later command of a record, for the copy whose name has this suffix."""
        return command

    def renamed(self, entry: Entry, name: str, suffix: str = "") -> Entry:
        first, *rest = entry.lines
        old = getattr(first, "name", None)
        if old is None:
            raise unfit("as")
        lines = [changed(first, name=name + suffix)]
        for line in rest:
            owners = {f: name + suffix for f in ("owner", "who") if getattr(line, f, None) == old}
            line = changed(line, **owners) if owners else line
            lines.append(self.numbered(line, suffix) if isinstance(line, Command) else line)
        return evolve(entry, name=name, lines=tuple(lines))


def unfit(word: str) -> InputError:
    return InputError(msg("`{word}` does not go with this kind of record.", word=Keyword(word)))


def changed(line: Command | Draft, **changes: object) -> Command | Draft:
    return evolve(line, **changes)  # type: ignore[misc]


def entries_for(
    line: Import, library: Library, sheets: Sheets, system: str, taken: Collection[str]
) -> list[Entry]:
    """An entry for each creature that the line brings. `taken` are the fight's names."""
    if library.unread and not line.name:
        raise library.unread[0]
    names = [line.name] if line.name else [each.entry.name for each in library.everything()]
    names = list({fold(name): name for name in names}.values())
    if len(names) > 1 and not line.is_bare:
        raise InputError(msg("This holds several records, so the line must name one."))
    entries: list[Entry] = []
    for name in names:
        if not all(each.entry.part or _is_sheet(each.entry) for each in library.named(name)):
            message = msg("Its lines are a draft, which only `refight import` prints.")
            raise InputError(message).at(library.path)
        found = library.one(name)
        if found.source.system != system:
            message = msg(
                "It is for the {other} system, not for {here}.",
                other=found.source.system,
                here=system,
            )
            raise InputError(titled(found.entry, message), place=found.place)
        try:
            entries += _copies(sheets, sheets.shaped(line, library, found), line.times, taken)
        except InputError as error:
            if not error.place.file:
                error.message = titled(found.entry, error.message)
            raise
    return entries


def _is_sheet(entry: Entry) -> bool:
    """Whether it declares someone, or would if it were not broken. A chat's entries do not."""
    whole = all(isinstance(line, Command) and not hasattr(line, "actor") for line in entry.lines)
    return whole and bool(entry.lines or entry.error)


def _copies(
    sheets: Sheets, entry: Entry, times: int | None, taken: Collection[str]
) -> Iterator[Entry]:
    """Under the first free numbers, so that reinforcements follow those who came before."""
    if times is None:
        yield entry
        return
    if not 1 <= times <= limits.COMBATANTS:
        raise InputError(msg("`times` goes from 1 to {most}.", most=limits.COMBATANTS))
    used = set(map(fold, taken))
    free = (n for n in count(1) if fold(f"{entry.name} {n}") not in used)
    for index, n in enumerate(islice(free, times)):
        copy = sheets.renamed(entry, entry.name, f" {n}")
        yield evolve(copy, not_understood=()) if index else copy
