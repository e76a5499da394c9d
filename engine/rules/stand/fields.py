"""A Stand fight as users see it: its fields, its names, and what carries over."""

from collections.abc import Iterator

from engine.commands import stand as cmd
from engine.kernel.messages import msg
from engine.kernel.records import Command
from engine.kernel.rulebook import Field, Fields
from engine.state.stand import DEAD, DYING, STANDING, Combat, points

#: The chapter keeps these letters in Portuguese, where Daggerheart's "HP" is "PV".
HP = msg("{letters}", letters="HP")

COMBATANT_FIELDS = (
    Field("hp", HP),
    Field("dur", msg("DUR")),
    Field("est", msg("EST"), "half"),
    Field("ene", msg("ENE"), "half"),
    Field("pa", msg("PA")),
    Field("pa-committed", msg("PA committed")),
    Field("moved", msg("metres moved"), told=False),
    Field("status", msg("status"), "word", (STANDING, DYING, DEAD), told=False),
    Field("dying-turns", msg("turns Dying"), told=False),
    Field("prepared", msg("prepared"), "name", names="skill", told=False),
    Field("side", msg("side"), "name", names="side", told=False),
    Field("stand", msg("Stand"), "name", names="body", told=False),
    Field("hp-max", msg("maximum HP"), told=False),
    Field("dur-max", msg("maximum DUR"), told=False),
    Field("est-max", msg("maximum EST"), "half", told=False),
    Field("ene-max", msg("maximum ENE"), "half", told=False),
)
FIGHT_FIELDS = (
    Field("round", msg("round"), told=False),
    Field("turn", msg("turn"), "name", names="character", told=False),
    Field("order", msg("order"), "list", names="character", told=False),
    Field("winner", msg("winner"), "name", names="side", told=False),
)


def describe_combatant(state: Combat, who: str) -> Fields:
    sheet, vitals = state.sheets[who], state.vitals[who]
    stand = sheet.stand
    return {
        "hp": vitals.hp,
        "dur": vitals.dur if stand else None,
        "est": points(vitals.est),
        "ene": points(vitals.ene),
        "pa": vitals.pa,
        "pa-committed": vitals.committed,
        "moved": vitals.moved,
        "status": vitals.status,
        "dying-turns": vitals.dying_turns,
        "prepared": vitals.prepared.skill if vitals.prepared else None,
        "side": sheet.side,
        "stand": stand.name if stand else None,
        "hp-max": sheet.hp_max,
        "dur-max": stand.dur_max if stand else None,
        "est-max": points(sheet.est_max),
        "ene-max": points(sheet.ene_max),
    }


def describe_fight(state: Combat) -> Fields:
    return {
        "round": state.round,
        "turn": state.turn,
        "order": state.order,
        "winner": state.winner(),
    }


def names(state: Combat, kind: str) -> Iterator[tuple[str, str]]:
    if kind in ("character", "combatant"):
        yield from state.bodies.items()
    elif kind == "body":
        yield from ((body, body) for body in state.bodies)
    elif kind == "side":
        yield from ((sheet.side, sheet.side) for sheet in state.sheets.values())
    elif kind == "skill":
        yield from ((s.name, s.name) for sheet in state.sheets.values() for s in sheet.skills)


def carry_over(state: Combat) -> Iterator[Command]:
    for who, sheet in state.sheets.items():
        v = state.vitals[who]
        if v.status == DEAD:
            continue
        yield cmd.AddCharacter(
            who,
            sheet.side,
            v.hp,
            sheet.agi,
            v.est,
            v.ene,
            _unless(sheet.hp_max, v.hp),
            _unless(sheet.est_max, v.est),
            _unless(sheet.ene_max, v.ene),
            sheet.attack,
        )
        if s := sheet.stand:
            yield cmd.AddStand(
                who,
                s.name,
                s.power,
                s.speed,
                v.dur,
                s.power_bonus,
                s.speed_bonus,
                _unless(s.dur_max, v.dur),
                s.attack,
            )
        for k in sheet.skills:
            yield cmd.AddSkill(
                who, k.name, k.grade, k.est_halves, k.ene_halves, k.formula, k.effects
            )
        if v.dying_turns:
            yield cmd.GmSet(who, "dying-turns", v.dying_turns)


def _unless(maximum: int, value: int) -> int | None:
    return None if maximum == value else maximum


def unknowns(state: Combat) -> Iterator[tuple[str, object]]:
    yield from ()


def field_meant(state: Combat, name: str, field: str) -> str:
    return field
