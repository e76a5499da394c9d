"""Ways to split a throw into classes of faces that a rule cannot tell apart.

A class is one real set of faces and the chance of all those that it stands for. Which split
suits which roll is said in each system's module.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, groupby, product
from math import comb, factorial, prod
from typing import Any, NamedTuple

import icepool

from engine.kernel.messages import msg
from engine.kernel.rolls import spell_pool
from engine.odds import limits

Faces = tuple[int, ...]
Class = tuple[Faces, Fraction]
#: Classes from worst to best: where two lead to the same result, so does each between them.
Ladder = Sequence[Class]
Split = Sequence[Ladder]

SUM, BETTER_OF_TWO, DROP_LOWEST = "sum", "better of two", "drop lowest"
CERTAIN = Fraction(1)


class Handful(NamedTuple):
    """Dice of one size that give one number, to which `kept` of them add."""

    sides: int
    kept: int
    how: str = SUM

    @property
    def thrown(self) -> int:
        return self.kept + {SUM: 0, BETTER_OF_TWO: self.kept, DROP_LOWEST: 1}[self.how]

    def counted(self, faces: Faces) -> Faces:
        if self.how == BETTER_OF_TWO:
            return max(faces[: self.kept], faces[self.kept :], key=sum)
        return tuple(sorted(faces)[-self.kept :])

    def die(self) -> Any:
        one = icepool.d(self.sides)
        if self.how == DROP_LOWEST:
            return _without_lowest(self.thrown, self.sides)
        return (self.kept @ one).highest(2) if self.how == BETTER_OF_TWO else self.kept @ one


def _without_lowest(dice: int, sides: int) -> Any:
    """Counted for each lowest face. icepool's `highest` takes many seconds over a large pool."""
    ways: Counter[int] = Counter()
    all_higher: Counter[int] = Counter()
    for lowest in range(sides, 0, -1):
        none_lower = _sums(dice, lowest, sides)
        ways.update({total - lowest: n for total, n in (none_lower - all_higher).items()})
        all_higher = none_lower
    return icepool.Die(ways)


def _sums(dice: int, low: int, high: int) -> Counter[int]:
    """In how many ways dice with the faces from `low` to `high` come to each total."""
    ways, gap = [1], [0] * (high - low)
    for _ in range(dice):
        running = [0, *accumulate([*gap, *ways, *gap])]
        ways = [up - down for down, up in zip(running, running[len(gap) + 1 :], strict=False)]
    return Counter(dict(enumerate(ways, dice * low)))


def summed(sides: Iterable[int]) -> tuple[Handful, ...]:
    return tuple(Handful(size, len(list(same))) for size, same in groupby(sides))


def kept_of(pool: Sequence[Handful], faces: Faces) -> Faces:
    """The faces that count."""
    kept: Faces = ()
    for handful in pool:
        kept, faces = kept + handful.counted(faces[: handful.thrown]), faces[handful.thrown :]
    return kept


def chances(die: Any) -> dict[Any, Fraction]:
    return {outcome: Fraction(n, die.denominator()) for outcome, n in die.items() if n}


@lru_cache(maxsize=256)
def totals(pool: tuple[Handful, ...]) -> dict[int, Fraction]:
    """The chance of each total."""
    sides = [handful.sides for handful in pool for _ in range(handful.thrown)]
    if len(sides) > limits.DICE or sum(h.kept * (h.sides - 1) for h in pool) >= limits.TOTALS:
        raise limits.OverLimit(
            msg(
                "Exact odds take a pool of up to {most} dice and {totals} totals, and not {dice}.",
                most=limits.DICE,
                totals=limits.TOTALS,
                dice=spell_pool(sides),
            )
        )
    return chances(sum((n @ h.die() for h, n in Counter(pool).items()), icepool.Die([0])))


@lru_cache(maxsize=256)
def by_total(pool: tuple[Handful, ...]) -> Split:
    """For a rule that reads only what the dice come to."""
    return [[(_faces_for(pool, total), chance)] for total, chance in totals(pool).items()]


def _faces_for(pool: Sequence[Handful], total: int) -> Faces:
    """Raise the dice that count one after another, and leave the others at 1."""
    spare, faces = total - sum(handful.kept for handful in pool), []
    for handful in pool:
        for index in range(handful.thrown):
            rise = min(spare, handful.sides - 1) if index < handful.kept else 0
            faces.append(1 + rise)
            spare -= rise
    return tuple(faces)


