"""The reports that a request can ask for, as JSON."""

from typing import Any

from engine.analysis.ledger import find_combatant, find_field
from engine.fight import Fight
from engine.kernel.errors import InputError, Refused
from engine.kernel.history import History
from engine.kernel.messages import Language, msg
from engine.narration.reports import change_json
from engine.script.lines import read_intent
from engine.script.reader import Reading
from engine.session import requests
from engine.session.branching import what_if
from engine.session.discretion import Discretion
from engine.session.seating import RULE, for_the_gm
from engine.viewer.sight import seen


def report(
    history: History,
    asked: requests.Why | requests.Chances | requests.WhatIf,
    discretion: Discretion | None,
    language: Language,
) -> dict[str, Any]:
    fight = Fight(Reading(history))
    if isinstance(asked, requests.WhatIf):
        if discretion:
            raise for_the_gm()
        return what_if(history, asked)._json(language)
    if isinstance(asked, requests.Chances):
        # The odds of an answer depend on the roll and the sheet of whoever asked.
        if discretion and history.state.questions:
            raise _secret()
        line = read_intent(asked.line, discretion.names()).command if discretion else asked.line
        odds = fight.odds(line)._json(language)
        if discretion and not discretion.is_open(odds):
            raise _secret()
        return odds
    if (asked.field is None) == (asked.step is None):
        raise InputError(msg("A `why` has a `field` or a `step`."))
    if discretion:
        return _why(history, asked, discretion, language)
    if asked.step is not None:
        return fight.why_step(asked.step)._json(language)
    return fight.why(asked.name, asked.field or "")._json(language)


def _secret() -> Refused:
    return Refused(RULE, msg("That would tell what only the GM may know."))


def _why(
    history: History, asked: requests.Why, discretion: Discretion, language: Language
) -> dict[str, Any]:
    """The steps of the players' story that changed a field, or one step of it."""
    game, state = discretion.audience.game, history.state
    if asked.step is not None:
        steps, subject = {history.step(asked.step).number}, None
    else:
        who = None if asked.name is None else find_combatant(game, state, asked.name)
        field = find_field(history.game, state, asked.field or "", who is not None).name
        if field not in (
            game.describe_combatant(state, who) if who else game.describe_fight(state)
        ):
            raise _secret()
        steps, subject = set(), (who, field)
    rows: dict[int, dict[str, Any]] = {}
    for each in seen(discretion.audience, history):
        number = each.step.number
        row = rows.setdefault(number, {"step": number, "story": [], "changes": []})
        row["story"] += [language.say(said.words) for said in each.told.lines]
        moved = [change for change in each.changes if subject in (None, (change.who, change.field))]
        row["changes"] += map(change_json, moved)
        steps |= {number} if subject and moved else set()
    return {"steps": [row for number, row in rows.items() if number in steps]}
