"""Outcomes in place of dice, held against the numbers that are known."""

import pytest

from engine.events import daggerheart as ev
from tests.support.daggerheart import GM_TURN, incomplete, notes, skirmish, unseen

RULE = "core.outcome"


@pytest.mark.parametrize(
    ("words", "hope", "stress", "fight"),
    [
        ("hit with hope minor", 3, 1, "fear 0 spotlight players"),
        ("hit with fear minor", 2, 1, "fear 1 spotlight gm"),
        ("miss hope", 3, 1, "fear 0 spotlight gm"),
        ("miss fear", 2, 1, "fear 1 spotlight gm"),
        ("crit major", 3, 0, "fear 0 spotlight players"),
    ],
)
def test_an_outcome_brings_what_its_dice_would(words, hope, stress, fight):
    played = skirmish(f"Ana attack Ogre {words}", ana="stress-marked 1")
    played.then(f"Ana hope {hope} stress-marked {stress}", fight)


def test_a_strict_record_needs_hope_or_fear():
    skirmish().refuses("Ana attack Ogre miss", "dh.duality", "option record loose")


def test_a_crit_needs_no_difficulty():
    unseen("Wren try crit").then("Wren hope 3", "spotlight players")


@pytest.mark.parametrize(
    ("words", "marked"), [("minor", 1), ("major", 2), ("severe", 3), ("marks 2", 2), ("marks 0", 0)]
)
def test_a_word_for_damage_implies_a_hit(words, marked):
    fight = notes(f"Wren attack Baron {words}")
    assert fight.event(ev.DualityRolled).results[0].success
    assert incomplete(fight.then(f"Baron hp-marked {marked}")) == set()


def test_a_severity_comes_before_armor_and_marks_after_it():
    skirmish(GM_TURN, "Ogre attack Ana severe", "Ana armor").then("Ana hp-marked 2 armor-marked 1")
    fight = skirmish(GM_TURN, "Ogre attack Ana marks 2")
    assert fight.questions == []
    fight.then("Ana hp-marked 2 armor-marked 0")


def test_marks_below_the_severity_leave_the_armor_in_doubt():
    fight = skirmish(GM_TURN).refuses("Ogre attack Ana severe marks 1", RULE)
    assert incomplete(fight.when("Ogre attack Ana severe marks 2")) == {("Ana", "armor_marked")}


def test_kills_marks_the_last_hp_however_many_are_left():
    skirmish("Ana attack Ogre kills hope").then("Ogre hp-marked 10 status defeated")
    fight = notes("Wren attack Baron kills").then("Baron hp-marked 0 status defeated")
    assert incomplete(fight) == {("Baron", "hp_marked")}


@pytest.mark.parametrize(
    ("fits", "does_not", "saying"),
    [
        ("total 14 hope hit minor", "total 13 hope hit minor", "13 against 14"),
        ("total 13 hope miss", "total 14 hope miss", "14 against 14"),
        ("roll 9 3 hope minor", "roll 3 9 hope minor", "Hope die shows 3"),
        ("hit hope damage 6 major", "hit hope damage 5 major", "6 damage against thresholds 7/14"),
        ("hit hope damage 5 marks 1", "hit hope damage 6 marks 1", "calls for 2 HP"),
        ("hope marks 10", "hope marks 11", "10 HP left"),
        ("crit hit major", "crit miss", "critical always succeeds"),
    ],
)
def test_known_numbers_check_an_outcome_and_allow_overrules_them(fits, does_not, saying):
    skirmish(f"Ana attack Ogre {fits}")
    fight = skirmish().refuses(f"Ana attack Ogre {does_not}", RULE, saying)
    assert "RuleWaived" in fight.when(f'allow "a card" Ana attack Ogre {does_not}').event_names


def test_the_word_that_is_allowed_is_the_one_that_stands():
    skirmish('allow "a card" Ana attack Ogre total 9 hope damage 1 severe').then("Ogre hp-marked 3")


@pytest.mark.parametrize(
    "words", ["miss severe", "hit for Archer severe", "hit for Baron minor for Baron major"]
)
def test_no_outcome_goes_unused(words):
    notes().refuses(f"Wren attack Baron {words}", RULE)


def test_each_target_may_have_its_own_outcome():
    fight = notes("Wren attack Baron Archer major for Archer miss")
    fight.then("Baron hp-marked 2", "Archer hp-marked 0")
    fight.when("Wren attack Baron Archer minor for Archer severe")
    fight.then("Baron hp-marked 3", "Archer hp-marked 3")


def test_a_hit_on_several_has_to_hit_someone():
    skirmish("Ana attack Ogre Wolf total 12 hope minor").then(
        "Ogre hp-marked 0", "Wolf hp-marked 1"
    )
    unseen().refuses("Ana attack Ogre Baron total 12 hope hit for Baron miss", RULE, "against 14")


def test_a_severity_out_of_the_dices_reach_is_noted():
    assert skirmish("Ana attack Ogre hope severe").events(ev.SeverityDoubted)
    assert not skirmish("Ana attack Ogre hope major").events(ev.SeverityDoubted)


def test_massive_needs_its_option():
    fight = notes().refuses("Wren attack Baron massive", "dh.massive")
    fight.when("option massive-damage on", "Wren attack Baron massive").then("Baron hp-marked 4")


def test_a_seed_draws_only_the_part_that_has_no_outcome():
    fight = skirmish("seed 1", "Ana attack Ogre hit hope")
    assert fight.event(ev.DualityRolled).roll is None
    assert fight.event(ev.DamageRolled).roll.faces
    assert not fight.when("Ana attack Ogre hope minor").events(ev.DamageRolled)


@pytest.mark.parametrize("seed", ["", "seed 1"])
def test_an_outcome_stands_for_the_dice_of_an_effect(seed):
    fight = skirmish(
        seed, "feature Bo Blast then deal 4d6 magic", "Bo use Blast on Ogre Wolf minor"
    )
    assert not fight.events(ev.DamageRolled)
    fight.then("Ogre hp-marked 1", "Wolf hp-marked 1")


def test_a_tag_team_with_one_outcome_resolves_at_once():
    fight = notes("gm set Wren hope 3", "Wren tag-team Pike Baron with fear severe")
    assert fight.questions == []
    fight.then("Wren hope 0", "Baron hp-marked 3", "fear 2")


def test_a_reactions_total_may_hold_a_trait_that_is_not_named():
    fight = notes("Wren react total 26 with hope success")
    assert fight.event(ev.DualityRolled).results[0].total == 26
    fight.then("Wren hope 2")


def test_a_demanded_reaction_takes_an_outcome():
    blast = "feature Ogre Blast then react agility then on-failure deal 6 physical"
    fight = skirmish(blast, GM_TURN, "Ogre use Blast on Ana Bo")
    fight.when("Ana react failure", "Bo react success").then("Ana hp-marked 2", "Bo hp-marked 0")
