"""Abilities on the page, and what the players' copy keeps back of an adversary's."""

import json
import re

from tests.support.cards import FEARLESS, FORESEE, WITH_FEAR, fight
from tests.support.cli import refight
from tests.support.daggerheart import GM_TURN, skirmish
from tests.support.viewer import content_of, english, page_of

CHARM = "ability Ana Charm { holds 2 tokens; uses level + 2 per rest; action { place 1 tokens } }"


def test_a_card_has_its_abilities_with_their_uses_and_tokens():
    html = page_of(fight(CHARM, "house-rule Grit { raise evasion by 1 }", "Ana use Charm"))
    content = json.dumps(content_of(html))
    assert {"Charm", "Grit", "raise evasion by 1"} <= set(english(html))
    assert "[3, 3, 0]" in content
    assert "[2, 3, 0]" in content
    assert "Charm=3" in content


def test_the_players_are_told_of_their_own_abilities():
    played = fight(FEARLESS, FORESEE, WITH_FEAR, "Ana use Fearless damage 6", GM_TURN)
    for line in ("Ogre attack Ana roll 9", "Ana use Foresee effect-roll 3"):
        played.submit(line)
    told = "\n".join(english(page_of(played, player=True)))
    for words in (
        "Does Ana use Fearless?",
        "Fearless makes Ana's roll one with Hope.",
        "The roll stands at 15 against Ogre's Difficulty ?: a hit with Hope.",
        "Ogre rolls against Ana: a hit.",
        "Ogre rolls against Ana: a miss.",
    ):
        assert words in told


def test_nothing_of_an_adversarys_abilities_difficulty_or_dice_is_told():
    played = skirmish(
        "ability Ogre SecretHide { holds 731 tokens; raise difficulty by 100 }",
        "ability Ogre SecretAura { for everyone where self is adversary { lower agility by 1 } }",
        "ability Ogre SecretGuard { when attacked { pay 1 stress; defence 547 } }",
        "ability Ogre SecretWish { when wounded { pay 1 stress; gain 1 fear } }",
        "ability Ogre Parry { when attacked { optional; defence 1d1000 } }",
        "ability Ogre Tough { resist physical; when takes-damage { reduce-damage 1 } }",
        "ability Ana Jinx { when attacked { pay 1 stress; reroll } }",
        "ability Ana Sharp { when rolled { optional; bonus 2 } }",
        "Ogre habit SecretWish ask",
        "Ana attack Ogre roll 7 7",
        "Ogre use Parry effect-roll 389",
        "Ana use Sharp",
        "Ogre pass damage 8",
        GM_TURN,
        "Ogre attack Ana roll 18",
        "Ana use Jinx effect-roll 19 damage 1",
        ogre="difficulty 811 attack +650",
    ).fight
    secrets = r"Secret|\b(731|811|911|547|389|1300|650|668|669|18|19)\b|resistant"
    everything = " ".join(english(page_of(played)))
    assert len({found[0] for found in re.finditer(secrets, everything)}) >= 10
    html = page_of(played, player=True)
    told = " ".join(english(html))
    assert not re.findall(secrets, told)
    assert "Secret" not in html
    assert not re.findall(r"\b(731|811|911|547|389|650)\b", json.dumps(content_of(html)))
    # A critical: 8 + 8 + 1, before resistance halves it.
    assert "Ogre takes 17 physical." in told


def test_the_chances_go_on_from_a_roll_that_waits_with_its_damage_written(tmp_path):
    file = tmp_path / "a.fight"
    file.write_text(fight(FORESEE, GM_TURN, "Ogre attack Ana roll 8 damage 5").script())
    result = refight("view", file, "--chances", "-n", "2", "-o", tmp_path / "a.html")
    assert result.status == 0, result.err
