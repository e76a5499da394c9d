"""An attack, stage by stage: declared, rolled, its damage rolled, landed, and its effects."""

from engine.commands import daggerheart as cmd
from engine.core_rules import ignore_damage
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    actions,
    arms,
    by_hand,
    checks,
    compulsions,
    conditions,
    deeds,
    groups,
    holds,
    minions,
    openings,
    position,
    ranges,
    strikes,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, check_targets, decides
from engine.games.daggerheart.rules.d20 import roll_d20
from engine.games.daggerheart.rules.facts import ROLL_ONLY
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import ROLLED_DAMAGE
from engine.games.daggerheart.rules.rests import end_downtime
from engine.games.daggerheart.rules.spotlight import take_spotlight
from engine.games.daggerheart.rules.tolls import gain_fear
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import FALLEN, PC

RULE = "dh.attack"
_COVER = (Term("cover", -1),)


@decides(cmd.Attack)
def attack(step: OpenStep, c: cmd.Attack) -> None:
    who, sheet = c.actor, step.state.sheets[c.actor]
    offered = openings.of_answer(step, "attack")
    blaze = sheet.kind == PC and step.state.vitals[who].status == FALLEN and not offered
    if not (offered or blaze):
        check_can_act(step.state, who)
    weapon, opening = arms.chosen(step, c, offered)
    openings.check_choices(step, [opening] if opening else [])
    if sheet.kind == PC and not offered:
        actions.begin(step, who, "attack")
    else:
        if not (opening and opening.is_reaction):
            take_spotlight(step, who)
        end_downtime(step)
    attackers = (
        groups.gather(step, c, opening and opening.passage.name) if opening or c.joined_by else 1
    )
    targets = _aim(step, c, weapon)
    roll_only = bool(opening and opening.is_roll_only)
    attacked = () if roll_only else targets
    compulsions.check_may_attack(step, who, attacked)
    if not (opening and opening.is_reaction):
        compulsions.check_obeys(step, who, attacked)
    step.emit(ev.AttackDeclared(who, weapon.name, weapon.kind, targets, not c.targets))
    arm = arms.paid_for(step, c, weapon, opening, targets)
    by_hand.pay(step, who, weapon.name or who, c.payments)
    cover = _COVER if c.cover == "partial" and weapon.reach != "melee" else ()
    against = [
        checks.mark(step.state, c, target, cover + arms.edges(opening)) for target in targets
    ]
    terms = weapons.modifier(step.state, who, arm.weapon)
    if roll_only:
        terms = terms._replace(flags=(*terms.flags, ROLL_ONLY))
    if sheet.kind == PC:
        deed = actions.action_roll(step, who, c, "attack", terms, against, blaze)
    else:
        deed = roll_d20(step, who, c, "attack", terms, against, sheet.attack_dice)
    deeds.rolled(step, evolve(deed, arms=(arm,), attackers=attackers))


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
        ranges.check_reach(step, c.actor, point, weapons.reach_of(step.state, c.actor, weapon))
    if c.cover == "total" and weapon.reach != "melee":
        step.breach(Refused("dh.cover", msg("Total cover leaves no line of sight.")))
    if origin is None:
        return c.targets
    targets = ranges.around(step.state, origin, c.within or "very-close", c.actor)
    if not targets:
        raise Refused(
            "dh.area",
            msg("Nobody is known to be in that area."),
            msg("Only squares and declared bands count: write `place` or `range` first."),
        )
    return targets


@deeds.goes_on(cmd.Attack)
def _rolled(step: OpenStep, c: cmd.Attack, deed: ev.Deed) -> None:
    actions.reap(step, deed.check)
    strike(step, c, deed)


def strike(step: OpenStep, c: cmd.Attack | cmd.TagTeam | cmd.Choose, deed: ev.Deed) -> None:
    """The roll stands. On a hit, the damage is rolled."""
    for arm in deed.arms:
        if arm.use and deed.check.success:
            openings.pay_on_success(step, arm.use)
    if not deed.check.success:
        ignore_damage(step, c)
    elif all(arm.harmless for arm in deed.arms):
        forbid(c, "damage", "damage_total", *["extra"] * isinstance(c, cmd.Attack))
    else:
        holds.reach(step, ROLLED_DAMAGE, *strikes.roll(step, deed, c))
        return
    _end(step, deed, MACHINE.questions(step.state))


def _land(step: OpenStep, deed: ev.Deed) -> None:
    deeds.remember(step, deed)
    calm = MACHINE.questions(step.state)
    if not any(openings.deals_by_itself(step, arm) for arm in deed.arms):
        landed = strikes.land(step, deed)
        if deed.check.is_duality:
            minions.offer_spill(step, deed.arms[0], landed, deed.check)
    _end(step, deed, calm)


holds.stage(
    "deed",
    (ROLLED_DAMAGE,),
    strikes.after_dice,
    _land,
    strikes.choosing,
    put_down=deeds.put_down,
    pick_up=deeds.pick_up,
)


def _end(step: OpenStep, deed: ev.Deed, calm: int) -> None:
    """The effects, and what any roll brings."""
    who, check, sheets = deed.arms[0].who, deed.check, step.state.sheets
    for arm in deed.arms if ROLL_ONLY not in check.flags else ():
        conditions.reveal(step, arm.who)
    before_effects = MACHINE.questions(step.state)
    for arm in deed.arms:
        if arm.use:
            openings.after_roll(step, arm.use, deed, calm)
    by_hand.after_attack(step, who, step.line, check.results, before_effects)
    actions.finish(step, check)
    hit_a_pc = any(sheets[hit.target or ""].kind == PC for hit in check.hits)
    if sheets[who].momentum and hit_a_pc and not (sheets[who].is_ally or ROLL_ONLY in check.flags):
        gain_fear(step, 1, "dh.momentum")
