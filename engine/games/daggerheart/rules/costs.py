"""What using a feature takes: its cost, and one of its uses."""

from attrs import evolve

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import hope, marks
from engine.games.daggerheart.rules.base import OpenStep
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.state.daggerheart import PC, Combat

_RENEWED_BY = {"short": ("rest",), "long": ("rest", "long-rest"), "session": ("session",)}


def used(state: Combat, who: str, feature: ev.Feature) -> int:
    return state.scene.uses.get((who, feature.name), feature.uses.used if feature.uses else 0)


def is_free(feature: ev.Feature) -> bool:
    return not (feature.hope or feature.stress or feature.fear)


def can_pay(state: Combat, who: str, feature: ev.Feature) -> bool:
    has_a_use = feature.uses is None or used(state, who, feature) < feature.uses.count
    return has_a_use and _can_afford(state, who, feature)


def _fear(state: Combat, who: str, feature: ev.Feature) -> int:
    """The GM does not pay for the party's allies."""
    return 0 if state.sheets[who].is_ally else feature.fear


def _can_afford(state: Combat, who: str, feature: ev.Feature) -> bool:
    vitals = state.vitals.get(who)
    return (
        state.fear >= _fear(state, who, feature)
        and (vitals is None or vitals.hope >= feature.hope)
        and not (vitals and feature.stress and marks.free_stress(state, who) == 0)
    )


def pay_for(step: OpenStep, who: str, feature: ev.Feature) -> None:
    is_pc = step.state.sheets[who].kind == PC
    step.emit(ev.FeatureUsed(who, feature.name, "dh.hope" if is_pc else "dh.fear"))
    if feature.uses:
        _spend_use(step, who, feature, feature.uses.count, feature.uses.per)
    if not feature.paid_on_hit:
        pay_cost(step, who, feature)


def check_could_pay(step: OpenStep, who: str, feature: ev.Feature, experiences: int) -> None:
    """Before the roll, so that no die decides whether the line is legal."""
    spent = "hope" if step.state.sheets[who].kind == PC else "fear"
    dearer = evolve(feature, **{spent: getattr(feature, spent) + experiences})
    if not _can_afford(step.state, who, dearer):
        message = msg("{who} could not pay for {name} on a hit.", who=who, name=feature.name)
        step.fall_short(Refused("dh.feature", message))


def pay_cost(step: OpenStep, who: str, feature: ev.Feature) -> None:
    if feature.hope:
        hope.spend_hope(step, who, feature.hope, "dh.hope")
    if fear := _fear(step.state, who, feature):
        hope.spend_fear(step, fear, "dh.fear")
    if not feature.stress:
        return
    if marks.free_stress(step.state, who) != 0:
        marks.mark_stress(step, who, feature.stress)
    else:
        message = msg(
            "{name} costs Stress, and {who} has all {n} marked.",
            name=feature.name,
            who=who,
            n=step.state.vitals[who].stress_marked,
        )
        step.fall_short(Refused("dh.stress", message, about=(who, "stress-marked")))


def _spend_use(step: OpenStep, who: str, feature: ev.Feature, most: int, per: str) -> None:
    if (so_far := used(step.state, who, feature)) < most:
        step.emit(ev.UsesChanged(who, feature.name, so_far + 1))
    else:
        message = msg(
            "{name} has {n} {n:use|uses} per {per}, and none is left.",
            name=feature.name,
            n=most,
            per=Keyword(per),
        )
        step.fall_short(Refused("dh.feature", message))


def renew_uses(step: OpenStep, occasion: str) -> None:
    """After a "short" or "long" rest, or at a new "session"."""
    for who, sheet in step.state.sheets.items():
        for feature in sheet.features:
            limit = feature.uses
            if limit and limit.per in _RENEWED_BY[occasion] and used(step.state, who, feature):
                step.emit(ev.UsesChanged(who, feature.name, 0))
