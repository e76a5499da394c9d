"""Carrying out a feature's effects, through the same rules as everything else."""

from collections.abc import Collection, Sequence

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.features import ALTERS
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    armor,
    conditions,
    countdowns,
    damage,
    damage_changes,
    hope,
    marks,
    outcomes,
    position,
    summons,
    trigger_tests,
)
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.statistics import defence
from engine.kernel import limits
from engine.kernel.names import find
from engine.state.daggerheart import PC, RESTRAINED, STANDING, UNCONSCIOUS

RULE = "dh.feature"
AFTER_REACTION = ("on-failure", "on-success")
HELPFUL = ("clear", "gain", "lift")
_FOR_NOBODY = ("summon", "tick", "start", "spotlight", "need")


def has_targets(effect: cmd.Effect) -> bool:
    return not (
        effect.on_self
        or effect.resource == "fear"
        or effect.kind in _FOR_NOBODY
        or effect.kind in ALTERS
    )


def has_dice(feature: ev.Feature) -> bool:
    return any(e.formula and e.formula.sides for e in feature.effects if e.kind not in ALTERS)


def run(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    targets: Sequence[str],
    hit: Collection[str] = (),
    written: cmd.Use | None = None,
    hp: int = 0,
) -> None:
    """Each effect in turn. Those that wait for a reaction roll have their dice thrown now."""
    effects = feature.effects
    concerned: dict[str | None, Sequence[str]] = {
        "on-wound": (),
        None: targets,
        "on-hit": [target for target in targets if target in hit],
        "on-miss": [target for target in targets if target not in hit],
    }
    demand = next((effect for effect in effects if effect.kind == "react"), None)
    reacting = concerned[demand.gate] if demand else ()
    if demand and demand.on_self and (reacting or not demand.gate):
        reacting = [who]
    amounts: list[int | None] = []
    for index, effect in enumerate(effects):
        whom = concerned.get(effect.gate, reacting)
        if effect.kind in ALTERS or (not whom and (effect.gate or has_targets(effect))):
            amounts.append(0)
            continue
        unrolled = _goes_unrolled(step, who, feature, index, whom, written)
        amount = None if unrolled else _amount(step, who, feature, index, amounts, written)
        if effect.kind == "need" and (amount or 0) < (effect.value or 0):
            return
        amounts.append(amount * hp if amount and effect.per_hp else amount)
        if effect.kind == "deal" and effect.formula:
            # The line's `damage` is for the first damage alone.
            written = None
        if effect.gate not in AFTER_REACTION:
            _apply(step, who, feature, index, whom, amounts[index])
    for target in reacting:
        if demand and target in step.state.vitals and trigger_tests.is_up(step.state, target):
            needed = defence(step.state, who).value if demand.value is None else demand.value
            trait = demand.trait or ""
            step.emit(ev.ReactionDemanded(target, who, feature, trait, needed, tuple(amounts)))


def after_reaction(
    step: OpenStep, demand: ev.ReactionDemanded, rolled: ev.DualityRolled | ev.AdversaryRolled
) -> None:
    """A PC's critical escapes even what a success would suffer."""
    unscathed = isinstance(rolled, ev.DualityRolled) and rolled.results[0].critical
    for index, effect in enumerate(demand.feature.effects):
        harms = has_targets(effect) and effect.kind not in HELPFUL
        if effect.gate == AFTER_REACTION[rolled.results[0].success] and not (unscathed and harms):
            _apply(step, demand.source, demand.feature, index, [demand.who], demand.amounts[index])


def after_wound(step: OpenStep, who: str, feature: ev.Feature, target: str, hp: int) -> None:
    """The feature's attack, or else its damage, has made `target` mark HP, after any armor."""
    for index, effect in enumerate(feature.effects):
        if effect.gate == "on-wound":
            amount = trigger_tests.amount_of(step, who, feature, index)
            _apply(step, who, feature, index, [target], amount * hp if effect.per_hp else amount)


def _whole(feature: ev.Feature, index: int) -> int:
    """The effect whose damage this one deals, or deals half of."""
    earlier = range(index, -1, -1)
    return next(
        n for n in earlier if feature.effects[n].kind == "deal" and feature.effects[n].formula
    )


def _goes_unrolled(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    index: int,
    whom: Sequence[str],
    written: cmd.Use | None,
) -> bool:
    """Whether the line's outcome stands for damage dice, or a loose record does without them."""
    effect = feature.effects[index]
    if effect.kind != "deal" or not (effect.formula and effect.formula.sides):
        return False
    if outcomes.has_damage(written) if written else step.effect_faces:
        return False
    if step.omits(trigger_tests.purpose_of(step, who, feature, index)):
        return True
    needed_later = effect.gate in AFTER_REACTION or any(e.half for e in feature.effects)
    takers = [who] if effect.on_self else whom
    return not needed_later and all(outcomes.harm_to(step, taker) for taker in takers)


