"""Rolls of which the table wrote only the total: what it meant, and faces that could give it."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.events.daggerheart import AdversaryRolled, DamageRolled, DualityRolled
from engine.events.stand import HitsDealt
from engine.games.daggerheart.rules.d20 import kept_face
from engine.games.daggerheart.rules.duality import swing, tone_of
from engine.kernel.dice import draw
from engine.kernel.records import Event
from engine.kernel.rolls import WHAT_IF, Die, Roll

_TRIES = 4000


def _stacks(state: Any) -> bool:
    return bool(state.table.options.get("help-stacks") == "on")


def meaning(event: Event, state: Any) -> object:
    """What decides how the dice add up. A total stands only while this is the same."""
    match event:
        case DualityRolled(results=(first, *_)):
            stacked = bool(event.helps) and first.edge > 0 and _stacks(state)
            return first.edge, event.d6, event.helps, stacked
        case AdversaryRolled(results=(first, *_)):
            return first.edge
        case HitsDealt():
            return event.paired
        case DamageRolled():
            return [formula.pool() for formula in event.formulas]
    return None


def faces_behind(event: Event, roll: Roll, state: Any, seed: int, action: str) -> list[Roll]:
    """Drawn faces that agree with all that the table wrote, as the rolls that they would be."""
    value = _adding(event, roll, state)

    def misses_by(faces: Sequence[int]) -> int:
        wrong_tone = bool(roll.remark) and tone_of(faces[0], faces[1]) != roll.remark
        return (0 if roll.dice_sum is None else abs(value(faces) - roll.dice_sum)) + wrong_tone

    faces = draw(seed, action, roll.purpose, roll.sides)
    for attempt in range(_TRIES):
        if not (distance := misses_by(faces)):
            return _as_rolls(event, roll, faces)
        # Two at once, since one alone often cannot keep both the sum and the higher die.
        address, tried = f"{roll.purpose} {attempt}", list(faces)
        places = [n - 1 for n in draw(seed, action, f"{address} at", (len(faces),) * 2)]
        thrown = draw(seed, action, address, tuple(roll.sides[n] for n in places))
        for place, face in zip(places, thrown, strict=True):
            tried[place] = face
        if misses_by(tried) <= distance:
            faces = tried
    return []


def _unseen(event: DualityRolled) -> list[str]:
    """The purposes of the d6s that are part of the total."""
    own = [f"d6 {event.who}"] if event.results[0].edge and not event.d6 else []
    return own + [f"help {helped.who}" for helped in event.helps if not helped.roll]


def _adding(event: Event, roll: Roll, state: Any) -> Callable[[Sequence[int]], int]:
    def value(faces: Sequence[int]) -> int:
        match event:
            case DualityRolled(results=(first, *_)):
                unseen = iter(faces[2:])
                own = event.d6.value if event.d6 else next(unseen) if first.edge else 0
                helps = [h.roll.value if h.roll else next(unseen) for h in event.helps]
                return faces[0] + faces[1] + swing(first.edge, own, helps, _stacks(state))
            case AdversaryRolled(results=(first, *_)):
                d20s = 2 if first.edge else 1
                return kept_face(faces[:d20s], first.edge) + sum(faces[d20s:])
            case HitsDealt(paired=size) if size:
                throws = [sum(faces[n : n + size]) for n in range(0, len(faces), size)]
                return sum(map(max, throws[::2], throws[1::2]))
            case DamageRolled(formulas=formulas):
                return _without_lowest(faces, roll.sides, [f.pool() for f in formulas])
        return sum(faces)

    return value


def _without_lowest(
    faces: Sequence[int], sides: tuple[int, ...], pools: list[tuple[int, ...]]
) -> int:
    spare, start, total = len(sides) - sum(map(len, pools)), 0, 0
    for pool in filter(None, pools):
        end = start + len(pool)
        drops = spare > 0 and sides[end : end + 1] == pool[:1]
        own = faces[start : end + drops]
        total += sum(own) - (min(own) if drops else 0)
        spare, start = spare - drops, end + drops
    return total


def _as_rolls(event: Event, roll: Roll, faces: Sequence[int]) -> list[Roll]:
    dice = tuple(Die(*pair, WHAT_IF) for pair in zip(roll.sides, faces, strict=True))
    if not isinstance(event, DualityRolled):
        return [Roll(roll.purpose, dice)]
    d6s = zip(_unseen(event), dice[2:], strict=True)
    return [Roll(roll.purpose, dice[:2]), *(Roll(purpose, (die,)) for purpose, die in d6s)]
