"""Damage on its way: what the dealer's abilities add, the block, and what stops or turns it."""

from collections.abc import Callable

from attrs import evolve

from engine.abilities import replacements
from engine.abilities.calls import Call
from engine.abilities.costs import afresh
from engine.abilities.hooks import Happening
from engine.abilities.phrases import Phrase
from engine.abilities.replacements import Changed
from engine.abilities.vocabulary import EFFECT
from engine.events import stand as ev
from engine.events.abilities import OnOffer
from engine.games.stand.rules import damage, harm, hooks
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.harm import Span, Told
from engine.games.stand.rules.hooks import DEALS, INCOMING, OUTGOING, TAKES
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.stand import Combat

RULE = "stand.changed-damage"
_UNTOLD = Told()
#: In a step's notes: whether the damage under way is a total that the table wrote.
_WHOLE = "whole"
_WOUNDS = "wounds", "wounded"


def amount_of(incoming: ev.Incoming) -> int | None:
    return Span(incoming.least, incoming.most).exact


def _change(call: Call, to: Callable[[int], int]) -> None:
    old: ev.Incoming = call.thing
    most = None if old.most is None else max(0, to(old.most))
    call.thing = new = evolve(old, least=max(0, to(old.least)), most=most)
    call.step.emit(ev.DamageChanged(call.who, call.name, amount_of(old), amount_of(new)))


def add_bonus(call: Call, amount: Phrase) -> None:
    """A written total has every bonus in it already, and so does not tell what the dice came to."""
    if not call.step.notes.get(_WHOLE):
        by = call.number(amount)
        _change(call, lambda before: before + by)
    elif damage.has_known_dice(call.thing.strike):
        message = msg("An ability changes this damage, so a total does not tell what was rolled.")
        hint = msg("Write the faces as they fell.")
        call.step.breach(Refused(RULE, message, hint, clause="damage_total"))


@WORDS.form(EFFECT, "reduce-damage", "reduce-damage <amount:amount>", needs=(OUTGOING, INCOMING))
def _reduce(call: Call, p: Phrase) -> None:
    by = call.count(p["amount"])
    _change(call, lambda amount: amount - by)


@WORDS.form(
    EFFECT, "halve-damage", "halve-damage [<down:!rounded-down>]", needs=(OUTGOING, INCOMING)
)
def _halve(call: Call, p: Phrase) -> None:
    _change(call, lambda amount: (amount + ("down" not in p)) // 2)


@WORDS.form(EFFECT, "redirect", "redirect [to <to:one>]", needs=(INCOMING,))
def _redirect(call: Call, p: Phrase) -> None:
    old, target = call.thing.target, call.one(p.get("to"))
    if target and target != old and MACHINE.is_present(call.state, target):
        call.step.emit(ev.DamageRedirected(call.who, call.name, old, target))
        call.thing = evolve(call.thing, target=target)


def _views(state: Combat, incoming: ev.Incoming) -> list[Happening]:
    source, target, strike = incoming.source, incoming.target, incoming.strike
    facts = {
        **(hooks.strike_facts(state, strike) if strike else {}),
        "with": (incoming.name,) if incoming.name else (),
        "damage": amount_of(incoming),
    }
    other = None if state.bodies[source] == state.bodies[target] else source
    if incoming.stage == TAKES:
        return [Happening(TAKES, target, other, facts)]
    return [Happening(DEALS, source, target, facts)] if strike else []


def _changed(step: OpenStep, incoming: ev.Incoming, told: Told, whole: bool) -> ev.Incoming | None:
    """After this stage's abilities. None if one is asked about."""
    if not MACHINE.waits_for(step.state, incoming.stage):
        return incoming
    step.notes[_WHOLE] = whole
    with afresh(step):
        new, done = replacements.apply(
            MACHINE, step, lambda now: _views(step.state, now), incoming, incoming.done
        )
    step.notes[_WHOLE] = False
    new = evolve(new, done=done)
    # The table's word on the harm leaves nothing to choose.
    found = [] if told else replacements.choosing(MACHINE, step, _views(step.state, new), done)
    if offer := hooks.next_offer(step, found, new.declined):
        step.emit(ev.AbilityOffered(offer.who, offer, waiting=new))
        return None
    return new


def take(
    step: OpenStep, incoming: ev.Incoming, offer: OnOffer, named: tuple[str, ...]
) -> ev.Incoming:
    """The damage once the owner has answered with the ability."""
    with afresh(step):
        new, done = replacements.take(MACHINE, step, offer, Changed(incoming, incoming.done), named)
    return evolve(new, done=done)


def arrive(
    step: OpenStep, incoming: ev.Incoming, told: Told = _UNTOLD, whole: bool = False
) -> ev.Incoming | None:
    """The damage as it lands, or None while it waits for an answer. `whole` is a written total."""
    if incoming.stage == DEALS:
        if (dealt := _changed(step, incoming, told, whole)) is None:
            return None
        incoming = _past_the_block(step, dealt)
    if (taken := _changed(step, incoming, told, False)) is not None:
        _suffer(step, taken, told)
    return taken


def _past_the_block(step: OpenStep, dealt: ev.Incoming) -> ev.Incoming:
    least, most = dealt.least, dealt.most
    if dealt.blocked and most is not None:
        rounding, amount = step.option("block-rounding"), amount_of(dealt)
        least, most = damage.after_block(least, rounding), damage.after_block(most, rounding)
        if amount is not None:
            step.emit(ev.DamageBlocked(step.state.bodies[dealt.target], amount, most, rounding))
    return ev.Incoming(dealt.source, dealt.target, dealt.name, least, most, TAKES, dealt.strike)


def _suffer(step: OpenStep, incoming: ev.Incoming, told: Told) -> None:
    source, target = incoming.source, incoming.target
    if hooks.in_play(step.state):
        step.emit(ev.DamageLanded(step.state.bodies[source], target))
    before, first = step.state, len(step.events)
    if incoming.strike:
        harm.harm(step, target, Span(incoming.least, incoming.most), told)
    else:
        harm.damage_body(step, target, incoming.least)
    untold = amount_of(incoming) is None and told.marks is None
    note_wound(step, before, first, (source, target), untold, incoming.name)


def note_wound(
    step: OpenStep,
    before: Combat,
    first: int,
    bodies: tuple[str, str],
    untold: bool,
    name: str | None = None,
) -> None:
    """Fire what follows from the damage that the events from `first` on have dealt.

    `bodies` are its source and its target. If it is `untold`, the record does not give its amount.
    """
    if not hooks.in_play(before):
        return
    source, who, events = bodies[0], before.bodies[bodies[1]], step.events[first:]
    lost = sum(e.amount for e in events if isinstance(e, ev.HPLost))
    facts = {"damage": lost or None, "with": (name,) if name else ()}
    if lost or step.state.vitals[who].status != before.vitals[who].status:
        hooks.both_ways(step, _WOUNDS, source, who, facts)
    elif untold or any(isinstance(e, ev.DamageUndivided) for e in events):
        hooks.doubt(step, _WOUNDS, source, who, facts)
    hooks.note_fall(step, before, who, source)
