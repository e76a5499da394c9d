"""A Discord channel as DiscordChatExporter saves it, in JSON or in CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.importers.chat.dialect import Dialects
from engine.importers.chat.draft import draft, no_rolls
from engine.importers.chat.loose_json import at, listed
from engine.importers.chat.rolls import plain
from engine.importers.chat.text import Transcript, is_bot
from engine.importers.document import Document
from engine.importers.result import Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.script.text import lines

_MESSAGES = re.compile(r'"messages"\s*:\s*\[')
_BETWEEN = re.compile(r"[\s,]*")
_MENTION = re.compile(r"<@!?(\d+)>")
_DISCRIMINATOR = re.compile(r"#\d{4}$")
#: How far down the headings are looked for.
_TOP = 20


class _User(NamedTuple):
    id: str
    name: str
    bot: bool


class _Message(NamedTuple):
    line: int
    author: _User
    #: Each text, and whom it is aimed at where Avrae says so.
    parts: list[tuple[str, str]]
    #: Whose message or command it answers, if the export tells.
    answers: _User | None = None
    mentions: tuple[_User, ...] = ()


def read(document: Document, dialects: Dialects) -> Imported | None:
    messages = list(_from_csv(document.text) if document.json is None else _from_json(document))
    if not messages:
        return None
    names = {user.id: user.name for each in messages for user in (*each.mentions, each.author)}

    def named(mention: re.Match[str]) -> str:
        return f"@{names[mention[1]]}" if mention[1] in names else mention[0]

    chat = Transcript(dialects)
    for line, author, parts, answers, _ in messages:
        speaker = answers if author.bot else author
        chat.begin(speaker.name if speaker and not speaker.bot else "", player=not author.bot)
        for part, target in parts:
            for text in lines(_MENTION.sub(named, part)):
                chat.say(line, plain(text), target)
    if not chat.has_rolls:
        raise no_rolls()
    return draft(chat.posts, document.system, dialects)


def _string(value: object, *keys: str) -> str:
    """Markdown, in which `<` opens no tag."""
    found = at(value, *keys)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def _user(identity: str, name: str, nickname: str = "", bot: bool = False) -> _User:
    shown = plain(_DISCRIMINATOR.sub("", nickname or name))
    return _User(identity, shown, bot or is_bot(name))


def _user_of(value: object) -> _User:
    identity, name, nickname = (_string(value, key) for key in ("id", "name", "nickname"))
    return _user(identity, name, nickname, at(value, "isBot") is True)


def _from_json(document: Document) -> Iterator[_Message]:
    messages = listed(at(document.json, "messages"))
    if not any(_string(each, "author", "name") for each in messages):
        if isinstance(at(document.json, "guild"), dict) and "messages" in document.json:
            raise no_rolls()
        return
    authors = {_string(each, "id"): _user_of(at(each, "author")) for each in messages}
    for line, each in zip(_starts(document.text), messages, strict=False):
        answers = None
        if caller := at(each, "interaction", "user"):
            answers = _user_of(caller)
        elif replied := _string(each, "reference", "messageId"):
            answers = authors.get(replied)
        embedded = (part for embed in listed(at(each, "embeds")) for part in _embedded(embed))
        parts = [(_string(each, "content"), ""), *embedded]
        mentions = tuple(map(_user_of, listed(at(each, "mentions"))))
        yield _Message(line, _user_of(at(each, "author")), parts, answers, mentions)


def _starts(text: str) -> Iterator[int]:
    """The line of each message, and then 0 for ever."""
    opening, decoder = _MESSAGES.search(text), json.JSONDecoder()
    line, start, end = 1, 0, opening.end() if opening else 0
    while end and (gap := _BETWEEN.match(text, end)) and text[gap.end()] != "]":
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        yield line
        end = decoder.raw_decode(text, start)[1]
    while True:
        yield 0


def _embedded(embed: object) -> Iterator[tuple[str, str]]:
    yield from ((_string(embed, key), "") for key in ("title", "description"))
    for field in listed(at(embed, "fields")):
        # Avrae gives each target a field. An attack on nobody goes under "Meta".
        name, value = plain(_string(field, "name")), _string(field, "value")
        yield value, name if name != "Meta" and plain(value).startswith("To Hit") else ""


def _from_csv(text: str) -> Iterator[_Message]:
    """Older versions wrote semicolons, and so may a spreadsheet that saves the file again."""
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            top = ([fold(cell) for cell in row[:_TOP]] for row in islice(rows, _TOP))
            headings = next((row for row in top if {"author", "date", "content"} <= {*row}), None)
        except csv.Error:
            continue
        if headings is None:
            continue
        line = rows.line_num + 1
        try:
            for row in rows:
                cells = dict(zip(headings, row, strict=False))
                if (any(row) and "content" not in cells) or any(row[len(headings) :]):
                    message = msg(
                        "This row has {n} cells, under {width} headings.",
                        n=len(row),
                        width=len(headings),
                    )
                    raise InputError(message).at(line=line)
                author = _user(cells.get("authorid", ""), cells.get("author", "").strip())
                yield _Message(line, author, [(cells.get("content", ""), "")])
                line = rows.line_num + 1
        except csv.Error:
            raise InputError(msg("This quote is never closed.")).at(line=line) from None
        return
