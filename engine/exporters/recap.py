"""A fight told in Markdown, whole or cut into Discord's messages."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Any

from engine.kernel.changes import incomplete_words
from engine.kernel.history import History
from engine.kernel.messages import Language, joined, msg
from engine.kernel.names import printable
from engine.kernel.steps import Step
from engine.narration.phrases import MAJOR, NOTE, PLAIN, QUIET, ROUND, TURN
from engine.narration.replay import question_lines
from engine.narration.story import changes_words, tell_step
from engine.narration.teller import Rows, Story

MESSAGE_LIMIT = 2_000
BETWEEN_MESSAGES = "---"
# Escaping doubles a text at worst, so a piece this long fits in a message with its markup.
_PIECE = 900

_MARKUP = re.compile(
    r"""[\\`*_~|<>#&$]
      | \[(?!(?:\d+|\?)\](?![(\[:]))   # but a die such as [6] is no link, and stays readable
      | ^[-+=]""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# No backslash stops a mention, a bare link or an emoji's code. A zero-width space does.
_LIVE = re.compile(r"@|:(?=//|[\w+-]+:)|\.(?=[^\W\d]{2})")
_EMPHASIS = {MAJOR: "**", NOTE: "*"}


def as_text(text: str) -> str:
    """Markdown that shows this text and does nothing else."""
    text = _LIVE.sub("\\g<0>\u200b", text.strip())
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


class Recap:
    def __init__(self, history: History, language: Language, discord: bool) -> None:
        self._history, self._language, self._discord = history, language, discord

    def lines(self) -> Iterator[str]:
        history, game = self._history, self._history.game
        yield from self._set(history.state.table.title or msg("A fight"), "# ")
        heading = True
        for step, state in history.walk():
            for text in self._step(step, state):
                was, heading = heading, text.startswith("#")
                yield from ("", text) if was or heading else (text,)
        yield ""
        yield from self._set(msg("After step {step}", step=len(history.path)), "## ")
        yield ""
        yield from self._standing(game.part(Story).table(history.state))
        questions = [text for _, text in question_lines(game, history.state, self._language)]
        incomplete = filter(None, [incomplete_words(game, history.state)])
        for words in (game.part(Story).line(history.state), *incomplete, *questions):
            yield ""
            yield from self._set(words)

    def _step(self, step: Step, state: Any) -> Iterator[str]:
        game = self._history.game
        after = game.fold(state, step.events)
        for line in tell_step(game, step, state):
            if line.style in (ROUND, TURN):
                yield from self._set(line.words, "## " if line.style == ROUND else "### ")
            elif line.style != QUIET or line.changes:
                moved = changes_words(game, line.changes, after)
                aside = joined(["(", moved, ")"], "") if line.changes else ""
                yield from self._set(line.words, "- ", line.style, aside)

    def _standing(self, rows: Rows) -> Iterator[str]:
        headings, *people = rows
        if self._discord:
            # Discord draws no tables.
            for name, *cells in people:
                pairs = zip(headings[1:], cells, strict=True)
                figures = joined([joined(pair, ": ") for pair in pairs if pair[1] != "-"], "; ")
                yield from self._set(name, "- ", MAJOR, figures)
        else:
            shown = [[as_text(self._say(cell)) for cell in row] for row in rows]
            shown.insert(1, ["---"] * len(headings))
            yield from (f"| {' | '.join(row)} |" for row in shown)

    def _set(
        self, words: object, start: str = "", style: str = PLAIN, aside: object = ""
    ) -> Iterator[str]:
        """One line, or several where it would not fit in a message."""
        parts = [(self._say(words), _EMPHASIS.get(style, "")), (self._say(aside), "")]
        cut = self._discord and sum(len(text) for text, _ in parts) > _PIECE
        pieces = [
            f"{mark}{as_text(piece)}{mark}"
            for text, mark in parts
            for piece in (wrap(text, _PIECE) if cut else [text])
            if piece.strip()
        ]
        yield from (start + piece for piece in (pieces if cut else [" ".join(pieces)]) if piece)

    def _say(self, words: object) -> str:
        return printable(self._language.say(words))


def in_messages(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with a rule between one message and the next. A heading stays with its text."""
    message: list[str] = []
    for line in filter(None, lines):
        while message and _length([*message, line]) > MESSAGE_LIMIT:
            kept = len(message)
            while kept and message[kept - 1].startswith("#"):
                kept -= 1
            kept = kept or len(message)
            yield from (*message[:kept], "", BETWEEN_MESSAGES, "")
            message = message[kept:]
        message.append(line)
    yield from message


def _length(lines: list[str]) -> int:
    """In UTF-16 units, the stricter count, and with room for the blank lines around it."""
    return len("\n".join(lines).encode("utf-16-le")) // 2 + 4
