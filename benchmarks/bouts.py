"""The events that both sides are given: whole simulated fights of eight combatants."""

import re
from pathlib import Path

from engine import Fight
from engine.installed import game_named
from engine.kernel.history import History
from engine.script.reader import Reading


def opening(system):
    return Path(__file__).with_name(f"{system}.fight")


def bouts(system, events):
    """As many fights as it takes to reach that many events."""
    runs = Fight.open(opening(system)).simulate(n=max(1, events // 100), seed=1)
    found = []
    while events > 0:
        found.append(runs.run(len(found) + 1))
        # In one log they share their first step.
        events -= count_events(found[-1].steps[1:])
    return found


def long_fight(system, steps):
    """The same eight, with so much to spend that they fight for at least that many steps."""
    script = re.sub(r"\b(hp|est|ene) \d+", rf"\1 {10 * steps}", opening(system).read_text("utf-8"))
    fight = Fight.parse(script).simulate(n=1, seed=1, limit=steps).run(1)
    fight.rewind(steps)
    return Fight.parse(fight.script())


def count_events(steps):
    return sum(len(step.events) for step in steps)


def as_branches(fights):
    """One log in which each fight is a branch from the first step, and each fight's step ids."""
    history, ids = History(game_named(fights[0].system)), []
    for fight in fights:
        shared = len(history.path[:1])
        history.move(shared)
        for step in fight.steps[shared:]:
            history.take(history.next_step(step.intent, step.events))
        ids.append([step.id for step in history.path])
    return Fight(Reading(history)), ids
