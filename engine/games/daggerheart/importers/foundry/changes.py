"""One change of an active effect: which numbers it touches, and how an ability says it."""

import re
from collections.abc import Callable, Iterator
from operator import add, mul, sub
from typing import NamedTuple

from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers.foundry import formulas
from engine.games.daggerheart.importers.stat_fields import MAGIC, PHYSICAL
from engine.importers import scalars
from engine.importers.record import Record

TYPES = {"physical": PHYSICAL, "magical": MAGIC}
_HANDS = ("primary", "secondary")
#: Foundry's keys under `system`, and the numbers that they change.
_ANYONES = {
    "damageThresholds.major": "major",
    "damageThresholds.severe": "severe",
    "resources.hitPoints.max": "hp",
    "resources.stress.max": "stress",
    "bonuses.roll.attack.bonus": "attack",
    **{
        f"resistance.{theirs}.{guard}": f"{guard} {ours}"
        for theirs, ours in TYPES.items()
        for guard in ("resistance", "immunity")
    },
}
ADVERSARYS = {**_ANYONES, "difficulty": "difficulty"}
CHARACTERS = {
    **_ANYONES,
    "evasion": "evasion",
    "proficiency": "proficiency",
    "armorScore": "armor",
    "armorScore.max": "armor",
    **{f"traits.{trait}.value": trait for trait in TRAITS},
    **{f"bonuses.damage.{theirs}.bonus": f"{ours} damage" for theirs, ours in TYPES.items()},
    **{
        f"bonuses.{what}.{hand}Weapon.{end}": f"{hand} {what}"
        for hand in _HANDS
        for what, end in (("roll", "bonus"), ("roll", "attack"), ("damage", "bonus"))
    },
}
#: Each mode by its number and its later name, with the priority that it has by default.
_MODES: dict[object, tuple[int, Callable[[int, int], int]]] = {
    **dict.fromkeys((1, "multiply"), (10, mul)),
    **dict.fromkeys((2, "add"), (20, add)),
    "subtract": (20, sub),
    **dict.fromkeys((3, "downgrade"), (30, min)),
    **dict.fromkeys((4, "upgrade"), (40, max)),
    **dict.fromkeys((5, "override"), (50, lambda _, new: new)),
}
#: The weapon's `drop-lowest` says the first two, and an equipped weapon is taken as wielded.
_SAID_OTHERWISE = re.compile(r"extraDice|dropLowest|rules\.burden\.ignore")


