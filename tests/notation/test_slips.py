"""What a hurried GM types, and what they are told."""

import pytest

from engine import InputError, Refused
from tests.support.disputes import DUEL, PARTY, fight_of
from tests.support.play import HIT, new_log, play, played

TWO_DICE = "weapon Ana Sling trait agility range far dice 2d8+1"


def notes(opening, *lines):
    with pytest.raises(Refused) as caught:
        fight_of(opening, *lines)
    return " ".join(map(str, caught.value.notes))


@pytest.mark.parametrize(
    ("opening", "line"),
    [
        (DUEL, "Moon attack Rui roll 7 damage 3 7 2 +3"),
        (DUEL, "Moon attack Rui roll 7 damage 3,7,2,+3"),
        (DUEL[:-1], "initiative Lia 15 +2 Rui 9"),
        (PARTY, "Ana attack Ogre roll 9 +2 damage 6"),
        ((*PARTY, TWO_DICE), "Ana attack Ogre with Sling roll 9 4 damage 6 +1"),
    ],
)
def test_a_modifier_is_never_taken_for_a_die(opening, line):
    with pytest.raises(InputError, match="has a sign"):
        fight_of(opening, line)


def test_the_prompt_takes_no_modifier_for_a_die_and_goes_on_waiting(tmp_path):
    log = new_log(tmp_path)
    assert '"+3" has a sign' in play(log, HIT, "pass", "3 7 2 +3", "3 7 2 9").err
    assert played(log)[-1] == "Rui pass damage 3 7 2 9"


def test_amounts_of_damage_may_be_added_up():
    fight = fight_of(PARTY, "gm damage Ogre amount 5 +2 physical")
    assert fight.state().combatants["Ogre"]["hp_marked"] == 2


@pytest.mark.parametrize("words", ["total 17 with fear", "with Bow total 17 com medo"])
def test_a_total_may_be_written_as_it_is_said(words):
    fight = fight_of(PARTY, f"Ana attack Ogre {words} damage 6")
    assert fight.state().fight["fear"] == 1
    assert fight.state().combatants["Ogre"]["hp_marked"] == 2
    assert "total 17 fear" in fight.script()


def test_a_weapon_may_still_be_called_hope_or_advantage():
    gear = [f"weapon Bo {name} trait strength range far dice 20" for name in ("Hope", "Advantage")]
    for words in ("with Hope total 17 hope", "total 17 hope with Hope", "with Advantage crit"):
        fight = fight_of(PARTY, *gear, f"Bo attack Ogre {words}")
        assert fight.state().combatants["Ogre"]["hp_marked"] == 3


@pytest.mark.parametrize(
    ("words", "field"), [("with advantage", "advantage"), ("com desvantagem", "disadvantage")]
)
def test_with_advantage_is_not_a_missing_weapon(words, field):
    command = fight_of(PARTY, f"Ana attack Ogre {words} roll 2 1 d6 1").steps[-1].command
    assert (command.weapon, getattr(command, field)) == (None, 1)


@pytest.mark.parametrize(
    ("opening", "line", "advice"),
    [
        (DUEL, "Moon attack Rui roll 7 damage 24", "`damage-total 24`"),
        (DUEL, "Moon attack Rui roll 7 damage 9", "`damage-total 9`"),
        (DUEL, "Moon attack Rui roll 23", "`total 23`"),
        (PARTY, "Ana attack Ogre roll 17", "`total 17`"),
        (PARTY, "Ana attack Ogre roll 9 4 damage 9", "`damage-total 9`"),
    ],
)
def test_a_total_written_as_a_face_is_pointed_to_its_clause(opening, line, advice):
    assert advice in notes(opening, line)


@pytest.mark.parametrize(
    "lines",
    [
        ["Moon attack Rui roll 31"],
        ["Moon attack Rui roll 7 damage 44"],
        ["Moon attack Rui roll 7", "Rui dodge roll 19"],
    ],
)
def test_no_total_is_suggested_that_would_be_refused_too(lines):
    assert "is the total" not in notes(DUEL, *lines)


def test_a_face_too_high_for_any_hit_names_the_dice_of_all():
    with pytest.raises(Refused, match="4d10"):
        fight_of(DUEL, "Moon attack Rui roll 7 damage 24")


@pytest.mark.parametrize(
    ("opening", "lines"),
    [
        (DUEL, ["Lia attack Rui roll 12 damage 3", "option dodge whole", "Rui block"]),
        (DUEL, ["Lia attack Rui roll 2", "gm set Rui hp 9", "Rui counter roll 3"]),
        (PARTY, ["gm damage Ana amount 8 physical", "expect Ana hp-marked 2", "Ana armor"]),
    ],
)
def test_a_late_answer_is_told_what_closed_its_question(opening, lines):
    assert "implied at step 8" in notes(opening, *lines)


def test_an_answer_that_never_fitted_is_not_called_late():
    lines = "Lia attack Rui roll 12 damage 3", "gm set Rui hp 9", "Rui counter roll 3"
    assert "implied" not in notes(DUEL, *lines)


def test_a_sheet_is_told_with_what_it_adds_to_rolls():
    assert "DUR 12, attack +10." in fight_of(DUEL).tell()
    pc = "pc Cy level 5 evasion 9 hp 6 stress 6 proficiency 3 finesse -1"
    assert "2 Hope, Proficiency 3, Finesse -1." in fight_of(PARTY, pc).tell()
