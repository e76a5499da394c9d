"""The policies that need nothing of a game but its offers."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from engine.kernel.dice import Dice
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.records import Command
from engine.kernel.rolls import Roll
from engine.kernel.seats import actor_of
from engine.kernel.steps import decide
from engine.kernel.table import STANDING, GameState

#: The commands that a policy considers, out of the game's offers. None takes them all.
Plays = Callable[[Any], list[Command]] | None
#: How far up each die falls in a trial, in quarters.
_LUCK = (2, 4, 3, 0)


def offered(game: Game, plays: Plays, state: GameState) -> list[Command]:
    """The rules may refuse some. A shipped policy implies nothing, so it must hand over itself."""
    found = plays(state) if plays else [c for o in game.offers(state) for c in o.commands()]
    implied = game.default(state) if state.questions else game.hand_over(state, None)
    return found if found or implied is None else [implied]


def _drawn(left: list[Any], random: Random) -> Iterator[Any]:
    while left:
        # Of a generator's methods, only `random` is the same in every version of Python.
        yield left.pop(int(random.random() * len(left)))


class RandomPlayer:
    def __init__(self, game: Game, plays: Plays) -> None:
        self._game, self._plays = game, plays

    def choose(self, state: GameState, random: Random) -> Iterator[Command]:
        game = self._game
        yield from _drawn(offered(game, self._plays, state), random)
        if implied := game.default(state) if state.questions else game.hand_over(state, None):
            yield implied


class _Loaded(Dice):
    """Dice that all fall equally high. A trial must not see the run's own."""

    __slots__ = ("_quarters",)

    def __init__(self, quarters: int) -> None:
        super().__init__(None, "")
        self._quarters = quarters

    def _take(
        self, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], *rest: Any, **named: Any
    ) -> Roll:
        faces = faces or tuple(max(1, size * self._quarters // 4) for size in sides)
        return super()._take(purpose, sides, faces, *rest, **named)


class TrialPlayer:
    """Someone who can act does what leaves their side with the best of the health."""

    def __init__(self, game: Game, plays: Plays, side_of: Callable[[Any, str], str]) -> None:
        self._game, self._side_of, self._random = game, side_of, RandomPlayer(game, plays)

    def choose(self, state: GameState, random: Random) -> Iterator[Command]:
        by_actor: dict[str | None, list[Command]] = {}
        for command in self._random.choose(state, random):
            actor = actor_of(command)
            by_actor.setdefault(actor and self._game.owner(state, actor), []).append(command)
        # The GM's own lines serve no side, so they come last.
        last = by_actor.pop(None, [])
        for who in _drawn(list(by_actor), random):
            side = self._side_of(state, who)
            worth = {c: n for c in by_actor[who] if (n := self._worth(state, c, side)) is not None}
            yield from sorted(worth, key=worth.__getitem__, reverse=True)
        yield from last

    def _worth(self, state: GameState, command: Command, side: str) -> float | None:
        """None if it is refused. Any question that it raises gets its default."""
        game, leads = self._game, []
        for quarters in _LUCK:
            dice = _Loaded(quarters)
            try:
                after = decide(game, state, Intent(command), dice).state
                while after.questions and (answer := game.default(after)):
                    after = decide(game, after, Intent(answer), dice).state
            except Refused:
                pass
            else:
                leads.append(self._lead(after, side))
            if not dice.rolled:
                break
        return sum(leads) / len(leads) if leads else None

    def _lead(self, state: GameState, side: str) -> int:
        """To stand is worth a point more, so that a blow which fells comes first."""
        return sum(
            (self._game.health(state, who) + 1) * (1 if self._side_of(state, who) == side else -1)
            for who, vitals in state.vitals.items()
            if vitals.status == STANDING
        )
