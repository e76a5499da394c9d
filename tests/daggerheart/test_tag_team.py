import pytest

from engine.events.daggerheart import DamageRolled, DamageTaken, DualityRolled
from tests.support.daggerheart import skirmish

TEAM = "Ana tag-team Bo Ogre"


def team(*lines, **sheets):
    return skirmish("gm set Ana hope 3", *lines, **sheets)


@pytest.mark.parametrize(
    ("faces", "chosen", "hp", "hope", "fear", "spotlight"),
    [
        ("9 3 1 2", "Ana", 2, 1, 0, "players"),
        ("9 3 1 2", "Bo", 0, 0, 2, "gm"),
        ("8 3 4 9", "Ana", 0, 1, 0, "gm"),
        ("8 3 4 9", "Bo", 2, 0, 2, "gm"),
    ],
)
def test_one_roll_is_chosen_for_both(faces, chosen, hp, hope, fear, spotlight):
    fight = team(f"{TEAM} roll {faces}").then("Ana hope 0", "Bo hope 2", "fear 0")
    fight.when(f"Ana choose {chosen} damage 3 3")  # 3 + 1 + 3 is one blow, and Major
    fight.then(f"Ogre hp-marked {hp}", f"Ana hope {hope}", f"Bo hope {2 + hope}")
    fight.then(f"fear {fear} spotlight {spotlight}")


def test_the_choice_has_no_default_and_is_the_initiators():
    fight = team(f"{TEAM} roll 9 3 1 2").refuses("gm session", "dh.tag-team")
    fight.refuses("Bo choose Bo", "dh.tag-team").refuses("Ana choose Wolf", "dh.tag-team")


def test_a_critical_counts_for_both():
    fight = team(f"{TEAM} roll 1 2 4 4", ana="stress-marked 1", bo="stress-marked 2")
    fight.when("Ana choose Bo damage 8 1").then("Ana stress-marked 0", "Bo stress-marked 1")
    assert fight.event(DamageRolled).amount == 8 + 1 + 1 + 8 + 6


@pytest.mark.parametrize(("clause", "amount"), [("", 5), ("as physical", 5), ("as magic", 9)])
def test_the_type_is_the_initiators_unless_the_partners_is_picked(clause, amount):
    fight = team(
        f"{TEAM} roll 9 3 1 2", f"Ana choose Ana {clause} damage 4 4", ogre="resist physical"
    )
    assert fight.event(DamageTaken).amount == amount


def test_damage_on_the_answer_wins_over_damage_on_the_attack():
    line = f"{TEAM} roll 9 3 1 2 damage 1 1"
    team(line, "Ana choose Ana").then("Ogre hp-marked 1")
    team(line, "Ana choose Ana damage 8 6").then("Ogre hp-marked 3")


def test_it_costs_three_hope_and_a_pc_starts_one_a_session():
    line = f"{TEAM} roll 9 3 1 2"
    skirmish().refuses(line, "dh.tag-team", "costs 3")
    fight = team(line, "Ana choose Ana damage 1 1", "gm set Ana hope 3")
    fight.refuses(line, "dh.tag-team", "session")
    fight.when("Bo tag-team Ana Ogre roll 9 4 1 2", "Bo choose Bo damage 1 1")
    fight.when("gm session", line).then("Ana hope 1")


def test_both_weapons_must_reach_and_the_partner_is_another_pc():
    team("range Bo Ogre far").refuses(f"{TEAM} roll 9 3 1 2", "dh.range")
    team().refuses("Ana tag-team Ana Ogre", "dh.tag-team")
    team().refuses("Ana tag-team Wolf Ogre", "dh.tag-team")


def test_only_the_initiator_spends_a_token():
    team("option spotlight-tracker on", f"{TEAM} roll 9 3 1 2").then("Ana tokens 2", "Bo tokens 3")


@pytest.mark.parametrize(
    ("clauses", "totals"),
    [
        ("roll 5 3 6 2 bonus 1 partner-advantage partner-d6 4", [11, 13]),
        ("roll 5 3 6 2 partner-experience Sage partner-bonus -1", [10, 10]),
        ("total 15 fear partner-total 9 hope", [15, 9]),
        ("total 15 fear roll 6 2", [15, 9]),
    ],
)
def test_each_roller_has_clauses_of_their_own(clauses, totals):
    rolls = team("experience Bo Sage +2", f"{TEAM} {clauses}").events(DualityRolled)
    assert [rolled.results[0].total for rolled in rolls] == totals


TEAM = "Ana tag-team Bo Ogre"


@pytest.mark.parametrize(
    ("clauses", "damage", "amount"),
    [
        ("with Knife", "4 6", 4 + 2 + 6),
        ("unarmed strength", "4 6", 4 + 6),
        ("partner-with Hex", "8 3 3", 8 + 1 + 3 + 3),
        ("partner-unarmed finesse", "8 4", 8 + 1 + 4),
    ],
)
def test_each_makes_any_attack_of_theirs(clauses, damage, amount):
    gear = "weapon Ana Knife trait agility range melee dice d4+2", "spell Bo Hex range far dice 2d4"
    fight = skirmish(*gear, f"{TEAM} {clauses} roll 11 9 2 3", ana="hope 3")
    assert fight.when(f"Ana choose Ana damage {damage}").event(DamageTaken).amount == amount


def test_a_feature_is_paid_for_and_has_its_effects():
    feature = "feature Bo Snare stress 1 range far dice 1d4 then on-hit condition restrained"
    fight = skirmish(feature, f"{TEAM} partner-with Snare roll 11 9 2 3", ana="hope 3")
    fight.when("Ana choose Ana damage 1 1").then("Bo stress-marked 1", "Ogre conditions restrained")


@pytest.mark.parametrize("when", ["acts", "rolls-fear", "fails"])
def test_it_is_one_action_roll_for_a_feature_that_counts_them(when):
    fight = skirmish(f"feature Ogre Listen when foe {when} then self mark stress 1", ana="hope 3")
    fight.when(f"{TEAM} roll 1 2 2 3", "Ana choose Ana").then("Ogre stress-marked 1")
