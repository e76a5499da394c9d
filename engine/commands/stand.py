"""Commands of the Stand system. EST and ENE are in half-points: 3.5 is 7."""

from typing import Self

from attrs import evolve

from engine.commands.abilities import CHOICES
from engine.commands.core import BECAUSE, DAMAGE, EFFECT_ROLL, KILLS, MARKS, ROLL, VERDICT
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record, grew
from engine.kernel.rolls import Formula

RANK = "E/D/C/B/A/S"
HITS, PAY = "[hits <hits:int>]", "[pay <pay:est/ene>]"
ENDING = "[<temporary:!temporary> | special <special:text>]"
STACKING = "[<stacking:!stacking>]"
OUTCOMES = (VERDICT, "^2 [<crit:!crit>]", MARKS, KILLS)
#: A defence's verdict, where it stands beside its dice.
DEFENDED = "^2 [<verdict:success/failure>]"
THEN = ("^2 [then <effects:Effect>]...", f"^2 {EFFECT_ROLL}")
BONUS = "[bonus <bonus:int>]"
#: The abilities that an attacker declares before the roll, and their choices.
USING = ("^2 [using <using:ability>]...", *CHOICES)
#: What a line says of a skill, in place of its declaration.
BY_HAND = (
    "^2 [dice <formula:dice>]",
    "^2 [(paying | pay) (est <est_halves:half> [ene <ene_halves:half>]"
    " | ene <ene_halves:half> [est <est_halves:half>])]",
)
CHARACTER_NUMBERS = (
    "[side <side:side>]",
    "[hp <hp,hp_max:gauge>]",
    "[agi <agi:int>]",
    "[est <est_halves,est_max_halves:half-gauge>]",
    "[ene <ene_halves,ene_max_halves:half-gauge>]",
    "[attack <attack:signed>]",
)
STAND_NUMBERS = (
    f"[power <power:{RANK}> [<power_bonus:signed>]]",
    f"[speed <speed:{RANK}> [<speed_bonus:signed>]]",
    "[dur <dur,dur_max:gauge>]",
    "[attack <attack:signed>]",
)


@frozen
class AddCharacter(Command):
    """Bring a character into the fight. Without /MAX, a resource starts full."""

    words = (
        "character <name:new-name>",
        "side <side:side>",
        "hp <hp,hp_max:gauge>",
        "agi <agi:int>",
        "est <est_halves,est_max_halves:half-gauge>",
        "ene <ene_halves,ene_max_halves:half-gauge>",
        "[attack <attack:signed>]",
    )
    name: str
    side: str
    hp: int
    agi: int
    est_halves: int
    ene_halves: int
    hp_max: int | None = None
    est_max_halves: int | None = None
    ene_max_halves: int | None = None
    attack: int = 0


@frozen
class AddStand(Command):
    """Give a character a Stand. A Power rank other than B needs its bonus."""

    words = (
        "stand <owner:character> <name:new-name>",
        f"power <power:{RANK}> [<power_bonus:signed>]",
        f"speed <speed:{RANK}> [<speed_bonus:signed>]",
        "dur <dur,dur_max:gauge>",
        "[attack <attack:signed>]",
    )
    owner: str
    name: str
    power: str
    speed: str
    dur: int
    power_bonus: int | None = None
    speed_bonus: int | None = None
    dur_max: int | None = None
    attack: int = 0


@frozen
class AddPartialCharacter(Command):
    """Bring in a character of whom less is known. What the line leaves out is unknown."""

    words = ("character <name:new-name>", *CHARACTER_NUMBERS)
    since = 2
    name: str
    side: str | None = None
    hp: int | None = None
    agi: int | None = None
    est_halves: int | None = None
    ene_halves: int | None = None
    hp_max: int | None = None
    est_max_halves: int | None = None
    ene_max_halves: int | None = None
    attack: int | None = None


@frozen
class AddPartialStand(Command):
    """Give a character a Stand of which less is known. What the line leaves out is unknown."""

    words = ("stand <owner:character> <name:new-name>", *STAND_NUMBERS)
    since = 2
    owner: str
    name: str
    power: str | None = None
    speed: str | None = None
    dur: int | None = None
    power_bonus: int | None = None
    speed_bonus: int | None = None
    dur_max: int | None = None
    attack: int | None = None


