"""One open fight, with the screens that show it. One request changes it at a time."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import Any

from engine.fight import Fight
from engine.kernel.errors import INCONSISTENT, RefightError
from engine.kernel.history import History
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.moves import LegalMove
from engine.kernel.seats import GM, Seat
from engine.session.answers import Json, Turn
from engine.session.dice_requests import written
from engine.session.discretion import audience_of
from engine.session.seating import RULE
from engine.session.table import Desk
from engine.table import limits
from engine.table.errors import too_many
from engine.table.feed import Feed
from engine.table.keypad import has_a_result
from engine.table.links import Link
from engine.table.screens import Screen


def seat_at(history: History, link: Link) -> Seat:
    """An undo may have taken one of its combatants out of the fight."""
    here = sorted(who for who in link.combatants if who in history.state.vitals)
    return GM if link.is_gm else Seat(tuple(here))


def speaking(history: History, link: Link, request: dict[str, Any]) -> dict[str, Any]:
    """A player's link says whose seat it is, whatever the request says."""
    return request if link.is_gm else request | {"seat": list(seat_at(history, link).combatants)}


class Room:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, RLock()
        self._fight = Fight.attach(path)
        self._history = self._fight._history
        try:
            self._desk = Desk(self._history, ENGLISH, False, path)
        except BaseException:
            self._fight.close()
            raise
        self.game = self._history.game
        self._screens: list[Screen] = []
        self._feeds: dict[object, Feed] = {}
        self._moves: dict[tuple[int, Seat], tuple[LegalMove, ...]] = {}
        self._stamp, self.used = self._on_disk(), monotonic()

    def _on_disk(self) -> tuple[int, ...] | None:
        with suppress(OSError):
            found = os.lstat(self.path)
            return found.st_ino, found.st_size
        return None

    @property
    def is_stale(self) -> bool:
        """Whether something else has replaced or removed the log."""
        with self._lock:
            return self._on_disk() != self._stamp

    @property
    def is_idle(self) -> bool:
        is_busy = self._screens or self._desk.waiting
        return not is_busy and monotonic() - self.used > limits.IDLE_SECONDS

    def close(self) -> None:
        with self._lock:
            for screen in self._screens:
                screen.close()
            self._screens = []
            self._fight.close()

    def aside(self) -> Desk:
        """The fight as it stands, to work on while play goes on."""
        with self._lock:
            return self._desk.aside()

    def stock(self, libraries: list[Any]) -> None:
        self._history.libraries = libraries

    def moves(self, history: History, seat: Seat) -> tuple[LegalMove, ...]:
        """Each tap on a pad asks for the same ones."""
        key, known = (history.head, seat), self._moves
        if key not in known:
            moves = history.game.moves(history.state, seat, history.actions)
            known = {k: own for k, own in known.items() if k[0] == history.head} | {key: moves}
            self._moves = known
        return known[key]

    def send(self, link: Link, request: dict[str, Any], language: Language) -> Json:
        """The step is on disk before any screen is told of it."""
        with self._lock:
            desk, history = self._desk, self._history
            known, head, waiting = len(history.entries), history.head, desk.waiting
            turn = desk.turn(language)
            answer = desk.send(speaking(history, link, dict(request)), turn)
            self._stamp = self._on_disk()
            if len(history.entries) > known or desk.waiting != waiting:
                self._tell(self._screens, known, head)
            # These leave no step, and by them a player could find a secret number or roll again.
            if not link.is_gm:
                self._report_refusal(link, request, answer)
                self._report_withdrawal(link, head, turn)
        return answer

    def _gms_screens(self) -> list[Screen]:
        return [screen for screen in self._screens if screen.link.is_gm]

    def _report_refusal(self, link: Link, request: dict[str, Any], answer: Json) -> None:
        if answer["kind"] == "refused" and answer["errors"][-1].get("rule") != RULE:
            sent = {key: value for key, value in request.items() if key not in ("key", "after")}
            data = _text({"seat": link.combatants, "request": sent, "errors": answer["errors"]})
            for screen in self._gms_screens():
                screen.tell("refused", data)

    def _report_withdrawal(self, link: Link, head: int, turn: Turn) -> None:
        undone = self._history.way_to(head)[1]
        intents = [*(step.intent for step in undone), *filter(has_a_result, turn.dropped)]
        for screen in self._gms_screens() if intents else ():
            lines = [written(self.game, intent, screen.language) for intent in intents]
            screen.tell("withdrawn", _text({"seat": link.combatants, "lines": lines}))

    # Screens

    def enter(self, screen: Screen) -> None:
        with self._lock:
            if sum(each.link == screen.link for each in self._screens) >= limits.STREAMS:
                message = msg(
                    "A link shows a fight on at most {most} screens.", most=limits.STREAMS
                )
                raise too_many(message)
            history = self._history
            self._tell([screen], len(history.entries), history.head, is_first=True)
            self._screens = [*self._screens, screen]

    def leave(self, screen: Screen) -> None:
        with self._lock:
            self._screens = [each for each in self._screens if each is not screen]
            self.used = monotonic()

    def dismiss(self, links: Collection[Link]) -> None:
        with self._lock:
            for screen in [each for each in self._screens if each.link in links]:
                screen.close()
                self.leave(screen)

    def watching(self, link: Link) -> int:
        return sum(screen.link == link for screen in self._screens)

    def _tell(self, screens: list[Screen], known: int, head: int, is_first: bool = False) -> None:
        history = self._history
        told = history.gained_since(head)
        for screen in screens:
            seat = seat_at(history, screen.link)
            turn = Turn(known, screen.language, seat=seat, told=told, wants_state=is_first)
            if screen.wants_board:
                # The board tells a page the same.
                turn = Turn(len(history.entries), screen.language, seat=seat)
            try:
                screen.tell("answer", _text(self._desk.answer(turn) | self._board(screen, seat)))
            except (RefightError, *INCONSISTENT):
                # The sender's step is stored, and must be answered. The screen learns why later.
                if is_first:
                    raise
                screen.close()

    def _board(self, screen: Screen, seat: Seat) -> Json:
        if not screen.wants_board:
            return {}
        history = self._history
        # Allies see the same. Someone of no known side has only their own.
        sides = frozenset(history.state.sheets[who].side or (who,) for who in seat.combatants)
        if (key := (seat.is_gm, sides)) not in self._feeds:
            self._feeds[key] = Feed(audience_of(history, seat))
        feed = self._feeds[key]
        feed.follow(history)
        return {"board": feed.since(screen.catch_up(feed, len(history.path)), history)}


def _text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
