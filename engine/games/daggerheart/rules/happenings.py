"""The events of a step, as the things that triggers wait for. Each list is one happening."""

from collections.abc import Iterator, Sequence

from engine.abilities.hooks import Happening
from engine.abilities.scope import Facts
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import facts
from engine.kernel.freezing import evolve
from engine.state.daggerheart import FEAR, Combat

Each = Iterator[list[Happening]]


def of_action_roll(state: Combat, check: ev.Check, rollers: Sequence[str]) -> Each:
    """A Tag Team is one action roll."""
    known, tone = facts.of_check(state, check), check.tone
    toned = ["rolls-fear" if tone == FEAR else "rolls-hope"] if tone else []
    for hook in ("acts", *toned, "succeeds" if check.success else "fails"):
        yield [Happening(hook, who, None, known) for who in rollers]


def of_attack(state: Combat, check: ev.Check, who: str, aimed_at: Sequence[str]) -> Each:
    """Against a Difficulty, it hits all whom it is aimed at, or none."""
    each = [
        (target, r.success, facts.of_check(state, check, r))
        for r in check.results
        for target in ([r.target] if r.target else aimed_at)
    ]
    yield [Happening("hits", who, target, known) for target, hit, known in each if hit]
    yield [Happening("misses", who, target, known) for target, hit, known in each if not hit]
    for target, hit, known in each:
        yield [Happening("struck" if hit else "missed", target, who, known)]


def of_damage(state: Combat, e: ev.DamageTaken, blow: ev.Blow) -> Each:
    if e.amount != 0:
        known = facts.of_blow(state, evolve(blow, amount=e.amount))
        yield [Happening("damaged", e.who, e.source, {**known, **facts.of_severity(e.hp or 0)})]


def _hurt(state: Combat, e: ev.HPMarked, blow: ev.Blow | None) -> Facts:
    known = facts.of_blow(state, blow) if blow else {}
    return {**known, **facts.of_severity(e.amount + e.excess), "marked": e.amount}


def of_wound(state: Combat, e: ev.HPMarked, blow: ev.Blow | None) -> Each:
    yield [Happening("wounded", e.who, e.source, _hurt(state, e, blow))]
    if e.source and e.source != e.who:
        yield [Happening("wounds", e.source, e.who, _hurt(state, e, blow))]


def of_defeat(state: Combat, who: str, last: tuple[ev.HPMarked, ev.Blow | None] | None) -> Each:
    source, known = (last[0].source, _hurt(state, *last)) if last else (None, {})
    known = {**known, "down": (who,)}
    yield [Happening("defeated", who, source, known)]
    if source and source != who:
        yield [Happening("defeats", source, who, known)]
