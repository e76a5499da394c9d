"""Every published card and adversary comes through seeded runs that audit clean."""

import pytest

from engine import Fight
from engine.script.tokens import quote
from tests.support.imports import SRD, records, with_files

pytestmark = pytest.mark.skipif(not SRD.is_dir(), reason="the SRD's files are not here")

#: The cards in one fight and on each of its PCs, and the adversaries in one fight.
CARDS, HAND, ADVERSARIES = 12, 4, 5
OPENING = f"system daggerheart\nlibrary {quote(str(SRD))}"
TRAITS = "agility +2 strength +2 finesse +2 instinct +2 presence +2 knowledge +2"
BRUTE = "difficulty 12 thresholds 9/18 hp 9 stress 4 attack +4 range melee dice 2d10+2"


def batches(file, size):
    names = [record["name"] for record in records(SRD / file)] if SRD.is_dir() else []
    found = [names[start : start + size] for start in range(0, len(names), size)]
    return pytest.mark.parametrize("names", found, ids=[batch[0] for batch in found])


def pc(name, level=5):
    return (
        f"pc {name} level {level} evasion 10 hp 8 hp-marked 2 stress 8 stress-marked 1 hope 6 "
        f"armor 4 thresholds 10/20 proficiency 2 {TRAITS} spellcast knowledge\n"
        f"weapon {name} Blade trait agility range melee dice d8+2"
    )


def check_runs(*lines):
    start = with_files("\n".join([OPENING, *lines]))
    # The random policy uses what the sensible one finds no use for.
    for policy, limit in (("sensible", 20), ("random", 100)):
        run = start.simulate(n=1, seed=1, policy=policy, limit=limit, jobs=1).run(1)
        assert any(hasattr(step.command, "actor") for step in run.steps[len(start.steps) :])
        assert run.audit().ok
    assert [s.events for s in Fight.parse(run.script()).steps] == [s.events for s in run.steps]


@batches("abilities.json", CARDS)
def test_cards(names):
    holders = ("Ana", "Beto", "Cleo")
    check_runs(
        *map(pc, holders),
        *(f"add {quote(name)} to {holders[n // HAND]}" for n, name in enumerate(names)),
        *(f"adversary {name} {BRUTE}" for name in ("Ogre", "Troll")),
    )


@batches("adversaries.json", ADVERSARIES)
def test_adversaries(names):
    added = (f"add {quote(name)}" for name in names)
    check_runs(*map(pc, ("Ana", "Beto", "Cleo")), *added, "gm set fear 12")


@pytest.mark.parametrize("order", [1, -1])
def test_adversaries_that_summon_each_other(order):
    lines = ['add "Tangle Bramble" times 4', 'add "Tangle Bramble Swarm"'][::order]
    check_runs(pc("Ana"), pc("Beto"), *lines, "gm set fear 6")


def test_one_wizard_is_not_sure_to_beat_eight_archer_squadrons():
    wizard = 'add Wizard as Wiz level 3 with "School of War" with "Book of Korvax"'
    start = with_files(f'{OPENING}\n{wizard}\nadd "Archer Squadron" times 8')
    # Rune Circle takes no roll, and would catch all eight if no distance were known.
    assert start.simulate(n=1, limit=1).run(1).script().count('use "Rune Circle"') == 0
    assert start.simulate(n=5, seed=1).wins["adversaries"].value > 0
