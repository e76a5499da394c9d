"""What every analysis gives back: something to read, and something to parse."""

from collections.abc import Iterator
from typing import Any

import attrs

from engine.catalogue import language as language_named
from engine.kernel.changes import Change
from engine.kernel.errors import INCONSISTENT
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, Language, joined, msg
from engine.kernel.names import printable
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.kernel.unknowns import Unknown
from engine.narration.phrases import MAJOR, PLAIN
from engine.narration.replay import CHANGE, Styled
from engine.narration.story import changes_words, tell_step
from engine.script.lines import write_intent
from engine.snapshot import json_value


class Report:
    """The answer to a question about a fight. `str()` gives its English text."""

    __slots__ = ()

    def text(self, lang: str = "en") -> str:
        """As the command line prints it."""
        return "".join(f"{text}\n" for _, text in self._lines(language_named(lang)))

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """As `--json` prints it. Only the sentences in it depend on the language."""
        return self._json(language_named(lang))

    def __str__(self) -> str:
        return self.text()

    def _lines(self, language: Language) -> Iterator[Styled]:
        raise NotImplementedError

    def _json(self, language: Language) -> dict[str, object]:
        raise NotImplementedError


def line(style: str, words: object, language: Language, indent: int = 0) -> Styled:
    return style, " " * indent + printable(language.say(words))


def typed(game: Game, step: Step, language: Language | None = None) -> str:
    """A step's command as a script line, without marks."""
    intent = Intent(step.command, waiver=step.waiver)
    try:
        return write_intent(game, intent, language or language_named("en"))
    except INCONSISTENT:
        # An edited log can hold a command that no line spells, and an audit has to show it.
        return repr(step.command)


def step_heading(game: Game, step: Step, language: Language) -> object:
    """ "Step 9, line 14: Rui block roll 17"."""
    where = [msg("Step {step}", step=step.number)]
    if step.line:
        where.append(msg("line {line}", line=step.line))
    if step.implied:
        where.append(msg("implied"))
    return joined([joined(where), typed(game, step, language)], ": ")


def story_lines(game: Game, step: Step, before: GameState, language: Language) -> Iterator[Styled]:
    """What happened in a step, with the changes that each sentence made."""
    after = game.fold(before, step.events)
    for part in tell_step(game, step, before):
        if part.words:
            yield line(MAJOR if part.style == MAJOR else PLAIN, part.words, language, 2)
        if part.changes:
            yield line(CHANGE, changes_words(game, part.changes, after), language, 4)


def step_json(game: Game, step: Step) -> dict[str, object]:
    return {
        "step": step.number,
        "line": step.line or None,
        "command": typed(game, step),
        "implied": step.implied,
    }


def change_json(change: Change) -> dict[str, object]:
    return {
        "who": change.who,
        "field": change.field.replace("-", "_"),
        "before": json_value(change.before),
        "after": json_value(change.after),
        **({"bounds": attrs.asdict(change.after)} if isinstance(change.after, Unknown) else {}),
    }


def option_line(name: str, choice: str) -> object:
    return joined(map(Keyword, ("option", name, choice)), " ")
