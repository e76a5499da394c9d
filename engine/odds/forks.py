"""Deciding one step for every way that its dice can fall.

The real decider is run until it calls for dice that nobody gave. It is then run again for each
class of that throw, and runs that no later rule could tell apart go on as one.

Abilities are at first taken to read nothing of the dice but their outcome. Two throws of a class
take the same path up to the first phrase that reads more, so the one that is run meets that phrase.
The work then starts again, with finer classes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

from attrs import evolve

from engine.kernel.deciding import Deciding
from engine.kernel.dice import Dice
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.names import fold
from engine.kernel.records import Event
from engine.kernel.rolls import WHAT_IF, Die, Roll
from engine.kernel.steps import decide
from engine.odds import limits, pools
from engine.odds.hints import OddsHints, Throw, gist
from engine.odds.pools import Faces, Ladder, Split

T = TypeVar("T")


class ReadsMore(Exception):
    """A rule reads something that the odds had taken to make no difference."""

    def __init__(self, more: Iterable[Hashable]) -> None:
        self.more = frozenset(more)


def learning(work: Callable[[frozenset[Any]], T], read: frozenset[Any] = frozenset()) -> T:
    """Do the work again with all that it turns out to read, until it reads no more."""
    while True:
        try:
            return work(read)
        except ReadsMore as found:
            read |= found.more


class _Wanted(Exception):
    """Stops a decider at a throw that has not fallen yet."""


class ForkingDice(Dice):
    """Gives the rolls that have `fallen`, then those that the line writes, and never draws."""

    __slots__ = ("blind", "fallen", "step", "taken", "wanted", "witness")

    def __init__(self, forks: "Forks", intent: Intent, fallen: Mapping[str, Roll]) -> None:
        # The seed serves only to check the faces of an `@` mark that claims to come from it.
        super().__init__(forks.seed, intent.action, intent.given)
        self.fallen, self.witness = fallen, forks.witness
        #: Whether the line's own dice count for nothing.
        self.blind = forks.blind
        self.step: Deciding[Any] | None = None
        #: Each of `fallen` that was used, after how many events.
        self.taken: list[tuple[int, Roll]] = []
        self.wanted: Throw | None = None

    def gives(self, purpose: str, written: object) -> bool:
        marked = any(fold(roll.purpose) == fold(purpose) for roll in self.given)
        return bool(written or marked) and not self.blind

    def supplies(self, purpose: str) -> bool:
        """The odds count the dice that a loose record would leave out. Hindsight does not."""
        return not self.blind or purpose in self.fallen

    def _take(
        self,
        purpose: str,
        sides: tuple[int, ...],
        faces: tuple[int, ...],
        clause: str,
        total: int | None,
        bonus: int,
        reach: tuple[int, int] | None,
        remark: str | None,
    ) -> Roll:
        assert self.step
        if roll := self.fallen.get(purpose):
            self.taken.append((len(self.step.events), roll))
            return roll
        if not sides or self.gives(purpose, faces or total is not None or remark):
            return super()._take(purpose, sides, faces, clause, total, bonus, reach, remark)
        self.wanted = Throw(purpose, sides, clause, reach, self.paired)
        raise _Wanted


@cache
def _watched(game: Game) -> Game:
    """The system, with deciders that show their step to its dice, since it may be cut short."""

    def watch(rule: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
        def watched(step: Any, command: Any) -> None:
            step.dice.step, step.witness = step, step.dice.witness
            rule(step, command)

        return watched

    return evolve(game, deciders={cls: watch(rule) for cls, rule in game.deciders.items()})


@lru_cache(maxsize=4096)
def _roll(purpose: str, sides: Faces, faces: Faces) -> Roll:
    return Roll(purpose, tuple([Die(*pair, WHAT_IF) for pair in zip(sides, faces, strict=True)]))


class Run:
    """One run of a decider, to its end or to the `throw` that it waits for."""

    def __init__(
        self,
        forks: "Forks",
        before: Any,
        intent: Intent,
        fallen: Mapping[str, Roll],
        origin: Any = None,
    ) -> None:
        self._forks, self._intent, self.before, self.origin = forks, intent, before, origin
        self.command, self.chance = intent.command, pools.CERTAIN
        self._dice = dice = ForkingDice(forks, intent, fallen)
        try:
            decide(forks.game, before, intent, dice)
        except _Wanted:
            pass
        except Refused:
            # Dice written for the roll as it fell need not fit the ways that it did not fall.
            if not (forks.blind and dice.step):
                raise
        finally:
            done = (len(dice.step.events), dice.step.work) if dice.step else (0, 0)
            thrown = sum(len(roll.dice) for roll in fallen.values())
            self.work = limits.work_of_a_run(before, *done, thrown)
            forks.budget.spend(self.work)
        assert dice.step
        self.throw, self.events, self.state = dice.wanted, dice.step.events, dice.step.state

    def on(self, faces: Faces) -> "Run":
        assert self.throw
        purpose = self.throw.purpose
        fallen = {**self._dice.fallen, purpose: _roll(purpose, self.throw.sides, faces)}
        return Run(self._forks, self.before, self._intent, fallen, self.origin)

    def gives(self, purpose: str, written: object) -> bool:
        return self._dice.gives(purpose, written)

    def waits_for(self, word: str) -> bool:
        return self.throw is not None and self.throw.word == word

    def events_on(self, faces: Faces) -> list[Event]:
        return self.on(faces).events

    def result_on(self, faces: Faces) -> Hashable:
        return self.on(faces).result

    @cached_property
    def result(self) -> Hashable:
        """The gist of the events, the dice that no event has accounted for yet, and the throw."""
        unread, events = self._forks.hints.unread, self.events
        told = max([n + 1 for n, event in enumerate(events) if type(event) in unread], default=0)
        loose = tuple([roll.faces for when, roll in self._dice.taken if when >= told])
        return gist(tuple(self._forks.hints.current(events)), unread), loose, self.throw

    def pool(self) -> tuple[pools.Handful, ...]:
        assert self.throw
        return self._forks.hints.pool(self.throw, self)

    def split(self) -> Split:
        assert self.throw
        hints = self._forks.hints
        if own := hints.split(self.throw, self):
            return own
        if self.throw.word in hints.totals:
            return pools.by_total(self.pool())
        return pools.by_face(self.throw.sides)


class Forks:
    """Runs deciders, within a budget."""

    def __init__(
        self,
        game: Game,
        seed: int | None,
        budget: limits.Budget,
        state: Any = None,
        read: frozenset[Any] = frozenset(),
        blind: bool = False,
    ) -> None:
        """Classes of dice are to be asked for only with the `state` that they are thrown in.

        A run then raises `ReadsMore` at anything that is not in `read`.
        """
        hints = game.part(OddsHints)
        self.hints = hints.in_fight(hints, state, read) if state else hints
        self.game, self.seed, self.budget, self.blind = _watched(game), seed, budget, blind
        self.read, self.witness = read, self._witness if state else None
        self._turns: dict[Hashable, set[int]] = {}

    def _witness(self, scope: Any, phrase: Any) -> None:
        if not self.read.issuperset(more := self.hints.reading(scope, phrase)):
            raise ReadsMore(more)

    def ends(
        self,
        runs: Iterable[Run],
        source: Callable[[Run], Hashable] = lambda _: None,
        enough: Callable[[Run], bool] = lambda _: False,
    ) -> Iterator[Run]:
        """Every end of these runs, each with its `chance`.

        Runs from different states merge where `source` is the same. One stops early if `enough`.
        """
        while True:
            waiting: dict[Hashable, Run] = {}
            for run in runs:
                if run.throw is None or enough(run):
                    yield run
                elif (twin := waiting.setdefault((source(run), run.result), run)) is not run:
                    twin.chance += run.chance
            if not waiting:
                return
            runs = self._thrown(waiting.values())

    def _thrown(self, waiting: Iterable[Run]) -> Iterator[Run]:
        """Each run on every class of its throw. The first class shows what the others will cost."""
        begun, foreseen = [], 0
        for run in waiting:
            first, *others = run.split()
            ends = list(self._climb(run, first))
            foreseen += len(others) * ends[0].work
            self.budget.foresee(foreseen)
            begun.append((run, ends, others))
        for run, ends, others in begun:
            yield from ends
            yield from (end for ladder in others for end in self._climb(run, ladder))

    def _climb(self, run: Run, ladder: Ladder) -> Iterator[Run]:
        """One run for each stretch of the ladder with the same result, found by halving."""
        assert run.throw
        tried: dict[int, Run] = {}
        # The same throw in another world is likely to turn at the same rungs.
        turns = self._turns.setdefault((run.throw, ladder[0][0]), set()) if ladder[1:] else set()

        def rung(index: int) -> Run:
            if index not in tried:
                tried[index] = run.on(ladder[index][0])
            return tried[index]

        def stretch_ends(low: int, high: int) -> Iterator[int]:
            if low == high or rung(low).result == rung(high).result:
                return
            if high == low + 1:
                turns.update((low, high))
                yield high
            else:
                middle = min((n for n in turns if low < n < high), default=(low + high) // 2)
                yield from stretch_ends(low, middle)
                yield from stretch_ends(middle, high)

        start = 0
        for end in (*stretch_ends(0, len(ladder) - 1), len(ladder)):
            first, rest = rung(start), (p for _, p in ladder[start + 1 : end])
            first.chance = run.chance * sum(rest, ladder[start][1])
            yield first
            start = end
