"""The benchmark's two sides hold the same fights. Nothing here is judged by time."""

import pytest

from engine.installed import BUILT_IN

pytest.importorskip("eventsourcing")

from benchmarks import peer, storage, table
from benchmarks.bouts import as_branches, bouts


@pytest.mark.parametrize("system", BUILT_IN)
def test_both_sides_reach_the_same_numbers_from_the_same_events(system, tmp_path):
    fights = bouts(system, 1000)
    count, events = len(fights), sum(len(step.events) for f in fights for step in f.steps)
    assert as_branches(fights)[0].audit().ok
    found = storage.measure(fights, tmp_path, rounds=1, seeks=20)
    # The branches share the opening event.
    assert (found["fights"], found["events"]) == (count, events - (count - 1))


def test_a_peer_that_counts_otherwise_is_caught(tmp_path, monkeypatch):
    (twin,) = (twin for (_, cls), twin in peer.TWINS.items() if cls.__name__ == "HPLost")
    monkeypatch.setattr(twin, "apply", lambda event, fight: None)
    with pytest.raises(storage.Disagreement):
        storage.measure(bouts("stand", 1), tmp_path, rounds=1, seeks=1)


def test_the_table_loses_nothing_when_it_is_played_flat_out():
    found = table.measure(fights=4, steps=(30,), moves=15, pace=0)
    assert found[30]["deliveries"] == 4 * 15 * table.PLAYERS
