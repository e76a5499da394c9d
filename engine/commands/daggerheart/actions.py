"""What PCs and adversaries do."""

from typing import Any, Self

from attrs import evolve

from engine.commands.abilities import CHOICES
from engine.commands.core import DAMAGE, EFFECT_ROLL, VERDICT
from engine.commands.daggerheart.outcomes import HARM, PAYING, THEN, Acting, Harming
from engine.commands.daggerheart.sheets import DIRECT, RANGE, TRAIT, TYPE, TYPES, Square
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record, grew
from engine.kernel.rolls import Formula


@frozen
class Helper(Record):
    words = ("<who:creature> [<face:int>]",)
    who: str
    face: int | None = None


@frozen
class Follower(Record):
    """A PC who backs a group action roll with a reaction roll."""

    words = (
        f"<who:creature> <trait:{TRAIT}> [vs <difficulty:int>]"
        " [<faces:faces> | <verdict:success/failure>]",
    )
    who: str
    trait: str
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    verdict: str | None = None


def _check(word: str = "", field: str = "") -> tuple[str, ...]:
    """The clauses of a roll. A Tag Team has them twice."""
    faces = "" if word else "roll <roll:faces> | "
    return (
        f"[<{field}advantage:#{word}advantage>]...",
        f"[<{field}disadvantage:#{word}disadvantage>]...",
        f"[{word}bonus <{field}bonus:int>]",
        f"[{word}experience <{field}experiences:experience>]...",
        f"[{word}help <{field}helpers:Helper>]...",
        f"[{faces}{word}total <{field}total:int> [[with] <{field}tone:hope/fear>]"
        f" | <{field}crit:!{word}crit>]",
        f"[{word}d6 <{field}d6:faces>]",
    )


USING = ("[using <using:feature>]...", EFFECT_ROLL)
_TONE = ("^2 [[with] <tone:hope/fear>]", "^2 [<crit:!crit>]")
_THROW = (*_check(), "[<reroll:!reroll> [<reroll_die:hope/fear>] [<new_roll:faces>]]")
CHECK = (*_THROW, *USING, VERDICT, *_TONE, *CHOICES)
_BY_HAND = (*HARM, "^2 [on <affected:creature>+]", THEN)
_ON_THE_WAY = "[approach <approach:creature> | to <to:Square>]"


@frozen(kw_only=True)
class Checked(Acting):
    """The clauses that every roll shares."""

    advantage: int = 0
    disadvantage: int = 0
    bonus: int = 0
    experiences: tuple[str, ...] = ()
    helpers: tuple[Helper, ...] = ()
    roll: tuple[int, ...] = ()
    d6: tuple[int, ...] = ()
    total: int | None = None
    tone: str | None = None
    crit: bool = False
    reroll: bool = False
    reroll_die: str | None = None
    new_roll: tuple[int, ...] = ()
    using: tuple[str, ...] = ()
    effect_roll: tuple[int, ...] = ()
    verdict: str | None = None
    #: Whom the line's own effects are for, where the action has no target.
    affected: tuple[str, ...] = ()
    spend: int | None = None
    picks: tuple[str, ...] = ()

    def with_faces(self, clause: str, faces: tuple[int, ...]) -> Self:
        field, _, who = clause.partition(" ")
        if not who:
            return super().with_faces(clause, faces)
        return self._with_faces_of(field, who, faces)

    def _with_faces_of(self, field: str, who: str, faces: tuple[int, ...]) -> Self:
        """The same, for the dice of one helper or follower."""
        own: dict[str, Any] = {"face": faces[0] if faces else None}
        if field == "followers":
            own = {"faces": faces}
        listed = (evolve(one, **own) if one.who == who else one for one in getattr(self, field))
        return evolve(self, **{field: tuple(listed)})  # type: ignore[arg-type]

    def without(self, clause: str) -> Self:
        field, _, who = clause.partition(" ")
        if who:
            return self._with_faces_of(field, who.removesuffix("_total"), ())
        whose = clause.removesuffix("total")
        if whose in ("", "partner_"):
            blank = {clause: None, f"{whose}tone": None, f"{whose}crit": False}
            return evolve(self, **blank)  # type: ignore[arg-type]
        return super().without(clause)


