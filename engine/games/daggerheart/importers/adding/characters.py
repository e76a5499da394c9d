"""A whole PC from a class, and the things that one can be given."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from engine.abilities import counters
from engine.abilities.passages import Ability
from engine.abilities.scope import Scope
from engine.commands.abilities import GmCounter
from engine.commands.daggerheart import AddPC, AmendPC
from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers import things
from engine.games.daggerheart.importers.adding import forms
from engine.games.daggerheart.importers.adding import reading as readings
from engine.games.daggerheart.importers.adding.giving import Giving, Lines
from engine.games.daggerheart.importers.adding.reading import Reading
from engine.games.daggerheart.importers.characters import classes
from engine.games.daggerheart.importers.characters.classes import PC_PAYS, CharacterClass
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.features.feature_text import Written, manual
from engine.games.daggerheart.importers.features.remarks import applied_in_part, manual_features
from engine.games.daggerheart.importers.things import Thing
from engine.games.daggerheart.mechanics import MANUAL, Mechanic, key
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import statistic
from engine.importers.adding import Shelves
from engine.importers.result import Entry, titled
from engine.kernel.errors import InputError
from engine.kernel.messages import all_of, msg
from engine.script.tokens import quote
from engine.state.daggerheart import PC

_GROUPS = {things.CARD: "cards", things.ITEM: "gear"}
#: An armor's ability is marked as a card of this domain, so that the next armor can end it.
_WORN, _TAKEN_OFF = "worn armor", "armor taken off"
_STATS = {"armor": "armor-slots"}
Gift = Thing | Gear


def is_gift(entry: Entry) -> bool:
    return isinstance(entry.part, Thing | Gear)


def _parts_of(part: object) -> Iterator[tuple[str, Thing]]:
    """What can be named apart from its record: a subclass's ranks, and each feature or spell."""
    if isinstance(part, CharacterClass):
        part = Thing("class", part.name, part.features)
    if isinstance(part, Thing) and part.kind != things.BEASTFORM:
        ranks = (("Foundation", part.features), *part.later) if part.later else ()
        yield from ((f"{part.name} {rank}", evolve(part, features=own)) for rank, own in ranks)
        for feature in (*part.features, *(each for _, own in part.later for each in own)):
            yield feature.name, evolve(part, features=(feature,))


def find_gift(shelves: Shelves, name: str) -> Gift:
    if shelves.named(name, is_gift):
        entry = shelves.find(name, is_gift).entry
        _remark(shelves, entry)
        return entry.part  # type: ignore[return-value]
    parts = [each for shelved in shelves.everything() for each in _parts_of(shelved.entry.part)]
    found = {thing.name: thing for own, thing in reversed(parts) if key(own) == key(name)}
    if len(found) > 1:
        message = msg('"{name}" is a feature of {names}.', name=name, names=all_of(found))
        raise InputError(message, msg("Name the one that it comes with."))
    if not found and shelves.named(name):
        raise InputError(msg("{name} is not something that a PC can be given.", name=name))
    if not found:
        known = [each.entry.name for each in shelves.everything(is_gift)]
        raise shelves.missing(name, [*known, *(own for own, _ in parts)])
    (gift,) = found.values()
    _remark(shelves, shelves.named(gift.name, lambda entry: bool(entry.part))[0].entry)
    return gift


def _remark(shelves: Shelves, entry: Entry) -> None:
    said = entry.part.remarks if isinstance(entry.part, Gear) else entry.not_understood
    shelves.remarks += [titled(entry, each) for each in said]


def read_gift(gift: Gift | CharacterClass) -> list[Reading]:
    if isinstance(gift, Gear):
        if not (gift.feature and gift.rest):
            return []
        return [readings.read("gear", gift.name, gift.feature)]
    group = _GROUPS.get(gift.kind, "features") if isinstance(gift, Thing) else "features"
    return [readings.read(group, gift.name, feature) for feature in gift.features]


