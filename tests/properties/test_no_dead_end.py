"""A fight never locks: an open question can be closed, and then play can go on.

Each game's generator names the lines to try, in `ways_on`.
"""

from base64 import b64decode
from random import Random

import pytest

from engine import Fight
from engine.conformance.played import Played
from tests.corpus import snapshots
from tests.properties.test_any_system import FIGHTS
from tests.support.random_play import SYSTEMS, generator, play

#: A log at each kind of question, which a few random fights would not all reach.
STOPPED = snapshots.load("questions")
#: More answers than any chain of questions needs.
PATIENCE = 40


def go_on(fight, rng):
    """Play the first way on that is accepted, to its last die."""
    for line in generator(fight.system).ways_on(fight.state()):
        tried = []
        Played(fight, tried).attempt(line, rng)
        if tried[-1][1]:
            return
    pytest.fail(f"a dead end after:\n{fight.script()}")


def close_the_questions(fight, rng):
    for _ in range(PATIENCE):
        if not fight.questions:
            return
        go_on(fight, rng)
    pytest.fail(f"the questions never end:\n{fight.script()}")


@pytest.mark.parametrize("number", range(FIGHTS))
@pytest.mark.parametrize("system", SYSTEMS)
def test_play_can_go_on_after_every_step(system, number):
    fight, rng = Fight.parse(play(system, number).fight.to_bytes()), Random(number)
    for step in range(len(fight.steps), 0, -1):
        fight.rewind(step)
        close_the_questions(fight, rng)
        before = len(fight.steps)
        go_on(fight, rng)
        assert len(fight.steps) > before, step


@pytest.mark.parametrize("name", STOPPED)
def test_every_kind_of_question_can_be_answered_and_play_goes_on(name):
    fight, rng = Fight.parse(b64decode(STOPPED[name]["log"])), Random(name)
    assert fight.questions
    close_the_questions(fight, rng)
    go_on(fight, rng)


@pytest.mark.parametrize("name", STOPPED)
def test_a_question_is_closed_by_default_only_if_it_names_one(name):
    fight = Fight.parse(b64decode(STOPPED[name]["log"]))
    asked = fight.questions
    fight.settle()
    assert [q for q in asked if q in fight.questions] == [q for q in asked if not q.default]
