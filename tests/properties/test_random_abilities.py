"""Fights of both games with random abilities. REFIGHT_FIGHTS=500 searches further."""

import os
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from engine import Fight, InputError, Refused
from engine.abilities.phrases import unflatten
from engine.conformance.played import moves_of
from engine.conformance.suite import LAWS
from engine.games.stand.moves import first_option
from engine.games.stand.rules.machine import WORDS as POWERS
from engine.kernel.intents import Intent
from engine.script.lines import write_intent
from tests.support import brute_force, random_abilities, random_cards, random_powers

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "3"))
#: The first three have staged abilities, the table's dice, and a partial record.
NUMBERS = range(4, 4 + FIGHTS)
PLAYERS = {"stand": random_powers.play, "daggerheart": random_cards.play}


@pytest.fixture(params=product(PLAYERS, NUMBERS), ids="{0[0]}-{0[1]}".format)
def played(request):
    system, number = request.param
    return PLAYERS[system](number)


def test_the_generator_writes_all_but_a_few_forms():
    programs = (random_abilities.program(POWERS, Random(n)) for n in range(400))
    used = {phrase.op for program in programs for phrase in unflatten(program).walk()}
    # The game has no distances, and an `else` is a part of its `if`. The rest are staged.
    seldom = {"near", "was-near", "else", "redirect", "on-hit", "on-miss"}
    assert random_abilities.typed_forms(POWERS) - used <= seldom


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.__name__)
def test_the_shared_suite_holds(played, law):
    law(played)


def test_nothing_is_left_under_way_once_every_question_is_answered(played):
    for _, state in played.fight._history.walk():
        if not state.questions:
            assert not (state.abilities.paused or state.abilities.chain)
            assert not any(getattr(state, name, None) for name in ("landed", "held_at", "older"))


@pytest.mark.parametrize("number", NUMBERS)
def test_stand_users_keep_their_abilities_for_the_next_fight(number):
    fight = random_powers.play(number).copy()
    while fight.questions:
        fight.rewind(len(fight.steps) - 1)
    before, after = fight.state(), Fight.parse(fight.next_script())
    for who, fields in after.state().combatants.items():
        for field in ("conditions", "counters"):
            assert set(fields[field]) == set(before.combatants[who][field])
    books = [each._history.state.abilities.book.entries for each in (fight, after)]
    assert set(books[1]) == {e for e in books[0] if e.owner in (None, *after.state().combatants)}


ANSWERS = {
    "stand": lambda state, default: default or first_option(state),
    "daggerheart": brute_force.answering("pass"),
}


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
                start, ends = brute_force.every_end(fight, line, ANSWERS[fight.system], most)
                brute_force.assert_same(fight, fight.odds(line).defences["pass"], start, ends)
                checked += 1
    return checked


@pytest.mark.parametrize("system", PLAYERS)
def test_the_odds_are_those_of_every_face(system):
    assert sum(check_odds(PLAYERS[system](number), 1500) for number in NUMBERS) >= FIGHTS
