"""Daggerheart on the page."""

from collections.abc import Iterator
from pathlib import Path

from engine.events import daggerheart as ev
from engine.games.daggerheart.players import (
    ForPlayers,
)
from engine.games.daggerheart.rules.hope import MOST_FEAR
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.rulebook import RULES
from engine.games.daggerheart.rules.statistics import defence
from engine.games.daggerheart.story.sheets import feature_gained
from engine.games.daggerheart.story.words import types
from engine.kernel.messages import Message, msg
from engine.kernel.records import Event
from engine.narration.phrases import sentences
from engine.narration.problems import rule_words
from engine.state import daggerheart as st
from engine.state.daggerheart import Combat
from engine.viewer.abilities import ability_pieces
from engine.viewer.board import COUNTDOWN, FEATURE, Board, Extra, Gauge, Piece, key_of

_PACES = {
    "action-roll": msg("It ticks on each action roll."),
    "hope-roll": msg("It ticks on each roll with Hope."),
    "fear-roll": msg("It ticks on each roll with Fear."),
    "attack": msg("It ticks on each attack."),
    "progress": msg("It is a progress countdown, which successes tick."),
    "consequence": msg("It is a consequence countdown, which failures and Fear tick."),
    "gm": msg("It ticks when the GM or a feature says so."),
}


def _extras(state: Combat) -> Iterator[Extra]:
    about: object
    for clock in state.scene.countdowns.values():
        about = sentences(_PACES.get(clock.pace), clock.loop and msg("At 0 it starts again."))
        piece = Piece(COUNTDOWN, clock.name, about, clock.ticks, clock.start, clock.idle)
        yield None, key_of(COUNTDOWN, clock.name), piece
    for who, sheet in state.sheets.items():
        if who not in state.vitals:
            yield who, "side", sheet.kind
            yield who, "difficulty", defence(state, who).shown
        for rule, name in _keywords(sheet):
            about = rule_words(next(each for each in RULES if each.id == rule))
            yield who, f"{rule}:{name.template}", Piece(FEATURE, name, about)
        for feature in sheet.features:
            most = feature.uses.count if feature.uses else None
            left = most and most - state.abilities.uses.get((who, feature.name), 0)
            about = feature_gained(ev.FeatureGained(who, feature), state)
            yield (
                who,
                key_of(FEATURE, feature.name),
                Piece(FEATURE, feature.name, about, left, most),
            )
    yield from ability_pieces(MACHINE, state, Path(__file__).with_name("pt"))


def _sources(state: Combat) -> tuple[object, ...]:
    """An ability's number of uses may hang on anything."""
    anything = state if state.abilities.book.programs else None
    return state.sheets, state.scene.countdowns, state.abilities.uses, anything


def _keywords(sheet: st.Sheet) -> Iterator[tuple[str, Message]]:
    """The features that a sheet's own line declares, with their rules."""
    if sheet.minion:
        yield "dh.minion", msg("Minion {n}", n=sheet.minion)
    if sheet.horde:
        yield "dh.horde", msg("Horde {dice}", dice=sheet.horde)
    if sheet.relentless > 1:
        yield "dh.relentless", msg("Relentless {n}", n=sheet.relentless)
    if sheet.momentum:
        yield "dh.momentum", msg("Momentum")
    if sheet.slow:
        yield "dh.slow", msg("Slow")
    if sheet.resist:
        yield "dh.resistance", msg("resists {types}", types=types(sheet.resist))
    if sheet.immune:
        yield "dh.resistance", msg("immune to {types}", types=types(sheet.immune))


def _used(event: Event) -> tuple[str, str] | None:
    return (event.who, event.name) if isinstance(event, ev.FeatureUsed) else None


BOARD = Board(
    name=msg("Daggerheart-compatible"),
    headings={
        st.PARTY: msg("The party"),
        st.FOES: msg("Adversaries"),
        st.ENVIRONMENT: msg("Environment"),
        st.RESERVE: msg("In reserve"),
    },
    gauges=(
        Gauge("hp-marked", "boxes", msg("HP"), "hp-max"),
        Gauge("stress-marked", "boxes", msg("Stress"), "stress-max"),
        Gauge("armor-marked", "boxes", msg("Armor"), "armor"),
        Gauge("hope", "gems", msg("Hope"), "hope-max"),
    ),
    extras=_extras,
    sources=_sources,
    used=_used,
    replaced=("countdowns", "kind"),
    shields=("evasion", "difficulty"),
    tags=("conditions", "counters"),
    short={"major": msg("Major"), "severe": msg("Severe")},
    fight_gauges=(Gauge("fear", "gems", msg("Fear"), MOST_FEAR),),
    players=ForPlayers,
    judged=("advantage", "disadvantage", "bonus", "difficulty", "trait", "cover"),
    roles=dict.fromkeys(("duality", "risk-it-all"), (st.HOPE, st.FEAR)),
    an_ability="when would-mark if physical:\n  pay 2 hope\n  lower severity",
    starters=Path(__file__).with_name("starters"),
)
