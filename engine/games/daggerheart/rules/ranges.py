"""Distances by band and by grid, reach and areas."""

from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import OUT_OF_RANGE, RANGES
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.kernel.errors import Refused
from engine.kernel.messages import Prose, msg
from engine.state.daggerheart import Combat, pair

#: The most squares of each band. Very Far is anything beyond.
SQUARES = {"melee": 1, "very-close": 3, "close": 6, "far": 12}
_NEARNESS = {band: index for index, band in enumerate((*RANGES, OUT_OF_RANGE))}

#: A combatant's name, or a square.
Point = str | Square


def square_of(state: Combat, point: Point) -> Square | None:
    if isinstance(point, Square):
        return point
    return state.vitals[point].square if point in state.vitals else None


def squares_between(state: Combat, one: Point, other: Point) -> int | None:
    here, there = square_of(state, one), square_of(state, other)
    if here is None or there is None:
        return None
    return max(abs(here.x - there.x), abs(here.y - there.y))


def band_between(state: Combat, one: Point, other: Point) -> str | None:
    """The grid decides where it can. None is a distance that nobody declared."""
    if square_of(state, one) and (squares := squares_between(state, one, other)) is not None:
        return next((band for band, most in SQUARES.items() if squares <= most), "very-far")
    if state.scene.bands and isinstance(one, str) and isinstance(other, str):
        return state.scene.bands.get(pair(one, other))
    return None


def is_within(band: str, reach: str) -> bool:
    return _NEARNESS[band] <= _NEARNESS[reach]


def reaches(state: Combat, who: str, point: Point, reach: str | None) -> bool:
    """An unknown distance or reach is not held against anyone."""
    band = band_between(state, who, point)
    return band is None or reach is None or is_within(band, reach)


def check_reach(
    step: OpenStep, who: str, point: Point, reach: str | None, rule: str = "dh.range"
) -> None:
    if reach is None or reaches(step.state, who, point, reach):
        return
    band: object = Prose(band_between(step.state, who, point) or "")
    if (squares := squares_between(step.state, who, point)) is not None:
        band = msg("{band} ({n} squares)", band=band, n=squares)
    step.out_of_order(
        Refused(
            rule,
            msg(
                "From {who}, {target} is {band}, and the reach is {reach}.",
                who=who,
                band=band,
                target=point if isinstance(point, str) else f"{point.x} {point.y}",
                reach=Prose(reach),
            ),
            msg("`approach`, or `to X Y` on the grid, moves up to Close first."),
        )
    )


def around(state: Combat, origin: Point, reach: str, actor: str) -> tuple[str, ...]:
    """Everyone in an area, in the order in which they joined."""

    def inside(who: str) -> bool:
        band = band_between(state, who, origin)
        return who == origin or (band is not None and is_within(band, reach))

    return tuple(w for w in state.vitals if w != actor and can_be_attacked(state, w) and inside(w))
