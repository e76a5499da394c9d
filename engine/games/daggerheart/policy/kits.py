"""The weapons and Experiences that a sheet gives, worked out once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.events import daggerheart as ev
from engine.games.daggerheart.paths import Path, path_to
from engine.games.daggerheart.rules.base import are_allies
from engine.games.daggerheart.rules.checks import Modifier
from engine.games.daggerheart.rules.resistance import IMMUNE, guard_against
from engine.games.daggerheart.rules.statistics import known
from engine.games.daggerheart.rules.weapons import modifier, unarmed
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.rolls import add_up
from engine.simulation.averages import mean
from engine.state.abilities import Abilities
from engine.state.daggerheart import PC, STANDING, Combat, Sheet


def hp_left(state: Combat, who: str) -> int:
    return known(state, who, "hp") - state.vitals[who].hp_marked


def foes_of(state: Combat, who: str) -> list[str]:
    standing = (other for other, vitals in state.vitals.items() if vitals.status == STANDING)
    return [other for other in standing if not are_allies(state, who, other)]


@lru_cache(maxsize=4096)
def _attack(
    who: str,
    foe: str,
    weapon: str | None,
    unarmed: str | None,
    path: Path,
    experience: str | None,
    helper: str | None,
) -> cmd.Attack:
    """An attack has many fields, and a fight repeats the same few attacks."""
    return cmd.Attack(
        who,
        (foe,),
        weapon=weapon,
        unarmed=unarmed,
        approach=path is True,
        to=path if isinstance(path, Square) else None,
        experiences=(experience,) if experience else (),
        helpers=(cmd.Helper(helper),) if helper else (),
    )


class Way:
    """An attack with one weapon."""

    def __init__(self, sheet: Sheet, weapon: ev.Weapon, aim: Modifier) -> None:
        self.aim = add_up(aim.terms)
        self.weapon, self.reach = weapon, weapon.reach or "very-far"
        self._who = sheet.name
        self._name = weapon.name if weapon not in sheet.weapons[:1] else None
        self._unarmed = weapon.trait if weapon.kind == "unarmed" else None

    def hurts(self, state: Combat, foe: str) -> bool:
        if not (state.sheets[foe].immune or state.abilities.book.programs):
            return True
        return guard_against(state, foe, self.weapon.types) != IMMUNE

    def command(
        self, foe: str, path: Path, experience: str | None = None, helper: str | None = None
    ) -> cmd.Attack:
        return _attack(self._who, foe, self._name, self._unarmed, path, experience, helper)


class Kit:
    def __init__(self, state: Combat, who: str) -> None:
        # A kit outlives the moment, so it must not read what abilities add for now.
        state, sheet = evolve(state, abilities=Abilities()), state.sheets[who]
        self.sheet, self.is_pc = sheet, sheet.kind == PC
        weapons = [weapon for weapon in sheet.weapons if _can_wield(state, who, weapon)]
        if self.is_pc and not weapons:
            trait = max(("strength", "finesse"), key=lambda name: known(state, who, name))
            weapons = [unarmed(trait)]
        weapons.sort(key=lambda w: -_mean(state, who, w) * chance_to_hit(modifier(state, who, w)))
        #: The best first.
        self.weapons = [Way(sheet, weapon, modifier(state, who, weapon)) for weapon in weapons]
        best = max(sheet.experiences, key=lambda term: term.value, default=None)
        self.experience = best.name if best and best.value > 0 else None
        #: The one that a Tag Team uses.
        self.first_weapon = next((w for w in self.weapons if w.weapon in sheet.weapons[:1]), None)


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


def attacks(state: Combat, kit: Kit, foes: Sequence[str]) -> Iterator[tuple[Way, str, Path]]:
    """On each foe whom a weapon can reach and hurt."""
    for foe in foes:
        for way in kit.weapons:
            path = path_to(state, kit.sheet.name, foe, way.reach)
            if path is not None and way.hurts(state, foe):
                yield way, foe, path


def _mean(state: Combat, who: str, weapon: ev.Weapon) -> float:
    return mean(weapon.formula, known(state, who, "proficiency"))


def _can_wield(state: Combat, who: str, weapon: ev.Weapon) -> bool:
    try:
        return modifier(state, who, weapon).lack is None
    except Refused:
        return False


def chance_to_hit(aim: Modifier) -> float:
    """Roughly."""
    return max(0.1, 0.5 + add_up(aim.terms) / 14)
