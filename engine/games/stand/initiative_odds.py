"""The chance of each place in a Stand fight's order.

Ties are rolled again without end, so this one line cannot be enumerated. The rule ranks each
entrant's faces, and the entrants' dice are independent.
"""

from collections import Counter
from fractions import Fraction
from typing import Any

import icepool

from engine.commands.stand import Initiative
from engine.games.stand.rules.initiative import rank, waiting
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.odds import limits
from engine.odds.forks import Forks, Run
from engine.odds.pools import CERTAIN, chances
from engine.odds.results import Defence, RollOdds, gathered
from engine.state.stand import Combat


def places(game: Game, state: Combat, intent: Intent) -> Defence:
    first = Run(Forks(game, state.table.seed, limits.Budget(limits.WORK)), state, intent, {})
    assert isinstance(intent.command, Initiative)
    if first.throw is None:
        ranks: dict[str, list[Any]] = {who: [(n,)] for n, who in enumerate(first.state.order)}
    elif intent.given or any(len(entrant.faces) > 1 for entrant in intent.command.entrants):
        raise InputError(
            msg("The odds of initiative take first faces only, unless every die is written."),
            msg("Leave out the faces that break ties."),
        )
    else:
        ranks = _ranks(first, [entrant.who for entrant in intent.command.entrants])
    alike = Counter(tuple(own) for own in ranks.values())
    found = {own: _place(own, alike - Counter([own])) for own in alike}
    rolls = (RollOdds("initiative", who, None, CERTAIN, found[tuple(ranks[who])]) for who in ranks)
    return Defence(tuple(rolls), {}, ())


def _ranks(first: Run, named: list[str]) -> dict[str, list[Any]]:
    """Each entrant's rank on each face of their die."""
    assert first.throw
    under_way = first.before.order
    rollers = named if under_way and named else waiting(first.before)
    everyone = list(dict.fromkeys([*under_way, *rollers]))
    if len(everyone) > limits.ENTRANTS:
        raise limits.OverLimit(
            msg("Exact odds place up to {most} in initiative.", most=limits.ENTRANTS)
        )
    ranks: dict[str, list[Any]] = {who: [] for who in everyone}
    for face in range(1, first.throw.sides[0] + 1):
        run = first
        while run.waits_for("initiative"):
            run = run.on((face,))
        for arrival, who in enumerate(everyone):
            # Only the opening roll breaks ties with dice. Later, the earlier to arrive is first.
            ranks[who].append((*rank(run.state, who), arrival if under_way else 0))
    return ranks


def _place(ranks: tuple[Any, ...], rivals: Counter[tuple[Any, ...]]) -> dict[str, Fraction]:
    """Those who are tied throw like dice, so each of their places is as likely as the next."""
    size, found = rivals.total() + 1, []
    for own, chance in chances(icepool.Die(ranks)).items():
        # One number counts both: `size` for each who is ahead, and 1 for each who is tied.
        others = (
            n @ icepool.Die(Counter(size * (theirs < own) + (theirs == own) for theirs in faces))
            for faces, n in rivals.items()
        )
        for count, share in chances(sum(others, icepool.Die([0]))).items():
            ahead, tied = divmod(count, size)
            found += [(ahead + 1 + n, chance * share / (tied + 1)) for n in range(tied + 1)]
    sums = gathered(found)
    return {str(place): sums.get(place, Fraction()) for place in range(1, size + 1)}
