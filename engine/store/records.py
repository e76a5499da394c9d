"""Which records a system stores, under which names, and the shapes of their fields."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.messages import msg
from engine.kernel.rolls import Roll

_SHARED = (
    "engine.kernel.",
    *("engine.commands.core", "engine.events.core"),
    *("engine.commands.abilities", "engine.events.abilities"),
)
SCALARS: Mapping[Any, str] = {int: "int", str: "str", bool: "bool"}


def stored_name(cls: type, system: str) -> str:
    """ "GAME.HitRolled", or "core.Roll" for a record that every game shares."""
    return f"{'core' if cls.__module__.startswith(_SHARED) else system}.{cls.__name__}"


@cache
def unwrap(annotation: object) -> tuple[str, Any]:
    """A field's type, one level at a time: "optional", "list", "row" or "scalar"."""
    if get_origin(annotation) is UnionType:
        (inner,) = (part for part in get_args(annotation) if part is not NoneType)
        return "optional", inner
    if get_origin(annotation) is tuple:
        return "list", get_args(annotation)[0]
    return ("scalar" if annotation in SCALARS else "row"), annotation


def parts_of(cls: type) -> list[type]:
    """The records that stand directly inside this one."""
    found = []
    for field in attrs.fields(cls):
        shape, inner = unwrap(field.type)
        while shape in ("optional", "list"):
            shape, inner = unwrap(inner)
        if shape == "row":
            found.append(inner)
    return found


@cache
def stored_records(game: Game) -> Mapping[str, type]:
    """Every command and event of a system, and every record inside them."""
    found: dict[str, type] = {}
    waiting: list[type] = [Roll, *game.deciders, *game.reducers]
    while waiting:
        cls = waiting.pop()
        if (name := stored_name(cls, game.name)) not in found:
            found[name] = cls
            waiting += parts_of(cls)
        elif found[name] is not cls:
            raise InputError(msg("The system has two records called {name}.", name=name))
    return found
