"""How many Armor Slots can be marked, and how many slots are left to pay with."""

from engine.games.daggerheart.rules.statistics import MOST_ARMOR, hp_left, statistic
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
