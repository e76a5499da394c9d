"""Combatants whom an action is done with, so that the ways they fared are not multiplied out.

No figure needs two combatants' fields together. Worlds that differ only in these go on as one,
which keeps the chances of each one's vitals. In its state they have a stand-in, with the fields on
which all agree. A rule that reads any other sends the odds back, to keep everyone together.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NoReturn

from attrs import evolve, fields_dict

from engine.odds.forks import ReadsMore
from engine.odds.pools import CERTAIN
from engine.odds.results import gathered

#: Among what is read: that some rule looks back at one who was set apart.
LOOKS_BACK = "looks back"


class _StandIn:
    """A copy that a rule makes of one has no `chances`, and so looks back too."""

    __slots__ = ()
    chances: Mapping[Any, Fraction]

    def _look_back(self, *_: object) -> NoReturn:
        raise ReadsMore([LOOKS_BACK])

    __getattr__ = __eq__ = __hash__ = _look_back


@cache
def _standing_in_for(cls: type) -> type:
    return type(cls.__name__, (_StandIn, cls), {"__slots__": ("chances",)})


def _stand_in(chances: Mapping[Any, Fraction]) -> Any:
    first, *others = chances
    own: Any = object.__new__(_standing_in_for(first.__class__))
    object.__setattr__(own, "chances", chances)
    for name in fields_dict(type(first)):
        if all(getattr(other, name) == getattr(first, name) for other in others):
            object.__setattr__(own, name, getattr(first, name))
    return own


def with_vitals(state: Any, vitals: Mapping[str, Any]) -> Any:
    return evolve(state, vitals={**state.vitals, **vitals}) if vitals else state


def chances_of(vitals: Any) -> Mapping[Any, Fraction]:
    """The real vitals that these may be."""
    return vitals.chances if isinstance(vitals, _StandIn) else {vitals: CERTAIN}


def set_apart(
    ways: Sequence[tuple[Fraction, Any]], names: Iterable[str]
) -> tuple[Any, tuple[str, ...]]:
    """One state for several that differ only in these combatants, and who has a stand-in in it."""
    whole, stand_ins = sum((chance for chance, _ in ways), Fraction()), {}
    for who in names:
        chances = gathered(
            (vitals, chance / whole * p)
            for chance, state in ways
            for vitals, p in chances_of(state.vitals[who]).items()
        )
        if len(chances) > 1:
            stand_ins[who] = _stand_in(chances)
    return with_vitals(ways[0][1], stand_ins), tuple(stand_ins)
