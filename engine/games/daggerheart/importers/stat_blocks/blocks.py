"""A flat record, as the SRD's files and the Obsidian plugins have it -> an entry."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import evolve

from engine.commands.daggerheart import (
    AddAdversary,
    AddEnvironment,
    AddExperience,
    AddFeature,
    AddPC,
    Thresholds,
)
from engine.games.daggerheart.importers import beastforms, stat_fields, things
from engine.games.daggerheart.importers.characters import classes, gear
from engine.games.daggerheart.importers.entries import accepted, entry_or_error
from engine.games.daggerheart.importers.features.adversaries import free_name, with_features
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.games.daggerheart.importers.stat_blocks import keys
from engine.games.daggerheart.importers.stat_blocks.listed_features import FEATURES, features_of
from engine.games.daggerheart.importers.things import StatBlock, Thing
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, joined, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.kernel.rolls import Formula

_RANKS = {
    "Specialization": ("specializations", "specialization"),
    "Mastery": ("masteries", "mastery"),
}
_OF_A_STAT_BLOCK = {*keys.STATS, "atk", "tier", "type", "motives_and_tactics"}
_OF_A_SCENE = {"impulses", "impulse", "tone", "potential_adversaries", "potentialadversaries"}


def kind_of(fields: Iterable[str]) -> str | None:
    """What kind of record has these keys."""
    has = set(fields)
    if has & {"hope_feat_name", "hope_feature_name", "suggested_traits"}:
        return keys.CLASS
    if {"domain", "text"} <= has:
        return things.CARD
    if has & {"foundations", "foundation", "foundation_1_name"}:
        return things.SUBCLASS
    if has & {"trait_bonus", "evasion_bonus"} or {"examples", "tier"} <= has:
        return things.BEASTFORM
    if "base_score" in has and "evasion" not in has:
        return keys.ARMOR
    if has & {"burden", "primary_or_secondary"}:
        return keys.WEAPON
    if has & _OF_A_SCENE and "hp" not in has:
        return keys.ENVIRONMENT
    if has & {"difficulty", "atk", "motives_and_tactics"}:
        return keys.ADVERSARY
    if {"roll", "description"} <= has:
        return things.ITEM
    featured = has & {"feats", "feature", "feat_1_name", "feature_1_name"}
    if featured and "description" in has and not has & _OF_A_STAT_BLOCK:
        return things.COMMUNITY
    return keys.ADVERSARY if "feats" in has else None


def entry(pairs: Iterable[tuple[object, Any]], number: int, line: int, kind: str = "") -> Entry:
    """`number` counts the records of the file, to name one that has no name."""
    fields: dict[str, Any] = {}
    repeated = []
    for heading, value in pairs:
        if fields.get(own := keys.key(heading)) in (None, ""):
            fields[own] = value
        elif value not in (None, "", fields[own]):
            repeated.append(own)
    record, kind = Record(fields), kind or kind_of(fields) or keys.ADVERSARY

    def read(name: str) -> Entry:
        if repeated:
            raise InputError(msg("The field `{field}` is given twice.", field=repeated[0]))
        found = _READERS[kind](record, name)
        return remarked(found, keys.left_out(record, kind))

    return entry_or_error(record, read, number, line)


def remarked(found: Entry, remarks: Sequence[Message]) -> Entry:
    """They go wherever the record goes: into a PC's sheet, or through `add`."""
    block, part = found.block, found.part
    if isinstance(block, StatBlock):
        block = evolve(block, remarks=(*block.remarks, *remarks))
    if isinstance(part, gear.Gear):
        part = evolve(part, remarks=[*part.remarks, *remarks])
    return evolve(found, not_understood=(*found.not_understood, *remarks), block=block, part=part)


def _adversary(record: Record, name: str) -> Entry:
    hp = record.need("hp", scalars.integer)
    # The SRD's `attack` is a name, and BeastVault's is the bonus.
    named = "atk" in record.fields or re.match(r"\D{3}", str(record.raw("attack") or "atk"))
    bonus = record.need("atk" if named else "attack", stat_fields.attack_bonus)
    formula, choices, direct = record.need(
        record.first("damage", "weapondamage"), stat_fields.damage
    )
    sheet = AddAdversary(
        name,
        record.need("difficulty", scalars.integer),
        _thresholds(record, hp),
        hp,
        record.need("stress", scalars.integer),
        record.need(record.first("range", "weaponrange"), stat_fields.reach),
        stat_fields.counted(formula),
        attack=0 if isinstance(bonus, Formula) else bonus,
        attack_dice=bonus if isinstance(bonus, Formula) else None,
        types=choices[0] if choices else (stat_fields.PHYSICAL,),
        direct=direct,
    )
    known = record.get(record.first("experience", "experiences", "xp"), stat_fields.experiences, ())
    written = features_of(record, *FEATURES)
    features, others = with_features(sheet, written), list[AddFeature]()
    for types in choices[1:]:
        attack = record.get(
            record.first("weaponname", "attack" if named else "weapon"), scalars.name, name
        )
        own = free_name(
            f"{attack[:150]} ({'/'.join(types)})", (f.name for f in (*features.lines, *others))
        )
        others.append(AddFeature(name, own, standard=True, types=types))
    experiences = [AddExperience(name, *each) for each in known]
    lines = (features.sheet, *experiences, *features.lines, *others)
    block = _block(record, sheet, written, *experiences, *others)
    found = accepted(Entry(name, lines, tuple(features.notices), block=block))
    return remarked(found, [] if choices else [gear.untyped()])


