"""A weapon under an ability, spells as attacks, unknown distances, ends, and dice that wait."""

import pytest

from engine import Fight, RefightError
from tests.abilities.test_what_counts import played
from tests.support.mechanics import CAST, Play

HURL = "ability Ana Hurl { action { attack weapon within close } }"
QUAKE = (
    "ability Ana Quake { action { targets 2; roll spellcast against 12;"
    " on-success { deal 6 magic } } }"
)
SPINES = "ability Ogre Spines { when struck within very-close { target mark 1 stress } }"
PACK = (
    "ability Ogre Pack { when rolls-damage if any allies within melee of target { gain 1 fear } }"
)
PARRY = "ability Ana Parry { when foe rolled-damage { discard faces matching d6 } }"


def shipped(group, heading, *lines, before=()):
    fight = Fight.parse(Play(group, [heading], list(before), list(lines)).script())
    assert [str(claim) for claim in fight.failed_claims] == []
    return fight


def refusal(*lines):
    with pytest.raises(RefightError) as refused:
        Fight.parse("\n".join([*CAST, *lines]))
    return str(refused.value)


@pytest.mark.parametrize("moment", ["hits", "rolled-damage", "deals-damage", "wounds"])
@pytest.mark.parametrize(("weapon", "stress"), [("Axe", 1), ("Bow", 0), ("Hurl", 1)])
def test_an_attack_with_the_weapon_is_with_both(moment, weapon, stress):
    scary = f"ability Ana Scary {{ when {moment} if with {weapon} {{ target mark 1 stress }} }}"
    line = "Ana attack Ogre with Hurl roll 9 4 damage 1 1"
    played(HURL, scary, line, f"expect Ogre stress-marked {stress}")


@pytest.mark.parametrize(("answer", "left"), [("Ana armor", "Silenced"), ("Ana pass", "none")])
def test_armor_keeps_a_spell_that_major_damage_ends(answer, left):
    cast, hit = "Ana attack Ogre with Hush roll 9 4", "gm damage Ana amount 10 physical"
    shipped("cards", "Hush", cast, hit, answer, f"expect Ogre conditions {left}")


def test_nobody_feeds_on_themselves():
    line = 'expect refused Ogre use "Feed on Followers" on Ogre'
    shipped("adversaries", "Head Vampire / Feed on Followers", "gm take consequence", line)


def test_what_ends_with_the_fight_reaches_no_rest_and_no_next_fight():
    rage = (
        "ability Ana Rage { action { self condition Raging until fight-end;"
        " self condition Sore until long-rest } }"
    )
    following = played(rage, "Ana use Rage").next_script()
    assert not Fight.parse(f"{following}\nexpect Ana conditions Sore").failed_claims
    played(rage, "Ana use Rage", "gm rest short roll 1", "expect Ana conditions Sore")


def test_a_spell_that_can_damage_is_an_attack():
    keen = (
        "ability Ana Keen { when attacks { bonus 2 };"
        " when deals-damage if attack { add-damage 4 } }"
    )
    played(
        *(QUAKE, keen, SPINES, "gm condition Ana hidden", "Ana use Quake on Ogre roll 5 3"),
        "expect Ogre hp-marked 2",
        "expect Ana stress-marked 1 conditions none",
    )


def test_a_spell_that_cannot_damage_is_none():
    glow = (
        "ability Ana Glow { action { roll spellcast against 12; on-success { self gain 1 hope } } }"
    )
    lines = "gm condition Ana hidden", "Ana use Glow roll 9 3", "expect Ana conditions hidden"
    played(glow, *lines)


def test_a_critical_earthquake_adds_the_most_of_its_dice():
    # 3 + 8 + 30 is 41, and half of that is Severe.
    lines = "Ana use Earthquake on Ogre roll 5 5 damage 1 1 1", "Ogre react roll 18"
    shipped("cards", "Earthquake", *lines, "expect Ogre hp-marked 3")


def test_undealt_damage_lands_once_and_as_an_attacks():
    blast = (
        "ability Ana Blast { action { attack with spellcast within far for 2d10 undealt;"
        " on-hit { deal half of damage magic } } }"
    )
    sore = "ability Ogre Sore { when takes-damage if attack { self mark 1 stress } }"
    line = "Ana attack Ogre with Blast roll 9 4 damage 10 10"
    played(blast, sore, line, "expect Ogre hp-marked 2 stress-marked 1")


@pytest.mark.parametrize(("choice", "answer"), [("", []), ("optional;", ["Ogre use Veil"])])
def test_granted_resistance_comes_before_a_reduction(choice, answer):
    # Half of 24, less 4, is Minor. Half of 20 would be Major.
    played(
        "ability Ogre Hide { when takes-damage { reduce-damage 4 } }",
        f"ability Ogre Veil {{ when takes-damage {{ {choice} resist-damage }} }}",
        *("gm damage Ogre amount 24 physical", *answer, "expect Ogre hp-marked 1"),
    )


@pytest.mark.parametrize(
    ("weapon", "where", "stress"),
    [("Bow", "", 0), ("Axe", "", 1), ("Bow", "range Ana Ogre very-close", 1)],
)
def test_a_shot_is_not_taken_to_come_from_near(weapon, where, stress):
    line = f"Ana attack Ogre with {weapon} roll 9 4 damage 1 1"
    fight = played(SPINES, where, line, f"expect Ana stress-marked {stress}")
    assert ("Spines does not fire" in fight.tell()) == (not stress)


@pytest.mark.parametrize(("where", "told"), [("", True), ("range Imp Ana far", False)])
def test_the_story_says_when_only_a_distance_is_lacking(where, told):
    lines = "gm take consequence", "Ogre attack Ana roll 15 damage 4 4", "expect fear 5"
    assert ("Pack does not fire" in played(PACK, where, *lines).tell()) == told


@pytest.mark.parametrize("between", [" ", "\nAna use Parry "])
def test_a_free_triggers_dice_go_on_the_attack_or_on_a_line_of_their_own(between):
    line = f"Ogre attack Ana roll 15 damage 4 4{between}effect-roll 4 2"
    played(PARRY, "gm take consequence", line, "expect Ana hp-marked 1")


@pytest.mark.parametrize(
    ("ability", "line", "hint"),
    [
        ("action { self clear 1d4 hp }", "Ana use Knack roll 3", "`effect-roll`"),
        ("action { attack weapon }", "Ana attack Ogre using Knack roll 9 4 damage 1 1", "`with`"),
        ("while Wolfish { action { self clear 1 hp } }", "Ana use Knack", "condition Wolfish"),
        ("action calm { self clear 1 hp }", 'Ana use "Calm Song"', "`pick calm`"),
    ],
)
def test_a_refusal_names_the_line_to_write(ability, line, hint):
    assert hint in refusal(f"ability Ana Knack {{ {ability} }}", line)


def test_a_question_names_its_options():
    fight = shipped("features", "Faun / Kick")
    fight.submit("Ana attack Ogre roll 9 4 damage 3 2")
    assert "`pick WORD`: target or self" in str(fight.questions[0].prompt)


def test_the_immune_are_not_said_to_have_it():
    told = played("ability Ana Free: immune to restrained", "gm condition Ana restrained").tell()
    assert "Ana is immune to" in told
    assert "already" not in told
