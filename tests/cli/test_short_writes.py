"""Output that does not all fit is an error, whether or not Python buffers it."""

import io
import os
import subprocess
import sys

import pytest

from engine.cli import terminal
from engine.exporters.formats import FORMATS
from tests.support import ROOT, refight

resource = pytest.importorskip("resource")

DUEL = str(ROOT / "replays/stand-duel.fight")
REQUEST = "system stand\n"
CALLS = [
    ("record", DUEL, "-o", "-"),
    ("state", DUEL, "--json"),
    ("view", DUEL, "-o", "-"),
    ("replay", DUEL),
    ("next", DUEL),
    ("pipe",),
    ("--version",),
    *(("export", DUEL, "--to", name) for name in FORMATS),
]


def run(call, path, room, unbuffered="1"):
    """With standard output in a file that can grow to `room` bytes."""
    with path.open("wb") as file:
        return subprocess.run(
            [sys.executable, "-B", "-m", "engine", *call],
            input=REQUEST.encode(),
            stdout=file,
            stderr=subprocess.PIPE,
            cwd=ROOT,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "LC_ALL": "C.UTF-8"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
            timeout=60,
        )


@pytest.mark.parametrize("call", CALLS, ids=lambda call: " ".join(call).replace(DUEL, "FILE"))
def test_output_that_lacks_room_for_its_last_byte_is_an_error(call, tmp_path):
    whole = refight(*call, stdin=REQUEST).out_bytes
    done = run(call, tmp_path / "out", len(whole) - 1)
    assert (done.returncode, done.stderr) == (2, b"refight: File too large\n")


@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_output_that_just_fits_is_whole(unbuffered, tmp_path):
    whole = refight(*CALLS[0]).out_bytes
    assert run(CALLS[0], tmp_path / "out", len(whole), unbuffered).returncode == 0
    assert (tmp_path / "out").read_bytes() == whole


class Trickle(io.RawIOBase):
    """Takes three bytes at a time."""

    taken = b""

    def writable(self):
        return True

    def write(self, data):
        self.taken += bytes(data[:3])
        return len(data[:3])


def test_a_stream_that_takes_a_little_at_a_time_gets_everything(monkeypatch):
    raw = Trickle()
    unbuffered = io.TextIOWrapper(raw, "utf-8", newline="\n", write_through=True)
    monkeypatch.setattr(sys, "stdout", unbuffered)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    terminal.prepare_streams()
    terminal.show([("plain", "João falls.")])
    terminal.write_binary(b"0123456789")
    assert raw.taken == "João falls.\n0123456789".encode()
