"""The dice and modifiers inside any event."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import attrs

from engine.kernel.records import Command, Event, Record
from engine.kernel.rolls import Roll

R = TypeVar("R", bound=Record)


def inside(record: Any, kind: type[R]) -> Iterator[R]:
    """Every record of a kind within this one, in the order of its fields."""
    for field in attrs.fields(type(record)):
        value = getattr(record, field.name)
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, kind):
                yield item
            elif isinstance(item, Record):
                yield from inside(item, kind)


def thrown_in(command: Command, events: Iterable[Event]) -> Iterator[tuple[Event, Roll]]:
    """Each throw of a step, with its event. A reroll is the dice that were thrown again."""
    for event in events:
        rolls = list(inside(event, Roll))
        if replaced := getattr(event, "replaced", None):
            again = {"hope": slice(1), "fear": slice(1, 2)}.get(getattr(command, "reroll_die", ""))
            new = attrs.evolve(rolls[0], dice=rolls[0].dice[again or slice(None)])
            rolls[:2] = replaced, new
        yield from ((event, roll) for roll in rolls)


def rolls_of(command: Command, events: Iterable[Event]) -> list[Roll]:
    return [roll for _, roll in thrown_in(command, events)]
