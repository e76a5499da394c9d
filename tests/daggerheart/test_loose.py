"""`option record loose`, for notes that leave out the bookkeeping."""

import pytest

from engine import NeedsDice, Refused
from engine.events import daggerheart as ev
from tests.support.daggerheart import incomplete, notes, skirmish

LOOSE = "option record loose"


def test_the_spotlight_is_neither_enforced_nor_charged_for():
    skirmish().refuses("Ogre attack Ana miss", "dh.gm-turn")
    skirmish(LOOSE, "gm set fear 3", *["Ogre attack Ana miss"] * 3).then("fear 3")


def test_range_and_tokens_are_not_enforced():
    fight = skirmish(LOOSE, "option spotlight-tracker 1", "range Bo Ogre far")
    fight.when(*["Bo attack Ogre minor"] * 2).then("Ogre hp-marked 2", "Bo tokens 1")


def test_as_much_of_a_cost_is_paid_as_can_be():
    fight = notes("Wren use Rally paying hope 3")
    assert "CostFellShort" in fight.event_names
    fight.then("Wren hope 0").when("gm set fear 2", "gm interrupt").then("fear 1")


def test_a_roll_with_neither_hope_nor_fear_brings_neither():
    notes("Wren try success", "Wren attack Baron total 9 miss").then("Wren hope 2", "fear 0")


def test_a_hit_may_leave_out_its_damage():
    fight = skirmish(LOOSE, "Ana attack Ogre hit").then("Ogre hp-marked 0")
    assert incomplete(fight) == {("Ogre", "hp_marked")}
    assert "incomplete" in fight.fight.tell()
    assert "incomplete" in fight.fight.why("Ogre", "hp-marked").text()


def test_damage_with_no_roll_implies_a_hit():
    skirmish(LOOSE, "Ana attack Ogre damage-total 7").then("Ogre hp-marked 2")
    with pytest.raises(NeedsDice):
        skirmish("Ana attack Ogre damage-total 7")


def test_flat_damage_has_no_dice_to_leave_out():
    fight = skirmish(LOOSE, "Wolf attack Ana hit", wolf="dice 5").then("Ana hp-marked 2")
    assert incomplete(fight) == set()


def test_a_seed_draws_nothing():
    fight = skirmish("seed 1", LOOSE, "Ana attack Ogre hit")
    assert not fight.events(ev.DamageRolled)
    with pytest.raises(NeedsDice):
        fight.when("Ana attack Ogre")


def test_a_feature_may_leave_out_its_damage_too():
    blast = "then react agility then on-failure deal 2d6 magic then on-success deal half"
    fight = notes(f"feature Baron Blast {blast}", "Baron use Blast on Wren Pike")
    fight.when("Wren react failure severe", "Pike react success")
    fight.then("Wren hp-marked 3", "Pike hp-marked 0")
    assert incomplete(fight) == {("Pike", "hp_marked")}


def test_a_rest_may_leave_out_its_dice():
    fight = notes("gm damage Wren severe", "gm rest short", "Wren downtime hp")
    assert incomplete(fight) == {(None, "fear"), ("Wren", "hp_marked")}


def test_the_odds_still_count_damage():
    strict, loose = (skirmish(line).fight.odds("Ana attack Ogre") for line in ('note "x"', LOOSE))
    assert loose.to_json() == strict.to_json()


def test_the_odds_say_what_is_incomplete_and_invent_no_damage():
    fight = skirmish(LOOSE, "Ana attack Ogre hit").fight
    assert "Ogre's HP marked" in fight.odds("Ana attack Ogre").text()
    with pytest.raises(Refused, match="the damage to Ogre"):
        fight.odds("Ana attack Ogre severe")


def rested(track):
    """Ana had 5 of 6 slots marked, and has cleared a number that nobody wrote down."""
    return skirmish(LOOSE, "gm rest short roll 1", f"Ana downtime {track}", ana=f"{track}-marked 5")


def test_after_unwritten_healing_only_the_tables_word_fells():
    fight = rested("hp").when("Ogre attack Ana marks 3", "Ogre attack Ana minor")
    assert incomplete(fight.then("Ana status standing")) == {("Ana", "hp_marked")}
    fight.when("Ogre attack Ana kills", "Ana avoid-death success").then("Ana hp-marked 6")
    assert incomplete(fight) == set()


def test_nor_does_stress_overflow_unless_it_must():
    rested("stress").when("gm stress Ana 5").then("Ana hp-marked 0 conditions none")
    rested("stress").when("gm stress Ana 7").then("Ana hp-marked 1 conditions vulnerable")


def test_unwritten_healing_still_wakes_an_ally():
    fight = skirmish(LOOSE, "gm rest short roll 1", ana="hp-marked 6 unconscious")
    fight.when("Bo downtime hp on Ana").then("Ana status standing")
