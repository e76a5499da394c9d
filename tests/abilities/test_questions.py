"""Who is asked about an ability, when, and in what words."""

import pytest

from engine import Fight, NeedsDice
from engine.events import daggerheart as ev
from tests.support.daggerheart import GM_TURN, skirmish

DUCK = "ability Ana Duck { when attacked { pay 1 stress; defence 2 } }"
TOUGH = "ability Ana Tough { when would-mark if severe { pay 1 stress; lower severity } }"
#: 9 + 2 reaches Ana's Evasion of 10, and 3 + 2 damage is Major for her.
CLUB = "Ogre attack Ana roll 9"


def prompts(scenario):
    return [str(question.prompt) for question in scenario.fight.questions]


def test_the_defender_is_asked_after_the_dice():
    fight = skirmish(DUCK, GM_TURN, f"{CLUB} damage 3")
    assert prompts(fight) == ["Ogre attacks Ana. Does Ana use Duck?"]
    fight.when("Ana use Duck").then("Ana hp-marked 0 stress-marked 1")


def test_going_on_declines_and_the_damage_of_the_attack_lands():
    skirmish(DUCK, GM_TURN, f"{CLUB} damage 3").then("Ana hp-marked 2 stress-marked 0")


def test_damage_that_the_attack_left_out_goes_on_the_answer():
    fight = skirmish(DUCK, GM_TURN, CLUB)
    with pytest.raises(NeedsDice):
        fight.when("Ana pass")
    fight.when("Ana pass damage 3").then("Ana hp-marked 2")


def test_a_slip_in_the_damage_is_refused_on_the_line_that_has_it():
    skirmish(DUCK, GM_TURN).refuses(f"{CLUB} damage 3 3", "core.dice", "1 face, not 2")


def test_an_answer_takes_no_damage_that_nothing_rolls():
    fight = skirmish(GM_TURN, f"{CLUB} damage 3")
    fight.refuses("Ana pass damage 3", "core.dice", "no such dice")


def test_nobody_is_asked_about_what_they_cannot_pay_for():
    fight = skirmish(DUCK, GM_TURN, f"{CLUB} 9 damage 3", ana="stress-marked 6")
    assert fight.questions == [("Ana", "armor", "pass")]


@pytest.mark.parametrize(("habit", "claim"), [("always", "0 stress-marked 1"), ("never", "2")])
def test_a_habit_answers_for_the_player(habit, claim):
    fight = skirmish(DUCK, f"Ana habit Duck {habit}", GM_TURN, f"{CLUB} damage 3")
    assert not fight.events(ev.AbilitiesOffered)
    fight.then(f"Ana hp-marked {claim}")


@pytest.mark.parametrize(
    ("answers", "marked"),
    [
        (("Ana use Tough", "Ana armor"), 1),
        (("Ana armor", "Ana use Tough"), 1),
        (("Ana pass", "Ana use Tough"), 2),
        (("Ana armor",), 2),
    ],
)
def test_a_choice_beside_armor_is_answered_before_or_after_it(answers, marked):
    fight = skirmish(TOUGH, "gm damage Ana amount 10 physical", *answers)
    fight.then(f"Ana hp-marked {marked}")


def test_one_owner_declining_leaves_the_other_asked():
    cover = "Cover { when ally takes-damage { pay 1 stress; reduce-damage 20 } }"
    fight = skirmish(
        "pc Cy level 1 evasion 9 hp 6 stress 6", f"ability Bo {cover}", f"ability Cy {cover}"
    )
    fight.when("gm damage Ana amount 10 physical", "Bo pass", "Cy use Cover")
    fight.then("Ana hp-marked 0", "Bo stress-marked 0", "Cy stress-marked 1")


@pytest.mark.parametrize(
    "declared",
    [
        "feature Wolf Ward stress 1 when foe takes-damage then halve-damage",
        "ability Wolf Ward { when foe takes-damage { pay 1 stress; halve-damage } }",
    ],
)
def test_each_question_of_area_damage_names_its_target(declared):
    first, second = prompts(skirmish(declared, "gm damage Ana Bo amount 10 physical"))
    assert ("Ana" in first, "Bo" in first, "Ana" in second, "Bo" in second) == (
        True,
        False,
        False,
        True,
    )


def test_the_armor_question_names_the_attack():
    fight = skirmish("feature Ogre Slam range far dice 6", GM_TURN, f"{CLUB} with Slam")
    assert prompts(fight) == ["Ana is to mark 2 HP from Ogre's Slam. Is an Armor Slot marked?"]


