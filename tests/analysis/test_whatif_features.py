"""Each die of a feature belongs to one effect, in play and in a what-if."""

import pytest

from engine import Fight, NeedsDice
from engine.kernel.rolls import rolls_in
from tests.support.disputes import DUEL, fight_of

#: Four steps.
POND = (
    "system daggerheart",
    "pc Ana level 1 evasion 10 hp 12 stress 6 armor 3 thresholds 7/14 agility +2",
    "weapon Ana Bow trait agility range far dice 2d8",
    "adversary Ooze difficulty 13 thresholds 8/15 hp 12 stress 6 attack +1 range melee dice 1d6",
)
HIDE = "feature Ooze Hide when takes-damage then reduce-damage 1d100"
BACK_AND_FORTH = (
    "feature Ooze Thorns when damaged then deal 2",
    "feature Ana Spite when wounded then deal 110",
)
WAVE = "feature Ooze Wave reaction targets foes then react agility then on-failure mark stress 1"


def thrown(fight, word):
    """Each roll whose purpose has that word, as its faces and their source."""
    rolls = (roll for step in fight.steps for roll in rolls_in(step.events))
    return [(r.faces, r.dice[0].source) for r in rolls if r.dice and word in r.purpose.split()]


def test_a_feature_that_rolls_again_in_an_answer_keeps_both_dice():
    fight = fight_of(POND, HIDE, *BACK_AND_FORTH)
    fight.submit("Ana attack Ooze roll 9 8 damage 6 6 effect-roll 1")
    with pytest.raises(NeedsDice) as asked:
        fight.submit("Ana pass")
    fight.submit(f'Ana pass @dice "{asked.value.purpose}" d100=100')
    # 12 - 1 is Major, and 110 - 100 is too.
    assert fight.whatif().fight.state().combatants["Ooze"]["hp_marked"] == 4


def test_a_seed_throws_anew_for_a_feature_that_rolls_again_in_an_answer():
    attack = "Ana attack Ooze roll 9 8 damage 6 6 extra 100"
    fights = (fight_of(POND, f"seed {n}", HIDE, *BACK_AND_FORTH, attack) for n in range(3))
    assert any(first != second for first, second in (thrown(f, "Hide") for f in fights))


def test_a_new_effect_does_not_take_the_face_of_another():
    fight = fight_of(POND, HIDE, "Ana attack Ooze roll 9 8 damage 6 6 effect-roll 2")
    glare = "feature Ana Glare when attacks then bonus +1 then self clear stress 1d4"
    gel = "feature Ooze Gel when takes-damage then reduce-damage 1d4"
    result = fight.whatif(insert=[(5, glare), (5, gel)])
    assert thrown(result.fight, "Hide") == [((2,), "table")]
    assert [thrown(result.fight, name)[0][1] for name in ("Glare", "Gel")] == ["what-if"] * 2
    assert len(result.drawn) == 2


def test_an_effect_keeps_its_die_when_a_hit_becomes_a_miss():
    hook = "feature Ana Hook range far dice 1d8 then on-hit mark stress 1d6 then self gain hope 1d6"
    fight = fight_of(POND, hook, "Ana attack Ooze with Hook roll 8 9 damage 1 effect-roll 1 3")
    missed = fight.whatif(replace={6: "Ana attack Ooze with Hook roll 1 2"})
    assert (missed.fight.state().combatants["Ana"]["hope"], missed.drawn) == (2 + 3, ())


def test_a_skills_effect_keeps_its_die_when_a_hit_becomes_a_miss():
    leech = "skill Lia Leech common dice 1d6 then on-hit lose est 1d6 then self lose hp 1d6"
    fight = fight_of(DUEL, leech, "Lia use Leech on Bell roll 11 damage 4 effect-roll 1 5")
    missed = fight.whatif(replace={8: "Lia use Leech on Bell roll 2"})
    assert (missed.fight.state().combatants["Lia"]["hp"], missed.drawn) == (30 - 5, ())


def test_a_new_reaction_roll_does_not_copy_a_later_one():
    fight = fight_of(POND, WAVE, "Ooze use Wave", "Ana react roll 3 5")
    result = fight.whatif(insert={6: "Ooze use Wave"})
    new, old = thrown(result.fight, "duality")
    assert (new[1], old, len(result.drawn)) == ("what-if", ((3, 5), "table"), 1)


@pytest.mark.parametrize("mark", ["", "@implied"])
def test_a_reaction_roll_keeps_its_dice_when_an_earlier_one_goes(mark):
    waves = [line for n in (1, 9) for line in ("Ooze use Wave", f"Ana react roll {n} 5 {mark}")]
    fight = fight_of(POND, WAVE, *waves, "gm set fear 1")
    for drop in ([6, 7], [6, 7, 9]):
        assert thrown(fight.whatif(drop=drop).fight, "duality") == [((9, 5), "table")]


def test_a_seeded_default_keeps_its_dice_and_a_new_one_has_its_own():
    fight = fight_of(POND, "seed 1", WAVE, "Ooze use Wave")
    for at in (7, 8):
        other = fight.whatif(insert={at: "Ooze use Wave"}).fight
        actions = [step.action for step in other.steps]
        assert len(set(actions)) == len(actions) == 10
        assert thrown(other, "duality")[8 - at] == thrown(fight, "duality")[0]
        assert Fight.parse(other.script()).state() == other.state()


@pytest.mark.parametrize("dice", ["total 14 hope", "crit", "roll 9 5"])
@pytest.mark.parametrize("asked_first", [False, True])
def test_a_default_keeps_the_dice_that_the_prompt_was_given(dice, asked_first):
    bo = "pc Bo level 1 evasion 10 hp 6 stress 6"
    lines = bo, WAVE, "Ooze use Wave on Ana", f"Ana react {dice} @implied"
    targets = "Bo Ana" if asked_first else "Ana Bo"
    result = fight_of(POND, *lines).whatif(replace={7: f"Ooze use Wave on {targets}"})
    assert f"Ana react {dice} @implied" in result.fight.script()
    assert [roll.purpose for _, roll in result.drawn] == ["duality Bo"]
    assert result.fight.audit().ok


def test_a_default_keeps_its_place_before_a_written_answer():
    bo = "pc Bo level 1 evasion 10 hp 6 stress 6"
    fight = fight_of(POND, bo, WAVE, "Ooze use Wave", "Ana react crit @implied", "Bo react crit")
    steps = fight.whatif(insert={7: "gm set fear 1"}).fight.steps
    assert [step.command.actor for step in steps[-2:]] == ["Ana", "Bo"]
