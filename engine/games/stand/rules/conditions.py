"""Conditions, and how long they last. Only an ability gives one rules."""

from collections.abc import Callable

from attrs import evolve

from engine.core_rules import check_can_hold
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.kernel.names import find, fold
from engine.state.stand import Combat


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


def end(step: OpenStep, who: str, name: str, source: str) -> None:
    """One stack of it, and the oldest that came from this source if any did."""
    labels = step.state.vitals[who].conditions
    places = [place for place, label in enumerate(labels) if fold(label.name) == fold(name)]
    if places:
        place = min(places, key=lambda place: labels[place].source != source)
        step.emit(ev.ConditionEnded(who, labels[place].name, place, "stand.condition"))


def count_turn(step: OpenStep, who: str) -> None:
    """A turn of theirs begins."""
    labels = step.state.vitals[who].conditions
    if labels and any(label.turns for label in labels):
        step.emit(ev.DurationsCounted(who, tuple([c.turns and c.turns - 1 for c in labels])))


def run_out(step: OpenStep, who: str) -> None:
    """A turn of theirs ends."""
    if step.state.vitals[who].conditions:
        end_those(step, who, lambda label: label.turns == 0)


def end_those(step: OpenStep, who: str, is_over: Callable[[ev.Label], bool]) -> None:
    for place, label in reversed(list(enumerate(step.state.vitals[who].conditions))):
        if is_over(label):
            step.emit(ev.ConditionEnded(who, label.name, place))
