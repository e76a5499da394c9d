"""Records exported from Foundry VTT's Daggerheart system: adversaries and environments here."""

from collections import Counter
from functools import partial

from attrs import evolve

from engine.commands.daggerheart import AddAdversary, AddEnvironment, AddExperience, Thresholds
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.adding.reading import read_block
from engine.games.daggerheart.importers.characters.gear import Gear, untyped
from engine.games.daggerheart.importers.entries import SYSTEM, accepted, entry_or_error
from engine.games.daggerheart.importers.features.adversaries import with_features
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.games.daggerheart.importers.features.remarks import manual_features
from engine.games.daggerheart.importers.foundry import abilities, changes, gifts, texts, unread
from engine.games.daggerheart.importers.foundry import items as parts
from engine.games.daggerheart.importers.foundry.characters import character
from engine.games.daggerheart.importers.foundry.effects import Numbers, guards
from engine.games.daggerheart.importers.things import Character, StatBlock
from engine.games.daggerheart.mechanics import AUTOMATIC
from engine.importers import scalars
from engine.importers.document import Document
from engine.importers.record import Record
from engine.importers.result import Entry, Imported, completed
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command
from engine.kernel.rolls import Formula


def read(document: Document) -> Imported | None:
    found = [(Record(dict(each.pairs)), each.line) for each in document.records]
    # A pack keeps its folders beside its records.
    if found and all(str(r.raw("_key")).startswith("!folders!") for r, _ in found):
        return Imported(SYSTEM, ())
    # A chat message has a `system` too, and no name.
    if not any(isinstance(r.fields.get("system"), dict) and "name" in r.fields for r, _ in found):
        return None
    entries = (
        entry_or_error(record, partial(_actor, record), number, line)
        for number, (record, line) in enumerate(found, 1)
    )
    return completed([Imported(SYSTEM, tuple(entries))])[0]


def _actor(actor: Record, name: str) -> Entry:
    kind = actor.need("type", scalars.text)
    actor = Record({**actor.fields, "type": kind})
    read = {"adversary": _adversary, "environment": _environment, "character": character}.get(kind)
    if kind in (*gifts.KINDS, *gifts.GRANTERS, "weapon", "armor"):
        entry = gifts.by_itself(actor, name)
    elif read:
        entry = accepted(read(actor, name))
    else:
        raise InputError(msg('Its `type` is "{kind}", which is not read.', kind=kind[:80]))
    return _remarked(entry, unread.notices(actor))


def _remarked(entry: Entry, remarks: list[Message]) -> Entry:
    """For `import` and for `add`."""
    block, part = entry.block, entry.part
    if isinstance(block, StatBlock | Character):
        block = evolve(block, remarks=(*block.remarks, *remarks))
    if isinstance(part, Gear):
        part = evolve(part, remarks=[*part.remarks, *remarks])
    return evolve(entry, not_understood=(*entry.not_understood, *remarks), block=block, part=part)


def _difficulty(actor: Record) -> tuple[int | None, list[Message]]:
    """The packs store one that is "Special" as 0."""
    said = actor.raw("system.difficulty")
    is_word = isinstance(said, str) and not any(map(str.isdigit, said))
    if found := not is_word and actor.get("system.difficulty", scalars.integer, 0):
        return found, []
    return None, [msg("It has no number for its Difficulty, so a roll against it needs one.")]


def _environment(actor: Record, name: str) -> Entry:
    difficulty, remarks = _difficulty(actor)
    sheet, items = AddEnvironment(name, difficulty), parts.items(actor)
    written = [parts.feature(item) for item in items]
    features = with_features(sheet, written)
    block = _block(actor, sheet, written, (), abilities.Covered(changes.ADVERSARYS), items)
    doubts = _cost_doubts(items, written, features.automatic)
    return Entry(
        name,
        (sheet, *features.lines),
        (*features.notices, *remarks, *doubts),
        block=evolve(block, remarks=(*remarks, *block.remarks)),
    )


