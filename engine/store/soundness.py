"""Telling an edited file from a fault of ours.

Checksums show that bytes are as they were written, not that they make sense: anyone can edit JSON
Lines or compute a checksum again. Such a fight may load, and break whatever reads it later.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from engine.kernel.errors import INCONSISTENT, InputError, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.steps import Step, decide
from engine.script.lines import read_intent, write_intent
from engine.script.scan import Names


@contextmanager
def blaming_the_file(*histories: History, file: str = "") -> Iterator[None]:
    """A failure is the file's only if the rules did not give its steps. Ours are never hidden."""
    try:
        yield
    except INCONSISTENT as error:
        steps = (s for history in histories for s in history.steps if not _is_sound(history, s))
        if (step := next(steps, None)) is None:
            raise
        raise misfit(step.number, error).at(file) from error


def misfit(step: int, error: Exception) -> InputError:
    return InputError(
        msg(
            "The events of step {step} do not fit the fight so far ({detail}).",
            step=step,
            detail=f"{error!s:.80}",
        ),
        msg("`refight audit` shows what differs from the rules."),
    )


def _is_sound(history: History, step: Step) -> bool:
    game, before = history.game, history.state_after(step.parent)
    with suppress(RefightError, *INCONSISTENT):
        typed = Intent(step.command, given=step.given)
        names = Names(game, before)
        if read_intent(write_intent(game, typed, names=lambda: names), names) == typed:
            return tuple(decide(game, before, step.intent).events) == step.events
    return False
