"""How the numbers that an event takes as given were made up: an ND, a threshold, a half."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.commands.daggerheart import AddPC
from engine.events import daggerheart as dh
from engine.events import stand
from engine.games.daggerheart.rules.statistics import defence, statistic
from engine.games.stand.rules import statistics as stand_statistics
from engine.games.stand.rules.damage import EXCEPTIONAL_MARGIN
from engine.games.stand.rules.dying import death_limit
from engine.kernel.changes import Transition
from engine.kernel.history import History
from engine.kernel.messages import Message, joined, msg
from engine.kernel.registry import Registry
from engine.kernel.steps import Step
from engine.narration.phrases import plus
from engine.state.stand import points

#: Event class -> (event, the state before it, its Context) -> sentences.
_works = Registry()


class Context(NamedTuple):
    history: History
    step: Step


def how_made(history: History, step: Step, transition: Transition) -> list[Message]:
    work = _works.get(type(transition.event))
    return list(work(transition.event, transition.before, Context(history, step))) if work else []


def _exact(tenths: int) -> float:
    return tenths / 10 if tenths % 10 else tenths // 10


@_works(stand.HitRolled)
def _hit(e: stand.HitRolled, state: Any, _: Context) -> Iterator[Message]:
    if e.nd is None:
        return
    who, base = state.bodies[e.target], stand_statistics.nd_base(state, e.target).value
    values: dict[str, Any] = {"nd": e.nd, "base": base, "agi": plus(e.nd - base), "who": who}
    if who == e.target:
        yield msg("ND {nd} is {base} for a user, {agi} for {who}'s AGI.", **values)
    else:
        yield msg("ND {nd} is {base} for a Stand, {agi} for {who}'s AGI.", **values)
    if e.total is None or e.margin is None:
        return
    if e.margin == e.total - e.nd:
        yield msg("The margin is {total} - {nd} = {n}.", total=e.total, nd=e.nd, n=e.margin)
    else:
        yield msg("A natural 20 hits although {total} is below the ND, at margin 0.", total=e.total)


@_works(stand.CostPaid)
def _cost(e: stand.CostPaid, state: Any, _: Context) -> Iterator[Message]:
    if e.hits and e.hits == e.halves:
        yield msg(
            "At half a point each, {n} {n:hit costs|hits cost} {cost} {reserve}.",
            n=e.hits,
            cost=points(e.halves),
            reserve=e.reserve.upper(),
        )


@_works(stand.BlockResolved, stand.DodgeResolved)
def _defence(e: stand.BlockResolved, state: Any, _: Context) -> Iterator[Message]:
    if e.needed is not None and (e.roll or e.total is not None):
        if state.table.options["defence-ties"] == "attacker":
            yield msg("It needs {n}, one more than the attack's total.", n=e.needed)
        else:
            yield msg("It needs {n}, the attack's total.", n=e.needed)


@_works(stand.HitsDealt)
def _hits(e: stand.HitsDealt, state: Any, _: Context) -> Iterator[Message]:
    if e.rule == "stand.margin":
        yield msg("Margin {margin} gives each hit {dice}.", margin=e.margin, dice=e.formula)
    if e.paired:
        yield msg(
            "From margin {least}, each hit is thrown twice and the higher throw counts.",
            least=EXCEPTIONAL_MARGIN,
        )


@_works(stand.DamageBlocked)
def _blocked(e: stand.DamageBlocked, state: Any, _: Context) -> Iterator[Message]:
    if e.rounding == "reduction":
        yield msg(
            "80% of {n} is {exact}. Rounded down, {cut} is cut, which leaves {left}.",
            n=e.incoming,
            exact=_exact(e.incoming * 8),
            cut=e.incoming - e.left,
            left=e.left,
        )
    else:
        yield msg(
            "20% of {n} is {exact}. Rounded down, that leaves {left}.",
            n=e.incoming,
            exact=_exact(e.incoming * 2),
            left=e.left,
        )


@_works(stand.Died, stand.DyingStarted)
def _fall(e: stand.Died | stand.DyingStarted, state: Any, _: Context) -> Iterator[Message]:
    most = stand_statistics.statistic(state, e.who, "hp-max").value
    if most is None:
        return
    limit = getattr(e, "limit", death_limit(most, state.table.options["death-rounding"]))
    if limit is not None:
        yield msg(
            "The death limit of {who} is HP {limit}: a quarter of the maximum {most} is {exact}.",
            who=e.who,
            limit=limit,
            most=most,
            exact=most / 4 if most % 4 else most // 4,
        )


@_works(dh.DualityRolled, dh.AdversaryRolled)
def _rolled(
    e: dh.DualityRolled | dh.AdversaryRolled, state: Any, context: Context
) -> Iterator[Message]:
    for result in e.results:
        own = defence(state, result.target).value if result.target else None
        if own is not None and result.needed is not None and result.needed != own:
            yield msg(
                "The {n} to reach is {who}'s {own}, {more} from features.",
                n=result.needed,
                who=result.target,
                own=own,
                more=plus(result.needed - own),
            )
    called_for = isinstance(context.step.events[0], dh.QuestionAnswered) and e.kind == "reaction"
    if called_for and isinstance(e, dh.DualityRolled) and e.results[0].critical:
        yield msg("A PC's critical on a reaction roll escapes even what a success would suffer.")


@_works(dh.DamageRolled)
def _damage(e: dh.DamageRolled, state: Any, context: Context) -> Iterator[Message]:
    declared = (x for x in context.step.events if isinstance(x, dh.AttackDeclared))
    name, sheet = next((x.name for x in declared), ""), state.sheets[e.who]
    weapons = [*sheet.weapons, *(feature.weapon for feature in sheet.features if feature.weapon)]
    by_proficiency = any(w.name == name and w.formula and w.formula.count is None for w in weapons)
    if by_proficiency and e.formulas[0].sides and not e.thinned:
        yield msg(
            "{who}'s Proficiency of {n} is the number of dice in {dice}.",
            who=e.who,
            n=statistic(state, e.who, "proficiency").shown,
            dice=e.formulas[0],
        )
    if e.critical_bonus:
        yield msg("The critical adds {n}, the most that its dice can show.", n=e.critical_bonus)


@_works(dh.DamageTaken)
def _taken(e: dh.DamageTaken, state: Any, context: Context) -> Iterator[Message]:
    if e.guard == "resistant" and e.amounts:
        total = sum(e.amounts)
        yield msg(
            "Half of {n} is {exact}, which counts as {left}.",
            n=total,
            exact=_exact(total * 5),
            left=e.amount,
        )
    if e.amounts and e.severity not in ("none", "minion"):
        yield from _thresholds(e, state, context)


@_works(dh.PCJoined)
def _thresholds(e: dh.DamageTaken | dh.PCJoined, state: Any, context: Context) -> Iterator[Message]:
    sheets = (
        step.command
        for step in context.history.path
        if any(
            isinstance(x, dh.PCJoined | dh.AdversaryJoined) and x.who == e.who for x in step.events
        )
    )
    sheet, both = next(sheets, None), joined([e.major, e.severe], "/")
    earlier = (x for step in context.history.path[: context.step.number] for x in step.events)
    if any(isinstance(x, dh.SheetAmended) and x.who == e.who for x in earlier):
        sheet = None
    if isinstance(sheet, AddPC) and (base := sheet.base_thresholds):
        yield msg(
            "{who}'s thresholds {both} are the base {base} plus level {level}.",
            who=e.who,
            both=both,
            base=joined([base.major, base.severe], "/"),
            level=sheet.level,
        )
    elif isinstance(sheet, AddPC) and not sheet.thresholds:
        yield msg(
            "{who}'s thresholds {both} are the level and twice the level.", who=e.who, both=both
        )
    elif isinstance(e, dh.DamageTaken) and e.major and not statistic(state, e.who, "major").bounds:
        yield msg("{who}'s thresholds {both} are as on the sheet.", who=e.who, both=both)
