"""Paying EST and ENE, and whatever else an ability may cost."""

from functools import partial

from engine.abilities.machine import Resource
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import MOST_PA, PA_PER_TURN
from engine.kernel.bounds import leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.unknowns import is_incomplete
from engine.state.stand import Combat, points


def check_can_pay(step: OpenStep, who: str, reserve: str, halves: int, hits: int = 0) -> None:
    held: int | None = getattr(step.state.vitals[who], reserve)
    if held is None or held >= halves:
        return
    hint = None
    if hits:
        hint = msg(
            "That pays for {n} {n:hit|hits}. Choose fewer with `hits N`, or the other reserve "
            "with `pay`.",
            n=held,
        )
    step.fall_short(
        Refused(
            "stand.cost" if hits else "stand.skill",
            msg(
                "{who} has {held} {reserve}, and this costs {cost}.",
                who=who,
                held=points(held),
                reserve=reserve.upper(),
                cost=points(halves),
            ),
            hint,
            about=(who, reserve),
        )
    )


def pay(step: OpenStep, who: str, reserve: str, halves: int, hits: int = 0) -> None:
    """Pay a cost that was checked. Under a waiver, what is there is paid."""
    held: int | None = getattr(step.state.vitals[who], reserve)
    if paid := halves if held is None else min(halves, held):
        step.emit(ev.CostPaid(who, reserve, paid, hits, "stand.cost" if hits else "stand.skill"))


def pay_uncounted(step: OpenStep, who: str, reserve: str) -> None:
    """Pay for hits that nobody counted."""
    if getattr(step.state.vitals[who], reserve) and not is_incomplete(step.state, who, reserve):
        leave_out(step, who, reserve)


def _pay_reserve(reserve: str, step: OpenStep, who: str, halves: int, _: str) -> None:
    check_can_pay(step, who, reserve, halves)
    pay(step, who, reserve, halves)


def _left(resource: str, state: Combat, who: str) -> int | None:
    """Nobody pays their last HP."""
    held: int | None = getattr(state.vitals[who], resource)
    return max(0, held - 1) if resource == "hp" and held is not None else held


def _pa_left(state: Combat, who: str) -> int | None:
    vitals = state.vitals[who]
    if state.table.loose:
        return None
    if state.table.options["reaction-debt"] == "carry":
        return MOST_PA
    return vitals.pa + max(0, PA_PER_TURN - vitals.committed)


def _affordable(step: OpenStep, who: str, resource: str, cost: int, name: str) -> int:
    left = MACHINE.resources[resource].left(step.state, who)
    if left is None or left >= cost:
        return cost
    message = msg(
        "{name} costs {cost} {what}, and {who} can spare {left}.",
        name=name,
        cost=cost,
        what=resource.upper(),
        who=who,
        left=left,
    )
    step.fall_short(Refused(MACHINE.rule, message, about=(who, resource)))
    return left


def _pay_health(resource: str, step: OpenStep, who: str, cost: int, name: str) -> None:
    paid = _affordable(step, who, resource, cost, name)
    if paid and (held := getattr(step.state.vitals[who], resource)) is not None:
        step.emit((ev.HPSet if resource == "hp" else ev.DURSet)(who, held - paid, MACHINE.rule))


def _pay_pa(step: OpenStep, who: str, cost: int, name: str) -> None:
    """Those at hand, and then those of the next turn, as for any reaction."""
    if step.loose or not MACHINE.is_up(step.state, who):
        return
    cost = _affordable(step, who, "pa", cost, name)
    if spent := min(cost, step.state.vitals[who].pa):
        step.emit(ev.PASpent(who, spent))
    if cost > spent:
        step.emit(ev.PACommitted(who, "use", cost - spent))


MACHINE.resource("pa", Resource(_pa_left, _pay_pa))
for _name in ("est", "ene"):
    MACHINE.resource(_name, Resource(partial(_left, _name), partial(_pay_reserve, _name), scale=2))
for _name in ("hp", "dur"):
    MACHINE.resource(_name, Resource(partial(_left, _name), partial(_pay_health, _name)))
