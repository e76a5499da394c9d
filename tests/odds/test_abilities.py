"""Odds in a fight with abilities, against every face and against worked numbers."""

import os
from fractions import Fraction
from random import Random

import pytest

from engine import RefightError
from engine.games.daggerheart import dice_read
from engine.games.daggerheart.rules.moments import WORDS
from tests.support.brute_force import TooMany, answering, assert_same, every_end
from tests.support.daggerheart import GM_TURN, skirmish
from tests.support.random_abilities import declaration

SMALL = "hope-die d3 fear-die d3"
PIN = "weapon Ana Pin trait agility range far dice 2d3"
IMP = "adversary Imp difficulty 7 thresholds 3/5 hp 4 stress 2 attack +0 range far dice 1d3+3"
SHOT, BITE = "Ana attack Imp with Pin", "Imp attack Ana"
FIGHTS = 5 * int(os.environ.get("REFIGHT_FIGHTS", "6"))


def small(*lines):
    return skirmish(PIN, IMP, *lines, ana=SMALL, bo=SMALL).fight


def check(fight, line, *defences):
    odds = fight.odds(line)
    for name in ("pass", *defences):
        assert_same(fight, odds.defences[name], *every_end(fight, line, answering(name)))
    return odds


@pytest.mark.parametrize(
    "lines",
    [
        "when hits if total is 8 { self mark 1 stress }",
        "when hits if hope-face is 2 { self mark 1 stress }",
        "when acts if fear-face above hope-face + 1 { gain 2 fear }",
        "when rolled-damage if top-faces at-least 1 { self mark 1 stress }",
        "when rolled if failure { bonus 1d2 }",
        "when rolled if failure { reroll hope-die }",
        "when rolled if with-fear { reroll }",
        "when rolled if failure { turn fear-die to 3 }",
        "when rolled if failure { advantage }",
        "when rolled if success { bonus 0 - 2 }",
        "when rolled if hope-face is 2 { withhold hope }",
        "when rolled if hope-face is 1 { reroll hope-die }",
        "when rolled if total is 7 { afterwards { self mark hope-face stress } }",
        "when rolled if failure { reroll }; when rolled if fear-face is 2 { bonus 2 }",
        "when rolled if failure { let n be 1d2; bonus n; afterwards { self mark n stress } }",
        "when rolls { hope-die becomes d5 }",
        "when rolls { bonus 1d2 }",
        "when rolled-damage { reroll-damage showing up-to 1 }",
        "when rolled-damage { maximize-damage 1 dice }",
        "when rolled-damage if lowest-face is 2 { add-damage 3 }",
        "when rolled-damage { add-damage highest of 2d2 }",
        "when deals-damage if total at-least 8 { double-damage }",
        "when rolled-damage { turn faces showing 1 to 4 }",
        "when rolled-damage { add-damage matching-total + faces showing 2 }",
        "when rolled-damage { drop-lowest }",
        "when rolled-damage { discard faces matching 1d2 }",
    ],
)
def test_what_applies_by_itself(lines):
    check(small(f"ability Ana Knack {{ {lines} }}"), SHOT)


@pytest.mark.parametrize(
    "lines",
    [
        "when rolled if failure { pay 1 stress; bonus 1d2 }",
        "when rolled { pay 1 stress; reroll fear-die }",
        "when rolled { pay 1 stress; swap dice }",
        "when rolled if hope-face is 1 { pay 1 stress; reroll hope-die }",
        "when rolled if fear-face is 2 { pay 1 stress; bonus hope-face }",
        "when rolled if total at-least 7 { pay 1 stress; turn fear-die to 1 }",
        "when rolled if with-fear { pay 1 stress; count as with-hope }",
        'when rolled { pay 1 stress; extend to "Wolf" }',
        "when rolled-damage { pay 1 stress; reroll-damage 1 dice }",
        "when rolls-damage { pay 1 stress; add-damage 2d2 }",
        "when hits { pay 1 stress; deal 1d3; self mark 1d2 stress }",
        "when hits { deal 1; may { pay 1 stress; deal 1d2 + 2 } }",
    ],
)
def test_what_the_roller_is_asked(lines):
    check(small("range Ana Wolf close", f"ability Ana Knack {{ {lines} }}"), SHOT, "use Knack")


