"""Opening, seeking and size: our log beside the peer's SQLite file."""

from itertools import accumulate
from random import Random

from benchmarks import peer
from benchmarks.bouts import as_branches, count_events
from benchmarks.timing import in_turns
from engine import Fight
from engine.snapshot import snapshot
from engine.store import layouts, rows


class Disagreement(Exception):
    pass


def _agree(state, aggregate):
    ours = {
        who: {field: fields[field] or 0 for field in peer.COMPARED[state.system]}
        for who, fields in state.combatants.items()
    }
    if ours != aggregate.numbers:
        raise Disagreement(f"step {state.step}: ours {ours}, the peer's {aggregate.numbers}")


def _stored(path, kind, fights):
    application = peer.on_sqlite(path, kind)
    # Saving once for each fight gives the same rows, without waiting for a sync at each step.
    ids = [peer.append(application, peer.prepared(fight), save_each_step=False) for fight in fights]
    application.close()
    return ids


def _forget():
    """No round may gain from the rows that an earlier one has decoded."""
    rows._shared.cache_clear()
    layouts._declaration.cache_clear()


def measure(fights, folder, rounds, seeks):
    log, plain, snapshots = (folder / name for name in ("ours", "plain.db", "snapshots.db"))
    whole, step_ids = as_branches(fights)
    whole.save(log)
    ours, theirs = count_events(whole._history.steps), sum(count_events(f.steps) for f in fights)
    ids = _stored(plain, peer.Application, fights)
    snapshot_ids = _stored(snapshots, peer.WithSnapshots, fights)
    alone = [fight.to_bytes() for fight in fights]
    # The peer's version 1 is the creation of the aggregate.
    versions = [[*accumulate((len(s.events) for s in f.steps), initial=1)][1:] for f in fights]
    # The collector would otherwise walk these during either side's turn.
    del whole, fights[:]

    def replay_peer():
        application = peer.on_sqlite(plain)
        return [application.repository.get(each) for each in ids]

    def open_each(is_first):
        return [(is_first and _forget()) or Fight.parse(each) for each in alone]

    opening, one_by_one, each_first, peer_opening = in_turns(
        rounds,
        lambda: Fight.open(log),
        lambda: open_each(is_first=False),
        lambda: open_each(is_first=True),
        replay_peer,
        before=_forget,
    )
    history = Fight.open(log)._history
    snapshotting = peer.on_sqlite(snapshots, peer.WithSnapshots)

    def our_state(bout, at):
        return snapshot(history.game, history.state_after(step_ids[bout][at]), at + 1)

    def peer_state(bout, at):
        return snapshotting.repository.get(snapshot_ids[bout], version=versions[bout][at])

    for bout, aggregate in enumerate(replay_peer()):
        _agree(our_state(bout, len(step_ids[bout]) - 1), aggregate)
    random = Random(1)
    moments = random.choices(
        [(bout, at) for bout, steps in enumerate(step_ids) for at in range(len(steps))], k=seeks
    )
    for moment in moments:
        _agree(our_state(*moment), peer_state(*moment))
    seeking, peer_seeking = in_turns(
        rounds,
        lambda: [our_state(*moment) for moment in moments],
        lambda: [peer_state(*moment) for moment in moments],
    )
    return {
        "events": ours,
        "fights": len(ids),
        "open": (ours / opening, theirs / peer_opening),
        "open_each": (theirs / one_by_one, theirs / peer_opening),
        "open_first": (theirs / each_first, theirs / peer_opening),
        "seek": (seeks / seeking, seeks / peer_seeking),
        "bytes": (log.stat().st_size / ours, plain.stat().st_size / theirs),
        "bytes_each": (sum(map(len, alone)) / theirs, plain.stat().st_size / theirs),
    }
