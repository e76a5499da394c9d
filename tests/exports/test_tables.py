"""CSV and Parquet."""

import csv
import io
import os
import subprocess
import sys

import pandas
import pytest

from engine.exporters.formats import TABLE_NAMES
from engine.exporters.tables import TABLES
from tests.support import ROOT, refight
from tests.support.exports import DAGGERHEART, STAND, branched, exported, json_lines, saved


def rows(source, table, *columns, **where):
    found = csv.DictReader(io.StringIO(exported(source, "csv", "--table", table).decode()))
    return [
        tuple(row[name] for name in columns)
        for row in found
        if all(row[name] == value for name, value in where.items())
    ]


def test_a_change_has_its_owner_its_ends_and_its_rule():
    assert rows(STAND, "changes", "who", "before", "after", "delta", "rule", field="est")[2:] == [
        ("Rui", "8.0", "7.5", "-0.5", "stand.cost")
    ]
    assert rows(STAND, "changes", "who", "after", "after_text", field="order") == [
        ("", "", '["Lia", "Rui"]')
    ]


def test_each_die_thrown_has_one_row():
    columns = "who", "purpose", "role", "sides", "face", "replaced"
    assert rows(DAGGERHEART, "dice", *columns, step="7") == [
        ("Ana", "duality", "hope", "12", "9", "false"),
        ("Ana", "duality", "fear", "12", "3", "false"),
        ("Beto", "help", "", "6", "4", "false"),
        ("Ana", "damage", "", "8", "7", "false"),
    ]
    assert rows(DAGGERHEART, "dice", *columns, step="10") == [
        ("Ana", "duality", "hope", "12", "1", "true"),
        ("Ana", "duality", "fear", "12", "5", "false"),
        ("Ana", "reroll", "hope", "12", "2", "false"),
    ]


def test_a_table_holds_the_active_lines_under_their_own_numbers():
    active = [x for x in json_lines(exported(branched(), "jsonl")) if x["active"]]
    assert rows(branched(), "events", "seq", "type") == [(str(x["seq"]), x["type"]) for x in active]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@everyone", "＝1"])
def test_a_name_is_never_a_formula(name):
    script = STAND.replace("Rui", f'"{name}"')
    assert rows(script, "changes", "who", "delta", field="dur", type="DURAbsorbed") == [
        (f"'{name}", "-3.0")
    ]
    frame = pandas.read_parquet(io.BytesIO(exported(script, "parquet")))
    assert set(frame.who.dropna()) == {"Lia", name}


@pytest.mark.parametrize("table", TABLE_NAMES)
def test_no_cell_is_a_formula_where_semicolons_separate(table):
    script = STAND.replace("Rui", '"a;=1+1"').replace("villains", '"a;=1+1"')
    data = exported(script, "csv", "--table", table)
    assert b"a;'=1+1" in data
    assert b";=" not in data


@pytest.mark.parametrize("table", TABLES)
def test_csv_and_parquet_hold_the_same_table_in_any_language(table, tmp_path):
    files = saved(tmp_path, STAND, "a.log"), saved(tmp_path, DAGGERHEART, "b.log")
    options = *files, files[0], "--table", table
    text = refight("export", *options, "--to", "csv", "--lang", "pt").out_bytes
    binary = refight("export", *options, "--to", "parquet").out_bytes
    frame = pandas.read_parquet(io.BytesIO(binary))
    # A column with no value has no type in CSV.
    empty = {name: frame[name].dtype for name in frame if frame[name].isna().all()}
    pandas.testing.assert_frame_equal(pandas.read_csv(io.BytesIO(text), dtype=empty), frame)
    assert list(frame.fight.unique()) == [*map(str, files), f"{files[0]} (2)"]


def test_an_empty_table_still_has_its_columns():
    binary = exported("system stand", "parquet", "--table", "dice")
    assert list(pandas.read_parquet(io.BytesIO(binary))) == list(TABLES["dice"].columns)
    assert exported("system stand", "csv", "--table", "dice").count(b"\n") == 1


def test_the_manual_names_every_column():
    page = (ROOT / "docs/reference/exports.md").read_text(encoding="utf-8")
    assert tuple(TABLES) == TABLE_NAMES
    assert [name for t in TABLES.values() for name in t.columns if f"`{name}`" not in page] == []


def test_without_pyarrow_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = refight("export", "-", "--to", "parquet", "-o", tmp_path / "x.parquet", stdin=STAND)
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "pip install pyarrow" in result.err


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_parquet_is_not_sent_to_a_terminal():
    ours, theirs = os.openpty()
    call = [sys.executable, "-m", "engine", "export", "replays/stand-duel.fight", "--to", "parquet"]
    done = subprocess.run(call, cwd=ROOT, stdout=theirs, stderr=subprocess.PIPE, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 2
    assert b"-o PATH" in done.stderr


@pytest.mark.parametrize(
    "options",
    ["jsonl --table dice", "csv --discord", "csv --follow"],
)
def test_an_option_that_the_format_would_ignore_is_refused(options):
    result = refight("export", "-", "--to", *options.split(), stdin=STAND)
    assert (result.status, result.out) == (2, "")
    assert f"{options.split()[1]} goes with --to" in result.err
