"""What holds for every fight in every system. REFIGHT_FIGHTS=500 searches further."""

import os

import pytest

from engine import Fight
from engine.conformance.suite import LAWS
from engine.installed import game_named
from engine.kernel import dice
from tests.support import random_cards, random_powers
from tests.support.random_play import SYSTEMS, generator, play

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "6"))
WITH_ABILITIES = {"stand": random_powers.play, "daggerheart": random_cards.play}
each_system = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture(params=[(s, n) for s in SYSTEMS for n in range(FIGHTS)], ids="{0[0]}-{0[1]}".format)
def played(request):
    return play(*request.param)


@each_system
def test_the_random_fights_use_every_command(system):
    unused = set(game_named(system).deciders)
    for number in range(60):
        if unused:
            fights = (play(system, number), WITH_ABILITIES[system](number % 12))
            unused -= {type(step.command) for each in fights for step in each.fight.steps}
    assert unused == set()


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.__name__)
def test_the_shared_suite_holds(played, law):
    law(played)


def test_the_random_fights_stop_at_questions(played):
    assert any(played.fight.state(step.number).questions for step in played.fight.steps)


def test_replay_needs_neither_rules_nor_dice(played, monkeypatch):
    def rigged(*_, **__):
        raise RuntimeError("replay ran a rule or threw a die")

    fight = played.copy()
    # The closing summary tries the answers to an open question, to list the legal ones.
    fight.rewind(max(s.number for s in fight.steps if not fight.state(s.number).questions))
    data, deciders = fight.to_bytes(), game_named(fight.system).deciders
    for command in deciders:
        monkeypatch.setitem(deciders, command, rigged)
    monkeypatch.setattr(dice, "draw", rigged)
    monkeypatch.setattr(dice.Dice, "roll", rigged)
    replayed = Fight.parse(data)
    assert replayed._history.state == fight._history.state
    assert replayed.tell() == fight.tell()
    with pytest.raises(RuntimeError, match="ran a rule"):
        replayed.submit('note "the rigging works"')


def test_the_invariants_of_the_system_hold_after_every_step(played):
    invariants = getattr(generator(played.fight.system), "invariants", None)
    if invariants is None:
        pytest.skip("the system states none")
    for step in played.fight.steps:
        invariants(played.fight.state(step.number))


def test_the_survivors_can_open_another_fight(played):
    fight = Fight.parse(played.fight.to_bytes())
    while fight.questions:
        fight.rewind(len(fight.steps) - 1)
    before, after = fight.state(), Fight.parse(fight.next_script()).state()
    assert set(after.combatants) <= set(before.combatants)
    for who, fields in after.combatants.items():
        wounds = "hp" if "hp" in fields else "hp_marked"
        unsure = [None] if (who, wounds) in before.incomplete else []
        assert fields[wounds] in [before.combatants[who][wounds], *unsure]
