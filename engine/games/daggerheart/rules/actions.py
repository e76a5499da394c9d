"""Action rolls other than attacks, and reaction rolls."""

from collections.abc import Sequence

import attrs

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting
from engine.commands.daggerheart.sheets import OUT_OF_RANGE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    by_hand,
    checks,
    conditions,
    duality,
    effects,
    groups,
    outcomes,
    position,
    questions,
    spotlight,
)
from engine.games.daggerheart.rules.base import (
    OpenStep,
    check_can_act,
    check_creature,
    check_targets,
    decides,
    pc,
)
from engine.games.daggerheart.rules.checks import Mark, Modifier
from engine.games.daggerheart.rules.d20 import roll_d20
from engine.games.daggerheart.rules.rests import end_downtime
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.unknowns import UNKNOWN
from engine.state.daggerheart import BLAZE, FALLEN, PC, REACTION

_OF_A_ROLL = [
    field
    for field in attrs.fields(cmd.Checked)
    if field.name not in (*attrs.fields_dict(Acting), "verdict", "affected")
]
_ADD_DIFFICULTY = msg("Add `difficulty N` and the dice, or write `success` or `failure`.")


def begin(step: OpenStep, who: str, verb: str) -> None:
    """A PC is about to make an action roll: in the Spotlight, or as a Blaze of Glory."""
    if step.state.vitals[who].status == FALLEN:
        questions.answer(step, who, verb, BLAZE, ev.BlazeBegan)
    else:
        spotlight.take_action(step, who)
    end_downtime(step)


def action_roll(
    step: OpenStep,
    who: str,
    c: cmd.Checked,
    kind: str,
    base: Modifier,
    against: Sequence[Mark],
    blaze: bool = False,
) -> ev.DualityRolled:
    if blaze:
        return duality.certain_critical(step, who, c, kind, against)
    rolled = duality.roll_duality(step, who, c, kind, base, against)
    duality.reap(step, (who,), rolled.tone)
    return rolled


def finish(step: OpenStep, rolled: ev.DualityRolled) -> None:
    """What follows an action roll once its own effects are in."""
    if rolled.is_blaze:
        step.emit(ev.Died(rolled.who, "dh.blaze-of-glory"))
    else:
        duality.pass_spotlight(step, rolled.tone, duality.succeeded(rolled))


@decides(cmd.Try)
def attempt(step: OpenStep, c: cmd.Try) -> None:
    pc(step.state, c.actor, "dh.duality")
    blaze = step.state.vitals[c.actor].status == FALLEN
    begin(step, c.actor, "try")
    position.move_on_the_way(step, c.actor, c.approach, c.to)
    by_hand.pay(step, c.actor, c.actor, c.payments)
    if c.against and c.against in step.state.vitals:
        check_targets(step.state, (c.against,), c.actor)
        position.check_reach(step, c.actor, c.against, "very-far")
        mark = checks.mark(step.state, c, c.against)
    else:
        mark = checks.difficulty(step.state, c, c.difficulty, c.against)
    base = checks.trait_modifier(step.state, c.actor, c.trait)
    base = base.plus(*groups.followers(step, c, mark))
    rolled = action_roll(step, c.actor, c, "action", base, [mark], blaze)
    by_hand.after_roll(step, c.actor, c, duality.succeeded(rolled), c.against)
    finish(step, rolled)


@decides(cmd.React)
def react(step: OpenStep, c: cmd.React) -> None:
    if step.state.questions:
        demand = questions.answer(step, c.actor, "react", REACTION, ev.ReactionDemanded)
        needed = c.difficulty if demand.difficulty is None else demand.difficulty
        if c.trait not in (None, demand.trait) or c.difficulty not in (None, needed):
            raise Refused(
                "dh.feature",
                msg(
                    "{name} calls for {trait} against Difficulty {n}.",
                    name=demand.feature.name,
                    trait=Keyword(demand.trait),
                    n=UNKNOWN if needed is None else needed,
                ),
            )
        mark = checks.difficulty(step.state, c, needed, demand.source)
        rolled = reaction_roll(step, c.actor, c, demand.trait, mark)
        effects.after_reaction(step, demand, rolled)
    else:
        check_creature(step.state, c.actor, "dh.reaction-roll")
        check_can_act(step.state, c.actor)
        if c.difficulty is None and not _has_outcome(c):
            message = msg("No feature calls for a reaction roll from {who}.", who=c.actor)
            raise Refused("dh.reaction-roll", message, _ADD_DIFFICULTY)
        mark = checks.difficulty(step.state, c, c.difficulty)
        rolled = reaction_roll(step, c.actor, c, c.trait, mark)
    by_hand.after_roll(step, c.actor, c, duality.succeeded(rolled))


