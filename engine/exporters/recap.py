"""A fight told in Markdown, whole or cut into Discord's messages."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Any

from engine.kernel.changes import incomplete_words
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Language, joined, msg
from engine.kernel.names import printable
from engine.kernel.rulebook import Fields
from engine.narration.phrases import MAJOR, NOTE, PLAIN, QUIET, ROUND, TURN, value_words
from engine.narration.replay import question_lines
from engine.narration.story import changes_words
from engine.narration.teller import Rows, Story
from engine.viewer.audience import Audience
from engine.viewer.board import Board, Gauge
from engine.viewer.sight import seen_story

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


def passages(history: History, audience: Audience) -> Iterator[tuple[str, object, object]]:
    """What is worth telling: its style, its words, and its changes in brackets."""
    for lines, after in seen_story(audience, history):
        for line in lines:
            if line.style != QUIET or line.changes:
                moved = changes_words(audience.game, line.changes, after)
                yield line.style, line.words, joined(["(", moved, ")"], "") if line.changes else ""


class Recap:
    def __init__(
        self, history: History, audience: Audience, language: Language, discord: bool
    ) -> None:
        self._history, self._audience = history, audience
        self._language, self._discord = language, discord

    def lines(self) -> Iterator[str]:
        history, audience = self._history, self._audience
        game, state = audience.game, history.state
        yield from self._set(state.table.title or msg("A fight"), "# ")
        heading = True
        for text in self._story():
            was, heading = heading, text.startswith("#")
            yield from ("", text) if was or heading else (text,)
        yield ""
        yield from self._set(msg("After step {step}", step=len(history.path)), "## ")
        yield ""
        questions: list[object]
        if audience.sees_all:
            rows, situation = game.part(Story).table(state), game.part(Story).line(state)
            questions = [text for _, text in question_lines(game, state, self._language)]
        else:
            rows, situation = _standing_in_sight(game, state), _situation_in_sight(game, state)
            questions = [question.prompt for question in audience.questions(state)]
        yield from self._standing(rows)
        incomplete = filter(None, [incomplete_words(game, state)])
        for words in (situation, *incomplete, *questions):
            yield ""
            yield from self._set(words)

    def _story(self) -> Iterator[str]:
        for style, words, aside in passages(self._history, self._audience):
            if style in (ROUND, TURN):
                yield from self._set(words, "## " if style == ROUND else "### ")
            else:
                yield from self._set(words, "- ", style, aside)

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


def _standing_in_sight(game: Game, state: Any) -> Rows:
    """A game's own table reads the whole state. This has only the fields that `game` describes."""
    gauges, fields = game.part(Board).gauges, game.combatant_fields
    words = [fields[name] for name in ("status", "conditions") if name in fields]
    labels = [field.label for field in (*(fields[gauge.field] for gauge in gauges), *words)]
    rows: list[list[object]] = [[msg("Name"), *labels]]
    for who in state.vitals:
        values = game.describe_combatant(state, who)
        said = [value_words(f, values[f.name]) if values.get(f.name) else "-" for f in words]
        rows.append([who, *(_reading(gauge, values) for gauge in gauges), *said])
    return rows


def _reading(gauge: Gauge, values: Fields) -> object:
    value = values.get(gauge.field)
    most = values.get(gauge.most) if isinstance(gauge.most, str) else gauge.most
    if value is None:
        return "-"
    return value if most is None else msg("{value} of {most}", value=value, most=most)


def _situation_in_sight(game: Game, state: Any) -> object:
    fields = [(game.fight_fields[name], v) for name, v in game.describe_fight(state).items()]
    pairs = [joined([f.label, value_words(f, v)], ": ") for f, v in fields if v not in (None, ())]
    return joined(pairs, "; ")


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
