"""A beastform's own numbers, as the ability that takes its shape."""

from collections.abc import Iterator

from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.foundry import changes, items, texts
from engine.games.daggerheart.importers.foundry.changes import Change
from engine.importers import scalars
from engine.importers.record import Record

#: `Shifting` ends the form that came before, as it does in the Druid's own feature.
_TAKING = """action:
  pay 1 stress
  self condition Shifting
  self lift Shifting
  self lift Beastform
  self condition Beastform
  self condition "$item"
while "$item":
  when gains-condition if with Shifting: end
  when defeated: end"""


def shape(item: Record, name: str) -> Written:
    lines, left = [], []
    for change in changes.changes(item):
        if change.own.raw("type") == "standardAttack":
            lines.append(_attack(change.own))
        elif line := change.standing(changes.CHARACTERS):
            lines.append(line)
        else:
            left.append(_left(change))
    if skills := list(_advantages(item)):
        left.append(f"advantage on {', '.join(skills)}")
    does = "\n  ".join([_TAKING, *lines])
    return Written(name, "", "", does=does, left="; ".join(dict.fromkeys(left)))


def _left(change: Change) -> str:
    is_attack = ".rules.attack." in str(change.own.raw("key"))
    return "its attack" if is_attack else f"its effect {change.name}"


def _attack(change: Record) -> str:
    trait = change.need("value.trait", stat_fields.trait)
    reach = change.get("value.attackRange", stat_fields.reach, "melee")
    dice = texts.dice(change.need("value.damageFormula", items.custom))
    kind = change.get("value.damageTypes", items.damage_types, [stat_fields.PHYSICAL])[0]
    return f"action: attack with {trait} within {reach} for {dice} {kind}"


def _advantages(item: Record) -> Iterator[str]:
    for each in item.each("system.advantageOn").values():
        yield each.get("value", scalars.text, "?").lower()[:40]
