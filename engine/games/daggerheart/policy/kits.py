"""The ways of acting that a sheet gives, worked out once."""

from functools import lru_cache

from engine.abilities import costs
from engine.abilities.scope import Scope
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities import released
from engine.games.daggerheart.abilities.machine import MACHINE
from engine.games.daggerheart.paths import Path
from engine.games.daggerheart.rules import (
    ranges,
)
from engine.games.daggerheart.rules.base import are_allies, can_be_attacked
from engine.games.daggerheart.rules.statistics import known
from engine.games.daggerheart.rules.weapons import modifier, unarmed
from engine.kernel.errors import Refused
from engine.kernel.records import Command
from engine.kernel.rolls import add_up
from engine.simulation.averages import mean
from engine.state.daggerheart import PC, STANDING, Combat


def are_foes(state: Combat, one: str, other: str) -> bool:
    return not are_allies(state, one, other)


def can_pay(state: Combat, who: str, feature: ev.Feature) -> bool:
    return costs.can_pay(Scope(MACHINE, state, who, who, feature.name), released.as_used(feature))


def _has(state: Combat, who: str, condition: str | None) -> bool:
    return condition is None or MACHINE.has(state, who, condition)


def hp_left(state: Combat, who: str) -> int:
    return known(state, who, "hp") - state.vitals[who].hp_marked


def foes_of(state: Combat, who: str) -> list[str]:
    return [w for w, v in state.vitals.items() if v.status == STANDING and are_foes(state, who, w)]


@lru_cache(maxsize=4096)
def _attack(
    who: str,
    targets: tuple[str, ...],
    weapon: str | None,
    unarmed: str | None,
    path: Path,
    experience: str | None,
    helper: str | None,
    using: tuple[str, ...],
) -> Command:
    """An attack has many fields, and a fight repeats the same few attacks."""
    return cmd.Attack(
        who,
        targets,
        weapon=weapon,
        unarmed=unarmed,
        approach=path is True,
        to=path if isinstance(path, Square) else None,
        experiences=(experience,) if experience else (),
        helpers=(cmd.Helper(helper),) if helper else (),
        using=using,
    )


class Way:
    """An attack with a weapon, or the use of a feature."""

    def __init__(
        self, state: Combat, who: str, weapon: ev.Weapon | None, feature: ev.Feature | None = None
    ) -> None:
        sheet = state.sheets[who]
        self.weapon, self.feature = weapon, feature
        self.aim = feature.aim if feature else None
        self.damage = max(0.0, _mean(state, who, weapon)) if weapon else 0.0
        self._name = weapon.name if weapon and weapon not in sheet.weapons[:1] else None
        self._unarmed = weapon.trait if weapon and weapon.kind == "unarmed" else None
        self.needs_targets = bool(weapon or (feature and released.needs_targets(feature)))
        within = self.aim.within if self.aim and self.needs_targets else None
        self.reach = (weapon.reach if weapon else within) or "very-far"
        if within and ranges.is_within(within, self.reach):
            self.reach = within
        kinds = [effect.kind for effect in feature.effects if not effect.on_self] if feature else []
        #: Whether it may be meant for an ally.
        self.tends = not weapon and (
            bool({"clear", "lift", "gain"}.intersection(kinds))
            or bool(self.aim and self.aim.group == "allies")
        )

    def may_aim_at(self, state: Combat, who: str, first: str) -> bool:
        group = self.aim.group if self.aim else None
        if self.aim and not _has(state, first, self.aim.condition):
            return False
        if are_foes(state, who, first):
            return group != "allies"
        return self.tends and group != "foes" and not (group and first == who)

    def aimed_at(self, state: Combat, who: str, first: str) -> tuple[str, ...]:
        """The targets, given the first. One who moves to that first is taken to reach no more."""
        aim = self.aim
        if not self.needs_targets:
            return ()
        if aim is None or not ranges.reaches(state, who, first, self.reach):
            return (first,)
        hostile = are_foes(state, who, first)
        others = [
            other
            for other in state.vitals
            if other not in (who, first)
            and can_be_attacked(state, other)
            and _has(state, other, aim.condition)
            and ranges.reaches(state, who, other, self.reach)
            and (
                are_foes(state, who, other) == hostile
                # An ally is caught in the area only where the distance is known.
                or (aim.group == "everyone" and ranges.band_between(state, who, other))
            )
        ]
        return (first, *others)[: aim.most]

    def command(
        self,
        who: str,
        targets: tuple[str, ...],
        path: Path = False,
        experience: str | None = None,
        helper: str | None = None,
        using: tuple[str, ...] = (),
    ) -> Command:
        if self.weapon:
            return _attack(who, targets, self._name, self._unarmed, path, experience, helper, using)
        assert self.feature
        return cmd.Use(
            who,
            self.feature.name,
            targets,
            approach=targets[0] if path is True and targets else None,
            to=path if isinstance(path, Square) else None,
        )


