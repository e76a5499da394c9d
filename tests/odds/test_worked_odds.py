"""Odds against fractions worked from the rules."""

from fractions import Fraction as F
from itertools import product

import pytest

from engine import InputError, Refused
from engine.commands.stand import Attack
from engine.odds import limits
from tests.support.daggerheart import GM_TURN, minions, skirmish
from tests.support.scenario import given
from tests.support.stand import duel

D6 = {face: F(1, 6) for face in range(1, 7)}


def outcomes(rolls, kind, who=None):
    (roll,) = (roll for roll in rolls if roll.kind == kind and who in (None, roll.who))
    return roll.outcomes


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def after(defence, who, field):
    return next(c.after for c in defence.changes if (c.who, c.field) == (who, field))


def test_a_stand_attack_roll():
    # +10 against ND 21 hits on 11, and has a margin of 8 on 19. A 20 is the critical instead.
    assert outcomes(duel().fight.odds("Moon attack Bell hits 1").rolls, "attack") == {
        "hit": F(10, 20),
        "exceptional": F(1, 20),
        "critical": F(1, 20),
        "miss": F(10, 20),
    }


def test_each_stand_defence():
    # A total of 11: Rui meets it on 10 with either Speed +1 or AGI 1. The damage is 1d6.
    defences = duel().fight.odds("Lia attack Rui roll 11").defences
    assert list(defences) == ["pass", "block", "dodge"]
    assert defences["pass"].targets["Rui"].hp_lost == D6
    dodged = {0: F(11, 20), **{face: F(9, 120) for face in D6}}
    assert defences["dodge"].targets["Rui"].hp_lost == dodged
    # A block leaves a fifth, rounded down: nothing of 1 to 4, and 1 of 5 or 6.
    blocked = {**dodged, 0: F(11 * 4, 120), 1: F(9 + 11 * 2, 120)}
    assert defences["block"].targets["Rui"].hp_lost == blocked


def test_dur_comes_before_hp_and_a_fall_is_told_from_a_death():
    # 1d6 less DUR 3, on 1 HP of 8: 1 or 2 lost is Dying, and 3 reaches the limit of -2.
    fight = duel(rui="side villains hp 1/8 agi 1 est 8 ene 10").fight
    harm = fight.odds("Lia attack Bell bonus 10 roll 11").targets["Rui"]
    assert harm.damage == D6
    assert harm.hp_lost == {0: F(1, 2), 1: F(1, 6), 2: F(1, 6), 3: F(1, 6)}
    assert (harm.felled, harm.killed) == (F(1, 2), F(1, 6))


def test_a_barrage_of_nine_exceptional_hits():
    # At margin 8 each hit is the better of two d10, whose mean is 7.15. Power B adds 3.
    fight = duel(moon="power B speed S +2 dur 12 attack +10").fight
    defences = fight.odds("Moon attack Rui roll 9").defences
    damage = defences["pass"].targets["Rui"].damage
    assert mean(damage) == 9 * F(715, 100) + 3
    assert (damage[12], damage[93]) == (F(1, 100) ** 9, F(19, 100) ** 9)
    # Against 19, each hit is dodged on 18 or more.
    assert outcomes(defences["dodge"].rolls, "dodge")["2"] == 36 * F(3, 20) ** 2 * F(17, 20) ** 7


def test_a_counter_is_reckoned_among_the_misses():
    # Bell counters at +1 against Lia's ND 12.
    counter = duel().fight.odds("Lia attack Rui").defences["counter"].rolls[-1]
    assert (counter.kind, counter.made, counter.outcomes["hit"]) == ("counter", F(1, 2), F(1, 2))


def test_a_defence_that_the_rules_refuse_is_named_with_the_reason():
    odds = duel(bell=None).fight.odds("Lia attack Rui")
    assert list(odds.defences) == ["pass", "dodge"]
    assert {name: why.rule for name, why in odds.unavailable.items()} == {
        "block": "stand.block",
        "counter": "stand.counter",
    }


def trio(*lines):
    sheet = "character {} side a hp 5 agi {} est 1 ene 1".format
    return given("system stand", sheet("A", 2), sheet("B", 0), sheet("C", 0), *lines).fight


def test_initiative_counts_agi_and_ties_that_are_rolled_again():
    rolls = trio().odds("initiative").rolls
    # A wins ties on AGI, so is first if neither other face is more than 2 above A's.
    first = sum(F(min(face + 2, 20), 20) ** 2 for face in range(1, 21)) / 20
    assert outcomes(rolls, "initiative", "A")["1"] == first
    assert outcomes(rolls, "initiative", "B")["1"] == (1 - first) / 2
    rolls = trio().odds("initiative A 20 B 5").rolls
    ahead = F(15, 20) + F(1, 20) / 2
    assert outcomes(rolls, "initiative", "C") == {"1": 0, "2": ahead, "3": 1 - ahead}


