"""Abilities at work, in any game that has the ability machine."""

from engine.commands.abilities import Node
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record
from engine.kernel.rolls import Roll

RULE = "core.ability"


@frozen
class Fact(Record):
    """Something that an ability can read. What is so has the number 1, and the unknown has none."""

    name: str
    number: int | None = None
    names: tuple[str, ...] = ()


@frozen
class Frame(Record):
    """An ability under way. `program` is what it has left to do.

    `who` uses it. `source` has it on their sheet, and differs for the rules of a condition.
    The picks and dice are those of its line that it has not reached yet.
    """

    who: str
    source: str
    name: str
    program: tuple[Node, ...]
    facts: tuple[Fact, ...]
    picks: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    #: Whether it is a branch of another, which waits for it.
    inner: bool = False


@frozen
class OnOffer(Record):
    """A passage of an ability that `who` may use now. If `required`, it only waits for its dice.

    `targets` are the other creatures in what happened. `about` are the targets of the roll that
    it would change. `circumstance` is what the table has to confirm.
    """

    who: str
    source: str
    name: str
    passage: int
    hook: str
    subject: str
    targets: tuple[str, ...]
    about: tuple[str, ...]
    facts: tuple[Fact, ...]
    required: bool = False
    circumstance: str | None = None
    #: Whether it is taken with `attack`.
    attacks: bool = False


@frozen
class AbilityGained(Event):
    """It replaces any of that name. A house rule has no `who`."""

    who: str | None
    name: str
    program: tuple[Node, ...]
    rule: str = "core.setup"


@frozen
class AbilityTriggered(Event):
    """`targets` are the other creatures in what happened."""

    who: str
    name: str
    when: str
    targets: tuple[str, ...]
    rule: str = RULE


@frozen
class AbilityUsed(Event):
    who: str
    name: str
    rule: str = RULE


@frozen
class UsesCounted(Event):
    who: str
    name: str
    used: int
    rule: str = RULE


@frozen
class TriggersSettled(Event):
    """All that one action set off is over, and its triggers may fire again."""

    rule: str = RULE


@frozen
class CounterSet(Event):
    """The tokens on an ability. If they are dice, `faces` has each one."""

    who: str
    name: str
    count: int
    faces: tuple[int, ...] = ()
    rule: str = RULE


@frozen
class HabitSet(Event):
    who: str
    name: str
    habit: str
    rule: str = RULE


@frozen
class AbilityPaused(Event):
    """The rest of it waits until the questions that it raised are answered."""

    frame: Frame
    rule: str = RULE


@frozen
class AbilityResumed(Event):
    """`place` is its index among those that wait."""

    who: str
    name: str
    place: int
    rule: str = RULE


@frozen
class ChoiceAsked(Event):
    """An ability waits for `who`. `kind` is "option", "may", "whom" or "dice".

    `choices` are the words or the creatures to choose from, and `count` is the most to choose.
    """

    who: str
    name: str
    kind: str
    choices: tuple[str, ...]
    count: int
    frame: Frame
    rule: str = RULE


@frozen
class OptionTaken(Event):
    who: str
    name: str
    word: str
    rule: str = RULE


@frozen
class FacesRolled(Event):
    """Dice of which an ability reads each face."""

    who: str
    name: str
    roll: Roll
    rule: str = RULE


@frozen
class FacesIgnored(Event):
    """An ability's line had dice for an effect that never came."""

    who: str
    name: str
    rule: str = "core.dice"


@frozen
class AbilityUnsure(Event):
    """The record lacks a number that a trigger tests, so the trigger does not fire.

    Where that is a distance, `rule` is the abilities' own.
    """

    who: str
    name: str
    rule: str = "core.unknown"
