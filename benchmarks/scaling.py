"""What ten times the steps cost. `python -m benchmarks.scaling` prints it.

Each figure is a long fight's cost over that of a fight with a tenth of its steps, so 10 is linear.
Time is CPU time, the least of several runs. Memory is the peak that tracemalloc sees.
"""

import gc
import time
import tracemalloc
from collections.abc import Callable

from engine import Fight
from engine.store.jsonl import envelopes, json_line
from engine.viewer.audience import Audience
from engine.viewer.content import content

#: For each system, an opening and a round that can be played any number of times.
FIGHTS = {
    "stand": (
        """system stand
        seed 1
        character Lia side heroes hp 1000000 agi 2 est 1000000 ene 10
        character Rui side villains hp 1000000 agi 1 est 1000000 ene 10
        initiative Lia 15 Rui 9
        """,
        """Lia attack Rui roll 15
        Lia end
        Rui attack Lia roll 15
        Rui end
        """,
    ),
    "daggerheart": (
        """system daggerheart
        seed 1
        pc Ana level 1 evasion 10 hp 6 stress 6 thresholds 7/14
        weapon Ana Sword trait agility range melee dice d8
        adversary Ogre difficulty 9 thresholds 8/15 hp 9 stress 3 attack +1 range melee dice 1d6
        """,
        """Ana attack Ogre roll 5 9
        Ogre attack Ana roll 15
        gm set Ana hp-marked 0
        gm set Ogre hp-marked 0
        """,
    ),
}


def _script(system: str, steps: int) -> str:
    opening, round_ = FIGHTS[system]
    once, twice = (len(Fight.parse(opening + round_ * n).steps) for n in (1, 2))
    return opening + round_ * (steps // (twice - once))


def _tasks(script: str) -> dict[str, Callable[[], object]]:
    fight = Fight.parse(script)

    def export() -> str:
        return "\n".join(map(json_line, envelopes(fight._history)))

    log, jsonl = fight.to_bytes(), export()
    return {
        "read a script": lambda: Fight.parse(script),
        "write a log": fight.to_bytes,
        "read a log": lambda: Fight.parse(log),
        "write JSON Lines": export,
        "read JSON Lines": lambda: Fight.parse(jsonl),
        "replay": fight.tell,
        "view": lambda: content(
            [("-", fight._history)], Audience(fight._history.game), explained=0
        ),
    }


def _seconds(task: Callable[[], object], times: int) -> float:
    gc.collect()
    start = time.process_time()
    for _ in range(times):
        task()
    return (time.process_time() - start) / times


def _peak(task: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        task()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure(steps: int = 500, runs: int = 2) -> dict[str, float]:
    """Ratios of `10 * steps` to `steps`, under keys such as "stand: read a log: time"."""
    ratios = {}
    for system in FIGHTS:
        short, long = _tasks(_script(system, steps)), _tasks(_script(system, 10 * steps))
        for name in short:
            # In turns and for equally long, so that a busy machine slows both alike.
            pairs = [(_seconds(short[name], 10), _seconds(long[name], 1)) for _ in range(runs)]
            less, more = map(min, zip(*pairs, strict=True))
            ratios[f"{system}: {name}: time"] = more / less
            ratios[f"{system}: {name}: memory"] = _peak(long[name]) / _peak(short[name])
    return ratios


if __name__ == "__main__":
    for what, ratio in measure().items():
        print(f"{what:42}{ratio:5.1f}")
