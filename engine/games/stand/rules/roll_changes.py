"""What abilities do to an attack's roll: before the die, after it, and on being asked."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from engine.abilities import replacements
from engine.abilities.calls import Call
from engine.abilities.costs import afresh
from engine.abilities.expressions import COMPARED
from engine.abilities.hooks import Happening
from engine.abilities.passages import Ability, Passage
from engine.abilities.phrases import Phrase
from engine.abilities.replacements import Changed
from engine.abilities.scope import Facts, stored
from engine.abilities.vocabulary import EFFECT
from engine.events import stand as ev
from engine.events.abilities import Fact, OnOffer
from engine.games.stand.rules import damage, hooks
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.hooks import ATTACKED, ATTACKS, DIE, ROLL, ROLLED
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Roll, Term, add_up
from engine.kernel.unknowns import Stat, given
from engine.state.stand import Combat

D20 = (20,)
RULE = "stand.changed-roll"
REACTIONS = "block/dodge/counter/reaction"


class Throw(NamedTuple):
    """What abilities have made of a roll."""

    terms: tuple[Term, ...] = ()
    denied: tuple[ev.Denial, ...] = ()
    #: Each new d20.
    rerolls: tuple[Roll, ...] = ()

    def face(self, first: int | None) -> int | None:
        return self.rerolls[-1].value if self.rerolls else first

    def total(self, face: int | None, total: int | None) -> int | None:
        if total is None:
            return None
        return total + add_up(self.terms) + (self.face(face) or 0) - (face or 0)


class Check(NamedTuple):
    """An attack's roll before a `Throw` changes it."""

    attacker: str
    target: str
    facts: Facts
    face: int | None
    total: int | None
    nd: Stat
    #: What the line says: whether it hit, and whether it is a natural 20.
    said: bool | None = None
    crit: bool = False


@WORDS.form(EFFECT, "reroll", "reroll", needs=(DIE,), rolls=True)
def _reroll(call: Call, p: Phrase) -> None:
    """An answer's line may give the new die as its `roll`."""
    throw = call.thing
    own = getattr(call.step.line, "roll", ()) if call.has_line and not throw.rerolls else ()
    purpose = call.purpose("reroll")
    roll = call.step.dice.roll(purpose, D20, own) if own else call.roll(purpose, D20)
    call.thing = throw._replace(rerolls=(*throw.rerolls, roll))


@WORDS.form(EFFECT, "deny", f"deny <reaction:{REACTIONS}>", needs=(ROLL,))
def _deny(call: Call, p: Phrase) -> None:
    denial = ev.Denial(call.name, p.word("reaction"))
    call.step.emit(ev.ReactionDenied(call.who, denial))
    call.thing = call.thing._replace(denied=(*call.thing.denied, denial))


def verdict(
    step: OpenStep, natural: bool, total: int | None, nd: Stat
) -> tuple[bool | None, int | None]:
    """Whether the numbers make it a hit, and the margin, as far as they are known."""
    reaches = None if total is None else nd.is_at_most(total)
    margin = None if total is None or nd.value is None else total - nd.value
    if natural and not reaches and step.option("natural-20") == "hits":
        return True, margin and 0
    return reaches, margin


def _moves_the_total(passage: Passage) -> bool:
    return not passage.ops.isdisjoint(("bonus", "reroll"))


def _before(attacker: str, target: str, facts: Facts) -> list[Happening]:
    return [
        Happening(ATTACKS, attacker, target, facts),
        Happening(ATTACKED, target, attacker, facts),
    ]


def _after(step: OpenStep, check: Check) -> Callable[[Throw], list[Happening]]:
    def views(throw: Throw) -> list[Happening]:
        face, total = throw.face(check.face), throw.total(check.face, check.total)
        natural = check.crit or face == 20
        hit, margin = verdict(step, natural, total, check.nd)
        hit = bool(hit) if check.said is None else check.said
        read = {"face": face, "total": total, "margin": margin}
        facts = {**check.facts, **read, "success": hit, "critical": natural and hit}
        return [Happening(ROLLED, check.attacker, check.target, facts)]

    return views


def _keys(state: Combat, attacker: str, moving: bool) -> list[str]:
    """Of the `rolled` passages that move the total, or of those that do not."""
    passages = (entry.rule for entry in MACHINE.index(state).by_hook.get(ROLLED, ()))
    return [
        replacements.key(passage.name, passage.index, ROLLED, attacker)
        for passage in passages
        if _moves_the_total(passage) == moving
    ]


def before_the_die(step: OpenStep, attacker: str, target: str, facts: Facts) -> Changed[Throw]:
    return replacements.apply(MACHINE, step, lambda _: _before(attacker, target, facts), Throw())


