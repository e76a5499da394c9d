"""Features that alter damage once it is rolled, before resistance and thresholds."""

from attrs import evolve

from engine.events import daggerheart as ev
from engine.rules.daggerheart import alterations, costs, watching
from engine.rules.daggerheart.base import Step

DEALS, TAKES = "deals-damage", "takes-damage"


def halved(step: Step, amount: int) -> int:
    return (amount + (step.option("resistance-rounding") == "up")) // 2


def alter(step: Step, blow: ev.Blow) -> ev.Blow:
    """What the dealer's features, and then the taker's, make of it without a question."""
    triggers = step.state.scene.triggers
    if blow.amount == 0 or not (DEALS in triggers or TAKES in triggers):
        return blow
    who, source, facts = blow.who, blow.source, watching.damage_facts(blow.kind, blow.types)
    if "attack" in facts:
        facts |= watching.attack_facts(step, source, who)
    found = alterations.applying(step, DEALS, source, who, facts) if source else []
    for watcher in found + alterations.applying(step, TAKES, who, source, facts):
        if not alterations.changes_dice(watcher.feature):
            alterations.use(step, watcher)
        elif "attack" not in facts:
            continue
        blow = alter_by(step, watcher.who, watcher.feature, blow)
    return blow


def alter_by(step: Step, who: str, feature: ev.Feature, blow: ev.Blow) -> ev.Blow:
    amount = blow.amount
    direct = blow.direct or any(effect.kind == "direct-damage" for effect in feature.effects)
    if blow.amount is None or amount is None:
        return evolve(blow, direct=direct)
    for index, effect in enumerate(feature.effects):
        if effect.kind == "double-damage":
            amount *= 2
        elif effect.kind == "halve-damage":
            amount = halved(step, amount)
        elif effect.kind == "reduce-damage":
            amount = max(0, amount - watching.amount_of(step, who, feature, index))
    if (amount, direct) != (blow.amount, blow.direct):
        step.emit(ev.DamageAltered(blow.who, who, feature.name, blow.amount, amount, direct))
    return evolve(blow, amount=amount, direct=direct)


def ask(step: Step, blow: ev.Blow, after: ev.TriggerOffered | None = None) -> bool:
    """Hold the damage back for the next owner who may pay to alter it, if there is one.

    A minion is not asked, since what spills from it is settled with the attack.
    """
    state = step.state
    if TAKES not in state.scene.triggers or blow.amount == 0 or state.sheets[blow.who].minion:
        return False
    order = [(who, feature.name) for who, feature in state.scene.triggers[TAKES]]
    asked = order[: order.index((after.who, after.feature.name)) + 1] if after else []
    facts = watching.damage_facts(blow.kind, blow.types)
    for watcher in watching.watchers(state, TAKES, blow.who, blow.source, facts):
        who, feature, other = watcher
        if (
            alterations.is_a_choice(feature)
            and (who, feature.name) not in asked
            and watching.is_up(state, who)
            and costs.can_pay(state, who, feature)
            and not alterations.was_used(step, who, feature.name)
        ):
            watching.note_unknown_range(step, watcher)
            step.emit(ev.TriggerOffered(who, feature, (other,) if other else (), False, 0, blow))
            return True
    return False
