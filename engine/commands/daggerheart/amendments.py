"""Sheets with numbers left out, and the lines that fill them in or change them."""

from engine.commands.daggerheart.features import AddFeature
from engine.commands.daggerheart.sheets import (
    TYPES,
    AddAdversary,
    AddExperience,
    AddPC,
    AddSpell,
    AddWeapon,
    Thresholds,
)
from engine.kernel.freezing import frozen
from engine.kernel.records import Command
from engine.kernel.rolls import Formula


def _all_optional(clauses: tuple[str, ...]) -> tuple[str, ...]:
    bare = (clause.removeprefix("^2 ").removesuffix(f" {TYPES}") for clause in clauses)
    return tuple(clause if clause.startswith("[") else f"[{clause}]" for clause in bare)


@frozen(kw_only=True)
class PartialSheet(Command):
    """What PCs and adversaries share."""

    since = 2
    hp: int | None = None
    stress: int | None = None
    thresholds: Thresholds | None = None
    hp_marked: int | None = None
    stress_marked: int | None = None
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()


@frozen
class AddPartialPC(PartialSheet):
    """Bring in a PC whose sheet lacks its level, Evasion, HP or Stress. The rest is unknown."""

    words = (AddPC.words[0], *_all_optional(AddPC.words[1:]))
    name: str
    level: int | None = None
    evasion: int | None = None
    hope: int | None = None
    armor: int | None = None
    base_thresholds: Thresholds | None = None
    proficiency: int | None = None
    agility: int | None = None
    strength: int | None = None
    finesse: int | None = None
    instinct: int | None = None
    presence: int | None = None
    knowledge: int | None = None
    spellcast: str | None = None
    armor_marked: int | None = None
    scars: int | None = None
    hope_die: int | None = None
    fear_die: int | None = None
    unconscious: bool = False


@frozen
class AddPartialAdversary(PartialSheet):
    """Bring in an adversary whose sheet lacks some of its numbers. Those are unknown."""

    words = (AddAdversary.words[0], *_all_optional(AddAdversary.words[1:]), TYPES)
    name: str
    difficulty: int | None = None
    reach: str | None = None
    formula: Formula | None = None
    attack: int | None = None
    attack_dice: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False
    minion: int | None = None
    horde: Formula | None = None
    relentless: int | None = None
    momentum: bool = False
    slow: bool = False
    in_reserve: bool = False
    side: str | None = None


def _leaves_the_tracks(c: "AmendPC | AmendAdversary") -> bool:
    """Damage that waits behind a question must land before its track changes."""
    tracks = ("hp", "stress", "hp_marked", "stress_marked", "armor_marked", "hope", "scars")
    untouched = all(getattr(c, track, None) is None for track in tracks)
    return untouched and not getattr(c, "unconscious", False)


@frozen
class AmendPC(AddPartialPC):
    """Fill in or change a PC's numbers, from this line on."""

    words = ("amend pc <name:creature>", *AddPartialPC.words[1:])
    continues_action = True

    @property
    def is_aside(self) -> bool:
        return _leaves_the_tracks(self)


@frozen
class AmendAdversary(AddPartialAdversary):
    """Fill in or change an adversary's numbers, from this line on."""

    words = ("amend adversary <name:creature>", *AddPartialAdversary.words[1:])
    continues_action = True

    @property
    def is_aside(self) -> bool:
        return _leaves_the_tracks(self)


@frozen
class AmendEnvironment(Command):
    """Fill in or change an environment's Difficulty."""

    words = ("amend environment <name:creature>", "difficulty <difficulty:int>")
    since = 2
    name: str
    difficulty: int


@frozen
class AmendWeapon(AddWeapon):
    """Replace the weapon of that name."""

    words = ("amend weapon <owner:creature> <name:weapon>", *AddWeapon.words[1:])
    since = 2


@frozen
class AmendSpell(AddSpell):
    """Replace the spell of that name."""

    words = ("amend spell <owner:creature> <name:weapon>", *AddSpell.words[1:])
    since = 2


@frozen
class AmendFeature(AddFeature):
    """Replace the feature of that name."""

    words = ("amend feature <owner:creature> <name:feature>", *AddFeature.words[1:])
    since = 2


@frozen
class AmendExperience(AddExperience):
    """Change the Experience of that name."""

    words = ("amend experience <owner:creature> <name:experience> <value:signed>",)
    since = 2
