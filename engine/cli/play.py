"""`refight play`: a fight run line by line, from a terminal or a pipe."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

import click
from attrs import evolve

from engine.cli import terminal
from engine.cli.common import language, shared_options
from engine.installed import game_names
from engine.kernel.errors import InputError
from engine.kernel.messages import msg

if TYPE_CHECKING:
    from engine.session.session import Session


@click.command("play")
@click.argument("file", required=False)
@click.option(
    "--system",
    type=click.Choice(game_names(), case_sensitive=False),
    help="Start a new fight in this system.",
)
@click.option("--log", metavar="PATH", help="Save the steps here, not beside the script.")
@click.option("--branch", metavar="NAME", help="Switch to this branch first.")
@shared_options
def play_command(file: str | None, system: str | None, log: str | None, branch: str | None) -> None:
    """Run a fight live, or step through a recorded one. A script is never written to."""
    from engine.session.logs import open_log
    from engine.session.session import Session

    with closing(open_log(file, log)) as keeper:
        session = Session(keeper, language())
        terminal.report(keeper.notices, session.language)
        if system and not session.begun:
            for problem in session.take(f"system {system}").problems:
                raise problem
        if system and system != (actual := session.history.game.name):
            message = msg("This fight is in the {system} system.", system=actual)
            raise InputError(message).at(file or str(keeper.path))
        if branch is not None:
            session.history.move(session.history.branch(branch).tip)
        terminal.show(session.opening())
        if sys.stdin and sys.stdin.isatty():
            from engine.cli.play_prompt import run_prompt

            run_prompt(session)
        else:
            _run_pipe(session)
        terminal.show(session.drop_request(), err=True)


def _run_pipe(session: "Session") -> None:
    from engine.script import blocks

    for number, text in blocks.joined(_piped_lines()):
        reply = session.take(text)
        terminal.show(reply.lines)
        for problem in reply.problems:
            # Only the log's faults name a file. No later line could be stored either.
            if problem.place.file:
                raise problem
            within = problem.place.line - 1 if "\n" in text and problem.place.line else 0
            problem.place = evolve(problem.place, file="-", line=number + within)
            terminal.report([problem], session.language)
        if reply.done:
            return


def _piped_lines() -> Iterator[str]:
    """Each line as soon as it comes, so that a program can wait for the reply."""
    from engine.script import text

    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    for data in stream:
        # PowerShell's UTF-16 cannot be cut at a newline byte.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data
        try:
            decoded = text.decode(data + stream.read() if wide else data)
        except InputError as error:
            raise InputError(error.message, error.hint).at("-") from None
        yield from text.lines(decoded.removesuffix("\n").removesuffix("\r"))
