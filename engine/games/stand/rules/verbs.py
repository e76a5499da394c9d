"""What an ability's lines can do to a character, and the numbers and bodies that they can name."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, EFFECT, WHO
from engine.events import stand as ev
from engine.games.stand.rules import conditions, landing, outcomes
from engine.games.stand.rules.hooks import OUTGOING, ROLL
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.games.stand.rules.statistics import known, lacks
from engine.kernel import limits
from engine.kernel.errors import Lacking
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.kernel.unknowns import is_incomplete
from engine.state.stand import Combat

_WHO = "[<who:who>]"
_CHANGE = f"{_WHO} <kind:gain/lose>"
_CONDITION = f"{_WHO} condition <condition:condition>"
_TURNS = "<turns:amount> <unit:turns/turn>"
_STACKING = "[<stacking:!stacking>]"


class Settled(NamedTuple):
    """A `skill` line's effects, whose dice all fall before any of them happens."""

    at_once: list[ev.Outcome]
    on_hit: list[ev.Outcome]


def _affect(
    call: Call, p: Phrase, kind: str, resource: str = "", label: ev.Label | None = None
) -> None:
    """One roll serves all whom it affects."""
    bodies = call.whom(p.get("who"))
    whole, half = divmod(p.number("halves"), 2)
    amount = call.count(p.get("amount"), whole)
    each = [
        ev.Outcome(call.name, body, kind, resource or None, amount, label, bool(half))
        for body in bodies
    ]
    if isinstance(call.thing, Settled):
        (call.thing.on_hit if "gated" in p else call.thing.at_once).extend(each)
    else:
        present = [one for one in each if MACHINE.is_present(call.state, one.target)]
        outcomes.apply(call.step, present, call.source)


@WORDS.form(EFFECT, "deal", f"{_WHO} deal <amount:amount>", aims="target", asks=True)
@WORDS.form(EFFECT, "move", f"{_WHO} move <amount:amount>", aims="either")
def _deal_or_move(call: Call, p: Phrase) -> None:
    _affect(call, p, p.op)


@WORDS.form(
    EFFECT,
    "change",
    f"{_CHANGE} <amount:amount> <resource:hp/dur/est/ene/pa>",
    f"{_CHANGE} <halves:half> <resource:@reserve>",
    aims="either",
)
def _change(call: Call, p: Phrase) -> None:
    _affect(call, p, p.word("kind"), p.word("resource"))


@WORDS.form(EFFECT, "heal", f"{_WHO} heal <amount:amount>", aims="either")
def _heal(call: Call, p: Phrase) -> None:
    _affect(call, p, "gain", "hp")


@WORDS.form(
    EFFECT,
    "condition",
    f"{_CONDITION} [lasting {_TURNS}] {_STACKING}",
    f"{_CONDITION} for {_TURNS} {_STACKING}",
    aims="either",
)
def _condition(call: Call, p: Phrase) -> None:
    turns = min(call.count(p["turns"]), limits.NUMBER) if "turns" in p else None
    _affect(call, p, p.op, label=_label(p, None if "plain" in p else call.source, turns))


@WORDS.form(EFFECT, "lift", f"{_WHO} lift <condition:condition>", aims="either")
def _lift(call: Call, p: Phrase) -> None:
    _affect(call, p, p.op, label=_label(p))


def _label(p: Phrase, source: str | None = None, turns: int | None = None) -> ev.Label:
    special = p.word("special") if "special" in p else None
    return ev.Label(p.word("condition"), "temporary" in p, special, "stacking" in p, source, turns)


@WORDS.form(EFFECT, "end", "end", needs=("condition",))
def _end(call: Call, p: Phrase) -> None:
    conditions.end(call.step, call.who, call.names("condition")[0], call.source)


@WORDS.form(EFFECT, "bonus", "bonus <amount:amount>", needs=(ROLL, OUTGOING))
def _bonus(call: Call, p: Phrase) -> None:
    if isinstance(call.thing, ev.Incoming):
        landing.add_bonus(call, p["amount"])
    else:
        term = Term("ability", call.number(p["amount"]), call.name)
        call.thing = call.thing._replace(terms=(*call.thing.terms, term))


@WORDS.form(WHO, "stand", "stand [of <who:one>]")
def _stand(scope: Scope, p: Phrase) -> Iterable[str]:
    state = scope.state
    bodies = scope.whom(p["who"]) if "who" in p else (scope.who,)
    stands = (state.sheets[state.bodies[body]].stand for body in bodies)
    return dict.fromkeys(stand.name for stand in stands if stand)


@WORDS.form(WHO, "user", "user of <who:one>")
def _user(scope: Scope, p: Phrase) -> Iterable[str]:
    return dict.fromkeys(scope.state.bodies[body] for body in scope.whom(p["who"]))


@WORDS.form(AMOUNT, "round", "round")
def _round(scope: Scope, p: Phrase) -> int:
    return int(scope.state.round)


def _of_the_user(name: str, state: Combat, body: str) -> int:
    return known(state, state.bodies[body], name)


def _of_the_stand(name: str, state: Combat, body: str) -> int:
    """It is 0 for someone who has none."""
    stand = state.sheets[state.bodies[body]].stand
    return known(state, stand.name, name) if stand else 0


def _held(resource: str, state: Combat, body: str) -> int:
    """In whole points."""
    who = state.bodies[body]
    value: int | None = getattr(state.vitals[who], resource)
    if value is None:
        stand = state.sheets[who].stand
        raise lacks(state, stand.name if stand and resource == "dur" else who, f"{resource}-max")
    if is_incomplete(state, who, resource):
        subject = msg("{who}'s {what}", who=who, what=resource.upper())
        message = msg("This line needs {subject}, which is unknown.", subject=subject)
        raise Lacking(message, msg("Give it with `gm set`."), subject)
    return value // 2 if resource in ("est", "ene") else value


for _name in ("hp", "dur", "est", "ene", "pa"):
    MACHINE.number(_name, partial(_held, _name))
for _name in ("agi", "hp-max"):
    MACHINE.number(_name, partial(_of_the_user, _name))
for _name in ("power", "speed", "dur-max"):
    MACHINE.number(_name, partial(_of_the_stand, _name))
MACHINE.number("hits-max", partial(_of_the_stand, "hits"))
MACHINE.number("nd", lambda state, body: known(state, body, "nd"))
