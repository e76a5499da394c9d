"""Do the party's losses rise with an encounter's Battle Points?

`python -m benchmarks.encounters SRD_FOLDER [RUNS]` prints the table of docs/reference/simulation.md
after every run. Each line-up is played three times: easy, with 1 point more, and with 2 more again.
"""

import json
import sys
from itertools import combinations
from operator import sub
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
#: By tier, what the other advancements add: two for each level gained, with one a tier on traits.
ADVANCEMENTS = {
    1: {},
    2: {"hp_max": 2, "evasion": 1},
    3: {"hp_max": 4, "evasion": 2, "stress_max": 2},
}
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


def party(opening, tier):
    level, quality, bonus, held = GROWTH[tier]
    for name, (trait, origins, gear, cards) in PARTY.items():
        things = (*origins, *(quality + each for each in gear), *cards[:held])
        given = " ".join(f"with {quote(thing)}" for thing in things)
        line = f"add {name} as {name} level {level} {given} {trait} +{bonus}"
        # The numbers on an `add` line are final, so they start from what it gives by itself.
        plain = Fight.parse(f"{opening}\n{line}", allow_files=True).state().combatants[name]
        risen = ADVANCEMENTS[tier].items()
        yield line + "".join(f" {key.removesuffix('_max')} {plain[key] + n}" for key, n in risen)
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


def encounters(folder):
    """By difficulty, a fight for each line-up."""
    adversaries = json.loads((folder / "adversaries.json").read_text(encoding="utf-8-sig"))
    opening = f"system daggerheart\nlibrary {quote(str(folder))}"
    parties = {tier: list(party(opening, tier)) for tier in GROWTH}
    random, found = Random(1), {name: [] for name in BUDGETS}
    for n, tier in enumerate(TIERS):
        # The seed is for the dice that a session starts with.
        lines = [opening, f"seed {n}", *parties[tier]]
        lines += ["gm session", f"gm set fear {len(PARTY)}"]
        for name, more in zip(BUDGETS, line_up(adversaries, tier, random), strict=True):
            lines += [f"add {quote(foe)} times {count}" for foe, count in more]
            found[name].append(Fight.parse("\n".join(lines), allow_files=True))
            print(f"Tier {tier}, {name}, adds", ", ".join(foe for foe, _ in more), flush=True)
    return found


def losses(fight, budget, seed):
    report = fight.simulate(n=1, seed=seed, jobs=1).to_json()
    points = report["battle_points"]
    assert (points["spent"], points["budget"]) == (budget, BUDGETS["standard"]), points
    own = (sum(report["combatants"][pc][key]["value"] for pc in PARTY) for key in LOSSES)
    return (*own, report["sides"]["adversaries"]["wins"]["value"], report["cut_off"]["value"])


def means(rows):
    return [fmean(column) for column in zip(*rows, strict=True)]


def difference(values):
    """Student's interval over the line-ups, so it allows for the draw of adversaries too."""
    whole = [round(1000 * value) for value in values]
    mean = estimates.mean(sum(whole), sum(n * n for n in whole), len(whole), 1000)
    return f"{mean.value:+.2f} ({mean.low:+.2f} to {mean.high:+.2f})"


def table(results):
    """`results` has, by difficulty, the runs of each line-up."""
    rows = {name: [means(runs) for runs in own] for name, own in results.items()}
    yield "", *LOSSES, "lost", "cut_off"
    for tier in (*GROWTH, None):
        for name, own in rows.items():
            chosen = [row for row, its in zip(own, TIERS, strict=True) if tier in (its, None)]
            label = f"Tier {tier}" if tier else "All"
            yield f"{label}, {name}", *(f"{mean:.2f}" for mean in means(chosen))
    for less, more in combinations(BUDGETS, 2):
        rises = (map(sub, b, a) for a, b in zip(rows[less], rows[more], strict=True))
        yield f"From {less} to {more}", *map(difference, zip(*rises, strict=True))


def main(folder, runs=10):
    fights = encounters(Path(folder).resolve())
    results = {name: [[] for _ in own] for name, own in fights.items()}
    for run in range(1, int(runs) + 1):
        for name, own in fights.items():
            for n, fight in enumerate(own):
                # A line-up meets the same dice at each budget, and other dice than the rest.
                results[name][n].append(losses(fight, BUDGETS[name], len(TIERS) * run + n))
        print(f"\nAfter {run} of {runs} runs of each")
        print("\n".join(f"| {' | '.join(row)} |" for row in table(results)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
