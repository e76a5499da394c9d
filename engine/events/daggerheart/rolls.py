"""The Spotlight, rolls, Hope and Fear."""

from attrs import field

from engine.events.abilities import OnOffer
from engine.events.daggerheart.sheets import Weapon
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, grew
from engine.kernel.rolls import Formula, Roll, Term


@frozen
class SpotlightPassed(Event):
    """`holder` is "players" or "gm"."""

    holder: str
    cause: str
    rule: str = "dh.gm-turn"


@frozen
class AdversarySpotlighted(Event):
    """`count` numbers its own spotlights in this GM turn. `acts` is false for `gm spotlight`."""

    who: str
    count: int
    acts: bool
    rule: str = "dh.adversary-spotlight"

    def cites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.rule, "dh.adversary-spotlight")))


@frozen
class ReadinessChanged(Event):
    who: str
    ready: bool
    rule: str = "dh.slow"


@frozen
class PCActed(Event):
    """A PC took the Spotlight for an action roll; `again` if they also had it last."""

    who: str
    again: bool
    rule: str = "dh.spotlight"


@frozen
class TokensSpent(Event):
    """A negative amount gives tokens back."""

    who: str
    amount: int
    rule: str = "dh.tracker"


@frozen
class TokensRefilled(Event):
    rule: str = "dh.tracker"


@frozen
class HopeGained(Event):
    """`lost` is what did not fit under the cap."""

    who: str
    amount: int
    lost: int
    rule: str = "dh.duality"

    def cites(self) -> tuple[str, ...]:
        return (self.rule, "dh.hope") if self.lost else (self.rule,)


@frozen
class HopeSpent(Event):
    who: str
    amount: int
    rule: str = "dh.hope"


@frozen
class FearGained(Event):
    amount: int
    lost: int
    rule: str = "dh.duality"

    def cites(self) -> tuple[str, ...]:
        return (self.rule, "dh.fear") if self.lost else (self.rule,)


@frozen
class FearSpent(Event):
    amount: int
    rule: str = "dh.fear"


@frozen
class FeatureUsed(Event):
    who: str
    name: str
    rule: str = "dh.hope"


@frozen
class AttackDeclared(Event):
    """`name` is the weapon, spell or feature, and `kind` is its kind."""

    who: str
    name: str | None
    kind: str
    targets: tuple[str, ...]
    area: bool
    rule: str = "dh.attack"

    def cites(self) -> tuple[str, ...]:
        return (
            self.rule,
            *(("dh.area",) if self.area else ()),
            *(("dh.multi-target",) if len(self.targets) > 1 else ()),
        )


@grew
@frozen
class Result(Record):
    """A roll held against one target, or against a Difficulty.

    `sources` are the causes of advantage (+1) and disadvantage (-1), and `edge` is what is left
    of them. `swing` is what the d6s added. There is no `total` where the table wrote only
    the outcome, and no `needed` where that number is unknown.
    """

    target: str | None
    sources: tuple[Term, ...]
    edge: int
    swing: int
    total: int | None
    needed: int | None
    success: bool
    critical: bool


@frozen
class Help(Record):
    """There is no `roll` when the helper's die is part of a written total."""

    who: str
    roll: Roll | None


_SOURCE_RULES = {"hidden": "dh.hidden", "vulnerable": "dh.vulnerable", "cover": "dh.cover"}


def _rules_of(kind: str, terms: tuple[Term, ...], results: tuple[Result, ...]) -> list[str]:
    sources = [source.kind for result in results for source in result.sources]
    by_word = any(not r.critical and None in (r.total, r.needed) for r in results)
    return [
        *(["core.outcome"] if by_word else []),
        *(["dh.reaction-roll"] if kind == "reaction" else []),
        *(["dh.experience"] if any(term.kind == "experience" for term in terms) else []),
        *(["dh.group-action"] if any(term.kind == "group" for term in terms) else []),
        *(["dh.advantage"] if sources else []),
        *(_SOURCE_RULES[source] for source in sources if source in _SOURCE_RULES),
    ]


def after_reroll(first: Roll, again: Roll | None, die: str | None) -> Roll:
    if again is None or die is None:
        return again or first
    dice = (again.dice[0], first.dice[1]) if die == "hope" else (first.dice[0], again.dice[0])
    return Roll(first.purpose, dice)