def test_a_latecomer_goes_after_a_tie():
    fight = trio("initiative A 1 B 20 C 10", "character D side b hp 5 agi 0 est 1 ene 1")
    places = outcomes(fight.odds("initiative D").rolls, "initiative", "D")
    assert places == {"1": 0, "2": F(10, 20), "3": F(7, 20), "4": F(3, 20)}


def test_tie_breaks_are_taken_only_on_a_whole_line():
    rolls = trio().odds("initiative A 1 B 9 2 C 9 3").rolls
    assert [roll.who for roll in rolls if roll.outcomes["1"] == 1] == ["C"]
    with pytest.raises(InputError, match="first faces only"):
        trio().odds("initiative B 9 2")


def test_the_duality_outcomes():
    # Her dice need 12: 89 of the 144 pairs make it, 7 of those doubles. All 12 doubles succeed.
    rolls = skirmish().fight.odds("Ana attack Ogre").rolls
    assert outcomes(rolls, "attack")["hit"] == F(94, 144)
    assert outcomes(rolls, "duality") == {
        "critical": F(12, 144),
        "success_with_hope": F(41, 144),
        "success_with_fear": F(41, 144),
        "failure_with_hope": F(25, 144),
        "failure_with_fear": F(25, 144),
    }


def test_thresholds_and_critical_damage():
    # d8+1 is Major from 6. A critical adds 8, and is Severe from 5.
    lost = skirmish().fight.odds("Ana attack Ogre").targets["Ogre"].hp_lost
    plain, critical = F(82, 144), F(12, 144)
    assert lost == {
        0: F(50, 144),
        1: plain * 5 / 8,
        2: plain * 3 / 8 + critical / 2,
        3: critical / 2,
    }


def test_a_big_critical_on_several_targets():
    scenario = skirmish("weapon Ana Maul trait agility range far dice 4d12+5 drop-lowest")
    targets = scenario.fight.odds("Ana attack Ogre Wolf with Maul crit").targets
    # The best four of 5d12 are all 12 when four or five dice are.
    assert targets["Wolf"].damage[48 + 48 + 5] == F(5 * 11 + 1, 12**5)
    lowest = sum(F(face, 12) ** 5 for face in range(1, 13))
    assert mean(targets["Ogre"].damage) == 5 * F(13, 2) - lowest + 48 + 5


def test_advantage_and_a_helper_give_the_better_d6():
    rolls = skirmish().fight.odds("Ana try agility difficulty 20 advantage help Bo").rolls
    ways = product(range(1, 13), range(1, 13), D6, D6)
    made = sum(a == b or a + b + 2 + max(c, d) >= 20 for a, b, c, d in ways)
    assert outcomes(rolls, "action")["success"] == F(made, 144 * 36)


def test_a_tag_team_takes_the_better_roll():
    # Bo's dice need 13: 78 pairs, and 6 lower doubles.
    rolls = skirmish("gm set Ana hope 3").fight.odds("Ana tag-team Bo Ogre").rolls
    assert outcomes(rolls, "attack")["miss"] == F(50, 144) * F(60, 144)
    assert outcomes(rolls, "tag-team")["critical"] == 1 - F(11, 12) ** 2


@pytest.mark.parametrize(
    ("setup", "lost"),
    [
        ("", {0: F(2, 10), 1: F(5, 10), 2: F(3, 10)}),
        ("option armor-per-hit any", {0: 1}),
        ("option armor-per-hit any\ngm set Ana armor-marked 1", {0: F(7, 10), 1: F(3, 10)}),
    ],
)
def test_armor(setup, lost):
    # 1d10+2 against 5/10.
    defences = skirmish(setup, GM_TURN).fight.odds("Ogre attack Ana roll 15").defences
    assert defences["pass"].targets["Ana"].hp_lost == {1: F(2, 10), 2: F(5, 10), 3: F(3, 10)}
    assert defences["armor"].targets["Ana"].hp_lost == lost


def test_a_feature_that_alters_the_roll_is_a_defence():
    scenario = skirmish("feature Ana Duck stress 1 when attacked then disadvantage", GM_TURN)
    defences = scenario.fight.odds("Ogre attack Ana").defences
    assert outcomes(defences["pass"].rolls, "attack")["hit"] == F(13, 20)
    assert outcomes(defences["using Duck"].rolls, "attack")["hit"] == F(13, 20) ** 2


