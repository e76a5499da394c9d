"""Whether a feature or an ability is worth using, and how, as trials show it."""

from collections.abc import Iterable, Iterator, Sequence

from engine.games.daggerheart.policy import lines, repertoire
from engine.games.daggerheart.policy.answers import answer
from engine.games.daggerheart.policy.lines import Line
from engine.games.daggerheart.policy.repertoire import Usable
from engine.games.daggerheart.policy.trials import Trials
from engine.kernel.records import Command
from engine.state.daggerheart import PC, Asked

#: One pair of trials picks the ways of using an ability that get the rest of the trials.
_FIRST_TRIALS, _SHORTLIST = 2, 2


def _best(
    trials: Trials, who: str, ways: Sequence[Line], other: Command | None
) -> Iterator[tuple[float, Line]]:
    """The ways that beat the other line, each with its edge."""
    if len(ways) > _SHORTLIST:
        ways = sorted(ways, key=lambda way: -trials.edge(who, way, other, _FIRST_TRIALS))
    for way in ways[:_SHORTLIST]:
        if (edge := trials.edge(who, way, other)) > 0:
            yield edge, way


def _edge(pair: tuple[float, object]) -> float:
    return pair[0]


def action(
    trials: Trials, usables: Sequence[Usable], foes: Sequence[str], ordinary: Iterable[Command]
) -> tuple[Usable, Line] | None:
    """The best of them, if it beats the first of the `ordinary` lines that is legal."""
    state = trials.state
    able = [usable for usable in usables if not repertoire.is_kept_up(state, usable)]
    # What a PC does without a roll is not done in place of anything, so it comes first.
    free = [u for u in able if not u.passage.rolls and state.sheets[u.who].kind == PC]
    others = [usable for usable in able if usable not in free]
    return _best_action(trials, free, foes, ()) or _best_action(trials, others, foes, ordinary)


def _best_action(
    trials: Trials, usables: Sequence[Usable], foes: Sequence[str], ordinary: Iterable[Command]
) -> tuple[Usable, Line] | None:
    found: list[tuple[float, tuple[Usable, Line]]] = []
    usual: Command | None = None
    for usable in usables:
        if ways := lines.for_action(trials.state, usable, foes, every=False):
            usual = usual or trials.accepted(ordinary)
            found += ((edge, (usable, way)) for edge, way in _best(trials, usable.who, ways, usual))
    return max(found, key=_edge)[1] if found else None


def altered(trials: Trials, line: Line) -> list[Command]:
    """The line with what its roller, their allies and their foes each gain by naming on it.

    Whether one applies can hang on the roll, so the line with fewer of them follows.
    """
    found = [line]
    for usable in repertoire.alterations(trials.state, line.actor, line.targets):
        ways = lines.naming(trials.state, found[-1], usable)
        if best := list(_best(trials, usable.who, ways, found[-1])):
            found.append(max(best, key=_edge)[1])
    return [*reversed(found)]


def reply(trials: Trials, open_now: Sequence[Asked]) -> list[Command]:
    """To the first question, or to another about the same thing, as an ability beside armor."""
    state, first = trials.state, open_now[0]
    plain = answer(state, first)
    usual: Command | None = None
    found: list[tuple[float, Line]] = []
    for asked in (each for each in open_now if each.cause == first.cause):
        if ways := lines.for_question(state, asked, every=False):
            usual = usual or trials.accepted(plain)
            found += _best(trials, asked.who, ways, usual)
    return [*([max(found, key=_edge)[1]] if found else []), *plain]
