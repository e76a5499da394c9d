"""Features as data: a cost, a limit, a trigger, targets and effects. Countdowns too."""

from engine.commands.core import EFFECT_ROLL
from engine.commands.daggerheart.sheets import DIRECT, RANGE, TRAIT, TYPES
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record, grew
from engine.kernel.rolls import Formula

_ROLLING = ("rolls", "attacks", "attacked")
_HARMING = ("deals-damage", "takes-damage")
#: Triggers that alter a roll or damage as it happens.
BEFORE = (*_ROLLING, *_HARMING)
#: Triggers that follow a PC's action roll.
ACTION_ROLL = ("acts", "rolls-hope", "rolls-fear", "fails")
#: Triggers that set off effects afterwards.
AFTER = (
    *("hits", "struck", "missed", "damaged", "wounds", "wounded", "defeated", "spotlighted"),
    *ACTION_ROLL,
)
#: Each effect that alters something, and the triggers that it can go with.
ALTERS = {
    "advantage": _ROLLING,
    "disadvantage": _ROLLING,
    "reroll": _ROLLING,
    "bonus": ("rolls", "attacks"),
    "defence": ("attacked",),
    "halve-defence": ("attacks", "attacked"),
    "add-damage": ("deals-damage",),
    "replace-damage": ("deals-damage",),
    "direct-damage": ("deals-damage",),
    "double-damage": _HARMING,
    "halve-damage": _HARMING,
    "reduce-damage": _HARMING,
}
_HURT = ("damaged", "wounds", "wounded")
_ON_A_ROLL = ("fails", "deals-damage", "hits", "struck", "missed")
#: Each word of `if` and `unless`, and the triggers that know whether it holds.
TESTS = {
    "attack": ("rolls", *_HARMING, *_HURT),
    "standard": ("attacks", "attacked", *_HARMING, "hits", "struck", "missed", *_HURT),
    "advantage": ("deals-damage", "hits", "struck"),
    "physical": (*_HARMING, *_HURT),
    "magic": (*_HARMING, *_HURT),
    "minor": _HURT,
    "major": _HURT,
    "severe": _HURT,
    "hope": _ON_A_ROLL,
    "fear": _ON_A_ROLL,
}
UNTIL, UNTIL_LATER = "next-action/hope-roll/hp-cleared/stress-cleared/rest", "long-rest/session"
ENDING = (
    f"[<temporary:!temporary> | special <special:text> | until <until:{UNTIL}>"
    f" | ^2 until <until:{UNTIL_LATER}>]"
)


@frozen
class Limit(Record):
    words = ("<count:int>", "[per <per:fight/rest/long-rest/session>]", "[used <used:int>]")
    count: int
    per: str = "fight"
    used: int = 0


@frozen
class Trigger(Record):
    """What happens to the feature's owner or, with a `side`, to someone else.

    `within` and `if-target` concern the other creature: that someone, if there is a side.
    """

    words = (
        f"([<side:ally/foe>] <when:{'/'.join(BEFORE + AFTER)}>"
        " | <when:countdown/> <countdown:countdown>)",
        f"[within <within:{RANGE}>]",
        f"[if <tests:{'/'.join(TESTS)}>]...",
        f"[unless <exceptions:{'/'.join(TESTS)}>]...",
        "[if-self <own_condition:condition>]",
        "[if-target <their_condition:condition>]",
        "[if-hp-marked <hp_marked:int>]",
        "[<optional:!optional>]",
    )
    when: str
    side: str | None = None
    countdown: str | None = None
    within: str | None = None
    tests: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    own_condition: str | None = None
    their_condition: str | None = None
    hp_marked: int = 0
    optional: bool = False


@frozen
class Aim(Record):
    """Up to `most` who are named, or else everyone of a group."""

    words = (
        "(<most:int> | <group:foes/allies/everyone>)",
        f"[within <within:{RANGE}>]",
        "[if-target <condition:condition>]",
    )
    most: int | None = None
    group: str | None = None
    within: str | None = None
    condition: str | None = None


