"""Loosely typed words -> each plain line that they can mean."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from engine.kernel.errors import InputError
from engine.kernel.messages import ENGLISH, Keyword, joined, msg
from engine.script.directives import Importing, installed_parts
from engine.script.everyday import sums
from engine.script.everyday.forms import everyday_of, forms_of
from engine.script.everyday.scan import LooseScan, TooManyWays
from engine.script.examples import Written
from engine.script.patterns import Slot
from engine.script.scan import Names
from engine.script.tokens import Token, quote

#: Reads a line in the plain notation.
Read = Callable[[str], object]
_CLAIMED = Slot("<who:combatant>", object)


class Readings(NamedTuple):
    #: Each is a line, ready to be said in any language.
    lines: list[object]
    scan: LooseScan


def readings(tokens: list[Token], names: Names, read: Read) -> Readings:
    """Those that the plain notation reads alike count once."""
    scan, meanings, lines = LooseScan(tokens, names), list[object](), list[object]()
    try:
        for line in _lines(scan):
            # Some fields cannot stand together, such as a roll and its total.
            with suppress(ValueError, InputError):
                if (meaning := read(ENGLISH.say(line))) not in meanings:
                    meanings.append(meaning)
                    lines.append(line)
    except TooManyWays:
        lines.clear()
    return Readings(lines, scan)


def _lines(scan: LooseScan) -> Iterator[object]:
    lead: list[object] = []
    start, waiver = 0, None
    if scan.is_keyword(0, "expect"):
        if not scan.is_keyword(1, "refused"):
            yield from _claims(scan)
            return
        lead, start = [Keyword("expect"), Keyword("refused")], 2
    if scan.is_keyword(start, "allow") and (reason := scan.token(start + 1)) and reason.quoted:
        lead, start, waiver = [*lead, Keyword("allow"), quote(reason.text)], start + 2, reason.text
    for record in dict.fromkeys(_records(scan, start)):
        for each in sums.readings(scan.names, record, waiver):
            line = Written(each, scan.names)
            yield joined([*lead, line], " ") if lead else line


def _claims(scan: LooseScan) -> Iterator[object]:
    """Only the name of a claim is read loosely."""
    for who, end in scan.values(_CLAIMED, 1, {}):
        rest = (quote(each.text) if each.quoted else each.text for each in scan.tokens[end:])
        yield joined([Keyword("expect"), quote(who), *rest], " ")


def _records(scan: LooseScan, start: int) -> Iterator[Any]:
    game, state = scan.names.game, scan.names.state
    importers = installed_parts(Importing).get(game.name) if scan.is_keyword(0, "add") else None
    for cls in (*game.deciders, *([importers.add_line] if importers else ())):
        scan.trying = cls
        for pattern, finish in forms_of(game, cls):
            for read in pattern.every_reading(scan, start):
                own = finish(state, dict(read))
                values = None if own is None else everyday_of(game).finish(state, own)
                if values is None:
                    scan.blame(scan.end, msg("Reading this line would take a guess."))
                elif pattern.needed <= values.keys():
                    yield cls(**{name: value for name, value in values.items() if name[0] != "_"})
