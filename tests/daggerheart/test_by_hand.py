"""Costs and effects that no feature declares."""

import pytest

from tests.support.daggerheart import GM_TURN, notes, skirmish

RULE = "dh.by-hand"


def test_on_an_attack_effects_go_to_those_hit():
    fight = skirmish("Ana attack Ogre Wolf roll 8 2 damage 1 then mark stress 1")
    fight.then("Ogre stress-marked 0", "Wolf stress-marked 1")


def test_an_effect_may_be_for_a_miss_or_for_the_actor():
    fight = notes("Wren attack Baron miss then on-miss mark stress 1 then self mark stress 2")
    fight.then("Baron stress-marked 1", "Wren stress-marked 2")


@pytest.mark.parametrize(("verdict", "held"), [("success", "hidden"), ("failure", "none")])
def test_one_who_is_rolled_against_is_affected_on_a_success(verdict, held):
    fight = notes(f"Wren try against Baron {verdict} then condition hidden")
    fight.then(f"Baron conditions {held}")


def test_a_use_needs_an_effect_or_a_cost_or_a_declaration():
    fight = skirmish(ana="hp-marked 3").refuses("Ana use Potion", "dh.hope")
    fight.when("Ana use Potion then clear hp 2", "Ana use Shout paying hope 2")
    fight.then("Ana hp-marked 1 hope 0")


def test_harm_is_never_aimed_by_a_guess():
    skirmish().refuses("Ana use Curse then mark stress 1", RULE, "`on`")


@pytest.mark.parametrize(
    ("cost", "claim", "rule"),
    [
        ("hope 2", "hope 0", "dh.hope"),
        ("stress 6", "stress-marked 6", "dh.stress"),
        ("armor 3", "armor-marked 3", RULE),
        ("hp 4", "hp-marked 4", RULE),
    ],
)
def test_a_cost_is_paid_or_refused(cost, claim, rule):
    line = f"Ana use Trick paying {cost}"
    skirmish(line).then(f"Ana {claim}").refuses(line, rule)


def test_an_attack_with_a_manual_feature_takes_one_spotlight():
    fight = skirmish("feature Ogre Volley fear 1", "gm set fear 3", GM_TURN)
    fight.when("Ogre attack Ana with Volley dice 2d6 roll 8 damage 5 5")
    fight.then("Ana hp-marked 3", "fear 2")


def test_an_adversarys_undeclared_use_takes_its_spotlight_unless_it_is_a_reaction():
    fight = skirmish().refuses("Ogre use Roar on Ana then mark stress 1", "dh.gm-turn")
    fight.when("Ogre use Roar on Ana reaction then mark stress 1").then("Ana stress-marked 1")


def test_damage_by_hand_meets_thresholds_and_armor():
    fight = skirmish(GM_TURN, "Ogre use Rock on Ana damage 4 6 then deal 2d6 physical", "Ana armor")
    fight.then("Ana hp-marked 2 armor-marked 1")


def test_an_outcome_alone_is_damage():
    notes("Wren use Fireball on Baron Archer major").then("Baron hp-marked 2", "Archer hp-marked 2")
