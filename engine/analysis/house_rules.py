"""The house rules that a what-if adds to a fight, or takes from it."""

from collections.abc import Iterable

from engine.commands.abilities import AddHouseRule
from engine.events.abilities import AbilityGained
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.history import History
from engine.kernel.messages import msg
from engine.kernel.names import find, fold, suggest
from engine.script import blocks
from engine.script.lines import read_intent
from engine.script.scan import Names

_VERB = "house-rule "


def read_house_rules(history: History, texts: Iterable[str]) -> tuple[AddHouseRule, ...]:
    """Each text is a `house-rule` line without that word."""
    if AddHouseRule not in history.game.deciders and texts:
        raise InputError(msg('The system "{name}" has no house rules.', name=history.game.name))
    names, rules = Names(history.game, history.state), dict[str, AddHouseRule]()
    for text in texts:
        try:
            rule = read_intent(_VERB + text, names).command
            assert isinstance(rule, AddHouseRule)
            if rules.setdefault(fold(rule.name), rule) is not rule:
                raise InputError(msg("{who} is named twice.", who=rule.name))
        except RefightError as error:
            error.place = Place("--house-rule", column=max(0, error.place.column - len(_VERB)))
            raise blocks.pointed(error, text) from None
    return tuple(rules.values())


def declared(history: History) -> dict[str, object]:
    """The program of each house rule, as the fight ends."""
    events = (event for step in history.path for event in step.events)
    return {e.name: e.program for e in events if isinstance(e, AbilityGained) and e.who is None}


def steps_declaring(
    history: History, without: Iterable[str], added: Iterable[AddHouseRule]
) -> frozenset[int]:
    """Those of the rules that go, and of the rules that an added one replaces."""
    known, gone = declared(history), {fold(rule.name) for rule in added}
    for name in without:
        if find(name, known) is None:
            message = msg('This fight has no house rule "{name}".', name=name)
            raise InputError(message, suggest(name, known))
        gone.add(fold(name))
    return frozenset(
        step.number
        for step in history.path
        if isinstance(step.command, AddHouseRule) and fold(step.command.name) in gone
    )
