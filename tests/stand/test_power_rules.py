"""The rules around powers: stages, durations, PA, slips, limits and partial records."""

import time

import pytest

from engine import Fight, InputError
from engine.events import stand as ev
from engine.events.abilities import AbilityUnsure
from tests.support.stand import declared, duel, notes, trio

FUMBLE = "house-rule Fumble { when rolled if face is 1 { self lose 1 est } }"
LUCK = "ability Lia Luck { when rolled if face below 3 { reroll } }"
EDGE = "ability Lia Edge { when deals-damage if margin at-least 3 { bonus 1d4 } }"


def test_a_house_rule_holds_for_everyone_and_only_on_its_face():
    fight = duel(FUMBLE, "Lia attack Rui roll 2").then("Lia est 9.5")
    fight.when("Lia attack Rui roll 1").then("Lia est 8")
    fight.when("Bell attack Lia roll 1").then("Rui est 7 ene 9")


def test_a_total_tells_the_face_to_a_house_rule():
    duel(FUMBLE, "Moon attack Rui total 11 damage 1 1 1 1").then("Lia est 9")


def test_a_free_reroll_is_part_of_the_roll():
    fight = duel(LUCK, "Lia attack Rui roll 2 effect-roll 20")
    assert fight.event(ev.D20Discarded).roll.faces == (2,)
    # A natural 20 at margin 9 is 2d6 at the maximum.
    fight.then("Rui hp 188")
    fight.refuses("Lia attack Rui total 2 effect-roll 9", "stand.changed-roll", "face")


def test_the_attackers_bonus_comes_before_a_block_and_the_defenders_after():
    hide = "ability Rui Hide { when takes-damage { reduce-damage 1 } }"
    fight = duel(EDGE, hide, "Moon attack Rui hits 1 roll 4 damage 8")
    # 8 + 3 Power + 4 is 15, of which the block leaves 3.
    fight.when("Rui block roll 20 effect-roll 4").then("Rui hp 198")


def test_a_damage_total_is_refused_where_an_ability_adds_to_the_dice():
    fight = duel("ability Lia Edge { when deals-damage { bonus 2 } }", "Lia attack Rui roll 11")
    fight.refuses("Rui pass damage-total 5", "stand.changed-damage", "faces")
    fight.when('allow "as noted" Rui pass damage-total 5').then("Rui hp 195")


def test_a_total_of_unknown_dice_has_the_bonus_in_it():
    fight = notes("ability Rui Edge { when deals-damage { bonus 1d6 } }")
    fight.when("Bell attack Lia damage-total 9").then("Lia hp 21")
    assert fight.events(ev.DamageChanged) == []


def test_a_pass_for_a_later_question_lets_a_trigger_throw_its_dice():
    fight = duel("seed 1", "ability Rui Sting { when missed { deal 1d1 + 2 } }")
    fight.when("Lia attack Rui roll 2", "Rui pass")
    assert (fight.questions, fight.fight.state().combatants["Lia"]["hp"]) == ([], 27)


def test_a_rolled_number_of_targets_is_rolled_once():
    fight = trio("ability Lia Sparks { action { for 1d2 of everyone { deal 3 } } }")
    fight.when("Lia use Sparks effect-roll 1").refuses("Lia use Sparks on Rui Ana", "stand.ability")
    fight.when("Lia use Sparks on Rui").then("Rui hp 197", "Ana hp 20")


def test_one_use_softens_one_blow():
    fight = duel(
        "ability Rui Hide { uses 1; when takes-damage { reduce-damage 3 } }",
        "ability Lia Twice { action { deal 5; deal 5 } }",
    )
    fight.when("Lia use Twice on Rui").then("Rui hp 193")


def test_a_skill_line_meets_abilities_too():
    fight = duel(
        "skill Lia Jab common dice 1d4 then on-hit lose est 1d4",
        "ability Lia Push { when rolled if not success { pay 1 est; bonus 5 } }",
        "Lia use Jab on Bell roll 7 effect-roll 3",
    )
    # 17 misses ND 21, and 22 hits it.
    fight.when("Lia use Push", "Rui pass damage 2").then("Rui dur 1 est 5")


