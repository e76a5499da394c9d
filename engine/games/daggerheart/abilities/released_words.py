"""The phrases that only a compiled `feature` line has. Nobody types them."""

from collections.abc import Iterable

from engine.abilities import triggers
from engine.abilities.calls import NO_DAMAGE, Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, EFFECT, TEST, WHO
from engine.commands.daggerheart.features import ALTERS
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities import effects
from engine.games.daggerheart.rules import released, resistance
from engine.games.daggerheart.rules.base import is_up
from engine.games.daggerheart.rules.moments import WORDS
from engine.games.daggerheart.rules.statistics import defence, dice_count
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula


@WORDS.form(AMOUNT, "formula")
def _formula(scope: Scope, p: Phrase) -> list[Formula]:
    return [
        Formula(p.number("count") if "count" in p else None, p.number("sides"), p.number("flat"))
    ]


@WORDS.form(WHO, "gated")
def _gated(scope: Scope, p: Phrase) -> Iterable[str]:
    hit = scope.names("hit")
    return [who for who in scope.them if (who in hit) == (p.word("gate") == "on-hit")]


@WORDS.form(WHO, "self-if")
def _self_if(scope: Scope, p: Phrase) -> Iterable[str]:
    return [scope.who] * bool(scope.whom(p["who"]))


@WORDS.form(TEST, "counted")
def _counted(call: Call, p: Phrase) -> bool:
    return call.thing.amount is not None


@WORDS.form(EFFECT, "concerning", waits=False)
def _concerning(call: Call, p: Phrase) -> None:
    if them := call.whom(p["who"]):
        call.push(p.lines(), them)


@WORDS.form(EFFECT, "halt", waits=False)
def _halt(call: Call, p: Phrase) -> None:
    call.todo.clear()


@WORDS.form(EFFECT, "throw", waits=False)
def _throw(call: Call, p: Phrase) -> None:
    """An effect that concerns nobody throws nothing, nor does any after a `need` that failed."""
    whom = call.whom(p.get("who"))
    if "fell-short" in call.facts or ("who" in p and not whom):
        return
    amount = _amount(call, p, (call.who,) if "on_self" in p else whom)
    if (amount or 0) < p.number("need"):
        call.facts["fell-short"] = int(p.word("name")) + 1
    hp = call.facts.get("marked")
    per_hp = "per_hp" in p and amount
    call.facts[f"={p.word('name')}"] = (
        (amount or 0) * (hp if isinstance(hp, int) else 0) if per_hp else amount
    )


@WORDS.form(TEST, "fell-short")
def _fell_short(call: Call, p: Phrase) -> bool:
    return call.facts.get("fell-short") == p.number("index") + 1


def _amount(call: Call, p: Phrase, takers: tuple[str, ...]) -> int | None:
    if "half" in p:
        whole = call.facts.get(f"={p.word('half')}", 0)
        return resistance.halved(call.step, whole) if isinstance(whole, int) else None
    if "amount" not in p:
        return 1
    (formula,) = call.pool(p["amount"])
    purpose = call.purpose("damage" if "deals" in p else "effect-roll", p.number("place"))
    if "deals" in p:
        if not (
            formula.sides and effects.goes_unrolled(call, purpose, takers, "needed_later" in p)
        ):
            return effects.roll_damage(call, p, [formula], purpose).amount
        call.damage, call.owns_damage = NO_DAMAGE, False
        return None
    if not formula.sides:
        return formula.flat
    sides = formula.pool(dice_count(call.state, call.who, formula))
    roll = call.roll(purpose, sides)
    amount, counted = (
        max(0, roll.value + formula.flat),
        Formula(len(sides), formula.sides, formula.flat),
    )
    call.step.emit(
        ev.EffectRolled(call.who, call.name, counted, roll, amount, p.number("need") or None)
    )
    return amount


@WORDS.form(EFFECT, "inflict")
def _inflict(call: Call, p: Phrase) -> None:
    """Damage that is already rolled, or that the record leaves out."""
    unwritten = call.facts.get(f"={p['amount'].word('name')}", 0) is None
    effects.inflict(call, p, None if unwritten else call.number(p["amount"]))


@WORDS.form(EFFECT, "demand", waits=False)
def _demand(call: Call, p: Phrase) -> None:
    """Once it has waited for an answer, it goes on as any ability's `react` does."""
    state, feature = call.state, call.origin
    needed = p.number("against") if "against" in p else defence(state, call.who).value
    if feature is None:
        effects.demand(call, p, needed)
        return
    thrown = [call.facts.get(f"={index}", 0) for index in range(len(feature.effects))]
    amounts = tuple(each if isinstance(each, int) else None for each in thrown)
    for who in call.whom(p["who"]):
        if who in state.vitals and is_up(state, who):
            trait = p.word("trait")
            call.step.emit(ev.ReactionDemanded(who, call.who, feature, trait, needed, amounts))


@WORDS.form(EFFECT, "announce")
def _announce(call: Call, p: Phrase) -> None:
    """Its effects beside altering something follow the command, once for all that it met."""
    feature, other = call.origin, next(iter(call.them), None)
    passage = released.ability_of(feature).passages[-1]
    fresh = triggers.is_fresh(call.state.abilities.chain, call.who, passage, other)
    if fresh and any(effect.kind not in ALTERS for effect in feature.effects):
        call.step.emit(ev.TriggerFired(call.who, call.name, feature.trigger.when, call.them))


@WORDS.form(EFFECT, "needs-reroll")
def _needs_reroll(call: Call, p: Phrase) -> None:
    if not call.thing.line.reroll:
        message = msg("{name} rerolls, so the line needs `reroll`.", name=call.name)
        raise Refused(effects.RULE, message)
