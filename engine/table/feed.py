"""The viewer's content for a fight that goes on, so that a screen is sent only what is new."""

from typing import Any

from engine.kernel.history import History
from engine.kernel.messages import msg
from engine.kernel.steps import Step
from engine.viewer.audience import Audience
from engine.viewer.board import Board
from engine.viewer.content import frame
from engine.viewer.numbered import Numbered
from engine.viewer.steps import Steps
from engine.viewer.texts import Texts


class Feed:
    """The current line of play, as one audience may see it."""

    def __init__(self, audience: Audience) -> None:
        self._audience, self._texts = audience, Texts()
        # Its sentences come first, as they do in the page that a screen starts from.
        frame(audience, self._texts)
        self._steps = steps = Steps(audience, audience.game.part(Board), self._texts)
        self._tables: tuple[Numbered[Any], ...] = (
            self._texts.places,
            steps.names,
            steps.pieces.places,
            steps.rules,
        )
        self._told: list[Step] = []
        self._rows: list[dict[str, Any]] = []
        #: The size of each table after each step. What an undone step brought is dropped with it.
        self._sizes = [self._size()]
        #: Each time that steps were taken back, how many were kept.
        self.cuts: list[int] = []

    def _size(self) -> tuple[int, ...]:
        return tuple(map(len, self._tables))

    def follow(self, history: History) -> None:
        path, told = history.path, self._told
        kept = min(len(path), len(told))
        while kept and path[kept - 1] is not told[kept - 1]:
            kept -= 1
        if any(map(self._audience.hides, (*told[kept:], *path[kept:]))):
            while kept and not hasattr(told[kept - 1].command, "actor"):
                kept -= 1
        if kept < len(told):
            self.cuts.append(kept)
        del told[kept:], self._rows[kept:], self._sizes[kept + 1 :]
        for table, size in zip(self._tables, self._sizes[kept], strict=True):
            table.keep(size)
        for step in self._audience.follow(history, kept + 1) if kept < len(path) else ():
            self._rows.append(self._steps.row(history, step))
            self._sizes.append(self._size())
            told.append(step)

    def since(self, kept: int, history: History) -> dict[str, Any]:
        """For a screen that has the first `kept` steps."""
        texts, *others = sizes = self._sizes[kept]
        return {
            "kept": kept,
            "sizes": dict(zip(("texts", "names", "pieces", "rules"), sizes, strict=True)),
            "texts": self._texts.table(texts),
            **self._steps.tables(*others),
            "steps": self._rows[kept:],
            "title": self._texts.whole(history.state.table.title or msg("A fight")),
        }
