"""An action or damage that has stopped between two stages, for an answer."""

from engine.commands import daggerheart as cmd
from engine.events.abilities import RULE, Fact, Frame, OnOffer
from engine.events.daggerheart.features import Blow, ReactionDemanded
from engine.events.daggerheart.rolls import Arm, Check
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record
from engine.kernel.rolls import Term


@frozen
class RollAltered(Event):
    """An ability of `who`'s changed `roller`'s roll. `how` is its verb."""

    who: str
    name: str
    roller: str
    how: str
    amount: int | None = None
    targets: tuple[str, ...] = ()
    rule: str = RULE


@frozen
class RollSettled(Event):
    """A provisional roll stands so. `changed` says whether an ability altered it."""

    who: str
    check: Check
    changed: bool
    rule: str = RULE


@frozen
class Line(Record):
    """The command of an action. Exactly one of these is given."""

    attack: cmd.Attack | None = None
    attempt: cmd.Try | None = None
    react: cmd.React | None = None
    move: cmd.Move | None = None
    clear: cmd.Clear | None = None
    use: cmd.Use | None = None
    tag_team: cmd.TagTeam | None = None
    choose: cmd.Choose | None = None


@frozen
class Dealt(Record):
    """An attack's damage as it stands. `more` has what only some of its targets take besides.

    `critical_bonus` is part of `amount`. `sides` and `faces` are of the dice that count. If it
    `tapers`, each target takes one die fewer than the one before.
    """

    amount: int | None
    critical_bonus: int = 0
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    more: tuple[Term, ...] = ()
    tapers: bool = False


@frozen
class DamageRollAltered(Event):
    """An ability changed the damage that an attack has rolled, for `targets` or else for all."""

    who: str
    name: str
    incoming: int
    left: int
    targets: tuple[str, ...] = ()
    rule: str = RULE


@frozen
class Deed(Record):
    """An action under way. `use` is the ability whose lines follow its roll.

    `faces` are what is left of its line's `effect-roll`, and `paid` has the features that it has
    paid for. `first` is a provisional roll as it fell, and `demand` is what a reaction answers.
    `rest` is what is left of the ability that rolled `dealt`, where no attack did.
    """

    check: Check
    arms: tuple[Arm, ...] = ()
    attackers: int = 1
    use: OnOffer | None = None
    dealt: Dealt | None = None
    line: Line = Line()
    faces: tuple[int, ...] = ()
    paid: tuple[Fact, ...] = ()
    first: Check | None = None
    demand: ReactionDemanded | None = None
    rest: Frame | None = None


@frozen
class Wound(Record):
    """HP about to be marked from damage. `called_for` is what the thresholds gave.

    `armored` counts the Armor Slots marked against it, and is None until its taker has answered.
    """

    blow: Blow
    called_for: int | None
    hp: int | None
    armored: int | None = None
    rule: str = "dh.thresholds"


@frozen
class WoundAltered(Event):
    """`source`'s ability changed the HP that `who` is about to mark."""

    who: str
    source: str
    name: str
    incoming: int
    left: int
    rule: str = RULE


@frozen
class Redirected(Event):
    """`who` takes damage in place of `other`."""

    who: str
    other: str
    name: str
    rule: str = RULE


@frozen
class Toll(Record):
    """Stress or HP that `who` is about to mark with no damage, or Fear that the GM is to gain."""

    who: str
    track: str
    amount: int
    source: str | None
    rule: str


@frozen
class TollPrevented(Event):
    """`who`'s ability kept so much Stress or HP from being marked, or Fear from being gained."""

    who: str
    name: str
    track: str
    amount: int
    rule: str = RULE


@frozen
class Hold(Record):
    """Abilities on offer, and what waits for them at `stage`. After a trigger, nothing does.

    `done` has those that have applied to it, or were declined.
    """

    offers: tuple[OnOffer, ...]
    stage: str = ""
    done: tuple[str, ...] = ()
    deed: Deed | None = None
    blow: Blow | None = None
    wound: Wound | None = None
    toll: Toll | None = None


@frozen
class AbilitiesOffered(Event):
    hold: Hold
    rule: str = RULE


@frozen
class HoldAnswered(Event):
    """One answer closes all `count` questions of a hold, from the one at index `first`."""

    who: str
    answer: str
    name: str | None
    first: int
    count: int
    rule: str = "core.question"
