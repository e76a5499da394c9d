"""A what-if keeps the dice that fell. Every expected number is worked out from the rules."""

import pytest

from engine import Fight, InputError, Refused
from engine.events import daggerheart as dh
from engine.events import stand
from engine.kernel.rolls import rolls_in
from tests.support.disputes import DUEL, PARTY, fight_of


def dice(fight, purpose):
    """The first roll for a purpose, as "d8=3" with a ? for a what-if die."""
    rolls = (r for s in fight.steps for r in rolls_in(s.events) if r.purpose == purpose)
    return [f"d{d.sides}={d.face}{'?' * (d.source == 'what-if')}" for d in next(rolls).dice]


def drawn(shown):
    return [die.split("=")[0] for die in shown if die.endswith("?")]


def faces(shown):
    return [int(die.split("=")[1].rstrip("?")) for die in shown]


def found(fight, kind):
    return [event for step in fight.steps for event in step.events if isinstance(event, kind)]


def after(result, who, field):
    assert result.fight.audit().ok
    return result.fight.state().combatants[who][field]


def moon(change):
    """Step 3 of the duel, changed."""
    return {3: DUEL[2].replace(*change)}


def sheet(step, old, new):
    return {step: PARTY[step - 1].replace(old, new)}


def test_a_hit_that_becomes_a_miss_drops_its_block():
    fight = fight_of(DUEL, "Moon attack Rui roll 1 damage 1 2 3 4", "Rui block roll 2", "Lia move")
    past = fight.whatif(replace=moon(("+10", "+9")))
    assert [step.number for step in past.dropped] == [8]
    assert (past.stopped_at, after(past, "Rui", "hp"), after(past, "Lia", "pa")) == (None, 200, 0)


def test_a_miss_that_becomes_a_hit_uses_the_damage_that_was_written():
    fight = fight_of(DUEL, "Moon attack Bell roll 10 damage 1 2 3 4")
    result = fight.whatif(replace=moon(("+10", "+11")))
    assert (after(result, "Rui", "hp"), result.drawn) == (200 - (10 + 3 - 3), ())


def test_a_miss_that_becomes_a_hit_draws_what_nobody_rolled():
    result = fight_of(DUEL, "Moon attack Bell roll 10").whatif(replace=moon(("+10", "+11")))
    damage = dice(result.fight, "damage")
    assert (dice(result.fight, "attack"), drawn(damage)) == (["d20=10"], ["d6"] * 4)
    assert after(result, "Rui", "hp") == 200 - sum(faces(damage))
    assert [die["face"] for die in result.to_json()["drawn"]] == faces(damage)


@pytest.mark.parametrize("written", ["damage 1 2 3 4", "damage 8 8 8 8", "damage-total 13"])
def test_a_die_of_another_size_is_drawn(written):
    fight = fight_of(DUEL, f"Moon attack Rui roll 4 {written}")
    other = fight.whatif(replace=moon(("+10", "+9"))).fight
    assert drawn(dice(other, "damage")) == ["d6"] * 4
    assert other.whatif().difference.same


def test_a_total_keeps_its_die_and_not_its_sum():
    fight = fight_of(DUEL, "Moon attack Rui total 14 damage-total 20")
    result = fight.whatif(
        replace=moon(("B speed C +2 dur 12 attack +10", "A +5 speed C dur 1 attack +11"))
    )
    assert (dice(result.fight, "attack"), result.drawn) == (["d20=4"], ())
    assert after(result, "Rui", "hp") == 200 - (17 + 5)


def test_an_answers_total_follows_the_power_bonus():
    fight = fight_of(DUEL, "Moon attack Rui roll 4", "Rui pass damage-total 35")
    result = fight.whatif(replace=moon(("power B", "power C +1")))
    assert after(result, "Rui", "hp") == 200 - 33
    assert "Rui pass damage-total 33" in result.fight.script()


def test_fewer_hits_under_a_total_keep_a_share_of_it():
    fight = fight_of(DUEL, "Moon attack Rui roll 4 damage-total 35")
    result = fight.whatif(insert={8: "Rui dodge avoided 1"})
    assert dice(result.fight, "damage") == ["d8=8?"] * 3


def test_advantage_gained_keeps_each_first_throw():
    fight = fight_of(DUEL, "Moon attack Rui hits 2 roll 8 damage 3 9")
    damage = dice(fight.whatif(replace=moon(("+10", "+11"))).fight, "damage")
    assert (damage[::2], drawn(damage)) == (["d10=3", "d10=9"], ["d10"] * 2)


def test_advantage_lost_keeps_each_first_throw():
    fight = fight_of(DUEL, "Moon attack Rui hits 2 roll 9 damage 3 10 4 9")
    assert after(fight.whatif(replace=moon(("+10", "+9"))), "Rui", "hp") == 200 - (3 + 4 + 3)


def test_fewer_hits_keep_their_own_pairs_of_throws():
    fight = fight_of(DUEL, "Moon attack Rui roll 9 damage 1 2 3 4 9 9 9 9")
    result = fight.whatif(replace={7: "Moon attack Rui hits 2"})
    assert after(result, "Rui", "hp") == 200 - (2 + 4 + 3)


