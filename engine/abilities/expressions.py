"""The amounts, tests and creatures that every game's abilities can name."""

import operator
from collections.abc import Iterable
from math import prod

from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope, UnknownFact, bounded
from engine.abilities.vocabulary import AMOUNT, CORE, TEST, WHO
from engine.kernel.dice import check_dice
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import find, fold
from engine.kernel.rolls import Formula

COMPARED = {
    "at-least": operator.ge,
    "at-most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
    "is": operator.eq,
}

# Amounts


@CORE.form(AMOUNT, "dice")
def _dice(scope: Scope, p: Phrase) -> int | list[Formula]:
    count = scope.count(p["count"]) if "count" in p else None
    check_dice(count or 0)
    return 0 if count == 0 else [Formula(count, p.number("sides"))]


@CORE.form(AMOUNT, "sum")
def _sum(scope: Scope, p: Phrase) -> int | list[Formula]:
    """Dice stay unthrown, so that they can be part of a damage roll."""
    parts = [formula for item in p.items for formula in scope.pool(item)]
    dice, flat = [evolve(f, flat=0) for f in parts if f.sides], sum(f.flat for f in parts)
    return [*dice[:-1], evolve(dice[-1], flat=flat)] if dice else flat


@CORE.form(AMOUNT, "minus")
def _minus(scope: Scope, p: Phrase) -> int:
    return -scope.number(p["amount"])


@CORE.form(AMOUNT, "product")
def _product(scope: Scope, p: Phrase) -> int:
    return bounded(prod(scope.number(item) for item in p.items))


@CORE.form(AMOUNT, "half", "half of <amount:term> [<down:!rounded-down>]")
def _half(scope: Scope, p: Phrase) -> int:
    return (scope.number(p["amount"]) + ("down" not in p)) // 2


@CORE.form(AMOUNT, "extreme", "<end:higher/lower> of <one:term> and <other:term>")
def _extreme(scope: Scope, p: Phrase) -> int:
    pair = scope.number(p["one"]), scope.number(p["other"])
    return max(pair) if p.word("end") == "higher" else min(pair)


@CORE.form(AMOUNT, "best-face", "<end:highest/lowest> of <dice:term>")
def _best_face(scope: Scope, p: Phrase) -> int:
    return (max if p.word("end") == "highest" else min)(scope.faces(p["dice"]), default=0)


@CORE.form(AMOUNT, "faces", "faces of <dice:term> from <least:number>")
def _faces(scope: Scope, p: Phrase) -> int:
    return sum(face >= p.number("least") for face in scope.faces(p["dice"]))


@CORE.form(AMOUNT, "number-of", "number of <who:who>")
def _number_of(scope: Scope, p: Phrase) -> int:
    return len(scope.whom(p["who"]))


@CORE.form(AMOUNT, "sheet", "<name:@number> [of <who:one>]")
def _sheet(scope: Scope, p: Phrase) -> int:
    who = scope.one(p.get("who"))
    return 0 if who is None else scope.machine.numbers[p.word("name")](scope.state, who)


@CORE.form(AMOUNT, "read", "<fact:@fact>")
@CORE.form(AMOUNT, "variable")
def _read(scope: Scope, p: Phrase) -> int:
    value = scope.facts.get(p.word("fact") or f"={fold(p.word('name'))}", 0)
    if value is None:
        subject = Keyword(p.word("fact")) if "fact" in p else p.word("name")
        message = msg("{name} reads `{fact}`, which is unknown.", name=scope.name, fact=subject)
        raise UnknownFact(message, msg("Write the faces as they fell."), subject)
    return value if isinstance(value, int) else len(value)


CORE.list("fact", ["spent"])

# Tests


@CORE.form(TEST, "all")
def _all(scope: Scope, p: Phrase) -> bool:
    return all(map(scope.holds, p.items))


@CORE.form(TEST, "either")
def _either(scope: Scope, p: Phrase) -> bool:
    return any(map(scope.holds, p.items))


@CORE.form(TEST, "not", "not <test:fact>")
def _not(scope: Scope, p: Phrase) -> bool:
    return not scope.holds(p["test"])


@CORE.form(TEST, "compare", f"<one:amount> <how:{'/'.join(COMPARED)}> <other:amount>")
def _compare(scope: Scope, p: Phrase) -> bool:
    return bool(COMPARED[p.word("how")](scope.number(p["one"]), scope.number(p["other"])))


@CORE.form(TEST, "flag", "<fact:@flag>")
def _flag(scope: Scope, p: Phrase) -> bool:
    return bool(scope.facts.get(p.word("fact")))


