"""A game from a package of its own gets every tool, and a broken one harms nobody."""

import ast
import json
import re
import sys
import tomllib
from fractions import Fraction

import pytest

from engine import sdk
from engine.installed import BUILT_IN, GROUP
from tests.support import ROOT, refight

EXAMPLE = ROOT / "examples/skirmish"
BRIDGE = EXAMPLE / "bridge.fight"
PAGE = (ROOT / "docs/contributing/add-a-game.md").read_text(encoding="utf-8")
BRAWL, BRAWLED = (
    re.search(rf"^```{kind}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)[1]
    for kind in ("python", "brawl")
)


def entry_points(folder):
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["entry-points"][GROUP]


@pytest.fixture
def skirmish(installed):
    return installed(entry_points(EXAMPLE), EXAMPLE)


@pytest.fixture
def brawl(installed, tmp_path):
    (tmp_path / "b.fight").write_text(BRAWLED)

    def edited(old="", new=""):
        assert old in BRAWL
        return installed({"brawl": "brawl:GAME"}, brawl=BRAWL.replace(old, new, 1))

    return edited


def test_the_built_in_games_are_in_the_group():
    assert entry_points(ROOT) == BUILT_IN


def test_the_example_is_small_and_imports_only_the_sdk():
    files = [path for path in EXAMPLE.rglob("*.*") if path.suffix in (".py", ".toml", ".fight")]
    assert sum(path.read_text(encoding="utf-8").count("\n") for path in files) <= 500
    imported = {
        getattr(node, "module", None) or alias.name
        for path in EXAMPLE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    own = {"skirmish", *sys.stdlib_module_names}
    assert {name for name in imported if name.split(".")[0] not in own} == {"engine.sdk"}


def test_the_page_names_all_of_the_sdk():
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", PAGE))))
    assert set(sdk.__all__) - named == set()


def test_the_sample_replays_and_is_explained(skirmish):
    told = skirmish("replay", BRIDGE)
    assert told.status == 0
    assert "1d20 [7] + 4 attack = 11 against armor 11, a hit." in told.out
    assert "É a vez de Troll." in skirmish("replay", BRIDGE, "--lang", "pt").out
    assert skirmish("why", BRIDGE, "Iara", "hp", "--json").json["value"] == 14 - (3 + 4) * 2 // 2


def test_a_what_if_takes_the_other_ruling(skirmish):
    other = skirmish("whatif", BRIDGE, "--option", "critical=none")
    assert f"Iara: HP 7 → {14 - (3 + 4) // 2}" in other.out


def test_odds_are_exact_and_cover_the_other_answers(skirmish):
    defences = skirmish("odds", BRIDGE, "Troll strike Iara", "--at", 6, "--json").json["defences"]
    harm = {name: own["targets"]["Iara"] for name, own in defences.items()}
    # Faces 10 to 19 deal 2d6 and a 20 twice that. Only 7 or more, doubled, makes her 14 HP.
    assert Fraction(harm["pass"]["mean_damage"]["exact"]) == Fraction(10 * 7 + 14, 20)
    assert Fraction(harm["pass"]["felled"]["exact"]) == Fraction(1, 20) * Fraction(21, 36)
    assert Fraction(harm["shrug"]["felled"]["exact"]) == 0


def test_a_simulation_has_a_winner_in_every_run(skirmish):
    study = skirmish("simulate", BRIDGE, "--at", 5, "-n", 40, "--seed", 1, "--jobs", 2, "--json")
    wins = {side: own["wins"]["value"] for side, own in study.json["sides"].items()}
    assert set(wins) == {"travellers", "bridge"}
    assert sum(wins.values()) == pytest.approx(1)


def test_stats_count_every_die_for_whoever_threw_it(skirmish):
    # The Troll threw 20, 3, 4 and 10.
    assert re.search(r"Troll +4 +0 +37 ", skirmish("stats", BRIDGE).out)


def test_the_pipe_plays_it(skirmish):
    lines = [line for line in BRIDGE.read_text().splitlines() if line.startswith("fighter")]
    sent = ["system skirmish", *lines, "Troll guard", "Iara strike Troll roll 20 damage 8"]
    replies = skirmish("pipe", stdin="\n".join(sent)).out.splitlines()
    *_, refused, struck = map(json.loads, replies)
    assert refused["kind"] == "refused"
    assert [e["data"]["lost"] for e in struck["events"] if e["type"] == "BlowLanded"] == [8 * 2 + 2]


def test_a_side_is_the_same_however_it_is_spelled(brawl, tmp_path):
    (tmp_path / "b.fight").write_text(f"{BRAWLED}brawler Cy side RÉD\n")
    state = brawl()("state", "b.fight", "--json").json
    assert state["combatants"]["Cy"]["side"] == "red"


@pytest.mark.parametrize("form", ["fight", "jsonl", "log"])
def test_a_fight_in_a_game_that_is_not_installed_names_the_game(brawl, tmp_path, form):
    making = ["record"] if form == "log" else ["export", "--to", form]
    assert brawl()(*making, "b.fight", "-o", "stored").status == 0
    result = refight("replay", tmp_path / "stored")
    assert (result.status, 'The system "brawl" is not installed.' in result.err) == (2, True)


def test_a_log_outlives_a_field_that_is_added(brawl):
    assert brawl()("record", "b.fight", "-o", "old.fightlog").status == 0
    old = BRAWL[BRAWL.index("@frozen\nclass Punched") : BRAWL.index('    rule: str = "brawl')]
    grown = brawl(old, f"from engine.sdk import grew\n@grew\n{old}    low: bool = False\n")
    assert grown("state", "old.fightlog", "--json").json["combatants"]["Bo"]["hp"] == 6


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nowhere", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("GAME = (", "SyntaxError"),
        ("GAME = 3", "not a Game named brawl"),
    ],
)
def test_a_broken_game_stops_no_other(installed, source, cause):
    run = installed({"brawl": "brawl:GAME", "stand": "brawl:GAME"}, brawl=source)
    refused = run("replay", "-", stdin="system brawl")
    assert (refused.status, '"brawl"' in refused.err, cause in refused.err) == (2, True, True)
    assert [run(*call).status for call in (["demo"], ["rules"], ["schema"])] == [0, 0, 0]


def test_the_example_keeps_every_property(skirmish):
    result = skirmish("conform", BRIDGE, "--fights", 3)
    assert result.status == 0, result.out


def test_the_smallest_game_keeps_every_property(brawl):
    result = brawl()("conform", "b.fight", "--fights", 2)
    assert result.status == 0, result.out


@pytest.mark.parametrize(
    ("old", "new", "law"),
    [
        ("- roll.value)", "- roll.value - __import__('random').randrange(3))", "passes audit"),
        ('rule: str = "brawl.punch"', 'rule: str = "brawl.kick"', "cites rules that exist"),
        ('Refused("brawl.punch"', 'Refused("brawl.kick"', "A refused line"),
        (
            "    return state.with_v",
            "    state.vitals[event.target] = Vitals(1)\n    return state.with_v",
            "A reducer",
        ),
        ("list(state.vitals)", "[who]", "is an instance"),
        ("in state.vitals\n", "in ()\n", "there is a legal move"),
    ],
)
def test_the_suite_finds_a_fault_in_a_game(brawl, tmp_path, old, new, law):
    (tmp_path / "b.fight").write_text(re.sub(r"(?m)^expect .*", "", BRAWLED))
    result = brawl(old, new)("conform", "b.fight", "--fights", 3)
    assert (result.status, law in result.out) == (1, True), result.out
