"""A Daggerheart-compatible fight's sides, length and resources, and the commands worth trying."""

from collections.abc import Iterator

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.policy import answers, paths
from engine.games.daggerheart.policy.kits import foes_of, kit_of
from engine.games.daggerheart.policy.sensible import GM_TAKES, Sensible, idle_allies
from engine.games.daggerheart.rules import costs, questions
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.trigger_tests import is_up
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.records import Command
from engine.simulation.tactics import Tactics
from engine.state.daggerheart import DEATH_MOVE, GM, PARTY, STANDING, Asked, Combat

ADVERSARIES = "adversaries"


def candidates(state: Combat) -> list[Command]:
    if state.questions:
        return list(_answers(state, questions.active(state)[0]))
    if state.spotlight == GM:
        actors = [w for w, sheet in state.sheets.items() if sheet.side != PARTY and is_up(state, w)]
        found: list[Command] = [cmd.GmPass(), *(cmd.GmSpotlight(who) for who in actors)]
    else:
        actors = state.pcs(STANDING)
        found = [cmd.GmInterrupt()] if state.fear else []
        found += [
            cmd.TagTeam(who, partner, foe)
            for who in actors
            if who not in state.scene.tag_teamed
            for partner in actors
            if partner != who
            for foe in foes_of(state, who)[:1]
        ]
        # Only a PC's roll hands the Spotlight over by itself.
        found += [] if actors else [GM_TAKES]
        actors += idle_allies(state)
    for who in actors:
        found += _actions(state, who)
    return found


def _actions(state: Combat, who: str) -> Iterator[Command]:
    kit, foes = kit_of(state, who), foes_of(state, who)
    for way in kit.ways:
        if way.feature and not costs.can_pay(state, who, way.feature):
            continue
        if not way.needs_targets:
            yield way.command(who, ())
            continue
        for first in state.vitals if way.tends else foes:
            path = paths.path_to(state, who, first, way.reach) if first != who else False
            if path is not None and way.may_aim_at(state, who, first):
                yield way.command(who, way.aimed_at(state, who, first), path)
    yield from paths.efforts(state, who, foes)


def _answers(state: Combat, asked: Asked) -> Iterator[Command]:
    who, cause = asked.who, asked.cause
    if asked.kind == DEATH_MOVE:
        yield from (cmd.BlazeOfGlory(who), cmd.AvoidDeath(who), cmd.RiskItAll(who))
    elif isinstance(cause, ev.ChoiceOffered):
        yield from (cmd.Choose(who, candidate.who) for candidate in cause.candidates)
    elif isinstance(cause, ev.TriggerOffered) and not cause.required:
        named = [other for other in cause.targets if can_be_attacked(state, other)]
        yield from answers.trigger_uses(state, cause, named or foes_of(state, who))
        yield cmd.Pass(who)
    else:
        # The sensible answer, and then declining.
        yield from answers.answer(state, asked)
        if isinstance(cause, ev.ArmorOffered) and answers.marks_armor(state, cause):
            yield cmd.Pass(who)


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
    sensible=Sensible,
    unplayed=unplayed,
)
