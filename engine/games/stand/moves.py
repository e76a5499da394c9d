"""What might be done now. The deciders sort out what is legal."""

from collections.abc import Iterator
from itertools import count

from engine.commands import stand as cmd
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.statistics import HITS_BY_SPEED
from engine.kernel.offers import Offer, Pick, Unlisted
from engine.kernel.records import Command
from engine.state.stand import COUNTER, DEFENCE, FREE_ATTACK, Asked, Combat


def _is_by_hand(state: Combat, command: Command) -> bool:
    if isinstance(command, cmd.Use | cmd.Attack) and command.skill:
        declared = [skill.name for skill in state.sheets[state.bodies[command.actor]].skills]
        if command.skill not in declared:
            return True
    own = ("formula", "est_halves", "ene_halves", "effects")
    return any(getattr(command, field, None) not in (None, ()) for field in own)


UNLISTED = Unlisted(
    by_hand=_is_by_hand,
    clauses=("bonus", "metres", "text", "verdict", "crit", "marks", "kills", "avoided", "entrants"),
)
_HITS = Pick("hits", (None, *range(max(HITS_BY_SPEED.values()), 0, -1)))
_PAY = Pick("pay", (None, "est", "ene"))
_MARKS = Pick("marks", (None, 1))
_DAMAGE = Pick("damage_total", range(1, 100))
_STRUCK = (Pick("verdict", (None, "hit", "miss")), _MARKS)
_DEFENDED = (Pick("verdict", (None, "success", "failure")), _MARKS, _DAMAGE)


def offers(state: Combat) -> Iterator[Offer]:
    if state.questions:
        yield from _answers(state, state.questions[-1])
        return
    if state.turn is None or waiting(state):
        yield Offer(cmd.Initiative(), outcomes=(Pick("entrants", [_untied(state)]),))
    for who in state.vitals:
        if state.table.loose or who == state.turn:
            yield from _turn(state, who)
        yield from (Offer(cmd.Leave(who)), Offer(cmd.Return(who)))


def _untied(state: Combat) -> tuple[cmd.Entrant, ...]:
    """Totals for those who wait, none of which needs a tie-break."""
    taken = {sheet.initiative for sheet in state.sheets.values()}
    free = (total for total in count(10) if total not in taken)
    return tuple(cmd.Entrant(who, total=next(free)) for who in waiting(state))


def _answers(state: Combat, asked: Asked) -> Iterator[Offer]:
    who = asked.who
    if asked.kind == DEFENCE:
        yield Offer(cmd.Block(who), outcomes=_DEFENDED)
        yield Offer(cmd.Dodge(who), outcomes=_DEFENDED)
    elif asked.kind == COUNTER:
        yield Offer(cmd.Counter(who), (_PAY, _HITS), outcomes=_STRUCK)
    elif asked.kind == FREE_ATTACK:
        yield from _attacks(state, who)
    yield Offer(cmd.Pass(who), outcomes=(_MARKS, _DAMAGE))


def _targets(state: Combat, who: str) -> list[str]:
    """Every body, those of other sides first."""
    side = state.sheets[who].side
    return sorted(state.bodies, key=lambda body: state.sheets[state.bodies[body]].side == side)


def _attacks(state: Combat, who: str) -> Iterator[Offer]:
    picks = Pick("target", _targets(state, who)), _PAY, _HITS
    for body in (body for body, owner in state.bodies.items() if owner == who):
        yield Offer(cmd.Attack(body, ""), picks, outcomes=_STRUCK)


def _turn(state: Combat, who: str) -> Iterator[Offer]:
    yield from _attacks(state, who)
    yield from (Offer(cmd.Move(who), outcomes=(Pick("metres", (1,)),)), Offer(cmd.End(who)))
    for skill in state.sheets[who].skills:
        targets = Pick("target", [*_targets(state, who), None])
        yield Offer(cmd.Use(who, skill.name), (targets,), (Pick("in_person", (True,)),), _STRUCK)
        yield Offer(cmd.Prepare(who, skill.name))
    yield Offer(cmd.Revive(who, ""), (Pick("target", list(state.vitals)),))
    yield Offer(cmd.Delay(who), (Pick("other", [None, *state.vitals]),))
    yield Offer(cmd.Act(who, "..."))
