"""A history -> JSON Lines: one event a line, each in the same envelope, and nothing lost."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import frozen

from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.names import CONTROL
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.script.lines import write_intent
from engine.script.writer import names_before
from engine.store.plain import to_dict

HEAD_MOVED = "HeadMoved"
# DuckDB guesses a shape for `data` from the first 20,480 lines, and then refuses or drops what does
# not fit it. Many rare keys on one line make it take `data` as a map, which any later event fits.
PADDED_LINE = 10_000
PADDING = {f"_{n}": None for n in range(250)}


@frozen
class Envelope:
    """What every line has beside `data`."""

    seq: int
    step: int
    type: str
    rule: str
    version: int
    system: str
    id: int
    branch: str
    active: bool
    events: int
    line: int
    command: str
    action: str
    implied: bool
    #: Never null: a reader that meets only nulls at first may drop the later values.
    waived: bool
    waiver: str


def event_data(event: Event) -> dict[str, object]:
    """An event's fields, without the rule, which the envelope holds."""
    data = to_dict(event)
    del data["rule"]
    return data


def envelopes(history: History, skip: int = 0) -> Iterator[dict[str, object]]:
    """The lines of every entry after the first `skip`."""
    game, branches = history.game, history.branch_names()
    seq = history.events_in(skip)
    for entry in history.entries[skip:]:
        step = entry if isinstance(entry, Step) else history.steps[entry.to - 1]
        rows: list[tuple[str, str, int, dict[str, object]]] = [(HEAD_MOVED, "", 1, {"to": step.id})]
        how: tuple[Any, ...] = 0, "", "", False, False, ""
        if entry is step:
            rows = [
                (type(e).__name__, e.cites()[0], e.layout_version, event_data(e))
                for e in step.events
            ]
            names = partial(names_before, history, step)
            command = write_intent(game, Intent(step.command, given=step.given), names=names)
            waiver = step.waiver is not None, step.waiver or ""
            how = step.line, command, step.action, step.implied, *waiver
        where = (
            game.name,
            step.id,
            branches[step.id - 1],
            entry is step and history.is_current(step),
        )
        for kind, rule, version, data in rows:
            seq += 1
            envelope = Envelope(seq, step.number, kind, rule, version, *where, len(rows), *how)
            yield {**to_dict(envelope), "data": data}


def padded(line: dict[str, Any]) -> dict[str, object]:
    """A line as a file holds it."""
    return {**line, "data": line["data"] | PADDING} if line["seq"] == PADDED_LINE else line


def json_line(value: object, indent: int | None = None) -> str:
    """JSON that is safe on a terminal: the control characters that JSON allows are escaped too."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return CONTROL.sub(lambda c: c[0] if c[0] == "\n" else f"\\u{ord(c[0]):04x}", text)
