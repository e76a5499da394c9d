"""Declining a question, and what is looked at again after every command."""

from collections.abc import Callable
from typing import Any

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting
from engine.events import daggerheart as ev
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.rules.daggerheart import (
    alterations,
    armor,
    damage,
    death,
    outcomes,
    questions,
    spotlight,
    triggers,
)
from engine.rules.daggerheart.base import Step, decides


@decides(cmd.Pass)
def decline(step: Step, c: cmd.Pass) -> None:
    asked = questions.addressed(step.state, c)
    if asked is None:
        raise Refused("core.question", msg("No question is open for {who}.", who=c.actor))
    match questions.close(step, asked, "pass"):
        case ev.ArmorOffered() as offer:
            armor.suffer(step, offer)
        case ev.TriggerOffered() as offer if offer.blow:
            damage.resume(step, offer, used=False)
        case ev.SplitOffered() as offer:
            death.split_by_default(step, offer)
        case ev.BlazeBegan():
            step.emit(ev.Died(c.actor, "dh.blaze-of-glory"))


def settled(decide: Callable[[Step, Any], None]) -> Callable[[Step, Any], None]:
    """A decider, followed by the rules that hold "as soon as" something is so."""

    def decide_and_settle(step: Step, command: Any) -> None:
        before = step.state
        decide(step, command)
        if step.state.scene.watchful or (isinstance(command, Acting) and command.effects):
            triggers.follow(step, before)
        if names := getattr(command, "using", ()):
            alterations.check_all_used(step, names)
        if outcomes.speaks_of_harm(command):
            outcomes.check_all_taken(step, command)
        spotlight.refill_tokens(step)

    return decide_and_settle