def _adversary(actor: Record, name: str) -> Entry:
    blow = parts.blow(actor)
    bonus = actor.get("system.attack.roll.bonus", stat_fields.attack_bonus, 0)
    formula, horde = stat_fields.counted(blow.formula), _horde(actor, blow)
    difficulty, remarks = actor.need("system.difficulty", scalars.integer), list[Message]()
    if actor.raw("system.attack.range") is None:
        field = "system.attack.range"
        remarks.append(msg("The field `{field}` is missing, and is taken as Melee.", field=field))
    base = AddAdversary(
        name,
        difficulty,
        Thresholds(None, None),
        0,
        0,
        actor.get("system.attack.range", stat_fields.reach, "melee"),
        formula,
        attack_dice=bonus if isinstance(bonus, Formula) else None,
        types=blow.types or (stat_fields.PHYSICAL,),
        direct=blow.direct,
        hp_marked=actor.get("system.resources.hitPoints.value", scalars.integer, 0),
        stress_marked=actor.get("system.resources.stress.value", scalars.integer, 0),
        horde=horde,
    )
    items = parts.items(actor)
    shown = {"system.attack.damageFormula": texts.dice(formula)}
    shown |= {"system.attack.altDamageFormula": texts.dice(horde)} if horde else {}
    written = [evolve(f, text=texts.looked_up(f.text, shown)) for f in map(parts.feature, items)]
    features = with_features(base, written)
    assert isinstance(features.sheet, AddAdversary)
    numbers = Numbers(actor)
    # Where a feature rolls the modifier, the stored one only stands in for those dice.
    rolled = features.sheet.attack_dice
    base = evolve(base, attack_dice=rolled)
    numbers.update(
        difficulty=difficulty,
        hp=actor.need("system.resources.hitPoints.max", scalars.integer),
        stress=actor.need("system.resources.stress.max", scalars.integer),
        major=actor.get("system.damageThresholds.major", scalars.integer, 0),
        severe=actor.get("system.damageThresholds.severe", scalars.integer, 0),
        attack=0 if rolled or isinstance(bonus, Formula) else bonus,
    )
    stored = _numbered(base, numbers)
    # Where the text was understood, the effect would say the same a second time.
    pairs = [
        (i, w) for i, w in zip(items, written, strict=True) if w.name not in features.automatic
    ]
    numbers.apply([actor, *(item for item, _ in pairs)])
    counted = {
        feature.name
        for item, feature in pairs
        if numbers.says_all_of(item) and abilities.is_all_effect(feature, item)
    }
    remarks += [*blow.remarks, *([] if blow.types else [untyped()])]
    if actor.raw("system.type") == "minion" and features.sheet.minion is None:
        remarks.append(msg("It is a minion with no number, so damage never spills over."))
    known = tuple(AddExperience(name, *each) for each in parts.experiences(actor).values())
    covered = abilities.Covered(changes.ADVERSARYS)
    block = _block(actor, stored, written, known, covered, items)
    block = evolve(
        block,
        sheet=_numbered(base, numbers.without(covered)),
        remarks=(*numbers.notices(covered), *remarks, *block.remarks),
    )
    notices = (
        *manual_features([each for each in features.manual if each not in counted]),
        *features.remarks,
        *numbers.notices(),
        *remarks,
        *_cost_doubts(items, written, features.automatic),
    )
    lines = (_numbered(features.sheet, numbers), *known, *features.lines)
    return Entry(name, lines, notices, block=block)


def _numbered(sheet: AddAdversary, numbers: Counter[str]) -> AddAdversary:
    rolled = sheet.attack_dice
    return evolve(
        sheet,
        difficulty=numbers["difficulty"],
        hp=numbers["hp"],
        stress=numbers["stress"],
        # Foundry stores a threshold that is never reached as 0.
        thresholds=Thresholds(numbers["major"] or None, numbers["severe"] or None),
        attack=0 if rolled else numbers["attack"],
        attack_dice=rolled and evolve(rolled, flat=rolled.flat + numbers["attack"]),
        resist=guards(numbers, "resistance", sheet.resist),
        immune=guards(numbers, "immunity", sheet.immune),
    )


def _block(
    actor: Record,
    sheet: AddAdversary | AddEnvironment,
    written: list[Written],
    lines: tuple[Command, ...],
    covered: abilities.Covered,
    items: list[Record],
) -> StatBlock:
    """Only a feature that nothing else plays is given the lines of its actions and effects."""
    shown = {"name": sheet.name}
    written = [evolve(f, text=texts.with_rolls(texts.looked_up(f.text, shown))) for f in written]
    group = "adversaries" if isinstance(sheet, AddAdversary) else "environments"
    written = [abilities.with_heading(group, sheet.name, each) for each in written]
    tier = said if isinstance(said := actor.raw("system.tier"), int) else None
    role = actor.get("system.type", scalars.text, "").title()
    block = StatBlock(sheet, tuple(written), lines, tier, role)
    read = read_block(block)
    declared = {each.feature: each.mechanic for each in read.readings}
    by_text = [each.name for each in read.listed if each.status == AUTOMATIC]
    by_text += (feature.name for feature in declared)
    # Lines of its own would hide that a block is a published one in translation.
    is_open = isinstance(sheet, AddAdversary) and not read.names
    features = []
    for item, feature in zip(items, written, strict=True):
        mechanic = declared.get(feature)
        if is_open and feature.name not in by_text:
            feature = abilities.with_lines(feature, item, parts.actions(item), sheet.name)
        covered.note(item, feature, mechanic)
        features.append(feature)
    doubts = _cost_doubts(items, written, by_text)
    return evolve(block, features=tuple(features), remarks=tuple(doubts))


def _cost_doubts(items: list[Record], written: list[Written], by_text: list[str]) -> list[Message]:
    return [
        doubt
        for item, feature in zip(items, written, strict=True)
        for doubt in abilities.cost_doubts(feature, parts.actions(item), feature.name in by_text)
    ]


def _horde(actor: Record, blow: parts.Blow) -> Formula | None:
    if actor.raw("system.type") != "horde":
        return None
    dice = actor.get("system.typeData.hordeDamage", scalars.dice, None)
    # Older exports keep it as the attack's other value, which is unset while it says `prof`.
    if dice is None and blow.part.raw("valueAlt") is not None:
        other = parts.formula(blow.part, "valueAlt")
        return None if other.count is None else other
    return dice and stat_fields.counted(dice)
