"""A fight's sides, length and resources, and policies."""

from collections.abc import Iterator, Set

from engine.events import daggerheart as ev
from engine.games.daggerheart.policy import staging, usage
from engine.games.daggerheart.policy.battle_points import battle_points
from engine.games.daggerheart.policy.random_plays import plays
from engine.games.daggerheart.policy.repertoire import is_blank, is_played, passages_of
from engine.games.daggerheart.policy.sensible import Sensible
from engine.kernel.messages import Message, all_of, msg
from engine.simulation.tactics import Finding, Tactics
from engine.state.daggerheart import GM, PARTY, Combat

ADVERSARIES = "adversaries"


def unplayed(state: Combat) -> Iterator[Message]:
    held = [(who, passage) for who in state.sheets for passage in passages_of(state, who)]
    if blank := dict.fromkeys(p.name for _, p in held if is_blank(p)):
        yield msg("With no dice or effects, these do nothing: {names}.", names=all_of(blank))
    skipped = (p.name for who, p in held if not (is_blank(p) or is_played(state, who, p)))
    if names := dict.fromkeys(skipped):
        yield msg("The policy cannot tell when to use these: {names}.", names=all_of(names))


def findings(state: Combat, distance: str | None, seen: Set[str]) -> Iterator[Finding]:
    yield staging.opening(state, distance)
    yield from battle_points(state)
    yield from usage.usage(state, seen)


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
    distances=tuple(staging.GAPS),
    placings=staging.placings,
    shown=usage.shown,
    findings=findings,
)
