"""A loosely typed line's words, and the catalogue's phrases."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

from engine.catalogue import everyday, keywords, vocabulary
from engine.kernel.game import Game
from engine.kernel.names import fold
from engine.script.grammar import grammar_of
from engine.script.tokens import Token, tokenize

Keys = tuple[str, ...]
#: By its first word, each phrase and what it stands for.
Phrases = Mapping[str, list[tuple[Keys, str]]]
#: Stops and brackets, a possessive, and the unit in "3m" or "x2". "3,5" and "2d6" are one word.
_APART = re.compile(
    r"([:;!()]|[.,…]+(?!\d)|(?<!\d)[.,]|['’][sS]\b|(?<=[sz])['’]$"
    r"|(?<=\d)(?![dD]\d)[a-zA-Z]+\b|^[xX](?=\d))"
)
_STOP = re.compile(r"[:;!().,…\-→]+|'s?")
_SUM = re.compile(r"\d+(?:\+\d+)*")


def split(tokens: Iterable[Token]) -> list[Token]:
    """With each stop as a word of its own, and "3 + 7" as one."""
    found: list[Token] = []
    for token in (piece for whole in tokens for piece in _pieces(whole)):
        *_, first, sign = "", "", *(each.key for each in found[-2:])
        if sign == "+" and _SUM.fullmatch(first) and _SUM.fullmatch(token.key):
            text = f"{first}+{token.key}"
            found[-2:] = [Token(text, text, found[-2].column)]
        else:
            found.append(token)
    return found


def _pieces(token: Token) -> Iterator[Token]:
    pieces = [] if token.quoted else list(filter(None, _APART.split(token.text)))
    column = token.column
    for piece in pieces if len(pieces) > 1 else ():
        yield Token(piece, fold(piece) or piece, column)
        column += len(piece)
    if len(pieces) <= 1:
        yield token


def is_stop(key: str) -> bool:
    return bool(_STOP.fullmatch(key))


@lru_cache(maxsize=4096)
def keys_of(text: str) -> Keys:
    """As they would be on a line. A name that no bare words can spell has none."""
    if re.search(r'[#"“”„‟＂«»]', text):
        return ()
    return tuple(token.key for token in split(tokenize(text)))


def indexed(pairs: Iterable[tuple[str, str]]) -> Phrases:
    found: dict[str, list[tuple[Keys, str]]] = {}
    for spelling, meaning in dict.fromkeys(pairs):
        if keys := keys_of(spelling):
            found.setdefault(keys[0], []).append((keys, meaning))
    return found


def table(game: Game, name: str) -> Mapping[str, list[str]]:
    return everyday(*vocabulary(game.portuguese)).get(name, {})


@cache
def phrases(game: Game, name: str) -> Phrases:
    return indexed((each, key) for key, own in table(game, name).items() for each in own)


@cache
def spellings(game: Game) -> list[tuple[str, str]]:
    """Each way to write a keyword. One with hyphens can have spaces for them."""
    portuguese, synonyms = keywords(*vocabulary(game.portuguese)), table(game, "words")
    return [
        (spelling, word)
        for word in sorted({*grammar_of(game).keywords, *portuguese, *synonyms})
        for each in (word, *portuguese.get(word, ()), *synonyms.get(word, ()))
        for spelling in dict.fromkeys((each, each.replace("-", " ")))
    ]


@cache
def keyword_phrases(game: Game) -> Phrases:
    return indexed(spellings(game))
