"""What the commands that give a report share: its options, its printing and its saved fight."""

from pathlib import Path

from engine.cli import terminal
from engine.cli.common import (
    data_language,
    language,
)
from engine.exporters.formats import FORMATS, Export
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.narration.reports import Report
from engine.store.files import whole_file


def present(report: Report, as_json: bool) -> None:
    if as_json:
        terminal.show_json(report._json(language()))
    else:
        terminal.show(report._lines(language()))


def save_as_named(fight: Fight, output: str, force: bool) -> None:
    """A script for `.fight`, JSON Lines for `.jsonl`, and a binary log for any other name."""
    name = Path(output).suffix.lower().lstrip(".")
    if name in ("fight", "jsonl"):
        with whole_file(output, force) as file:
            words = data_language()
            FORMATS[name](Export([(output, fight._history)], words), file)
    else:
        fight.save(output, overwrite=force)


def read_options(pairs: tuple[str, ...]) -> dict[str, str]:
    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or name.strip() in options:
            raise InputError(msg('Give each option once, as NAME=VALUE, not "{word}".', word=pair))
        options[name.strip()] = value.strip()
    return options
