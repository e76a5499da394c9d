"""A flat record, as the SRD's files and the Obsidian plugins have it -> an entry."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve

from engine.catalogue import meanings
from engine.commands.daggerheart import (
    AddAdversary,
    AddEnvironment,
    AddExperience,
    AddFeature,
    AddPC,
    Limit,
    Thresholds,
)
from engine.games.daggerheart.importers import beastforms, stat_fields, things
from engine.games.daggerheart.importers.characters import classes, gear
from engine.games.daggerheart.importers.entries import accepted, entry_or_error
from engine.games.daggerheart.importers.features.adversaries import free_name, with_features
from engine.games.daggerheart.importers.features.feature_text import Written, written
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.games.daggerheart.importers.things import StatBlock, Thing
from engine.importers import scalars
from engine.importers.record import Record
from engine.importers.result import Entry
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, all_of, joined, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.kernel.rolls import Formula

#: Prose, labels and the plugins' own settings: nothing that a fight computes with.
_PROSE = [
    "tier",
    "type",
    "description",
    "desc",
    "motives_and_tactics",
    "motives",
    "tone",
    "impulses",
    "adversaries",
    "potential_adversaries",
    "flavor",
    "examples",
    "weapon",
    "attack",
    "physical_or_magical",
    "domain_1",
    "domain_2",
    "subclass_1",
    "subclass_2",
    "items",
    "backgrounds",
    "connections",
    "background",
    "connection",
    "note",
    "roll",
    "recall",
    "layout",
    "source",
    "statblock",
    "creature",
    "tags",
    "aliases",
    "cssclasses",
    "id",
    "image",
    "columns",
    "forcecolumns",
    "dice",
    "tipo",
    "descricao",
    "patamar",
    "motivos_e_taticas",
]
_STATS = ("difficulty", "thresholds", "hp", "stress", "attack", "range", "damage", "experience")
_OF_A_HERITAGE = {"name", "description", "note", "feats", "feature"}
_RANKS = {
    "Specialization": ("specializations", "specialization"),
    "Mastery": ("masteries", "mastery"),
}
_NUMBERED = re.compile(r"(?:class_)?feat(?:ure)?_(\d{1,3})_(name|text)")
_FEATURES = ("feats", "features", "feature")
_NUMBERED_PROSE = re.compile(r"(?:background|connection)_\d+(?:_question)?")


def key(heading: object) -> str:
    """`Motives and Tactics` is `motives_and_tactics`, and `Dificuldade` is `difficulty`."""
    found = re.sub(r"\W+", "_", fold(str(heading))).strip("_")
    english = meanings().get(found, frozenset()).intersection(_STATS)
    return next(iter(english), {"nome": "name", "hit_points": "hp", "atq": "atk"}.get(found, found))


def reader_for(keys: Iterable[str]) -> Callable[[Record, str], Entry] | None:
    """What kind of record has these keys."""
    has = set(keys)
    if has & {"hope_feat_name", "hope_feature_name", "suggested_traits"}:
        return _class
    if {"domain", "text"} <= has:
        return _card
    if has & {"foundations", "foundation"}:
        return _subclass
    if has & {"trait_bonus", "evasion_bonus"} or {"examples", "tier"} <= has:
        return _beastform
    if {"roll", "description"} <= has:
        return _item
    if has & {"feats", "feature"} and "description" in has and has <= _OF_A_HERITAGE:
        return _heritage
    if "base_score" in has and "evasion" not in has:
        return lambda record, name: gear_entry(
            gear.armor(record, name, _features(record, "feature"))
        )
    if has & {"burden", "primary_or_secondary"}:
        return lambda record, name: gear_entry(
            gear.weapon(record, name, _features(record, "feature"))
        )
    if has & {"impulses", "tone", "potential_adversaries"} and "hp" not in has:
        return _environment
    return _adversary if has & {"difficulty", "atk", "motives_and_tactics", "feats"} else None


def entry(pairs: Iterable[tuple[object, Any]], number: int, line: int) -> Entry:
    """`number` counts the records of the file, to name one that has no name."""
    fields: dict[str, Any] = {}
    repeated = []
    for heading, value in pairs:
        if fields.get(own := key(heading)) in (None, ""):
            fields[own] = value
        elif value not in (None, "", fields[own]):
            repeated.append(own)
    record = Record(fields)

    def read(name: str) -> Entry:
        if repeated:
            raise InputError(msg("The field `{field}` is given twice.", field=repeated[0]))
        found = (reader_for(fields) or _adversary)(record, name)
        unread = [field for field in record.unread(_PROSE) if not _NUMBERED_PROSE.fullmatch(field)]
        block = found.block
        if isinstance(block, StatBlock):
            block = evolve(block, remarks=(*block.remarks, *_left_out(unread)))
        return evolve(
            found, not_understood=(*found.not_understood, *_left_out(unread)), block=block
        )

    return entry_or_error(record, read, number, line)


def _left_out(fields: list[str]) -> list[Message]:
    shown = all_of(f"`{field[:80]}`" for field in fields[:40])
    return [msg("These fields are left out: {names}.", names=shown)] if fields else []


def _features(record: Record, *fields: str) -> list[Written]:
    found = []
    for field in fields:
        for each in record.each(field).values():
            text = each.get(each.first("text", "desc", "description"), scalars.text, "")
            # A template's empty feature is none.
            if text or each.raw("name"):
                kind = each.get("type", scalars.text, "")
                feature = written(each.need("name", scalars.name), kind, text)
                uses = each.get("uses", scalars.integer, 0)
                more = feature.more or each.get("countdown", scalars.text, "")
                found.append(evolve(feature, uses=Limit(uses) if uses else None, more=more))
    columns = sorted(filter(None, map(_NUMBERED.fullmatch, record.fields)), key=lambda c: int(c[1]))
    for stem in dict.fromkeys(column[0].removesuffix(column[2]) for column in columns):
        text = record.get(f"{stem}text", scalars.text, "")
        if text or record.raw(f"{stem}name"):
            found.append(written(record.need(f"{stem}name", scalars.name), "", text))
    if len(found) > limits.HELD:
        raise InputError(msg("A record has at most {most} features.", most=limits.HELD))
    return found


def _adversary(record: Record, name: str) -> Entry:
    hp = record.need("hp", scalars.integer)
    # The SRD's `attack` is a name, and BeastVault's is the bonus.
    named = "atk" in record.fields or re.match(r"\D{3}", str(record.raw("attack") or "atk"))
    bonus = record.need("atk" if named else "attack", stat_fields.attack_bonus)
    formula, choices, direct = record.need("damage", stat_fields.damage)
    blank = hp == 1 and record.raw("thresholds") is None
    sheet = AddAdversary(
        name,
        record.need("difficulty", scalars.integer),
        Thresholds(None, None) if blank else record.need("thresholds", stat_fields.thresholds),
        hp,
        record.need("stress", scalars.integer),
        record.need("range", stat_fields.reach),
        stat_fields.counted(formula),
        attack=0 if isinstance(bonus, Formula) else bonus,
        attack_dice=bonus if isinstance(bonus, Formula) else None,
        types=choices[0] if choices else (stat_fields.PHYSICAL,),
        direct=direct,
    )
    known = record.get(record.first("experience", "experiences", "xp"), stat_fields.experiences, ())
    written = _features(record, *_FEATURES)
    features, others = with_features(sheet, written), list[AddFeature]()
    for types in choices[1:]:
        attack = record.get("attack" if named else "weapon", scalars.name, name)
        own = free_name(
            f"{attack[:150]} ({'/'.join(types)})", (f.name for f in (*features.lines, *others))
        )
        others.append(AddFeature(name, own, standard=True, types=types))
    experiences = [AddExperience(name, *each) for each in known]
    lines = (features.sheet, *experiences, *features.lines, *others)
    notices = (*features.notices, *([] if choices else [gear.untyped()]))
    return accepted(
        Entry(name, lines, notices, block=_block(record, sheet, written, *experiences, *others))
    )


def _block(
    record: Record, sheet: AddAdversary | AddEnvironment, written: list[Written], *lines: Command
) -> StatBlock:
    tier = re.search(r"\d", str(record.raw("tier") or ""))
    role = str(record.raw("type") or "").partition("(")[0].strip()
    return StatBlock(sheet, tuple(written), lines, int(tier[0]) if tier else None, role)


def _environment(record: Record, name: str) -> Entry:
    sheet = AddEnvironment(name, record.need("difficulty", scalars.integer))
    written = _features(record, *_FEATURES)
    features, block = with_features(sheet, written), _block(record, sheet, written)
    return accepted(Entry(name, (sheet, *features.lines), tuple(features.notices), block=block))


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
    features = tuple(_features(record, "foundations", "foundation"))
    later = tuple((rank, tuple(_features(record, *fields))) for rank, fields in _RANKS.items())
    trait = record.get("spellcast_trait", stat_fields.trait, None)
    return Entry(name, part=Thing(things.SUBCLASS, name, features, spellcast=trait, later=later))


def _heritage(record: Record, name: str) -> Entry:
    """An ancestry has two features, and a community one."""
    features = tuple(_features(record, *_FEATURES))
    return Entry(
        name, part=Thing(things.ANCESTRY if features[1:] else things.COMMUNITY, name, features)
    )


def _beastform(record: Record, name: str) -> Entry:
    return Entry(name, part=beastforms.beastform(record, name, _features(record, *_FEATURES)))


def _item(record: Record, name: str) -> Entry:
    text = record.need("description", scalars.text)
    return Entry(name, part=Thing(things.ITEM, name, (Written(name, "", text),)))


def _class(record: Record, name: str) -> Entry:
    made = classes.character_class(record, name, _features(record, "class_feats", "feature"))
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
    return Entry(item.name, lines, (*by_hand, *item.remarks), part=item)
