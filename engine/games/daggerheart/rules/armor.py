"""Armor Slots against damage."""

from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import marks, questions
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.games.daggerheart.rules.statistics import statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.state.daggerheart import ARMOR, Combat

RULE = "dh.armor"
MOST_ARMOR = 12


def free_slots(state: Combat, who: str) -> int:
    """Of an unknown score, the most that there can be."""
    score = statistic(state, who, "armor").value
    return (MOST_ARMOR if score is None else score) - state.vitals[who].armor_marked


def most_slots(state: Combat, who: str, direct: bool, hp: int | None = None) -> int:
    """How many Armor Slots may be marked against damage that calls for `hp`."""
    allowed = 1 if state.table.options["armor-per-hit"] == "1" else hp or MOST_ARMOR
    return 0 if direct else min(allowed, free_slots(state, who))


@decides(cmd.Armor)
def armor(step: OpenStep, c: cmd.Armor) -> None:
    offer = questions.answer(step, c.actor, "armor", ARMOR, ev.ArmorOffered)
    if offer.direct:
        raise Refused("dh.direct", msg("This damage is direct, and Armor Slots do not reduce it."))
    check_within("armor", c.slots, 1, rule=RULE)
    if (free := free_slots(step.state, c.actor)) < c.slots:
        raise Refused(
            RULE,
            msg(
                "{who} has {marked} of {score} Armor Slots marked, so {free} {free:is|are} free.",
                who=c.actor,
                marked=step.state.vitals[c.actor].armor_marked,
                score=statistic(step.state, c.actor, "armor").shown,
                free=free,
            ),
            about=(c.actor, "armor-marked"),
        )
    if offer.hp is not None and c.slots > offer.hp:
        message = msg(
            "The damage calls for {hp} HP, so no more slots than that are marked.", hp=offer.hp
        )
        raise Refused(RULE, message)
    if c.slots > 1 and step.option("armor-per-hit") == "1":
        raise Refused(
            RULE,
            msg("One Armor Slot is marked for each damage taken, not {n}.", n=c.slots),
            msg("A table that allows several can write: option armor-per-hit any"),
        )
    step.emit(ev.ArmorMarked(c.actor, c.slots, c.slots))
    suffer(step, offer, c.slots)


def suffer(step: OpenStep, offer: ev.ArmorOffered, prevented: int = 0) -> None:
    if offer.hp is not None:
        marks.mark_hp(step, offer.who, offer.hp - prevented, "dh.thresholds", offer.source)
