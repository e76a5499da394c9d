"""A fight run by another program: one line in, one answer out.

`docs/reference/pipe.md` is the protocol.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from attrs import define, field

from engine.kernel import limits
from engine.kernel.errors import INCONSISTENT, InputError, RefightError, Refused
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.rolls import spell_pool
from engine.kernel.steps import Step
from engine.narration.problems import problem_json
from engine.narration.reports import change_json
from engine.narration.story import tell_step
from engine.script import blocks, reader
from engine.script.claims import ClaimFailed
from engine.script.lines import Claims, Line
from engine.script.scan import Names
from engine.script.text import decode
from engine.script.tokens import quote
from engine.session import requests
from engine.session.dice_requests import Outcome, Request, given_up, resume, stage_over, written
from engine.session.logs import Keeper
from engine.session.typed import Order, Rolled, read_as, read_typed
from engine.snapshot import question_json, snapshot
from engine.store.json_text import parse_json
from engine.store.jsonl import envelopes

# Room for the longest script line, with every character escaped for JSON.
LINE_BYTES = 20 * limits.LINE_CHARACTERS


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line as soon as it ends. One that is too long is cut, and the rest of it dropped."""
    buffered = io.BufferedReader(stream) if not hasattr(stream, "peek") else stream  # type: ignore[type-var]
    start = buffered.peek(2)[:2]
    wide = start in (b"\xff\xfe", b"\xfe\xff")
    # Latin-1 keeps the bytes as they are, so that each line is decoded, or fails, by itself.
    text = io.TextIOWrapper(buffered, "utf-16" if wide else "latin-1", "replace")
    try:
        while line := text.readline(LINE_BYTES + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LINE_BYTES)
            yield line.removesuffix("\n").encode("utf-8" if wide else "latin-1")
    finally:
        text.detach()


@define
class _Turn:
    """What one line has led to so far."""

    id: str | int | None = None
    told: list[Step] = field(factory=list)
    problems: list[RefightError] = field(factory=list)
    notices: list[RefightError] = field(factory=list)
    wants_state: bool = False


