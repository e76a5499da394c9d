"""Events of the Stand system. `who` is always a character; a body may be a Stand.

Unless a class says otherwise, a number that is None is one that the record does not give.
"""

from attrs import field

from engine.commands.stand import Effect
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, grew
from engine.kernel.rolls import Formula, Roll, Term


@grew
@frozen
class CharacterJoined(Event):
    who: str
    side: str | None
    hp: int | None
    hp_max: int | None
    agi: int | None
    est_halves: int | None
    est_max_halves: int | None
    ene_halves: int | None
    ene_max_halves: int | None
    attack: int | None
    rule: str = "core.setup"


@grew
@frozen
class StandManifested(Event):
    who: str
    name: str
    power: str | None
    power_bonus: int | None
    speed: str | None
    speed_bonus: int | None
    dur: int | None
    dur_max: int | None
    attack: int | None
    rule: str = "core.setup"


@grew
@frozen
class SkillLearned(Event):
    who: str
    name: str
    grade: str
    est_halves: int
    ene_halves: int
    formula: Formula | None
    effects: tuple[Effect, ...]
    rule: str = "core.setup"


@frozen
class CharacterAmended(Event):
    """What is None stays as it was."""

    who: str
    side: str | None
    hp: int | None
    hp_max: int | None
    agi: int | None
    est_halves: int | None
    est_max_halves: int | None
    ene_halves: int | None
    ene_max_halves: int | None
    attack: int | None
    rule: str = "core.setup"


@frozen
class StandAmended(Event):
    """What is None stays as it was, but a rank and its bonus are replaced together."""

    who: str
    name: str
    power: str | None
    power_bonus: int | None
    speed: str | None
    speed_bonus: int | None
    dur: int | None
    dur_max: int | None
    attack: int | None
    rule: str = "core.setup"


@frozen
class SkillAmended(Event):
    who: str
    name: str
    grade: str
    est_halves: int
    ene_halves: int
    formula: Formula | None
    effects: tuple[Effect, ...]
    rule: str = "core.setup"


@grew
@frozen
class InitiativeRolled(Event):
    who: str
    roll: Roll | None
    agi: int | None
    total: int
    rule: str = "stand.initiative"


@frozen
class TieBreakRolled(Event):
    who: str
    roll: Roll
    rule: str = "stand.initiative"


@frozen
class OrderSet(Event):
    order: tuple[str, ...]
    rule: str = "stand.initiative"


@frozen
class InitiativeChanged(Event):
    """After a delay, the total is that of `other`."""

    who: str
    total: int
    other: str | None
    rule: str = "stand.reorder"


@frozen
class RoundReordered(Event):
    """This round alone goes in this order, those who have had their turn included."""

    order: tuple[str, ...]
    rule: str = "stand.reorder"


@frozen
class TurnDelayed(Event):
    """`owed` PA are committed again, those that this turn had paid among them."""

    who: str
    other: str
    owed: int
    rule: str = "stand.delay"


@frozen
class TurnNoted(Event):
    """In a loose record, an "end" or a "delay" of a turn that the record does not follow."""

    who: str
    kind: str
    rule: str = "core.record"


@frozen
class CharacterLeft(Event):
    who: str
    rule: str = "stand.leave"


@frozen
class CharacterReturned(Event):
    who: str
    rule: str = "stand.leave"


@frozen
class RoundStarted(Event):
    round: int
    rule: str = "stand.pa"


@frozen
class TurnStarted(Event):
    """`paid` PA went to reactions, and `owed` are still committed."""

    who: str
    pa: int
    paid: int
    owed: int
    rule: str = "stand.pa"

    def cites(self) -> tuple[str, ...]:
        return (self.rule, "stand.reaction") if self.paid else (self.rule,)


@frozen
class TurnEnded(Event):
    who: str
    unspent: int
    rule: str = "stand.pa"


@frozen
class PASpent(Event):
    who: str
    amount: int
    rule: str = "stand.pa"


@frozen
class PACommitted(Event):
    who: str
    reaction: str
    amount: int
    rule: str = "stand.reaction"


@frozen
class CostPaid(Event):
    """`reserve` is "est" or "ene". `hits` is how many were paid for, or 0 for a skill."""

    who: str
    reserve: str
    halves: int
    hits: int
    rule: str = "stand.cost"


