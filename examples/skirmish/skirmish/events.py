"""What happened. Each event holds its final amounts, and the rule that produced it."""

from engine.sdk import Event, Formula, Record, Roll, Term, frozen


@frozen
class Sheet(Record):
    side: str
    hp: int
    armor: int
    attack: int
    weapon: Formula
    luck: int


@frozen
class FighterJoined(Event):
    who: str
    sheet: Sheet
    rule: str = "core.setup"


@frozen
class TurnBegan(Event):
    who: str
    rule: str = "skirmish.turn"


@frozen
class GuardRaised(Event):
    who: str
    rule: str = "skirmish.guard"


@frozen
class StrikeRolled(Event):
    who: str
    target: str
    roll: Roll
    terms: tuple[Term, ...]
    total: int
    armor: int
    hit: bool
    rule: str = "skirmish.strike"


@frozen
class DamageRolled(Event):
    target: str
    roll: Roll
    terms: tuple[Term, ...]
    amount: int
    rule: str = "skirmish.damage"


@frozen
class LuckSpent(Event):
    who: str
    rule: str = "skirmish.luck"


@frozen
class BlowLanded(Event):
    who: str
    lost: int
    rule: str = "skirmish.damage"


@frozen
class FighterFell(Event):
    who: str
    rule: str = "skirmish.damage"
