"""Reducers of the ability machine's events."""

from typing import Any

from engine.events import abilities as ev
from engine.kernel.freezing import evolve
from engine.kernel.registry import Registry
from engine.reducers.core import unchanged
from engine.state.abilities import Book, Declared

reduces = Registry()
reduces(ev.OptionTaken, ev.FacesRolled, ev.FacesIgnored, ev.AbilityUnsure)(unchanged)


def put_abilities(state: Any, **changes: Any) -> Any:
    return evolve(state, abilities=evolve(state.abilities, **changes))


def put_in_book(state: Any, owner: str | None, name: str, record: object) -> Any:
    """It goes last, in place of any of that name. With no `record`, that one is only taken out."""
    kept = [e for e in state.abilities.book.entries if e.name != name or e.owner != owner]
    entries = (*kept, Declared(owner, name, record)) if record else tuple(kept)
    programs = sum(isinstance(entry.record, tuple) for entry in entries)
    return put_abilities(state, book=Book(entries, programs))


@reduces(ev.AbilityGained)
def ability_gained(state: Any, e: ev.AbilityGained) -> Any:
    return put_in_book(state, e.who, e.name, e.program)


@reduces(ev.CounterSet)
def counter_set(state: Any, e: ev.CounterSet) -> Any:
    return put_abilities(state, counters={**state.abilities.counters, (e.who, e.name): e})


@reduces(ev.HabitSet)
def habit_set(state: Any, e: ev.HabitSet) -> Any:
    return put_abilities(state, habits={**state.abilities.habits, (e.who, e.name): e.habit})


@reduces(ev.AbilityPaused)
def ability_paused(state: Any, e: ev.AbilityPaused) -> Any:
    return put_abilities(state, paused=(*state.abilities.paused, e.frame))


@reduces(ev.AbilityResumed)
def ability_resumed(state: Any, e: ev.AbilityResumed) -> Any:
    paused = list(state.abilities.paused)
    del paused[e.place]
    return put_abilities(state, paused=tuple(paused))


# A game files these three under its own events, or under the shared ones.


def triggered(state: Any, e: Any) -> Any:
    fired = {(e.who, f"{e.name} {e.when}", other) for other in e.targets or ("",)}
    return put_abilities(state, chain=state.abilities.chain | fired)


def settled(state: Any, e: object) -> Any:
    return put_abilities(state, chain=frozenset())


def uses_counted(state: Any, e: Any) -> Any:
    return put_abilities(state, uses={**state.abilities.uses, (e.who, e.name): e.used})
