"""A Foundry character. Its export holds what was chosen, and the sheet's numbers are derived."""

from collections import Counter

from attrs import evolve

from engine.commands.daggerheart import AddExperience, AddFeature, AddPC, AddWeapon, Thresholds
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.adding.characters import read_gift
from engine.games.daggerheart.importers.characters.classes import PC_PAYS, STRESS_SLOTS, tier
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.adversaries import free_name
from engine.games.daggerheart.importers.features.feature_text import manual
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.games.daggerheart.importers.foundry import abilities, changes, gear, gifts
from engine.games.daggerheart.importers.foundry import items as parts
from engine.games.daggerheart.importers.foundry.effects import Numbers, guards
from engine.games.daggerheart.importers.things import ITEM, Character, Thing
from engine.games.daggerheart.mechanics import key
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, all_of, msg

_ADVANCES = {"hitPoint": "hp", "stress": "stress", "evasion": "evasion"}
_ADVANCES |= {"proficiency": "proficiency"}
#: What these level-ups gave is among the character's items.
_AMONG_ITEMS = ("domainCard", "subclass", "multiclass")
_SUBCLASS_STAGES = {"specialization": 2, "mastery": 3}
_MARKS = ("hp_marked", "stress_marked", "armor_marked")
_MOST_ALIKE = 20


def character(actor: Record, name: str) -> Entry:
    everything = parts.items(actor)
    items = [item for item in everything if _in_use(item, everything)]
    weapons = sorted(_of(items, "weapon"), key=lambda item: bool(item.raw("system.secondary")))
    numbers = _base(actor, items)
    known = parts.experiences(actor)
    levelled = _level_up(actor, numbers, known)
    primary = [item for item in weapons if not item.raw("system.secondary")]
    numbers.melee_primary = all(item.raw("system.attack.range") == "melee" for item in primary)
    numbers.apply([actor, *items])
    sheet, remarks = _sheet(actor, name, items, numbers), list(levelled)
    lines: list[AddWeapon | AddFeature] = []
    for held in map(gear.gear, weapons):
        weapon = _wielded(held, numbers).weapons[0]
        own = free_name(weapon.name, (line.name for line in lines))
        lines.append(evolve(weapon, owner=name, name=own))
        remarks += held.remarks
    by_hand = [word for item in items for word in gear.beyond_effects(item)]
    for item in _of(items, "feature", "domainCard"):
        feature = parts.feature(item)
        feature = evolve(feature, name=free_name(feature.name, (line.name for line in lines)))
        line, doubts = manual(name, feature, PC_PAYS)
        lines.append(line)
        if not (numbers.says_all_of(item) and abilities.is_all_effect(feature, item)):
            by_hand.append(feature.name)
        remarks += (*doubts, *abilities.cost_doubts(feature, parts.actions(item), False))
    unused = [i for i in everything if i not in items or i.raw("type") == "consumable"]
    remarks += _left_behind(actor, unused)
    experiences = [AddExperience(name, *each) for each in known.values()]
    notices = (*manual_features(by_hand), *numbers.notices(), *remarks)
    block = _to_add(actor, sheet, everything, numbers)
    block = evolve(block, lines=(*block.lines, *experiences), remarks=(*levelled, *block.remarks))
    return Entry(name, (sheet, *experiences, *lines), notices, block=block)


def _sheet(actor: Record, name: str, items: list[Record], numbers: Counter[str]) -> AddPC:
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
        resist=guards(numbers, "resistance"),
        immune=guards(numbers, "immunity"),
    )
    return evolve(sheet, **{trait: numbers[trait] for trait in TRAITS})  # type: ignore[arg-type]


def _to_add(actor: Record, whole: AddPC, everything: list[Record], numbers: Numbers) -> Character:
    """The sheet has only those effects that no ability gives."""
    covered = abilities.Covered(changes.CHARACTERS)
    shaped = [
        each
        for effect in actor.each("effects").values()
        for each in effect.get("system.featureIds", scalars.texts, ())
    ]
    items = [i for i in everything if _is_at_hand(i, everything) and i.raw("_id") not in shaped]
    given, remarks = _things(items, covered)
    worn = _of(items, "weapon", "armor")
    covered.whole.update(worn)
    covered.whole.update(item for item in everything if item.raw("_id") in shaped)
    own = numbers.without(covered)
    held = sorted(map(gear.with_features, worn), key=lambda each: each.secondary)
    remarks += _left_behind(actor, [item for item in everything if item not in items])
    remarks += (parts.left_out(field) for item in items for field in _spent(item))
    sheet = evolve(_sheet(actor, whole.name, items, own), spellcast=whole.spellcast)
    return Character(
        (evolve(sheet, hp_marked=0, stress_marked=0, armor_marked=0),),
        (*(_wielded(each, own) for each in held), *given),
        (*numbers.notices(covered), *remarks),
        tuple((field, n) for field in _MARKS if (n := getattr(whole, field))),
    )


