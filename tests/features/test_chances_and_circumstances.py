"""Parts that hang on how the dice fall, or on what state a target is in."""

from fractions import Fraction

import pytest

from engine.events import daggerheart as ev
from tests.support.brute_force import answering, assert_same, every_end
from tests.support.daggerheart import GM_TURN, skirmish

LATE = "stress 1 fear 1 paid-on-hit uses 2 range far dice 1d2"


def ogre(recipe, *lines, **sheets):
    return skirmish(f"feature Ogre Trick {recipe}", GM_TURN, *lines, **sheets)


@pytest.mark.parametrize(("roll", "paid"), [(7, 0), (8, 1), (10, 1)])
def test_a_cost_paid_on_a_hit_is_paid_once_if_anyone_is_hit_and_a_use_always(roll, paid):
    fight = ogre(LATE, "gm set fear 2").when(f"Ogre attack Ana Bo with Trick roll {roll} damage 1")
    assert fight.event(ev.UsesChanged).used == 1
    fight.then(f"Ogre stress-marked {paid}", f"fear {2 - paid}")


@pytest.mark.parametrize(
    ("setup", "more"),
    [
        ("gm set fear 0", ""),
        ("gm set fear 1\ngm set Ogre stress-marked 3", ""),
        ("gm set fear 1\nexperience Ogre Big +1", "experience Big"),
    ],
)
def test_one_who_could_not_pay_is_refused_even_on_a_miss(setup, more):
    line = f"Ogre attack Ana with Trick {more} roll 1"
    ogre(LATE, setup).refuses(line, "dh.feature", "could not pay")


def test_a_cost_that_waits_for_a_hit_is_not_dodged_with_use():
    ogre(LATE, "gm set fear 1").refuses("Ogre use Trick", "dh.feature", "is an attack")


def test_a_named_target_must_have_the_condition():
    fight = ogre("standard-attack targets 1 if-target vulnerable", "gm set Bo stress-marked 6")
    fight.refuses("Ogre attack Ana with Trick", "dh.feature", "Ana does not have it")
    fight.when("Ogre attack Bo with Trick roll 1 10 damage 1").then("Bo hp-marked 1")


def test_a_group_is_narrowed_to_those_with_the_condition():
    fight = ogre("targets foes if-target Sick then mark stress 1", "gm condition Bo sick")
    fight.when("Ogre use Trick").then("Ana stress-marked 0", "Bo stress-marked 1")


@pytest.mark.parametrize(("roll", "stress"), [("8 3", 0), ("8 4", 1)])
def test_struck_follows_a_hit_even_one_that_does_no_harm(roll, stress):
    fight = skirmish("feature Ogre Barbs when struck then mark stress 1", ogre="immune physical")
    fight.when(f"Ana attack Ogre roll {roll} damage 1")
    fight.then(f"Ana stress-marked {stress}", "Ogre hp-marked 0")


@pytest.mark.parametrize(("evasion", "bonus", "needed"), [(10, 0, 5), (11, 0, 6), (10, 3, 7)])
def test_a_halved_defence_counts_its_bonuses_and_rounds_up(evasion, bonus, needed):
    cloak = f"feature Ana Cloak when attacked then defence +{bonus}"
    fight = ogre("when attacks then halve-defence", cloak, ana=f"evasion {evasion}")
    (result,) = fight.when("Ogre attack Ana roll 4 damage 1").event(ev.AdversaryRolled).results
    assert (result.needed, result.success) == (needed, needed <= 6)


@pytest.mark.parametrize(("face", "hp"), [(4, 0), (5, 2)])
def test_need_holds_back_only_what_comes_after_it(face, hp):
    fight = ogre("targets foes then gain fear 1 then need 5 on 1d6 then deal 1d8")
    fight.when(f"Ogre use Trick damage 6 effect-roll {face}")
    fight.then("fear 1", f"Ana hp-marked {hp}", f"Bo hp-marked {hp}")
    assert ("nothing follows" in fight.fight.tell()) == (hp == 0)


def test_need_that_falls_short_calls_for_no_reaction_roll():
    fight = ogre("targets foes then need 5 on 1d6 then react agility then on-failure deal 3")
    assert fight.when("Ogre use Trick effect-roll 4").questions == []


def test_on_wound_follows_a_features_own_damage_for_each_who_marks_hp():
    fight = ogre("targets foes then deal 3 then on-wound gain fear 1 then on-wound mark hp 1")
    fight.when("Ogre use Trick", "Ana armor", "Bo pass")
    fight.then("fear 1", "Ana hp-marked 0", "Bo hp-marked 2")


@pytest.mark.parametrize(
    ("recipe", "line", "chance"),
    [
        ("targets 1 then need 5 on 1d6 then deal 1d2", "use Trick on Ana", Fraction(2, 6)),
        ("stress 1 paid-on-hit range far dice 1d2", "attack Ana with Trick", Fraction(13, 20)),
        ("when attacks then halve-defence", "attack Ana", Fraction(18, 20)),
    ],
)
def test_the_odds_follow(recipe, line, chance):
    fight, line = ogre(recipe, ogre="dice 1d2").fight, f"Ogre {line}"
    odds = fight.odds(line).defences["pass"]
    assert_same(fight, odds, *every_end(fight, line, answering("pass")))
    assert 1 - odds.targets["Ana"].damage[0] == chance


def test_a_simulated_gm_waits_for_the_condition():
    def uses(*lines):
        fight = ogre("range far dice 9d6 targets 1 if-target Sick", *lines).fight
        steps = fight.simulate(n=1, seed=1, jobs=1).run(1).steps
        return {s.command.targets for s in steps if getattr(s.command, "weapon", "") == "Trick"}

    assert (uses(), uses("gm condition Bo Sick")) == (set(), {("Bo",)})


def test_need_reads_well_in_portuguese():
    fight = ogre("then need 5 on 1d6 then gain fear 1").fight
    assert "então precisa 5 em 1d6 então ganha medo 1" in fight.script(lang="pt")
    assert "`então precisa 5 em 1d6`, `então ganha medo 1`" in fight.tell(lang="pt")
