"""Sentences for damage, healing, conditions, Dying and death."""

from engine.events import stand as ev
from engine.games.stand.story.words import condition_name, tells
from engine.kernel.messages import Keyword, joined, msg
from engine.narration.phrases import (
    MAJOR,
    QUIET,
    TURN,
    Said,
    faces,
    plus,
    sentences,
)
from engine.state.stand import Combat, points


def _hits(e: ev.HitsDealt) -> object:
    """Each hit's dice and what they gave."""
    if not e.per_hit:
        return msg("{n} as written", n=e.amount - (e.power_bonus or 0))
    if e.roll is None:
        return joined(e.per_hit, " + ")
    dice, size = e.roll.dice, len(e.formula.pool())
    throws: list[object] = [faces(dice[n : n + size], "") for n in range(0, len(dice), size)]
    if e.mode == "advantage":
        pairs = zip(throws[::2], throws[1::2], strict=True)
        throws = [msg("{first} or {last}", first=first, last=last) for first, last in pairs]
    elif e.hits == 1 or (size == 1 and not e.formula.flat):
        return sentences(faces(dice), e.formula.flat and plus(e.formula.flat))
    flat = f" {e.formula.flat:+}" if e.formula.flat else ""
    each = zip(e.per_hit, throws, strict=True)
    return joined((joined([value, " (", throw, flat, ")"], "") for value, throw in each), " + ")


@tells(ev.HitsDealt)
def hits_dealt(e: ev.HitsDealt, _: Combat) -> object:
    names: dict[str, object] = {"n": e.hits, "dice": e.formula}
    opening = {
        "advantage": msg("Damage, {n} × {dice} with advantage:", **names),
        "maximum": msg("Damage, {n} × {dice} at the maximum:", **names),
    }.get(e.mode) or msg("Damage, {n} × {dice}:", **names)
    power = None if e.power_bonus is None else plus(e.power_bonus, msg("Power"))
    one_number = e.mode != "plain" or (len(e.formula.pool()) <= 1 and not e.formula.flat)
    if power is None and (not e.per_hit or (one_number and e.per_hit == (e.amount,))):
        return sentences(opening, joined([_hits(e), "."], ""))
    return sentences(opening, _hits(e), power, f"= {e.amount}.")


@tells(ev.DamageWritten)
def damage_written(e: ev.DamageWritten, _: Combat) -> object:
    if e.amount is None:
        return Said(QUIET, msg("The record gives no number for the damage."))
    return msg("The damage is {n}, as written.", n=e.amount)


def _because(words: object, reason: str | None) -> object:
    return joined([words, *([": ", reason.rstrip(".")] if reason else []), "."], "")


@tells(ev.DamageRuled)
def damage_ruled(e: ev.DamageRuled, _: Combat) -> object:
    if e.amount is None:
        return _because(msg("The GM deals damage to {target}", target=e.target), e.reason)
    return _because(
        msg("The GM deals {n} damage to {target}", n=e.amount, target=e.target), e.reason
    )


@tells(ev.HealingRuled)
def healing_ruled(e: ev.HealingRuled, _: Combat) -> object:
    amount, what = (
        points(e.amount) if e.resource in ("est", "ene") else e.amount,
        e.resource.upper(),
    )
    words = msg("The GM restores up to {n} of {who}'s {what}", n=amount, who=e.who, what=what)
    return _because(words, e.reason)


@tells(ev.HarmTold)
def harm_told(e: ev.HarmTold, _: Combat) -> object:
    if e.kills:
        return msg("As the table wrote, it brings {who} down.", who=e.who)
    return msg("As the table wrote, it costs {who} {n} HP.", who=e.who, n=e.marks)


@tells(ev.DamageUndivided)
def damage_undivided(e: ev.DamageUndivided, _: Combat) -> object:
    return msg("How the {n} is split between {who}'s DUR and HP is unknown.", n=e.amount, who=e.who)


@tells(ev.ConditionApplied)
def condition_applied(e: ev.ConditionApplied, _: Combat) -> object:
    label = e.label
    facts = [
        label.temporary and Keyword("temporary"),
        label.special,
        label.stacking and Keyword("stacking"),
        label.turns and msg("for {n} {n:turn|turns}", n=label.turns),
    ]
    more = joined([" (", joined(filter(None, facts)), ")"], "") if any(facts) else ""
    return msg(
        "{who} is under the condition {name}{more}.",
        who=e.who,
        name=condition_name(label.name),
        more=more,
    )


@tells(ev.ConditionLifted)
def condition_lifted(e: ev.ConditionLifted, state: Combat) -> object:
    names: dict[str, object] = {"who": e.who, "name": condition_name(e.name)}
    if sum(label.name == e.name for label in state.vitals[e.who].conditions) > 1:
        return msg("{who} loses one stack of the condition {name}.", **names)
    return msg("{who} is free of the condition {name}.", **names)


@tells(ev.DamageBlocked)
def damage_blocked(e: ev.DamageBlocked, _: Combat) -> object:
    return msg("The block cuts 80%: {incoming} becomes {left}.", incoming=e.incoming, left=e.left)


@tells(ev.DURAbsorbed)
def dur_absorbed(e: ev.DURAbsorbed, state: Combat) -> object:
    stand = state.sheets[e.who].stand
    words = msg("{stand} absorbs {n}.", stand=stand.name if stand else e.who, n=e.absorbed)
    return sentences(words, e.overflow and msg("The other {n} {n:goes|go} through.", n=e.overflow))


@tells(ev.HPLost)
def hp_lost(e: ev.HPLost, _: Combat) -> object:
    return msg("{who} loses {n} HP.", who=e.who, n=e.amount)


@tells(ev.DyingStarted)
def dying_started(e: ev.DyingStarted, _: Combat) -> object:
    return Said(MAJOR, msg("{who} is Dying, at HP {hp}.", who=e.who, hp=e.hp))


@tells(ev.DyingTurnPassed, ev.DyingCountSet)
def dying_counted(e: ev.DyingTurnPassed, _: Combat) -> object:
    style = TURN if isinstance(e, ev.DyingTurnPassed) else QUIET
    return Said(style, msg("{who} lies Dying: turn {n} of 3", who=e.who, n=e.count))


@tells(ev.Revived)
def revived(e: ev.Revived, _: Combat) -> object:
    if e.ally:
        return Said(MAJOR, msg("{ally} raises {who}.", ally=e.ally, who=e.who))
    return Said(MAJOR, msg("{who} stands again.", who=e.who))


@tells(ev.Died)
def died(e: ev.Died, _: Combat) -> object:
    if e.limit is None:
        return Said(MAJOR, msg("Nobody saved {who}, who dies.", who=e.who))
    return Said(
        MAJOR,
        msg(
            "{who} dies at once: HP is {hp}, and the death limit is {limit}.",
            who=e.who,
            hp=e.hp,
            limit=e.limit,
        ),
    )