@frozen
class AmendCharacter(Command):
    """Fill in or change a character's numbers, from here on."""

    words = ("amend character <name:character>", *CHARACTER_NUMBERS)
    since = 2
    continues_action = True
    name: str
    side: str | None = None
    hp: int | None = None
    agi: int | None = None
    est_halves: int | None = None
    ene_halves: int | None = None
    hp_max: int | None = None
    est_max_halves: int | None = None
    ene_max_halves: int | None = None
    attack: int | None = None

    @property
    def is_aside(self) -> bool:
        return self.hp is None and self.est_halves is None and self.ene_halves is None


@frozen
class AmendStand(Command):
    """Fill in or change a Stand's numbers, from here on."""

    words = ("amend stand <owner:character> [<name:body>]", *STAND_NUMBERS)
    since = 2
    continues_action = True
    owner: str
    name: str | None = None
    power: str | None = None
    speed: str | None = None
    dur: int | None = None
    power_bonus: int | None = None
    speed_bonus: int | None = None
    dur_max: int | None = None
    attack: int | None = None

    @property
    def is_aside(self) -> bool:
        return self.dur is None


@grew
@frozen
class Effect(Record):
    """One thing that an action does, to the body that it is aimed at unless it is marked `self`."""

    words = (
        "[<gate:on-hit/>] [<on_self:!self>] ("
        "<kind:gain/lose> <resource:hp/dur/est/ene> <formula:dice> | <kind:deal/> <formula:dice>"
        " | <kind:move/> <value:int> | <kind:bonus/> <value:signed>"
        f" | ^2 <kind:condition/> <name:condition> {ENDING} {STACKING}"
        " | ^2 <kind:lift/> <name:condition>)",
    )
    kind: str
    gate: str | None = None
    on_self: bool = False
    resource: str | None = None
    formula: Formula | None = None
    value: int | None = None
    name: str | None = None
    temporary: bool = False
    special: str | None = None
    stacking: bool = False


@grew
@frozen
class AddSkill(Command):
    """Give a character a skill, perhaps with dice to attack with, and with effects."""

    words = (
        "skill <owner:character> <name:new-name> <grade:common/medium/signature>",
        "[est <est_halves:half>]",
        "[ene <ene_halves:half>]",
        "[dice <formula:dice>]",
        "[then <effects:Effect>]...",
    )
    owner: str
    name: str
    grade: str
    est_halves: int = 0
    ene_halves: int = 0
    formula: Formula | None = None
    effects: tuple[Effect, ...] = ()


@frozen
class AmendSkill(Command):
    """Replace the skill of that name, from here on."""

    words = (
        "amend skill <owner:character> <name:skill> <grade:common/medium/signature>",
        *AddSkill.words[1:],
    )
    since = 2
    continues_action = True
    owner: str
    name: str
    grade: str
    est_halves: int = 0
    ene_halves: int = 0
    formula: Formula | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def is_aside(self) -> bool:
        return True


@grew
@frozen
class Entrant(Record):
    """A character's initiative face or total, then their tie-break faces."""

    words = ("<who:character> [^2 total <total:int>] [<faces:faces>]",)
    who: str
    faces: tuple[int, ...] = ()
    total: int | None = None


@grew
@frozen
class Initiative(Command):
    """Roll initiative: for everyone at first, and later for those who join."""

    words = ("initiative", "[<entrants:Entrant>]...")
    entrants: tuple[Entrant, ...] = ()

    def with_faces(self, clause: str, faces: tuple[int, ...]) -> Self:
        if not clause:
            return self
        who = clause.removeprefix("initiative ")
        written = {entrant.who: entrant for entrant in self.entrants}
        own = written.get(who, Entrant(who))
        written[who] = evolve(own, faces=own.faces + faces)
        return evolve(self, entrants=tuple(written.values()))

    def without(self, clause: str) -> Self:
        # A total is struck out only with the last faces, since an unknown AGI needs it.
        keep = any(entrant.faces for entrant in self.entrants)
        bare = (Entrant(each.who, (), each.total if keep else None) for each in self.entrants)
        return evolve(self, entrants=tuple(bare))


