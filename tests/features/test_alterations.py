import pytest

from engine.events import daggerheart as ev
from tests.support.daggerheart import GM_TURN, skirmish

SHOT = "Ana attack Ogre roll 10 4 damage 8"


@pytest.mark.parametrize(
    ("feature", "d6", "total", "needed"),
    [
        ("Ana X when attacks then bonus +3", "", 14, 14),
        ("Ana X when rolls then advantage", "d6 2", 13, 14),
        ("Ana X when rolls unless attack then bonus +3", "", 11, 14),
        ("Ana X when attacks if-self hidden then advantage", "", 11, 14),
        ("Bo X when attacks then bonus +3", "", 11, 14),
        ("Bo X when ally attacks then bonus +1", "", 12, 14),
        ("Ogre X when attacked then defence +2", "", 11, 16),
        ("Ogre X when attacked then disadvantage", "d6 2", 9, 14),
        ("Wolf X when foe rolls then bonus -1", "", 10, 14),
        ("Wolf X when ally attacked then defence +1", "", 11, 15),
    ],
)
def test_a_roll_is_altered(feature, d6, total, needed):
    fight = skirmish(f"feature {feature}").when(f"Ana attack Ogre roll 5 4 {d6} damage 1")
    (result,) = fight.event(ev.DualityRolled).results
    assert (result.total, result.needed) == (total, needed)


@pytest.mark.parametrize(
    ("feature", "amount"),
    [
        ("Ana X when deals-damage then add-damage 3", 12),
        ("Ana X when deals-damage then replace-damage 1d12+5", 13),
        ("Ana X when deals-damage then double-damage", 18),
        ("Ana X when deals-damage if magic then double-damage", 9),
        ("Ogre X when takes-damage then halve-damage", 5),
        ("Ogre X when takes-damage then reduce-damage 20", 0),
        ("Ogre X when takes-damage then reduce-damage 3 then halve-damage", 3),
        ("Wolf X when foe deals-damage then reduce-damage 2", 7),
        ("Bo X when foe takes-damage then double-damage", 18),
    ],
)
def test_damage_is_altered(feature, amount):
    assert skirmish(f"feature {feature}").when(SHOT).event(ev.DamageTaken).amount == amount


@pytest.mark.parametrize(
    ("feature", "amount"),
    [
        # The shot deals 9, which resistance halves to 5.
        ("Ogre X when takes-damage then reduce-damage 3", 2),
        ("Wolf X when foe deals-damage then reduce-damage 3", 2),
        ("Ogre X when takes-damage then halve-damage then reduce-damage 1", 2),
        ("Ogre X when takes-damage then double-damage then reduce-damage 4", 5),
        ("Ana X when deals-damage then double-damage", 9),
    ],
)
def test_resistance_comes_before_every_other_reduction(feature, amount):
    fight = skirmish(f"feature {feature}", ogre="resist physical")
    assert fight.when(SHOT).event(ev.DamageTaken).amount == amount


def test_resistance_comes_before_a_reduction_that_is_asked_about():
    feature = "feature Ogre X stress 1 when takes-damage then reduce-damage 3"
    fight = skirmish(feature, SHOT, ogre="resist physical")
    assert fight.when("Ogre use X").event(ev.DamageTaken).amount == 2


@pytest.mark.parametrize(("dice", "amount"), [("10 4 damage 3 4", 8), ("4 10 damage 3", 4)])
def test_damage_can_depend_on_hope(dice, amount):
    fight = skirmish("feature Ana X when deals-damage if hope then add-damage 1d6")
    assert fight.when(f"Ana attack Ogre roll {dice}").event(ev.DamageTaken).amount == amount


def test_added_dice_count_in_a_critical():
    fight = skirmish("feature Ana X when deals-damage then add-damage 1d4")
    assert fight.when("Ana attack Ogre crit damage 2 3").event(ev.DamageTaken).amount == 6 + 12


