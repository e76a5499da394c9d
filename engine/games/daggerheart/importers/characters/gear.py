"""Weapons and armor, with the plain changes that they make to a sheet."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import define, evolve, field

from engine.commands.daggerheart import AddWeapon, Thresholds
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.clauses import BAND, DICE
from engine.games.daggerheart.importers.features.feature_text import Written, plain
from engine.games.daggerheart.importers.features.remarks import applied_in_part
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold

#: Stands for the PC in the lines of gear that nobody carries yet.
OWNER = "OWNER"
_STATS = {
    "evasion": ("evasion",),
    "armor score": ("armor",),
    "major damage threshold": ("major",),
    "severe damage threshold": ("severe",),
    "damage thresholds": ("major", "severe"),
    "all character traits": TRAITS,
    **{trait: (trait,) for trait in TRAITS},
}
_STAT = f"(?:{'|'.join(_STATS)})"
_TRAIT = "|".join(TRAITS)


@define
class Gear:
    name: str
    #: One for each way to attack with it.
    weapons: list[AddWeapon] = field(factory=list)
    #: An armor's base thresholds. Its score is among the changes.
    thresholds: Thresholds | None = None
    score: int = 0
    changes: Counter[str] = field(factory=Counter)
    hands: int = 0
    secondary: bool = False
    #: What it adds to the primary weapon's damage within Melee.
    paired: int = 0
    #: "level" or a trait, if that is added to its damage.
    grows_with: str | None = None
    feature: Written | None = None
    #: What its feature says beyond all that.
    rest: Written | None = None
    #: Whether a part of its feature is among the changes, and a part in `rest`.
    in_part: bool = False
    #: What the user should know of its record, apart from its feature.
    remarks: list[Message] = field(factory=list)

    @property
    def notices(self) -> list[Message]:
        """For `import`, which leaves the rest of its feature manual."""
        partly = [applied_in_part(self.rest.name)] if self.rest and self.in_part else []
        return [*partly, *self.remarks]


def untyped() -> Message:
    return msg("Its damage has no type, and is taken as physical.")


def weapon(record: Record, name: str, listed: Sequence[Written] = ()) -> Gear:
    formula, choices, direct = record.need("damage", stat_fields.damage)
    trait, reach = record.need("trait", stat_fields.trait), record.need("range", stat_fields.reach)
    gear = Gear(name, remarks=[] if choices else [untyped()])
    for n, types in enumerate(choices or [(stat_fields.PHYSICAL,)]):
        own = f"{name} ({'/'.join(types)})" if n else name
        gear.weapons.append(AddWeapon(OWNER, own, trait, reach, formula, types, direct))
    burden = fold(record.get("burden", scalars.text, ""))
    gear.hands = 2 if burden.startswith(("two", "duas", "2")) else 1
    gear.secondary = fold(record.get("primary_or_secondary", scalars.text, "")).startswith(
        ("secondary", "secundari")
    )
    return _with_feature(gear, record, listed)


def armor(record: Record, name: str, listed: Sequence[Written] = ()) -> Gear:
    gear = Gear(name, thresholds=record.need("base_thresholds", stat_fields.thresholds))
    gear.changes["armor"] = gear.score = record.need("base_score", scalars.integer)
    return _with_feature(gear, record, listed)


def _with_feature(gear: Gear, record: Record, listed: Sequence[Written]) -> Gear:
    if listed[1:]:
        raise InputError(msg("A weapon or an armor has one feature, not {n}.", n=len(listed)))
    name = listed[0].name if listed else record.get("feat_name", scalars.name, gear.name)
    text = listed[0].text if listed else record.get("feat_text", scalars.text, "")
    feature = evolve(listed[0], kind="") if listed else Written(name, "", text)
    gear.feature = feature if text else None
    clauses = plain(feature.english or text, "").split("; ") if text else []
    # A change that has a limit on its uses is no plain one.
    left = [clause for clause in clauses if feature.uses or not _take(gear, name, clause)]
    if left or (name != gear.name and not text):
        gear.rest = Written(name, "", "; ".join(left), uses=feature.uses)
        gear.in_part = len(left) < len(clauses)
    return gear


def _take(gear: Gear, feature: str, clause: str) -> bool:
    """Apply one clause of the gear's feature, if it is a plain one."""
    if found := re.fullmatch(rf"([-+]\d{{1,3}}) to ({_STAT}(?: and {_STAT})*)", clause):
        for stat in found[2].split(" and "):
            gear.changes.update(dict.fromkeys(_STATS[stat], int(found[1])))
    elif not gear.weapons:
        return False
    elif found := re.fullmatch(r"([-+]\d{1,3}) to attack rolls", clause):
        gear.weapons = [evolve(each, bonus=each.bonus + int(found[1])) for each in gear.weapons]
    elif re.fullmatch(
        r"(?:on a successful attack, )?roll an (?:additional|extra) damage die "
        r"and (?:discard|drop) the lowest(?: result)?",
        clause,
    ):
        gear.weapons = [evolve(each, drop_lowest=True) for each in gear.weapons]
    elif found := re.fullmatch(
        r"\+(\d{1,3}) to primary weapon damage (?:to targets )?within melee range", clause
    ):
        gear.paired = int(found[1])
    elif found := re.fullmatch(
        rf"gain a bonus to (?:your )?damage rolls equal to your (level|{_TRAIT})", clause
    ):
        gear.grows_with = found[1]
    elif found := re.fullmatch(
        rf"(?:this weapon )?can also be used with(?: these statistics)? ?[-:] ?({_TRAIT}), "
        rf"({BAND}), ({DICE})",
        clause,
    ):
        try:
            other = {"reach": stat_fields.reach(found[2]), "formula": scalars.dice(found[3])}
        except InputError:
            return False
        named = f"{gear.name} ({feature})"
        gear.weapons.append(evolve(gear.weapons[0], name=named, trait=found[1], **other))  # type: ignore[arg-type]
    else:
        # A damage of `phy or mag` has already given a weapon for each.
        either = "(?:on a successful attack, )?you can deal physical or magic damage"
        return len(gear.weapons) > 1 and bool(re.fullmatch(either, clause))
    return True