@grew
@grew
@frozen
class Attack(Command):
    """An attack by a user or a Stand, on a user or a Stand. It is basic unless `with` a skill."""

    words = (
        "<actor:body> attack <target:body>",
        "^2 [with <skill:skill>]",
        *BY_HAND,
        HITS,
        PAY,
        BONUS,
        f"[{ROLL}]",
        DAMAGE,
        *OUTCOMES,
        *USING,
        *THEN,
    )
    actor: str
    target: str
    hits: int | None = None
    pay: str | None = None
    bonus: int = 0
    roll: tuple[int, ...] = ()
    total: int | None = None
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    verdict: str | None = None
    crit: bool = False
    marks: int | None = None
    kills: bool = False
    effects: tuple[Effect, ...] = ()
    effect_roll: tuple[int, ...] = ()
    skill: str | None = None
    formula: Formula | None = None
    est_halves: int | None = None
    ene_halves: int | None = None
    using: tuple[str, ...] = ()
    spend: int | None = None
    picks: tuple[str, ...] = ()


@grew
@grew
@frozen
class Block(Command):
    """Answer a hit by blocking with the Stand."""

    words = (
        "<actor:character> block",
        f"[{ROLL} | <verdict:success/failure>]",
        DEFENDED,
        DAMAGE,
        MARKS,
        KILLS,
        THEN[1],
    )
    continues_action = True
    actor: str
    roll: tuple[int, ...] = ()
    total: int | None = None
    verdict: str | None = None
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    marks: int | None = None
    kills: bool = False
    effect_roll: tuple[int, ...] = ()


@grew
@grew
@frozen
class Dodge(Command):
    """Answer a hit by dodging."""

    words = (
        "<actor:character> dodge",
        f"[{ROLL} | <verdict:success/failure> | avoided <avoided:int>]",
        DEFENDED,
        DAMAGE,
        MARKS,
        KILLS,
        THEN[1],
    )
    continues_action = True
    actor: str
    roll: tuple[int, ...] = ()
    total: int | None = None
    verdict: str | None = None
    avoided: int | None = None
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    marks: int | None = None
    kills: bool = False
    effect_roll: tuple[int, ...] = ()


@grew
@grew
@frozen
class Counter(Command):
    """Answer a failed attack with the Stand's own."""

    words = (
        "<actor:character> counter",
        HITS,
        PAY,
        f"^2 {BONUS}",
        f"[{ROLL}]",
        DAMAGE,
        *OUTCOMES,
        *USING,
        *THEN,
    )
    actor: str
    hits: int | None = None
    pay: str | None = None
    roll: tuple[int, ...] = ()
    total: int | None = None
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    bonus: int = 0
    verdict: str | None = None
    crit: bool = False
    marks: int | None = None
    kills: bool = False
    effects: tuple[Effect, ...] = ()
    effect_roll: tuple[int, ...] = ()
    using: tuple[str, ...] = ()
    spend: int | None = None
    picks: tuple[str, ...] = ()


@grew
@grew
@frozen
class Pass(Command):
    """Decline the open question."""

    words = ("<actor:character> pass", DAMAGE, MARKS, KILLS, THEN[1])
    continues_action = True
    actor: str
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    marks: int | None = None
    kills: bool = False
    effect_roll: tuple[int, ...] = ()


@grew
@frozen
class Move(Command):
    """Move so many metres, or as far as 1 PA goes."""

    words = ("<actor:character> move [<metres:int>]", *THEN)
    actor: str
    metres: int | None = None
    effects: tuple[Effect, ...] = ()
    effect_roll: tuple[int, ...] = ()


@grew
@frozen
class Act(Command):
    """Any other common action."""

    words = ("<actor:character> act <text:text>", *THEN)
    actor: str
    text: str
    effects: tuple[Effect, ...] = ()
    effect_roll: tuple[int, ...] = ()


