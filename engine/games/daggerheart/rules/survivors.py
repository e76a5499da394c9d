"""The lines that bring a fight's survivors into the next one."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from engine.abilities import declarations
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import FIGHT_END
from engine.games.daggerheart.rules.statistics import as_declared, numbers_of
from engine.kernel.names import find
from engine.kernel.records import Command
from engine.state.daggerheart import LEFT, PC, STANDING, UNCONSCIOUS, Combat, Sheet, Vitals


def carry_over(state: Combat) -> Iterator[Command]:
    """Positions, tokens and environments belong to the scene, and stay behind."""
    staying = [who for who, v in state.vitals.items() if v.status in (STANDING, UNCONSCIOUS, LEFT)]
    summoned = _summoned(state, staying)
    for who in staying:
        sheet, vitals = state.sheets[who], state.vitals[who]
        yield from _sheet(sheet, vitals)
        yield from _gear(sheet)
        if vitals.temp_armor:
            yield cmd.GmTempArmor(who, vitals.temp_armor)
        if _own_slots(sheet, vitals) < vitals.armor_marked:
            yield cmd.GmSet("armor-marked", vitals.armor_marked, who)
        lasting = [c for c in vitals.conditions if c.until != FIGHT_END]
        for at, c in enumerate(lasting):
            # The GM can give a second cause only as a stack.
            stacking = c.stacking or any(e.name == c.name for e in lasting[:at])
            yield cmd.GmCondition(who, c.name, c.temporary, c.special, stacking, c.until)
    for who in summoned:
        yield from _sheet(state.sheets[who], Vitals(0, 0), in_reserve=True)
        yield from _gear(state.sheets[who])
    for clock in state.scene.countdowns.values():
        ticks, idle = clock.ticks or clock.start, clock.idle or not clock.ticks
        yield cmd.AddCountdown(
            clock.name, ticks, clock.start, clock.pace, clock.loop, idle, clock.drift, clock.formula
        )
    # Features come last, since they may name any of the above.
    for who in (*staying, *summoned):
        yield from (_feature(state, who, feature) for feature in state.sheets[who].features)
    yield from declarations.carried_over(MACHINE, state, [*staying, *summoned])
    if state.fear:
        yield cmd.GmSet("fear", state.fear)


def _summoned(state: Combat, staying: list[str]) -> list[str]:
    """Those who are gone or in reserve, and whom a survivor's features can still call."""
    found = list(staying)
    for who in found:
        effects = (e for feature in state.sheets[who].features for e in feature.effects)
        phrases = (p for ability in MACHINE.abilities(state, who) for p in ability.whole.walk())
        called = [e.name for e in effects if e.kind == "summon"]
        called += (find(p.word("name"), state.sheets) for p in phrases if p.op == "summon")
        found += dict.fromkeys(name for name in called if name and name not in found)
    return found[len(staying) :]


def _own_slots(sheet: Sheet, vitals: Vitals) -> int:
    """The marked Armor Slots that are not temporary."""
    score = numbers_of(as_declared(sheet)).get("armor")
    return vitals.armor_marked if score is None else min(vitals.armor_marked, score)


def _sheet(s: Sheet, v: Vitals, in_reserve: bool = False) -> Iterator[Command]:
    """A partial sheet comes as a bare name and an `amend`, so that it takes no defaults."""
    numbers = numbers_of(as_declared(s))
    fields: dict[str, Any] = {"name": s.name, "resist": s.resist, "immune": s.immune}
    for prefix in ("base-", ""):
        if f"{prefix}major" in numbers:
            pair = (numbers.pop(f"{prefix}{name}") for name in ("major", "severe"))
            fields.pop("base_thresholds", None)
            fields[f"{prefix}thresholds".replace("-", "_")] = cmd.Thresholds(*pair)
    fields |= {name.replace("-", "_"): value for name, value in numbers.items()}
    marks = {"hp_marked": v.hp_marked, "stress_marked": v.stress_marked}
    if s.kind == PC:
        fields |= {"spellcast": s.spellcast, "hope": v.hope, "unconscious": v.status == UNCONSCIOUS}
        marks |= {"armor_marked": _own_slots(s, v), "scars": v.scars}
    else:
        fields = _of_an_adversary(s, fields)
    fields |= {name: count for name, count in marks.items() if count}
    if s.kind == PC:
        yield from (
            (cmd.AddPartialPC(s.name), cmd.AmendPC(**fields))
            if s.partial
            else [cmd.AddPC(**fields)]
        )
    elif s.partial:
        yield cmd.AddPartialAdversary(s.name, in_reserve=in_reserve)
        yield cmd.AmendAdversary(**fields)
    else:
        yield cmd.AddAdversary(**fields, in_reserve=in_reserve)


def _of_an_adversary(s: Sheet, fields: dict[str, Any]) -> dict[str, Any]:
    standard, dropped = s.weapons[0], ("proficiency", "armor", "attack" if s.attack_dice else "")
    return {
        **{name: value for name, value in fields.items() if name not in dropped},
        **{name: getattr(standard, name) for name in ("reach", "formula", "types", "direct")},
        **{
            name: getattr(s, name)
            for name in ("attack_dice", "minion", "horde", "momentum", "slow")
        },
        **({"relentless": s.relentless} if s.relentless > 1 else {}),
        "side": s.side if s.is_ally else None,
    }


def _gear(sheet: Sheet) -> Iterator[Command]:
    who = sheet.name
    if sheet.role:
        yield cmd.DeclareRole(who, sheet.role, sheet.tier)
    for w in sheet.weapons:
        if w.kind == "spell":
            yield cmd.AddSpell(who, w.name or "", w.reach, w.formula, w.types, w.direct)
        elif w.kind == "weapon":
            yield cmd.AddWeapon(
                who,
                w.name or "",
                w.trait,
                w.reach,
                w.formula,
                w.types,
                w.direct,
                w.bonus,
                w.drop_lowest,
            )
    for experience in sheet.experiences:
        yield cmd.AddExperience(who, experience.name or "", experience.value)


def _feature(state: Combat, who: str, f: ev.Feature) -> Command:
    used = state.abilities.uses.get((who, f.name), f.uses.used if f.uses else 0)
    command = cmd.AddFeature(
        who,
        f.name,
        f.is_reaction and f.trigger is None,
        f.hope,
        f.stress,
        f.fear,
        group_attack=f.group_attack,
        advantage=f.advantage,
        uses=f.uses and evolve(f.uses, used=0 if f.uses.per == "fight" else used),
        trigger=f.trigger,
        aim=f.aim,
        effects=f.effects,
        paid_on_hit=f.paid_on_hit,
    )
    if w := f.weapon:
        standard = w.kind == "standard"
        return evolve(
            command,
            reach=w.reach,
            formula=None if standard else w.formula,
            standard=standard,
            types=w.types,
            direct=w.direct,
            trait=w.trait,
            bonus=w.bonus,
        )
    return command
