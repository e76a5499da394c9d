"""What players intend. Each command's `words` give its line, its parser and its printer."""

from engine.sdk import Command, Formula, frozen


@frozen
class AddFighter(Command):
    """Bring a fighter in. Fighters take their turns in the order that they joined."""

    words = (
        "fighter <name:new-name>",
        "side <side:side>",
        "hp <hp:int>",
        "armor <armor:int>",
        "attack <attack:signed>",
        "weapon <weapon:dice>",
        "[luck <luck:int>]",
    )
    name: str
    side: str
    hp: int
    armor: int
    attack: int
    weapon: Formula
    luck: int = 0


@frozen
class Strike(Command):
    """Roll a d20 against the target's armor, and on a hit the weapon's dice."""

    words = (
        "<actor:combatant> strike <target:combatant>",
        "[roll <roll:faces> | total <total:int>]",
        "[damage <damage:faces>]",
    )
    actor: str
    target: str
    roll: tuple[int, ...] = ()
    total: int | None = None
    damage: tuple[int, ...] = ()


@frozen
class Guard(Command):
    """Give up the turn for more armor until the next one."""

    words = ("<actor:combatant> guard",)
    actor: str


@frozen
class Shrug(Command):
    """Spend a point of luck to halve a blow."""

    words = ("<actor:combatant> shrug",)
    continues_action = True
    actor: str


@frozen
class Take(Command):
    """Take a blow in full."""

    words = ("<actor:combatant> take",)
    continues_action = True
    actor: str
