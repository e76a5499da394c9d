"""Placing and moving."""

from engine.abilities import standing
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import OUT_OF_RANGE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep, check_creature, decides
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.ranges import SQUARES, band_between, squares_between
from engine.kernel import limits
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import RESTRAINED, Combat, pair

_APPROACHED = {
    "melee": "melee",
    "very-close": "melee",
    "close": "melee",
    "far": "close",
    "very-far": "far",
    OUT_OF_RANGE: OUT_OF_RANGE,
}


def check_free_to_move(step: OpenStep, who: str) -> None:
    check_creature(step.state, who, "dh.movement")
    if MACHINE.has(step.state, who, RESTRAINED):
        message = msg("{who} is Restrained, and cannot move.", who=who)
        step.breach(Refused("dh.restrained", message, about=(who, "conditions")))
    standing.check_free_to(MACHINE, step, who, "move")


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
