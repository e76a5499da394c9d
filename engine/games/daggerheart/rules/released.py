"""A `feature` line as an ability of the machine."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from engine.abilities.passages import Ability, Limit, Passage
from engine.abilities.phrases import Phrase, block, leaf
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.features import ALTERS, BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.moments import DEALS, ROLLS_DAMAGE
from engine.kernel.rolls import Formula

AFTER_REACTION = ("on-failure", "on-success")
HELPFUL = ("clear", "gain", "lift")
#: The effects whose dice are part of an attack's damage roll.
ADDS_DICE = ("add-damage", "replace-damage")
_FOR_NOBODY = ("summon", "tick", "start", "spotlight", "need")
_SELF, _TARGET = Phrase("self"), Phrase("target")


def has_targets(effect: cmd.Effect) -> bool:
    return not (
        effect.on_self
        or effect.resource == "fear"
        or effect.kind in _FOR_NOBODY
        or effect.kind in ALTERS
    )


def needs_targets(feature: ev.Feature) -> bool:
    """What follows the owner's own reaction roll is for the owner."""
    own_roll = any(e.kind == "react" and e.on_self for e in feature.effects)
    return any(
        (has_targets(e) or e.kind == "move") and not (own_roll and e.gate in AFTER_REACTION)
        for e in feature.effects
    )


def changes_dice(feature: ev.Feature) -> bool:
    return any(effect.kind in ADDS_DICE for effect in feature.effects)


@lru_cache(maxsize=4096)
def ability_of(feature: ev.Feature) -> Ability:
    """One that changes both the dice and what they deal has a passage for each."""
    passage = as_used(feature)
    if passage.hook not in BEFORE:
        return Ability(feature.name, (passage,))
    passage = evolve(passage, body=block([Phrase("announce"), *alterations(feature)]))
    if not changes_dice(feature):
        return Ability(feature.name, (passage,))
    dice = [Phrase("announce"), *(_dice_change(e) for e in feature.effects if e.kind in ADDS_DICE)]
    attack = Phrase("all", filter(None, [passage.test, Phrase("flag", fact="attack")]))
    on_the_blow = evolve(passage, hook=DEALS, test=attack, body=block(alterations(feature)))
    return Ability(
        feature.name, (evolve(passage, hook=ROLLS_DAMAGE, body=block(dice)), on_the_blow)
    )


@lru_cache(maxsize=4096)
def as_used(f: ev.Feature) -> Passage:
    """With the effects that it has beside altering something."""
    trigger, uses, effects = f.trigger, f.uses, f.effects
    prices = (("hope", f.hope), ("fear", f.fear), ("stress", f.stress))
    headers = {"attack": Phrase("attack")} if f.weapon else {}
    if f.aim:
        aim, test = f.aim, _has(_TARGET, f.aim.condition)
        headers["targets"] = Phrase(
            "targets", most=aim.most, group=aim.group, within=aim.within, test=test
        )
    if f.is_reaction:
        headers["reaction"] = Phrase("reaction")
    return Passage(
        name=f.name,
        body=block(effects_of(f)),
        hook=trigger.when if trigger else None,
        side=(trigger and trigger.side) or "self",
        within=trigger.within if trigger else None,
        test=test_of(trigger) if trigger else None,
        optional=bool(trigger and trigger.optional) or any(e.kind == "reroll" for e in effects),
        costs=tuple(
            Phrase("pay", amount=price, resource=resource, on_success=f.paid_on_hit)
            for resource, price in prices
            if price
        ),
        limits=(Limit(f.name, leaf(uses.count), uses.per, used=uses.used),) if uses else (),
        headers=headers,
        needs_targets=needs_targets(f),
        only_targets=bool(effects) and all(map(has_targets, effects)),
        has_dice=any(_has_dice(e) for e in effects if e.kind not in ALTERS),
        answers=bool(trigger and trigger.when not in ("spotlighted", "countdown")),
        origin=f,
    )


def _has(who: Phrase, condition: str | None) -> Phrase | None:
    return Phrase("has", who=who, condition=condition) if condition else None


def _flag(word: str) -> Phrase:
    return Phrase("flag", fact=f"with-{word}" if word in ("hope", "fear") else word)


def test_of(t: cmd.Trigger) -> Phrase | None:
    tests = [*map(_flag, t.tests), *(Phrase("not", test=_flag(word)) for word in t.exceptions)]
    tests += filter(None, [_has(_SELF, t.own_condition), _has(_TARGET, t.their_condition)])
    if t.hp_marked:
        marked = Phrase("sheet", name="hp-marked")
        tests.append(Phrase("compare", one=marked, how="at-least", other=t.hp_marked))
    if t.countdown:
        tests.append(Phrase("with", name=t.countdown))
    return Phrase("all", tests) if tests else None


# What it alters


def _formula(formula: Formula) -> Phrase:
    if not formula.sides:
        return leaf(formula.flat)
    return Phrase("formula", count=formula.count, sides=formula.sides, flat=formula.flat)


def _dice_change(effect: cmd.Effect) -> Phrase:
    assert effect.formula
    return Phrase(effect.kind, amount=_formula(effect.formula))


