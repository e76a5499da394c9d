"""A line -> words."""

import re
import unicodedata
from typing import NamedTuple

from engine.kernel import limits
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import Message, msg
from engine.kernel.names import INVISIBLE, fold, printable
from engine.script.text import too_long

QUOTES = '"“”„‟＂«»'
#: A chat puts these around a name, to keep its direction of writing.
MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_MARKED = re.compile(rf"@?[{MARKS}]++([^{MARKS}]*+)[{MARKS}]++")
_OPENERS = {"“": "”", "«": "»"}
_PIECE = re.compile(rf"[\s{INVISIBLE}{MARKS}]*(?:(#|$)|([{QUOTES}])|([^\s#{QUOTES}]+))")
_ESCAPE = re.compile(rf"\\(?:([\\{QUOTES}])|u\{{([0-9a-fA-F]{{1,4}})\}})")
_TO_ESCAPE = re.compile(rf"[\\{QUOTES}]")


class Token(NamedTuple):
    text: str
    #: The folded text; empty for a quoted word, which is never a keyword or a number.
    key: str
    column: int

    @property
    def quoted(self) -> bool:
        return not self.key


def tokenize(line: str) -> list[Token]:
    if len(line) > limits.LINE_CHARACTERS:
        raise too_long(len(line), limits.LINE_CHARACTERS)
    tokens: list[Token] = []
    at, line = 0, line if line.isascii() else _MARKED.sub(r"\1", line)
    while (piece := _PIECE.match(line, at)) and piece[1] is None:
        if piece[2]:
            text, at = _quoted(line, piece.start(2))
            tokens.append(Token(_composed(text, piece.start(2)), "", piece.start(2) + 1))
        else:
            text, at = _composed(piece[3].strip(INVISIBLE + MARKS), piece.start(3)), piece.end()
            tokens.append(Token(text, _key(text), piece.start(3) + 1))
    return tokens


def quote(text: str) -> str:
    return '"' + printable(_TO_ESCAPE.sub(r"\\\g<0>", text)) + '"'


def error_at(column: int, message: Message, hint: Message | None = None) -> InputError:
    return InputError(message, hint, place=Place(column=column))


def _key(text: str) -> str:
    # Folding would make 301 of a 30 with a footnote's mark.
    if not text.isascii() and any(unicodedata.category(each) == "No" for each in text):
        return text
    return fold(text) or text


def _composed(text: str, start: int) -> str:
    if text.isascii():
        return text
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise error_at(start + 1, msg("This word is not valid Unicode."))
    return unicodedata.normalize("NFC", text)


def _quoted(line: str, start: int) -> tuple[str, int]:
    """Phones mix straight and curly quotes, so any quote closes, except an inner curly pair."""
    text: list[str] = []
    inner: list[str] = []
    at = start + 1
    while at < len(line):
        character = line[at]
        if escape := _ESCAPE.match(line, at):
            text.append(escape[1] or chr(int(escape[2], 16)))
            at = escape.end()
            continue
        at += 1
        if inner and character == inner[-1]:
            inner.pop()
        elif character in _OPENERS and line[at : at + 1].strip():
            inner.append(_OPENERS[character])
        elif character in QUOTES:
            return "".join(text), at
        text.append(character)
    raise error_at(start + 1, msg("This quote is never closed."))
