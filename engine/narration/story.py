"""One step as lines of a story, each with the changes that it made."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, field

from engine.kernel.changes import Change, Transition, changes, field_words, transitions
from engine.kernel.errors import INCONSISTENT, InputError
from engine.kernel.game import Game
from engine.kernel.messages import joined, msg
from engine.kernel.rulebook import Field
from engine.kernel.steps import Step
from engine.kernel.table import BoundFound, GameState
from engine.narration import abilities, core
from engine.narration.phrases import PLAIN, ROUND, TURN, Said, value_words
from engine.narration.teller import Story

#: Importing one files its sentences.
_SHARED = (abilities, core)


@define
class StoryLine:
    style: str
    words: object
    #: The index of its event in the step.
    event: int
    changes: list[Change] = field(factory=list)


def field_of(game: Game, change: Change) -> Field:
    return (game.fight_fields if change.who is None else game.combatant_fields)[change.field]


def said(game: Game, transition: Transition) -> list[Said]:
    """An event's sentences. Some events have none."""
    event: Any = transition.event
    if tell := core.tells_of_a_field.get(type(event)):
        words = tell(event, field_words(game, event.who, event.field))
    else:
        tell = core.tells.get(type(event)) or game.part(Story).tell
        words = tell(event, transition.before)
    parts = words if isinstance(words, list) else [words]
    return [part if isinstance(part, Said) else Said(PLAIN, part) for part in parts if part]


@contextmanager
def fitting(step: Step) -> Iterator[None]:
    """Around the telling of a step, whose events an edited log may have made senseless."""
    try:
        yield
    except INCONSISTENT as error:
        raise InputError(
            msg(
                "The events of step {step} do not fit the fight so far ({detail}).",
                step=step.number,
                detail=f"{error!s:.80}",
            ),
            msg("`refight audit` shows what differs from the rules."),
        ) from error


def tell_step(
    game: Game,
    step: Step,
    state: GameState,
    says: Callable[[Game, Transition], Iterable[Said]] = said,
) -> list[StoryLine]:
    lines: list[StoryLine] = []
    waiting: list[Change] = []
    with fitting(step):
        for index, transition in enumerate(transitions(game, state, step.events)):
            lines += [StoryLine(style, words, index) for style, words in says(game, transition)]
            heading = bool(lines) and lines[-1].style in (ROUND, TURN)
            # A sheet's or a heading's own words give its numbers.
            if transition.before.sheets is transition.after.sheets and not (
                heading and lines[-1].event == index
            ):
                moved = changes(game, transition.before, transition.after)
                bounded = isinstance(transition.event, BoundFound)
                waiting += [c for c in moved if bounded or field_of(game, c).told]
            if lines and not heading:
                lines[-1].changes += waiting
                waiting = []
    if waiting:
        lines.append(StoryLine(PLAIN, "", len(step.events) - 1, waiting))
    return lines


def change_words(game: Game, change: Change, state: GameState) -> object:
    """ "HP 24 → 20", or "0 → 2 of 6 HP marked"."""
    what = field_of(game, change)
    before, after = value_words(what, change.before), value_words(what, change.after)
    if what.slots and change.who in state.vitals:
        slots = game.describe_combatant(state, change.who or "")[what.slots]
        return msg(
            "{before} → {after} of {slots} {label}",
            before=before,
            after=after,
            slots=slots,
            label=what.label,
        )
    return joined([what.label, before, "→", after], " ")


def changes_words(game: Game, moved: list[Change], state: GameState) -> object:
    """Changes grouped by whose they are. `state` is the one after them."""
    by_whom: dict[str | None, list[object]] = {}
    for change in moved:
        by_whom.setdefault(change.who, []).append(change_words(game, change, state))
    groups = [
        joined([who, joined(own)], ": ") if who else joined(own) for who, own in by_whom.items()
    ]
    return joined(groups, "; ")
