"""A game that gives the tools no hints still gets them all."""

import pytest

from engine import Fight, installed
from tests.support import ROOT

EXAMPLE = ROOT / "examples/skirmish"


@pytest.fixture
def fight(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setitem(installed._entry_points(), "skirmish", "skirmish.game:GAME")
    yield Fight.open(EXAMPLE / "bridge.fight")
    installed.game_named.cache_clear()


def first(fight, verb):
    return next(step.number for step in fight.steps if type(step.command).__name__ == verb)


def test_why_cites_the_rules_behind_a_value(fight):
    assert "skirmish.damage" in fight.why("Iara", "hp").text()


def test_every_step_can_be_opened_up(fight):
    assert all(fight.why_step(step.number).sound for step in fight.steps)
    assert all(fight.why_step(step.number).text() for step in fight.steps)


def test_the_audit_passes(fight):
    assert fight.audit().ok


def test_a_what_if_finds_the_question_that_an_answer_met(fight):
    result = fight.whatif(replace={first(fight, "Strike"): "Iara strike Troll roll 7 damage 4"})
    assert not result.dropped
    assert [(c.who, c.after) for c in result.difference.changes if c.field == "hp"] == [
        ("Troll", 1)
    ]


def test_a_what_if_can_drop_any_step(fight):
    for step in fight.steps[first(fight, "Strike") - 1 :]:
        assert fight.whatif(drop=[step.number], skip_illegal=True).text()


def test_rulings_try_its_options(fight):
    assert fight.rulings().trials


def test_the_odds_of_a_line(fight):
    odds = fight.odds("Iara strike Troll", at=first(fight, "Strike") - 1)
    assert odds.targets["Troll"].hp_lost[0] * 10 == 3
    assert "Damage to Troll" in odds.text()
