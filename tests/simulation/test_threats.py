"""Whom the sensible GM spotlights, and what it spends Fear on."""

import pytest

from tests.support.simulation import PARTY, fight, first, played

GM = "gm take consequence"
PCS = "\n".join(line for line in PARTY.splitlines() if not line.startswith("adversary"))
BODY = "difficulty 12 thresholds 7/14 hp 6 stress 2"
RAT = "difficulty 9 thresholds none hp 1 stress 0 attack 0 range melee dice 3 minion 4"
RATS = [f"adversary Rat{n} {RAT}" for n in range(6)]


def choices(*lines):
    return {first(*lines, seed=seed) for seed in range(8)}


def actors(*lines):
    return {line.split()[0] for line in choices(*lines)}


def test_minions_take_no_spotlight_from_stronger_allies():
    assert actors(PCS, *RATS, *PARTY.splitlines()[-2:], GM) == {"Ogre"}
    assert actors(PARTY, *RATS, "gm set fear 1", GM, "Ogre attack Ana roll 1") == {"Wolf"}


def test_the_relentless_act_again_before_the_weak():
    start = PARTY.replace("2d6+2", "2d6+2 relentless 2")
    assert actors(start, "gm set fear 1", GM, "Ogre attack Ana roll 1") == {"Ogre"}


@pytest.mark.parametrize(
    ("own", "then", "actor"),
    [
        ("", "", "Big"),
        ("slow", "", "Small"),
        ("horde 1d4", "gm set Big hp-marked 2", "Big"),
        ("horde 1d4", "gm set Big hp-marked 3", "Small"),
        ("", "range Big Ana far\nrange Big Beto far", "Small"),
    ],
)
def test_what_lessens_a_threat(own, then, actor):
    small = f"adversary Small {BODY} attack +1 range melee dice 2d6+2"
    big = f"adversary Big {BODY} attack +2 range melee dice 2d6+3 {own}"
    assert actors(PCS, small, big, then, GM) == {actor}


def test_a_group_attack_is_made_where_it_does_more():
    # Six at 3 each deal Severe damage, and the Wolf deals Minor.
    swarm = "feature Rat{} Swarm fear 1 range melee dice 3 group-attack"
    lines = (PCS, PARTY.splitlines()[-1].replace("1d8+1", "3"), *RATS, *map(swarm.format, range(6)))
    assert all("with Swarm" in line for line in choices(*lines, "gm set fear 1", GM))
    assert actors(*lines, GM) == {"Wolf"}


def test_fear_buys_a_second_attack_rather_than_a_smaller_gain():
    # Each nearly always marks 2 HP. Smash adds 1 to that, and a second attack adds 2.
    twins = [f"adversary {who} {BODY} attack +9 range melee dice 9" for who in ("Tam", "Tom")]
    smash = "feature Tam Smash fear 1 range melee dice 12"
    start = fight(PCS, *twins, smash, "gm set fear 1", GM, "pause")
    attacks = [line for line in played(start, 3) if " attack " in line]
    assert [line.split()[:2] + line.split()[3:] for line in attacks] == [
        ["Tam", "attack"],
        ["Tom", "attack"],
    ]
    assert all("with Smash" in line for line in choices(PCS, twins[0], smash, "gm set fear 1", GM))


def test_an_unhurried_action_is_left_out_and_named():
    calm = "ability Ana Calm:\n  action:\n    uses 1\n    self clear 3 stress"
    strained = "gm set Ana stress-marked 3"
    assert first(PARTY, calm, strained) == "Ana use Calm"
    calm = calm.replace("uses 1", "unhurried\n    uses 1")
    assert first(PARTY, calm, strained).startswith("Ana attack")
    assert "cannot tell when to use these: Calm." in fight(PARTY, calm).simulate(n=1).text()
    assert (
        fight(PARTY, calm, strained, "Ana use Calm").state().combatants["Ana"]["stress_marked"] == 0
    )


@pytest.mark.parametrize(("fallen", "line"), [(1, "Ogre use Call"), (2, "Ogre attack")])
def test_reinforcements_end(fallen, line):
    # Two PCs make it 6 HP of one kind.
    imp = "difficulty 9 thresholds 4/8 hp 3 stress 1 attack 0 range melee dice 1d4"
    dead = [f"adversary Imp{n} {imp}\ngm set Imp{n} hp-marked 3" for n in range(fallen)]
    call = 'ability Ogre Call:\n  action: summon 3 "Imp"'
    assert first(PARTY, f"adversary Imp {imp} reserve", *dead, call, GM).startswith(line)