def test_a_miss_that_becomes_a_hit_pays_for_all_its_hits():
    push = "ability Lia Push { when rolled { optional; bonus 5 } }"
    fight = duel("option miss-cost one-hit", push, "Moon attack Bell roll 7", "Lia use Push")
    fight.when("Rui pass damage 1 1 1 1").then("Lia ene 10")


def test_a_cost_on_success_is_paid_only_for_a_hit_that_lands():
    fight = duel("ability Lia Dart { action { pay 2 ene on-success; attack 3 } }")
    fight.when("Lia use Dart on Rui roll 5", "Rui dodge roll 20").then("Lia ene 12")
    fight.when("Lia use Dart on Rui roll 5").then("Lia ene 10", "Rui hp 197")


def test_a_question_that_has_lost_its_point_is_dropped():
    fight = trio(
        "ability Lia Thorns { when struck { pay 1 est; deal 1 } }",
        "ability Lia Spite { when struck { pay 1 est; deal 2 } }",
        *("gm set Lia est 1", "Lia end", "Bell attack Lia roll 4 damage 1 1", "Lia pass"),
    )
    assert fight.when("Lia use Thorns").questions == []
    fight.then("Lia est 0", "Rui dur 2")


def test_a_condition_given_in_ones_own_turn_counts_from_the_next():
    fight = duel("gm condition Lia Short lasting 0 turns", "gm condition Lia Long lasting 1 turn")
    fight.when("Lia end").then("Lia conditions Long").when("Rui end").then("Lia conditions Long")
    fight.when("Lia end").then("Lia conditions none")


def test_each_stack_of_a_condition_has_its_rules_and_its_own_time():
    fight = duel(
        "house-rule Frost { while Cold { lower agi by 1 } }",
        "gm condition Rui Cold stacking lasting 1 turn",
        "gm condition Rui Cold stacking lasting 2 turns",
    )
    fight.then("Rui agi -1").when("Lia end", "Rui end").then("Rui agi 0")


def test_the_dead_lose_a_condition_once_its_last_rule_has_fired():
    fight = trio(
        "ability Rui Mine { while Primed { when defeated { allies deal 4 } } }",
        "gm condition Ana Primed source Rui",
        "gm damage Ana amount 99",
    )
    fight.then("Ana status dead conditions none", "Lia hp 26")


def test_pa_outside_the_turn_are_those_of_the_next():
    fight = duel(
        "ability Lia Trip { action { pay 0 pa; lose 5 pa } }",
        "ability Lia Cheer { action { pay 0 pa; gain 1 pa } }",
    )
    fight.when("Lia use Trip on Rui").then("Rui pa-committed 2", "Lia pa 2")
    fight.when("Lia use Cheer on Rui", "Lia use Cheer on Lia").then(
        "Rui pa-committed 1", "Lia pa 3"
    )
    fight.refuses("Lia delay", "stand.delay", "extra PA")


def test_nobody_pays_their_last_hp():
    fight = duel("ability Lia Blood { action { pay 15 hp; deal 1 } }", "Lia use Blood on Rui")
    fight.then("Lia hp 15").refuses("Lia use Blood on Rui", "stand.ability", "can spare 14")


def test_two_abilities_that_answer_each_other_stop():
    fight = duel("house-rule Echo { when wounded { deal 1 } }", "Lia attack Rui roll 11 damage 4")
    fight.then("Rui hp 195", "Lia hp 29")


@pytest.mark.parametrize(
    ("lines", "word", "saying"),
    [
        ("action:\n    heel 2d6", "heel", '"heal"'),
        ("when woundd:\n    self gain 1 est", "woundd", '"wounded"'),
        ("action:\n    gain 2 mana", "mana", "does not fit"),
        ("when wounded:\n    redirect", "redirect", "takes-damage"),
        ("when turn-starts if face is 1:\n    self gain 1 pa", "face", "means nothing here"),
        ("when turn-starts:\n    deal 2", "deal", "no target"),
        ("when struck:\n    lose 1 est", "lose", "`self` or `target`"),
        ("when rolled:\n    target deal 2", "target", "in the middle of a roll"),
        ("when defends if block and dodge:\n    deal 1", "block", "could never fire"),
        ("when struck:\n    medium\n    deal 1", "medium", "means nothing here"),
        ("action:\n    end", "end", "means nothing here"),
    ],
)
def test_a_slip_is_refused_at_its_word(lines, word, saying):
    script = f"{duel().fight.script()}ability Lia Slip:\n  {lines}\n"
    with pytest.raises(InputError, match=saying) as caught:
        Fight.parse(script)
    place = caught.value.place
    assert script.splitlines()[place.line - 1][place.column - 1 :].startswith(word)


