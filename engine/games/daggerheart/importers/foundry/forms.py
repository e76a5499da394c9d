"""A beastform's own numbers, from its item's effects."""

from engine.games.daggerheart.importers import beastforms, stat_fields
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.foundry import changes, items, texts
from engine.games.daggerheart.importers.foundry.changes import Change
from engine.importers import scalars
from engine.importers.record import Record


def shape(item: Record, name: str) -> Written:
    lines, left = list[str](), []
    for change in changes.changes(item):
        if change.own.raw("type") == "standardAttack":
            lines += _attack(change.own)
        elif line := change.standing(changes.CHARACTERS):
            lines.append(line)
        else:
            left.append(_left(change))
    deeds = (
        each.get("value", scalars.text, "") for each in item.each("system.advantageOn").values()
    )
    return beastforms.shape(name, lines, deeds, "; ".join(dict.fromkeys(left)))


def _left(change: Change) -> str:
    is_attack = ".rules.attack." in str(change.own.raw("key"))
    return "its attack" if is_attack else f"its effect {change.name}"


def _attack(change: Record) -> list[str]:
    trait = change.need("value.trait", stat_fields.trait)
    reach = change.get("value.attackRange", stat_fields.reach, "melee")
    dice = texts.dice(change.need("value.damageFormula", items.custom))
    kind = change.get("value.damageTypes", items.damage_types, [stat_fields.PHYSICAL])[0]
    return beastforms.attack(trait, reach, f"{dice} {kind}")
