"""The API as an OpenAPI 3.1 document."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from engine.catalogue import LANGUAGES
from engine.session.requests import KEY_CHARACTERS, REQUESTS
from engine.table import limits
from engine.table.api import API, DOWNLOADS
from engine.table.calls import Endpoint
from engine.version import VERSION

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_WHOLE: Schema = {"type": "integer"}
_FLAG: Schema = {"type": "boolean"}
_ANY: Schema = {"type": "object"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _null(inner: Schema) -> Schema:
    return {"anyOf": [inner, {"type": "null"}]}


def _object(required: Mapping[str, Schema], **optional: Schema) -> Schema:
    return {"type": "object", "properties": {**required, **optional}, "required": list(required)}


def _asking(word: str, required: Mapping[str, Schema] = {}, **optional: Schema) -> Schema:
    return _object({"request": {"const": word}, **required}, **optional)


_PROBLEMS, _TEXTS = _list(_ref("Problem")), _list(_TEXT)
_LINES = {"type": "object", "additionalProperties": _TEXT}
_KINDS = "events question dice state moves report refused claim-failed error"
_SHAPES = {
    "Problem": _object(
        {"message": _TEXT, "hint": _null(_TEXT), "notes": _TEXTS, "file": _null(_TEXT)},
        line=_null(_WHOLE),
        column=_null(_WHOLE),
        rule=_TEXT,
        waivable=_FLAG,
    ),
    "Request": {
        **_object(
            {},
            id={"type": ["string", "integer", "null"]},
            seat={"anyOf": [_TEXT, _TEXTS], "description": "Only the GM's link can choose one."},
            key={**_TEXT, "minLength": 1, "maxLength": KEY_CHARACTERS},
            after={"type": ["string", "integer"]},
            purpose=_TEXT,
        ),
        "anyOf": [
            _object({"line": _TEXT}, allow=_TEXT),
            _object({"script": _TEXT}),
            _object({"faces": _list(_WHOLE)}, who=_TEXT),
            _object({"type": _TEXT})
            | {"description": "A command, as `refight schema command` has it."},
            _object({"request": {"enum": list(REQUESTS)}}),
            _asking("roll", who=_TEXT),
            _asking("rewind", {"step": _WHOLE}),
            _asking("switch", {"branch": _TEXT}),
            _asking("story", first=_WHOLE),
            _asking("why", name=_TEXT, field=_TEXT, step=_WHOLE),
            _asking("odds", {"line": _TEXT}),
            _asking(
                "whatif",
                options=_ANY,
                replace=_LINES,
                insert=_LINES,
                drop=_list(_WHOLE),
                skip_illegal=_FLAG,
                adopt=_FLAG,
            ),
        ],
    },
    "Answer": _object(
        {
            "id": {"type": ["string", "integer", "null"]},
            "kind": {"enum": _KINDS.split()},
            "step": _WHOLE,
            "head": _TEXT,
            "events": _list(_object({"seq": _WHOLE, "step": _WHOLE, "type": _TEXT, "data": _ANY})),
            "narration": _list(
                _object({"step": _WHOLE, "style": _TEXT, "text": _TEXT, "changes": _list(_ANY)})
            ),
            "questions": _list(_object({"who": _TEXT, "legal": _TEXTS, "prompt": _TEXT})),
            "dice": _null(_object({"purpose": _TEXT, "sides": _list(_WHOLE), "who": _null(_TEXT)})),
            "rolling": _TEXTS,
            "moves": _null(_list(_object({"line": _TEXT, "label": _TEXT, "choices": _ANY}))),
            "report": _null(_ANY),
            "state": _null(_object({"system": _TEXT, "fight": _ANY, "combatants": _ANY})),
            "errors": _PROBLEMS,
            "notices": _PROBLEMS,
        }
    ),
    "Seat": _object({"id": _TEXT, "combatants": _TEXTS, "path": _TEXT, "screens": _WHOLE}),
    "Simulation": _object(
        {"status": {"enum": ["none", "running", "done", "cancelled", "failed"]}},
        step=_WHOLE,
        runs=_WHOLE,
        done=_WHOLE,
        report=_null(_ANY),
        errors=_PROBLEMS,
    ),
}
_OUTLINE = _object(
    {"id": _TEXT},
    changed={"type": "number"},
    system=_null(_TEXT),
    title=_null(_TEXT),
    steps=_WHOLE,
    sides={"type": "object", "additionalProperties": _TEXTS},
    winner=_null(_TEXT),
    errors=_PROBLEMS,
)
_OPENING = _object(
    {},
    **dict.fromkeys(("system", "sample", "survivors", "party", "side", "title"), _TEXT),
    starters=_TEXTS,
)
_TAKEN = {
    "fight": _null(_TEXT),
    "system": _null(_TEXT),
    "script": _TEXT,
    "records": _WHOLE,
    "notices": _PROBLEMS,
}
_BYTES, _EVENTS = "application/octet-stream", "text/event-stream"
#: By handler: its body, its response and its query. A media type stands for what is not JSON.
_OPERATIONS: Mapping[str, tuple[Schema | str | None, Schema | str, Mapping[str, Schema]]] = {
    "list_fights": (None, _object({"fights": _list(_OUTLINE)}), {}),
    "start_fight": (_OPENING, _object({"fight": _TEXT}), {}),
    "upload": (_BYTES, _object(_TAKEN), {"name": _TEXT, "lines": _FLAG}),
    "send": (_ref("Request"), _ref("Answer"), {}),
    "events": (None, _EVENTS, {}),
    "export": (None, _BYTES, {"to": {"enum": list(DOWNLOADS)}, "player": _FLAG, "side": _TEXTS}),
    "list_seats": (None, _object({"seats": _list(_ref("Seat")), "addresses": _TEXTS}), {}),
    "add_seat": (_object({}, combatants=_TEXTS), _ref("Seat"), {}),
    "revoke_seat": (None, _ANY, {}),
    "renew_link": (None, _object({"path": _TEXT}), {}),
    "simulate": (
        _object({}, runs=_WHOLE | {"minimum": 1, "maximum": limits.RUNS}),
        _ref("Simulation"),
        {},
    ),
    "simulation": (None, _ref("Simulation"), {}),
    "cancel_simulation": (None, _ref("Simulation"), {}),
}
_REFUSALS = {
    "400": "The request cannot be carried out.",
    "403": "It is for the GM alone, or its Host or Origin is not the table's.",
    "404": "The link or the fight is unknown.",
    "413": "The body is too large.",
    "429": "A limit on rate or on work is reached.",
}


def _content(shape: Schema | str) -> Schema:
    return {
        "content": {shape: {}}
        if isinstance(shape, str)
        else {"application/json": {"schema": shape}}
    }


def _parameters(place: str, shapes: Iterable[tuple[str, Schema]]) -> list[Schema]:
    return [
        {"name": name, "in": place, "required": place == "path", "schema": shape}
        for name, shape in shapes
    ]


def _operation(path: str, endpoint: Endpoint) -> Schema:
    name = endpoint.handler.__name__
    body, response, query = _OPERATIONS[name]
    refusal = _content(_object({"errors": _PROBLEMS}))
    return {
        "operationId": name,
        "summary": endpoint.handler.__doc__,
        "tags": ["any link" if endpoint.seated else "the GM's link"],
        "parameters": [
            *_parameters("path", ((each, _TEXT) for each in re.findall(r"{(\w+)}", path))),
            *_parameters("query", {**query, "lang": {"enum": list(LANGUAGES)}}.items()),
        ],
        **({"requestBody": _content(body)} if body else {}),
        "responses": {
            "200": {"description": "It is answered.", **_content(response)},
            **{status: {"description": text, **refusal} for status, text in _REFUSALS.items()},
        },
    }


@cache
def description() -> Schema:
    paths: dict[str, Schema] = {}
    for endpoint in API:
        path = f"/t/{{key}}{endpoint.path}"
        paths.setdefault(path, {})[endpoint.method.lower()] = _operation(path, endpoint)
    about = "The protocol of `refight pipe` over HTTP. `key` is the secret part of a link."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Refight's table", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": _SHAPES},
    }
