"""What the system's chat cards say of their rolls."""

from attrs import evolve

from engine.commands.daggerheart.sheets import TRAITS
from engine.importers.chat.loose_json import at, listed, text_of, whole_number
from engine.importers.chat.posts import Post

_PURPOSES = {"attack": "attack", "reaction": "react", "trait": "try", "diceSet": "aside"}
#: A Fate roll, and the dice that a feature rolls for its own sake.
_ASIDES = ("FateRoll", "DHRoll")


def attached(message: object) -> list[tuple[object, str]]:
    damage, main = at(message, "system", "damage"), _harm_or_healing(message)
    found = [(at(damage, "main"), main)]
    # What is rolled against Stress or another resource is no damage roll.
    if isinstance(resources := at(damage, "resources"), dict):
        found += [(each, "aside") for each in resources.values()]
    for key in damage if isinstance(damage, dict) else ():
        parts = listed(at(damage, key, "parts"))
        found += [(at(part, "roll"), main if key == "hitPoints" else "aside") for part in parts]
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
    elif at(data, "class") in _ASIDES or at(message, "type") == "fateRoll":
        purpose = "aside"
    elif at(options, "actionType") == "reaction":
        purpose = "react"
    else:
        purpose = _PURPOSES.get(text_of(at(about, "type")), post.purpose)
    if at(data, "class") == "DualityRoll" and [each.count for each in roll.throws[:2]] == [1, 1]:
        hope, fear, *rest = roll.throws
        roll = evolve(roll, throws=(evolve(hope, tag="hope"), evolve(fear, tag="fear"), *rest))
    typed = text_of(at(options, "extraFormula")).replace(" ", "").removeprefix("+")
    roll = evolve(roll, by_hand=whole_number(typed) or 0)
    trait = text_of(at(about, "trait"))
    return evolve(
        post,
        roll=roll,
        purpose=purpose,
        trait=trait if trait in TRAITS else post.trait,
        targets=tuple(text_of(at(target, "name")) for target in targets),
        difficulty=whole_number(at(about, "difficulty")),
        named=tuple(("experience", name) for name in _experiences(options)),
    )


def _experiences(options: object) -> list[str]:
    """A roll keeps only their ids. Their names are the labels of its last modifiers."""
    used, modifiers = listed(at(options, "experiences")), listed(at(options, "roll", "modifiers"))
    labels = [text_of(at(each, "label")) for each in modifiers[-len(used) :]] if used else []
    # The trait's label is a key of the system's translations.
    return [label for label in labels if label and not label.startswith("DAGGERHEART.")]
