"""A fight's sides, length and resources, and what the random policy plays."""

from collections.abc import Iterable, Iterator

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.moves import UNLISTED, offers
from engine.games.daggerheart.policy.efforts import efforts
from engine.games.daggerheart.policy.kits import Way, foes_of, kit_of
from engine.games.daggerheart.policy.sensible import GM_TAKES, Sensible, idle_allies
from engine.games.daggerheart.rules.trigger_tests import is_up
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.offers import Offer, changed, covers
from engine.kernel.records import Command
from engine.simulation.tactics import Tactics
from engine.state.daggerheart import GM, PARTY, STANDING, Combat

ADVERSARIES = "adversaries"


_NEVER = (cmd.Leave, cmd.Return, cmd.Downtime, cmd.GmRest, cmd.GmSession, cmd.GmTick)


def plays(state: Combat) -> list[Command]:
    actors = (who for who in state.sheets if _may_act(state, who))
    return [command for offer in offers(state, actors) for command in _of(state, offer)]


def _of(state: Combat, offer: Offer) -> Iterable[Command]:
    """Of an offer, what carries the fight on against foes."""
    command = offer.command
    if isinstance(command, cmd.Attack | cmd.Use):
        return _aimed(state, offer, command)
    if state.questions:
        return offer.commands()
    if isinstance(command, cmd.Try | cmd.Move | cmd.Clear):
        found = efforts(state, command.actor, foes_of(state, command.actor))
        return (effort for effort in found if covers(offer, effort, UNLISTED))
    if isinstance(command, cmd.TagTeam):
        foes = foes_of(state, command.actor)[:1]
        return (each for each in offer.commands() if each.target in foes)  # type: ignore[attr-defined]
    if isinstance(command, cmd.GmTake):
        # Only a PC's roll hands the Spotlight over by itself.
        return [] if state.pcs(STANDING) else [GM_TAKES]
    return () if isinstance(command, (*_NEVER, cmd.React)) else offer.commands()


def _may_act(state: Combat, who: str) -> bool:
    sheet = state.sheets[who]
    if sheet.is_ally:
        return state.spotlight != GM and who in idle_allies(state)
    return is_up(state, who) and (state.spotlight == GM) == (sheet.side != PARTY)


def _aimed(state: Combat, offer: Offer, command: cmd.Attack | cmd.Use) -> Iterator[Command]:
    who, is_attack = command.actor, isinstance(command, cmd.Attack)
    for way in _ways(state, who):
        if way.is_meant_by(command) and is_attack == bool(way.weapon):
            aims = offer.picks[0].values
            if not way.needs_targets and None in aims:
                yield command
            for first in (each for each in aims if way.needs_targets and isinstance(each, str)):
                if state.vitals[first].status == STANDING and way.may_aim_at(state, who, first):
                    yield changed(command, targets=way.aimed_at(state, who, first))


def _ways(state: Combat, who: str) -> list[Way]:
    causes = [asked.cause for asked in state.questions if asked.who == who]
    features = [cause.feature for cause in causes if isinstance(cause, ev.TriggerOffered)]
    return [Way(state, who, f.weapon, f) for f in features] or kit_of(state, who).ways


def unplayed(state: Combat) -> Iterator[Message]:
    features = [feature for sheet in state.sheets.values() for feature in sheet.features]
    if blank := dict.fromkeys(f.name for f in features if not (f.weapon or f.effects)):
        yield msg("With no dice or effects, these do nothing: {names}.", names=all_of(blank))
    skipped = (
        feature.name
        for who in state.sheets
        for feature in kit_of(state, who).unplayed
        if feature.weapon or feature.effects
    )
    if names := dict.fromkeys(skipped):
        yield msg("The policy cannot tell when to use these: {names}.", names=all_of(names))


TACTICS = Tactics(
    side_of=lambda state, who: PARTY if state.sheets[who].side == PARTY else ADVERSARIES,
    side_names={PARTY: msg("the party"), ADVERSARIES: msg("the adversaries")},
    can_die=lambda side: side == PARTY,
    begun=lambda state: bool(state.acted or state.questions or state.spotlight == GM),
    unit="action_rolls",
    unit_label=msg("Action rolls"),
    beat=ev.PCActed,
    resources=("hp-marked", "stress-marked", "armor-marked", "hope", "scars"),
    fight_resources=("fear",),
    plays=plays,
    sensible=Sensible,
    unplayed=unplayed,
)
