"""What an importer gives: named records as script lines, and what it did not understand."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from attrs import evolve, field, frozen

from engine.commands.core import Open
from engine.installed import game_named
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, Message, Spoken, msg
from engine.kernel.names import printable
from engine.kernel.records import Command
from engine.script.grammar import grammar_of

#: A line that is not a whole command, such as a roll with no target yet. It is printed as it says.
Draft = Message | Spoken | str


@frozen
class Entry:
    """One record of a file: a creature, a piece of gear or a chat message."""

    name: str
    #: The first command of a creature declares it, and the others have it as their `owner`.
    lines: tuple[Command | Draft, ...] = ()
    #: What the record has and its lines do not.
    not_understood: tuple[Message, ...] = ()
    #: Why a broken record has no lines. It names the field.
    error: Message | None = None
    #: Where the record starts, or 0.
    line: int = 0
    #: What is no creature yet, and of which an `import` line makes one.
    part: object = None
    #: A creature as its record has it, of which `add` makes more than its lines.
    block: object = field(default=None, eq=False)
    #: What other records call it, in a tool whose records point to each other.
    ids: tuple[str, ...] = ()
    #: Gives this entry with what it points to, from the others by their ids.
    complete: Callable[["Entry", Mapping[str, "Entry"]], "Entry"] | None = field(
        default=None, eq=False
    )


class Deferred(Sequence[Entry]):
    """Records that are costly to read, so each is read when it is first asked for.

    A fight takes a few adversaries from a library of hundreds. None of these has `ids`.
    """

    def __init__(self, records: Iterable[tuple[str, Callable[[], Entry]]]) -> None:
        named = list(records)
        self.names, self._readers = [name for name, _ in named], [cache(read) for _, read in named]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, place: Any) -> Any:
        return self._readers[place]()


@frozen
class Imported:
    """What one file holds."""

    system: str
    entries: Sequence[Entry]
    #: What belongs to no one record, such as a column with an unknown heading.
    not_understood: tuple[Message, ...] = ()
    file: str = ""
    #: Whether it is a page for people to read. In a folder, `import` prefers any other file.
    is_prose: bool = False

    @property
    def names(self) -> Sequence[str]:
        entries = self.entries
        return entries.names if isinstance(entries, Deferred) else [each.name for each in entries]

    def lines(self, language: Language = ENGLISH) -> Iterator[str]:
        grammar = grammar_of(game_named(self.system))
        for entry in self.entries:
            for line in entry.lines:
                if isinstance(line, Command):
                    yield grammar.write(line, language)
                else:
                    yield printable(language.say(line))

    @property
    def notices(self) -> tuple[RefightError, ...]:
        """Everything that was not understood, by name."""
        whole = [RefightError(each, place=Place(self.file)) for each in self.not_understood]
        return (
            *whole,
            *(
                RefightError(titled(entry, each), place=Place(self.file, entry.line))
                for entry in self.entries
                for each in entry.not_understood
            ),
        )

    @property
    def errors(self) -> tuple[InputError, ...]:
        """The broken records."""
        return tuple(
            InputError(titled(entry, entry.error), place=Place(self.file, entry.line))
            for entry in self.entries
            if entry.error
        )


def completed(sources: Sequence[Imported]) -> tuple[Imported, ...]:
    """Each record with those that it points to, in any of these files."""
    read = (source for source in sources if not isinstance(source.entries, Deferred))
    known = {each: entry for source in read for entry in source.entries for each in entry.ids}

    def whole(source: Imported) -> Imported:
        entries = (e.complete(e, known) if e.complete else e for e in source.entries)
        return evolve(source, entries=tuple(entries))

    return tuple(s if isinstance(s.entries, Deferred) else whole(s) for s in sources)


def titled(entry: Entry, message: Message) -> Message:
    return msg("{record}: {message}", record=entry.name[:200], message=message)


def accepted(entry: Entry, system: str) -> Entry:
    """The entry, if the rules take its lines: a sheet that they refuse is a broken record."""
    history = History(game_named(system))
    try:
        for line in (Open(system), *entry.lines):
            if isinstance(line, Command):
                history.submit(Intent(line))
    except RefightError as error:
        raise InputError(error.message) from None
    return entry
