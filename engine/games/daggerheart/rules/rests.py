"""Rests, downtime moves and sessions."""

from engine.abilities import costs
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import hope, marks, tolls
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, check_in_play, decides, pc
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import known, statistic
from engine.kernel.bounds import leave_out
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import STANDING, UNCONSCIOUS, Combat

RULE = "dh.rest"
DOWNTIME_MOVES = 2
SHORT_RESTS = 3
D4 = (4,)


def tier(level: int) -> int:
    return 1 + sum(level >= first for first in (2, 5, 8))


def end_downtime(step: OpenStep) -> None:
    if step.state.scene.downtime:
        step.emit(ev.DowntimeGranted((), 0))


def moves_left(state: Combat, who: str) -> int:
    return state.scene.downtime.get(who, 0)


def _check_has_moves(step: OpenStep, who: str, count: int) -> None:
    if moves_left(step.state, who) < count:
        message = msg("{who} has no downtime move left.", who=who)
        hint = msg("`gm rest` gives two, until the next attack or action roll.")
        step.breach(Refused(RULE, message, hint))


def spend_moves(step: OpenStep, who: str, count: int, _: str) -> None:
    """On an ability."""
    _check_has_moves(step, who, count)
    if left := moves_left(step.state, who):
        step.emit(ev.DowntimeChanged(who, max(0, left - count)))


@decides(cmd.GmRest)
def rest(step: OpenStep, c: cmd.GmRest) -> None:
    long = c.length == "long"
    if not long and step.state.scene.short_rests >= SHORT_RESTS:
        message = msg("After {n} short rests in a row, the next must be long.", n=SHORT_RESTS)
        step.out_of_order(Refused(RULE, message))
    roll = None if not c.roll and step.omits("rest") else step.dice.roll("rest", D4, c.roll)
    in_play = len(step.state.pcs(STANDING, UNCONSCIOUS)) if long else 0
    step.emit(ev.RestTaken(c.length, roll, in_play))
    tolls.gain_fear(step, (roll.value if roll else 0) + in_play, RULE)
    if roll is None:
        leave_out(step, None, "fear")
    costs.renew(MACHINE, step, ("rest", "long-rest") if long else ("rest",))
    for who in step.state.pcs(UNCONSCIOUS) if long else ():
        marks.clear_hp(step, who, 1, "dh.avoid-death")
    step.emit(ev.DowntimeGranted(tuple(step.state.pcs(STANDING)), DOWNTIME_MOVES))


@decides(cmd.Downtime)
def downtime(step: OpenStep, c: cmd.Downtime) -> None:
    state, target = step.state, c.target or c.actor
    pc(state, c.actor, RULE)
    level = statistic(state, c.actor, "level").value
    check_can_act(state, c.actor)
    pc(state, target, RULE)
    check_in_play(state, target, RULE)
    _check_has_moves(step, c.actor, 1)
    if target != c.actor and c.resource not in ("hp", "armor"):
        raise Refused(RULE, msg("Only HP and armor can be cleared for an ally."))
    if c.together and c.resource != "hope":
        raise Refused(RULE, msg("Only preparing, which is `downtime hope`, is done `together`."))
    if c.together and len(state.pcs(STANDING)) < 2:
        step.out_of_order(Refused(RULE, msg("{who} has nobody to prepare with.", who=c.actor)))
    roll, amount = None, marks.ALL
    if c.resource == "hope" or state.scene.rest == "long":
        forbid(c, "roll")
    elif c.roll or not step.omits("downtime"):
        bonus = tier(known(state, c.actor, "level"))
        roll = step.dice.roll("downtime", D4, c.roll)
        amount = roll.value + bonus
    else:
        amount = 0
    step.emit(ev.DowntimeTaken(c.actor, c.resource, target, roll, level and tier(level)))
    if c.resource == "hope":
        hope.gain_hope(step, target, 2 if c.together else 1, RULE)
    elif amount:
        marks.CLEAR[c.resource](step, target, amount, RULE)
    else:
        marks.clear_some(step, target, c.resource, RULE)


@decides(cmd.GmSession)
def session(step: OpenStep, c: cmd.GmSession) -> None:
    step.emit(ev.SessionStarted())
    costs.renew(MACHINE, step, ("session",))