@pytest.mark.parametrize(
    ("lines", "saying"),
    [
        ("when rolled if face is 21 { bonus 1 }", "could never fire"),
        ("action { attack 1d6 + 1d8 }", "one kind of dice"),
        ("action { medium; pay 1 pa; deal 1 }", "grade"),
        ("action { pay any pa; deal spent }", "fixed cost"),
    ],
)
def test_what_the_game_cannot_play_is_refused(lines, saying):
    duel().refuses(f"ability Lia Slip {{ {lines} }}", "stand.ability", saying)


def test_a_skill_and_an_ability_cannot_share_a_name():
    duel(LUCK).refuses("skill Lia luck common", "core.setup", "taken")
    duel("skill Lia Luck common").refuses(LUCK, "core.setup", "taken")


def test_a_character_may_be_named_as_a_word_of_a_power():
    fight = duel("character Heal side heroes hp 5 agi 0 est 1 ene 1")
    script = f"{fight.fight.script()}ability Lia Mend:\n  action:\n    heal 1\nLia use Mend on Heal"
    assert Fight.parse(script).state().combatants["Lia"]["pa"] == 1


@pytest.mark.parametrize(
    "declarations",
    [
        ["ability Lia Storm { action { repeat 999 { repeat 999 { deal 0 } } } }"],
        ["ability Lia Storm { action { attack 9d6 hits 999 } }"],
        [
            "ability Lia Storm { action { deal 1 } }",
            *(f"house-rule E{n} {{ when wounded {{ deal 1; self heal 1 }} }}" for n in range(150)),
        ],
    ],
)
def test_a_runaway_line_is_refused_within_a_second(declarations):
    fight = duel("seed 1", "amend character Lia hp 9000", *declarations)
    started = time.process_time()
    fight.refuses("Lia use Storm on Rui", "core.limits")
    assert time.process_time() - started < 1


def test_a_trigger_on_a_face_that_the_notes_lack_says_so():
    fight = notes(FUMBLE, "Moon attack Rui hit")
    assert fight.event(AbilityUnsure).name == "Fumble"
    fight.then("Lia est 10")


def test_a_wound_that_the_notes_leave_open_fires_nothing_and_says_so():
    fight = notes("ability Lia Temper { when wounded { self lose 1 est } }")
    assert fight.when("Bell attack Moon hit", "Lia pass").event(AbilityUnsure).name == "Temper"
    fight.then("Lia est 10").when("Bell attack Lia marks 2").then("Lia est 9")


def test_an_effect_on_a_margin_that_the_notes_lack_stops_and_says_so():
    fight = notes("ability Rui Echo { when hits { deal margin; self condition Proud } }")
    assert fight.when("Bell attack Lia marks 2", "Lia pass").event(AbilityUnsure).name == "Echo"
    fight.then("Lia hp 28", "Rui conditions none")


def test_an_amount_that_the_sheet_lacks_is_asked_for():
    fight = notes("ability Rui Mend { action { self heal agi } }")
    fight.refuses("Rui use Mend", "core.unknown", "amend character Rui agi N")


def test_a_change_that_reads_an_unknown_number_makes_the_statistic_unknown():
    fight = notes('ability Lia Mirror { raise attack by agi of "Rui" }')
    fight.refuses("Moon attack Lia roll 5", "core.unknown", "An ability that changes")


def test_a_changed_nd_gives_no_bound_on_the_sheets_agi():
    fight = declared(notes(), "ability Rui Mist:\n  multiply nd by 2")
    fight.when("Moon attack Rui total 15 miss", "amend character Rui agi -1").then("Rui nd 18")
