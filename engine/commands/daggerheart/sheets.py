"""Lines that declare who is in the fight, what they carry and where they stand."""

from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record, grew
from engine.kernel.rolls import Formula

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
RANGES = ("melee", "very-close", "close", "far", "very-far")
OUT_OF_RANGE = "out-of-range"
ROLES = (
    *("minion", "social", "support", "horde", "ranged"),
    *("skulk", "standard", "leader", "bruiser", "solo"),
)
TRAIT, RANGE, TYPE = "/".join(TRAITS), "/".join(RANGES), "physical/magic"

TYPES, DIRECT = f"[<types:{TYPE}>+]", "[<direct:!direct>]"
_GUARDS = (f"[resist <resist:{TYPE}>+]", f"[immune <immune:{TYPE}>+]")
_MARKS = ("[hp-marked <hp_marked:int>]", "[stress-marked <stress_marked:int>]")


@frozen
class Thresholds(Record):
    """A threshold of None is never reached."""

    words = ("<major,severe:thresholds>",)
    major: int | None
    severe: int | None


@frozen
class AddPC(Command):
    """Bring a player character into the fight."""

    words = (
        "pc <name:new-name>",
        "level <level:int>",
        "evasion <evasion:int>",
        "hp <hp:int>",
        "stress <stress:int>",
        "[hope <hope:int>]",
        "[armor <armor:int>]",
        "[thresholds <thresholds:Thresholds> | base-thresholds <base_thresholds:Thresholds>]",
        "[proficiency <proficiency:int>]",
        *(f"[{trait} <{trait}:signed>]" for trait in TRAITS),
        f"[spellcast <spellcast:{TRAIT}>]",
        *_MARKS,
        "[armor-marked <armor_marked:int>]",
        "[scars <scars:int>]",
        *_GUARDS,
        "[hope-die <hope_die:die>]",
        "[fear-die <fear_die:die>]",
        "[<unconscious:!unconscious>]",
    )
    name: str
    level: int
    evasion: int
    hp: int
    stress: int
    hope: int | None = None
    armor: int = 0
    thresholds: Thresholds | None = None
    base_thresholds: Thresholds | None = None
    proficiency: int = 1
    agility: int = 0
    strength: int = 0
    finesse: int = 0
    instinct: int = 0
    presence: int = 0
    knowledge: int = 0
    spellcast: str | None = None
    hp_marked: int = 0
    stress_marked: int = 0
    armor_marked: int = 0
    scars: int = 0
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    hope_die: int = 12
    fear_die: int = 12
    unconscious: bool = False


@grew
@frozen
class AddAdversary(Command):
    """Bring an adversary into the fight, with its standard attack; or hold it in `reserve`."""

    words = (
        "adversary <name:new-name>",
        "difficulty <difficulty:int>",
        "thresholds <thresholds:Thresholds>",
        "hp <hp:int>",
        "stress <stress:int>",
        "attack (<attack_dice:rolled-dice> | <attack:signed>)",
        f"range <reach:{RANGE}>",
        f"dice <formula:dice> {TYPES}",
        DIRECT,
        *_GUARDS,
        *_MARKS,
        "[minion <minion:int>]",
        "[horde <horde:dice>]",
        "[relentless <relentless:int>]",
        "[<momentum:!momentum>]",
        "[<slow:!slow>]",
        "[<in_reserve:!reserve>]",
        "^2 [side <side:party/foes>]",
    )
    name: str
    difficulty: int
    thresholds: Thresholds
    hp: int
    stress: int
    reach: str
    formula: Formula
    attack: int = 0
    attack_dice: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    hp_marked: int = 0
    stress_marked: int = 0
    minion: int | None = None
    horde: Formula | None = None
    relentless: int = 1
    momentum: bool = False
    slow: bool = False
    in_reserve: bool = False
    side: str | None = None


@grew
@frozen
class AddEnvironment(Command):
    """Bring in an environment. It owns features, and is never a target."""

    words = ("environment <name:new-name>", "?2 difficulty <difficulty:int>")
    name: str
    difficulty: int | None = None


@grew
@frozen
class AddWeapon(Command):
    """Give someone a weapon. With `drop-lowest` it rolls an extra die and drops the lowest."""

    words = (
        "weapon <owner:creature> <name:new-name>",
        f"?2 trait <trait:{TRAIT}/spellcast>",
        f"?2 range <reach:{RANGE}>",
        "?2 dice <formula:dice>",
        TYPES,
        DIRECT,
        "[bonus <bonus:signed>]",
        "[<drop_lowest:!drop-lowest>]",
    )
    owner: str
    name: str
    trait: str | None = None
    reach: str | None = None
    formula: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False
    bonus: int = 0
    drop_lowest: bool = False


@grew
@frozen
class AddSpell(Command):
    """Give someone a spell. It is rolled with their `spellcast` trait."""

    words = (
        "spell <owner:creature> <name:new-name>",
        f"?2 range <reach:{RANGE}>",
        "?2 dice <formula:dice>",
        TYPES,
        DIRECT,
    )
    owner: str
    name: str
    reach: str | None = None
    formula: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False


@frozen
class AddExperience(Command):
    """Give someone an Experience."""

    words = ("experience <owner:creature> <name:new-name> <value:signed>",)
    owner: str
    name: str
    value: int


@frozen
class DeclareRole(Command):
    """Give an adversary's role and tier, by which a simulation counts its Battle Points."""

    words = (f"role <who:creature> <role:{'/'.join(ROLES)}>", "[tier <tier:int>]")
    since = 2
    who: str
    role: str
    tier: int | None = None


@frozen
class DeclareRange(Command):
    """Declare the band between two combatants."""

    words = (f"range <who:creature> <other:creature> <band:{RANGE}/{OUT_OF_RANGE}>",)
    who: str
    other: str
    band: str


@frozen
class Square(Record):
    words = ("<x:int> <y:int>",)
    x: int
    y: int


@frozen
class Place(Command):
    """Put a combatant on the grid."""

    words = ("place <who:creature> <square:Square>",)
    who: str
    square: Square
