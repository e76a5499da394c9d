"""The GM's own word on damage, Stress, healing, armor and resources."""

from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.events.core import RulingMade
from engine.games.daggerheart.rules import blows, death, hope, marks, outcomes, tolls
from engine.games.daggerheart.rules.base import OpenStep, check_in_play, check_targets, decides, pc
from engine.games.daggerheart.rules.sheets import damage_types
from engine.games.daggerheart.rules.spotlight import tokens_each
from engine.games.daggerheart.rules.statistics import MOST_ARMOR, known, statistic
from engine.kernel.bounds import complete
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.unknowns import lacking_on_the_line
from engine.state.daggerheart import DEFEATED

RULE = "core.ruling"


@decides(cmd.GmDamage)
def gm_damage(step: OpenStep, c: cmd.GmDamage) -> None:
    check_targets(step.state, c.targets)
    for who in c.targets:
        if not (c.amounts or step.loose or outcomes.harm_to(step, who)):
            subject = msg("the damage to {who}", who=who)
            raise lacking_on_the_line(subject, "amount N", outcomes.FOR_DAMAGE)
        blows.deal(step, who, None, c.amounts, damage_types(c.types), c.direct)


@decides(cmd.GmStress)
def gm_stress(step: OpenStep, c: cmd.GmStress) -> None:
    check_in_play(step.state, c.who, "dh.stress")
    check_within("stress", c.amount, 0, rule="dh.stress")
    tolls.mark_stress(step, c.who, c.amount)


@decides(cmd.GmHeal)
def gm_heal(step: OpenStep, c: cmd.GmHeal) -> None:
    check_in_play(step.state, c.who, "dh.defeat")
    check_within(c.resource, c.amount, 0, rule="dh.defeat")
    if c.resource == "armor":
        pc(step.state, c.who, "dh.armor")
    marks.CLEAR[c.resource](step, c.who, c.amount, "dh.defeat")


@decides(cmd.GmTempArmor)
def gm_temp_armor(step: OpenStep, c: cmd.GmTempArmor) -> None:
    pc(step.state, c.who, "dh.temp-armor")
    check_in_play(step.state, c.who, "dh.temp-armor")
    check_within("temp-armor", c.amount, 0, rule="dh.temp-armor")
    vitals = step.state.vitals[c.who]
    own = known(step.state, c.who, "armor") - vitals.temp_armor
    rise = min(c.amount, MOST_ARMOR - own)
    # The marks go first, so that they never exceed the slots.
    if (beyond := vitals.armor_marked - own - rise) > 0:
        marks.clear_armor(step, c.who, beyond, "dh.temp-armor")
    step.emit(ev.TempArmorSet(c.who, rise))


@decides(cmd.GmSet)
def gm_set(step: OpenStep, c: cmd.GmSet) -> None:
    step.emit(RulingMade(c.who, c.field, c.reason))
    if c.who is None:
        if (rise := _rise(c, step.state.fear, hope.MOST_FEAR)) != 0:
            step.emit(ev.FearGained(rise, 0, RULE) if rise > 0 else ev.FearSpent(-rise, RULE))
    else:
        set_resource(step, c, c.who)
    complete(step, c.who, c.field)


def set_resource(step: OpenStep, c: cmd.GmSet, who: str) -> None:
    state = step.state
    # The GM's word may bring back an adversary whose defeat was a slip.
    if not (
        c.field == "hp-marked" and who in state.vitals and state.vitals[who].status == DEFEATED
    ):
        check_in_play(state, who, RULE)
    vitals = state.vitals[who]
    hp, stress, armor = (statistic(state, who, name).value for name in ("hp", "stress", "armor"))
    if c.field not in ("hp-marked", "stress-marked"):
        pc(state, who, RULE)
    match c.field:
        case "hp-marked" if rise := _rise(c, vitals.hp_marked, hp):
            (marks.mark_hp if rise > 0 else marks.clear_hp)(step, who, abs(rise), RULE)
        case "stress-marked" if rise := _rise(c, vitals.stress_marked, stress):
            (marks.mark_stress if rise > 0 else marks.clear_stress)(step, who, abs(rise), RULE)
        case "armor-marked" if rise := _rise(
            c, vitals.armor_marked, MOST_ARMOR if armor is None else armor
        ):
            marked = ev.ArmorMarked(who, rise, 0, RULE)
            step.emit(marked if rise > 0 else ev.ArmorCleared(who, -rise, RULE))
        case "hope" if rise := _rise(c, vitals.hope, hope.most_hope(vitals.scars)):
            gained = ev.HopeGained(who, rise, 0, RULE)
            step.emit(gained if rise > 0 else ev.HopeSpent(who, -rise, RULE))
        case "scars" if _rise(c, vitals.scars, hope.HOPE_SLOTS):
            death.set_scars(step, who, c.value, RULE)
        case "tokens":
            each = tokens_each(step.option("spotlight-tracker"))
            if each is None:
                raise Refused(
                    "dh.tracker", msg("The Spotlight tracker is off, so nobody has tokens.")
                )
            step.emit(ev.TokensSpent(who, -_rise(c, each - vitals.tokens_spent, each), RULE))


def _rise(c: cmd.GmSet, now: int, most: int | None) -> int:
    check_within(c.field, c.value, 0, most, RULE)
    return c.value - now
