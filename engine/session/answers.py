"""What a request has led to -> its answer, for the seat that sent it."""

from collections.abc import Iterator
from typing import Any

from attrs import define, field

from engine.kernel.errors import RefightError, Refused
from engine.kernel.history import HeadMoved, History
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language
from engine.kernel.rolls import spell_pool
from engine.kernel.seats import GM, Seat
from engine.kernel.steps import Step
from engine.narration.phrases import PLAIN
from engine.narration.problems import problem_json
from engine.narration.reports import change_json
from engine.narration.story import field_of, tell_step
from engine.script.claims import ClaimFailed
from engine.session.dice_requests import written
from engine.session.discretion import Discretion
from engine.session.seating import waiting_for
from engine.session.waiting import Waiting
from engine.snapshot import question_json, snapshot
from engine.store.jsonl import HEAD_MOVED, envelopes
from engine.viewer.sight import seen, seen_envelopes

Json = dict[str, Any]


@define
class Turn:
    """What one request has led to so far."""

    #: How many entries the log had before it.
    known: int
    language: Language
    id: str | int | None = None
    seat: Seat = GM
    told: list[Step] = field(factory=list)
    problems: list[RefightError] = field(factory=list)
    notices: list[RefightError] = field(factory=list)
    #: The lines that it gave up, with the dice that they had so far.
    dropped: list[Intent] = field(factory=list)
    wants_state: bool = False
    moves: list[Json] | None = None
    report: Json | None = None


def head_of(history: History) -> str:
    """Unlike a step's number, it is another on another branch."""
    return f"{len(history.path)}@{history.head}"


def answer(
    history: History | None, turn: Turn, waiting: list[Waiting], dice: Waiting | None
) -> Json:
    """`dice` are those that the seat is to roll, or else those that its line waits for."""
    told, language = _Telling(history, turn) if history else None, turn.language
    discretion = told.discretion if told else None
    found: Json = {
        "id": turn.id,
        "kind": None,
        "step": len(history.path) if history else 0,
        "events": list(told.events()) if told else [],
        "narration": list(told.narration()) if told else [],
        "questions": told.questions() if told else [],
        "dice": told.dice(dice) if told and dice else None,
        **{
            key: [problem_json(discretion.problem(e) if discretion else e, language) for e in own]
            for key, own in (("errors", turn.problems), ("notices", turn.notices))
        },
        "state": told.state() if told and turn.wants_state else None,
        "head": head_of(history) if history else "",
        "rolling": [each.who or "gm" for each in waiting],
        "moves": turn.moves,
        "report": turn.report,
    }
    return found | {"kind": _kind(turn, found)}


def _kind(turn: Turn, found: Json) -> str:
    if turn.problems:
        if isinstance(turn.problems[-1], ClaimFailed):
            return "claim-failed"
        return "refused" if isinstance(turn.problems[-1], Refused) else "error"
    asked = (kind for kind in ("state", "moves", "report", "dice") if found[kind] is not None)
    return next(asked, "question" if found["questions"] else "events")


class _Telling:
    def __init__(self, history: History, turn: Turn) -> None:
        self._history, self._turn, self._language = history, turn, turn.language
        self.discretion = None if turn.seat.is_gm else Discretion(history, turn.seat)

    def events(self) -> Iterator[Json]:
        history, known = self._history, self._turn.known
        new = history.entries[known:]
        if not new:
            return
        if not self.discretion:
            yield from envelopes(history, known)
            return
        if any(isinstance(entry, HeadMoved) for entry in new):
            yield from (line for line in envelopes(history, known) if line["type"] == HEAD_MOVED)
        if first := next((entry.number for entry in new if isinstance(entry, Step)), None):
            yield from seen_envelopes(self.discretion.audience, history, self._language, first)

    def narration(self) -> Iterator[Json]:
        for number, style, words, changes in self._lines():
            yield {
                "step": number,
                "style": style,
                "text": self._language.say(words),
                "changes": [change_json(change) for change in changes],
            }

    def _lines(self) -> Iterator[tuple[int, str, object, list[Any]]]:
        history, told = self._history, self._turn.told
        if not self.discretion:
            for step in told:
                for line in tell_step(history.game, step, history.state_after(step.parent)):
                    yield step.number, line.style, line.words, line.changes
            return
        for each in seen(self.discretion.audience, history, told[0].number) if told else ():
            *first, last = [(said.style, said.words) for said in each.told.lines] or [(PLAIN, "")]
            yield from ((each.step.number, *line, []) for line in first)
            moved = [change for change in each.changes if field_of(history.game, change).told]
            if last[1] or moved:
                yield each.step.number, *last, moved

    def questions(self) -> list[Json]:
        history, discretion = self._history, self.discretion
        asked = discretion.questions() if discretion else history.open_questions
        return [question_json(question, self._language) for question in asked]

    def state(self) -> Json:
        history = self._history
        if self.discretion:
            return self.discretion.state()._json(self._language)
        return snapshot(history.game, history.state, len(history.path))._json(self._language)

    def dice(self, waiting: Waiting) -> Json:
        """Another side's dice and lines are its own."""
        needs, seat, discretion = waiting.request.needs, self._turn.seat, self.discretion
        is_open = not discretion or waiting.who in seat.combatants or discretion.knows(waiting.who)
        line = written(self._history.game, waiting.request.intent, ENGLISH)
        return {
            "purpose": needs.purpose if is_open else "",
            "sides": list(needs.sides) if is_open else [],
            "dice": spell_pool(needs.sides) if is_open else "",
            "prompt": self._language.say(needs.message if is_open else waiting_for(waiting.who)),
            "line": line if seat.is_gm or waiting.seat == seat else "",
            "implied": waiting.request.then is not None,
            "who": waiting.who,
        }
