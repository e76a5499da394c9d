"""Features at work, and countdowns."""

from attrs import field

from engine.commands.daggerheart.outcomes import Fate
from engine.events.abilities import Fact, Frame
from engine.events.daggerheart.sheets import Feature
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, grew
from engine.kernel.rolls import Formula, Roll


@frozen
class TriggerFired(Event):
    """`targets` are the other creatures in what happened."""

    who: str
    name: str
    when: str
    targets: tuple[str, ...]
    rule: str = "dh.trigger"


@grew
@frozen
class Blow(Record):
    """Damage on its way to `who`. `name` and `kind` are as in `DamageTaken`.

    `fate` is what its line says that it did, and `waiver` is that line's `allow`. It is
    `resisted` once resistance is taken off. `slots` are further Armor Slots that may be marked
    against it, and `facts` are what abilities can read of its attack.
    """

    who: str
    source: str | None
    amount: int | None
    types: tuple[str, ...]
    direct: bool
    name: str | None
    kind: str
    fate: Fate | None = None
    waiver: str | None = None
    resisted: bool = False
    slots: int = 0
    facts: tuple[Fact, ...] = ()


@grew
@frozen
class TriggerOffered(Event):
    """A trigger waits for a choice or for dice. It is `required` if there is nothing to choose.

    `hp` is what was marked in what happened, and `blow` is damage that waits for the answer.
    """

    who: str
    feature: Feature
    targets: tuple[str, ...]
    required: bool
    hp: int = 0
    blow: Blow | None = None
    rule: str = "dh.trigger"


@frozen
class RangeAssumed(Event):
    """A trigger asked for a distance that nobody declared, and took it to be within `band`."""

    who: str
    other: str
    band: str
    rule: str = "dh.range"


@frozen
class Summoned(Event):
    """`who`'s feature brings in `targets`, which are copies of `name`. Their sheets follow."""

    who: str
    name: str
    targets: tuple[str, ...]
    #: How many more were called than the fight can hold.
    lost: int
    rule: str = "dh.summon"


@frozen
class ChainEnded(Event):
    """All that one action set off is over, and its triggers may fire again."""

    rule: str = "dh.trigger"


@frozen
class UsesChanged(Event):
    who: str
    name: str
    used: int
    rule: str = "dh.feature"


@frozen
class EffectRolled(Event):
    """The dice of an effect that is no damage. Short of `needed`, the feature goes no further."""

    who: str
    name: str
    formula: Formula
    roll: Roll
    amount: int
    needed: int | None
    rule: str = "dh.feature"


@grew
@frozen
class ReactionDemanded(Event):
    """`amounts` has what each effect of the feature came to, or 0. Unwritten damage is None.

    An ability has a `frame` in their place, with the lines that follow the roll.
    """

    who: str
    source: str
    feature: Feature
    trait: str
    difficulty: int | None
    amounts: tuple[int | None, ...]
    frame: Frame | None = field(default=None, kw_only=True)
    rule: str = "dh.feature"


@frozen
class DamageAltered(Event):
    """`source`'s feature changed the damage that `who` is about to take."""

    who: str
    source: str
    name: str
    incoming: int
    left: int
    direct: bool
    rule: str = "dh.feature"


@frozen
class DamageResisted(Event):
    """Resistance is taken off early, since another reduction follows."""

    who: str
    incoming: int
    left: int
    rule: str = "dh.resistance"


@frozen
class FreeSpotlightsChanged(Event):
    """How many further spotlights of this GM turn cost no Fear."""

    count: int
    rule: str = "dh.feature"


@frozen
class GroupJoined(Event):
    """The others in a Group Attack."""

    who: str
    targets: tuple[str, ...]
    rule: str = "dh.group-attack"


@frozen
class LeftGrid(Event):
    """An effect moved someone on the grid, to a square that the GM must choose."""

    who: str
    other: str
    band: str
    rule: str = "dh.feature"


@grew
@frozen
class Countdown(Record):
    """`drift` is "increasing" or "decreasing", and `formula` is rolled whenever it starts."""

    name: str
    ticks: int
    start: int
    pace: str
    loop: bool
    idle: bool
    drift: str | None = None
    formula: Formula | None = None


@grew
@frozen
class CountdownSet(Event):
    """It was declared, started or looped."""

    countdown: Countdown
    roll: Roll | None = field(default=None, kw_only=True)
    rule: str = "dh.countdown"


@frozen
class CountdownTicked(Event):
    name: str
    amount: int
    left: int
    rule: str = "dh.countdown"
