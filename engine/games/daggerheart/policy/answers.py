"""Sensible answers: armor, minions, triggers, Tag Teams and death moves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart import paths
from engine.games.daggerheart.abilities import released
from engine.games.daggerheart.policy.kits import Way, can_pay, foes_of, hp_left, kit_of
from engine.games.daggerheart.policy.worth import worth
from engine.games.daggerheart.rules import (
    hope,
    minions,
    questions,
    ranges,
)
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.resistance import guard_against
from engine.games.daggerheart.rules.slots import most_slots
from engine.kernel.errors import Refused
from engine.kernel.records import Command
from engine.state.daggerheart import DEATH_MOVE, FEAR, STANDING, UNCONSCIOUS, Asked, Combat

_armor, _pass = lru_cache(maxsize=1024)(cmd.Armor), lru_cache(maxsize=1024)(cmd.Pass)


def answer(state: Combat, asked: Asked) -> Sequence[Command]:
    who, cause = asked.who, asked.cause
    if isinstance(cause, ev.ArmorOffered):
        slots = marks_armor(state, cause)
        return (_armor(who, slots) if slots else _pass(who),)
    if asked.kind == DEATH_MOVE:
        return (_death_move(state, who),)
    if isinstance(cause, ev.ChoiceOffered):
        best = max(cause.candidates, key=_merit)
        return (cmd.Choose(who, best.who),)
    if isinstance(cause, ev.SpillOffered):
        felled = [other for other in foes_of(state, who) if _spills_to(state, cause, other)]
        return (*[cmd.Also(who, tuple(felled[: cause.count]))] * bool(felled), _pass(who))
    if isinstance(cause, ev.BlazeBegan):
        return (*_last_deeds(state, who), _pass(who))
    if isinstance(cause, ev.TriggerOffered) and not cause.required:
        return (*_on_trigger(state, cause), _pass(who))
    default = questions.default_for(asked)
    return (default,) if default else ()


def marks_armor(state: Combat, offer: ev.ArmorOffered) -> int:
    """As many slots as the rules allow."""
    standing = state.vitals[offer.who].status == STANDING
    return most_slots(state, offer.who, offer.direct, offer.hp) if standing else 0


def _merit(candidate: ev.Candidate) -> tuple[bool, bool, bool]:
    return candidate.result.success, candidate.result.critical, candidate.tone != FEAR


def _spills_to(state: Combat, offer: ev.SpillOffered, who: str) -> bool:
    try:
        minions.check_spills_to(state, offer, who)
    except Refused:
        return False
    return ranges.reaches(state, offer.who, who, offer.reach)


def _death_move(state: Combat, who: str) -> Command:
    """Avoid death while an ally fights on. The last one up takes a chance to save the rest."""
    foes = foes_of(state, who)
    if not foes or (state.pcs(STANDING) and hope.most_hope(state.vitals[who].scars + 1)):
        return cmd.AvoidDeath(who)
    if len(foes) == 1 and not state.pcs(STANDING) and any(_last_deeds(state, who)):
        left = hp_left(state, foes[0])
        # Any damage marks 1 HP, so the last foe is sure to fall and the unconscious are safe.
        if left == 1 and len(state.pcs(UNCONSCIOUS)) > 1:
            return cmd.BlazeOfGlory(who)
    return cmd.RiskItAll(who)


def _last_deeds(state: Combat, who: str) -> Iterator[Command]:
    for foe in sorted(foes_of(state, who), key=partial(hp_left, state)):
        for way in kit_of(state, who).weapons:
            path = paths.path_to(state, who, foe, way.reach)
            if path is not None and not is_immune(state, foe, way):
                yield way.command(who, (foe,), path)
                return


def is_immune(state: Combat, foe: str, way: Way) -> bool:
    sheet = state.sheets[foe]
    if not (sheet.immune and way.weapon):
        return False
    return guard_against(state, foe, way.weapon.types) == "immune"


def _on_trigger(state: Combat, offer: ev.TriggerOffered) -> Iterator[Command]:
    """Take any trigger that does more good than harm."""
    who, feature = offer.who, offer.feature
    if not can_pay(state, who, feature):
        return
    named = [other for other in offer.targets if can_be_attacked(state, other)]
    if feature.aim or not named:
        named += [other for other in state.vitals if can_be_attacked(state, other)]
    blow = kit_of(state, who).blow
    ranked = [
        (worth(state, who, feature, getattr(command, "targets", ()), blow), command)
        for command in trigger_uses(state, offer, named)
    ]
    good, best = max(ranked, key=lambda pair: pair[0], default=(0.0, None))
    if best and good > 0:
        yield best


def trigger_uses(
    state: Combat, offer: ev.TriggerOffered, firsts: Sequence[str]
) -> Iterator[Command]:
    who, feature = offer.who, offer.feature
    way = Way(state, who, feature.weapon, feature)
    if not way.needs_targets:
        yield way.command(who, ())
    elif not (feature.aim or feature.weapon) and offer.targets:
        yield way.command(who, tuple([t for t in offer.targets if can_be_attacked(state, t)]))
    else:
        answered = (
            offer.targets if released.as_used(feature).answers and not feature.aim else firsts
        )
        for first in [first for first in firsts if first in answered]:
            if way.may_aim_at(state, who, first) and ranges.reaches(state, who, first, way.reach):
                yield way.command(who, way.aimed_at(state, who, first))
