"""The contract between a game and everything else.

A game gives its state, rules and reducers. Each tool also takes a `Part`, whose class stands
beside that tool and works with its defaults.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

from attrs import field, frozen

from engine.kernel.deciding import Deciding
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.moves import LegalMove, legal_answers, legal_moves
from engine.kernel.offers import Offer, Unlisted
from engine.kernel.records import Command, Event
from engine.kernel.rulebook import Field, Fields, Option, Question, Rule
from engine.kernel.seats import GM, Seat
from engine.kernel.steps import Actions
from engine.kernel.table import GameState, Table

if TYPE_CHECKING:
    import typing_extensions

    # A tool that serves every game writes a bare `Game`.
    S = typing_extensions.TypeVar("S", bound=GameState, default=Any)
else:
    S = TypeVar("S")


class Part:
    """What a game tells one tool."""

    __slots__ = ()
    #: The field of `Game` that holds it.
    role: ClassVar[str]

    def completed(self, game: "Game") -> Self:
        """With the defaults that depend on the game."""
        return self


P = TypeVar("P", bound=Part)
#: A function in its place puts off the imports until a tool asks, which keeps start-up quick.
Later = Part | Callable[[], Part] | None


class _Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def _by_name(things: Iterable[N] | Mapping[str, N]) -> Mapping[str, N]:
    return things if isinstance(things, Mapping) else {thing.name: thing for thing in things}


def _fields(fields: Iterable[Field] | Mapping[str, Field]) -> Mapping[str, Field]:
    return _by_name(fields)


def _options(options: Iterable[Option] | Mapping[str, Option]) -> Mapping[str, Option]:
    return _by_name(options)


def _rules(rules: Iterable[Rule] | Mapping[str, Rule]) -> Mapping[str, Rule]:
    return rules if isinstance(rules, Mapping) else {rule.id: rule for rule in rules}


def _names(state: GameState, kind: str) -> Iterable[tuple[str, str]]:
    sides = (sheet.side for sheet in state.sheets.values())
    names = state.vitals if kind == "combatant" else sides if kind == "side" else ()
    return ((name, name) for name in names)


def _no_survivors(state: GameState) -> Iterable[Command]:
    raise InputError(msg("This system does not carry survivors into another fight."))


@frozen(eq=False, repr=False, slots=False, kw_only=True)
class Game(Generic[S]):
    """A game's state, commands, events, rules and reducers, under its name."""

    name: str
    #: Makes the state before anything has happened.
    state: Callable[[Table], S]
    #: Command class -> (Deciding, command) -> None
    deciders: Mapping[type, Callable[..., None]]
    #: Event class -> (state, event) -> state
    reducers: Mapping[type, Callable[..., S]]
    rules: Mapping[str, Rule] = field(converter=_rules)
    #: The first is health: what is left of it, or its marks if the field has `slots`.
    combatant_fields: Mapping[str, Field] = field(converter=_fields)
    describe_combatant: Callable[[S, str], Fields]
    #: What might be done now. The deciders sort out what is legal.
    offers: Callable[[S], Iterable[Offer]]

    #: Goes up whenever the same command and dice could give other events.
    revision: int = 1
    options: Mapping[str, Option] = field(converter=_options, default=())
    fight_fields: Mapping[str, Field] = field(converter=_fields, default=())
    describe_fight: Callable[[S], Fields] = lambda state: {}

    #: The questions that may be answered now.
    questions: Callable[[S], tuple[Question, ...]] = lambda state: ()
    #: Whether a command addresses an open question, rightly or wrongly.
    answers: Callable[[S, Command], bool] = lambda state, command: False
    #: The next default answer, if an open question has one.
    default: Callable[[S], Command | None] = lambda state: None
    #: Whether an entry of `state.questions` stops an action, which its answer then takes up.
    holds_up: Callable[[Any], bool] = lambda asked: False
    #: The hand-over that a command implies first. For None, the one that some command could.
    hand_over: Callable[[S, Command | None], Command | None] = lambda state, command: None
    #: The rules that are looked at after every command, given the state before it.
    aftermath: Callable[[Deciding[S], S], None] | None = None

    #: The combatant who acts through a name, where that may be a summoned body's.
    owner: Callable[[S, str], str] = lambda state, name: name
    #: Those beside its actor for whom a command acts, as it does for a helper who pays.
    enlisted: Callable[[S, Command], Iterable[str]] = lambda state, command: ()
    #: What the offers leave out on purpose.
    unlisted: Unlisted = field(factory=Unlisted)

    #: For a kind of name in the grammar: each spelling and the name that it stands for.
    names: Callable[[S, str], Iterable[tuple[str, str]]] = _names
    #: Kinds of name that must be in the fight for a line to be readable at all.
    cast_kinds: tuple[str, ...] = ("combatant",)
    #: The commands that open another fight with the survivors as they stand.
    carry_over: Callable[[S], Iterable[Command]] = _no_survivors
    #: Each number that a sheet lacks: whose it is, and its name.
    unknowns: Callable[[S], Iterable[tuple[str, object]]] = lambda state: ()
    #: The field that a claim or a question means, given the name that it was typed after.
    field_meant: Callable[[S, str, str], str] = lambda state, name, field: field

    #: The folder of its Portuguese. Whatever that lacks is shown in English.
    portuguese: Path | None = None
    story: Later = None
    odds: Later = None
    tactics: Later = None
    board: Later = None
    stats: Later = None
    analysis: Later = None
    notation: Later = None
    importers: Later = None

    @cached_property
    def initial(self) -> S:
        return self.state(Table(options={name: o.default for name, o in self.options.items()}))

    @cached_property
    def events(self) -> Mapping[str, type]:
        """Each class of event, by its name."""
        return {cls.__name__: cls for cls in self.reducers}

    @cached_property
    def _parts(self) -> dict[str, Part]:
        return {}

    def part(self, kind: type[P]) -> P:
        """The game's own, or else the default."""
        if kind.role not in self._parts:
            given: Later = getattr(self, kind.role)
            own = given if isinstance(given, Part) else (given or kind)()
            self._parts[kind.role] = own.completed(self)
        found = self._parts[kind.role]
        assert isinstance(found, kind)
        return found

    def moves(
        self, state: S, seat: Seat = GM, actions: Actions | None = None, *, implying: bool = True
    ) -> tuple[LegalMove, ...]:
        """What a seat may do now. With the fight's `actions`, trials draw the fight's own dice.

        Unless `implying` is off, those that need a default answer or a hand-over first come last.
        """
        return tuple(legal_moves(self, state, seat, actions, implying))

    def open_questions(self, state: S) -> tuple[Question, ...]:
        """The questions as people are shown them, with their `legal` answers."""
        return legal_answers(self, state)

    def health_lost(self, before: S, after: S, who: str) -> int:
        """Of the first field. Where that counts marks, a change of its slots is no loss."""
        first = next(iter(self.combatant_fields.values()))
        was, now = (self._number(state, who, first.name) for state in (before, after))
        return now - was if first.slots else was - now

    def _number(self, state: S, who: str, field: str) -> int:
        value = self.describe_combatant(state, who).get(field)
        return value if isinstance(value, int) else 0

    def health(self, state: S, who: str) -> int:
        """What is left of the first field. An unknown number counts as 0."""
        first, fields = (
            next(iter(self.combatant_fields.values())),
            self.describe_combatant(state, who),
        )
        now, slots = (
            n if isinstance(n, int) else 0 for n in map(fields.get, (first.name, first.slots))
        )
        return slots - now if first.slots else now

    def fold(self, state: S, events: Iterable[Event]) -> S:
        reducers = self.reducers
        for event in events:
            state = reducers[type(event)](state, event)
        return state

    def __repr__(self) -> str:
        return f"<Game {self.name}>"
