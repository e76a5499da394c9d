"""A Foundry character. Its export holds what was chosen, and the sheet's numbers are derived."""

import re

from attrs import evolve

from engine.commands.daggerheart import AddExperience, AddFeature, AddPC, AddWeapon, Thresholds
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.characters.classes import PC_PAYS, STRESS_SLOTS, tier
from engine.games.daggerheart.importers.characters.gear import untyped
from engine.games.daggerheart.importers.features.adversaries import free_name
from engine.games.daggerheart.importers.features.feature_text import manual
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.games.daggerheart.importers.foundry import items as parts
from engine.games.daggerheart.importers.foundry.effects import Numbers
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, all_of, msg

_ADVANCES = {"hitPoint": "hp", "stress": "stress", "evasion": "evasion"}
_ADVANCES |= {"proficiency": "proficiency"}
_SUBCLASS_STAGES = {"specialization": 2, "mastery": 3}
_DROPS_LOWEST = {"massive", "powerful"}
#: Gear features that their effects say in full.
_PLAIN = {"reliable", "heavy", "veryHeavy", "cumbersome", "flexible", "protective", "barrier"}
_PLAIN |= {"brave", "gilded", "difficult", "paired", "doubleDuty", *_DROPS_LOWEST}


def character(actor: Record, name: str) -> Entry:
    everything = parts.items(actor)
    items = [item for item in everything if _in_use(item, everything)]
    weapons = sorted(_of(items, "weapon"), key=lambda item: bool(item.raw("system.secondary")))
    numbers = _base(actor, items)
    known = parts.experiences(actor)
    remarks = _level_up(actor, numbers, known)
    primary = [item for item in weapons if not item.raw("system.secondary")]
    numbers.melee_primary = all(item.raw("system.attack.range") == "melee" for item in primary)
    numbers.apply([actor, *items])
    casting = [item.get("system.spellcastingTrait", stat_fields.trait, "") for item in items]
    scars = actor.raw("system.scars")
    sheet = AddPC(
        name,
        numbers["level"],
        numbers["evasion"],
        numbers["hp"],
        numbers["stress"],
        hope=actor.get("system.resources.hope.value", scalars.integer, None),
        armor=numbers["armor"],
        thresholds=Thresholds(numbers["major"], numbers["severe"]),
        proficiency=numbers["proficiency"],
        # A multiclass may use either trait.
        spellcast=max(filter(None, casting), key=numbers.__getitem__, default=None),
        hp_marked=actor.get("system.resources.hitPoints.value", scalars.integer, 0),
        stress_marked=actor.get("system.resources.stress.value", scalars.integer, 0),
        armor_marked=numbers["armor_marked"],
        scars=len(scars)
        if isinstance(scars, dict)
        else actor.get("system.scars", scalars.integer, 0),
        resist=numbers.guards("resistance"),
        immune=numbers.guards("immunity"),
    )
    sheet = evolve(sheet, **{trait: numbers[trait] for trait in TRAITS})  # type: ignore[arg-type]
    lines: list[AddWeapon | AddFeature] = []
    for item in weapons:
        weapon = _weapon(name, item, numbers, remarks)
        lines.append(evolve(weapon, name=free_name(weapon.name, (line.name for line in lines))))
    by_hand = [
        word
        for item in items
        for word in _gear_features(item)
        if word != "powerful" and not (word in _PLAIN and item.raw("effects"))
    ]
    by_hand = [re.sub("(?<=[a-z])(?=[A-Z])", " ", word).title() for word in by_hand]
    for item in _of(items, "feature", "domainCard"):
        feature = parts.feature(item)
        feature = evolve(feature, name=free_name(feature.name, (line.name for line in lines)))
        line, doubts = manual(name, feature, PC_PAYS)
        lines.append(line)
        by_hand.append(feature.name)
        remarks += doubts
    remarks += _left_behind(actor, everything, items)
    experiences = (AddExperience(name, *each) for each in known.values())
    notices = (*manual_features(by_hand), *numbers.notices(), *remarks)
    return Entry(name, (sheet, *experiences, *lines), notices)


def _of(items: list[Record], *kinds: str) -> list[Record]:
    return [item for item in items if item.raw("type") in kinds]


def _in_use(item: Record, items: list[Record]) -> bool:
    """Gear counts when equipped, a card outside the vault, a subclass's feature once reached."""
    kind = item.raw("type")
    if kind in ("weapon", "armor"):
        return bool(item.raw("system.equipped"))
    if kind == "domainCard":
        same = [card for card in items if card.raw("system.domain") == item.raw("system.domain")]
        loaded = sum(not card.raw("system.inVault") for card in same)
        at_hand = not item.raw("system.inVault") or bool(item.raw("system.vaultActive"))
        return at_hand and loaded >= item.get("system.domainTouched", scalars.integer, 0)
    stage = item.raw(item.first("system.granter.identifier", "system.identifier", "system.subType"))
    second = bool(item.raw(item.first("system.granter.multiclass", "system.multiclassOrigin")))
    needed = _SUBCLASS_STAGES.get(str(stage))
    return needed is None or any(
        subclass.get("system.featureState", scalars.integer, 1) >= needed
        for subclass in _of(items, "subclass")
        if bool(subclass.raw("system.isMulticlass")) == second
    )


