"""The plays in `tests/mechanics/plays/`, each of which tries one shipped declaration.

    == Book of Illiat / Arcane Barrage      the record, and the name where that is another
    + Book of Illiat / Slumber              another declaration that the play needs
    ^ amend pc Ana level 8                  a line that comes before the declarations
    Ana use "Arcane Barrage" on Ogre ...    the rest is a script, after CAST

Ana has the cards, features and gear. Ogre has an adversary's, and Place an environment's. Every
sheet here is invented, so the plays need none of the SRD's files.

`python -m tests.support.mechanics GROUP [WORD...]` prints the SRD's texts that have no declaration,
and `shares` prints the manual's table.
"""

import sys
from collections import Counter
from functools import cache
from typing import NamedTuple

from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.characters.classes import CharacterClass
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.things import CARD, ITEM, StatBlock, Thing
from engine.importers.library import open_given
from engine.importers.part import formats, listed
from tests.support import ROOT
from tests.support.imports import SRD

CAST = """
system daggerheart
pc Ana level 3 evasion 10 hp 7 stress 6 hope 5 armor 4 thresholds 10/20 proficiency 2 \
agility +2 strength +3 finesse +1 instinct +1 presence +4 knowledge +2 spellcast knowledge
weapon Ana Axe trait strength range melee dice d10+3
weapon Ana Bow trait agility range far dice d8
pc Bo level 3 evasion 10 hp 7 stress 6 hope 3 armor 4 thresholds 10/20 agility +2
weapon Bo Club trait agility range melee dice 2d8
adversary Ogre difficulty 13 thresholds 10/20 hp 12 stress 6 attack +2 range melee dice 2d10+2
adversary Imp difficulty 11 thresholds 5/10 hp 6 stress 4 attack +1 range far dice 1d8
gm set fear 5
""".strip().splitlines()
_RESERVE = "difficulty 10 thresholds 5/10 hp 3 stress 2 attack +1 range melee dice 1d6 reserve"
OWNERS = {"adversaries": "Ogre", "environments": "Place"}


class Play(NamedTuple):
    group: str
    headings: list[str]
    before: list[str]
    lines: list[str]

    @property
    def declared(self):
        named = (heading.partition(" / ") for heading in self.headings)
        keys = [(mechanics.key(of), mechanics.key(name or of)) for of, _, name in named]
        groups = [mechanics.by_name(group) for group in (self.group, *mechanics.GROUPS)]
        return [next(group[key] for group in groups if key in group) for key in keys]

    def script(self, skipping=0):
        """A weapon's feature is on Ana's Axe."""
        lines, declared = [*CAST, *self.before], self.declared
        lines += ["environment Place difficulty 12"] * (self.group == "environments")
        summoned = dict.fromkeys(name for each in declared for name in each.summons)
        lines += (f'adversary "{name}" {_RESERVE}' for name in summoned if name != "$owner")
        for each in reversed(declared[skipping:]):
            item = "Axe" if each.group == "gear" else each.of[0]
            lines += each.lines(OWNERS.get(each.group, "Ana"), item)
        return "\n".join([*lines, *self.lines])


@cache
def plays():
    found = []
    for path in sorted((ROOT / "tests" / "mechanics" / "plays").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("== "):
                found.append(Play(path.stem.partition("-")[0], [line[3:].strip()], [], []))
            elif line.startswith("+ "):
                found[-1].headings.append(line[2:].strip())
            elif line.startswith("^ "):
                found[-1].before.append(line[2:])
            elif found:
                found[-1].lines.append(line)
    return found


def published(layout="srd"):
    """Each (group, record, feature) in one of the SRD's layouts."""
    seen = set()
    for found in open_given(formats(), str(SRD.with_name(layout))).everything():
        group, features = _features(found.entry.part or found.entry.block)
        # A beastform's numbers come as lines, which its record gives.
        for feature in (each for each in features if not each.does):
            if (key := (group, found.entry.name, feature.name)) not in seen:
                seen.add(key)
                yield group, found.entry, feature


def _features(part):
    if isinstance(part, Thing):
        later = (each for _, features in part.later for each in features)
        return {CARD: "cards", ITEM: "gear"}.get(part.kind, "features"), (*part.features, *later)
    if isinstance(part, StatBlock):
        return "adversaries" if hasattr(part.sheet, "hp") else "environments", part.features
    if isinstance(part, Gear):
        return "gear", [part.feature] if part.rest and part.feature else []
    return "features", part.features if isinstance(part, CharacterClass) else ()


_TITLES = {
    "Cards": ("card",),
    "PC features": ("class", "subclass", "ancestry", "community", "beastform"),
    "Gear and items": ("weapon", "armor", "item"),
    "Adversary features": ("adversary",),
    "Environment features": ("environment",),
}


def shares(layout="srd-2026"):
    """By group, how many abilities are of each class."""
    library = open_given(formats(), str(SRD.with_name(layout)))
    records = {(kind, f.entry.name): own for f in library.everything() for kind, own in [listed(f)]}
    return {
        title: Counter(e.status for (kind, _), own in records.items() if kind in kinds for e in own)
        for title, kinds in _TITLES.items()
    }


def share(counts):
    playing = counts[mechanics.AUTOMATIC] + counts[mechanics.CONFIRMED]
    return playing / (counts.total() - counts[mechanics.STORY])


def share_rows():
    for title, counts in shares().items():
        numbers = " | ".join(str(counts[each]) for each in mechanics.CLASSES)
        yield f"| {title} | {numbers} | {share(counts):.1%} |"


if __name__ == "__main__" and sys.argv[1] == "shares":
    print("\n".join(share_rows()))
elif __name__ == "__main__":
    for group, entry, feature in published("srd-2026"):
        part = entry.part or entry.block
        tags = [getattr(part, name, "") for name in ("kind", "domain", "level", "role")]
        tags = " ".join(map(str, filter(None, [*tags, f"tier{getattr(part, 'tier', '') or ''}"])))
        declared = (mechanics.key(entry.name), mechanics.key(feature.name)) in mechanics.by_name(
            group
        )
        wanted = not sys.argv[2:] or not set(sys.argv[2:]).isdisjoint(tags.split())
        if group == sys.argv[1] and wanted and not declared:
            kind = " ".join(filter(None, (feature.kind, feature.more)))
            print(f"{entry.name} / {feature.name} [{tags} {kind}] {feature.text}\n")
