"""What the random policy picks among: the offers that are in turn and aimed at foes."""

from collections.abc import Iterable, Iterator, Sequence

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart import paths
from engine.games.daggerheart.moves import UNLISTED, actions_of, gm_moves, offers
from engine.games.daggerheart.policy import answers
from engine.games.daggerheart.policy.efforts import efforts
from engine.games.daggerheart.policy.kits import Way, can_pay, foes_of, kit_of
from engine.games.daggerheart.policy.sensible import GM_TAKES, idle_allies
from engine.games.daggerheart.rules import questions
from engine.games.daggerheart.rules.base import can_be_attacked, is_up
from engine.kernel.offers import Offer, covers
from engine.kernel.records import Command
from engine.kernel.seats import actor_of
from engine.state.daggerheart import DEATH_MOVE, GM, PARTY, STANDING, Asked, Combat


def plays(state: Combat) -> list[Command]:
    """A seed's runs depend on this order."""
    if state.questions:
        return _answers(state, questions.active(state)[0])
    if state.spotlight == GM:
        actors = [w for w, sheet in state.sheets.items() if sheet.side != PARTY and is_up(state, w)]
    else:
        actors = state.pcs(STANDING) + idle_allies(state)
    own = {who: list(actions_of(state, who)) for who in actors}
    found = list(_openings(state, own))
    for who, offered in own.items():
        for way in kit_of(state, who).ways:
            found += _aimed(state, who, way, offered)
        found += _among(offered, efforts(state, who, foes_of(state, who)))
    return found


def _among(offered: Sequence[Offer], commands: Iterable[Command]) -> list[Command]:
    return [c for c in commands if any(covers(offer, c, UNLISTED) for offer in offered)]


def _openings(state: Combat, own: dict[str, list[Offer]]) -> Iterator[Command]:
    """The GM's moves with the Spotlight, and Tag Teams."""
    gms = list(gm_moves(state))
    if state.spotlight == GM:
        yield from _among(gms, [cmd.GmPass(), *map(cmd.GmSpotlight, own)])
        return
    yield from _among(gms, [cmd.GmInterrupt()] if state.fear else [])
    for who in (who for who in own if who not in state.scene.tag_teamed):
        for offer in (each for each in own[who] if isinstance(each.command, cmd.TagTeam)):
            partners = (str(partner) for partner in offer.picks[0].values if partner != who)
            foes = foes_of(state, who)[:1]
            yield from (cmd.TagTeam(who, partner, foe) for partner in partners for foe in foes)
    # Only a PC's roll hands the Spotlight over by itself.
    yield from _among(gms, [] if state.pcs(STANDING) else [GM_TAKES])


def _aimed(state: Combat, who: str, way: Way, offered: Sequence[Offer]) -> Iterator[Command]:
    if way.feature and not can_pay(state, who, way.feature):
        return
    if not way.needs_targets:
        yield from _among(offered, [way.command(who, ())])
        return
    for first in state.vitals if way.tends else foes_of(state, who):
        path = paths.path_to(state, who, first, way.reach) if first != who else False
        if path is not None and way.may_aim_at(state, who, first):
            yield from _among(offered, [way.command(who, way.aimed_at(state, who, first), path)])


def _answers(state: Combat, asked: Asked) -> list[Command]:
    who, cause, offered = asked.who, asked.cause, list(offers(state))
    if asked.kind == DEATH_MOVE:
        return [offer.command for offer in offered if actor_of(offer.command) == who]
    if isinstance(cause, ev.ChoiceOffered):
        return _among(offered, (cmd.Choose(who, each.who) for each in cause.candidates))
    if isinstance(cause, ev.TriggerOffered) and not cause.required:
        named = [other for other in cause.targets if can_be_attacked(state, other)]
        uses = answers.trigger_uses(state, cause, named or foes_of(state, who))
        return _among(offered, [*uses, cmd.Pass(who)])
    # The sensible answer, and then declining.
    declines = isinstance(cause, ev.ArmorOffered) and answers.marks_armor(state, cause)
    return _among(offered, [*answers.answer(state, asked), *([cmd.Pass(who)] if declines else [])])
