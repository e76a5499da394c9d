"""Declaring a feature. Parts that cannot work together are refused here, not ignored later."""

from collections.abc import Iterator

from attrs import evolve

from engine.abilities import declarations, soundness
from engine.abilities.passages import Passage
from engine.abilities.phrases import block, unflatten
from engine.commands import daggerheart as cmd
from engine.commands.abilities import AddAbility, AddHouseRule, AmendAbility
from engine.commands.daggerheart.features import ACTION_ROLL, ALTERS, BEFORE, TESTS
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import countdowns, released, slips
from engine.games.daggerheart.rules.base import OpenStep, decides, owned
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.sheets import PHYSICAL, damage_types
from engine.games.daggerheart.rules.statistics import statistic
from engine.kernel import limits
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.records import Command
from engine.state.daggerheart import ADVERSARY, ENVIRONMENT, PARTY, PC, RESERVE, Combat, Sheet

RULE = "dh.feature"
decides.update(declarations.deciders(MACHINE))


def _unfit(message: Message) -> Refused:
    return Refused(RULE, message)


@decides(cmd.AddFeature)
def add_feature(step: OpenStep, c: cmd.AddFeature) -> None:
    MACHINE.check_new_name(step, c.owner, c.name)
    step.emit(ev.FeatureGained(c.owner, feature_of(step, c)))


@decides(cmd.AmendFeature)
def amend_feature(step: OpenStep, c: cmd.AmendFeature) -> None:
    missing = msg('{who} has no feature "{name}".', who=c.owner, name=c.name)
    old = owned(step.state.sheets[c.owner].features, c.name, "core.setup", missing)
    step.emit(ev.FeatureAmended(c.owner, feature_of(step, evolve(c, name=old.name))))


def warnings(state: Combat, c: Command) -> Iterator[Message]:
    """A `feature` line whose trigger could never fire is accepted, as it always was."""
    if isinstance(c, AddAbility | AmendAbility | AddHouseRule):
        yield from slips.doubts(unflatten(c.program))
    if isinstance(c, cmd.AddFeature) and (t := c.trigger) and c.owner in state.sheets:
        waiting = Passage(
            name=c.name,
            body=block(()),
            hook=t.when,
            side=t.side or "self",
            test=released.test_of(t),
        )
        if not soundness.can_fire(MACHINE, state, c.owner, waiting):
            yield declarations.never_fires(c.owner, c.name, t.when)


def effects_of(
    step: OpenStep, c: cmd.AddFeature, weapon: ev.Weapon | None
) -> tuple[cmd.Effect, ...]:
    return tuple(_effect(step, c, weapon, n) for n in range(len(c.effects)))


def feature_of(step: OpenStep, c: cmd.AddFeature) -> ev.Feature:
    sheet = step.state.sheets[c.owner]
    payable = {
        "hope": sheet.kind == PC,
        "stress": sheet.kind != ENVIRONMENT,
        "fear": sheet.kind != PC,
    }
    for cost, has_it in payable.items():
        check_within(cost, getattr(c, cost), 0)
        if getattr(c, cost) and not has_it:
            message = msg("{who} has no {cost} to pay with.", who=c.owner, cost=Keyword(cost))
            raise Refused("core.setup", message)
    if c.uses:
        check_within("uses", c.uses.count, 1)
        check_within("used", c.uses.used, 0, c.uses.count)
    if c.aim and c.aim.most is not None:
        check_within("targets", c.aim.most, 1)
    weapon, trigger = _weapon(sheet, c), _trigger(step, c)
    if c.paid_on_hit and not (weapon and (c.hope or c.stress or c.fear)):
        raise _unfit(msg("`paid-on-hit` needs a cost and an attack."))
    return ev.Feature(
        c.name,
        c.is_reaction or trigger is not None,
        c.hope,
        c.stress,
        c.fear,
        weapon,
        c.advantage,
        c.group_attack,
        c.uses,
        trigger,
        c.aim,
        effects_of(step, c, weapon),
        c.paid_on_hit,
    )


def _weapon(sheet: Sheet, c: cmd.AddFeature) -> ev.Weapon | None:
    if c.standard and sheet.kind in (ADVERSARY, RESERVE):
        standard = sheet.weapons[0]
        return evolve(
            standard,
            name=c.name,
            reach=c.reach or standard.reach,
            types=damage_types(c.types, standard.types),
            direct=c.direct or standard.direct,
            bonus=c.bonus,
        )
    if c.standard:
        raise _unfit(msg("Only an adversary has a standard attack."))
    if c.reach and c.formula:
        types = damage_types(c.types, PHYSICAL)
        return ev.Weapon(c.name, "feature", c.trait, c.reach, c.formula, types, c.direct, c.bonus)
    if any((c.reach, c.formula, c.types, c.direct, c.trait, c.bonus, c.advantage, c.group_attack)):
        raise Refused("dh.attack", msg("A feature that attacks needs both `range` and `dice`."))
    return None


def _trigger(step: OpenStep, c: cmd.AddFeature) -> cmd.Trigger | None:
    trigger = c.trigger
    if trigger is None:
        return None
    for test in (*trigger.tests, *trigger.exceptions):
        _check_goes_with(test, trigger.when, TESTS[test])
    _check_can_fire(step.state, c.owner, trigger)
    if trigger.when in BEFORE and (c.formula or c.standard or c.aim or not c.effects):
        raise _unfit(
            msg(
                "`{when}` alters what is happening, so it takes effects, and no attack or targets.",
                when=Keyword(trigger.when),
            )
        )
    if trigger.countdown:
        return evolve(trigger, countdown=countdowns.named(step.state, trigger.countdown).name)
    return trigger


