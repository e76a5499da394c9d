"""The answers that need no weighing: armor, minions, Tag Teams, death moves, and declining."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from engine.abilities import choices
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart import paths
from engine.games.daggerheart.policy import lines
from engine.games.daggerheart.policy.kits import foes_of, hp_left, kit_of
from engine.games.daggerheart.rules import hope, minions, questions, ranges
from engine.games.daggerheart.rules.slots import most_slots
from engine.kernel.errors import Refused
from engine.kernel.records import Command
from engine.state.daggerheart import ARMOR, DEATH_MOVE, FEAR, STANDING, UNCONSCIOUS, Asked, Combat

_armor, _pass = lru_cache(maxsize=1024)(cmd.Armor), lru_cache(maxsize=1024)(cmd.Pass)


def answer(state: Combat, asked: Asked) -> Sequence[Command]:
    """In order of preference."""
    who, cause = asked.who, asked.cause
    if asked.kind == ARMOR:
        assert isinstance(cause, ev.ArmorOffered)
        slots = _slots(state, cause)
        return (_armor(who, slots), _pass(who)) if slots else (_pass(who),)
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
    default = questions.default_for(asked)
    # These come of an ability that is already paid for.
    if isinstance(cause, ChoiceAsked) and cause.kind in (choices.OPTION, choices.WHOM):
        return (*lines.for_choice(state, cause), *([default] if default else []))
    return (default,) if default else ()


def _slots(state: Combat, offer: ev.ArmorOffered) -> int:
    """As many as the rules and abilities allow."""
    if state.vitals[offer.who].status != STANDING:
        return 0
    more = offer.hold.wound.blow.slots if offer.hold and offer.hold.wound else 0
    return most_slots(state, offer.who, offer.direct, offer.hp, more)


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
            if path is not None and way.hurts(state, foe):
                yield way.command(foe, path)
                return
