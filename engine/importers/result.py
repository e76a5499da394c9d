"""What an importer gives: named records as script lines, and what it did not understand."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from engine.installed import game_named
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.messages import ENGLISH, Language, Message, Spoken, all_of, msg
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
    #: A class or a piece of gear, of which an `import` line makes a PC.
    part: object = None


def applied_in_part(name: str) -> Message:
    return msg("Of {name}, only the plain change is applied.", name=name)


def manual_features(names: Sequence[str]) -> list[Message]:
    message = msg("These features are manual, so type their effects: {names}.", names=all_of(names))
    return [message] if names else []


@frozen
class Imported:
    """What one file holds."""

    system: str
    entries: tuple[Entry, ...]
    #: What belongs to no one record, such as a column with an unknown heading.
    not_understood: tuple[Message, ...] = ()
    file: str = ""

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


def titled(entry: Entry, message: Message) -> Message:
    return msg("{record}: {message}", record=entry.name[:200], message=message)
