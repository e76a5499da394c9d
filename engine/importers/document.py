"""A file that is offered to each format in turn."""

import json
import re
from functools import cached_property
from typing import Any, NamedTuple

from engine.kernel.errors import InputError
from engine.kernel.messages import msg

_FENCED = re.compile(r"(\s*+)```(?:json|csv|tsv|ya?ml|markdown|md)?([\r\n].*)```", re.DOTALL)
_BETWEEN = re.compile(r"[\s,]*")


class JsonRecord(NamedTuple):
    #: Its keys and values, with a key that is given twice still there twice.
    pairs: list[tuple[str, Any]]
    line: int


class Document:
    def __init__(self, text: str, system: str | None = None, file: str = "") -> None:
        # Text pasted from a chat keeps its fence. Its lines keep their numbers.
        fenced = text.count("```") == 2 and _FENCED.fullmatch(text.rstrip())
        self.text = fenced[1] + fenced[2] if fenced else text
        #: The system of the fight that asks, if one does.
        self.system = system
        self.file = file

    @cached_property
    def json(self) -> Any:
        """The value, or None for text that does not start as JSON does. Broken JSON is an error."""
        start = self.text.lstrip()
        # A chat's text export starts with a bracket too: "[date, time] Name".
        if not start.startswith("{") and not (
            start.startswith("[") and start[1:].lstrip()[:1] in '{["]'
        ):
            return None
        try:
            return json.loads(self.text)
        except json.JSONDecodeError as error:
            message = msg("This JSON is broken here, so no record of it can be read.")
            raise InputError(message).at(line=error.lineno, column=error.colno) from None
        except (RecursionError, ValueError):
            raise InputError(msg("This JSON is nested too deeply, or has a huge number.")) from None

    @cached_property
    def records(self) -> list[JsonRecord]:
        """The JSON object, or each member of the JSON list. One that is no object has no keys."""
        if self.json is None:
            return []
        last: list[tuple[str, Any]] = []

        def keep(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            last[:] = pairs
            return dict(pairs)

        listed, text = isinstance(self.json, list), self.text
        decoder, found = json.JSONDecoder(object_pairs_hook=keep), []
        start, end, line = 0, text.index("[") + 1 if listed else 0, 1
        for _ in range(len(self.json) if listed else 1):
            gap = _BETWEEN.match(text, end)
            assert gap
            line, start = line + text.count("\n", start, gap.end()), gap.end()
            value, end = decoder.raw_decode(text, start)
            found.append(JsonRecord([*last] if isinstance(value, dict) else [], line))
        return found
