"""What why, audit and what-if promise for every fight. REFIGHT_FIGHTS=200 searches further."""

import json
import os
from random import Random

import pytest

from engine import Fight, InputError, Refused
from engine.installed import game_named
from engine.kernel.rolls import rolls_in
from tests.support.disputes import as_lines, from_lines
from tests.support.random_play import SYSTEMS, generator, play

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "2"))


@pytest.fixture(params=[(s, n) for s in SYSTEMS for n in range(FIGHTS)], ids="{0[0]}-{0[1]}".format)
def fight(request):
    return Fight.parse(play(*request.param).script)


@pytest.fixture
def rng(request):
    return Random(request.node.name)


def events(fight):
    return [step.events for step in fight.steps]


def dice(fight):
    return {
        (step.action, roll.purpose): roll for step in fight.steps for roll in rolls_in(step.events)
    }


def random_what_ifs(fight, rng, count, kinds=("options", "drop", "insert", "replace")):
    options = list(game_named(fight.system).options.values())
    for _ in range(count * 30):
        step, option = rng.randint(len(fight.steps) // 4 + 2, len(fight.steps)), rng.choice(options)
        line = generator(fight.system).line(rng, fight.state(step - 1))
        change = {
            "options": {option.name: rng.choice(list(option.choices))},
            "drop": [step],
            "insert": {step: line},
            "replace": {step: line},
        }
        kind = rng.choice(kinds)
        try:
            yield fight.whatif(**{kind: change[kind]}, skip_illegal=rng.random() < 0.8)
        except (Refused, InputError):
            continue
        if not (count := count - 1):
            return
    pytest.fail("too few random changes were legal")


@pytest.mark.parametrize("number", range(0, FIGHTS, 2))
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_inserted_command_leaves_other_actions_seeded_dice_alone(system, number, rng):
    fight = play(system, number).fight
    before, compared = dice(fight), 0
    for result in random_what_ifs(fight, rng, 5, ["insert"]):
        for address, roll in dice(result.fight).items():
            old = before.get(address)
            if old and old.sides == roll.sides and {die.source for die in old.dice} == {"seed"}:
                assert roll == old
                compared += 1
    assert compared


def test_a_what_if_is_a_fight_like_any_other(fight, rng):
    original = fight.to_bytes()
    for result in random_what_ifs(fight, rng, 4):
        other = result.fight
        assert other.audit().findings == ()
        assert events(Fight.parse(other.script())) == events(other)
        assert events(from_lines(as_lines(other))) == events(other)
        assert events(other.whatif().fight) == events(other)
        # Dice never make a line illegal: those that no longer fit are drawn.
        assert "core.dice" not in [getattr(found.reason, "rule", "") for found in result.illegal]
        assert "None" not in result.text() + result.text("pt")
        assert json.dumps(result.to_json())
    assert fight.to_bytes() == original


def test_a_ruling_said_to_change_nothing_ends_the_same(fight):
    for trial in fight.rulings().trials:
        other = fight.whatif(options={trial.option: trial.value})
        moved = [change for change in other.difference.changes if change.field != "tokens"]
        assert trial.effect != "nothing" or not (moved or other.illegal)


def numbers_in(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(item, (*path, key))
    elif type(value) is int:
        yield path


def test_one_altered_number_is_one_difference(fight, rng):
    text, tried = json.dumps(as_lines(fight)), 0
    places = [
        (n, p) for n, row in enumerate(json.loads(text)) for p in numbers_in(row["data"]) if n
    ]
    for number, path in rng.sample(places, 6):
        rows = json.loads(text)
        holder = rows[number]["data"]
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] += rng.choice([1, 2, 7])
        try:
            edited = from_lines(rows)
        except InputError:
            continue
        tried += 1
        assert [found.step.number for found in edited.audit().findings] == [rows[number]["step"]]
    assert tried
