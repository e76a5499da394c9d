"""The command that turns other tools' files into script lines."""

import click

from engine.cli import terminal
from engine.cli.common import data_language, file_argument, language, shared_options
from engine.importers import scalars
from engine.importers.converting import convert
from engine.script.directives import Import


@click.command("import")
@file_argument
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--as", "new_name", metavar="NEW", help="Give the record another name.")
@click.option("--level", type=int, metavar="N", help="Make a class's PC at this level.")
@click.option("--with", "gear", metavar="NAME", multiple=True, help="Give a class's PC this gear.")
@shared_options
def import_command(
    file: str,
    names: tuple[str, ...],
    new_name: str | None,
    level: int | None,
    gear: tuple[str, ...],
) -> None:
    """Print script lines for stat blocks, sheets or chat rolls.

    What was not understood is listed on standard error.
    """
    new_name = None if new_name is None else scalars.name(new_name)
    line = Import(file, new_name=new_name, level=level, gear=gear)
    found = convert(names, line, data_language().code)
    terminal.write_data(found.script)
    terminal.report([*found.notices, *found.errors], language())
    if found.errors:
        raise click.exceptions.Exit(terminal.UNREADABLE)
