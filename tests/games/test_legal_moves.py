"""The list of legal moves, on cases from the rules. The shared suite tries it at random."""

import pytest

from engine import Fight, InputError
from engine.commands import daggerheart as dh
from tests.support import refight
from tests.support.disputes import DUEL, PARTY, fight_of

NO_STAND = [line for line in DUEL if not line.startswith("stand Rui")]
HIT = "Lia attack Rui roll 20"


def lines(fight, *seat):
    return [move.line for move in fight.moves(*seat) if not move.implied]


def first(fight, start):
    return next(move for move in fight.moves() if move.line.startswith(start))


def test_someone_with_no_stand_cannot_block():
    (question,) = fight_of(NO_STAND, HIT, "pause").questions
    assert question.answers == ("block", "dodge", "pass")
    assert question.legal == ("dodge", "pass")


def test_with_both_pa_committed_only_pass_is_left():
    fight = fight_of(
        DUEL[:-1], "initiative Lia 15 Rui 9", "gm set Rui pa-committed 2", HIT, "pause"
    )
    assert fight.state().to_json()["questions"][0]["legal"] == ["pass"]
    assert lines(fight) == ["Rui pass"]
    assert "The answer is pass." in refight("replay", "-", stdin=fight.script()).out


def test_a_block_that_needs_the_tables_word_is_legal():
    sheets = [line.replace("speed D +1", "speed D") for line in DUEL]
    fight = fight_of(sheets, HIT, "pause")
    assert first(fight, "Rui block").choices["verdict"] == ("success", "failure")
    assert "block" in fight.questions[0].legal


def test_a_player_sees_only_their_own_moves_and_their_stands():
    fight = fight_of(DUEL)
    assert {move.actor for move in fight.moves("lia")} == {"Lia"}
    assert "Moon attack Rui" in lines(fight, "Lia")
    assert lines(fight, "Rui") == ["Rui leave"]
    assert fight.moves([]) == ()
    with pytest.raises(InputError, match='Did you mean "Lia"'):
        fight.moves("Lya")


def test_a_player_cannot_pass_for_another():
    fight = fight_of(DUEL, "seed 1", HIT, "pause")
    assert first(fight, "Lia move").implied == ("Rui pass",)
    assert fight.moves("Lia") == ()


def test_a_spent_turn_is_handed_over_by_the_next_move():
    fight = fight_of(DUEL, "Lia move", "Lia move")
    assert first(fight, "Rui attack").implied == ("Lia end",)
    assert not any(line.startswith("Lia attack") for line in lines(fight))


@pytest.mark.parametrize(("hope", "offered"), [(1, ("Scout",)), (0, None)])
def test_an_experience_needs_hope(hope, offered):
    fight = fight_of(PARTY, "experience Ana Scout +2", f"gm set Ana hope {hope}")
    assert first(fight, "Ana attack").choices.get("experiences") == offered


def test_choices_that_cost_too_much_together_are_refused():
    extras = ("experience Ana Scout +2", "experience Ana Thief +2", "gm set Ana hope 1")
    attack = first(fight_of(PARTY, *extras), "Ana attack")
    assert attack.choose(experiences="thief").command.experiences == ("Thief",)
    assert attack.choose(experiences="Thief").choose(experiences=None).line == attack.line
    for wrong in ({"experiences": ["Scout", "Thief"]}, {"targets": "Nobody"}, {"colour": "red"}):
        with pytest.raises(InputError):
            attack.choose(**wrong)


def test_using_lists_what_can_be_paid_for():
    fight = fight_of(
        PARTY,
        "feature Ana Charge stress 1 when deals-damage then add-damage 1d6",
        "feature Ana Focus hope 5 when attacks then advantage",
    )
    assert first(fight, "Ana attack").choices["using"] == ("Charge",)


@pytest.mark.parametrize("fear", [0, 1])
def test_the_gm_interrupts_only_with_fear(fear):
    moves = fight_of(PARTY, f"gm set fear {fear}").moves()
    kinds = {type(move.command) for move in moves if move.actor is None}
    assert {dh.GmTake, dh.GmRest, dh.GmSession} <= kinds
    assert (dh.GmInterrupt in kinds) == bool(fear)


def test_on_the_gms_turn_adversaries_act_and_pcs_come_after_a_pass():
    fight = fight_of(PARTY, "gm take consequence")
    assert {"Ogre attack Ana", "gm spotlight Ogre", "gm pass"} <= set(lines(fight))
    assert first(fight, "Ana attack").implied == ("gm pass",)


def test_a_target_out_of_reach_is_approached():
    fight = fight_of(PARTY, "range Bo Ogre close")
    assert "Bo attack Ogre approach" in lines(fight, "Bo")
    assert "Ogre" not in first(fight, "Bo attack Ana").choices["targets"]


def test_lines_in_portuguese_are_accepted():
    fight = fight_of(DUEL, "seed 1")
    line = fight.moves("Lia", lang="pt")[0].line
    assert line == "Lia ataca Rui"
    assert fight.submit(line)


def test_an_empty_fight_has_no_combatants_move():
    assert not any(move.actor for move in Fight.start("daggerheart").moves())


def test_a_lower_maximum_is_no_loss_of_hp():
    assert fight_of(PARTY).odds("amend pc Ana hp 4").targets == {}
