"""Sides of a party sheet whose names are nearly the same."""

import pytest

from engine import Fight
from tests.support.imports import imported


def with_sides(*sides):
    rows = "".join(f"P{n};{side};30;2;10;12\n" for n, side in enumerate(sides))
    return imported(f"Name;Side;HP;AGI;EST;ENE\n{rows}")


@pytest.mark.parametrize(
    "typed", ["villains.", "villains,", "(villains)", "Villains!", "vil lains"]
)
def test_punctuation_makes_no_new_side(typed):
    result = with_sides("heroes", "villains", typed)
    assert (result.status, result.out.count("side villains hp")) == (0, 2)
    assert result.err == f'-:4: P2: The side "{typed}" is read as "villains".\n'


def test_capitals_make_no_new_side():
    result = with_sides("villains", "VILLAINS")
    # A line's side is spelled as the fight first had it.
    written = Fight.parse(f"system stand\n{result.out}").script()
    assert (written.count("side villains hp"), result.err) == (2, "")


def test_the_tidy_spelling_wins_wherever_it_is():
    assert with_sides("villains.", "villains.", "villains").out.count("side villains hp") == 3


@pytest.mark.parametrize(
    ("usual", "typed"),
    [("villains", "villians"), ("heroes", "hero"), ("vilões", "vilão"), ("gang", "the gang")],
)
def test_a_near_name_stays_and_is_reported(usual, typed):
    result = with_sides(typed, usual, usual)
    assert typed in result.out.splitlines()[0]
    assert result.err.startswith(f'-:2: P0: The side "{typed}" is not "{usual}"')
    assert result.err.count("\n") == 1


def test_a_full_stop_is_reported_even_with_no_other_spelling():
    assert '"villains." is not "villains"' in with_sides("heroes", "villains.").err


@pytest.mark.parametrize(
    "sides",
    [
        ("Team 1", "Team 2"),
        ("Team A", "Team B"),
        ("team1", "team2"),
        ("PCs", "NPCs"),
        ("east gang", "west gang"),
        ("A+", "A-", "A"),
        ("S.P.W.", "heroes"),
    ],
)
def test_sides_that_were_meant_to_differ_pass_quietly(sides):
    result = with_sides(*sides)
    assert (result.status, result.err) == (0, "")
    assert all(side in line for side, line in zip(sides, result.out.splitlines(), strict=True))
