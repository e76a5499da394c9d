"""Action rolls other than attacks, and reaction rolls."""

from collections.abc import Sequence

import attrs

from engine.abilities import standing
from engine.abilities.calls import Call
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting
from engine.commands.daggerheart.sheets import OUT_OF_RANGE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    by_hand,
    checks,
    conditions,
    deeds,
    duality,
    facts,
    groups,
    openings,
    outcomes,
    position,
    questions,
    ranges,
    released,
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
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import OF_A_RESULT, OF_THE_DICE
from engine.games.daggerheart.rules.rests import end_downtime
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg
from engine.kernel.unknowns import UNKNOWN
from engine.state.daggerheart import BLAZE, FALLEN, PC, REACTION

_FOR_ABILITIES = ("using", "effect_roll", "spend", "picks")
_OF_A_ROLL = [
    field
    for field in attrs.fields(cmd.Checked)
    if field.name not in (*attrs.fields_dict(Acting), "verdict", "affected", *_FOR_ABILITIES)
]
_ADD_DIFFICULTY = msg("Add `difficulty N` and the dice, or write `success` or `failure`.")


def begin(step: OpenStep, who: str, verb: str) -> None:
    """A PC is about to make an action roll: in the Spotlight, or as a Blaze of Glory."""
    if step.state.vitals[who].status == FALLEN:
        questions.answer(step, who, verb, BLAZE, ev.BlazeBegan)
    else:
        spotlight.take_action(step, who)
    end_downtime(step)


def has_roll_clauses(c: cmd.Checked) -> bool:
    return any(getattr(c, field.name) != field.default for field in _OF_A_ROLL)


def action_roll(
    step: OpenStep,
    who: str,
    c: cmd.Checked,
    kind: str,
    base: Modifier,
    against: Sequence[Mark],
    blaze: bool = False,
) -> ev.Deed:
    return (duality.certain_critical if blaze else duality.roll_duality)(
        step, who, c, kind, base, against
    )


def is_action_roll(check: ev.Check) -> bool:
    return check.is_duality and check.kind != "reaction" and BLAZE not in check.flags


def reap(step: OpenStep, check: ev.Check) -> None:
    if is_action_roll(check):
        duality.reap(step, (check.who,), check)


def finish(step: OpenStep, check: ev.Check) -> None:
    """Where a roll can set something off, the Spotlight moves after that, in `triggers`."""
    if BLAZE in check.flags:
        step.emit(ev.Died(check.who, "dh.blaze-of-glory"))
    elif is_action_roll(check) and not step.state.scene.watchful:
        duality.yield_spotlight(step, check.tone, check.success)


@decides(cmd.Try)
def attempt(step: OpenStep, c: cmd.Try) -> None:
    pc(step.state, c.actor, "dh.duality")
    blaze = step.state.vitals[c.actor].status == FALLEN
    begin(step, c.actor, "try")
    standing.check_free_to(MACHINE, step, c.actor, "act")
    position.move_on_the_way(step, c.actor, c.approach, c.to)
    by_hand.pay(step, c.actor, c.actor, c.payments)
    if c.against and c.against in step.state.vitals:
        check_targets(step.state, (c.against,), c.actor)
        ranges.check_reach(step, c.actor, c.against, "very-far")
        mark = checks.mark(step.state, c, c.against)
    else:
        mark = checks.difficulty(step.state, c, c.difficulty, c.against)
    base = checks.trait_modifier(step.state, c.actor, c.trait)
    base = base.plus(*groups.followers(step, c, mark))
    deeds.rolled(step, action_roll(step, c.actor, c, "action", base, [mark], blaze))


@deeds.goes_on(cmd.Try)
def _tried(step: OpenStep, c: cmd.Try, deed: ev.Deed) -> None:
    reap(step, deed.check)
    by_hand.after_roll(step, c.actor, c, deed.check.success, c.against)
    finish(step, deed.check)


@decides(cmd.React)
def react(step: OpenStep, c: cmd.React) -> None:
    demand, trait = None, c.trait
    if step.state.questions:
        demand = questions.answer(step, c.actor, "react", REACTION, ev.ReactionDemanded)
        needed = c.difficulty if demand.difficulty is None else demand.difficulty
        trait = demand.trait or trait
        if c.trait not in (None, trait) or c.difficulty not in (None, needed):
            raise Refused(
                "dh.feature",
                msg(
                    "{name} calls for {trait} against Difficulty {n}.",
                    name=demand.feature.name,
                    trait=Keyword(demand.trait or "react"),
                    n=UNKNOWN if needed is None else needed,
                ),
            )
        mark = checks.difficulty(step.state, c, needed, demand.source)
    else:
        check_creature(step.state, c.actor, "dh.reaction-roll")
        check_can_act(step.state, c.actor)
        if c.difficulty is None and not _has_outcome(c):
            message = msg("No feature calls for a reaction roll from {who}.", who=c.actor)
            raise Refused("dh.reaction-roll", message, _ADD_DIFFICULTY)
        mark = checks.difficulty(step.state, c, c.difficulty)
    sheet = step.state.sheets[c.actor]
    # With no trait it is a plain roll. But in notes, a total may hold a trait that goes unnamed.
    in_notes = c.total is not None and (c.verdict or step.loose or sheet.partial)
    adds = sheet.kind == PC and (trait or in_notes)
    base = checks.trait_modifier(step.state, c.actor, trait) if adds else Modifier()
    if demand and demand.frame:
        base = base._replace(name=demand.feature.name)
    deeds.rolled(step, evolve(reaction_roll(step, c.actor, c, base, [mark]), demand=demand))


