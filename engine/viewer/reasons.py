"""What the GM is shown of one step when it is opened: its workings, chances and other readings."""

from collections.abc import Callable, Iterator
from typing import Any

from engine.analysis.explanation import Explanation, explain, played_words, reading_words, workings
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.rolls import rolls_in
from engine.narration.phrases import PLAIN, QUIET
from engine.narration.replay import CHANGE
from engine.narration.story import changes_words

Text = Callable[[object], Any]


def reasons(history: History, number: int, text: Text, in_full: bool = True) -> dict[str, Any]:
    """They are made from every sheet. In full, they cost ten times as much as telling the step."""
    if not in_full:
        step = history.step(number)
        found: dict[str, Any] = {"numbers": [text(words) for words in workings(history, step)]}
        found["abridged"] = not step.command.is_aside and int(any(rolls_in(step.events)))
        return {key: rows for key, rows in found.items() if rows}
    why = explain(history, number)
    found = {
        "numbers": [text(words) for words in why._workings],
        "likelihood": [text(each.words()) for each in why._chances()],
        "readings": list(_readings(history.game, why, text)),
    }
    return {key: rows for key, rows in found.items() if rows}


def _readings(game: Game, why: Explanation, text: Text) -> Iterator[list[Any]]:
    option = None
    for reading in why.readings:
        if reading.option != option:
            option = reading.option
            yield [PLAIN, text(played_words(game, reading))]
        yield [QUIET, text(reading_words(reading))]
        if reading.changes:
            yield [CHANGE, text(changes_words(game, list(reading.changes), reading._after))]
