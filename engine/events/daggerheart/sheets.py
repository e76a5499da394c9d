"""Who joined, what they carry and where they stand."""

from engine.commands.daggerheart import Aim, Effect, Limit, Square, Trigger
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, grew
from engine.kernel.rolls import Formula, Term


@grew
@frozen
class Weapon(Record):
    """Anything to attack with. `kind` is "weapon", "spell", "feature", "standard" or "unarmed".

    What the record lacks is None, and unknown `types` are empty.
    """

    name: str | None
    kind: str
    trait: str | None
    reach: str | None
    formula: Formula | None
    types: tuple[str, ...]
    direct: bool = False
    bonus: int = 0
    drop_lowest: bool = False


@grew
@frozen
class Feature(Record):
    name: str
    is_reaction: bool
    hope: int
    stress: int
    fear: int
    weapon: Weapon | None
    advantage: bool
    group_attack: bool
    uses: Limit | None
    trigger: Trigger | None
    aim: Aim | None
    effects: tuple[Effect, ...]
    paid_on_hit: bool


@frozen
class PCJoined(Event):
    who: str
    level: int
    evasion: int
    hp: int
    stress: int
    hope: int
    armor: int
    major: int | None
    severe: int | None
    proficiency: int
    traits: tuple[Term, ...]
    spellcast: str | None
    hp_marked: int
    stress_marked: int
    armor_marked: int
    scars: int
    resist: tuple[str, ...]
    immune: tuple[str, ...]
    hope_die: int
    fear_die: int
    rule: str = "core.setup"


@grew
@frozen
class AdversaryJoined(Event):
    who: str
    difficulty: int
    major: int | None
    severe: int | None
    hp: int
    stress: int
    attack: int
    attack_dice: Formula | None
    weapon: Weapon
    hp_marked: int
    stress_marked: int
    resist: tuple[str, ...]
    immune: tuple[str, ...]
    minion: int | None
    horde: Formula | None
    relentless: int
    momentum: bool
    slow: bool
    in_reserve: bool
    rule: str = "core.setup"


@frozen
class PartialSheet(Record):
    """All that is known of a sheet. `never` names its thresholds of `none`.

    `weapon` is an adversary's standard attack.
    """

    numbers: tuple[Term, ...]
    never: tuple[str, ...]
    resist: tuple[str, ...]
    immune: tuple[str, ...]
    spellcast: str | None
    weapon: Weapon | None
    attack_dice: Formula | None
    minion: int | None
    horde: Formula | None
    relentless: int
    momentum: bool
    slow: bool


@frozen
class PartialSheetJoined(Event):
    """Someone joined with numbers left out. `kind` is "pc", "adversary" or "reserve"."""

    who: str
    kind: str
    sheet: PartialSheet
    hp_marked: int
    stress_marked: int
    armor_marked: int
    hope: int
    scars: int
    rule: str = "core.unknown"


@frozen
class SheetAmended(Event):
    who: str
    sheet: PartialSheet
    rule: str = "core.setup"


@frozen
class WeaponAmended(Event):
    who: str
    weapon: Weapon
    rule: str = "core.setup"


@frozen
class FeatureAmended(Event):
    who: str
    feature: Feature
    rule: str = "core.setup"


@frozen
class ExperienceAmended(Event):
    who: str
    name: str
    value: int
    rule: str = "core.setup"


@frozen
class RoleDeclared(Event):
    who: str
    role: str
    tier: int | None
    rule: str = "core.setup"


@frozen
class SideTaken(Event):
    """`side` is "party" or "foes"."""

    who: str
    side: str
    rule: str = "dh.ally"


@frozen
class Left(Event):
    who: str
    rule: str = "dh.leave"


@frozen
class Returned(Event):
    who: str
    rule: str = "dh.leave"


@grew
@frozen
class EnvironmentEntered(Event):
    who: str
    difficulty: int | None
    rule: str = "core.setup"


@grew
@frozen
class WeaponGained(Event):
    who: str
    weapon: Weapon
    rule: str = "core.setup"


@frozen
class ExperienceGained(Event):
    who: str
    name: str
    value: int
    rule: str = "core.setup"


@grew
@frozen
class FeatureGained(Event):
    who: str
    feature: Feature
    rule: str = "core.setup"


@frozen
class RangeDeclared(Event):
    who: str
    other: str
    band: str
    rule: str = "dh.range"


@frozen
class Placed(Event):
    who: str
    square: Square
    rule: str = "dh.range"


@frozen
class Repositioned(Event):
    """A move to a square, or to a band of `other`. The mover's other bands are forgotten."""

    who: str
    square: Square | None
    other: str | None
    band: str | None
    rule: str = "dh.movement"