def _thresholds(record: Record, hp: int) -> Thresholds:
    if record.raw("thresholds") is None and record.raw("thresholdmajor") is not None:
        major = record.need("thresholdmajor", stat_fields.threshold)
        return Thresholds(major, record.get("thresholdsevere", stat_fields.threshold, None))
    if hp == 1 and record.raw("thresholds") is None:
        return Thresholds(None, None)
    return record.need("thresholds", stat_fields.thresholds)


def _block(
    record: Record, sheet: AddAdversary | AddEnvironment, written: list[Written], *lines: Command
) -> StatBlock:
    tier = re.search(r"\d", str(record.raw("tier") or ""))
    role = str(record.raw("type") or "").partition("(")[0].strip()
    return StatBlock(sheet, tuple(written), lines, int(tier[0]) if tier else None, role)


def _environment(record: Record, name: str) -> Entry:
    sheet = AddEnvironment(name, record.need("difficulty", stat_fields.difficulty))
    written = features_of(record, *FEATURES)
    features, block = with_features(sheet, written), _block(record, sheet, written)
    found = accepted(Entry(name, (sheet, *features.lines), tuple(features.notices), block=block))
    unknown = msg(
        "Its Difficulty is no number, and is left unknown. `amend environment` gives it one."
    )
    return remarked(found, [unknown] if sheet.difficulty is None else [])


def _card(record: Record, name: str) -> Entry:
    is_book = fold(record.get("type", scalars.text, "")) in ("grimoire", "grimorio")
    features = things.spells(name, record.need("text", _paragraphs), is_book)
    domain, level = record.need("domain", scalars.name), record.get("level", scalars.integer, None)
    return Entry(name, part=Thing(things.CARD, name, features, domain, level))


def _paragraphs(value: Any) -> str:
    return (
        "\n".join(scalars.text(line) for line in value.splitlines())
        if isinstance(value, str)
        else scalars.text(value)
    )


def _subclass(record: Record, name: str) -> Entry:
    features = tuple(features_of(record, "foundations", "foundation", columns="foundation"))
    later = tuple(
        (rank, tuple(features_of(record, *fields, columns=rank.lower())))
        for rank, fields in _RANKS.items()
    )
    trait = record.get("spellcast_trait", stat_fields.trait, None)
    return Entry(name, part=Thing(things.SUBCLASS, name, features, spellcast=trait, later=later))


def _heritage(record: Record, name: str) -> Entry:
    """An ancestry has two features, and a community one."""
    features = tuple(features_of(record, *FEATURES))
    return Entry(
        name, part=Thing(things.ANCESTRY if features[1:] else things.COMMUNITY, name, features)
    )


def _beastform(record: Record, name: str) -> Entry:
    return Entry(name, part=beastforms.beastform(record, name, features_of(record, *FEATURES)))


def _item(record: Record, name: str) -> Entry:
    text = record.need("description", scalars.text)
    return Entry(name, part=Thing(things.ITEM, name, (Written(name, "", text),)))


def _class(record: Record, name: str) -> Entry:
    made = classes.character_class(record, name, features_of(record, "class_feats", "feature"))
    return Entry(name, part=made)


def gear_entry(item: gear.Gear) -> Entry:
    """By itself, gear gives its weapons, and a comment with what it does to a `pc` line."""
    changes: list[object] = [
        joined([Keyword(stat, AddPC), f"{n:+}"], " ") for stat, n in item.changes.items() if n
    ]
    if base := item.thresholds:
        pair = joined([base.major, base.severe], "/")
        changes.append(joined([Keyword("base-thresholds"), pair], " "))
    if item.paired:
        changes.append(msg("primary weapon's damage within Melee {n:+}", n=item.paired))
    if item.grows_with:
        changes.append(msg("damage + {value}", value=Keyword(item.grows_with)))
    comment = [msg("# {name}: {changes}", name=item.name, changes=joined(changes))]
    by_hand = manual_features([item.rest.name] if item.rest else [])
    lines = (*item.weapons, *(comment if changes else ()))
    return Entry(item.name, lines, (*by_hand, *item.notices), part=item)


def _weapon(record: Record, name: str) -> Entry:
    return gear_entry(gear.weapon(record, name, features_of(record, "feature")))


def _armor(record: Record, name: str) -> Entry:
    return gear_entry(gear.armor(record, name, features_of(record, "feature")))


_READERS: dict[str, Callable[[Record, str], Entry]] = {
    keys.ADVERSARY: _adversary,
    keys.ENVIRONMENT: _environment,
    keys.CLASS: _class,
    keys.WEAPON: _weapon,
    keys.ARMOR: _armor,
    things.CARD: _card,
    things.SUBCLASS: _subclass,
    things.COMMUNITY: _heritage,
    things.ITEM: _item,
    things.BEASTFORM: _beastform,
}
