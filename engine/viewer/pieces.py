"""Features, countdowns and whoever is off the field, as further fields that steps change."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.changes import Transition
from engine.kernel.table import GameState
from engine.viewer.audience import Audience
from engine.viewer.board import FEATURE, Board, Piece, key_of
from engine.viewer.numbered import Numbered
from engine.viewer.texts import Texts

_Held = dict[tuple[str | None, str], Any]


class Pieces:
    """A piece is the field "@n", where n is its place in the table."""

    def __init__(self, audience: Audience, board: Board, texts: Texts) -> None:
        self._audience, self._board, self._texts = audience, board, texts
        self.places = Numbered[tuple[int, int, bool]]()
        self._sources: tuple[object, ...] = ()
        self._held: _Held = {}

    def changes(self, transition: Transition) -> Iterator[tuple[str | None, str, Any]]:
        before, after = self._held_in(transition.before), self._held_in(transition.after)
        if before is after:
            return
        for place in {**before, **after}:
            was, now = before.get(place), after.get(place)
            if was == now:
                continue
            who, key = place
            old, new = (self._field(key, each) for each in (was, now))
            if was is not None and old != new:
                yield who, old, None
            if isinstance(now, Piece):
                yield who, new, [now.left, now.most, int(now.idle)]
            elif now is not None:
                yield who, new, now

    def used(self, transition: Transition) -> tuple[str, str] | None:
        """Whose feature this event uses, and its field."""
        if use := self._board.used(transition.event):
            who, key = use[0], key_of(FEATURE, use[1])
            if piece := self._held_in(transition.after).get((who, key)):
                return who, self._field(key, piece)
        return None

    def table(self, since: int = 0) -> list[dict[str, object]]:
        keys = "label", "about", "usable"
        return [dict(zip(keys, piece, strict=True)) for piece in self.places.since(since)]

    def _field(self, key: str, held: object) -> str:
        if not isinstance(held, Piece):
            return key
        usable = key.startswith(key_of(FEATURE, ""))
        entry = self._texts.add(held.name), self._texts.add(held.about), usable
        return f"@{self.places.number(entry)}"

    def _held_in(self, state: GameState) -> _Held:
        sources = self._board.sources(state)
        if list(map(id, sources)) != list(map(id, self._sources)):
            self._sources = sources
            self._held = {
                (who, key): held
                for who, key, held in self._board.extras(state)
                if self._audience.is_own(state, who)
            }
        return self._held
