"""What a step learns of unknown numbers, and which values it leaves incomplete."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any

from engine.kernel.deciding import Deciding, S
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.kernel.table import (
    LEAST,
    MOST,
    BoundFound,
    ChangeLeftOut,
    Table,
    ValueCompleted,
)
from engine.kernel.unknowns import as_seen, is_incomplete


def _these(wanted: Event, earlier: Iterable[tuple[Any, Event]]) -> Iterable[Any]:
    return islice((step for step, event in earlier if event == wanted), 1)


def _against(table: Table, who: str, name: str, side: str, limit: int) -> BoundFound | None:
    """The earlier bound that this limit crosses."""
    other = table.bounds.get((who, name, MOST if side == LEAST else LEAST))
    crossed = other and (limit > other.limit if side == LEAST else limit < other.limit)
    return other if crossed else None


def fitting(step: Deciding[S], subject: object, *found: BoundFound) -> tuple[BoundFound, ...]:
    """What one outcome shows of unknown numbers, unless no values could satisfy it."""
    table = step.state.table
    for new in found:
        if earlier := _against(table, new.who, new.field, new.side, new.limit):
            message = msg(
                "No value of {subject} fits both lines: here {now}, and earlier {then}.",
                subject=subject,
                now=as_seen(new.total, new.verdict),
                then=as_seen(earlier.total, earlier.verdict),
            )
            step.contradict(Refused("core.bounds", message, causes=partial(_these, earlier)))
            return ()
    return found


def learn(step: Deciding[S], found: Iterable[BoundFound]) -> None:
    """Keep the bounds that are tighter. They follow the event whose outcome shows them."""
    for new in found:
        old = step.state.table.bounds.get((new.who, new.field, new.side))
        if not old or (new.limit > old.limit if new.side == LEAST else new.limit < old.limit):
            step.emit(new)


def check_in_bounds(
    step: Deciding[S], subject: object, who: str, name: str, value: int | None
) -> None:
    """A number that is filled in has to fit the earlier lines. None is above every number."""
    table = step.state.table
    if value is None:
        earlier = table.bounds.get((who, name, MOST))
    else:
        crossed = (_against(table, who, name, side, value) for side in (LEAST, MOST))
        earlier = next(filter(None, crossed), None)
    if earlier:
        message = msg(
            "A value of {value} for {subject} does not fit an earlier line, on which {then}.",
            subject=subject,
            value=value,
            then=as_seen(earlier.total, earlier.verdict),
        )
        step.contradict(Refused("core.bounds", message, causes=partial(_these, earlier)))


def leave_out(step: Deciding[S], who: str | None, field: str, relief: bool = False) -> None:
    """The field changes by an amount that nobody wrote down."""
    step.emit(ChangeLeftOut(who, field, relief))


def complete(step: Deciding[S], who: str | None, field: str) -> None:
    """The field's whole value is known again."""
    if is_incomplete(step.state, who, field):
        step.emit(ValueCompleted(who, field))
