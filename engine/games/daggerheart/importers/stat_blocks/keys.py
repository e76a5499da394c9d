"""A record's keys: how they are spelt, and the only ones that may go unread without a word."""

import re

from engine.catalogue import meanings
from engine.games.daggerheart.importers import things
from engine.importers.record import Record
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.names import fold

ADVERSARY, ENVIRONMENT, CLASS, WEAPON, ARMOR = (
    "adversary",
    "environment",
    "class",
    "weapon",
    "armor",
)
#: What is around the records of a file.
FILE = "file"
STATS = ("difficulty", "thresholds", "hp", "stress", "attack", "range", "damage", "experience")
_SPELLINGS = {"nome": "name", "hit_points": "hp", "atq": "atk"}

#: Prose, labels and the plugins' own settings: nothing that a fight computes with.
_IN_ANY = (
    "tier|patamar|type|tipo|description|descricao|desc|flavor|source|id|image|tags|aliases"
    "|layout|statblock|creature|cssclasses|columns|forcecolumns"
)
_OF_A_SCENE = (
    "motives|motives_and_tactics|motivos_e_taticas|tone|impulses?|(?:potential_?)?adversaries"
)
_HARMLESS = {
    # The name of the standard attack. Its numbers have keys of their own.
    ADVERSARY: f"{_OF_A_SCENE}|attack|weapon|weaponname",
    ENVIRONMENT: _OF_A_SCENE,
    CLASS: r"domains|subclasses|(?:domain|subclass)_\d|items"
    r"|(?:background|connection)(?:s|_\d+|_\d+_question)?",
    # Who may wield it. The type of its damage is in `damage`.
    WEAPON: "physical_or_magical",
    # No fight here has a vault to recall from.
    things.CARD: "recall",
    things.COMMUNITY: "note",
    # Its place in a table of loot.
    things.ITEM: "roll",
    things.BEASTFORM: "examples",
    FILE: "settings|lastupdated",
}
#: Inside a feature: prompts for the story.
_IN_A_FEATURE = r".+\.(?:questions?|flavor|id)|feat(?:ure)?_\d+_question"
#: Harmless with these values alone: a plugin's switch for its dice roller, and a single copy.
_AS_A_SETTING = {"dice": ("true", "false"), "count": ("1",)}


def key(heading: object) -> str:
    """`Motives and Tactics` is `motives_and_tactics`, and `Dificuldade` is `difficulty`."""
    found = re.sub(r"\W+", "_", fold(str(heading))).strip("_") or str(heading)
    english = meanings().get(found, frozenset()).intersection(STATS)
    return next(iter(english), _SPELLINGS.get(found, found))


def left_out(record: Record, kind: str) -> list[Message]:
    """Names each key, at any depth, that its reader did not take and that may hold a rule."""
    harmless = re.compile("|".join(filter(None, (_IN_ANY, _IN_A_FEATURE, _HARMLESS.get(kind)))))
    fields = [
        field
        for field, value in record.unread()
        if not harmless.fullmatch(field.lower())
        and not (field in _AS_A_SETTING and str(value).lower() in _AS_A_SETTING[field])
    ]
    return named(fields)


def named(fields: list[str]) -> list[Message]:
    shown = [f"`{field[:80]}`" for field in fields[:40]] + ["…"] * (len(fields) > 40)
    return [msg("These fields are left out: {names}.", names=all_of(shown))] if fields else []
