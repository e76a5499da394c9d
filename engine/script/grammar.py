"""A system's commands as a whole: which to try on a line, and how each is printed."""

import re
from collections.abc import Callable
from functools import cache
from itertools import chain

from engine.catalogue import keywords, meanings, vocabulary
from engine.kernel.game import Game
from engine.kernel.messages import ENGLISH, Language
from engine.kernel.names import CONTROL, INVISIBLE, fold
from engine.kernel.records import Command, Record
from engine.script.ability_writer import Writer
from engine.script.blocks import SIGNS
from engine.script.kinds import LastName, Name, Program, Word
from engine.script.notation import Notation
from engine.script.patterns import Literal, Pattern, pattern_of
from engine.script.scan import Names, Scan
from engine.script.tokens import QUOTES, quote

#: Keywords that belong to no one command.
LINE_KEYWORDS = ("expect", "allow", "pause", "import", "include", "library", "add")
PLACEHOLDER = re.compile("[A-Z]{3,}")
_NEEDS_QUOTES = re.compile(rf"[\s#,{QUOTES}{INVISIBLE}]|^[@`~+/?-]|^\d+$|[`:]$")


class Grammar:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._vocabulary = vocabulary(game.portuguese)
        patterns = [pattern_of(cls) for cls in game.deciders]
        # Where a line reads both ways, the keyword wins over the name.
        self.patterns = sorted(patterns, key=lambda pattern: not _starts_with_keyword(pattern))
        self.keywords = {word for pattern in patterns for word in pattern.keywords}
        self.keywords.update(LINE_KEYWORDS, ["refused", "none"], game.fight_fields)
        self._verbs = [(_verb_at(pattern), verb(pattern), pattern) for pattern in self.patterns]

    def read(self, scan: Scan, at: int) -> Command | None:
        # Trying the patterns whose verb is on the line first saves most of the work.
        meant = scan.meanings(at), scan.meanings(at + 1)
        likely = [pattern for place, word, pattern in self._verbs if word in meant[place]]
        for pattern in chain(likely, (p for p in self.patterns if p not in likely)):
            if pattern.since > scan.edition:
                continue
            scan.trying = pattern.cls
            command: Command | None = pattern.read(scan, at)
            if command is not None:
                return command
        scan.trying = None
        return None

    def write(
        self, record: Record, language: Language = ENGLISH, names: Callable[[], Names] | None = None
    ) -> str:
        """With `names`, a colon ends a list where the next word is someone's name too."""
        pattern = pattern_of(type(record))
        words = pattern.write(record)
        spelled = [self.spell(word, language, type(record)) for word in words]
        if isinstance(words[-1], Program):
            # Signs are words of their own on such a line.
            spelled = [
                quote(word) if isinstance(word, Name) and SIGNS.search(word) else plain
                for word, plain in zip(words, spelled, strict=True)
            ]
            spelled[-1] = self.writer(language).line(record.program)  # type: ignore[attr-defined]
        for at, word in enumerate(words[:-1] if names else ()):
            if isinstance(word, LastName) and pattern.is_later(record):
                assert names
                spelled[at] += ":" * names().is_cast(spelled[at + 1])
            elif (
                word == "with"
                and isinstance(word, Word)
                and names
                and names().is_cast(words[at + 1])
            ):
                spelled[at + 1] = quote(words[at + 1])
        return " ".join(spelled)

    def writer(self, language: Language = ENGLISH) -> Writer:
        words = self._game.part(Notation).abilities
        assert words
        return Writer(words, language, self._game.portuguese, self.is_reserved)

    def is_reserved(self, key: str) -> bool:
        key = key.replace("_", "-")
        return key in self.keywords or key in meanings(*self._vocabulary)

    def _keyword(self, word: str, language: Language, command: type | None) -> str:
        """Another game's spelling of the same word would not read back here."""
        spelled = language.keyword(word, command)
        if spelled == word or word in meanings(*self._vocabulary).get(fold(spelled), ()):
            return spelled
        return keywords(*self._vocabulary).get(word, [word])[0]

    def spell(self, word: str, language: Language = ENGLISH, command: type | None = None) -> str:
        if isinstance(word, Word):
            # A pair of thresholds may hold a keyword: 7/none.
            return "/".join(self._keyword(part, language, command) for part in word.split("/"))
        if isinstance(word, Name):
            key = fold(word)
            odd = _NEEDS_QUOTES.search(word) or _NEEDS_QUOTES.search(key) or CONTROL.search(word)
            if self.is_reserved(key) or odd or not key:
                return quote(word)
        return str(word)


def _starts_with_keyword(pattern: Pattern) -> bool:
    return isinstance(pattern.head.options[0].nodes[0], Literal)


def _verb_at(pattern: Pattern) -> int:
    return 0 if _starts_with_keyword(pattern) else 1


def verb(pattern: Pattern) -> str:
    return pattern.head.keywords[0]


def usage(cls: type, language: Language = ENGLISH) -> str:
    """A command's syntax on one line."""
    text = " ".join(
        language.keyword(str(word), cls)
        if isinstance(word, Word)
        else PLACEHOLDER.sub(lambda found: language.keyword(found[0], cls), word)
        for word in pattern_of(cls).usage()
    )
    return re.sub(" ?\b ?", "", text)


@cache
def grammar_of(game: Game) -> Grammar:
    return Grammar(game)
