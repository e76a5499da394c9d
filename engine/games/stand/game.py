"""The Stand system as a `Game`."""

from pathlib import Path

from engine.abilities import declarations
from engine.games.stand.moves import UNLISTED, offers
from engine.games.stand.rules import (
    aftermath,
    attacks,
    base,
    conditions,
    fields,
    initiative,
    questions,
    reactions,
    rulebook,
    rulings,
    sheets,
    skills,
    statistics,
    survivors,
    turns,
)
from engine.games.stand.rules.machine import MACHINE
from engine.kernel.game import Game, Part
from engine.reducers.stand import reduces
from engine.state.stand import Combat

#: Importing a mechanic files its deciders.
MECHANICS = (attacks, conditions, initiative, reactions, rulings, sheets, skills, turns)


def _story() -> Part:
    from engine.games.stand.story import STORY

    return STORY


def _odds() -> Part:
    from engine.games.stand.odds import HINTS

    return HINTS


def _tactics() -> Part:
    from engine.games.stand.policy.tactics import TACTICS

    return TACTICS


def _board() -> Part:
    from engine.games.stand.board import BOARD

    return BOARD


def _stats() -> Part:
    from engine.games.stand.stats import FIGURES

    return FIGURES


def _analysis() -> Part:
    from engine.games.stand.analysis import ANALYSIS

    return ANALYSIS


def _notation() -> Part:
    from engine.games.stand.notation import NOTATION

    return NOTATION


def _importers() -> Part:
    from engine.games.stand.importers.sources import IMPORTERS

    return IMPORTERS


GAME = Game(
    name="stand",
    revision=rulebook.REVISION,
    state=Combat,
    deciders={**base.decides, **declarations.deciders(MACHINE)},
    reducers=reduces,
    rules=rulebook.RULES,
    options=rulebook.OPTIONS,
    combatant_fields=fields.COMBATANT_FIELDS,
    fight_fields=fields.FIGHT_FIELDS,
    describe_combatant=fields.describe_combatant,
    describe_fight=fields.describe_fight,
    offers=offers,
    unlisted=UNLISTED,
    owner=lambda state, body: state.bodies[body],
    questions=questions.questions,
    answers=questions.answers,
    default=questions.default,
    names=fields.names,
    hand_over=turns.hand_over,
    cast_kinds=("combatant", "character", "body", "owner"),
    aftermath=aftermath.aftermath,
    carry_over=survivors.carry_over,
    unknowns=statistics.unknowns,
    field_meant=fields.field_meant,
    portuguese=Path(__file__).with_name("pt"),
    story=_story,
    odds=_odds,
    tactics=_tactics,
    board=_board,
    stats=_stats,
    analysis=_analysis,
    notation=_notation,
    importers=_importers,
)
