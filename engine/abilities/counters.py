"""Tokens and dice that an ability holds."""

from typing import Any

from engine.abilities.calls import Call
from engine.abilities.machine import Machine, OpenStep
from engine.abilities.passages import Ability
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, CORE, EFFECT
from engine.events.abilities import CounterSet
from engine.kernel import limits
from engine.kernel.dice import check_dice


def counter(state: Any, who: str, name: str) -> CounterSet:
    held: CounterSet | None = state.abilities.counters.get((who, name))
    return held or CounterSet(who, name, 0)


def shown(state: Any, who: str) -> tuple[str, ...]:
    """As the field `counters` has them."""
    held = state.abilities.counters
    return tuple([f"{e.name}={e.count}" for e in held.values() if e.who == who]) if held else ()


def set_tokens(scope: Scope, step: OpenStep, count: int, faces: tuple[int, ...] = ()) -> None:
    """Within what the ability can hold."""
    ability = scope.machine.ability(step.state, scope.source, scope.name)
    most = ability.holds.get("most") if ability and ability.holds else None
    own = Scope(scope.machine, step, scope.source, scope.source, scope.name)
    count = max(0, min(count, own.number(most, limits.NUMBER), limits.NUMBER))
    new = CounterSet(scope.source, scope.name, count, faces[:count])
    if new != step.state.abilities.counters.get((scope.source, scope.name)):
        step.emit(new)


def fill(machine: Machine, step: OpenStep, who: str, ability: Ability) -> None:
    """With the tokens that it starts with."""
    if ability.holds:
        scope = Scope(machine, step, who, who, ability.name)
        set_tokens(scope, step, scope.number(ability.holds["start"]))


@CORE.form(AMOUNT, "tokens", "tokens [on <name:text>]")
def _tokens(scope: Scope, p: Phrase) -> int:
    ability = scope.machine.ability(scope.state, scope.source, p.word("name") or scope.name)
    return counter(scope.state, scope.source, ability.name if ability else scope.name).count


@CORE.form(EFFECT, "place", "<how:place/remove> <amount:amount> tokens")
def _place(call: Call, p: Phrase) -> None:
    held, amount = counter(call.state, call.source, call.name), call.count(p["amount"])
    count = held.count + (amount if p.word("how") == "place" else -amount)
    set_tokens(call, call.step, count, held.faces if count <= held.count else ())


@CORE.form(EFFECT, "set-tokens", "set tokens to <amount:amount>")
def _set_tokens(call: Call, p: Phrase) -> None:
    set_tokens(call, call.step, call.number(p["amount"]))


@CORE.form(EFFECT, "store", "store <dice:amount>")
def _store(call: Call, p: Phrase) -> None:
    faces = counter(call.state, call.source, call.name).faces + call.faces(p["dice"])
    check_dice(len(faces))
    set_tokens(call, call.step, len(faces), faces)
