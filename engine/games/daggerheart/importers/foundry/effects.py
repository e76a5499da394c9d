"""Foundry's active effects. An export stores the numbers without them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from engine.games.daggerheart.importers.foundry import changes, formulas
from engine.games.daggerheart.importers.foundry.changes import TYPES, Change
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel import limits
from engine.kernel.messages import Message, all_of, msg

#: Whether an ability makes this change to that number. For "", whether it says the whole change.
Given = Callable[[Change, str], bool]


def _never(change: Change, stat: str) -> bool:
    return False


class Numbers(Counter[str]):
    """An actor's numbers, as its effects leave them."""

    def __init__(self, actor: Record) -> None:
        super().__init__()
        is_pc = actor.raw("type") == "character"
        self._keys = changes.CHARACTERS if is_pc else changes.ADVERSARYS
        #: Each change, and what it added to the numbers, or None if it was left out.
        self._made: list[tuple[Change, dict[str, int] | None]] = []
        self._with_statuses: list[Change] = []
        self._stored: list[str] = []
        #: Set while a bonus within Melee is sure to count for the primary weapon.
        self.melee_primary = False
        self.armored = False
        self._has_base = False
        for path, value in _leaves(actor, "bonuses", "resistance", "rules", "criticalThreshold"):
            if path in self._keys:
                self[self._keys[path]] += actor.need(f"system.{path}", _number)
            elif value != _USUAL.get(path.rpartition(".")[2]):
                self._stored.append(f"`system.{path}`")

    def apply(self, holders: Iterable[Record]) -> None:
        due = []
        for holder in holders:
            due += changes.changes(holder)
            self._with_statuses += (
                Change(holder, effect, effect)
                for effect in changes.in_force(holder)
                if effect.raw("statuses") or effect.raw("type") == "beastform"
            )
        for change in sorted(due, key=lambda each: each.order):
            added = self._added(change)
            self._made.append((change, added))
            self.update(added or {})

    def _added(self, change: Change) -> dict[str, int] | None:
        stats = change.stats(self._keys)
        paired = stats == ("primary damage",) and change.reach == "melee" and self.melee_primary
        if not stats or (change.reach and not paired):
            return None
        if change.is_armor:
            return self._armor(change)
        amount, mode = formulas.number(change.holder, change.own.raw("value"), self), change.mode
        if amount is None or mode is None:
            return None
        results = {stat: mode(self[stat], amount) for stat in stats}
        if any(abs(result) > limits.NUMBER for result in results.values()):
            return None
        return {stat: result - self[stat] for stat, result in results.items()}

    def _armor(self, change: Change) -> dict[str, int] | None:
        if change.own.raw("value.interaction") == ("inactive" if self.armored else "active"):
            return {}
        paths = {"armor": "max", "armor_marked": "current"}
        if change.own.raw("value.damageThresholds"):
            paths |= {word: f"damageThresholds.{word}" for word in ("major", "severe")}
        found = {
            stat: formulas.number(change.holder, change.own.raw(f"value.{path}") or 0, self)
            for stat, path in paths.items()
        }
        if None in found.values():
            return None
        added = {stat: amount or 0 for stat, amount in found.items()}
        # With base thresholds from anywhere, Severe no longer has the level twice.
        if "severe" in added and not (self.armored or self._has_base):
            self._has_base = True
            added["severe"] -= self["level"]
        return added

    def without(self, given: Given) -> Counter[str]:
        """For a sheet whose abilities add the rest."""
        own = Counter(self)
        for change, added in self._made:
            own.subtract({stat: n for stat, n in (added or {}).items() if given(change, stat)})
        return own

    def says_all_of(self, item: Record) -> bool:
        own = [added for change, added in self._made if change.holder is item]
        return bool(own) and all(own) and all(c.holder is not item for c in self._with_statuses)

    def notices(self, given: Given = _never) -> list[Message]:
        applied = (
            change.name
            for change, added in self._made
            if any(not given(change, stat) for stat in added or () if stat != "armor_marked")
        )
        left = (*self._with_statuses, *(change for change, added in self._made if added is None))
        skipped = (change.name for change in left if not given(change, ""))
        lists = (
            (dict.fromkeys(applied), msg("These effects are already in its numbers: {names}.")),
            (dict.fromkeys(skipped), effects_left_out(())),
            (self._stored[:40], msg("These fields are left out: {names}.")),
        )
        return [Message(m.template, {"names": all_of(names)}) for names, m in lists if names]


def effects_left_out(names: Iterable[str]) -> Message:
    return msg("These effects are left out, in whole or in part: {names}.", names=all_of(names))


def guards(numbers: Counter[str], guard: str, known: tuple[str, ...] = ()) -> tuple[str, ...]:
    return tuple(kind for kind in TYPES.values() if numbers[f"{guard} {kind}"] or kind in known)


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
