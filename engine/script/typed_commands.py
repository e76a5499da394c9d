"""A program's command, held to the same grammar and limits as a typed one."""

import attrs

from engine.kernel.errors import InputError, malformed
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.records import Command, Record
from engine.script.lines import read_intent, write_intent
from engine.script.scan import Names


def checked(command: Command, names: Names, waiver: str | None = None) -> Intent:
    """The command as its own script line reads, with names spelled as they were declared."""
    game = names.game
    if type(command) not in game.deciders:
        raise InputError(
            msg(
                "{name} is not a command of the {system} system.",
                name=type(command).__name__,
                system=game.name,
            )
        )
    try:
        text = write_intent(game, Intent(command, waiver=waiver), names=lambda: names)
    except (TypeError, ValueError, AttributeError) as error:
        raise malformed(str(error)) from None
    intent = read_intent(text, names)
    if intent != Intent(intent.command, waiver=intent.waiver) or not _same(command, intent.command):
        raise InputError(
            msg("No script line says all of this command. The nearest is: {line}", line=text[:300]),
            msg("Give only fields that go together, each with one value."),
        )
    return intent


def _same(given: object, read: object) -> bool:
    """Reading may respell a word, and must not add, drop or change a value."""
    if isinstance(given, Record):
        return type(given) is type(read) and all(
            _same(getattr(given, field.name), getattr(read, field.name))
            for field in attrs.fields(type(given))
        )
    if isinstance(given, tuple | list):
        return isinstance(read, tuple) and len(given) == len(read) and all(map(_same, given, read))
    return isinstance(read, str) if isinstance(given, str) else bool(given == read)
