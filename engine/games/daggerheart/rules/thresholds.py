"""How severe damage is: by the thresholds, by their bounds, or by the table's word."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.abilities import standing
from engine.commands.daggerheart import Fate
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import outcomes, slots, statistics
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.statistics import hp_left, most_free, statistic
from engine.kernel.bounds import fitting
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, joined, msg
from engine.kernel.records import HARM
from engine.kernel.table import LEAST, MOST, BoundFound
from engine.kernel.unknowns import is_incomplete
from engine.state.daggerheart import PC

HP_BY_SEVERITY = {"none": 0, "minor": 1, "major": 2, "severe": 3, "massive": 4}
MINION = "minion"


def by_the_numbers(step: OpenStep, who: str, amount: int) -> list[str]:
    """The severity of this much damage. Where the thresholds are unknown, each that it can have."""
    if amount <= 0:
        return ["none"]
    if step.state.sheets[who].minion:
        return [MINION]
    major = statistic(step.state, who, "major").is_at_most(amount)
    threshold = statistic(step.state, who, "severe")
    severe, massive = threshold.is_at_most(amount), threshold.is_at_most(amount // 2)
    if massive is not False and step.option("massive-damage") != "on":
        massive = False
    # It has a severity unless it surely falls short of it, or surely reaches the next.
    steps = (("minor", True, major), ("major", major, severe), ("severe", severe, massive))
    return [
        name
        for name, reached, passed in (*steps, ("massive", massive, False))
        if reached is not False and passed is not True
    ]


class Severity(NamedTuple):
    #: None if it cannot be told.
    name: str | None
    #: Whether the table's word is what tells it.
    by_word: bool
    #: What that word shows of unknown thresholds.
    bounds: tuple[BoundFound, ...] = ()


def severity_of(step: OpenStep, blow: ev.Blow, amount: int | None) -> Severity:
    who, fate = blow.who, blow.fate
    possible = [] if amount is None else by_the_numbers(step, who, amount)
    sure = possible[0] if len(possible) == 1 else None
    if fate is None:
        if possible and not sure:
            raise statistics.lacking(step.state, who, "thresholds", *outcomes.FOR_DAMAGE)
        return Severity(sure, False)
    _check_marks(step, fate)
    if step.state.sheets[who].minion and amount != 0:
        return Severity(MINION if fate.marks != 0 else "none", fate.marks == 0)
    name = fate.severity or sure
    return Severity(name, sure is None or name != sure, _hold(step, blow, fate, amount))


def _most_hp(step: OpenStep) -> int:
    massive = step.state.table.options["massive-damage"] == "on"
    return HP_BY_SEVERITY["massive" if massive else "severe"]


def _called_for(step: OpenStep, blow: ev.Blow, fate: Fate) -> tuple[int, int]:
    """The least and the most HP that the damage called for, going by `marks` and `kills`."""
    state, who = step.state, blow.who
    left = None if is_incomplete(state, who, "hp-marked") else hp_left(state, who)
    if fate.marks is None:
        return (left or 1) if fate.kills else 1, _most_hp(step)
    if fate.kills or fate.marks == most_free(state, who, "hp"):
        return fate.marks, _most_hp(step)
    is_pc = state.sheets[who].kind == PC
    return fate.marks, fate.marks + (
        slots.most_slots(state, who, blow.direct, more=blow.slots) if is_pc else 0
    )


def _contradict(step: OpenStep, message: Message) -> None:
    step.contradict(Refused(outcomes.RULE, message, clause=HARM))


def _words(fate: Fate) -> object:
    marks = [] if fate.marks is None else [Keyword("marks"), fate.marks]
    severity = [Keyword(fate.severity)] if fate.severity else []
    return joined([*severity, *marks, *[Keyword("kills")] * fate.kills], " ")


def _check_marks(step: OpenStep, fate: Fate) -> None:
    left = most_free(step.state, fate.who, "hp")
    if fate.marks is None or left is None:
        return
    short = fate.kills and not is_incomplete(step.state, fate.who, "hp-marked")
    if fate.marks > left or (short and fate.marks < left):
        message = msg(
            "{who} has {left} HP left, and the line says `{words}`.",
            who=fate.who,
            left=left,
            words=_words(fate),
        )
        about = fate.who, "hp-marked"
        step.contradict(Refused(outcomes.RULE, message, about=about, clause=HARM))


def _hold(step: OpenStep, blow: ev.Blow, fate: Fate, amount: int | None) -> tuple[BoundFound, ...]:
    """Hold the table's word against the numbers, and give what it shows of unknown ones."""
    who = blow.who
    least, most = _called_for(step, blow, fate)
    if fate.severity:
        hp = HP_BY_SEVERITY[fate.severity]
        if hp > _most_hp(step):
            message = msg("Damage is `massive` only with: option massive-damage on")
            raise Refused("dh.massive", message)
        if not least <= hp <= most:
            _contradict(step, _mismatch(step, fate, Keyword(fate.severity), hp))
            return ()
        least = most = hp
    if amount is None:
        return ()
    major, severe = (statistic(step.state, who, name) for name in ("major", "severe"))
    if amount and major.bounds and most and least <= _most_hp(step):
        subject = statistics.subject(who, "thresholds")
        return fitting(step, subject, *_bounds(step, fate, amount, least, most))
    possible = by_the_numbers(step, who, amount)
    if not any(least <= HP_BY_SEVERITY[each] <= most for each in possible):
        nearest = possible[0 if most < HP_BY_SEVERITY[possible[0]] else -1]
        damage = msg(
            "{n} damage against thresholds {major}/{severe}",
            n=amount,
            major=major.shown,
            severe=severe.shown,
        )
        _contradict(step, _mismatch(step, fate, damage, HP_BY_SEVERITY[nearest]))
    return ()


