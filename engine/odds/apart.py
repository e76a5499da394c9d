"""Combatants whom an action is done with, so that the ways they fared are not multiplied out.

No figure needs two combatants' fields together. Worlds that differ only in these go on as one,
which keeps the chances of each one's vitals. In its state they have a stand-in, with the fields on
which all agree. A rule that reads any other sends the odds back, to keep everyone together.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NoReturn

from attrs import evolve, fields_dict

from engine.odds.forks import ReadsMore
from engine.odds.pools import CERTAIN
from engine.odds.results import gathered

#: Among what is read: that some rule looks back at one who was set apart.
LOOKS_BACK = "looks back"
#: For each who has a stand-in, the chance of each of their vitals.
Apart = Mapping[str, Mapping[Any, Fraction]]


class _StandIn:
    __slots__ = ()

    def _look_back(self, *_: object) -> NoReturn:
        raise ReadsMore([LOOKS_BACK])

    __getattr__ = __eq__ = __hash__ = _look_back


@cache
def _standing_in_for(cls: type) -> type:
    return type(cls.__name__, (_StandIn, cls), {"__slots__": ()})


def _stand_in(alike: Collection[Any]) -> Any:
    first, *others = alike
    own: Any = object.__new__(_standing_in_for(first.__class__))
    for name in fields_dict(type(first)):
        if all(getattr(other, name) == getattr(first, name) for other in others):
            object.__setattr__(own, name, getattr(first, name))
    return own


def with_vitals(state: Any, vitals: Mapping[str, Any]) -> Any:
    return evolve(state, vitals={**state.vitals, **vitals}) if vitals else state


def set_apart(
    ways: Sequence[tuple[Fraction, Any, Apart]], names: Iterable[str]
) -> tuple[Any, Apart]:
    """One state for several that differ only in these combatants. Each comes with its chance."""
    whole = sum((chance for chance, _, _ in ways), Fraction())
    found = {
        who: gathered(
            (vitals, chance / whole * p)
            for chance, state, apart in ways
            for own in [state.vitals[who]]
            for vitals, p in (apart[who] if isinstance(own, _StandIn) else {own: CERTAIN}).items()
        )
        for who in names
    }
    apart = {who: own for who, own in found.items() if len(own) > 1}
    return with_vitals(ways[0][1], {who: _stand_in(own) for who, own in apart.items()}), apart
