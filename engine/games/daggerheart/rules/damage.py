"""Damage dice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.statistics import dice_count
from engine.kernel.dice import check_dice
from engine.kernel.rolls import Formula
from engine.state.daggerheart import Combat


class Part(NamedTuple):
    """Some of an attack's damage dice, with their final count."""

    formula: Formula
    #: One of its dice is an extra one, and the lowest is dropped.
    drop_lowest: bool = False
    #: Whether a critical adds its maximum.
    doubles: bool = True


@lru_cache(maxsize=1024)
def part(
    formula: Formula, proficiency: int, drop_lowest: bool = False, doubles: bool = True
) -> Part:
    """Proficiency is how many dice are thrown; the flat part is added once."""
    if formula.count is None:
        formula = Formula(proficiency, formula.sides, formula.flat)
    return Part(formula, drop_lowest and formula.sides > 0, doubles)


def part_of(
    state: Combat, who: str, formula: Formula, drop_lowest: bool = False, doubles: bool = True
) -> Part:
    return part(formula, dice_count(state, who, formula), drop_lowest, doubles)


def reach_of(parts: Sequence[Part], critical: bool) -> tuple[int, int]:
    """The least and the most that these dice deal."""
    _, _, (least, most), flat = _pool(*parts)
    bonus = flat + (critical_bonus(parts) if critical else 0)
    return max(0, least + bonus), max(0, most + bonus)


def critical_bonus(parts: Sequence[Part]) -> int:
    return sum([sum(p.formula.pool()) for p in parts if p.doubles])


@lru_cache(maxsize=1024)
def _pool(*parts: Part) -> tuple[tuple[Formula, ...], tuple[int, ...], tuple[int, int], int]:
    """The formulas, the dice to throw, the least and most that they count for, and the modifier."""
    # Before any is listed: each part may have a million.
    check_dice(sum((p.formula.count or 0) + p.drop_lowest for p in parts if p.formula.sides))
    sides: tuple[int, ...] = ()
    counted: tuple[int, ...] = ()
    for p in parts:
        counted += p.formula.pool()
        sides += p.formula.pool() + (p.formula.sides,) * p.drop_lowest
    formulas = tuple(p.formula for p in parts)
    return formulas, sides, (len(counted), sum(counted)), sum(each.flat for each in formulas)


def roll_damage(
    step: OpenStep,
    who: str,
    parts: Sequence[Part],
    like: ev.Weapon,
    critical: bool,
    faces: tuple[int, ...],
    total: int | None,
    horde: bool = False,
    purpose: str = "damage",
    clause: str = "damage",
) -> ev.DamageRolled:
    formulas, sides, reach, flat = _pool(*parts)
    extra = critical_bonus(parts) if critical else 0
    bonus = flat + extra
    roll = step.dice.roll(purpose, sides, faces, clause, total=total, bonus=bonus, reach=reach)
    dropped = dropped_dice(parts, roll.faces) if reach[0] < len(sides) and roll.faces else ()
    lost = sum(roll.faces[n] for n in dropped) if dropped else 0
    amount = max(0, roll.value - lost + bonus)
    rolled = ev.DamageRolled(
        who, formulas, roll, dropped, extra, amount, like.types, like.direct, horde
    )
    step.emit(rolled)
    return rolled


def dropped_dice(parts: Sequence[Part], faces: Sequence[int]) -> tuple[int, ...]:
    dropped, start = [], 0
    for p in parts:
        end = start + len(p.formula.pool()) + p.drop_lowest
        if p.drop_lowest:
            dropped.append(min(range(start, end), key=faces.__getitem__))
        start = end
    return tuple(dropped)
