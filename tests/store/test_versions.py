"""What an older release wrote is converted, and what a newer one wrote is refused."""

import json
import struct
import zlib

import msgpack
import pytest

from engine import DamagedLog, Fight, InputError, check
from engine.commands.core import Title
from engine.events.core import FightOpened, FightTitled
from engine.kernel.table import Setting
from engine.script.log_signature import MAGIC
from engine.store.upcasters import UPCASTERS
from tests.support import refight
from tests.support.damage import jsonl_of, log_of, payloads_of
from tests.support.logs import branched, sample

STR, INT = "str", "int"
#: A release that never was: other fields, in another order, and in a nested record too.
OLD_LAYOUTS = [
    ["core.Setting", 1, [["pair", STR]]],
    ["core.Open", 1, [["game", STR], ["options", ["list", ["row", 0]]]]],
    ["core.FightOpened", 1, [["options", ["list", ["row", 0]]], ["system", STR], ["rule", STR]]],
    ["core.Title", 1, [["words", ["list", STR]]]],
    ["core.FightTitled", 1, [["rule", STR], ["head", STR], ["tail", ["optional", STR]]]],
]
OLD_OPENING = [[1, ["stand", []]], [[2, [[["reaction-debt=carry"]], "stand", "core.setup"]]]]
OLD_TITLE = [[3, [["Bell", "Tower"]]], [[4, ["core.setup", "Bell", "Tower"]]]]


def packed(*frames):
    return log_of(map(msgpack.packb, frames))


OLD_LOG = packed(
    [0, "stand"],
    [1, OLD_LAYOUTS[:3], 1, "open 1", False, None, [], *OLD_OPENING],
    [1, OLD_LAYOUTS[3:], 2, "title 1", False, None, [], *OLD_TITLE],
)


@pytest.fixture
def next_release(monkeypatch):
    """Today's classes as later versions of those, with an upcaster for each version."""
    from engine.commands.core import Open

    def settings(old):
        return [dict(zip(("name", "choice"), s["pair"].split("="), strict=True)) for s in old]

    for cls, version in ((Setting, 2), (Open, 2), (FightOpened, 2), (Title, 2), (FightTitled, 3)):
        monkeypatch.setattr(cls, "layout_version", version, raising=False)
    for key, upcaster in {
        ("core.Open", 1): lambda d: {"system": d["game"], "options": settings(d["options"])},
        ("core.FightOpened", 1): lambda d: {**d, "revision": 1, "options": settings(d["options"])},
        ("core.Title", 1): lambda d: {"text": " ".join(d["words"])},
        ("core.FightTitled", 1): lambda d: {"rule": d["rule"], "parts": [d["head"], d["tail"]]},
        ("core.FightTitled", 2): lambda d: {"rule": d["rule"], "text": " ".join(d["parts"])},
    }.items():
        monkeypatch.setitem(UPCASTERS, key, upcaster)


def test_an_old_log_goes_through_each_upcaster(next_release):
    opening, title = Fight.parse(OLD_LOG).steps
    assert opening.events == (FightOpened("stand", 1, (Setting("reaction-debt", "carry"),)),)
    assert (title.command, title.events) == (Title("Bell Tower"), (FightTitled("Bell Tower"),))


def test_an_old_log_is_appended_to_in_the_new_layouts_and_never_rewritten(next_release, tmp_path):
    (log := tmp_path / "old").write_bytes(OLD_LOG)
    for text in ("Roof", "Cellar"):
        with Fight.attach(log) as fight:
            fight.submit(Title(text))
    assert log.read_bytes().startswith(OLD_LOG)
    assert [s.events[0].text for s in Fight.open(log).steps[1:]] == ["Bell Tower", "Roof", "Cellar"]
    added = [msgpack.unpackb(payload)[1] for payload in payloads_of(log.read_bytes())[3:]]
    names = [[layout[:2] for layout in layouts] for layouts in added]
    assert names == [[["core.Title", 2], ["core.FightTitled", 3]], []]


