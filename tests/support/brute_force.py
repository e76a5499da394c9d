"""Odds the slow way: every face of every die through the real rules, with nothing merged.

It shares no code with `engine.odds`, and knows nothing of what a rule reads from its dice.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

from attrs import evolve

from engine import Die, NeedsDice, Refused, Roll
from engine.commands import daggerheart as dh
from engine.commands import stand
from engine.games.daggerheart.rules.questions import addressed
from engine.kernel.intents import Intent
from engine.kernel.steps import decide, implied_by
from engine.script.lines import read_intent
from engine.script.scan import Names
from engine.state.daggerheart import Combat as Daggerheart


class TooMany(Exception):
    pass


def answering(defence):
    """The table's answers under a defence. One that the rules refuse gives way to the default."""
    reactions = {"block": stand.Block, "dodge": stand.Dodge, "counter": stand.Counter}

    def answer(state, default):
        if default is None:
            for q in (q for q in state.questions if q.kind == "choice"):
                if isinstance(state, Daggerheart):
                    return dh.Use(q.who, q.name, picks=q.cause.choices[: q.cause.count])
            offers = [q.cause for q in state.questions if q.kind == "tag-team"]
            return offers and dh.Choose(offers[0].who, max(offers[0].candidates, key=_worth).who)
        if defence in reactions:
            return reactions[defence](default.actor)
        if defence == "armor":
            return dh.Armor(default.actor)
        asked = addressed(state, default) if defence.startswith("use ") else None
        if asked and asked.name == defence.removeprefix("use "):
            if asked.kind == "trigger" and asked.cause.feature.weapon:
                return dh.Attack(asked.who, asked.cause.targets, weapon=asked.name)
            return dh.Use(asked.who, asked.name)
        return default

    return answer


def _worth(roll):
    return roll.result.critical, roll.result.success, roll.tone == "hope"


def every_end(fight, line, answer, most=30_000):
    """The state before the line, and the chance, events and last state of each way it can go."""
    system, state = fight._history.game, fight._history.state
    state = evolve(state, table=evolve(state.table, seed=None))
    intent = read_intent(line, Names(system, state))
    while command := implied_by(system, state, intent.command):
        state = decide(system, state, Intent(command)).state
    ends, waiting, runs = [], [(Fraction(1), (), state, intent, intent)], 0
    while waiting:
        chance, events, now, current, otherwise = waiting.pop()
        runs += 1
        try:
            step = decide(system, now, current)
        except NeedsDice as needs:
            if runs + len(waiting) + prod(needs.sides) > most:
                raise TooMany from None
            for faces in product(*(range(1, size + 1) for size in needs.sides)):
                dice = tuple(Die(*pair, "table") for pair in zip(needs.sides, faces, strict=True))
                fuller = evolve(current, given=(*current.given, Roll(needs.purpose, dice)))
                waiting.append((chance / prod(needs.sides), events, now, fuller, fuller))
            continue
        except Refused:
            if current is otherwise:
                raise
            waiting.append((chance, events, now, otherwise, otherwise))
            continue
        events, now = (*events, *step.events), step.state
        default = system.default(now) if now.questions else None
        if command := now.questions and answer(now, default):
            chosen = Intent(command)
            waiting.append((chance, events, now, chosen, Intent(default) if default else chosen))
        else:
            ends.append((chance, events, now))
    return state, ends


def spread(ends, measure):
    """The chance of each value of `measure(events, state)`."""
    found = defaultdict(Fraction)
    for chance, events, state in ends:
        found[measure(events, state)] += chance
    return dict(found)


def named(events, *names):
    return [event for event in events if type(event).__name__ in names]


def assert_same(fight, defence, start, ends):
    """Every field of everyone, and the harm to each, as the slow way finds them."""
    system = fight._history.game
    if defence.rolls and defence.rolls[0].kind == "initiative":
        for roll in defence.rolls:
            slow = spread(ends, lambda _, state, who=roll.who: str(state.order.index(who) + 1))
            assert {place: p for place, p in roll.outcomes.items() if p} == slow
        return
    reported = {(change.who, change.field): dict(change.after) for change in defence.changes}
    for who in (None, *start.vitals):

        def fields(_, state, who=who):
            own = system.describe_combatant(state, who) if who else system.describe_fight(state)
            return tuple(own.items())

        before, after = dict(fields((), start)), spread(ends, fields)
        for field, value in before.items():
            slow = spread([(p, (), dict(own)) for own, p in after.items()], _getting(field))
            assert reported.get((who, field), {value: 1}) == slow, (who, field)
        if who:
            _assert_same_harm(defence.targets.get(who), who, start, ends)
    for roll in defence.rolls:
        if roll.kind in ("attack", "counter"):
            slow = spread(ends, lambda events, _, roll=roll: _first_attack(events, roll))
            hit = slow.get((True, False), 0) + slow.get((True, True), 0)
            assert roll.made == 1 - slow.get(None, 0)
            assert roll.outcomes["hit"] * roll.made == hit
            assert roll.outcomes["critical"] * roll.made == slow.get((True, True), 0)


def _getting(field):
    return lambda _, fields: fields[field]


def _assert_same_harm(harm, who, start, ends):
    def damage(events, _):
        own = named(events, "DamageTaken", "HPLost", "DURAbsorbed")
        return sum(getattr(e, "absorbed", None) or e.amount for e in own if e.who == who)

    def hp(state):
        vitals = state.vitals[who]
        return (vitals.hp or 0) if hasattr(vitals, "hp") else -vitals.hp_marked

    lost = spread(ends, lambda _, state: hp(start) - hp(state))
    assert (harm.damage if harm else {0: 1}) == spread(ends, damage)
    assert harm.hp_lost == lost if harm else max(lost) <= 0
    if harm and start.vitals[who].status == "standing":
        down = spread(ends, lambda _, state: state.vitals[who].status != "standing")
        assert harm.felled == down.get(True, 0)


def _first_attack(events, roll):
    for e in named(events, "HitRolled"):
        if (e.attacker, e.target) == (roll.who, roll.target):
            return e.hit, e.critical
    for e in named(events, "DualityRolled", "AdversaryRolled", "RollChosen", "RollSettled"):
        e = getattr(e, "check", e)
        if getattr(e, "provisional", False):
            continue
        if e.who == roll.who and not hasattr(e, "results"):
            return e.success, e.tone == "critical"
        if e.who == roll.who and e.kind == "attack":
            for result in (r for r in e.results if r.target == roll.target):
                return result.success, result.critical
    return None
