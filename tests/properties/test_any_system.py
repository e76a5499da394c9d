"""What holds for every fight in every system. REFIGHT_FIGHTS=500 searches further."""

import io
import os
import subprocess
import sys

import pytest
from attrs import evolve

from engine import Fight, Refused
from engine.exporters.formats import FORMATS, Export
from engine.installed import game_named
from engine.kernel import dice
from tests.support import ROOT
from tests.support.random_play import SYSTEMS, generator, play

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "6"))
each_system = pytest.mark.parametrize("system", SYSTEMS)


@pytest.fixture(params=[(s, n) for s in SYSTEMS for n in range(FIGHTS)], ids="{0[0]}-{0[1]}".format)
def played(request):
    return play(*request.param)


def record(fight):
    """All that a step holds, but for the line on which it was written."""
    return [evolve(step, line=0) for step in fight.steps]


def events(fight):
    return [step.events for step in fight.steps]


@each_system
def test_the_random_fights_use_every_command(system):
    unused = set(game_named(system).deciders)
    for number in range(60):
        if unused:
            unused -= {type(step.command) for step in play(system, number).fight.steps}
    assert unused == set()


def test_replay_needs_neither_rules_nor_dice(played, monkeypatch):
    def rigged(*_, **__):
        raise RuntimeError("replay ran a rule or threw a die")

    fight = played.fight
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


def test_every_rewind_equals_the_fold_of_that_prefix(played):
    fight, system = Fight.parse(played.fight.to_bytes()), game_named(played.fight.system)
    folded = [system.initial]
    for step in fight.steps:
        folded.append(system.fold(folded[-1], step.events))
    for number in range(len(folded) - 1, 0, -1):
        fight.rewind(number)
        assert fight._history.state == folded[number]
        assert fight.state() == played.fight.state(number)


def test_a_fight_reloaded_after_every_line_ends_the_same(played):
    first, *lines = played.lines
    twin = Fight.parse(first)
    for line in lines:
        twin.submit(line)
        twin = Fight.parse(twin.to_bytes())
    assert record(twin) == record(played.fight)
    assert twin.state() == played.fight.state()
    assert any(twin.state(step.number).questions for step in twin.steps)


def test_a_refused_line_changes_nothing(played):
    (first, _), *tried = played.tried
    twin = Fight.parse(first)
    for line, accepted in tried:
        if accepted:
            twin.submit(line)
            continue
        before = twin._history.state, twin.steps
        with pytest.raises(Refused) as refusal:
            twin.submit(line)
        assert (twin._history.state, twin.steps) == before
        assert refusal.value.rule in game_named(twin.system).rules
    # Later dice are untouched too: the fight is the one in which nothing was ever refused.
    assert record(twin) == record(Fight.parse(played.script))


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_the_printed_script_gives_the_same_events(played, lang):
    assert events(Fight.parse(played.fight.script(lang=lang))) == events(played.fight)


def test_json_lines_give_the_same_events(played):
    out = io.BytesIO()
    FORMATS["jsonl"](Export([("fight", played.fight._history)]), out)
    assert events(Fight.parse(out.getvalue())) == events(played.fight)


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_every_fight_can_be_told(played, lang):
    story = played.fight.tell(lang=lang)
    assert all(name in story for name in played.fight.state().combatants)
    assert "None" not in story
    assert "{" not in story


def test_every_event_cites_rules_that_exist(played):
    cited = {rule for step in events(played.fight) for event in step for rule in event.cites()}
    assert cited <= set(game_named(played.fight.system).rules)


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


@each_system
def test_a_script_gives_the_same_bytes_under_any_hash_seed(system):
    scripts = [play(system, number).script for number in range(4)]
    program = (
        "import sys, engine\n"
        "for script in sys.stdin.buffer.read().split(b'\\0'):\n"
        "    sys.stdout.buffer.write(engine.Fight.parse(script).to_bytes())"
    )
    for seed in ("1", "2"):
        written = subprocess.run(
            [sys.executable, "-c", program],
            input="\0".join(scripts).encode(),
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=ROOT,
            capture_output=True,
            check=True,
        )
        assert written.stdout == b"".join(Fight.parse(script).to_bytes() for script in scripts)
