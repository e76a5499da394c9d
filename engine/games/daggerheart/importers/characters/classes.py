"""A PC made from a class, a level and gear."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from engine.commands.daggerheart import AddFeature, AddPC, AddWeapon, Effect, Thresholds, Trigger
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.adversaries import free_name
from engine.games.daggerheart.importers.features.feature_text import (
    COST,
    COUNT,
    Written,
    cost_of,
    count,
    manual,
    plain,
)
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, all_of, msg
from engine.kernel.rolls import Formula

STRESS_SLOTS = 6
#: The levels that begin a tier. Each adds 1 to Proficiency.
_NEW_TIERS = (2, 5, 8)
PC_PAYS = ("hope", "stress")


@frozen
class CharacterClass:
    name: str
    evasion: int
    hp: int
    #: What the class suggests.
    traits: tuple[int, ...]
    gear: tuple[str, ...]
    features: tuple[Written, ...]
    subclasses: tuple[str, ...] = ()


def tier(level: int) -> int:
    return 1 + sum(level >= first for first in _NEW_TIERS)


def _traits(value: Any) -> tuple[int, ...]:
    found = tuple(map(scalars.integer, ",".join(scalars.texts(value)).split(",")))
    if len(found) != len(TRAITS):
        raise InputError(msg("Here goes {wanted}.", wanted=msg("a number for each trait")))
    return found


def character_class(record: Record, name: str, features: Sequence[Written]) -> CharacterClass:
    hope = record.get(record.first("hope_feat_name", "hope_feature_name"), scalars.name, "")
    text = record.get(record.first("hope_feat_text", "hope_feature_text"), scalars.text, "")
    slots = ("suggested_primary", "suggested_secondary", "suggested_armor")
    return CharacterClass(
        name,
        record.need("evasion", scalars.integer),
        record.need("hp", scalars.integer),
        record.get("suggested_traits", _traits, ()),
        tuple(filter(None, (record.get(slot, scalars.name, "") for slot in slots))),
        (*([Written(hope, "", text)] if hope else []), *features),
        tuple(filter(None, (record.get(f"subclass_{n}", scalars.name, "") for n in (1, 2)))),
    )


def build(
    made: CharacterClass, level: int, gear: Sequence[Gear], given: Mapping[str, Any]
) -> Entry:
    """`given` holds fields of the `pc` line. They are final: gear does not change them."""
    armors = [each for each in gear if each.thresholds]
    if len(armors) > 1:
        raise InputError(
            msg("A PC wears one armor, not {names}.", names=all_of(a.name for a in armors))
        )
    stats = Counter(dict(zip(TRAITS, made.traits, strict=False)))
    stats.update(evasion=made.evasion)
    for each in gear:
        stats.update(each.changes)
    base = armors[0].thresholds if armors else None
    major, severe = (base.major, base.severe) if base else (0, level)
    sheet = AddPC(
        made.name,
        level,
        stats["evasion"],
        made.hp,
        STRESS_SLOTS,
        armor=stats["armor"],
        thresholds=Thresholds(
            None if major is None else major + level + stats["major"],
            None if severe is None else severe + level + stats["severe"],
        ),
        proficiency=tier(level),
    )
    fields: dict[str, Any] = {**{trait: stats[trait] for trait in TRAITS}, **given}
    sheet = evolve(sheet, **fields)
    weapons, unpaired = _weapons(sheet, gear)
    lines: list[AddWeapon | AddFeature] = []
    for each_weapon in weapons:
        lines.append(evolve(each_weapon, name=free_name(each_weapon.name, (w.name for w in lines))))
    by_hand, remarks = [], [*_assumed(made, level, gear, given), *unpaired]
    for feature in (*made.features, *(each.rest for each in gear if each.rest)):
        feature = evolve(feature, name=free_name(feature.name, (line.name for line in lines)))
        line = _automatic(sheet, feature)
        if line is None:
            line, doubts = manual(sheet.name, feature, PC_PAYS)
            by_hand.append(feature.name)
            remarks += doubts
        lines.append(line)
    remarks += [
        msg("{record}: {message}", record=each.name, message=notice)
        if notice in each.remarks
        else notice
        for each in gear
        for notice in each.notices
    ]
    return Entry(made.name, (sheet, *lines), (*manual_features(by_hand), *remarks))


def _weapons(sheet: AddPC, gear: Sequence[Gear]) -> tuple[list[AddWeapon], list[Message]]:
    """The primary weapon comes first, since an attack that names none uses the first."""
    weapons, remarks = [], []
    paired = sum(each.paired for each in gear)
    for each in sorted(gear, key=lambda each: each.secondary):
        for weapon in each.weapons:
            more = getattr(sheet, each.grows_with) if each.grows_with else 0
            if paired and not each.secondary and weapon.reach == "melee":
                more += paired
            elif paired and not each.secondary:
                message = msg(
                    "Within Melee, {name} deals {n} more damage: write `extra {n}` on the attack.",
                    name=weapon.name,
                    n=paired,
                )
                remarks.append(message)
            formula = weapon.formula and evolve(weapon.formula, flat=weapon.formula.flat + more)
            weapons.append(evolve(weapon, owner=sheet.name, formula=formula))
    return weapons, remarks


def _assumed(
    made: CharacterClass, level: int, gear: Sequence[Gear], given: Mapping[str, Any]
) -> list[Message]:
    remarks = []
    if left := [Keyword(trait) for trait in TRAITS if trait not in given]:
        names = all_of(left)
        remarks.append(
            msg("These traits are the class's suggestion: {names}.", names=names)
            if made.traits
            else msg("These traits are not given, and start from 0: {names}.", names=names)
        )
    if level > 1:
        remarks.append(
            msg("Its level raises thresholds and Proficiency. Level-up choices are not included.")
        )
    if sum(each.hands for each in gear) > 2:
        remarks.append(msg("Its weapons need more than two hands, and all their changes apply."))
    return remarks


def _automatic(sheet: AddPC, feature: Written) -> AddFeature | None:
    text = plain(feature.text, "")
    if found := re.fullmatch(rf"({COST}) to clear ({COUNT}) (armor|stress|hp)(?: slots?)?", text):
        cost = cost_of(found[1])
        clear = Effect("clear", None, True, found[3], Formula(0, 0, count(found[2])))
        hope, stress = cost.get("hope", 0), cost.get("stress", 0)
        if hope or stress:
            return AddFeature(sheet.name, feature.name, hope=hope, stress=stress, effects=(clear,))
    # The rules here never count hands, so ignoring burden asks nothing of them.
    if found := re.fullmatch(
        r"(?:you ignore burden[a-z ]*\. )?when you deal (physical|magic) damage, "
        r"(?:you )?gain a bonus to (?:your|the) damage roll equal to your level",
        text,
    ):
        trigger = Trigger("deals-damage", tests=(found[1],))
        bonus = Effect("add-damage", formula=Formula(0, 0, sheet.level))
        return AddFeature(sheet.name, feature.name, trigger=trigger, effects=(bonus,))
    return None
