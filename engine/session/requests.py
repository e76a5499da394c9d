"""What a JSON line on the pipe asks for: a command, a script line, dice, or a word such as undo."""

from typing import Any

from attrs import frozen

from engine.kernel.errors import InputError
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.names import did_you_mean, suggest
from engine.script.scan import Names
from engine.script.typed_commands import checked
from engine.store.plain import Misshapen, from_dict

REQUESTS = ("state", "undo", "redo", "cancel", "settle")


@frozen
class ScriptLine:
    line: str


@frozen
class Faces:
    faces: tuple[int, ...]


@frozen
class Asking:
    request: str


@frozen
class Typed:
    """A command, whose fields can be read only in a fight."""

    type: str
    allow: str | None = None


_SHAPES = {"type": Typed, "line": ScriptLine, "faces": Faces, "request": Asking}


def take_id(data: dict[str, Any]) -> str | int | None:
    found = data.pop("id", None)
    if found is not None and type(found) not in (str, int):
        raise InputError(msg("An `id` is a string or a whole number."))
    return found  # type: ignore[no-any-return]


def read_request(data: dict[str, Any]) -> Typed | ScriptLine | Faces | Asking:
    """A command's own fields are left in `data`."""
    key = next((key for key in _SHAPES if key in data), None)
    if key is None:
        raise InputError(msg("A JSON line has one of `type`, `line`, `faces` and `request`."))
    own = {name: data.pop(name) for name in list(data) if key != "type" or name in (key, "allow")}
    request: Typed | ScriptLine | Faces | Asking = _built(own, _SHAPES[key])
    if isinstance(request, Asking) and request.request not in REQUESTS:
        raise no_such_request(request.request)
    return request


def no_such_request(word: str) -> InputError:
    return InputError(msg('There is no request "{name}".', name=word[:80]), suggest(word, REQUESTS))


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
        raise InputError(
            msg("This command is malformed: {cause}.", cause=f"{error!s:.300}"),
            msg("`refight schema command` gives the shape of each one."),
        ) from None
