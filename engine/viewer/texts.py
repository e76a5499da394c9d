"""Every sentence of a page, once, in every language, with its dice kept apart from its words."""

import json
import re
import secrets
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from engine.catalogue import LANGUAGES, language
from engine.kernel.messages import Language, values_in
from engine.kernel.names import printable
from engine.kernel.rolls import Die
from engine.narration.phrases import Face
from engine.viewer.numbered import Numbered

# Goes around a die while its sentence is put together. No user's text can guess it.
_FENCE = secrets.token_hex(16)
_DIE = re.compile(f"{_FENCE}(.*?){_FENCE}")


class _Fencing(Language):
    def __init__(self, base: Language) -> None:
        super().__init__(base.code, base._sentence, base._keyword, base._decimal)

    def say(self, value: object) -> str:
        if type(value) is str:
            return value
        if isinstance(value, Face):
            return _fenced(value.die, value.role)
        return Language.say(self, value)


@lru_cache(maxsize=4096)
def _fenced(die: Die, role: str) -> str:
    return _FENCE + json.dumps([die.sides, die.face, role, die.source]) + _FENCE


class Texts:
    """Each entry has a form for each language, or one if they agree.

    A form is a string, or a list of strings and dice. A die is [sides, face, role, source].
    """

    def __init__(self) -> None:
        self._languages = [_Fencing(language(code)) for code in LANGUAGES]
        self.places = Numbered[tuple[str, ...]]()

    def _forms(self, words: object) -> tuple[str, ...]:
        forms = tuple(each.say(words) for each in self._languages)
        return forms if len(set(forms)) > 1 else forms[:1]

    def add(self, words: object) -> int:
        return self.places.number(self._forms(words))

    def whole(self, words: object) -> list[Any]:
        """An entry that is in no table. The page takes it wherever it takes a number."""
        return [_parts(form) for form in self._forms(words)]

    def table(self, since: int = 0) -> list[list[Any]]:
        return [[_parts(form) for form in forms] for forms in self.places.since(since)]


def _parts(form: str) -> Any:
    pieces = _DIE.split(form)
    if len(pieces) == 1:
        return printable(form)
    return [json.loads(p) if n % 2 else printable(p) for n, p in enumerate(pieces) if p]


def faces_in(words: object) -> Iterator[Face]:
    return (value for value in values_in(words) if isinstance(value, Face))
