"""Foundry's weapons and armor. Their features are keys with no text, and effects."""

import re
from itertools import chain
from operator import add

from attrs import evolve

from engine.commands.daggerheart import AddWeapon, Thresholds
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.adding import likeness
from engine.games.daggerheart.importers.characters.gear import OWNER, Gear, untyped
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.foundry import changes, formulas, items
from engine.games.daggerheart.importers.foundry.changes import Change
from engine.games.daggerheart.mechanics import Mechanic
from engine.importers import scalars
from engine.importers.record import Record

_DROPS_LOWEST = {"massive", "powerful"}
#: Features that their effects say in full.
_PLAIN = {"reliable", "heavy", "veryheavy", "cumbersome", "flexible", "protective", "barrier"}
_PLAIN |= {"brave", "gilded", "difficult", "paired", "doubleduty", "bonded", "sharpwing"}
_PLAIN |= _DROPS_LOWEST
_PUBLISHED_AS = {"Magical": "Magic"}
_ON_THE_SHEET = ("evasion", "armor", "major", "severe", *TRAITS)


def _listed(item: Record) -> list[Record]:
    return list(item.each(item.first("system.weaponFeatures", "system.armorFeatures")).values())


def _keys(item: Record) -> list[str]:
    return [each.need("value", scalars.name) for each in _listed(item)]


def _title(key: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])|(?<=^very)", " ", key).title()


def beyond_effects(item: Record) -> list[str]:
    """The names of its features that are more than a change of numbers."""
    return [
        _title(key)
        for key in _keys(item)
        if key != "powerful" and not (key.lower() in _PLAIN and item.raw("effects"))
    ]


def gear(item: Record) -> Gear:
    """With its own numbers, and none of its effects."""
    found = Gear(item.need("name", scalars.name))
    if item.raw("type") == "armor":
        score = item.need(item.first("system.armor.max", "system.baseScore"), scalars.integer)
        found.changes["armor"] = found.score = score
        found.thresholds = Thresholds(
            item.need("system.baseThresholds.major", scalars.integer),
            item.need("system.baseThresholds.severe", scalars.integer),
        )
        return found
    blow = items.blow(item)
    found.remarks = [*blow.remarks, *([] if blow.types else [untyped()])]
    found.secondary = bool(item.raw("system.secondary"))
    found.hands = 2 if item.raw("system.burden") == "twoHanded" else 1
    found.weapons.append(
        AddWeapon(
            OWNER,
            found.name,
            item.need("system.attack.roll.trait", stat_fields.trait),
            item.need("system.attack.range", stat_fields.reach),
            blow.formula,
            blow.types or (stat_fields.PHYSICAL,),
            blow.direct,
            item.get("system.attack.roll.bonus", scalars.integer, 0),
            bool(_DROPS_LOWEST.intersection(_keys(item))),
        )
    )
    return found


def with_features(item: Record) -> Gear:
    found = gear(item)
    declared = {name: _declared(found.name, name) for name in beyond_effects(item)}
    played = [mechanic for mechanic in declared.values() if mechanic]
    does = "\n".join(filter(None, (mechanic.does for mechanic in played)))
    by_hand = [name for name, mechanic in declared.items() if not mechanic]
    standing: dict[str, list[str]] = {}
    theirs = {_letters(name) for name in declared}
    for change in changes.changes(item):
        stats = change.stats(changes.CHARACTERS)
        is_theirs = _letters(change.name) in theirs
        if is_theirs and all(changes.is_given(stat, does) for stat in stats):
            continue
        if _take(found, change, stats) or is_theirs:
            continue
        if line := change.standing(changes.CHARACTERS):
            standing.setdefault(change.name, []).append(line)
        else:
            by_hand.append(change.name)
    does = "\n".join(filter(None, (does, *chain(*standing.values()))))
    linked = {n for each in _listed(item) for n in each.get("actionIds", scalars.texts, ())}
    own = (action for key, action in item.each("system.actions").items() if key not in linked)
    names = [each.get("name", scalars.name, found.name) for each in own]
    by_hand += (name for name in names if _letters(name) not in theirs)
    # Homebrew gear may have its rule in its description alone.
    numbers, terms, _ = likeness.print_of(item.get("system.description", scalars.text, ""))
    if terms and numbers and not (_keys(item) or names or changes.changes(item)):
        found.remarks.append(items.left_out(f"{found.name}: system.description"))
    by_hand = list(dict.fromkeys(by_hand))
    if names := [*(mechanic.name for mechanic in played), *(standing | dict.fromkeys(by_hand))]:
        left = [*filter(None, (m.left or m.judged for m in played)), *by_hand]
        found.feature = found.rest = Written(
            ", ".join(names)[:150], "", "", does=does, left="; ".join(left) * bool(does)
        )
    elif plain := [*map(_title, _keys(item)), *(each.name for each in changes.changes(item))]:
        found.feature = Written(plain[0], "", "")
    return found


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _declared(of: str, name: str) -> Mechanic | None:
    """A feature is picked from the system's list, so it is the same on homebrew gear."""
    spelt = _letters(_PUBLISHED_AS.get(name, name))
    found = [m for m in mechanics.of_group("gear") if _letters(m.name) == spelt]
    found = [m for m in found if m.name not in m.of and m.status != mechanics.MANUAL]
    own = [m for m in found if mechanics.key(of) in map(mechanics.key, m.of)]
    alike = len({m.does for m in found}) == 1 and not found[0].first
    return own[0] if own else found[0] if alike else None


def _take(found: Gear, change: Change, stats: tuple[str, ...]) -> bool:
    """Apply a change, if it is a plain one."""
    value = change.own.raw("value.max" if change.is_armor else "value")
    amount = formulas.number(change.holder, value, {})
    if change.is_armor:
        more = change.own.raw("value.damageThresholds")
        is_sum = not more and change.own.raw("value.interaction") in (None, "none")
    else:
        is_sum = change.mode is add
    if len(stats) != 1 or not is_sum:
        return False
    stat, hand = stats[0], "secondary" if found.secondary else "primary"
    own = found.weapons and not change.reach
    if amount is None:
        grows = formulas.variable(change.holder, value)
        if own and stat == f"{hand} damage" and grows in ("level", *TRAITS):
            found.grows_with = grows
            return True
        return False
    if stat in _ON_THE_SHEET and not change.reach:
        found.changes[stat] += amount
    elif own and stat == f"{hand} roll":
        found.weapons = [evolve(each, bonus=each.bonus + amount) for each in found.weapons]
    elif found.secondary and stat == "primary damage" and change.reach == "melee" and amount > 0:
        found.paired += amount
    else:
        return False
    return True
