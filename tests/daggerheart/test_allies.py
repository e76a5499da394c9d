"""Allies who are not PCs."""

import pytest

from engine import Fight
from tests.support.daggerheart import GM_TURN, SHEETS, skirmish

HOUND = f"adversary Hound {SHEETS['wolf']} side party"


def test_an_ally_acts_in_the_players_spotlight_and_for_no_fear():
    fight = skirmish(HOUND, "gm set fear 2", *["Hound attack Ogre roll 13 damage 1"] * 2)
    fight.then("Ogre hp-marked 2", "fear 2 spotlight players", "Hound side party")


def test_its_action_ends_the_gms_turn():
    skirmish(HOUND, GM_TURN, "Hound attack Ogre roll 2").then("spotlight players")


def test_its_features_and_experiences_cost_the_gm_nothing():
    fight = skirmish(
        HOUND, "feature Hound Howl fear 1", "experience Hound Nose +2", "gm set fear 2"
    )
    fight.when("Hound use Howl", "Hound attack Ogre experience Nose roll 11 damage 1")
    fight.then("fear 2", "Ogre hp-marked 1")


def test_it_is_hit_on_its_difficulty_and_defeated_with_no_death_move():
    fight = skirmish(f"{HOUND} hp-marked 4", GM_TURN, "Ogre attack Hound roll 9 damage 1")
    assert fight.questions == []
    fight.then("Hound status defeated")


def test_a_groups_feature_knows_its_side():
    fight = skirmish(HOUND, "feature Ana Shout targets foes then mark stress 1", "Ana use Shout")
    fight.then("Hound stress-marked 0", "Ogre stress-marked 1")


def test_a_foe_may_change_sides_and_stays_there_in_the_next_fight():
    fight = skirmish("amend adversary Wolf side party").fight
    assert Fight.parse(fight.next_script()).state().combatants["Wolf"]["side"] == "party"


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_a_simulation_plays_it_for_the_party(policy):
    fight = skirmish(HOUND, "Ana leave", "Bo leave", "Ogre leave", wolf="hp 1 dice 0").fight
    run = fight.simulate(n=3, policy=policy).run(1)
    assert run.state().combatants["Wolf"]["status"] == "defeated"
