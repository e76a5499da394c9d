"""A bot's message, pasted at the prompt."""

from collections.abc import Iterable

from engine.importers.chat import rolls
from engine.importers.chat.rolls import ChatRoll


def read_roll(line: str) -> ChatRoll | None:
    """None for a line that is no roll. One that cannot be followed is an error."""
    return rolls.read_roll(line, _tags)


def _tags() -> Iterable[str]:
    # Most lines are no roll, and need no game's importers.
    from engine.importers.part import dialects

    return dialects().tags