def _base(actor: Record, items: list[Record]) -> Numbers:
    own = next((c for c in _of(items, "class") if not c.raw("system.isMulticlass")), None)
    if own is None:
        raise InputError(msg("It has no class among its `items`, so Evasion and HP are unknown."))
    level = actor.need("system.levelData.level.current", scalars.integer)
    numbers = Numbers(actor)
    numbers.update({t: actor.get(f"system.traits.{t}.value", scalars.integer, 0) for t in TRAITS})
    # The stored Evasion and HP are only what is added to the class's.
    numbers.update(
        level=level,
        tier=tier(level),
        evasion=actor.get("system.evasion", scalars.integer, 0),
        hp=actor.get("system.resources.hitPoints.max", scalars.integer, 0),
        stress=actor.get("system.resources.stress.max", scalars.integer, STRESS_SLOTS),
        proficiency=actor.get("system.proficiency", scalars.integer, 1),
        armor=0,
    )
    numbers.update(
        evasion=own.need("system.evasion", scalars.integer),
        hp=own.need("system.hitPoints", scalars.integer),
        major=level,
        severe=level,
    )
    armor = next(iter(_of(items, "armor")), None)
    if armor is None:
        numbers.update(severe=level)
        return numbers
    numbers.armored = True
    marks = armor.first("system.armor.current", "system.marks.value")
    numbers.update(
        armor=armor.need(armor.first("system.armor.max", "system.baseScore"), scalars.integer),
        armor_marked=armor.get(marks, scalars.integer, 0),
        major=armor.need("system.baseThresholds.major", scalars.integer),
        severe=armor.need("system.baseThresholds.severe", scalars.integer),
    )
    return numbers


def _level_up(actor: Record, numbers: Numbers, known: dict[str, tuple[str, int]]) -> list[Message]:
    before = (dict(numbers), dict(known))
    for level in actor.each("system.levelData.levelups").values():
        numbers["proficiency"] += level.get("achievements.proficiency", scalars.integer, 0)
        for choice in level.each("selections").values():
            kind, data = choice.need("type", scalars.text), choice.get("data", scalars.texts, ())
            if kind == "trait":
                numbers.update(
                    choice.get("data", lambda d: [*map(stat_fields.trait, scalars.texts(d))], ())
                )
            elif kind in _ADVANCES:
                numbers[_ADVANCES[kind]] += choice.need("value", scalars.integer)
            elif kind == "experience":
                more = choice.need("value", scalars.integer)
                known |= {
                    key: (known[key][0], known[key][1] + more) for key in data if key in known
                }
    if before == (dict(numbers), known):
        return []
    # The export does not say whether the world has that setting on.
    return [msg("Its level-ups are added to the stored numbers, as Foundry's automation does.")]


def _gear_features(item: Record) -> list[str]:
    listed = item.each(item.first("system.weaponFeatures", "system.armorFeatures"))
    return [each.need("value", scalars.name) for each in listed.values()]


def _weapon(owner: str, item: Record, numbers: Numbers, remarks: list[Message]) -> AddWeapon:
    blow, hand = parts.blow(item), "secondary" if item.raw("system.secondary") else "primary"
    remarks += [*blow.remarks, *([] if blow.types else [untyped()])]
    own = item.get("system.attack.roll.bonus", scalars.integer, 0)
    return AddWeapon(
        owner,
        item.need("name", scalars.name),
        item.need("system.attack.roll.trait", stat_fields.trait),
        item.need("system.attack.range", stat_fields.reach),
        evolve(blow.formula, flat=blow.formula.flat + numbers[f"{hand} damage"]),
        blow.types or (stat_fields.PHYSICAL,),
        blow.direct,
        own + numbers["attack"] + numbers[f"{hand} roll"],
        bool(_DROPS_LOWEST.intersection(_gear_features(item))),
    )


def _left_behind(actor: Record, everything: list[Record], in_use: list[Record]) -> list[Message]:
    unused = [i for i in everything if i not in in_use or i.raw("type") == "consumable"]
    names = all_of(item.need("name", scalars.name) for item in unused)
    remarks = [msg("Not in use, and left out: {names}.", names=names)] if unused else []
    stored = ("system.companion", "system.damageThresholds.major", "system.damageThresholds.severe")
    return [*remarks, *(parts.left_out(field) for field in stored if actor.raw(field))]
