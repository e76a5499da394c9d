"""How a line is read: comments, names, keywords, clauses and numbers."""

import pytest

from engine import Fight, InputError
from tests.support import given
from tests.support.stand import duel

SHEET = "side a hp 9 agi 0 est 5 ene 5"
ATTACK = "Moon attack Rui hits 2 pay est bonus -1 roll 9 damage 3 7"


def command(line):
    return duel().when(line).steps[-1].command


def test_comments_blank_lines_and_fences_are_skipped():
    fight = Fight.parse('# notes\n\n```fight\nsystem stand # x\n  \ntitle "Round #1"#y\n```\n')
    assert (len(fight.steps), fight.title) == (2, "Round #1")


@pytest.mark.parametrize(
    "line",
    [
        "MOON Attack rúi HITS 2 pay EST bônus -1 roll 9 damage 3 7",
        "Moon attack Rui damage 3 7 roll 9 bonus -1 pay est hits 2",
        "Moon attack Rui hits +2 pay est bonus −1 roll 9 damage 3,7",
        "Moon\tattack  Rui hits 2 pay est bonus -1 roll 9 damage 3, 7",
        '“Moon” attack "Rui" hits 2 pay est bonus -1 roll 9 damage 3 7',
        "Moon atacar Rui golpes 2 pagar est bonus -1 rolagem 9 dano 3 7",
        "Moon ataca Rui hits 2 pay est bonus -1 roll 9 dano 3 7",
    ],
)
def test_case_accents_clause_order_signs_commas_quotes_and_language_do_not_matter(line):
    assert command(line) == command(ATTACK)


def test_a_half_takes_a_point_or_a_comma():
    duel("gm set Lia est 3,5").then("Lia est 3.5").when("gm set Lia est 2.5").then("Lia est 2,5")


@pytest.mark.parametrize("line", ["gm set Lia est 3.25", "gm set Lia hp 3.5", "Lia move 1.5"])
def test_no_other_fraction_is_rounded_into_a_number(line):
    duel().cannot_read(line)


def test_a_name_is_spelled_as_it_was_declared():
    fight = given("system stand", f'character "João Pé" {SHEET}', 'initiative "JOAO PE" 3').fight
    assert fight.state().fight["order"] == ("João Pé",)


def test_a_clause_is_given_once_and_alternatives_exclude_each_other():
    duel().cannot_read("Lia attack Rui roll 3 roll 4").cannot_read("Lia attack Rui roll 3 total 3")


def test_a_quoted_word_is_never_a_keyword():
    duel().cannot_read('Lia "move"')


@pytest.mark.parametrize("name", ["End", "Attack", "Roll", "Stand", "Seed", "Expect", "Dano", "Gm"])
def test_a_name_that_is_a_keyword_needs_no_quotes_where_the_line_reads_one_way(name):
    fight = given("system stand", f"character {name} {SHEET}", f"character Bo {SHEET}")
    fight.when(f"initiative {name} 9 Bo 3", f"{name} move", f"{name} end")
    fight.when(f"Bo attack {name} roll 10 damage 2").then(f"{name} hp 7 moved 2")
    assert Fight.parse(fight.fight.script()).state() == fight.fight.state()


def test_where_a_line_reads_both_ways_the_keyword_wins_with_a_notice():
    script = f"system stand\ncharacter None {SHEET}\ninitiative None 3\n"
    fight = Fight.parse(f"{script}expect turn None")
    assert len(fight.failed_claims) == 1
    assert "double quotes" in str(fight.notices[0])
    assert Fight.parse(f'{script}expect turn "None"').failed_claims == ()


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r'"say \"hi\""', 'say "hi"'),
        (r'"a\\b"', "a\\b"),
        (r'"C:\games"', "C:\\games"),
        (r'"a\u{9}b"', "a\tb"),
        ('“mixed"', "mixed"),
        ('"the “best” one"', "the “best” one"),
    ],
)
def test_text_takes_escapes_and_is_printed_so_that_it_reads_back(written, text):
    fight = Fight.parse(f"system stand\ntitle {written}")
    assert fight.title == Fight.parse(fight.script()).title == text


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("Lia atack Rui", 5, "Did you mean `Lia attack Rui`"),
        ("Lia attack Riu", 12, "`Lia attack Rui`"),
        ("Lai move", 1, "`Lia move`"),
        ("option dodge hole", 14, "`option dodge whole`"),
        ('Lia act "open', 9, "never closed"),
    ],
)
def test_a_mistyped_word_is_pointed_at(line, column, words):
    with pytest.raises(InputError) as caught:
        duel(line)
    assert caught.value.place.column == column
    assert words in str(caught.value)


@pytest.mark.parametrize("script", ["", "# nothing", 'title "x"\nsystem stand', "system stnad"])
def test_the_system_comes_first_and_is_required(script):
    with pytest.raises(InputError):
        Fight.parse(script)


def test_there_is_one_system_line():
    duel().refuses("system stand", "core.setup")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_is_read_as_editors_save_it(encoding, newline):
    assert Fight.parse(f"system stand{newline}title “Ação”".encode(encoding)).title == "Ação"