@deeds.goes_on(cmd.React)
def _reacted(step: OpenStep, c: cmd.React, deed: ev.Deed) -> None:
    if deed.demand:
        _after_demand(step, deed.demand, deed.check)
    by_hand.after_roll(step, c.actor, c, deed.check.success)


def _after_demand(step: OpenStep, demand: ev.ReactionDemanded, check: ev.Check) -> None:
    """A PC's critical escapes even what a success would suffer."""
    if demand.frame:
        call = Call.of(MACHINE, step, demand.frame).read_line(step.line)
        # What was so of the ability's own roll gives way to this one.
        call.facts = {k: v for k, v in call.facts.items() if k not in (*OF_A_RESULT, *OF_THE_DICE)}
        deeds.may_go_unused(step, call.who, call.name)
    else:
        amounts = {f"={index}": amount for index, amount in enumerate(demand.amounts)}
        call = Call(
            MACHINE, step, demand.source, demand.source, demand.feature.name, (demand.who,), amounts
        )
        call.push(released.after_reaction(demand.feature))
    outcome = facts.of_check(step.state, check).items()
    call.facts |= {name: value for name, value in outcome if name in (*OF_A_RESULT, *OF_THE_DICE)}
    call.facts["spared"] = (demand.who,) * (check.is_duality and check.results[0].critical)
    call.inner = True
    openings.run(call, ())


def _has_outcome(c: cmd.Checked) -> bool:
    return bool(c.verdict or c.crit)


def reaction_roll(
    step: OpenStep, who: str, c: cmd.Checked, base: Modifier, against: Sequence[Mark]
) -> ev.Deed:
    throw = duality.roll_duality if step.state.sheets[who].kind == PC else roll_d20
    return throw(step, who, c, "reaction", base, against)


def _start_effort(step: OpenStep, c: cmd.Move | cmd.Clear, trait: str | None, rule: str) -> None:
    """An adversary spends its spotlight, and a PC makes an action roll."""
    if step.state.sheets[c.actor].kind != PC:
        spotlight.take_spotlight(step, c.actor)
        rolls = has_roll_clauses(c) or c.using or c.effect_roll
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


def _effort(step: OpenStep, c: cmd.Move | cmd.Clear, trait: str | None) -> None:
    if step.state.sheets[c.actor].kind != PC:
        _made(step, c, None)
        return
    against = [checks.difficulty(step.state, c, c.difficulty)]
    base = checks.trait_modifier(step.state, c.actor, trait)
    deeds.rolled(step, action_roll(step, c.actor, c, "action", base, against))


@deeds.goes_on(cmd.Move, cmd.Clear)
def _made(step: OpenStep, c: cmd.Move | cmd.Clear, deed: ev.Deed | None) -> None:
    success = deed is None or deed.check.success
    if deed:
        reap(step, deed.check)
    if success and isinstance(c, cmd.Move):
        step.emit(ev.Repositioned(c.actor, c.to, c.other, c.band))
        if not c.unseen:
            conditions.reveal(step, c.actor)
    elif success and isinstance(c, cmd.Clear):
        held = conditions.stacks(step.state, c.actor, c.condition)
        conditions.end(step, c.actor, [each for each in held if each.temporary])
    by_hand.after_roll(step, c.actor, c, success)
    if deed:
        finish(step, deed.check)


@decides(cmd.Move)
def move(step: OpenStep, c: cmd.Move) -> None:
    check_can_act(step.state, c.actor)
    position.check_free_to_move(step, c.actor)
    standing.check_free_to(MACHINE, step, c.actor, "act")
    if c.other:
        position.check_moves_by_band(step.state, c.actor, c.other)
        afar = ranges.band_between(step.state, c.actor, c.other) == OUT_OF_RANGE
        if afar and c.band == "melee" and step.state.sheets[c.actor].kind != PC:
            message = msg("{other} is out of range, and a move goes up to Very Far.", other=c.other)
            step.out_of_order(Refused("dh.movement", message))
    _start_effort(step, c, "agility", "dh.movement")
    _effort(step, c, "agility")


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
    _effort(step, c, c.trait)
