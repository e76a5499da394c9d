"""Small invented fights to simulate, and users' policies that workers can import."""

import os
import time
from pathlib import Path

from engine import Fight
from engine.installed import game_named
from engine.script.lines import write_intent

DUEL = """system stand
character Lia side heroes hp 30 agi 2 est 10 ene 12
stand Lia Moon power B speed C +2 dur 12 attack +5
character Rui side villains hp 34 agi 1 est 8 ene 10
stand Rui Bell power B speed C +6 dur 3 attack +5
"""
#: Rui has been hit by a total of 15, and any damage fells him. Neither can pay for another hit.
LAST_HIT = """system stand
character Lia side heroes hp 9 agi 0 est 0.5 ene 0
character Rui side villains hp 1/40 agi 0 est 0 ene 0
initiative Lia 15 Rui 9
Lia attack Rui roll 15
pause
"""
PARTY = """system daggerheart
pc Ana level 1 evasion 10 hp 4 stress 4 armor 2 thresholds 6/12 agility +2
weapon Ana Sabre trait agility range melee dice d8+1
pc Beto level 1 evasion 10 hp 4 stress 4 thresholds 5/10 finesse +1
weapon Beto Sling trait finesse range far dice d6+2
adversary Ogre difficulty 12 thresholds 7/14 hp 7 stress 2 attack +2 range melee dice 2d6+2
adversary Wolf difficulty 11 thresholds 5/9 hp 3 stress 2 attack +1 range melee dice 1d8+1
"""


def fight(*parts):
    return Fight.parse("\n".join(parts))


def played(start, count=None, run=1, distance="none", **settings):
    """The lines of one run. Unless it is given a distance, they have no moves in them."""
    distance = distance if start.system == "daggerheart" else None
    simulation = start.simulate(n=run, limit=count, distance=distance, **settings)
    steps = simulation.run(run).steps[len(start.steps) + 1 : -1]
    system = game_named(start.system)
    return [write_intent(system, type(step.intent)(step.command)) for step in steps]


def first(*parts, **settings):
    """The first choice after these lines, with any question left open."""
    return played(fight(*parts, "pause"), 1, **settings)[0]


def as_sensible(moment):
    return moment.sensible


def never_reacts(moment):
    questions = moment.state.questions
    return f"{questions[0].who} pass" if questions else moment.sensible


def blocks_always(moment):
    return "Rui block"


def broken(moment):
    return moment.state.combatants["Nobody"]


def dies(moment):
    os._exit(3)


def hangs_later(moment):
    """Plays a few runs, then says which process it is in and never returns."""
    hangs_later.calls = getattr(hangs_later, "calls", 0) + 1
    if hangs_later.calls > 400:
        Path(os.environ["PIDS"], str(os.getpid())).touch()
        time.sleep(600)
    return moment.sensible
