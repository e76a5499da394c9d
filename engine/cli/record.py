"""Commands that write a fight: record, repair and next."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain

import click

from engine.cli import terminal
from engine.cli.common import (
    branch_option,
    data_language,
    file_argument,
    force_option,
    language,
    opened,
    shared_options,
)
from engine.kernel.errors import DamagedLog, InputError
from engine.kernel.messages import msg
from engine.script.log_signature import looks_like_log
from engine.store.files import open_pieces, whole_file


def check_not_source(output: str, *sources: str) -> None:
    """Not even --force writes over the file that is being read."""
    if os.path.exists(output) and any(
        os.path.exists(source) and os.path.samefile(source, output) for source in sources
    ):
        raise InputError(msg("The output would replace the file that it comes from.")).at(output)


@click.command("record")
@file_argument
@click.option("-o", "--output", required=True, metavar="LOG", help="The log to write.")
@force_option
@branch_option
@shared_options
def record_command(file: str, output: str, force: bool, branch: str | None) -> None:
    """Write the binary log. Nothing is written if a line is refused or a claim fails."""
    check_not_source(output, file)
    with opened(file, branch) as fight:
        if fight.failed_claims:
            return
        if output == "-":
            terminal.write_binary(fight.to_bytes())
            return
        fight.save(output, overwrite=force)
        terminal.say(
            msg(
                "{file}: {n} {n:step|steps}, head hash {hash}",
                file=output,
                n=len(fight.steps),
                hash=fight.head_hash,
            ),
            language(),
        )


@click.command("repair")
@click.argument("file", metavar="LOG")
@click.option("-o", "--output", required=True, metavar="NEW", help="The log to write.")
@force_option
@shared_options
def repair_command(file: str, output: str, force: bool) -> None:
    """Save what precedes a log's damage or torn tail. The original is left alone."""
    from engine.store.log import Log

    check_not_source(output, file)
    log, read = Log(), bytearray()
    with open_pieces(file) as rest:
        start = next(rest, b"")
        if not looks_like_log(start):
            raise InputError(msg("This is not a binary log.")).at(file)
        try:
            log.read_all(_kept(chain([start], rest), read))
        except DamagedLog as damage:
            damage.hint = None
            terminal.report([damage.at(file)], language())
        except InputError as error:
            raise error.at(file) from None
        lost = len(read) + sum(map(len, rest)) - log.frames.offset
    if not log.history or not log.history.steps:
        raise InputError(msg("No whole step precedes the damage, so nothing is saved.")).at(file)
    del read[log.frames.offset :]
    if output == "-":
        terminal.write_binary(bytes(read))
    else:
        with whole_file(output, force) as out:
            out.write(read)
    words = msg(
        "{file}: {n} {n:step|steps} saved, {lost} {lost:byte|bytes} left behind",
        file=output,
        n=len(log.history.steps),
        lost=lost,
    )
    terminal.say(words, language(), err=output == "-")


def _kept(pieces: Iterable[bytes], read: bytearray) -> Iterator[bytes]:
    for piece in pieces:
        read += piece
        yield piece


@click.command("next")
@file_argument
@branch_option
@shared_options
def next_command(file: str, branch: str | None) -> None:
    """Print the opening of a new script, with the survivors as they stand."""
    with opened(file, branch) as fight:
        terminal.write_data(fight.next_script(lang=data_language().code))
