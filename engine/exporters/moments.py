"""Each event as a table may hold it: whole for the GM, and for players as far as they see it."""

from collections.abc import Iterator

from attrs import frozen

from engine.kernel.changes import Change, Transition, changes
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.rolls import Roll
from engine.kernel.steps import Step
from engine.script.lines import write_intent
from engine.stats.counting import Traced, traced
from engine.store.jsonl import event_data, json_line
from engine.viewer.audience import Audience
from engine.viewer.sight import Seen, seen

_GM = "gm"


@frozen
class Moment:
    game: Game
    step: Step
    transition: Transition
    round: int | None
    #: These three are None where only the event's changes are seen.
    seq: int | None
    kind: str | None
    rule: str | None
    #: Whom it harms, and who is behind that. Of any other event, its own `source`.
    victim: str | None
    source: str | None

    def data(self) -> dict[str, object]:
        return event_data(self.transition.event)

    def as_written(self, data: dict[str, object]) -> tuple[object, ...]:
        """The step's line, whether it was implied, its command, and the data as JSON."""
        step = self.step
        command = write_intent(self.game, Intent(step.command, waiver=step.waiver))
        return step.line, step.implied, command, json_line(data)

    def shows(self, roll: Roll) -> bool:
        return True

    def changes(self) -> list[Change]:
        return changes(self.game, self.transition.before, self.transition.after)


@frozen
class _Glimpse(Moment):
    seen: Seen

    def data(self) -> dict[str, object]:
        return self.seen.data

    def as_written(self, data: dict[str, object]) -> tuple[object, ...]:
        return None, self.step.implied, None, None

    def shows(self, roll: Roll) -> bool:
        return any(roll is told for told in self.seen.told.rolls)

    def changes(self) -> list[Change]:
        return self.seen.changes


def moments(history: History, audience: Audience) -> Iterator[Moment]:
    return _whole(history) if audience.sees_all else _glimpses(history, audience)


def _whole(history: History) -> Iterator[Moment]:
    before = _lines_before(history)
    for at in traced(history):
        event = at.transition.event
        what = before[at.step.id] + at.place + 1, type(event).__name__, event.cites()[0]
        victim, source = _harm(at) or (None, getattr(event, "source", None))
        yield Moment(history.game, at.step, at.transition, at.round, *what, victim, source)


def _lines_before(history: History) -> dict[int, int]:
    """For each step's id, how many lines of the JSON Lines export precede it."""
    found, lines = {}, 0
    for entry in history.entries:
        if isinstance(entry, Step):
            found[entry.id] = lines
        lines += len(entry.events) if isinstance(entry, Step) else 1
    return found


def _harm(at: Traced) -> tuple[str, str] | None:
    """The victim and the source."""
    return at.source and (getattr(at.transition.event, "who", ""), at.source.who or _GM)


def _glimpses(history: History, audience: Audience) -> Iterator[Moment]:
    trace, seq, known = traced(history), 0, set[object]()
    for each in seen(audience, history):
        at = next(at for at in trace if at.step is each.step and at.place == each.place)
        seq += each.is_named
        data, kind = each.data, type(at.transition.event).__name__
        known.add(data.get("who"))
        n, name, rule = (seq, kind, each.rule or None) if each.is_named else (None, None, None)
        told = data.get("source")
        victim, source = _harm(at) or (None, told if isinstance(told, str) else None)
        if victim and not (each.is_named and _is_plain(audience, at, victim, known)):
            source = None
        yield _Glimpse(
            history.game, at.step, at.transition, at.round, n, name, rule, victim, source, each
        )


def _is_plain(audience: Audience, at: Traced, victim: str, known: set[object]) -> bool:
    """Whether players can tell who did it. A ruling on a foe is secret, and so is a foe's cost."""
    state, who = at.transition.after, at.source and at.source.who
    if not who or who == victim:
        return audience.is_own(state, victim)
    return who in known and not (who in state.vitals and audience.unseen(state, who))
