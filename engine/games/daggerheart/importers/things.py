"""What a record holds besides its lines, from which `add` makes abilities."""

import re

from attrs import frozen

from engine.commands.daggerheart import AddAdversary, AddEnvironment
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.importers.result import Draft
from engine.kernel.messages import Message
from engine.kernel.records import Command

CARD, SUBCLASS, ANCESTRY, COMMUNITY = "card", "subclass", "ancestry", "community"
ITEM, BEASTFORM = "item", "beastform"
_SPELL = re.compile(r"(?:^|\n)\s*[*_]+([^\n:*_]{2,60}?)(?::[*_]+|[*_]+:)\s*")


@frozen
class Thing:
    """Something that a PC can be given: a card, a subclass, an ancestry, an item and the like."""

    kind: str
    name: str
    features: tuple[Written, ...]
    #: A card's.
    domain: str = ""
    level: int | None = None
    #: A subclass's. Its `features` are the foundation, and `later` has the others by their rank.
    spellcast: str | None = None
    later: tuple[tuple[str, tuple[Written, ...]], ...] = ()


@frozen
class StatBlock:
    """An adversary or an environment, with its features still as they were written."""

    sheet: AddAdversary | AddEnvironment
    features: tuple[Written, ...]
    #: Its Experiences, and its other ways of attacking.
    lines: tuple[Command, ...] = ()
    tier: int | None = None
    #: Such as "Solo" or "Minion".
    role: str = ""
    #: What the user should know of its record, apart from its features.
    remarks: tuple[Message, ...] = ()


@frozen
class Character:
    """A player's sheet for `add`: its lines without its abilities, and what gives it those.

    Its numbers leave out whatever those abilities add.
    """

    lines: tuple[Command | Draft, ...]
    gifts: tuple[Thing | Gear, ...]
    remarks: tuple[Message, ...] = ()
    #: Fields such as `hp_marked`. They are set last, since an ability may give the slots.
    marks: tuple[tuple[str, int], ...] = ()


def spells(name: str, text: str, is_book: bool) -> tuple[Written, ...]:
    """Each spell of a book goes by its own name."""
    lead, *parts = _SPELL.split(text)
    if not (is_book and parts) or lead.strip():
        return (Written(name, "", text),)
    return tuple(
        Written(own.strip(), "", said) for own, said in zip(parts[::2], parts[1::2], strict=True)
    )
