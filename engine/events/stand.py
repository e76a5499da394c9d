"""Events of the Stand system. `who` is always a character; a body may be a Stand.

Unless a class says otherwise, a number that is None is one that the record does not give.
"""

from attrs import field

from engine.commands.stand import Effect
from engine.events.abilities import RULE, Fact, Frame, OnOffer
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


@grew
@frozen
class Label(Record):
    """A condition. Its rules, if it has any, are an ability's."""

    name: str
    temporary: bool = False
    special: str | None = None
    stacking: bool = False
    #: Whose ability gave it.
    source: str | None = None
    #: How many more of its holder's turns it sees begin. At 0 it goes when their turn ends.
    turns: int | None = None


@grew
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
    #: Whether there is half a point on top of the amount.
    half: bool = False


@frozen
class EffectRolled(Event):
    skill: str
    formula: Formula
    roll: Roll
    amount: int
    rule: str = "stand.effect"


@grew
@grew
@frozen
class EffectApplied(Event):
    """The events that follow carry the change."""

    who: str
    outcome: Outcome
    rule: str = "stand.effect"


@frozen
class Denial(Record):
    """The ability `name` allows no "block", "dodge", "counter" or "reaction" to an attack."""

    name: str
    reaction: str


@grew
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
    #: The rest is for abilities. First, the skill or ability that it is made with.
    name: str | None = None
    #: Those numbers of its roll that some ability reads.
    facts: tuple[Fact, ...] = ()
    denied: tuple[Denial, ...] = ()
    #: Whether the ability `name` waits to learn if it lands.
    awaited: bool = False

    def purpose(self, word: str) -> str:
        """One action may make several, and each has dice of its own."""
        return f"{word} {self.name} {self.target}" if self.awaited else word


@grew
@grew
@frozen
class DefenceOffered(Event):
    who: str
    strike: Strike
    rule: str = "stand.reaction"


@grew
@frozen
class CounterOffered(Event):
    """`target` is the body whose attack failed."""

    who: str
    target: str
    denied: tuple[Denial, ...] = field(default=(), kw_only=True)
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
    #: What abilities add to each die. `agi` includes it.
    terms: tuple[Term, ...] = field(default=(), kw_only=True)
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


# Abilities


@frozen
class Swing(Record):
    """An attack that is rolled, and that abilities may still change. `strike` is as if it hit."""

    strike: Strike
    hit: bool
    face: int | None
    nd: int | None
    #: The passages that have applied to it, and the offers that were declined.
    done: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    #: The effects of its skill or line, which wait to learn whether it hits.
    effects: Frame | None = None
    #: The reserve from which its other hits are due, if a miss has paid for only one.
    unpaid: str | None = None


@frozen
class Incoming(Record):
    """Damage from `source` that has not landed. The record leaves it between `least` and `most`."""

    source: str
    target: str
    #: The skill or ability that deals it.
    name: str | None
    least: int
    most: int | None
    #: The hook that it has reached.
    stage: str
    strike: Strike | None = None
    blocked: bool = False
    done: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()


@frozen
class AbilityOffered(Event):
    """The roll or the damage that the ability could change waits for the answer."""

    who: str
    offer: OnOffer
    swing: Swing | None = None
    waiting: Incoming | None = None
    rule: str = RULE


@frozen
class AbilityApplied(Event):
    """A house rule, or a rule of someone else's condition, comes to bear on `who`."""

    who: str
    name: str
    rule: str = RULE


@frozen
class AmountRolled(Event):
    who: str
    name: str
    formula: Formula
    roll: Roll
    amount: int
    rule: str = RULE


@frozen
class D20Discarded(Event):
    """An ability has had this die thrown again."""

    who: str
    roll: Roll
    rule: str = "stand.changed-roll"


@frozen
class HitRevised(Event):
    """The ability `name` has changed an attack's roll. A `roll` is a new d20."""

    who: str
    attacker: str
    target: str
    name: str
    roll: Roll | None
    total: int
    nd: int
    margin: int
    hit: bool
    critical: bool
    was_hit: bool
    was_critical: bool
    rule: str = "stand.changed-roll"


@frozen
class ReactionDenied(Event):
    who: str
    denial: Denial
    rule: str = "stand.changed-roll"


@frozen
class DamageChanged(Event):
    """By the ability `name` of `who`."""

    who: str
    name: str
    before: int | None
    after: int | None
    rule: str = "stand.changed-damage"


@frozen
class DamageRedirected(Event):
    """From the body `spared` to the body `target`."""

    who: str
    name: str
    spared: str
    target: str
    rule: str = "stand.changed-damage"


@frozen
class DamageLanded(Event):
    """It is `who` that dealt it. The events that follow carry the change."""

    who: str
    target: str
    rule: str = "stand.changed-damage"


@frozen
class StrikeLanded(Event):
    """One target of the attack that the ability `name` made."""

    who: str
    name: str
    target: str
    critical: bool
    dealt: int | None
    rule: str = "stand.ability"


@frozen
class AttackConcluded(Event):
    """The ability has learned which of its strikes landed."""

    who: str
    name: str
    rule: str = "stand.ability"


@frozen
class DurationsCounted(Event):
    """The `turns` of each of the character's conditions."""

    who: str
    turns: tuple[int | None, ...]
    rule: str = "stand.duration"


@frozen
class ConditionEnded(Event):
    """`place` is its index among the character's conditions."""

    who: str
    name: str
    place: int
    rule: str = "stand.duration"


@frozen
class OrderHeld(Event):
    """Play goes on from this hook once the open questions are answered. With None, it does."""

    hook: str | None
    rule: str = "stand.ability"
