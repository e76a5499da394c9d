"""Getting a target into range, by bands or on the grid."""

from collections.abc import Sequence

from engine.commands.daggerheart import Square
from engine.games.daggerheart.rules import position, ranges
from engine.kernel.freezing import evolve
from engine.state.daggerheart import HIDDEN, PARTY, RESTRAINED, STANDING, Combat

#: What the GM is taken to ask of a roll whose Difficulty no sheet gives.
DIFFICULTY = 12
#: The free move of an action: False to stay, True to approach, or a square.
Path = bool | Square


def path_to(state: Combat, who: str, target: str, reach: str) -> Path | None:
    """The free move that brings a target within reach. None if none does."""
    band = ranges.band_between(state, who, target)
    if band is None or ranges.is_within(band, reach):
        return False
    if state.vitals[who].has(RESTRAINED):
        return None
    if ranges.squares_between(state, who, target) is None:
        return ranges.is_within(position.approached(band), reach) or None
    return square_near(state, who, target, ranges.SQUARES[reach], ranges.SQUARES["close"])


def square_near(state: Combat, who: str, target: str, reach: int, stride: int) -> Square | None:
    """The nearest free square within `reach` of the target, if a stride gets there."""
    free = _free_squares(state, who, target, reach, stride)
    return Square(*min(free)[1:]) if free else None


def among(state: Combat, who: str, first: str, others: Sequence[str], reach: str) -> Square | None:
    """The free move that has the first within reach, and more of the others than from here."""
    if ranges.squares_between(state, who, first) is None or state.vitals[who].has(RESTRAINED):
        return None
    most, here = ranges.SQUARES[reach], state.vitals[who].square
    theirs = [square for other in others if other != who and (square := state.vitals[other].square)]

    def caught(at: Square) -> int:
        return sum(abs(at.x - s.x) <= most and abs(at.y - s.y) <= most for s in theirs)

    assert here
    free = sorted(_free_squares(state, who, first, most, ranges.SQUARES["close"]))
    best = max((Square(x, y) for _, x, y in free), key=caught, default=None)
    return best if best and caught(best) > caught(here) else None


def _free_squares(
    state: Combat, who: str, target: str, reach: int, stride: int
) -> list[tuple[int, int, int]]:
    """Each is its distance squared, its x and its y."""
    here, there = state.vitals[who].square, state.vitals[target].square
    assert here
    assert there
    standing = [v.square for v in state.vitals.values() if v.square and v.status == STANDING]
    taken = {(square.x, square.y) for square in standing}
    columns = range(
        max(there.x - reach, here.x - stride), min(there.x + reach, here.x + stride) + 1
    )
    rows = range(max(there.y - reach, here.y - stride), min(there.y + reach, here.y + stride) + 1)
    return [
        ((x - here.x) ** 2 + (y - here.y) ** 2, x, y)
        for x in columns
        for y in rows
        if (x, y) not in taken
    ]


def _as_known_to(state: Combat, who: str) -> Combat:
    """A square that is proposed to the party must not give away where a Hidden foe is."""
    is_party = state.sheets[who].side == PARTY
    hidden = {
        name: evolve(vitals, square=None)
        for name, vitals in state.vitals.items()
        if is_party and vitals.has(HIDDEN) and state.sheets[name].side != PARTY
    }
    return evolve(state, vitals={**state.vitals, **hidden}) if hidden else state


def by_path(
    state: Combat, who: str, targets: Sequence[str], reach: str | None
) -> dict[Path, list[str]]:
    """The targets by the free move that reaches each. Where none does, the actor stays."""
    found: dict[Path, list[str]] = {False: []}
    state = _as_known_to(state, who)
    for target in targets:
        moves = reach and who in state.vitals and target != who
        path = path_to(state, who, target, reach) if reach and moves else False
        found.setdefault(path or False, []).append(target)
    return found


def steps_from(state: Combat, who: str) -> list[Square]:
    """On the grid, the square that is nearest beside each other creature, and a step each way."""
    here, state = state.vitals[who].square, _as_known_to(state, who)
    if here is None:
        return []
    apart = {other: ranges.squares_between(state, who, other) for other in state.vitals}
    beside = (square_near(state, who, other, 1, n + 1) for other, n in apart.items() if n)
    steps = (Square(here.x + x, here.y + y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    return [square for square in dict.fromkeys([*beside, *steps]) if square and square != here]
