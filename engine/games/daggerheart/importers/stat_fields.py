"""Thresholds, ranges, traits, damage and Experiences as other tools store them."""

import re

from engine.catalogue import means
from engine.commands.daggerheart.sheets import RANGES, TRAITS, Thresholds
from engine.importers.scalars import compact, dice, integer, keyword, name, text, texts, wanted
from engine.kernel import limits
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.rolls import Formula

PHYSICAL, MAGIC = "physical", "magic"
_TYPES = {"phy": PHYSICAL, "phys": PHYSICAL, "mag": MAGIC, "magical": MAGIC}
#: What fans' translations have in place of the keywords' own Portuguese.
_TRANSLATED = {"muito perto": "very-close", "curto": "close", "longo": "far"}
_TRANSLATED |= {"muito longo": "very-far", "muito longe": "very-far", "destreza": "finesse"}


def counted(formula: Formula) -> Formula:
    """An adversary has no Proficiency, so its `d8` is one die."""
    return Formula(1, formula.sides, formula.flat) if formula.count is None else formula


def attack_bonus(value: object) -> int | Formula:
    plain = compact(value)
    return counted(dice(plain.removeprefix("+"))) if "d" in plain else integer(value)


def difficulty(value: object) -> int | None:
    """`Special` leaves it to a feature."""
    return None if re.match(r"e?special\b", fold(text(value))) else integer(value)


def threshold(value: object) -> int | None:
    plain = compact(value)
    return None if means(plain, "none") or plain == "-" else integer(value)


def thresholds(value: object) -> Thresholds:
    parts = re.split("[/|]|,(?!00?$)", "/".join(map(compact, texts(value))))
    found = [None if means(part, "none") or part == "-" else part for part in parts]
    if len(found) > 2 or not all(part is None or part.strip().isdecimal() for part in found):
        raise wanted(msg("two thresholds such as 7/14"))
    major, severe = (part if part is None else integer(part) for part in [*found, None][:2])
    return Thresholds(major, severe)


def reach(value: object) -> str:
    word = _TRANSLATED.get(fold(text(value)).removesuffix(" alcance"), value)
    return keyword(word, RANGES, msg("a range such as Very Close"))


def trait(value: object) -> str:
    word = _TRANSLATED.get(fold(text(value)), value)
    return keyword(word, (*TRAITS, "spellcast"), msg("a trait such as Agility"))


def damage_type(value: object) -> str:
    word = _TYPES.get(fold(text(value)).strip("."), value)
    return keyword(word, (PHYSICAL, MAGIC), msg("damage such as 2d6+1 phy"))


def damage(value: object) -> tuple[Formula, list[tuple[str, ...]], bool]:
    """The dice, each choice of types, and whether it is direct. `phy/mag` is both at once."""
    amount, _, rest = re.sub("[()]", " ", compact(value)).partition(" ")
    words = [word for word in rest.split() if not means(word, "damage")]
    kinds = " ".join(word for word in words if not means(word, "direct"))
    choices = [
        tuple(dict.fromkeys(map(damage_type, re.split("/| and | e ", choice))))
        for choice in re.split(" or | ou ", kinds)
        if choice
    ]
    return dice(amount), list(dict.fromkeys(choices)), any(means(w, "direct") for w in words)


def experiences(value: object) -> list[tuple[str, int]]:
    found, rest = [], ", ".join(texts(value))[: limits.LINE_CHARACTERS]
    if means(rest, "none") or rest in ("-", "–", "—"):
        return []
    while rest := rest.lstrip(",; "):
        one = re.match(r"([^,;+]+?):? ?\(?([-+–−] ?\d+)\)? ?(?:[,;]|$)", rest)
        if one is None:
            raise wanted(msg("Experiences such as Tracker +2, Climber +1"))
        found.append((name(one[1]), integer(one[2])))
        rest = rest[one.end() :]
    return found
