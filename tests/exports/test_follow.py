"""`export --follow`. The log changes while the follower waits, so nothing here sleeps."""

import json
import os
import signal
import subprocess
import sys

import pytest

from engine import DamagedLog, Fight, InputError
from engine.store.tail import follow
from tests.support import ROOT, refight
from tests.support.exports import STAND, exported, json_lines, saved


class NothingMore(Exception):
    pass


def followed(path, *changes):
    """The lines told, and what ended the telling. Each change is made in one wait."""
    waiting, lines = [*changes, *[lambda: None] * 2], []

    def wait():
        if not waiting:
            raise NothingMore
        waiting.pop(0)()

    with pytest.raises((NothingMore, InputError)) as end:
        for line in follow(str(path), wait):
            lines.append(line)
    return lines, end.value


def grown(*lines):
    fight = Fight.parse(STAND)
    for line in lines:
        fight.submit(line)
    return fight.to_bytes()


def becomes(path, data):
    return lambda: path.write_bytes(data)


@pytest.fixture
def log(tmp_path):
    return saved(tmp_path, STAND)


def test_a_log_that_arrives_in_pieces_is_told_once_and_whole(log):
    data = log.read_bytes()
    log.write_bytes(b"")
    cuts = [*range(0, len(data), 23), len(data)]
    lines, end = followed(log, *(becomes(log, data[:cut]) for cut in cuts))
    assert (lines, type(end)) == (json_lines(exported(STAND, "jsonl")), NothingMore)


def test_undo_and_a_new_branch_are_told(log):
    with Fight.attach(log) as fight:
        lines, _ = followed(log, lambda: fight.rewind(7), lambda: fight.submit('note "x"'))
    assert [(x["type"], x["step"], x["branch"]) for x in lines[-2:]] == [
        ("HeadMoved", 7, "main"),
        ("NoteTaken", 8, "2"),
    ]
    assert Fight.parse("\n".join(map(json.dumps, lines))).to_bytes() == log.read_bytes()


@pytest.mark.parametrize("mixed", [False, True])
def test_a_torn_tail_that_is_rewritten_is_never_told(log, mixed):
    lost, kept = grown('note "lost"'), grown('note "kept"')
    # A read in the middle of the rewriting sees some of each.
    torn = lost[:-10] + kept[-10:] if mixed else lost[:-10]
    lines, end = followed(log, becomes(log, torn), becomes(log, kept))
    assert [x["data"]["text"] for x in lines if x["type"] == "NoteTaken"] == ["kept"]
    assert type(end) is NothingMore


def test_damage_stops_it_after_the_whole_steps(log):
    data = bytearray(grown('note "a"', 'note "b"'))
    data[-20] ^= 1
    lines, end = followed(log, becomes(log, data))
    assert lines[-1]["data"] == {"text": "a"}
    assert isinstance(end, DamagedLog)
    assert end.place.file == str(log)


@pytest.mark.parametrize("other", [b"", Fight.parse(STAND.replace("30", "31")).to_bytes()])
def test_a_log_that_is_replaced_is_an_error(log, other):
    assert "no longer holds" in str(followed(log, becomes(log, other))[1])


@pytest.mark.parametrize(
    ("file", "cause"),
    [("replays/stand-duel.fight", "Only a binary log"), ("missing", "No such file")],
)
def test_only_a_log_can_be_followed(file, cause):
    result = refight("export", ROOT / file, "--to", "jsonl", "--follow")
    assert (result.status, cause in result.err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="needs signals and poll")
@pytest.mark.parametrize(("name", "status"), [("jsonl", 0), ("cloudevents", 130)])
def test_it_streams_until_its_reader_goes_or_ctrl_c(log, name, status):
    call = [sys.executable, "-m", "engine", "export", log, "--to", name, "--follow"]
    wanted = refight("export", log, "--to", name).out_bytes.splitlines(keepends=True)
    with subprocess.Popen(
        call,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background passes on an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert [child.stdout.readline() for _ in wanted] == wanted
            with Fight.attach(log) as fight:
                fight.submit('note "live"')
            assert json.loads(child.stdout.readline())["data"] == {"text": "live"}
            child.send_signal(signal.SIGINT) if status else child.stdout.close()
            assert (child.wait(30), child.stderr.read()) == (status, b"")
        finally:
            child.kill()
