"""`make bench`: every figure of docs/reference/performance.md, then all as one line of JSON."""

import json
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import scaling, simulation, starting, storage
from benchmarks.bouts import bouts
from engine.installed import game_names

#: Each figure's label and unit, and the least or the most that its ratio should be.
FIGURES = {
    "open": ("Open, verify and replay", "events/s", 8, None),
    "open_each": ("  as a log for each fight", "events/s", None, None),
    "seek": ("State at a random step", "states/s", 10, None),
    "bytes": ("Bytes on disk", "per event", None, 0.25),
    "bytes_each": ("  as a log for each fight", "per event", None, 0.25),
    "simulate": ("Simulation on one core", "events/s", 4, None),
    "two_cores": ("Two cores, against one", "fights/s", 1.7, None),
    "two_loops": ("  a plain loop in each of two processes", "a minute", None, None),
    "memory": ("Peak memory at ten times the fights", "MB", None, 1.2),
    "start": ("refight replay, against python -c pass", "ms", None, 25),
}


def _row(name, ours, other):
    label, unit, least, most = FIGURES[name]
    ratio = ours / other
    met = ratio >= least if least else ratio <= most if most else None
    target = "" if met is None else f"target {least or most}: {'met' if met else 'MISSED'}"
    print(f"  {label:39}{ours:9,.0f} against {other:7,.0f} {unit:10}{ratio:6.2f}×  {target}")
    return {"ours": round(ours, 1), "other": round(other, 1), "ratio": round(ratio, 3), "met": met}


def _system(system, events, rounds):
    fights = bouts(system, events)
    with TemporaryDirectory() as name:
        found = starting.measure(system, Path(name), rounds) | simulation.measure(fights, rounds)
        found |= storage.measure(fights, Path(name), rounds, seeks=max(1, events // 200))
    sizes = {key: found[key] for key in ("events", "fights")}
    print(f"{system}: {sizes['events']:,} events in {sizes['fights']} fights; both sides agree")
    return sizes | {name: _row(name, *found[name]) for name in FIGURES}


@click.command()
@click.option("--events", default=100_000, type=click.IntRange(1), show_default=True)
@click.option("--rounds", default=5, type=click.IntRange(1), show_default=True)
def main(events, rounds):
    results = {
        "python": platform.python_version(),
        "cores": os.cpu_count(),
        "eventsourcing": version("eventsourcing"),
    }
    results |= {system: _system(system, events, rounds) for system in game_names()}
    growth = scaling.measure(steps=max(10, events // 200), runs=min(rounds, 2))
    print("Ten times the steps")
    for what, ratio in growth.items():
        print(f"  {what:42}{ratio:5.1f}×")
    results["scaling"] = {what: round(ratio, 1) for what, ratio in growth.items()}
    print(json.dumps(results))


main()
