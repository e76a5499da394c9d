"""A fight's events as far as an audience is told of them, for whatever is not a page."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.kernel.changes import Change, Transition, changes, transitions
from engine.kernel.history import History
from engine.kernel.messages import Language
from engine.kernel.steps import Step
from engine.store.jsonl import envelopes
from engine.viewer.audience import Audience, Told

#: An event's other fields may hold what its sentence leaves out, such as a number to reach.
_SHOWN = ("who", "target", "source", "name", "amount", "total")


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
        fields = {name: getattr(self.told.event, name, None) for name in _SHOWN}
        return {name: value for name, value in fields.items() if isinstance(value, str | int)}


def seen(audience: Audience, history: History, first: int = 1) -> Iterator[Seen]:
    """On the current line of play, from step `first` on."""
    for step in audience.follow(history, first):
        each = transitions(history.game, history.state_after(step.parent), step.events)
        for place, transition in enumerate(each):
            told = audience.told(transition)
            moved = changes(audience.game, transition.before, transition.after)
            if told.lines or told.event or moved:
                yield Seen(step, place, transition, told, moved)


def seen_envelopes(
    audience: Audience, history: History, language: Language, first: int = 1
) -> Iterator[dict[str, object]]:
    """Exported lines with no command and little data. Each has its sentences as `text`."""
    if first > len(history.path):
        return
    skip = next(n for n, entry in enumerate(history.entries) if entry is history.path[first - 1])
    lines: dict[object, list[dict[str, object]]] = {}
    for line in envelopes(history, skip):
        lines.setdefault(line["id"], []).append(line)
    for each in seen(audience, history, first):
        if each.is_named:
            text = " ".join(language.say(said.words) for said in each.told.lines)
            hidden = {"command": "", "action": "", "waiver": "", "line": 0, "rule": each.rule}
            yield lines[each.step.id][each.place] | hidden | {"data": each.data, "text": text}
