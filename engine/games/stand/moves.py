"""What might be done now. The deciders sort out what is legal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, count, islice

from engine.abilities import choices, costs, declarations
from engine.abilities.passages import Passage
from engine.abilities.phrases import Phrase, unflatten
from engine.abilities.scope import Scope
from engine.commands import stand as cmd
from engine.events.abilities import ChoiceAsked
from engine.events.stand import AbilityOffered
from engine.games.stand.rules import hooks
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.statistics import HITS_BY_SPEED, statistic
from engine.kernel.errors import Lacking
from engine.kernel.freezing import evolve
from engine.kernel.offers import Offer, Pick, Unlisted, changed
from engine.kernel.records import Command
from engine.state.stand import COUNTER, DEFENCE, FREE_ATTACK, Asked, Combat


def _is_by_hand(state: Combat, command: Command) -> bool:
    if isinstance(command, cmd.Use | cmd.Attack) and command.skill:
        declared = [skill.name for skill in state.sheets[state.bodies[command.actor]].skills]
        if command.skill not in (*declared, *declarations.names(state)):
            return True
    own = ("formula", "est_halves", "ene_halves", "effects")
    return any(getattr(command, field, None) not in (None, ()) for field in own)


UNLISTED = Unlisted(
    by_hand=_is_by_hand,
    clauses=("bonus", "metres", "text", "verdict", "crit", "marks", "kills", "avoided", "entrants"),
)
#: Of any one choice, no more are listed than this.
_MANY = 100
_PAY = Pick("pay", (None, "est", "ene"))
_MARKS = Pick("marks", (None, 1))
_DAMAGE = Pick("damage_total", range(1, 100))
_STRUCK = (Pick("verdict", (None, "hit", "miss")), _MARKS)
_DEFENDED = (Pick("verdict", (None, "success", "failure")), _MARKS, _DAMAGE)


def offers(state: Combat) -> Iterator[Offer]:
    if state.questions:
        yield from _answers(state, state.questions[-1])
        return
    if state.turn is None or waiting(state):
        yield Offer(cmd.Initiative(), outcomes=(Pick("entrants", [_untied(state)]),))
    for who in state.vitals:
        if state.table.loose or who == state.turn:
            yield from _turn(state, who)
        yield from (Offer(cmd.Leave(who)), Offer(cmd.Return(who)))


def _untied(state: Combat) -> tuple[cmd.Entrant, ...]:
    """Totals for those who wait, none of which needs a tie-break."""
    taken = {sheet.initiative for sheet in state.sheets.values()}
    free = (total for total in count(10) if total not in taken)
    return tuple(cmd.Entrant(who, total=next(free)) for who in waiting(state))


def _answers(state: Combat, asked: Asked) -> Iterator[Offer]:
    who = asked.who
    if asked.kind == DEFENCE:
        yield Offer(cmd.Block(who), outcomes=_DEFENDED)
        yield Offer(cmd.Dodge(who), outcomes=_DEFENDED)
    elif asked.kind == COUNTER:
        # With no Stand, each number of hits with each way of paying would be tried in vain.
        counter = Offer(cmd.Counter(who), (_PAY, _hits(state, who)), (), _STRUCK)
        yield from _declaring(state, who, counter) if state.sheets[who].stand else ()
    elif asked.kind == FREE_ATTACK:
        yield from _attacks(state, who)
    else:
        yield from uses_asked_about(state, asked)
    # An ability may deny the very defence that the `marks` on the attack's line would need.
    marks = Pick("marks", (None, *range(1, _MANY), 0)) if hooks.in_play(state) else _MARKS
    yield Offer(cmd.Pass(who), outcomes=(marks, _DAMAGE))


def _targets(state: Combat, who: str) -> list[str]:
    """Every body, those of other sides first."""
    side = state.sheets[who].side
    return sorted(state.bodies, key=lambda body: state.sheets[state.bodies[body]].side == side)


def _attacks(state: Combat, who: str) -> Iterator[Offer]:
    picks = Pick("target", _targets(state, who)), _PAY, _hits(state, who)
    for body in (body for body, owner in state.bodies.items() if owner == who):
        yield from _declaring(state, who, Offer(cmd.Attack(body, ""), picks, (), _STRUCK))


def _hits(state: Combat, who: str) -> Pick:
    stand = state.sheets[who].stand
    own = statistic(state, stand.name, "hits").value if stand else None
    return Pick("hits", (None, *range(min(max(own or 0, *HITS_BY_SPEED.values()), _MANY), 0, -1)))


def declarable(state: Combat, who: str) -> list[Passage]:
    """What they might name with `using`."""
    if not hooks.in_play(state):
        return []
    names = dict.fromkeys(declarations.names(state))
    return [
        passage
        for name in names
        for source, passage in hooks.passages_named(state, who, name)
        if passage.is_a_choice
        and passage.hook in (hooks.ATTACKS, hooks.ROLLED)
        and (state.table.loose or costs.can_pay(Scope(MACHINE, state, who, source, name), passage))
    ]


def _declaring(state: Combat, who: str, offer: Offer) -> Iterator[Offer]:
    """An attack, and the same with each ability that has choices of its own to make."""
    passages = declarable(state, who)
    names = list(dict.fromkeys(passage.name for passage in passages))
    using = (Pick("using", names, many=True),) if names else ()
    yield evolve(offer, extras=(*offer.extras, *using))
    for passage in passages:
        own = _choices(state, who, who, passage.name, [*passage.costs, passage.body])
        if own and not {pick.field for pick in own} & {pick.field for pick in offer.picks}:
            # Each way is tried where the ability does not apply, so the ways are kept few.
            few = [Pick("hits", (None, 1)) if p.field == "hits" else p for p in offer.picks]
            extras = (*offer.extras, *(pick for pick in offer.picks if pick.field == "hits"))
            command = changed(offer.command, using=(passage.name,))
            yield evolve(offer, command=command, picks=(*few, *own), extras=extras)


def _choices(
    state: Combat, who: str, source: str, name: str, phrases: Sequence[Phrase], label: str = ""
) -> tuple[Pick, ...]:
    """The `pick` and the `spend` that these phrases could read."""
    paying = [p for each in phrases for p in each.walk() if p.op == "pay" and costs.is_variable(p)]
    amounts: set[int] = set()
    for cost in paying:
        with suppress(Lacking):
            amounts.update(costs.amounts(Scope(MACHINE, state, who, source, name), [cost])[:_MANY])
    picks, words = [], choices.option_words(phrases)
    if label or words:
        picks.append(Pick("picks", (label or None, *words), many=True))
    return (*picks, *([Pick("spend", (None, *sorted(amounts)))] if paying else []))


def _use(
    state: Combat, who: str, source: str, passage: Passage, first: Sequence[str | None] = ()
) -> Iterator[Offer]:
    """`first` are the likeliest targets."""
    name, bodies = passage.name, _targets(state, who)
    picks = _choices(state, who, source, name, [*passage.costs, passage.body], passage.label)
    if passage.label:
        # The word that picks the action stays, whatever else is picked.
        words = [(passage.label, *[word] * (word != passage.label)) for word in picks[0].values]
        picks = (Pick("picks", words), *picks[1:])
    extras: tuple[Pick, ...] = (Pick("others", bodies, many=True),)
    is_area = passage.aim is not None and "most" not in passage.aim
    targets = dict.fromkeys(
        [*first, *[None] * (is_area or not passage.needs_targets), *bodies, None]
    )
    offer = Offer(cmd.Use(who, name), (Pick("target", list(targets)), *picks), extras)
    if not passage.rolls:
        yield offer
        return
    extras += (Pick("in_person", (True,)),)
    yield from _declaring(state, who, evolve(offer, extras=extras, outcomes=_STRUCK))


def actions(state: Combat, who: str) -> Iterator[Offer]:
    for source, passage in MACHINE.actions(state, who):
        yield from _use(state, who, source, passage)


def uses_asked_about(state: Combat, asked: Asked) -> Iterator[Offer]:
    cause, who, name = asked.cause, asked.who, asked.ability
    if isinstance(cause, AbilityOffered):
        offer = cause.offer
        ability = MACHINE.ability(state, offer.source, name)
        assert ability
        passage = next(each for each in ability.passages if each.index == offer.passage)
        yield from _use(state, who, offer.source, passage, [None])
    elif cause:
        picks = _choices(state, who, cause.frame.source, name, [unflatten(cause.frame.program)])
        if cause.kind == choices.OPTION:
            chosen = list(islice(combinations(cause.choices, cause.count), _MANY))
            picks = (Pick("picks", chosen), *(pick for pick in picks if pick.field != "picks"))
        bodies = _targets(state, who)
        others = (Pick("others", bodies, many=True),)
        yield Offer(cmd.Use(who, name), (Pick("target", [None, *bodies]), *picks), others)


def _turn(state: Combat, who: str) -> Iterator[Offer]:
    # With no PA, each target with each way of paying would be tried in vain.
    yield from _attacks(state, who) if state.vitals[who].pa or state.table.loose else ()
    yield from (Offer(cmd.Move(who), outcomes=(Pick("metres", (1,)),)), Offer(cmd.End(who)))
    for skill in state.sheets[who].skills:
        targets = Pick("target", [*_targets(state, who), None])
        use = Offer(cmd.Use(who, skill.name), (targets,), (Pick("in_person", (True,)),), _STRUCK)
        yield from _declaring(state, who, use)
        yield Offer(cmd.Prepare(who, skill.name))
    yield from actions(state, who)
    graded = (p.name for _, p in MACHINE.actions(state, who) if "grade" in p.headers)
    yield from (Offer(cmd.Prepare(who, name)) for name in dict.fromkeys(graded))
    yield Offer(cmd.Revive(who, ""), (Pick("target", list(state.vitals)),))
    yield Offer(cmd.Delay(who), (Pick("other", [None, *state.vitals]),))
    yield Offer(cmd.Act(who, "..."))


def first_option(state: Combat) -> Command | None:
    """For a tool that has to go on past a question with no default."""
    cause = state.questions[-1].cause
    if isinstance(cause, ChoiceAsked) and cause.kind == choices.OPTION:
        return cmd.Use(cause.who, cause.name, picks=cause.choices[: cause.count])
    return None
