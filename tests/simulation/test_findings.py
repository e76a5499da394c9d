"""An encounter's Battle Points, and the share of its abilities that were played."""

import pytest

from engine import Fight, RefightError
from tests.support.simulation import PARTY, fight

PC = "evasion 10 hp 6 stress 6 thresholds 6/12"
FOE = "difficulty 10 thresholds 5/9 hp 3 stress 1 attack +0 range melee dice 1d4"


def encounter(*roles, pcs=4, level=1):
    lines = [f"pc P{n} level {level} {PC}" for n in range(pcs)]
    for n, role in enumerate(roles):
        lines += [f"adversary A{n} {FOE}", f"role A{n} {role}" if role else ""]
    return fight("system daggerheart", *lines).simulate(n=1, limit=1)


@pytest.mark.parametrize(
    ("roles", "party", "spent", "budget"),
    [
        (("solo", "bruiser", "leader", "horde"), {}, 14, 14),
        (("solo", "solo"), {}, 10, 12),
        (("social", "support", "ranged", "skulk", "standard"), {}, 8, 15),
        (("leader", *["minion"] * 4), {}, 4, 14),
        (("leader", *["minion"] * 4), {"pcs": 3}, 5, 11),
        (("leader tier 1", "horde tier 1"), {"level": 2}, 5, 15),
        (("leader tier 2",), {"level": 4}, 3, 14),
    ],
)
def test_battle_points(roles, party, spent, budget):
    simulation = encounter(*roles, **party)
    points = simulation.to_json()["battle_points"]
    assert (points["spent"], points["budget"]) == (spent, budget)
    said = f"is {budget}, or {budget - 1} for an easy fight and {budget + 2} for a hard one"
    assert said in str(simulation)
    assert said in simulation.html()


def test_what_is_unknown_is_not_guessed():
    simulation = encounter("solo", "")
    points = simulation.to_json()["battle_points"]
    assert (points["spent"], points["budget"], points["unknown_roles"]) == (None, None, ["A1"])
    assert "no `role` line names A1" in str(simulation)
    assert "of the party's tier: A0" in str(encounter("solo", level=5))
    assert "higher tier of A0" in str(encounter("solo tier 3"))


def test_allies_and_reserves_cost_nothing():
    others = f"adversary Dog {FOE} side party\nadversary Imp {FOE} reserve"
    start = fight(PARTY, others, "role Ogre bruiser\nrole Wolf skulk\nrole Imp solo")
    assert start.simulate(n=1, limit=1).to_json()["battle_points"]["spent"] == 6


def test_a_role_is_written_in_both_languages_and_carried_on():
    start = fight(PARTY, "role Ogre bruiser tier 2")
    assert Fight.parse(start.script(lang="pt")).steps[-1].events == start.steps[-1].events
    assert "role Ogre bruiser tier 2" in start.next_script()


@pytest.mark.parametrize(
    ("line", "cause"), [("role Ana solo", "Only an adversary"), ("role Ogre solo tier 5", "tier")]
)
def test_a_wrong_role_line(line, cause):
    with pytest.raises(RefightError, match=cause):
        fight(PARTY, line)


def test_the_share_of_abilities_played():
    start = fight(
        PARTY,
        "ability Ana Nimble: raise evasion by 1",
        "ability Beto Nimble: raise evasion by 1",
        "ability Ana Jab:\n  action:\n    targets 1 foes\n    uses 1\n    deal 8",
        "ability Ana Dear:\n  action:\n    targets 1 foes\n    pay 7 hope\n    deal 8",
        "ability Ana Fur:\n  while Furry: raise evasion by 1",
    )
    simulation = start.simulate(n=2)
    assert simulation.to_json()["abilities"] == {
        "total": 4,
        "played": 2,
        "share": 0.5,
        "never_played": ["Dear", "Fur"],
    }
    assert "2 of 4 (50%)" in str(simulation)
