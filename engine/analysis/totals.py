"""Faces for a roll of which the table wrote only the total."""

from collections.abc import Sequence

from engine.analysis.hints import AnalysisHints
from engine.kernel.dice import draw
from engine.kernel.records import Event
from engine.kernel.rolls import WHAT_IF, Die, Roll
from engine.kernel.table import GameState

_TRIES = 4000


def faces_behind(
    hints: AnalysisHints, event: Event, roll: Roll, state: GameState, seed: int, action: str
) -> list[Roll]:
    """Drawn faces that agree with all that the table wrote, as the rolls that they would be."""

    def misses_by(faces: Sequence[int]) -> int:
        wrong_remark = bool(roll.remark) and hints.remark_on(faces) not in (None, roll.remark)
        if roll.dice_sum is None:
            return wrong_remark
        return abs(hints.total_on(event, state, faces) - roll.dice_sum) + wrong_remark

    faces = draw(seed, action, roll.purpose, roll.sides)
    for attempt in range(_TRIES):
        if not (distance := misses_by(faces)):
            dice = (Die(*pair, WHAT_IF) for pair in zip(roll.sides, faces, strict=True))
            return list(hints.rolls_apart(event, Roll(roll.purpose, tuple(dice))))
        # Two at once, since one alone often cannot keep both the sum and the remark.
        address, tried = f"{roll.purpose} {attempt}", list(faces)
        places = [n - 1 for n in draw(seed, action, f"{address} at", (len(faces),) * 2)]
        thrown = draw(seed, action, address, tuple(roll.sides[n] for n in places))
        for place, face in zip(places, thrown, strict=True):
            tried[place] = face
        if misses_by(tried) <= distance:
            faces = tried
    return []
