"""A declaration under the names that a translation has for its record's features."""

import re
from collections.abc import Mapping
from functools import cache

from attrs import evolve

from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.adding import likeness
from engine.games.daggerheart.importers.things import StatBlock
from engine.games.daggerheart.mechanics import Mechanic
from engine.importers.adding import Shelves

#: A name in quotes, or a word with a capital.
_NAME = re.compile(r'"([^"\n]*)"|\b([A-Z][\w-]*)')


def _named_in(mechanic: Mechanic) -> set[str]:
    return {mechanics.key(quoted or bare) for quoted, bare in _NAME.findall(mechanic.does)}


@cache
def _shared() -> frozenset[str]:
    """The abilities of PCs that the declarations of other records call by name."""
    of_pcs = [each for group in ("cards", "features", "gear") for each in mechanics.of_group(group)]
    owners: dict[str, set[str]] = {}
    for each in of_pcs:
        owners.setdefault(mechanics.key(each.name), set()).update(each.of)
    return frozenset(
        name
        for each in of_pcs
        for name in _named_in(each) & owners.keys()
        if owners[name].isdisjoint(each.of)
    )


def stays_english(group: str, name: str) -> bool:
    """Under any other name, those other records would not find it."""
    return group not in ("adversaries", "environments") and mechanics.key(name) in _shared()


def as_shelved(shelves: Shelves, english: str) -> str:
    """The name that the libraries have for a published adversary, which a declaration summons."""
    wanted = likeness.file_key("", english)
    for each in () if shelves.named(english) else shelves.everything():
        if isinstance(block := each.entry.block, StatBlock) and block.features:
            first = block.features[0]
            known = (*likeness.english_names(block)[:1], *first.filed[:1])
            if wanted in (likeness.file_key("", name) for name in known) and not (
                likeness.is_english(first.text)
            ):
                return each.entry.name
    return english


def renamed(mechanic: Mechanic, names: Mapping[str, str]) -> Mechanic:
    """`names` has the file's name for each English one."""
    own = {
        mechanics.key(english): name
        for english, name in names.items()
        if not stays_english(mechanic.group, english) and english not in mechanic.summons
    }

    def replaced(found: re.Match[str]) -> str:
        name = own.get(mechanics.key(found[1] or found[2] or ""))
        return found[0] if name is None else '"' + name.replace('"', "'") + '"'

    first = tuple(_NAME.sub(replaced, line) for line in mechanic.first)
    return evolve(mechanic, does=_NAME.sub(replaced, mechanic.does), first=first)