@frozen
class Effect(Record):
    """One thing that a feature does, to each target unless it is marked `self`."""

    words = (
        "[<gate:on-hit/on-miss/on-wound/on-failure/on-success>] [<on_self:!self>] ("
        "<kind:mark/clear> <resource:hp/stress/armor> <formula:dice> [<or_hp:!or-hp>]"
        " | <kind:gain/lose> <resource:hope/fear> <formula:dice>"
        f" | <kind:deal/> (<half:!half> | <formula:dice> {TYPES} {DIRECT})"
        f" | <kind:react/> <trait:{TRAIT}> [<value:int>]"
        f" | <kind:condition/> <name:condition> {ENDING} [<stacking:!stacking>]"
        " | <kind:lift/> <name:condition>"
        f" | <kind:move/> <band:{RANGE}>"
        f" | <kind:summon/> <name:creature> [<formula:dice>] [at <band:{RANGE}>]"
        " | <kind:tick/start> <name:countdown> [<formula:dice>]"
        " | <kind:spotlight/add-damage/reduce-damage/replace-damage> <formula:dice>"
        " | <kind:bonus/defence> <value:signed>"
        " | <kind:need/> <value:int> on <formula:dice>"
        " | <kind:advantage/disadvantage/reroll/halve-defence>"
        " | <kind:halve-damage/double-damage/direct-damage>)"
        " [<per_hp:!per-hp>]",
    )
    kind: str
    gate: str | None = None
    on_self: bool = False
    resource: str | None = None
    formula: Formula | None = None
    value: int | None = None
    or_hp: bool = False
    half: bool = False
    types: tuple[str, ...] = ()
    direct: bool = False
    trait: str | None = None
    name: str | None = None
    temporary: bool = False
    special: str | None = None
    until: str | None = None
    stacking: bool = False
    band: str | None = None
    per_hp: bool = False


@frozen
class AddFeature(Command):
    """Give someone a feature: its cost, and perhaps an attack, a trigger, targets and effects."""

    words = (
        "feature <owner:creature> <name:new-name>",
        "[<is_reaction:!reaction>]",
        "[hope <hope:int>]",
        "[stress <stress:int>]",
        "[fear <fear:int>]",
        "[<paid_on_hit:!paid-on-hit>]",
        "[uses <uses:Limit>]",
        f"[range <reach:{RANGE}>]",
        "[dice <formula:dice> | <standard:!standard-attack>]",
        TYPES,
        DIRECT,
        f"[trait <trait:{TRAIT}>]",
        "[bonus <bonus:signed>]",
        "[<advantage:!advantage>]",
        "[<group_attack:!group-attack>]",
        "[when <trigger:Trigger>]",
        "[targets <aim:Aim>]",
        "[then <effects:Effect>]...",
    )
    owner: str
    name: str
    is_reaction: bool = False
    hope: int = 0
    stress: int = 0
    fear: int = 0
    reach: str | None = None
    formula: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False
    trait: str | None = None
    bonus: int = 0
    advantage: bool = False
    standard: bool = False
    group_attack: bool = False
    uses: Limit | None = None
    trigger: Trigger | None = None
    aim: Aim | None = None
    effects: tuple[Effect, ...] = ()
    paid_on_hit: bool = False


@grew
@frozen
class AddCountdown(Command):
    """Start a countdown. `progress` and `consequence` are the dynamic kinds.

    One with `dice` rolls them whenever it starts, unless the line gives its number.
    """

    words = (
        "countdown <name:new-name> (<ticks,start:gauge> | ^2)",
        "[on <pace:action-roll/hope-roll/fear-roll/attack/progress/consequence/gm>]",
        "[<loop:!loop>]",
        "[<idle:!idle>]",
        "^2 [<drift:increasing/decreasing>]",
        "^2 [dice <formula:dice>]",
        "^2 [roll <roll:faces>]",
    )
    name: str
    ticks: int | None = None
    start: int | None = None
    pace: str = "action-roll"
    loop: bool = False
    idle: bool = False
    drift: str | None = None
    formula: Formula | None = None
    roll: tuple[int, ...] = ()


@grew
@frozen
class GmTick(Command):
    """Tick a countdown down, or up with a negative number. An idle one starts."""

    words = ("gm tick <name:countdown> [<amount:int>]", f"^2 {EFFECT_ROLL}")
    name: str
    amount: int = 1
    effect_roll: tuple[int, ...] = ()