def test_a_feature_that_alters_damage_is_a_defence_where_it_applies():
    scenario = skirmish("feature Bo Ward stress 1 when takes-damage then halve-damage", GM_TURN)
    ward = scenario.fight.odds("Ogre attack Ana Bo damage 8").defences["use Ward"]
    # An 8 or 9 hits Ana alone. From 10 Bo takes half of 10, and on a 20 half of 20.
    assert ward.targets["Bo"].damage == {0: F(9, 20), 5: F(10, 20), 10: F(1, 20)}
    assert after(ward, "Bo", "stress-marked") == {0: F(9, 20), 1: F(11, 20)}


def test_a_feature_that_cannot_be_paid_for_has_no_odds():
    scenario = skirmish("feature Bo Ward hope 5 when attacked then disadvantage", GM_TURN)
    assert list(scenario.fight.odds("Ogre attack Bo").unavailable) == ["using Ward"]


def test_death_moves():
    fight = skirmish("gm set Bo hp-marked 6").fight
    risk = fight.odds("Bo risk-it-all").defences["pass"]
    assert after(risk, "Bo", "status") == {"standing": F(78, 144), "dead": F(66, 144)}
    assert outcomes(fight.odds("Bo avoid-death").rolls, "avoid-death")["scar"] == F(2, 12)


def test_spill_and_summons():
    spill = skirmish(minions(3)).fight.odds("Ana attack Rat1 roll 9 2").rolls[-1]
    # d8+1 holds no 3 on a 1, one on 2 to 4, two on 5 to 7, and three on an 8.
    assert (spill.made, spill.outcomes) == (F(7, 8), {"1": F(3, 7), "2": F(3, 7), "3": F(1, 7)})
    fight = skirmish("feature Ogre Howl then summon Wolf 1d2", GM_TURN).fight
    howl = fight.odds("Ogre use Howl").defences["pass"]
    assert after(howl, "Wolf 3", "status") == {None: F(1, 2), "standing": F(1, 2)}


@pytest.mark.parametrize("line", ["Ana attack Ogre", "Ana tag-team Bo Ogre roll 3 4"])
def test_the_seed_plays_no_part(line):
    seeds = ("", "seed 1", "seed 2")
    found = [skirmish("gm set Ana hope 3", seed).fight.odds(line).defences for seed in seeds]
    assert found[0] == found[1] == found[2]


def test_asking_changes_nothing_and_takes_a_command_or_an_earlier_step():
    fight = duel().fight
    then, earlier = len(fight.steps), fight.odds("Lia attack Rui roll 11")
    fight.submit("Lia end")
    log = fight.to_bytes()
    assert fight.odds(Attack("Lia", "Rui", roll=(11,)), at=then) == earlier
    assert fight.to_bytes() == log


def test_what_an_implied_line_does_is_not_counted():
    fight = skirmish(GM_TURN, "gm set fear 1", "Ogre attack Ana roll 15 damage 1").fight
    odds = fight.odds("Wolf attack Ana roll 15")
    assert odds.to_json()["implied"] == ["Ana pass"]
    assert odds.targets["Ana"].hp_lost == {1: F(4, 6), 2: F(2, 6)}


def test_an_open_question_with_dice_comes_first():
    with pytest.raises(InputError, match="odds of block, dodge or pass"):
        duel("seed 3", "Lia attack Rui roll 11").fight.odds("Lia attack Rui")


def test_written_dice_that_fit_only_some_rolls_are_refused():
    with pytest.raises(Refused) as caught:
        duel().fight.odds("Lia attack Rui damage 3")
    assert "at least one way" in str(caught.value.notes[0])


def test_the_limits_refuse_and_never_estimate(monkeypatch):
    with pytest.raises(InputError, match="up to 200 dice"):
        skirmish().fight.odds("Ana attack Ogre extra 200d2")
    with pytest.raises(InputError, match="1000 totals"):
        skirmish().fight.odds("Ana attack Ogre extra 2d500")
    many = (f"character N{n} side a hp 5 agi 0 est 1 ene 1" for n in range(18))
    with pytest.raises(InputError, match="up to 20"):
        trio(*many).odds("initiative")
    monkeypatch.setattr(limits, "WORK", 1500)
    with pytest.raises(InputError, match="more work than the limit"):
        duel().fight.odds("Moon attack Rui")
    odds = duel().fight.odds("Lia attack Rui roll 11")
    assert (list(odds.defences), list(odds.unavailable)) == (["pass", "block"], ["dodge"])
