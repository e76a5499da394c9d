"""State of a Daggerheart-compatible fight. Sheets seldom change, so vitals are kept apart."""

from collections.abc import Mapping

from attrs import field

from engine.commands.daggerheart import Square
from engine.events.abilities import OnOffer
from engine.events.daggerheart import Condition, Countdown, Feature, Weapon
from engine.kernel.freezing import frozen
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, Term
from engine.kernel.table import Table
from engine.kernel.unknowns import Stat
from engine.state.abilities import Abilities

PC, ADVERSARY, ENVIRONMENT = "pc", "adversary", "environment"
#: An adversary that is not in the fight, of which a feature summons copies.
RESERVE = "reserve"
TRIGGER, REACTION = "trigger", "reaction-roll"
STANDING, FALLEN, UNCONSCIOUS = "standing", "fallen", "unconscious"
DEAD, RETIRED, DEFEATED, LEFT = "dead", "retired", "defeated", "left"
PARTY, FOES = "party", "foes"
PLAYERS, GM = "players", "gm"
HOPE, FEAR, CRITICAL = "hope", "fear", "critical"
HIDDEN, RESTRAINED, VULNERABLE = "hidden", "restrained", "vulnerable"
STANDARD_CONDITIONS = (HIDDEN, RESTRAINED, VULNERABLE)
ARMOR, SPILL, CHOICE, SPLIT, BLAZE, DEATH_MOVE = (
    "armor",
    "minions",
    "tag-team",
    "split",
    "blaze-of-glory",
    "death-move",
)


@frozen
class Sheet:
    """A PC, an adversary or an environment."""

    name: str
    kind: str
    #: Those that are known. Only `statistic` reads them, so that modifiers have one place.
    numbers: Mapping[str, Stat]
    side: str = FOES
    #: Whether it joined with numbers left out.
    partial: bool = False
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    experiences: tuple[Term, ...] = ()
    features: tuple[Feature, ...] = ()
    spellcast: str | None = None
    attack_dice: Formula | None = None
    minion: int | None = None
    horde: Formula | None = None
    relentless: int = 1
    momentum: bool = False
    slow: bool = False
    #: An adversary's, where a `role` line gives them. No rule reads them.
    role: str | None = None
    tier: int | None = None

    @property
    def is_ally(self) -> bool:
        """Whether it fights for the party, and is no PC."""
        return self.side == PARTY and self.kind != PC


@frozen
class Vitals:
    hp_marked: int
    stress_marked: int
    armor_marked: int = 0
    hope: int = 0
    scars: int = 0
    temp_armor: int = 0
    tokens_spent: int = 0
    status: str = STANDING
    #: Vulnerable from Stress.
    strained: bool = False
    conditions: tuple[Condition, ...] = ()
    square: Square | None = None
    ready: bool = False

    def has(self, condition: str) -> bool:
        """Whether it has one of the standard conditions, from any cause."""
        if self.strained and condition == VULNERABLE:
            return True
        return bool(self.conditions) and any(held.name == condition for held in self.conditions)


@frozen
class Asked:
    """An open question, with the event that raised it."""

    kind: str
    who: str
    cause: Event
    #: The feature that asks, if one does.
    name: str | None = None
    offer: OnOffer | None = None


@frozen
class Scene:
    """What changes seldom, and belongs to no one combatant."""

    #: Declared bands, by the pair's names in sorted order.
    bands: Mapping[tuple[str, str], str] = field(factory=dict)
    #: Who has started a Tag Team in this session.
    tag_teamed: tuple[str, ...] = ()
    rest: str | None = None
    #: Since the last long one.
    short_rests: int = 0
    downtime: Mapping[str, int] = field(factory=dict)
    countdowns: Mapping[str, Countdown] = field(factory=dict)
    free_spotlights: int = 0
    #: Whether anything waits on events. Most fights have nothing, and skip the looking.
    watchful: bool = False


@frozen
class Combat:
    table: Table
    sheets: Mapping[str, Sheet] = field(factory=dict)
    #: An environment and a reserve have a sheet and no vitals.
    vitals: Mapping[str, Vitals] = field(factory=dict)
    scene: Scene = Scene()
    fear: int = 0
    spotlight: str = PLAYERS
    #: Each spotlight of this GM turn.
    spotlit: tuple[str, ...] = ()
    #: The PCs who have made an action roll, the latest last.
    acted: tuple[str, ...] = ()
    questions: tuple[Asked, ...] = ()
    abilities: Abilities = Abilities()

    def pcs(self, *statuses: str) -> list[str]:
        return [
            who
            for who, vitals in self.vitals.items()
            if vitals.status in statuses and self.sheets[who].kind == PC
        ]


def pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
