"""Invented records in the shapes that Foundry VTT exports."""

import copy

D8 = {"dice": "d8", "bonus": None, "multiplier": "flat", "flatMultiplier": 1}
MAIN = {"applyTo": "hitPoints", "type": ["physical"], "value": D8 | {"custom": {"enabled": False}}}
NEWT = {
    "name": "Giant Newt",
    "type": "adversary",
    "system": {
        "difficulty": 12,
        "damageThresholds": {"major": 6, "severe": 12},
        "resources": {"hitPoints": {"value": 0, "max": 4}, "stress": {"value": 0, "max": 2}},
        "resistance": {"magical": {"resistance": False, "immunity": False, "reduction": 0}},
        "criticalThreshold": 20,
        "attack": {"range": "melee", "roll": {"bonus": 1}, "damage": {"main": MAIN}},
    },
    "items": [],
}


def changed(actor, **paths):
    """A copy with values under `system` set, with `__` for each dot."""
    actor = copy.deepcopy(actor)
    for path, value in paths.items():
        *parents, last = path.split("__")
        place = actor["system"]
        for key in parents:
            place = place.setdefault(key, {})
        place[last] = value
    return actor


def item(kind, name, *effects, **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(name, key, value, mode="add", old=False, **more):
    """The old shape keeps the changes on the effect, with a numbered mode and text for a value."""
    if old:
        changes = [{"key": f"system.{key}", "mode": 2, "value": str(value)}]
        return {"name": name, "transfer": True, "changes": changes, **more}
    changes = [{"key": f"system.{key}", "type": mode, "value": value}]
    system = {"changes": changes, **more.pop("system", {})}
    return {"name": name, "transfer": True, "disabled": False, "system": system, **more}


def weapon(name, *effects, reach="melee", features=(), **system):
    main = MAIN | {"value": D8 | {"multiplier": "prof", "bonus": 1}}
    attack = {"range": reach, "roll": {"trait": "agility"}, "damage": {"main": main}}
    listed = [{"value": each} for each in features]
    system = {"equipped": True, "attack": attack, "weaponFeatures": listed, **system}
    return item("weapon", name, *effects, **system)


def character(*items, level=1, levelups=None, **paths):
    system = {
        "evasion": 0,
        "proficiency": 1,
        "damageThresholds": {"major": 0, "severe": 0},
        "traits": {"agility": {"value": 2}, "presence": {"value": -1}},
        "resources": {"hitPoints": {"value": 0, "max": None}, "stress": {"value": 0, "max": None}},
        "levelData": {"level": {"current": level}, "levelups": levelups or {}},
    }
    own = item("class", "Ferryman", evasion=11, hitPoints=6)
    return changed(
        {"name": "Ana", "type": "character", "system": system, "items": [own, *items]}, **paths
    )


BASE = {"major": 5, "severe": 11}
NEW_ARMOR = {"armor": {"current": 1, "max": 3}, "baseThresholds": BASE, "equipped": True}
OLD_ARMOR = {"baseScore": 3, "marks": {"value": 1}, "baseThresholds": BASE, "equipped": True}
