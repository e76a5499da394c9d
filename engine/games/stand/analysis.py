"""How a Stand fight's numbers are explained, by the events' own terms and the rules' functions."""

from collections.abc import Iterator, Sequence

from engine.analysis.hints import DICE_CLAUSES, AnalysisHints, Recorded, Topic
from engine.analysis.workings import unrounded
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules.damage import EXCEPTIONAL_MARGIN, block_tenths, counted_throws
from engine.games.stand.rules.dying import DEATH_DIVISOR, death_limit
from engine.games.stand.rules.reactions import lead_needed
from engine.games.stand.rules.statistics import by_abilities, nd_base, statistic
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.records import Event
from engine.kernel.registry import Registry
from engine.kernel.rolls import Term, add_up
from engine.narration.phrases import plus
from engine.state.stand import Combat, points

_works = Registry()


@_works(ev.HitRolled)
def _hit(e: ev.HitRolled, state: Combat, _: Recorded) -> Iterator[Message]:
    if e.nd is None:
        return
    who, base = state.bodies[e.target], nd_base(state, e.target).value
    changes = by_abilities(statistic(state, e.target, "nd"))
    own = e.nd - add_up(changes)
    values = {"nd": own, "base": base, "agi": plus(own - base), "who": who}
    if not own and changes:
        yield msg("ND {nd} comes from abilities alone.", nd=e.nd)
    elif who == e.target:
        yield msg("ND {nd} is {base} for a user, {agi} for {who}'s AGI.", **values)
    else:
        yield msg("ND {nd} is {base} for a Stand, {agi} for {who}'s AGI.", **values)
    if changes:
        yield _changed_by(msg("ND"), e.nd, changes)
    if e.total is None or e.margin is None:
        return
    if e.margin == e.total - e.nd:
        yield msg("The margin is {total} - {nd} = {n}.", total=e.total, nd=e.nd, n=e.margin)
    else:
        yield msg("A natural 20 hits although {total} is below the ND, at margin 0.", total=e.total)


def _changed_by(what: object, value: int, changes: Sequence[Term]) -> Message:
    terms = all_of([plus(term.value, term.name) for term in changes])
    return msg("{what} is {n} with {terms}.", what=what, n=value, terms=terms)


@_works(ev.CostPaid)
def _cost(e: ev.CostPaid, state: Combat, _: Recorded) -> Iterator[Message]:
    if e.hits and e.hits == e.halves:
        yield msg(
            "At half a point each, {n} {n:hit costs|hits cost} {cost} {reserve}.",
            n=e.hits,
            cost=points(e.halves),
            reserve=e.reserve.upper(),
        )


@_works(ev.BlockResolved, ev.DodgeResolved)
def _defence(e: ev.BlockResolved, state: Combat, _: Recorded) -> Iterator[Message]:
    if e.needed is not None and (e.roll or e.total is not None):
        if lead_needed(state.table.options["defence-ties"]):
            yield msg("It needs {n}, one more than the attack's total.", n=e.needed)
        else:
            yield msg("It needs {n}, the attack's total.", n=e.needed)


@_works(ev.HitsDealt)
def _hits(e: ev.HitsDealt, state: Combat, _: Recorded) -> Iterator[Message]:
    if e.rule == "stand.margin":
        yield msg("Margin {margin} gives each hit {dice}.", margin=e.margin, dice=e.formula)
    body = state.sheets[e.who].stand
    if body and e.power_bonus is not None:
        power = statistic(state, body.name, "power")
        if power.value == e.power_bonus and (changes := by_abilities(power)):
            yield _changed_by(msg("Power"), e.power_bonus, changes)
    if e.paired:
        yield msg(
            "From margin {least}, each hit is thrown twice and the higher throw counts.",
            least=EXCEPTIONAL_MARGIN,
        )


@_works(ev.DamageBlocked)
def _blocked(e: ev.DamageBlocked, state: Combat, _: Recorded) -> Iterator[Message]:
    exact = unrounded(block_tenths(e.incoming, e.rounding), 10)
    if e.rounding == "reduction":
        yield msg(
            "80% of {n} is {exact}. Rounded down, {cut} is cut, which leaves {left}.",
            n=e.incoming,
            exact=exact,
            cut=e.incoming - e.left,
            left=e.left,
        )
    else:
        yield msg(
            "20% of {n} is {exact}. Rounded down, that leaves {left}.",
            n=e.incoming,
            exact=exact,
            left=e.left,
        )


@_works(ev.Died, ev.DyingStarted)
def _fall(e: ev.Died | ev.DyingStarted, state: Combat, _: Recorded) -> Iterator[Message]:
    most = statistic(state, e.who, "hp-max").value
    if most is None:
        return
    limit = getattr(e, "limit", death_limit(most, state.table.options["death-rounding"]))
    if limit is not None:
        yield msg(
            "The death limit of {who} is HP {limit}: a quarter of the maximum {most} is {exact}.",
            who=e.who,
            limit=limit,
            most=most,
            exact=unrounded(most, DEATH_DIVISOR),
        )


def sums(event: Event) -> tuple[int, ...]:
    match event:
        case ev.HitsDealt():
            return (event.amount,)
        case ev.DamageBlocked():
            return (event.left,)
    return ()


def terms(state: Combat, who: str, field: str) -> tuple[Term, ...]:
    stand = state.sheets[who].stand
    if field == "stand-nd" and stand:
        return by_abilities(statistic(state, stand.name, "nd"))
    return by_abilities(statistic(state, who, field)) if field in ("agi", "nd") else ()


def total_means(event: Event, state: Combat) -> int | None:
    return event.paired if isinstance(event, ev.HitsDealt) else None


def total_on(event: Event, state: Combat, faces: Sequence[int]) -> int:
    if isinstance(event, ev.HitsDealt):
        return sum(counted_throws(faces, event.formula, event.mode))
    return sum(faces)


ANALYSIS = AnalysisHints(
    workings=_works,
    terms=terms,
    amounts=(ev.DamageBlocked, ev.DamageChanged, ev.DamageRedirected),
    sheet_clauses={"nd": ("agi", "N"), "stand-nd": ("agi", "N")},
    sums=sums,
    dice_clauses=(*DICE_CLAUSES, "effect_roll"),
    shared_clauses=("effect_roll",),
    is_ruling=lambda command: isinstance(command, cmd.Dodge) and command.avoided is not None,
    topic=lambda asked: Topic(asked.kind, asked.who, asked.ability),
    answer_about=lambda answer: getattr(answer, "skill", None) or "",
    total_means=total_means,
    total_on=total_on,
)
