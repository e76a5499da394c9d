"""One character's cells, read as numbers, pairs and keywords."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from engine.catalogue import means
from engine.importers.party_sheet.headings import Heading
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.names import fold
from engine.script import numbers
from engine.script.tokens import tokenize

T = TypeVar("T")
_NOTHING = ("", "-", "--", "n/a", "n/d")
_MONTH = r"(?:jan|fe[bv]|mar|a[pb]r|ma[yi]|jun|jul|a[ug][go]|se[pt]|o[cu]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}(?:[ ./-]| de ){_MONTH}.*|{_MONTH}[ ./-]+\d.*"
    r"|\d{1,4}([./-])\d{1,2}\1\d{1,4}(?:[ t].*)?"
    # A date in a cell that is formatted as a number: the days since 1900.
    r"|(?:3[6-9]|4\d|5[0-4])\d{3}"
)
#: Stands for a formula whose result the file does not hold.
UNCALCULATED = "=…"
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-ZÚ/0]{3,}[!?]|N/[AD]|#+)|Err:\d+")
# Three zeros could as well be a thousand.
_ZEROS = re.compile(r"(?<=\d)[.,](?:0|00|0{4,})$")


class Cell(NamedTuple):
    #: As the sheet spells it.
    heading: str
    text: str

    def wrong(self, cause: Message) -> InputError:
        return InputError(
            msg(
                '{heading} is "{text}". {cause}',
                heading=self.heading,
                text=self.text[:80],
                cause=cause,
            )
        )

    def name(self) -> str:
        self.check_is_value()
        if len(self.text) > limits.NAME_CHARACTERS:
            most = limits.NAME_CHARACTERS
            raise self.wrong(msg("A name has at most {most} characters.", most=most))
        return " ".join(self.text.split())

    def whole(self) -> int:
        return self.number(self.key)

    @property
    def key(self) -> str:
        """Folded as a script's word is, so that a footnote's mark does not become a digit."""
        plain = re.fullmatch(r'[^"#“”„‟＂«»]{1,200}', self.text)
        return " ".join(token.key for token in tokenize(self.text)) if plain else self.text

    def number(self, text: str, halves: bool = False) -> int:
        """Some of this cell's text as a whole number, or as a count of halves."""
        self.check_not_date()
        text = _ZEROS.sub("", re.sub(r"(?<=^[+-]) ", "", text.strip()))
        value = self.parsed(numbers.halves if halves else numbers.integer, text)
        if value is None:
            wanted = msg("a number, whole or with a half") if halves else msg("a whole number")
            raise self.wrong(msg("Here goes {wanted}.", wanted=wanted))
        return value

    def parsed(self, parse: Callable[[str], T], text: str) -> T:
        try:
            return parse(text)
        except InputError as error:
            raise self.wrong(error.message) from None

    def gauge(self, halves: bool = False) -> tuple[int, int | None]:
        """12/30, or a lone number."""
        first, *most = re.split(r"/| of | de ", self.key, maxsplit=1)
        return self.number(first, halves), self.number(most[0], halves) if most else None

    def check_not_date(self) -> None:
        if _DATE.fullmatch(self.key):
            raise self.wrong(
                msg(
                    "The spreadsheet seems to have made a date of a pair such as 7/14."
                    " Format the column as text, and type the pair again."
                )
            )
        self.check_is_value()

    def check_is_value(self) -> None:
        if _SPREADSHEET_ERROR.fullmatch(self.text):
            raise self.wrong(msg("That is a spreadsheet's error, not a value."))
        if self.text == UNCALCULATED:
            raise self.wrong(
                msg("This formula has no result yet. Open the file in a spreadsheet, and save it.")
            )

    def choice(self, keywords: Iterable[str]) -> str:
        keywords = list(keywords)
        for keyword in keywords:
            if means(self.key.replace(" ", "-"), keyword):
                return keyword
        raise self.wrong(msg("It can be {names}.", names=one_of(map(Keyword, keywords))))


class Cells:
    """A row, by what its headings mean. An empty cell is not there."""

    def __init__(self, headings: list[str], meanings: list[Heading | None], row: list[str]) -> None:
        self._cells: dict[Heading, list[Cell]] = {}
        self._headings = {m: text for text, m in zip(headings, meanings, strict=True) if m}
        #: What was taken for granted, to be told to the user.
        self.remarks: list[Message] = []
        for heading, meaning, text in zip(headings, meanings, row, strict=False):
            if meaning and fold(text) not in _NOTHING:
                self._cells.setdefault(meaning, []).append(Cell(heading, text))

    def get(self, field: str, part: str = "", number: int = 1) -> Cell | None:
        found = self._cells.get(Heading(field, part, number), [])
        for other in found[1:]:
            if fold(other.text) != fold(found[0].text):
                raise found[0].wrong(disagrees(other))
        for cell in found:
            cell.check_is_value()
        return found[0] if found else None

    def respell(self, field: str, text: str) -> None:
        found = self._cells[Heading(field)]
        found[0] = found[0]._replace(text=text)

    def need(self, field: str, number: int = 1) -> Cell:
        if cell := self.get(field, "", number):
            return cell
        raise self.missing(field, number)

    def missing(self, field: str, number: int = 1) -> InputError:
        for meaning, heading in self._headings.items():
            if (meaning.field, meaning.number) == (field, number):
                return InputError(msg("{heading} is empty.", heading=heading))
        word = Keyword(field)
        heading_of = word if number == 1 else msg("{word} {number}", word=word, number=number)
        return InputError(msg('The sheet has no column "{heading}".', heading=heading_of))

    def has_column(self, field: str) -> bool:
        return any(meaning.field == field for meaning in self._headings)

    def every(self, *fields: str) -> list[tuple[Heading, Cell]]:
        return [
            (m, cell) for m, cells in self._cells.items() if m.field in fields for cell in cells
        ]

    def wholes(self, *fields: str) -> dict[str, int]:
        """Those of these fields that are filled in."""
        return {field: cell.whole() for field in fields if (cell := self.get(field))}


def disagrees(other: Cell) -> Message:
    return msg(
        '{heading} says "{text}", which disagrees.', heading=other.heading, text=other.text[:80]
    )


def agreed(found: list[tuple[Cell, int]]) -> int | None:
    """The one number that these cells give."""
    for cell, value in found[1:]:
        if value != found[0][1]:
            raise found[0][0].wrong(disagrees(cell))
    return found[0][1] if found else None
