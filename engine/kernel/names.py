"""How names and keywords are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.kernel.messages import Message, joined, msg, one_of

# Only Latin-style accents go: in other scripts a combining mark makes another letter.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_IGNORED = re.compile(f"[\u0300-\u036f\ufe0e\ufe0f{INVISIBLE}]")
_ALIKE = str.maketrans("‘’ʼ`‐‑‒–—−", "''''------")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which two spellings of one word are equal."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("´", "'").upper())
        # Composed again, since a folded name is typed back in an action's id.
        text = unicodedata.normalize("NFC", _IGNORED.sub("", text))
    return " ".join(text.translate(_ALIKE).casefold().split())


def find(word: str, names: Iterable[str]) -> str | None:
    """The name as it was declared."""
    key = fold(word)
    return next((name for name in names if fold(name) == key), None)


def nearest(word: str, spellings: Iterable[str]) -> str:
    """The one spelling of a keyword to suggest, so that it is not suggested twice."""
    from difflib import SequenceMatcher

    key = fold(word)[:80]
    return max(spellings, key=lambda spelling: SequenceMatcher(None, fold(spelling), key).ratio())


def near_names(word: str, names: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    spelled = {fold(name): name for name in names}
    # `hp` is the start of `hp-marked`, however much it looks like `hope`.
    begun = [key for key in spelled if key.startswith(f"{fold(word)}-")][:2]
    near = begun or get_close_matches(fold(word)[:80], spelled, n=2, cutoff=0.6)
    return [spelled[key] for key in near]


def perhaps(names: Iterable[object]) -> Message | None:
    quoted = [joined(['"', name, '"'], "") for name in names]
    return msg("Did you mean {names}?", names=one_of(quoted)) if quoted else None


def did_you_mean(word: str, names: Iterable[str]) -> Message | None:
    return perhaps(near_names(word, names))


def suggest(word: str, names: Iterable[str]) -> Message | None:
    """The nearest names, or else all of them."""
    names = list(dict.fromkeys(names))
    if not names:
        return None
    return did_you_mean(word, names) or msg("It can be {names}.", names=one_of(names[:40]))


CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of text with control characters spelled out, so that a terminal obeys none."""
    return CONTROL.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", text)
