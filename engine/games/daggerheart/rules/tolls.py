"""Stress, HP that no damage brings, and the GM's Fear: abilities come first, and then the marks."""

from collections.abc import Iterator, Sequence

from engine.abilities import costs, replacements
from engine.abilities.hooks import Happening, Watcher
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import holds, hope, marks, slots
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import TOLLS
from engine.kernel.errors import Refused
from engine.kernel.messages import msg

_STAGE = TOLLS["stress"]


def mark_stress(step: OpenStep, who: str, amount: int) -> None:
    _levy(step, ev.Toll(who, "stress", amount, None, "dh.stress"))


def mark_hp(step: OpenStep, who: str, amount: int, rule: str, source: str | None = None) -> None:
    _levy(step, ev.Toll(who, "hp", amount, source, rule))


def gain_fear(step: OpenStep, amount: int, rule: str) -> None:
    _levy(step, ev.Toll("", "fear", amount, None, rule))


def pay(track: str, rule: str, step: OpenStep, who: str, amount: int, _: str = "") -> None:
    """A cost in Armor Slots or HP."""
    free = slots.left(track, step.state, who)
    if free is not None and free < amount:
        message = msg(
            "{who} has {free} left to mark, and this costs {cost}.", who=who, free=free, cost=amount
        )
        step.fall_short(Refused(rule, message, about=(who, f"{track}-marked")))
        amount = free
    if amount and track == "hp":
        mark_hp(step, who, amount, rule)
    elif amount:
        step.emit(ev.ArmorMarked(who, amount, 0, rule))


def _levy(step: OpenStep, toll: ev.Toll) -> None:
    """What one of those abilities costs or marks meets none of them again, so nothing loops."""
    watched = toll.amount and MACHINE.waits_for(step.state, TOLLS[toll.track])
    if not watched or holds.is_under_way(step, _STAGE):
        _take(step, toll)
        return
    with costs.afresh(step):
        holds.reach(step, _STAGE, toll)


def _take(step: OpenStep, toll: ev.Toll) -> None:
    if toll.track == "fear":
        hope.gain_fear(step, toll.amount, toll.rule)
    elif toll.track == "hp":
        marks.mark_hp(step, toll.who, toll.amount, toll.rule, toll.source)
    else:
        marks.mark_stress(step, toll.who, toll.amount, toll.rule, overflow=mark_hp)


def _take_what_is_left(step: OpenStep, toll: ev.Toll) -> None:
    if toll.amount:
        _take(step, toll)


def _views(step: OpenStep, toll: ev.Toll) -> Iterator[Happening]:
    if toll.amount:
        yield Happening(TOLLS[toll.track], toll.who, None, {"amount": toll.amount})


def _choosing(step: OpenStep, toll: ev.Toll, done: Sequence[str]) -> list[Watcher]:
    """One who is handed the marks is not offered the ability that did it."""
    taken = {key.partition("\n")[0] for key in done}
    found = replacements.choosing(MACHINE, step, _views(step, toll), done)
    return [watcher for watcher in found if watcher.passage.name not in taken]


holds.stage("toll", tuple(TOLLS.values()), _views, _take_what_is_left, _choosing)