class Pipe:
    def __init__(
        self, keeper: Keeper | None, language: Language, allow_files: bool = False
    ) -> None:
        self._keeper = keeper
        self._allow_files = allow_files
        self._language = language
        self._history = keeper.history if keeper else None
        #: The dice that a line is waiting for.
        self._request: Request | None = None
        #: The lines so far of a declaration that comes line by line.
        self._block: list[str] = []

    def take(self, line: bytes) -> dict[str, Any]:
        """The answer to any line at all. Whatever it tells of is on disk already."""
        turn, known = _Turn(), len(self._history.entries) if self._history else 0
        with self._noting(turn):
            self._take(line, turn)
        return self._answer(turn, known)

    def finish(self) -> dict[str, Any] | None:
        """The answer to a declaration that the input ends with, if it does."""
        return self.take(b'{"line": ""}') if self._block else None

    @contextmanager
    def _noting(self, turn: _Turn) -> Iterator[None]:
        try:
            yield
        except RefightError as error:
            turn.problems.append(error)
        except INCONSISTENT as error:
            cause = f"{error!r:.200}"
            turn.problems.append(
                InputError(msg("This command is malformed: {cause}.", cause=cause))
            )

    def _take(self, line: bytes, turn: _Turn) -> None:
        if len(line) > LINE_BYTES:
            raise _too_long()
        text = decode(line).removesuffix("\x1a")
        if self._gathers(text, turn):
            return None
        if not text.lstrip().startswith("{"):
            return self._script_line(text, turn)
        data = parse_json(text.strip())
        turn.id = requests.take_id(data)
        match request := requests.read_request(data):
            case requests.ScriptLine(text):
                text = text.replace("\r\n", "\n").rstrip("\r\n")
                if "\r" in text or ("\n" in text and not blocks.is_block(text)):
                    raise InputError(msg("Send one script line at a time."))
                self._script_line(text, turn)
            case requests.Faces(faces):
                self._rolled(self._pending().with_faces(faces), turn)
            case requests.Asking(word):
                self._obey(word, turn)
            case requests.Typed(name):
                if name == "Open" and not self._begun:
                    game = str(data.get("system"))
                    self._start(f"system {game if game.isalnum() else quote(game)}")
                elif not self._begun:
                    raise _no_fight()
                self._enter(requests.read_command(request, data, self._names()), turn)
        return None

    def _gathers(self, text: str, turn: _Turn) -> bool:
        """Whether the line is part of a declaration. Any other first ends the one before it."""
        is_json = text.lstrip().startswith("{")
        if self._block and not is_json and blocks.is_under(self._block[0], text):
            if len(text) + sum(len(line) + 1 for line in self._block) > LINE_BYTES:
                self._block = []
                raise _too_long()
            self._block.append(text)
            return True
        if whole := "\n".join(self._block).rstrip():
            with self._noting(turn):
                self._script_line(whole, turn)
        self._block = [text] if self._begun and not is_json and blocks.is_open(text) else []
        return bool(self._block)

    @property
    def _begun(self) -> bool:
        return bool(self._history and self._history.path)

    def _fight(self) -> History:
        if self._history is None:
            raise _no_fight()
        return self._history

    def _names(self) -> Names:
        return Names(self._fight().game, self._fight().state)

    def _start(self, text: str) -> bool:
        history = reader.start(text)
        if history and self._keeper:
            self._keeper.keep(history)
        self._history = history
        return history is not None

    def _pending(self) -> Request:
        if self._request is None:
            raise InputError(msg("No dice are being asked for."))
        return self._request

    def _script_line(self, text: str, turn: _Turn) -> None:
        if not self._begun and not self._start(text):
            return
        try:
            read = read_typed(text, self._names(), self._request, turn.notices)
        except RefightError as error:
            blocks.place(error, text, 1)
            raise
        if isinstance(read, Order):
            if read.rest or read.word not in requests.REQUESTS:
                raise read.otherwise or requests.no_such_request(text.strip())
            self._obey(read.word, turn)
        elif isinstance(read, Rolled):
            self._rolled(read.intent, turn)
        elif read is not None:
            if isinstance(read, Intent) and read.is_loose:
                line = written(self._fight().game, read, self._language)
                turn.notices.append(RefightError(read_as(line)))
            self._enter(read, turn)

    def _enter(self, line: Line, turn: _Turn) -> None:
        outcome = stage_over(self._fight(), self._request, line, allow_files=self._allow_files)
        if outcome.displaced:
            self._drop_request(turn)
        self._request = outcome.request
        _note(outcome, turn)

    def _drop_request(self, turn: _Turn) -> None:
        request, self._request = self._request, None
        if request:
            words = given_up(self._fight().game, request, self._language)
            turn.notices.append(RefightError(words))

    def _rolled(self, intent: Intent, turn: _Turn) -> None:
        outcome = resume(self._fight(), self._pending(), intent)
        self._request = outcome.request
        _note(outcome, turn)

    def _obey(self, word: str, turn: _Turn) -> None:
        if not self._begun:
            raise _no_fight()
        history = self._fight()
        if word == "state":
            turn.wants_state = True
        elif word == "settle":
            self._enter(Claims(()), turn)
        elif word == "cancel" or (word == "undo" and self._request):
            self._pending()
            self._drop_request(turn)
        else:
            was = len(history.path)
            history.move(history.undo_target() if word == "undo" else history.redo_target())
            self._drop_request(turn)
            turn.told += history.path[was:]

    def _answer(self, turn: _Turn, known: int) -> dict[str, Any]:
        language, history = self._language, self._history if self._begun else None
        step = len(history.path) if history else 0
        questions = history.game.open_questions(history.state) if history else ()
        problems = [problem_json(problem, language) for problem in turn.problems]
        state = history and turn.wants_state and snapshot(history.game, history.state, step)
        grew = history and len(history.entries) > known
        return {
            "id": turn.id,
            "kind": self._kind(turn, bool(questions)),
            "step": step,
            "events": list(envelopes(history, known)) if history and grew else [],
            "narration": [line for step in turn.told for line in self._narration(step)],
            "questions": [question_json(question, language) for question in questions],
            "dice": self._request and self._dice(self._request),
            "errors": problems,
            "notices": [problem_json(notice, language) for notice in turn.notices],
            "state": state._json(language) if state else None,
        }

    def _kind(self, turn: _Turn, asked: bool) -> str:
        if turn.problems:
            if isinstance(turn.problems[-1], ClaimFailed):
                return "claim-failed"
            return "refused" if isinstance(turn.problems[-1], Refused) else "error"
        if turn.wants_state:
            return "state"
        return "dice" if self._request else "question" if asked else "events"

    def _narration(self, step: Step) -> Iterator[dict[str, Any]]:
        history = self._fight()
        for line in tell_step(history.game, step, history.state_after(step.parent)):
            yield {
                "step": step.number,
                "style": line.style,
                "text": self._language.say(line.words),
                "changes": [change_json(change) for change in line.changes],
            }

    def _dice(self, request: Request) -> dict[str, Any]:
        needs, intent = request.needs, request.intent
        return {
            "purpose": needs.purpose,
            "sides": list(needs.sides),
            "dice": spell_pool(needs.sides),
            "prompt": self._language.say(needs.message),
            "line": written(self._fight().game, intent, ENGLISH),
            "implied": request.then is not None,
        }


def _note(outcome: Outcome, turn: _Turn) -> None:
    turn.told += outcome.steps
    turn.notices += outcome.notices
    turn.problems += [*outcome.failed, *filter(None, [outcome.error])]


def _too_long() -> InputError:
    return InputError(msg("A line on the pipe has at most {most} bytes.", most=LINE_BYTES))


def _no_fight() -> InputError:
    return InputError(msg("There is no fight yet."), reader.how_to_start())
