"""What counts as a damage roll, an attack, a melee weapon, resistance and a condition's cause."""

import pytest

from engine import Fight, RefightError
from tests.support.mechanics import CAST

ZAP = "ability Ana Zap { action { targets 2; deal 2d8 magic; condition Singed } }"
AGAIN = "ability Ana Again { when rolled-effect-damage { optional; reroll-damage 1 dice } }"
STARE = "ability Ana Stare { action { attack with presence roll-only; on-hit { mark 1 stress } } }"
TRIP = "ability Ogre Trip { action { reaction; targets 1; condition NAME until next-action } }"
MAIM = "ability Ogre Maim { action { reaction; targets 1; condition NAME until hp-cleared } }"


def played(*lines):
    fight = Fight.parse("\n".join([*CAST, *lines]))
    assert [str(claim) for claim in fight.failed_claims] == []
    return fight


@pytest.mark.parametrize(
    ("answer", "ogre", "imp"), [("Ana use Again effect-roll 8", 2, 3), ("Ana pass", 1, 2)]
)
def test_an_effects_damage_and_what_follows_wait_for_the_answer(answer, ogre, imp):
    played(
        *(ZAP, AGAIN, "Ana use Zap on Ogre Imp damage 1 4", answer),
        f"expect Ogre hp-marked {ogre} conditions Singed",
        f"expect Imp hp-marked {imp} conditions Singed",
    )


def test_a_hook_for_attacks_keeps_to_attacks():
    keen = "ability Ana Keen { when rolls-damage { add-damage 10 } }"
    played(
        ZAP, AGAIN, keen, "Ana use Zap on Ogre damage 1 4", "Ana pass", "expect Ogre hp-marked 1"
    )


def test_a_bonus_leaves_out_what_the_user_alone_takes():
    played(
        "ability Ana Keen { when rolled-effect-damage { add-damage 10 } }",
        "ability Ana Burn { action { deal 1d4 magic to self } }",
        *(ZAP, "Ana use Burn damage 1", "Ana pass", "expect Ana hp-marked 1"),
        *("Ana use Zap on Ogre damage 1 1", "expect Ogre hp-marked 2"),
    )


def test_a_seed_rolls_a_free_bonus():
    more = "ability Ana More { when rolled-effect-damage { add-damage 1d4 + 17 } }"
    played("seed 1", ZAP, more, "Ana use Zap on Ogre", "expect Ogre hp-marked 3")


def test_a_roll_only_is_no_attack_to_anything():
    played(
        "ability Ana Glee { when hits or attacks { self mark 1 stress } }",
        "ability Ogre Dodge { when attacked { defence 10 } }",
        "ability Ogre Parry { when attacked if success { negate } }",
        *(STARE, "ability Ana Meek { cannot attack }", "gm condition Ana hidden"),
        "Ana attack Ogre with Stare roll 9 4",
        "expect Ogre stress-marked 1",
        "expect Ana stress-marked 0 conditions hidden",
    )


@pytest.mark.parametrize(
    ("line", "marked"),
    [("with Leap", 1), ("with Axe", 1), ("with Bow", 0), ("unarmed strength", 0)],
)
def test_a_melee_weapon_is_one_at_any_range(line, marked):
    played(
        "ability Ana Leap { action { attack weapon within far } }",
        "ability Ana Heft { when hits if melee-weapon { target mark 1 stress } }",
        f"Ana attack Ogre {line} roll 9 4 damage 1 1",
        f"expect Ogre stress-marked {marked}",
    )


@pytest.mark.parametrize(
    ("own", "marked"), [("resist magic", 2), ("resist physical", 2), ("immune physical", 0)]
)
def test_granted_resistance_counts_once(own, marked):
    played(
        f"ability Ogre Hide {{ {own} }}",
        *(f"ability Ogre {name} {{ when takes-damage {{ resist-damage }} }}" for name in "AB"),
        "gm damage Ogre amount 24 physical",
        f"expect Ogre hp-marked {marked}",
    )


def test_resistance_can_be_tested_and_passed_by():
    played(
        "ability Ogre Hide { resist magic }",
        "ability Ana Pry { action { for each foes { if target resists magic {"
        " deal 10 magic unresisted } } } }",
        *("Ana use Pry", "expect Ogre hp-marked 2", "expect Imp hp-marked 0"),
    )


def test_what_changed_the_damage_is_known_at_the_hit():
    played(
        "ability Ana Edge { when rolls-damage if melee { add-damage 0 };"
        " when hits if using this { target mark 1 stress } }",
        "Ana attack Ogre with Bow roll 9 4 damage 1 1",
        "expect Ogre stress-marked 0",
        "Ana attack Ogre roll 9 4 damage 1 1",
        "expect Ogre stress-marked 1",
    )


@pytest.mark.parametrize("name", ["vulnerable", "restrained"])
@pytest.mark.parametrize("ending", ["gm heal Ana hp 1", "gm lift Ana NAME"])
def test_each_cause_ends_by_itself(name, ending):
    lines = (
        *(TRIP, MAIM, "gm set Ana hp-marked 1", "Ogre use Trip on Ana", "Ogre use Maim on Ana"),
        *("Ana try agility difficulty 5 roll 9 4", "expect Ana conditions NAME"),
        *("Ogre use Maim on Ana", ending, "expect Ana conditions none"),
    )
    played(*(line.replace("NAME", name) for line in lines))


def test_one_clear_ends_every_temporary_cause():
    played(
        "ability Ogre Net { action { reaction; targets 1; condition restrained temporary } }",
        *("gm condition Ana restrained temporary", "Ogre use Net on Ana"),
        "Ana clear restrained strength difficulty 5 roll 9 4",
        "expect Ana conditions none",
    )


def test_an_action_is_refused_without_what_it_needs():
    mend = "ability Ana Mend { action { needs hp-marked above 0; pay 1 hope; self clear 1 hp } }"
    played(
        *(mend, "expect refused Ana use Mend", "gm set Ana hp-marked 1", "Ana use Mend"),
        "expect Ana hp-marked 0 hope 4",
    )
    with pytest.raises(RefightError, match="no target here"):
        played("ability Ana Odd { action { needs target is pc; mark 1 hp } }")


def test_an_ability_and_its_own_free_passage_are_told_as_one_use():
    wolf = "ability Ana Wolf { action { attack for d8 }; when attacks { bonus 1 } }"
    fight = played(wolf, "Ana attack Ogre with Wolf roll 9 4 damage 1 1")
    assert fight.tell().count("Ana uses Wolf.") == 1


def test_a_die_that_counts_the_damage_dice_gets_no_bonus():
    played(
        "ability Ana Keen { when rolled-effect-damage { add-damage 7 } }",
        "ability Ana Hail { action { targets 1; let many be 1d4; deal many d6 } }",
        "Ana use Hail on Ogre effect-roll 2 damage 1 2",
        "expect Ogre hp-marked 2",
    )
