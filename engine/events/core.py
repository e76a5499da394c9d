"""Events that every system has."""

from engine.kernel.freezing import frozen
from engine.kernel.records import Event
from engine.kernel.table import (
    BoundFound,
    ChangeLeftOut,
    CostFellShort,
    RuleWaived,
    Setting,
    ValueCompleted,
)

__all__ = [
    "BoundFound",
    "ChangeLeftOut",
    "CostFellShort",
    "DamageDiceIgnored",
    "FightOpened",
    "FightTitled",
    "NoteTaken",
    "OptionSet",
    "RuleWaived",
    "RulingMade",
    "SeedSet",
    "ValueCompleted",
]


@frozen
class FightOpened(Event):
    """The fight began, with every ruling's value and the revision of the rules."""

    system: str
    revision: int
    options: tuple[Setting, ...]
    rule: str = "core.setup"


@frozen
class FightTitled(Event):
    text: str
    rule: str = "core.setup"


@frozen
class SeedSet(Event):
    seed: int
    rule: str = "core.dice"


@frozen
class OptionSet(Event):
    name: str
    choice: str
    rule: str = "core.setup"


@frozen
class NoteTaken(Event):
    text: str
    rule: str = "core.note"


@frozen
class RulingMade(Event):
    """The GM set a value. The events that follow carry the change."""

    who: str | None
    field: str
    reason: str | None
    rule: str = "core.ruling"


@frozen
class DamageDiceIgnored(Event):
    """Damage was written for an attack that hit nobody."""

    rule: str = "core.dice"
