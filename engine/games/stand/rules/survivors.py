"""The lines that bring the survivors into another fight. What is unknown stays so."""

from collections.abc import Iterator

from attrs import astuple

from engine.abilities.declarations import carried_over
from engine.commands import stand as cmd
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import on_the_sheet
from engine.kernel.records import Command
from engine.kernel.unknowns import is_incomplete
from engine.state.stand import DEAD, DYING, Combat, Stand

RESOURCES = ("hp", "dur", "est", "ene")


def carry_over(state: Combat) -> Iterator[Command]:
    staying = [who for who, vitals in state.vitals.items() if vitals.status != DEAD]
    for who in staying:
        sheet, vitals = state.sheets[who], state.vitals[who]
        yield from _character(state, who)
        if sheet.stand:
            yield from _stand(state, who, sheet.stand)
        for resource in RESOURCES:
            value = _value(state, who, resource)
            has_it = resource != "dur" or sheet.stand
            if (
                has_it
                and value is not None
                and on_the_sheet(state, who, f"{resource}-max").is_unknown
            ):
                yield cmd.GmSet(who, resource, value)
        for k in sheet.skills:
            yield cmd.AddSkill(
                who, k.name, k.grade, k.est_halves, k.ene_halves, k.formula, k.effects
            )
        if vitals.dying_turns:
            yield cmd.GmSet(who, "dying-turns", vitals.dying_turns)
    yield from carried_over(MACHINE, state, staying)
    # Last, since a condition may name anyone as its source.
    yield from (line for who in staying for line in _conditions(state, who, staying))


def _conditions(state: Combat, who: str, staying: list[str]) -> Iterator[Command]:
    for c in state.vitals[who].conditions:
        source = c.source if c.source in staying else None
        yield cmd.GmCondition(who, c.name, c.temporary, c.special, c.stacking, c.turns, source)


def _value(state: Combat, who: str, resource: str) -> int | None:
    """A new sheet would pass an incomplete value off as whole. Only the Dying need theirs."""
    vitals = state.vitals[who]
    if is_incomplete(state, who, resource) and (resource, vitals.status) != ("hp", DYING):
        return None
    value: int | None = getattr(vitals, resource)
    return value


def _gauge(state: Combat, who: str, resource: str) -> tuple[int | None, int | None]:
    """The value, and its maximum where that differs."""
    value, most = _value(state, who, resource), on_the_sheet(state, who, f"{resource}-max").value
    if value is None or most is None:
        return None, None
    return value, None if most == value else most


def _character(state: Combat, who: str) -> Iterator[Command]:
    (hp, hp_max), (est, est_max), (ene, ene_max) = (
        _gauge(state, who, r) for r in ("hp", "est", "ene")
    )
    agi, attack = (on_the_sheet(state, who, name).value for name in ("agi", "attack"))
    side = state.sheets[who].side
    line = cmd.AddPartialCharacter(who, side, hp, agi, est, ene, hp_max, est_max, ene_max, attack)
    if None in (side, hp, agi, est, ene):
        yield line
    elif attack is not None:
        yield cmd.AddCharacter(*astuple(line))
    else:
        # On one line these would be a whole sheet, whose attack is +0.
        yield cmd.AddPartialCharacter(who)
        yield cmd.AmendCharacter(*astuple(line))


def _stand(state: Combat, who: str, stand: Stand) -> Iterator[Command]:
    (dur, dur_max), name = _gauge(state, who, "dur"), stand.name
    power, speed, attack = (
        on_the_sheet(state, name, n).value for n in ("power", "speed", "attack")
    )
    line = cmd.AddPartialStand(
        who, name, stand.power, stand.speed, dur, power, speed, dur_max, attack
    )
    if None in (stand.power, stand.speed, dur):
        yield line
    elif attack is not None and power is not None:
        yield cmd.AddStand(*astuple(line))
    else:
        yield cmd.AddPartialStand(who, name)
        yield cmd.AmendStand(*astuple(line))
