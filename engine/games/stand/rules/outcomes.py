"""Carrying out an effect whose number is settled."""

from collections.abc import Iterable

from engine.events import stand as ev
from engine.games.stand.rules import conditions, dying, hooks, landing
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.statistics import MOST_PA, PA_PER_TURN, statistic
from engine.kernel import limits
from engine.kernel.bounds import leave_out
from engine.state.stand import DEAD, STANDING

RULE = "stand.effect"


def apply(step: OpenStep, outcomes: Iterable[ev.Outcome], source: str) -> None:
    for outcome in outcomes:
        before, who, amount = step.state, step.state.bodies[outcome.target], outcome.amount
        if before.vitals[who].status == DEAD:
            continue
        step.emit(ev.EffectApplied(who, outcome))
        if outcome.kind == "deal":
            dealt = ev.Incoming(source, outcome.target, outcome.skill, amount, amount, hooks.TAKES)
            landing.arrive(step, dealt)
        elif outcome.resource:
            by = 2 * amount + outcome.half if outcome.resource in ("est", "ene") else amount
            change(step, who, outcome.resource, by if outcome.kind == "gain" else -by, RULE)
            if hooks.in_play(before):
                hooks.note_fall(step, before, who, source)
        elif outcome.label and outcome.kind == "lift":
            conditions.lift(step, who, outcome.label.name)
        elif outcome.label:
            conditions.apply(step, who, outcome.label)


def change(step: OpenStep, who: str, resource: str, by: int, rule: str) -> None:
    """Within the resource's limits. EST and ENE are in half-points, and the unknown stays so."""
    if resource == "pa":
        _change_pa(step, who, by)
        return
    now: int | None = getattr(step.state.vitals[who], resource)
    if now is None or (resource == "dur" and not step.state.sheets[who].stand):
        return
    most = statistic(step.state, who, f"{resource}-max").value
    value = now + by if most is None else min(now + by, most)
    if resource == "hp":
        dying.set_hp(step, who, value, rule)
    elif resource == "dur":
        step.emit(ev.DURSet(who, max(0, value), rule))
    else:
        step.emit(ev.ReserveSet(who, resource, max(0, value), rule))
    if most is None and by > 0:
        # The maximum may have cut the gain short.
        leave_out(step, who, resource)


def _change_pa(step: OpenStep, who: str, by: int) -> None:
    """Outside their turn, it is their next turn's PA that are committed or freed."""
    vitals = step.state.vitals[who]
    if step.loose or vitals.status != STANDING:
        return
    pa, owed = vitals.pa, vitals.committed
    if step.state.turn == who:
        pa = max(0, min(pa + by, MOST_PA))
    else:
        most = limits.NUMBER if step.option("reaction-debt") == "carry" else PA_PER_TURN
        owed = max(0, min(owed - by, max(most, owed)))
    step.emit(ev.PASet(who, pa, owed, "stand.extra-pa"))