@grew
@frozen
class Attack(Checked):
    """Attack one or more targets, or an area. A `trait`, `dice` or type is for this line only."""

    words = (
        "<actor:creature> attack"
        " (around <around_square:Square> | around <around:creature> | <targets:creature>+)",
        f"[within <within:{RANGE}>]",
        "[with <weapon:weapon> | unarmed <unarmed:strength/finesse>]",
        "[<approach:!approach> | to <to:Square>]",
        "[cover <cover:partial/total>]",
        "[extra <extra:dice>]",
        "[joined-by <joined_by:creature>+]",
        *CHECK,
        DAMAGE,
        f"^2 [trait <trait:{TRAIT}>]",
        "^2 [dice <formula:dice>]",
        f"^2 {TYPES}",
        f"^2 {DIRECT}",
        PAYING,
        *HARM,
        THEN,
    )
    actor: str
    targets: tuple[str, ...] = ()
    around: str | None = None
    around_square: Square | None = None
    within: str | None = None
    weapon: str | None = None
    unarmed: str | None = None
    approach: bool = False
    to: Square | None = None
    cover: str | None = None
    extra: Formula | None = None
    joined_by: tuple[str, ...] = ()
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    trait: str | None = None
    formula: Formula | None = None
    types: tuple[str, ...] = ()
    direct: bool = False


@grew
@frozen
class Try(Checked):
    """Any other action roll. With `group`, a group action roll that this PC leads."""

    words = (
        f"<actor:creature> try (<trait:{TRAIT}> | ^2)",
        "?2 difficulty <difficulty:int> | against <against:creature>",
        "[group <followers:Follower>]...",
        _ON_THE_WAY,
        *CHECK,
        PAYING,
        *_BY_HAND,
    )
    actor: str
    trait: str | None = None
    difficulty: int | None = None
    against: str | None = None
    followers: tuple[Follower, ...] = ()
    approach: str | None = None
    to: Square | None = None


@grew
@frozen
class React(Checked):
    """A reaction roll. One that a feature calls for needs no trait or Difficulty."""

    words = (
        f"<actor:creature> react [<trait:{TRAIT}>]",
        "[difficulty <difficulty:int>]",
        *CHECK,
        *_BY_HAND,
    )
    actor: str
    difficulty: int | None = None
    trait: str | None = None


@grew
@frozen
class TagTeam(Checked):
    """Start a Tag Team. Plain clauses are the initiator's, and `partner-` ones the partner's."""

    words = (
        "<actor:creature> tag-team <partner:creature> <target:creature>",
        "[roll <roll:faces>]",
        *(clause.replace("roll <roll:faces> | ", "") for clause in _check()),
        *_check("partner-", "partner_"),
        *USING,
        DAMAGE,
        VERDICT,
        *_TONE,
        "^2 [<partner_verdict:partner-hit/partner-miss> [[with] <partner_tone:hope/fear>]]",
        "^2 [with <weapon:weapon> | unarmed <unarmed:strength/finesse>]",
        "^2 [partner-with <partner_weapon:weapon>"
        " | partner-unarmed <partner_unarmed:strength/finesse>]",
        *CHOICES,
        *HARM,
        THEN,
    )
    actor: str
    partner: str
    target: str
    partner_advantage: int = 0
    partner_disadvantage: int = 0
    partner_bonus: int = 0
    partner_experiences: tuple[str, ...] = ()
    partner_helpers: tuple[Helper, ...] = ()
    partner_d6: tuple[int, ...] = ()
    partner_total: int | None = None
    partner_tone: str | None = None
    partner_crit: bool = False
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    partner_verdict: str | None = None
    weapon: str | None = None
    unarmed: str | None = None
    partner_weapon: str | None = None
    partner_unarmed: str | None = None


@grew
@frozen
class Move(Checked):
    """Move as the whole action. A PC rolls Agility for it."""

    words = (
        f"<actor:creature> move (to <to:Square> | <other:creature> <band:{RANGE}>)",
        "[<unseen:!unseen>]",
        "[difficulty <difficulty:int>]",
        *CHECK,
        *_BY_HAND,
    )
    actor: str
    other: str | None = None
    band: str | None = None
    to: Square | None = None
    unseen: bool = False
    difficulty: int | None = None


