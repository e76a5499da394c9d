"""Each side's chance of winning after every step, which shows where a fight turned."""

from concurrent.futures import Executor
from contextlib import closing

from attrs import frozen

from engine.kernel.history import History
from engine.simulation.estimates import Estimate, share
from engine.simulation.playout import Playout, Study
from engine.simulation.policies import RANDOM, SENSIBLE, Policy, label_of, name_of, spelled
from engine.simulation.studies import check_sizes, is_over, study_of
from engine.simulation.tactics import Tactics
from engine.simulation.tally import Tally
from engine.simulation.workers import Progress, tallies


@frozen
class Chance:
    step: int
    #: Every side of the whole fight has an entry. Draws and runs cut off are nobody's wins.
    wins: dict[str, Estimate]
    cut_off: float


@frozen
class Chances:
    #: Each side and what to call it, which `Language.say` spells.
    sides: dict[str, object]
    #: From the end of the set-up on, for each step after which there are two sides.
    steps: tuple[Chance, ...]
    runs: int
    seed: int
    policy: str
    policy_label: object
    #: What the policy could not play.
    unplayed: tuple[object, ...] = ()


def chances(
    history: History,
    *,
    n: int = 200,
    seed: int | None = None,
    policy: str | Policy = SENSIBLE,
    limit: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Chances:
    """For the current line of play. Each figure is what `simulate` gives from that step."""
    check_sizes(n, jobs, executor)
    tactics, last = history.game.part(Tactics), len(history.path)
    first = next((step.number - 2 for step, state in history.walk() if tactics.begun(state)), None)
    first = last - tactics.begun(history.state) if first is None else first
    sides, whole = tactics.sides(history.state), study_of(history, last, seed, policy, limit)
    Playout(whole)
    found: dict[int, Chance] = {}
    studies: list[Study] = []
    for at in range(first, last + 1):
        if any(history.game.unknowns(history.state_at(at))):
            continue
        study = study_of(history, at, seed, policy, limit)
        if len(tactics.sides(study.state)) < 2:
            continue
        if is_over(tactics, study.state):
            won = {side: float(side in tactics.champions(study.state)) for side in sides}
            found[at] = Chance(at, {side: Estimate(p, p, p) for side, p in won.items()}, 0.0)
        else:
            studies.append(study)
    total = Tally()
    with closing(tallies(studies, n, jobs, executor)) as chunks:
        for index, tally in chunks:
            total.merge(tally)
            if progress:
                progress(index * n + total.runs, len(studies) * n)
            if total.runs == n:
                at, sums = studies[index].step, total.own.sums
                counts = dict(zip(sums.keys, sums.totals, strict=True))
                wins = {side: share(counts.get(("wins", side), 0), n) for side in sides}
                found[at], total = Chance(at, wins, counts["cut_off",] / n), Tally()
    name = name_of(spelled(policy))
    labels = {side: tactics.side_label(side) for side in sides}
    steps = tuple(found[at] for at in sorted(found))
    unplayed = tuple(tactics.unplayed(history.state)) if name in (SENSIBLE, RANDOM) else ()
    return Chances(labels, steps, n, whole.seed, name, label_of(name), unplayed)
