"""Initiative, its tie-breaks, joining a fight under way, and changing places."""

from collections.abc import Sequence
from itertools import groupby

from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.dying import check_present, check_standing
from engine.games.stand.rules.statistics import PA_PER_TURN, known, lacks, statistic
from engine.games.stand.rules.turns import (
    out_of_turn,
    start_next_turn,
    start_turn_from,
    this_round,
)
from engine.kernel.errors import Refused
from engine.kernel.messages import msg, one_of
from engine.kernel.rolls import Roll
from engine.state.stand import LEFT, STANDING, Combat

RULE = "stand.initiative"


class _Faces:
    """Each character's written faces, taken one d20 at a time."""

    def __init__(self, step: OpenStep, command: cmd.Initiative) -> None:
        self._step = step
        self._thrown: dict[str, int] = {}
        self.written: dict[str, tuple[int, ...]] = {}
        self._totals = {entrant.who: entrant.total for entrant in command.entrants}
        for entrant in command.entrants:
            if step.state.vitals[entrant.who].status == LEFT:
                check_present(step.state, entrant.who)
            if entrant.who in self.written or entrant.who in step.state.order:
                raise Refused(RULE, msg("{who} rolls initiative only once.", who=entrant.who))
            self.written[entrant.who] = entrant.faces

    def initiative(self, who: str) -> ev.InitiativeRolled:
        state, total = self._step.state, self._totals.get(who)
        if total is not None and statistic(state, who, "agi").is_unknown:
            self._thrown[who] = 1
            return ev.InitiativeRolled(who, None, None, total)
        agi = known(state, who, "agi", "total N")
        roll = self.roll(who, total, agi)
        return ev.InitiativeRolled(who, roll, agi, roll.value + agi)

    def _for_faces(self, who: str, throws: int) -> int:
        """So many throws, less the one for which a total stands."""
        return throws - (self._totals.get(who) is not None)

    def roll(self, who: str, total: int | None = None, agi: int = 0) -> Roll:
        count = self._thrown.get(who, 0)
        self._thrown[who] = count + 1
        purpose = f"tie-break {who} {count}" if count else f"initiative {who}"
        place = self._for_faces(who, count)
        faces = self.written.get(who, ())[place : place + 1] if total is None else ()
        # Writing one latecomer's face on a bare line would leave the others out of it.
        state = self._step.state
        several_late = state.order and not self.written and len(waiting(state)) > 1
        clause = "" if several_late else f"initiative {who}"
        return self._step.dice.roll(purpose, (20,), faces, clause, total=total, bonus=agi)

    def check_none_spare(self) -> None:
        for who, faces in self.written.items():
            if len(faces) > (need := self._for_faces(who, self._thrown[who])):
                raise Refused(
                    RULE,
                    msg(
                        "{who} rolls {need} d20 here, and the line gives {got}.",
                        who=who,
                        need=need,
                        got=len(faces),
                    ),
                    msg("Only those tied on both total and AGI roll again, and only at the start."),
                    clause=f"initiative {who}",
                )


def waiting(state: Combat) -> list[str]:
    """Those in the fight who have no place in the order."""
    return [w for w, v in state.vitals.items() if v.status != LEFT and w not in state.order]


@decides(cmd.Initiative)
def initiative(step: OpenStep, command: cmd.Initiative) -> None:
    faces = _Faces(step, command)
    under_way = step.state.order
    rollers = list(faces.written) if under_way and faces.written else waiting(step.state)
    if not rollers:
        raise Refused(RULE, msg("Nobody is waiting to roll initiative."))
    for who in rollers:
        step.emit(faces.initiative(who))
    if under_way:
        order = _placed(step.state, under_way, rollers)
    else:
        order = _break_ties(step, faces, sorted(rollers, key=lambda who: rank(step.state, who)))
    faces.check_none_spare()
    step.emit(ev.OrderSet(tuple(order)))
    if step.state.turn is None:
        start_next_turn(step, after=None)
    elif step.state.round_order:
        gone, rest = _split(step.state)
        later = order[order.index(step.state.turn) :]
        gone = [*(who for who in rollers if who not in later), *gone]
        _reorder_round(step, gone, [*rest, *(who for who in rollers if who in later)])


