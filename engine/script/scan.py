"""One line being read: its words, the names in reach, and how far any reading got."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, Protocol

from engine.catalogue import meanings, vocabulary
from engine.kernel.game import Game
from engine.kernel.messages import Message
from engine.kernel.names import fold
from engine.kernel.table import GameState
from engine.script.notation import Notation
from engine.script.tokens import Token

#: Each release that adds to the notation is an edition. A line is read in the first one that can
#: read it, so no later word changes an older script.
EDITIONS = (1, 2)


class Names:
    """The names of one fight, looked up by their folded spelling."""

    def __init__(self, game: Game, state: GameState, secret: Container[str] = ()) -> None:
        self.game, self._secret = game, secret
        self.state = state
        self._by_kind: dict[str, dict[str, str]] = {}

    def at(self, state: GameState) -> "Names":
        """The names of a later state. Most steps add none, and then the tables are kept."""
        if state.sheets is not self.state.sheets:
            self._by_kind = {}
        for kind in self.game.part(Notation).named_in_play:
            self._by_kind.pop(kind, None)
        self.state = state
        return self

    def lookup(self, kind: str, text: str) -> str | None:
        if kind not in self._by_kind:
            pairs = self.pairs(kind)
            self._by_kind[kind] = {fold(spelling): name for spelling, name in reversed(pairs)}
        return self._by_kind[kind].get(fold(text))

    def pairs(self, kind: str) -> list[tuple[str, str]]:
        """Each spelling, and the name that it stands for."""
        return [pair for pair in self.game.names(self.state, kind) if pair[1] not in self._secret]

    def is_cast(self, text: str) -> bool:
        return any(self.lookup(kind, text) for kind in self.game.cast_kinds)

    def spellings(self, kind: str) -> list[str]:
        return [spelling for spelling, _ in self.pairs(kind)]


class Wanted(Protocol):
    """What a scan needs to know of a pattern's slot."""

    kind: str
    fields: tuple[str, ...]
    names: bool

    @property
    def value(self) -> Any: ...


class Form(Protocol):
    """One way to write a record."""

    cls: type

    def read_part(self, scan: "Scan", start: int) -> Iterator[tuple[int, Any]]: ...


class Scan:
    """It takes each word as it stands. `everyday.scan` has one that allows for how people talk."""

    #: Whether words may fit in several ways, all of which are wanted.
    is_loose = False

    def __init__(self, tokens: list[Token], names: Names, edition: int = EDITIONS[-1]) -> None:
        #: The edition of the notation in which it is read.
        self.edition = edition
        self.tokens = tokens
        self.end = len(tokens)
        self.names = names
        self._meanings = meanings_in(names.game)
        #: The furthest word at which a reading failed, and what would have fitted there.
        self.furthest = -1
        self.keywords: dict[str, None] = {}
        self.kinds: dict[str, Message] = {}
        #: The commands whose readings got that far.
        self.commands: dict[type, None] = {}
        self.trying: type | None = None
        #: A reason that says more than the list of what would have fitted.
        self.reason: Message | None = None

    def token(self, at: int) -> Token | None:
        return self.tokens[at] if at < self.end else None

    def meanings(self, at: int) -> frozenset[str]:
        """The keywords that the word here could be."""
        return self._meanings(self.tokens[at].key) if at < self.end else frozenset()

    def is_keyword(self, at: int, keyword: str) -> bool:
        return at < self.end and keyword in self._meanings(self.tokens[at].key)

    def keyword(self, at: int, keyword: str) -> bool:
        """Whether the word here is this keyword. If not, it is noted as wanted."""
        if self.is_keyword(at, keyword):
            return True
        if self._reached(at):
            self.keywords[keyword] = None
        return False

    def past(self, at: int, keyword: str) -> Iterable[int]:
        """Where the line goes on, if this keyword comes next."""
        return (at + 1,) if self.keyword(at, keyword) else ()

    def values(self, slot: Wanted, at: int, values: dict[str, Any]) -> Iterable[tuple[Any, int]]:
        """The value that comes next, if it fits this slot, and where the line goes on."""
        found = slot.value.read(self, at, values)
        if not found and slot.value.label.template:
            self.want(at, slot.kind, slot.value.label)
        return (found,) if found else ()

    def clause_starts(self, at: int) -> Iterable[int]:
        return (at,)

    def forms(self, pattern: Form) -> Iterable[Form]:
        """The ways to write a record."""
        return (pattern,)

    def choice(self, at: int, keywords: Iterable[str]) -> str | None:
        return next((word for word in keywords if self.keyword(at, word)), None)

    def want(self, at: int, kind: str, label: Message) -> None:
        if self._reached(at):
            self.kinds[kind] = label

    def blame(self, at: int, reason: Message) -> None:
        if self._reached(at):
            self.reason = self.reason or reason

    def finished(self, at: int) -> bool:
        if at < self.end:
            self._reached(at)
        return at == self.end

    def _reached(self, at: int) -> bool:
        if at > self.furthest:
            self.furthest, self.reason = at, None
            self.keywords, self.kinds, self.commands = {}, {}, {}
        if at == self.furthest and self.trying:
            self.commands[self.trying] = None
        return at == self.furthest


@cache
def meanings_in(game: Game) -> Callable[[str], frozenset[str]]:
    """Gives the keywords that a folded word could be in this game."""
    spellings = meanings(*vocabulary(game.portuguese))

    @lru_cache(maxsize=4096)
    def of(key: str) -> frozenset[str]:
        key = key.replace("_", "-")
        return frozenset([key, *spellings.get(key, ())])

    return of
