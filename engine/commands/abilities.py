"""Declaring abilities and house rules, in any game that has the ability machine."""

from engine.commands.core import Aside
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record

#: The clauses with which a line makes an ability's choices.
CHOICES = ("^2 [spend <spend:int>]", "^2 [pick <picks:new-name>]...")


@frozen
class Node(Record):
    """One phrase of an ability. A program is a flat list of them, with the whole first.

    `slot` says which part of its parent it is, and is empty for an item of a list.
    """

    op: str
    slot: str = ""
    word: str | None = None
    number: int | None = None
    children: tuple[int, ...] = ()


@frozen
class AddAbility(Command):
    """Give someone a card, a feature or a power."""

    words = ("ability <owner:owner> <name:new-name> <program:lines>",)
    since = 2
    owner: str
    name: str
    program: tuple[Node, ...]


@frozen
class AmendAbility(Command):
    """Replace the ability of that name, from here on."""

    words = ("amend ability <owner:owner> <name:ability> <program:lines>",)
    since = 2
    owner: str
    name: str
    program: tuple[Node, ...]


@frozen
class AddHouseRule(Command):
    """Give everyone in the fight an ability. It replaces any house rule of that name."""

    words = ("house-rule <name:new-name> <program:lines>",)
    since = 2
    name: str
    program: tuple[Node, ...]


@frozen
class SetHabit(Aside):
    """From here on, take an ability without being asked, never take it, or be asked again."""

    words = ("<actor:owner> habit <name:ability> <habit:always/never/ask>",)
    since = 2
    actor: str
    name: str
    habit: str


@frozen
class GmCounter(Command):
    """Set the tokens on an ability, or the dice that it holds."""

    words = ("gm counter <who:owner> <name:ability> (<count:int> | dice <faces:faces>)",)
    since = 2
    who: str
    name: str
    count: int | None = None
    faces: tuple[int, ...] = ()


@frozen
class GmUses(Command):
    """Set how many uses of a limit are spent."""

    words = ("gm used <who:owner> <name:ability> <used:int>",)
    since = 2
    who: str
    name: str
    used: int
