"""Sentences for sheets and positions."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from engine.commands.daggerheart.sheets import TRAITS
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.ranges import squares_between
from engine.games.daggerheart.rules.statistics import LABELS, as_declared, numbers_of, statistic
from engine.games.daggerheart.story.words import tells, term, types
from engine.kernel.messages import Keyword, Prose, all_of, joined, msg, to_type
from engine.kernel.unknowns import UNKNOWN
from engine.narration.phrases import MAJOR, Said, Typed, sentences, with_abilities
from engine.reducers.daggerheart import reduces
from engine.state.daggerheart import PARTY, PC, RESERVE, Combat


def _attack(weapon: ev.Weapon) -> object:
    return joined(
        filter(
            None,
            [
                term(weapon.trait),
                term(weapon.reach),
                sentences(
                    weapon.formula or msg("dice unknown"), types(weapon.types, weapon.direct)
                ),
                weapon.bonus and msg("{n:+} to hit", n=weapon.bonus),
                weapon.drop_lowest and msg("an extra die, lowest dropped"),
            ],
        )
    )


def _tracks(e: ev.PCJoined | ev.AdversaryJoined) -> list[object]:
    return [
        msg("thresholds {major}/{severe}", major=e.major, severe=e.severe) if e.major else None,
        msg("{n} of {most} HP marked", n=e.hp_marked, most=e.hp),
        msg("{n} of {most} Stress marked", n=e.stress_marked, most=e.stress),
        *_guards(e).values(),
    ]


def _guards(e: ev.PCJoined | ev.AdversaryJoined | ev.PartialSheet) -> dict[str, object]:
    return {
        "resist": e.resist and msg("resists {types}", types=types(e.resist)),
        "immune": e.immune and msg("immune to {types}", types=types(e.immune)),
    }


def _keywords(e: ev.AdversaryJoined | ev.PartialSheet) -> dict[str, object]:
    return {
        "minion": e.minion and msg("Minion {n}", n=e.minion),
        "horde": e.horde and msg("Horde {dice}", dice=e.horde),
        "relentless": e.relentless > 1 and msg("Relentless {n}", n=e.relentless),
        "momentum": e.momentum and msg("Momentum"),
        "slow": e.slow and msg("Slow"),
    }


@tells(ev.PCJoined)
def pc_joined(e: ev.PCJoined, _: Combat) -> object:
    facts = [
        msg("Evasion {n}", n=e.evasion),
        *_tracks(e),
        e.armor and msg("{n} of {most} Armor Slots marked", n=e.armor_marked, most=e.armor),
        msg("{n} Hope", n=e.hope),
        e.scars and msg("{n} {n:scar|scars}", n=e.scars),
        e.proficiency != 1 and msg("Proficiency {n}", n=e.proficiency),
        *(sentences(term(t.kind), f"{t.value:+}") for t in e.traits if t.value),
    ]
    return msg(
        "{who} joins, at level {level}: {facts}.",
        who=e.who,
        level=e.level,
        facts=joined(filter(None, facts)),
    )


def _unless_summoned(tell: Callable[[Any, Combat], object]) -> Callable[[Any, Combat], object]:
    """A copy's sheet was told with its original's."""
    return lambda e, state: None if e.rule == "dh.summon" else tell(e, state)


@tells(ev.AdversaryJoined)
@_unless_summoned
def adversary_joined(e: ev.AdversaryJoined, _: Combat) -> object:
    bonus = f"+{e.attack_dice}" if e.attack_dice else f"{e.attack:+}"
    facts = [
        msg("Difficulty {n}", n=e.difficulty),
        *_tracks(e),
        msg("attack {bonus} ({attack})", bonus=bonus, attack=_attack(e.weapon)),
        *_keywords(e).values(),
    ]
    if e.in_reserve:
        return msg("{who} waits in reserve: {facts}.", who=e.who, facts=joined(filter(None, facts)))
    return msg("{who} appears: {facts}.", who=e.who, facts=joined(filter(None, facts)))


def _known(sheet: ev.PartialSheet) -> dict[str, object]:
    """Each thing that is known of it, in words."""
    numbers = numbers_of(sheet)
    facts: dict[str, object] = {}
    for name, value in numbers.items():
        if name in ("major", "base-major"):
            label = Prose(name.replace("major", "thresholds"))
            facts[name] = joined(
                [label, joined([value, numbers[name.replace("major", "severe")]], "/")], " "
            )
        elif name in LABELS and name != "severe" and not (name == "attack" and sheet.attack_dice):
            signed = name in TRAITS or name == "attack"
            facts[name] = joined([LABELS[name], f"{value:+}" if signed else value], " ")
        elif name.endswith("-die") and value != 12:
            facts[name] = joined([Prose(name), f"d{value}"], " ")
    weapon = sheet.weapon
    return facts | {
        "spellcast": sheet.spellcast and sentences(term("spellcast"), term(sheet.spellcast)),
        "attack-dice": sheet.attack_dice and sentences(LABELS["attack"], f"+{sheet.attack_dice}"),
        "weapon": weapon and (weapon.reach or weapon.formula or weapon.types) and _attack(weapon),
        **_guards(sheet),
        **_keywords(sheet),
    }


@tells(ev.PartialSheetJoined)
@_unless_summoned
def partial_sheet_joined(e: ev.PartialSheetJoined, _: Combat) -> object:
    facts = [
        *_known(e.sheet).values(),
        e.hp_marked and msg("{n} HP marked", n=e.hp_marked),
        e.stress_marked and msg("{n} Stress marked", n=e.stress_marked),
        e.armor_marked and msg("{n} {n:Armor Slot|Armor Slots} marked", n=e.armor_marked),
        e.kind == PC and msg("{n} Hope", n=e.hope),
        e.scars and msg("{n} {n:scar|scars}", n=e.scars),
    ]
    opening = {
        PC: msg("{who} joins.", who=e.who),
        RESERVE: msg("{who} waits in reserve.", who=e.who),
    }.get(e.kind) or msg("{who} appears.", who=e.who)
    if not any(facts):
        return sentences(opening, msg("Nothing is known of the sheet."))
    return sentences(
        opening, msg("Known of the sheet: {facts}.", facts=joined(filter(None, facts)))
    )


@tells(ev.SheetAmended)
def sheet_amended(e: ev.SheetAmended, state: Combat) -> object:
    before = as_declared(state.sheets[e.who])
    was, now = _known(before), _known(e.sheet)
    changed = {name: words for name, words in now.items() if words and words != was.get(name)}
    if not changed:
        return msg("The sheet of {who} is amended.", who=e.who)
    stale = "level" in changed and "level" in was and "major" in now and "major" not in changed
    return sentences(
        msg("The sheet of {who} now has {facts}.", who=e.who, facts=joined(changed.values())),
        stale and msg("The thresholds stay as they were, unless they are amended too."),
        *_in_play(reduces[type(e)](state, e), e.who, changed),
    )


def _in_play(state: Combat, who: str, names: Collection[str]) -> Iterator[object]:
    """Where abilities make a number other than the sheet's."""
    declared = numbers_of(as_declared(state.sheets[who]))
    for name, label in LABELS.items():
        if name in declared and ("major" if name == "severe" else name) in names:
            yield with_abilities(label, statistic(state, who, name))


