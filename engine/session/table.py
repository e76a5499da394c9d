"""Several people and programs at one fight: a request in, an answer out.

`docs/reference/pipe.md` is the protocol.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from secrets import randbelow
from typing import Any

from attrs import evolve

from engine import catalogue
from engine.fight import Fight
from engine.kernel.errors import INCONSISTENT, InputError, RefightError, Refused
from engine.kernel.history import Entry, History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, msg
from engine.kernel.names import find
from engine.kernel.seats import ONLOOKER, Seat
from engine.kernel.steps import Step
from engine.moves import ListedMove, seat_of
from engine.script import blocks, reader
from engine.script.directives import Pasted
from engine.script.lines import Claims, Line
from engine.script.scan import Names
from engine.script.tokens import quote
from engine.script.typed_commands import checked
from engine.session import requests, seating
from engine.session.answers import Json, Turn, answer, head_of
from engine.session.dice_requests import Outcome, given_up, resume, stage, stage_over, written
from engine.session.discretion import Discretion
from engine.session.keys import Keys
from engine.session.logs import Keeper
from engine.session.typed import Order, Rolled, read_as, read_typed
from engine.session.waiting import Waiting


class Table:
    """A fight that takes the pipe's requests, from any number of seats."""

    def __init__(self, fight: Fight, *, lang: str = "en", allow_files: bool = False) -> None:
        log = Path(fight._journal.path) if fight._journal else None
        self._desk = Desk(fight._history, catalogue.language(lang), allow_files, log)

    def send(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The answer to any request at all. Whatever it tells of is stored already."""
        return self._desk.send(dict(request), self._desk.turn())


class Desk:
    """It carries out requests. With a `keeper` and no history, the first one opens the fight."""

    def __init__(
        self,
        history: History | None,
        language: Language,
        allow_files: bool,
        log: Path | None = None,
        keeper: Keeper | None = None,
    ) -> None:
        self._history, self._keeper = history, keeper
        self._language, self._allow_files = language, allow_files
        self._waiting: list[Waiting] = []
        self._keys = Keys(log, self._entries)

    @property
    def begun(self) -> bool:
        return bool(self._history and self._history.path)

    def _entries(self) -> list[Entry]:
        return self._history.entries if self._history else []

    def turn(self, language: Language | None = None) -> Turn:
        return Turn(len(self._entries()), language or self._language)

    def aside(self) -> "Desk":
        """A copy that stores nothing, for work that need not hold the others up."""
        history = self._fight()
        desk = Desk(history.trial(history.head), self._language, self._allow_files)
        desk._waiting = list(self._waiting)
        return desk

    @property
    def history(self) -> History:
        return self._fight()

    @property
    def waiting(self) -> tuple[Waiting, ...]:
        return tuple(self._waiting)

    @contextmanager
    def noting(self, turn: Turn) -> Iterator[None]:
        try:
            yield
        except RefightError as error:
            turn.problems.append(error)
        except INCONSISTENT as error:
            turn.problems.append(seating.senseless(error, turn.seat.is_gm))

    def answer(self, turn: Turn) -> Json:
        history = self._history if self.begun else None
        dice = self.to_roll(turn.seat) or self._sent_by(turn)
        return answer(history, turn, self._waiting, dice)

    def send(self, data: dict[str, Any], turn: Turn) -> Json:
        # Until its seat is known to be sound, a request that names one learns no secret.
        turn.seat = ONLOOKER if data.get("seat", "gm") != "gm" else turn.seat
        with self.noting(turn):
            turn.id = requests.take_id(data)
            terms = requests.take_terms(data)
            if terms.seat is not None:
                turn.seat = seat_of(self._fight(), terms.seat)
            if terms.key is None:
                return self._do(data, terms, turn)
            key = [None if turn.seat.is_gm else turn.seat.combatants, terms.key]
            found = self._keys.once(
                key,
                data,
                lambda: self._do(data, terms, turn),
                lambda before, after: self._retell(turn, before, after),
            )
            return found | {"id": turn.id}
        return self.answer(turn)

    def _retell(self, turn: Turn, before: int, after: int) -> Json:
        whole = self._fight()
        then = History(whole.game)
        for entry in whole.entries[:after]:
            then.restore(entry)
        turn.known = before
        turn.told = [entry for entry in then.entries[before:] if isinstance(entry, Step)]
        return answer(then, turn, [], None)

    def _do(self, data: dict[str, Any], terms: requests.Terms, turn: Turn) -> Json:
        with self.noting(turn):
            request = requests.read_request(data)
            if terms.after is not None:
                self._check_after(terms.after)
            if terms.purpose is not None:
                self._check_purpose(terms.purpose, getattr(request, "who", None), turn)
            self._carry_out(request, data, turn)
        return self.answer(turn)

    def _check_after(self, after: int | str) -> None:
        """A number that two branches have does not say which of them is meant."""
        history = self._fight()
        if after == head_of(history):
            return
        if after != len(history.path):
            message = msg("The fight has moved on, and stands after step {n}.", n=len(history.path))
            raise Refused(seating.RULE, message)
        if sum(step.number == after for step in history.steps) > 1:
            message = msg("The fight has had more than one step {n}.", n=after)
            raise Refused(seating.RULE, message, msg("Send the answer's `head` as `after`."))

    def _check_purpose(self, purpose: str, who: str | None, turn: Turn) -> None:
        """Dice leave no step until their line is whole, so `after` cannot tell that they came."""
        waiting = self.to_roll(turn.seat, who)
        if not waiting or waiting.request.needs.purpose != purpose:
            raise Refused(seating.RULE, msg("Those dice are no longer being asked for."))

    def _carry_out(self, request: object, data: dict[str, Any], turn: Turn) -> None:
        match request:
            case requests.ScriptLine(text, allow):
                text = text.replace("\r\n", "\n").rstrip("\r\n")
                if "\r" in text or ("\n" in text and not blocks.is_block(text)):
                    raise InputError(msg("Send one script line at a time."))
                self.script_line(text, turn, allow)
            case requests.Script(text):
                self._fight()
                self._enter(Pasted(text=text), turn)
            case requests.Drawing(_, who):
                waiting = self._pending(turn, who)
                faces = tuple(randbelow(size) + 1 for size in waiting.request.needs.sides)
                self._rolled(waiting, waiting.request.with_faces(faces), turn)
            case requests.Rewind() | requests.Switch() | requests.WhatIf(adopt=True):
                if not turn.seat.is_gm:
                    raise seating.for_the_gm()
                from engine.session.branching import branch

                was = self._fight().head
                branch(self._fight(), request)
                self._moved(was, turn)
            case requests.Faces(faces, who):
                waiting = self._pending(turn, who)
                self._rolled(waiting, waiting.request.with_faces(faces), turn)
            case requests.Asking(word):
                self._obey(word, turn)
            case requests.Story(_, first):
                turn.told += self._fight().path[max(first, 1) - 1 :]
            case requests.Why() | requests.Chances() | requests.WhatIf():
                from engine.session.reports import report

                turn.report = report(self._fight(), request, self._discretion(turn), turn.language)
            case requests.Typed(name):
                if name == "Open" and not self.begun:
                    game = str(data.get("system"))
                    self._start(f"system {game if game.isalnum() else quote(game)}")
                elif not self.begun:
                    raise _no_fight()
                self._enter(requests.read_command(request, data, self._names(turn)), turn)

    def _fight(self) -> History:
        if self._history is None or not self.begun:
            raise _no_fight()
        return self._history

    def _discretion(self, turn: Turn) -> Discretion | None:
        return None if turn.seat.is_gm else Discretion(self._fight(), turn.seat)

    def _names(self, turn: Turn) -> Names:
        assert self._history
        discretion = self._discretion(turn)
        return discretion.names() if discretion else Names(self._history.game, self._history.state)

    def _start(self, text: str) -> bool:
        history = reader.start(text)
        if history and self._keeper:
            self._keeper.keep(history)
        self._history = history
        return history is not None

    def script_line(self, text: str, turn: Turn, allow: str | None = None) -> None:
        if not self.begun and not self._start(text):
            return
        waiting, names = self.to_roll(turn.seat), self._names(turn)
        try:
            read = read_typed(text, names, waiting and waiting.request, turn.notices)
        except RefightError as error:
            blocks.place(error, text, 1)
            raise
        if isinstance(read, Order):
            if read.rest or read.word not in requests.REQUESTS:
                raise read.otherwise or requests.no_such_request(text.strip())
            self._obey(read.word, turn)
        elif isinstance(read, Rolled):
            self._rolled(self._pending(turn), read.intent, turn)
        elif read is not None:
            if isinstance(read, Intent) and allow is not None:
                read = evolve(checked(read.command, names, allow), is_loose=read.is_loose)
            if isinstance(read, Intent) and read.is_loose:
                turn.notices.append(RefightError(read_as(written(names.game, read, turn.language))))
            self._enter(read, turn)

    def _obey(self, word: str, turn: Turn) -> None:
        history, own = self._fight(), self._sent_by(turn)
        if word == "state":
            turn.wants_state = True
        elif word == "moves":
            moves = history.game.moves(history.state, turn.seat, history.actions)
            if discretion := self._discretion(turn):
                turn.moves = list(discretion.moves(moves, turn.language))
            else:
                turn.moves = [ListedMove(history.game, m, turn.language).to_json() for m in moves]
        elif word == "settle":
            self._stage(Claims(()), turn)
        elif word == "cancel" or (word == "undo" and own):
            self._give_up(own or self._pending(turn) if turn.seat.is_gm else own, turn)
        else:
            was, to = (
                list(history.path),
                (history.undo_target if word == "undo" else history.redo_target)(),
            )
            now = history.path_to(to)
            seating.check_steps(history, turn.seat, [*was[len(now) :], *now[len(was) :]])
            history.move(to)
            self._moved(was[-1].id, turn)

    def _moved(self, was: int, turn: Turn) -> None:
        for each in list(self._waiting):
            self._give_up(each, turn)
        turn.told += self._fight().gained_since(was)

    # Lines, and their dice

    def _enter(self, line: Line, turn: Turn) -> None:
        assert self._history
        seating.check_line(self._history, turn.seat, line)
        self._stage(line, turn)

    def _stage(self, line: Line, turn: Turn) -> None:
        history, own = self._history, self._sent_by(turn)
        assert history
        with seating.speaking(history, turn.seat):
            outcome = stage_over(history, own and own.request, line, allow_files=self._allow_files)
        if outcome.displaced:
            self._give_up(own, turn)
        self._note(outcome, turn.seat, turn)

    def _rolled(self, waiting: Waiting, intent: Intent, turn: Turn) -> None:
        with seating.speaking(self._fight(), waiting.seat):
            outcome = resume(self._fight(), waiting.request, intent)
        self._note(outcome, waiting.seat, turn)

    def _note(self, outcome: Outcome, seat: Seat, turn: Turn) -> None:
        """The outcome is of that seat's line. Other lines wait on, if they still can."""
        history, others = self._history, [each for each in self._waiting if each.seat != seat]
        assert history
        self._waiting = others + [Waiting.of(history, seat, r) for r in [outcome.request] if r]
        turn.told += outcome.steps
        turn.notices += outcome.notices
        turn.problems += [*outcome.failed, *filter(None, [outcome.error])]
        for each in others if outcome.steps else ():
            trial = history.trial(history.head)
            with seating.speaking(trial, each.seat):
                again = stage(trial, each.request.intent).request
            if not again or (again.needs.purpose, again.needs.sides) != (
                each.request.needs.purpose,
                each.request.needs.sides,
            ):
                self._give_up(each, turn)

    def _give_up(self, waiting: Waiting | None, turn: Turn) -> None:
        if waiting is None:
            raise _no_dice()
        self._waiting.remove(waiting)
        turn.dropped.append(waiting.request.so_far)
        if turn.seat.is_gm or waiting.seat == turn.seat:
            words = given_up(self._fight().game, waiting.request, turn.language)
            turn.notices.append(RefightError(words))

    def _sent_by(self, turn: Turn) -> Waiting | None:
        return next((each for each in self._waiting if each.seat == turn.seat), None)

    def to_roll(self, seat: Seat, who: str | None = None) -> Waiting | None:
        """The dice that the seat may roll. Those of its own line come first."""
        history = self._history
        able = [
            each
            for each in self._waiting
            if history and seat.plays(history.game, history.state, each.who)
            if who is None or find(who, [each.who or "gm"])
        ]
        return min(able, key=lambda each: each.seat != seat, default=None)

    def _pending(self, turn: Turn, who: str | None = None) -> Waiting:
        if waiting := self.to_roll(turn.seat, who):
            return waiting
        if self._waiting and not turn.seat.is_gm:
            raise Refused(seating.RULE, seating.waiting_for(self._waiting[0].who))
        raise _no_dice()


def _no_dice() -> InputError:
    return InputError(msg("No dice are being asked for."))


def _no_fight() -> InputError:
    return InputError(msg("There is no fight yet."), reader.how_to_start())
