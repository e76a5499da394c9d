"""Daggerheart-compatible combat as a `Game`."""

from pathlib import Path

from engine.games.daggerheart.abilities import (
    damage_words,
    effects,
    face_words,
    lasting_words,
    price_words,
    recovery_words,
    released_words,
    weapon_words,
)
from engine.games.daggerheart.moves import UNLISTED, enlisted, offers
from engine.games.daggerheart.rules import (
    actions,
    aftermath,
    amendments,
    attacks,
    base,
    conditions,
    death,
    declarations,
    features,
    fields,
    position,
    questions,
    rests,
    rulebook,
    spotlight,
    statistics,
    survivors,
    tag_team,
)
from engine.kernel.game import Game, Part
from engine.reducers.daggerheart import reduces
from engine.state.daggerheart import Combat

#: Importing a mechanic files its deciders.
MECHANICS = (
    actions,
    aftermath,
    amendments,
    attacks,
    conditions,
    death,
    declarations,
    features,
    position,
    rests,
    tag_team,
)
#: Importing one files its words.
WORDS = (
    damage_words,
    effects,
    face_words,
    lasting_words,
    price_words,
    recovery_words,
    released_words,
    weapon_words,
)


def _story() -> Part:
    from engine.games.daggerheart.story import STORY

    return STORY


def _odds() -> Part:
    from engine.games.daggerheart.odds import HINTS

    return HINTS


def _tactics() -> Part:
    from engine.games.daggerheart.policy.tactics import TACTICS

    return TACTICS


def _board() -> Part:
    from engine.games.daggerheart.board import BOARD

    return BOARD


def _stats() -> Part:
    from engine.games.daggerheart.stats import FIGURES

    return FIGURES


def _analysis() -> Part:
    from engine.games.daggerheart.analysis import ANALYSIS

    return ANALYSIS


def _notation() -> Part:
    from engine.games.daggerheart.notation import NOTATION

    return NOTATION


def _importers() -> Part:
    from engine.games.daggerheart.importers.sources import IMPORTERS

    return IMPORTERS


GAME = Game(
    name="daggerheart",
    revision=rulebook.REVISION,
    state=Combat,
    deciders=base.decides,
    reducers=reduces,
    rules=rulebook.RULES,
    options=rulebook.OPTIONS,
    combatant_fields=fields.COMBATANT_FIELDS,
    fight_fields=fields.FIGHT_FIELDS,
    describe_combatant=fields.describe_combatant,
    describe_fight=fields.describe_fight,
    offers=offers,
    unlisted=UNLISTED,
    questions=questions.questions,
    answers=questions.answers,
    default=questions.default,
    holds_up=questions.holds_up,
    names=fields.names,
    enlisted=enlisted,
    hand_over=spotlight.hand_over,
    aftermath=aftermath.settle,
    cast_kinds=("combatant", "creature", "owner"),
    carry_over=survivors.carry_over,
    unknowns=statistics.unknowns,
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
