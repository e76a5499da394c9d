"""A Daggerheart-compatible fight as users see it: its fields and its names."""

from collections.abc import Iterator

from engine.abilities import counters, declarations
from engine.games.daggerheart.rules.hope import most_hope
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.spotlight import tokens_each, waiting
from engine.games.daggerheart.rules.statistics import statistic
from engine.kernel.messages import msg
from engine.kernel.rulebook import Field, Fields, Value
from engine.state import daggerheart as st
from engine.state.daggerheart import Combat

_STATUSES = (st.STANDING, st.FALLEN, st.UNCONSCIOUS, st.DEAD, st.RETIRED, st.DEFEATED, st.LEFT)

COMBATANT_FIELDS = (
    Field("hp-marked", msg("HP marked"), slots="hp-max"),
    Field("stress-marked", msg("Stress marked"), slots="stress-max"),
    Field("status", msg("status"), "word", _STATUSES, told=False, later=(st.LEFT,)),
    Field("conditions", msg("conditions"), "set", st.STANDARD_CONDITIONS, "condition", told=False),
    Field("hope", msg("Hope")),
    Field("hope-max", msg("Hope slots")),
    Field("armor", msg("Armor Score")),
    Field("armor-marked", msg("Armor Slots marked"), slots="armor"),
    Field("major", msg("Major threshold"), told=False),
    Field("severe", msg("Severe threshold"), told=False),
    Field("scars", msg("scars")),
    Field("tokens", msg("tokens")),
    Field("kind", msg("kind"), "word", (st.PC, st.ADVERSARY), told=False),
    Field("side", msg("side"), "word", (st.PARTY, st.FOES), told=False, later=("side",)),
    Field("hp-max", msg("HP slots"), told=False),
    Field("stress-max", msg("Stress slots"), told=False),
    Field("evasion", msg("Evasion"), told=False),
    Field("difficulty", msg("Difficulty"), told=False),
    Field("x", msg("column"), told=False),
    Field("y", msg("row"), told=False),
    Field(
        "counters", msg("counters"), "set", names="countdown-state", told=False, later=("counters",)
    ),
)
FIGHT_FIELDS = (
    Field("fear", msg("Fear")),
    Field("spotlight", msg("Spotlight"), "word", (st.PLAYERS, st.GM), told=False),
    Field("countdowns", msg("countdowns"), "set", names="countdown-state", told=False),
    Field("waiting", msg("waiting"), "list", names="combatant", told=False),
)


def condition_names(state: Combat, who: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([held.name for held in MACHINE.conditions(state, who)]))


def describe_combatant(state: Combat, who: str) -> Fields:
    """Every combatant has every key. One that does not apply is None."""
    sheet, vitals = state.sheets[who], state.vitals[who]
    is_pc, square = sheet.kind == st.PC, vitals.square
    each = tokens_each(state.table.options["spotlight-tracker"]) if is_pc else None

    def shown(name: str) -> Value:
        return statistic(state, who, name).shown

    return {
        "hp-marked": vitals.hp_marked,
        "stress-marked": vitals.stress_marked,
        "status": vitals.status,
        "conditions": condition_names(state, who),
        "hope": vitals.hope if is_pc else None,
        "hope-max": most_hope(vitals.scars) if is_pc else None,
        "armor": shown("armor") if is_pc else None,
        "armor-marked": vitals.armor_marked if is_pc else None,
        "major": shown("major"),
        "severe": shown("severe"),
        "scars": vitals.scars if is_pc else None,
        "tokens": None if each is None else max(0, each - vitals.tokens_spent),
        "kind": sheet.kind,
        "side": sheet.side,
        "hp-max": shown("hp"),
        "stress-max": shown("stress"),
        "evasion": shown("evasion") if is_pc else None,
        "difficulty": None if is_pc else shown("difficulty"),
        "x": square.x if square else None,
        "y": square.y if square else None,
        "counters": counters.shown(state, who),
    }


def describe_fight(state: Combat) -> Fields:
    clocks = tuple([f"{clock.name}={clock.ticks}" for clock in state.scene.countdowns.values()])
    return {
        "fear": state.fear,
        "spotlight": state.spotlight,
        "countdowns": clocks,
        "waiting": waiting(state),
    }


def names(state: Combat, kind: str) -> Iterator[tuple[str, str]]:
    sheets = state.sheets.values()
    found: list[str | None] = []
    if kind in ("creature", "owner"):
        found += state.sheets
    elif kind == "combatant":
        found += state.vitals
    elif kind in ("standard-condition", "condition"):
        found += st.STANDARD_CONDITIONS
        if kind == "condition":
            found += (held.name for vitals in state.vitals.values() for held in vitals.conditions)
    elif kind == "countdown":
        found += state.scene.countdowns
    elif kind == "experience":
        found += (held.name for sheet in sheets for held in sheet.experiences)
    elif kind in ("weapon", "feature", "ability"):
        found += declarations.names(state)
        found += (held.name for sheet in sheets for held in sheet.features)
        if kind == "weapon":
            found += (held.name for sheet in sheets for held in sheet.weapons)
    return ((name, name) for name in found if name)
