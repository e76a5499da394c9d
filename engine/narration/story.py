"""One step as lines of a story, each with the changes that it made."""

from functools import cache
from importlib import import_module
from typing import Any

from attrs import define, field

from engine.kernel.changes import Change, Moment, changes, moments
from engine.kernel.errors import INCONSISTENT, InputError
from engine.kernel.messages import joined, msg
from engine.kernel.rulebook import Field
from engine.kernel.steps import Step
from engine.kernel.system import System
from engine.kernel.table import BoundFound
from engine.narration import core
from engine.narration.phrases import PLAIN, ROUND, TURN, Said
from engine.script.claims import shown


@define
class StoryLine:
    style: str
    words: object
    #: The index of its event in the step.
    event: int
    changes: list[Change] = field(factory=list)


@cache
def narrator(system: System) -> Any:
    """A system's module of `tells`, `standing` and `situation`."""
    return import_module(f"engine.narration.{system.name}")


def field_of(system: System, change: Change) -> Field:
    return (system.fight_fields if change.who is None else system.combatant_fields)[change.field]


def said(system: System, moment: Moment) -> list[Said]:
    """An event's sentences. Some events have none."""
    kind = type(moment.event)
    words = (core.tells.get(kind) or narrator(system).tells[kind])(moment.event, moment.before)
    parts = words if isinstance(words, list) else [words]
    return [part if isinstance(part, Said) else Said(PLAIN, part) for part in parts if part]


def tell_step(system: System, step: Step, state: Any) -> list[StoryLine]:
    lines: list[StoryLine] = []
    waiting: list[Change] = []
    try:
        for index, moment in enumerate(moments(system, state, step.events)):
            lines += [StoryLine(style, words, index) for style, words in said(system, moment)]
            heading = bool(lines) and lines[-1].style in (ROUND, TURN)
            # A sheet's or a heading's own words give its numbers.
            if moment.before.sheets is moment.after.sheets and not (
                heading and lines[-1].event == index
            ):
                moved = changes(system, moment.before, moment.after)
                bounded = isinstance(moment.event, BoundFound)
                waiting += [c for c in moved if bounded or field_of(system, c).told]
            if lines and not heading:
                lines[-1].changes += waiting
                waiting = []
    except INCONSISTENT as error:
        raise InputError(
            msg(
                "The events of step {step} do not fit the fight so far ({detail}).",
                step=step.number,
                detail=f"{error!s:.80}",
            ),
            msg("`refight audit` shows what differs from the rules."),
        ) from error
    if waiting:
        lines.append(StoryLine(PLAIN, "", len(step.events) - 1, waiting))
    return lines


def change_words(system: System, change: Change, state: Any) -> object:
    """ "HP 24 → 20", or "0 → 2 of 6 HP marked"."""
    what = field_of(system, change)
    before, after = shown(what, change.before), shown(what, change.after)
    if what.slots and change.who in state.vitals:
        slots = system.describe_combatant(state, change.who or "")[what.slots]
        return msg(
            "{before} → {after} of {slots} {label}",
            before=before,
            after=after,
            slots=slots,
            label=what.label,
        )
    return joined([what.label, before, "→", after], " ")


def changes_words(system: System, moved: list[Change], state: Any) -> object:
    """Changes grouped by whose they are. `state` is the one after them."""
    by_whom: dict[str | None, list[object]] = {}
    for change in moved:
        by_whom.setdefault(change.who, []).append(change_words(system, change, state))
    groups = [
        joined([who, joined(own)], ": ") if who else joined(own) for who, own in by_whom.items()
    ]
    return joined(groups, "; ")
