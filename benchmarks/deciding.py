"""What the rules cost: beside the first release's, with cards, and to list the legal moves."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

from benchmarks.bouts import opening
from benchmarks.commands import opening_with
from benchmarks.encounters import party
from benchmarks.timing import in_turns
from engine import Fight
from engine.kernel.intents import Intent
from engine.kernel.steps import decide

ROOT, FIRST_RELEASE = Path(__file__).parent.parent, "d4ccefa"
_SIMULATE = """
import sys, time
from engine import Fight
fight, runs = Fight.open(sys.argv[1]), int(sys.argv[2])
fight.simulate(n=5, seed=2, jobs=1)
start = time.process_time()
fight.simulate(n=runs, seed=1, jobs=1)
print(runs / (time.process_time() - start))
"""


def against_the_first_release(system, folder, rounds, runs):
    """Fights a second, now and then. None outside a clone that has that commit."""
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE, "engine"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        return None
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder / FIRST_RELEASE, filter="data")

    def rate(root):
        call = [sys.executable, "-c", _SIMULATE, opening(system), str(runs)]
        return float(
            subprocess.check_output(call, cwd=root, env={**os.environ, "PYTHONPATH": root})
        )

    pairs = [(rate(ROOT), rate(folder / FIRST_RELEASE)) for _ in range(rounds)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[rounds // 2]


def with_cards(srd, rounds, runs):
    """Microseconds for a step, with four whole PCs of level 3 in place of the plain four."""
    plain, library = Fight.open(opening("daggerheart")), opening_with(srd)
    foes = [line for line in plain.script().splitlines() if line.startswith(("adversary", "gm"))]
    whole = Fight.parse("\n".join([library, "seed 1", *party(library, 2), *foes]), allow_files=True)
    works, steps = [], []
    for fight, n in ((whole, max(1, runs // 40)), (plain, runs)):
        works.append(lambda fight=fight, n=n: fight.simulate(n=n, seed=1, jobs=1))
        played = works[-1]()
        steps.append(sum(len(played.run(k + 1).steps) - len(fight.steps) for k in range(n)))
    return [1e6 * took / count for took, count in zip(in_turns(rounds, *works), steps, strict=True)]


def _crowd(system):
    """Six against fifteen, and an attack that hits."""
    if system == "stand":
        lines = [
            f"character C{n} side {'heroes' if n < 6 else 'villains'} hp 90 "
            f"agi {2 if n < 20 else -20} est 30 ene 40\n"
            f"stand C{n} S{n} power B speed C +4 dur 20 attack +7"
            for n in range(21)
        ]
        order = " ".join(f"C{n} {20 - n % 20}" for n in range(21))
        return [*lines, f"initiative {order}"], "S0 attack C6 roll 15"
    pc = "level 3 evasion 11 hp 7 stress 6 armor 4 thresholds 9/16 proficiency 2 agility +2"
    foe = "difficulty 14 thresholds 10/20 hp 12 stress 4 attack +2 range melee dice 2d10+2"
    sword = "Sabre trait agility range melee dice d8+1"
    lines = [f"pc C{n} {pc}\nweapon C{n} {sword}" for n in range(6)]
    return [*lines, *(f"adversary C{n} {foe}" for n in range(6, 21))], "C0 attack C6 roll 9 7"


def moves(system, rounds):
    """Microseconds for everyone's moves, and for the attack and its damage to be decided."""
    lines, attack = _crowd(system)
    fight = Fight.parse("\n".join([f"system {system}", "seed 1", *lines]))
    game, state = fight._history.game, fight._history.state
    intent = Intent(fight.submit(attack)[0].command, "attack 1")
    fight.undo()
    listing, deciding = in_turns(
        rounds,
        lambda: [fight.moves() for _ in range(10)],
        lambda: [decide(game, state, intent) for _ in range(1000)],
    )
    return 1e6 * listing / 10, 1e6 * deciding / 1000
