"""What the random policy picks among: the offers that are in turn, with attacks aimed at foes."""

from collections.abc import Iterable, Iterator, Sequence

from engine.abilities import standing
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart import paths
from engine.games.daggerheart.moves import UNLISTED, actions_of, gm_moves, offers
from engine.games.daggerheart.policy import answers, lines, repertoire
from engine.games.daggerheart.policy.efforts import efforts
from engine.games.daggerheart.policy.kits import foes_of, kit_of
from engine.games.daggerheart.policy.lines import Line
from engine.games.daggerheart.policy.sensible import GM_TAKES, idle_allies
from engine.games.daggerheart.rules import questions
from engine.games.daggerheart.rules.base import is_up
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.spotlight import has_token
from engine.kernel.offers import Offer, covers
from engine.kernel.records import Command
from engine.kernel.seats import actor_of
from engine.state.daggerheart import DEATH_MOVE, GM, PARTY, STANDING, Asked, Combat


def plays(state: Combat) -> list[Command]:
    """A seed's runs depend on this order."""
    if state.questions:
        return _answers(state, questions.active(state))
    if state.spotlight == GM:
        actors = [w for w, sheet in state.sheets.items() if sheet.side != PARTY and is_up(state, w)]
    else:
        actors = state.pcs(STANDING) + idle_allies(state)
    own = {who: list(actions_of(state, who)) for who in actors}
    found = list(_openings(state, own))
    for who, offered in own.items():
        found += _among(offered, _deeds(state, who))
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
    if not any(_may_act(state, who) for who in state.pcs(STANDING)):
        yield from _among(gms, [GM_TAKES])


def _may_act(state: Combat, who: str) -> bool:
    return has_token(state, who) and not standing.forbidder(MACHINE, state, who, "act")


def _deeds(state: Combat, who: str) -> Iterator[Command]:
    """Each attack and use of an ability, and each roll with one thing that could be named on it."""
    foes, rolls = foes_of(state, who), list[Line]()
    for way in kit_of(state, who).weapons:
        for foe in foes:
            if (path := paths.path_to(state, who, foe, way.reach)) is not None:
                rolls.append(way.command(foe, path))
    yield from rolls
    for usable in repertoire.actions(state, who):
        uses = lines.for_action(state, usable, foes, every=True)
        yield from uses
        rolls += uses if usable.passage.rolls else ()
    for line in rolls if state.abilities.book.entries else ():
        for usable in repertoire.alterations(state, who, line.targets):
            yield from lines.naming(state, line, usable)


def _answers(state: Combat, open_now: Sequence[Asked]) -> list[Command]:
    asked, offered = open_now[0], list(offers(state))
    who, cause = asked.who, asked.cause
    if asked.kind == DEATH_MOVE:
        return [offer.command for offer in offered if actor_of(offer.command) == who]
    if isinstance(cause, ev.ChoiceOffered):
        return _among(offered, (cmd.Choose(who, each.who) for each in cause.candidates))
    alike = (each for each in open_now if each.cause == cause)
    uses = [line for each in alike for line in lines.for_question(state, each, every=True)]
    return _among(offered, dict.fromkeys([*uses, *answers.answer(state, asked)]))
