"""Features that alter a roll, or an attack's damage dice.

One that is free applies by itself. One with a cost, or marked `optional`, applies where the line
names it with `using`, since that line holds the dice that it changes.
"""

from collections.abc import Collection, Sequence

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.features import ALTERS, BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import costs, trigger_tests
from engine.games.daggerheart.rules.base import OpenStep, owned
from engine.games.daggerheart.rules.checks import Mark, Modifier, edge_of
from engine.games.daggerheart.rules.trigger_tests import Watcher
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import fold
from engine.kernel.rolls import Term

RULE = "dh.feature"
_EDGES = {"advantage": 1, "disadvantage": -1}


def was_used(step: OpenStep, who: str, name: str) -> bool:
    return any(
        isinstance(e, ev.FeatureUsed) and (e.who, e.name) == (who, name) for e in step.events
    )


def is_a_choice(feature: ev.Feature) -> bool:
    assert feature.trigger
    return not costs.is_free(feature) or feature.trigger.optional or _rerolls(feature)


def changes_dice(feature: ev.Feature) -> bool:
    return any(effect.kind in trigger_tests.ADDS_DICE for effect in feature.effects)


def _rerolls(feature: ev.Feature) -> bool:
    return any(effect.kind == "reroll" for effect in feature.effects)


def applying(
    step: OpenStep, when: str, subject: str, other: str | None, facts: Collection[str]
) -> list[Watcher]:
    if when not in step.state.scene.triggers:
        return []
    named = {fold(name) for name in getattr(step.command, "using", ())}
    found: list[Watcher] = []
    for watcher in trigger_tests.watchers(step.state, when, subject, other, facts):
        who, feature, _ = watcher
        # Where several have a feature of one name, it counts once.
        if any(earlier.feature.name == feature.name for earlier in found):
            continue
        able = costs.can_pay(step.state, who, feature)
        if is_a_choice(feature):
            wanted = fold(feature.name) in named and (able or who == subject)
            able = wanted or (bool(named) and was_used(step, who, feature.name))
        if able or (not is_a_choice(feature) and was_used(step, who, feature.name)):
            found.append(watcher)
    return found


def use(step: OpenStep, watcher: Watcher) -> None:
    """Pay once, however many targets it concerns. Its other effects follow the command."""
    who, feature, other = watcher
    assert feature.trigger
    if not was_used(step, who, feature.name):
        costs.pay_for(step, who, feature)
    trigger_tests.note_unknown_range(step, watcher)
    chain = step.state.scene.chain
    fresh = chain.isdisjoint(((who, feature.name, other or ""), (who, "", ""), (other, "", "")))
    if fresh and any(effect.kind not in ALTERS for effect in feature.effects):
        others = (other,) if other else ()
        step.emit(ev.TriggerFired(who, feature.name, feature.trigger.when, others))


def alter_roll(
    step: OpenStep, who: str, c: cmd.Checked, kind: str, base: Modifier, against: Sequence[Mark]
) -> tuple[Modifier, Sequence[Mark]]:
    """The roll's modifiers and marks, as features leave them."""
    triggers = step.state.scene.triggers
    if not triggers or not ("rolls" in triggers or "attacks" in triggers or "attacked" in triggers):
        return base, against
    if not step.state.scene.watches(who, *[mark.target for mark in against]):
        return base, against
    attack = kind in ("attack", "tag-team")
    facts = trigger_tests.attack_facts(step, who) | {"attack"} if attack else set()
    each = []
    for mark in against:
        found = applying(step, "rolls", who, mark.target, facts)
        if attack and mark.target:
            found += applying(step, "attacks", who, mark.target, facts)
            found += applying(step, "attacked", mark.target, who, facts)
        for watcher in found:
            use(step, watcher)
        each.append(found)
    for feature in _shared(each, ("bonus",)):
        base = base.plus(Term("feature", _sum(feature, "bonus"), feature.name))
    return base, [_altered(c, mark, found) for mark, found in zip(against, each, strict=True)]


def _sum(feature: ev.Feature, kind: str) -> int:
    return sum(effect.value or 0 for effect in feature.effects if effect.kind == kind)


def _altered(c: cmd.Checked, mark: Mark, found: list[Watcher]) -> Mark:
    sources, raised = mark.sources, 0
    for _, feature, _ in found:
        if _rerolls(feature) and not c.reroll:
            message = msg("{name} rerolls, so the line needs `reroll`.", name=feature.name)
            raise Refused(RULE, message)
        edges = (_EDGES[effect.kind] for effect in feature.effects if effect.kind in _EDGES)
        sources += tuple(Term("feature", edge, feature.name) for edge in edges)
        raised += _sum(feature, "defence")
    halved = any(effect.kind == "halve-defence" for _, f, _ in found for effect in f.effects)
    return mark._replace(sources=sources, edge=edge_of(sources), raised=raised, halved=halved)


def _shared(each: list[list[Watcher]], kinds: tuple[str, ...]) -> list[ev.Feature]:
    """The features with such effects. Targets share one roll, so each must apply to them all."""
    shared = []
    for feature in dict.fromkeys(watcher.feature for found in each for watcher in found):
        if not any(effect.kind in kinds for effect in feature.effects):
            continue
        if not all(any(watcher.feature == feature for watcher in found) for found in each):
            raise Refused(
                "dh.multi-target",
                msg(
                    "{name} applies to only some of the targets, and they share one roll.",
                    name=feature.name,
                ),
                msg("Attack them apart."),
            )
        shared.append(feature)
    return shared


def damage_dice(
    step: OpenStep, who: str, weapon: ev.Weapon, targets: Sequence[str | None]
) -> list[cmd.Effect]:
    """The `replace-damage` and `add-damage` effects on an attack that has hit these targets."""
    if "deals-damage" not in step.state.scene.triggers or not step.state.scene.watches(who):
        return []
    each, known = [], trigger_tests.damage_facts(weapon.kind, weapon.types)
    for target in targets:
        facts = known | trigger_tests.attack_facts(step, who, target)
        found = applying(step, "deals-damage", who, target, facts)
        each.append([watcher for watcher in found if changes_dice(watcher.feature)])
        for watcher in each[-1]:
            use(step, watcher)
    return [
        e
        for feature in _shared(each, trigger_tests.ADDS_DICE)
        for e in feature.effects
        if e.kind in trigger_tests.ADDS_DICE
    ]


def check_all_used(step: OpenStep, names: Sequence[str]) -> None:
    """A feature on the line has to have applied, unless it waited for damage that never came."""
    triggers = step.state.scene.triggers
    altering = [feature for when in BEFORE for _, feature in triggers.get(when, ())]
    used = {fold(e.name) for e in step.events if isinstance(e, ev.FeatureUsed)}
    harmed = any(isinstance(event, ev.DamageTaken) for event in step.events)
    for name in names:
        missing = msg('No feature "{name}" alters a roll or damage.', name=name)
        trigger = owned(altering, name, RULE, missing).trigger
        assert trigger
        if fold(name) not in used and (harmed or not trigger.when.endswith("-damage")):
            message = msg(
                "{name} does not apply here: its trigger is `{when}`, with its conditions.",
                name=name,
                when=Keyword(trigger.when),
            )
            raise Refused(RULE, message)
