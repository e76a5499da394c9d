"""The kinds of value that a line can hold, each with its reading and its printing."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.installed import game_names
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold
from engine.kernel.unknowns import Unknown
from engine.script import numbers
from engine.script.notation import Notation
from engine.script.scan import Scan
from engine.script.tokens import error_at, quote

#: A value and the index of the word after it.
Read = tuple[Any, int] | None


class Name(str):
    """Printed text that is a name, and may need quotes."""


class LastName(Name):
    """The name that ends a list of them."""


class Word(str):
    """Printed text that is a keyword, and may be translated."""


class Program(str):
    """Stands for an ability's lines, which only its game can print."""


class Kind(NamedTuple):
    #: How the reference page writes it.
    placeholder: str
    label: Message
    #: (scan, index, the values read so far)
    read: Callable[[Scan, int, dict[str, object]], Read]
    write: Callable[[Any], str] = str


def _one(parse: Callable[[str], Any], joins: str = "") -> Callable[[Scan, int, Any], Read]:
    """A value in one word, or in several where spaces stand around one of `joins`."""

    def read(scan: Scan, at: int, _: object) -> Read:
        if at >= scan.end:
            return None
        text, after = scan.tokens[at].key, at + 1
        while text and after < min(scan.end, at + 3) and (more := scan.tokens[after].key):
            if text[-1] not in joins and more[0] not in joins:
                break
            text, after = text + more, after + 1
        try:
            value = parse(text.removesuffix(","))
        except InputError as error:
            raise error.at(column=scan.tokens[at].column) from None
        return None if value is None else (value, after)

    return read


def _gauge(number: Callable[[str], int | None], text: str) -> tuple[int, int | None] | None:
    value, slash, most = text.partition("/")
    low, high = number(value), number(most)
    return None if low is None or (slash and high is None) else (low, high)


def _write_gauge(spell: Callable[[int], str], pair: tuple[int, int | None]) -> str:
    return "/".join(spell(part) for part in pair if part is not None)


def _thresholds(text: str) -> tuple[int | None, int | None] | None:
    from engine.catalogue import means

    parts = [text, text] if means(text, "none") else text.split("/")
    values = [numbers.integer(part) for part in parts]
    if len(parts) != 2 or any(
        value is None and not means(part, "none") for part, value in zip(parts, values, strict=True)
    ):
        return None
    return values[0], values[1]


def _write_thresholds(pair: tuple[int | None, int | None]) -> str:
    parts = ["none" if part is None else str(part) for part in pair]
    return Word("none" if parts == ["none", "none"] else "/".join(parts))


def _bounds(text: str) -> Unknown | None:
    """ "13..23", "13..", "..23", or "?" for no bound at all."""
    ends = text.replace("...", "..").split("..")
    values = [numbers.integer(end) for end in ends]
    fits = len(ends) == 2 and any(ends) and values.count(None) == ends.count("")
    return Unknown(*values) if fits else Unknown() if text == "?" else None


def _face_word(text: str) -> list[int] | None:
    parts = [numbers.integer(part) for part in text.split(",") if part]
    return None if None in parts else [part for part in parts if part is not None]


def signed_face(word: str) -> InputError:
    """In `damage 6 +1` the +1 is a modifier, and must not stand in for a forgotten die."""
    return InputError(
        msg('"{word}" has a sign, so it is not the face of a die.', word=word),
        msg("Write only the faces. The sheet's modifiers are added for you."),
    )


def _unsigned_face_word(text: str) -> list[int] | None:
    faces = _face_word(text)
    if faces and "+" in text:
        raise signed_face(text)
    return faces


def _several(word: Callable[[Scan, int, Any], Read], scan: Scan, at: int, _: object) -> Read:
    faces: list[int] = []
    while at < scan.end and scan.tokens[at].key and (found := word(scan, at, None)):
        faces += found[0]
        at = found[1]
    return (tuple(faces), at) if faces else None


def _spaced(values: tuple[int, ...]) -> str:
    return " ".join(map(str, values))


def _text(scan: Scan, at: int, _: object) -> Read:
    token = scan.token(at)
    return (token.text, at + 1) if token and token.quoted else None


def _new_name(scan: Scan, at: int, _: object) -> Read:
    token = scan.token(at)
    if token is None or not fold(token.text):
        return None
    if len(token.text) > limits.NAME_CHARACTERS:
        message = msg("A name has at most {most} characters.", most=limits.NAME_CHARACTERS)
        raise error_at(token.column, message)
    return " ".join(token.text.split()), at + 1


def _name(kind: str, scan: Scan, at: int, _: object) -> Read:
    """A declared name as it was first spelled. Only a combatant must have been declared."""
    token = scan.token(at)
    if token is None:
        return None
    names = scan.names
    found = names.lookup(kind, token.text)
    stops = (",", ":") if scan.edition > 1 else (",",)
    if found is None and token.key.endswith(stops):
        found = names.lookup(kind, token.text[:-1])
    if found is not None:
        # A quoted name in a list leaves its comma as a word of its own.
        return found, at + 1 + (at + 1 < scan.end and scan.tokens[at + 1].key in stops)
    notation, meant = names.game.part(Notation), scan.meanings(at)
    for keyword, advice in notation.slips.get(kind, {}).items():
        if keyword in meant:
            raise error_at(token.column, advice(token.text))
    if scan.is_keyword(at - 1, "with") and not token.quoted and kind in notation.reserved:
        if not meant.isdisjoint(notation.reserved[kind]) and _is_later(scan):
            return None
        if scan.edition > 1 and (token.key.isdigit() or names.is_cast(token.text)):
            return None
    return None if kind in names.game.cast_kinds else _new_name(scan, at, None)


