"""`amend` fills in or changes the numbers that it gives, from there on."""

import pytest

from tests.support.daggerheart import GM_TURN, incomplete, notes, skirmish


def test_it_changes_only_what_it_gives_and_only_from_there_on():
    fight = skirmish("Ana attack Ogre roll 9 3 damage 6", "amend adversary Ogre difficulty 15")
    fight.then("Ogre difficulty 15 major 7 hp-max 10 hp-marked 2")
    fight.when("Ana attack Ogre roll 9 3 damage 6").then("Ogre hp-marked 2")


@pytest.mark.parametrize(
    ("amended", "line", "marked"),
    [
        (
            "weapon Ana Bow trait agility range far dice d8+6",
            "Ana attack Ogre roll 9 3 damage 8",
            3,
        ),
        ("spell Bo Spark range close dice d6+1", "Bo attack Ogre roll 9 4 damage 6", 2),
        ("pc Ana proficiency 2", "Ana attack Ogre roll 9 3 damage 7 6", 3),
        ("adversary Ogre resist physical", "Ana attack Ogre roll 9 3 damage 8", 1),
    ],
)
def test_later_lines_use_the_new_numbers(amended, line, marked):
    skirmish(f"amend {amended}", line).then(f"Ogre hp-marked {marked}")


def test_a_feature_is_replaced_whole():
    fight = skirmish("feature Ana Dash hope 2", "amend feature Ana dash stress 1", "Ana use Dash")
    fight.then("Ana hope 2 stress-marked 1")


def test_an_experience_is_changed():
    fight = skirmish("experience Ana Scout +1", "amend experience Ana Scout +3")
    fight.when("Ana attack Ogre experience Scout roll 6 3 damage 1").then("Ogre hp-marked 1")


@pytest.mark.parametrize(
    "line", ["pc Ogre evasion 9", "adversary Ana hp 9", "weapon Ana Axe dice d6", "pc Ana level 11"]
)
def test_what_cannot_be_amended(line):
    skirmish().refuses(f"amend {line}", "core.setup")


def test_slots_must_hold_the_marks_and_the_last_one_defeats():
    fight = notes("gm damage Baron severe").refuses("amend adversary Baron hp 2", "core.setup")
    fight.when("amend adversary Baron hp 4").then("Baron status standing")
    fight.when("amend adversary Baron hp 3").then("Baron status defeated")


def test_the_last_stress_slot_makes_vulnerable():
    notes("gm stress Wren 3", "amend pc Wren stress 3").then("Wren conditions vulnerable")


def test_the_slain_have_marked_every_slot_that_they_turn_out_to_have():
    fight = notes("Wren attack Baron kills", "amend adversary Baron hp 7")
    assert incomplete(fight.then("Baron hp-marked 7 status defeated")) == set()


@pytest.mark.parametrize("line", ["amend adversary Baron hp-marked 2", "gm set Baron hp-marked 2"])
def test_giving_the_marks_makes_them_whole(line):
    assert incomplete(notes("Wren attack Baron hit", line).then("Baron hp-marked 2")) == set()


def test_a_question_stays_open_unless_a_track_changes():
    fight = skirmish(GM_TURN, "Ogre attack Ana roll 15 damage 4", "amend pc Ana evasion 11")
    assert fight.questions == [("Ana", "armor", "pass")]
    assert fight.when("amend pc Ana hp 7").questions == []
    fight.then("Ana hp-marked 2 hp-max 7")
