"""Values of a chat message's JSON, where anything may be missing or of another type."""

import html
import json
import re

from engine.kernel import limits


def parsed(value: object) -> object:
    """Foundry keeps each roll as JSON inside a string. What is broken stays a string."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def text_of(value: object) -> str:
    text = re.sub(r"<[^<>]*>", " ", value[:20_000]) if isinstance(value, str) else ""
    return " ".join(html.unescape(text).encode(errors="replace").decode().split())


def whole_number(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch("-?[0-9]{1,6}", value):
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) <= limits.NUMBER and value == int(value) else None
