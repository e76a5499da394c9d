"""Foundry's descriptions, with their codes written out as a reader sees them."""

import re
from collections.abc import Mapping

from engine.kernel.rolls import Formula

_HEADING = re.compile(
    r"<p\b[^<>]*>\s*(?:<(?:em|strong|b|i)>\s*)+([^<>:]{2,60})(:?)\s*(?:</(?:em|strong|b|i)>\s*)+(:?)"
)
_COUNTDOWN = re.compile(r"(?:<\w+>)*((?:[\w-]+ )?Countdown \([^()]{1,40}\))(?:</em>)?\. ")


def dice(formula: Formula) -> str:
    if not formula.sides:
        return str(formula.flat)
    return f"{formula.count or ''}d{formula.sides}" + (f"{formula.flat:+}" if formula.flat else "")


def looked_up(text: str, values: Mapping[str, str]) -> str:
    return re.sub(r"@Lookup\[@([\w.]+)\]", lambda found: values.get(found[1], found[0]), text)


def with_rolls(text: str) -> str:
    """`[[/r 1d4]]` and `[[/dr trait=agility difficulty=12]]` are buttons."""

    def duality(found: re.Match[str]) -> str:
        said = dict(re.findall(r'(\w+)="?(\w+)', found[1]))
        against = f" ({said['difficulty']})" if "difficulty" in said else ""
        return found[2] or f"{said.get('trait', '').title()} Roll{against}"

    text = re.sub(r"\[\[/r(?:oll)? ([^\[\]]*)\]\]", r"\1", text)
    return re.sub(r"\[\[/dr ([^\[\]]*)\]\](?:\{([^{}]*)\})?", duality, text)


def countdown_apart(text: str) -> tuple[str, str]:
    """The text, and the countdown that opens it. Other files have that in the heading."""
    found = _COUNTDOWN.match(text)
    return (text[found.end() :], found[1]) if found else (text, "")


def with_headings(text: str) -> str:
    """A book's spells, marked as in Markdown."""
    marked = _HEADING.sub(lambda f: f"\n**{f[1]}:** " if f[2] or f[3] else f[0], text)
    return re.sub(r"</?p\b[^<>]*>", " ", marked)
