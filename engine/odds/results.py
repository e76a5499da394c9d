"""The chances that a report of odds holds. Every one is an exact fraction."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from attrs import frozen

from engine.kernel.rulebook import Value

K = TypeVar("K")


@frozen
class RollOdds:
    """One roll. Its `outcomes` are reckoned among the times that it is `made`."""

    kind: str
    who: str
    target: str | None
    made: Fraction
    outcomes: Mapping[str, Fraction]


@frozen
class Harm:
    """What the whole action does to one combatant, misses included."""

    #: What lands, before the rules turn it into lost health.
    damage: Mapping[int, Fraction]
    hp_lost: Mapping[int, Fraction]
    #: That they stood before it and do not after it.
    felled: Fraction
    killed: Fraction


@frozen
class FieldOdds:
    """Where a field may end. `who` is None for a field of the fight."""

    who: str | None
    field: str
    before: Value
    after: Mapping[Value, Fraction]


@frozen
class Defence:
    """The whole action, given one way of answering it."""

    rolls: tuple[RollOdds, ...]
    targets: Mapping[str, Harm]
    changes: tuple[FieldOdds, ...]


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction())


def gathered(pairs: Iterable[tuple[K, Fraction]]) -> dict[K, Fraction]:
    """The chances of equal values added together."""
    found: dict[K, Fraction] = {}
    for value, chance in pairs:
        found[value] = found[value] + chance if value in found else chance
    return found
