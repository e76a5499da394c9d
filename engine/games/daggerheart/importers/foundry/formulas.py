"""The formulas in Foundry's effects and actions, as a number or as an ability's amount."""

import ast
import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import Any

from engine.commands.daggerheart.sheets import TRAITS
from engine.importers.record import Record
from engine.kernel import limits

_LONGEST = 200
#: What a formula can read, by our name for it.
VARIABLES = {
    **{word: word for word in ("evasion", "proficiency", "tier", "level")},
    **{f"traits.{trait}.value": trait for trait in TRAITS},
    **{f"damageThresholds.{word}": word for word in ("major", "severe")},
    "prof": "proficiency",
    "levelData.level.current": "level",
    "resources.hitPoints.max": "hp",
    "resources.stress.max": "stress",
    "armorScore": "armor",
    "armorScore.max": "armor",
}
SLOTS = {track: f"{track}-slots" for track in ("hp", "stress", "armor")}
_VARIABLE = re.compile(r"@(?:system\.)?([A-Za-z.]+)")
_OPERATORS: dict[type, Callable[..., Any]] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul}
_OPERATORS |= {ast.Div: truediv, ast.USub: lambda n: -n, ast.UAdd: lambda n: n}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"ceil": math.ceil, "floor": math.floor, "abs": abs}
_FUNCTIONS |= {"min": min, "max": max}


def _text(holder: Record, value: object) -> str:
    text = str(int(value) if isinstance(value, bool) else value).removesuffix(".0")
    text = {"true": "1", "false": "0"}.get(text, text)
    text = re.sub(r"ITEM\.@([\w.]+)", lambda path: str(holder.raw(path[1])), text[: _LONGEST + 1])
    return text.replace(" ", "") if len(text) <= _LONGEST else "?"


def number(holder: Record, value: object, known: Mapping[str, int]) -> int | None:
    """None for dice, for a fraction, and for a number of the sheet that is not `known`."""
    text = _VARIABLE.sub(
        lambda found: f"({known.get(VARIABLES.get(found[1], ''), '?')})", _text(holder, value)
    )
    if not re.fullmatch(r"(?:[-+*/(),0-9]|ceil|floor|abs|min|max)+", text) or re.search(
        r"\d\(|\)\(", text
    ):
        return None
    try:
        result = _worked_out(ast.parse(text, mode="eval").body)
    except (SyntaxError, KeyError, TypeError, ZeroDivisionError, MemoryError):
        return None
    return int(result) if result == int(result) and abs(result) <= limits.NUMBER else None


def _worked_out(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int(whole)):
            return Fraction(whole)
        case ast.UnaryOp(op, operand):
            return Fraction(_OPERATORS[type(op)](_worked_out(operand)))
        case ast.BinOp(left, op, right):
            return Fraction(_OPERATORS[type(op)](_worked_out(left), _worked_out(right)))
        case ast.Call(ast.Name(name), arguments):
            return Fraction(_FUNCTIONS[name](*map(_worked_out, arguments)))
    raise TypeError


def variable(holder: Record, value: object) -> str | None:
    """The sheet's number, if the formula is just that."""
    found = _VARIABLE.fullmatch(_text(holder, value).removeprefix("+"))
    name = VARIABLES.get(found[1]) if found else None
    return SLOTS.get(name or "", name)
