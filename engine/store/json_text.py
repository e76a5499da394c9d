"""One JSON value from text: within limits, and as word processors and phones leave it."""

import json
import re
from contextlib import suppress
from typing import Any

from engine.kernel import limits
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.script.text import too_long

_CURLY = str.maketrans("“”„‟＂", '"""""')
_STRING = re.compile(r'("(?:[^"\\]|\\.)*+"?)')


def parse_json(text: str) -> Any:
    """One JSON value within our limits, with no key given twice."""
    if len(text) > limits.JSON_CHARACTERS:
        raise too_long(len(text), limits.JSON_CHARACTERS)
    try:
        value = _decode(text)
    except json.JSONDecodeError as error:
        message = msg("This is not valid JSON: {cause}.", cause=error.msg)
        raise InputError(message, place=Place(column=error.colno)) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise InputError(msg("This is not valid JSON: {cause}.", cause=f"{error!s:.60}")) from None
    if text.count("[") + text.count("{") > limits.NESTING:
        _check_depth(value)
    return value


def parse_retyped_json(text: str) -> tuple[Any, bool]:
    """The value, and whether its quotes, spaces, signs, digits or case had to be put right."""
    try:
        return parse_json(text), False
    except InputError as error:
        # Only a fault of syntax has a column.
        for attempt in dict.fromkeys([text, text.translate(_CURLY)]) if error.place.column else ():
            parts = _STRING.split(attempt)
            parts[::2] = map(fold, parts[::2])
            with suppress(InputError):
                return parse_json("".join(parts).replace("\t", " ")), True
        raise


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError("a key stands twice in one object")
    return found


_decode = json.JSONDecoder(object_pairs_hook=_once_each).decode


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.NESTING):
        parts = (part.values() if type(part) is dict else part for part in level)
        level = [item for items in parts for item in items if type(item) in (list, dict)]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> InputError:
    return InputError(
        msg("This JSON is nested too deeply."),
        msg("The limit is {most} levels.", most=limits.NESTING),
    )
