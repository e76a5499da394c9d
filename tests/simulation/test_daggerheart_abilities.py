"""How the policies play `ability` lines and house rules, which they know only by trying them."""

import pytest

from tests.support.simulation import PARTY, fight, first, played

ALONE = "\n".join(line for line in PARTY.splitlines() if "Beto" not in line and "Wolf" not in line)
NO_HOPE = "gm set Ana hope 0\ngm set Beto hope 0"
GM = "gm take consequence"
#: 14 damage is Severe for Ana, who has 4 HP, and 4 is Minor.
SEVERE, MINOR = "Ogre attack Ana roll 15 damage 6 6", "Ogre attack Ana roll 15 damage 1 1"
NO_ARMOR = "gm set Ana armor-marked 2"


def ability(whose, *lines):
    return "\n  ".join([f"ability {whose}:", *lines])


def firsts(*parts, **settings):
    """The first choice of several runs, whose trials have different luck."""
    return {first(*parts, seed=seed, **settings) for seed in range(6)}


BRACE = ability("Ana Brace", "when would-mark:", "  pay 1 stress", "  lower severity")
HANDS = ability(
    "Ana Hands",
    "action:",
    "  targets 1 allies",
    "  pay 1 hope",
    "  choose:",
    "    option calm: clear 2 stress",
    "    option mend: clear 2 hp",
)
DILEMMA = ability(
    "Ogre Dilemma",
    "action:",
    "  targets 1 foes",
    "  target choose:",
    "    option bleed: mark 3 hp",
    "    option fret: mark 1 stress",
)
STUN = ability("Ogre Stun", "while Stunned:", "  cannot act")


def test_a_pc_about_to_fall_takes_the_ability_that_prevents_it():
    dear = BRACE.replace("1 stress", "4 stress")
    assert firsts(ALONE, dear, NO_ARMOR, "gm set Ana hp-marked 1", GM, SEVERE) == {"Ana use Brace"}
    assert firsts(ALONE, dear, NO_ARMOR, GM, SEVERE) == {"Ana pass"}


def test_nobody_pays_where_they_fall_all_the_same():
    assert firsts(ALONE, BRACE, NO_ARMOR, "gm set Ana hp-marked 3", GM, SEVERE) == {"Ana pass"}


def test_an_ability_and_armor_are_both_used_against_one_blow():
    start = fight(ALONE, BRACE, GM, SEVERE, "pause")
    assert played(start, 2) == ["Ana use Brace", "Ana armor"]


def test_free_extra_armor_slots_are_marked():
    plates = ability("Ana Plates", "when takes-damage:", "  extra-armor 1")
    assert first(ALONE, plates, GM, SEVERE) == "Ana armor 2"
    assert first(ALONE, plates, GM, MINOR) == "Ana armor"


def test_one_who_cannot_mark_armor_passes():
    assert first(ALONE, ability("Ana Bare", "cannot mark-armor"), GM, SEVERE) == "Ana pass"


@pytest.mark.parametrize(
    "lines",
    [
        ("action:", "  pay 1 hope", "  self clear 2 hp"),
        ("action:", "  pay 1 hope", "  targets 1", "  condition Smudged"),
        ("when attacks:", "  pay 1 stress", "  bonus 0"),
        ("when rolled:", "  pay 1 stress", "  bonus 0"),
    ],
)
def test_nobody_pays_for_an_ability_that_does_nothing(lines):
    start = fight(ALONE, "gm set Ogre hp-marked 6", ability("Ana Dud", *lines))
    assert not any("Dud" in line for seed in range(6) for line in played(start, 2, seed=seed))


def test_a_healer_heals_the_wounded_with_the_option_that_helps():
    assert firsts(PARTY, HANDS, "gm set Beto hp-marked 3") == {"Ana use Hands on Beto pick mend"}
    assert firsts(PARTY, HANDS, "gm set Beto stress-marked 4") == {
        "Ana use Hands on Beto pick calm"
    }
    assert firsts(PARTY, HANDS) == {"Ana attack Wolf"}


def test_an_ability_with_no_group_is_aimed_at_the_side_that_it_suits():
    hurt = "gm set Beto hp-marked 2\ngm set Wolf hp-marked 1"
    for effect, target in (("clear 2 hp", "Beto"), ("mark 2 hp", "Wolf")):
        touch = ability("Ana Touch", "action:", "  pay 1 hope", f"  {effect}")
        assert firsts(PARTY, touch, hurt) == {f"Ana use Touch on {target}"}


