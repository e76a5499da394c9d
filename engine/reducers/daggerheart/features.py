"""Reducers of features and countdowns."""

from engine.events import daggerheart as ev
from engine.events.abilities import AbilityGained
from engine.kernel.freezing import evolve
from engine.reducers import abilities
from engine.reducers.core import unchanged
from engine.reducers.daggerheart.base import ask, put, put_scene, reduces
from engine.state.daggerheart import REACTION, TRIGGER, Combat

reduces.update(abilities.reduces)
reduces(ev.EffectRolled, ev.DamageAltered, ev.DamageResisted, ev.GroupJoined, ev.RangeAssumed)(
    unchanged
)
reduces(ev.TriggerFired)(abilities.triggered)
reduces(ev.ChainEnded)(abilities.settled)
reduces(ev.UsesChanged)(abilities.uses_counted)


@reduces(AbilityGained)
def ability_gained(state: Combat, e: AbilityGained) -> Combat:
    gained: Combat = abilities.ability_gained(state, e)
    return put_scene(gained, watchful=True)


@reduces(ev.Summoned)
def summoned(state: Combat, e: ev.Summoned) -> Combat:
    chain = state.abilities.chain | {(who, "", "") for who in e.targets}
    return evolve(state, abilities=evolve(state.abilities, chain=chain))


@reduces(ev.TriggerOffered)
def trigger_offered(state: Combat, e: ev.TriggerOffered) -> Combat:
    return ask(state, TRIGGER, e.who, e, e.feature.name)


@reduces(ev.ReactionDemanded)
def reaction_demanded(state: Combat, e: ev.ReactionDemanded) -> Combat:
    return ask(state, REACTION, e.who, e, e.feature.name)


@reduces(ev.FreeSpotlightsChanged)
def free_spotlights_changed(state: Combat, e: ev.FreeSpotlightsChanged) -> Combat:
    return put_scene(state, free_spotlights=e.count)


@reduces(ev.LeftGrid)
def left_grid(state: Combat, e: ev.LeftGrid) -> Combat:
    return put(state, e.who, evolve(state.vitals[e.who], square=None))


@reduces(ev.CountdownSet)
def countdown_set(state: Combat, e: ev.CountdownSet) -> Combat:
    clocks = {**state.scene.countdowns, e.countdown.name: e.countdown}
    return put_scene(state, countdowns=clocks, watchful=True)


@reduces(ev.CountdownTicked)
def countdown_ticked(state: Combat, e: ev.CountdownTicked) -> Combat:
    clock = evolve(state.scene.countdowns[e.name], ticks=e.left, idle=False)
    return put_scene(state, countdowns={**state.scene.countdowns, e.name: clock})
