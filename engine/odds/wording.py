"""Chances as text: percentages that never overstate, and histograms."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from engine.kernel.messages import Keyword, Language, Message, joined, msg
from engine.odds.hints import OddsHints, Subject
from engine.odds.results import RollOdds, gathered

_ROWS, _BAR = 12, 30
#: A fraction with a longer denominator says nothing to a reader. The JSON has them all.
_READABLE = 100_000

_TITLES = {
    "attack": msg("{who} attacks {target}"),
}
_OUTCOMES = {
    "hit": msg("a hit"),
    "miss": msg("a miss"),
    "critical": msg("a critical"),
    "success": msg("a success"),
    "failure": msg("a failure"),
}


def title(hints: OddsHints, roll: RollOdds | Subject) -> object:
    if words := hints.titles.get(roll.kind) or _TITLES.get(roll.kind):
        return Message(words.template, {"who": roll.who, "target": roll.target})
    return joined([roll.who, Keyword(roll.kind)], ": ")


def outcome_words(hints: OddsHints, name: str) -> object:
    return hints.outcomes.get(name) or _OUTCOMES.get(name, name)


def defence_words(name: str) -> object:
    """A keyword, then perhaps the name of what is used."""
    word, _, feature = name.partition(" ")
    return joined(filter(None, [Keyword(word), feature]), " ")


def tenths(number: Fraction) -> float:
    """Rounded half up while it is still exact."""
    return (number * 20 + 1) // 2 / 10


def percent(chance: Fraction) -> object:
    """Only what is certain or impossible reads as 100% or 0%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = tenths(chance * 100)
    sign = "<" if shown == 0 else ">" if shown == 100 else ""
    return joined([sign, min(max(shown, 0.1), 99.9), "%"], "")


def fraction(chance: Fraction) -> str:
    return str(chance) if 1 < chance.denominator < _READABLE else ""


def chance_words(chance: Fraction) -> object:
    exact = fraction(chance)
    return joined([percent(chance), f"({exact})"], " ") if exact else percent(chance)


def exact_json(number: Fraction) -> dict[str, object]:
    return {"exact": str(number), "decimal": float(number)}


def histogram(chances: Mapping[int, Fraction], language: Language) -> Iterator[str]:
    """Rows of equal width. Nought has a row of its own, since it is mostly the misses."""
    rest = [value for value in chances if value] or [0]
    low, high = min(rest), max(rest)
    width = 1 if len(chances) <= _ROWS else -(-(high - low + 1) // _ROWS)

    def span(value: int) -> tuple[int, int]:
        first = value - (value - low) % width
        last = min(first + width - 1, high)
        return (max(first, 1), last) if value > 0 else (first, min(last, -1)) if value else (0, 0)

    rows = gathered((span(value), chance) for value, chance in chances.items())
    labels = [str(a) if a == b else f"{a}..{b}" for a, b in rows]
    for label, chance in zip(labels, rows.values(), strict=True):
        bar = "█" * round(chance / max(rows.values()) * _BAR)
        share = language.say(percent(chance))
        yield f"{label:>{max(map(len, labels))}}  {share:>6}  {bar}".rstrip()
