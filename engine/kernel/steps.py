"""From an intent to steps: deciding one command, and the lines that it implies."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from engine.kernel import limits
from engine.kernel.deciding import Deciding, too_much
from engine.kernel.dice import Dice, unrolled
from engine.kernel.errors import NeedsDice, Refused
from engine.kernel.freezing import evolve, frozen
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, msg, one_of
from engine.kernel.names import fold
from engine.kernel.records import Command, Event, weight
from engine.kernel.rolls import Roll
from engine.kernel.rulebook import Question


class Rules(Protocol):
    """What deciding needs of a `Game`, which in turn lists its moves by deciding."""

    @property
    def deciders(self) -> Mapping[type, Callable[..., None]]: ...
    @property
    def reducers(self) -> Mapping[type, Callable[..., Any]]: ...
    @property
    def aftermath(self) -> Callable[..., None] | None: ...
    def questions(self, state: Any, /) -> tuple[Question, ...]: ...
    def answers(self, state: Any, command: Command, /) -> bool: ...
    def default(self, state: Any, /) -> Command | None: ...
    def hand_over(self, state: Any, command: Command | None, /) -> Command | None: ...


G = TypeVar("G", bound=Rules)
#: With no more events and work than this, a step is sure to fit in a log.
_MANY = 200


@frozen
class Step:
    """One accepted command with its events."""

    #: Its place in the log, from 1, and that of the step before it (0 for the first).
    id: int
    parent: int
    #: Its place on its own line of play, from 1.
    number: int
    command: Command
    events: tuple[Event, ...]
    action: str
    implied: bool = False
    waiver: str | None = None
    given: tuple[Roll, ...] = ()
    line: int = 0

    @property
    def intent(self) -> Intent:
        return Intent(self.command, self.action, self.implied, self.waiver, self.given, self.line)


class Actions:
    """Hands out action ids such as "lia attack 3".

    Counting for each actor and verb apart keeps other actions' dice in place when a script
    gains or loses a line.
    """

    __slots__ = ("_base", "_from", "_used", "latest")

    def __init__(self, used: Iterable[str] = (), base: "Actions | None" = None) -> None:
        self._base = base
        self._used: set[str] = set()
        self._from: dict[str, int] = {}
        self.latest: str = base.latest if base else ""
        for action in used:
            self.take(action)

    def trial(self) -> "Actions":
        """Ids to take without taking them here."""
        return Actions(base=self)

    def copy(self) -> "Actions":
        other = Actions(base=self._base)
        other._used, other._from, other.latest = {*self._used}, {**self._from}, self.latest
        return other

    def next_for(self, command: Command) -> str:
        if command.continues_action:
            return self.latest
        key = f"{fold(getattr(command, 'actor', ''))} {type(command).__name__.lower()}".lstrip()
        return f"{key} {self._free(key, 1)}"

    def _free(self, key: str, least: int) -> int:
        """The first number from `least` that is not taken."""
        count = max(least, self._from.get(key, 1))
        while True:
            count = self._base._free(key, count) if self._base else count
            if f"{key} {count}" not in self._used:
                break
            count += 1
        if least == 1:
            self._from[key] = count
        return count

    def take(self, action: str) -> None:
        self._used.add(action)
        self.latest = action


def decide(game: Rules, state: Any, intent: Intent, dice: Dice | None = None) -> Deciding[Any]:
    """Decide exactly one command. It implies nothing."""
    command = intent.command
    dice = dice or Dice(state.table.drawing_seed, intent.action, intent.given)
    step = Deciding(state, game.reducers, command, dice, intent.waiver)
    try:
        if state.questions and not (command.is_aside or game.answers(state, command)):
            raise _unanswered(game, state)
        game.deciders[type(command)](step, command)
        if game.aftermath:
            game.aftermath(step, state)
        if step.effect_faces:
            raise _surplus(step)
        if dice.given:
            dice.check_all_used()
        is_large = len(step.events) > _MANY or step.work > _MANY
        if is_large and weight((command, *step.events)) > limits.FRAME_BYTES * 0.9:
            raise too_much()
    except Refused as refusal:
        refusal.intent = intent
        if isinstance(refusal, NeedsDice) and state.table.loose:
            refusal.hint = msg("Write the faces as they fell, or the outcome in their place.")
        raise
    return step


def _surplus(step: Deciding[Any]) -> Refused:
    written = len(getattr(step.command, "effect_roll", ()))
    if not (used := written - len(step.effect_faces)):
        return unrolled("effect_roll")
    return Refused(
        "core.dice",
        msg(
            "`effect-roll` has {written} faces, and this line's effects roll {n} {n:die|dice}.",
            written=written,
            n=used,
        ),
        msg("A trigger that fires afterwards takes its faces on a `use` line of its own."),
        clause="effect_roll",
    )


def implied_by(game: Rules, state: Any, command: Command | None) -> Command | None:
    """The next line that `command` implies. `None` stands for a claim or the end of the file."""
    if state.questions:
        if command is not None and (command.is_aside or game.answers(state, command)):
            return None
        return game.default(state)
    return None if command is None else game.hand_over(state, command)


#: A way to decide one intent. It may give back another that leads to the same step.
Decider = Callable[[G, Any, Intent], tuple[Intent, Deciding[Any]]]


def as_written(game: Rules, state: Any, intent: Intent) -> tuple[Intent, Deciding[Any]]:
    return intent, decide(game, state, intent)


def advance(
    game: G,
    state: Any,
    intent: Intent | None,
    actions: Actions,
    decider: Decider[G] = as_written,
) -> Iterator[tuple[Intent, Deciding[Any]]]:
    """Decide the lines that an intent implies, and then the intent."""
    actions = actions.trial()
    while True:
        command = implied_by(game, state, intent.command if intent else None)
        if command is not None:
            current = Intent(command, implied=True, line=intent.line if intent else 0)
        elif intent is None:
            return
        else:
            current = intent
        current = evolve(current, action=current.action or actions.next_for(current.command))
        current, step = decider(game, state, current)
        actions.take(current.action)
        yield current, step
        if command is None:
            return
        state = step.state


def _unanswered(game: Rules, state: Any) -> Refused:
    question = game.questions(state)[0]
    return Refused(
        question.rule,
        msg("A question is still open: {prompt}", prompt=question.prompt),
        msg(
            "{who} must answer with {answers}.",
            who=question.who,
            answers=one_of(Keyword(answer) for answer in question.answers),
        ),
    )
