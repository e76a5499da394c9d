"""What a player's seat may send. `Seat.may_send` is the rule, and this gives its refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from engine.kernel.errors import InputError, Refused, malformed
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.seats import Seat, actor_of, is_a_choice
from engine.kernel.steps import Step
from engine.script.lines import Line
from engine.session.waiting import damage_roller

RULE = "core.seat"


def for_the_gm() -> Refused:
    return Refused(RULE, msg("Only the GM can send this."))


def not_theirs(name: str | None) -> Refused:
    if name is None:
        return for_the_gm()
    return Refused(RULE, msg("This seat does not play {who}.", who=name))


def senseless(error: Exception, is_gm: bool) -> InputError:
    """An error's own words may hold a secret, so a player learns only its kind."""
    return malformed(f"{error!r:.200}" if is_gm else type(error).__name__)


def waiting_for(who: object) -> Message:
    return msg("The table is waiting for {who}.", who=who or msg("the GM"))


def check_line(history: History, seat: Seat, line: Line) -> None:
    """A claim would tell secrets, and a mark or a waiver would bend the rules."""
    if seat.is_gm:
        return
    if not isinstance(line, Intent) or line.waiver is not None:
        raise for_the_gm()
    if line.implied or line.action or line.given:
        raise for_the_gm()
    _check_acting(history.game, history.state, seat, line)
    roller = damage_roller(history, line)
    if not seat.plays(history.game, history.state, roller):
        raise Refused(RULE, msg("This damage is for {who} to roll.", who=roller or msg("the GM")))


def _check_acting(game: Game, state: Any, seat: Seat, intent: Intent) -> None:
    for name in (actor_of(intent.command), *game.enlisted(state, intent.command)):
        if not seat.plays(game, state, name):
            raise not_theirs(name)


@contextmanager
def speaking(history: History, seat: Seat) -> Iterator[None]:
    """Meanwhile, no line can imply what is another's to say."""
    before, history.guard = (
        history.guard,
        None if seat.is_gm else partial(_guard, history.game, seat),
    )
    try:
        yield
    finally:
        history.guard = before


def _guard(game: Game, seat: Seat, state: Any, intent: Intent) -> None:
    command = intent.command
    if intent.implied:
        if is_a_choice(state, command) and not seat.may_send(game, state, command):
            actor = actor_of(command)
            raise Refused(RULE, waiting_for(actor and game.owner(state, actor)))
    elif state.questions and not (command.is_aside or game.answers(state, command)):
        asked = dict.fromkeys(question.who for question in game.questions(state))
        if not any(seat.plays(game, state, who) for who in asked):
            raise Refused(RULE, waiting_for(all_of(asked)))


def check_steps(history: History, seat: Seat, steps: list[Step]) -> None:
    """A seat takes back, or puts back, only what it could have sent."""
    for step in () if seat.is_gm else steps:
        state = history.state_after(step.parent)
        is_free = step.implied and not is_a_choice(state, step.command)
        is_own = seat.may_send(history.game, state, step.command) and step.waiver is None
        if not (is_free or is_own):
            raise Refused(RULE, msg("Step {step} is not this seat's.", step=step.number))
