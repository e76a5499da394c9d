"""`library` and `add`, on invented records."""

import json
import shutil

import pytest

from engine import Fight, InputError
from tests.support import refight
from tests.support.imports import FILES, NEWT, with_files

ANA = "pc Ana level 1 evasion 10 hp 6 stress 6 thresholds 7/14 agility +2"
#: Our own wording of a published card's rule.
REWORDED = "Your Evasion gains a bonus of half your Agility."


def card(text, name="Untouchable"):
    return {"name": name, "level": "1", "domain": "Bone", "type": "Ability", "recall": "1"} | {
        "text": text
    }


@pytest.fixture
def play(tmp_path, monkeypatch):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def play(*lines, records=(NEWT,)):
        (tmp_path / "own.json").write_text(json.dumps(list(records)))
        opening = ["system daggerheart", 'library "armory"', 'library "own.json"']
        fight = with_files("\n".join([*opening, *lines]))
        assert not fight.failed_claims
        return fight

    return play


def said(fight):
    return "\n".join(map(str, fight.notices))


def test_a_pc_has_the_changes_of_its_gear(play):
    # Evasion 11 - 1 - 1. Thresholds 8/16 + level 2, and 3 more for Severe. Strength +2 - 1.
    play(
        'add Ferryman as Ana level 2 with Oar with "Barnacle Mail"',
        "expect Ana evasion 9 major 10 severe 21 armor 4",
    )


def test_a_number_on_the_line_is_final(play):
    play("add Ferryman as Ana with Oar with Oilskin evasion 13", "expect Ana evasion 13")


def test_copies_take_the_first_free_numbers(play):
    fight = play('add "Giant Newt" as Newt times 2', 'add "giant newt" as Newt times 1')
    assert list(fight.state().combatants) == ["Newt 1", "Newt 2", "Newt 3"]


def test_a_reworded_card_gets_the_declaration(play):
    fight = play(ANA, "add Untouchable to Ana", "expect Ana evasion 11", records=[card(REWORDED)])
    assert said(fight) == ""


def test_a_translated_card_gets_the_declaration(play):
    text = "Você soma metade da sua Agilidade à Evasão."
    play(ANA, "add Untouchable to Ana", "expect Ana evasion 11", records=[card(text)])


def test_other_numbers_are_given_beside_the_published_ones(play):
    records = [card(REWORDED.replace("a bonus of", "a bonus equal to 3 and"))]
    fight = play(ANA, "add Untouchable to Ana", "expect Ana evasion 11", records=records)
    assert "has 3 where the published one has no number" in said(fight)


def test_homebrew_with_a_published_name_stays_manual(play):
    records = [card("Mark a Stress to become Hidden until your next attack.")]
    lines = "Ana use Untouchable", "expect Ana evasion 10 stress-marked 1 conditions none"
    fight = play(ANA, "add Untouchable to Ana", *lines, records=records)
    assert "has a published name and another text" in said(fight)


def test_flavour_does_not_defeat_the_reader_of_prose(play):
    text = "Its skin glistens like wet slate. The Newt is resistant to magic damage."
    newt = NEWT | {"feats": [{"name": "Slick - Passive", "text": text}]}
    lines = 'gm damage "Giant Newt" amount 10 magic', 'expect "Giant Newt" hp-marked 1'
    play('add "Giant Newt"', *lines, records=[newt])
    old = play('import "own.json"', 'import "own.json" "Giant Newt" as Other', records=[newt])
    assert said(old).count("With `library` and `add`") == 1


def test_the_log_needs_no_library(play, tmp_path):
    fight = play(ANA, "add Untouchable to Ana", records=[card(REWORDED)])
    (tmp_path / "own.json").unlink()
    for copy in (Fight.parse(fight.to_bytes()), Fight.parse(fight.script())):
        assert copy.state().combatants["Ana"]["evasion"] == 11


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('add "Giant Nwet"', "Giant Newt"),
        ("add Ferryman as Bo with Gaf", "Gaff"),
        ("add Gaff", "needs someone to have it"),
        ('add "Giant Newt" to Ana', "not something that a PC can be given"),
        ('add "Giant Newt" level 3', "level"),
        ('add "Giant Newt" times 0', "goes from 1"),
        ("add Untouchable to Ana\nadd Untouchable to Ana", "has Untouchable already"),
        ('library "nowhere"', "nowhere"),
    ],
)
def test_a_wrong_line_names_its_cause(play, line, cause):
    with pytest.raises(InputError, match=cause):
        play(ANA, line, records=[NEWT, card(REWORDED)])


def test_a_library_line_needs_files_to_be_allowed():
    with pytest.raises(InputError, match="Files are not read here"):
        Fight.parse(f'system daggerheart\nlibrary "{FILES}"')
    with pytest.raises(InputError, match="no library to add from"):
        Fight.parse("system daggerheart\nadd Newt")


def test_a_zip_is_a_library(play, tmp_path):
    shutil.make_archive(tmp_path / "packed", "zip", FILES)
    play('library "packed.zip"', 'add "Bog Heron"', 'expect "Bog Heron" difficulty 13')
    (tmp_path / "packed.zip").write_bytes((tmp_path / "packed.zip").read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        play('library "packed.zip"')


def test_the_lines_read_in_portuguese(play):
    play(
        'biblioteca "marsh.json"', 'adicionar "Bog Heron" como Garça', "conferir Garça pv-máximo 6"
    )


def test_a_combatant_may_be_called_add(play):
    play("pc Add level 1 evasion 10 hp 6 stress 6", "Add try agility difficulty 5 roll 9 4")


def test_the_command_lists_and_searches():
    assert "Croak: manual" in refight("library", FILES).out
    assert refight("library", FILES, "--search", "heron spear").out.splitlines() == [
        "Bog Heron (adversary)",
        "  Spear: automatic",
    ]
    missed = refight("library", FILES, "--search", "Ferriman")
    assert (missed.status, "Ferryman" in missed.err) == (2, True)


def test_an_installed_library_serves_every_fight_until_it_is_removed():
    script = 'system daggerheart\nadd "Bog Heron"'
    assert refight("library", FILES / "marsh.json", "--install").status == 0
    assert list(Fight.parse(script).state().combatants) == ["Bog Heron"]
    assert "Bog Heron" in refight("library").out
    assert refight("library", "--remove", "marsh").status == 0
    assert "No library is installed" in refight("library").err


def test_a_library_with_only_a_broken_record_gives_the_cause():
    result = refight("library", "-", stdin=json.dumps(NEWT | {"hp": "many"}))
    assert (result.status, "many" in result.err) == (2, True)


def test_a_near_name_gets_the_declaration_only_with_the_same_words(play):
    own = card("Mark a Stress to become Hidden.", "Untuochable")
    play(ANA, "add Untuochable to Ana", "expect Ana evasion 10", records=[own])


def test_another_armor_takes_the_place_of_the_old_one_and_its_feature(play):
    play(
        'add Ferryman as Ana with Gaff with "Barnacle Mail"',
        "add Oilskin to Ana",
        "expect Ana evasion 11 major 6 severe 11 armor 2",
    )


def test_a_pc_with_a_weapon_alone_is_said_to_have_no_armor(play):
    assert "has no armor" in said(play("add Ferryman as Ana with Gaff"))
