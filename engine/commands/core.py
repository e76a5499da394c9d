"""Commands that every system has."""

from engine.kernel.freezing import frozen
from engine.kernel.records import Command
from engine.kernel.table import Setting
from engine.kernel.unknowns import VERDICTS

# Clauses that the notation gives to every system.
ROLL = "roll <roll:faces> | total <total:int>"
DAMAGE = "[damage <damage:faces> | damage-total <damage_total:int>]"
EFFECT_ROLL = "[effect-roll <effect_roll:faces>]"
BECAUSE = "[because <reason:text>]"


VERDICT = f"^2 [<verdict:{VERDICTS}>]"
MARKS, KILLS = "^2 [marks <marks:int>]", "^2 [<kills:!kills>]"


class Aside(Command):
    """A line that leaves an open question open, and its action's dice where they are."""

    __slots__ = ()
    continues_action = True

    @property
    def is_aside(self) -> bool:
        return True


@frozen
class Open(Command):
    """Start a fight in a rule system. It is the first line."""

    words = ("system <system:system>", "[option <options:Setting>]...")
    system: str
    options: tuple[Setting, ...] = ()


@frozen
class Title(Command):
    """Name the fight."""

    words = ("title <text:text>",)
    text: str


@frozen
class Seed(Command):
    """Draw the dice that later lines do not give."""

    words = ("seed <seed:seed>",)
    seed: int


@frozen
class SetOption(Command):
    """Make a table ruling, from this line on."""

    words = ("option <name:option> <choice:option-value>",)
    name: str
    choice: str


@frozen
class Note(Aside):
    """Put narration in the log. An open question stays open."""

    words = ("note <text:text>",)
    text: str


@frozen
class Simulated(Aside):
    """A simulation takes over, with its own seed and rulings. An open question stays open."""

    words = ("simulated seed <seed:seed>", "[option <options:Setting>]...")
    seed: int
    options: tuple[Setting, ...] = ()
