"""How far someone's weapons and abilities reach, where a standing line has changed that."""

from engine.abilities import standing
from engine.abilities.machine import Machine
from engine.abilities.phrases import Phrase
from engine.commands.daggerheart.sheets import RANGES
from engine.events import daggerheart as ev
from engine.state.daggerheart import Combat


def treated(
    machine: Machine, state: Combat, who: str, band: str, weapon: ev.Weapon | None = None
) -> str:
    """The longest that any `treat` line makes of it. One line does not build on another."""
    lines = (line for _, line in standing.sure(machine, state, who, "treat"))
    bands = [p.word("new") for p in lines if p.word("band") == band and _covers(p, weapon)]
    return max(bands, key=RANGES.index, default=band)


def _covers(line: Phrase, weapon: ev.Weapon | None) -> bool:
    if "weapon" not in line:
        return True
    if weapon is None or weapon.kind != "weapon":
        return False
    return "type" not in line or line.word("type") in weapon.types