def _things(items: list[Record], covered: abilities.Covered) -> tuple[list[Thing], list[Message]]:
    """Features come together under what granted them, and a second potion is given again."""
    found: dict[tuple[str, str], Thing] = {}
    again, remarks = list[Thing](), list[Message]()
    for item in _of(items, *gifts.KINDS):
        thing, said = gifts.thing(item, covered, _granter(item, items))
        remarks += said
        played = [each.mechanic for each in read_gift(thing) if each.mechanic]
        if thing.kind == ITEM and not (played or item.raw("system.actions")):
            continue
        before = found.get(place := (thing.kind, key(thing.name)))
        if thing.kind == ITEM and any("holds " in each.does for each in played):
            count = min(_MOST_ALIKE, item.get("system.quantity", scalars.integer, 1))
            again += [thing] * (count - (before is None))
        features = {key(f.name): f for each in (before, thing) if each for f in each.features}
        found[place] = evolve(thing, features=tuple(features.values()))
    return [*found.values(), *again], remarks


def _granter(item: Record, items: list[Record]) -> str:
    kind = item.raw(item.first("system.granter.type", "system.originItemType"))
    second = bool(item.raw(item.first("system.granter.multiclass", "system.multiclassOrigin")))
    own = (i for i in _of(items, kind) if bool(i.raw("system.isMulticlass")) == second)
    return next((each.need("name", scalars.name) for each in own), "")


def _is_at_hand(item: Record, items: list[Record]) -> bool:
    """A card in the loadout counts toward its domain, even while it does nothing itself."""
    if item.raw("type") == "domainCard":
        return not item.raw("system.inVault")
    return _in_use(item, items) and item.raw("system.quantity") != 0


def _spent(item: Record) -> list[str]:
    """An ability starts afresh, whatever the sheet had used or counted."""
    places = [(item, "system.resource.value"), *((a, "uses.value") for a in parts.actions(item))]
    name = item.need("name", scalars.name)
    return [f"{name}: {field}" for record, field in places if record.raw(field)]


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
    worn = gear.gear(armor)
    assert worn.thresholds
    marks = armor.first("system.armor.current", "system.marks.value")
    numbers.update(
        armor=worn.score,
        armor_marked=armor.get(marks, scalars.integer, 0),
        major=worn.thresholds.major or 0,
        severe=worn.thresholds.severe or 0,
    )
    return numbers


def _level_up(actor: Record, numbers: Numbers, known: dict[str, tuple[str, int]]) -> list[Message]:
    before, remarks = (dict(numbers), dict(known)), []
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
            elif kind not in _AMONG_ITEMS:
                remarks.append(parts.left_out(choice.path))
    if before == (dict(numbers), known):
        return remarks
    # The export does not say whether the world has that setting on.
    added = msg("Its level-ups are added to the stored numbers, as Foundry's automation does.")
    return [added, *remarks]


def _wielded(held: Gear, numbers: Counter[str]) -> Gear:
    """With the bonuses that the sheet has for its hand and its type of damage."""
    hand, weapons = "secondary" if held.secondary else "primary", []
    for weapon in held.weapons:
        assert weapon.formula
        more = sum(numbers[f"{each} damage"] for each in (hand, *weapon.types))
        formula = evolve(weapon.formula, flat=weapon.formula.flat + more)
        bonus = weapon.bonus + numbers["attack"] + numbers[f"{hand} roll"]
        weapons.append(evolve(weapon, formula=formula, bonus=bonus))
    return evolve(held, weapons=weapons)


def _left_behind(actor: Record, unused: list[Record]) -> list[Message]:
    names = all_of(item.need("name", scalars.name) for item in unused)
    remarks = [msg("Not in use, and left out: {names}.", names=names)] if unused else []
    stored = ("system.companion", "system.damageThresholds.major", "system.damageThresholds.severe")
    return [*remarks, *(parts.left_out(field) for field in stored if actor.raw(field))]
