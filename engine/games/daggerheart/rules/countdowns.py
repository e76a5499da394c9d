"""Countdowns, standard and dynamic."""

from attrs import evolve

from engine.commands import daggerheart as cmd
from engine.core_rules import check_unique, check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep, decides, owned
from engine.kernel import limits
from engine.kernel.bounds import leave_out
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Roll
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, Combat

RULE = "dh.countdown"
#: (success, tone) -> ticks
_DYNAMIC = {
    "progress": {(True, FEAR): 1, (True, HOPE): 2, (True, CRITICAL): 3},
    "consequence": {(False, FEAR): 3, (False, HOPE): 2, (True, FEAR): 1},
}
_DRIFT = {"increasing": 1, "decreasing": -1}


def named(state: Combat, name: str) -> ev.Countdown:
    missing = msg('There is no countdown "{name}".', name=name)
    return owned(state.scene.countdowns.values(), name, RULE, missing)


@decides(cmd.AddCountdown)
def add_countdown(step: OpenStep, c: cmd.AddCountdown) -> None:
    check_unique(c.name, step.state.scene.countdowns)
    if len(step.state.scene.countdowns) >= limits.COUNTDOWNS:
        message = msg("A fight holds at most {most} countdowns.", most=limits.COUNTDOWNS)
        raise Refused("core.limits", message)
    if c.formula and (c.drift or not c.formula.sides or c.formula.count is None):
        message = msg(
            "A countdown rolls dice such as `1d6`, and then neither increases nor decreases."
        )
        raise Refused(RULE, message)
    roll, ticks = None, c.ticks
    if ticks is not None:
        forbid(c, "roll")
    elif c.formula is None:
        raise Refused(RULE, msg("A countdown needs its number, or `dice` to roll for it."))
    elif c.idle and not c.roll:
        ticks = max(1, sum(c.formula.pool()) + c.formula.flat)
    else:
        roll, ticks = _rolled(step, c.name, c.formula, c.roll, "roll")
    start = ticks if c.start is None else c.start
    check_within("countdown", ticks, 1, max(1, start), RULE)
    loop = c.loop or bool(c.drift)
    clock = ev.Countdown(c.name, ticks, start, c.pace, loop, c.idle, c.drift, c.formula)
    step.emit(ev.CountdownSet(clock, roll=roll))


def _rolled(
    step: OpenStep, name: str, formula: Formula, faces: tuple[int, ...], clause: str
) -> tuple[Roll, int]:
    roll = step.dice.roll(f"countdown {name}", formula.pool(), faces, clause)
    return roll, max(1, roll.value + formula.flat)


@decides(cmd.GmTick)
def gm_tick(step: OpenStep, c: cmd.GmTick) -> None:
    clock = named(step.state, c.name)
    if clock.idle and clock.formula:
        start(step, clock.name)
        clock = named(step.state, c.name)
    if c.amount < 0:
        check_within("tick", c.amount, clock.ticks - clock.start, rule=RULE)
    tick(step, clock.name, c.amount)


def start(step: OpenStep, name: str, ticks: int | None = None) -> None:
    """Set an idle or finished countdown running. One that is running runs on."""
    clock = step.state.scene.countdowns[name]
    if clock.ticks and not clock.idle:
        return
    roll = None
    if ticks is None and clock.formula:
        faces = step.take_faces(len(clock.formula.pool()))
        roll, ticks = _rolled(step, name, clock.formula, faces, step.effect_clause)
    ticks = max(1, clock.start if ticks is None else ticks)
    step.emit(ev.CountdownSet(evolve(clock, ticks=ticks, start=ticks, idle=False), roll=roll))


def tick(step: OpenStep, name: str, amount: int) -> None:
    clock = step.state.scene.countdowns[name]
    amount = min(amount, clock.ticks)
    step.emit(ev.CountdownTicked(name, amount, clock.ticks - amount))
    again = clock.start + _DRIFT[clock.drift] if clock.drift else None
    if amount and amount == clock.ticks and clock.loop and again != 0:
        start(step, name, again)


def _running(state: Combat) -> list[ev.Countdown]:
    return [clock for clock in state.scene.countdowns.values() if clock.ticks and not clock.idle]


def _ticks(clock: ev.Countdown, tone: str, success: bool) -> int:
    paces = ("action-roll", "fear-roll" if tone == FEAR else "hope-roll")
    return _DYNAMIC.get(clock.pace, {}).get((success, tone), int(clock.pace in paces))


def after_action_roll(step: OpenStep, tone: str | None, success: bool) -> None:
    """With no word of Hope or Fear, a countdown loses what it would lose either way."""
    for clock in _running(step.state):
        amounts = {_ticks(clock, each, success) for each in ([tone] if tone else [HOPE, FEAR])}
        if len(amounts) > 1:
            leave_out(step, None, "countdowns")
        if amount := min(amounts):
            tick(step, clock.name, amount)


def after_attack(step: OpenStep) -> None:
    for clock in _running(step.state):
        if clock.pace == "attack":
            tick(step, clock.name, 1)
