"""The words for a roll's price, single dice, reach and what outlasts a fight."""

import pytest

from engine import Fight
from tests.support.mechanics import CAST

#: By word: Ana's ability, and a script whose claims follow from the manual.
CASES = {
    "ignore advantage": (
        "when rolls: ignore advantage",
        "Ana attack Ogre advantage disadvantage roll 9 4 d6 6; expect Ogre hp-marked 0",
    ),
    "ignore covers what a later ability adds": (
        "when rolls: ignore disadvantage",
        "ability Ogre Blur { when attacked { disadvantage } }"
        "; Ana attack Ogre roll 6 4 damage 1 1; expect Ogre hp-marked 1",
    ),
    "ignore covers what comes after the dice": (
        "when rolls: ignore disadvantage",
        "ability Ogre Blur { when attacked if success { disadvantage } }"
        "; Ana attack Ogre roll 6 4 damage 1 1; expect Ogre hp-marked 1",
    ),
    "free-experience": (
        "when rolls if experiences above 1: free-experience",
        "experience Ana A +1; experience Ana B +2"
        "; Ana try agility difficulty 5 experience A experience B roll 2 4; expect Ana hope 4",
    ),
    "double-experience": (
        "when rolls: double-experience",
        "experience Ana A +1; experience Ana B +3"
        "; Ana try agility difficulty 15 experience B experience A roll 4 2 success"
        "; Ana try agility difficulty 14 experience A experience B roll 4 2 failure",
    ),
    "free-help": (
        "when ally rolls if self helps: free-help",
        "Bo try agility difficulty 5 help Ana 1 roll 4 2; expect Ana hope 5",
    ),
    "help-die in a total": (
        "when ally rolls: help-die becomes d10",
        "expect refused Bo try agility difficulty 5 help Ana total 36 hope"
        "; Bo try agility difficulty 5 help Ana total 35 hope",
    ),
    "turn faces": (
        "when rolled-damage: turn faces showing 2 to 9",
        "Ana attack Ogre roll 9 4 damage 2 2; expect Ogre hp-marked 3",
    ),
    "faces showing": (
        "when rolled-damage: target mark faces showing 3 stress",
        "Ana attack Ogre roll 9 4 damage 3 4; expect Ogre stress-marked 1",
    ),
    "matching-total": (
        "when rolled-damage: target mark matching-total stress",
        "amend pc Ana proficiency 3; Ana attack Ogre roll 9 4 damage 2 5 2"
        "; expect Ogre stress-marked 4",
    ),
    "drop-lowest leaves other dice alone": (
        "when rolled-damage { optional; drop-lowest }",
        "Ana attack Ogre extra 1d4 roll 9 4 damage 5 6 1; Ana use X effect-roll 9"
        "; expect Ogre hp-marked 2",
    ),
    "discard faces": (
        "when foe rolled-damage if other is self { optional; discard faces matching 1d6 }",
        "gm take consequence; Ogre attack Ana Bo roll 15 damage 4 4; Ana use X effect-roll 4"
        "; expect Ana hp-marked 1; expect Bo hp-marked 2",
    ),
    "store drop-lowest": (
        "action { store 2d4 drop-lowest }",
        "Ana use X effect-roll 3 1 2; expect Ana counters X=2",
    ),
    "make damage both": (
        "when deals-damage: make damage both",
        "amend adversary Ogre immune physical; Ana attack Ogre roll 9 4 damage 4 3"
        "; expect Ogre hp-marked 2",
    ),
    "treat does not chain": (
        "treat melee as very-close; treat very-close as far",
        "range Ana Ogre close; expect refused Ana attack Ogre roll 1 2"
        "; range Ana Ogre very-close; Ana attack Ogre roll 1 2",
    ),
    "treat leaves the abilities of others alone": (
        "treat melee as very-close",
        "ability Ogre Spines { when struck within melee { target mark 1 stress } }"
        "; range Ana Ogre very-close; Ana attack Ogre roll 9 4 damage 1 1"
        "; expect Ana stress-marked 0",
    ),
    "cannot wield": (
        'cannot wield "axe"; action { attack weapon within far }',
        "expect refused Ana attack Ogre roll 1 2; expect refused Ana attack Ogre with X roll 1 2"
        "; Ana attack Ogre with Bow roll 1 2",
    ),
    "tag-teams": ("set tag-teams to 0", "expect refused Ana tag-team Bo Ogre roll 2 1 2 1"),
    "partner-discount": (
        "raise partner-discount by 9",
        "Bo tag-team Ana Ogre roll 2 1 2 1; expect Bo hope 3",
    ),
    "scar-roll": (
        "lower scar-roll by 1",
        "gm set Ana hp-marked 7; Ana avoid-death roll 4; expect Ana scars 1",
    ),
    "downtime": (
        "action { pay 2 downtime; self gain 1 hope }",
        "expect refused Ana use X; gm rest short roll 1; Ana use X"
        "; expect refused Ana downtime hope; expect Ana hope 6",
    ),
    "no downtime outside a rest": (
        "action { self gain 1 downtime }",
        "Ana use X; expect refused Ana downtime hope",
    ),
    "scars": ("action { self gain 9 scars }", "Ana use X; expect Ana scars 6 status retired"),
    "perish": ("action { self perish }", "Ana use X; expect Ana status dead"),
}


def fight_with(ability, lines=""):
    return Fight.parse("\n".join([*CAST, f"ability Ana X:\n  {ability}", *lines.split("; ")]))


@pytest.mark.parametrize(("ability", "lines"), CASES.values(), ids=CASES)
def test_it_plays_as_the_manual_says(ability, lines):
    fight = fight_with(ability, lines)
    assert [str(problem) for problem in (*fight.failed_claims, *fight.notices)] == []
    stored = Fight.parse(fight.to_bytes())
    assert stored.audit().ok
    assert stored.tell() == fight.tell()
    assert Fight.parse(fight.script()).script() == fight.script()
