"""The lines that declare abilities and house rules, and that set what they hold."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from engine.abilities import branches, choices, costs, counters, expressions, soundness, standing
from engine.abilities.machine import Machine, OpenStep
from engine.abilities.passages import Ability, ability_of
from engine.abilities.phrases import unflatten
from engine.abilities.vocabulary import CORE, Vocabulary
from engine.commands import abilities as cmd
from engine.core_rules import check_can_hold, check_within
from engine.events import abilities as ev
from engine.events.core import RulingMade
from engine.kernel import limits
from engine.kernel.dice import check_dice
from engine.kernel.errors import INCONSISTENT, Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import find, suggest
from engine.kernel.records import Command

#: Importing one files its forms.
_FORMS = (branches, choices, costs, counters, expressions, standing)


def vocabulary() -> Vocabulary:
    """The words that every game has, for a game to add its own to."""
    return Vocabulary(CORE)


def deciders(machine: Machine) -> dict[type, Callable[..., None]]:
    each: dict[type, Callable[..., None]] = {
        cmd.AddAbility: _add,
        cmd.AmendAbility: _amend,
        cmd.AddHouseRule: _house_rule,
        cmd.SetHabit: _habit,
        cmd.GmCounter: _counter,
        cmd.GmUses: _uses,
    }
    return {command: partial(decider, machine) for command, decider in each.items()}


def _add(machine: Machine, step: OpenStep, c: cmd.AddAbility) -> None:
    machine.check_new_name(step, c.owner, c.name)
    check_can_hold(c.owner, list(machine.abilities(step.state, c.owner)))
    _declare(machine, step, c.owner, c.name, c.program)


def _amend(machine: Machine, step: OpenStep, c: cmd.AmendAbility) -> None:
    written = [e.name for e in programs(step.state, c.owner)]
    if (name := find(c.name, written)) is None:
        raise _missing(machine, c.owner, c.name, written)
    _declare(machine, step, c.owner, name, c.program)


def _house_rule(machine: Machine, step: OpenStep, c: cmd.AddHouseRule) -> None:
    name = find(c.name, (e.name for e in programs(step.state, None)))
    for who in () if name else step.state.sheets:
        machine.check_new_name(step, who, c.name)
    _declare(machine, step, None, name or c.name, c.program)


def programs(state: Any, who: str | None) -> list[Any]:
    entries = state.abilities.book.entries
    return [entry for entry in entries if entry.owner == who and isinstance(entry.record, tuple)]


def _declare(
    machine: Machine, step: OpenStep, who: str | None, name: str, program: tuple[cmd.Node, ...]
) -> None:
    state = step.state
    if state.abilities.book.programs >= limits.ABILITIES:
        message = msg("A fight holds at most {most} abilities.", most=limits.ABILITIES)
        raise Refused("core.limits", message)
    try:
        whole = unflatten(program)
        flaw = next(soundness.flaws(machine.words, whole), None)
    except INCONSISTENT:
        raise Refused(machine.rule, msg("That is no program of this system.")) from None
    if flaw:
        raise Refused(machine.rule, flaw.message, flaw.hint)
    ability = ability_of(machine.words, name, whole)
    machine.check_ability(step, who, ability)
    if who is not None:
        _check_owner(machine, state, who, ability)
    elif ability.holds and ability.holds.number("start", 1):
        raise Refused(machine.rule, msg("A house rule starts with 0 tokens."))
    step.emit(ev.AbilityGained(who, name, program))
    if who is not None and (who, name) not in state.abilities.counters:
        counters.fill(machine, step, who, ability)


def _check_owner(machine: Machine, state: Any, who: str, ability: Ability) -> None:
    for passage in (each for each in ability.passages if not each.condition):
        if passage.hook and not soundness.can_fire(machine, state, who, passage):
            raise Refused(machine.rule, never_fires(who, ability.name, passage.hook))
        paying = (*passage.costs, *(p for p in passage.body.walk() if p.op == "pay"))
        for word in (cost.word("resource") for cost in paying):
            if word in machine.resources and not machine.resources[word].has(state, who):
                message = msg("{who} has no {cost} to pay with.", who=who, cost=Keyword(word))
                raise Refused("core.setup", message)


def never_fires(who: str, name: str, hook: str) -> Any:
    return msg(
        "{name} could never fire: what it asks of `{when}` cannot happen for {who}.",
        name=name,
        when=Keyword(hook),
        who=who,
    )


def _missing(machine: Machine, who: str, name: str, known: list[str]) -> Refused:
    message = msg('{who} has no ability "{name}".', who=who, name=name)
    return Refused(machine.rule, message, suggest(name, known))


def _owned(machine: Machine, state: Any, who: str, name: str) -> Ability:
    if ability := machine.ability(state, who, name):
        return ability
    raise _missing(machine, who, name, [each.name for each in machine.abilities(state, who)])


def _habit(machine: Machine, step: OpenStep, c: cmd.SetHabit) -> None:
    abilities = machine.index(step.state).abilities.items()
    name = find(
        c.name,
        (
            ability.name
            for (owner, _), ability in abilities
            for passage in ability.passages
            if passage.hook
            and passage.is_a_choice
            and (passage.condition or owner in (c.actor, None))
        ),
    )
    if name is None:
        ability = _owned(machine, step.state, c.actor, c.name)
        raise Refused(machine.rule, msg("{name} is never asked about.", name=ability.name))
    step.emit(ev.HabitSet(c.actor, name, c.habit))


def _counter(machine: Machine, step: OpenStep, c: cmd.GmCounter) -> None:
    ability = _owned(machine, step.state, c.who, c.name)
    count = len(c.faces) if c.count is None else c.count
    check_within("counter", count, 0, limits.NUMBER, "core.ruling")
    check_dice(len(c.faces))
    check_within("dice", min(c.faces, default=1), 1, limits.SIDES, "core.ruling")
    step.emit(RulingMade(c.who, "counters", None))
    step.emit(ev.CounterSet(c.who, ability.name, count, c.faces, "core.ruling"))


def _limit_keys(machine: Machine, state: Any, who: str) -> Iterator[str]:
    for ability in machine.abilities(state, who):
        for limit in ability.limits.values():
            yield from costs.keys(limit, list(state.sheets))


def _uses(machine: Machine, step: OpenStep, c: cmd.GmUses) -> None:
    keys = list(_limit_keys(machine, step.state, c.who))
    if (key := find(c.name, keys)) is None:
        message = msg('{who} has no limit called "{name}".', who=c.who, name=c.name)
        raise Refused(machine.rule, message, suggest(c.name, keys))
    check_within("used", c.used, 0, rule="core.ruling")
    step.emit(RulingMade(c.who, "uses", None))
    step.emit(machine.counted(c.who, key, c.used))


def carried_over(machine: Machine, state: Any, staying: list[str]) -> Iterator[Command]:
    """The house rules, and the survivors' abilities with what they hold and have spent."""
    yield from (cmd.AddHouseRule(e.name, e.record) for e in programs(state, None))
    for who in staying:
        yield from (cmd.AddAbility(who, e.name, e.record) for e in programs(state, who))
    for who in staying:
        for entry in (*programs(state, who), *programs(state, None)):
            ability, held = machine.compile(entry), state.abilities.counters.get((who, entry.name))
            if held and not (ability.holds and ability.holds.word("per") == "fight"):
                yield cmd.GmCounter(who, held.name, None if held.faces else held.count, held.faces)
            for limit in ability.limits.values():
                for key in costs.keys(limit, staying) if limit.per != "fight" else ():
                    if used := costs.used(state, who, limit, key):
                        yield cmd.GmUses(who, key, used)
        for (owner, name), habit in state.abilities.habits.items():
            if owner == who and machine.ability(state, who, name):
                yield cmd.SetHabit(who, name, habit)


def names(state: Any) -> Iterator[str]:
    return (entry.name for entry in state.abilities.book.entries)
