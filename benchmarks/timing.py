"""Timing two pieces of work against each other."""

import gc
import time
from statistics import median


def seconds(work, clock, before):
    before()
    gc.collect()
    start = clock()
    # Kept until the clock is read: a reader does not throw away what it has just opened.
    _result = work()
    return clock() - start


def in_turns(rounds, *works, clock=time.process_time, before=lambda: None):
    """The seconds of each, from its median ratio to the last within a round.

    They take turns, so that a machine whose speed drifts slows all alike.
    """
    taken = [[seconds(work, clock, before) for work in works] for _ in range(rounds)]
    last = median(times[-1] for times in taken)
    return [last * median(times[n] / times[-1] for times in taken) for n in range(len(works))]
