"""Setting a simulation up from a step of a fight, and gathering its runs."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from attrs import evolve

from engine.analysis.whatif import F, checked_options
from engine.catalogue import means
from engine.installed import game_named
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.interrupts import uninterrupted
from engine.kernel.messages import Keyword, msg, one_of
from engine.kernel.steps import Actions
from engine.kernel.table import Setting
from engine.kernel.unknowns import unknown_words
from engine.simulation.playout import Playout, Study
from engine.simulation.policies import Policy, spelled
from engine.simulation.report import Simulation
from engine.simulation.tactics import Tactics
from engine.simulation.tally import Tally
from engine.simulation.workers import Progress, tallies

_STEPS_FOR_EACH, _LEAST_LIMIT = 250, 2_000
# Windows allows a pool no more.
_MOST_JOBS = 61
_NO_DISTANCE = "none"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `simulation` has the runs that were finished, if any was."""

    def __init__(self, simulation: Simulation | None) -> None:
        super().__init__()
        self.simulation = simulation


def check_number(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            msg(
                "{name} must be a whole number from {low} to {high}, not {value}.",
                name=name,
                low=low,
                high=high,
                value=repr(value),
            )
        )


def check_sizes(n: int, jobs: int | None, executor: Executor | None) -> None:
    check_number("n", n, 1, 10**12)
    if jobs is not None:
        check_number("jobs", jobs, 1, limits.NUMBER if executor else _MOST_JOBS)


def study_of(
    history: History,
    at: int,
    seed: int | None,
    policy: str | Policy,
    limit: int | None,
    distance: str | None = None,
) -> Study:
    state = history.state_at(at)
    if lacks := list(history.game.unknowns(state)):
        error = InputError(msg("A simulation needs every number."), unknown_words(lacks))
        error.notes.append(msg("Give them with `amend` lines."))
        raise error
    seed = (history.state.table.seed or 0) if seed is None else seed
    limit = max(_LEAST_LIMIT, _STEPS_FOR_EACH * len(state.vitals)) if limit is None else limit
    check_number("seed", seed, 0, limits.SEED)
    check_number("limit", limit, 1, limits.NUMBER)
    actions = Actions(step.action for step in history.path[:at])
    distance = _distance(history.game.part(Tactics), distance)
    return Study(history.game.name, state, at, actions, seed, spelled(policy), limit, (), distance)


def _distance(tactics: Tactics, word: str | None) -> str | None:
    if word is None:
        return next(iter(tactics.distances), None)
    if not tactics.distances:
        raise InputError(msg("This system has no opening distance."))
    known = (*tactics.distances, _NO_DISTANCE)
    found = next((each for each in known if means(str(word), each)), None)
    if found is None:
        raise InputError(
            msg('There is no distance "{word}".', word=str(word)),
            msg("Give {words}.", words=one_of(map(Keyword, known))),
        )
    return None if found == _NO_DISTANCE else found


def is_over(tactics: Tactics, state: Any) -> bool:
    return len(tactics.champions(state)) < 2 and not state.questions


def _check_contested(tactics: Tactics, state: Any, at: int) -> None:
    sides = tactics.sides(state)
    if len(sides) < 2:
        raise InputError(
            msg("After step {step} only one side is in the fight: {side}.", step=at, side=side)
            if (side := sides and tactics.side_label(sides[0]))
            else msg("After step {step} nobody is in the fight.", step=at),
            msg("A simulation needs two sides. Add the other, or start later with --at."),
        )
    if is_over(tactics, state):
        raise InputError(
            msg("After step {step} the fight is over: no two sides are standing.", step=at),
            msg("Start from an earlier step with --at."),
        )


def _changes(history: History, state: Any, options: Mapping[str, str | int]) -> tuple[Setting, ...]:
    chosen = checked_options(history.game, options)
    if chosen and chosen.items() <= state.table.options.items():
        raise InputError(
            msg("The fight has these rulings already, so there is nothing to compare.")
        )
    return tuple(Setting(*pair) for pair in chosen.items())


def simulate(
    history: History,
    as_fight: Callable[[History], F],
    n: int,
    seed: int | None,
    at: int | None,
    policy: str | Policy,
    options: Mapping[str, str | int],
    limit: int | None,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
    distance: str | None,
) -> Simulation[F]:
    check_sizes(n, jobs, executor)
    at = len(history.path) if at is None else at
    study = study_of(history, at, seed, policy, limit, distance)
    _check_contested(game_named(study.system).part(Tactics), study.state, at)
    study = evolve(study, options=_changes(history, study.state, options))
    # A policy that cannot be loaded is found before any worker starts.
    Playout(study)
    opening, total = tuple(history.path[:at]), Tally()
    try:
        with closing(tallies([study], n, jobs, executor)) as chunks:
            for _, tally in chunks:
                with uninterrupted():
                    total.merge(tally)
                if progress:
                    progress(total.runs, n)
    except KeyboardInterrupt:
        raise Interrupted(
            Simulation(as_fight, study, opening, total, n) if total.runs else None
        ) from None
    return Simulation(as_fight, study, opening, total, n)
