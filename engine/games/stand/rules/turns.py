"""Turns, PA and movement, and who is there to take a turn."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from engine.abilities import costs, standing, triggers
from engine.abilities.hooks import Happening
from engine.commands import stand as cmd
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules import conditions, hooks, skill_lines
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.dying import (
    check_present,
    check_standing,
    pass_dying_turn,
    raise_dying,
)
from engine.games.stand.rules.hooks import ROUND_ENDS, ROUND_STARTS, TURN_ENDS, TURN_STARTS
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import LEAST_STRIDE, PA_PER_TURN, known, statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.state.stand import DEAD, DYING, LEFT, STANDING, Combat, Vitals

_TURN_ACTIONS = {
    cmd.Attack,
    cmd.Move,
    cmd.Act,
    cmd.Prepare,
    cmd.Use,
    cmd.Revive,
    cmd.End,
    cmd.Delay,
}


def hand_over(state: Combat, command: Command | None) -> Command | None:
    """Someone else's turn action ends a turn that has no PA left."""
    if state.turn is None or state.vitals[state.turn].pa or state.table.loose:
        return None
    if command is None:
        return cmd.End(state.turn)
    if type(command) not in _TURN_ACTIONS:
        return None
    who = state.bodies[command.actor]  # type: ignore[attr-defined]
    # A turn that can never come to the actor is not waited for.
    if who == state.turn or who not in state.order or state.vitals[who].status != STANDING:
        return None
    return cmd.End(state.turn)


def spend_pa(step: OpenStep, who: str, cost: int, rule: str = "stand.pa") -> None:
    """Take a turn action."""
    check_standing(step.state, who)
    standing.check_free_to(MACHINE, step, who, "act")
    if step.loose:
        return
    if step.state.turn != who:
        step.breach(out_of_turn(step.state, who))
        return
    pa = step.state.vitals[who].pa
    if pa < cost:
        step.breach(
            Refused(
                rule,
                msg("{who} has {pa} PA left, and this costs {cost}.", who=who, pa=pa, cost=cost),
                msg("{who} can `end` the turn.", who=who),
                about=(who, "pa"),
                causes=partial(_where_pa_went, who, step.state.vitals[who]),
            )
        )
    if pa and cost:
        step.emit(ev.PASpent(who, min(pa, cost)))


def _where_pa_went(who: str, vitals: Vitals, earlier: Iterable[tuple[Any, Event]]) -> Iterator[Any]:
    """This turn's actions, and the reactions that it paid for.

    They are counted back from the state, since the start of the turn may only be implied.
    """
    spent, paid, owed = vitals.spent, PA_PER_TURN - vitals.pa - vitals.spent, vitals.committed
    for step, event in earlier:
        if spent <= 0 and not paid:
            return
        if getattr(event, "who", None) != who:
            continue
        if isinstance(event, ev.PASet):
            yield step
            return
        if isinstance(event, ev.PASpent) and spent > 0:
            spent -= event.amount
            yield step
        elif isinstance(event, ev.PACommitted) and owed:
            owed -= 1
        elif isinstance(event, ev.PACommitted) and paid > 0:
            paid -= 1
            yield step


def out_of_turn(state: Combat, who: str) -> Refused:
    if who not in state.order or state.turn is None:
        return Refused(
            "stand.initiative",
            msg("{who} has not rolled initiative.", who=who),
            msg("Write an `initiative` line first, with each name and its d20."),
        )
    return Refused(
        "stand.pa",
        msg(
            "It is {holder}'s turn, with {pa} PA left, and not {who}'s.",
            holder=state.turn,
            pa=state.vitals[state.turn].pa,
            who=who,
        ),
        msg("{holder} can act, or `end` the turn.", holder=state.turn),
    )


