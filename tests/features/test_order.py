"""Effects happen in the order written, even across a question. A paid feature has its effect."""

import pytest

from engine import Fight
from engine.events import daggerheart as ev
from tests.support.daggerheart import GM_TURN, skirmish


@pytest.mark.parametrize(("answer", "marked"), [("pass", 1), ("armor", 0)])
def test_an_effect_waits_for_the_armor_question(answer, marked):
    fight = skirmish("feature Ogre Churn targets 1 then deal 6 then clear hp 1", GM_TURN)
    fight.when("Ogre use Churn on Ana", f"Ana {answer}").then(f"Ana hp-marked {marked}")


def test_it_waits_for_every_target():
    fight = skirmish("feature Ogre Churn targets foes then deal 6 then mark stress 1", GM_TURN)
    fight.when("Ogre use Churn", "Bo pass")
    assert not fight.events(ev.StressMarked)
    assert [e.who for e in fight.when("Ana pass").events(ev.StressMarked)] == ["Ana", "Bo"]


def test_the_dice_of_an_effect_that_waits_stay_on_its_line():
    fight = skirmish("feature Ogre Churn targets 1 then deal 10 then clear hp 1d4", GM_TURN)
    fight.when("Ogre use Churn on Ana effect-roll 2").then("Ana hp-marked 1")


def test_an_effect_after_a_reaction_roll_waits_for_it():
    feature = "targets 1 then react agility 30 then on-failure mark stress 2 then clear stress 1"
    fight = skirmish(f"feature Ogre Howl {feature}", GM_TURN, "Ogre use Howl on Ana")
    fight.when("Ana react roll 5 4").then("Ana stress-marked 1")


def test_a_reaction_roll_after_an_effect_that_waited_keeps_its_damage():
    feature = "then deal 1 then mark stress 1 then react agility 30 then on-failure deal 2d6"
    fight = skirmish(f"feature Ogre Howl targets 1 {feature}", GM_TURN)
    fight.when("Ogre use Howl on Ana effect-roll 6 5", "Ana pass", "Ana react roll 5 4")
    fight.then("Ana hp-marked 4 stress-marked 1")


def test_effects_written_by_hand_wait_too():
    fight = skirmish(GM_TURN, "Ogre use Churn on Ana then deal 6 then clear hp 1")
    fight.then("Ana hp-marked 1")


def test_a_fight_is_saved_in_the_middle_of_a_feature():
    fight = skirmish("feature Ogre Churn targets 1 then deal 6 then clear hp 1", GM_TURN)
    again = Fight.parse(fight.when("Ogre use Churn on Ana").fight.to_bytes())
    again.submit("Ana pass")
    assert again.state().combatants["Ana"]["hp_marked"] == 1


@pytest.mark.parametrize(
    ("feature", "lines", "claim"),
    [
        (
            "Ana Grit hope 1 when defeated then self clear hp 2",
            ["gm set Ana hp-marked 5", "gm damage Ana amount 1 physical", "Ana use Grit"],
            "Ana status standing hp-marked 4 hope 1",
        ),
        (
            "Bo Save hope 1 when ally defeated then clear hp 1",
            ["gm set Ana hp-marked 5", "gm damage Ana amount 1 physical", "Bo use Save"],
            "Ana status standing hp-marked 5",
        ),
        (
            "Wolf Rise uses 1 when defeated then self clear hp 5",
            ["gm set Wolf hp-marked 4", "gm damage Wolf amount 1 physical"],
            "Wolf status standing hp-marked 0",
        ),
    ],
)
def test_healing_at_a_defeat_stands_them_up(feature, lines, claim):
    assert skirmish(f"feature {feature}", *lines).then(claim).questions == []


def test_healing_does_not_raise_an_adversary_whose_defeat_it_does_not_answer():
    fight = skirmish("feature Ana Drain targets 1 then mark hp 5 then clear hp 1")
    fight.when("Ana use Drain on Wolf").then("Wolf status defeated")
