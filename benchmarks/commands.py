"""Whole commands against each other, start-up and all: `view`, `odds` and `add`."""

import resource
import subprocess
import sys

from benchmarks.bouts import long_fight
from benchmarks.encounters import party
from benchmarks.timing import in_turns
from engine import Fight
from engine.script.tokens import quote

_AREA = "\n".join(
    [
        "system daggerheart",
        *(f"pc P{n} level 1 evasion 9 hp 6 stress 6 armor 3 thresholds 5/9" for n in range(7)),
        "adversary Ooze difficulty 13 thresholds 5/9 hp 9 stress 1 attack 0 range far dice 2",
        "feature Ooze Wave targets foes then react agility then on-failure deal 4d10"
        " then on-success deal half",
        *(f"place P{n} 1 1" for n in range(7)),
        "place Ooze 1 2",
        "gm take consequence",
    ]
)


def children_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _milliseconds(rounds, *calls):
    def command(arguments):
        call = [sys.executable, "-m", "engine", *map(str, arguments)]
        return lambda: subprocess.run(call, check=True, capture_output=True)

    return [1000 * each for each in in_turns(rounds, *map(command, calls), clock=children_time)]


def view(system, folder, rounds, steps):
    """From a log, which is the hard case: replaying a script also decides every step."""
    long_fight(system, steps).save(log := folder / "long.fightlog")
    return _milliseconds(rounds, ["view", log, "-o", "-"], ["replay", log])


def odds(folder, rounds):
    (script := folder / "area.fight").write_text(_AREA, encoding="utf-8")
    return _milliseconds(rounds, ["odds", script, "Ooze use Wave"], ["replay", script])


def opening_with(srd):
    return f"system daggerheart\nlibrary {quote(str(srd.resolve()))}"


def add(srd, folder, rounds):
    """Against the same PC, typed out with every card."""
    added = f"{opening_with(srd)}\n{next(party(opening_with(srd), 2))}"
    scripts = {"added": added, "typed": Fight.parse(added, allow_files=True).script()}
    for name, text in scripts.items():
        (folder / f"{name}.fight").write_text(text, encoding="utf-8")
    return _milliseconds(rounds, *(["check", folder / f"{name}.fight"] for name in scripts))