def test_old_json_lines_go_through_the_upcasters(next_release):
    opening, title = map(json.loads, jsonl_of(Fight.start("stand", title="?")).splitlines())
    opening |= {
        "version": 1,
        "data": {"system": "stand", "options": [{"pair": "reaction-debt=carry"}]},
    }
    title |= {"version": 1, "data": {"head": "Bell", "tail": "Tower"}}
    fight = Fight.parse(f"{json.dumps(opening)}\n{json.dumps(title)}")
    assert [s.events for s in fight.steps] == [s.events for s in Fight.parse(OLD_LOG).steps]


def test_a_gap_in_the_upcasters_is_never_skipped(next_release, monkeypatch):
    monkeypatch.delitem(UPCASTERS, ("core.FightTitled", 2))
    with pytest.raises(InputError, match=r"core\.FightTitled, version 1"):
        Fight.parse(OLD_LOG)


def test_an_upcaster_that_leaves_a_field_behind_is_caught(next_release, monkeypatch):
    monkeypatch.setitem(UPCASTERS, ("core.Title", 1), lambda d: {**d, "text": ""})
    with pytest.raises(DamagedLog):
        Fight.parse(OLD_LOG)


def with_step(layout, row):
    """The sample, and then a note's command with an event in this layout."""
    frames = [msgpack.unpackb(payload) for payload in payloads_of(sample())]
    index = sum(len(frame[1]) for frame in frames if frame[0] == 1)
    return packed(*frames, [1, [layout], *frames[-1][2:8], [[index, row]]])


def with_line(**changes):
    *lines, last = jsonl_of(branched()).splitlines()
    return b"\n".join([*lines, json.dumps(json.loads(last) | changes).encode()])


FORMAT_2 = struct.pack(">II", 2, zlib.crc32(struct.pack(">I", 2)))
OPTION = [["name", STR], ["choice", STR], ["rule", STR]]
NEWER = {
    "format": MAGIC + FORMAT_2 + b"anything at all",
    "system": packed([0, "chess"]),
    "frame kind": log_of([*payloads_of(sample()), msgpack.packb([3, "a signature"])]),
    "event": with_step(["stand.TimeStopped", 1, [["seconds", INT]]], [5]),
    "event of a new type": with_step(["stand.TimeStopped", 1, [["seconds", "float"]]], [0.5]),
    "version": with_step(["core.NoteTaken", 2, [["text", STR], ["rule", STR]]], ["", ""]),
    "version of a new type": with_step(["core.NoteTaken", 2, [["text", ["map", STR]]]], [{}]),
    "fields": with_step(["core.NoteTaken", 1, [["rule", STR], ["text", STR]]], ["", ""]),
    "option": with_step(["core.OptionSet", 1, OPTION], ["gravity", "low", ""]),
    "choice": with_step(["core.OptionSet", 1, OPTION], ["reaction-debt", "forgiven", ""]),
    "jsonl version": with_line(version=2),
    "jsonl event": with_line(type="TimeStopped", command="Lia stop-time"),
    "jsonl option": with_line(type="OptionSet", data={"name": "gravity", "choice": "low"}),
    "jsonl system": jsonl_of(branched()).replace(b'"stand"', b'"chess"'),
}


@pytest.mark.parametrize("what", NEWER)
def test_a_newer_file_is_refused_whole_and_says_to_upgrade(tmp_path, what):
    (path := tmp_path / "newer").write_bytes(NEWER[what])
    assert check(path).fight is None
    result = refight("replay", path)
    assert (result.status, result.out, "Upgrade Refight" in result.err) == (2, "", True)
    assert refight("repair", path, "-o", tmp_path / "new").status == 2
    with pytest.raises(InputError):
        Fight.attach(path, start="stand")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], NEWER[what])


@pytest.mark.parametrize("row", [[1, "x"], [None, "x"], ["x"], ["x", "x", "x"], [b"x", "x"], "xx"])
def test_a_row_is_never_coerced_cut_or_filled(row):
    layout = ["core.NoteTaken", 1, [["text", STR], ["rule", STR]]]
    assert Fight.parse(with_step(layout, ["x", "x"])).steps[-1].events[0].text == "x"
    with pytest.raises(DamagedLog, match="step 8"):
        Fight.parse(with_step(layout, row))


@pytest.mark.parametrize("seed", [2.9, 2.0, "2", True, None, 2**63])
def test_a_json_value_is_never_coerced(seed):
    with pytest.raises(InputError, match="not an event"):
        Fight.parse(with_line(type="SeedSet", data={"seed": seed}))