def test_a_hit_no_longer_dodged_has_its_written_face():
    fight = fight_of(DUEL, "Moon attack Rui roll 4 damage 8 1 2 3", "Rui dodge roll 13 2 2 2")
    assert after(fight.whatif(options={"defence-ties": "attacker"}), "Rui", "hp") == 200 - 17
    assert after(fight.whatif(options={"dodge": "whole"}), "Rui", "hp") == 200


def test_a_natural_20_needs_no_damage_dice():
    fight = fight_of(DUEL, "Moon attack Rui roll 4", "Rui pass damage 1 1 1 1")
    assert after(fight.whatif(replace={7: "Moon attack Rui roll 20"}), "Rui", "hp") == 200 - 83


def test_damage_on_a_new_line_beats_that_of_a_recorded_answer():
    fight = fight_of(DUEL, "Moon attack Rui roll 4", "Rui pass damage 1 1 1 1")
    result = fight.whatif(replace={7: "Moon attack Rui damage 2 2 2 2"})
    assert after(result, "Rui", "hp") == 200 - 11


def test_a_new_tie_in_initiative_draws_only_the_tie_break():
    fight = fight_of(DUEL[:5], "initiative Lia 9 Rui 9")
    other = fight.whatif(replace={4: DUEL[3].replace("agi 1", "agi 2")}).fight
    assert dice(other, "initiative Lia") == dice(other, "initiative Rui") == ["d20=9"]
    assert drawn(dice(other, "tie-break Lia 1")) == ["d20"]
    assert found(other.whatif(replace={4: DUEL[3]}).fight, stand.TieBreakRolled) == []


def test_an_answer_keeps_its_seeded_die_when_the_attack_is_another():
    fight = fight_of(DUEL, "seed 5", "Moon attack Rui roll 4", "Rui block")
    other = fight.whatif(drop=[8], insert={8: "Lia attack Rui roll 19"}).fight
    assert faces(dice(other, "block")) == faces(dice(fight, "block"))


@pytest.mark.parametrize("change", [{"drop": [7]}, {"replace": {7: "seed 6"}}])
def test_seeded_dice_stay_as_they_fell_without_their_seed(change):
    fight = fight_of(DUEL, "seed 5", "Moon attack Rui", "Moon attack Rui")
    result = fight.whatif(**change)
    assert (result.difference.changes, result.drawn, result.fight.audit().ok) == ((), (), True)


def test_an_implied_answer_can_be_replaced_or_forestalled():
    fight = fight_of(DUEL, "Moon attack Rui roll 4 damage 1 2 3 4")
    for change in ("replace", "insert"):
        assert after(fight.whatif(**{change: {8: "Rui block success"}}), "Rui", "hp") == 198
    assert fight.whatif(drop=[8]).difference.same


def test_an_option_overrides_the_scripts_own_line():
    lines = "option block-rounding reduction", "Moon attack Rui roll 4 damage 1 2 3 4"
    fight = fight_of(DUEL, *lines, "Rui block success")
    for result in (fight.whatif(options={"block-rounding": "damage"}), fight.whatif(drop=[7])):
        assert after(result, "Rui", "hp") == 198


def test_the_first_difference_is_one_that_shows():
    attacks = [f"Moon attack Rui roll 4 damage 1 2 {n} 4\nRui block success" for n in (5, 3)]
    result = fight_of(DUEL, *attacks).whatif(options={"block-rounding": "reduction"})
    # 15 leaves 3 either way, and 13 leaves 2 or 3.
    assert result.difference.first_step == 10


def test_a_dropped_sheet_makes_its_lines_illegal():
    assert fight_of(DUEL, "Moon attack Rui roll 2 damage 1 1 1 1").whatif(drop=[3]).stopped_at == 7


def test_a_fault_in_the_new_line_is_an_error():
    fight = fight_of(DUEL, "Lia move")
    with pytest.raises(Refused, match="A d20 has no 21"):
        fight.whatif(replace={7: "Lia attack Rui roll 21"})
    with pytest.raises(InputError, match="Zed"):
        fight.whatif(insert={7: "Lia attack Zed"})


def test_a_total_with_hope_follows_the_trait():
    fight = fight_of(PARTY, "Ana attack Ogre total 12 hope damage-total 7")
    result = fight.whatif(replace=sheet(2, "agility 2", "agility 3"))
    (rolled,) = found(result.fight, dh.DualityRolled)
    assert (rolled.tone, rolled.results[0].total, result.drawn) == ("hope", 13, ())
    assert after(result, "Ogre", "hp_marked") == 2


@pytest.mark.parametrize("seed", range(4))
def test_advantage_gained_under_a_total_adds_only_the_d6(seed):
    fight = fight_of(PARTY, "Ana attack Ogre total 20 fear damage 1")
    other = fight.whatif(insert={7: "gm condition Ogre vulnerable"}, seed=seed).fight
    (rolled,) = found(other, dh.DualityRolled)
    assert (rolled.tone, rolled.results[0].total) == ("fear", 20 + rolled.d6.value)


