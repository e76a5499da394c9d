"""Fold as you decide: the context in which rules emit events."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from engine.kernel import limits
from engine.kernel.dice import Dice
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.kernel.table import CostFellShort, GameState, RuleWaived

S = TypeVar("S", bound=GameState)


def too_much() -> Refused:
    return Refused(
        "core.limits",
        msg(
            "This line sets off more than one step can hold: {events} events, or {work} phrases "
            "of abilities.",
            events=limits.EVENTS,
            work=limits.WORK,
        ),
        msg("Look for abilities that trigger each other, or aim the line at fewer targets."),
    )


class Deciding(Generic[S]):
    """One step in the making. A refusal discards it whole."""

    __slots__ = (
        "_reducers",
        "command",
        "dice",
        "effect_clause",
        "effect_faces",
        "events",
        "leaned_on",
        "line",
        "notes",
        "state",
        "waiver",
        "witness",
        "work",
    )

    def __init__(
        self,
        state: S,
        reducers: Mapping[type, Callable[[Any, Any], Any]],
        command: Command,
        dice: Dice,
        waiver: str | None = None,
    ) -> None:
        self.state = state
        self.command = command
        #: The command whose words count: that of the action, while an answer takes it up again.
        self.line = command
        #: What one rule leaves for a later one in the same step.
        self.notes: dict[Hashable, Any] = {}
        self.work = 0
        #: Is shown each phrase of an ability, with its scope, before that is worked out.
        self.witness: Callable[[Any, Any], None] | None = None
        self.dice = dice
        #: What is left of the line's `effect-roll`, whose faces go to whichever effects roll.
        self.effect_faces: tuple[int, ...] = getattr(command, "effect_roll", ())
        self.effect_clause = "effect_roll"
        self.waiver = waiver
        self.events: list[Event] = []
        #: The options that the rules consulted.
        self.leaned_on: list[str] = []
        self._reducers = reducers

    def emit(self, event: Event) -> None:
        if len(self.events) == limits.EVENTS:
            raise too_much()
        self.events.append(event)
        self.state = self._reducers[type(event)](self.state, event)

    def trial(self) -> "Deciding[S]":
        """A copy to go on with and throw away. It has only the dice that the line gives."""
        other = Deciding(self.state, self._reducers, self.command, Dice(None, ""), self.waiver)
        other.events, other.notes = [*self.events], {**self.notes}
        other.effect_faces, other.witness = self.effect_faces, self.witness
        return other

    def spend(self, work: int = 1) -> None:
        self.work += work
        if self.work > limits.WORK:
            raise too_much()

    def take_faces(self, count: int) -> tuple[int, ...]:
        faces, self.effect_faces = self.effect_faces[:count], self.effect_faces[count:]
        return faces

    def keep_faces(self) -> tuple[int, ...]:
        """All that are left, for a later step. Dice after these can only be given by purpose."""
        self.effect_clause = ""
        return self.take_faces(len(self.effect_faces))

    def option(self, name: str) -> str:
        self.leaned_on.append(name)
        return self.state.table.options[name]

    @property
    def loose(self) -> bool:
        """Whether the record leaves out the bookkeeping."""
        return self.state.table.loose

    def omits(self, purpose: str) -> bool:
        """Whether dice that the line lacks are left out of the record, and not asked for."""
        return self.loose and not self.dice.supplies(purpose)

    def out_of_order(self, refusal: Refused) -> None:
        """A breach of turns, Spotlight or range, which a loose record does not enforce."""
        if not self.loose:
            self.breach(refusal)

    def fall_short(self, refusal: Refused) -> None:
        """A cost that cannot be paid in full. If this returns, what can be paid is to be paid."""
        if self.loose and self.waiver is None:
            self.emit(CostFellShort(refusal.rule))
        else:
            self.breach(refusal)

    def contradict(self, refusal: Refused) -> None:
        """An outcome that the numbers rule out. If this returns, the table's word is to stand."""
        self.breach(refusal)

    def breach(self, refusal: Refused) -> None:
        """Refuse, unless the line is allowed."""
        if self.waiver is None:
            refusal.waivable = True
            raise refusal
        waived = RuleWaived(refusal.rule, self.waiver)
        if waived not in self.events:
            self.emit(waived)
