"""Foundry's active effects. An export stores the numbers without them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from operator import add, mul, sub
from typing import Any

from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers.stat_fields import MAGIC, PHYSICAL
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel import limits
from engine.kernel.messages import Message, all_of, msg

_TYPES = {"physical": PHYSICAL, "magical": MAGIC}
_GUARDS = {
    f"resistance.{theirs}.{guard}": f"{guard} {ours}"
    for theirs, ours in _TYPES.items()
    for guard in ("resistance", "immunity")
}
#: Foundry's keys under `system`, and the numbers that they change.
_ANYONES = {
    "damageThresholds.major": "major",
    "damageThresholds.severe": "severe",
    "resources.hitPoints.max": "hp",
    "resources.stress.max": "stress",
    "bonuses.roll.attack.bonus": "attack",
    **_GUARDS,
}
_ADVERSARYS = {**_ANYONES, "difficulty": "difficulty"}
_CHARACTERS = {
    **_ANYONES,
    "evasion": "evasion",
    "proficiency": "proficiency",
    "armorScore": "armor",
    "armorScore.max": "armor",
    **{f"traits.{trait}.value": trait for trait in TRAITS},
    **{
        f"bonuses.{what}.{hand}Weapon.{end}": f"{hand} {what}"
        for hand in ("primary", "secondary")
        for what, end in (("roll", "bonus"), ("roll", "attack"), ("damage", "bonus"))
    },
}
_VARIABLES = {
    **_CHARACTERS,
    "prof": "proficiency",
    "tier": "tier",
    "level": "level",
    "levelData.level.current": "level",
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
#: The weapon's `drop-lowest` says these.
_DROP_LOWEST = re.compile("extraDice|dropLowest")


class Numbers(Counter[str]):
    """An actor's numbers, as its effects leave them."""

    def __init__(self, actor: Record) -> None:
        super().__init__()
        self._keys = _CHARACTERS if actor.raw("type") == "character" else _ADVERSARYS
        self._applied: dict[str, None] = {}
        self._skipped: dict[str, None] = {}
        self._stored: list[str] = []
        #: Set while a bonus within Melee is sure to count for the primary weapon.
        self.melee_primary = False
        self.armored = False
        for path, value in _leaves(actor, "bonuses", "resistance", "rules", "criticalThreshold"):
            if path in self._keys:
                self[self._keys[path]] += actor.need(f"system.{path}", _number)
            elif value != _USUAL.get(path.rpartition(".")[2]):
                self._stored.append(f"`system.{path}`")

    def guards(self, guard: str, known: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple(kind for kind in _TYPES.values() if self[f"{guard} {kind}"] or kind in known)

    def apply(self, holders: Iterable[Record]) -> None:
        """The enabled effects of the actor itself, and those that its items transfer."""
        due = []
        for holder in holders:
            for effect in holder.each("effects").values():
                own = holder.raw("type") in ("character", "adversary")
                if effect.raw("disabled") or (not own and effect.raw("transfer") is False):
                    continue
                name = effect.get("name", scalars.text, "?")[:80]
                changes = effect.each(effect.first("system.changes", "changes")).values()
                if effect.raw("type") == "horde" or "hordeDamage" in str(effect.fields):
                    continue
                if effect.raw("statuses") or effect.raw("type") == "beastform":
                    self._skipped[name] = None
                due += [(_priority(change), name, holder, effect, change) for change in changes]
        for _, name, holder, effect, change in sorted(due, key=lambda each: each[0]):
            if not _DROP_LOWEST.search(str(change.raw("key"))):
                done = self._holds(effect, change) and self._change(holder, change)
                (self._applied if done else self._skipped)[name] = None

    def _holds(self, effect: Record, change: Record) -> bool:
        """Whether it holds all the time."""
        if effect.raw("system.conditionals") or effect.raw("system.stacking"):
            return False
        near = effect.raw("system.rangeDependence")
        if not isinstance(near, dict) or near.get("enabled") is False:
            return True
        paired = change.raw("key") == "system.bonuses.damage.primaryWeapon.bonus"
        within = (near.get("type"), near.get("range")) == ("withinRange", "melee")
        return paired and within and self.melee_primary

    def _change(self, holder: Record, change: Record) -> bool:
        if change.raw("type") == "armor":
            return self._armor(holder, change)
        key = self._keys.get(str(change.raw("key")).removeprefix("system."))
        amount, mode = self._value(holder, change.raw("value")), _mode(change)
        if key is None or amount is None or mode is None:
            return False
        result = mode[1](self[key], amount)
        self[key] = result if abs(result) <= limits.NUMBER else self[key]
        return self[key] == result

    def _armor(self, holder: Record, change: Record) -> bool:
        if change.raw("value.interaction") == ("inactive" if self.armored else "active"):
            return True
        paths = {"armor": "max", "armor_marked": "current"}
        paths |= {word: f"damageThresholds.{word}" for word in ("major", "severe")}
        found = {k: self._value(holder, change.raw(f"value.{p}") or 0) for k, p in paths.items()}
        if None in found.values():
            return False
        self.update({key: amount or 0 for key, amount in found.items()})
        return True

    def _value(self, holder: Record, value: Any) -> int | None:
        """A sum of whole numbers and of the sheet's own. Any other formula is None."""
        text = str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")
        text = {"true": "1", "false": "0"}.get(text, text).replace(" ", "")
        terms = re.findall(r"([-+]?)([^-+]+)", text[:200])
        if "".join(map("".join, terms)) != text or not terms:
            return None
        total = 0
        for sign, term in terms:
            if term.startswith("ITEM.@"):
                term = str(holder.raw(term.removeprefix("ITEM.@")))
            variable = _VARIABLES.get(term[1:].removeprefix("system."), "")
            if term.startswith("@") and variable in self:
                amount = self[variable]
            elif re.fullmatch("[0-9]{1,4}", term):
                amount = int(term)
            else:
                return None
            total += -amount if sign == "-" else amount
        return total

    def notices(self) -> list[Message]:
        lists = (
            (self._applied, msg("These effects are already in its numbers: {names}.")),
            (self._skipped, msg("These effects are left out, in whole or in part: {names}.")),
            (self._stored[:40], msg("These fields are left out: {names}.")),
        )
        return [Message(m.template, {"names": all_of(names)}) for names, m in lists if names]


#: Stored settings that change nothing at these values.
_USUAL = {"criticalThreshold": 20, "increasePerArmorMark": 1, "value": 1, "cost": 1}
_USUAL |= dict.fromkeys(("hpDamageMultiplier", "hpDamageTakenMultiplier"), 1)
_USUAL |= dict.fromkeys(("defaultHopeDice", "defaultFearDice"), 12)


def _number(value: Any) -> int:
    return int(value) if isinstance(value, bool) else scalars.integer(value)


def _leaves(actor: Record, *fields: str) -> Iterable[tuple[str, Any]]:
    """The values under `system` that are set, by path."""
    waiting = [(field, actor.raw(f"system.{field}")) for field in fields]
    while waiting:
        path, value = waiting.pop(0)
        if isinstance(value, dict):
            waiting += [(f"{path}.{key}"[:200], each) for key, each in value.items()]
        elif value:
            yield path, value


def _mode(change: Record) -> tuple[int, Callable[[int, int], int]] | None:
    mode = change.raw(change.first("type", "mode"))
    return _MODES.get(mode) if isinstance(mode, int | str) else None


def _priority(change: Record) -> int:
    mode = _mode(change)
    return change.get("priority", scalars.integer, mode[0] if mode else 20)
