"""Reducers of marks, conditions, death and rest."""

from engine.events import daggerheart as ev
from engine.kernel.freezing import evolve
from engine.reducers.core import unchanged
from engine.reducers.daggerheart.base import ask, counts, put, put_scene, reduces, sets
from engine.state import daggerheart as st
from engine.state.daggerheart import Combat

reduces(
    ev.DamageRolled,
    ev.DamageTaken,
    ev.SeverityDoubted,
    ev.ConditionIgnored,
    ev.SceneWorsened,
    ev.ScarRolled,
    ev.RiskRolled,
)(unchanged)
counts(ev.HPMarked, "hp_marked", +1)
counts(ev.HPCleared, "hp_marked", -1)
counts(ev.StressMarked, "stress_marked", +1)
counts(ev.StressCleared, "stress_marked", -1)
counts(ev.ArmorMarked, "armor_marked", +1)
counts(ev.ArmorCleared, "armor_marked", -1)
sets(ev.BecameVulnerable, "strained", True)
sets(ev.VulnerabilityEnded, "strained", False)
sets(ev.Defeated, "status", st.DEFEATED)
sets(ev.FellUnconscious, "status", st.UNCONSCIOUS)
sets(ev.Retired, "status", st.RETIRED)
sets(ev.Died, "status", st.DEAD)


@reduces(ev.StoodUp)
def stood_up(state: Combat, e: ev.StoodUp) -> Combat:
    """One who is healed before choosing a death move makes none."""
    left = tuple(q for q in state.questions if (q.who, q.kind) != (e.who, st.DEATH_MOVE))
    state = put(state, e.who, evolve(state.vitals[e.who], status=st.STANDING))
    return evolve(state, questions=left)


@reduces(ev.SpillOffered)
def spill_offered(state: Combat, e: ev.SpillOffered) -> Combat:
    return ask(state, st.SPILL, e.who, e)


@reduces(ev.SplitOffered)
def split_offered(state: Combat, e: ev.SplitOffered) -> Combat:
    return ask(state, st.SPLIT, e.who, e)


@reduces(ev.BlazeBegan)
def blaze_began(state: Combat, e: ev.BlazeBegan) -> Combat:
    return ask(state, st.BLAZE, e.who, e)


@reduces(ev.Fell)
def fell(state: Combat, e: ev.Fell) -> Combat:
    state = put(state, e.who, evolve(state.vitals[e.who], status=st.FALLEN))
    return ask(state, st.DEATH_MOVE, e.who, e)


@reduces(ev.TempArmorSet)
def temp_armor_set(state: Combat, e: ev.TempArmorSet) -> Combat:
    return put(state, e.who, evolve(state.vitals[e.who], temp_armor=e.amount))


@reduces(ev.ScarsChanged)
def scars_changed(state: Combat, e: ev.ScarsChanged) -> Combat:
    vitals = state.vitals[e.who]
    return put(state, e.who, evolve(vitals, scars=e.scars, hope=vitals.hope - e.lost))


@reduces(ev.ConditionApplied)
def condition_applied(state: Combat, e: ev.ConditionApplied) -> Combat:
    vitals = state.vitals[e.who]
    if e.condition.until:
        state = put_scene(state, watchful=True)
    return put(state, e.who, evolve(vitals, conditions=(*vitals.conditions, e.condition)))


@reduces(ev.ConditionEnded)
def condition_ended(state: Combat, e: ev.ConditionEnded) -> Combat:
    vitals = state.vitals[e.who]
    left = list(vitals.conditions)
    left.remove(e.condition)
    return put(state, e.who, evolve(vitals, conditions=tuple(left)))


@reduces(ev.RestTaken)
def rest_taken(state: Combat, e: ev.RestTaken) -> Combat:
    in_a_row = state.scene.short_rests + 1 if e.length == "short" else 0
    return put_scene(state, rest=e.length, short_rests=in_a_row)


@reduces(ev.DowntimeGranted)
def downtime_granted(state: Combat, e: ev.DowntimeGranted) -> Combat:
    return put_scene(state, downtime=dict.fromkeys(e.targets, e.count))


@reduces(ev.DowntimeChanged)
def downtime_changed(state: Combat, e: ev.DowntimeChanged) -> Combat:
    return put_scene(state, downtime={**state.scene.downtime, e.who: e.left})


@reduces(ev.DowntimeTaken)
def downtime_taken(state: Combat, e: ev.DowntimeTaken) -> Combat:
    downtime = state.scene.downtime
    return put_scene(state, downtime={**downtime, e.who: max(0, downtime.get(e.who, 0) - 1)})
