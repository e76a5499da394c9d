"""Both sides of each limit. `python -m tests.past_limits` measures what a refusal costs."""

import io
import re

import pytest

from engine import Fight, InputError
from engine.kernel import limits
from engine.store import files
from engine.store.json_text import parse_json
from engine.store.sources import read_file
from tests import past_limits as past
from tests.support import ROOT, refight

WITHIN = {
    "a line": lambda: past.STAND + "#" * 10_000 + "\r\n",
    "a name": lambda: past.STAND + past.CHARACTER.format("a" * 200),
    "combatants": lambda: past.combatants(500),
    "skills": lambda: past.skills(200),
    "dice and sides": lambda: past.skill("1000d1000"),
    "a roll": lambda: past.attack(1000),
    "a number": lambda: past.STAND + "character A side a hp 1000000 agi -1000000 est 1 ene 1",
    "a seed": lambda: f"system stand\nseed {2**63 - 1}",
}


@pytest.mark.parametrize("what", WITHIN)
def test_a_fight_at_a_limit_is_read_and_stored(what):
    fight = Fight.parse(WITHIN[what]())
    assert Fight.parse(fight.to_bytes()).steps == fight.steps


def test_json_at_the_limit_of_nesting_is_read():
    assert str(parse_json("[" * 32 + "]" * 32)).count("[") == 32


@pytest.mark.parametrize("what", [name for name in past.CASES if "300 MB" not in name])
def test_a_file_past_a_limit_is_refused_and_the_limit_is_named(what, tmp_path):
    content = (case := past.CASES[what]).make()
    past.write(path := tmp_path / "file", content[:18] if isinstance(content, list) else content)
    result = refight("check", path)
    assert (result.status, case.says in result.err) == (case.status, True), result.err[-300:]
    assert len(result.err) < 1000


@pytest.mark.parametrize(
    "what", ["a script of 300 MB", "a JSON line of 300 MB", "a frame that claims 4 GB"]
)
def test_a_huge_file_is_refused_without_being_read_to_its_end(what, monkeypatch):
    start, piece, *_ = past.CASES[what].make()
    stream = io.BytesIO(start + piece * 30)
    monkeypatch.setattr(files.sys, "stdin", io.TextIOWrapper(stream))
    assert past.CASES[what].says in str(read_file("-").error)
    assert stream.tell() < 21_000_000


def test_a_step_too_large_for_a_frame_is_refused_before_it_is_written(tmp_path, monkeypatch):
    with Fight.attach(log := tmp_path / "log", start="stand") as fight:
        monkeypatch.setattr(limits, "FRAME_BYTES", 1000)
        with pytest.raises(InputError, match="the limit is 1000"):
            fight.submit(f'note "{"x" * 1000}"')
        fight.submit('note "short"')
        assert Fight.open(log).steps == fight.steps


def test_the_manual_states_every_limit():
    page = (ROOT / "docs/reference/files.md").read_text(encoding="utf-8").split("## Limits")[1]
    stated = [int(n.replace(",", "")) for n in re.findall(r"^\|[^|]+\| ([\d,]+)", page, re.M)]
    values = [value for name, value in vars(limits).items() if type(value) is int]
    assert sorted(stated) == sorted(values)
