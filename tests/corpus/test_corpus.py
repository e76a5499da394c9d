"""What was released keeps working. The files in `frozen/` are never changed, only added to."""

import json

import attrs
import pytest

from engine import Die, Fight, Roll
from engine.events.core import NoteTaken
from engine.installed import BUILT_IN, game_named
from tests.corpus import freeze, json_keys, lock

FIGHTS = freeze.frozen_fights()
FREEZE = "`python -m tests.corpus.freeze` adds these"
each_fight = pytest.mark.parametrize("files", FIGHTS.values(), ids=FIGHTS)


def as_then(now, then):
    """Today's value without the keys that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


@each_fight
def test_a_stored_fight_ends_as_it_did(files):
    fight, export = Fight.parse(files["fightlog"]), Fight.parse(files["jsonl"])
    then = json.loads(files["json"])
    assert (fight.head_hash, fight.notices, export.notices) == (then["head_hash"], (), ())
    assert export._history.entries == fight._history.entries
    assert export.tell() == fight.tell()
    is_of_the_first_release = files in (own for name, own in FIGHTS.items() if "-01-" in name)
    for state in then["states"].values():
        # A corrected result: the first release named a winner before the fight had begun.
        if is_of_the_first_release and state["fight"].get("round") == 0:
            state["fight"]["winner"] = None
    assert as_then(lock.final_state(fight), then["states"]) == then["states"]


@each_fight
def test_a_script_reads_as_it_did_under_the_same_rules(files):
    stored, then = Fight.parse(files["fightlog"]), json.loads(files["json"])
    if game_named(stored.system).revision != then["revision"]:
        pytest.skip("the rules were revised, and a script is decided afresh")
    for script in (files["fight"], files["pt.fight"]):
        assert [s.events for s in Fight.parse(script).steps] == [s.events for s in stored.steps]


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_corpus_holds_every_command_and_event(system):
    assert freeze.lacking(system) == set(), FREEZE


def test_no_layout_changed_without_a_version_and_an_upcaster():
    assert list(lock.broken_layouts(lock.locked_layouts(), lock.records())) == []


def test_every_layout_is_locked():
    assert lock.layouts(lock.records()).keys() - lock.locked_layouts().keys() == set(), FREEZE


def test_no_released_name_is_gone():
    locked = lock.locked("name")
    assert {"refight repair -o", "pt attack atacar", "api Fight.attach(start)"} <= locked
    assert sorted(locked - lock.names()) == []


@pytest.mark.parametrize("api", [False, True], ids=["printed", "returned"])
def test_no_released_json_key_is_gone(api):
    locked = lock.locked("key")
    assert {"stand why .changes[].step", "daggerheart pipe .dice.sides"} <= locked
    assert sorted(locked - json_keys.keys(api)) == []


def test_every_json_key_is_locked():
    assert sorted(json_keys.keys() - lock.locked("key")) == [], FREEZE


def test_every_command_that_prints_json_has_locked_keys():
    printing = {name.split()[1] for name in lock.names() if name.endswith(" --json")}
    for system in BUILT_IN:
        own = {key.split()[1] for key in lock.locked("key") if key.startswith(f"{system} ")}
        assert own == printing | {"why-step", "pipe"}, "add it to tests/corpus/json_keys.py"


class TestFreezing:
    @pytest.fixture(autouse=True)
    def frozen(self, tmp_path, monkeypatch):
        monkeypatch.setattr(lock, "FROZEN", tmp_path)
        monkeypatch.setattr(freeze, "_candidates", lambda system: iter([[self.fight(system)]]))
        return tmp_path

    def fight(self, system):
        return Fight.start(system, title="first")

    def run(self):
        with pytest.raises(SystemExit) as stopped:
            freeze.main()
        return stopped.value.code

    def test_it_names_what_no_fight_holds(self):
        report = self.run()
        assert "stand: stand.HitRolled@" in report
        assert "core.FightTitled" not in report

    def test_it_only_adds(self, frozen):
        self.run()
        first = {path: path.read_bytes() for path in frozen.iterdir()}
        self.run()
        assert set(frozen.iterdir()) == set(first)
        self.fight = lambda system: Fight.parse(f"system {system}\nseed 1")
        self.run()
        assert {path: path.read_bytes() for path in first} == first
        assert sorted(path.name for path in frozen.iterdir()) == [
            "01.lock",
            "01.tar.xz",
            "02.tar.xz",
        ]

    def test_it_does_not_lock_a_layout_that_changed(self, frozen):
        (frozen / "01.lock").write_text(f"layout core.NoteTaken@{NoteTaken.layout_version} a:int")
        assert "raise its layout_version" in self.run()
        assert [path.name for path in frozen.iterdir()] == ["01.lock"]


class TestTheLockItself:
    @pytest.fixture
    def broken(self):
        locked = lock.layouts(lock.records())
        return lambda classes, upcasters=(): list(lock.broken_layouts(locked, classes, upcasters))

    @pytest.mark.parametrize(
        "fields",
        [{"text": str}, {"rule": str, "text": str}, {"text": str | None, "rule": str}],
        ids=["dropped", "reordered", "retyped"],
    )
    def test_changed_fields_need_a_version(self, broken, fields):
        changed = attrs.make_class("NoteTaken", {n: attrs.field(type=t) for n, t in fields.items()})
        changed.layout_version = NoteTaken.layout_version
        (problem,) = broken(lock.records() | {"core.NoteTaken": changed})
        assert "raise its layout_version" in problem

    def test_a_version_needs_an_upcaster(self, broken, monkeypatch):
        old = NoteTaken.layout_version
        monkeypatch.setattr(NoteTaken, "layout_version", old + 1)
        assert broken(lock.records()) == [f"core.NoteTaken@{old} has no upcaster"]
        assert broken(lock.records(), {("core.NoteTaken", old)}) == []

    def test_a_change_inside_a_record_needs_a_version_of_its_holder(self, broken, monkeypatch):
        monkeypatch.setattr(Die, "layout_version", Die.layout_version + 1)
        assert [p.split()[0] for p in broken(lock.records())] == [
            f"core.Roll@{Roll.layout_version}"
        ]

    def test_a_record_cannot_go(self, broken):
        classes = {name: cls for name, cls in lock.records().items() if cls is not NoteTaken}
        assert broken(classes) == [f"core.NoteTaken@{NoteTaken.layout_version} is gone"]