@grew
@frozen
class DualityRolled(Event):
    """A PC's roll. `kind` is "attack", "action", "reaction" or "tag-team".

    `tone` is "hope", "fear" or "critical". A loose record may lack it. `roll` has the Hope die
    first; there is none in a Blaze of Glory, or where the record tells nothing of the dice.
    `reroll` has the new throw of `reroll_die`, or of both dice. A `provisional` roll may yet be
    changed by an ability, and `RollSettled` then has what stands.
    """

    who: str
    kind: str
    roll: Roll | None
    reroll: Roll | None
    reroll_die: str | None
    d6: Roll | None
    helps: tuple[Help, ...]
    terms: tuple[Term, ...]
    tone: str | None
    results: tuple[Result, ...]
    provisional: bool = field(default=False, kw_only=True)
    rule: str = "dh.duality"

    @property
    def final(self) -> Roll | None:
        """The dice that count."""
        return self.roll and after_reroll(self.roll, self.reroll, self.reroll_die)

    @property
    def is_blaze(self) -> bool:
        return self.rule == "dh.blaze-of-glory"

    def cites(self) -> tuple[str, ...]:
        rules = [
            self.rule,
            *(["dh.critical"] if self.tone == "critical" else []),
            *(["dh.help"] if self.helps else []),
            *(["dh.reroll"] if self.reroll else []),
            *_rules_of(self.kind, self.terms, self.results),
        ]
        return tuple(dict.fromkeys(rules))


@grew
@frozen
class AdversaryRolled(Event):
    """`roll` has one or two d20, and then the dice of an attack bonus that is rolled.

    There is none where the record tells nothing of the dice. `provisional` is as for a PC.
    """

    who: str
    kind: str
    roll: Roll | None
    reroll: Roll | None
    terms: tuple[Term, ...]
    results: tuple[Result, ...]
    provisional: bool = field(default=False, kw_only=True)
    rule: str = "dh.adversary-roll"

    @property
    def final(self) -> Roll | None:
        """The dice that count."""
        return self.reroll or self.roll

    def cites(self) -> tuple[str, ...]:
        rules = [self.rule, *(["dh.reroll"] if self.reroll else [])]
        return tuple(dict.fromkeys(rules + _rules_of(self.kind, self.terms, self.results)))


@frozen
class TagTeamStarted(Event):
    who: str
    partner: str
    target: str
    rule: str = "dh.tag-team"


@frozen
class Check(Record):
    """A roll as it stands. It has no `faces` where the table wrote a total or an outcome.

    A PC's `faces` are the Hope die and the Fear die, with `own` and `helps` for the d6s. An
    adversary's are one or two d20, and then the dice of its attack bonus. `flags` are what is so
    of the roll, and `name` is its weapon or ability.
    """

    who: str
    kind: str
    is_duality: bool
    tone: str | None
    results: tuple[Result, ...]
    sides: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    own: int = 0
    helps: tuple[int, ...] = ()
    flags: tuple[str, ...] = ()
    name: str | None = None

    @property
    def success(self) -> bool:
        return any(result.success for result in self.results)

    @property
    def hits(self) -> list[Result]:
        return [result for result in self.results if result.success]


@frozen
class Arm(Record):
    """What one attacker strikes with, and the ability that it belongs to, if any."""

    who: str
    weapon: Weapon
    use: OnOffer | None = None
    #: Damage besides the weapon's own dice.
    extras: tuple[Formula, ...] = ()
    harmless: bool = False


@grew
@frozen
class Candidate(Record):
    """One of the two rolls of a Tag Team. `check` has its faces, where abilities may need them."""

    who: str
    tone: str | None
    result: Result
    check: Check | None = None


@grew
@frozen
class ChoiceOffered(Event):
    """`damage` and `damage_total` are what the Tag Team's own line gave.

    There are no `arms` where both attack with their first weapon.
    """

    who: str
    candidates: tuple[Candidate, ...]
    damage: tuple[int, ...]
    damage_total: int | None
    arms: tuple[Arm, ...] = field(default=(), kw_only=True)
    rule: str = "dh.tag-team"


@grew
@frozen
class RollChosen(Event):
    who: str
    chosen: str
    target: str
    tone: str | None
    success: bool
    rule: str = "dh.tag-team"


@frozen
class QuestionAnswered(Event):
    who: str
    question: str
    answer: str
    #: The feature, where one asked.
    name: str | None = None
    rule: str = "core.question"


@frozen
class SessionStarted(Event):
    rule: str = "dh.fear"