def build(
    giving: Giving,
    made: CharacterClass,
    who: str,
    level: int,
    gifts: Sequence[Gift],
    given: Mapping[str, Any],
) -> Lines:
    """The sheet has the armor's own numbers. All else that changes it is an ability, for `why`."""
    if not any(isinstance(gift, Gear) for gift in gifts):
        suggested = _suggested(giving.shelves, made, gifts)
        gifts, names = [*gifts, *suggested], all_of(each.name for each in suggested)
        if suggested:
            giving.say(who, msg("Its gear is the class's suggestion: {names}.", names=names))
    gear = [gift for gift in gifts if isinstance(gift, Gear)]
    worn = [
        Gear(g.name, thresholds=g.thresholds, changes=Counter(armor=g.score), hands=g.hands)
        for g in gear
    ]
    entry = classes.build(evolve(made, features=()), level, worn, given)
    giving.say(who, *entry.not_understood)
    if not any(each.weapons for each in gear):
        giving.say(who, msg("It has no weapon, since `with` names none."))
    if not any(each.thresholds for each in gear) and not _goes_bare(gifts):
        giving.say(who, msg("It has no armor, since `with` names none."))
    sheet = entry.lines[0]
    assert isinstance(sheet, AddPC)
    casting = (gift.spellcast for gift in gifts if isinstance(gift, Thing) and gift.spellcast)
    yield evolve(
        sheet,
        name=who,
        spellcast=sheet.spellcast or next(casting, None) or _shared_trait(giving, made),
    )
    gifts = sorted(
        gifts, key=lambda gift: (not isinstance(gift, Gear), getattr(gift, "secondary", False))
    )
    for gift in (Thing("class", made.name, made.features), *gifts):
        yield from features(giving, who, gift)
    yield from forms.abilities(giving, who, [Thing("class", made.name, made.features)])
    yield from as_given(giving, who, given)


def _suggested(shelves: Shelves, made: CharacterClass, gifts: Sequence[Gift]) -> list[Gift]:
    found = [find_gift(shelves, name) for name in made.gear if shelves.named(name, is_gift)]
    return [e for e in found if not (getattr(e, "thresholds", None) and _goes_bare(gifts))]


def _goes_bare(gifts: Sequence[Gift]) -> bool:
    """Whether one of them works only without armor."""
    declared = (each.mechanic for gift in gifts for each in read_gift(gift))
    return any(each and "not self wears armor" in each.does for each in declared)


def _shared_trait(giving: Giving, made: CharacterClass) -> str | None:
    """With no subclass named, the Spellcast trait is still known if they all have the same."""
    found = (giving.shelves.named(name, is_gift)[:1] for name in made.subclasses)
    traits = {getattr(own[0].entry.part, "spellcast", None) if own else None for own in found}
    return traits.pop() if len(traits) == 1 else None


def as_given(giving: Giving, who: str, given: Mapping[str, Any]) -> Lines:
    """A number on the line is the one on the player's sheet, which has its bonuses in it."""
    for names in (TRAITS, ("evasion", "hp", "stress", "proficiency")):
        state = giving.now()
        over = {
            name: (statistic(state, who, name).value or 0) - given[name]
            for name in names
            if name in given
        }
        if own := {name: given[name] - more for name, more in over.items() if more}:
            yield AmendPC(who, **own)
    for ability in MACHINE.abilities(giving.now(), who) if given else ():
        yield from _refilled(giving, who, ability)


def _refilled(giving: Giving, who: str, ability: Ability) -> Lines:
    """Tokens that were counted before the sheet had its final numbers."""
    if ability.holds:
        state = giving.now()
        count = Scope(MACHINE, state, who, who, ability.name).count(ability.holds["start"])
        if (
            count != counters.counter(state, who, ability.name).count
            and "most" not in ability.holds
        ):
            yield GmCounter(who, ability.name, count)


def give(giving: Giving, who: str, gift: Gift) -> Lines:
    """To someone who is in the fight already."""
    sheet = giving.now().sheets[who]
    if isinstance(gift, Gear) and gift.thresholds:
        if sheet.kind != PC:
            raise InputError(msg("{who} is not a PC, and this is for PCs only.", who=who))
        yield from _taken_off(giving, who)
        yield AmendPC(who, armor=gift.score, base_thresholds=gift.thresholds)
    if isinstance(gift, Gear) and gift.weapons and sheet.kind == PC and sheet.weapons:
        names = all_of(each.name for each in sheet.weapons)
        giving.say(gift.name, msg("{who} keeps {names}, with any features.", who=who, names=names))
    if isinstance(gift, Thing) and gift.spellcast and sheet.kind == PC and not sheet.spellcast:
        yield AmendPC(who, spellcast=gift.spellcast)
    yield from features(giving, who, gift)


