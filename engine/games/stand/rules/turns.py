"""Turns, PA and movement, and who is there to take a turn."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from engine.commands import stand as cmd
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules import effects
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.dying import (
    check_present,
    check_standing,
    pass_dying_turn,
    raise_dying,
)
from engine.games.stand.rules.statistics import LEAST_STRIDE, known, statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import Command, Event
from engine.state.stand import DEAD, DYING, LEFT, STANDING, Combat, Vitals

PA_PER_TURN = 2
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
    if pa:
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
    effects.follow(step, c.actor, c.effects)


@decides(cmd.Act)
def act(step: OpenStep, c: cmd.Act) -> None:
    spend_pa(step, c.actor, 1)
    step.emit(ev.ActionTaken(c.actor, c.text))
    effects.follow(step, c.actor, c.effects)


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
        _end_turn(step, c.actor)
        start_next_turn(step, after=c.actor)
    elif step.loose:
        step.emit(ev.TurnNoted(c.actor, "end"))
    else:
        check_standing(state, c.actor)
        raise out_of_turn(state, c.actor)


def _end_turn(step: OpenStep, who: str) -> None:
    vitals = step.state.vitals[who]
    if vitals.prepared and vitals.prepared.round < step.state.round:
        step.emit(ev.PreparationEnded(who, vitals.prepared.skill, "lapsed"))
    step.emit(ev.TurnEnded(who, vitals.pa))


@decides(cmd.Leave)
def leave(step: OpenStep, c: cmd.Leave) -> None:
    who, holder = c.actor, step.state.turn
    check_standing(step.state, who)
    step.emit(ev.CharacterLeft(who))
    if prepared := step.state.vitals[who].prepared:
        step.emit(ev.PreparationEnded(who, prepared.skill, "lapsed"))
    if holder == who:
        _end_turn(step, who)
        start_next_turn(step, after=who)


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
    order = this_round(step.state)
    while True:
        if index == len(order):
            if all(step.state.vitals[who].status in (DEAD, LEFT) for who in step.state.order):
                return
            index, order = 0, step.state.order
            step.emit(ev.RoundStarted(step.state.round + 1))
        who = order[index]
        vitals = step.state.vitals[who]
        if vitals.status == STANDING:
            paid = min(vitals.committed, PA_PER_TURN)
            step.emit(ev.TurnStarted(who, PA_PER_TURN - paid, paid, vitals.committed - paid))
            return
        if vitals.status == DYING:
            pass_dying_turn(step, who)
        index += 1
