"""`leave` and `return`."""

import pytest

from tests.support.daggerheart import DEED, notes, skirmish


def test_one_who_left_comes_back_as_they_were():
    fight = skirmish("Wolf leave", wolf="hp-marked 2").then("Wolf status left")
    fight.when("Wolf return").then("Wolf status standing hp-marked 2")


@pytest.mark.parametrize("line", [f"Bo {DEED}", "Ana attack Wolf roll 9 2 damage 1", "Bo leave"])
def test_they_neither_act_nor_are_attacked(line):
    skirmish("Bo leave", "Wolf leave").refuses(line, "dh.attack", "left")


def test_only_one_who_left_returns():
    skirmish().refuses("Bo return", "dh.leave")


def test_they_are_in_no_area():
    fight = skirmish("range Ogre Wolf melee", "Wolf leave")
    fight.when("Ana attack around Ogre roll 9 3 damage 1").then("Wolf hp-marked 0")


def test_they_do_not_count_for_tokens_or_for_a_rest():
    fight = skirmish("option spotlight-tracker 1", "Bo leave", f"Ana {DEED}").then("Ana tokens 1")
    fight.when("gm rest long roll 1").then("fear 2")


def test_nobody_comes_back_standing_with_every_hp_marked():
    fight = notes("gm damage Baron severe", "Baron leave", "amend adversary Baron hp 3")
    fight.then("Baron status defeated").refuses("Baron return", "dh.leave")


def test_a_simulation_ends_without_them():
    run = skirmish("Ogre leave", wolf="hp 1 dice 0").fight.simulate(n=3).run(1)
    statuses = {who: fields["status"] for who, fields in run.state().combatants.items()}
    assert statuses == {"Ana": "standing", "Bo": "standing", "Ogre": "left", "Wolf": "defeated"}
