"""Which file `play` writes to, and which it leaves alone."""

import errno
import os
from pathlib import Path

import pytest

from engine import Fight
from tests.support import ROOT, refight
from tests.support.play import OPENING, new_log, play, played

MOVE = "Lia move 2"


@pytest.fixture(autouse=True)
def script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.fight").write_text(OPENING)


def files():
    return sorted(name for name in os.listdir() if not name.endswith(".lock"))


@pytest.mark.parametrize("source", ["duel.fight", "duel.jsonl"])
def test_the_steps_go_to_a_log_beside_the_source_which_is_resumed(source):
    refight("export", "duel.fight", "--to", "jsonl", "-o", "duel.jsonl")
    before = Path(source).read_bytes()
    assert "duel.fightlog" in play(source, MOVE).out
    play(source, "Lia move 1")
    assert played("duel.fightlog") == [MOVE, "Lia move 1"]
    assert Path(source).read_bytes() == before


def test_no_file_is_made_until_a_step_is_accepted():
    play("duel.fight", "goto 1", "next", "why", "Rui move 1", "oops")
    play("new.fightlog", "oops", "system chess")
    assert os.listdir() == ["duel.fight"]


@pytest.mark.parametrize("other", [b"notes", Fight.start("stand", title="Other").to_bytes()])
def test_something_else_under_the_logs_name_is_left_alone(other):
    Path("duel.fightlog").write_bytes(other)
    assert "duel-2.fightlog" in play("duel.fight", MOVE).out
    play("duel.fight", MOVE)
    assert played("duel-2.fightlog") == [MOVE, MOVE]
    assert refight("play", "duel.fight", "--log", "duel.fightlog", stdin=MOVE).status == 2
    assert Path("duel.fightlog").read_bytes() == other


def test_a_script_with_other_dice_is_another_fight_and_one_with_a_comment_is_not():
    play("duel.fight", MOVE)
    Path("duel.fight").write_text(f"# a comment\n{OPENING}")
    assert "After step 7" in play("duel.fight").out
    Path("duel.fight").write_text(OPENING.replace("Lia 15", "Lia 16"))
    assert "After step 6" in play("duel.fight").out


@pytest.mark.parametrize("call", [["duel.fight", "--log", "./duel.fight"], ["--log", "duel.fight"]])
def test_a_script_cannot_be_the_log(call):
    assert refight("play", *call, stdin=MOVE).status == 2
    assert Path("duel.fight").read_text() == OPENING


def test_log_chooses_the_file():
    play("duel.fight", MOVE, options=["--log", "tonight"])
    assert files() == ["duel.fight", "tonight"]
    assert played("tonight") == [MOVE]


def test_with_no_file_a_free_name_is_taken():
    assert "fight.fightlog" in refight("play", stdin="sistema stand").out
    assert "fight-2.fightlog" in refight("play", "--system", "daggerheart").out
    assert Fight.open("fight.fightlog").system == "stand"
    assert Fight.open("fight-2.fightlog").system == "daggerheart"


@pytest.mark.parametrize(
    "call",
    [
        ["duel.fight", "--system", "daggerheart"],
        ["duel.fight", "--branch", "9"],
        ["duel.fight", "--log", "nowhere/x"],
        ["nowhere/x.fightlog"],
        ["."],
        ["-"],
    ],
)
def test_a_wrong_call_stops_before_any_line(call):
    result = refight("play", *call, stdin=MOVE)
    assert (result.status, result.out, files()) == (2, "", ["duel.fight"])


@pytest.mark.parametrize("path", sorted(ROOT.glob("replays/*.fight")), ids=lambda path: path.stem)
def test_a_sample_piped_in_is_the_same_fight(path):
    assert refight("play", "new", stdin=path.read_bytes()).err == ""
    assert Fight.open("new").script() == Fight.open(path).script()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_may_come_from_windows(encoding):
    refight("play", "new", stdin='sistema stand\r\ntítulo "Ação"\r\n'.encode(encoding))
    assert Fight.open("new").title == "Ação"


def test_an_error_in_a_pipe_names_its_line_and_the_session_goes_on():
    assert play("duel.fight", "", "Lia mvoe", MOVE).err.startswith("-:2:5  Lia mvoe")
    assert played("duel.fightlog") == [MOVE]


def test_a_log_that_is_being_written_is_refused(tmp_path):
    with Fight.attach(new_log(tmp_path)):
        assert "Another program" in refight("play", "duel.fightlog", stdin=MOVE).err


def test_a_step_that_cannot_be_stored_is_not_shown(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    log = new_log(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        result = refight("play", log, stdin=MOVE)
    assert (result.status, played(log)) == (2, [])
    assert "Lia moves" not in result.out


def test_a_torn_tail_is_reported_and_play_goes_on(tmp_path):
    log = new_log(tmp_path, OPENING + MOVE)
    log.write_bytes(log.read_bytes()[:-3])
    assert "torn" in play(log, "Lia move 1").err
    assert played(log) == ["Lia move 1"]
