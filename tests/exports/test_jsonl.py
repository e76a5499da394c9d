"""JSON Lines: one envelope, one type for each field, nothing lost, and loadable as it is."""

from collections import defaultdict

import attrs
import duckdb
import pandas
import pytest

from engine import Fight
from engine.installed import BUILT_IN, game_named
from engine.store.jsonl import Envelope
from engine.store.records import unwrap
from tests.support import refight
from tests.support.exports import STAND, branched, exported, json_lines, many_fights


def clashes(classes):
    """Each path under `data` that has two JSON types."""
    types = defaultdict(set)

    def walk(path, annotation):
        shape, inner = unwrap(annotation)
        if shape == "optional":
            return walk(path, inner)
        types[path].add(inner if shape == "scalar" else shape)
        if shape == "list":
            walk(f"{path}[]", inner)
        for field in attrs.fields(inner) if shape == "row" else ():
            # DuckDB's names ignore case.
            walk(f"{path}.{field.name.lower()}", field.type)
        return None

    for cls in classes:
        walk("data", cls)
    return [path for path, found in types.items() if len(found) > 1]


def test_no_field_has_two_types_in_any_event_of_any_system():
    events = [cls for name in BUILT_IN for cls in game_named(name).reducers]
    assert clashes(events) == [], "give one of the two fields another name"


def test_a_clash_is_found_at_any_depth():
    def event(kind):
        inner = attrs.make_class("Part", {"n": attrs.field(type=kind)})
        return attrs.make_class("Event", {"parts": attrs.field(type=tuple[inner, ...] | None)})

    assert clashes([event(int), event(str)]) == ["data.parts[].n"]


def test_every_line_has_the_same_envelope_and_no_null_in_it():
    shapes = {
        tuple((key, type(value)) for key, value in line.items())
        for fight in [branched(), *many_fights()[-8:]]
        for line in json_lines(exported(fight, "jsonl"))
    }
    assert shapes == {(*((f.name, f.type) for f in attrs.fields(Envelope)), ("data", dict))}


def test_a_log_comes_back_byte_for_byte_and_passes_the_audit():
    moved = branched()
    moved.undo()
    moved.switch("main")
    for fight in [branched(), moved, *many_fights()]:
        again = Fight.parse(exported(fight, "jsonl"))
        assert again.to_bytes() == fight.to_bytes()
    assert refight("audit", "-", stdin=exported(moved, "jsonl")).status == 0


def test_the_language_changes_nothing():
    assert exported(STAND, "jsonl", "--lang", "pt") == exported(STAND, "jsonl")


def test_active_lines_are_the_current_line_of_play():
    lost = [x for x in json_lines(exported(branched(), "jsonl")) if x["type"] == "HPLost"]
    assert [(x["data"]["amount"], x["branch"], x["active"]) for x in lost] == [
        (2, "main", False),
        (2, "main", False),
        (10, "2", True),
    ]


@pytest.fixture(scope="module")
def late(tmp_path_factory):
    """A fight whose first waiver, attack, half-point and head move come after line 30,000."""
    fight = Fight.parse("\n".join(STAND.splitlines()[:6]))
    history, (note,) = fight._history, fight.submit('note "rain"')
    for _ in range(31):
        history.restore(history.next_step(note.intent, note.events * 1_000))
    fight.submit('allow "late" Moon attack Rui hits 1 roll 8 damage 7')
    fight.submit("Rui pass")
    fight.undo()
    path = tmp_path_factory.mktemp("late") / "late.jsonl"
    path.write_bytes(exported(fight, "jsonl"))
    return fight, path


def test_duckdb_reads_what_is_first_seen_after_line_30000(late):
    rows = duckdb.sql(
        f"""select seq > 30000, waiver, (data->>'margin')::int, data->>'$.roll.dice[0].face'
            from (select * from '{late[1]}') where type = 'HitRolled'"""
    )
    assert rows.fetchall() == [(True, "late", 7, "8")]


def test_pandas_reads_it_with_whole_numbers_whole(late):
    frame = pandas.read_json(late[1], lines=True)
    assert {str(frame[name].dtype) for name in ("seq", "step", "id", "line")} == {"int64"}
    assert frame[frame.type == "HPLost"].data.iloc[0] == {"who": "Rui", "amount": 7}


def test_a_long_export_comes_back_too(late):
    assert Fight.open(late[1]).to_bytes() == late[0].to_bytes()


@pytest.mark.parametrize("name", ["csv", "parquet"])
def test_the_tables_keep_what_is_first_seen_after_row_30000(late, tmp_path, name):
    path = tmp_path / f"events.{name}"
    path.write_bytes(exported(late[0], name))
    rows = duckdb.sql(
        f"select seq > 30000, target, total::int from '{path}' where type='HitRolled'"
    )
    assert rows.fetchall() == [(True, "Rui", 18)]