def test_damage_is_made_direct():
    fight = skirmish("feature Ogre X when deals-damage then direct-damage", GM_TURN)
    fight.when("Ogre attack Ana roll 15 damage 1").refuses("Ana armor", "dh.direct")


def test_an_effects_damage_is_no_standard_attack():
    fight = skirmish(
        "feature Ogre X when deals-damage if standard then double-damage",
        "feature Ogre Y when hits then deal 2",
        GM_TURN,
    ).when("Ogre attack Ana roll 15 damage 1")
    assert [taken.amount for taken in fight.events(ev.DamageTaken)] == [6, 2]


def test_the_same_aura_of_two_owners_counts_once_and_ends_with_them():
    aura = "Aura when foe rolls then bonus -1"
    fight = skirmish(f"feature Ogre {aura}", f"feature Wolf {aura}")
    for line, total in (
        ("Wolf hp-marked 1", 12),
        ("Wolf hp-marked 5", 12),
        ("Ogre hp-marked 10", 13),
    ):
        fight.when(f"gm set {line}", "Ana try agility difficulty 5 roll 9 2")
        assert fight.event(ev.DualityRolled).results[0].total == total


def test_one_with_a_cost_is_named_and_paid_once_and_only_on_a_hit():
    fight = skirmish("feature Ana X stress 1 when deals-damage then add-damage 3 then gain fear 1")
    assert fight.when(SHOT).event(ev.DamageTaken).amount == 9
    fight.when("Ana attack Ogre using X roll 4 3").then("Ana stress-marked 0")
    fight.when("Ana attack Ogre Wolf using X roll 10 4 damage 1")
    assert [taken.amount for taken in fight.events(ev.DamageTaken)] == [5, 5]
    fight.then("Ana stress-marked 1", "fear 1")


def test_one_that_does_not_apply_cannot_be_named():
    fight = skirmish("feature Ana X hope 1 when attacks if-self hidden then bonus +5")
    fight.refuses(f"{SHOT} using X", "dh.feature", "does not apply")


def test_one_roll_cannot_have_two_bonuses():
    fight = skirmish(
        "feature Ana X when attacks if-target Sick then bonus +5", "gm condition Ogre Sick"
    )
    fight.refuses("Ana attack Ogre Wolf roll 10 4 damage 1", "dh.multi-target")


def test_a_reroll_is_paid_for_and_the_second_throw_stands():
    fight = skirmish("feature Ana Luck hope 2 when rolls then reroll")
    fight.refuses("Ana try agility difficulty 12 using Luck roll 1 2", "dh.feature", "reroll")
    fight.when("Ana try agility difficulty 12 using Luck roll 1 2 reroll hope 9")
    fight.then("Ana hope 1", "fear 0 spotlight players")


FLICKER = "feature Ogre Flicker stress 1 when takes-damage then halve-damage"


@pytest.mark.parametrize(
    ("lines", "claim"),
    [
        (SHOT, "hp-marked 2 stress-marked 0"),
        (f"{SHOT}\nOgre use Flicker", "hp-marked 1 stress-marked 1"),
        (f"{SHOT} using Flicker", "hp-marked 1 stress-marked 1"),
        ("gm damage Ogre amount 14 magic\nOgre use Flicker", "hp-marked 2 stress-marked 1"),
    ],
)
def test_damage_waits_for_its_takers_choice(lines, claim):
    skirmish(FLICKER, lines).then(f"Ogre {claim}")


def test_each_who_can_alter_it_is_asked_once_in_turn():
    shield = "feature Wolf Shield when ally takes-damage optional then reduce-damage 1d4"
    fight = skirmish(FLICKER, shield, SHOT)
    assert fight.questions == [("Ogre", "use", "pass")]
    assert fight.when("Ogre pass").questions == [("Wolf", "use", "pass")]
    assert fight.when("Wolf use Shield effect-roll 3").event(ev.DamageTaken).amount == 6
    assert fight.questions == []
