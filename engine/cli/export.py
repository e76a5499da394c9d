"""Commands that hand a fight to other tools."""

import select
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import BinaryIO

import click

from engine.cli import terminal
from engine.cli.common import (
    branch_option,
    chosen_language,
    data_language,
    force_option,
    json_option,
    opened,
    shared_options,
)
from engine.cli.record import check_not_source
from engine.exporters import formats
from engine.exporters.formats import FORMATS, Export
from engine.installed import game_named, game_names, working_games
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import joined, msg, one_of
from engine.store.files import whole_file

_POLL_SECONDS = 0.1

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


@click.command("export")
@files_argument
@click.option("--to", "name", required=True, type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("-o", "--output", metavar="PATH", help="Write here, not to standard output.")
@click.option(
    "--table",
    type=click.Choice(formats.TABLE_NAMES, case_sensitive=False),
    help="What a row is (csv, parquet). By default, events.",
)
@click.option("--discord", is_flag=True, help="Cut the recap into Discord messages (markdown).")
@click.option("--player", is_flag=True, help="Leave out what only the GM may know.")
@click.option(
    "--side",
    "sides",
    multiple=True,
    metavar="NAME",
    help="As --player, for this side, where a fight names its sides. By default, the first.",
)
@click.option("--follow", is_flag=True, help="Go on as the log grows (jsonl, cloudevents).")
@force_option
@branch_option
@shared_options
def export_command(
    files: tuple[str, ...],
    name: str,
    output: str | None,
    table: str | None,
    discord: bool,
    player: bool,
    sides: tuple[str, ...],
    follow: bool,
    force: bool,
    branch: str | None,
) -> None:
    """Write a fight in another format."""
    for flag, given, honoured in (
        ("--table", table, formats.TABULAR),
        ("--discord", discord, ("markdown",)),
        ("--follow", follow, formats.STREAMS),
    ):
        if given and name not in honoured:
            raise InputError(
                msg(
                    "{flag} goes with --to {formats}, not {name}.",
                    flag=flag,
                    formats=one_of(honoured),
                    name=name,
                )
            )
    player = player or bool(sides)
    if follow and player:
        raise InputError(
            msg("--follow has no players' copy: a later step can hide what an earlier one did.")
        )
    if follow:
        if len(files) > 1 or files == ("-",) or branch or output not in (None, "-"):
            raise InputError(
                msg("--follow reads every branch of one log file, and writes to standard output.")
            )
        return _follow(files[0], name)
    if output in (None, "-"):
        _check_no_terminal(name, sys.stdout.isatty())
    with ExitStack() as stack:
        fights = list(_fights(stack, files, branch))
        table, is_chosen = table or "events", bool(chosen_language())
        export = Export(fights, data_language(), player, table, discord, sides, is_chosen)
        if player:
            _say_whose(export, fights if name in formats.TABULAR else fights[:1])
        if output in (None, "-"):
            out = sys.stdout.buffer
            FORMATS[name](export, out)
            out.flush()
        else:
            check_not_source(output, *files)
            with whole_file(output, force) as file:
                _check_no_terminal(name, file.isatty())
                FORMATS[name](export, file)
    return None


def _say_whose(export: Export, fights: list[tuple[str, History]]) -> None:
    """The players' side may be a guess, which must be seen before the copy is sent."""
    captions = []
    for file, history in fights:
        try:
            caption = joined([export.audience(history).caption, "."], "")
        except InputError as error:
            raise error.at(file) from None
        captions.append(joined([file, caption], ": ") if len(fights) > 1 else caption)
    for caption in captions:
        terminal.say(caption, export.language, err=True)


def _check_no_terminal(name: str, is_terminal: bool) -> None:
    if is_terminal and name in formats.BINARY:
        raise InputError(
            msg("{name} is binary, and is not sent to a terminal. Give -o PATH.", name=name)
        )


def _fights(
    stack: ExitStack, files: Iterable[str], branch: str | None
) -> Iterator[tuple[str, History]]:
    """Each fight under a name of its own, even if a file is given twice."""
    seen: Counter[str] = Counter()
    for file in files:
        # A name that is not UTF-8 could be written in no format.
        name = file.encode(errors="replace").decode()
        seen[name] += 1
        history = stack.enter_context(opened(file, branch))._history
        yield name if seen[name] == 1 else f"{name} ({seen[name]})", history


def _follow(file: str, name: str) -> None:
    from engine.store.tail import follow

    out = sys.stdout.buffer
    try:
        formats.write_stream(name, file, follow(file, lambda: _idle(out)), out)
    finally:
        out.flush()


def _idle(out: BinaryIO) -> None:
    """Wait for the log to grow. A reader that has gone is noticed without a write."""
    out.flush()
    gone = False
    # Windows has no `poll`, and learns of it at the next write.
    with suppress(AttributeError, OSError):
        watched = select.poll()
        watched.register(out.fileno(), select.POLLERR)
        gone = any(event & (select.POLLERR | select.POLLHUP) for _, event in watched.poll(0))
    if gone:
        raise BrokenPipeError
    time.sleep(_POLL_SECONDS)


@click.command("stats")
@files_argument
@json_option
@branch_option
@shared_options
def stats_command(files: tuple[str, ...], as_json: bool, branch: str | None) -> None:
    """Count damage, hits, luck, the Spotlight, Hope and Fear."""
    from engine.cli.reports import present
    from engine.stats.report import stats

    with ExitStack() as stack:
        present(stats(_fights(stack, files, branch)), as_json)


@click.command("schema")
@click.argument("part", required=False, type=click.Choice(["event", "command", "state"]))
@click.option("--system", type=click.Choice(game_names()), help="Only this system's.")
@shared_options
def schema_command(part: str | None, system: str | None) -> None:
    """Print the JSON Schema of exported events, of commands and of state."""
    from engine.exporters.schema import PARTS, schema

    games = [game_named(system)] if system else working_games()
    terminal.show_json(schema(games, [part] if part else PARTS))
