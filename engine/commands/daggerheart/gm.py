"""What the GM does."""

from engine.commands.core import BECAUSE, EFFECT_ROLL
from engine.commands.daggerheart.actions import USING
from engine.commands.daggerheart.features import ENDING
from engine.commands.daggerheart.outcomes import HARM, Harming
from engine.commands.daggerheart.sheets import DIRECT, TYPE
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, grew


@frozen
class GmTake(Command):
    """Take the Spotlight for free."""

    words = ("gm take <cause:consequence/golden-opportunity/looked-to-gm>",)
    cause: str


@frozen
class GmInterrupt(Command):
    """Take the Spotlight for 1 Fear."""

    words = ("gm interrupt",)


@frozen
class GmPass(Command):
    """Hand the Spotlight back to the players."""

    words = ("gm pass",)


@grew
@frozen
class GmSpotlight(Command):
    """Spend an adversary's spotlight on anything else. It readies a Slow one."""

    words = ("gm spotlight <who:creature>", f"^2 {EFFECT_ROLL}")
    who: str
    effect_roll: tuple[int, ...] = ()


@grew
@frozen
class GmDamage(Harming):
    """Deal damage. Several amounts are simultaneous sources."""

    words = (
        "gm damage <targets:creature>+",
        "?2 amount <amounts:amounts>",
        f"?2 <types:{TYPE}>+",
        DIRECT,
        *USING,
        *HARM,
    )
    targets: tuple[str, ...]
    amounts: tuple[int, ...] = ()
    types: tuple[str, ...] = ()
    direct: bool = False
    using: tuple[str, ...] = ()
    effect_roll: tuple[int, ...] = ()


@frozen
class GmStress(Command):
    """Make someone mark Stress."""

    words = ("gm stress <who:creature> <amount:int>",)
    who: str
    amount: int


@frozen
class GmHeal(Command):
    """Clear marks."""

    words = ("gm heal <who:creature> <resource:hp/stress/armor> <amount:int>",)
    who: str
    resource: str
    amount: int


@frozen
class GmCondition(Command):
    """Apply a condition. Any name may be one."""

    words = (
        "gm condition <who:creature> <condition:condition>",
        ENDING,
        "[<stacking:!stacking>]",
    )
    who: str
    condition: str
    temporary: bool = False
    special: str | None = None
    stacking: bool = False
    until: str | None = None


@frozen
class GmLift(Command):
    """Remove a condition, or one stack of it."""

    words = ("gm lift <who:creature> <condition:condition>",)
    who: str
    condition: str


@frozen
class GmTempArmor(Command):
    """Raise an Armor Score for a while. 0 ends the rise."""

    words = ("gm temp-armor <who:creature> <amount:int>",)
    who: str
    amount: int


@frozen
class GmRest(Command):
    """The party rests, and the GM gains Fear."""

    words = ("gm rest <length:short/long>", "[roll <roll:faces>]")
    length: str
    roll: tuple[int, ...] = ()


@frozen
class GmSession(Command):
    """Start a new session, which renews what is once a session."""

    words = ("gm session",)


@frozen
class GmSet(Command):
    """The GM sets a resource."""

    words = (
        "gm set (<field:fear/> | <who:creature>"
        " <field:hope/hp-marked/stress-marked/armor-marked/scars/tokens>) <value:int>",
        BECAUSE,
    )
    field: str
    value: int
    who: str | None = None
    reason: str | None = None
