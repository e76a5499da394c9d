"""A fight's events as far as an audience is told of them, for whatever is not a page."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from engine.kernel.changes import Change, Transition, changes, transitions
from engine.kernel.history import History
from engine.kernel.messages import Language, values_in
from engine.kernel.steps import Step
from engine.kernel.table import RuleWaived
from engine.narration.story import StoryLine, tell_step
from engine.store.jsonl import envelopes
from engine.viewer.audience import Audience, Told

_NAMES = ("who", "target")
#: An event's other fields may hold what its sentence leaves out, such as a number to reach.
_SHOWN = (*_NAMES, "source", "name", "amount", "total")
_BLANK = {"branch": "", "line": 0, "command": "", "action": "", "waiver": ""}


class Seen(NamedTuple):
    """One event of which the audience learns something."""

    step: Step
    #: Its place among all the step's events.
    place: int
    #: For the caller's own use. It holds every secret.
    transition: Transition
    told: Told
    #: Of the fields that the audience may see.
    changes: list[Change]

    @property
    def is_named(self) -> bool:
        """If not, they see its changes and nothing of their cause."""
        return bool(self.told.lines or self.told.event)

    @property
    def rule(self) -> str:
        return next(iter(self.told.rules), "")

    @property
    def data(self) -> dict[str, object]:
        """Those of its fields that the audience may have."""
        if self.told.event is None:
            # Of one that is told in brief, they have the names that its sentences say.
            values = (value for line in self.told.lines for value in values_in(line.words))
            said = {value for value in values if isinstance(value, str)}
            names = {name: getattr(self.transition.event, name, None) for name in _NAMES}
            return {name: value for name, value in names.items() if value in said}
        fields = {name: getattr(self.told.event, name, None) for name in _SHOWN}
        return {name: value for name, value in fields.items() if isinstance(value, str | int)}


def _followed(audience: Audience, history: History, first: int = 1) -> Iterator[tuple[Step, Any]]:
    """Each step as the audience comes to it, with the state before it."""
    pairs = zip(audience.follow(history, first), history.walk(first), strict=True)
    return (walked for _, walked in pairs)


def seen(audience: Audience, history: History, first: int = 1) -> Iterator[Seen]:
    """On the current line of play, from step `first` on."""
    for step, before in _followed(audience, history, first):
        each = transitions(history.game, before, step.events)
        for place, transition in enumerate(each):
            told = audience.told(transition)
            moved = changes(audience.game, transition.before, transition.after)
            if told.lines or told.event or moved:
                yield Seen(step, place, transition, told, moved)


def seen_story(audience: Audience, history: History) -> Iterator[tuple[list[StoryLine], Any]]:
    """Each step's sentences with the changes that are in sight, and the state after it."""
    for step, before in _followed(audience, history):
        lines = tell_step(audience.game, step, before, lambda _, each: audience.told(each).lines)
        yield lines, history.game.fold(before, step.events)


def seen_envelopes(
    audience: Audience, history: History, language: Language, first: int = 1
) -> Iterator[dict[str, object]]:
    """Exported lines with no command and little data. Each has its sentences as `text`."""
    if first > len(history.path):
        return
    places = reversed(range(len(history.entries)))
    skip = next(n for n in places if history.entries[n] is history.path[first - 1])
    lines: dict[object, list[dict[str, object]]] = {}
    for line in envelopes(history, skip):
        lines.setdefault(line["id"], []).append(line)
    named = (each for each in seen(audience, history, first) if each.is_named)
    for step_id, group in groupby(named, lambda each: each.step.id):
        told = list(group)
        waived = any(isinstance(each.transition.event, RuleWaived) for each in told)
        for each in told:
            text = " ".join(language.say(said.words) for said in each.told.lines)
            own = {"rule": each.rule, "events": len(told), "waived": waived, "data": each.data}
            yield lines[step_id][each.place] | _BLANK | own | {"text": text}