@grew
@frozen
class Clear(Checked):
    """Shake off a temporary condition. A PC rolls for it."""

    words = (
        "<actor:creature> clear <condition:condition>",
        f"[<trait:{TRAIT}>]",
        "[difficulty <difficulty:int>]",
        _ON_THE_WAY,
        *CHECK,
        *_BY_HAND,
    )
    actor: str
    condition: str
    trait: str | None = None
    difficulty: int | None = None
    approach: str | None = None
    to: Square | None = None


@grew
@frozen
class Use(Checked):
    """Use a feature or an ability. With a cost or an effect on the line, it needs none."""

    words = (
        "<actor:creature> use <feature:feature>",
        "[on <targets:creature>+]",
        _ON_THE_WAY,
        *USING,
        DAMAGE,
        "^2 [<is_reaction:!reaction>]",
        f"^2 [<trait:{TRAIT}>]",
        "^2 [difficulty <difficulty:int>]",
        *(f"^2 {clause}" for clause in _THROW),
        VERDICT,
        *_TONE,
        *CHOICES,
        PAYING,
        *HARM,
        THEN,
    )
    actor: str
    feature: str
    targets: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    effect_roll: tuple[int, ...] = ()
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    approach: str | None = None
    to: Square | None = None
    is_reaction: bool = False
    difficulty: int | None = None
    trait: str | None = None


@grew
@frozen
class Downtime(Command):
    """A downtime move, after a rest. Those who prepare `together` gain 2 Hope each."""

    words = (
        "<actor:creature> downtime <resource:hp/stress/armor/hope>",
        "[on <target:creature>]",
        "[roll <roll:faces>]",
        "^2 [<together:!together>]",
    )
    actor: str
    resource: str
    target: str | None = None
    roll: tuple[int, ...] = ()
    together: bool = False


@grew
@frozen
class Choose(Acting):
    """Pick whose roll counts for a Tag Team."""

    words = (
        "<actor:creature> choose <chosen:creature>",
        f"[as <types:{TYPE}>+]",
        *USING,
        DAMAGE,
        *HARM,
        THEN,
    )
    continues_action = True
    actor: str
    chosen: str
    using: tuple[str, ...] = ()
    effect_roll: tuple[int, ...] = ()
    types: tuple[str, ...] = ()
    damage: tuple[int, ...] = ()
    damage_total: int | None = None


@frozen
class Also(Command):
    """Pick the other minions that the damage defeats."""

    words = ("<actor:creature> also <targets:creature>+",)
    continues_action = True
    actor: str
    targets: tuple[str, ...]


@frozen
class Armor(Command):
    """Mark Armor Slots against the damage."""

    words = ("<actor:creature> armor [<slots:int>]",)
    continues_action = True
    actor: str
    slots: int = 1


@frozen
class BlazeOfGlory(Command):
    """The death move of one last critical."""

    words = ("<actor:creature> blaze-of-glory",)
    continues_action = True
    actor: str


@grew
@frozen
class AvoidDeath(Command):
    """The death move of falling unconscious, and perhaps taking a scar. A `failure` is a scar."""

    words = (
        "<actor:creature> avoid-death",
        "[roll <roll:faces>]",
        "^2 [<verdict:success/failure>]",
    )
    continues_action = True
    actor: str
    roll: tuple[int, ...] = ()
    verdict: str | None = None


@grew
@frozen
class RiskItAll(Command):
    """The death move that the Duality Dice decide."""

    words = ("<actor:creature> risk-it-all", "[roll <roll:faces>]", *_TONE)
    continues_action = True
    actor: str
    roll: tuple[int, ...] = ()
    tone: str | None = None
    crit: bool = False


@frozen
class Split(Command):
    """Share out what Risk It All clears."""

    words = ("<actor:creature> split", "[hp <hp:int>]", "[stress <stress:int>]")
    continues_action = True
    actor: str
    hp: int = 0
    stress: int = 0


@grew
@frozen
class Pass(Harming):
    """Decline the open question. An action that waited for it may need its dice here."""

    words = ("<actor:creature> pass", f"^2 {DAMAGE}", f"^2 {EFFECT_ROLL}", *HARM)
    continues_action = True
    actor: str
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    effect_roll: tuple[int, ...] = ()


@frozen
class Leave(Command):
    """Leave the fight."""

    words = ("<actor:creature> leave",)
    since = 2
    actor: str


@frozen
class Return(Command):
    """Come back to the fight."""

    words = ("<actor:creature> return",)
    since = 2
    actor: str
