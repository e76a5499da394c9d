"""Declining a question, and what is looked at again after every command."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting, Harming
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    armor,
    damage,
    death,
    outcomes,
    questions,
    roll_changes,
    spotlight,
    triggers,
)
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import Combat


@decides(cmd.Pass)
def decline(step: OpenStep, c: cmd.Pass) -> None:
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


def settle(step: OpenStep, before: Combat) -> None:
    """The rules that hold "as soon as" something is so."""
    command = step.command
    if step.state.scene.watchful or (isinstance(command, Acting) and command.effects):
        triggers.follow(step, before)
    if names := getattr(command, "using", ()):
        roll_changes.check_all_used(step, names)
    if isinstance(command, Harming) and outcomes.speaks_of_harm(command):
        outcomes.check_all_taken(step, command)
    spotlight.refill_tokens(step)
