"""Random legal fights in any system.

A system joins with a module `random_<system>.py` beside this one:

    opening(rng)       the lines after `system`, `seed` and the options: sheets and the like
    line(rng, state)   a line worth trying in this `State`; it may well be refused
    invariants(state)  optional: asserts what must hold after every step

A line may leave out its dice. Without a seed they are asked for, and thrown here.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

from engine.conformance.played import Played
from engine.installed import BUILT_IN, game_named

SYSTEMS = [name for name in BUILT_IN if Path(__file__).with_name(f"random_{name}.py").exists()]
_TEXTS = ('"rain"', r'"a \"quoted\" #1"', '"<b>ação</b>"', '"=1+1"')


def generator(system):
    return import_module(f"tests.support.random_{system}")


@cache
def play(system, number, tries=90):
    """The same fight for the same number. Even numbers are seeded, odd ones use table dice."""
    rng, lines = Random(f"{system} {number}"), generator(system)
    played = Played.start(system)
    header = [] if number % 2 else [f"seed {rng.randrange(10**6)}"]
    header += [_option(rng, system) for _ in range(rng.choice([0, 0, 2, 6]))]
    for line in (f"title {rng.choice(_TEXTS)}", *header, *lines.opening(rng)):
        played.attempt(line, rng)
    for count in range(tries):
        chance = rng.random()
        if chance < 0.02:
            line = rng.choice([f"note {rng.choice(_TEXTS)}", _option(rng, system)])
            # Late in the fight, so that its own seed has drawn some dice.
            if chance < 0.008 and not number % 2 and count > tries // 2:
                line = f"simulated seed {number} {line if line.startswith('option') else ''}"
        else:
            line = lines.line(rng, played.fight.state())
            line = f"allow {rng.choice(_TEXTS)} {line}" if chance < 0.06 else line
        played.attempt(line, rng)
    return played


def _option(rng, system):
    option = rng.choice([each for each in game_named(system).options.values() if each.is_ruling])
    return f"option {option.name} {rng.choice([*option.choices, *['3'] * option.numeric])}"
