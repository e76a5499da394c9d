"""What a line would bring: the real rules decide it a few times, on stand-in dice."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean
from typing import Any

from engine.games.daggerheart.policy.answers import answer
from engine.games.daggerheart.policy.stakes import FEAR, Stakes, sign
from engine.games.daggerheart.rules import aftermath, base, questions, spotlight
from engine.kernel.dice import Dice
from engine.kernel.errors import Refused
from engine.kernel.intents import Intent
from engine.kernel.records import Command
from engine.kernel.rolls import Roll
from engine.kernel.steps import decide
from engine.reducers import core
from engine.reducers.daggerheart import reduces
from engine.state.abilities import CHOICE_OF
from engine.state.daggerheart import DEATH_MOVE, Combat

#: The most for a line that rolls any dice. It is even, since the trials come in pairs.
TRIALS = 6
#: An edge of this many HP, which no trial speaks against, needs no more trials.
_PLAIN = 0.75
#: Of the answers that follow one line.
_MOST_ANSWERS = 200


class _Rules:
    """What deciding needs of the game, which cannot be imported by one of its own parts."""

    deciders, reducers = base.decides, {**core.reduces, **reduces}
    aftermath = staticmethod(aftermath.settle)
    hand_over = staticmethod(spotlight.hand_over)
    answers, default = staticmethod(questions.answers), staticmethod(questions.default)
    questions = staticmethod(questions.questions)


_RULES = _Rules()


class _Luck:
    """How high each die falls in each trial, from 0 to 1. The run's own dice play no part.

    Every line meets the same luck, so what differs between two lines is their own doing. Over the
    trials a die falls once in each part of its range, and a pair of trials has opposite luck.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._heights: dict[tuple[str, int], list[float]] = {}

    def face(self, trial: int, purpose: str, place: int, sides: int) -> int:
        if (heights := self._heights.get((purpose, place))) is None:
            heights = self._heights[purpose, place] = self._draw()
        return min(sides, 1 + int(heights[trial] * sides))

    def _draw(self) -> list[float]:
        # Of a generator's methods, only `random` is the same in every version of Python.
        random, heights = self._random.random, list[float]()
        for part in sorted(range(TRIALS // 2), key=lambda _: random()):
            low = (part + random()) / TRIALS
            heights += (low, 1 - low) if random() < 0.5 else (1 - low, low)
        return heights


class _StandIn(Dice):
    __slots__ = ("_luck", "_trial")

    def __init__(self, luck: _Luck, trial: int) -> None:
        super().__init__(None, "")
        self._luck, self._trial = luck, trial

    def _take(
        self, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], *rest: Any, **named: Any
    ) -> Roll:
        face, trial = self._luck.face, self._trial
        faces = faces or tuple([face(trial, purpose, n, size) for n, size in enumerate(sides)])
        return super()._take(purpose, sides, faces, *rest, **named)


def _is_plain(edges: Sequence[float]) -> bool:
    """Most lines are no use, so one that only ever loses is given up at once."""
    if max(edges) <= 0:
        return min(edges) < 0 or len(edges) > 2
    return min(edges) >= 0 and fmean(edges) >= _PLAIN


class Trials:
    """Of the lines that could come next in one state. A line is tried once on each luck."""

    def __init__(self, state: Combat, stakes: Stakes, random: Random, fear: float = FEAR) -> None:
        self.state, self._stakes, self._luck = state, stakes, _Luck(random)
        self._fear = fear
        #: The party's gain in each trial so far. None is a refusal.
        self._gains: dict[Command, list[float | None]] = {}
        self._rolled = False

    def accepted(self, commands: Iterable[Command]) -> Command | None:
        """The first that the rules do not refuse."""
        return next((each for each in commands if self._tried(each, 0) is not None), None)

    def edge(self, who: str, command: Command, other: Command | None, count: int = TRIALS) -> float:
        """How much better it is for `who` than the other line, or than doing nothing.

        Where the rules refuse it, the other is played, and so nothing is gained.
        """
        side, edges = sign(self.state, who), list[float]()
        for trial in range(count):
            gain = self._tried(command, trial)
            less = self._tried(other, trial) if other and gain is not None else None
            edges.append(0.0 if gain is None else side * (gain - (less or 0)))
            if trial % 2 and _is_plain(edges):
                break
        # Two ways to one state may add up in another order, and must still tie.
        return round(fmean(edges), 6)

    def _tried(self, command: Command, trial: int) -> float | None:
        gains = self._gains.setdefault(command, [])
        while len(gains) <= trial:
            self._rolled = False
            after = self._after(self.state, [command], len(gains))
            gain = None if after is None else self._gain(after, len(gains), weighs=True)
            gains += [gain] if self._rolled else [gain] * (TRIALS - len(gains))
        return gains[trial]

    def _gain(self, state: Combat, trial: int, weighs: bool) -> float:
        """Once its questions have had their plain answers, as far as a death move."""
        for _ in range(_MOST_ANSWERS):
            asked = next(iter(questions.active(state)), None)
            if asked is None or asked.kind == DEATH_MOVE:
                break
            answers = answer(state, asked)
            if weighs and asked.kind == CHOICE_OF and len(answers) > 1:
                answers = self._best_first(state, asked.who, answers, trial)
            if (after := self._after(state, answers, trial)) is None:
                break
            state = after
        return self._stakes.gain(self.state, state, self._fear)

    def _best_first(
        self, state: Combat, who: str, answers: Sequence[Command], trial: int
    ) -> list[Command]:
        """A foe who is given a choice will not take the worse end of it."""
        ends = ((each, self._after(state, [each], trial)) for each in answers)
        gains = {each: self._gain(end, trial, weighs=False) for each, end in ends if end}
        return sorted(gains, key=lambda each: -sign(state, who) * gains[each])

    def _after(self, state: Combat, commands: Iterable[Command], trial: int) -> Combat | None:
        for command in commands:
            dice = _StandIn(self._luck, trial)
            try:
                after: Combat = decide(_RULES, state, Intent(command), dice).state
            except Refused:
                continue
            finally:
                self._rolled = self._rolled or bool(dice.rolled)
            return after
        return None
