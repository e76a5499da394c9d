"""The Stand system on the page."""

from collections.abc import Iterator

from engine.events import stand as ev
from engine.games.stand.players import ForPlayers
from engine.games.stand.rules.fields import HP
from engine.games.stand.story.sheets import skill_learned
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.state.stand import Combat
from engine.viewer.board import FEATURE, Board, Extra, Gauge, Piece, key_of


def _extras(state: Combat) -> Iterator[Extra]:
    for who, sheet in state.sheets.items():
        for skill in sheet.skills:
            piece = Piece(FEATURE, skill.name, skill_learned(skill, state))
            yield who, key_of(FEATURE, skill.name), piece


def _used(event: Event) -> tuple[str, str] | None:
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
    sources=lambda state: (state.sheets,),
    used=_used,
    subtitle=("stand",),
    tags=("conditions",),
    players=ForPlayers,
)
