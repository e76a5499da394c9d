"""Reducers of the events that every system has."""

from typing import Any

from engine.events import core as ev
from engine.kernel.freezing import evolve
from engine.kernel.registry import Registry
from engine.kernel.table import Table

reduces = Registry()


@reduces(ev.NoteTaken, ev.RulingMade, ev.RuleWaived, ev.DamageDiceIgnored, ev.CostFellShort)
def unchanged(state: Any, event: object) -> Any:
    """For facts that explain a step and change nothing."""
    return state


@reduces(ev.FightOpened)
def fight_opened(state: Any, event: ev.FightOpened) -> Any:
    # Options added after the fight was stored keep their defaults.
    options = {**state.table.options, **{s.name: s.choice for s in event.options}}
    return evolve(state, table=Table(event.revision, options=options))


@reduces(ev.FightTitled)
def fight_titled(state: Any, event: ev.FightTitled) -> Any:
    return evolve(state, table=evolve(state.table, title=event.text))


@reduces(ev.SeedSet)
def seed_set(state: Any, event: ev.SeedSet) -> Any:
    return evolve(state, table=evolve(state.table, seed=event.seed))


@reduces(ev.OptionSet)
def option_set(state: Any, event: ev.OptionSet) -> Any:
    options = {**state.table.options, event.name: event.choice}
    return evolve(state, table=evolve(state.table, options=options))


@reduces(ev.BoundFound)
def bound_found(state: Any, event: ev.BoundFound) -> Any:
    bounds = {**state.table.bounds, (event.who, event.field, event.side): event}
    return evolve(state, table=evolve(state.table, bounds=bounds))


@reduces(ev.ChangeLeftOut)
def change_left_out(state: Any, event: ev.ChangeLeftOut) -> Any:
    table, gap = state.table, {(event.who, event.field)}
    relieved = table.relieved | gap if event.relief else table.relieved
    return evolve(state, table=evolve(table, incomplete=table.incomplete | gap, relieved=relieved))


@reduces(ev.ValueCompleted)
def value_completed(state: Any, event: ev.ValueCompleted) -> Any:
    table, gap = state.table, {(event.who, event.field)}
    table = evolve(table, incomplete=table.incomplete - gap, relieved=table.relieved - gap)
    return evolve(state, table=table)
