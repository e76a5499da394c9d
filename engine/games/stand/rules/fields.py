"""A Stand fight as users see it: its fields, its names, and what carries over."""

from collections.abc import Iterator

from engine.abilities import counters, declarations
from engine.games.stand.rules import conditions
from engine.games.stand.rules.machine import STANDARD
from engine.games.stand.rules.statistics import statistic
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.rulebook import Field, Fields, Value
from engine.kernel.unknowns import UNKNOWN
from engine.state.stand import DEAD, DYING, LEFT, STANDING, Combat, points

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
    Field(
        "status", msg("status"), "word", (STANDING, DYING, DEAD, LEFT), told=False, later=(LEFT,)
    ),
    Field("dying-turns", msg("turns Dying"), told=False),
    Field("prepared", msg("prepared"), "name", names="skill", told=False),
    Field("side", msg("side"), "name", names="side", told=False),
    Field("stand", msg("Stand"), "name", names="body", told=False),
    Field("hp-max", msg("maximum HP"), told=False),
    Field("dur-max", msg("maximum DUR"), told=False),
    Field("est-max", msg("maximum EST"), "half", told=False),
    Field("ene-max", msg("maximum ENE"), "half", told=False),
    Field("agi", msg("AGI"), told=False, later=("agi",)),
    Field("nd", msg("ND"), told=False, later=("nd",)),
    Field("stand-nd", msg("Stand's ND"), told=False, later=("stand-nd",)),
    Field("initiative", msg("initiative"), told=False, later=("initiative",)),
    Field(
        "conditions", msg("conditions"), "set", names="condition", told=False, later=("conditions",)
    ),
    Field("counters", msg("counters"), "set", names="tokens", told=False, later=("counters",)),
)
FIGHT_FIELDS = (
    Field("round", msg("round"), told=False),
    Field("turn", msg("turn"), "name", names="character", told=False),
    Field("order", msg("order"), "list", names="character", told=False),
    Field("winner", msg("winner"), "name", names="side", told=False),
)


def _shown(value: int | str | None) -> Value:
    return UNKNOWN if value is None else value


def _in_points(halves: int | None) -> Value:
    return UNKNOWN if halves is None else points(halves)


def describe_combatant(state: Combat, who: str) -> Fields:
    sheet, vitals = state.sheets[who], state.vitals[who]
    stand = sheet.stand
    return {
        "hp": _shown(vitals.hp),
        "dur": _shown(vitals.dur) if stand else None,
        "est": _in_points(vitals.est),
        "ene": _in_points(vitals.ene),
        "pa": vitals.pa,
        "pa-committed": vitals.committed,
        "moved": vitals.moved,
        "status": vitals.status,
        "dying-turns": vitals.dying_turns,
        "prepared": vitals.prepared.skill if vitals.prepared else None,
        "side": _shown(sheet.side),
        "stand": stand.name if stand else None,
        "hp-max": statistic(state, who, "hp-max").shown,
        "dur-max": statistic(state, who, "dur-max").shown if stand else None,
        "est-max": _in_points(statistic(state, who, "est-max").value),
        "ene-max": _in_points(statistic(state, who, "ene-max").value),
        "agi": statistic(state, who, "agi").shown,
        "nd": statistic(state, who, "nd").shown,
        "stand-nd": statistic(state, stand.name, "nd").shown if stand else None,
        "initiative": sheet.initiative,
        "conditions": conditions.held(state, who),
        "counters": counters.shown(state, who),
    }


def describe_fight(state: Combat) -> Fields:
    return {
        "round": state.round,
        "turn": state.turn,
        "order": state.order,
        "winner": state.winner(),
    }


def names(state: Combat, kind: str) -> Iterator[tuple[str, str]]:
    if kind in ("character", "combatant", "owner"):
        yield from state.bodies.items()
    elif kind == "body":
        yield from ((body, body) for body in state.bodies)
    elif kind == "side":
        yield from ((sheet.side, sheet.side) for sheet in state.sheets.values() if sheet.side)
    elif kind == "standard-condition":
        yield from ((name, name) for name in STANDARD)
    elif kind == "condition":
        yield from ((name, name) for who in state.vitals for name in conditions.held(state, who))
    elif kind == "skill":
        yield from ((s.name, s.name) for sheet in state.sheets.values() for s in sheet.skills)
    if kind in ("skill", "ability"):
        yield from ((name, name) for name in declarations.names(state))


def field_meant(state: Combat, name: str, field: str) -> str:
    """After a Stand's name, `nd` is the Stand's."""
    if field != "nd":
        return field
    stands = (fold(body) for body, who in state.bodies.items() if body != who)
    return "stand-nd" if fold(name).rstrip(",:") in stands else field