@frozen
class Prepare(Command):
    """Prepare a medium skill for the next turn."""

    words = ("<actor:character> prepare <skill:skill>",)
    actor: str
    skill: str


@grew
@grew
@frozen
class Use(Command):
    """Use a skill or an ability. A skill with dice, used on a body, is an attack."""

    words = (
        "<actor:character> use <skill:skill>",
        "[on <target:body> [^2 <others:body>+]]",
        "^2 [<in_person:!in-person>]",
        *BY_HAND,
        f"^2 {BONUS}",
        f"[{ROLL}]",
        DAMAGE,
        *OUTCOMES,
        *USING,
        THEN[0],
        EFFECT_ROLL,
    )
    actor: str
    skill: str
    target: str | None = None
    roll: tuple[int, ...] = ()
    total: int | None = None
    damage: tuple[int, ...] = ()
    damage_total: int | None = None
    effect_roll: tuple[int, ...] = ()
    in_person: bool = False
    bonus: int = 0
    verdict: str | None = None
    crit: bool = False
    marks: int | None = None
    kills: bool = False
    effects: tuple[Effect, ...] = ()
    formula: Formula | None = None
    est_halves: int | None = None
    ene_halves: int | None = None
    #: An ability's further targets.
    others: tuple[str, ...] = ()
    using: tuple[str, ...] = ()
    spend: int | None = None
    picks: tuple[str, ...] = ()


@frozen
class Revive(Command):
    """Raise a Dying ally."""

    words = ("<actor:character> revive <target:character>",)
    actor: str
    target: str


@frozen
class End(Command):
    """End the turn."""

    words = ("<actor:character> end",)
    actor: str


@frozen
class Delay(Command):
    """Put off a turn in which nothing was done, and go after someone else from now on."""

    words = ("<actor:character> delay [after <other:character>]",)
    since = 2
    actor: str
    other: str | None = None


@frozen
class Leave(Command):
    """Leave the fight."""

    words = ("<actor:character> leave",)
    since = 2
    actor: str


@frozen
class Return(Command):
    """Come back to the fight."""

    words = ("<actor:character> return",)
    since = 2
    actor: str


@frozen
class GmSet(Command):
    """The GM sets a resource, as in `gm set Lia est 3.5`."""

    words = (
        "gm set <who:character> (<field:hp/dur/pa/pa-committed/dying-turns> <value:int>"
        " | <field:est/ene> <value:half> | ^2 <field:initiative/> <value:int>)",
        BECAUSE,
    )
    who: str
    field: str
    #: For EST and ENE, in half-points.
    value: int
    reason: str | None = None


@frozen
class GmDamage(Command):
    """Deal damage that no reaction answers. Several amounts add up."""

    words = ("gm damage <targets:body>+", "[amount <amounts:amounts>]", MARKS, KILLS, BECAUSE)
    since = 2
    targets: tuple[str, ...]
    amounts: tuple[int, ...] = ()
    marks: int | None = None
    kills: bool = False
    reason: str | None = None


@frozen
class GmHeal(Command):
    """Restore a resource, up to its maximum."""

    words = (
        "gm heal <who:character>"
        " (<resource:hp/dur> <amount:int> | <resource:est/ene> <amount:half>)",
        BECAUSE,
    )
    since = 2
    who: str
    resource: str
    #: For EST and ENE, in half-points.
    amount: int
    reason: str | None = None


@grew
@frozen
class GmCondition(Command):
    """Apply a condition. Any name may be one. Its rules, if it has any, are an ability's."""

    words = (
        "gm condition <who:character> <condition:condition>",
        ENDING,
        STACKING,
        "[lasting <turns:int> (turns | turn)]",
        "[source <source:character>]",
    )
    since = 2
    who: str
    condition: str
    temporary: bool = False
    special: str | None = None
    stacking: bool = False
    turns: int | None = None
    source: str | None = None


@frozen
class GmLift(Command):
    """Remove a condition, or one stack of it."""

    words = ("gm lift <who:character> <condition:condition>",)
    since = 2
    who: str
    condition: str
