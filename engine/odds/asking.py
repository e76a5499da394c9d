"""From a line and a moment of a fight to its odds."""

from attrs import evolve

from engine.commands.stand import Initiative
from engine.kernel.changes import incomplete_words
from engine.kernel.errors import InputError, Lacking, RefightError
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.records import Command
from engine.kernel.steps import Intent, implied_by
from engine.kernel.unknowns import unknown_words
from engine.odds import limits
from engine.odds.action import PASS, Action
from engine.odds.forking import Forks, Run
from engine.odds.report import Odds
from engine.script.blame import blame
from engine.script.checking import checked
from engine.script.kinds import Name
from engine.script.lines import read_intent
from engine.script.patterns import pattern_of
from engine.script.scanning import Names


def odds(history: History, line: str | Command, at: int | None = None) -> Odds:
    """The odds of a line after step `at`, by default the last."""
    history = history if at is None else history.trial(history.step(at).id)
    names = Names(history.system, history.state)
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
    names = Names(history.system, history.state)
    named = {names.lookup("combatant", word) for word in words if isinstance(word, Name)}
    lacks = [pair for pair in history.system.unknowns(history.state) if pair[0] in named]
    return [unknown_words(lacks)] if lacks else []


def _odds(history: History, intent: Intent) -> Odds:
    system, state, implied = history.system, history.state, []
    forks, actions = Forks(system, state.table.seed, limits.CASES), history.actions.trial()
    while (command := implied_by(system, state, intent.command)) is not None:
        run = Run(forks, state, Intent(command), {})
        if run.throw:
            question = system.questions(state)[0]
            raise InputError(
                msg("A question is still open: {prompt}", prompt=question.prompt),
                msg(
                    "Its dice come before this line's. Answer it first, or ask for the odds of "
                    "{answers}.",
                    answers=one_of(map(Keyword, question.answers)),
                ),
            )
        actions.take(actions.next_for(command))
        implied.append(command)
        state = run.state
    asked = evolve(intent, action=intent.action or actions.next_for(intent.command))
    head = system, intent, tuple(implied), len(history.path)
    if isinstance(intent.command, Initiative):
        from engine.odds.initiative import places

        return Odds(*head, {PASS: places(system, state, asked)}, {}, False)
    action = Action(system, state, asked)
    incomplete = incomplete_words(system, state)
    return Odds(*head, action.defences, action.unavailable, action.chose, incomplete)
