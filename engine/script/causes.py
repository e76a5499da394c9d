"""The earlier lines that stand behind a refusal or a failed claim."""

from engine.kernel.changes import changes, field_words, transitions
from engine.kernel.errors import RefightError, Refused
from engine.kernel.history import History
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.unknowns import is_incomplete

# How many steps back a change is looked for.
_LOOK_BACK = 40


def blame(history: History, problem: RefightError, about: tuple[str | None, str] | None) -> None:
    """Add a note that names them."""
    if isinstance(problem, Refused) and problem.causes:
        problem.notes += filter(None, [_causes(history, problem)])
    elif about and history.path:
        subject = field_words(history.game, *about)
        problem.notes += filter(None, [_last_changes(history, about, subject)])
        if is_incomplete(history.state, *about):
            note = msg("{subject} is incomplete: the record leaves a change out.", subject=subject)
            problem.notes.append(note)


def _causes(history: History, refusal: Refused) -> Message | None:
    assert refusal.causes
    earlier = ((step, event) for step in reversed(history.path) for event in reversed(step.events))
    steps = list(refusal.causes(earlier))
    if lines := sorted({step.line for step in steps} - {0}):
        return msg("That follows from {n:line|lines} {lines}.", n=len(lines), lines=all_of(lines))
    numbers = sorted({step.number for step in steps})
    if not numbers:
        return None
    return msg("That follows from {n:step|steps} {steps}.", n=len(numbers), steps=all_of(numbers))


def _last_changes(
    history: History, about: tuple[str | None, str], subject: object
) -> Message | None:
    """A sheet is named only where nothing has changed the value since."""
    game, who = history.game, about[0]
    changed: list[int] = []
    sheet = 0
    for step, before in history.walk(max(1, len(history.path) - _LOOK_BACK)):
        for transition in transitions(game, before, step.events) if step.line else ():
            if any(
                (c.who, c.field) == about
                for c in changes(game, transition.before, transition.after)
            ):
                if who is None or who in before.vitals:
                    changed.append(step.line)
                else:
                    sheet = step.line
    if lines := list(dict.fromkeys(changed))[-2:]:
        return msg(
            "{subject} last changed on {n:line|lines} {lines}.",
            n=len(lines),
            lines=all_of(lines),
            subject=subject,
        )
    if not sheet:
        return None
    return msg("{subject} is as the sheet gave it, on line {lines}.", subject=subject, lines=sheet)