def after_the_die(
    step: OpenStep, check: Check, so_far: Changed[Throw]
) -> tuple[Throw, Changed[Throw]]:
    """What moves the total unasked, which is part of the roll as it is first told.

    With it comes all that the later stages need to know.
    """
    others = _keys(step.state, check.attacker, moving=False)
    with afresh(step):
        throw, done = replacements.apply(MACHINE, step, _after(step, check), Throw(), others)
    denied = Throw(denied=so_far.thing.denied + throw.denied)
    return throw, Changed(denied, so_far.done + done[len(others) :])


def facts_read(
    state: Combat, face: int | None, total: int | None, margin: int | None
) -> tuple[Fact, ...]:
    """A strike keeps only those that an ability reads, so that the odds can merge the rest."""
    read, numbers = MACHINE.index(state).read, (face, total, margin)
    return stored({k: n for k, n in zip(hooks.OF_THE_ROLL, numbers, strict=True) if k in read})


def _check_of(state: Combat, swing: ev.Swing) -> Check:
    strike = swing.strike
    facts = hooks.attack_facts(state, strike.attacker, strike.kind, strike.name)
    check = Check(
        strike.attacker, strike.target, facts, swing.face, strike.total, given("nd", swing.nd)
    )
    return check if _can_change(swing) else check._replace(said=swing.hit)


def _can_change(swing: ev.Swing) -> bool:
    """There is no margin where a number is unknown, or the table's word stands against them."""
    return swing.strike.margin is not None and swing.face is not None


def settled(step: OpenStep, swing: ev.Swing) -> tuple[ev.Swing, OnOffer | None]:
    """The roll after all that needs no question, and the next ability to ask about."""
    state, strike = step.state, swing.strike
    check, moving = _check_of(state, swing), _keys(state, strike.attacker, moving=True)
    after = _after(step, check)
    with afresh(step):
        throw, done = replacements.apply(MACHINE, step, after, Throw(), (*moving, *swing.done))
    swing = evolve(swing, strike=_denying(strike, throw), done=done[len(moving) :])
    views = [*after(Throw()), *_before(strike.attacker, strike.target, check.facts)]
    found = [
        watcher
        for watcher in replacements.choosing(MACHINE, step, views, swing.done)
        # One's own `attacks` is declared with `using`, before the die is seen.
        if (watcher.happening.hook, watcher.who) != (ATTACKS, strike.who)
        and (_can_change(swing) or not _moves_the_total(watcher.passage))
    ]
    return swing, hooks.next_offer(step, found, swing.declined)


def _denying(strike: ev.Strike, throw: Throw) -> ev.Strike:
    return evolve(strike, denied=(*strike.denied, *throw.denied))


def discarded(who: str, rolls: tuple[Roll, ...]) -> Iterator[ev.D20Discarded]:
    return (ev.D20Discarded(who, roll) for roll in rolls[:-1])


def take(step: OpenStep, swing: ev.Swing, offer: OnOffer, named: tuple[str, ...]) -> ev.Swing:
    """The roll once the owner has answered with the ability."""
    with afresh(step):
        throw, done = replacements.take(MACHINE, step, offer, Changed(Throw(), swing.done), named)
    old = _denying(swing.strike, throw)
    if not (throw.terms or throw.rerolls):
        return evolve(swing, strike=old, done=done)
    face, total = throw.face(swing.face), throw.total(swing.face, old.total)
    hit, margin = verdict(step, face == 20, total, given("nd", swing.nd))
    assert total is not None
    assert margin is not None
    assert swing.nd is not None
    critical = bool(hit) and face == 20
    for event in discarded(old.who, throw.rerolls):
        step.emit(event)
    step.emit(
        ev.HitRevised(
            old.who,
            old.attacker,
            old.target,
            offer.name,
            throw.rerolls[-1] if throw.rerolls else None,
            total,
            swing.nd,
            margin,
            bool(hit),
            critical,
            was_hit=swing.hit,
            was_critical=old.mode == damage.MAXIMUM,
        )
    )
    new = damage.at_margin(evolve(old, total=total), margin, critical)
    new = evolve(new, facts=facts_read(step.state, face, total, margin))
    if not swing.hit or (new.formula, new.mode) != (old.formula, old.mode):
        new = damage.unwritten(step, new)
    return evolve(swing, strike=new, hit=bool(hit), face=face, done=done)


def _flaws(ability: Ability) -> Iterator[Refused]:
    if any(passage.test and _wants_no_face(passage.test) for passage in ability.passages):
        yield Refused(MACHINE.rule, msg("A d20 has no such face, so the trigger could never fire."))


def _wants_no_face(test: Phrase) -> bool:
    if test.op in ("all", "either"):
        return (any if test.op == "all" else all)(map(_wants_no_face, test.items))
    if test.op != "compare" or test["one"].word("fact") != "face" or test["other"].op != "number":
        return False
    return not any(COMPARED[test.word("how")](face, test.number("other")) for face in range(1, 21))


MACHINE.checks.append(_flaws)
