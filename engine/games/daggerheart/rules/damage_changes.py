"""Features that alter damage once it is rolled, before resistance and thresholds."""

from attrs import evolve

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import costs, roll_changes, trigger_tests
from engine.games.daggerheart.rules.base import OpenStep

DEALS, TAKES = "deals-damage", "takes-damage"

RESISTANCE_DIVISOR = 2


def halved(step: OpenStep, amount: int) -> int:
    return (amount + (step.option("resistance-rounding") == "up")) // RESISTANCE_DIVISOR


def alter(step: OpenStep, blow: ev.Blow) -> ev.Blow:
    """What the dealer's features, and then the taker's, make of it without a question."""
    triggers = step.state.scene.triggers
    if blow.amount == 0 or not (DEALS in triggers or TAKES in triggers):
        return blow
    who, source, facts = blow.who, blow.source, trigger_tests.damage_facts(blow.kind, blow.types)
    if "attack" in facts:
        facts |= trigger_tests.attack_facts(step, source, who)
    found = roll_changes.applying(step, DEALS, source, who, facts) if source else []
    for watcher in found + roll_changes.applying(step, TAKES, who, source, facts):
        if not roll_changes.changes_dice(watcher.feature):
            roll_changes.use(step, watcher)
        elif "attack" not in facts:
            continue
        blow = alter_by(step, watcher.who, watcher.feature, blow)
    return blow


def alter_by(step: OpenStep, who: str, feature: ev.Feature, blow: ev.Blow) -> ev.Blow:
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
            amount = max(0, amount - trigger_tests.amount_of(step, who, feature, index))
    if (amount, direct) != (blow.amount, blow.direct):
        step.emit(ev.DamageAltered(blow.who, who, feature.name, blow.amount, amount, direct))
    return evolve(blow, amount=amount, direct=direct)


def ask(step: OpenStep, blow: ev.Blow, after: ev.TriggerOffered | None = None) -> bool:
    """Hold the damage back for the next owner who may pay to alter it, if there is one.

    A minion is not asked, since what spills from it is settled with the attack.
    """
    state = step.state
    if TAKES not in state.scene.triggers or blow.amount == 0 or state.sheets[blow.who].minion:
        return False
    order = [(who, feature.name) for who, feature in state.scene.triggers[TAKES]]
    asked = order[: order.index((after.who, after.feature.name)) + 1] if after else []
    facts = trigger_tests.damage_facts(blow.kind, blow.types)
    for watcher in trigger_tests.watchers(state, TAKES, blow.who, blow.source, facts):
        who, feature, other = watcher
        if (
            roll_changes.is_a_choice(feature)
            and (who, feature.name) not in asked
            and trigger_tests.is_up(state, who)
            and costs.can_pay(state, who, feature)
            and not roll_changes.was_used(step, who, feature.name)
        ):
            trigger_tests.note_unknown_range(step, watcher)
            step.emit(ev.TriggerOffered(who, feature, (other,) if other else (), False, 0, blow))
            return True
    return False