def _placed(state: Combat, order: Sequence[str], newcomers: Sequence[str]) -> list[str]:
    """Each goes after anyone still tied, and nobody else moves."""
    placed, ranks = list(order), {who: rank(state, who) for who in (*order, *newcomers)}
    for who in newcomers:
        behind = (n for n, other in enumerate(placed) if ranks[other] > ranks[who])
        placed.insert(next(behind, len(placed)), who)
    return placed


def rank(state: Combat, who: str) -> tuple[int, int]:
    sheet = state.sheets[who]
    leader = sheet.follows or who
    agi = statistic(state, leader, "agi").value
    if agi is None and any(
        other.initiative == sheet.initiative and (other.follows or other.name) != leader
        for other in state.sheets.values()
    ):
        refusal = lacks(state, leader, "agi")
        refusal.notes.append(msg("AGI settles a tie in initiative. Totals that differ need none."))
        raise refusal
    return -(sheet.initiative or 0), -(agi or 0)


def _break_ties(step: OpenStep, faces: _Faces, order: list[str]) -> list[str]:
    groups = [list(tied) for _, tied in groupby(order, lambda who: rank(step.state, who))]
    settled: list[str] = []
    while groups:
        tied = groups.pop(0)
        if len(tied) == 1:
            settled += tied
            continue
        thrown = {}
        for who in tied:
            roll = faces.roll(who)
            step.emit(ev.TieBreakRolled(who, roll))
            thrown[who] = -roll.value
        tied.sort(key=thrown.__getitem__)
        groups[:0] = [list(still) for _, still in groupby(tied, thrown.__getitem__)]
    return settled


def _split(state: Combat) -> tuple[list[str], list[str]]:
    """This round's order up to the holder of the turn, and after them."""
    order = list(this_round(state))
    at = order.index(state.turn) + 1 if state.turn else len(order)
    return order[:at], order[at:]


def _reorder_round(step: OpenStep, gone: list[str], rest: list[str]) -> None:
    """Those who are yet to act this round do so in the lasting order."""
    order = (*gone, *sorted(rest, key=step.state.order.index))
    if order != this_round(step.state):
        step.emit(ev.RoundReordered(order))


def set_initiative(step: OpenStep, who: str, total: int) -> None:
    if who not in step.state.order:
        raise out_of_turn(step.state, who)
    gone, rest = _split(step.state)
    step.emit(ev.InitiativeChanged(who, total, None))
    others = [other for other in step.state.order if other != who]
    step.emit(ev.OrderSet(tuple(_placed(step.state, others, [who])), "stand.reorder"))
    _reorder_round(step, gone, rest)


@decides(cmd.Delay)
def delay(step: OpenStep, c: cmd.Delay) -> None:
    state, who, rule = step.state, c.actor, "stand.delay"
    check_standing(state, who)
    if state.turn != who:
        if not step.loose:
            raise out_of_turn(state, who)
        step.emit(ev.TurnNoted(who, "delay"))
        return
    vitals, (gone, rest) = state.vitals[who], _split(state)
    if vitals.spent:
        message = msg("{who} has spent PA in this turn, and cannot delay it.", who=who)
        raise Refused(rule, message, about=(who, "pa"))
    if vitals.pa > PA_PER_TURN + vitals.committed:
        message = msg("{who} has extra PA in this turn, and cannot delay it.", who=who)
        raise Refused(rule, message, about=(who, "pa"))
    to_come = [each for each in rest if state.vitals[each].status == STANDING]
    other = c.other or next(iter(to_come), None)
    if other is None or other not in to_come:
        raise Refused(
            rule,
            msg("{who} can only delay until after someone who is yet to act this round.", who=who),
            msg("That leaves {names}.", names=one_of(to_come))
            if to_come
            else msg("{who} can `end` the turn.", who=who),
        )
    step.emit(ev.TurnDelayed(who, other, vitals.committed + PA_PER_TURN - vitals.pa))
    step.emit(ev.InitiativeChanged(who, state.sheets[other].initiative or 0, other, rule))
    order = [each for each in state.order if each != who]
    order.insert(order.index(other) + 1, who)
    step.emit(ev.OrderSet(tuple(order), rule))
    _reorder_round(step, gone[:-1], [*rest, who])
    start_turn_from(step, len(gone) - 1)
