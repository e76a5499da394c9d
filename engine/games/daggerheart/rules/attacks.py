"""Attacks, from the choice of targets to the damage on each target."""

from engine.commands import daggerheart as cmd
from engine.core_rules import ignore_damage
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    actions,
    by_hand,
    checks,
    conditions,
    costs,
    effects,
    features,
    groups,
    minions,
    outcomes,
    position,
    questions,
    strikes,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, check_targets, decides
from engine.games.daggerheart.rules.d20 import roll_d20
from engine.games.daggerheart.rules.hope import gain_fear
from engine.games.daggerheart.rules.rests import end_downtime
from engine.games.daggerheart.rules.spotlight import take_spotlight
from engine.games.daggerheart.rules.strikes import Strike
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import FALLEN, PC

RULE = "dh.attack"
_COVER = (Term("cover", -1),)


@decides(cmd.Attack)
def attack(step: OpenStep, c: cmd.Attack) -> None:
    who, sheet = c.actor, step.state.sheets[c.actor]
    offer = questions.take_trigger(step, "attack") if step.state.questions else None
    blaze = sheet.kind == PC and step.state.vitals[who].status == FALLEN and not offer
    if offer:
        features.check_still_able(step, offer)
    elif not blaze:
        check_can_act(step.state, who)
    weapon, feature = weapons.weapon_for(sheet, c)
    if feature and not offer:
        features.check_waits_for_nothing(step, feature)
    if sheet.kind == PC and not offer:
        actions.begin(step, who, "attack")
    else:
        if not (feature and feature.is_reaction):
            take_spotlight(step, who)
        end_downtime(step)
    attackers = groups.gather(step, c, feature) if feature or c.joined_by else 1
    targets = _aim(step, c, weapon)
    step.emit(ev.AttackDeclared(who, weapon.name, weapon.kind, targets, not c.targets))
    if feature:
        features.check_aim(step, who, feature, targets, offer)
        costs.pay_for(step, who, feature)
        if feature.paid_on_hit:
            costs.check_could_pay(step, who, feature, len(c.experiences))
    by_hand.pay(step, who, weapon.name or who, c.payments)
    edges: tuple[Term, ...] = _COVER if c.cover == "partial" and weapon.reach != "melee" else ()
    if feature and feature.advantage:
        edges += (Term("feature", 1, feature.name),)
    against = [checks.mark(step.state, c, target, edges) for target in targets]
    terms = weapons.modifier(step.state, who, weapon)
    if sheet.kind == PC:
        rolled = actions.action_roll(step, who, c, "attack", terms, against, blaze)
        _strike(step, c, weapon, feature, rolled, attackers)
        actions.finish(step, rolled)
    else:
        d20 = roll_d20(step, who, c, "attack", terms, against, sheet.attack_dice)
        _strike(step, c, weapon, feature, d20, attackers)
        sheets, results = step.state.sheets, d20.results
        hit_a_pc = any(r.success and sheets[r.target or ""].kind == PC for r in results)
        if sheet.momentum and hit_a_pc and not sheet.is_ally:
            gain_fear(step, 1, "dh.momentum")


def _aim(step: OpenStep, c: cmd.Attack, weapon: ev.Weapon) -> tuple[str, ...]:
    """The targets, after the free move and within reach."""
    origin = c.around or c.around_square
    named = (c.around,) if c.around and c.around != c.actor else c.targets
    check_targets(step.state, named, c.actor)
    if c.approach and not named:
        raise Refused("dh.movement", msg("There is nobody to approach."), msg("Use `to X Y`."))
    if c.within and origin is None:
        raise Refused("dh.area", msg("`within` gives the size of an area, so it needs `around`."))
    position.move_on_the_way(step, c.actor, named[0] if c.approach else None, c.to)
    for point in (origin,) if origin else c.targets:
        position.check_reach(step, c.actor, point, weapon.reach)
    if c.cover == "total" and weapon.reach != "melee":
        step.breach(Refused("dh.cover", msg("Total cover leaves no line of sight.")))
    if origin is None:
        return c.targets
    targets = position.around(step.state, origin, c.within or "very-close", c.actor)
    if not targets:
        raise Refused(
            "dh.area",
            msg("Nobody is known to be in that area."),
            msg("Only squares and declared bands count: write `place` or `range` first."),
        )
    return targets


def _strike(
    step: OpenStep,
    c: cmd.Attack,
    weapon: ev.Weapon,
    feature: ev.Feature | None,
    check: ev.DualityRolled | ev.AdversaryRolled,
    attackers: int,
) -> None:
    """The damage, and then the effects."""
    who, hits = c.actor, [result for result in check.results if result.success]
    if feature and feature.paid_on_hit and hits:
        costs.pay_cost(step, who, feature)
    if not hits:
        ignore_damage(step, c)
    elif feature and _is_harmless(step, c, weapon, feature):
        forbid(c, "damage", "damage_total", "extra")
    else:
        strike = Strike(who, [(who, weapon)], weapon, hits, c.extra, attackers)
        blows = strikes.land(step, strike, c)
        if isinstance(check, ev.DualityRolled):
            minions.offer_spill(step, who, weapon, blows, check)
    conditions.reveal(step, who)
    if feature and feature.effects:
        targets = [result.target or "" for result in check.results]
        effects.run(step, who, feature, targets, [hit.target or "" for hit in hits])
    by_hand.after_attack(step, who, c, check.results)


def _is_harmless(step: OpenStep, c: cmd.Attack, weapon: ev.Weapon, feature: ev.Feature) -> bool:
    """A feature of `dice 0`, or a manual one whose line has effects and no damage."""
    if feature.weapon:
        return weapon.formula == weapons.HARMLESS
    damages = weapon.formula or outcomes.has_damage(c) or outcomes.speaks_of_harm(c)
    return bool(c.effects) and not (damages or step.loose)
