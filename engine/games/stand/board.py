"""The Stand system on the page."""

from collections.abc import Iterator
from pathlib import Path

from engine.abilities import costs
from engine.abilities.declarations import programs
from engine.abilities.passages import Ability
from engine.events import stand as ev
from engine.events.abilities import AbilityUsed
from engine.games.stand.players import ForPlayers
from engine.games.stand.rules.fields import HP
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.games.stand.story.sheets import skill_learned
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.narration.abilities import Lines
from engine.state.stand import Combat
from engine.viewer.board import FEATURE, Board, Extra, Gauge, Piece, key_of


def _extras(state: Combat) -> Iterator[Extra]:
    for who, sheet in state.sheets.items():
        for skill in sheet.skills:
            piece = Piece(FEATURE, skill.name, skill_learned(skill, state))
            yield who, key_of(FEATURE, skill.name), piece
        for entry in (*programs(state, who), *programs(state, None)):
            about = Lines(WORDS, entry.record, Path(__file__).with_name("pt"))
            piece = Piece(FEATURE, entry.name, about, *_uses(state, who, MACHINE.compile(entry)))
            yield who, key_of(FEATURE, entry.name), piece


def _uses(state: Combat, who: str, ability: Ability) -> tuple[int | None, int | None]:
    """What is left of its one plain limit, and of how many."""
    limits = list(ability.limits.values())
    if len(limits) != 1 or limits[0].per_target or limits[0].most.op != "number":
        return None, None
    most = int(limits[0].most.value or 0)
    return max(0, most - costs.used(state, who, limits[0])), most


def _used(event: Event) -> tuple[str, str] | None:
    if isinstance(event, AbilityUsed):
        return event.who, event.name
    return (event.who, event.skill) if isinstance(event, ev.SkillUsed) else None


BOARD = Board(
    name=msg("The Stand system"),
    gauges=(
        Gauge("hp", "bar", HP, "hp-max"),
        Gauge("dur", "bar", msg("DUR"), "dur-max"),
        Gauge("est", "bar", msg("EST"), "est-max"),
        Gauge("ene", "bar", msg("ENE"), "ene-max"),
        Gauge("pa", "gems", msg("PA")),
    ),
    extras=_extras,
    sources=lambda state: (state.sheets, state.abilities),
    used=_used,
    subtitle=("stand",),
    tags=("conditions", "counters"),
    players=ForPlayers,
    judged=("bonus", "metres", "text"),
    an_ability="action:\n  pay 2 ene\n  attack 1d4 deny block",
    starters=Path(__file__).with_name("starters"),
)
