"""Looking at the past, undoing and branching at the prompt."""

import pytest

from engine import Fight
from tests.support.play import HIT, OPENING, new_log, play, played

A, B, C = 'note "A"', 'note "B"', 'note "C"'


@pytest.fixture
def log(tmp_path):
    return new_log(tmp_path)


def test_a_undo_b_c_undo_leaves_only_b_after_a_reload_too(log):
    assert "== After step 7 ==" in play(log, A, "undo", B, C, "undo", "state").out
    assert played(log) == [B]
    assert "== After step 7 ==" in play(log).out
    play(log, "redo")
    assert played(log) == [B, C]
    play(log, "switch main")
    assert played(log) == [A]


def test_each_word_may_come_in_a_sitting_of_its_own(log):
    for line in (A, "undo", B, C, "undo"):
        play(log, line)
    assert played(log) == [B]


def test_reopening_resumes_in_mid_question(log):
    play(log, HIT)
    assert played(log) == [HIT, "pause"]
    again = play(log, "Rui block roll 19 damage 3 7 2 9")
    assert "Does Rui defend? The answers are block, dodge or pass." in again.out
    assert Fight.open(log).state().to_json()["combatants"]["Rui"]["hp"] == 40 - 24 // 5


def test_looking_at_the_past_stores_nothing(log):
    play(log, A, B, C)
    before = log.read_bytes()
    out = play(log, "goto 2", "next", "state", "goto end", "back 2", "why").out
    assert "Step 3 of 9: stand Lia" in out
    assert "== After step 3 ==" in out
    assert f"Step 7: {A}" in out
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    "line",
    ["Lia mvoe 3", "Rui move 1", '"open', "Lia attack Rui", "3 4", "expect Lia hp 1", "undo 2"],
)
@pytest.mark.parametrize("looking", [[], ["back"]])
def test_a_line_that_is_not_accepted_stores_nothing(log, line, looking):
    play(log, A, B)
    before = log.read_bytes()
    assert play(log, *looking, line).err
    assert log.read_bytes() == before


def test_a_claim_about_the_past_does_not_answer_its_question_for_good(log):
    play(log, f"{HIT} damage 3 7 2 9", "Rui block roll 19")
    before = log.read_bytes()
    assert "The claim holds." in play(log, "back", "expect Rui hp 16").out
    assert log.read_bytes() == before


def test_a_command_in_the_past_starts_a_branch_and_erases_nothing(log):
    out = play(log, A, B, "back", C, "branches").out
    assert "This starts branch 2." in out
    assert played(log) == [A, C]
    assert Fight.open(log, branch="main").script().splitlines()[6:] == [A, B]
    play(log, options=["--branch", "main"])
    assert played(log) == [A, B]


def test_undo_takes_the_last_command_wherever_the_cursor_is(log):
    assert f"Undone: {C}." in play(log, A, B, C, "goto 2", "undo").out
    assert played(log) == [A, B]


def test_why_reads_up_to_the_cursor(log):
    out = play(log, f"{HIT} damage 3 7 2 9", "Rui pass", "why Rui hp", "back", "why rui hp").out
    assert out.index("is 16 after step 8") < out.index("is 40 after step 7")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("goto 99", "steps 1 to 6"),
        ("goto 0", "steps 1 to 6"),
        ("goto", "goto STEP|end"),
        ("back -1", "back [N]"),
        ("next", "This is the last step."),
        ("switch 7", "It can be main."),
        ("why 99", "steps 1 to 6"),
        ("why Lia hq", "The fields are `hp`, `dur`"),
        ("redo", "nothing to redo"),
        ("udno", '"undo"'),
        ("help atack", '"attack"'),
    ],
)
def test_what_does_not_exist_gets_what_does(log, line, said):
    assert said in play(log, line).err


def test_a_combatant_keeps_a_name_that_is_a_word_of_the_prompt(tmp_path):
    log = new_log(tmp_path, OPENING.replace("Lia", "Back"))
    result = play(log, "Back move 2", "back", "Back mvoe")
    assert played(log) == ["Back move 2"]
    assert "Step 6 of 7" in result.out
    assert "Did you mean `Back move`?" in result.err


def test_the_words_have_portuguese_spellings(log):
    lines = (A, "desfazer", B, "voltar", "avancar", "ir para 2", "por que Lia hp", "ramos", "ajuda")
    result = play(log, *lines, "sair", C, options=["--lang", "pt"])
    assert result.err == ""
    assert "Passo 2 de 7: personagem Lia" in result.out
    assert played(log) == [B]
