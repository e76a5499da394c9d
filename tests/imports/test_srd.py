"""A transcription of the SRD, which the project does not hold. `REFIGHT_SRD` names its folder."""

import re

import pytest

from engine import import_file
from tests.support import ROOT
from tests.support.imports import SRD, records, share_rows, with_files

pytestmark = pytest.mark.skipif(not (SRD / "adversaries.json").exists(), reason="no SRD files")


def test_all_adversaries_import_alike_from_json_and_csv():
    ours, theirs = (import_file(SRD / f"adversaries.{kind}") for kind in ("json", "csv"))
    assert (len(ours.names), ours.errors, theirs.errors) == (129, (), ())
    assert ours.script == theirs.script
    assert [n.message for n in ours.notices] == [n.message for n in theirs.notices]
    sheets = with_files(f"system daggerheart\n{ours.script}").state().combatants
    for record in records(SRD / "adversaries.json"):
        sheet = sheets[record["name"]]
        numbers = [sheet[key] for key in ("difficulty", "hp_max", "stress_max", "major", "severe")]
        written = " ".join(record[key] for key in ("difficulty", "hp", "stress", "thresholds"))
        assert [n for n in numbers if n is not None] == list(map(int, re.findall(r"\d+", written)))


def test_each_adversary_fights_a_seeded_simulation_that_passes_audit():
    found = import_file(SRD / "adversaries.json")
    blocks = re.split(r"(?m)^(?=adversary )", found.script)[1:]
    party = with_files(
        f'system daggerheart\ngm set fear 6\nimport "{SRD.as_posix()}" Warrior level 5\n'
        f'import "{SRD.as_posix()}" Ranger level 5'
    ).script()
    assert len(blocks) == 129
    for seed, block in enumerate(blocks):
        fight = with_files(party + block)
        simulation = fight.simulate(n=1, seed=seed, jobs=1)
        run = simulation.run(1)
        assert len(run.steps) > len(fight.steps), block
        assert (simulation.cut_off, run.audit().verdict) == (0, "sound"), block


@pytest.mark.parametrize(("kind", "count"), [("weapons", 192), ("armor", 34)])
def test_a_pc_can_carry_each_piece_of_gear(kind, count):
    found, gear = import_file(SRD / f"{kind}.json"), records(SRD / f"{kind}.json")
    assert (len(found.names), found.errors) == (count, ())
    lines = [
        f'import "{SRD.as_posix()}" Bard as P{n} with "{g["name"]}"' for n, g in enumerate(gear)
    ]
    fight = with_files("\n".join(["system daggerheart", *lines]))
    script, sheets = fight.script(), fight.state().combatants
    for n, record in enumerate(gear):
        if kind == "armor":
            base = [int(part) + 1 for part in record["base_thresholds"].split("/")]
            got = [sheets[f"P{n}"][key] for key in ("major", "severe", "armor")]
            assert got == [*base, int(record["base_score"])]
        else:
            die = re.match(r"d\d+", record["damage"])[0]
            assert re.search(
                rf"weapon P{n} .* trait {record['trait'].lower()} .* dice {die}\b", script
            )


def test_the_manual_gives_the_measured_shares():
    page = (ROOT / "docs/reference/stat-blocks.md").read_text(encoding="utf-8")
    assert [row for row in share_rows(SRD) if row not in page] == []
