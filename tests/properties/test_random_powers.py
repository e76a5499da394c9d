"""Stand fights with random abilities. REFIGHT_FIGHTS=500 searches further."""

import os
from contextlib import suppress
from random import Random

import pytest

from engine import Fight, InputError, Refused
from engine.abilities.phrases import unflatten
from engine.conformance.played import moves_of
from engine.conformance.suite import LAWS
from engine.games.stand.moves import first_option
from engine.games.stand.rules.machine import WORDS
from engine.kernel.intents import Intent
from engine.script.lines import write_intent
from tests.support import brute_force, random_abilities
from tests.support.random_powers import play

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "3"))
#: The first three have staged abilities, the table's dice, and a partial record.
NUMBERS = range(4, 4 + FIGHTS)


@pytest.fixture(params=NUMBERS)
def played(request):
    return play(request.param)


def test_the_generator_writes_all_but_a_few_forms():
    programs = (random_abilities.program(WORDS, Random(n)) for n in range(400))
    used = {phrase.op for program in programs for phrase in unflatten(program).walk()}
    # The game has no distances, and an `else` is a part of its `if`. The rest are staged.
    seldom = {"near", "was-near", "else", "redirect", "on-hit", "on-miss"}
    assert random_abilities.typed_forms(WORDS) - used <= seldom


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.__name__)
def test_the_shared_suite_holds(played, law):
    law(played)


def test_nothing_is_left_under_way_once_every_question_is_answered(played):
    for _, state in played.fight._history.walk():
        if not state.questions:
            held = state.abilities
            assert not (held.paused or held.chain or state.landed or state.held_at or state.older)


def test_the_survivors_keep_their_abilities(played):
    fight = played.copy()
    while fight.questions:
        fight.rewind(len(fight.steps) - 1)
    before, after = fight.state(), Fight.parse(fight.next_script())
    for who, fields in after.state().combatants.items():
        for field in ("conditions", "counters"):
            assert set(fields[field]) == set(before.combatants[who][field])
    books = [each._history.state.abilities.book.entries for each in (fight, after)]
    assert set(books[1]) == {e for e in books[0] if e.owner in (None, *after.state().combatants)}


def _default(state, default):
    return default or first_option(state)


def check_odds(played, most):
    """How many lines were held against every face."""
    rng, fight, checked = played.random(), played.copy(), 0
    for step in sorted(rng.sample(fight.steps[-30:], 3), key=lambda step: -step.number):
        fight.rewind(step.number)
        if fight._history.state.table.loose:
            continue
        moves = [move for move in moves_of(fight) if not move.implied]
        for move in rng.sample(moves, min(3, len(moves))):
            line = write_intent(played.game, Intent(move.command))
            with suppress(brute_force.TooMany, InputError, Refused):
                start, ends = brute_force.every_end(fight, line, _default, most)
                brute_force.assert_same(fight, fight.odds(line).defences["pass"], start, ends)
                checked += 1
    return checked


def test_the_odds_are_those_of_every_face():
    assert sum(check_odds(play(number), 1500) for number in NUMBERS) >= FIGHTS
