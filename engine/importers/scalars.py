"""Text, names, numbers and dice as other tools store them, read strictly."""

import re
from collections.abc import Iterable

from engine.catalogue import means
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold
from engine.kernel.rolls import Formula
from engine.script import numbers

_SMALL_WORDS = {"of", "the", "and", "a", "o", "e", "de", "da", "do", "das", "dos"}


def wanted(what: Message) -> InputError:
    return InputError(msg("Here goes {wanted}.", wanted=what))


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise wanted(msg("text"))
    return " ".join(str(value).split())


def texts(value: object) -> list[str]:
    return [text(each) for each in (value if isinstance(value, list) else [value])]


def name(value: object) -> str:
    found = text(value).encode(errors="replace").decode()
    if not fold(found):
        raise wanted(msg("a name"))
    if len(found) > limits.NAME_CHARACTERS:
        raise InputError(msg("A name has at most {most} characters.", most=limits.NAME_CHARACTERS))
    return found


def title(value: object) -> str:
    """A record's name. Some files print them in capitals, and others do not."""
    found = name(value)
    if not found.isupper():
        return found

    def cased(word: re.Match[str]) -> str:
        if re.fullmatch("[IVX]+", word[0]):
            return word[0]
        small = word.start() and word[0].lower() in _SMALL_WORDS and word.end() < len(found)
        return word[0].lower() if small else word[0].capitalize()

    return re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)?", cased, found)


def compact(value: object) -> str:
    """Folded, and with no spaces around signs. A footnote's mark must not become a digit."""
    plain = re.sub("[¹²³⁰-⁹½¼¾]", "?", text(value))
    return re.sub(r" ?([-+/,]) ?", r"\1", fold(plain))


def integer(value: object) -> int:
    # Spreadsheets write 14 as 14.0 or 14,00, and guard +3 with an apostrophe.
    found = numbers.integer(re.sub(r"^'|[.,]00?$", "", compact(value)))
    if found is None:
        raise wanted(msg("a whole number"))
    return found


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise wanted(msg("true or false"))
    return value


def dice(value: object) -> Formula:
    found = numbers.formula(compact(value))
    if found is None:
        raise wanted(msg("dice such as 2d6+1"))
    return found


def keyword(value: object, choices: Iterable[str], what: Message) -> str:
    word = re.sub(r"(?<=[a-z])(?=[A-Z])|[ _]", "-", text(value))
    for choice in choices:
        if means(word, choice):
            return choice
    raise wanted(what)
