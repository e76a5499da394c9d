"""The export formats, by name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from attrs import frozen

from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import ENGLISH, Language, msg

if TYPE_CHECKING:
    from engine.viewer.audience import Audience


@frozen
class Export:
    """What is to be exported: fights with the names of their files, and the choices made."""

    fights: Sequence[tuple[str, History]]
    language: Language = ENGLISH
    #: Leave out what only the GM may know.
    player: bool = False
    #: One of `TABLE_NAMES`, for the formats of `TABULAR`.
    table: str = "events"
    #: Cut a recap into Discord's messages.
    discord: bool = False
    #: With `player`, where a fight names its sides: the players'.
    sides: Sequence[str] = ()
    #: Whether a page starts in `language`, whatever its browser asks for.
    is_chosen: bool = False

    def audience(self, history: History) -> "Audience":
        if self.player:
            from engine.viewer.page import players_of

            return players_of(history, self.sides)
        from engine.viewer.audience import Audience

        return Audience(history.game)

    @property
    def named(self) -> Sequence[tuple[str, History]]:
        """The fights under the names that may be shown. A file's name may give the plot away."""
        if not self.player:
            return self.fights
        return [(f"fight-{n}", history) for n, (_, history) in enumerate(self.fights, 1)]

    def only(self, format_name: str) -> History:
        if len(self.fights) != 1:
            raise InputError(msg("The format {name} holds one fight.", name=format_name))
        return self.fights[0][1]


def write_lines(lines: Iterable[str], out: BinaryIO) -> None:
    for line in lines:
        out.write(f"{line}\n".encode())


def write_stream(name: str, file: str, lines: Iterable[dict[str, Any]], out: BinaryIO) -> None:
    """Envelopes in one of `STREAMS`, each written as it comes."""
    from engine.exporters.cloud_events import cloud_events
    from engine.store.jsonl import json_line, padded

    shaped = map(padded, lines) if name == "jsonl" else cloud_events(file, lines)
    write_lines(map(json_line, shaped), out)


def _stream(name: str, export: Export, out: BinaryIO) -> None:
    from engine.store.jsonl import envelopes

    history = export.only(name)
    lines = _seen_lines(export, history) if export.player else envelopes(history)
    write_stream(name, export.named[0][0], lines, out)


def _seen_lines(export: Export, history: History) -> Iterator[dict[str, object]]:
    """Numbered afresh, since gaps would count the events that are hidden and the steps undone."""
    from engine.viewer.sight import seen_envelopes

    lines = seen_envelopes(export.audience(history), history, export.language)
    return (line | {"seq": seq, "id": line["step"]} for seq, line in enumerate(lines, 1))


def _table(name: str, export: Export, out: BinaryIO) -> None:
    from engine.exporters.tables import TABLES
    from engine.exporters.tabular import write_csv, write_parquet

    table, write = TABLES[export.table], write_csv if name == "csv" else write_parquet
    write(table.columns, table.rows(export.named, export.audience), out)


def _markdown(export: Export, out: BinaryIO) -> None:
    from engine.exporters.recap import Recap, in_messages

    history = export.only("markdown")
    lines = Recap(history, export.audience(history), export.language, export.discord).lines()
    write_lines(in_messages(lines) if export.discord else lines, out)


def _fight(export: Export, out: BinaryIO) -> None:
    from engine.script.writer import write_script

    history = export.only("fight")
    if export.player:
        from engine.exporters.players_story import players_script

        write_lines(players_script(history, export.audience(history), export.language), out)
    else:
        write_lines(write_script(history, export.language), out)


def _html(export: Export, out: BinaryIO) -> None:
    from engine.viewer.page import page

    language = export.language if export.is_chosen else None
    out.write(page(export.fights, language, export.audience(export.fights[0][1])))


FORMATS: dict[str, Callable[[Export, BinaryIO], None]] = {
    "jsonl": partial(_stream, "jsonl"),
    "cloudevents": partial(_stream, "cloudevents"),
    "csv": partial(_table, "csv"),
    "parquet": partial(_table, "parquet"),
    "markdown": _markdown,
    "fight": _fight,
    "html": _html,
}

#: The formats with one event a line, which can follow a log as it grows.
STREAMS = ("jsonl", "cloudevents")
TABULAR = ("csv", "parquet")
TABLE_NAMES = ("events", "dice", "changes", "fights")
BINARY = ("parquet",)