def alterations(feature: ev.Feature) -> Iterator[Phrase]:
    """Its changes to a roll, or to damage that has been rolled."""
    for kind in ("bonus", "defence"):
        if values := [e.value or 0 for e in feature.effects if e.kind == kind]:
            yield Phrase(kind, amount=sum(values))
    for index, effect in enumerate(feature.effects):
        if effect.kind in ("advantage", "disadvantage"):
            yield Phrase("edge", how=effect.kind)
        elif effect.kind == "reroll":
            yield Phrase("needs-reroll")
        elif effect.kind == "reduce-damage":
            reducing = [_throw(feature, index), Phrase(effect.kind, amount=_amount(index))]
            yield Phrase("given", test=Phrase("counted"), do=block(reducing))
        elif effect.kind in ALTERS and effect.kind not in ("bonus", "defence", *ADDS_DICE):
            yield Phrase(effect.kind)
    if feature.trigger and feature.trigger.when.endswith("-damage"):
        yield Phrase("tell-damage")


# What it does


def _has_dice(effect: cmd.Effect) -> bool:
    return bool(effect.formula and effect.formula.sides)


def _amount(index: int) -> Phrase:
    return Phrase("variable", name=str(index))


def _whole(feature: ev.Feature, index: int) -> int:
    """The effect whose damage this one deals, or deals half of."""
    effects = feature.effects
    return next(n for n in range(index, -1, -1) if effects[n].kind == "deal" and effects[n].formula)


def _throw(feature: ev.Feature, index: int, whom: Phrase | None = None) -> Phrase:
    """It names the effect's amount by its index. Its dice keep their address whatever else runs."""
    effect, deals = feature.effects[index], feature.effects[index].kind == "deal"
    earlier = (e for e in feature.effects[: index + 1] if e.kind not in ADDS_DICE)
    return Phrase(
        "throw",
        name=str(index),
        place=sum(_has_dice(e) and (e.kind == "deal") == deals for e in earlier),
        amount=_formula(effect.formula) if effect.formula else None,
        who=whom,
        need=effect.value if effect.kind == "need" else None,
        per_hp=effect.per_hp,
        half=str(_whole(feature, index)) if effect.half else None,
        deals=deals,
        on_self=effect.on_self,
        needed_later=effect.gate in AFTER_REACTION or any(e.half for e in feature.effects),
        **_typed(effect),
    )


def _typed(effect: cmd.Effect) -> dict[str, bool]:
    return {**dict.fromkeys(effect.types, True), "direct": effect.direct}


def _gated(effect: cmd.Effect) -> Phrase:
    return Phrase("gated", gate=effect.gate) if effect.gate else _TARGET


def effects_of(feature: ev.Feature) -> Iterator[Phrase]:
    """Dice are thrown on the feature's own line, even for effects that wait for an answer."""
    effects = feature.effects
    at = next((n for n, effect in enumerate(effects) if effect.kind == "react"), len(effects))
    own_roll = at < len(effects) and effects[at].on_self
    reacting = _gated(effects[at]) if at < len(effects) else _TARGET
    if own_roll:
        reacting = Phrase("self-if", who=reacting) if effects[at].gate else _SELF
    later = []
    for index, effect in enumerate(effects):
        if effect.kind in ALTERS or effect.gate == "on-wound":
            continue
        whom = reacting if effect.gate in AFTER_REACTION else _gated(effect)
        is_aimed = bool(effect.gate or has_targets(effect))
        yield _throw(feature, index, whom if is_aimed else None)
        if effect.kind == "need":
            yield Phrase(
                "given", test=Phrase("fell-short", index=index), do=block([Phrase("halt")])
            )
        elif index != at and effect.gate not in AFTER_REACTION:
            line = _verb(feature, index, _amount(index))
            line = Phrase("concerning", who=whom, do=block([line])) if is_aimed else line
            if index < at:
                yield line
            else:
                later.append(line)
    if at < len(effects):
        react, after = effects[at], block(after_reaction(feature))
        yield Phrase("demand", who=reacting, trait=react.trait, against=react.value, do=after)
    yield from later


def after_reaction(feature: ev.Feature) -> Iterator[Phrase]:
    for index, effect in enumerate(feature.effects):
        if effect.gate in AFTER_REACTION:
            yield Phrase(effect.gate or "", do=block([_verb(feature, index, _amount(index))]))


def after_wound(feature: ev.Feature, hp: int) -> Iterator[Phrase]:
    """Its attack, or else its damage, has made the target mark `hp`, after any armor."""
    for index, effect in enumerate(feature.effects):
        if effect.gate == "on-wound":
            amount = effect.formula.flat if effect.formula else 1
            yield _verb(feature, index, leaf(amount * hp if effect.per_hp else amount))


def _verb(feature: ev.Feature, index: int, amount: Phrase) -> Phrase:
    e = feature.effects[index]
    who = _SELF if e.on_self else None
    match e.kind:
        case "deal":
            like = feature.effects[_whole(feature, index)]
            return Phrase("inflict", who=who, amount=amount, **_typed(like))
        case "mark" | "clear":
            return Phrase(e.kind, who=who, amount=amount, track=e.resource, or_hp=e.or_hp)
        case "gain" | "lose":
            return Phrase(f"change-{e.resource}", who=who, how=e.kind, amount=amount)
        case "condition":
            ending = {"temporary": e.temporary, "special": e.special, "until": e.until}
            return Phrase(e.kind, who=who, condition=e.name, stacking=e.stacking, **ending)
        case "lift":
            return Phrase(e.kind, who=who, condition=e.name)
        case "move":
            return Phrase("approach" if e.on_self else "push", band=e.band)
        case "start":
            return Phrase(e.kind, name=e.name, amount=amount if e.formula else None)
    return Phrase(e.kind, name=e.name, amount=amount, band=e.band)
