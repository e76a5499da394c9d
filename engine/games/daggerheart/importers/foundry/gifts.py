"""Foundry's items as what a PC can be given, on a character or by themselves."""

from collections.abc import Iterator, Mapping
from functools import partial
from textwrap import indent

from attrs import evolve

from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import stat_fields, things
from engine.games.daggerheart.importers.characters.classes import CharacterClass
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.foundry import abilities, changes, forms, gear, items, texts
from engine.games.daggerheart.importers.foundry.effects import effects_left_out
from engine.games.daggerheart.importers.stat_blocks.blocks import gear_entry
from engine.games.daggerheart.importers.things import Thing
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold

FEATURE = "feature"
KINDS = {"domainCard": things.CARD, "feature": FEATURE}
KINDS |= dict.fromkeys(("consumable", "loot"), things.ITEM)
_GROUPS = {things.CARD: "cards", things.ITEM: "gear", FEATURE: "features"}
#: These only point to their features, which are items of their own.
GRANTERS = ("class", "subclass", "ancestry", "community", things.BEASTFORM)
_RANKS = ("specialization", "mastery")


def thing(item: Record, covered: abilities.Covered, of: str = "") -> tuple[Thing, list[Message]]:
    """A feature takes the name of what granted it, since its declaration is kept under that."""
    whole, kind = items.feature(item), KINDS[item.raw("type")]
    whole = evolve(whole, text=texts.with_rolls(whole.text))
    name = abilities.published_owner(whole, of or whole.name) if kind == FEATURE else whole.name
    features, remarks = [], list[Message]()
    for feature, own in _spells(item, whole):
        mechanic = abilities.shipped(_GROUPS[kind], name, feature)
        feature = abilities.with_lines(feature, item, own)
        covered.note(item, feature, mechanic)
        remarks += abilities.cost_doubts(feature, own, bool(mechanic))
        features.append(feature)
    if kind != things.CARD:
        return Thing(kind, name, tuple(features)), remarks
    domain = item.get("system.domain", scalars.name, "?").title()
    level = item.get("system.level", scalars.integer, None)
    return Thing(kind, name, tuple(features), domain, level), remarks


def _spells(item: Record, whole: Written) -> Iterator[tuple[Written, list[Record]]]:
    """Each spell of a book has the actions that bear its name, and their price."""
    actions = items.actions(item)
    is_book = item.raw("system.type") == "grimoire"
    spells = things.spells(whole.name, texts.with_headings(whole.text), is_book)
    if spells[0].name == whole.name:
        yield whole, actions
        return
    for spell in spells:
        own = [each for each in actions if fold(spell.name) in fold(str(each.raw("name")))]
        yield items.priced(spell, own), own


def by_itself(item: Record, name: str) -> Entry:
    kind = item.raw("type")
    if kind in ("weapon", "armor"):
        entry = gear_entry(gear.with_features(item))
    elif kind in GRANTERS:
        entry = _granter(item, name)
    else:
        covered = abilities.Covered(changes.CHARACTERS)
        part, remarks = thing(item, covered)
        if left := dict.fromkeys(c.name for c in changes.changes(item) if not covered(c, "")):
            remarks.append(effects_left_out(left))
        entry = Entry(name, not_understood=tuple(remarks), part=part)
    # An export from the sidebar has no `_id`, and keeps where it came from.
    places = ("_id", "_stats.compendiumSource", "_stats.exportSource.uuid")
    return evolve(entry, ids=tuple(_id(found) for each in places if (found := item.raw(each))))


def _id(link: object) -> str:
    return str(link).rpartition(".")[2]


def _granter(item: Record, name: str) -> Entry:
    kind, listed = item.raw("type"), item.raw("system.features")
    links = [
        (str(each.get("type")), _id(each.get("item")))
        if isinstance(each, dict)
        else ("", _id(each))
        for each in (listed if isinstance(listed, list) else ())
    ]
    guide = "system.characterGuide.suggested"
    slots = ("PrimaryWeapon", "SecondaryWeapon", "Armor")
    worn = [_id(link) for slot in slots if (link := item.raw(guide + slot))]
    part: Thing | CharacterClass
    if kind == "class":
        traits = tuple(item.get(f"{guide}Traits.{t}", scalars.integer, 0) for t in TRAITS)
        evasion, hp = (item.need(f"system.{f}", scalars.integer) for f in ("evasion", "hitPoints"))
        part = CharacterClass(name, evasion, hp, traits if any(traits) else (), (), ())
    elif kind == things.BEASTFORM:
        tier = item.get("system.tier", scalars.integer, 1)
        part = Thing(kind, name, (forms.shape(item, name),), level=tier)
    else:
        casting = item.get("system.spellcastingTrait", stat_fields.trait, None)
        part = Thing(kind, name, (), spellcast=casting)
    return _linked(Entry(name, part=part), links, worn)


def _while_shaped(feature: Written) -> Written:
    lines = indent(feature.does, "  ")
    return evolve(feature, does=lines and f'while "$item":\n{lines}')


def _linked(entry: Entry, links: list[tuple[str, str]], worn: list[str]) -> Entry:
    complete = partial(_completed, links, worn)
    return complete(evolve(entry, complete=complete), {})


def _completed(
    links: list[tuple[str, str]], worn: list[str], entry: Entry, others: Mapping[str, Entry]
) -> Entry:
    ranks: dict[str, list[Written]] = {"": [], **{rank: [] for rank in _RANKS}}
    remarks, missing = [m for m in entry.not_understood if m.template != _missing(0).template], 0
    for rank, link in links:
        other = others.get(link)
        if other and isinstance(other.part, Thing):
            ranks[rank if rank in _RANKS else ""] += other.part.features
            remarks += other.not_understood
        else:
            missing += 1
    if missing:
        remarks.append(_missing(missing))
    part, features = entry.part, tuple(ranks[""])
    if isinstance(part, Thing) and part.kind == things.BEASTFORM:
        features = (part.features[0], *map(_while_shaped, features))
    if isinstance(part, CharacterClass):
        suggested = tuple(others[link].name for link in worn if link in others)
        part = evolve(part, features=features, gear=suggested)
    elif isinstance(part, Thing):
        later = tuple((rank.title(), tuple(ranks[rank])) for rank in _RANKS if ranks[rank])
        part = evolve(part, features=features, later=later)
    return evolve(
        entry,
        part=part,
        not_understood=tuple(m for n, m in enumerate(remarks) if m not in remarks[:n]),
    )


def _missing(n: int) -> Message:
    return msg("It lacks {n} of its features, which are items of their own in other files.", n=n)
