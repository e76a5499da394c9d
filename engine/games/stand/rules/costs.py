"""Paying EST and ENE."""

from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.kernel.bounds import leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.unknowns import is_incomplete
from engine.state.stand import points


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
