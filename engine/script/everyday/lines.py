"""A line that the plain notation cannot read -> its one meaning, or an error that mends it."""

from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import ENGLISH, msg, one_of, to_type
from engine.script import blocks, marks
from engine.script.everyday import mending, words
from engine.script.everyday.readings import Read, readings
from engine.script.mistakes import Foreign, Unread, explain
from engine.script.scan import Names
from engine.script.text import unfenced
from engine.script.tokens import error_at, tokenize

_MOST_SHOWN = 3


def plain_line(text: str, names: Names, unread: InputError, read: Read) -> str:
    """`unread` says why the line is not in the plain notation."""
    whole = tokenize(unfenced(text))
    typed, _ = marks.split_marks(whole)
    tokens = words.split(typed)
    if not 0 < len(tokens) <= limits.LOOSE_WORDS:
        raise unread
    found, scan = readings(tokens, names, read)
    if len(found) == 1:
        rest = text[whole[len(typed)].column - 1 :] if whole[len(typed) :] else ""
        return f"{ENGLISH.say(found[0])} {rest}"
    if found:
        message = msg("This line can be read in more than one way.")
        raise error_at(typed[0].column, message, msg("Write {lines}.", lines=_listed(found)))
    if blocks.declares(whole) and (":" in text or "{" in text):
        raise unread
    error = unread
    # After a name, another game's verb may be an everyday word of this one.
    is_vague = isinstance(unread, Foreign) and unread.place.column > typed[0].column
    is_vague |= isinstance(unread, Unread) and not unread.has_reason
    if is_vague and scan.furthest >= 0:
        loosely = explain(scan, len(text.rstrip()) + 1)
        error = loosely if loosely.place.column > unread.place.column else unread
    if isinstance(error, Unread) and (mended := mending.corrected(scan, read, unread.place.column)):
        error.hint = msg("Did you mean {names}?", names=_listed(mended))
        error.notes, error.is_mended = [], True
    raise error


def _listed(lines: list[object]) -> object:
    return one_of(to_type(line) for line in lines[:_MOST_SHOWN])
