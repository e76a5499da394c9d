"""Sheets with numbers left out: nothing is invented."""

import pytest

from engine import Fight, RefightError
from tests.support.daggerheart import GM_TURN, incomplete, notes, skirmish, unseen

UNKNOWN = "core.unknown"


def test_a_bare_name_has_no_marks_two_hope_and_no_other_number():
    fields = notes().then("Wren hope 2 hp-marked 0 stress-marked 0").fight.state().combatants
    for name in ("evasion", "major", "severe", "hp_max", "stress_max", "armor"):
        assert fields["Wren"][name] is None
    assert fields["Baron"]["difficulty"] is None


def test_only_a_sheet_with_every_required_number_keeps_the_defaults():
    fight = skirmish("pc Cy level 3 evasion 9 hp 5 stress 5", "pc Di level 3 evasion 9 hp 5")
    fight.then("Cy major 3 severe 6 armor 0", "Di major ? severe ? armor ?")
    fight.when("amend pc Di stress 5").then("Di stress-max 5 major ? armor ?")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Ana attack Baron roll 9 2", ["amend adversary Baron difficulty N", "`hit`", "`miss`"]),
        ("Ana attack Baron hit hope damage 3", ["amend adversary Baron thresholds", "`severe`"]),
        ("Wren try agility difficulty 9 roll 9 2", ["amend pc Wren agility N", "`total N`"]),
        ("Wren attack Ogre hit hope", ["`dice 1d8+2`", "`damage-total N`"]),
        ("Wren attack Ogre dice d8 hit hope damage 3", ["Wren proficiency N", "`damage-total N`"]),
    ],
)
def test_a_line_that_needs_a_number_names_both_ways_on(line, saying):
    unseen().refuses(line, UNKNOWN, *saying)


def test_an_adversarys_roll_needs_its_bonus_and_the_evasion():
    fight = unseen(GM_TURN).refuses("Baron attack Ana roll 9", UNKNOWN, "Baron attack N")
    fight.refuses("Ogre attack Wren roll 19 damage 1", UNKNOWN, "Wren evasion N")


def test_a_natural_20_needs_neither():
    unseen(GM_TURN, "Baron attack Wren roll 20 severe").then("Wren hp-marked 3")


def test_a_partial_sheet_needs_no_weapon_and_has_no_resistance():
    fight = skirmish("pc Wren", "adversary Baron thresholds 5/10")
    fight.when("Wren attack Baron hit hope damage-total 10").then("Baron hp-marked 3")


def test_unknown_slots_never_run_out():
    fight = notes("gm stress Wren 30", *["gm damage Baron severe"] * 5)
    fight.then("Wren stress-marked 30 hp-marked 0 conditions none")
    fight.then("Baron hp-marked 15 status standing")


def test_base_thresholds_wait_for_the_level():
    fight = notes("pc Sol base-thresholds 5/11").then("Sol major ?")
    fight.when("amend pc Sol level 2").then("Sol major 7 severe 13")


def test_a_horde_needs_its_hp_to_know_its_dice():
    fight = skirmish("adversary Swarm dice 2d6 horde 1d4", GM_TURN)
    fight.refuses("Swarm attack Ana hit damage 3 3", UNKNOWN, "Swarm hp N")


def test_any_damage_defeats_a_minion_with_no_other_number():
    fight = notes("adversary Rat minion 3", "adversary Imp minion 3", "adversary Elf minion 3")
    fight.when("Wren attack Rat hit damage-total 5").refuses("Wren also Imp Elf", "dh.minion")
    fight.when("Wren also Imp").then("Rat status defeated", "Imp status defeated")


def test_a_trigger_fires_on_an_outcome():
    fight = notes("amend adversary Baron momentum", "Baron attack Wren minor")
    fight.then("fear 1").when("Baron attack Wren miss").then("fear 1")


@pytest.mark.parametrize(
    ("move", "claim"),
    [
        ("avoid-death success", "status unconscious scars 0"),
        ("avoid-death failure", "status unconscious scars 1"),
        ("risk-it-all with fear", "status dead"),
        ("risk-it-all crit", "status standing hp-marked 0"),
        ("risk-it-all with hope\nWren split hp 2", "status standing hp-marked 1"),
        ("blaze-of-glory\nWren attack Baron kills", "status dead"),
    ],
)
def test_death_moves_take_outcomes(move, claim):
    notes("Baron attack Wren marks 3 kills", f"Wren {move}").then(f"Wren {claim}")


def test_a_scar_needs_the_level_or_its_outcome():
    fight = notes("Baron attack Wren kills")
    fight.refuses("Wren avoid-death roll 3", UNKNOWN, "Wren level N", "`failure`")
    assert ("Wren", "scars") in incomplete(fight.when("Wren avoid-death"))


def test_a_short_rest_needs_the_tier_and_a_long_one_makes_the_marks_whole():
    fight = notes("Baron attack Wren hit", "gm rest short roll 2").then("fear 2")
    fight.refuses("Wren downtime hp roll 2", UNKNOWN, "Wren level N")
    assert incomplete(fight) == {("Wren", "hp_marked")}
    fight.when("gm rest long roll 1", "Wren downtime hp").then("fear 5", "Wren hp-marked 0")
    assert incomplete(fight) == set()


def test_the_next_fight_keeps_what_is_unknown_unknown():
    fight = notes("amend pc Wren level 2 evasion 9 hp 6 stress 6", "Baron attack Wren marks 2")
    after = Fight.parse(fight.fight.next_script()).state()
    assert after.combatants == fight.fight.state().combatants
    assert after.combatants["Wren"]["major"] is None


def test_odds_and_simulation_name_what_they_lack():
    fight = unseen().fight
    with pytest.raises(RefightError, match="Baron's Difficulty"):
        fight.odds("Ana attack Baron")
    with pytest.raises(RefightError, match="Baron: Difficulty, thresholds"):
        fight.simulate(n=1)


def test_damage_that_waits_for_a_feature_is_refused_while_its_line_can_give_an_outcome():
    fight = notes("feature Wren Guard stress 1 when takes-damage then halve-damage")
    fight.refuses("Baron attack Wren damage-total 9", UNKNOWN, "Wren thresholds")
    fight.when("Baron attack Wren damage-total 9 minor", "Wren use Guard")
    fight.then("Wren hp-marked 1 stress-marked 1 major 6..")
