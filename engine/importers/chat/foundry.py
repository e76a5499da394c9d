"""Foundry VTT's chat messages as JSON: one, a list, or one on each line."""

from collections.abc import Iterator
from typing import cast

from attrs import evolve

from engine.importers.chat.dialect import Dialects
from engine.importers.chat.draft import draft, no_rolls
from engine.importers.chat.loose_json import at, listed, parsed, text_of, whole_number
from engine.importers.chat.operators import unfollowed
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll, Throw, thrown
from engine.importers.document import Document
from engine.importers.result import Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.text import lines


def read(document: Document, dialects: Dialects) -> Imported | None:
    messages = _by_line(document.text) or _whole(document.json)
    if not any(_is_message(message) for _, message in messages):
        return None
    if all(isinstance(at(message, "timestamp"), int) for _, message in messages):
        # A world's database is in the order of the ids.
        messages.sort(key=lambda pair: cast(int, at(pair[1], "timestamp")))
    posts = [
        p for n, (line, each) in enumerate(messages, 1) for p in _posts(each, line, n, dialects)
    ]
    if not any(post.roll or post.error for post in posts):
        raise no_rolls()
    return draft(posts, document.system, dialects)


def _is_message(value: object) -> bool:
    keys = {*value} if isinstance(value, dict) else set()
    return isinstance(at(value, "speaker"), dict) and bool({"rolls", "roll", "content"} & keys)


def _whole(value: object) -> list[tuple[int, object]]:
    value = at(value, "messages") or value
    return [(0, each) for each in (value if isinstance(value, list) else [value])]


def _by_line(text: str) -> list[tuple[int, object]]:
    if not text.lstrip().startswith("{"):
        return []
    found = ((n, parsed(line)) for n, line in enumerate(lines(text), 1) if line.strip())
    first = next(found)
    return [first, *found] if _is_message(first[1]) else []


def _posts(message: object, line: int, number: int, dialects: Dialects) -> Iterator[Post]:
    if not isinstance(message, dict):
        error = msg("Message {n} is not a chat message.", n=number)
        yield Post("", text_of(str(message)), error=error, line=line)
        return
    game = message.get("system")
    label = text_of(message.get("flavor")) or text_of(at(game, "title"))
    speaker = text_of(at(message, "speaker", "alias")) or text_of(message.get("alias"))
    base = Post(speaker, label or text_of(message.get("content")), line=line, message=number)
    rolled = aside = False
    for data, attached in _rolls(message, dialects):
        try:
            roll = _roll(data, label)
        except InputError as error:
            field = "system.damage" if attached else "rolls"
            cause = msg(
                "Message {n}, `{field}`: {cause}", n=number, field=field, cause=error.message
            )
            rolled = True
            yield evolve(base, text=text_of(at(data, "formula")) or label, error=cause)
            continue
        if roll:
            post, rolled = evolve(base, text=roll.text, roll=roll), True
            if attached:
                # The damage on a card is that card's, and no earlier attack's.
                yield evolve(post, purpose="aside" if aside else attached)
            else:
                yield (post := _placed(post, label, message, data, dialects))
                aside = post.purpose == "aside"
    if base.text and not rolled:
        yield base


def _rolls(message: object, dialects: Dialects) -> Iterator[tuple[object, str]]:
    """Each roll, and what it is for if it was added to the card afterwards."""
    attached = [(parsed(roll), purpose) for roll, purpose in dialects.attached(message) if roll]
    for roll in map(parsed, filter(None, listed(at(message, "rolls")) or [at(message, "roll")])):
        # A damage card holds its roll in both places, and only the later one follows a reroll.
        if not (attached and at(roll, "class") == "DamageRoll"):
            yield roll, ""
    yield from attached


def _placed(post: Post, label: str, message: object, data: object, dialects: Dialects) -> Post:
    """With what the message says the roll was for."""
    purpose = "damage" if at(data, "class") == "DamageRoll" else dialects.purpose_of(label)
    post = evolve(post, purpose=purpose, trait=dialects.trait_of(label))
    post = dialects.from_card(post, message, data)
    initiative = at(message, "flags", "core", "initiativeRoll")
    return evolve(post, purpose="initiative") if initiative else post


def _roll(data: object, label: str) -> ChatRoll | None:
    """From `terms`, since the summary in `options` is stale after a reroll. None without dice."""
    if not isinstance(at(data, "terms"), list):
        raise InputError(msg("This roll is broken: it has no `terms`."))
    throws: list[Throw] = []
    flat, sign = 0, 1
    for term in listed(at(data, "terms")):
        if at(term, "operator") in ("+", "-"):
            sign *= -1 if at(term, "operator") == "-" else 1
            continue
        if at(term, "faces") is not None:
            throws.append(_throw(sign, term))
        elif (number := whole_number(at(term, "number"))) is not None:
            flat += sign * number
        else:
            raise unfollowed()
        sign = 1
    if not throws:
        return None
    total = whole_number(at(data, "total"))
    formula = text_of(at(data, "formula")) + ("" if total is None else f" = {total}")
    text, built = f"{label}: {formula}" if label else formula, at(data, "class") == "DamageRoll"
    return ChatRoll(tuple(throws), flat, total, label, text, built=built)


def _throw(sign: int, term: object) -> Throw:
    results = listed(at(term, "results"))
    # A die that was dropped stays, and one that was thrown again goes.
    stood = [r for r in results if at(r, "active") is not False or not at(r, "rerolled")]
    faces = [face for r in stood if (face := whole_number(at(r, "result"))) is not None]
    count, sides = whole_number(at(term, "number")), whole_number(at(term, "faces"))
    if count is None or sides is None:
        raise unfollowed()
    ops = "".join(map(text_of, listed(at(term, "modifiers"))))
    return evolve(thrown(sign, count, sides, ops, faces), rerolled=len(stood) < len(results))