@tells(ev.RoleDeclared)
def role_declared(e: ev.RoleDeclared, _: Combat) -> object:
    role = joined(filter(None, [Keyword(e.role), e.tier and msg("tier {n}", n=e.tier)]))
    return msg("The role of {who}: {role}.", who=e.who, role=role)


@tells(ev.SideTaken)
def side_taken(e: ev.SideTaken, _: Combat) -> object:
    if e.side == PARTY:
        return msg("{who} fights for the party.", who=e.who)
    return msg("{who} fights against the party.", who=e.who)


@tells(ev.Left)
def left(e: ev.Left, _: Combat) -> object:
    return Said(MAJOR, msg("{who} leaves the fight.", who=e.who))


@tells(ev.Returned)
def returned(e: ev.Returned, _: Combat) -> object:
    return Said(MAJOR, msg("{who} returns to the fight.", who=e.who))


@tells(ev.EnvironmentEntered)
def environment_entered(e: ev.EnvironmentEntered, _: Combat) -> object:
    return msg(
        "The environment is {who}, of Difficulty {n}.",
        who=e.who,
        n=UNKNOWN if e.difficulty is None else e.difficulty,
    )


@tells(ev.WeaponGained, ev.WeaponAmended)
@_unless_summoned
def weapon_gained(e: ev.WeaponGained, _: Combat) -> object:
    return msg(
        "{who} has {name} ({facts}).", who=e.who, name=e.weapon.name, facts=_attack(e.weapon)
    )


@tells(ev.ExperienceGained, ev.ExperienceAmended)
@_unless_summoned
def experience_gained(e: ev.ExperienceGained, _: Combat) -> object:
    return msg("{who} has the Experience {name} {n:+}.", who=e.who, name=e.name, n=e.value)


@tells(ev.FeatureGained, ev.FeatureAmended)
@_unless_summoned
def feature_gained(e: ev.FeatureGained, _: Combat) -> object:
    f = e.feature
    costs = [
        msg("{n} {resource}", n=n, resource=term(cost))
        for cost in ("hope", "stress", "fear")
        if (n := getattr(f, cost))
    ]
    facts = [
        f.is_reaction and not f.trigger and msg("a reaction"),
        msg("costs {costs}", costs=all_of(costs)) if costs else msg("no cost"),
        f.paid_on_hit and msg("paid only on a hit"),
        f.weapon and _attack(f.weapon),
        f.advantage and term("advantage"),
        f.group_attack and Prose("group-attack"),
        *(
            to_type(sentences(Keyword(word), Typed(part)))
            for word, parts in (
                ("uses", [f.uses]),
                ("when", [f.trigger]),
                ("targets", [f.aim]),
                ("then", f.effects),
            )
            for part in parts
            if part
        ),
    ]
    return msg(
        "{who} has {name} ({facts}).", who=e.who, name=f.name, facts=joined(filter(None, facts))
    )


@tells(ev.RangeDeclared)
def range_declared(e: ev.RangeDeclared, state: Combat) -> object:
    on_grid = squares_between(state, e.who, e.other) is not None
    return sentences(
        msg("Between {who} and {other}: {band}.", who=e.who, other=e.other, band=term(e.band)),
        on_grid and msg("Both are on the grid, which decides instead."),
    )


@tells(ev.Placed)
def placed(e: ev.Placed, _: Combat) -> object:
    return msg("{who} is at {x} {y}.", who=e.who, x=e.square.x, y=e.square.y)


@tells(ev.Repositioned)
def repositioned(e: ev.Repositioned, state: Combat) -> object:
    if e.square is None:
        if e.other is None:
            return msg("{who} moves elsewhere.", who=e.who)
        if e.band is None:
            return msg("{who} moves toward {other}.", who=e.who, other=e.other)
        return msg(
            "{who} moves to {band} range of {other}.", who=e.who, other=e.other, band=term(e.band)
        )
    squares = squares_between(state, e.who, e.square)
    if squares is None:
        return msg("{who} moves to {x} {y}.", who=e.who, x=e.square.x, y=e.square.y)
    return msg(
        "{who} moves {n} {n:square|squares}, to {x} {y}.",
        who=e.who,
        n=squares,
        x=e.square.x,
        y=e.square.y,
    )
