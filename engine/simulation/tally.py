"""What is kept of the runs: whole-number sums, so their order and grouping change nothing."""

from collections import Counter
from collections.abc import Iterator
from operator import add, mul, sub
from threading import local
from typing import Any

from attrs import define, evolve, field

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.table import DEAD, LEFT, STANDING
from engine.simulation.playout import Ending, Playout, Study

#: A figure's kind, and then the side, the combatant or the field that it concerns.
Key = tuple[str | None, ...]
#: How well a run went for a side. Later numbers break ties.
Merit = tuple[int, ...]
#: Resources are doubled, since EST and ENE have halves.
HALVES = 2


@define
class Sums:
    keys: tuple[Key, ...] = ()
    totals: list[int] = field(factory=list)
    squares: list[int] = field(factory=list)

    def add(self, keys: tuple[Key, ...], totals: list[int], squares: list[int]) -> None:
        if self.keys:
            totals = list(map(add, self.totals, totals))
            squares = list(map(add, self.squares, squares))
        self.keys, self.totals, self.squares = keys, totals, squares

    def count(self, keys: tuple[Key, ...], values: list[int]) -> None:
        self.add(keys, values, list(map(mul, values, values)))

    def merge(self, other: "Sums") -> None:
        if other.keys:
            self.add(other.keys, other.totals, other.squares)


@define
class Arm:
    """The runs under one set of rulings."""

    sums: Sums = field(factory=Sums)
    lengths: Counter[int] = field(factory=Counter)
    #: The runs that left so many of a side down.
    losses: Counter[tuple[str, int]] = field(factory=Counter)
    #: The worst and the best run for each side. Of equals, the first is kept.
    worst: dict[str, tuple[Merit, int]] = field(factory=dict)
    best: dict[str, tuple[Merit, int]] = field(factory=dict)
    #: The abilities that any run played.
    shown: set[str] = field(factory=set)

    def consider(self, side: str, merit: Merit, run: int) -> None:
        if side not in self.worst or merit < self.worst[side][0]:
            self.worst[side] = merit, run
        if side not in self.best or merit > self.best[side][0]:
            self.best[side] = merit, run

    def merge(self, later: "Arm") -> None:
        self.sums.merge(later.sums)
        self.lengths.update(later.lengths)
        self.losses.update(later.losses)
        self.shown |= later.shown
        for side, (merit, run) in (*later.worst.items(), *later.best.items()):
            self.consider(side, merit, run)


@define
class Tally:
    runs: int = 0
    events: int = 0
    own: Arm = field(factory=Arm)
    #: Under the changed rulings, and each run's difference from its twin.
    changed: Arm = field(factory=Arm)
    differences: Sums = field(factory=Sums)

    def merge(self, later: "Tally") -> None:
        self.runs += later.runs
        self.events += later.events
        self.own.merge(later.own)
        self.changed.merge(later.changed)
        self.differences.merge(later.differences)


_prepared = local()


def _playouts(study: Study) -> tuple[Playout, Playout | None]:
    """Each thread keeps those of its latest study, with all that their policies worked out."""
    if getattr(_prepared, "token", None) != study.token:
        changed = Playout(study) if study.options else None
        _prepared.playouts = Playout(evolve(study, options=())), changed
        _prepared.token = study.token
    playouts: tuple[Playout, Playout | None] = _prepared.playouts
    return playouts


def play_runs(study: Study, first: int, count: int) -> Tally:
    """A worker's whole job. With options, each run is played twice on the same dice."""
    tally, (own, changed) = Tally(runs=count), _playouts(study)
    for run in range(first, first + count):
        before = _count(tally, tally.own, own, run)
        if changed:
            after = _count(tally, tally.changed, changed, run)
            tally.differences.count(tally.own.sums.keys, list(map(sub, after, before)))
    return tally


def _count(tally: Tally, arm: Arm, playout: Playout, run: int) -> list[int]:
    ending = playout.play(run)
    figures = dict(_outcome(playout, ending, arm, run))
    figures.update(_resources(playout, ending.state))
    values = list(figures.values())
    arm.sums.count(tuple(figures), values)
    arm.lengths[ending.length] += 1
    arm.shown |= ending.shown
    tally.events += ending.events
    return values


def _outcome(playout: Playout, ending: Ending, arm: Arm, run: int) -> Iterator[tuple[Key, int]]:
    tactics, state, sides = playout.tactics, ending.state, playout.sides
    yield ("draws",), ending.winner is None and not ending.cut_off
    yield ("cut_off",), ending.cut_off
    yield ("steps",), ending.steps
    yield ("length",), ending.length
    down, dead, hp = (dict.fromkeys(sides, 0) for _ in range(3))
    for who, vitals in state.vitals.items():
        if (side := tactics.side_of(state, who)) not in sides:
            raise InputError(
                msg("A policy may not bring in a new side, such as {side}.", side=side)
            )
        down[side] += vitals.status not in (STANDING, LEFT)
        dead[side] += vitals.status == DEAD
        hp[side] += max(0, playout.game.health(state, who))
    for side in sides:
        yield ("wins", side), ending.winner == side
        yield ("any_death", side), dead[side] > 0
        yield ("deaths", side), dead[side]
        yield ("losses", side), down[side]
        arm.losses[side, down[side]] += 1
        result = 0 if ending.winner is None else 1 if ending.winner == side else -1
        others = sum(hp.values()) - hp[side]
        arm.consider(side, (result, -dead[side], -down[side], hp[side], -others), run)


def _resources(playout: Playout, state: Any) -> Iterator[tuple[Key, int]]:
    """Of those who were there at the start. Anyone summoned counts only for their side."""
    game, tactics = playout.game, playout.tactics
    for who, names in playout.resources.items():
        fields: Any = game.describe_combatant(state, who)
        yield ("down", who), fields["status"] not in (STANDING, LEFT)
        yield ("dead", who), fields["status"] == DEAD
        for name in names:
            yield ("left", who, name), int(fields[name] * HALVES)
    if tactics.fight_resources:
        fields = game.describe_fight(state)
        for name in tactics.fight_resources:
            yield ("left", None, name), int(fields[name] * HALVES)
