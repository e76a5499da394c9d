"""What a request asks for: a command, a script line, dice, a report, or a word such as undo."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from engine.kernel.errors import InputError, malformed
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.names import did_you_mean, suggest
from engine.script.scan import Names
from engine.script.typed_commands import checked
from engine.store.plain import Misshapen, from_dict

REQUESTS = ("state", "undo", "redo", "cancel", "settle", "moves")
KEY_CHARACTERS = 200
_FLAGS = ("skip_illegal", "adopt")


@frozen
class ScriptLine:
    line: str
    allow: str | None = None


@frozen
class Script:
    """Several lines, of which all are entered or none."""

    script: str


@frozen
class Drawing:
    """Refight rolls the dice that are being asked for."""

    request: str
    who: str | None = None


@frozen
class Rewind:
    request: str
    step: int


@frozen
class Switch:
    request: str
    branch: str


@frozen
class Faces:
    faces: tuple[int, ...]
    #: Whose dice they are, where several are being asked for.
    who: str | None = None


@frozen
class Asking:
    request: str


@frozen
class Typed:
    """A command, whose fields can be read only in a fight."""

    type: str
    allow: str | None = None


@frozen
class Why:
    """Of a field, or else of a step."""

    request: str
    name: str | None = None
    field: str | None = None
    step: int | None = None


@frozen
class Chances:
    request: str
    line: str


@frozen
class Story:
    request: str
    first: int = 1


@frozen
class WhatIf:
    """Steps are numbers, which JSON's keys cannot be."""

    request: str
    options: Mapping[str, str | int] = field(factory=dict)
    replace: Mapping[int, str] = field(factory=dict)
    insert: Mapping[int, str] = field(factory=dict)
    drop: tuple[int, ...] = ()
    skip_illegal: bool = False
    #: Whether the fight goes on from its end, as a new branch.
    adopt: bool = False


@frozen
class Terms:
    """What any request may say beside what it asks for."""

    #: None is the GM's.
    seat: str | tuple[str, ...] | None = None
    key: str | None = None
    after: int | str | None = None
    purpose: str | None = None


Request = (Typed | ScriptLine | Script | Faces | Drawing | Asking | Rewind | Switch) | (
    Why | Chances | Story | WhatIf
)
#: The requests that have more keys than their word.
_WORDED = {
    "why": Why,
    "odds": Chances,
    "story": Story,
    "roll": Drawing,
    "rewind": Rewind,
    "switch": Switch,
}
_SHAPES = {"type": Typed, "line": ScriptLine, "script": Script, "faces": Faces, "request": Asking}
WORDS = (*REQUESTS, *_WORDED, "whatif")


def only_reads(data: Mapping[str, Any]) -> bool:
    word = data.get("request")
    if word == "whatif":
        return not data.get("adopt")
    return word in ("state", "moves", "why", "odds", "story")


def take_id(data: dict[str, Any]) -> str | int | None:
    found = data.pop("id", None)
    if found is not None and type(found) not in (str, int):
        raise InputError(msg("An `id` is a string or a whole number."))
    return found  # type: ignore[no-any-return]


def take_terms(data: dict[str, Any]) -> Terms:
    seat, key, after = data.pop("seat", "gm"), data.pop("key", None), data.pop("after", None)
    names = seat if isinstance(seat, list | tuple) else [seat]
    # A null seat is most likely a speaker whom a bot does not know, so it is never the GM.
    if not all(isinstance(name, str) for name in names):
        raise InputError(msg('A `seat` is a name, a list of names or "gm".'))
    if key is not None and not (isinstance(key, str) and 0 < len(key) <= KEY_CHARACTERS):
        raise InputError(msg("A `key` is text of 1 to {most} characters.", most=KEY_CHARACTERS))
    if after is not None and type(after) not in (int, str):
        raise InputError(msg("An `after` is the `step` or the `head` of an answer."))
    if not isinstance(purpose := data.pop("purpose", None), str | None):
        raise _malformed("purpose")
    return Terms(None if seat == "gm" else tuple(names), key, after, purpose)


def _what_if(data: dict[str, Any]) -> WhatIf:
    def table(name: str, *kinds: type) -> dict[str, Any]:
        found = data.pop(name, {})
        if not (isinstance(found, dict) and all(type(each) in kinds for each in found.values())):
            raise _malformed(name)
        return found

    def by_step(name: str) -> dict[int, str]:
        found = table(name, str)
        if not all(re.fullmatch(r"[0-9]{1,9}", str(step)) for step in found):
            raise _malformed(name)
        return {int(step): line for step, line in found.items()}

    options, replace, insert = table("options", str, int), by_step("replace"), by_step("insert")
    flags = [data.pop(name) if type(data.get(name)) is bool else False for name in _FLAGS]
    word, drop = data.pop("request"), data.pop("drop", [])
    if data or not (isinstance(drop, list) and all(type(step) is int for step in drop)):
        raise _malformed(next(iter(data), "drop"))
    return WhatIf(word, options, replace, insert, tuple(drop), *flags)


def _malformed(name: object) -> InputError:
    return malformed(f"{name!s:.80}")


def read_request(data: dict[str, Any]) -> Request:
    """A command's own fields are left in `data`."""
    if (word := data.get("request")) == "whatif":
        return _what_if(data)
    if isinstance(word, str) and word in _WORDED:
        worded: Request = _built(data, _WORDED[word])
        return worded
    key = next((key for key in _SHAPES if key in data), None)
    if key is None:
        raise InputError(msg("A JSON line has one of `type`, `line`, `faces` and `request`."))
    own = {name: data.pop(name) for name in list(data) if key != "type" or name in (key, "allow")}
    request: Request = _built(own, _SHAPES[key])
    if isinstance(request, Asking) and request.request not in REQUESTS:
        raise no_such_request(request.request)
    return request


def no_such_request(word: str) -> InputError:
    return InputError(
        msg('There is no request "{name}".', name=word[:80]),
        suggest(word, WORDS),
    )


def read_command(typed: Typed, fields: dict[str, Any], names: Names) -> Intent:
    classes = {cls.__name__: cls for cls in names.game.deciders}
    if typed.type not in classes:
        raise InputError(
            msg(
                "{name} is not a command of the {system} system.",
                name=typed.type[:80],
                system=names.game.name,
            ),
            msg("Ask for that with the key `request`, not `type`.")
            if typed.type.lower() in REQUESTS
            else did_you_mean(typed.type, classes),
        )
    return checked(_built(fields, classes[typed.type]), names, typed.allow)


def _built(data: dict[str, Any], cls: type) -> Any:
    try:
        return from_dict(data, cls)
    except Misshapen as error:
        hint = msg("`refight schema command` gives the shape of each one.")
        raise malformed(f"{error!s:.300}", hint) from None
