"""Foundry VTT's chat messages as JSON: one, a list, or one on each line."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from engine.commands.daggerheart.sheets import TRAITS
from engine.importers.chat_draft import draft
from engine.importers.chat_posts import Post, purpose_of, trait_of
from engine.importers.chat_rolls import ChatRoll, Throw, thrown, unfollowed
from engine.importers.document import Document
from engine.importers.result import Imported
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.text import lines

_PURPOSES = {"attack": "attack", "reaction": "react", "trait": "try"}


def read(document: Document) -> Imported | None:
    messages = _by_line(document.text) or _whole(document.json)
    if not any(_is_message(message) for _, message in messages):
        return None
    if all(isinstance(_at(message, "timestamp"), int) for _, message in messages):
        # A world's database is in the order of the ids.
        messages.sort(key=lambda pair: pair[1]["timestamp"])
    posts = [p for n, (line, each) in enumerate(messages, 1) for p in _posts(each, line, n)]
    if not any(post.roll or post.error for post in posts):
        raise InputError(msg("This chat holds no rolls."))
    return draft(posts, document.system)


def _is_message(value: Any) -> bool:
    return isinstance(_at(value, "speaker"), dict) and bool({"rolls", "roll", "content"} & {*value})


def _whole(value: Any) -> list[tuple[int, Any]]:
    value = _at(value, "messages") or value
    return [(0, each) for each in (value if isinstance(value, list) else [value])]


def _by_line(text: str) -> list[tuple[int, Any]]:
    if not text.lstrip().startswith("{"):
        return []
    found = ((n, _parsed(line)) for n, line in enumerate(lines(text), 1) if line.strip())
    first = next(found)
    return [first, *found] if _is_message(first[1]) else []


def _parsed(value: Any) -> Any:
    """Foundry keeps each roll as JSON inside a string. What is broken stays a string."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any) -> str:
    text = re.sub(r"<[^<>]*>", " ", value[:20_000]) if isinstance(value, str) else ""
    return " ".join(html.unescape(text).encode(errors="replace").decode().split())


def _whole_number(value: Any) -> int | None:
    if isinstance(value, str) and re.fullmatch("-?[0-9]{1,6}", value):
        return int(value)
    fits = type(value) in (int, float) and abs(value) <= limits.NUMBER and value == int(value)
    return int(value) if fits else None


def _posts(message: Any, line: int, number: int) -> Iterator[Post]:
    if not isinstance(message, dict):
        error = msg("Message {n} is not a chat message.", n=number)
        yield Post("", _text(str(message)), error=error, line=line)
        return
    game = message.get("system")
    label = _text(message.get("flavor")) or _text(_at(game, "title"))
    speaker = _text(_at(message, "speaker", "alias")) or _text(message.get("alias"))
    base = Post(speaker, label or _text(message.get("content")), line=line, message=number)
    rolled = False
    for data, attached in _rolls(message):
        try:
            roll = _roll(data, label)
        except InputError as error:
            field = "system.damage" if attached else "rolls"
            cause = msg(
                "Message {n}, `{field}`: {cause}", n=number, field=field, cause=error.message
            )
            rolled = True
            yield evolve(base, text=_text(_at(data, "formula")) or label, error=cause)
            continue
        if roll:
            post, rolled = evolve(base, text=roll.text, roll=roll), True
            yield evolve(post, purpose=attached) if attached else _placed(post, message, data)
    if base.text and not rolled:
        yield base


def _rolls(message: dict[str, Any]) -> Iterator[tuple[Any, str]]:
    """Each roll, and what it is for if it was added to the card afterwards."""
    damage = _at(message, "system", "damage")
    main = "healing" if _at(message, "system", "hasHealing") else "damage"
    attached = [(_at(damage, "main"), main)]
    # What is rolled against Stress or another resource is no damage roll.
    resources = _at(damage, "resources")
    attached += (
        [(each, "resource") for each in resources.values()] if isinstance(resources, dict) else []
    )
    for key in damage if isinstance(damage, dict) else ():
        parts = _list(_at(damage, key, "parts"))
        attached += [
            (_at(part, "roll"), main if key == "hitPoints" else "resource") for part in parts
        ]
    attached = [(_parsed(roll), purpose) for roll, purpose in attached if roll]
    for roll in map(_parsed, filter(None, _list(message.get("rolls")) or [message.get("roll")])):
        # A damage card holds its roll in both places, and only the later one follows a reroll.
        if not (attached and _at(roll, "class") == "DamageRoll"):
            yield roll, ""
    yield from attached


def _placed(post: Post, message: dict[str, Any], data: dict[str, Any]) -> Post:
    """With what the message says the roll was for."""
    assert post.roll
    options, label = data.get("options"), post.roll.label
    about = _at(options, "roll")
    targets = _list(_at(message, "system", "targets")) or _list(_at(options, "targets"))
    names = tuple(_text(_at(target, "name")) for target in targets)
    if _at(message, "flags", "core", "initiativeRoll"):
        purpose = "initiative"
    elif data.get("class") == "DamageRoll":
        purpose = "healing" if _at(message, "system", "hasHealing") else "damage"
    elif _at(options, "actionType") == "reaction":
        purpose = "react"
    else:
        purpose = _PURPOSES.get(_text(_at(about, "type"))) or purpose_of(label)
    trait = _text(_at(about, "trait"))
    return evolve(
        post,
        purpose=purpose,
        trait=trait if trait in TRAITS else trait_of(label),
        targets=names,
        difficulty=_whole_number(_at(about, "difficulty")),
    )


def _roll(data: Any, label: str) -> ChatRoll | None:
    """From `terms`, since the summary in `options` is stale after a reroll. None without dice."""
    if not isinstance(_at(data, "terms"), list):
        raise InputError(msg("This roll is broken: it has no `terms`."))
    throws: list[Throw] = []
    flat, sign = 0, 1
    for term in data["terms"]:
        if _at(term, "operator") in ("+", "-"):
            sign *= -1 if term["operator"] == "-" else 1
            continue
        if _at(term, "faces") is not None:
            throws.append(_throw(sign, term))
        elif (number := _whole_number(_at(term, "number"))) is not None:
            flat += sign * number
        else:
            raise unfollowed()
        sign = 1
    if not throws:
        return None
    if data.get("class") == "DualityRoll" and [each.count for each in throws[:2]] == [1, 1]:
        throws[:2] = evolve(throws[0], tag="hope"), evolve(throws[1], tag="fear")
    total = _whole_number(data.get("total"))
    formula = _text(data.get("formula")) + ("" if total is None else f" = {total}")
    return ChatRoll(tuple(throws), flat, total, label, f"{label}: {formula}" if label else formula)


def _throw(sign: int, term: dict[str, Any]) -> Throw:
    results = _list(term.get("results"))
    # A die that was dropped stays, and one that was thrown again goes.
    stood = [r for r in results if _at(r, "active") is not False or not _at(r, "rerolled")]
    faces = [face for r in stood if (face := _whole_number(_at(r, "result"))) is not None]
    count, sides = _whole_number(term.get("number")), _whole_number(term["faces"])
    if count is None or sides is None:
        raise unfollowed()
    ops = "".join(map(_text, _list(term.get("modifiers"))))
    return evolve(thrown(sign, count, sides, ops, faces), rerolled=len(stood) < len(results))
