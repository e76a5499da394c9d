from engine.events.core import CostFellShort
from tests.support.scenario import given
from tests.support.stand import duel, notes


def incomplete(scenario):
    scenario.fight.settle()
    return set(scenario.fight.state().incomplete)


def test_turns_and_pa_are_neither_enforced_nor_charged():
    blocked = ["Bell attack Lia damage-total 10", "Lia block success"] * 3
    notes(*blocked, "Rui end", "Lia move 40").then("Lia hp 24 pa 0 pa-committed 0 moved 40")
    duel("option record loose", "Rui move", "Rui end", "Lia move").then("turn Lia", "Lia pa 2")


def test_as_much_of_a_cost_is_paid_as_can_be():
    fight = notes("gm set Lia ene 0.5", "Moon attack Rui miss").then("Lia ene 0")
    assert fight.events(CostFellShort)


def test_hits_that_nobody_counted_leave_their_cost_out():
    assert incomplete(notes("amend character Rui ene 9", "Bell attack Lia miss")) == {
        ("Rui", "ene")
    }


def test_a_hit_may_leave_out_its_damage():
    fight = notes("seed 1", "Bell attack Moon hit").then("Lia hp 30 dur 12")
    assert incomplete(fight) == {("Lia", "hp"), ("Lia", "dur")}
    assert incomplete(fight.when("gm set Lia hp 20")) == {("Lia", "dur")}
    assert incomplete(fight.when("amend stand Lia dur 4/12")) == set()


def test_damage_behind_an_incomplete_dur_leaves_hp_incomplete():
    fight = notes("Bell attack Moon marks 0", "Bell attack Moon damage-total 14")
    assert incomplete(fight) == {("Lia", "hp")}


def test_an_incomplete_hp_cannot_contradict_kills():
    notes().refuses("Bell attack Lia damage-total 5 kills", "core.outcome")
    fight = notes("Bell attack Lia hit", "Bell attack Lia damage-total 5 kills").then("Lia hp 0")
    assert incomplete(fight) == set()


def test_damage_implies_a_hit_only_in_a_loose_record():
    duel().refuses("Lia attack Rui damage-total 3", "core.dice", "1d20")


def test_nobody_wins_before_two_sides_have_joined():
    fight = given("system stand", "option record loose", "character A side a").then("winner none")
    fight.when("character B side b", "character C", "B leave").then("winner none")
    fight.when("C leave").then("winner a")