@grew
@frozen
class Moved(Event):
    who: str
    metres: int
    stride: int | None
    rule: str = "stand.move"


@frozen
class ActionTaken(Event):
    who: str
    text: str
    rule: str = "stand.pa"


@frozen
class SkillPrepared(Event):
    who: str
    skill: str
    round: int
    rule: str = "stand.skill"


@frozen
class PreparationEnded(Event):
    """`cause` is "used", "replaced" or "lapsed"."""

    who: str
    skill: str
    cause: str
    rule: str = "stand.skill"


@grew
@frozen
class SkillUsed(Event):
    who: str
    skill: str
    target: str | None
    #: Whether no `skill` line declares it.
    improvised: bool = field(default=False, kw_only=True)
    rule: str = "stand.skill"


@grew
@frozen
class HitRolled(Event):
    """The one roll of a sequence. `kind` is "attack", "counter", "free-attack" or "skill".

    There is no `roll` when the line has only an outcome, or a total whose modifier is unknown.
    """

    who: str
    attacker: str
    target: str
    kind: str
    hits: int | None
    roll: Roll | None
    terms: tuple[Term, ...]
    total: int | None
    nd: int | None
    margin: int | None
    hit: bool
    critical: bool
    #: "hit" or "miss", where the line says or implies which.
    verdict: str | None = field(default=None, kw_only=True)
    rule: str = "stand.attack"

    def cites(self) -> tuple[str, ...]:
        return (
            self.rule,
            "stand.nd",
            "stand.skill" if self.kind == "skill" else "stand.hits",
            *(("stand.counter",) if self.kind == "counter" else ()),
            *(("stand.free-attack",) if self.kind == "free-attack" else ()),
            *(("stand.natural-20",) if self.critical else ()),
            *(("core.outcome",) if self.verdict else ()),
        )


@frozen
class Label(Record):
    """A condition. No rule reads it."""

    name: str
    temporary: bool = False
    special: str | None = None
    stacking: bool = False


@frozen
class ConditionApplied(Event):
    """It takes the place of any of that name, unless it stacks."""

    who: str
    label: Label
    rule: str = "stand.condition"


@frozen
class ConditionLifted(Event):
    """Of several stacks, the latest goes."""

    who: str
    name: str
    rule: str = "stand.condition"


@grew
@frozen
class Outcome(Record):
    """An effect on one body, with its number settled. With no skill, `skill` is who acted."""

    skill: str
    target: str
    kind: str
    resource: str | None
    amount: int
    label: Label | None = None


@frozen
class EffectRolled(Event):
    skill: str
    formula: Formula
    roll: Roll
    amount: int
    rule: str = "stand.effect"


@grew
@frozen
class EffectApplied(Event):
    """The events that follow carry the change."""

    who: str
    outcome: Outcome
    rule: str = "stand.effect"


@grew
@frozen
class Strike(Record):
    """A sequence that has hit, and whose damage is still to be rolled."""

    who: str
    attacker: str
    target: str
    kind: str
    hits: int | None
    total: int | None
    margin: int | None
    formula: Formula | None
    #: "plain", "advantage" or "maximum".
    mode: str | None
    power_bonus: int | None
    #: What the attack's own line gave.
    damage: tuple[int, ...]
    damage_total: int | None
    #: What else it does if it lands.
    outcomes: tuple[Outcome, ...] = ()
    marks: int | None = None
    kills: bool = False
    #: The reason of an `allow` that lets those two stand against the numbers.
    waiver: str | None = None


@grew
@frozen
class DefenceOffered(Event):
    who: str
    strike: Strike
    rule: str = "stand.reaction"


@frozen
class CounterOffered(Event):
    """`target` is the body whose attack failed."""

    who: str
    target: str
    rule: str = "stand.counter"


@frozen
class FreeAttackOffered(Event):
    who: str
    rule: str = "stand.free-attack"


@frozen
class QuestionAnswered(Event):
    who: str
    question: str
    answer: str
    rule: str = "core.question"


@grew
@frozen
class BlockResolved(Event):
    """There is no `total` when the GM's word decided."""

    who: str
    roll: Roll | None
    terms: tuple[Term, ...]
    total: int | None
    needed: int | None
    success: bool
    rule: str = "stand.block"

    def cites(self) -> tuple[str, ...]:
        return (self.rule,) if self.roll else (self.rule, "stand.verdict")