def _check_can_fire(state: Combat, who: str, trigger: cmd.Trigger) -> None:
    when, sheet = Keyword(trigger.when), state.sheets[who]
    check_within("if-hp-marked", trigger.hp_marked, 0, statistic(state, who, "hp").value, RULE)
    about_party = (sheet.side == PARTY) != (trigger.side == "foe")
    about_pcs = about_party if trigger.side else sheet.kind == PC
    if trigger.when in ACTION_ROLL and not about_pcs:
        message = msg("`{when}` waits for a PC's action roll.", when=when)
        raise Refused(RULE, message, msg("For an adversary, write `when foe {when}`.", when=when))
    if trigger.when == "spotlighted" and about_pcs:
        raise _unfit(msg("Only adversaries and environments are `{when}`.", when=when))
    alone = trigger.when == "countdown" or (trigger.when == "spotlighted" and not trigger.side)
    if alone and (trigger.within or trigger.their_condition):
        message = msg("`{when}` has no other creature, for `within` or `if-target`.", when=when)
        raise _unfit(message)


def _check_goes_with(word: str, when: str | None, fitting: tuple[str, ...]) -> None:
    if when not in fitting:
        raise _unfit(
            msg(
                "`{word}` goes with the trigger {triggers}.",
                word=Keyword(word),
                triggers=one_of(map(Keyword, fitting)),
            )
        )


def _check_amount(step: OpenStep, c: cmd.AddFeature, effect: cmd.Effect) -> None:
    """An effect that happens by itself must never be refused later."""
    formula = effect.formula
    if formula and formula.sides:
        count = len(formula.pool(statistic(step.state, c.owner, "proficiency").value or 1))
        check_within("dice", count, 1, limits.DICE, "core.limits")
    elif formula:
        check_within(effect.kind, formula.flat, 0, rule=RULE)
    if effect.gate == "on-wound" and (effect.half or (formula and formula.sides)):
        message = msg("`on-wound` takes plain numbers.")
        raise Refused(RULE, message, msg("For dice, write a feature with `when wounds`."))
    if effect.per_hp and not formula:
        raise _unfit(msg("`per-hp` needs an amount to multiply."))
    if effect.per_hp and effect.gate != "on-wound":
        when = c.trigger.when if c.trigger and not (c.formula or c.standard) else None
        _check_goes_with("per-hp", when, ("wounds", "wounded"))


def _check_need(effect: cmd.Effect, reacted: bool, later: tuple[cmd.Effect, ...]) -> None:
    if not (effect.formula and effect.formula.sides and later):
        raise _unfit(msg("`need` takes dice, and effects after it."))
    check_within("need", effect.value or 0, 1, rule=RULE)
    if reacted or any(after.kind in ALTERS or after.gate == "on-wound" for after in later):
        raise _unfit(
            msg(
                "`need` cannot come after `react`, nor before `on-wound` or a change to a roll "
                "or to damage."
            )
        )


def _effect(step: OpenStep, c: cmd.AddFeature, weapon: ev.Weapon | None, index: int) -> cmd.Effect:
    effect, earlier = c.effects[index], c.effects[:index]
    when = c.trigger.when if c.trigger else None
    if effect.kind in ALTERS:
        _check_goes_with(effect.kind, when, ALTERS[effect.kind])
    reacted = any(before.kind == "react" for before in earlier)
    _check_amount(step, c, effect)
    if effect.kind == "need":
        _check_need(effect, reacted, c.effects[index + 1 :])
    if effect.kind in (*ALTERS, "need") and (effect.gate or effect.on_self or effect.per_hp):
        message = msg("`{word}` takes no other word beside it.", word=Keyword(effect.kind))
        raise _unfit(message)
    if effect.kind == "react" and effect.gate == "on-wound":
        raise _unfit(msg("For a reaction roll after a wound, write a feature with `when wounds`."))
    if effect.gate == "on-wound" and weapon is None:
        # Damage that followed its own wound would never end.
        if effect.kind == "deal" or not any(before.kind == "deal" for before in earlier):
            raise _unfit(
                msg("With no attack, `on-wound` comes after a `deal`, and deals no damage itself.")
            )
    elif effect.gate in ("on-hit", "on-miss") and weapon is None:
        raise _unfit(msg("`{word}` needs the feature to attack.", word=Keyword(effect.gate)))
    if effect.gate in ("on-failure", "on-success") and not reacted:
        raise _unfit(msg("`{word}` needs a `react` before it.", word=Keyword(effect.gate)))
    if effect.kind == "react" and (reacted or when in BEFORE):
        raise _unfit(msg("A feature calls for one reaction roll at most, and not during a roll."))
    if effect.half and not any(before.kind == "deal" and before.formula for before in earlier):
        raise _unfit(msg("`deal half` needs an earlier `deal` to be half of."))
    if effect.or_hp and (effect.kind, effect.resource) != ("mark", "armor"):
        raise _unfit(msg("`or-hp` goes with `mark armor`."))
    if effect.kind == "summon" and step.state.sheets[effect.name or ""].kind not in (
        ADVERSARY,
        RESERVE,
    ):
        raise _unfit(msg("Only an adversary can be summoned, and {who} is none.", who=effect.name))
    if effect.kind in ("tick", "start"):
        return evolve(effect, name=countdowns.named(step.state, effect.name or "").name)
    if effect.kind == "deal" and effect.formula:
        return evolve(effect, types=damage_types(effect.types, PHYSICAL))
    return effect
