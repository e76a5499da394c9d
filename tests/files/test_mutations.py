"""A damaged script, log or export gives only our own errors. `tests.fuzz` searches further."""

import os
import re
from random import Random

import pytest
from attrs import evolve

from engine import Fight, InputError
from engine.kernel.history import History
from engine.store.log import encode
from tests.support import damage
from tests.support.damage import exercise, jsonl_of
from tests.support.logs import SCRIPT

ROUNDS = int(os.environ.get("REFIGHT_MUTATIONS", 80))


@pytest.mark.parametrize("kind", damage.KINDS)
def test_a_mutated_file_gives_only_our_own_errors(kind):
    sound, mutate = damage.KINDS[kind]
    loaded = []
    for number in range(ROUNDS):
        rng = Random(f"{kind} {number}")
        change = mutate if number % 4 else damage.mutate_bytes
        try:
            loaded.append(exercise(change(rng, rng.choice(sound()))))
        except Exception as error:
            error.add_note(f"mutation {number}")
            raise
    # Both the refusals and what lies behind them were reached.
    assert set(loaded) == {True, False}


def with_last_command(script, **changes):
    """A log with right checksums, whose last command no line could have given."""
    stored = Fight.parse(script)._history
    *before, last = stored.steps
    history = History(stored.game)
    for step in (*before, evolve(last, command=evolve(last.command, **changes))):
        history.restore(step)
    return encode(history)[0]


def test_an_edited_number_of_hits_does_not_exhaust_memory():
    fight = Fight.parse(SCRIPT + "Lia attack Rui roll 19\nRui pass")
    edited = re.sub(r'"hits": 1\b', f'"hits": {2**60}', jsonl_of(fight).decode())
    assert str(2**60) in edited
    assert exercise(edited.encode())


def test_an_edited_count_of_advantage_does_not_exhaust_memory():
    script = "system daggerheart\nseed 1\npc Ana level 1 evasion 9 hp 6 stress 6\n"
    log = with_last_command(script + "Ana try agility difficulty 9", advantage=2**60)
    assert exercise(log)
    with pytest.raises(InputError, match="do not fit"):
        Fight.parse(log).script()


def test_an_edited_keyword_is_exported_without_its_control_characters():
    log = with_last_command("system stand\noption reaction-debt carry", choice="\x1b[2J\nseed 1")
    assert Fight.parse(log).script().splitlines()[1:] == [
        "option reaction-debt \\u{1b}[2J\\u{a}seed 1"
    ]


def test_a_sum_of_edited_numbers_that_no_log_can_hold_is_not_saved(tmp_path):
    export = jsonl_of(Fight.parse(SCRIPT + "Lia attack Rui roll 19\npause")).decode()
    export = re.sub(r'"hits": 1\b', '"hits": 3', export)
    edited = export.replace('"flat": 0', f'"flat": {2**63 - 1}').encode()
    assert exercise(edited)
    fight = Fight.parse(edited)
    fight.settle()
    with pytest.raises(InputError, match="too large to be stored"):
        fight.save(tmp_path / "log")
    assert list(tmp_path.iterdir()) == []
