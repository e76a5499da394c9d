"""What the system's chat cards say of their rolls."""

from attrs import evolve

from engine.commands.daggerheart.sheets import TRAITS
from engine.importers.chat.loose_json import at, listed, text_of, whole_number
from engine.importers.chat.posts import Post

_PURPOSES = {"attack": "attack", "reaction": "react", "trait": "try"}


def attached(message: object) -> list[tuple[object, str]]:
    damage, main = at(message, "system", "damage"), _harm_or_healing(message)
    found = [(at(damage, "main"), main)]
    # What is rolled against Stress or another resource is no damage roll.
    if isinstance(resources := at(damage, "resources"), dict):
        found += [(each, "resource") for each in resources.values()]
    for key in damage if isinstance(damage, dict) else ():
        parts = listed(at(damage, key, "parts"))
        found += [(at(part, "roll"), main if key == "hitPoints" else "resource") for part in parts]
    return found


def _harm_or_healing(message: object) -> str:
    return "healing" if at(message, "system", "hasHealing") else "damage"


def from_card(post: Post, message: object, data: object) -> Post:
    roll, options = post.roll, at(data, "options")
    assert roll
    about = at(options, "roll")
    targets = listed(at(message, "system", "targets")) or listed(at(options, "targets"))
    if at(data, "class") == "DamageRoll":
        purpose = _harm_or_healing(message)
    elif at(options, "actionType") == "reaction":
        purpose = "react"
    else:
        purpose = _PURPOSES.get(text_of(at(about, "type")), post.purpose)
    if at(data, "class") == "DualityRoll" and [each.count for each in roll.throws[:2]] == [1, 1]:
        hope, fear, *rest = roll.throws
        roll = evolve(roll, throws=(evolve(hope, tag="hope"), evolve(fear, tag="fear"), *rest))
    trait = text_of(at(about, "trait"))
    return evolve(
        post,
        roll=roll,
        purpose=purpose,
        trait=trait if trait in TRAITS else post.trait,
        targets=tuple(text_of(at(target, "name")) for target in targets),
        difficulty=whole_number(at(about, "difficulty")),
    )
