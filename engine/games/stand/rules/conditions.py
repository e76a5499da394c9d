"""Conditions, which in this game are labels that no rule reads."""

from attrs import evolve

from engine.core_rules import check_can_hold
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.kernel.names import find
from engine.state.stand import Combat

#: The notation's own, which each language spells in its way.
STANDARD = ("hidden", "restrained", "vulnerable")


def held(state: Combat, who: str) -> tuple[str, ...]:
    labels = state.vitals[who].conditions
    return tuple(dict.fromkeys(label.name for label in labels)) if labels else ()


def apply(step: OpenStep, who: str, label: ev.Label) -> None:
    check_can_hold(who, step.state.vitals[who].conditions)
    name = find(label.name, held(step.state, who)) or label.name
    step.emit(ev.ConditionApplied(who, evolve(label, name=name)))


def lift(step: OpenStep, who: str, name: str) -> bool:
    """Whether there was one to lift."""
    if found := find(name, held(step.state, who)):
        step.emit(ev.ConditionLifted(who, found))
    return bool(found)
