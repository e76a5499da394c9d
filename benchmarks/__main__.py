"""`make bench`: every figure of docs/reference/performance.md, then all as one line of JSON."""

import json
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import commands, deciding, scaling, simulation, starting, storage, table
from benchmarks.bouts import bouts
from engine.installed import BUILT_IN

#: Each figure's label and unit, and the least or the most that its ratio should be.
FIGURES = {
    "open_each": ("Open, verify and replay each log", "events/s", 5, None),
    "open_first": ("  each as if it were the first", "events/s", None, None),
    "open": ("  all as branches of one log", "events/s", 8, None),
    "seek": ("State at a random step", "states/s", 10, None),
    "bytes": ("Bytes on disk", "per event", None, 0.25),
    "bytes_each": ("  as a log for each fight", "per event", None, 0.25),
    "simulate": ("Simulation on one core", "events/s", 4, None),
    "first_release": ("  against the first release", "fights/s", 1.5, None),
    "cards": ("  a step with cards, against without", "µs", None, 2.5),
    "two_cores": ("Two cores, against one", "fights/s", 1.7, None),
    "two_loops": ("  a plain loop in each of two processes", "a minute", None, None),
    "memory": ("Peak memory at ten times the fights", "MB", None, 1.2),
    "start": ("refight replay, against python -c pass", "ms", None, 25),
    "view": ("refight view, against replay", "ms", None, 3),
    "odds": ("refight odds of an area, against replay", "ms", None, 4),
    "add": ("A PC by add, against typed out", "ms", None, 2),
    "moves": ("Moves of 6 and 15, against one attack", "µs", None, 100),
}


def _row(name, ours, other):
    label, unit, least, most = FIGURES[name]
    ratio = ours / other
    met = ratio >= least if least else ratio <= most if most else None
    target = "" if met is None else f"target {least or most}: {'met' if met else 'MISSED'}"
    print(f"  {label:41}{ours:9,.0f} against {other:7,.0f} {unit:10}{ratio:6.2f}×  {target}")
    return {"ours": round(ours, 1), "other": round(other, 1), "ratio": round(ratio, 3), "met": met}


def _system(system, events, rounds, srd):
    fights = bouts(system, events)
    with TemporaryDirectory() as name:
        folder, runs = Path(name), len(fights)
        found = starting.measure(system, folder, rounds) | simulation.measure(fights, rounds)
        found |= storage.measure(fights, folder, rounds, seeks=max(1, events // 200))
        found["first_release"] = deciding.against_the_first_release(system, folder, rounds, runs)
        found["view"] = commands.view(system, folder, rounds, steps=max(50, 3 * events // 100))
        found["moves"] = deciding.moves(system, rounds)
        if system == "daggerheart":
            found["odds"] = commands.odds(folder, rounds)
            found["add"] = srd and commands.add(srd, folder, rounds)
            found["cards"] = srd and deciding.with_cards(srd, rounds, runs)
    sizes = {key: found[key] for key in ("events", "fights")}
    print(f"{system}: {sizes['events']:,} events in {sizes['fights']} fights; both sides agree")
    rows = {name: _row(name, *found[name]) for name in FIGURES if found.get(name)}
    if lacking := [name for name in found if not found[name]]:
        print(f"  Not measured, for want of --srd or of the git history: {', '.join(lacking)}")
    return sizes | rows


@click.command()
@click.option("--events", default=100_000, type=click.IntRange(1), show_default=True)
@click.option("--rounds", default=5, type=click.IntRange(1), show_default=True)
@click.option(
    "--srd",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of the SRD's JSON files, for the rows with cards.",
)
@click.option(
    "--table/--no-table", "with_table", default=True, help="Also load the table's server."
)
def main(events, rounds, srd, with_table):
    results = {
        "python": platform.python_version(),
        "cores": os.cpu_count(),
        "eventsourcing": version("eventsourcing"),
    }
    results |= {system: _system(system, events, rounds, srd) for system in BUILT_IN}
    growth = scaling.measure(steps=max(10, events // 200), runs=min(rounds, 2))
    print("Ten times the steps")
    for what, ratio in growth.items():
        print(f"  {what:42}{ratio:5.1f}×")
    results["scaling"] = {what: round(ratio, 1) for what, ratio in growth.items()}
    if with_table:
        results["table"] = table.measure()
        table.report(results["table"])
    print(json.dumps(results))


main()
