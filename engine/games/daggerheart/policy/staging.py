"""Squares for those who have none: at the opening, and after a push or a summons.

The rules hold an unknown distance against nobody, so without squares every area would catch
everyone. Declared bands would not do, since each move voids them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import isqrt
from statistics import fmean

from engine.commands.daggerheart import Place, Square
from engine.games.daggerheart.rules.ranges import SQUARES
from engine.kernel.messages import Keyword, Message, all_of, joined, msg
from engine.simulation.tactics import Finding
from engine.state.daggerheart import FALLEN, PARTY, STANDING, UNCONSCIOUS, Combat

#: The squares between the front ranks, the default first. The free move then does what
#: `approach` does to that band.
GAPS = {"close": 4, "melee": 1, "very-close": 2, "far": 8, "very-far": 14}
#: Neighbours in a formation are Very Close, and not in Melee.
_SPACING, _RANK = 2, 4
_PRESENT = (STANDING, FALLEN, UNCONSCIOUS)
_VERY_FAR = (SQUARES["far"] + 1, 2 * SQUARES["far"])
#: The least and the most squares of each band.
_SPANS = {
    band: (nearer + 1, most)
    for (band, most), nearer in zip(SQUARES.items(), (0, *SQUARES.values()), strict=False)
}

Point = tuple[int, int]
#: Someone's square, and the band that was declared to them.
Tie = tuple[Point, str]


def placings(state: Combat, distance: str) -> list[Place]:
    left = [who for who, v in state.vitals.items() if v.square is None and v.status in _PRESENT]
    if not left:
        return []
    squares = _squares(state)
    wishes, found = _wishes(state, left, squares, GAPS[distance]), []
    declared: dict[str, dict[str, str]] = {}
    for (one, other), band in state.scene.bands.items():
        declared.setdefault(one, {})[other] = declared.setdefault(other, {})[one] = band

    def ties(who: str) -> list[Tie]:
        return [(squares[w], band) for w, band in declared.get(who, {}).items() if w in squares]

    while left:
        # Those with the least choice go first.
        who = max(left, key=lambda who: (len(ties(who)), who in declared))
        left.remove(who)
        squares[who] = _best(wishes[who], ties(who), set(squares.values()))
        found.append(Place(who, Square(*squares[who])))
    return found


def _squares(state: Combat) -> dict[str, Point]:
    present = ((who, v.square) for who, v in state.vitals.items() if v.status in _PRESENT)
    return {who: (square.x, square.y) for who, square in present if square}


def _wishes(
    state: Combat, left: Sequence[str], squares: Mapping[str, Point], gap: int
) -> dict[str, Point]:
    """Among their own side, or in ranks that face the other if none of them has a square."""
    wishes: dict[str, Point] = {}
    for is_party, away in ((True, -1), (False, 1)):
        side = {who for who in state.vitals if (state.sheets[who].side == PARTY) == is_party}
        own = [who for who in left if who in side]
        if friends := [square for who, square in squares.items() if who in side]:
            wishes |= dict.fromkeys(own, _middle(friends))
            continue
        foes = [*squares.values(), *wishes.values()]
        front = away * (max(away * x for x, _ in foes) + gap) if foes else 0
        middle, width = _middle(foes)[1] if foes else 0, max(_RANK, isqrt(len(own)))
        for n, who in enumerate(own):
            rank, file = divmod(n, width)
            abreast = min(width, len(own) - rank * width)
            y = middle + _SPACING * file - _SPACING * (abreast - 1) // 2
            wishes[who] = front + away * _SPACING * rank, y
    return wishes


def _middle(points: Sequence[Point]) -> Point:
    return round(fmean(x for x, _ in points)), round(fmean(y for _, y in points))


def _off_by(point: Point, tie: Tie) -> int:
    """How many squares it is outside the band."""
    (x, y), band = tie
    apart, (least, most) = max(abs(point[0] - x), abs(point[1] - y)), _SPANS.get(band, _VERY_FAR)
    return max(0, least - apart, apart - most)


def _best(wish: Point, ties: Sequence[Tie], taken: set[Point]) -> Point:
    """The free square that keeps best to the declared bands, and then is nearest to the wish."""
    reaches = ((_SPANS.get(band, _VERY_FAR)[1], point) for point, band in ties)
    radius, (x, y) = min(reaches, default=(0, wish))
    while True:
        box = product(range(x - radius, x + radius + 1), range(y - radius, y + radius + 1))
        if free := [point for point in box if point not in taken]:
            return min(
                free,
                key=lambda point: (
                    sum(_off_by(point, tie) for tie in ties),
                    (point[0] - wish[0]) ** 2 + (point[1] - wish[1]) ** 2,
                ),
            )
        radius += 1


def opening(state: Combat, distance: str | None) -> Finding:
    """What was assumed about where everyone starts."""
    lines = placings(state, distance) if distance else []
    placed = {line.who: (line.square.x, line.square.y) for line in lines}
    squares = _squares(state) | placed
    unkept = [
        (one, other)
        for (one, other), band in state.scene.bands.items()
        if {one, other} <= squares.keys()
        and (one in placed or other in placed)
        and (band not in GAPS or _off_by(squares[one], (squares[other], band)))
    ]
    data = {
        "distance": distance,
        "placed": [{"name": who, "x": x, "y": y} for who, (x, y) in placed.items()],
        "ranges_not_kept": [list(pair) for pair in unkept],
    }
    return Finding("opening", data, list(_said(state, distance, list(placed), unkept)))


def _said(
    state: Combat, distance: str | None, placed: Sequence[str], unkept: Sequence[tuple[str, str]]
) -> Iterator[Message]:
    if distance is None:
        yield msg("Nobody is given a position. An area catches everyone at an unknown distance.")
    elif placed and not _squares(state):
        yield msg(
            "Assumed: the sides start on a grid, in ranks, with their fronts at the distance "
            "`{band}`. --distance or `place` lines change that.",
            band=Keyword(distance),
        )
    elif placed:
        yield msg(
            "Assumed: these start among their own side, or else at the distance `{band}` from the "
            "other: {names}.",
            band=Keyword(distance),
            names=all_of(placed),
        )
    if unkept:
        pairs = joined([all_of(pair) for pair in unkept], "; ")
        yield msg("The grid does not keep the range declared between {pairs}.", pairs=pairs)
    elif any(who in pair for who in placed for pair in state.scene.bands):
        yield msg("The declared ranges come first, and are all kept.")
