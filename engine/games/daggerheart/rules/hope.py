"""Hope and Fear: gaining them under their caps, and paying with them."""

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep
from engine.kernel.errors import Refused
from engine.kernel.messages import msg

HOPE_SLOTS = 6
MOST_FEAR = 12


def most_hope(scars: int) -> int:
    return HOPE_SLOTS - scars


def gain_hope(step: OpenStep, who: str, amount: int, rule: str) -> None:
    vitals = step.state.vitals[who]
    gained = min(amount, most_hope(vitals.scars) - vitals.hope)
    step.emit(ev.HopeGained(who, gained, amount - gained, rule))


def gain_fear(step: OpenStep, amount: int, rule: str) -> None:
    gained = min(amount, MOST_FEAR - step.state.fear)
    step.emit(ev.FearGained(gained, amount - gained, rule))


def spend_hope(step: OpenStep, who: str, cost: int, rule: str) -> None:
    held = step.state.vitals[who].hope
    if held < cost:
        message = msg(
            "{who} has {held} Hope, and this costs {cost}.", who=who, held=held, cost=cost
        )
        step.fall_short(Refused(rule, message, about=(who, "hope")))
    if paid := min(held, cost):
        step.emit(ev.HopeSpent(who, paid, rule))


def spend_fear(step: OpenStep, cost: int, rule: str) -> None:
    held = step.state.fear
    if held < cost:
        message = msg("The GM has {held} Fear left, and this costs {cost}.", held=held, cost=cost)
        step.fall_short(Refused(rule, message, about=(None, "fear")))
    if paid := min(held, cost):
        step.emit(ev.FearSpent(paid, rule))
