"""The Tag Team roll."""

from engine.commands import daggerheart as cmd
from engine.core_rules import ignore_damage
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    by_hand,
    checks,
    conditions,
    duality,
    hope,
    minions,
    outcomes,
    position,
    questions,
    spotlight,
    strikes,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, check_targets, decides, pc
from engine.games.daggerheart.rules.rests import end_downtime
from engine.games.daggerheart.rules.statistics import duality_dice
from engine.kernel.dice import check_faces
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg, one_of
from engine.state.daggerheart import CHOICE

RULE = "dh.tag-team"
COST = 3


def _tells_the_outcome(step: OpenStep, c: cmd.TagTeam) -> bool:
    """Notes often keep only the roll that was chosen."""
    written = c.total is not None or c.crit or outcomes.has_damage(c)
    return bool(c.verdict) or outcomes.harms(c) or (step.loose and written)


def _each_check(step: OpenStep, c: cmd.TagTeam) -> list[tuple[str, str, cmd.Checked]]:
    """Each roller, the prefix of their clauses, and those clauses. `roll` is shared out."""
    theirs = cmd.Checked(
        advantage=c.partner_advantage,
        disadvantage=c.partner_disadvantage,
        bonus=c.partner_bonus,
        experiences=c.partner_experiences,
        helpers=c.partner_helpers,
        d6=c.partner_d6,
        total=c.partner_total,
        tone=c.partner_tone,
        crit=c.partner_crit,
        verdict=c.partner_verdict and c.partner_verdict.removeprefix("partner-"),
    )
    unrolled = not (c.roll or step.dice.supplies(f"duality {c.partner}"))
    if unrolled and theirs == cmd.Checked() and _tells_the_outcome(step, c):
        return [(c.actor, "", c)]
    found, faces, sides = [], c.roll, list[int]()
    for who, whose, check in ((c.actor, "", c), (c.partner, "partner_", theirs)):
        own: tuple[int, ...] = ()
        if check.total is None and not check.crit and (faces or not check.verdict):
            own, faces = faces[:2], faces[2:]
            sides += duality_dice(step.state, who)
        found.append((who, whose, evolve(check, roll=own)))
    # Half the faces is a line being filled in by stages, unless the seed would supply the rest.
    if c.roll and not (len(c.roll) == 2 < len(sides) and step.state.table.drawing_seed is None):
        check_faces("duality", tuple(sides), c.roll, "roll")
    return found


@decides(cmd.TagTeam)
def tag_team(step: OpenStep, c: cmd.TagTeam) -> None:
    for who in (c.actor, c.partner):
        pc(step.state, who, RULE)
        check_can_act(step.state, who)
        check_targets(step.state, (c.target,), who)
    if c.actor == c.partner:
        raise Refused(RULE, msg("{who} is named twice.", who=c.actor))
    if c.actor in step.state.scene.tag_teamed:
        message = msg("{who} has already started a Tag Team in this session.", who=c.actor)
        step.breach(Refused(RULE, message, msg("`gm session` starts another session.")))
    spotlight.take_action(step, c.actor, c.partner)
    end_downtime(step)
    step.emit(ev.TagTeamStarted(c.actor, c.partner, c.target))
    hope.spend_hope(step, c.actor, COST, RULE)
    candidates, rolls = [], _each_check(step, c)
    for who, whose, check in rolls:
        weapon = weapons.first_weapon(step.state.sheets[who])
        position.check_reach(step, who, c.target, weapon.reach)
        against = [checks.mark(step.state, check, c.target)]
        terms = weapons.modifier(step.state, who, weapon)
        if len(rolls) == 1:
            # It may be either one's roll.
            terms = checks.trait_modifier(step.state, who, None)
        rolled = duality.roll_duality(step, who, check, "tag-team", terms, against, whose)
        candidates.append(ev.Candidate(who, rolled.tone, rolled.results[0]))
    if len(rolls) == 1:
        _resolve(step, c, [c.actor, c.partner], candidates[0], (), c)
    elif c.effects or outcomes.speaks_of_harm(c):
        message = msg("With two rolls, what the damage did and any `then` go on the `choose` line.")
        raise Refused(RULE, message)
    else:
        step.emit(ev.ChoiceOffered(c.actor, tuple(candidates), c.damage, c.damage_total))


@decides(cmd.Choose)
def choose(step: OpenStep, c: cmd.Choose) -> None:
    offer = questions.answer(step, c.actor, "choose", CHOICE, ev.ChoiceOffered)
    rollers = [candidate.who for candidate in offer.candidates]
    if c.chosen not in rollers:
        raise Refused(RULE, msg("The roll to choose is that of {names}.", names=one_of(rollers)))
    chosen = offer.candidates[rollers.index(c.chosen)]
    _resolve(step, c, rollers, chosen, c.types, c if outcomes.has_damage(c) else offer)


def _resolve(
    step: OpenStep,
    c: cmd.TagTeam | cmd.Choose,
    rollers: list[str],
    chosen: ev.Candidate,
    types: tuple[str, ...],
    written: strikes.Written,
) -> None:
    """One roll stands for both."""
    arms = [(who, weapons.first_weapon(step.state.sheets[who])) for who in rollers]
    like, result = _typed([weapon for _, weapon in arms], types), chosen.result
    step.emit(ev.RollChosen(c.actor, chosen.who, result.target or "", chosen.tone, result.success))
    duality.reap(step, rollers, chosen.tone, RULE)
    if result.success:
        blows = strikes.land(step, strikes.Strike(c.actor, arms, like, [result]), written)
        minions.offer_spill(step, c.actor, arms[0][1], blows)
    else:
        ignore_damage(step, written)
    for who in rollers:
        conditions.reveal(step, who)
    by_hand.after_attack(step, c.actor, c, [result])
    duality.pass_spotlight(step, chosen.tone, result.success)


def _typed(held: list[ev.Weapon], types: tuple[str, ...]) -> ev.Weapon:
    """The weapon that gives the damage its type. Only `as` can make it the partner's."""
    if not types:
        return held[0]
    if not all(weapon.types for weapon in held):
        return evolve(held[0], types=types)
    exact = [weapon for weapon in held if set(types) == set(weapon.types)]
    partly = [weapon for weapon in reversed(held) if set(types) < set(weapon.types)]
    if not exact + partly:
        message = msg("Neither of the two deals {type} damage.", type=one_of(map(Keyword, types)))
        raise Refused(RULE, message)
    return (exact + partly)[0]