def test_what_a_hit_sets_off_waits_with_its_damage():
    fight = skirmish(
        "ability Ana Twist { when rolled-damage { pay 1 stress; add-damage 3 } }",
        "ability Ana Gloat { when hits { self gain 1 hope } }",
        "Ana attack Ogre roll 4 10 damage 3",
    )
    assert not fight.events(ev.TriggerFired)
    fight.when("Ana use Twist").then("Ogre hp-marked 2", "Ana hope 3", "spotlight gm")


def test_a_feature_whose_trigger_cannot_fire_is_accepted_with_a_warning():
    script = skirmish().fight.script() + "feature Ana X when hits if standard then mark hp 1\n"
    (notice,) = Fight.parse(script).notices
    assert "could never fire" in str(notice)


@pytest.mark.parametrize(
    ("owner", "when"),
    [
        ("Ana", "hits if standard"),
        ("Ana", "spotlighted"),
        ("Ogre", "acts"),
        ("Ogre", "hits if with-fear"),
    ],
)
def test_an_ability_whose_trigger_cannot_fire_is_refused(owner, when):
    line = f"ability {owner} X {{ when {when} {{ self mark 1 stress }} }}"
    skirmish().refuses(line, "dh.feature", "could never fire")


def test_an_option_that_is_barred_cannot_be_picked():
    options = "option hp if hp-marked above 0 { self clear 1 hp }; option hope { self gain 1 hope }"
    fight = skirmish(f"ability Ana X {{ action {{ choose {{ {options} }} }} }}")
    fight.refuses("Ana use X pick hp", "dh.feature", "cannot be picked")


def test_using_takes_one_passage_and_the_next_is_offered():
    passages = (
        "when attacks { pay 1 stress; bonus 5 }; when rolls-damage { pay 1 stress; add-damage 9 }"
    )
    fight = skirmish(f"ability Ana X {{ {passages} }}", "Ana attack Ogre using X roll 5 3 damage 1")
    assert fight.questions == [("Ana", "use", "pass")]
    fight.then("Ana stress-marked 1", "Ogre hp-marked 1")


def test_tokens_come_back_while_a_pc_cannot_act():
    stun = "ability Ogre S { while Stunned { cannot act } }", "gm condition Ana Stunned"
    fight = skirmish("option spotlight-tracker 1", *stun, "Bo try agility difficulty 5 roll 9 2")
    fight.then("Bo tokens 1")


def test_a_line_can_answer_in_advance_what_follows_its_roll():
    more = "may { pay any hope; self mark spent stress }; for 1 of foes { mark 1 hp }"
    fight = skirmish(
        f"ability Ana X {{ action {{ roll agility against 5; on-success {{ {more} }} }} }}"
    )
    assert fight.when("Ana use X on Wolf spend 2 roll 9 5").questions == []
    fight.then("Ana hope 1 stress-marked 2", "Wolf hp-marked 1", "Ogre hp-marked 0")


@pytest.mark.parametrize("dice", ["damage 4 3", "damage-total 7", "effect-roll 4 3"])
def test_damage_that_several_share_is_written_as_damage(dice):
    blast = "let harm be 2d6; react with agility against 30 { on-failure { deal harm } }"
    fight = skirmish(f"ability Ana X {{ action {{ {blast} }} }}", f"Ana use X on Ogre {dice}")
    fight.when("Ogre react roll 3").then("Ogre hp-marked 2")


@pytest.mark.parametrize(
    ("name", "giving", "evasion"),
    [
        ("Slimed", "Ogre use Goo on Ana", 7),
        ("Slimed", "Wolf use Spit on Ana", 10),
        ("Slimed", "gm condition Ana Slimed", 7),
        ("restrained", "Ogre use Goo on Ana", 7),
        ("restrained", "gm condition Ana restrained", 10),
    ],
)
def test_a_condition_has_the_rules_of_whoever_gave_it(name, giving, evasion):
    gives = f"action {{ condition {name} }}"
    goo = f"ability Ogre Goo {{ {gives}; while {name} {{ lower evasion by 3 }} }}"
    skirmish(goo, f"ability Wolf Spit {{ {gives} }}", GM_TURN, giving).then(
        f"Ana evasion {evasion}"
    )


@pytest.mark.parametrize(("names", "marked"), [("", 1), ("on Ogre Wolf", 1), ("on Ogre", 0)])
def test_a_line_can_say_who_is_in_an_area(names, marked):
    fight = skirmish("ability Ana X { action { foes within close mark 1 hp } }")
    fight.when(f"Ana use X {names}").then("Ogre hp-marked 1", f"Wolf hp-marked {marked}")


def test_one_who_is_known_to_be_outside_an_area_cannot_be_named_in_it():
    fight = skirmish(
        "ability Ana X { action { foes within close mark 1 hp } }", "range Ana Wolf far"
    )
    fight.then("refused Ana use X on Wolf", "refused Ana use X on Bo")
