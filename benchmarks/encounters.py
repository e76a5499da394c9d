"""Do the party's losses rise with an encounter's Battle Points?

`python -m benchmarks.encounters SRD_FOLDER [RUNS]` prints the table in the manual's page on
simulation. Each line-up is played three times: easy, with 1 point more, and with 2 more again.
"""

import json
import sys
from pathlib import Path
from random import Random
from statistics import fmean

from engine import Fight
from engine.script.tokens import quote
from engine.simulation import estimates

TIERS = (1, 1, 1, 1, 2, 2, 2, 3, 3, 3)
BUDGETS = {"easy": 13, "standard": 14, "hard": 16}
COSTS = {"Minion": 1, "Support": 1, "Horde": 2, "Ranged": 2, "Skulk": 2, "Standard": 2}
COSTS |= {"Leader": 3, "Bruiser": 4, "Solo": 5}
#: By tier: the level, the quality of the gear, the main trait's bonus and the number of cards.
GROWTH = {1: (1, "", 2, 2), 2: (3, "Improved ", 3, 4), 3: (6, "Advanced ", 4, 5)}
#: Each class with its main trait, subclass and heritage, its gear, and its cards by level.
PARTY = {
    "Guardian": (
        "strength",
        ("Stalwart", "Dwarf", "Ridgeborne"),
        ("Battleaxe", "Chainmail Armor"),
        ("Whirlwind", "I Am Your Shield", "Reckless", "Critical Inspiration", "Deadly Focus"),
    ),
    "Rogue": (
        "finesse",
        ("Nightwalker", "Katari", "Slyborne"),
        ("Dagger", "Gambeson Armor"),
        ("Rain of Blades", "Inspirational Words", "Shadowbind", "Chokehold", "Phantom Retreat"),
    ),
    "Seraph": (
        "strength",
        ("Divine Wielder", "Orc", "Orderborne"),
        ("Hallowed Axe", "Chainmail Armor"),
        ("Bolt Beacon", "Mending Touch", "Healing Hands", "Second Wind", "Smite"),
    ),
    "Wizard": (
        "knowledge",
        ("School of War", "Human", "Loreborne"),
        ("Greatstaff", "Leather Armor"),
        ("Book of Ava", "Book of Illiat", "Book of Sitil", "Book of Norai", "Book of Grynn"),
    ),
}
LOSSES = ("hp_marked", "armor_marked", "stress_marked", "down")


def party(tier):
    level, quality, bonus, held = GROWTH[tier]
    for name, (trait, origins, gear, cards) in PARTY.items():
        things = (*origins, *(quality + each for each in gear), *cards[:held])
        given = " ".join(f"with {quote(thing)}" for thing in things)
        yield f"add {name} as {name} level {level} {given} {trait} +{bonus}"
        yield f"experience {name} Veteran +2"


def line_up(adversaries, tier, random):
    """What each budget adds to the one before. None of the budget's adjustments applies."""
    roles = {a["name"]: a["type"].split()[0] for a in adversaries if int(a["tier"]) == tier}
    costs = {name: COSTS[role] for name, role in sorted(roles.items()) if role in COSTS}

    def drawn(fits):
        able = [name for name, cost in costs.items() if fits(cost)]
        return able[int(random.random() * len(able))]

    easy = [drawn(lambda cost: cost >= 3)]
    while left := BUDGETS["easy"] - sum(costs[name] for name in easy):
        easy.append(drawn(lambda cost, left=left: cost <= min(left, 4)))
    added = (easy, [drawn(lambda cost: cost == 1)], [drawn(lambda cost: cost == 2)])
    return [[(name, 4 if roles[name] == "Minion" else 1) for name in names] for names in added]


def played(folder, tier, foes, budget, runs):
    lines = ["system daggerheart", f"library {quote(str(folder))}", *party(tier)]
    lines += [f"add {quote(name)} times {count}" for name, count in foes]
    fight = Fight.parse("\n".join([*lines, f"gm set fear {len(PARTY)}"]), allow_files=True)
    report = fight.simulate(n=runs, seed=1, jobs=1).to_json()
    points = report["battle_points"]
    assert (points["spent"], points["budget"]) == (budget, BUDGETS["standard"]), points
    found = {key: sum(report["combatants"][pc][key]["value"] for pc in PARTY) for key in LOSSES}
    lost, cut_off = report["sides"]["adversaries"]["wins"], report["cut_off"]
    return {**found, "lost": lost["value"], "cut_off": cut_off["value"]}


def difference(values):
    """Student's interval over the line-ups, so it allows for the draw of adversaries too."""
    whole = [round(1000 * value) for value in values]
    mean = estimates.mean(sum(whole), sum(n * n for n in whole), len(whole), 1000)
    return f"{mean.value:+.2f} ({mean.low:+.2f} to {mean.high:+.2f})"


def main(folder, runs=8):
    folder, random = Path(folder).resolve(), Random(1)
    adversaries = json.loads((folder / "adversaries.json").read_text(encoding="utf-8-sig"))
    results = {name: [] for name in BUDGETS}
    for tier in TIERS:
        foes = []
        for (name, budget), more in zip(
            BUDGETS.items(), line_up(adversaries, tier, random), strict=True
        ):
            foes += more
            results[name].append(found := played(folder, tier, foes, budget, int(runs)))
            figures = " ".join(f"{key} {value:.2f}" for key, value in found.items())
            added = ", ".join(name for name, _ in more)
            print(f"tier {tier} {name}: {figures}; adds {added}", file=sys.stderr, flush=True)
    keys = (*LOSSES, "lost", "cut_off")
    print("| |", " | ".join(keys), "|")
    for tier in (*GROWTH, None):
        for name, rows in results.items():
            own = [row for row, its in zip(rows, TIERS, strict=True) if tier in (its, None)]
            means = (f"{fmean(row[key] for row in own):.2f}" for key in keys)
            print(f"| {f'Tier {tier}' if tier else 'All'}, {name} |", " | ".join(means), "|")
    for less, more in (("easy", "standard"), ("standard", "hard"), ("easy", "hard")):
        pairs = list(zip(results[less], results[more], strict=True))
        cells = (difference([b[key] - a[key] for a, b in pairs]) for key in keys)
        print(f"| {more} less {less} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
