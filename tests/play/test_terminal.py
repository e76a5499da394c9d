"""Completion, the status line, and the prompt in a pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from engine import catalogue
from engine.session.completion import complete
from engine.session.logs import open_log
from engine.session.session import Session
from engine.session.words import WORDS
from tests.support import ROOT
from tests.support.play import HIT, new_log, played


@pytest.fixture
def session(tmp_path):
    with closing(open_log(str(new_log(tmp_path)))) as keeper:
        yield Session(keeper, catalogue.language("en"))


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("lia", ["Lia"]),
        ("pap", ['"Paper Moon"']),
        ('"Paper M', ['"Paper Moon"']),
        ('"Paper Moon" at', ["attack"]),
        ("Lia attack ", ["Lia", '"Paper Moon"', "Rui", '"Iron Bell"']),
        ("Lia attack Rui roll 9 d", ["dice", "damage", "damage-total"]),
        ("Lia bloq", ["bloquear"]),
        ("option block-rounding ", ["damage", "reduction"]),
        ("und", ["undo"]),
        ("why Rui pa-", ["pa-committed"]),
        ("switch ", ["main"]),
        ("Nobody attack ", []),
        ('note "Li', []),
        ("Lia move 99999999999999 ", []),
    ],
)
def test_completion_offers_what_the_grammar_takes_next(session, text, offered):
    assert complete(session, text)[1] == offered


def test_completion_replaces_the_whole_word_and_speaks_the_language(session):
    assert complete(session, "odds Lia att")[1] == ["attack"]
    assert complete(session, 'Lia attack "iron b') == (len('"iron b'), ['"Iron Bell"'])
    session.language = catalogue.language("pt")
    assert complete(session, "Lia at")[1] == ["ataca"]
    assert complete(session, "desf")[1] == ["desfazer"]


def test_an_open_questions_answers_come_first_and_stand_in_the_status(session):
    session.take(HIT)
    assert complete(session, "")[1][:3] == ["block", "dodge", "pass"]
    assert session.status() == [
        "Step 7 of 7, branch main. Round 1. It is Lia's turn, with 1 PA.",
        "Paper Moon has hit Rui. Does Rui defend? The answers are block, dodge or pass.",
    ]


def test_every_word_of_the_prompt_has_a_portuguese_spelling():
    assert set(catalogue.prompt_words()) == set(WORDS)


@contextmanager
def terminal_on(log):
    """Gives `press(keys, *awaited)`, and leaves with Ctrl-D."""
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "engine", "play", str(log)],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=ROOT,
        env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )

    def press(keys, *awaited):
        os.write(ours, keys.encode())
        screen = b""
        for text in awaited:
            while text.encode() not in screen:
                assert select.select([ours], [], [], 60)[0], f"no {text!r} in {screen!r}"
                screen += os.read(ours, 4096)
            screen = screen.partition(text.encode())[2]

    try:
        yield press
        press("\x04", "The fight is saved")
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_tab_ctrl_c_and_ctrl_d_in_a_terminal(tmp_path):
    log = new_log(tmp_path)
    with terminal_on(log) as press:
        press("", "6>")
        press("pap\t", 'Moon"')
        press("attack Rui\r", "Now roll 1d20", "1d20>")
        press("9\r", "Does Rui defend?", "7>")
        assert played(log) == [HIT, "pause"]
        press("block\r", "Now roll 1d20", "1d20>")
        press("\x03", "Not entered", "7>")
    assert played(log) == [HIT, "pause"]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_block_is_typed_line_by_line_and_indents_itself(tmp_path):
    log = new_log(tmp_path)
    with terminal_on(log) as press:
        press("", "6>")
        press("house-rule Slip:\r", "...")
        press("when rolled if face is 1:\r", "...")
        press("self lose 1 est\r", "...")
        press("\r", "House rule: Slip.", "7>")
    assert played(log) == ["house-rule Slip:", "  when rolled if face is 1:", "    self lose 1 est"]