def _every(sides: Faces) -> Iterator[Faces]:
    if prod(sides) > limits.CLASSES:
        raise limits.too_much_work()
    return product(*(range(1, size + 1) for size in sides))


@lru_cache(maxsize=16)
def by_face(sides: Faces) -> Split:
    """No two throws are taken to be alike. This is right for any rule."""
    chance = Fraction(1, prod(sides))
    return [[(faces, chance)] for faces in _every(sides)]


@lru_cache(maxsize=64)
def in_any_order(pool: tuple[Handful, ...]) -> Split:
    """For a rule that reads the faces of each handful, and not which of its dice shows which."""
    if prod(comb(h.sides + h.thrown - 1, h.thrown) for h in pool) > limits.CLASSES:
        raise limits.too_much_work()
    every = prod(h.sides**h.thrown for h in pool)
    each = (combinations_with_replacement(range(1, h.sides + 1), h.thrown) for h in pool)
    return [
        [(sum(throw, ()), Fraction(prod(map(_orders, throw)), every))] for throw in product(*each)
    ]


def _orders(faces: Faces) -> int:
    return factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))


def joined_by(told: Callable[[Faces], Hashable], split: Split) -> Split:
    """One class for all those of which a rule is `told` the same."""
    found: dict[Hashable, list[Class]] = {}
    for faces, chance in (rung for ladder in split for rung in ladder):
        found.setdefault(told(faces), []).append((faces, chance))
    return [[(alike[0][0], sum((p for _, p in alike), Fraction()))] for alike in found.values()]


def rung_by_rung(split: Split) -> Split:
    """The same classes, for a rule under which a higher one may be better, worse or neither."""
    return [[rung] for ladder in split for rung in ladder]


@lru_cache(maxsize=64)
def against_a_number(sides: Faces, added: Faces = ()) -> Split:
    """For dice of which a higher last face is never worse, then dice that are added to them."""
    *others, last = sides
    each = Fraction(1, prod(sides))
    return [
        [((*first, face, *more), each * chance) for face in range(1, last + 1)]
        for first in _every(tuple(others))
        for ((more, chance),) in by_total(summed(added))
    ]


@lru_cache(maxsize=64)
def by_kind_and_sum(sides: Faces, kind: Callable[..., Hashable]) -> Split:
    """For a rule that reads `kind(*faces)`, and holds the sum against a number."""
    found: dict[Hashable, dict[int, list[Faces]]] = {}
    for faces in _every(sides):
        found.setdefault(kind(*faces), {}).setdefault(sum(faces), []).append(faces)
    return [
        [(alike[0], Fraction(len(alike), prod(sides))) for _, alike in sorted(sums.items())]
        for sums in found.values()
    ]


@lru_cache(maxsize=64)
def highest_of(count: int, sides: int) -> Split:
    """One die that stands for the best of several."""
    return [[((face,), p) for face, p in chances(icepool.d(sides).highest(count)).items()]]


def reading_only(sides: Faces, read: Sequence[int] = ()) -> Split:
    """For a throw of which only the dice at these places count, if any."""
    narrowed = tuple(size if place in read else 1 for place, size in enumerate(sides))
    return by_face(narrowed)


def each_alone(sides: Faces, result: Callable[[Faces], Hashable], in_order: bool) -> Split:
    """For like dice that each pass or fail by themselves.

    The rule sorts the faces itself: `result` is what it makes of a throw that is all one face.
    Unless the dice matter `in_order`, a class is how many fell each way.
    """
    kinds: dict[Hashable, list[int]] = {}
    for face in range(1, sides[0] + 1):
        kinds.setdefault(result((face,) * len(sides)), []).append(face)
    dice, ways = len(sides), len(kinds)
    if (ways**dice if in_order else comb(dice + ways - 1, dice)) > limits.CLASSES:
        raise limits.too_much_work()
    one = icepool.Die({alike[0]: len(alike) for alike in kinds.values()})
    throws = (
        icepool.Die([icepool.tupleize(*[one] * len(sides))])
        if in_order
        else one.pool(len(sides)).expand()
    )
    return [[(tuple(faces), chance)] for faces, chance in chances(throws).items()]
