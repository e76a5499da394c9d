"""How many Armor Slots can be marked, and paying in slots of armor or HP."""

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import tolls
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.statistics import MOST_ARMOR, hp_left, statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import Combat


def free_slots(state: Combat, who: str) -> int:
    """Of an unknown score, the most that there can be."""
    score = statistic(state, who, "armor").value
    return max(0, (MOST_ARMOR if score is None else score) - state.vitals[who].armor_marked)


def most_slots(state: Combat, who: str, direct: bool, hp: int | None = None, more: int = 0) -> int:
    """Against damage that calls for `hp`. Abilities may allow `more` than the one."""
    allowed = 1 + more if state.table.options["armor-per-hit"] == "1" else MOST_ARMOR
    return 0 if direct else min(allowed, hp or MOST_ARMOR, free_slots(state, who))


def left(track: str, state: Combat, who: str) -> int | None:
    if who not in state.vitals:
        return 0
    return hp_left(state, who) if track == "hp" else free_slots(state, who)


def pay(track: str, rule: str, step: OpenStep, who: str, amount: int, _: str = "") -> None:
    free = left(track, step.state, who)
    if free is not None and free < amount:
        message = msg(
            "{who} has {free} left to mark, and this costs {cost}.", who=who, free=free, cost=amount
        )
        step.fall_short(Refused(rule, message, about=(who, f"{track}-marked")))
        amount = free
    if amount and track == "hp":
        tolls.mark_hp(step, who, amount, rule)
    elif amount:
        step.emit(ev.ArmorMarked(who, amount, 0, rule))
