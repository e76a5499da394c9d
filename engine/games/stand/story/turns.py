"""Sentences for initiative, turns, moves and skills."""

from engine.events import stand as ev
from engine.games.stand.story.words import LABELS, tells
from engine.kernel.messages import joined, msg
from engine.kernel.rolls import Term
from engine.narration.phrases import (
    MAJOR,
    QUIET,
    ROUND,
    TURN,
    Said,
    arithmetic,
    plus,
    sentences,
    thrown,
)
from engine.state.stand import Combat, points


@tells(ev.InitiativeRolled)
def initiative_rolled(e: ev.InitiativeRolled, _: Combat) -> object:
    roll: object = e.total
    if e.roll and e.agi is not None:
        roll = arithmetic(thrown(e.roll), [Term("agi", e.agi)], e.total, LABELS)
    return msg("{who} rolls initiative: {roll}.", who=e.who, roll=roll)


@tells(ev.TieBreakRolled)
def tie_break_rolled(e: ev.TieBreakRolled, _: Combat) -> object:
    return msg("{who} rolls to break the tie: {roll}.", who=e.who, roll=thrown(e.roll))


@tells(ev.OrderSet)
def order_set(e: ev.OrderSet, _: Combat) -> object:
    return msg("The order is {order}.", order=joined(e.order))


@tells(ev.RoundReordered)
def round_reordered(e: ev.RoundReordered, _: Combat) -> object:
    return Said(QUIET, msg("This round alone goes {order}.", order=joined(e.order)))


@tells(ev.InitiativeChanged)
def initiative_changed(e: ev.InitiativeChanged, _: Combat) -> object:
    return None if e.other else msg("{who}'s initiative is now {total}.", who=e.who, total=e.total)


@tells(ev.TurnDelayed)
def turn_delayed(e: ev.TurnDelayed, _: Combat) -> object:
    return msg("{who} delays, and goes after {other} from now on.", who=e.who, other=e.other)


@tells(ev.TurnNoted)
def turn_noted(e: ev.TurnNoted, _: Combat) -> object:
    if e.kind == "delay":
        return msg("{who} delays.", who=e.who)
    return msg("{who} ends the turn.", who=e.who)


@tells(ev.CharacterLeft)
def character_left(e: ev.CharacterLeft, _: Combat) -> object:
    return Said(MAJOR, msg("{who} leaves the fight.", who=e.who))


@tells(ev.CharacterReturned)
def character_returned(e: ev.CharacterReturned, _: Combat) -> object:
    return Said(MAJOR, msg("{who} returns to the fight.", who=e.who))


@tells(ev.RoundStarted)
def round_started(e: ev.RoundStarted, _: Combat) -> object:
    return Said(ROUND, msg("Round {round}", round=e.round))


@tells(ev.TurnStarted)
def turn_started(e: ev.TurnStarted, _: Combat) -> object:
    if e.paid:
        return Said(
            TURN,
            msg(
                "{who}'s turn: {pa} PA, after {paid} went to reactions",
                who=e.who,
                pa=e.pa,
                paid=e.paid,
            ),
        )
    return Said(TURN, msg("{who}'s turn: {pa} PA", who=e.who, pa=e.pa))


@tells(ev.TurnEnded)
def turn_ended(e: ev.TurnEnded, _: Combat) -> object:
    return msg("{who} ends the turn.", who=e.who) if e.unspent else None


@tells(ev.Moved)
def moved(e: ev.Moved, _: Combat) -> object:
    if e.stride is None:
        return msg("{who} moves {metres} m.", who=e.who, metres=e.metres)
    return msg(
        "{who} moves {metres} m, at up to {stride} m for each PA.",
        who=e.who,
        metres=e.metres,
        stride=e.stride,
    )


@tells(ev.ActionTaken)
def action_taken(e: ev.ActionTaken, _: Combat) -> object:
    return msg("{who} acts: {text}.", who=e.who, text=e.text.rstrip("."))


@tells(ev.SkillPrepared)
def skill_prepared(e: ev.SkillPrepared, _: Combat) -> object:
    return msg("{who} prepares {skill}.", who=e.who, skill=e.skill)


@tells(ev.PreparationEnded)
def preparation_ended(e: ev.PreparationEnded, _: Combat) -> object:
    if e.cause == "used":
        return None
    return msg("{who}'s preparation of {skill} is lost.", who=e.who, skill=e.skill)


@tells(ev.SkillUsed)
def skill_used(e: ev.SkillUsed, _: Combat) -> object:
    skill = msg("{skill} (not on the sheet)", skill=e.skill) if e.improvised else e.skill
    if e.target:
        return msg("{who} uses {skill} on {target}.", who=e.who, skill=skill, target=e.target)
    return msg("{who} uses {skill}.", who=e.who, skill=skill)


@tells(ev.EffectRolled)
def effect_rolled(e: ev.EffectRolled, _: Combat) -> object:
    roll = sentences(thrown(e.roll), e.formula.flat and plus(e.formula.flat))
    return msg("{name} rolls {roll} = {n}.", name=e.skill, roll=roll, n=e.amount)


@tells(ev.EffectApplied)
def effect_applied(e: ev.EffectApplied, _: Combat) -> object:
    o = e.outcome
    if o.label:
        return None
    names: dict[str, object] = {"skill": o.skill, "who": e.who, "n": o.amount}
    if o.kind == "deal":
        return msg("{skill} deals {n} to {who}.", skill=o.skill, n=o.amount, who=o.target)
    if o.kind == "move":
        return msg("{skill} moves {who} {n} m.", **names)
    what, names["n"] = (o.resource or "").upper(), points(2 * o.amount + o.half)
    if o.resource == "pa" and o.kind == "gain":
        return msg("{skill} gives {who} up to {n} PA.", **names)
    if o.kind == "gain":
        return msg("{skill} restores up to {n} of {who}'s {what}.", what=what, **names)
    return msg("{skill} takes up to {n} of {who}'s {what}.", what=what, **names)
