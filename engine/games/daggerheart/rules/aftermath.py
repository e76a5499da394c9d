"""Declining a question, and what is looked at again after every command."""

from engine.abilities import choices
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting, Harming
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart.rules import (
    armor,
    blows,
    death,
    deeds,
    holds,
    openings,
    outcomes,
    questions,
    roll_changes,
    spotlight,
    triggers,
)
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import Asked, Combat


@decides(cmd.Pass)
def decline(step: OpenStep, c: cmd.Pass) -> None:
    asked = questions.addressed(step.state, c)
    if asked is None:
        raise Refused("core.question", msg("No question is open for {who}.", who=c.actor))
    if asked.offer:
        holds.decline(step, asked, asked.offer)
    else:
        _decline(step, c, asked)
    if outcomes.TAKEN_UP not in step.notes:
        forbid(c, "damage", "damage_total")


def _decline(step: OpenStep, c: cmd.Pass, asked: Asked) -> None:
    match questions.close(step, asked, "pass"):
        case ChoiceAsked() as choice:
            choices.decline(MACHINE, step, choice)
        case ev.ArmorOffered() as offer:
            armor.suffer(step, offer)
        case ev.TriggerOffered() as offer if offer.blow:
            blows.resume(step, offer, used=False)
        case ev.SplitOffered() as offer:
            death.split_by_default(step, offer)
        case ev.BlazeBegan():
            step.emit(ev.Died(c.actor, "dh.blaze-of-glory"))


def settle(step: OpenStep, before: Combat) -> None:
    """The rules that hold "as soon as" something is so."""
    command = step.command
    by_hand = isinstance(command, Acting) and command.effects
    if step.state.scene.watchful or by_hand or step.state.abilities.paused:
        triggers.follow(step, before)
        deeds.drop_unused_faces(step)
    if isinstance(command, cmd.Try | cmd.Move | cmd.Clear) or (
        isinstance(command, cmd.React) and not before.questions
    ):
        openings.check_choices(step, [])
    if names := getattr(command, "using", ()):
        roll_changes.check_all_used(step, names)
    if isinstance(command, Harming) and outcomes.speaks_of_harm(command):
        outcomes.check_all_taken(step, command)
    spotlight.refill_tokens(step)
