"""Figures, claims and other formats of a fight in which rolls stop for an answer."""

import json

import jsonschema
import pytest

from engine import Fight
from engine.script.claims import ClaimFailed
from tests.support.cards import BRACE, FEARLESS, FORESEE, SHIELD, WITH_FEAR, fight
from tests.support.cli import refight
from tests.support.daggerheart import GM_TURN
from tests.support.disputes import as_lines, from_lines

SHARP = "ability Ana Sharp { when rolled if failure { optional; bonus 2 } }"


def figures(of, who, *names):
    found = of.stats().to_json()["fights"][0]["combatants"][who]
    return [found[name] for name in names]


def test_a_roll_counts_once_as_it_settled():
    played = fight(
        *(FEARLESS, FORESEE, WITH_FEAR, "Ana use Fearless damage 6", GM_TURN),
        *("Ogre attack Ana roll 9", "Ana use Foresee effect-roll 3"),
    )
    tones = "rolls_with_hope", "rolls_with_fear"
    assert figures(played, "Ana", "attacks", "hits", *tones) == [1, 1, 1, 0]
    assert figures(played, "Ogre", "attacks", "hits") == [1, 0]


def test_the_chosen_roll_of_a_tag_team_counts_as_it_settled():
    played = fight(
        *(FEARLESS, "gm set Ana hope 3", "Ana tag-team Bo Ogre roll 4 9 1 2 damage 1 1"),
        *("Ana choose Ana", "Ana use Fearless"),
    )
    tones = "rolls_with_hope", "rolls_with_fear"
    assert figures(played, "Ana", "attacks", "hits", *tones) == [1, 1, 1, 0]
    assert figures(played, "Bo", *tones) == [0, 1]


def test_claims_see_the_whole_action():
    """4 + 7 + 2 misses by one."""
    played = fight(SHARP, "Ana attack Ogre roll 4 7", "Ana use Sharp damage 6")
    played.submit("expect modifier +4 damage-dice 1d8+1")
    with pytest.raises(ClaimFailed, match=r"is \+4"):
        played.submit("expect modifier +2")


def test_damage_dice_are_not_claimed_of_a_hit_that_became_a_miss():
    lines = "Ogre attack Ana roll 9 damage 4", "Ana use Foresee effect-roll 3"
    fight(FORESEE, GM_TURN, *lines, "expect damage-dice 1d10+2")


def test_json_lines_hold_every_record_and_fit_their_schema():
    played = fight(
        *(FEARLESS, SHIELD, BRACE, "house-rule Grit { holds 0 tokens; raise evasion by 1 }"),
        "ability Bo Hex { action { deal 6; choose { option a { stop }; option b { stop } } } }",
        *(WITH_FEAR, "Ana use Fearless damage 6", "Bo use Hex on Ana", "Ana pass"),
        *("Bo use Hex pick a", "Ana habit Brace ask", GM_TURN),
        *("Ogre attack Bo roll 15 damage 10", "Ana use Shield", "Ana use Brace"),
    )
    rows = as_lines(played)
    validator = jsonschema.Draft202012Validator(json.loads(refight("schema").out))
    for row in rows:
        validator.validate(row)
    assert from_lines(rows).steps == played.steps == Fight.parse(played.to_bytes()).steps
