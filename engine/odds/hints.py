"""What the odds need to know of a system, beyond running its rules."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, cast

import attrs

from engine.kernel.game import Game, Part
from engine.kernel.intents import Intent
from engine.kernel.messages import Message
from engine.kernel.records import Command, Event
from engine.kernel.seats import verb_of
from engine.kernel.table import GameState
from engine.odds.pools import Faces, Handful, Split, summed
from engine.odds.results import Defence


class Throw(NamedTuple):
    """Dice that a rule has called for, and that the line does not give."""

    purpose: str
    sides: Faces
    clause: str
    reach: tuple[int, int] | None
    paired: int

    @property
    def word(self) -> str:
        return self.purpose.partition(" ")[0]


class Trial(Protocol):
    """A step that waits for a throw."""

    @property
    def before(self) -> Any: ...
    @property
    def command(self) -> Any: ...
    @property
    def events(self) -> Sequence[Event]: ...

    def gives(self, purpose: str, written: object) -> bool:
        """Whether the line gives these dice, in a clause or by an `@` mark."""

    def events_on(self, faces: Faces) -> Sequence[Event]:
        """The events up to the next throw, should this one fall so."""

    def result_on(self, faces: Faces) -> Hashable:
        """The same, as far as any later rule can tell."""


class Subject(NamedTuple):
    """Which roll is meant."""

    kind: str
    who: str
    target: str | None = None


#: A roll, and for each outcome that it has, whether it came about.
Sighting = tuple[Subject, Mapping[str, bool]]
#: For a class of record, the fields that make no difference to what follows. With None in their
#: place, all of it counts, whatever is said of the records inside it.
Unread = Mapping[type, tuple[str, ...] | Callable[[Any], tuple[str, ...] | None]]


@attrs.frozen(kw_only=True)
class OddsHints(Part):
    """Without hints, every face of every die is tried, and damage is the health that is lost."""

    role = "odds"
    #: Of events and of open questions. An event that is listed accounts for the dice before it.
    unread: Unread = attrs.field(factory=dict)
    #: What comes before `unread` in an open question, once the events that led to it are gone.
    unread_later: Unread = attrs.field(factory=dict)
    #: What more is unread in the open questions once only the damage is left to roll.
    unread_by_damage: Unread = attrs.field(factory=dict)
    #: The events of a step so far, without those whose bearing a later one sums up.
    current: Callable[[Sequence[Event]], Sequence[Event]] = lambda events: events
    #: (a scope, a phrase of an ability) -> what it is about to read of the dice, in any terms.
    reading: Callable[[Any, Any], Collection[Hashable]] = lambda scope, phrase: ()
    #: (these hints, a state, what is read) -> the hints that hold while no more than that is read.
    in_fight: Callable[["OddsHints", Any, frozenset[Any]], "OddsHints"] = lambda hints, *_: hints
    #: The purposes of the throws whose total is all that a rule reads, unless `split` has classes.
    totals: tuple[str, ...] = ()
    #: How the dice of such a throw add up.
    pool: Callable[[Throw, Trial], tuple[Handful, ...]] = lambda throw, _: summed(throw.sides)
    #: The classes of a throw, if it has fewer than it has faces.
    split: Callable[[Throw, Trial], Split | None] = lambda throw, _: None
    #: The rolls that an event holds, to be reported with their outcomes.
    sightings: Callable[[Event], Iterable[Sighting]] = lambda event: ()
    #: The same for a roll that an event leaves waiting for an answer, as it stands meanwhile.
    unsettled: Callable[[Event], Iterable[Sighting]] = lambda event: ()
    #: Whom an event aims at or damages, and by how much, given the state before its step.
    damage: Callable[[Any, Event], Iterable[tuple[str, int]]] | None = None
    #: Refuses if it is not known how much would fell someone.
    check_can_fall: Callable[[Any, str], None] = lambda state, who: None
    #: The answer to a question that has no default, where the odds go on past it.
    choice: Callable[[Any], Command | None] = lambda state: None
    #: A default answer that may be given ahead of its turn, since the order makes no difference.
    sooner: Callable[[Any], Command | None] = lambda state: None
    #: Those whom the rest of the action will likely leave alone. A wrong guess only costs work.
    done_with: Callable[[Any], Iterable[str]] = lambda state: ()
    #: By name, the answers other than the default. Of each, the first legal line is taken.
    #: By default, those that the game offers.
    defences: Callable[[Any, Command], Mapping[str, Iterable[Command]]] | None = None
    #: By name, the line with each defence of its targets that is a clause and not an answer.
    guards: Callable[[Any, Command, Collection[str]], Mapping[str, Command]] = lambda *_: {}
    #: For a command whose dice cannot be enumerated: (game, state, intent) -> its rolls' odds.
    reckoned: Mapping[type, Callable[[Game, Any, Intent], Defence]] = attrs.field(factory=dict)
    #: The clauses that give a roll, or a total in place of one, which hindsight strikes out.
    roll_clauses: tuple[str, ...] = ("roll", "total")

    #: By kind of roll, its heading, which may hold `{who}` and `{target}`. "attack" has one.
    titles: Mapping[str, Message] = attrs.field(factory=dict)
    #: Words for outcomes other than "hit", "miss", "critical", "success" and "failure".
    outcomes: Mapping[str, Message] = attrs.field(factory=dict)
    #: Says how `choice` chooses, perhaps by the class of its answer.
    choice_words: Message | Mapping[type, Message] | None = None
    #: The defences that are listed after the other answers.
    last_defences: tuple[str, ...] = ()
    #: Fields that follow from the rest, and are left out of the text.
    derived_fields: tuple[str, ...] = ()

    def how_chosen(self, answer: Command) -> Message | None:
        words = self.choice_words
        return words.get(type(answer)) if isinstance(words, Mapping) else words


def offered_answers(game: Game, state: Any, default: Command) -> dict[str, list[Command]]:
    """The answers other than the default, each under the first keyword of its line."""
    found: dict[str, list[Command]] = {}
    for command in (each for offer in game.offers(state) for each in offer.commands()):
        if type(command) is not type(default) and game.answers(state, command):
            found.setdefault(verb_of(command), []).append(command)
    return found


def gist(value: Any, unread: Unread) -> Hashable:
    """A record without what no later rule reads. Those with equal gists have the same future."""
    cls: type = type(value)
    if cls is tuple:
        return tuple([gist(item, unread) for item in value])
    names = unread.get(cls)
    left_out = names(value) if callable(names) else names
    if left_out is None:
        return cast(Hashable, value)
    return cls, *[gist(getattr(value, name), unread) for name in _fields_but(cls, left_out)]


@cache
def _fields_but(cls: type, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in attrs.fields_dict(cls) if name not in names)


def state_gist(state: GameState, start: GameState, unread: Unread) -> Hashable:
    """The same for a state, by what differs from `start`."""
    names = _fields_but(state.__class__, ("questions",))
    own = [_difference(getattr(state, name), getattr(start, name)) for name in names]
    return *own, gist(state.questions, unread)


def _difference(value: Any, start: Any) -> Hashable:
    """Nothing for what is unchanged, and so most of a state is never hashed."""
    if value is start or value == start:
        return ()
    if isinstance(value, dict):
        start = start or {}
        return tuple(value), *[_difference(own, start.get(key)) for key, own in value.items()]
    if not (attrs.has(type(value)) and type(start) is type(value)) and _can_hash(value):
        return (value,)
    names = _fields_but(value.__class__, ())
    return tuple([_difference(getattr(value, name), getattr(start, name, None)) for name in names])


def _can_hash(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
