"""The keys of every report's JSON, as paths such as `stand why .changes[].step`.

Each report is made of a few short fights, chosen to leave no list empty. A key that is a name or
a number is `*`. An event's `data` is left to the locked layouts.

An old release can run this file too, and prints its own lines for the lock:

    PYTHONPATH=. python PATH/json_keys.py      in the root of its checkout
"""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import engine
from engine import Fight
from tests.support import refight


class Scene(NamedTuple):
    """A fight whose step 6 is an attack."""

    script: str
    field: tuple[str, str]
    option: tuple[str, str]
    #: Lines to play in place of step 6, and to give the odds of.
    instead: tuple[str, ...]
    #: A line for the pipe, which cannot be decided as it stands.
    unrolled: str
    is_partial: bool = False


_STAND = """system stand
character Lia side heroes hp 30 agi 2 est 10 ene 12
stand Lia Moon power B speed D +2 dur 12 attack +10
character Rui side villains hp 5/24 agi 1 est 8 ene 10
initiative Lia 15 Rui 9
"""
_DAGGERHEART = """system daggerheart
pc Ana level 1 evasion 10 hp 6 stress 6 armor 3 thresholds 5/10 agility 2
weapon Ana Bow trait agility range far dice d4
adversary Ogre difficulty 12 thresholds 7/14 hp 4 stress 3 attack +2 range melee dice 1d10 resist physical
gm set fear 1
"""  # noqa: E501
SCENES = (
    Scene(
        _STAND
        + """Lia attack Rui roll 12 damage 5
        Rui dodge roll 11
        Rui pass
        gm set Rui est 7
        allow "as played" Rui move 2
        gm set Rui hp 24
        Moon attack Rui roll 2 damage 1 2
        Rui dodge roll 11 2
        gm set Lia pa 1
        Lia attack Rui roll 12
        """,
        ("Rui", "hp"),
        ("defence-ties", "attacker"),
        ("Lia attack Rui", "Lia attack Rui roll 19", "Lia move 8"),
        "Rui dodge",
    ),
    Scene(
        _DAGGERHEART
        + """Ana attack Ogre roll 5 9 damage 3
        Ogre attack Ana roll 15 damage 6
        Ana armor
        gm damage Ogre amount 13 physical
        gm heal Ogre hp 3
        gm stress Ogre 7
        allow "as played" Ogre attack Ana roll 15 damage 1
        """,
        ("Ana", "hp-marked"),
        ("resistance-rounding", "down"),
        ("Ana attack Ogre", "Ana try agility difficulty 5 roll 9 2"),
        "Ana attack Ogre",
    ),
    Scene(
        """system stand
        option record loose
        character Lia side heroes hp 30 agi 2 est 10 ene 12
        character Rui side villains hp 20 agi 1
        character Zed side villains
        Lia attack Zed total 14 hit damage-total 4
        Lia attack Rui hit
        Lia attack Rui roll 12 damage 5
        Rui dodge roll 11
        Zed attack Lia hit damage-total 2
        """,
        ("Rui", "hp"),
        ("defence-ties", "attacker"),
        ("Lia attack Zed total 12 miss", "Lia attack Rui"),
        "Lia attack Zed total 3",
        is_partial=True,
    ),
    Scene(
        """system daggerheart
        option record loose
        pc Ana level 1 evasion 10 hp 6 stress 6 armor 3 thresholds 5/10 agility 2
        adversary Ogre difficulty 12 thresholds 7/14 hp 4 stress 3 attack +2 dice 1d10
        adversary Zed
        Ana attack Zed unarmed strength total 14 with hope hit damage-total 4 major
        Ogre attack Ana hit
        gm stress Ogre 7
        Zed attack Ana total 15 minor
        """,
        ("Ana", "hp-marked"),
        ("stress-overflow", "each"),
        ("Ana attack Zed unarmed strength total 12 with hope miss", "Ogre attack Ana"),
        "Ana attack Zed unarmed strength total 3 with hope",
        is_partial=True,
    ),
)
_NAMES = {"Lia", "Moon", "Rui", "Zed", "Ana", "Ogre", "heroes", "villains"}


def paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from paths(each, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(".data"):
        for key, each in value.items():
            inner = f"{path}.{'*' if key in _NAMES or key.isdigit() else key}"
            yield inner
            yield from paths(each, inner)


def _edited(log):
    """An export in which attacks have other totals than their dice give."""
    return refight("export", log, "--to", "jsonl").out.replace('"total": 1', '"total": 2')


def _calls(scene, folder):
    """Each report, as the arguments of `refight` and as a call of the API."""
    log, other, edited = folder / "a.fightlog", folder / "b.fightlog", folder / "c.jsonl"
    fight = Fight.parse(scene.script + "pause")
    fight.save(log, overwrite=True)
    (name, choice), (who, field) = scene.option, scene.field
    ruling = ("--option", f"{name}={choice}")
    changed = fight.whatif(options={name: choice}, replace={6: scene.instead[0]}, seed=1).fight
    changed.save(other, overwrite=True)
    edited.write_text(_edited(log), encoding="utf-8")

    yield "state", (log,), fight.state
    yield "why", (log, who, field), lambda: fight.why(who, field)
    if scene.is_partial:
        bounded = "nd" if fight.system == "stand" else "difficulty"
        yield "why", (log, "Zed", bounded), lambda: fight.why("Zed", bounded)
    for n in range(5, len(fight.steps) + 1):
        yield "why-step", (log, "--step", n), lambda n=n: fight.why_step(n)
    yield "audit", (edited,), Fight.open(edited).audit
    yield "diff", (log, other), lambda: fight.diff(changed)
    yield "rulings", (log,), fight.rulings
    yield "stats", (log,), fight.stats
    yield "whatif", (log, *ruling), lambda: fight.whatif(options={name: choice})
    for line in scene.instead:
        yield (
            "whatif",
            (log, "--replace", 6, line, "--seed", 1),
            lambda line=line: fight.whatif(replace={6: line}, seed=1),
        )
    at, line = (len(fight.steps), scene.instead[-1]) if scene.is_partial else (5, scene.instead[0])
    yield "odds", (log, line, "--at", at), lambda: fight.odds(line, at=at)
    if not scene.is_partial:
        yield (
            "simulate",
            (log, "--at", 5, "-n", 2, "--jobs", 1, *ruling),
            lambda: fight.simulate(at=5, n=2, jobs=1, options={name: choice}),
        )


def _pipe(scene):
    """Every kind of answer, and a notice of a line that was given up."""
    lines = (scene.unrolled, "cancel", "state", "nonsense", f"{scene.field[0]} pass", "system x")
    lines += (scene.unrolled, f"gm set {' '.join(scene.field)} 1")
    lines += (f"expect {' '.join(scene.field)} 1000", "undo", scene.script.split("\n")[2])
    who, field = scene.field
    asked = (
        {"request": "moves"},
        {"request": "why", "name": who, "field": field},
        {"request": "story"},
    )
    seated = (json.dumps({"seat": who, **each}) for each in (*asked, {"line": f"{who} leave"}))
    lines += (json.dumps(asked[0]), *seated) if hasattr(engine, "Table") else ()
    out = refight("pipe", stdin=scene.script + "\n".join(lines)).out
    return [json.loads(line) for line in out.splitlines()]


def _scenes():
    # The first release reads no partial record.
    reads_partial = hasattr(engine.State, "bounds")
    return [scene for scene in SCENES if reads_partial or not scene.is_partial]


@cache
def outputs():
    """The game, the report, and its JSON from the command line and from the API, for each call."""
    found = []
    with TemporaryDirectory() as folder:
        for scene in _scenes():
            game = scene.script.split()[1]
            for report, arguments, call in _calls(scene, Path(folder)):
                printed = refight(report.removesuffix("-step"), *arguments, "--json")
                assert printed.out, (report, arguments, printed.err)
                found.append((game, report, printed.json, json.loads(json.dumps(call().to_json()))))
            found += [(game, "pipe", answer, answer) for answer in _pipe(scene)]
    return found


def keys(api=False):
    return {
        f"{game} {report} {path}"
        for game, report, printed, returned in outputs()
        for path in paths(returned if api else printed)
    }


if __name__ == "__main__":
    print("\n".join(f"key {key}" for key in sorted(keys() | keys(api=True))))
