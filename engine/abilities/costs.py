"""What using a passage takes: what it needs, its costs, and a use of each of its limits."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.abilities import counters
from engine.abilities.calls import Call
from engine.abilities.machine import Machine, OpenStep, Resource
from engine.abilities.passages import Limit, Passage
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import CORE, EFFECT
from engine.kernel.errors import Lacking, Refused
from engine.kernel.messages import Prose, msg, one_of

_PAID = "paid"


def used(state: Any, who: str, limit: Limit, key: str | None = None) -> int:
    spent: int = state.abilities.uses.get((who, key or limit.key), limit.used)
    return spent


def keys(limit: Limit, targets: Sequence[str]) -> list[str]:
    return [f"{limit.key} ({target})" for target in targets] if limit.per_target else [limit.key]


def _resource(scope: Scope, name: str) -> Resource:
    if name not in ("tokens", "die"):
        return scope.machine.resources[name]
    held = counters.counter(scope.state, scope.source, scope.name)

    def pay(step: OpenStep, who: str, amount: int, _: str) -> None:
        faces, count = list(held.faces), 1 if name == "die" else amount
        if held.count < count:
            message = msg(
                "{name} holds {held}, and this costs {cost}.",
                name=scope.name,
                held=held.count,
                cost=count,
            )
            step.fall_short(Refused(scope.machine.rule, message, about=(who, "counters")))
        if name == "die" and amount in faces:
            faces.remove(amount)
        counters.set_tokens(scope, step, held.count - count, tuple(faces))

    return Resource(lambda *_: len(held.faces) if name == "die" else held.count, pay)


def _price(scope: Scope, cost: Phrase) -> int:
    """In the resource's own units. For a variable cost, it is the least."""
    scale = _resource(scope, cost.word("resource")).scale
    if "halves" in cost:
        return cost.number("halves")
    return scale * (1 if "any" in cost else scope.count(cost["amount"]))


def can_afford(scope: Scope, costs: Sequence[Phrase]) -> bool:
    for cost in costs:
        resource, price = _resource(scope, cost.word("resource")), _price(scope, cost)
        left = resource.left(scope.state, scope.who)
        if left is not None and left < (min(1, price) if resource.overflows else price):
            return False
    return True


def can_pay(scope: Scope, passage: Passage) -> bool:
    try:
        return (
            scope.holds(passage.need)
            and can_afford(scope, passage.costs)
            and all(
                used(scope.state, scope.who, limit, key) < scope.number(limit.most)
                for limit in passage.limits
                for key in keys(limit, scope.them)
            )
        )
    except Lacking:
        return True


def amounts(scope: Scope, costs: Sequence[Phrase]) -> Sequence[int]:
    """What `spend` can be. There is none for a fixed cost."""
    for cost in costs:
        if cost.word("resource") == "die":
            return sorted(set(counters.counter(scope.state, scope.source, scope.name).faces))
        if "any" in cost:
            resource = _resource(scope, cost.word("resource"))
            left = resource.left(scope.state, scope.who)
            most = 12 if left is None else left // resource.scale
            return range(1, min(most, scope.number(cost.get("amount"), most)) + 1)
    return ()


def is_variable(cost: Phrase) -> bool:
    return "any" in cost or cost.word("resource") == "die"


def settle_spent(call: Call, costs: Sequence[Phrase]) -> None:
    """Work out `spent`: the line's `spend`, or the one amount that it could be."""
    cost = next(filter(is_variable, costs), None)
    if cost is None:
        return
    possible, spend = amounts(call, costs), getattr(call.step.line, "spend", None)
    if spend is None and len(possible) > 1:
        message = msg("{name} has a cost of your choosing.", name=call.name)
        raise Refused(call.machine.rule, message, msg("Give it with `spend N`."))
    spend = next(iter(possible), 1) if spend is None else spend
    if spend not in possible:
        ends: object = one_of(possible) if possible else 0
        if isinstance(possible, range) and len(possible) > 2:
            ends = msg("{least} to {most}", least=1, most=len(possible))
        message = msg("{name} can spend {can} now, not {n}.", name=call.name, can=ends, n=spend)
        refusal = Refused(call.machine.rule, message)
        if spend < 1 or cost.word("resource") == "die":
            raise refusal
        call.step.fall_short(refusal)
    call.facts["spent"] = spend


def pay_costs(call: Call, costs: Sequence[Phrase]) -> None:
    for cost in costs:
        resource, spent = _resource(call, cost.word("resource")), call.facts.get("spent")
        variable = is_variable(cost) and isinstance(spent, int)
        price = spent * resource.scale if variable else _price(call, cost)  # type: ignore[operator]
        if price:
            resource.pay(call.step, call.who, int(price), call.name)  # type: ignore[arg-type]


def was_paid(step: OpenStep, who: str, passage: Passage) -> bool:
    return (who, passage.name, passage.index) in paid(step)