@decides(cmd.Move)
def move(step: OpenStep, c: cmd.Move) -> None:
    standing.check_free_to(MACHINE, step, c.actor, "move")
    per_pa = statistic(step.state, c.actor, "stride").value
    metres = known(step.state, c.actor, "stride", "move N") if c.metres is None else c.metres
    check_within("move", metres, 1, rule="stand.move")
    # Anyone goes the least stride for 1 PA, whatever their AGI.
    if metres > LEAST_STRIDE and not step.loose:
        per_pa = known(step.state, c.actor, "stride")
    try:
        spend_pa(step, c.actor, -(-metres // (per_pa or LEAST_STRIDE)), "stand.move")
    except Refused as refusal:
        if refusal.rule == "stand.move" and per_pa:
            refusal.hint = msg("{who} moves up to {n} m for each PA.", who=c.actor, n=per_pa)
        raise
    step.emit(ev.Moved(c.actor, metres, per_pa))
    skill_lines.follow(step, c.actor, c.effects)
    if hooks.in_play(step.state):
        hooks.fire(step, Happening("moves", c.actor, None, {"metres": metres}))


@decides(cmd.Act)
def act(step: OpenStep, c: cmd.Act) -> None:
    spend_pa(step, c.actor, 1)
    step.emit(ev.ActionTaken(c.actor, c.text))
    skill_lines.follow(step, c.actor, c.effects)


@decides(cmd.Revive)
def revive(step: OpenStep, c: cmd.Revive) -> None:
    state = step.state
    check_standing(state, c.actor)
    check_present(state, c.target)
    if state.vitals[c.target].status != DYING:
        raise Refused("stand.revive", msg("{who} is not Dying.", who=c.target))
    side = state.sheets[c.target].side
    if side is not None and state.sheets[c.actor].side not in (side, None):
        raise Refused(
            "stand.revive",
            msg("{who} is not an ally of {target}.", who=c.actor, target=c.target),
            msg("Only someone on the side {side} can raise them.", side=side),
        )
    spend_pa(step, c.actor, 1)
    raise_dying(step, c.target, c.actor)


@decides(cmd.End)
def end(step: OpenStep, c: cmd.End) -> None:
    state = step.state
    if state.turn == c.actor:
        if not (state.vitals[c.actor].status == STANDING and _waits(step, TURN_ENDS, c.actor)):
            _pass_turn_on(step, c.actor)
    elif step.loose:
        step.emit(ev.TurnNoted(c.actor, "end"))
    else:
        check_standing(state, c.actor)
        raise out_of_turn(state, c.actor)


def _waits(step: OpenStep, hook: str, who: str = "") -> bool:
    """Fire a bound of a turn or a round, and say whether play has to wait there for answers."""
    if not hooks.in_play(step.state):
        return False
    triggers.settle(MACHINE, step)
    hooks.fire(step, Happening(hook, who))
    if waits := bool(step.state.questions or step.state.abilities.paused):
        step.emit(ev.OrderHeld(hook))
    return waits


def go_on(step: OpenStep) -> bool:
    """From where play waited, if it did and no longer has to."""
    hook, who = step.state.held_at, step.state.turn
    if hook is None or step.state.questions:
        return False
    step.emit(ev.OrderHeld(None))
    if hook == TURN_ENDS and who:
        _pass_turn_on(step, who)
    elif hook == ROUND_STARTS or (hook == ROUND_ENDS and _start_round(step)):
        start_turn_from(step, 0)
    return True


def _pass_turn_on(step: OpenStep, who: str) -> None:
    vitals = step.state.vitals[who]
    if vitals.prepared and vitals.prepared.round < step.state.round:
        step.emit(ev.PreparationEnded(who, vitals.prepared.skill, "lapsed"))
    conditions.run_out(step, who)
    step.emit(ev.TurnEnded(who, vitals.pa))
    start_next_turn(step, after=who)


@decides(cmd.Leave)
def leave(step: OpenStep, c: cmd.Leave) -> None:
    who, holder = c.actor, step.state.turn
    check_standing(step.state, who)
    step.emit(ev.CharacterLeft(who))
    if prepared := step.state.vitals[who].prepared:
        step.emit(ev.PreparationEnded(who, prepared.skill, "lapsed"))
    if holder == who:
        _pass_turn_on(step, who)


@decides(cmd.Return)
def come_back(step: OpenStep, c: cmd.Return) -> None:
    if step.state.vitals[c.actor].status != LEFT:
        message = msg("{who} has not left the fight.", who=c.actor)
        raise Refused("stand.leave", message, about=(c.actor, "status"))
    step.emit(ev.CharacterReturned(c.actor))
    if step.state.turn is None and c.actor in step.state.order:
        start_next_turn(step, after=None)


def this_round(state: Combat) -> tuple[str, ...]:
    return state.round_order or state.order


def start_next_turn(step: OpenStep, after: str | None) -> None:
    order = this_round(step.state)
    start_turn_from(step, len(order) if after is None else order.index(after) + 1)


def start_turn_from(step: OpenStep, index: int) -> None:
    """Go down the order from this place, to the next who stands."""
    while True:
        if index == len(this_round(step.state)):
            if (step.state.round and _waits(step, ROUND_ENDS)) or not _start_round(step):
                return
            index = 0
        who = this_round(step.state)[index]
        status = step.state.vitals[who].status
        if status == STANDING:
            _start_turn(step, who)
            return
        if status == DYING:
            conditions.count_turn(step, who)
            pass_dying_turn(step, who)
            conditions.run_out(step, who)
        index += 1


def _start_round(step: OpenStep) -> bool:
    """Whether its first turn can follow at once."""
    if all(step.state.vitals[who].status in (DEAD, LEFT) for who in step.state.order):
        return False
    step.emit(ev.RoundStarted(step.state.round + 1))
    if hooks.in_play(step.state):
        costs.renew(MACHINE, step, ("round",))
    return not _waits(step, ROUND_STARTS)


def _start_turn(step: OpenStep, who: str) -> None:
    """A turn that was delayed does not begin a second time."""
    vitals = step.state.vitals[who]
    paid = min(vitals.committed, PA_PER_TURN)
    step.emit(ev.TurnStarted(who, PA_PER_TURN - paid, paid, vitals.committed - paid))
    if vitals.conditions and not vitals.delayed:
        conditions.count_turn(step, who)
    if hooks.in_play(step.state) and not vitals.delayed:
        costs.renew(MACHINE, step, ("turn",))
        triggers.settle(MACHINE, step)
        hooks.fire(step, Happening(TURN_STARTS, who))
