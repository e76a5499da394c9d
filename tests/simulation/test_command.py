"""`refight simulate` and its HTML page."""

import re
import sys

import pytest

from engine import Fight
from engine.catalogue import language
from engine.simulation.tables import number
from tests.support import refight
from tests.support.simulation import DUEL, LAST_HIT, PARTY, fight


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "duel.fight").write_text(DUEL, encoding="utf-8")
    return tmp_path


def simulate(*arguments):
    return refight("simulate", "duel.fight", "-n", 5, *arguments)


def test_it_prints_the_report_and_no_bar_into_a_pipe():
    result = simulate("--seed", 3)
    assert (result.status, result.err) == (0, "")
    assert result.out == fight(DUEL).simulate(n=5, seed=3).text()
    assert result.out.startswith("5 runs from step 5, with seed 3 and the policy sensible\n")
    assert simulate("--json").json == fight(DUEL).simulate(n=5).to_json()


@pytest.mark.parametrize("name", ["run.fight", "run.jsonl", "run.log"])
def test_the_saved_run_is_the_worst_and_passes_audit(name):
    result = simulate("--json", "-o", name)
    worst = result.json["sides"]["heroes"]["worst_run"]
    assert result.err == f"Run {worst} is saved as {name}.\n"
    assert refight("audit", name).status == 0
    assert Fight.open(name).state() == fight(DUEL).simulate(n=5).run(worst).state()


def test_a_comparison_saves_the_changed_run(folder):
    result = simulate("--option", "dodge=whole", "-o", "run.fight", "--run", 2)
    assert re.search("As ruled +Changed +Difference", result.out)
    assert "option dodge whole" in (folder / "run.fight").read_text()


def test_in_portuguese():
    call = ["--policy", "aleatória", "--run", "melhor", "--side", "grupo", "-o", "run.fight"]
    result = refight("simulate", "-", "-n", 3, "--lang", "pt", *call, stdin=PARTY)
    assert "a política aleatória" in result.out
    assert re.search(r"Vitórias: o grupo +\d+,\d% \(\d+,\d a \d+,\d\)", result.out)
    assert "Simulada depois do passo 7" in refight("replay", "run.fight").out


def test_cut_off_runs_are_explained():
    out = refight("simulate", "-", "-n", 30, "--limit", 5, stdin=LAST_HIT).out
    assert "A run that reaches 5 steps is cut off." in out


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0.0"), (0.0002, "0.02"), (0.99996, "99.996"), (1, "100.0")]
)
def test_a_rare_outcome_is_not_rounded_away(share, shown):
    assert number(share, ("wins",), language("en")) == shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--at", 3], "only one side"),
        (["--run", 2], "need -o"),
        (["-o", "run.fight", "--run", 6], "a number from 1 to 5"),
        (["-o", "run.fight", "--side", "hero"], 'There is no side "hero"'),
        (["-o", "duel.fight", "--force"], "would replace the file"),
        (["--html", "-"], "give a file's name"),
        (["-o", "out", "--html", "out"], "name the same file"),
        (["--html", "missing/page.html"], "missing/page.html"),
        (["--policy", "tests.support.simulation:blocks_always"], "Rule stand.reaction."),
    ],
)
def test_a_wrong_call_prints_and_writes_nothing(folder, arguments, words):
    result = simulate(*arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err
    assert [path.name for path in folder.iterdir()] == ["duel.fight"]


def test_the_page_stands_alone_and_keeps_names_as_text(folder):
    script = DUEL.replace("Lia", '"<b>Lia"').replace("heroes", '"<i>"') + 'title "</title><s>"'
    assert refight("simulate", "-", "-n", 5, "--html", "page.html", stdin=script).status == 0
    page = (folder / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Lia" in page
    assert not re.search(r"<b>|<i>|<s>|<script|src=|href=|url\(", page)
    wins = fight(script).simulate(n=5).wins["<i>"].value
    assert re.search(r'class="bar arm-0" style="width: ([\d.]+)%', page)[1] == f"{100 * wins:.2f}"
