"""Each side's chance of winning as the page plots it, and the step on which the fight turned."""

from itertools import pairwise
from typing import TYPE_CHECKING

from engine.kernel.messages import msg
from engine.narration.phrases import sentences
from engine.viewer.texts import Texts

if TYPE_CHECKING:
    from engine.simulation.chances import Chance, Chances


def turning_point(chances: "Chances") -> tuple[str, int] | None:
    """The side that ends ahead, and the step of its greatest gain that is never given back.

    A gain counts only where the intervals before and after it do not overlap.
    """
    from engine.simulation.estimates import share

    if not chances.steps:
        return None
    # A fight that is over has an interval of no width, which any last blow would clear.
    surest = share(chances.runs, chances.runs).low or 0
    final = chances.steps[-1].wins
    side = max(final, key=lambda each: final[each].value)
    found, greatest, floor = None, 0.0, 1.0
    for later, earlier in pairwise(reversed(chances.steps)):
        before, after = earlier.wins[side], later.wins[side]
        floor = min(floor, after.value)
        clear = later.step == earlier.step + 1 and min(after.low or 0, surest) > (before.high or 0)
        if clear and floor - before.value > greatest:
            found, greatest = (side, later.step), floor - before.value
    return found


def plotted(chances: "Chances", texts: Texts) -> dict[str, object]:
    cut_off = max((chance.cut_off for chance in chances.steps), default=0)
    method = sentences(
        msg(
            "{n} {n:run|runs} from each step, with the policy {policy} and seed {seed}.",
            n=chances.runs,
            policy=chances.policy_label,
            seed=chances.seed,
        ),
        msg("In brackets are 95% intervals."),
        cut_off > 0
        and msg(
            "Up to {n} {n:run was|runs were} cut off, and won by nobody.",
            n=round(cut_off * chances.runs),
        ),
        *chances.unplayed,
    )
    turn = turning_point(chances)
    return {
        "steps": [chance.step for chance in chances.steps],
        "sides": [
            {
                "side": side,
                "name": texts.add(label),
                "wins": [_rounded(chance, side) for chance in chances.steps],
            }
            for side, label in chances.sides.items()
        ],
        "method": texts.add(method),
        "turn": turn and {"side": turn[0], "step": turn[1]},
    }


def _rounded(chance: "Chance", side: str) -> list[float]:
    wins = chance.wins[side]
    return [round(share or 0, 4) for share in (wins.value, wins.low, wins.high)]
