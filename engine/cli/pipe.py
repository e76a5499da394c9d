"""`refight pipe`: a fight run by another program."""

import sys

import click

from engine.cli import terminal
from engine.cli.common import data_language, language, shared_options
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.session.logs import open_log
from engine.session.pipe import Pipe, read_lines
from engine.store.jsonl import json_line
from engine.store.soundness import blaming_the_file


@click.command("pipe")
@click.argument("log", required=False)
@click.option("--allow-files", is_flag=True, help="Let `import` and `include` lines read files.")
@shared_options
def pipe_command(log: str | None, allow_files: bool) -> None:
    """Run a fight for another program: one line in, one JSON line out.

    A line is a JSON command or a script line. With LOG, each step is on disk before it is
    answered, and a fight that the log holds goes on.
    """
    if log == "":
        raise InputError(msg("The name of the log is empty. Leave it out to keep no log."))
    keeper = open_log(None, log) if log else None
    try:
        terminal.report(keeper.notices if keeper else (), language())
        pipe = Pipe(keeper, data_language(), allow_files)
        resumed = [keeper.history] if keeper and keeper.history else []
        with blaming_the_file(*resumed, file=log or ""):
            for line in read_lines(sys.stdin.buffer):
                terminal.send(f"{json_line(pipe.take(line))}\n".encode())
            if last := pipe.finish():
                terminal.send(f"{json_line(last)}\n".encode())
    finally:
        if keeper:
            keeper.close()
