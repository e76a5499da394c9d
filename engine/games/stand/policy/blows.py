"""What a basic attack can be expected to do, by the rules' own margin table."""

from functools import lru_cache
from math import sqrt

from engine.games.stand.rules import damage
from engine.kernel.rolls import Formula
from engine.state.stand import Vitals

#: The better of two throws is about this many standard deviations above their mean.
_BETTER_OF_TWO = 0.56


def held(vitals: Vitals, resource: str) -> int:
    """A fight with an unknown number is refused before it is played out."""
    value: int = getattr(vitals, resource)
    return value


@lru_cache(maxsize=4096)
def one_hit(count: int, sides: int, flat: int, mode: str | None) -> float:
    if mode == damage.MAXIMUM:
        return count * sides + flat
    lift = _BETTER_OF_TWO * sqrt(count * (sides**2 - 1) / 12) if mode == damage.ADVANTAGE else 0
    return count * (sides + 1) / 2 + flat + lift


def hit_damage(formula: Formula, mode: str | None) -> float:
    return one_hit(len(formula.pool()), formula.sides, formula.flat, mode)


@lru_cache(maxsize=4096)
def attack_damage(lead: int, hits: int, power: int) -> float:
    """Of an undefended attack whose modifier is `lead` above the ND."""
    total = 0.0
    for face in range(1, 21):
        if face + lead >= 0 or face == 20:
            margin = max(0, face + lead)
            each = hit_damage(damage.dice_for(margin), damage.mode_for(margin, face == 20))
            total += max(0, hits * each + power)
    return total / 20
