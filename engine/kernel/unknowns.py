"""Numbers that a record lacks, and what its totals and outcomes say of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.kernel.errors import Lacking
from engine.kernel.freezing import frozen
from engine.kernel.messages import Keyword, Language, Message, Spoken, joined, msg, one_of, to_type
from engine.kernel.rolls import Term
from engine.kernel.table import LEAST, MOST, GameState, Table

#: The words for a check that reached its number, and all the words for how one came out.
SUCCEEDED = ("hit", "success")
VERDICTS = "hit/miss/success/failure"


@frozen
class Unknown(Spoken):
    """A number that no sheet gives, with the least and the most that it can be."""

    least: int | None = None
    most: int | None = None

    def plus(self, amount: int) -> "Unknown":
        return Unknown(*(None if end is None else end + amount for end in (self.least, self.most)))

    def is_at_most(self, limit: int) -> bool | None:
        """None if it could be either."""
        if self.most is not None and self.most <= limit:
            return True
        return False if self.least is not None and self.least > limit else None

    def spoken(self, language: Language) -> str:
        if self.least is None:
            return "?" if self.most is None else language.say(msg("{n} or less", n=self.most))
        if self.most is None:
            return language.say(msg("{n} or more", n=self.least))
        return language.say(msg("{least} to {most}", least=self.least, most=self.most))

    def __str__(self) -> str:
        """As `expect` takes it."""
        ends = ["" if end is None else str(end) for end in (self.least, self.most)]
        return "..".join(ends) if any(ends) else "?"


UNKNOWN = Unknown()


class Stat(NamedTuple):
    """A statistic as it stands now."""

    #: None if it is unknown, or if there is no such number, as with a threshold of `none`.
    value: int | None
    #: The named parts that add up to it.
    terms: tuple[Term, ...] = ()
    #: Set where no sheet gives it. Bounds that meet give it a `value` all the same.
    bounds: Unknown | None = None

    @property
    def is_unknown(self) -> bool:
        return self.value is None and self.bounds is not None

    @property
    def shown(self) -> int | Unknown | None:
        """As a field holds it."""
        return self.bounds if self.value is None else self.value

    def plus(self, term: Term) -> "Stat":
        value = None if self.value is None else self.value + term.value
        return Stat(value, (*self.terms, term), self.bounds and self.bounds.plus(term.value))

    def is_at_most(self, limit: int) -> bool | None:
        """Whether `limit` reaches it. None if it could be either."""
        if self.bounds:
            return self.bounds.is_at_most(limit)
        return self.value is not None and self.value <= limit


def given(name: str, value: int | None) -> Stat:
    """A number of a sheet."""
    return Stat(value, () if value is None else (Term(name, value),))


def not_given(table: Table, who: str, name: str) -> Stat:
    """A number that the sheet lacks, within the bounds that the fight has shown."""
    found = (table.bounds.get((who, name, side)) for side in (LEAST, MOST))
    least, most = (each.limit if each else None for each in found)
    if least is not None and least == most:
        return given(name, least)._replace(bounds=Unknown(least, most))
    return Stat(None, (), Unknown(least, most))


def lacking(
    subject: object, bounds: Unknown | None, amend: Iterable[object], outcomes: Sequence[str]
) -> Lacking:
    """The refusal of a line that needs `subject`. `amend` is the sheet line that would give it."""
    message = msg("This line needs {subject}, which is unknown.", subject=subject)
    if bounds and bounds != UNKNOWN:
        message = msg(
            "This line needs {subject}, which is only known to be {bounds}.",
            subject=subject,
            bounds=bounds,
        )
    line = joined([Keyword("amend"), *amend], " ")
    if not outcomes:
        return Lacking(message, msg("Give the number with `{line}`.", line=line), subject)
    words = one_of(to_type(_typed(outcome)) for outcome in outcomes)
    hint = msg(
        "Give the number with `{line}`, or write the outcome: {words}.", line=line, words=words
    )
    return Lacking(message, hint, subject)


def lacking_on_the_line(subject: object, clause: str, outcomes: Sequence[str]) -> Lacking:
    """The same for a number that no sheet holds, and that `clause` gives."""
    message = msg("This line needs {subject}, which is unknown.", subject=subject)
    words = one_of(to_type(_typed(outcome)) for outcome in outcomes)
    hint = msg(
        "Give the number with `{line}`, or write the outcome: {words}.",
        line=_typed(clause),
        words=words,
    )
    return Lacking(message, hint, subject)


def _typed(clause: str) -> object:
    word, *rest = clause.split(" ")
    return joined([Keyword(word), *rest], " ")


def unknown_words(lacks: Iterable[tuple[str, object]]) -> Message:
    """Each number that sheets lack, by whose it is."""
    by_whom: dict[str, list[object]] = {}
    for who, number in lacks:
        by_whom.setdefault(who, []).append(number)
    each = [joined([who, joined(numbers)], ": ") for who, numbers in by_whom.items()]
    return msg("These are unknown. {numbers}.", numbers=joined(each, "; "))


def as_seen(total: int, outcome: str) -> Message:
    """ "12 missed"."""
    if outcome.startswith("marks "):
        return msg("{n} damage marked {hp} HP", n=total, hp=outcome.removeprefix("marks "))
    return {
        "kills": msg("{n} damage marked the last HP", n=total),
        "hit": msg("{n} hit", n=total),
        "miss": msg("{n} missed", n=total),
        "success": msg("{n} succeeded", n=total),
        "failure": msg("{n} failed", n=total),
    }.get(outcome) or msg("{n} was {outcome} damage", n=total, outcome=Keyword(outcome))


def is_incomplete(state: GameState, who: str | None, field: str) -> bool:
    return (who, field) in state.table.incomplete
