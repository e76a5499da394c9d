"""What an ability can read from a sheet, pay with, and change for as long as it holds."""

from functools import partial

from engine.abilities import standing
from engine.abilities.machine import Resource
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, HEADER, STANDING, TEST, WHO
from engine.commands.daggerheart.sheets import TRAITS
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    hope,
    marks,
    moments,
    resistance,
    slots,
    statistics,
    tolls,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.games.daggerheart.rules.rests import tier
from engine.kernel import limits
from engine.kernel.dice import check_dice
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.rolls import Formula
from engine.state.daggerheart import ENVIRONMENT, PC, Combat

_OF_A_PC = ("level", *TRAITS)


def _statistic(name: str, state: Combat, who: str) -> int:
    """A number that such a creature never has counts as 0."""
    sheet = state.sheets[who]
    if name in ("evasion", "difficulty"):
        name = statistics.defence_of(sheet)
    if name in (_OF_A_PC if sheet.kind != PC else ("attack",)) or (
        name in ("major", "severe") and sheet.kind == ENVIRONMENT
    ):
        return 0
    stat = statistics.statistic(state, who, name)
    if stat.is_unknown:
        raise statistics.lacking(state, who, name)
    return stat.value or 0


def _spellcast(state: Combat, who: str) -> int:
    sheet = state.sheets[who]
    if sheet.spellcast is None and sheet.partial and sheet.kind == PC:
        raise statistics.lacking(state, who, "spellcast")
    return _statistic(sheet.spellcast, state, who) if sheet.spellcast else 0


def _marked(track: str, state: Combat, who: str) -> int:
    return getattr(state.vitals[who], f"{track}_marked") if who in state.vitals else 0


def _left(track: str, state: Combat, who: str) -> int:
    return _statistic(track, state, who) - _marked(track, state, who)


for _name in (*_OF_A_PC, "proficiency", "evasion", "difficulty", "major", "severe"):
    MACHINE.number(_name, partial(_statistic, _name))
for _track in ("hp", "stress", "armor"):
    MACHINE.number(f"{_track}-slots", partial(_statistic, _track))
    MACHINE.number(f"{_track}-marked", partial(_marked, _track))
    MACHINE.number(f"{_track}-left", partial(_left, _track))
MACHINE.number("spellcast", _spellcast)
MACHINE.number("tier", lambda state, who: tier(_statistic("level", state, who)))
MACHINE.number("hope", lambda state, who: state.vitals[who].hope if who in state.vitals else 0)
MACHINE.number("fear", lambda state, who: state.fear)


def weapon_in_hand(scope: Scope) -> ev.Weapon | None:
    """The one that the trigger's attack was made with, or else the first."""
    held = scope.state.sheets[scope.who].weapons
    used = (weapon for weapon in held if weapon.name in scope.names("with"))
    return next(used, held[0] if held else None)


@WORDS.form(AMOUNT, "weapon-dice", "weapon-dice [at <proficiency:term>]", rolls=True)
def _weapon_dice(scope: Scope, p: Phrase) -> list[Formula]:
    """`at` stands in for Proficiency, where that counts the dice."""
    if (weapon := weapon_in_hand(scope)) is None:
        return []
    if (formula := weapon.formula) is None:
        raise statistics.lacking_in(scope.state.sheets[scope.who], weapon, "dice")
    if "proficiency" in p and formula.count is None:
        count = max(1, scope.number(p["proficiency"]))
        check_dice(count)
        return [evolve(formula, count=count)]
    return [formula]


@WORDS.form(TEST, "in-reach", "<who:one> within reach")
def _in_reach(scope: Scope, p: Phrase) -> bool:
    weapon = weapon_in_hand(scope)
    band = (weapons.reach_of(scope.state, scope.who, weapon) or "very-far") if weapon else "melee"
    return any(scope.is_near(scope.who, who, band) for who in scope.whom(p["who"]))


_GROUP = WORDS.forms["group"]
_WHICH = _GROUP.templates[0].partition(" ")[2]


@WORDS.form(
    WHO,
    "group",
    *_GROUP.templates,
    f"<others:!other> <group:foes/allies> {_WHICH}",
    f"<group:!everyone> <others:!else> {_WHICH}",
)
def _group(scope: Scope, p: Phrase) -> list[str]:
    """`other foes` and `everyone else` leave out the targets."""
    return [who for who in _GROUP.meaning(scope, p) if "others" not in p or who not in scope.them]


@WORDS.form(TEST, "has-from", "<who:one> has <condition:condition> from <source:one>")
def _has_from(scope: Scope, p: Phrase) -> bool:
    state, name, sources = (
        scope.earlier or scope.state,
        p.word("condition"),
        scope.whom(p["source"]),
    )
    held = (each for who in scope.whom(p["who"]) for each in MACHINE.conditions(state, who))
    return any(fold(each.name) == fold(name) and each.source in sources for each in held)


@WORDS.form(
    TEST, "has-ability", "<who:one> has <this:!this> ability", "<who:one> has ability <name:name>"
)
def _has_ability(scope: Scope, p: Phrase) -> bool:
    name = p.word("name") or scope.name
    return any(MACHINE.ability(scope.state, who, name) for who in scope.whom(p["who"]))


