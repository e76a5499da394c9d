"""Dying and death, and who is still in the fight."""

from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.statistics import known, statistic
from engine.kernel.bounds import complete, leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.stand import DEAD, DYING, LEFT, STANDING, Combat

TURNS_TO_DIE = 3
#: Death is immediate at a quarter of the maximum HP below zero.
DEATH_DIVISOR = 4


def death_limit(hp_max: int, rounding: str) -> int:
    """The HP at which death is immediate."""
    return -hp_max // DEATH_DIVISOR if rounding == "signed" else -max(1, hp_max // DEATH_DIVISOR)


def check_fall(step: OpenStep, who: str) -> None:
    """What follows from a character's HP."""
    vitals = step.state.vitals[who]
    if vitals.hp is None or vitals.hp > 0:
        return
    if vitals.status == LEFT:
        check_present(step.state, who)
    # No maximum puts the limit at 0, so that much needs none.
    if vitals.hp or not statistic(step.state, who, "hp-max").is_unknown:
        limit = death_limit(known(step.state, who, "hp-max"), step.option("death-rounding"))
        if vitals.hp <= limit:
            step.emit(ev.Died(who, vitals.hp, limit))
            return
    if vitals.status == STANDING:
        step.emit(ev.DyingStarted(who, vitals.hp))


def set_hp(step: OpenStep, who: str, hp: int, rule: str) -> None:
    step.emit(ev.HPSet(who, hp, rule))
    rise_or_fall(step, who, rule)


def rise_or_fall(step: OpenStep, who: str, rule: str) -> None:
    """What follows from HP that may have gone either way."""
    vitals = step.state.vitals[who]
    if vitals.status == DYING and vitals.hp is not None and vitals.hp > 0:
        step.emit(ev.Revived(who, None, vitals.hp, rule))
    check_fall(step, who)


def raise_dying(step: OpenStep, who: str, ally: str) -> None:
    hp, most = int(step.option("revive-hp")), statistic(step.state, who, "hp-max").value
    step.emit(ev.Revived(who, ally, hp if most is None else min(hp, most)))
    complete(step, who, "hp")
    if most is None and hp > 1:
        leave_out(step, who, "hp")


def pass_dying_turn(step: OpenStep, who: str) -> None:
    step.emit(ev.DyingTurnPassed(who, step.state.vitals[who].dying_turns + 1))
    check_time_left(step, who)


def check_time_left(step: OpenStep, who: str) -> None:
    vitals = step.state.vitals[who]
    if vitals.dying_turns >= TURNS_TO_DIE:
        assert vitals.hp is not None
        step.emit(ev.Died(who, vitals.hp, None, "stand.dying"))


def check_alive(state: Combat, who: str) -> None:
    if state.vitals[who].status == DEAD:
        raise Refused("stand.death", msg("{who} is dead.", who=who), about=(who, "status"))


def check_present(state: Combat, who: str) -> None:
    check_alive(state, who)
    if state.vitals[who].status == LEFT:
        raise Refused(
            "stand.leave",
            msg("{who} has left the fight.", who=who),
            msg("{who} can `return`.", who=who),
            about=(who, "status"),
        )


def check_standing(state: Combat, who: str) -> None:
    if state.vitals[who].status != STANDING:
        check_present(state, who)
        raise Refused(
            "stand.dying",
            msg("{who} is Dying, and cannot act or react.", who=who),
            msg("An ally can `revive` them."),
            about=(who, "status"),
        )
