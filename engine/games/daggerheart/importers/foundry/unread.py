"""The fields of a Foundry record that are set, may hold rules, and that nothing reads."""

from collections.abc import Iterator
from typing import Any

from engine.games.daggerheart.importers.foundry import items
from engine.importers.record import Record
from engine.kernel.messages import Message

_MOST_NAMED = 40
_STORY = "attribution description gmNotes notes loreReference tier"
_ACTOR = "resources.hitPoints resources.stress resistance bonuses rules criticalThreshold attack "
_ACTOR += "damageThresholds experiences size"
_FEATURE = "actions resource quantity"
#: By a record's type, the fields under `system` that are read, or that change nothing in a fight.
_KNOWN = {
    "adversary": f"{_ACTOR} difficulty type typeData hordeHp motivesAndTactics",
    "environment": "difficulty type impulses potentialAdversaries",
    "character": f"{_ACTOR} resources.hope traits proficiency evasion scars levelData companion "
    "gold biography sidebarFavorites",
    "feature": f"{_FEATURE} featureForm granter originItemType originId multiclassOrigin "
    "identifier subType",
    "domainCard": f"{_FEATURE} domain level type recallCost inVault vaultActive loadoutIgnore "
    "domainTouched",
    "consumable": f"{_FEATURE} consumeOnUse destroyOnEmpty",
    "loot": _FEATURE,
    "weapon": f"{_FEATURE} attack burden equipped secondary weaponFeatures",
    "armor": f"{_FEATURE} armor baseScore marks baseThresholds equipped armorFeatures",
    "class": "evasion hitPoints features isMulticlass characterGuide domains classItems inventory "
    "subclasses backgroundQuestions connections",
    "subclass": "features spellcastingTrait featureState isMulticlass linkedClass",
    "ancestry": "features",
    "community": "features",
    "beastform": "features beastformType mainTrait advantageOn evolved hybrid examples tokenImg "
    "tokenRingImg tokenSize",
}
#: What an action can hold and a standard attack cannot.
_OF_AN_ATTACK = ("cost", "uses.max", "effects", "triggers", "save.trait", "roll.difficulty")


def notices(record: Record) -> list[Message]:
    """Of the record and its items."""
    found = list(_fields(record))
    for item in items.items(record):
        found += (f"{item.raw('name')}: {field}" for field in _fields(item))
    return [items.left_out(*(each[:200] for each in found[:_MOST_NAMED]))] if found else []


def _fields(record: Record) -> Iterator[str]:
    known = _KNOWN.get(str(record.raw("type")))
    if known is None:
        yield "system"
        return
    names = {*_STORY.split(), *known.split()}
    yield from _unknown(record.raw("system"), "", names)
    if "attack" in names:
        attack = [field for field in _OF_AN_ATTACK if record.raw(f"system.attack.{field}")]
        attack += ["roll.advState"] * (
            record.raw("system.attack.roll.advState") not in (None, "neutral")
        )
        yield from (f"system.attack.{field}" for field in attack)
    for key, each in record.each("system.experiences").items():
        if each.raw("name") is not None and each.raw("value") is None:
            yield f"system.experiences.{key}"


def _unknown(fields: Any, parent: str, names: set[str]) -> Iterator[str]:
    for key, value in fields.items() if isinstance(fields, dict) else ():
        path = f"{parent}{key}"
        if any(name.startswith(f"{path}.") for name in names):
            yield from _unknown(value, f"{path}.", names)
        elif path not in names and _is_set(value):
            yield f"system.{path}"


def _is_set(value: Any) -> bool:
    waiting = [value]
    while waiting:
        if isinstance(each := waiting.pop(), dict):
            waiting += each.values()
        elif each:
            return True
    return False
