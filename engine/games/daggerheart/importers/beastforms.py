"""A beastform's record -> the ability that holds its numbers, beside its features."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.catalogue import means
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.things import BEASTFORM, Thing
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel.messages import msg
from engine.script.tokens import quote

#: The conditions that the shipped Beastform gives: for as long as it lasts, and as it ends.
TRANSFORMED, _SHIFTING = "Beastform", "Shifting"
_BONUS = re.compile(r"(\w+) ?([-+] ?\d+)")
_ATTACK = re.compile(r"(.+?) (\d*d\d.*)")


def beastform(record: Record, name: str, features: Sequence[Written]) -> Thing:
    """Its `level` is its tier."""
    lines = [
        *record.get("trait_bonus", _bonus, ()),
        *record.get("evasion_bonus", _bonus, ()),
        *record.get("attack", _attack, ()),
    ]
    own = shape(name, lines, record.get("advantages", scalars.text, "").split(","))
    return Thing(BEASTFORM, name, (own, *features), level=record.need("tier", scalars.integer))


def shape(name: str, lines: Sequence[str], advantages: Iterable[str], left: str = "") -> Written:
    """A form is a condition of its own name."""
    ends = f"when gains-condition if with {_SHIFTING}: end", "when defeated: end"
    does = "\n  ".join(['while "$item":', *lines, *_advantages(advantages), *ends])
    return Written(name, "", "", does=does, left=left)


def attack(trait: str, reach: str, damage: str) -> list[str]:
    return ["action:", "  targets 1", f"  attack with {trait} within {reach} for {damage}"]


def _bonus(value: object) -> list[str]:
    if not (found := _BONUS.fullmatch(scalars.compact(value))):
        raise scalars.wanted(msg("a bonus such as Agility +1"))
    stat = scalars.keyword(found[1], (*TRAITS, "evasion"), msg("a bonus such as Agility +1"))
    amount = scalars.integer(found[2].replace(" ", ""))
    return [f"{'lower' if amount < 0 else 'raise'} {stat} by {abs(amount)}"]


def _attack(value: object) -> list[str]:
    """The trait stands after the range, or before it."""
    found = _ATTACK.fullmatch(scalars.compact(value))
    words = found[1].split() if found else []
    if not found or len(words) < 2:
        raise scalars.wanted(msg("an attack such as Melee Agility d4 phy"))
    trait = words.pop(0 if any(means(words[0], each) for each in TRAITS) else -1)
    dice, types, direct = stat_fields.damage(found[2])
    damage = " ".join([str(dice), *(types[0] if types else ()), *["direct"] * direct])
    return attack(stat_fields.trait(trait), stat_fields.reach(" ".join(words)), damage)


def _advantages(named: Iterable[str]) -> Iterator[str]:
    """Only the table knows what any other roll than an attack is for."""
    deeds = [deed.replace('"', "").strip().lower()[:40] for deed in named if deed.strip()]
    if "attack" in deeds:
        yield "when attacks: advantage"
    if others := [deed for deed in deeds if deed != "attack"]:
        yield "when rolls if not attack:"
        yield f'  confirm "the roll is to {" or ".join(others)}"'
        yield "  advantage"


def choice(names: Sequence[str]) -> str:
    """The lines that ask which form a transformation takes."""
    taken = [f"self condition {quote(name)}" for name in names]
    if len(names) > 1:
        options = (f"  option {quote(n)}: {line}" for n, line in zip(names, taken, strict=True))
        taken = ["choose:", *options]
    return "\n".join(taken)
