import pytest

from engine.events.stand import HitRolled
from tests.support.stand import duel

THEN = "then lose est 2 then self lose hp 1"


def test_an_attacks_effects_wait_for_the_hit_but_not_those_on_self():
    duel(f"Lia attack Rui roll 11 damage 1 {THEN}").then("Rui est 6", "Lia hp 29")
    duel(f"Lia attack Rui roll 2 {THEN}").then("Rui est 8", "Lia hp 29")
    duel(f"Lia attack Rui roll 11 {THEN}", "Rui dodge success").then("Rui est 8", "Lia hp 29")


@pytest.mark.parametrize("action", ['act "drinks"', "move", 'use "Potion"'])
def test_any_other_actions_effects_go_to_the_actor(action):
    fight = duel("gm set Lia hp 20", f"Lia {action} then gain hp 1d4+1 effect-roll 3")
    fight.then("Lia hp 24 pa 1").refuses(f"Lia {action} then on-hit deal 1", "stand.effect")


@pytest.mark.parametrize("cost", ["paying est 2 ene 1.5", "pay ene 1.5 est 2"])
def test_a_cost_stands_in_for_a_declaration(cost):
    duel(f'Lia use "Smoke" {cost}').then("Lia est 8 ene 10.5 pa 1")
    duel().refuses('Lia use "Smoke"', "stand.skill", "no skill")


def test_the_lines_cost_replaces_the_declared_one():
    duel("skill Lia Veil common est 1 ene 1", "Lia use Veil paying est 3").then("Lia est 7 ene 11")


def test_a_skill_by_hand_attacks_with_the_lines_damage():
    duel('Lia use "Shard" on Rui paying ene 1 roll 2 dice 2d6 damage 3 4').then("Rui hp 193")
    duel('Lia use "Shard" on Bell paying ene 1 hit damage-total 9').then("Rui hp 194 dur 0")
    duel('Lia use "Net" on Rui roll 5 then condition Tied').then("Rui hp 200 conditions Tied")


def test_an_attack_with_a_skill_costs_what_the_skill_does():
    fight = duel("skill Lia Wave medium ene 3", "Moon attack Rui with Wave roll 2 damage-total 7")
    fight.then("Rui hp 193", "Lia pa 0 ene 9")
    duel().refuses("Lia attack Rui dice 2d6", "stand.by-hand", "`with`")


@pytest.mark.parametrize("line", ["use Jab on Rui in-person", "attack Rui with Jab"])
def test_a_user_can_roll_a_skill_in_person(line):
    rolled = duel("skill Lia Jab common dice 1d6", f"Lia {line} bonus 2 roll 9").event(HitRolled)
    assert (rolled.attacker, rolled.total) == ("Lia", 11)


def test_the_gm_deals_damage_and_heals():
    fight = duel("gm damage Lia Bell amount 3 2").then("Lia hp 25 dur 12", "Rui hp 198 dur 0")
    fight.when("gm heal Lia hp 9", "gm heal Rui dur 1", "gm set Rui est 1", "gm heal Rui est 1.5")
    fight.then("Lia hp 30", "Rui dur 1 est 2.5").refuses("gm damage Lia", "core.ruling")
    fight.when("gm damage Lia kills", "gm heal Lia hp 2").then("Lia hp 2 status standing")


def test_conditions_are_labels_that_may_stack():
    fight = duel(*["gm condition Rui Burning stacking", "gm condition Rui Tied temporary"] * 2)
    fight.when("gm lift Rui burning", "gm lift Rui Tied").then("Rui conditions Burning")
    fight.when("gm lift Rui Burning").refuses("gm lift Rui Burning", "stand.condition")
