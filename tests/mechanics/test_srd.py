"""The declarations against the SRD's own files, in both layouts."""

import json

import pytest

from engine import Fight
from engine.games.daggerheart import mechanics as declared
from engine.games.daggerheart.importers.adding import likeness, reading
from tests.support import ROOT, mechanics, prints
from tests.support.imports import SRD

pytestmark = pytest.mark.skipif(not SRD.is_dir(), reason="the SRD's files are not here")
CASES = sorted(SRD.parents[1].glob("cases/abilities/*.fight"))
each_layout = pytest.mark.parametrize("layout", ["srd", "srd-2026"])


def played(layout, script):
    opening = f'system daggerheart\nlibrary "{SRD.with_name(layout)}"\n'
    return Fight.parse(opening + script, allow_files=True)


@each_layout
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_a_case_holds(layout, case):
    script = case.read_text("utf-8").replace("../../data/srd", str(SRD.with_name(layout)))
    assert not Fight.parse(script, allow_files=True).failed_claims


def test_the_prints_are_current():
    stored = json.loads(likeness.PRINTS.read_text("utf-8"))
    assert stored == prints.prints(), "run `python -m tests.support.prints`"


@each_layout
def test_no_published_text_is_taken_for_homebrew(layout):
    read = (reading.read(group, e.name, f) for group, e, f in mechanics.published(layout))
    # The older layout has one Momentum under the name of the feature beside it.
    misnamed = ["Doombringer"] * (layout == "srd")
    assert [each.feature.name for each in read if each.remarks and not each.mechanic] == misnamed


def test_a_mistranscribed_card_plays_the_published_dice_and_gives_both():
    fight = played(
        "srd",
        """pc Ana level 1 evasion 10 hp 6 stress 6 spellcast knowledge
        adversary Ogre difficulty 10 thresholds 7/14 hp 9 stress 3
        add "Bolt Beacon" to Ana
        Ana attack Ogre with "Bolt Beacon" roll 9 4 damage 5
        """,
    )
    assert "6d8+2 where the published one has d8+2" in str(fight.notices[0])


def test_nine_in_ten_play_by_themselves_as_the_manual_says():
    page = (ROOT / "docs/reference/library.md").read_text("utf-8")
    assert [row for row in mechanics.share_rows() if row not in page] == []
    counts = mechanics.shares()
    del counts["Environment features"]
    assert min(map(mechanics.share, counts.values())) >= 0.9


@each_layout
def test_adversaries_that_summon_each_other_come_once(layout):
    fight = played(layout, 'add "Tangle Bramble Swarm"\nadd "Tangle Bramble" times 3')
    assert len(fight.state().combatants) == 4


@each_layout
def test_a_class_casts_with_the_trait_that_its_subclasses_share(layout):
    # Knowledge +2 and a Greatstaff, which changes no roll: 6 + 4 + 2 meets Difficulty 12.
    script = """add Wizard as Wen with "Book of Ava"
    adversary Ogre difficulty 12 thresholds 7/14 hp 9 stress 3
    Wen attack Ogre with "Ice Spike" roll 6 4 damage 3
    expect Ogre hp-marked 1"""
    assert not played(layout, script).failed_claims


def test_a_misspelt_record_is_known_by_its_words():
    script = """pc Ana level 1 evasion 10 hp 6 stress 6 hp-marked 4 stress-marked 3 hope 1
    add "Feast of Xurla" to Ana
    Ana use "Feast of Xurla" effect-roll 2
    expect Ana hp-marked 0 stress-marked 0 hope 3"""
    assert not played("srd", script).failed_claims


def test_a_whole_party_fights_to_the_end_with_nothing_by_hand():
    fight = played("srd-2026", (ROOT / "tests/mechanics/whole-party.fight").read_text("utf-8"))
    assert not fight.failed_claims
    assert fight.audit().verdict == "sound"


def test_a_card_for_the_unarmored_keeps_the_suggested_armor_off():
    # The Guardian's Strength is +2, and the tier's thresholds are 9/19 before the level.
    script = 'add Guardian as Gus with "Bare Bones"\nexpect Gus armor 5 major 10 severe 20'
    assert not played("srd-2026", script).failed_claims


def test_every_declaration_is_of_a_published_text():
    stored = json.loads(likeness.PRINTS.read_text("utf-8"))["texts"]
    keys = ((group, *key) for group in declared.GROUPS for key in declared.by_name(group))
    assert [key for key in keys if likeness.address(*key) not in stored] == []
