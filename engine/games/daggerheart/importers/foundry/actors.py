"""Actors exported from Foundry VTT's Daggerheart system: adversaries and environments here."""

from functools import partial

from attrs import evolve

from engine.commands.daggerheart import AddAdversary, AddEnvironment, AddExperience, Thresholds
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.characters.gear import untyped
from engine.games.daggerheart.importers.entries import SYSTEM, accepted, entry_or_error
from engine.games.daggerheart.importers.features.adversaries import with_features
from engine.games.daggerheart.importers.foundry import items as parts
from engine.games.daggerheart.importers.foundry.characters import character
from engine.games.daggerheart.importers.foundry.effects import Numbers
from engine.importers import scalars
from engine.importers.document import Document
from engine.importers.record import Record
from engine.importers.result import Entry, Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula


def read(document: Document) -> Imported | None:
    found = [(Record(dict(each.pairs)), each.line) for each in document.records]
    # A chat message has a `system` too, and no name.
    if not any(isinstance(r.raw("system"), dict) and "name" in r.fields for r, _ in found):
        return None
    entries = (
        entry_or_error(record, partial(_actor, record), number, line)
        for number, (record, line) in enumerate(found, 1)
    )
    return Imported(SYSTEM, tuple(entries))


def _actor(actor: Record, name: str) -> Entry:
    kind = actor.need("type", scalars.text)
    read = {"adversary": _adversary, "environment": _environment, "character": character}.get(kind)
    if read is None:
        message = msg(
            'Its `type` is "{kind}". Adversaries, environments and characters can be imported.',
            kind=kind[:80],
        )
        raise InputError(message)
    return accepted(read(actor, name))


def _environment(actor: Record, name: str) -> Entry:
    sheet = AddEnvironment(name, actor.need("system.difficulty", scalars.integer))
    features = with_features(sheet, [parts.feature(item) for item in parts.items(actor)])
    return Entry(name, (sheet, *features.lines), tuple(features.notices))


def _adversary(actor: Record, name: str) -> Entry:
    blow = parts.blow(actor)
    bonus = actor.get("system.attack.roll.bonus", stat_fields.attack_bonus, 0)
    base = AddAdversary(
        name,
        0,
        Thresholds(None, None),
        0,
        0,
        actor.need("system.attack.range", stat_fields.reach),
        stat_fields.counted(blow.formula),
        attack_dice=bonus if isinstance(bonus, Formula) else None,
        types=blow.types or (stat_fields.PHYSICAL,),
        direct=blow.direct,
        hp_marked=actor.get("system.resources.hitPoints.value", scalars.integer, 0),
        stress_marked=actor.get("system.resources.stress.value", scalars.integer, 0),
        horde=_horde(actor, blow),
    )
    items = parts.items(actor)
    written = [parts.feature(item) for item in items]
    features = with_features(base, written)
    sheet = features.sheet
    assert isinstance(sheet, AddAdversary)
    numbers = Numbers(actor)
    numbers.update(
        difficulty=actor.need("system.difficulty", scalars.integer),
        hp=actor.need("system.resources.hitPoints.max", scalars.integer),
        stress=actor.need("system.resources.stress.max", scalars.integer),
        major=actor.get("system.damageThresholds.major", scalars.integer, 0),
        severe=actor.get("system.damageThresholds.severe", scalars.integer, 0),
        attack=0 if isinstance(bonus, Formula) else bonus,
    )
    # Where the text was understood, the effect would say the same a second time.
    by_hand = (i for i, w in zip(items, written, strict=True) if w.name not in features.automatic)
    numbers.apply([actor, *by_hand])
    rolled = sheet.attack_dice
    sheet = evolve(
        sheet,
        difficulty=numbers["difficulty"],
        hp=numbers["hp"],
        stress=numbers["stress"],
        # Foundry stores a threshold that is never reached as 0.
        thresholds=Thresholds(numbers["major"] or None, numbers["severe"] or None),
        attack=0 if rolled else numbers["attack"],
        attack_dice=rolled and evolve(rolled, flat=rolled.flat + numbers["attack"]),
        resist=numbers.guards("resistance", sheet.resist),
        immune=numbers.guards("immunity", sheet.immune),
    )
    remarks = [*features.notices, *numbers.notices(), *blow.remarks]
    remarks += [] if blow.types else [untyped()]
    if actor.raw("system.type") == "minion" and sheet.minion is None:
        remarks.append(msg("It is a minion with no number, so damage never spills over."))
    known = (AddExperience(name, *each) for each in parts.experiences(actor).values())
    return Entry(name, (sheet, *known, *features.lines), tuple(remarks))


def _horde(actor: Record, blow: parts.Blow) -> Formula | None:
    if actor.raw("system.type") != "horde":
        return None
    dice = actor.get("system.typeData.hordeDamage", scalars.dice, None)
    # Older exports keep it as the attack's other value, which is unset while it says `prof`.
    if dice is None and blow.part.raw("valueAlt") is not None:
        other = parts.formula(blow.part, "valueAlt")
        return None if other.count is None else other
    return dice and stat_fields.counted(dice)
