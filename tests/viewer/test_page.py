"""The page as a file, and the commands that write it."""

import re
import tempfile
import webbrowser
from pathlib import Path

import pytest

from engine import Fight
from engine.events.stand import HPLost
from tests.support import ROOT, refight
from tests.support.random_play import SYSTEMS, play
from tests.support.viewer import content_of, page_of

DUEL = ROOT / "replays/stand-duel.fight"


@pytest.fixture
def browser_calls(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda url: calls.append(url) or True)
    return calls


def test_view_writes_the_page_says_where_and_opens_it(browser_calls):
    result = refight("view", DUEL)
    path = Path(result.out.removeprefix("The page is at ").strip())
    assert (result.status, path.name, browser_calls) == (0, "stand-duel.html", [path.as_uri()])
    assert path.read_bytes() == refight("export", DUEL, "--to", "html").out_bytes


def test_without_a_browser_it_says_so(browser_calls, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    result = refight("view", DUEL)
    assert (result.status, result.err) == (0, "No browser was found. Open the file in one.\n")


def test_no_file_is_replaced_unasked(browser_calls, tmp_path):
    script, out = tmp_path / "a.fight", tmp_path / "a.html"
    script.write_text("system stand")
    out.write_text("mine")
    assert refight("view", script, "-o", out).status == 2
    assert refight("view", script, "-o", script, "--force").status == 2
    assert (script.read_text(), out.read_text()) == ("system stand", "mine")
    assert refight("view", script, "-o", out, "--force", "--no-open", "--lang", "pt").status == 0
    assert '<html lang="pt" data-chosen>' in out.read_text(encoding="utf-8")
    assert browser_calls == []


def test_a_refused_script_is_shown_as_far_as_it_goes():
    script = "system stand\ncharacter Lia side a hp 5 agi 0 est 1 ene 1\nLia move"
    result = refight("view", "-", "-o", "-", stdin=script)
    assert (result.status, len(content_of(result.out)["steps"])) == (1, 2)
    assert "Lia move" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([ROOT / "replays/daggerheart-boss.fight"], "cannot be compared"),
        (["--branch", "9"], 'no branch "9"'),
        (["--side", "heroes"], "--side goes with --player"),
        (["--chances", "--player"], "give away the GM's hidden numbers"),
        (["-n", "5"], "go with --chances"),
        (["--chances", "--policy", "bold"], 'no policy "bold"'),
    ],
)
def test_a_wrong_call_writes_nothing(arguments, cause):
    result = refight("view", DUEL, *arguments, "-o", "-")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_branches_share_their_steps_and_the_chosen_one_is_first(tmp_path):
    fight = Fight.open(DUEL)
    steps = len(fight.steps)
    fight.rewind(12)
    fight.submit("Rui pass")
    before = fight.to_bytes()
    assert len(content_of(page_of(fight))["steps"]) == steps + 1
    assert fight.to_bytes() == before
    fight.save(tmp_path / "log")
    content = content_of(refight("view", tmp_path / "log", "--branch", "main", "-o", "-").out)
    names = [content["texts"][line["name"]] for line in content["plays"]]
    assert names == [["Branch main", "Ramo main"], ["Branch 2", "Ramo 2"]]


def test_the_policy_allows_only_the_pages_own_code():
    html = page_of(Fight.open(DUEL))
    policy = re.search(r'Content-Security-Policy" content="(.*?)"', html)[1]
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"unsafe|\*|https?:|data:", policy)
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", html)


def test_a_step_that_the_rules_would_not_give_is_flagged():
    fight = Fight.parse("system stand\ncharacter Lia side a hp 5 agi 0 est 1 ene 1")
    history = fight._history
    history.restore(history.next_step(history.path[-1].intent, [HPLost("Lia", 1)]))
    assert ["unsound" in step for step in content_of(page_of(fight))["steps"]] == [0, 0, 1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_200_steps_are_under_500_kb(system):
    fights = (play(system, number, 700).fight for number in range(0, 20, 2))
    fight = Fight.parse(next(f for f in fights if len(f.steps) >= 200).to_bytes())
    fight.rewind(200)
    assert len(page_of(fight.script()).encode()) < 500_000


def crowd(system, size, rounds):
    if system == "stand":
        cast = [f"character C{n} side s{n % 2} hp 9 agi {n} est 9 ene 9" for n in range(size)]
        turns = [f'C{size - 1 - n // 2 % size} act "waits"' for n in range(rounds)]
        return "\n".join(
            [
                "system stand",
                "seed 1",
                *cast,
                "initiative " + " ".join(f"C{n} 10" for n in range(size)),
                *turns,
            ]
        )
    cast = [f"pc C{n} level 1 evasion 9 hp 6 stress 6 armor 0 thresholds 5/9" for n in range(size)]
    turns = [f"C{n % size} try agility difficulty 5 roll 9 4" for n in range(rounds)]
    return "\n".join(["system daggerheart", *cast, *turns])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_step_costs_about_the_same_in_a_crowd(system):
    def cost(size):
        more, fewer = (content_of(page_of(crowd(system, size, n))) for n in (80, 40))
        return len(str(more["steps"])) - len(str(fewer["steps"]))

    assert cost(40) < 1.25 * cost(4)


@pytest.mark.parametrize(("flags", "explained"), [([], 20), (["--all-reasons"], 510)])
def test_a_long_fight_has_the_odds_of_its_last_steps_and_says_so_of_the_rest(flags, explained):
    page = refight("view", "-", "-o", "-", *flags, stdin=crowd("daggerheart", 2, 510)).out
    rolled = [step for step in content_of(page)["steps"] if "dice" in step]
    assert ["likelihood" in step for step in rolled] == [0] * (510 - explained) + [1] * explained
    assert all(("abridged" in step) != ("likelihood" in step) for step in rolled)
