"""The blanks of a draft, such as `?target`: what a chat did not record, for the user to fill."""

from collections.abc import Iterable, Iterator

from engine import catalogue
from engine.installed import game_names
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import Message, all_of, msg, one_of, to_type
from engine.kernel.names import fold
from engine.script.directives import Importing, installed_parts
from engine.script.tokens import Token, tokenize

SYSTEM, SHEETS, WHO, ACTION = msg("?system"), msg("?sheets"), msg("?who"), msg("?action")
TARGET, ADD_BONUSES, UNPLACED = msg("?target"), msg("?add-bonuses"), msg("?unplaced")


def _blanks() -> Iterator[tuple[Message, Message]]:
    """Each blank, and how it is filled."""
    systems = one_of(to_type(name) for name in game_names())
    yield SYSTEM, msg("Replace it with {systems}.", systems=systems)
    yield SHEETS, msg("Replace it with everyone's sheets, under the names that the draft uses.")
    yield WHO, msg("Replace it with the name of whoever rolled.")
    yield ACTION, msg("Replace it with what the roll was for, such as `attack NAME`.")
    yield TARGET, msg("Replace it with the name of the target.")
    yield (
        ADD_BONUSES,
        msg("This is the dice alone. Add the damage's bonuses, then delete the blank."),
    )
    yield UNPLACED, msg("Write this roll on the line that it belongs to, or delete this line.")
    for part in installed_parts(Importing).values():
        yield from part.blanks


def _how(token: Token) -> Message | None:
    if not (token.key.startswith("?") and token.key[1:2].isalpha()):
        return None
    languages = [catalogue.language(code) for code in catalogue.LANGUAGES]
    spelled = ((fold(each.say(blank)), how) for blank, how in _blanks() for each in languages)
    return next((how for key, how in spelled if key == token.key), None)


class Unfinished(InputError):
    """A line of a draft that still has a blank."""


def check_filled(tokens: Iterable[Token]) -> None:
    for token in tokens:
        if how := _how(token):
            message = msg("This draft is unfinished: `{blank}` is to be filled.", blank=token.text)
            raise Unfinished(message, how, place=Place(column=token.column))


def others(lines: Iterable[str], after: int) -> list[Message]:
    """Where the later blanks are, so that they need not be found one run at a time."""
    found = [n for n, line in enumerate(lines, 1) if n > after and "?" in line and _has_blank(line)]
    if not found:
        return []
    shown = [*found[:20], *([msg("{n} more", n=len(found) - 20)] if found[20:] else [])]
    return [
        msg("More is to be filled on {n:line|lines} {lines}.", n=len(found), lines=all_of(shown))
    ]


def _has_blank(line: str) -> bool:
    try:
        return any(map(_how, tokenize(line)))
    except InputError:
        return False
