"""Real exports of Foundry VTT, which the project does not hold."""

import pytest

from tests.support import refight
from tests.support.imports import SRD, with_files

FOLDER = SRD.with_name("imports")
ANA = (
    "pc Ana level 1 evasion 10 hp 6 stress 6 hope 4 armor 2 thresholds 9/20 knowledge +2 "
    "spellcast knowledge"
)
pytestmark = pytest.mark.skipif(not FOLDER.exists(), reason="no files of other tools")


def imported(name):
    result = refight("import", str(FOLDER / f"foundry-{name}.json"))
    assert result.status == 0, result.err
    return result


def play(name, *lines):
    path = (FOLDER / f"foundry-{name}.json").as_posix()
    fight = with_files("\n".join(("system daggerheart", f'library "{path}"', ANA, *lines)))
    assert not fight.failed_claims, fight.failed_claims


def test_the_abomination_rolls_its_modifier_and_adds_nothing():
    assert " attack +2d4 range " in imported("abomination").out


def test_the_giant_rats_group_attack_is_automatic():
    result = imported("giant-rat")
    assert '"Group Attack" fear 1 range melee dice 1 physical group-attack' in result.out
    assert "manual" not in result.err


def test_the_dire_bats_flying_counts_once():
    result = imported("dire-bat")
    assert " difficulty 17 " in result.out
    assert "type their effects: Screech and Guardian." in result.err
    flying = ("gm condition Bat Flying", "expect Bat difficulty 17")
    play("dire-bat", 'add "Dire Bat" as Bat', *flying)


def test_each_spell_in_the_book_of_ava_has_its_own_price():
    play(
        "book-of-ava",
        "adversary Ogre difficulty 10 thresholds 10/20 hp 9 stress 3 attack +1 range far dice 1d6",
        'add "Book of Ava" to Ana',
        'Ana attack Ogre with "Power Push" roll 9 4 damage 8',
        "expect Ogre hp-marked 2",
        "expect Ana hope 5",
        'Ana use "Tava\'s Armor" on Ana',
        "expect Ana hope 4",
    )


def test_an_export_of_version_1_5_is_read_and_its_missing_range_is_named():
    result = imported("1.5-minor-demon")
    assert result.out.startswith('adversary "Minor Demon" difficulty 14 thresholds 8/15 hp 8 ')
    assert "`system.attack.range` is missing" in result.err
