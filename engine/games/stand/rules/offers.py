"""Taking or declining an ability that was asked about."""

from attrs import evolve

from engine.abilities import choices, costs
from engine.abilities.hooks import take_up
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.events.abilities import ChoiceAsked
from engine.games.stand.rules import attacks, hooks, landing, powers, questions, roll_changes
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.harm import Told
from engine.games.stand.rules.machine import MACHINE, RULE, WORDS
from engine.games.stand.rules.power_attacks import Line
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.stand import DEAD, DEFENCE, STANDING, Asked


def take(step: OpenStep, c: Line, who: str) -> None:
    asked = questions.answer(step, who, "use")
    cause, bodies = asked.cause, step.state.bodies
    if isinstance(cause, ChoiceAsked):
        _check_bare(c, cause.name)
        named = [body if body in cause.choices else bodies[body] for body in powers.named_by(c)]
        choices.answer(MACHINE, step, cause, named)
        return
    assert cause
    call, passage = take_up(MACHINE, step, cause.offer)
    if cause.swing:
        _check_bare(c, passage.name, *["roll"] * ("reroll" in passage.ops))
        attacks.resume(step, roll_changes.take(step, cause.swing, cause.offer, powers.named_by(c)))
    elif cause.waiting:
        _check_bare(c, passage.name)
        _go_on(step, landing.take(step, cause.waiting, cause.offer, powers.named_by(c)))
    else:
        if not cause.offer.required:
            powers.aim(call, passage, c, cause.offer.targets)
        costs.pay(call, passage, again=True)
        powers.perform(call, passage, c)


def _check_bare(c: Line, name: str, *allowed: str) -> None:
    powers.check_no_attack(c, name, *allowed)
    powers.check_as_declared(c, name)
    if c.effects:
        raise Refused(RULE, msg("This answer takes no `then`."))


def _go_on(step: OpenStep, incoming: ev.Incoming) -> None:
    c = step.command
    told = Told(c.marks, c.kills) if isinstance(c, cmd.Pass) else Told()
    attacks.follow_damage(step, landing.arrive(step, incoming, told))


def decline(step: OpenStep, asked: Asked) -> None:
    if questions.default_verb(asked) != "pass":
        message = msg(
            "{who} cannot decline this part of {name}.", who=asked.who, name=asked.ability
        )
        step.out_of_order(Refused(RULE, message, msg("Answer with `use`.")))
    _go_without(step, asked)


def _go_without(step: OpenStep, asked: Asked) -> None:
    cause = asked.cause
    if isinstance(cause, ChoiceAsked):
        choices.decline(MACHINE, step, cause)
    elif cause and (swing := cause.swing):
        attacks.resume(step, evolve(swing, declined=(*swing.declined, hooks.name_of(cause.offer))))
    elif cause and (incoming := cause.waiting):
        _go_on(step, evolve(incoming, declined=(*incoming.declined, hooks.name_of(cause.offer))))


def drop_if_moot(step: OpenStep) -> bool:
    """A question that waited behind others may have lost its point meanwhile."""
    if not step.state.questions or not _is_moot(step, asked := step.state.questions[-1]):
        return False
    step.emit(ev.QuestionAnswered(asked.who, asked.kind, "lapsed"))
    _go_without(step, asked)
    return True


def _is_moot(step: OpenStep, asked: Asked) -> bool:
    status, cause = step.state.vitals[asked.who].status, asked.cause
    if isinstance(cause, ChoiceAsked):
        return False
    if cause is None:
        return status == DEAD if asked.kind == DEFENCE else status != STANDING
    call, passage = take_up(MACHINE, step, cause.offer)
    may_be_down = passage.condition or WORDS.hooks[cause.offer.hook].last_act
    return not (status == STANDING or may_be_down) or not costs.can_pay(call, passage)
