"""Common slips that a refusal does not name by itself, found by trying what was probably meant."""

from itertools import islice

from attrs import evolve

from engine.kernel.changes import Change, changes, field_words
from engine.kernel.dice import total_clause
from engine.kernel.errors import NeedsDice, Refused
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.seats import actor_of
from engine.kernel.steps import Step, advance, implied_by
from engine.kernel.table import GameState
from engine.script.notation import Notation

# How many steps back an answer may have been meant for.
_LOOK_BACK = 6


def behind(history: History, refusal: Refused) -> list[Message]:
    if refusal.intent is None or isinstance(refusal, NeedsDice):
        return []
    slips = (_warned, _total_for_faces) if refusal.rule == "core.dice" else (_late_answer,)
    found = (slip(history, refusal, refusal.intent) for slip in slips)
    return list(islice(filter(None, found), 1))


def told_again(history: History) -> Message | None:
    """ "Rui takes 5 damage" may only describe the action before it, and is taken as more."""
    game, last = history.game, history.path[-1]
    earlier = islice(reversed(history.path), 1, None)
    action = next((s for s in earlier if not (s.implied or s.command.continues_action)), None)
    if actor_of(last.command) or not (action and actor_of(action.command)):
        return None
    between = history.state_after(last.parent)
    done = _moved(changes(game, history.state_after(action.parent), between))
    for who, field, _ in sorted(done & _moved(changes(game, between, history.state))):
        return msg(
            "{what} already changed at step {step}, and this line changes it again. "
            "If it only describes that step, remove it or write an `expect` line.",
            what=field_words(game, who, field),
            step=action.number,
        )
    return None


def _moved(found: list[Change]) -> set[tuple[str, str, bool]]:
    """Each combatant's number that changed, and whether it rose."""
    return {
        (each.who, each.field, each.after > each.before)
        for each in found
        if each.who and isinstance(each.before, int | float) and isinstance(each.after, int | float)
    }


def _warned(history: History, refusal: Refused, intent: Intent) -> Message | None:
    """What the game doubts in the line. An attack's dice may fall due only with its answer."""
    command = _asker(history).command if intent.command.continues_action else intent.command
    return next(iter(history.game.part(Notation).warnings(history.state, command)), None)


def _asker(history: History) -> Step:
    return next(step for step in reversed(history.path) if not step.command.is_aside)


def _total_for_faces(history: History, refusal: Refused, intent: Intent) -> Message | None:
    """`damage 24`, where `damage-total 24` was meant."""
    clause, command = refusal.clause, intent.command
    if clause not in ("roll", "damage") or refusal.hint:
        return None
    total = total_clause(clause)
    # Damage on an attack's line falls due only with the answer.
    faces: tuple[int, ...] = getattr(command, clause, ())
    if not faces and command.continues_action:
        faces = getattr(_asker(history).command, clause, ())
    if len(faces) != 1 or not hasattr(command, total):
        return None
    meant = evolve(command, **{clause: (), total: faces[0]})  # type: ignore[misc]
    again = _refusal(history, history.state, evolve(intent, command=meant))
    if again and again.clause == total:
        return None
    words = Keyword(total.replace("_", "-"))
    return msg("If {n} is the total, write `{clause} {n}`.", n=faces[0], clause=words)


def _late_answer(history: History, refusal: Refused, intent: Intent) -> Message | None:
    """An answer with another line between it and its question."""
    for step in reversed(history.path[-_LOOK_BACK:]):
        if not (step.implied and step.command.continues_action):
            continue
        state = history.state_after(step.parent)
        try:
            if implied_by(history.game, state, intent.command) is not None:
                continue
            then = _refusal(history, state, intent)
        except LookupError:
            continue  # The line names someone who was not there yet.
        if then is None or then.rule == "core.dice":
            return msg(
                "Another line came before this answer, so `pass` was implied at step {step}. "
                "Put the answer right after the line that raised the question.",
                step=step.number,
            )
    return None


def _refusal(history: History, state: GameState, intent: Intent) -> Refused | None:
    try:
        list(advance(history.game, state, intent, history.actions))
    except Refused as refusal:
        return refusal
    return None
