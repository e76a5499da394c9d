"""Sentences that are put into a language only when they are shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from string import Formatter

from engine.kernel.freezing import frozen


@frozen
class Message:
    """An English template with its values. The template is also the catalogue's key."""

    template: str
    values: Mapping[str, object]

    def __str__(self) -> str:
        return ENGLISH.say(self)


@frozen
class Keyword:
    """A word of the notation, shown as the reader would type it."""

    word: str
    #: The command that it is part of, if known: a sheet's `attack` is a noun in Portuguese.
    command: type | None = None


@frozen
class Joined:
    """Several parts with a separator, or as "a, b and c" or "a, b or c"."""

    parts: tuple[object, ...]
    by: str


class Spoken:
    """A value that spells itself."""

    __slots__ = ()

    def spoken(self, language: "Language") -> str:
        raise NotImplementedError


@frozen
class Prose(Spoken):
    """A keyword as ordinary words of a sentence: "very close", where a line has `very-close`."""

    word: str
    command: type | None = None

    def spoken(self, language: "Language") -> str:
        return language.keyword(self.word, self.command).replace("-", " ")


def msg(template: str, /, **values: object) -> Message:
    """Mark a sentence for translation. `{n:turn|turns}` picks a form by number."""
    return Message(template, values)


def joined(parts: Iterable[object], by: str = ", ") -> Joined:
    return Joined(tuple(parts), by)


def to_type(words: object) -> Message:
    """Words of the notation, marked as something to type."""
    return msg("`{word}`", word=words)


def values_in(words: object) -> Iterator[object]:
    """Each value that a sentence holds, at any depth."""
    if isinstance(words, Message | Joined):
        for part in words.parts if isinstance(words, Joined) else words.values.values():
            yield from values_in(part)
    else:
        yield words


def all_of(parts: Iterable[object]) -> Joined:
    return Joined(tuple(parts), "and")


def one_of(parts: Iterable[object]) -> Joined:
    return Joined(tuple(parts), "or")


@lru_cache(maxsize=8192)
def _pieces(template: str) -> tuple[tuple[str, str | None, str], ...]:
    """Each stretch of text, with the name and the format of the value that follows it."""
    return tuple((text, name, spec or "") for text, name, spec, _ in Formatter().parse(template))


class Language:
    """Turns messages into text."""

    def __init__(
        self,
        code: str,
        sentence: Callable[[str], str] = str,
        keyword: Callable[[str, type | None], str] = lambda word, _: word,
        decimal: str = ".",
    ) -> None:
        self.code = code
        self._keyword = keyword
        self._sentence = sentence
        self._decimal = decimal

    def keyword(self, word: str, command: type | None = None) -> str:
        return self._keyword(word, command)

    def say(self, value: object) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Message):
            said = []
            for text, name, spec in _pieces(self._sentence(value.template)):
                said.append(text)
                if name is not None:
                    own = value.values[name]
                    said.append(self.format_field(own, spec) if spec else self.say(own))
            return "".join(said)
        if type(value) is int:
            return str(value)
        if isinstance(value, Keyword):
            return self.keyword(value.word, value.command)
        if isinstance(value, Joined):
            return self._join([self.say(part) for part in value.parts], value.by)
        if isinstance(value, Spoken):
            return value.spoken(self)
        if isinstance(value, float):
            return str(value).replace(".", self._decimal)
        return self.keyword("none") if value is None else str(value)

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            singular, plural = format_spec.split("|")
            return singular if value == 1 else plural
        if value is not None:
            text = format(value, format_spec)
            return text.replace(".", self._decimal) if isinstance(value, float) else text
        return self.say(value)

    def _join(self, parts: list[str], by: str) -> str:
        if len(parts) < 2:
            return parts[0] if parts else self.say(None)
        if by not in ("and", "or"):
            return by.join(parts)
        first, last = ", ".join(parts[:-1]), parts[-1]
        if by == "and":
            return self.say(msg("{first} and {last}", first=first, last=last))
        return self.say(msg("{first} or {last}", first=first, last=last))


ENGLISH = Language("en")