def test_advantage_turned_into_disadvantage_under_a_total():
    # Only 12, 11 and a 6 make 31.
    lines = "gm condition Ogre vulnerable", "Ana attack Ogre total 31 hope damage 1"
    other = fight_of(PARTY, *lines).whatif(replace={7: "gm condition Ogre hidden"}).fight
    assert found(other, dh.DualityRolled)[0].results[0].total == 12 + 11 + 2 - 6


def test_stacked_help_changes_a_written_total():
    fight = fight_of(PARTY, "Ana attack Ogre advantage help Bo 2 d6 3 total 12 hope damage 1")
    other = fight.whatif(options={"help-stacks": "on"}).fight
    assert found(other, dh.DualityRolled)[0].results[0].total == 14


def test_a_written_critical_stays_one():
    fight = fight_of(PARTY, "Ana attack Ogre crit damage 5")
    result = fight.whatif(insert={7: "gm condition Ogre hidden"})
    assert (after(result, "Ogre", "hp_marked"), result.drawn) == (3, ())


def test_an_adversary_keeps_its_first_d20():
    fight = fight_of(PARTY, "gm take consequence", "Ogre attack Ana roll 12 damage 1 1")
    other = fight.whatif(insert={7: "gm condition Ana vulnerable"}).fight
    first, second = dice(other, "d20 Ogre")
    assert (first, drawn([second])) == ("d20=12", ["d20"])
    assert dice(other.whatif(drop=[7]).fight, "d20 Ogre") == ["d20=12"]


def test_an_adversarys_total_does_not_outlive_its_disadvantage():
    # The lower of two d20 is 20 only if both are.
    lines = "gm condition Ana hidden", "gm take consequence", "Ogre attack Ana total 22 damage 1 1"
    other = fight_of(PARTY, *lines).whatif(replace={7: "gm condition Ana vulnerable"}).fight
    assert dice(other, "d20 Ogre") == ["d20=20?"] * 2


def test_more_proficiency_draws_one_more_die():
    fight = fight_of(PARTY, "Ana attack Ogre roll 9 8 extra 1d6 damage 7 2")
    damage = dice(
        fight.whatif(replace=sheet(2, "level 2", "level 2 proficiency 2")).fight, "damage"
    )
    assert (damage[::2], drawn(damage)) == (["d8=7", "d6=2"], ["d8"])


@pytest.mark.parametrize(
    "rolls", ["total 15 hope partner-total 12 fear", "roll 9 4 partner-total 12 fear"]
)
def test_a_tag_team_partners_total_follows_their_trait(rolls):
    fight = fight_of(PARTY, f"Ana tag-team Bo Ogre {rolls}", "Ana choose Bo damage 3 3")
    result = fight.whatif(replace=sheet(4, "strength 1", "strength 2"))
    assert [e.results[0].total for e in found(result.fight, dh.DualityRolled)] == [15, 13]
    assert after(result, "Ogre", "hp_marked") == 2


def test_a_tag_teams_faces_stay_with_their_roller():
    fight = fight_of(PARTY, "Ana tag-team Bo Ogre total 20 hope roll 2 3", "Ana choose Bo")
    other = fight.whatif(insert={7: "gm condition Ogre hidden"}).fight
    assert dice(other, "duality Bo") == ["d12=2", "d12=3"]
    assert sum(faces(dice(other, "duality Ana"))) == 18


@pytest.mark.parametrize("roll", ["reroll fear", "reroll hope", "roll 3 4 reroll fear 9", "reroll"])
def test_a_reroll_stays_as_it_fell(roll):
    fight = fight_of(PARTY, "seed 3", f"Ana try agility difficulty 12 {roll}")
    other = fight.whatif(replace=sheet(2, "agility 2", "agility 0")).fight
    assert found(other, dh.DualityRolled)[0].roll == found(fight, dh.DualityRolled)[0].roll


def test_a_death_move_that_appears_is_left_to_the_player():
    fight = fight_of(PARTY, "gm damage Ana amount 12 physical", "Bo attack Ogre roll 9 8 damage 1")
    result = fight.whatif(replace=sheet(2, "hp 6", "hp 2"))
    assert (result.stopped_at, after(result, "Ana", "status")) == (9, "fallen")
    assert [question.kind for question in result.fight.questions] == ["death-move"]


def test_a_death_move_that_disappears_is_reported():
    lines = "gm set Ana hp-marked 3", "gm damage Ana amount 13 physical", "Ana risk-it-all roll 1 9"
    result = fight_of(PARTY, *lines).whatif(replace={9: "Ana armor"})
    assert [step.number for step in result.dropped] == [10]
    assert (after(result, "Ana", "status"), after(result, "Ana", "hp_marked")) == ("standing", 5)


def test_a_what_if_reads_the_current_branch():
    fight = fight_of(DUEL, "Lia move 2")
    fight.undo()
    fight.submit("Lia move 3")
    assert after(Fight.parse(fight.to_bytes()).whatif(), "Lia", "moved") == 3