@grew
@frozen
class DodgeResolved(Event):
    """There is no `roll` when the GM's word decided. `dodged` numbers the hits from 1."""

    who: str
    roll: Roll | None
    agi: int | None
    needed: int | None
    hits: int | None
    dodged: tuple[int, ...]
    #: As written, where no face can be worked out from it.
    total: int | None = field(default=None, kw_only=True)
    #: The table's word, where it stands beside dice or the hits cannot be counted.
    verdict: str | None = field(default=None, kw_only=True)
    rule: str = "stand.dodge"

    def cites(self) -> tuple[str, ...]:
        return (self.rule,) if self.roll else (self.rule, "stand.verdict")

    @property
    def whole(self) -> bool:
        """Whether no hit is left."""
        return self.verdict == "success" if self.hits is None else len(self.dodged) == self.hits


@grew
@frozen
class HitsDealt(Event):
    """The damage of the hits that landed. `per_hit` is empty when only a total is known."""

    who: str
    target: str
    hits: int
    margin: int | None
    formula: Formula
    mode: str
    roll: Roll | None
    per_hit: tuple[int, ...]
    power_bonus: int | None
    amount: int
    rule: str = "stand.margin"

    @property
    def paired(self) -> int:
        """The dice in each throw, where every hit is thrown twice."""
        return len(self.formula.pool()) if self.mode == "advantage" else 0

    def cites(self) -> tuple[str, ...]:
        return (
            self.rule,
            *(("stand.exceptional",) if self.mode == "advantage" else ()),
            *(("stand.natural-20",) if self.mode == "maximum" else ()),
            *(() if self.power_bonus is None else ("stand.power",)),
        )


@frozen
class DamageWritten(Event):
    """Damage whose dice are not known. `amount` is the table's total, if it gave one."""

    who: str
    target: str
    amount: int | None
    rule: str = "core.unknown"


@frozen
class DamageRuled(Event):
    """The GM deals damage to `target`, a body of `who`."""

    who: str
    target: str
    amount: int | None
    reason: str | None
    rule: str = "core.ruling"


@frozen
class HealingRuled(Event):
    """The events that follow carry the change. For EST and ENE, `amount` is in half-points."""

    who: str
    resource: str
    amount: int
    reason: str | None
    rule: str = "core.ruling"


@frozen
class HarmTold(Event):
    """The table's word on what damage did to `who`. The events that follow carry the change."""

    who: str
    marks: int | None
    kills: bool
    rule: str = "core.outcome"


@frozen
class DamageUndivided(Event):
    """Damage to a Stand whose DUR, like its user's HP, is unknown."""

    who: str
    amount: int
    rule: str = "stand.dur"


@frozen
class DamageBlocked(Event):
    who: str
    incoming: int
    left: int
    rounding: str
    rule: str = "stand.block"


@frozen
class DURAbsorbed(Event):
    who: str
    absorbed: int
    overflow: int
    rule: str = "stand.dur"


@frozen
class HPLost(Event):
    who: str
    amount: int
    rule: str = "stand.dur"


@frozen
class DyingStarted(Event):
    """The character also loses their PA, committed PA and preparation."""

    who: str
    hp: int
    rule: str = "stand.dying"


@frozen
class DyingTurnPassed(Event):
    who: str
    count: int
    rule: str = "stand.dying"


@frozen
class Revived(Event):
    """There is no `ally` when the GM's word raised them."""

    who: str
    ally: str | None
    hp: int
    rule: str = "stand.revive"


@frozen
class Died(Event):
    """`limit` is the HP that kills at once; it is None for death after three turns."""

    who: str
    hp: int
    limit: int | None
    rule: str = "stand.death"


@frozen
class HPSet(Event):
    who: str
    value: int
    rule: str = "core.ruling"


@frozen
class DURSet(Event):
    who: str
    value: int
    rule: str = "core.ruling"


@frozen
class ReserveSet(Event):
    who: str
    reserve: str
    halves: int
    rule: str = "core.ruling"


@frozen
class PASet(Event):
    who: str
    pa: int
    owed: int
    rule: str = "core.ruling"


@frozen
class DyingCountSet(Event):
    who: str
    count: int
    rule: str = "core.ruling"
