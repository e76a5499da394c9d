"""`refight simulate`."""

import os
import sys
from contextlib import suppress
from typing import Any

import click

from engine.cli import terminal
from engine.cli.common import (
    at_option,
    branch_option,
    file_argument,
    force_option,
    json_option,
    language,
    opened,
    shared_options,
)
from engine.cli.progress import progress_bar
from engine.cli.record import check_not_source
from engine.cli.reports import present, read_options, save_as_named
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.simulation.report import Simulation, read_run, read_side
from engine.simulation.studies import Interrupted
from engine.simulation.tactics import Tactics
from engine.store.files import whole_file


@click.command("simulate")
@file_argument
@at_option
@click.option("-n", "--runs", "n", default=1000, metavar="N", help="Play it out this many times.")
@click.option("--seed", type=int, metavar="N", help="By default the fight's seed, or else 0.")
@click.option(
    "--policy",
    default="sensible",
    metavar="NAME",
    help="Who chooses the commands: sensible, random or MODULE:FUNCTION.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    help="Compare with this ruling, on the same dice.",
)
@click.option(
    "--distance", metavar="RANGE", help="How far apart the sides start, if they have no positions."
)
@click.option("--limit", type=int, metavar="STEPS", help="Cut a run off after this many steps.")
@click.option("--jobs", type=int, metavar="N", help="Share the runs among this many processes.")
@click.option("--html", "page", metavar="PATH", help="Write a page with charts.")
@click.option("-o", "--output", metavar="PATH", help="Save one run as a replay.")
@click.option(
    "--run", metavar="WHICH", help="The run to save: worst (the default), best or a number."
)
@click.option("--side", metavar="SIDE", help="Worst or best for this side, not for the party.")
@force_option
@json_option
@branch_option
@shared_options
def simulate_command(
    file: str,
    options: tuple[str, ...],
    page: str | None,
    output: str | None,
    run: str | None,
    side: str | None,
    force: bool,
    as_json: bool,
    branch: str | None,
    **settings: Any,
) -> None:
    """Play the fight out many times from any step: wins, deaths, length and what is left."""
    if output is None and (run is not None or side is not None):
        raise InputError(msg("--run and --side choose what -o saves, so they need -o."))
    check_outputs([path for path in (page, output) if path is not None], file, force)
    which = "worst" if run is None else read_run(run, settings["n"])
    look_here_for(settings["policy"])
    with opened(file, branch) as fight:
        if side is not None:
            tactics, state = (
                fight._history.game.part(Tactics),
                fight._history.state_at(settings["at"]),
            )
            read_side(tactics, tactics.sides(state), side)
        simulation, whole = _gather(fight, options=read_options(options), **settings)
        present(simulation, as_json)
        if page is not None:
            with whole_file(page, force) as written:
                written.write(simulation.html(language().code).encode())
        if output is not None and (whole or isinstance(which, str) or which <= simulation.runs):
            saved = simulation.changed or simulation
            number = saved._number(which, side)
            save_as_named(saved.run(number, lang=language().code), output, force)
            words = msg("Run {run} is saved as {file}.", run=number, file=output)
            terminal.say(words, language(), err=as_json)
        if not whole:
            raise KeyboardInterrupt


def look_here_for(policy: str) -> None:
    """A user's own policy may be a module in the current folder."""
    if ":" in policy and os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())


def check_outputs(paths: list[str], file: str, force: bool) -> None:
    """Before the runs, which may take long."""
    if "-" in paths:
        raise InputError(msg("The report goes to standard output, so give a file's name, not `-`."))
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise InputError(msg("--html and -o name the same file."))
    for path in paths:
        check_not_source(path, file)
        # A pipe or a device can be opened only once.
        if os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(path):
            with suppress(_Writable), whole_file(path, force):
                raise _Writable


class _Writable(Exception):
    """Abandons a file that could be opened."""


def _gather(fight: Fight, **settings: Any) -> tuple[Simulation, bool]:
    """The simulation, and whether it ran to its end."""
    try:
        with progress_bar(language().say(msg("Simulating"))) as progress:
            return fight.simulate(progress=progress, **settings), True
    except Interrupted as interrupted:
        if interrupted.simulation is None:
            terminal.say(msg("Interrupted before any run had ended."), language(), err=True)
            raise
        return interrupted.simulation, False
