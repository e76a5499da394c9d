"""Physical dice, asked for in stages."""

import pytest

from engine import Fight
from tests.support.play import HIT, OPENING, new_log, play, played

CAVE = """system daggerheart
pc Ada level 1 evasion 10 hp 6 stress 6 agility +2
pc Bo level 1 evasion 10 hp 6 stress 6
weapon Ada Bow trait agility range far dice d8+1
adversary Mole difficulty 12 thresholds 7/12 hp 5 stress 2 attack +1 range melee dice 1d6 physical
gm set fear 1
"""


@pytest.fixture
def log(tmp_path):
    return new_log(tmp_path)


@pytest.mark.parametrize("faces", ["3 7 2 9", "3,7,2,9", "3, 7, 2, 9", "dano 3 7 2 9"])
def test_dice_given_in_stages_are_the_dice_written_on_the_line(log, faces):
    result = play(log, '"Paper Moon" attack Rui', "9", "Rui block", "19", faces)
    assert result.err == ""
    assert "roll 1d20 for attack" in result.out
    assert "roll 4d10 for damage" in result.out
    whole = Fight.parse(f"{OPENING}{HIT}\nRui block roll 19 damage 3 7 2 9")
    assert [step.events for step in Fight.open(log).steps] == [step.events for step in whole.steps]


def test_a_total_answers_too_and_an_answer_needs_no_name(log):
    play(log, HIT, "block", "total 20", "damage-total 24")
    assert played(log) == [HIT, "Rui block total 20 damage-total 24"]


@pytest.mark.parametrize("slip", ["3 7", "3 7 2 11", "3 7 2 x", "damage-total 99", "Lia mvoe"])
def test_after_a_slip_the_request_still_stands(log, slip):
    assert play(log, HIT, "Rui pass", slip, "3 7 2 9").err
    assert played(log) == [HIT, "Rui pass damage 3 7 2 9"]


def test_an_implied_pass_takes_its_dice_and_then_the_line_takes_its_own(log):
    out = play(log, HIT, "Lia attack Rui", "3 7 2 9", "2").out
    assert "`Rui pass` is implied" in out
    assert played(log)[1:3] == ["Rui pass damage 3 7 2 9 @implied", "Lia attack Rui roll 2"]


def test_a_line_refused_after_the_implied_pass_is_named(log):
    result = play(log, HIT, "Lia move 40", "3 7 2 9")
    assert 'allow "REASON" Lia move 40' in result.err
    assert played(log) == [HIT, "Rui pass damage 3 7 2 9 @implied"]


@pytest.mark.parametrize("instead", [["cancel", "9"], ["undo", "9"], ["back", "9"], []])
def test_a_line_that_never_gets_its_dice_is_named_and_not_stored(log, instead):
    result = play(log, "Lia attack Rui", *instead)
    assert "Not entered, for want of dice: Lia attack Rui" in result.out + result.err
    assert len(Fight.open(log).steps) == 6


def test_another_command_takes_the_place_of_the_one_that_waits(log):
    assert "Not entered" in play(log, "Lia attack Rui", "Lia move 2").out
    assert played(log) == ["Lia move 2"]


def test_dice_for_a_line_in_the_past_land_on_its_branch(log):
    play(log, "Lia move 2", "back", '"Paper Moon" attack Rui', "state", "9")
    assert played(log) == [HIT, "pause"]


def test_initiative_asks_for_each_die_and_each_tie_break(tmp_path):
    sheets = "".join(f"character {who} side a hp 9 agi 1 est 1 ene 1\n" for who in ("Ana", "Bia"))
    log = new_log(tmp_path, f"system stand\n{sheets}")
    play(log, "initiative", "10", "10", "4", "17")
    assert Fight.open(log).state().to_json()["fight"]["order"] == ["Bia", "Ana"]


def test_a_bare_initiative_asks_for_every_latecomer(log):
    sheets = [f"character {who} side a hp 9 agi 0 est 1 ene 1" for who in ("Ana", "Bia")]
    play(log, *sheets, "initiative", "12", "3")
    assert Fight.open(log).state().to_json()["fight"]["order"] == ["Lia", "Ana", "Rui", "Bia"]


def test_a_duality_roll_asks_for_the_pair_the_helper_and_the_damage(tmp_path):
    log = new_log(tmp_path, CAVE)
    result = play(log, "Ada attack Mole help Bo", "5 3", "2", "6")
    assert "roll 2d12 for Ada: the Hope die, then the Fear die" in result.out
    # 5 + 3 + 2 Agility + 2 help just reaches 12, and 6 + 1 just reaches Major.
    assert Fight.open(log).state().to_json()["combatants"]["Mole"]["hp_marked"] == 2


def test_a_seeded_fight_asks_for_nothing(log):
    assert "Now roll" not in play(log, "seed 1", "Lia attack Rui").out
    assert len(Fight.open(log).steps) == 8


def test_a_note_leaves_a_line_waiting_for_its_dice(log):
    result = play(
        log, '"Paper Moon" attack Rui', 'note "rain"', "9", "pass", 'note "wind"', "3 7 2 9"
    )
    assert (result.err, "Not entered" in result.out) == ("", False)
    assert played(log) == ['note "rain"', HIT, 'note "wind"', "Rui pass damage 3 7 2 9"]


def test_a_note_leaves_a_line_waiting_behind_a_default(log):
    play(log, HIT, "Lia move 2", 'note "rain"', "3 7 2 9")
    assert played(log)[1:] == ['note "rain"', "Rui pass damage 3 7 2 9 @implied", "Lia move 2"]


def test_a_waiting_line_is_decided_afresh_after_an_aside(log):
    assert "Not entered" not in play(log, "Lia attack Rui", "simulated seed 1").out
    assert played(log)[1].startswith("Lia attack Rui")


def test_an_outcome_answers_a_request_for_dice(log):
    play(log, HIT, "block", "success", "damage-total 24")
    assert played(log) == [HIT, "Rui block success damage-total 24"]
