"""What every roll shares: its sources of advantage, its modifiers, and what it is held against."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from engine.commands.daggerheart import Checked
from engine.games.daggerheart.rules import statistics
from engine.games.daggerheart.rules.base import OpenStep, owned
from engine.games.daggerheart.rules.hope import spend_fear, spend_hope
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.errors import Lacking, Refused
from engine.kernel.limits import repeated
from engine.kernel.messages import msg
from engine.kernel.rolls import Term, add_up
from engine.kernel.unknowns import UNKNOWN, Stat, given, lacking_on_the_line
from engine.state.daggerheart import HIDDEN, PC, VULNERABLE, Combat

_ADVANTAGE, _DISADVANTAGE = Term("advantage", 1), Term("disadvantage", -1)
_EDGE = attrgetter("edge")
#: What may be written in place of a roll's faces.
FOR_A_ROLL = ("total N", "hit", "miss", "success", "failure")
_VULNERABLE, _HIDDEN = Term(VULNERABLE, 1), Term(HIDDEN, -1)


class Mark(NamedTuple):
    """What a roll is held against: a target or a plain Difficulty."""

    target: str | None
    #: Whose Evasion or Difficulty `defence` is, if it is anyone's.
    owner: str | None
    defence: Stat
    sources: tuple[Term, ...]
    #: What is left of the sources: 1, 0 or -1.
    edge: int
    #: What features add to the defence, and whether they then halve it.
    raised: int = 0
    halved: bool = False
    #: What abilities add to the roll against this mark alone.
    helped: int = 0

    @property
    def needed(self) -> int | None:
        if self.defence.value is None:
            return None
        whole = self.defence.value + self.raised
        return ((whole + 1) // 2 if self.halved else whole) - self.helped

    def reached_by(self, total: int) -> int:
        """The highest defence that this total reaches."""
        return (total + self.helped) * (2 if self.halved else 1) - self.raised


class Modifier(NamedTuple):
    """What a sheet adds to a roll. If that is unknown, `lack` refuses a line that needs it."""

    terms: tuple[Term, ...] = ()
    lack: Lacking | None = None
    #: What abilities can tell of the roll: its trait and its weapon's kind, and the weapon's name.
    flags: tuple[str, ...] = ()
    name: str | None = None

    def plus(self, *terms: Term) -> "Modifier":
        return Modifier((*self.terms, *terms), self.lack, self.flags, self.name)


def modifier(state: Combat, who: str, name: str) -> Modifier:
    """A trait, or an adversary's attack."""
    stat, flags = statistics.statistic(state, who, name), (name,) * (name != "attack")
    if stat.value is None:
        return Modifier((), statistics.lacking(state, who, name, *FOR_A_ROLL), flags)
    return Modifier(stat.terms, None, flags)


def trait_modifier(state: Combat, who: str, trait: str | None) -> Modifier:
    """The same for a trait that the line may not name."""
    if trait:
        return modifier(state, who, trait)
    subject = msg("the trait that {who} rolls", who=who)
    return Modifier((), lacking_on_the_line(subject, "agility", FOR_A_ROLL))


def _sources(c: Checked) -> tuple[Term, ...]:
    sources = repeated((_ADVANTAGE,), c.advantage) if c.advantage else ()
    return sources + repeated((_DISADVANTAGE,), c.disadvantage) if c.disadvantage else sources


def edge_of(sources: tuple[Term, ...]) -> int:
    """Each disadvantage takes away one advantage, and what is left counts."""
    return max(-1, min(1, add_up(sources))) if sources else 0


def mark(state: Combat, c: Checked, target: str, more: tuple[Term, ...] = ()) -> Mark:
    sources, vitals = _sources(c) + more, state.vitals[target]
    if vitals.strained or vitals.conditions or state.abilities.book.programs:
        held = [condition.name for condition in MACHINE.conditions(state, target)]
        sources += (_VULNERABLE,) * (VULNERABLE in held) + (_HIDDEN,) * (HIDDEN in held)
    return Mark(target, target, statistics.defence(state, target), sources, edge_of(sources))


def difficulty(state: Combat, c: Checked, number: int | None, owner: str | None = None) -> Mark:
    """A roll against nobody. With no number it is held against `owner`'s, or against an unknown."""
    if number is not None:
        owner, stat = None, given("difficulty", number)
    else:
        stat = statistics.defence(state, owner) if owner else Stat(None, (), UNKNOWN)
    return Mark(None, owner, stat, _sources(c), edge_of(_sources(c)))


def any_edge(marks: Sequence[Mark]) -> bool:
    return any(map(_EDGE, marks))


def modifiers(
    step: OpenStep, who: str, c: Checked, base: Modifier, free: int = 0, doubled: int = 0
) -> Modifier:
    """The roll's named modifiers. Experiences are paid for here, but for the first `free`."""
    sheet, terms = step.state.sheets[who], base.terms
    for at, name in enumerate(c.experiences):
        missing = msg('{who} has no Experience "{name}".', who=who, name=name)
        experience = owned(sheet.experiences, name, "dh.experience", missing)
        if experience in terms:
            raise Refused("dh.experience", msg("{who} is named twice.", who=experience.name))
        if at >= free and sheet.kind == PC:
            spend_hope(step, who, 1, "dh.experience")
        elif at >= free and not sheet.is_ally:
            spend_fear(step, 1, "dh.experience")
        terms += (experience,) * (2 if at < doubled else 1)
    return Modifier((*terms, Term("bonus", c.bonus)) if c.bonus else terms, base.lack)


def check_one_total(marks: Sequence[Mark], clause: str) -> None:
    if len({mark.edge for mark in marks}) > 1:
        raise Refused(
            "dh.multi-target",
            msg("The targets differ in advantage, so one total cannot serve for them all."),
            msg("Write the faces as they fell."),
            clause=clause,
        )


def check_reroll(c: Checked) -> None:
    if c.reroll and (c.total is not None or c.crit):
        raise Refused(
            "dh.reroll",
            msg("A reroll needs the faces of the first throw."),
            msg("With totals, write only the result that stood."),
        )