def _amount(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    index: int,
    amounts: list[int | None],
    written: cmd.Use | None,
) -> int | None:
    effect = feature.effects[index]
    if effect.half:
        whole = amounts[_whole(feature, index)]
        return None if whole is None else damage_changes.halved(step, whole)
    if effect.kind != "deal" or effect.formula is None:
        return trigger_tests.amount_of(step, who, feature, index)
    part = damage.part_of(step.state, who, effect.formula)
    like = ev.Weapon(
        feature.name, "feature", None, "melee", part.formula, effect.types, effect.direct
    )
    if written:
        faces, total, clause = written.damage, written.damage_total, "damage"
    else:
        faces, total, clause = step.take_faces(len(part.formula.pool())), None, "effect_roll"
    purpose = trigger_tests.purpose_of(step, who, feature, index)
    return damage.roll_damage(
        step, who, [part], like, False, faces, total, purpose=purpose, clause=clause
    ).amount


def _apply(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    index: int,
    targets: Sequence[str],
    amount: int | None,
) -> None:
    """Only damage can lack its `amount`."""
    effect, name = feature.effects[index], feature.effects[index].name or ""
    whom = [who] if effect.on_self else targets
    if effect.kind == "deal" or amount is None:
        like, amounts = feature.effects[_whole(feature, index)], () if amount is None else (amount,)
        for target in whom:
            if can_be_attacked(step.state, target):
                types, direct = like.types, like.direct
                damage.deal(step, target, who, amounts, types, direct, feature.name, "effect")
    elif effect.resource == "fear" and effect.kind == "gain":
        hope.gain_fear(step, amount, RULE)
    elif effect.resource == "fear":
        hope.spend_fear(step, min(amount, step.state.fear), RULE)
    elif effect.kind == "summon":
        summons.summon(step, who, name, amount, effect.band)
    elif effect.kind == "tick":
        if not step.state.scene.countdowns[name].idle:
            countdowns.tick(step, name, amount)
    elif effect.kind == "start":
        countdowns.start(step, name, amount if effect.formula else None)
    elif effect.kind == "spotlight":
        step.emit(ev.FreeSpotlightsChanged(step.state.scene.free_spotlights + amount))
    elif effect.kind == "move" and effect.on_self:
        for other in targets[:1]:
            _move(step, who, other, effect.band or "", forced=False)
    elif effect.kind not in ("react", "need"):
        for target in whom:
            _affect(step, who, effect, target, amount)


def _affect(step: OpenStep, who: str, effect: cmd.Effect, target: str, amount: int) -> None:
    """An effect does nothing to one who is out of the fight, or lacks what it would change."""
    state, name = step.state, effect.name or ""
    vitals, is_pc = state.vitals.get(target), state.sheets[target].kind == PC
    tended = (
        vitals is not None and vitals.status == UNCONSCIOUS and effect.kind in ("clear", "lift")
    )
    if vitals is None or not (can_be_attacked(state, target) or tended):
        return
    match effect.kind, effect.resource:
        case "mark", "hp":
            marks.mark_hp(step, target, amount, RULE, who)
        case "mark", "stress":
            marks.mark_stress(step, target, amount)
        case "mark", _:
            _force_armor(step, who, target, amount, effect.or_hp)
        case "clear", resource if resource and vitals.status in (STANDING, UNCONSCIOUS):
            marks.CLEAR[resource](step, target, amount, RULE)
        case "gain", _ if is_pc:
            hope.gain_hope(step, target, amount, RULE)
        case "lose", _ if is_pc:
            hope.spend_hope(step, target, min(amount, vitals.hope), RULE)
        case "condition", _ if len(vitals.conditions) >= limits.HELD:
            step.emit(ev.ConditionIgnored(target, name))
        case "condition", _:
            name = find(name, (held.name for held in vitals.conditions)) or name
            held = ev.Condition(
                name, effect.temporary, effect.special, effect.stacking, effect.until
            )
            conditions.apply(step, target, held)
        case "lift", _:
            for held in conditions.stacks(state, target, name)[-1:]:
                step.emit(ev.ConditionEnded(target, held))
        case "move", _:
            _move(step, target, who, effect.band or "", forced=True)


def _force_armor(step: OpenStep, who: str, target: str, amount: int, or_hp: bool) -> None:
    """The slots prevent nothing, and leave the PC's own choice of a slot as it was."""
    marked = min(amount, armor.free_slots(step.state, target))
    if marked:
        step.emit(ev.ArmorMarked(target, marked, 0, "dh.forced-armor"))
    if or_hp and marked < amount:
        marks.mark_hp(step, target, 1, "dh.forced-armor", who)


def _move(step: OpenStep, who: str, other: str, band: str, forced: bool) -> None:
    state = step.state
    if who == other or who not in state.vitals or other not in state.vitals:
        return
    if not forced and state.vitals[who].has(RESTRAINED):
        return
    position.put_at(step, who, other, band, RULE)