class Change(NamedTuple):
    holder: Record
    effect: Record
    own: Record

    @property
    def name(self) -> str:
        return effect_name(self.effect)

    @property
    def is_armor(self) -> bool:
        return bool(self.own.raw("type") == "armor")

    @property
    def mode(self) -> Callable[[int, int], int] | None:
        return self._mode[1]

    @property
    def _mode(self) -> tuple[int, Callable[[int, int], int] | None]:
        mode = self.own.raw(self.own.first("type", "mode"))
        return _MODES.get(mode if isinstance(mode, int | str) else "", (20, None))

    @property
    def order(self) -> tuple[int, bool]:
        """One that reads the sheet comes after those that may change what it reads."""
        reads = re.search(r"(?<!ITEM\.)@", str(self.own.raw("value")))
        return self.own.get("priority", scalars.integer, self._mode[0]), bool(reads)

    @property
    def reach(self) -> str | None:
        """The range that it depends on: "melee" for within Melee, and "other" for the rest."""
        near = self.effect.raw("system.rangeDependence")
        if not isinstance(near, dict) or near.get("enabled") is False:
            return None
        within = (near.get("type"), near.get("range")) == ("withinRange", "melee")
        return "melee" if within else "other"

    def stats(self, keys: dict[str, str]) -> tuple[str, ...]:
        """None at all, if it is not understood or does not always hold. Range is apart."""
        key = str(self.own.raw("key")).removeprefix("system.")
        if self.effect.raw("system.stacking"):
            return ()
        if found := re.fullmatch(r"bonuses\.(roll|damage)(?:\.bonus)?", key):
            return tuple(stat for stat in self._narrowed(found[1]) if stat in keys.values())
        if self.effect.raw("system.conditionals"):
            return ()
        if self.is_armor:
            return ("armor",) if "armorScore" in keys else ()
        return (keys[key],) if key in keys else ()

    @property
    def _tests(self) -> list[Record]:
        return list(self.effect.each("system.conditionals").values())

    def _narrowed(self, what: str) -> tuple[str, ...]:
        """After 2.7.4, a bonus has one key, and its effect's `conditionals` say what it is for."""
        tests = self._tests
        if what == "roll" and any(map(_is_for_attacks, tests)):
            tests = [test for test in tests if not _is_for_attacks(test)]
            if not tests:
                return ("attack",)
        if not tests:
            return tuple(f"{hand} damage" for hand in _HANDS) if what == "damage" else ()
        test, kind = tests[0], tests[0].raw("type") if len(tests) == 1 else None
        if kind == "damageType" and test.raw("evaluateOn") in (None, "origin"):
            return (f"{TYPES.get(str(test.raw('damageType')))} {what}",)
        hand = test.raw("weaponType") if kind == "weaponRestriction" else None
        if hand == "sameWeapon" and self.holder.raw("type") == "weapon":
            hand = _HANDS[bool(self.holder.raw("system.secondary"))]
        return tuple(f"{each} {what}" for each in _HANDS if hand in (each, "anyWeapon"))

    def standing(self, keys: dict[str, str]) -> str | None:
        """The ability's line for it, where it is a plain sum or a guard."""
        stats, value = self.stats(keys), self.own.raw("value")
        if stats == tuple(f"{hand} damage" for hand in _HANDS) and not self._tests:
            stats = ("any damage",)
        if len(stats) != 1 or self.reach or self.is_armor:
            return None
        amount = formulas.number(self.holder, value, {})
        first, _, second = stats[0].partition(" ")
        if first in ("resistance", "immunity"):
            word = "resist" if first == "resistance" else "immune"
            return f"{word} {second}" if amount and self.mode not in (None, mul, sub, min) else None
        said = formulas.variable(self.holder, value) if amount is None else abs(amount)
        stat = formulas.SLOTS.get(first, first)
        if second == "damage" and first not in _HANDS and self.mode is add:
            test = f" if {first}" * (first != "any")
            adds = said and (amount or 0) >= 0
            return f"when rolls-damage{test}: add-damage {said}" if adds else None
        if second or self.mode not in (add, sub) or said in (None, stat):
            return None
        lowers = (self.mode is sub) != ((amount or 0) < 0)
        return f"{'lower' if lowers else 'raise'} {stat} by {said}"


def _is_for_attacks(test: Record) -> bool:
    found = (test.raw("type"), test.raw("actionTypes"), test.raw("traits"))
    return found == ("actionType", ["attack"], None)


def effect_name(effect: Record) -> str:
    return effect.get("name", scalars.text, "?")[:80]


def in_force(holder: Record) -> Iterator[Record]:
    """The enabled effects of an actor, or those that an item transfers."""
    is_actor = holder.raw("type") in ("character", "adversary")
    for effect in holder.each("effects").values():
        off = effect.raw("disabled") or (not is_actor and effect.raw("transfer") is False)
        if not (off or effect.raw("type") == "horde" or "hordeDamage" in str(effect.fields)):
            yield effect


def changes(holder: Record) -> list[Change]:
    return [
        Change(holder, effect, own)
        for effect in in_force(holder)
        for own in effect.each(effect.first("system.changes", "changes")).values()
        if not _SAID_OTHERWISE.search(str(own.raw("key")))
    ]


def is_given(stat: str, does: str) -> bool:
    """Whether an ability with these lines changes that number, always or at times."""
    first, _, second = stat.partition(" ")
    words = [formulas.SLOTS.get(stat, stat)]
    words += ["thresholds"] * (stat in ("major", "severe")) + ["traits"] * (stat in TRAITS)
    pattern = rf"(?:raise|lower|set|multiply|keep) (?:{'|'.join(words)})"
    if second == "damage":
        pattern = "add-damage"
    elif second == "roll" or stat == "attack":
        pattern = "raise attack|bonus"
    elif second:
        pattern = f"{'resist' if first == 'resistance' else 'immune'} {second}|halve-damage"
    elif stat in ("evasion", "difficulty"):
        pattern += "|defence"
    return bool(re.search(rf"\b(?:{pattern})\b", does))
