"""The players' story as a script of notes, since any other line would give the GM's numbers."""

from collections.abc import Iterator
from textwrap import wrap

from engine.commands import core as cmd
from engine.exporters.recap import passages
from engine.kernel import limits
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language
from engine.kernel.records import Command
from engine.script.lines import write_intent
from engine.viewer.audience import Audience

# A character that is spelled out takes up to ten.
_PIECE = limits.LINE_CHARACTERS // 11


def players_script(history: History, audience: Audience, language: Language) -> Iterator[str]:
    def line(command: Command) -> str:
        return write_intent(history.game, Intent(command), language)

    yield line(cmd.Open(history.game.name))
    if title := history.state.table.title:
        yield line(cmd.Title(title))
    for _, words, aside in passages(history, audience):
        text = f"{language.say(words)} {language.say(aside)}"
        yield from (line(cmd.Note(piece)) for piece in wrap(text, _PIECE))
