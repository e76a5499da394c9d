"""How a Daggerheart-compatible fight's numbers are explained, by the rules' own functions."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import evolve

from engine.analysis.hints import DICE_CLAUSES, AnalysisHints, Recorded, Topic
from engine.analysis.workings import unrounded
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart.rules import d20, damage, duality, sheets
from engine.games.daggerheart.rules.resistance import RESISTANCE_DIVISOR
from engine.games.daggerheart.rules.statistics import (
    LABELS,
    defence,
    defence_of,
    statistic,
    subject,
)
from engine.kernel.messages import Message, all_of, joined, msg
from engine.kernel.records import Event
from engine.kernel.registry import Registry
from engine.kernel.rolls import Roll, Term
from engine.kernel.steps import Step
from engine.narration.phrases import plus
from engine.state.daggerheart import TRIGGER, Asked, Combat

_works = Registry()


#: The fields that show a statistic under another name.
_STATISTICS = {"hp-max": "hp", "stress-max": "stress"}


def terms(state: Combat, who: str, field: str) -> tuple[Term, ...]:
    """One that sets the number counts for what it moved it by."""
    name = _STATISTICS.get(field, field)
    if name not in LABELS:
        return ()
    own, found = state.sheets[who].numbers.get(name), statistic(state, who, name).terms
    if found and found[0].kind == "ability" and own and own.value is not None and own.terms:
        found = (evolve(found[0], value=found[0].value - own.value), *found[1:])
    return tuple(term for term in found if term.kind == "ability")


def _changed(state: Combat, who: str, name: str) -> Iterator[Message]:
    if found := terms(state, who, name):
        yield msg(
            "{what} is {n} with {terms}.",
            what=subject(who, name),
            n=statistic(state, who, name).shown,
            terms=all_of([plus(term.value, term.name) for term in found]),
        )


@_works(ev.DualityRolled, ev.AdversaryRolled)
def _rolled(
    e: ev.DualityRolled | ev.AdversaryRolled, state: Combat, recorded: Recorded
) -> Iterator[Message]:
    earlier = takewhile(lambda event: event is not e, recorded.step.events)
    altered = [x for x in earlier if isinstance(x, ev.RollAltered) and x.roller == e.who]
    for result in (result for result in e.results if result.target):
        target = result.target or ""
        yield from _changed(state, target, defence_of(state.sheets[target]))
        own = defence(state, target).value
        if own is None or result.needed in (None, own):
            continue
        assert result.needed is not None
        if names := [x.name for x in altered if not x.targets or target in x.targets]:
            yield msg(
                "The {n} to reach is {who}'s {own}, {more} with {names}.",
                n=result.needed,
                who=target,
                own=own,
                more=plus(result.needed - own),
                names=all_of(dict.fromkeys(names)),
            )
        else:
            yield msg(
                "The {n} to reach is {who}'s {own}, {more} from features.",
                n=result.needed,
                who=result.target,
                own=own,
                more=plus(result.needed - own),
            )
    called_for = isinstance(recorded.step.events[0], ev.QuestionAnswered) and e.kind == "reaction"
    if called_for and isinstance(e, ev.DualityRolled) and e.results[0].critical:
        yield msg("A PC's critical on a reaction roll escapes even what a success would suffer.")


@_works(ev.DamageRolled)
def _damage(e: ev.DamageRolled, state: Combat, recorded: Recorded) -> Iterator[Message]:
    steps = (*recorded.history.taken_up_by(recorded.step)[:1], recorded.step)
    declared = (x for step in steps for x in step.events if isinstance(x, ev.AttackDeclared))
    name, sheet = next((x.name for x in declared), ""), state.sheets[e.who]
    weapons = [*sheet.weapons, *(feature.weapon for feature in sheet.features if feature.weapon)]
    own = [w.formula for w in weapons if w.name == name and w.formula and w.formula.count is None]
    count = statistic(state, e.who, "proficiency").value
    # An ability may have put other dice in the weapon's place.
    by_proficiency = e.formulas[0] in [evolve(formula, count=count) for formula in own]
    if by_proficiency and e.formulas[0].sides and not e.thinned:
        yield msg(
            "{who}'s Proficiency of {n} is the number of dice in {dice}.",
            who=e.who,
            n=statistic(state, e.who, "proficiency").shown,
            dice=e.formulas[0],
        )
        yield from _changed(state, e.who, "proficiency")
    if e.critical_bonus:
        yield msg("The critical adds {n}, the most that its dice can show.", n=e.critical_bonus)


@_works(ev.DamageTaken)
def _taken(e: ev.DamageTaken, state: Combat, recorded: Recorded) -> Iterator[Message]:
    if e.guard == "resistant" and e.amounts:
        total = sum(e.amounts)
        yield msg(
            "Half of {n} is {exact}, which counts as {left}.",
            n=total,
            exact=unrounded(total, RESISTANCE_DIVISOR),
            left=e.amount,
        )
    if not e.amounts or e.severity in ("none", "minion"):
        return
    changed = [*_changed(state, e.who, "major"), *_changed(state, e.who, "severe")]
    numbers = state.sheets[e.who].numbers
    major, severe = (numbers[n].value if n in numbers else None for n in ("major", "severe"))
    if not changed:
        yield from _thresholds(e, state, recorded)
    elif major and severe:
        yield from _thresholds(evolve(e, major=major, severe=severe), state, recorded)
    yield from changed


@_works(ev.PCJoined)
def _thresholds(
    e: ev.DamageTaken | ev.PCJoined, state: Combat, recorded: Recorded
) -> Iterator[Message]:
    sheet, both = _pc_as_it_joined(e.who, recorded), joined([e.major, e.severe], "/")
    basis = sheet and sheets.threshold_basis(sheet)
    if sheet and basis == sheets.BASE_PLUS_LEVEL:
        assert sheet.base_thresholds
        yield msg(
            "{who}'s thresholds {both} are the base {base} plus level {level}.",
            who=e.who,
            both=both,
            base=joined([sheet.base_thresholds.major, sheet.base_thresholds.severe], "/"),
            level=sheet.level,
        )
    elif basis == sheets.LEVEL_ALONE:
        yield msg(
            "{who}'s thresholds {both} are the level and twice the level.", who=e.who, both=both
        )
    elif isinstance(e, ev.DamageTaken) and e.major and not statistic(state, e.who, "major").bounds:
        yield msg("{who}'s thresholds {both} are as on the sheet.", who=e.who, both=both)


def _pc_as_it_joined(who: str, recorded: Recorded) -> cmd.AddPC | None:
    """The line of a PC whose sheet has not been amended since."""
    history, number = recorded.history, recorded.step.number

    def concerns(step: Step, kind: type) -> bool:
        return step.number <= number and any(
            isinstance(event, kind) and event.who == who  # type: ignore[attr-defined]
            for event in step.events
        )

    if any(concerns(step, ev.SheetAmended) for step in history.having(ev.SheetAmended)):
        return None
    lines = (step.command for step in history.having(ev.PCJoined) if concerns(step, ev.PCJoined))
    return line if isinstance(line := next(lines, None), cmd.AddPC) else None


def sums(event: Event) -> list[int | None]:
    match event:
        case ev.DualityRolled():
            return [result.total for result in event.results]
        case ev.RollSettled():
            return [result.total for result in event.check.results]
        case ev.DamageRolled():
            return [event.amount]
        case ev.DamageRollAltered() | ev.WoundAltered():
            return [event.left]
        case ev.DamageTaken():
            return [event.amount, event.hp]
    return []


def topic(asked: Asked) -> Topic:
    """One ability may ask at several moments, and for several things."""
    if asked.offer:
        return Topic(asked.kind, asked.who, f"{asked.name} {asked.offer.hook}")
    if isinstance(asked.cause, ChoiceAsked):
        return Topic(asked.kind, asked.who, f"{asked.name} {asked.cause.kind}")
    return Topic(asked.kind, asked.who, (asked.name or "") if asked.kind == TRIGGER else "")


def _stacks(state: Combat) -> bool:
    return duality.help_stacks(state.table.options.get("help-stacks"))


def total_means(event: Event, state: Combat) -> object:
    match event:
        case ev.DualityRolled(results=(first, *_)):
            stacked = bool(event.helps) and first.edge > 0 and _stacks(state)
            return first.edge, event.d6, event.helps, stacked
        case ev.AdversaryRolled(results=(first, *_)):
            return first.edge
        case ev.DamageRolled():
            return [formula.pool() for formula in event.formulas]
    return None


def total_on(event: Event, state: Combat, faces: Sequence[int]) -> int:
    match event:
        case ev.DualityRolled(results=(first, *_)):
            unseen = iter(faces[2:])
            own = event.d6.value if event.d6 else next(unseen) if first.edge else 0
            helps = [h.roll.value if h.roll else next(unseen) for h in event.helps]
            return sum(faces[:2]) + duality.swing(first.edge, own, helps, _stacks(state))
        case ev.AdversaryRolled(results=(first, *_)):
            return d20.counted(faces, d20.how_many(bool(first.edge)), first.edge)[1]
        case ev.DamageRolled():
            return sum(faces) - sum(faces[n] for n in damage.dropped_dice(_parts(event), faces))
    return sum(faces)


def _parts(rolled: ev.DamageRolled) -> list[damage.Part]:
    """A total does not say which dice were dropped, but its spare dice show whose they are."""
    sides, parts, end = rolled.roll.sides, [], 0
    spare = len(sides) - sum(len(formula.pool()) for formula in rolled.formulas)
    for formula in (formula for formula in rolled.formulas if formula.pool()):
        end += len(formula.pool())
        drops = spare > 0 and sides[end : end + 1] == (formula.sides,)
        parts.append(damage.Part(formula, drops))
        spare, end = spare - drops, end + drops
    return parts


def rolls_apart(event: Event, roll: Roll) -> list[Roll]:
    """A PC's total holds each d6 whose face is not written."""
    if not isinstance(event, ev.DualityRolled):
        return [roll]
    own = [f"d6 {event.who}"] if event.results[0].edge and not event.d6 else []
    helps = [f"help {helped.who}" for helped in event.helps if not helped.roll]
    d6s = zip(own + helps, roll.dice[2:], strict=True)
    return [evolve(roll, dice=roll.dice[:2]), *(Roll(purpose, (die,)) for purpose, die in d6s)]


ANALYSIS = AnalysisHints(
    workings=_works,
    terms=terms,
    amounts=(
        *(ev.DamageTaken, ev.DamageAltered, ev.CountdownTicked, ev.RollAltered),
        *(ev.DamageRollAltered, ev.DamageResisted, ev.WoundAltered, ev.Redirected),
        ev.TollPrevented,
    ),
    letting_land=(cmd.Pass, cmd.Armor, cmd.Also),
    sheet_clauses=dict.fromkeys(("major", "severe"), ("thresholds", "N/N")),
    derived_fields=("waiting",),
    tally_fields=("tokens",),
    sums=sums,
    dice_clauses=(*DICE_CLAUSES, "d6", "new_roll", "effect_roll"),
    shared_clauses=("effect_roll",),
    topic=topic,
    answer_about=lambda answer: answer.feature if isinstance(answer, cmd.Use) else "",
    total_means=total_means,
    total_on=total_on,
    remark_on=lambda faces: duality.tone_of(*faces[:2]),
    rolls_apart=rolls_apart,
)