def _taken_off(giving: Giving, who: str) -> Lines:
    for ability in list(MACHINE.abilities(giving.now(), who)):
        for line in ability.whole.items:
            if line.op == "card" and line.word("domain") == _WORN:
                own = f"card {quote(line.word('name'))} of {quote(_TAKEN_OFF)}"
                yield f"amend ability {quote(who)} {quote(ability.name)}: {own}"


def features(giving: Giving, who: str, gift: Gift) -> Lines:
    by_hand, more = [], list[str]()
    if isinstance(gift, Gear):
        for weapon in gift.weapons:
            yield evolve(weapon, owner=who, name=giving.free(who, weapon.name))
        more = list(_plain_changes(gift))
        more += [f"card {quote(gift.name)} of {quote(_WORN)}"] * bool(
            gift.thresholds and gift.feature
        )
        # What `import` applies only in part, the ability finishes.
        in_part = applied_in_part("").template
        giving.say(gift.name, *(each for each in gift.remarks if each.template != in_part))
    elif gift.kind == things.CARD:
        more = [f"card {quote(gift.name)} of {quote(gift.domain)}"]
    read = read_gift(gift)
    if isinstance(gift, Gear) and gift.feature and not read:
        read = [
            Reading(gift.feature, Mechanic("gear", (gift.name,), gift.feature.name, story=True))
        ]
    for each in read:
        name, mechanic = each.feature.name, each.mechanic
        giving.say(gift.name, *each.notices)
        mechanic = mechanic and forms.with_choice(giving, who, mechanic)
        if (held := MACHINE.ability(giving.now(), who, name)) and isinstance(gift, Thing):
            yield from _again(giving, who, gift, held, mechanic)
        elif mechanic and mechanic.status != MANUAL:
            yield from giving.ability(who, gift.name, name, mechanic, more)
        else:
            by_hand.append(name)
            yield from _by_hand(giving, who, gift, each.feature, more)
    giving.say(gift.name, *manual_features(by_hand))


def _again(
    giving: Giving, who: str, gift: Thing, held: Ability, mechanic: Mechanic | None
) -> Lines:
    """A second potion is one more token. Features of two records may share a name."""
    if gift.kind == things.ITEM and held.holds:
        yield GmCounter(who, held.name, counters.counter(giving.now(), who, held.name).count + 1)
        return
    if mechanic is None or giving.has(who, held, mechanic.body(who, gift.name)):
        raise InputError(msg("{who} has {name} already.", who=who, name=held.name))
    more = [f"card {quote(gift.name)} of {quote(gift.domain)}"] * (gift.kind == things.CARD)
    yield from giving.ability(who, gift.name, f"{held.name} ({gift.name})", mechanic, more)


def _by_hand(giving: Giving, who: str, gift: Gift, feature: Written, more: Sequence[str]) -> Lines:
    """It has its cost and its limit. What counts by itself goes under another name."""
    feature = evolve(feature, name=giving.free(who, feature.name))
    is_pc = giving.now().sheets[who].kind == PC
    line, doubts = manual(who, feature, PC_PAYS if is_pc else ("stress",))
    giving.say(gift.name, *doubts)
    yield line
    if more:
        yield from giving.ability(
            who, gift.name, f"{feature.name} (held)", Mechanic("", (), ""), more
        )


def _plain_changes(gear: Gear) -> Iterator[str]:
    changes = Counter(gear.changes)
    changes["armor"] -= gear.score
    for stat, amount in changes.items():
        if amount:
            yield f"{'raise' if amount > 0 else 'lower'} {_STATS.get(stat, stat)} by {abs(amount)}"
    own = " or ".join(f"with {quote(weapon.name)}" for weapon in gear.weapons)
    if gear.grows_with:
        yield f"when rolls-damage if {own}: add-damage {gear.grows_with}"
    if gear.paired:
        near = "(melee or not target beyond melee)"
        yield f"when rolls-damage if weapon and not ({own}) and {near}: add-damage {gear.paired}"