@CORE.form(TEST, "with", "with <this:!this>", "with <name:name>", needs=("with",))
def _with(scope: Scope, p: Phrase) -> bool:
    return find(p.word("name") or scope.name, scope.names("with")) is not None


@CORE.form(TEST, "has", "<who:one> has <condition:condition>")
def _has(scope: Scope, p: Phrase) -> bool:
    state, condition = scope.earlier or scope.state, p.word("condition")
    return any(scope.machine.has(state, who, condition) for who in scope.whom(p["who"]))


@CORE.form(TEST, "any", "any <who:who>")
def _any(scope: Scope, p: Phrase) -> bool:
    """Nobody is taken to be near for this: it has to be known."""
    before = len(scope.assumed)
    found = scope.whom(p["who"])
    unsure = {other for _, other, _ in scope.assumed[before:]}
    del scope.assumed[before:]
    scope.doubted |= bool(found) and unsure.issuperset(found)
    return bool(found) if scope.lenient else not unsure.issuperset(found)


@CORE.form(TEST, "among", "<who:one> is <others:who>")
def _among(scope: Scope, p: Phrase) -> bool:
    state, creature = scope.state, scope.machine.creature
    others = {creature(state, other) for other in scope.whom(p["others"])}
    return any(creature(state, who) in others for who in scope.whom(p["who"]))


@CORE.form(TEST, "near", "<who:one> <how:within/beyond> <band:@band> [of <centre:one>]")
def _near(scope: Scope, p: Phrase) -> bool:
    centre, band = scope.one(p.get("centre")) or "", p.word("band")
    if p.word("how") == "within":
        return any(scope.is_near(centre, who, band) for who in scope.whom(p["who"]))
    return any(
        who != centre
        and not scope.machine.is_within(scope.state, centre, who, scope.reach(centre, band))
        for who in scope.whom(p["who"])
    )


@CORE.form(TEST, "was-near", "<who:one> was within <band:@band>", needs=("move",))
def _was_near(scope: Scope, p: Phrase) -> bool:
    before, band = scope.before or scope.state, scope.reach(scope.who, p.word("band"))
    return any(scope.machine.is_within(before, scope.who, w, band) for w in scope.whom(p["who"]))


# Creatures


@CORE.form(WHO, "self", "self")
def _self(scope: Scope, p: Phrase) -> Iterable[str]:
    return (scope.who,)


@CORE.form(WHO, "target", "target")
def _target(scope: Scope, p: Phrase) -> Iterable[str]:
    return scope.them


@CORE.form(WHO, "source", "source")
def _source(scope: Scope, p: Phrase) -> Iterable[str]:
    return (scope.source,)


@CORE.form(WHO, "other", "other", needs=("other",))
def _other(scope: Scope, p: Phrase) -> Iterable[str]:
    return scope.names("other")


@CORE.form(WHO, "named", "<name:text>")
def _named(scope: Scope, p: Phrase) -> Iterable[str]:
    return filter(None, [find(p.word("name"), scope.state.vitals)])


@CORE.form(WHO, "these")
def _these(scope: Scope, p: Phrase) -> Iterable[str]:
    return (str(item.value) for item in p.items)


@CORE.form(WHO, "plus")
def _plus(scope: Scope, p: Phrase) -> Iterable[str]:
    return dict.fromkeys(who for item in p.items for who in scope.whom(item))


#: The fact that holds those whom a line has named as being in an area.
NEAR = "(near)"


def in_group(scope: Scope, who: str, group: str) -> bool:
    allied = scope.machine.are_allies(scope.state, scope.who, who)
    return group in ("", "everyone", "allies" if allied else "foes")


@CORE.form(
    WHO,
    "group",
    "<group:foes/allies/everyone> [within <within:@band> [of <centre:one>]] [where <where:fact>]",
)
def _group(scope: Scope, p: Phrase) -> Iterable[str]:
    """The user is in no group."""
    state, centre, band = scope.state, scope.one(p.get("centre")), p.word("within")
    scope.spend(len(state.vitals))
    return [
        who
        for who in state.vitals
        if who != scope.who
        and scope.machine.is_present(state, who)
        and in_group(scope, who, p.word("group"))
        and scope.holds_of(who, p.get("where"))
        and (not band or (centre and _in_area(scope, centre, who, band)))
    ]


def _in_area(scope: Scope, centre: str, who: str, band: str) -> bool:
    named = scope.names(NEAR)
    if named and who != centre and scope.machine.is_within(scope.state, centre, who, band) is None:
        return who in named
    return scope.is_near(centre, who, band)
