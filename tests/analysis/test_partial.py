"""Ledgers and comparisons say what a record does not know."""

from attrs import evolve

from engine import Fight
from engine.kernel.table import ValueCompleted
from engine.script.reader import Reading
from tests.support.partial import ANA_HURT, HIT_23, MISSED_12, partial_fight


def heading(fight, *asked, **more):
    return fight.why(*asked, **more).text().splitlines()[0]


def test_each_bound_is_given_with_its_line():
    fight = partial_fight(MISSED_12, HIT_23)
    assert heading(fight, "Ogre", "difficulty") == (
        "Ogre's Difficulty is 13 to 23, since 12 missed on line 7 and 23 hit on line 8."
    )
    assert heading(fight, "Ogre", "difficulty", at=7) == (
        "After step 7, Ogre's Difficulty is 13 or more, since 12 missed on line 7."
    )
    found = fight.why("Ogre", "difficulty").to_json()
    assert found["value"] is None
    assert found["bounds"] == {
        "least": 13,
        "most": 23,
        "least_from": {"step": 7, "line": 7, "total": 12, "verdict": "miss"},
        "most_from": {"step": 8, "line": 8, "total": 23, "verdict": "hit"},
    }


def test_bounds_that_meet_keep_their_reasons_in_order():
    fight = partial_fight(HIT_23, evolve(HIT_23, limit=13, total=13), MISSED_12, lines=False)
    assert heading(fight, "Ogre", "difficulty") == (
        "Ogre's Difficulty is 13, since 13 hit at step 8 and 12 missed at step 9."
    )
    assert fight.why("Ogre", "difficulty").value == 13


def test_a_number_with_no_bound_says_how_to_give_it():
    text = partial_fight().why("Ogre", "severe").text()
    assert text.startswith("Ogre's Severe threshold is unknown after step 6.")
    assert "`amend adversary Ogre thresholds N/N`" in text
    assert partial_fight().why("Ana", "evasion").bounds is None


def test_an_incomplete_value_lists_what_it_misses_since_it_was_whole():
    fight = partial_fight(ANA_HURT, ValueCompleted("Ana", "hp-marked"), ANA_HURT, ANA_HURT)
    assert "incomplete" in heading(fight, "Ana", "hp")
    assert [step["line"] for step in fight.why("Ana", "hp").to_json()["incomplete"]] == [9, 10]
    assert fight.why("Ana", "hp", at=8).incomplete == fight.why("Bo", "hp").incomplete == ()


def test_uncertain_values_are_not_called_the_same():
    fight = partial_fight(ANA_HURT)
    other = Fight(Reading(fight._history.trial(6)))
    report = fight.diff(other)
    assert "Every value is the same" not in report.text()
    assert "Ana: HP marked" in report.text()
    reasons = {(each.who, each.field): each.reason for each in report.uncertain}
    assert (reasons["Ana", "hp-marked"], reasons["Ogre", "difficulty"]) == ("incomplete", "unknown")