def _is_later(scan: Scan) -> bool:
    """Whether the line or its fight is one that the first edition could not read."""
    game, state = scan.names.game, scan.names.state
    return scan.edition > 1 or state.table.loose or any(game.unknowns(state))


def _condition(scan: Scan, at: int, _: object) -> Read:
    token = scan.token(at)
    if token and token.key.endswith(",") and len(token.key) > 1:
        scan.tokens[at] = token._replace(text=token.text[:-1], key=token.key[:-1])
    for standard in scan.names.spellings("standard-condition"):
        if scan.is_keyword(at, standard):
            return standard, at + 1
    return _name("condition", scan, at, None)


#: A value is printed without its game, so these are keywords in every one.
_KEYWORD_CONDITIONS = ("hidden", "restrained", "vulnerable")


def _write_condition(name: str) -> str:
    return Word(name) if name in _KEYWORD_CONDITIONS else Name(name)


def _keyword_from(choices: Callable[[Scan], Any]) -> Callable[[Scan, int, Any], Read]:
    def read(scan: Scan, at: int, _: object) -> Read:
        word = scan.choice(at, choices(scan))
        return None if word is None else (word, at + 1)

    return read


def _option_value(scan: Scan, at: int, values: dict[str, Any]) -> Read:
    option = scan.names.game.options[values["name"]]
    if word := scan.choice(at, option.choices):
        return word, at + 1
    if option.numeric:
        found = KINDS["int"].read(scan, at, values)
        if found and option.accepts(str(found[0])):
            return str(found[0]), found[1]
        scan.want(at, "int", msg("a number from 1 up"))
    return None


def _system_name(scan: Scan, at: int, values: dict[str, object]) -> Read:
    """The fight's own comes first, so that the installed ones are seldom searched."""
    if scan.keyword(at, scan.names.game.name):
        return scan.names.game.name, at + 1
    return _keyword_from(lambda _: game_names())(scan, at, values)


def _lines(scan: Scan, at: int, _: object) -> Read:
    from engine.script.ability_reader import read_program

    words = scan.names.game.part(Notation).abilities
    return read_program(words, scan, at) if words else None


_WHOLE = msg("a whole number")
_NO_LABEL = msg("")

KINDS = {
    "int": Kind("N", _WHOLE, _one(numbers.integer)),
    # These two are for everyday lines: a number that may be "a", and faces joined by `+`.
    "count": Kind("N", _WHOLE, _one(numbers.integer)),
    "sum": Kind("F+F", _NO_LABEL, lambda *_: None),
    "signed": Kind("N", _WHOLE, _one(numbers.integer), "{:+}".format),
    "seed": Kind("N", _WHOLE, _one(partial(numbers.integer, most=limits.SEED))),
    "half": Kind(
        "N", msg("a number, whole or with a half"), _one(numbers.halves), numbers.spell_halves
    ),
    "gauge": Kind(
        "N[/MAX]",
        msg("a whole number, or value/maximum"),
        _one(partial(_gauge, numbers.integer), "/"),
        partial(_write_gauge, str),
    ),
    "half-gauge": Kind(
        "N[/MAX]",
        msg("a number, whole or with a half, or value/maximum"),
        _one(partial(_gauge, numbers.halves), "/"),
        partial(_write_gauge, numbers.spell_halves),
    ),
    "thresholds": Kind(
        "A/B", msg("two thresholds such as 7/14"), _one(_thresholds, "/"), _write_thresholds
    ),
    "bounds": Kind("A..B", msg("bounds such as 13..23"), _one(_bounds)),
    "faces": Kind(
        "F...", msg("the faces of the dice"), partial(_several, _one(_unsigned_face_word)), _spaced
    ),
    "amounts": Kind("N...", _WHOLE, partial(_several, _one(_face_word)), _spaced),
    "dice": Kind("DICE", msg("dice such as 2d6+1"), _one(numbers.formula, "+-")),
    "rolled-dice": Kind("DICE", msg("dice such as 2d6+1"), _one(numbers.rolled), "+{}".format),
    "die": Kind("DIE", msg("a die such as d20"), _one(numbers.die), "d{}".format),
    "text": Kind('"TEXT"', msg("text in double quotes"), _text, quote),
    "file": Kind('"FILE"', msg("a file's name in double quotes"), _text, quote),
    "new-name": Kind("NAME", msg("a name"), _new_name, Name),
    "condition": Kind("CONDITION", msg("a condition"), _condition, _write_condition),
    "lines": Kind(": LINES", msg("a colon, and its lines"), _lines, lambda _: Program()),
    "system": Kind("SYSTEM", _NO_LABEL, _system_name, Word),
    "option": Kind("NAME", _NO_LABEL, _keyword_from(lambda scan: scan.names.game.options), Word),
    "option-value": Kind("VALUE", _NO_LABEL, _option_value, Word),
}


def kind_named(kind: str) -> Kind:
    """Any kind that is not listed is a kind of name, which the system resolves."""
    return KINDS.get(kind) or Kind(kind.upper(), msg("a name"), partial(_name, kind), Name)
