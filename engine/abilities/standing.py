"""What holds all the time: changes to statistics, and what someone cannot do."""

from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from engine.abilities.machine import Machine, OpenStep
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope, bounded
from engine.abilities.vocabulary import CORE, STANDING
from engine.kernel.errors import Lacking, Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.rolls import Term
from engine.kernel.unknowns import UNKNOWN, Stat

#: In the order in which they apply.
_CHANGES = {
    "set": "set <stat:@stat> to <amount:amount>",
    "add": "<how:raise/lower> <stat:@stat> by <amount:amount>",
    "multiply": "multiply <stat:@stat> by <amount:amount>",
    "clamp": "keep <stat:@stat> <how:at-least/at-most> <amount:amount>",
}
for _op, _template in _CHANGES.items():
    CORE.line(STANDING, _op, _template)
CORE.line(STANDING, "cannot", "cannot <act:@act>")

#: The statistics met while one is worked out. One that is still in the making is None, and
#: whatever it depends on reads the sheet's own.
_met: ContextVar[dict[tuple[str, str], Stat | None] | None] = ContextVar("met", default=None)


def in_force(machine: Machine, state: Any, who: str, topic: str) -> Iterator[tuple[Scope, Phrase]]:
    """The standing lines about a statistic, or with this `op`, that hold for someone."""
    if not state.abilities.book.programs:
        return
    for owner, ability, (line, condition, around) in machine.index(state).by_topic.get(topic, ()):
        reaches_others = any(outer.op == "for" for outer in around)
        among = state.sheets if reaches_others else [who]
        for holder, source in machine.holders(state, owner, condition, among):
            scope = Scope(machine, state, holder, source, ability.name, (holder,))
            if (holder == who or machine.is_up(state, holder)) and _reaches(scope, around, who):
                yield scope, line


def _reaches(scope: Scope, around: tuple[Phrase, ...], who: str) -> bool:
    """An aura reaches only those who are known to be near."""
    for outer in around:
        if outer.op == "for":
            if who not in scope.whom(outer["who"]):
                return False
            scope.them = (who,)
        elif not scope.holds(outer["test"]):
            return False
    return not any(other == who for _, other, _ in scope.assumed)


def sure(machine: Machine, state: Any, who: str, op: str) -> list[tuple[Scope, Phrase]]:
    """The same, as far as the record can tell."""
    found: list[tuple[Scope, Phrase]] = []
    if not (state.abilities.book.programs and machine.index(state).may_concern(who, (op,))):
        return found
    if (met := _met.get()) and (who, op) in met:
        return found
    token = _met.set({**(met or {}), (who, op): None})
    try:
        for each in in_force(machine, state, who, op):
            found.append(each)
    except Lacking:
        pass
    finally:
        _met.reset(token)
    return found


def modified(machine: Machine, state: Any, who: str, stat: Stat, *topics: str) -> Stat:
    """A statistic with the terms that abilities add."""
    if not machine.index(state).may_concern(who, topics):
        return stat
    outer, key = _met.get(), (who, topics[0])
    met = {} if outer is None else outer
    token = _met.set(met)
    try:
        if key not in met:
            met[key] = None
            met[key] = _changed(machine, state, who, stat, topics)
        return met[key] or stat
    finally:
        _met.reset(token)


def _changed(machine: Machine, state: Any, who: str, stat: Stat, topics: tuple[str, ...]) -> Stat:
    try:
        found = [each for topic in topics for each in in_force(machine, state, who, topic)]
        for scope, line in sorted(found, key=lambda each: list(_CHANGES).index(each[1].op)):
            stat = _with(stat, line, scope.number(line["amount"]), scope.name)
    except Lacking:
        return Stat(None, stat.terms, UNKNOWN)
    return stat


def _with(stat: Stat, line: Phrase, amount: int, name: str) -> Stat:
    how, now = line.word("how"), stat.value
    if line.op == "set":
        return Stat(amount, (Term("ability", amount, name),))
    if line.op == "add":
        return stat.plus(Term("ability", -amount if how == "lower" else amount, name))
    if now is None:
        return stat._replace(bounds=stat.bounds and UNKNOWN)
    new = now * amount if not how else (max if how == "at-least" else min)(now, amount)
    return stat if new == now else stat.plus(Term("ability", bounded(new) - now, name))


def shift(stat: Stat) -> int:
    """What abilities add to a number that no sheet gives."""
    return sum(term.value for term in stat.terms if term.kind == "ability")


def forbidder(machine: Machine, state: Any, who: str, *acts: str) -> tuple[str, str] | None:
    """The ability that forbids any of these, and which."""
    found = sure(machine, state, who, "cannot")
    return next(((s.name, p.word("act")) for s, p in found if p.word("act") in acts), None)


def check_free_to(machine: Machine, step: OpenStep, who: str, *acts: str) -> None:
    if step.state.abilities.book.programs and (found := forbidder(machine, step.state, who, *acts)):
        message = msg(
            "{name} says of {who}: `{cannot} {act}`.",
            name=found[0],
            who=who,
            cannot=Keyword("cannot"),
            act=Keyword(found[1]),
        )
        step.breach(Refused(machine.rule, message, about=(who, "conditions")))
