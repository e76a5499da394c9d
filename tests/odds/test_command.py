"""`refight odds`, and `odds` at the prompt."""

import re
from fractions import Fraction as F

import pytest

from engine.catalogue import language
from engine.odds.wording import histogram, percent
from tests.support import refight
from tests.support.play import HIT, OPENING, new_log, play, played

SPREADS = ("damage", "hp_lost")


def odds(line, *options, script=OPENING):
    return refight("odds", "-", line, *options, stdin=script)


def test_json_is_exact_and_the_same_in_both_languages():
    found = odds("Lia attack Rui", "--json").json
    assert found == odds("Lia ataca Rui", "--json", "--lang", "pt").json
    (roll,) = found["defences"]["pass"]["rolls"]
    assert roll["outcomes"]["hit"] == {"exact": "1/2", "decimal": 0.5}
    for defence in found["defences"].values():
        for spread in (harm[key] for harm in defence["targets"].values() for key in SPREADS):
            assert sum(F(each["chance"]["exact"]) for each in spread) == 1


def test_portuguese():
    out = odds("Lia ataca Rui", "--lang", "pt").out
    assert re.search(r"acerto +50,0%  1/2", out)
    assert "== bloquear ==" in out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["Rui attack Lia"], 1, "It is Lia's turn"),
        (["Lia attack Rui roll 21"], 1, "A d20 has no 21"),
        (["Lia attack Ruy"], 2, "Rui"),
        ([""], 2, "must be a command"),
        (["expect Rui hp 3"], 2, "must be a command"),
        (["Lia attack Rui", "--at", "99"], 2, "There is no step 99"),
        (["Lia attack Rui", "--branch", "9"], 2, "branch"),
    ],
)
def test_bad_input(arguments, status, words):
    result = odds(*arguments)
    assert (result.status, result.out) == (status, "")
    assert words in result.err


def test_a_line_without_dice():
    assert "PA 2 → 1" in odds("Lia move").out
    assert "rolls no dice" in odds('note "rain"').out


def test_at_the_prompt_nothing_is_entered_and_an_answer_needs_no_name(tmp_path):
    log = new_log(tmp_path)
    result = play(log, 'odds "Paper Moon" attack Rui hits 1', HIT, "chances block", "odds")
    assert 'Odds after step 6: "Paper Moon" attack Rui hits 1' in result.out
    # The attack's 18 is met by Speed +1 on 17 or more.
    assert re.search(r"a success +20.0%  1/5", result.out)
    assert "The form is: odds LINE" in result.err
    assert [line for line in played(log) if line != "pause"] == [HIT]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (F(1, 10**9), "<0.1%"),
        (F(1, 16), "6.3%"),
        (1 - F(1, 10**9), ">99.9%"),
        (1, "100%"),
    ],
)
def test_only_the_impossible_and_the_certain_are_round(chance, shown):
    assert language("en").say(percent(F(chance))) == shown


def test_a_histogram_groups_values_and_keeps_nought_apart():
    rows = histogram({value: F(1, 25) for value in range(-2, 23)}, language("en"))
    assert [row.split()[:2] for row in rows][:4] == [
        ["-2..-1", "8.0%"],
        ["0", "4.0%"],
        ["1..3", "12.0%"],
        ["4..6", "12.0%"],
    ]