def test_it_spends_what_is_needed_and_no_more():
    mend = ability("Ana Mend", "action:", "  pay any hope", "  self clear spent hp")
    assert firsts(ALONE, mend, "gm set Ana hope 5", "gm set Ana hp-marked 2") == {
        "Ana use Mend spend 2"
    }


def test_it_attacks_with_the_ability_that_beats_its_weapon():
    def strike(dice):
        return ability("Ogre Smash", "action:", f"  attack within melee for {dice}")

    sure = "amend pc Ana evasion 1"
    assert firsts(ALONE, sure, strike("9d10"), GM) == {"Ogre attack Ana with Smash"}
    assert firsts(ALONE, sure, strike("1"), GM) == {"Ogre attack Ana"}


def test_a_change_to_ones_own_roll_is_named_on_its_line():
    aim = ability("Ana Aim", "when attacks:", "  pay 1 stress", "  bonus 20")
    hard = "amend adversary Ogre difficulty 22"
    assert firsts(ALONE, hard, aim) == {"Ana attack Ogre using Aim"}
    assert firsts(ALONE, hard, aim, "Ana habit Aim never") == {"Ana attack Ogre"}


def test_a_defence_is_raised_only_where_that_turns_the_hit():
    duck = ability("Ana Duck", "when attacked:", "  pay 1 stress", "  defence 2")
    assert firsts(ALONE, duck, GM, "Ogre attack Ana roll 9") == {"Ana use Duck"}
    assert firsts(ALONE, duck, GM, "Ogre attack Ana roll 10") == {"Ana pass"}
    assert firsts(ALONE, duck, GM, "Ogre attack Ana roll 2") == {"Ana pass"}


def test_it_cannot_see_the_dice_that_the_run_will_roll():
    """One who could would never pay for a guard that then fails."""
    ward = ability("Ana Ward", "when attacked:", "  pay 1 stress", "  defence 1d4")
    start = fight(ALONE, ward, NO_ARMOR, GM, "Ogre attack Ana roll 10", "pause")
    runs = [played(start, 2, seed=seed) for seed in range(12)]
    assert {run[0] for run in runs} == {"Ana use Ward"}
    assert {run[1] == "Ana pass" for run in runs} == {True, False}


def test_an_option_is_answered_for_the_side_that_is_asked():
    asked = ALONE, DILEMMA, GM, "Ogre use Dilemma on Ana"
    assert firsts(*asked) == {"Ana use Dilemma pick fret"}
    assert firsts(*asked, policy="random") == {
        "Ana use Dilemma pick bleed",
        "Ana use Dilemma pick fret",
    }


def test_a_foe_is_expected_to_pick_the_option_that_hurts_least():
    assert firsts(ALONE, "amend pc Ana evasion 1", DILEMMA, GM) == {"Ogre attack Ana"}


def test_it_answers_may_and_whom():
    surge = ability(
        "Ana Surge",
        "when hits:",
        "  may:",
        "    pay 1 hope",
        "    for 1 of allies: clear 2 hp",
    )
    cid = "pc Cid level 1 evasion 9 hp 3 stress 3 thresholds 5/10"
    hit = "Ana attack Ogre roll 11 9 damage 1\npause"
    start = fight(PARTY, cid, surge, "gm set Cid hp-marked 2", hit)
    assert played(start, 2) == ["Ana use Surge", "Ana use Surge on Cid"]
    assert played(fight(PARTY, cid, surge, hit), 1) == ["Ana pass"]


def test_a_condition_with_rules_is_put_on_foes_or_on_friends():
    hex_ = ability("Ana Hex", "action:", "  pay 1 hope", "  condition Odd", "while Odd:")
    assert firsts(ALONE, f"{hex_}\n    cannot attack") == {"Ana use Hex on Ogre"}
    boon = hex_.replace("  condition", "  self condition") + "\n    raise evasion by 2"
    assert played(fight(ALONE, boon), 2) == ["Ana use Hex", "Ana attack Ogre"]