class Kit:
    def __init__(self, state: Combat, who: str) -> None:
        sheet = state.sheets[who]
        self.sheet, self.is_pc = sheet, sheet.kind == PC
        weapons = [weapon for weapon in sheet.weapons if _can_wield(state, who, weapon)]
        if self.is_pc and not weapons:
            trait = max(("strength", "finesse"), key=lambda name: known(state, who, name))
            weapons = [unarmed(trait)]
        weapons.sort(key=lambda w: -_mean(state, who, w) * _aim_of(state, who, w))
        #: The best first.
        self.weapons = [Way(state, who, weapon) for weapon in weapons]
        #: Features that take an action, and those that a line names with `using`.
        self.features: list[Way] = []
        self.alterations: list[ev.Feature] = []
        self.unplayed: list[ev.Feature] = []
        for feature in sheet.features:
            self._sort(state, feature)
        self.ways = [*self.weapons, *self.features]
        #: The damage of an ordinary attack, which is the unit of a feature's worth.
        self.blow = max([way.damage for way in self.weapons], default=0.0) or 6.0
        self.hope_kept = max([feature.hope for feature in self._played()], default=0)
        self.fear_kept = max([feature.fear for feature in self._played()], default=0)
        best = max(sheet.experiences, key=lambda term: term.value, default=None)
        self.experience = best.name if best and best.value > 0 else None
        #: The one that a Tag Team uses.
        self.first_weapon = next((w for w in self.weapons if w.weapon in sheet.weapons[:1]), None)

    def _played(self) -> list[ev.Feature]:
        return [f for f in self.sheet.features if f not in self.unplayed]

    def _sort(self, state: Combat, feature: ev.Feature) -> None:
        trigger, free = feature.trigger, not released.as_used(feature).costs
        if trigger and trigger.when in BEFORE:
            if any(effect.kind == "reroll" for effect in feature.effects):
                self.unplayed.append(feature)
            elif released.as_used(feature).is_a_choice and (
                # Any other change to damage is asked about when the damage is known.
                not trigger.when.endswith("-damage") or released.changes_dice(feature)
            ):
                self.alterations.append(feature)
        elif trigger:
            return
        elif (
            not (feature.weapon or feature.effects)
            or feature.is_reaction
            or (feature.weapon and not _can_wield(state, self.sheet.name, feature.weapon))
            # With no roll, no cost and no limit, nothing says how often a PC may do it.
            or (self.is_pc and free and not feature.weapon and not feature.uses)
        ):
            self.unplayed.append(feature)
        else:
            self.features.append(Way(state, self.sheet.name, feature.weapon, feature))


_kits: dict[int, Kit] = {}


def kit_of(state: Combat, who: str) -> Kit:
    """A sheet cannot be hashed. Its kit keeps it alive, so its id is not given to another."""
    sheet = state.sheets[who]
    kit = _kits.get(id(sheet))
    if kit is None:
        if len(_kits) >= 256:
            _kits.clear()
        kit = _kits[id(sheet)] = Kit(state, who)
    return kit


def _mean(state: Combat, who: str, weapon: ev.Weapon) -> float:
    return mean(weapon.formula, known(state, who, "proficiency"))


def _can_wield(state: Combat, who: str, weapon: ev.Weapon) -> bool:
    try:
        return modifier(state, who, weapon).lack is None
    except Refused:
        return False


def _aim_of(state: Combat, who: str, weapon: ev.Weapon) -> float:
    """Roughly the chance to hit."""
    return max(0.1, 0.5 + add_up(modifier(state, who, weapon).terms) / 14)