@WORDS.form(TEST, "resists", "<who:one> resists <type:physical/magic>")
def _resists(scope: Scope, p: Phrase) -> bool:
    guards = (resistance.guards(scope.state, who)[0] for who in scope.whom(p["who"]))
    return any(p.word("type") in each for each in guards)


@WORDS.form(TEST, "kind", "<who:one> is <kind:pc/adversary/minion/horde>")
def _kind(scope: Scope, p: Phrase) -> bool:
    kind, sheets = p.word("kind"), (scope.state.sheets[who] for who in scope.whom(p["who"]))
    return any(sheet.kind == kind or getattr(sheet, kind, None) for sheet in sheets)


# Costs


def _pay_stress(step: OpenStep, who: str, amount: int, name: str) -> None:
    if marks.free_stress(step.state, who) != 0:
        tolls.mark_stress(step, who, amount)
        return
    message = msg(
        "{name} costs Stress, and {who} has all {n} marked.",
        name=name,
        who=who,
        n=_marked("stress", step.state, who),
    )
    step.fall_short(Refused("dh.stress", message, about=(who, "stress-marked")))


def _pay_fear(step: OpenStep, who: str, amount: int, _: str) -> None:
    """The GM does not pay for the party's allies."""
    if not step.state.sheets[who].is_ally:
        hope.spend_fear(step, amount, "dh.fear")


def _is_pc(state: Combat, who: str) -> bool:
    return state.sheets[who].kind == PC


def _has_slots(state: Combat, who: str) -> bool:
    return state.sheets[who].kind != ENVIRONMENT


def _pay_hope(step: OpenStep, who: str, amount: int, name: str) -> None:
    if who not in step.state.vitals:
        raise Refused("dh.hope", msg("{who} is not a PC, and this is for PCs only.", who=who))
    hope.spend_hope(step, who, amount, "dh.hope")


MACHINE.resource("hope", Resource(MACHINE.numbers["hope"], _pay_hope, _is_pc))
MACHINE.resource(
    "fear",
    Resource(
        lambda state, who: None if state.sheets[who].is_ally else state.fear,
        _pay_fear,
        lambda state, who: not _is_pc(state, who),
    ),
)
MACHINE.resource("stress", Resource(marks.free_stress, _pay_stress, _has_slots, overflows=True))
for _track, _has in (("hp", _has_slots), ("armor", _is_pc)):
    _pay = partial(tolls.pay, _track, MACHINE.rule)
    MACHINE.resource(_track, Resource(partial(slots.left, _track), _pay, _has))
# Nothing is paid: `spend` only gives a number that the table knows.
MACHINE.resource("points", Resource(lambda state, who: limits.NUMBER, lambda *_: None))

# Standing rules

WORDS.list("stat", statistics.BY_ABILITIES)
WORDS.list("act", ("act", "attack", "cast", "wield", "move", "react", "mark-armor"))
WORDS.line(STANDING, "guard", "<how:resist/immune> <type:physical/magic>")
WORDS.line(STANDING, "shrug", "immune to <condition:condition>")
WORDS.line(STANDING, "bar", "cannot wield <name:text>")
WORDS.line(
    STANDING,
    "treat",
    "treat <band:@band> as <new:@band>",
    "treat <band:@band> as <new:@band> for [<type:physical/magic>] <weapon:!weapon>",
)
WORDS.line(STANDING, "also", "also <condition:condition>")

# What a passage starts with

TYPED = "[<physical:!physical>] [<magic:!magic>] [<direct:!direct>]"
WORDS.line(
    HEADER,
    "attack",
    "attack [<base:standard/weapon>] [with <trait:@trait>] [within <reach:@band>]"
    f" [for <damage:amount>] {TYPED} [bonus <bonus:amount>] [<edge:advantage/disadvantage>]"
    " [<group:!group-attack>] [<roll_only:!roll-only>] [<undealt:!undealt>]",
    gives=(*moments.RESULT, "hit", "damage"),
)
WORDS.line(
    HEADER,
    "roll",
    "roll [<trait:@trait>] [against <difficulty:amount>]",
    gives=(*moments.RESULT, "hit"),
)
WORDS.line(HEADER, "reaction", "reaction")
WORDS.line(HEADER, "unhurried", "unhurried")
WORDS.line(HEADER, "repeatable", "repeatable", needs=("sum", "more", "wound"))


# What a PC carries

WORDS.line(STANDING, "card", "card <name:text> of <domain:text>")


@WORDS.form(AMOUNT, "cards", "cards of <domain:text>")
def _cards(scope: Scope, p: Phrase) -> int:
    """The spells of one book are one card."""
    held = (line for _, line in standing.sure(MACHINE, scope.state, scope.source, "card"))
    own = (line for line in held if fold(line.word("domain")) == fold(p.word("domain")))
    return len({fold(line.word("name")) for line in own})


@WORDS.form(TEST, "wears-armor", "<who:one> wears armor")
def _wears_armor(scope: Scope, p: Phrase) -> bool:
    """The sheet has an Armor Score of its own, before any ability."""
    scores = (scope.state.sheets[who].numbers.get("armor") for who in scope.whom(p["who"]))
    return any(score and score.value for score in scores)
