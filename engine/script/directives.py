"""The lines that read other files. They are never stored: the commands that they give are."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

import attrs

from engine.installed import BUILT_IN, working_games
from engine.kernel.errors import InputError
from engine.kernel.freezing import frozen
from engine.kernel.game import Game, Part
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command

if TYPE_CHECKING:
    from engine.script.files import Files


@frozen
class Include:
    words = ("include <file:file>",)
    file: str


@frozen
class Pasted(Include):
    """A script that is at hand as text. No line spells it."""

    file: str = ""
    text: str = ""


@frozen
class Import:
    """A game adds clauses in a subclass."""

    words: ClassVar[tuple[str, ...]] = (
        "import <file:file> [<name:new-name>]",
        "[as <new_name:new-name>]",
        "[times <times:int>]",
        "[level <level:int>]",
        "[with <gear:new-name>]...",
    )
    file: str
    name: str | None = None
    new_name: str | None = None
    times: int | None = None
    level: int | None = None
    gear: tuple[str, ...] = ()

    @property
    def reads_files(self) -> bool:
        return self.words[0].partition(" ")[0] != "add"

    @property
    def is_bare(self) -> bool:
        """Whether it names a file and nothing more."""
        return self == type(self)(self.file)

    def changes(self) -> list[str]:
        """The keywords of those of its clauses that would change a sheet."""
        given = {"level": self.level is not None, "with": bool(self.gear)}
        return [word for word in given if given[word]]


@frozen
class OpenLibrary(Import):
    words = ("library <file:file>",)


@frozen
class Add(Import):
    """The same as `import`, from the libraries that are open. A game adds clauses in a subclass."""

    words: ClassVar[tuple[str, ...]] = (
        "add <name:new-name>",
        "[as <new_name:new-name>]",
        "[times <times:int>]",
    )
    file: str = ""


class Brought(NamedTuple):
    """What an `import` line stands for."""

    #: Each command or line, after the name of its record. One is entered before the next is made.
    commands: Iterable[tuple[str, Command | str]]
    not_understood: list[Message]


@attrs.frozen(kw_only=True)
class Importing(Part):
    """What a script needs of a game's importers. `engine.importers.part` has the rest."""

    role = "importers"
    #: The `import` line, if the game adds clauses to it.
    line: type[Import] | None = None
    #: The `add` line, likewise.
    add_line: type[Import] = Add
    #: The blanks that only its drafts have, and how each is filled.
    blanks: Sequence[tuple[Message, Message]] = ()

    def bring(
        self, line: Import, path: str, files: "Files", system: str, taken: Collection[str]
    ) -> Brought:
        """`taken` are the fight's names."""
        raise NotImplementedError

    def open(self, path: str, files: "Files", system: str) -> Any:
        """The library that a `library` line names."""
        raise NotImplementedError

    def add(
        self, line: Import, opened: Sequence[Any], system: str, now: Callable[[], Any]
    ) -> Brought:
        """`now` gives the fight's state, as far as the lines have been entered."""
        raise NotImplementedError


P = TypeVar("P", bound=Importing)


def importing(game: Game) -> Importing:
    if found := installed_parts(Importing).get(game.name):
        return found
    if game.importers:
        raise InputError(msg("The {system} system's importers cannot be loaded.", system=game.name))
    raise InputError(msg("The {system} system has no importers.", system=game.name))


def installed_parts(kind: type[P]) -> dict[str, P]:
    """The importers of each installed game that has some. Broken ones stop no others."""
    parts = {}
    for game in working_games():
        try:
            if game.importers:
                parts[game.name] = game.part(kind)
        except Exception:
            if game.name in BUILT_IN:
                raise
    return parts


@cache
def import_lines(game: Game | None) -> tuple[type[Import], ...]:
    """The game's own form first. Another's is read too, to be refused for the right reason."""
    parts = installed_parts(Importing)
    if game and game.name not in parts:
        return (Import,)
    own = [parts[game.name]] if game else []
    lines = (part.line for part in (*own, *parts.values()))
    return tuple(dict.fromkeys(filter(None, lines))) or (Import,)
