"""What damage takes from DUR and HP, by its amount or by the table's word.

A record leaves out only losses, so an incomplete value is the most that the true one can be.
"""

from typing import NamedTuple

from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.dying import check_fall
from engine.games.stand.rules.statistics import lacks
from engine.kernel.bounds import complete, leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import HARM
from engine.kernel.unknowns import Unknown, is_incomplete
from engine.state.stand import DEAD, Combat

RULE = "core.outcome"
WORDS = ("marks N", "kills")


class Told(NamedTuple):
    """A line's words for what its damage did."""

    marks: int | None = None
    kills: bool = False

    def __bool__(self) -> bool:
        return self.kills or self.marks is not None


class Span(NamedTuple):
    """The least and the most that an amount can be."""

    least: int = 0
    most: int | None = None

    @property
    def exact(self) -> int | None:
        return self.least if self.least == self.most else None

    def shown(self) -> object:
        return Unknown(*self) if self.exact is None else self.least


def damage_body(step: OpenStep, body: str, amount: int, *outcomes: str) -> None:
    """Damage to a Stand reaches its user only once DUR is gone."""
    state = step.state
    who = state.bodies[body]
    vitals = state.vitals[who]
    if vitals.status == DEAD or not amount:
        return
    dur = 0 if body == who else vitals.dur
    if dur is None:
        if vitals.hp is not None:
            raise lacks(state, body, "dur-max", *outcomes)
        step.emit(ev.DamageUndivided(who, amount))
        return
    if absorbed := min(amount, dur):
        step.emit(ev.DURAbsorbed(who, absorbed, amount - absorbed))
        if is_incomplete(state, who, "dur"):
            _leave_out(step, who, "hp")
            if absorbed == dur:
                complete(step, who, "dur")
    if amount > absorbed:
        step.emit(ev.HPLost(who, amount - absorbed))
        check_fall(step, who)


def harm(step: OpenStep, body: str, damage: Span, told: Told) -> None:
    """Apply damage of which the record may give the amount, what it did, both or neither."""
    who = step.state.bodies[body]
    if step.state.vitals[who].status == DEAD:
        return
    if told:
        _as_told(step, body, damage, told)
    elif damage.exact is not None:
        damage_body(step, body, damage.exact, *WORDS)
    else:
        if body != who and step.state.vitals[who].dur:
            _leave_out(step, who, "dur")
        if _hp_lost(step.state, body, damage).most != 0:
            _leave_out(step, who, "hp")


def _leave_out(step: OpenStep, who: str, resource: str) -> None:
    if getattr(step.state.vitals[who], resource) is not None:
        leave_out(step, who, resource)


def _dur(state: Combat, body: str) -> Span:
    """What stands between this body and its user's HP."""
    who = state.bodies[body]
    dur = 0 if body == who else state.vitals[who].dur
    return Span(0 if dur is None or is_incomplete(state, who, "dur") else dur, dur)


def _hp_lost(state: Combat, body: str, damage: Span) -> Span:
    dur = _dur(state, body)
    return Span(
        0 if dur.most is None else max(0, damage.least - dur.most),
        None if damage.most is None else max(0, damage.most - dur.least),
    )


def _whole_hp(state: Combat, who: str) -> int | None:
    return None if is_incomplete(state, who, "hp") else state.vitals[who].hp


def misfit(state: Combat, body: str, damage: Span, told: Told) -> Refused | None:
    """Why this damage cannot have done what the line says, if it cannot."""
    who, (marks, kills) = state.bodies[body], told
    lost, dur = _hp_lost(state, body, damage), _dur(state, body)
    cost = msg(
        "Damage of {damage} costs {who} {lost} HP",
        who=who,
        damage=damage.shown(),
        lost=lost.shown(),
    )
    if dur.most:
        cost = msg("{cost} after DUR {dur}", cost=cost, dur=dur.shown())
    if marks is not None:
        if marks < lost.least or (lost.most is not None and marks > lost.most):
            return Refused(RULE, msg("{cost}, not {marks}.", cost=cost, marks=marks), clause=HARM)
        lost, cost = Span(marks, marks), msg("{who} loses {n} HP here", who=who, n=marks)
    hp = _whole_hp(state, who)
    if not kills or lost.most is None or lost.most >= (1 if hp is None else hp):
        return None
    message = msg(
        "{cost}, which does not bring HP {hp} to 0.", cost=cost, hp=Unknown() if hp is None else hp
    )
    return Refused(RULE, message, about=(who, "hp"), clause=HARM)


def _as_told(step: OpenStep, body: str, damage: Span, told: Told) -> None:
    who, (marks, kills) = step.state.bodies[body], told
    check_within("marks", marks or 0, 0, rule=RULE)
    amount = damage.exact
    if refusal := misfit(step.state, body, damage, told):
        step.contradict(refusal)
        amount = None
    step.emit(ev.HarmTold(who, marks, kills))
    if amount is not None and _dur(step.state, body).exact is not None:
        damage_body(step, body, amount)
    elif marks is not None:
        _lose(step, body, marks, amount)
    elif not _is_up(step.state, who):
        raise Refused(
            RULE,
            msg("`kills` brings someone to HP 0, and {who} is Dying already.", who=who),
            msg("Write the damage or `marks N`."),
            about=(who, "hp"),
            clause=HARM,
        )
    if kills and _is_up(step.state, who):
        _bring_down(step, body)


def _is_up(state: Combat, who: str) -> bool:
    hp = state.vitals[who].hp
    return hp is None or hp > 0


def _lose(step: OpenStep, body: str, marks: int, amount: int | None) -> None:
    """So many HP are lost. Whatever else there was of the amount went to DUR."""
    who = step.state.bodies[body]
    if amount is not None and amount > marks:
        step.emit(ev.DURAbsorbed(who, amount - marks, marks))
    if marks:
        _empty_dur(step, body, marks)
        step.emit(ev.HPLost(who, marks, RULE))
        check_fall(step, who)
    elif amount is None and _dur(step.state, body).most:
        leave_out(step, who, "dur")


def _empty_dur(step: OpenStep, body: str, overflow: int) -> None:
    who, dur = step.state.bodies[body], _dur(step.state, body).exact
    if dur is None:
        step.emit(ev.DURSet(who, 0, RULE))
    elif dur:
        step.emit(ev.DURAbsorbed(who, dur, overflow))
    if body != who:
        complete(step, who, "dur")


def _bring_down(step: OpenStep, body: str) -> None:
    who = step.state.bodies[body]
    hp = _whole_hp(step.state, who)
    _empty_dur(step, body, hp or 0)
    step.emit(ev.HPSet(who, 0, RULE) if hp is None else ev.HPLost(who, hp, RULE))
    complete(step, who, "hp")
    check_fall(step, who)
