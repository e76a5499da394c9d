"""Passages that follow a thing that has happened."""

from collections.abc import Sequence
from typing import Any

from engine.abilities import costs, hooks, targets
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.machine import Machine, OpenStep


def fire(machine: Machine, step: OpenStep, happened: Sequence[Happening]) -> None:
    """One thing, as it concerns each other creature in it. A passage fires once for them all."""
    met: dict[tuple[str, str, int], list[Watcher]] = {}
    for happening in happened:
        for watcher in hooks.watchers(machine, step, happening):
            key = watcher.who, watcher.passage.name, watcher.passage.index
            met.setdefault(key, []).append(watcher)
    # What one passage sets off must not keep the ability's next passage from firing.
    chain = step.state.abilities.chain
    for found in met.values():
        fresh = {w.met: w for w in found if is_fresh(chain, w.who, w.passage, w.met)}
        if fresh:
            _fire(machine, step, list(fresh.values()))


def is_fresh(chain: frozenset[Any], who: str, passage: Any, other: str | None) -> bool:
    """In all that one action sets off, a trigger fires once for each creature, and never for or
    through one that was summoned meanwhile. So nothing loops.
    """
    trigger = f"{passage.name} {passage.hook}"
    return chain.isdisjoint(((who, trigger, other or ""), (who, "", ""), (other, "", "")))


def _fire(machine: Machine, step: OpenStep, found: Sequence[Watcher]) -> None:
    state, watcher = step.state, found[0]
    scope, passage, happening, *_ = watcher
    last_act = machine.words.hooks[happening.hook].last_act and passage.side == "self"
    others = tuple(each.met for each in found if each.met)
    present = tuple(other for other in others if machine.creature(state, other) in state.vitals)
    if (
        not (last_act or passage.condition or machine.is_up(state, scope.who))
        or not costs.can_pay(scope, passage)
        or (passage.is_a_choice and not watcher.may_be_asked)
    ):
        return
    # A passage that answers someone has nobody to answer after a fall or a landslide.
    if targets.answers(scope, passage) and (
        not any(machine.is_present(state, other) for other in present)
        if "attack" in passage.headers
        else passage.only_targets and not present
    ):
        return
    step.emit(machine.triggered(scope.who, passage.name, happening.hook, others))
    them = targets.implied(scope, passage, present)
    call = hooks.call_for(step, found, them or ())
    call.note_assumed()
    if passage.rolls or them is None or not watcher.is_automatic:
        step.emit(machine.offered(passage, [hooks.on_offer(found, present, False)]))
    elif passage.has_dice and (them or not passage.only_targets):
        # The table's dice need a line of their own.
        step.emit(machine.offered(passage, [hooks.on_offer(found, them, True)]))
    else:
        costs.pay(call, passage, again=True)
        call.run(passage.body.items)


def settle(machine: Machine, step: OpenStep) -> None:
    """With nothing left open, triggers may fire again."""
    state = step.state
    if state.abilities.chain and not (state.questions or state.abilities.paused):
        step.emit(machine.settled())
