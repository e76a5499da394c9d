"""What every system shares: the table's set-up, and the events that concern no game."""

from collections.abc import Mapping
from typing import Any, Protocol

from attrs import field

from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record


@frozen
class Setting(Record):
    """The value of one option."""

    words = ("<name:option> <choice:option-value>",)
    name: str
    choice: str


RECORD, STRICT, LOOSE = "record", "strict", "loose"
LEAST, MOST = "least", "most"


@frozen
class BoundFound(Event):
    """`total` with its `verdict` shows that a number which no sheet gives has this `limit`.

    `side` is "least" or "most".
    """

    who: str
    field: str
    side: str
    limit: int
    total: int
    verdict: str
    rule: str = "core.bounds"


@frozen
class Table:
    revision: int = 0
    title: str | None = None
    seed: int | None = None
    options: Mapping[str, str] = field(factory=dict)
    #: The tightest bound on each unknown number, by whose it is, its name and the side.
    bounds: Mapping[tuple[str, str, str], BoundFound] = field(factory=dict)
    #: The fields that miss a change which the record left out. The fight's have no owner.
    incomplete: frozenset[tuple[str | None, str]] = frozenset()
    #: Those of them that miss a change for the better, so that things may be less dire.
    relieved: frozenset[tuple[str | None, str]] = frozenset()

    @property
    def loose(self) -> bool:
        return self.options.get(RECORD) == LOOSE

    @property
    def drawing_seed(self) -> int | None:
        """The seed that draws the dice which a line lacks. A loose record invents none."""
        return None if self.loose else self.seed


#: The statuses that tools know: of one who fights on, is dead, or has left.
STANDING, DEAD, LEFT = "standing", "dead", "left"


class GameState(Protocol):
    """What the kernel needs of a game's state. Sheets have a `side`, and vitals a `status`."""

    @property
    def table(self) -> Table: ...
    @property
    def questions(self) -> tuple[Any, ...]: ...
    @property
    def sheets(self) -> Mapping[str, Any]: ...
    @property
    def vitals(self) -> Mapping[str, Any]: ...


@frozen
class RuleWaived(Event):
    """`allow` let a line break this rule."""

    waived: str
    reason: str
    rule: str = "core.allow"


@frozen
class CostFellShort(Event):
    """In a loose record, a cost under the `unpaid` rule was more than there was to pay."""

    unpaid: str
    rule: str = "core.record"


@frozen
class ChangeLeftOut(Event):
    """The field changed by an amount that the record does not give, so its value is incomplete."""

    who: str | None
    field: str
    #: Whether the change was for the better, as healing is.
    relief: bool = False
    rule: str = "core.unknown"


@frozen
class ValueCompleted(Event):
    """An incomplete field has a whole value again."""

    who: str | None
    field: str
    rule: str = "core.unknown"
