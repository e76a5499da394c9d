"""Tidy tables of events, dice and changes. They hold one line of play, so sums are right."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from engine.kernel.changes import Moment, changes, moments
from engine.kernel.history import History
from engine.kernel.rulebook import Value
from engine.kernel.steps import Intent, Step
from engine.kernel.system import System
from engine.kernel.unknowns import Unknown
from engine.script.lines import write_intent
from engine.stats.figures import counter
from engine.stats.luck import average
from engine.store.jsonl import event_data, json_line

Row = tuple[Any, ...]

#: Every table starts with these. `fight` and `seq` name one event, as `seq` does in JSON Lines.
_KEY = {"fight": str, "system": str, "seq": int, "step": int, "type": str, "rule": str}
#: Fields that many events share. Each has a column beside `data`.
_COMMON = {"who": str, "target": str, "source": str, "amount": int, "total": int}


@frozen
class Table:
    #: Its columns after the key. Any of them may be empty, and none has two types.
    own: Mapping[str, type]
    of_event: Callable[[System, Step, Moment], Iterable[Row]]

    @property
    def columns(self) -> dict[str, type]:
        return {**_KEY, **self.own}

    def rows(self, fights: Iterable[tuple[str, History]]) -> Iterator[Row]:
        for name, history in fights:
            system, before = history.system, _lines_before(history)
            for step, state in history.walk():
                each = moments(system, state, step.events)
                for seq, moment in enumerate(each, before[step.id] + 1):
                    kind, rule = type(moment.event).__name__, moment.event.cites()[0]
                    for row in self.of_event(system, step, moment):
                        yield name, system.name, seq, step.number, kind, rule, *row


def _lines_before(history: History) -> dict[int, int]:
    """For each step's id, how many lines of the JSON Lines export precede it."""
    found, lines = {}, 0
    for entry in history.entries:
        if isinstance(entry, Step):
            found[entry.id] = lines
        lines += len(entry.events) if isinstance(entry, Step) else 1
    return found


def _event(system: System, step: Step, moment: Moment) -> Iterator[Row]:
    data = event_data(moment.event)
    common = [data.get(name) for name in _COMMON]
    command = write_intent(system, Intent(step.command, waiver=step.waiver))
    yield *common, step.line, step.implied, command, json_line(data)


def _dice(system: System, step: Step, moment: Moment) -> Iterator[Row]:
    for one in counter(system).thrown(moment.event, step):
        die, purpose = one.die, one.roll.purpose.split(" ")[0]
        what = one.who, purpose, one.index + 1, one.role, die.sides
        expected = None if die.face is None else average(die)
        yield *what, die.face, expected, die.source, one.replaced


def _changes(system: System, _: Step, moment: Moment) -> Iterator[Row]:
    for change in changes(system, moment.before, moment.after):
        before, after = _number(change.before), _number(change.after)
        delta = None if before is None or after is None else after - before
        texts = _text(change.before), _text(change.after)
        yield change.who, change.field.replace("-", "_"), before, after, delta, *texts


def _number(value: Value) -> float | None:
    """Always with a decimal point: a reader that has seen only integers would round a late half."""
    return float(value) if isinstance(value, int | float) else None


def _text(value: Value) -> str | None:
    if isinstance(value, Unknown):
        return str(value)
    if isinstance(value, tuple):
        return json_line(value)
    return value if isinstance(value, str) else None


TABLES = {
    "events": Table({**_COMMON, "line": int, "implied": bool, "command": str, "data": str}, _event),
    "dice": Table(
        {"who": str, "purpose": str, "die": int, "role": str, "sides": int, "face": int}
        | {"expected": float, "source": str, "replaced": bool},
        _dice,
    ),
    "changes": Table(
        {"who": str, "field": str, "before": float, "after": float, "delta": float}
        | {"before_text": str, "after_text": str},
        _changes,
    ),
}