def _mismatch(step: OpenStep, fate: Fate, damage: object, hp: int) -> Message:
    values = {"who": fate.who, "damage": damage, "hp": hp, "words": _words(fate)}
    if fate.kills and (left := hp_left(step.state, fate.who)):
        return msg(
            "For {who}, {damage} calls for {hp} of the {left} HP left, and the line says "
            "`{words}`.",
            left=left,
            **values,
        )
    return msg("For {who}, {damage} calls for {hp} HP, and the line says `{words}`.", **values)


def _bounds(step: OpenStep, fate: Fate, amount: int, least: int, most: int) -> Iterator[BoundFound]:
    """Major is never above Severe, so a bound on one can hold for the other."""
    verdict = fate.severity or ("kills" if fate.marks is None else f"marks {fate.marks}")
    reached = amount // 2 if least >= HP_BY_SEVERITY["massive"] else amount
    shift = {n: standing.shift(statistic(step.state, fate.who, n)) for n in ("major", "severe")}
    for name in shift:
        if least >= HP_BY_SEVERITY[name]:
            yield BoundFound(fate.who, name, MOST, reached - shift[name], amount, verdict)
        if most < HP_BY_SEVERITY[name]:
            yield BoundFound(fate.who, name, LEAST, amount + 1 - shift[name], amount, verdict)
    if most == HP_BY_SEVERITY["severe"] < _most_hp(step):
        yield BoundFound(
            fate.who, "severe", LEAST, amount // 2 + 1 - shift["severe"], amount, verdict
        )


def doubt(step: OpenStep, who: str, severity: str, least: int, most: int) -> None:
    """Say so if no throw of the known dice has this severity. A card may well have added to it."""
    low, high = (by_the_numbers(step, who, amount) for amount in (least, most))
    if MINION not in high and not (
        HP_BY_SEVERITY[low[0]] <= HP_BY_SEVERITY[severity] <= HP_BY_SEVERITY[high[-1]]
    ):
        step.emit(ev.SeverityDoubted(who, severity, least, most))
