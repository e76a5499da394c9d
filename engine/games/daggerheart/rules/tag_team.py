"""The Tag Team roll."""

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    arms,
    attacks,
    checks,
    deeds,
    duality,
    hope,
    openings,
    outcomes,
    questions,
    ranges,
    roll_changes,
    spotlight,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, check_targets, decides, pc
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.rests import end_downtime
from engine.games.daggerheart.rules.statistics import by_the_rules, duality_dice
from engine.kernel.dice import check_faces
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg, one_of
from engine.kernel.rolls import Term
from engine.state.daggerheart import CHOICE, Combat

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
    by_stages = len(c.roll) == 2 < len(sides) and step.state.table.drawing_seed is None
    # Where an ability may change a die, each roll checks its own faces.
    resized = len(c.roll) == len(sides) and "die-size" in MACHINE.index(step.state).read
    if c.roll and not (by_stages or resized):
        check_faces("duality", tuple(sides), c.roll, "roll")
    return found


def has_one_left(state: Combat, who: str) -> bool:
    return state.scene.tag_teamed.count(who) < by_the_rules(state, who, "tag-teams")


def cost_with(state: Combat, partner: str) -> int:
    return max(0, COST - by_the_rules(state, partner, "partner-discount"))


@decides(cmd.TagTeam)
def tag_team(step: OpenStep, c: cmd.TagTeam) -> None:
    for who in (c.actor, c.partner):
        pc(step.state, who, RULE)
        check_can_act(step.state, who)
        check_targets(step.state, (c.target,), who)
    if c.actor == c.partner:
        raise Refused(RULE, msg("{who} is named twice.", who=c.actor))
    if not has_one_left(step.state, c.actor):
        message = msg("{who} has already started a Tag Team in this session.", who=c.actor)
        step.breach(Refused(RULE, message, msg("`gm session` starts another session.")))
    spotlight.take_action(step, c.actor, c.partner)
    end_downtime(step)
    step.emit(ev.TagTeamStarted(c.actor, c.partner, c.target))
    hope.spend_hope(step, c.actor, cost_with(step.state, c.partner), RULE)
    held = _arms(step, c)
    candidates, rolls = [], _each_check(step, c)
    for (who, whose, check), (arm, edges) in zip(rolls, held, strict=False):
        ranges.check_reach(step, who, c.target, weapons.reach_of(step.state, who, arm.weapon))
        against = [checks.mark(step.state, check, c.target, edges)]
        terms = weapons.modifier(step.state, who, arm.weapon)
        if len(rolls) == 1:
            # It may be either one's roll.
            terms = checks.trait_modifier(step.state, who, None)
        rolled = duality.roll_duality(step, who, check, "tag-team", terms, against, whose).check
        kept = rolled if step.state.abilities.book.programs else None
        candidates.append(ev.Candidate(who, rolled.tone, rolled.results[0], kept))
    both = tuple(arm for arm, _ in held)
    if len(rolls) == 1:
        _choose(step, both, candidates[0])
    elif c.effects or outcomes.speaks_of_harm(c):
        message = msg("With two rolls, what the damage did and any `then` go on the `choose` line.")
        raise Refused(RULE, message)
    else:
        named = both if c.weapon or c.unarmed or c.partner_weapon or c.partner_unarmed else ()
        step.emit(
            ev.ChoiceOffered(c.actor, tuple(candidates), c.damage, c.damage_total, arms=named)
        )


def _arms(step: OpenStep, c: cmd.TagTeam) -> list[tuple[ev.Arm, tuple[Term, ...]]]:
    """Each makes any attack of theirs, and pays for it."""
    held, opened, aimed_at = [], [], (c.target,)
    for own in (
        cmd.Attack(c.actor, aimed_at, weapon=c.weapon, unarmed=c.unarmed),
        cmd.Attack(c.partner, aimed_at, weapon=c.partner_weapon, unarmed=c.partner_unarmed),
    ):
        if own.weapon and own.unarmed:
            raise Refused(
                RULE, msg("{who} attacks with a weapon or unarmed, not both.", who=own.actor)
            )
        weapon, opening = arms.chosen(step, own)
        opened += [opening] if opening else []
        held.append((arms.paid_for(step, own, weapon, opening, aimed_at), arms.edges(opening)))
    openings.check_choices(step, opened)
    return held


@decides(cmd.Choose)
def choose(step: OpenStep, c: cmd.Choose) -> None:
    offer = questions.answer(step, c.actor, "choose", CHOICE, ev.ChoiceOffered)
    rollers = [candidate.who for candidate in offer.candidates]
    if c.chosen not in rollers:
        raise Refused(RULE, msg("The roll to choose is that of {names}.", names=one_of(rollers)))
    both = offer.arms or tuple(
        ev.Arm(who, weapons.first_weapon(step.state.sheets[who])) for who in rollers
    )
    weapons.typed([arm.weapon for arm in both], c.types)
    if not outcomes.has_damage(c):
        step.line = evolve(c, damage=offer.damage, damage_total=offer.damage_total)
    _choose(step, both, offer.candidates[rollers.index(c.chosen)])


def _choose(step: OpenStep, both: tuple[ev.Arm, ...], chosen: ev.Candidate) -> None:
    bare = ev.Check(chosen.who, "tag-team", True, chosen.tone, (chosen.result,), flags=("attack",))
    deeds.rolled(step, evolve(roll_changes.as_it_fell(step, chosen.check or bare), arms=both))


@deeds.goes_on(cmd.TagTeam, cmd.Choose)
def _chosen(step: OpenStep, c: cmd.TagTeam | cmd.Choose, deed: ev.Deed) -> None:
    """One roll stands for both."""
    check, target = deed.check, deed.check.results[0].target or ""
    step.emit(ev.RollChosen(c.actor, check.who, target, check.tone, check.success))
    duality.reap(step, [arm.who for arm in deed.arms], check, RULE)
    attacks.strike(step, c, deed)
