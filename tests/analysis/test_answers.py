"""An answer belongs to the line that raised its question, in a ledger and in a what-if."""

import pytest

from tests.support.disputes import DUEL, PARTY, fight_of

#: 21 is Severe for Ana, and takes her last 3 HP. The attack is on line 9.
FALL = "gm set Ana hp-marked 3", "gm take consequence", "Ogre attack Ana roll 12 damage 9 9"
WAVE = "feature Ogre Wave reaction targets foes then react agility then on-failure mark stress 1"
THORNS = "feature Ana Thorns hope 1 when wounded then self mark stress 1"
MISS = "Moon attack Bell roll 2"


def implied_lines(fight):
    return [step.line for step in fight.steps if step.implied]


def dropped(result):
    assert (result.stopped_at, result.illegal, result.fight.audit().ok) == (None, (), True)
    return [found["command"] for found in result.to_json()["dropped"]]


def value(result, who, field):
    return result.fight.state().combatants[who][field]


def test_a_risk_it_all_heal_quotes_the_death_move():
    fight = fight_of(PARTY, *FALL, "Ana risk-it-all roll 4 2")
    assert implied_lines(fight) == [9, 10]
    heal = fight.why("Ana", "hp").to_json()["changes"][-1]
    assert (heal["before"], heal["after"], heal["line"]) == (6, 2, 10)
    assert heal["answers"] == "Ana risk-it-all roll 4 2"
    assert "line 10: Ana risk-it-all roll 4 2" in fight.why("Ana", "hp").text()


def test_a_counter_belongs_to_the_dodge_that_allowed_it():
    lines = "Moon attack Rui roll 4", "Rui dodge success", 'note "rain"'
    assert implied_lines(fight_of(DUEL, *lines)) == [8]
    assert fight_of(DUEL, *lines, "Rui counter roll 1").why_step(10).action.number == 8


def test_a_last_deed_belongs_to_the_blaze_of_glory():
    fight = fight_of(PARTY, *FALL, "Ana blaze-of-glory", "Ana attack Ogre damage 1")
    answered = fight.why("Ogre", "hp").to_json()["changes"][-1]["answers"]
    assert answered == "Ana blaze-of-glory"


def test_what_follows_a_tag_teams_damage_belongs_to_the_choice():
    mites = [
        f"adversary Mite{n} difficulty 9 thresholds none hp 1 stress 1 attack 0 range melee "
        "dice 2 minion 3"
        for n in (1, 2)
    ]
    lines = "Ana tag-team Bo Mite1 roll 9 4 8 3", "Ana choose Bo damage 3 3"
    assert implied_lines(fight_of(PARTY, *mites, *lines)) == [10]


def test_each_open_question_keeps_its_own_line():
    # Bo's question is from line 9, and the trigger that Ana's armor sets off is from line 10.
    attack = "Ogre attack Ana Bo roll 12 damage 9 9"
    fight = fight_of(PARTY, THORNS, "gm take consequence", attack, "Ana armor")
    assert {s.command.actor: s.line for s in fight.steps if s.implied} == {"Bo": 9, "Ana": 10}


@pytest.mark.parametrize("answer", ["Ana pass", "Ana armor"])
def test_an_answer_to_a_blow_that_goes_elsewhere_is_dropped(answer):
    fight = fight_of(PARTY, "gm damage Ana amount 8 physical", answer)
    result = fight.whatif(replace={7: "gm damage Bo amount 8 physical"})
    assert dropped(result) == [answer]
    assert (value(result, "Ana", "hp_marked"), value(result, "Bo", "hp_marked")) == (0, 3)
    assert f"no longer arises\nStep 8, line 8: {answer}" in result.text()


def test_dropping_an_answer_leaves_the_next_ones_question_open():
    lines = "gm take consequence", "Ogre attack Ana Bo roll 12 damage 9 9", "Bo pass", "Ana armor"
    result = fight_of(PARTY, *lines).whatif(replace={8: "Ogre attack Ana"})
    assert (dropped(result), value(result, "Ana", "hp_marked")) == (["Bo pass"], 2)


def test_a_free_attack_is_not_played_as_an_ordinary_one():
    lines = "Rui counter roll 1", "Lia attack Rui roll 19 damage 1 1", "Rui block success"
    hit = "Moon attack Bell roll 11 damage 1 1 1 1"
    result = fight_of(DUEL, MISS, *lines).whatif(replace={7: hit})
    # The block was for the free attack, so 4 + 3 Power lands in full, and DUR takes 3 of it.
    assert (dropped(result), value(result, "Rui", "hp")) == (list(lines), 196)


def test_a_demanded_reaction_is_not_played_as_an_ordinary_one():
    fight = fight_of(PARTY, WAVE, "Ogre use Wave on Ana", "Ana react roll 1 2")
    assert dropped(fight.whatif(drop=[8])) == ["Ana react roll 1 2"]


def test_a_trigger_that_does_not_fire_is_not_used():
    fight = fight_of(PARTY, THORNS, "gm damage Ana amount 8 physical", "Ana pass", "Ana use Thorns")
    result = fight.whatif(drop=[8])
    assert (dropped(result), value(result, "Ana", "hope")) == (["Ana pass", "Ana use Thorns"], 4)


def test_an_answer_is_kept_if_its_question_comes_after_a_new_one():
    lines = THORNS, "gm damage Ana amount 8 physical direct", "Ana use Thorns"
    result = fight_of(PARTY, *lines).whatif(replace={8: "gm damage Ana amount 8 physical"})
    assert (dropped(result), value(result, "Ana", "stress_marked")) == ([], 1)


def test_a_stopped_what_if_is_never_called_the_same():
    fight = fight_of(
        PARTY, "option armor-per-hit any", "gm damage Ana amount 7 magic", "Ana armor 2"
    )
    result = fight.whatif(options={"armor-per-hit": "1"})
    assert (result.stopped_at, result.difference.same, result.to_json()["same"]) == (
        9,
        False,
        False,
    )
    assert "the same" not in result.text() + fight.rulings().text()
    assert "the rest of the fight was not played" in result.text()
