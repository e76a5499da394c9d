"""The lines that could use a feature or an ability: on whom, for how much, with which options."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product

from engine.abilities import choices, costs, targets
from engine.abilities.expressions import in_group
from engine.abilities.phrases import Phrase, unflatten
from engine.abilities.scope import Scope
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import RANGES
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart import paths
from engine.games.daggerheart.paths import Path
from engine.games.daggerheart.policy.kits import foes_of, hp_left
from engine.games.daggerheart.policy.repertoire import Usable
from engine.games.daggerheart.rules import holds, ranges, released
from engine.games.daggerheart.rules.base import are_allies, can_be_attacked
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel import limits
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.state.daggerheart import FALLEN, PC, STANDING, UNCONSCIOUS, Asked, Combat

#: Of picking options, or of naming creatures.
_MOST_WAYS = 24
#: Of the foes and of the friends who could be the first target, where not all are wanted.
_FOES, _FRIENDS = 2, 3
#: So many targets stand for an area whose place is left to the table.
_ANY_NUMBER = 10
#: The reaches within which it matters where an area's user stands.
_SHORT = RANGES[:3]

#: The targets, and the free move that reaches the first.
Aim = tuple[tuple[str, ...], Path]
#: A line's `spend` and `pick`.
Choice = tuple[int | None, tuple[str, ...]]
Line = cmd.Use | cmd.Attack


def for_action(state: Combat, usable: Usable, foes: Sequence[str], every: bool) -> list[Line]:
    """`foes` are in order of preference. Unless `every` target is wanted, a few are tried."""
    return _lines(state, usable, _aims(state, usable, foes, every, moves=True))


def naming(state: Combat, line: Line, usable: Usable) -> list[Line]:
    """The line, with this named by `using` too."""
    return [
        evolve(
            line,
            using=(*line.using, usable.passage.name),
            spend=line.spend or spend,
            picks=(*line.picks, *picks),
        )
        for spend, picks in _choices(state, usable)
    ]


def for_question(state: Combat, asked: Asked, every: bool) -> list[Line]:
    """The answers that take up what it offers, where that is a matter of choice."""
    cause, offer = asked.cause, asked.offer
    if isinstance(cause, ChoiceAsked):
        return list(for_choice(state, cause))
    if isinstance(cause, ev.TriggerOffered) and not cause.required:
        usable = Usable(cause.who, cause.who, released.as_used(cause.feature))
        return _lines(state, usable, _aims_in_answer(state, usable, cause.targets, every))
    if offer is None or offer.required:
        return []
    ability = MACHINE.ability(state, offer.source, offer.name)
    assert ability
    passage = next(p for p in ability.passages if (p.index, p.hook) == (offer.passage, offer.hook))
    usable = Usable(offer.who, offer.source, passage)
    if not holds.hold_of(asked).stage or passage.aim:
        return _lines(state, usable, _aims_in_answer(state, usable, offer.targets, every))
    # In the middle of a roll or damage nothing can ask whom, so the answer has to say.
    named = [(who,) for who in by_need(state, state.vitals)] if "for-some" in passage.ops else []
    return _lines(state, usable, [(them, False) for them in [(), *named[:_MOST_WAYS]]])


def for_choice(state: Combat, asked: ChoiceAsked) -> Iterator[cmd.Use]:
    """The first is the one to take where there is no time to weigh them."""
    who, name, frame = asked.who, asked.name, asked.frame
    if asked.kind == choices.OPTION:
        ways = islice(combinations(asked.choices, asked.count), _MOST_WAYS)
        yield from (cmd.Use(who, name, picks=picks) for picks in ways)
    elif asked.kind == choices.WHOM:
        able = by_need(state, asked.choices)
        friends = [other for other in able if are_allies(state, who, other)]
        foes = [other for other in able if other not in friends]
        groups = [tuple(side[: asked.count]) for side in (foes, friends) if side]
        named = dict.fromkeys([*groups, *((other,) for other in able)])
        yield from (cmd.Use(who, name, them) for them in islice(named, _MOST_WAYS))
    elif asked.kind == choices.MAY:
        asking = next(p for p in unflatten(frame.program).walk() if p.op == "may")
        paying = [line for line in asking.lines() if line.op == "pay"]
        scope = Scope(MACHINE, state, frame.who, frame.source, name)
        yield from (cmd.Use(who, name, spend=spend) for spend in _spends(scope, paying))


def by_need(state: Combat, names: Iterable[str]) -> list[str]:
    """Those still in play: the hurt who are nearest to falling, and then the most strained."""

    def need(who: str) -> tuple[bool, int, int, int]:
        vitals = state.vitals[who]
        left = hp_left(state, who) if vitals.hp_marked else 0
        return not vitals.hp_marked, left, -len(vitals.conditions), -vitals.stress_marked

    in_play = (STANDING, FALLEN, UNCONSCIOUS)
    return sorted(
        (w for w in names if w in state.vitals and state.vitals[w].status in in_play), key=need
    )


def _lines(state: Combat, usable: Usable, aims: Iterable[Aim]) -> list[Line]:
    ways = list(_choices(state, usable))
    return [_line(state, usable, aim, choice) for aim in aims for choice in ways]


def _line(state: Combat, usable: Usable, aim: Aim, choice: Choice) -> Line:
    (who, _, passage), (them, path), (spend, picks) = usable, aim, choice
    to = path if isinstance(path, Square) else None
    if "attack" in passage.headers:
        return cmd.Attack(
            who, them, weapon=passage.name, approach=path is True, to=to, spend=spend, picks=picks
        )
    roll = passage.headers.get("roll")
    is_opposed = any(not are_allies(state, who, target) for target in them)
    return cmd.Use(
        who,
        passage.name,
        them,
        approach=them[0] if path is True else None,
        to=to,
        difficulty=paths.DIFFICULTY if roll and not ("difficulty" in roll or is_opposed) else None,
        spend=spend,
        picks=picks,
    )


# How much, and which options


def _choices(state: Combat, usable: Usable) -> Iterator[Choice]:
    passage = usable.passage
    label = (passage.label,) if passage.label else ()
    choosing = passage.body.walk() if "choose" in passage.ops else ()
    own = (p for p in choosing if p.op == "choose" and ("who" not in p or p["who"].op == "self"))
    picks = [(*label, *chain(*way)) for way in islice(product(*map(_picks, own)), _MOST_WAYS)]
    return product(_spends(usable.scope(state), passage.costs), picks)


def _picks(choose: Phrase) -> Iterator[tuple[str, ...]]:
    """Distance is worth nothing in a trial, so one of the options that only move will do."""
    moves = [each for each in choose.lines() if [p.op for p in each.lines()] == ["approach"]]
    words = [option.word("word") for option in choose.lines() if option not in moves[1:]]
    return islice(combinations(words, min(len(words), choose.number("count", 1))), _MOST_WAYS)


def _spends(scope: Scope, paying: Sequence[Phrase]) -> Iterable[int | None]:
    """The least, the most, and a few between."""
    amounts = costs.amounts(scope, paying)
    if not amounts:
        return [None]
    return dict.fromkeys([*amounts[:3], amounts[len(amounts) // 2], amounts[-1]])


# On whom


def _reach(state: Combat, usable: Usable) -> str:
    who, _, passage = usable
    bands = [passage.aim.word("within") if passage.aim and _is_aimed(usable) else None]
    if isinstance(passage.origin, ev.Feature):
        bands.append(passage.origin.weapon.reach if passage.origin.weapon else None)
    elif header := passage.headers.get("attack"):
        base = state.sheets[who].weapons[:1] if "base" in header else ()
        bands.append(header.word("reach") or (base[0].reach if base else "melee"))
    return min(filter(None, bands), key=RANGES.index, default="very-far")


def _is_aimed(usable: Usable) -> bool:
    return usable.passage.needs_targets or "attack" in usable.passage.headers


def _fits(state: Combat, usable: Usable, target: str) -> bool:
    aim, scope = usable.passage.aim, usable.scope(state)
    if aim and "group" in aim and target == usable.who:
        return False
    try:
        fits = not aim or (
            in_group(scope, target, aim.word("group")) and scope.holds_of(target, aim.get("test"))
        )
    except Refused:
        return False
    return fits and usable.can_pay(state, (target,))


def _aims(
    state: Combat, usable: Usable, foes: Sequence[str], every: bool, moves: bool
) -> Iterator[Aim]:
    """Only a trial tells whether it is meant for foes or for friends, so both are given."""
    who, reach, attacks = usable.who, _reach(state, usable), "attack" in usable.passage.headers
    # With no roll a PC keeps the Spotlight, and could run from foe to foe unopposed.
    charges = moves and (usable.passage.rolls or state.sheets[who].kind != PC)
    if not _is_aimed(usable):
        yield (), False
        if charges and (square := _amid(state, usable, foes)):
            yield (), square
        return
    friends = (other for other in state.vitals if are_allies(state, who, other))
    sides = [(foes, 1)] if attacks else [(foes, _FOES), (by_need(state, friends), _FRIENDS)]
    if not (attacks or every) and _only_clears(usable):
        sides = [([other for other in sides[1][0] if _has_marks(state, other)], _FRIENDS)]
    for side, most in sides:
        able = [other for other in side if _fits(state, usable, other)]
        found: dict[frozenset[str], Aim] = {}
        walks = charges if side is foes else moves
        for first in able:
            path = paths.path_to(state, who, first, reach) if first != who else False
            if path is False or (path and walks):
                if walks and reach in _SHORT and _most(usable) > 1:
                    path = paths.among(state, who, first, able, reach) or path
                # Off the grid, one who moves to the first target is taken to reach no more.
                there = _moved(state, who, path) if isinstance(path, Square) else state
                them = (first,) if path is True else _area(there, usable, first, able, reach)
                found.setdefault(frozenset(them), (them, path))
            if len(found) == most and not every:
                break
        yield from found.values()


def _only_clears(usable: Usable) -> bool:
    forms = MACHINE.words.forms
    return {op for op in usable.passage.ops if op in forms and forms[op].aims} == {"clear"}


def _has_marks(state: Combat, who: str) -> bool:
    vitals = state.vitals[who]
    return bool(vitals.hp_marked or vitals.stress_marked or vitals.armor_marked)


def _most(usable: Usable) -> int:
    aim = usable.passage.aim
    return aim.number("most", limits.COMBATANTS) if aim else 1


def _moved(state: Combat, who: str, square: Square) -> Combat:
    return evolve(state, vitals={**state.vitals, who: evolve(state.vitals[who], square=square)})


def _amid(state: Combat, usable: Usable, foes: Sequence[str]) -> Square | None:
    """Where to stand, if its lines speak of the foes around its user."""
    groups = (p for p in usable.passage.body.walk() if p.op == "group" and "centre" not in p)
    bands = (p.word("within") for p in groups if p.word("group") != "allies")
    reach = next((band for band in bands if band in _SHORT), None)
    squares = (paths.among(state, usable.who, foe, foes, reach) for foe in foes if reach)
    return next(filter(None, squares), None)


def _area(
    state: Combat, usable: Usable, first: str, side: Sequence[str], reach: str
) -> tuple[str, ...]:
    who, aim = usable.who, usable.passage.aim
    if aim is None:
        return (first,)
    caught = list(side)
    if aim.word("group") == "everyone" and "most" not in aim:
        # The other side is caught in the area only where the distance is known.
        across = (other for other in state.vitals if not are_allies(state, first, other))
        near = (other for other in across if ranges.band_between(state, who, other))
        caught += (other for other in near if _fits(state, usable, other))
    spread = "very-close" if aim.number("most") >= _ANY_NUMBER else None
    others = [
        other
        for other in caught
        if other not in (who, first)
        and can_be_attacked(state, other)
        and ranges.reaches(state, who, other, reach)
        and ranges.reaches(state, first, other, spread)
    ]
    return (first, *others)[: aim.number("most", len(others) + 1)]


def _aims_in_answer(
    state: Combat, usable: Usable, met: Sequence[str], every: bool
) -> Iterable[Aim]:
    """`met` are the other creatures in its trigger."""
    who, passage = usable.who, usable.passage
    present = tuple(other for other in met if can_be_attacked(state, other))
    if not (_is_aimed(usable) and targets.answers(usable.scope(state), passage)):
        foes = sorted(foes_of(state, who), key=lambda foe: foe not in present)
        return _aims(state, usable, foes, every, moves=False)
    if "attack" not in passage.headers:
        return [(present, False)]
    reach = _reach(state, usable)
    return [((other,), False) for other in present if ranges.reaches(state, who, other, reach)]
