"""Printing a fight as a script that reads back to the same events."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from engine.commands.core import Open, SetOption
from engine.kernel.changes import incomplete_words
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.names import printable
from engine.kernel.steps import Actions, Step
from engine.script.lines import write_block, write_intent
from engine.script.scan import Names


def names_before(history: History, step: Step) -> Names:
    return Names(history.game, history.state_after(step.parent))


def write_script(history: History, language: Language = ENGLISH) -> Iterator[str]:
    """The lines of the current line of play."""
    game, actions = history.game, Actions()
    # An action's id matters only where it addresses seeded dice.
    seeded = history.state.table.seed is not None
    for step in history.path:
        usual = not seeded or step.action == actions.next_for(step.command)
        actions.take(step.action)
        intent = evolve(step.intent, action="") if usual else step.intent
        yield from write_block(game, intent, language) or [
            write_intent(game, intent, language, partial(names_before, history, step))
        ]
    if history.state.questions:
        yield language.keyword("pause")


def write_next(history: History, language: Language = ENGLISH) -> Iterator[str]:
    """The opening of another fight: the table's options, and the survivors as they stand."""
    game, state = history.game, history.state
    if questions := game.questions(state):
        raise InputError(
            msg("A question is still open: {prompt}", prompt=questions[0].prompt),
            msg("Answer it first, so that it is known who survives."),
        )
    options = [
        SetOption(name, choice)
        for name, choice in state.table.options.items()
        if choice != game.options[name].default
    ]
    if words := incomplete_words(game, state):
        yield printable(f"# {language.say(words)}")
    for command in (Open(game.name), *options, *game.carry_over(state)):
        intent = Intent(command)
        yield from write_block(game, intent, language) or [write_intent(game, intent, language)]
