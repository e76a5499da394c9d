"""The JSON Schema of exported events, of commands and of state, made from the classes."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import cleandoc
from typing import Any

import attrs

from engine.kernel.game import Game
from engine.kernel.rulebook import Field
from engine.store.jsonl import HEAD_MOVED, Envelope
from engine.store.plain import to_dict
from engine.store.records import stored_name, unwrap

Schema = dict[str, Any]

PARTS = ("event", "command", "state")
_SCALARS: Mapping[Any, str] = {int: "integer", str: "string", bool: "boolean"}
_TEXT: Schema = {"type": "string"}
_TEXTS: Schema = {"type": "array", "items": _TEXT}
#: What `refight pipe` takes beside a command's own fields.
BESIDE_A_COMMAND: Mapping[str, Schema] = {
    "id": {"type": ["string", "integer", "null"], "description": "Echoed in the answer."},
    "allow": {"type": ["string", "null"], "description": "The reason for waiving a rule."},
}


def schema(games: Sequence[Game], parts: Sequence[str] = PARTS) -> Schema:
    """A document that accepts any one of `parts`. Each is also under its name in `$defs`."""
    made = _Definitions()
    makers = {"event": made.event, "command": made.command, "state": made.state}
    named = {part: makers[part](games) for part in parts}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Refight: {', '.join(parts)}",
        **(_ref(parts[0]) if len(parts) == 1 else {"anyOf": [_ref(part) for part in parts]}),
        "$defs": named | dict(sorted(made.found.items())),
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(properties: Mapping[str, Schema], required: Iterable[str] | None = None) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties if required is None else required),
        "additionalProperties": False,
    }


def _map_of(inner: Schema) -> Schema:
    return {"type": "object", "additionalProperties": inner}


def _or_null(inner: Schema) -> Schema:
    return {"anyOf": [inner, {"type": "null"}]}


def _by(key: str, cases: Mapping[str, Schema]) -> Schema:
    """One schema for each value of a key. Unlike `oneOf`, it lets a validator name the fault."""
    return {
        "type": "object",
        "required": [key],
        "properties": {key: {"enum": list(cases)}},
        "allOf": [
            {"if": {"required": [key], "properties": {key: {"const": value}}}, "then": then}
            for value, then in cases.items()
        ],
    }


def _described(cls: type) -> Schema:
    return {"description": cleandoc(cls.__doc__)} if cls.__doc__ else {}


class _Definitions:
    def __init__(self) -> None:
        self.found: dict[str, Schema] = {}
        #: The game whose records are being described.
        self._game = ""

    def _define(self, name: str, body: Schema) -> Schema:
        self.found[name] = body
        return _ref(name)

    def _value(self, annotation: Any, written: bool) -> Schema:
        shape, inner = unwrap(annotation)
        if shape == "optional":
            return _or_null(self._value(inner, written))
        if shape == "list":
            return {"type": "array", "items": self._value(inner, written)}
        if shape == "scalar":
            return {"type": _SCALARS[inner]}
        # An export writes every field, and a command may leave out those with defaults.
        name = f"{'event' if written else 'command'}-part.{stored_name(inner, self._game)}"
        if name not in self.found:
            self.found[name] = {}
            self._define(name, _described(inner) | _object(*self._fields(inner, written)))
        return _ref(name)

    def _fields(self, cls: type, written: bool) -> tuple[dict[str, Schema], list[str]]:
        properties, required = {}, []
        for field in attrs.fields(cls):
            properties[field.name] = self._value(field.type, written)
            if written or field.default is attrs.NOTHING:
                required.append(field.name)
            elif not isinstance(field.default, attrs.Factory):  # type: ignore[arg-type]
                properties[field.name]["default"] = to_dict(field.default)
        return properties, required

    def event(self, games: Sequence[Game]) -> Schema:
        envelope, _ = self._fields(Envelope, True)
        return {
            "description": "One line of `refight export --to jsonl`.",
            **_object({**envelope, "data": {"type": "object"}}),
            "allOf": [_by("system", {game.name: self._events(game) for game in games})],
        }

    def _events(self, game: Game) -> Schema:
        self._game = game.name
        moved = self._data(f"core.{HEAD_MOVED}", {"to": {"type": "integer", "minimum": 1}}, {})
        cases: dict[str, Schema] = {HEAD_MOVED: {"properties": {"data": moved}}}
        for name, cls in sorted(game.events.items()):
            fields, _ = self._fields(cls, True)
            del fields["rule"]
            data = self._data(stored_name(cls, game.name), fields, _described(cls))
            version = {"const": cls.layout_version}  # type: ignore[attr-defined]
            cases[name] = {"properties": {"version": version, "data": data}}
        return _by("type", cases)

    def _data(self, name: str, fields: Mapping[str, Schema], about: Schema) -> Schema:
        padding = {"patternProperties": {"^_[0-9]+$": {"type": "null"}}}
        return self._define(f"event.{name}", about | _object(fields) | padding)

    def command(self, games: Sequence[Game]) -> Schema:
        by_name: dict[str, dict[str, Schema]] = {}
        for owner, cls in ((game.name, cls) for game in games for cls in game.deciders):
            self._game = owner
            fields, required = self._fields(cls, False)
            properties = {"type": {"const": cls.__name__}, **fields, **BESIDE_A_COMMAND}
            body = _described(cls) | _object(properties, ["type", *required])
            name = stored_name(cls, self._game)
            by_name.setdefault(cls.__name__, {})[name] = self._define(f"command.{name}", body)
        cases = {name: {"anyOf": list(refs.values())} for name, refs in sorted(by_name.items())}
        return {"description": "One command for `refight pipe`.", **_by("type", cases)}

    def state(self, games: Sequence[Game]) -> Schema:
        question = _object(
            {"kind": _TEXT, "who": _TEXT, "answers": _TEXTS, "legal": _TEXTS}
            | {"default": _or_null(_TEXT), "rule": _TEXT, "prompt": _TEXT}
        )
        end, gap = _or_null({"type": "integer"}), _object({"who": _or_null(_TEXT), "field": _TEXT})
        cases = {
            game.name: self._define(
                f"state.{game.name}",
                _object(
                    {
                        "system": _TEXT,
                        "step": {"type": "integer", "minimum": 0},
                        "fight": _fields_of(game.fight_fields),
                        "combatants": _map_of(_fields_of(game.combatant_fields)),
                        "questions": {"type": "array", "items": question},
                        "bounds": _map_of(_map_of(_object({"least": end, "most": end}))),
                        "incomplete": {"type": "array", "items": gap},
                    },
                    ("system", "step", "fight", "combatants", "questions"),
                ),
            )
            for game in games
        }
        return {"description": "What `refight state --json` prints.", **_by("system", cases)}


def _fields_of(fields: Mapping[str, Field]) -> Schema:
    return _object({name.replace("-", "_"): _field(field) for name, field in fields.items()})


def _field(field: Field) -> Schema:
    kinds: dict[str, Schema] = {
        "int": {"type": ["integer", "null"]},
        "half": {"type": ["number", "null"], "multipleOf": 0.5},
        "word": {"enum": [*field.choices, None]},
        "name": {"type": ["string", "null"]},
        "list": _TEXTS,
        "set": _TEXTS | {"uniqueItems": True},
    }
    return {"description": str(field.label), **kinds.get(field.kind, {})}
