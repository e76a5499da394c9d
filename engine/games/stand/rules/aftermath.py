"""What abilities still have to do once a line's own rules are through."""

from engine.abilities import calls, triggers
from engine.games.stand.rules import conditions, hooks, offers, turns
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.machine import MACHINE
from engine.kernel.names import fold
from engine.state.stand import DEAD, Combat


def aftermath(step: OpenStep, before: Combat) -> None:
    if not before.abilities.book.programs:
        return
    for who in before.vitals:
        hooks.note_fall(step, before, who)
    while offers.drop_if_moot(step) or calls.resume_one(MACHINE, step) or turns.go_on(step):
        step.spend()
    ruled = MACHINE.index(step.state).definers
    for who, vitals in step.state.vitals.items():
        if vitals.status == DEAD:
            conditions.end_those(step, who, lambda label: fold(label.name) in ruled)
    triggers.settle(MACHINE, step)