def _has_outcome(c: cmd.Checked) -> bool:
    return bool(c.verdict or c.crit)


def reaction_roll(
    step: OpenStep, who: str, c: cmd.Checked, trait: str | None, mark: Mark
) -> ev.DualityRolled | ev.AdversaryRolled:
    if step.state.sheets[who].kind != PC:
        return roll_d20(step, who, c, "reaction", Modifier(), [mark])
    # With no trait it is a plain roll. But in notes, a total may hold a trait that goes unnamed.
    in_notes = c.total is not None and (c.verdict or step.loose or step.state.sheets[who].partial)
    base = checks.trait_modifier(step.state, who, trait) if trait or in_notes else Modifier()
    return duality.roll_duality(step, who, c, "reaction", base, [mark])


def _start_effort(step: OpenStep, c: cmd.Move | cmd.Clear, trait: str | None, rule: str) -> None:
    """An adversary spends its spotlight, and a PC makes an action roll."""
    if step.state.sheets[c.actor].kind != PC:
        spotlight.take_spotlight(step, c.actor)
        rolls = any(getattr(c, field.name) != field.default for field in _OF_A_ROLL)
        if rolls or c.difficulty is not None or outcomes.verdict_of(c, False) is False:
            message = msg("{who} spends a spotlight on this, and makes no roll.", who=c.actor)
            raise Refused(rule, message)
    elif (trait is None or c.difficulty is None) and not _has_outcome(c):
        check_can_act(step.state, c.actor)
        raise Refused(
            rule,
            msg("For a PC this is an action roll."),
            _ADD_DIFFICULTY
            if trait
            else msg("Add a trait, `difficulty N` and the dice, or write `success` or `failure`."),
        )
    else:
        begin(step, c.actor, "")


def _effort_roll(
    step: OpenStep, c: cmd.Move | cmd.Clear, trait: str | None
) -> ev.DualityRolled | None:
    if step.state.sheets[c.actor].kind != PC:
        return None
    against = [checks.difficulty(step.state, c, c.difficulty)]
    base = checks.trait_modifier(step.state, c.actor, trait)
    return action_roll(step, c.actor, c, "action", base, against)


def _end_effort(step: OpenStep, c: cmd.Move | cmd.Clear, rolled: ev.DualityRolled | None) -> None:
    by_hand.after_roll(step, c.actor, c, rolled is None or duality.succeeded(rolled))
    if rolled:
        finish(step, rolled)


@decides(cmd.Move)
def move(step: OpenStep, c: cmd.Move) -> None:
    check_can_act(step.state, c.actor)
    position.check_free_to_move(step, c.actor)
    if c.other:
        position.check_moves_by_band(step.state, c.actor, c.other)
        afar = position.band_between(step.state, c.actor, c.other) == OUT_OF_RANGE
        if afar and c.band == "melee" and step.state.sheets[c.actor].kind != PC:
            message = msg("{other} is out of range, and a move goes up to Very Far.", other=c.other)
            step.out_of_order(Refused("dh.movement", message))
    _start_effort(step, c, "agility", "dh.movement")
    rolled = _effort_roll(step, c, "agility")
    if rolled is None or duality.succeeded(rolled):
        step.emit(ev.Repositioned(c.actor, c.to, c.other, c.band))
        if not c.unseen:
            conditions.reveal(step, c.actor)
    _end_effort(step, c, rolled)


@decides(cmd.Clear)
def clear(step: OpenStep, c: cmd.Clear) -> None:
    held = conditions.applied(step.state, c.actor, c.condition)
    temporary = [condition for condition in held if condition.temporary]
    if not temporary:
        ending = held[0].special
        raise Refused(
            "dh.conditions",
            msg(
                "{name} is not temporary, so it cannot be cleared.",
                name=conditions.condition_name(held[0].name),
            ),
            msg("It ends with: {ending}. Then write `gm lift`.", ending=ending)
            if ending
            else msg("`{gm} {lift}` removes it.", gm=Keyword("gm"), lift=Keyword("lift")),
        )
    _start_effort(step, c, c.trait, "dh.conditions")
    position.move_on_the_way(step, c.actor, c.approach, c.to)
    rolled = _effort_roll(step, c, c.trait)
    if rolled is None or duality.succeeded(rolled):
        step.emit(ev.ConditionEnded(c.actor, temporary[-1]))
    _end_effort(step, c, rolled)
