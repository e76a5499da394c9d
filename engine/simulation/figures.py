"""A tally's sums as estimates, and as JSON."""

from typing import Any

from attrs import evolve

from engine.simulation import estimates
from engine.simulation.estimates import Estimate
from engine.simulation.tally import HALVES, Key, Sums

#: The kinds of figure that are true or false of a run.
SHARES = ("wins", "draws", "cut_off", "any_death", "down", "dead")

Figures = dict[Key, Estimate]


def figures(sums: Sums, runs: int, paired: bool = False, signed: str | None = None) -> Figures:
    """Only a difference, and the resource that is `signed`, can be below zero."""
    found = {}
    for key, total, squares in zip(sums.keys, sums.totals, sums.squares, strict=True):
        if key[0] not in SHARES:
            figure = estimates.mean(total, squares, runs, HALVES if key[0] == "left" else 1)
            if not paired and key[-1] != signed and figure.low is not None:
                figure = evolve(figure, low=max(0.0, figure.low))
        elif paired:
            figure = estimates.share_difference(total, squares, runs)
        else:
            figure = estimates.share(total, runs)
        found[key] = figure
    return found


def figures_json(found: Figures) -> dict[str, Any]:
    data: dict[str, Any] = {"sides": {}, "combatants": {}, "fight": {}}
    for (kind, *about), figure in found.items():
        if kind == "left":
            who, name = about
            place = data["fight"] if who is None else data["combatants"][who]
            place[str(name).replace("-", "_")] = figure.to_json()
        elif about:
            group = data["combatants" if kind in ("down", "dead") else "sides"]
            group.setdefault(about[0], {})["down" if kind == "losses" else kind] = figure.to_json()
        else:
            data[str(kind)] = figure.to_json()
    return data
