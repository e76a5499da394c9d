"""History is a tree that only grows. Undo, rewind and fork all move its head."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from copy import copy
from itertools import chain, zip_longest
from typing import Any

from engine.kernel.deciding import Deciding
from engine.kernel.errors import InputError
from engine.kernel.freezing import evolve, frozen
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.interrupts import uninterrupted
from engine.kernel.messages import msg
from engine.kernel.names import fold, suggest
from engine.kernel.rulebook import Question
from engine.kernel.steps import Actions, Decider, Step, advance, as_written
from engine.kernel.table import GameState

MAIN = "main"
# States share most of their parts, so frequent checkpoints cost little memory.
_CHECKPOINT_EVERY = 16


@frozen
class HeadMoved:
    """The fight now stands after the step with this id."""

    to: int


Entry = Step | HeadMoved


@frozen
class Branch:
    """A line of play from the first step to one that nothing follows."""

    name: str
    #: The number of its first step of its own, and of its last.
    first: int
    last: int
    #: The id of its last step.
    tip: int
    current: bool


class _Index:
    """What takes a walk over the whole log. A live fight asks after each step, so it is kept."""

    def __init__(self) -> None:
        self.branches: list[str] = []
        self.events = [0]
        #: By class of event, the steps that have one.
        self.having: dict[type, list[Step]] = {}
        self._continued: set[int] = set()
        self._forks = 0

    def up_to_date(self, entries: Sequence[Entry]) -> "_Index":
        for entry in entries[len(self.events) - 1 :]:
            self.events.append(
                self.events[-1] + (len(entry.events) if isinstance(entry, Step) else 1)
            )
            if not isinstance(entry, Step):
                continue
            if entry.parent in self._continued:
                self._forks += 1
                self.branches.append(str(self._forks + 1))
            else:
                self.branches.append(self.branches[entry.parent - 1] if entry.parent else MAIN)
            self._continued.add(entry.parent)
            for kind in set(map(type, entry.events)):
                self.having.setdefault(kind, []).append(entry)
        return self


class History:
    """Every step ever taken in a fight, and the line of play that leads to the head."""

    def __init__(self, game: Game) -> None:
        self.game = game
        #: Steps and moves of the head, in the order of the log.
        self.entries: list[Entry] = []
        #: Every step, by id - 1.
        self.steps: list[Step] = []
        #: The steps from the first to the head.
        self.path: list[Step] = []
        self.state: GameState = game.initial
        #: Called with new entries before memory changes. If it raises, nothing has happened.
        self.write: Callable[[Sequence[Entry]], None] | None = None
        #: Called before each line is decided, implied ones too. It may refuse the line.
        self.guard: Callable[[Any, Intent], None] | None = None
        #: What its `library` lines have opened. The log never needs them.
        self.libraries: list[Any] = []
        self._checkpoints: dict[int, Any] = {0: game.initial}
        #: The state that was last asked for. Most who ask go on to the next step's.
        self._latest: tuple[int, Any] = 0, game.initial
        self._actions: Actions | None = None
        self._index = _Index()
        self._asked: tuple[object, tuple[Question, ...]] = None, ()

    @property
    def head(self) -> int:
        return self.path[-1].id if self.path else 0

    @property
    def actions(self) -> Actions:
        if self._actions is None:
            self._actions = Actions(step.action for step in self.path)
        return self._actions

    @property
    def open_questions(self) -> tuple[Question, ...]:
        """Finding their legal answers takes trials, and every seat at a table asks."""
        if self._asked[0] is not self.state:
            self._asked = self.state, self.game.open_questions(self.state)
        return self._asked[1]

    def restore(self, entry: Entry, state: Any = None) -> None:
        """Take an entry that is already decided. Only reducers run."""
        if isinstance(entry, HeadMoved):
            shared, own = self.way_to(entry.to)
            # In place: a copy for each undo would make a long log quadratic to open.
            self.path[shared:] = own
            self.state = self.state_after(entry.to)
            self._actions = None
            self.entries.append(entry)
        else:
            self.take(entry, state)

    def take(self, step: Step, state: Any = None) -> None:
        """Go on from the head. `state` is the one after the step, if that is known."""
        self.state = state or self.game.fold(self.state, step.events)
        self.steps.append(step)
        self.path.append(step)
        self.entries.append(step)
        if not step.number % _CHECKPOINT_EVERY:
            self._checkpoints[step.id] = self.state
        if self._actions is not None:
            self._actions.take(step.action)

    def next_step(self, intent: Intent, events: Sequence[Any], ahead: int = 0) -> Step:
        """The step that would follow the head, after `ahead` others not yet taken."""
        new = len(self.steps) + ahead + 1
        return Step(
            new,
            new - 1 if ahead else self.head,
            len(self.path) + ahead + 1,
            intent.command,
            tuple(events),
            intent.action,
            intent.implied,
            intent.waiver,
            intent.given,
            intent.line,
        )

    def submit(
        self, intent: Intent | None, decider: Decider[Game] = as_written
    ) -> tuple[Step, ...]:
        """Take an intent and all that it implies, or none of it. `None` applies the defaults."""
        steps: list[Step] = []
        states = []

        def crediting(
            game: Game, state: GameState, made: Intent
        ) -> tuple[Intent, Deciding[GameState]]:
            if state.questions and not (intent and made.command is intent.command):
                made = evolve(made, line=self._asked_at(state, steps))
            if self.guard:
                self.guard(state, made)
            return decider(game, state, made)

        for made, step in advance(self.game, self.state, intent, self.actions, decider=crediting):
            steps.append(self.next_step(made, step.events, len(steps)))
            states.append(step.state)
        self._commit(steps, states)
        return tuple(steps)

    def _commit(self, entries: Sequence[Entry], states: Sequence[Any] = ()) -> None:
        """To the log and then to memory, with no moment at which Ctrl-C leaves them apart."""
        write = self.write if entries else None
        with uninterrupted() if write else nullcontext():
            if write:
                write(entries)
            for entry, state in zip_longest(entries, states):
                self.restore(entry, state)

    def asked_at(self) -> int:
        """The script line that raised the question which the next default answers."""
        return self._asked_at(self.state, ()) if self.state.questions else 0

    def _asked_at(self, state: GameState, ahead: Sequence[Step]) -> int:
        earlier = chain(reversed(ahead), reversed(self.path))
        step = _raising(_next_to_default(self.game, state), earlier)
        return step.line if step else 0

    def question_of(self, step: Step) -> Any:
        """The question that a step answered, as the state held it. None if it is no answer."""
        state = start = self.state_after(step.parent)
        before = () if step.command.is_aside else state.questions
        for event in step.events if before else ():
            state = self.game.fold(state, [event])
            closed = [q for q in before if not any(q is still for still in state.questions)]
            # One answer may close several, and then it is the one that the line addresses.
            for asked in closed if len(closed) > 1 else ():
                if self.game.answers(evolve(start, questions=(asked,)), step.command):
                    return asked
            if closed:
                return closed[0]
        return None

    def taken_up_by(self, step: Step) -> list[Step]:
        """The earlier steps of the action that this answer takes up again, from its first."""
        found: list[Step] = []
        while (asked := self.question_of(step)) and self.game.holds_up(asked):
            if (asker := self.asker_of(step)) is None:
                break
            found.append(step := asker)
        return found[::-1]

    def asker_of(self, step: Step) -> Step | None:
        """The step of this line of play that raised the question which this one answers."""
        earlier = (self.path[n] for n in range(step.number - 2, -1, -1))
        return _raising(asked, earlier) if (asked := self.question_of(step)) else None

    def move(self, to: int) -> None:
        if to != self.head:
            self._commit([HeadMoved(to)])

    def trial(self, at: int) -> "History":
        """A copy that stands after the step with this id, and stores nothing until adopted."""
        trial = copy(self)
        trial.entries, trial.steps, trial.path = [*self.entries], [*self.steps], [*self.path]
        trial.write, trial._checkpoints = None, {**self._checkpoints}
        trial._actions, trial._index = self.actions.copy() if at == self.head else None, _Index()
        trial.move(at)
        return trial

    def adopt(self, trial: "History") -> None:
        """Take, in one write, what a trial has gained since it was made."""
        self._commit(trial.entries[len(self.entries) :])

    def undo_target(self) -> int:
        """The step before the last command and the lines that it implied."""
        kept = len(self.path) - 1
        # Defaults that nothing followed go back together; any others go with their command.
        while kept > 0 and self.path[kept - 1].implied:
            kept -= 1
        if kept < 1:
            raise InputError(msg("There is nothing to undo."))
        return self.path[kept - 1].id

    def redo_target(self) -> int:
        """The next command on the line of play that last went on from the head."""
        ahead = self.ahead()
        if not ahead:
            raise InputError(msg("There is nothing to redo."))
        return next((step.id for step in ahead if not step.implied), ahead[-1].id)

    def ahead(self) -> list[Step]:
        """The steps after the head, taking at each fork the way that was walked last."""
        walked: dict[int, Step] = {}
        climbed: set[int] = set()
        for entry in reversed(self.entries):
            step = entry if isinstance(entry, Step) else self.steps[entry.to - 1]
            walked.setdefault(step.parent, step)
            # A jump may cross forks, so the way to it is marked too.
            while step is not entry and step.parent and step.id not in climbed:
                climbed.add(step.id)
                step = self.steps[step.parent - 1]
                walked.setdefault(step.parent, step)
        steps: list[Step] = []
        while following := walked.get(steps[-1].id if steps else self.head):
            steps.append(following)
        return steps

    def path_to(self, step_id: int) -> list[Step]:
        shared, own = self.way_to(step_id)
        return self.path[:shared] + own

    def way_to(self, step_id: int) -> tuple[int, list[Step]]:
        """How many steps of the current line of play lead there, and the steps after those."""
        own: list[Step] = []
        while step_id:
            step = self.steps[step_id - 1]
            if self.is_current(step):
                return step.number, own[::-1]
            own.append(step)
            step_id = step.parent
        return 0, own[::-1]

    def gained_since(self, step_id: int) -> list[Step]:
        """The steps of the current line of play that the one to that step lacks."""
        return self.path[self.way_to(step_id)[0] :]

    def state_after(self, step_id: int) -> Any:
        since: list[Step] = []
        at, (latest, state) = step_id, self._latest
        while at != latest and at not in self._checkpoints:
            since.append(self.steps[at - 1])
            at = since[-1].parent
        state = state if at == latest else self._checkpoints[at]
        for step in reversed(since):
            state = self.game.fold(state, step.events)
        self._latest = step_id, state
        return state

    def step(self, number: int) -> Step:
        """A step of the current line of play."""
        if not 1 <= number <= len(self.path):
            raise InputError(
                msg(
                    "There is no step {step}: this fight has steps 1 to {last}.",
                    step=number,
                    last=len(self.path),
                )
            )
        return self.path[number - 1]

    def state_at(self, number: int | None, event: int | None = None) -> Any:
        """The state after a step, by default the last; or after the first events of that step."""
        if event is None:
            if number is None:
                return self.state
            return self.state_after(self.step(number).id if number else 0)
        step = self.step(len(self.path) if number is None else number)
        if not 0 <= event <= len(step.events):
            raise InputError(
                msg(
                    "There is no event {event}: step {step} has events 1 to {last}.",
                    event=event,
                    step=step.number,
                    last=len(step.events),
                )
            )
        return self.game.fold(self.state_after(step.parent), step.events[:event])

    def walk(self, first: int = 1, last: int | None = None) -> Iterator[tuple[Step, Any]]:
        """Each step of the current line of play, with the state before it."""
        state = self.state_at(first - 1)
        for step in self.path[first - 1 : last]:
            yield step, state
            state = self.game.fold(state, step.events)

    def branch_names(self) -> Sequence[str]:
        """The branch on which each step was first taken, by id - 1."""
        return self._index.up_to_date(self.entries).branches

    def events_in(self, entries: int) -> int:
        """How many the first entries hold. A move of the head counts as one."""
        return self._index.up_to_date(self.entries).events[entries]

    def having(self, kind: type) -> Iterator[Step]:
        """The steps of the current line of play that have such an event."""
        return filter(self.is_current, self._index.up_to_date(self.entries).having.get(kind, ()))

    def is_current(self, step: Step) -> bool:
        """Whether it is on the line of play that leads to the head."""
        return step.number <= len(self.path) and self.path[step.number - 1] is step

    def branches(self) -> list[Branch]:
        names = self.branch_names()
        first: dict[str, Step] = {}
        last: dict[str, Step] = {}
        for name, step in zip(names, self.steps, strict=True):
            first.setdefault(name, step)
            last[name] = step
        current = names[self.head - 1]
        return [
            Branch(name, first[name].number, tip.number, tip.id, name == current)
            for name, tip in last.items()
        ]

    def branch(self, name: str) -> Branch:
        branches = {branch.name: branch for branch in self.branches()}
        found = branches.get(MAIN if name == "1" else fold(name))
        if found is None:
            raise InputError(msg('There is no branch "{name}".', name=name), suggest("", branches))
        return found


def _next_to_default(game: Game, state: Any) -> Any:
    if len(state.questions) > 1:
        default, in_turn = game.default(state), {(q.kind, q.who) for q in game.questions(state)}
        for asked in state.questions:
            alone = evolve(state, questions=(asked,))
            put = {(q.kind, q.who) for q in game.questions(alone)}
            if put & in_turn and game.default(alone) == default:
                return asked
    return state.questions[-1]


def _raising(asked: Any, latest_first: Iterable[Step]) -> Step | None:
    """A question that names no event as its `cause` is always answered next."""
    if cause := getattr(asked, "cause", None):
        return next((step for step in latest_first if cause in step.events), None)
    return next((step for step in latest_first if not step.command.is_aside), None)
