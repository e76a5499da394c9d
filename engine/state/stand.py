"""State of a Stand fight. Sheets seldom change, so they are kept apart from vitals."""

from collections.abc import Mapping

from attrs import field

from engine.events.abilities import ChoiceAsked
from engine.events.stand import AbilityOffered, Denial, Label, SkillLearned, Strike, StrikeLanded
from engine.kernel.freezing import frozen
from engine.kernel.table import Table
from engine.kernel.unknowns import Stat
from engine.state.abilities import Abilities

STANDING, DYING, DEAD, LEFT = "standing", "dying", "dead", "left"
DEFENCE, COUNTER, FREE_ATTACK = "defence", "counter", "free-attack"

# A skill is exactly what was declared.
Skill = SkillLearned


@frozen
class Stand:
    """Its name and ranks. Its numbers are on its user's sheet."""

    name: str
    power: str | None
    speed: str | None


@frozen
class Sheet:
    name: str
    side: str | None
    #: Those that the sheet gives. They are read through `engine.games.stand.rules.statistics`.
    numbers: Mapping[str, Stat]
    stand: Stand | None = None
    skills: tuple[Skill, ...] = ()
    initiative: int | None = None
    #: After a delay, whose initiative this character shares.
    follows: str | None = None


@frozen
class Preparation:
    skill: str
    round: int


@frozen
class Vitals:
    """EST and ENE are in half-points. A resource that is None is unknown."""

    hp: int | None
    est: int | None
    ene: int | None
    dur: int | None = 0
    pa: int = 0
    #: PA spent in their current or latest turn.
    spent: int = 0
    committed: int = 0
    moved: int = 0
    status: str = STANDING
    dying_turns: int = 0
    prepared: Preparation | None = None
    conditions: tuple[Label, ...] = ()
    #: Whether their next turn is one that they began and put off.
    delayed: bool = False


@frozen
class Asked:
    """A defence against `strike`, a counter on `target`, a free attack, or an ability's `cause`."""

    kind: str
    who: str
    strike: Strike | None = None
    target: str = ""
    #: What abilities have denied to a counter.
    denied: tuple[Denial, ...] = ()
    cause: AbilityOffered | ChoiceAsked | None = None

    @property
    def ability(self) -> str:
        if isinstance(self.cause, AbilityOffered):
            return self.cause.offer.name
        return self.cause.name if self.cause else ""


@frozen
class Combat:
    table: Table
    sheets: Mapping[str, Sheet] = field(factory=dict)
    vitals: Mapping[str, Vitals] = field(factory=dict)
    #: Each body, a user's or a Stand's, and whose it is.
    bodies: Mapping[str, str] = field(factory=dict)
    order: tuple[str, ...] = ()
    round: int = 0
    turn: str | None = None
    #: The last is to be answered first.
    questions: tuple[Asked, ...] = ()
    #: This round's own order, if the lasting one has changed during it.
    round_order: tuple[str, ...] = ()
    abilities: Abilities = field(factory=Abilities)
    #: How many of the questions were raised before the latest answer. Newer ones come first.
    older: int = 0
    #: The strikes of abilities that have not yet gone on.
    landed: tuple[StrikeLanded, ...] = ()
    #: The bound of a turn or a round at which play waits for answers.
    held_at: str | None = None

    def contested(self) -> bool:
        return len({sheet.side for sheet in self.sheets.values()} - {None}) > 1

    def winner(self) -> str | None:
        if not (self.order or (self.table.loose and self.contested())):
            return None
        sides = {self.sheets[who].side for who, v in self.vitals.items() if v.status == STANDING}
        return sides.pop() if len(sides) == 1 else None


def points(halves: int) -> int | float:
    """Half-points as they are shown. A half is exact in binary."""
    return halves / 2 if halves % 2 else halves // 2
