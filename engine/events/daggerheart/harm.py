"""Damage, marks, conditions, death and rest."""

from attrs import field

from engine.events.daggerheart.stages import Hold
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, grew
from engine.kernel.rolls import Formula, Roll, Term


@frozen
class DamageRolled(Event):
    """`formulas` have their final counts. `dropped` indexes the dice that do not count.

    `amount` includes `critical_bonus`. `thinned` is true where the Horde dice were used.
    """

    who: str
    formulas: tuple[Formula, ...]
    roll: Roll
    dropped: tuple[int, ...]
    critical_bonus: int
    amount: int
    types: tuple[str, ...]
    direct: bool
    thinned: bool
    rule: str = "dh.damage"

    def cites(self) -> tuple[str, ...]:
        return (
            self.rule,
            *(("dh.critical-damage",) if self.critical_bonus else ()),
            *(("dh.horde",) if self.thinned else ()),
        )


@grew
@frozen
class DamageTaken(Event):
    """Damage held against thresholds. `amount` is what is left of `amounts` after `guard`.

    `guard` is "resistant", "immune" or None. `severity` is "none", "minor", "major", "severe",
    "massive" or "minion", and `hp` is what it calls for, before armor. `name` is the weapon or
    feature, and `kind` is an attack's as in `Weapon`, or "effect", or "gm". What the record does
    not give is None or empty.
    """

    who: str
    source: str | None
    amounts: tuple[int, ...]
    types: tuple[str, ...]
    direct: bool
    guard: str | None
    amount: int | None
    major: int | None
    severe: int | None
    severity: str | None
    hp: int | None
    name: str | None
    kind: str
    rule: str = "dh.thresholds"

    def cites(self) -> tuple[str, ...]:
        return (
            self.rule,
            *(("dh.sources",) if len(self.amounts) > 1 else ()),
            *(("dh.resistance",) if self.guard else ()),
            *(("dh.direct",) if self.direct else ()),
            *(("dh.massive",) if self.severity == "massive" else ()),
        )


@frozen
class SeverityDoubted(Event):
    """The table's `severity` stands, though the known dice give only `least` to `most`."""

    who: str
    severity: str
    least: int
    most: int
    rule: str = "core.outcome"


@grew
@frozen
class ArmorOffered(Event):
    """In a fight with abilities, `hold` has those that are on offer beside armor."""

    who: str
    source: str | None
    hp: int | None
    direct: bool
    types: tuple[str, ...]
    name: str | None
    kind: str
    hold: Hold | None = field(default=None, kw_only=True)
    rule: str = "dh.armor"


@frozen
class ArmorMarked(Event):
    """`prevented` is the HP that the slots saved."""

    who: str
    amount: int
    prevented: int
    rule: str = "dh.armor"


@frozen
class ArmorCleared(Event):
    who: str
    amount: int
    rule: str = "dh.armor"


@frozen
class TempArmorSet(Event):
    """`amount` is the rise that fits under the cap."""

    who: str
    amount: int
    rule: str = "dh.temp-armor"


@frozen
class HPMarked(Event):
    """`excess` is what was called for beyond the last slot."""

    who: str
    amount: int
    excess: int
    source: str | None
    rule: str = "dh.thresholds"


@frozen
class HPCleared(Event):
    who: str
    amount: int
    rule: str = "dh.defeat"


@frozen
class StressMarked(Event):
    """`overflow` is what did not fit."""

    who: str
    amount: int
    overflow: int
    rule: str = "dh.stress"


@frozen
class StressCleared(Event):
    who: str
    amount: int
    rule: str = "dh.stress"


@frozen
class BecameVulnerable(Event):
    """From Stress. Vulnerable from an effect is a condition like any other."""

    who: str
    rule: str = "dh.stress"


@frozen
class VulnerabilityEnded(Event):
    who: str
    rule: str = "dh.stress"


@grew
@frozen
class Condition(Record):
    """`special` is what ends it in the table's words, and `until` what ends it by itself.

    `source` is the one whose ability gave it.
    """

    name: str
    temporary: bool
    special: str | None
    stacking: bool
    until: str | None = None
    source: str | None = None


@grew
@frozen
class ConditionApplied(Event):
    who: str
    condition: Condition
    rule: str = "dh.conditions"


@frozen
class ConditionIgnored(Event):
    """It was already there, and does not stack."""

    who: str
    name: str
    rule: str = "dh.conditions"


@grew
@frozen
class ConditionEnded(Event):
    who: str
    condition: Condition
    rule: str = "dh.conditions"


@frozen
class SpillOffered(Event):
    """Up to `count` more minions may fall. There is no `total` for a critical.

    `totals` has the minions against whom the roll comes to something else, by their advantage.
    """

    who: str
    count: int
    total: int | None
    reach: str
    types: tuple[str, ...]
    totals: tuple[Term, ...] = ()
    rule: str = "dh.minion"


@frozen
class Defeated(Event):
    who: str
    rule: str = "dh.defeat"


@frozen
class Fell(Event):
    """A PC marked their last HP, and must choose a death move."""

    who: str
    rule: str = "dh.death-move"


@frozen
class BlazeBegan(Event):
    who: str
    rule: str = "dh.blaze-of-glory"


@frozen
class FellUnconscious(Event):
    who: str
    rule: str = "dh.avoid-death"


@frozen
class SceneWorsened(Event):
    rule: str = "dh.avoid-death"


@grew
@grew
@frozen
class ScarRolled(Event):
    who: str
    roll: Roll | None
    level: int | None
    scarred: bool
    bonus: int = 0
    rule: str = "dh.avoid-death"


@frozen
class ScarsChanged(Event):
    """`lost` is the Hope that was in the slots that the scars took."""

    who: str
    scars: int
    lost: int
    rule: str = "dh.avoid-death"


@frozen
class Retired(Event):
    who: str
    rule: str = "dh.avoid-death"


@grew
@frozen
class RiskRolled(Event):
    who: str
    roll: Roll | None
    tone: str
    rule: str = "dh.risk-it-all"


@grew
@frozen
class SplitOffered(Event):
    who: str
    count: int | None
    rule: str = "dh.risk-it-all"


@frozen
class StoodUp(Event):
    who: str
    rule: str = "dh.avoid-death"


@frozen
class Died(Event):
    who: str
    rule: str = "dh.risk-it-all"


@grew
@frozen
class RestTaken(Event):
    """The GM's Fear is the roll plus `count`, the PCs in play on a long rest."""

    length: str
    roll: Roll | None
    count: int
    rule: str = "dh.rest"


@frozen
class DowntimeGranted(Event):
    """Each of `targets` has `count` downtime moves, and everyone else none."""

    targets: tuple[str, ...]
    count: int
    rule: str = "dh.rest"


@frozen
class DowntimeChanged(Event):
    """An ability gave or took downtime moves."""

    who: str
    left: int
    rule: str = "dh.rest"


@grew
@frozen
class DowntimeTaken(Event):
    """There is a `roll` where a short rest clears 1d4 + `tier`."""

    who: str
    resource: str
    target: str
    roll: Roll | None
    tier: int | None
    rule: str = "dh.rest"