def paid(step: OpenStep) -> dict[tuple[str, str, int], int]:
    """By the user, the ability and the passage: what the step has spent on it."""
    found: dict[tuple[str, str, int], int] = step.notes.get(_PAID, {})
    return found


def note_paid(step: OpenStep, who: str, name: str, index: int, spent: int) -> None:
    step.notes[_PAID] = {**paid(step), (who, name, index): spent}


@contextmanager
def afresh(step: OpenStep) -> Iterator[None]:
    """What is paid for within this covers one die or one blow, and not the step's next."""
    before = paid(step)
    yield
    step.notes[_PAID] = before


def pay(call: Call, passage: Passage, again: bool = False) -> None:
    """Once in a step, unless it is used `again`. What waits for a success is only checked."""
    step, note = call.step, (call.who, passage.name, passage.index)
    if note in paid(step) and not again:
        call.facts["spent"] = paid(step)[note]
        return
    settle_spent(call, passage.costs)
    spent = call.facts.get("spent")
    # A free passage that goes with the rest of its ability is no second use of it.
    goes_along = any(other[:2] == note[:2] for other in paid(step)) and not (
        again or passage.origin or passage.is_a_choice or passage.limits
    )
    note_paid(step, *note, spent if isinstance(spent, int) else 0)
    if not goes_along:
        step.emit(call.machine.used(step.state, call.who, passage.name))
    take(call, passage)


def take(call: Call, passage: Passage) -> None:
    """Its uses and its costs, once `spent` is settled."""
    if not call.holds(passage.need):
        message = msg("{who} does not meet what {name} needs.", who=call.who, name=call.name)
        call.step.fall_short(Refused(call.machine.rule, message))
    for limit in passage.limits:
        _take_use(call, limit, only_check=limit.on_success)
    pay_costs(call, [cost for cost in passage.costs if "on_success" not in cost])


def check_could_pay(call: Call, costs: Sequence[Phrase]) -> None:
    """Before the roll, so that no die decides whether the line is legal."""
    if not can_afford(call, costs):
        message = msg("{who} could not pay for {name} on a hit.", who=call.who, name=call.name)
        call.step.fall_short(Refused(call.machine.rule, message))


def owed(passage: Passage) -> Iterator[Phrase]:
    """The lines that take what is spent only on a success."""
    for limit in (limit for limit in passage.limits if limit.on_success):
        yield Phrase("take-use", key=limit.key, count=limit.most, each=limit.per_target)
    if costs := [cost for cost in passage.costs if "on_success" in cost]:
        yield Phrase("take-costs", costs)


@CORE.form(EFFECT, "take-use", waits=False)
def _take_owed_use(call: Call, p: Phrase) -> None:
    for key in keys(Limit(p.word("key"), p["count"], "", "each" in p), call.them):
        so_far = call.state.abilities.uses.get((call.who, key), 0)
        if so_far < call.number(p["count"]):
            call.step.emit(call.machine.counted(call.who, key, so_far + 1))


@CORE.form(EFFECT, "take-costs", waits=False)
def _take_owed_costs(call: Call, p: Phrase) -> None:
    """What was checked before the roll may have gone on a reroll since."""
    pay_costs(call, [cost for cost in p.items if can_afford(call, [cost]) or call.origin])


def _take_use(call: Call, limit: Limit, only_check: bool) -> None:
    most = call.number(limit.most)
    for key in keys(limit, call.them):
        if (so_far := used(call.state, call.who, limit, key)) >= most:
            message = msg(
                "{name} has {n} {n:use|uses} per {per}, and none is left.",
                name=key if limit.per_target else call.name,
                n=most,
                per=Prose(limit.per),
            )
            call.step.fall_short(Refused(call.machine.rule, message))
        elif not only_check:
            call.step.emit(call.machine.counted(call.who, key, so_far + 1))


def spent_of(state: Any, who: str, limit: Limit) -> list[str]:
    """The keys under which some of its uses are spent."""
    if not limit.per_target:
        return [limit.key] if used(state, who, limit) else []
    return [k for k in keys(limit, list(state.sheets)) if state.abilities.uses.get((who, k))]


def renew(machine: Machine, step: OpenStep, periods: Collection[str]) -> None:
    """The uses and tokens that come back now."""
    for who in step.state.sheets:
        for ability in machine.abilities(step.state, who):
            for limit in (each for each in ability.limits.values() if each.per in periods):
                for key in spent_of(step.state, who, limit):
                    step.emit(machine.counted(who, key, 0))
            if ability.holds and ability.holds.word("per") in periods:
                counters.fill(machine, step, who, ability)


@CORE.form(EFFECT, "renew", "renew [<name:text>]")
def _renew(call: Call, p: Phrase) -> None:
    ability = call.machine.ability(call.state, call.source, p.word("name") or call.name)
    for limit in ability.limits.values() if ability else ():
        for key in spent_of(call.state, call.source, limit):
            call.step.emit(call.machine.counted(call.source, key, 0))
