"""The moments of a Stand fight that abilities can wait for, and what they can read then."""

from collections.abc import Iterator, Sequence

from engine.abilities import replacements, triggers
from engine.abilities.hooks import Happening, Watcher, watchers
from engine.abilities.passages import Passage
from engine.abilities.scope import Facts, restored
from engine.events import stand as ev
from engine.events.abilities import AbilityUnsure, OnOffer
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.kernel import limits
from engine.kernel.deciding import too_much
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.state.stand import DEAD, DYING, STANDING, Combat

ATTACKS, ATTACKED, ROLLED = "attacks", "attacked", "rolled"
DEALS, TAKES = "deals-damage", "takes-damage"
TURN_STARTS, TURN_ENDS = "turn-starts", "turn-ends"
ROUND_STARTS, ROUND_ENDS = "round-starts", "round-ends"
#: What a hook lets its lines change: an attack's roll, its d20, or damage.
ROLL, DIE = "the roll", "the die"
OUTGOING, INCOMING = "the damage dealt", "the damage taken"
OF_THE_ROLL = ("face", "total", "margin")
_ATTACK = ("with", "basic", "in-person")
_HIT = (*_ATTACK, *OF_THE_ROLL, "critical")

WORDS.list("fact", [*OF_THE_ROLL, "damage", "metres"])
WORDS.list("flag", ["critical", "success", "basic", "in-person", "block", "dodge"])
WORDS.exclusive.append(frozenset({"block", "dodge"}))
WORDS.hook(
    {ATTACKS: msg("{who} attacks"), ATTACKED: msg("{who} is attacked")},
    (ROLL, *_ATTACK),
    before=True,
)
WORDS.hook({ROLLED: msg("{who} has rolled to hit")}, (ROLL, DIE, "success", *_HIT), before=True)
WORDS.hook({"defends": msg("{who} has defended")}, ("face", "success", "block", "dodge"))
WORDS.hook({DEALS: msg("{who} deals damage")}, (OUTGOING, "damage", *_HIT), before=True)
WORDS.hook(
    {TAKES: msg("{who} is about to take damage")},
    (INCOMING, "damage", "critical", *_ATTACK),
    before=True,
)
WORDS.hook({"hits": msg("{who} has hit"), "struck": msg("{who} is hit")}, ("damage", *_HIT))
WORDS.hook({"missed": msg("An attack on {who} has failed")}, (*_ATTACK, *OF_THE_ROLL))
WORDS.hook(
    {"wounds": msg("{who} has wounded someone"), "wounded": msg("{who} is wounded")},
    ("damage", "with"),
)
WORDS.hook({"defeats": msg("{who} has brought someone down")})
WORDS.hook({"defeated": msg("{who} is down")}, last_act=True)
WORDS.hook({"moves": msg("{who} has moved")}, ("metres",), other=False)
WORDS.hook(
    {TURN_STARTS: msg("{who}'s turn starts"), TURN_ENDS: msg("{who}'s turn ends")}, other=False
)
WORDS.hook(
    {ROUND_STARTS: msg("The round starts"), ROUND_ENDS: msg("The round ends")},
    other=False,
    shared=True,
)

#: In a step's notes: how deep the triggers are nested, and with a name, that their fall is known.
_DEPTH, _FELL = "depth", "fell"


def in_play(state: Combat) -> bool:
    """Whether the fight has any ability."""
    return state.abilities.book.programs > 0


def fire(step: OpenStep, *happened: Happening) -> None:
    depth = step.notes[_DEPTH] = step.notes.get(_DEPTH, 0) + 1
    if depth > limits.NESTING:
        raise too_much()
    triggers.fire(MACHINE, step, happened)
    step.notes[_DEPTH] = depth - 1


def _sides(
    state: Combat, hooks: tuple[str, str], by: str, on: str, facts: Facts
) -> list[Happening]:
    """Done to oneself, a thing has no other creature."""
    if state.bodies[by] == state.bodies[on]:
        return [Happening(hooks[1], on, None, facts)]
    return [Happening(hooks[0], by, on, facts), Happening(hooks[1], on, by, facts)]


def both_ways(step: OpenStep, hooks: tuple[str, str], by: str, on: str, facts: Facts) -> None:
    """Something that one body did to another."""
    for happening in _sides(step.state, hooks, by, on, facts):
        fire(step, happening)


def doubt(step: OpenStep, hooks: tuple[str, str], by: str, on: str, facts: Facts) -> None:
    """The record does not tell whether it happened, so what waits for it says that."""
    for happening in _sides(step.state, hooks, by, on, facts):
        for watcher in watchers(MACHINE, step, happening):
            step.emit(AbilityUnsure(watcher.who, watcher.passage.name))


def note_fall(step: OpenStep, before: Combat, who: str, by: str | None = None) -> None:
    """Fire `defeated`, if they have gone down since `before`."""
    down = step.state.vitals[who].status in (DYING, DEAD)
    if down and before.vitals[who].status == STANDING and (_FELL, who) not in step.notes:
        step.notes[_FELL, who] = True
        both_ways(step, ("defeats", "defeated"), by or who, who, {})


def attack_facts(state: Combat, body: str, kind: str, name: str | None) -> Facts:
    return {
        "with": (name,) if name else (),
        "basic": kind != "skill",
        "in-person": state.bodies[body] == body,
    }


def strike_facts(state: Combat, strike: ev.Strike) -> Facts:
    of_attack = attack_facts(state, strike.attacker, strike.kind, strike.name)
    return {**of_attack, **restored(strike.facts), "critical": strike.mode == "maximum"}


def name_of(offer: OnOffer) -> str:
    """Of an offer that was declined."""
    return f"{offer.who}\n{offer.name}\n{offer.passage}"


def next_offer(step: OpenStep, found: Sequence[Watcher], declined: Sequence[str]) -> OnOffer | None:
    offers = (offer for watcher in found for offer in replacements.offers(step, [watcher]))
    return next((offer for offer in offers if name_of(offer) not in declined), None)


def passages_named(state: Combat, who: str, name: str) -> Iterator[tuple[str, Passage]]:
    """Those that someone has of this ability, by sheet or condition, each with its source."""
    for (owner, folded), ability in MACHINE.index(state).abilities.items():
        for passage in ability.passages if folded == fold(name) else ():
            holders = MACHINE.holders(state, owner, passage.condition, [who])
            yield from ((source, passage) for _, source in dict.fromkeys(holders))