def test_one_who_cannot_act_clears_the_condition_or_gives_way():
    stunned = "gm condition Ana Stunned"
    assert first(ALONE, STUN, f"{stunned} temporary") == "Ana clear Stunned agility difficulty 12"
    assert first(PARTY, NO_HOPE, STUN, stunned) == "Beto attack Wolf"
    assert first(ALONE, STUN, stunned) == "gm take looked-to-gm"
    stunned = "gm condition Ogre Stunned"
    assert first(ALONE, STUN, f"{stunned} temporary", GM) == "Ogre clear Stunned"
    assert first(ALONE, STUN, stunned, GM) == "gm pass"
    assert {line.split()[0] for line in firsts(PARTY, STUN, stunned, GM)} == {"Wolf"}


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_a_fight_in_which_nobody_can_act_is_cut_off(policy):
    start = fight(PARTY, "house-rule Truce:\n  cannot act")
    assert start.simulate(n=2, limit=30, policy=policy).cut_off == 2


def test_a_house_rule_is_anyones_to_use():
    wind = "house-rule Wind:\n  action:\n    uses 1\n    self clear 3 hp"
    assert firsts(ALONE, wind, "gm set Ana hp-marked 3") == {"Ana use Wind"}
    assert firsts(ALONE, wind, "gm set Ogre hp-marked 3", GM) == {"Ogre use Wind"}


def test_an_environment_uses_its_abilities():
    slide = ability("Cliff Slide", "action:", "  targets foes", "  mark 1 hp")
    stuck = STUN, "gm condition Ogre Stunned"
    assert first(ALONE, "environment Cliff difficulty 12", slide, *stuck, GM) == (
        "Cliff use Slide on Ana"
    )


def test_the_report_names_a_free_action_that_a_pc_could_repeat_for_ever():
    start = fight(ALONE, ability("Ana Zap", "action:", "  mark 1 hp"))
    assert "cannot tell when to use these: Zap." in start.simulate(n=1).text()


EVERYTHING = (
    *(PARTY, BRACE, HANDS, DILEMMA, "gm set Beto hp-marked 2"),
    ability("Ana Aim", "when attacks:", "  pay 1 stress", "  bonus 4"),
    ability("Beto Luck", "when rolled if failure:", "  pay 1 hope", "  reroll"),
    ability(
        "Beto Chaos",
        "holds 3 tokens",
        "action:",
        "  pay any tokens",
        "  attack with finesse within far for spent d12",
        "  on-hit: condition Dazed temporary",
        "while Dazed:",
        "  cannot act",
    ),
)


@pytest.mark.parametrize("policy", ["sensible", "random"])
def test_runs_use_abilities_pass_audit_and_hang_on_the_seed_alone(policy):
    simulation = fight(*EVERYTHING).simulate(n=5, policy=policy)
    assert simulation.cut_off == 0
    runs = [simulation.run(number) for number in range(1, 6)]
    assert all(run.audit().ok for run in runs)
    lines = "".join(run.script().partition("simulated")[2] for run in runs)
    for words in ("use Brace", "use Hands", "using Aim", "use Luck", "with Chaos"):
        assert words in lines
    assert fight(*EVERYTHING).simulate(n=3, policy=policy).run(3).script() == runs[2].script()


def test_it_takes_the_form_that_fights_best_and_stays_in_it():
    forms = {"Mouse": "d4", "Bear": "d12 + 6", "Cat": "d6"}
    shift = ability(
        "Ana Shift",
        "while Shifted: cannot wield",
        "action:",
        "  pay 1 stress",
        "  self condition Shifted",
        "  choose:",
        *(f"    option {form}: self condition {form}" for form in forms),
    )
    attacks = (
        ability(f"Ana {form}", f"while {form}:", f"  action: attack with agility for {dice}")
        for form, dice in forms.items()
    )
    assert played(fight(ALONE, shift, *attacks), 2) == [
        "Ana use Shift pick Bear",
        "Ana attack Ogre with Bear",
    ]


def test_it_defeats_a_minion_rather_than_put_it_to_sleep():
    rat = "adversary Rat difficulty 8 thresholds none hp 1 stress 1 attack +0 range melee dice 1"
    sleep = ability(
        "Ana Sleep",
        "while Asleep: cannot act",
        "action:",
        "  attack with agility",
        "  on-hit: condition Asleep",
    )
    assert firsts(ALONE, rat, sleep) == {"Ana attack Rat"}
