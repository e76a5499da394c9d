"""An ability's lines, from indentation and colons to words and braces."""

import re
from collections.abc import Iterable, Iterator

from engine.catalogue import means
from engine.kernel.errors import RefightError
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.script.tokens import Token, error_at, tokenize

#: A hyphen joins the words of a keyword, and anywhere else it is a minus.
SIGNS = re.compile(r"([{}():;+*×]|(?<![^\W\d])[-−–]|[-−–](?![^\W\d]))")
_COLON = msg("To open a block, end the line above with a colon.")
_DECLARES = ("ability", "house-rule")


def declares(tokens: list[Token]) -> bool:
    """Whether the line starts as a declaration. `amend`, `allow` or a claim can come first."""
    keys = [token.key for token in tokens[:6]]
    for word, length in (("expect", 2), ("allow", 2), ("amend", 1)):
        keys = keys[length:] if keys and means(keys[0], word) else keys
    return bool(keys) and any(means(keys[0], word) for word in _DECLARES)


def is_open(text: str) -> bool:
    """Whether the line is a declaration that goes on in the lines below."""
    if ":" not in text and "{" not in text:
        return False
    try:
        tokens = tokenize(text)
    except RefightError:
        return False
    return bool(tokens) and tokens[-1].key.endswith((":", "{")) and declares(tokens)


def is_under(head: str, text: str) -> bool:
    """Whether a line belongs to the declaration that `head` has opened."""
    return text.strip()[:1] in "#}" or _indent(text) > _indent(head)


def is_block(text: str) -> bool:
    """Whether several lines are one declaration."""
    head, *rest = text.split("\n")
    return is_open(head) and all(is_under(head, line) for line in rest)


def joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number. A declaration comes with the lines that are indented under it."""
    block: list[str] = []
    first = 0
    for number, text in enumerate(lines, 1):
        if block and is_under(block[0], text):
            block.append(text)
            continue
        if block:
            yield first, "\n".join(block).rstrip()
        block, first = [text] * is_open(text), number
        if not block:
            yield number, text
    if block:
        yield first, "\n".join(block).rstrip()


def _indent(text: str) -> int:
    spaced = text.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def place(error: RefightError, text: str, number: int) -> None:
    """A column counts through the whole block, and becomes a line and a column here."""
    if "\n" in text and error.place.column and not error.place.line:
        before = text[: error.place.column - 1].split("\n")
        error.place = evolve(error.place, line=number + len(before) - 1, column=len(before[-1]) + 1)


def pointed(error: RefightError, text: str) -> RefightError:
    """For a block that stands by itself: with the line of it that is at fault."""
    place(error, text, 1)
    return error.at(text=text.split("\n")[max(error.place.line, 1) - 1])


def _split(line: str, offset: int) -> Iterator[Token]:
    try:
        tokens = tokenize(line)
    except RefightError as error:
        error.place = evolve(error.place, column=error.place.column + offset)
        raise
    for token in tokens:
        column = token.column + offset
        if token.quoted or token.key.startswith("@"):
            yield token._replace(column=column)
            continue
        for piece in filter(None, SIGNS.split(token.text.removesuffix(","))):
            yield Token(piece, "-" if piece in "−–" else fold(piece) or piece, column)
            column += len(piece)


def tokens_of(text: str) -> list[Token]:
    """With a brace for each colon and each end of a block, and a semicolon for each line's end."""
    found: list[Token] = []
    #: For each open block: the indent of its line, or None for a typed brace.
    opened: list[int | None] = []
    offset, levels, goes_on = 0, list[int](), False
    for line in text.split("\n"):
        words, indent = list(_split(line, offset)), _indent(line)
        offset += len(line) + 1
        if not words:
            continue
        end = Token("", ";", found[-1].column + len(found[-1].text)) if found else words[0]
        while opened and opened[-1] is not None and opened[-1] >= indent:
            opened.pop()
            found.append(end._replace(key="}"))
        levels = [level for level in levels if level <= indent]
        if levels and indent not in levels and not goes_on and None not in opened:
            raise error_at(
                words[0].column,
                msg("This line's indent matches none above it."),
                _COLON if indent > max(levels) else None,
            )
        found += [end] if found else []
        levels, start = [*levels, indent], len(opened)
        for word in words:
            if word.key == "}":
                while opened and opened.pop() is not None:
                    found.append(word)
            elif word.key in (":", "{"):
                opened.append(indent if word.key == ":" else None)
            found.append(word._replace(key="{") if word.key == ":" else word)
        goes_on = words[-1].key in (":", "{")
        while not goes_on and len(opened) > start and opened[-1] is not None:
            opened.pop()
            found.append(Token("", "}", offset))
    return found + [Token("", "}", len(text) + 1) for each in opened if each is not None]
