"""From a line and a moment of a fight to its odds."""

from attrs import evolve

from engine.kernel.changes import incomplete_words
from engine.kernel.errors import InputError, Lacking, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.records import Command
from engine.kernel.steps import implied_by
from engine.kernel.unknowns import unknown_words
from engine.odds import limits
from engine.odds.action import PASS, Action
from engine.odds.forks import Forks, Run
from engine.odds.hints import OddsHints
from engine.odds.report import Odds
from engine.script.causes import blame
from engine.script.kinds import Name
from engine.script.lines import read_intent
from engine.script.patterns import pattern_of
from engine.script.scan import Names
from engine.script.typed_commands import checked


def odds(history: History, line: str | Command, at: int | None = None) -> Odds:
    """The odds of a line after step `at`, by default the last."""
    history = history if at is None else history.trial(history.step(at).id)
    names = Names(history.game, history.state)
    try:
        intent = read_intent(line, names) if isinstance(line, str) else checked(line, names)
        return _odds(history, intent)
    except RefightError as error:
        if isinstance(error, Lacking):
            error.notes += _also_unknown(history, intent)
        blame(history, error, getattr(error, "about", None))
        raise error.at(column=1, text=line if isinstance(line, str) else "") from None


def _also_unknown(history: History, intent: Intent) -> list[Message]:
    """So that the numbers need not be found one run at a time."""
    words = pattern_of(type(intent.command)).write(intent.command)
    names = Names(history.game, history.state)
    named = {names.lookup("combatant", word) for word in words if isinstance(word, Name)}
    lacks = [pair for pair in history.game.unknowns(history.state) if pair[0] in named]
    return [unknown_words(lacks)] if lacks else []


def _odds(history: History, intent: Intent) -> Odds:
    game, state, implied = history.game, history.state, []
    budget = limits.Budget(limits.WORK)
    forks, actions = Forks(game, state.table.seed, budget), history.actions.trial()
    while (command := implied_by(game, state, intent.command)) is not None:
        run = Run(forks, state, Intent(command), {})
        if run.throw:
            question = game.open_questions(state)[0]
            raise InputError(
                msg("A question is still open: {prompt}", prompt=question.prompt),
                msg(
                    "Its dice come before this line's. Answer it first, or ask for the odds of "
                    "{answers}.",
                    answers=one_of(map(Keyword, question.legal or question.answers)),
                ),
            )
        actions.take(actions.next_for(command))
        implied.append(command)
        state = run.state
    asked = evolve(intent, action=intent.action or actions.next_for(intent.command))
    head = game, intent, tuple(implied), len(history.path)
    if reckon := game.part(OddsHints).reckoned.get(type(intent.command)):
        return Odds(*head, {PASS: reckon(game, state, asked)}, {})
    action = Action(game, state, asked, budget)
    incomplete = incomplete_words(game, state)
    return Odds(
        *head, action.defences, action.unavailable, tuple(action.chosen), action.taken, incomplete
    )
