"""A ready base for a game's state."""

from collections.abc import Mapping
from typing import Generic, Self, TypeVar

from attrs import evolve, field, frozen

from engine.kernel.table import Table

Sheet = TypeVar("Sheet")
Vitals = TypeVar("Vitals")


@frozen
class Combat(Generic[Sheet, Vitals]):
    """Who is in the fight and how they stand. A game adds its own fields, each with a default."""

    table: Table
    #: What seldom changes, by name. Each has a `side`.
    sheets: Mapping[str, Sheet] = field(factory=dict)
    #: What the fight wears down, by name. Each has a `status`.
    vitals: Mapping[str, Vitals] = field(factory=dict)
    #: What waits for an answer. While there is any, only answers are legal.
    questions: tuple[object, ...] = ()

    def with_combatant(self, who: str, sheet: Sheet, vitals: Vitals) -> Self:
        return evolve(self, sheets={**self.sheets, who: sheet}, vitals={**self.vitals, who: vitals})

    def with_vitals(self, who: str, **changes: object) -> Self:
        changed = evolve(self.vitals[who], **changes)  # type: ignore[misc]
        return evolve(self, vitals={**self.vitals, who: changed})
