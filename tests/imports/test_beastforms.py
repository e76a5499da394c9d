"""`add` gives a Druid the forms of their tier, each with the numbers of its record."""

import json

import pytest

from engine import Fight, RefightError
from tests.support.imports import SRD

LAYOUT = SRD.with_name("srd-2026")
pytestmark = pytest.mark.skipif(not LAYOUT.is_dir(), reason="needs the SRD's files")
MOTH = {
    "name": "Bog Moth",
    "tier": "1",
    "trait_bonus": "Finesse +2",
    "evasion_bonus": "Evasion +3",
    "attack": "Very Close Finesse d6+4 mag",
    "advantages": "attack, flutter",
}


def played(tmp_path, lines, level=1, homebrew=MOTH):
    (tmp_path / "forms.json").write_text(json.dumps([homebrew]), encoding="utf-8")
    (tmp_path / "a.fight").write_text(
        f"""system daggerheart
library "{LAYOUT.as_posix()}"
library "forms.json"
add Druid as Ana level {level} evasion 10 finesse 0 strength 0
adversary Ogre difficulty 13 thresholds 10/20 hp 12 stress 6 attack +2 range melee dice 2d10+2
{lines}""",
        encoding="utf-8",
    )
    fight = Fight.open(tmp_path / "a.fight")
    assert [str(claim) for claim in fight.failed_claims] == []
    return fight


def test_a_form_has_its_records_numbers_until_it_is_dropped(tmp_path):
    played(
        tmp_path,
        """expect refused Ana attack Ogre with "Bog Moth" roll 6 4 d6 1 damage 6
expect refused Ana use Beastform pick "Powerful Beast"
Ana use Beastform pick "Bog Moth"
expect Ana evasion 13 stress-marked 1
range Ana Ogre very-close
Ana attack Ogre with "Bog Moth" roll 6 4 d6 1 damage 6
expect Ogre hp-marked 2
Ana try finesse difficulty 13 using "Bog Moth" roll 6 4 d6 1 success
Ana use Beastform pick drop
expect Ana evasion 10 conditions none""",
    )


def test_one_form_gives_way_to_the_next(tmp_path):
    played(
        tmp_path,
        """Ana use Beastform
Ana use Beastform pick "Bog Moth"
gm set Ana hope 3
Ana use Evolution pick strength pick "Agile Scout"
expect Ana evasion 12 stress-marked 1 hope 0
gm damage Ana amount 40 physical direct
expect Ana evasion 10 conditions none""",
    )


def test_an_evolved_form_adds_to_the_one_that_it_grew_from(tmp_path):
    played(
        tmp_path,
        """Ana use Beastform pick "Legendary Beast"
Ana use Evolved pick "Pack Predator"
expect Ana evasion 13""",
        level=10,
    )


def test_a_bonus_that_cannot_be_read_is_reported(tmp_path):
    with pytest.raises(RefightError, match=r"trait_bonus.*Luck \+2"):
        played(tmp_path, 'add "Bog Moth" to Ana', homebrew={**MOTH, "trait_bonus": "Luck +2"})
