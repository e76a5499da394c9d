"""Ranges by band and by grid, movement and areas."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import OUT_OF_RANGE, RANGES
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked, check_creature, decides
from engine.kernel import limits
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.state.daggerheart import RESTRAINED, Combat, pair

#: The most squares of each band. Very Far is anything beyond.
SQUARES = {"melee": 1, "very-close": 3, "close": 6, "far": 12}
_NEARNESS = {band: index for index, band in enumerate((*RANGES, OUT_OF_RANGE))}
_APPROACHED = {
    "melee": "melee",
    "very-close": "melee",
    "close": "melee",
    "far": "close",
    "very-far": "far",
    OUT_OF_RANGE: OUT_OF_RANGE,
}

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
    band: object = Keyword(band_between(step.state, who, point) or "")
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
                reach=Keyword(reach),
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


def check_free_to_move(step: OpenStep, who: str) -> None:
    check_creature(step.state, who, "dh.movement")
    if step.state.vitals[who].has(RESTRAINED):
        message = msg("{who} is Restrained, and cannot move.", who=who)
        step.breach(Refused("dh.restrained", message, about=(who, "conditions")))


def check_moves_by_band(state: Combat, who: str, other: str) -> None:
    _check_two(state, who, other, "dh.movement")
    if squares_between(state, who, other) is not None:
        raise Refused(
            "dh.movement",
            msg("{who} and {other} are both on the grid.", who=who, other=other),
            msg("Give the move in squares, with `to X Y`."),
        )


def approached(band: str) -> str:
    """The band that is left after the free move."""
    return _APPROACHED[band]


def move_on_the_way(step: OpenStep, who: str, approach: str | None, to: Square | None) -> None:
    """The free move, up to Close, that comes with an action."""
    if approach is None and to is None:
        return
    check_free_to_move(step, who)
    if approach is not None:
        check_moves_by_band(step.state, who, approach)
        band = band_between(step.state, who, approach)
        step.emit(ev.Repositioned(who, None, approach, band and approached(band)))
    elif to is not None:
        squares = squares_between(step.state, who, to) or 0
        if squares > SQUARES["close"]:
            step.out_of_order(
                Refused(
                    "dh.movement",
                    msg(
                        "That square is {n} away, and the free move is at most {most}.",
                        n=squares,
                        most=SQUARES["close"],
                    ),
                    msg("Going farther is a `move` of its own."),
                )
            )
        step.emit(ev.Repositioned(who, to, None, None))


def put_at(step: OpenStep, who: str, other: str, band: str, rule: str) -> None:
    """A move that an effect makes. On the grid many squares would do, and none is guessed."""
    if band_between(step.state, who, other) == band:
        return
    on_grid = squares_between(step.state, who, other) is not None
    step.emit(ev.Repositioned(who, None, other, band, rule))
    if on_grid:
        step.emit(ev.LeftGrid(who, other, band, rule))


def _check_two(state: Combat, who: str, other: str, rule: str) -> None:
    check_creature(state, who, rule)
    check_creature(state, other, rule)
    if who == other:
        raise Refused(rule, msg("{who} is named twice.", who=who))


@decides(cmd.DeclareRange)
def declare_range(step: OpenStep, c: cmd.DeclareRange) -> None:
    _check_two(step.state, c.who, c.other, "dh.range")
    bands = step.state.scene.bands
    if len(bands) >= limits.RANGES and pair(c.who, c.other) not in bands:
        message = msg("A fight holds at most {most} declared ranges.", most=limits.RANGES)
        raise Refused("core.limits", message)
    step.emit(ev.RangeDeclared(c.who, c.other, c.band))


@decides(cmd.Place)
def place(step: OpenStep, c: cmd.Place) -> None:
    check_creature(step.state, c.who, "dh.range")
    step.emit(ev.Placed(c.who, c.square))