@pytest.mark.parametrize(
    ("owner", "lines"),
    [
        ("Ana", "when attacked { pay 1 stress; defence 1d3 }"),
        ("Ana", "when attacked { pay 1 stress; disadvantage }"),
        ("Ana", "when attacked if face at-least 17 { pay 1 stress; negate }"),
        ("Bo", "when ally attacked if success { pay 1 stress; redirect }"),
        ("Bo", "when ally takes-damage { pay 1 stress; redirect }"),
        ("Ana", "when would-mark if major { pay 1 stress; lower severity }"),
        ("Ana", "when takes-damage { roll agility against 6; on-success { halve-damage } }"),
    ],
)
def test_what_the_other_side_is_asked(owner, lines):
    check(small(f"ability {owner} Knack {{ {lines} }}", GM_TURN), BITE, "use Knack", "armor")


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("house-rule Fumble { when misses if face is 1 { self mark 1 stress } }", BITE),
        ("house-rule Grit { when reacts if with-fear { gain 1 fear } }", "Ana react difficulty 5"),
        (
            "ability Bo Nudge { when ally rolled if failure { bonus 1 } }",
            "Ana try agility difficulty 9 advantage help Bo",
        ),
        (
            "pc Cy level 1 evasion 9 hp 6 stress 6\n"
            "ability Cy Coach { when ally rolls { help-die becomes d2 } }",
            "Ana try agility difficulty 9 help Cy help Bo",
        ),
        (
            "ability Bo Twist { when rolled if failure { reroll hope-die } }",
            "Ana try agility difficulty 7 group Bo instinct",
        ),
        (
            "ability Ana Twist { when rolled { turn hope-die to 3 } }\ngm set Ana hope 3",
            "Ana tag-team Bo Imp damage 1 2",
        ),
        (
            "ability Ana Storm { action { deal 1d2 + 2; react with agility against 9 {"
            " on-failure { deal 1d2 + 2 } };"
            " choose { option a { mark 1 hp }; option b { self mark 1 stress } } } }",
            "Ana use Storm on Imp",
        ),
    ],
)
def test_other_lines(setup, line):
    check(small(setup, GM_TURN if line == BITE else ""), line)


def test_a_word_that_is_not_known_to_be_blind_means_every_face(monkeypatch):
    monkeypatch.setattr(dice_read, "_FACTS", {})
    monkeypatch.setattr(dice_read, "_KNOWN_FACTS", dice_read._KNOWN_FACTS - {"hope-face"})
    check(small("ability Ana Knack { when hits if hope-face is 2 { self mark 1 stress } }"), SHOT)


def test_every_word_is_known():
    """A new one costs every face of every die, until `dice_read` says what it reads."""
    assert {*WORDS.tables["fact"], *WORDS.tables["flag"]} <= dice_read._KNOWN_FACTS
    assert {need for form in WORDS.forms.values() for need in form.needs} <= dice_read._KNOWN_NEEDS


def test_outcomes_are_those_of_the_settled_roll():
    """The Ogre's +2 needs an 8 against Evasion 10, and a 12 against 14."""
    ward = "ability Ana Ward { when attacked { pay 1 stress; defence 4 } }"
    odds = skirmish(ward, GM_TURN).fight.odds("Ogre attack Ana")
    assert odds.defences["pass"].rolls[0].outcomes["hit"] == Fraction(13, 20)
    assert odds.defences["use Ward"].rolls[0].outcomes["hit"] == Fraction(9, 20)


def test_the_first_option_is_taken_and_the_others_are_listed():
    options = "option cut { mark 1 hp }; option rend { mark 2 hp }"
    hex_ = f"ability Ana Hex {{ action {{ choose {{ {options} }} }} }}"
    odds = skirmish(hex_).fight.odds("Ana use Hex on Ogre")
    assert odds.targets["Ogre"].hp_lost == {1: 1}
    assert odds.defences["pick rend"].targets["Ogre"].hp_lost == {2: 1}
    assert "the first is taken" in str(odds)


def test_a_cost_of_ones_choosing_is_the_least_and_is_stated():
    ward = "ability Ana Ward { when attacked { pay any stress; defence spent } }"
    odds = skirmish(ward, GM_TURN).fight.odds("Ogre attack Ana")
    assert odds.defences["use Ward"].rolls[0].outcomes["hit"] == Fraction(12, 20)
    assert "`use Ward` is taken as `Ana use Ward spend 1`." in str(odds)


def test_hindsight_weighs_a_roll_as_its_step_leaves_it():
    ward = "ability Ana Ward { when attacked { pay 1 stress; defence 1d4 } }"
    fight = skirmish(ward, GM_TURN, "Ogre attack Ana roll 9", "Ana use Ward effect-roll 3").fight
    last = len(fight.steps)
    assert "a hit, with a chance of 65.0% (13/20)" in str(fight.why_step(last - 1))
    # 11 still meets Evasion 10 + 1, and none of the other three.
    assert "a miss, with a chance of 75.0% (3/4)" in str(fight.why_step(last))


def test_random_abilities():
    rng, compared = Random("abilities"), 0
    for _ in range(FIGHTS):
        fight = small()
        game = fight._history.game
        for n, head in enumerate(["ability Ana", "ability Imp", "ability Bo", "house-rule"] * 2):
            try:
                fight.submit(declaration(game, rng, f"{head} Knack{n}", ("Wolf",)))
            except RefightError:
                continue
        line = rng.choice([SHOT, SHOT, BITE])
        try:
            fight.submit(GM_TURN if line == BITE else "gm set Ana hope 3")
            slow = every_end(fight, line, answering("pass"), most=600)
        except (RefightError, TooMany):
            continue
        assert_same(fight, fight.odds(line).defences["pass"], *slow)
        compared += 1
    assert compared >= FIGHTS // 3


def test_damage_that_tapers():
    check(
        small("ability Ana Knack { when rolled-damage { taper-damage } }"),
        SHOT.replace("Imp", "Wolf Imp"),
    )


def test_fear_that_is_prevented():
    knack = "ability Ana Knack { when would-gain-fear { pay 1 stress; prevent 1d2 - 1 } }"
    check(small(knack), SHOT, "use Knack")
