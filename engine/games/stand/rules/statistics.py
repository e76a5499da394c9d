"""A character's and a Stand's numbers as they stand now. Every read of one comes through here."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from engine.abilities import standing
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.kernel.errors import Lacking
from engine.kernel.freezing import evolve
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.rolls import Term, add_up
from engine.kernel.unknowns import Stat, Unknown, given, lacking, not_given
from engine.state.abilities import Abilities
from engine.state.stand import Combat, Stand

HITS_BY_SPEED = {"E": 1, "D": 2, "C": 4, "B": 5, "A": 7, "S": 9}
USER_ND, STAND_ND = Term("base", 10), Term("base", 20)
LEAST_STRIDE = 2
PA_PER_TURN = 2
#: With all that abilities add.
MOST_PA = 20

#: For each number: what it is called, and the clause of a sheet that gives it.
_OF_A_USER = {
    "hp-max": (msg("maximum HP"), "hp N/MAX"),
    "agi": (msg("AGI"), "agi N"),
    "est-max": (msg("maximum EST"), "est N/MAX"),
    "ene-max": (msg("maximum ENE"), "ene N/MAX"),
    "attack": (msg("attack bonus"), "attack N"),
}
_OF_A_STAND = {
    "power": (msg("Power bonus"), "power E-S N"),
    "hits": (msg("Speed"), "speed E-S"),
    "dur-max": (msg("DUR"), "dur N/MAX"),
    "attack": _OF_A_USER["attack"],
}
_OTHERS = {
    "nd": (msg("ND"), "agi N"),
    "stride": _OF_A_USER["agi"],
    "dodge": _OF_A_USER["agi"],
    "speed": (msg("Speed bonus"), "speed E-S N"),
}
_LABELS = _OF_A_USER | _OF_A_STAND | _OTHERS
_ready = lru_cache(maxsize=256)(given)

#: By a statistic and whether the body is a Stand: the words under which abilities change it.
_TOPICS = {
    ("attack", False): ("user-attack", "attack"),
    ("attack", True): ("stand-attack", "attack"),
    ("nd", False): ("user-nd", "nd"),
    ("nd", True): ("stand-nd", "nd"),
    ("hits", True): ("hits",),
    **{
        (name, of_a_stand): (name,)
        for name in ("agi", "stride", "power", "speed", "block", "dodge")
        for of_a_stand in (False, True)
    },
}
WORDS.list("stat", dict.fromkeys(word for words in _TOPICS.values() for word in words))


def statistic(state: Combat, body: str, name: str) -> Stat:
    """`nd`, `attack` and `hits` are the body's own. EST and ENE are in half-points."""
    derive = _DERIVED.get(name)
    stat = derive(state, body) if derive else on_the_sheet(state, body, name)
    if not state.abilities.book.programs:
        return stat
    who = state.bodies[body]
    if topics := _TOPICS.get((name, who != body)):
        stat = standing.modified(MACHINE, state, who, stat, *topics)
    if name in ("hits", "stride") and stat.value is not None and stat.value < 1:
        return stat.plus(Term("base", 1 - stat.value))
    return stat


def by_abilities(stat: Stat) -> tuple[Term, ...]:
    return tuple([term for term in stat.terms if term.kind == "ability"])


def is_changed(state: Combat, body: str, *names: str) -> bool:
    """Whether an ability may have a part in any of these."""
    if not state.abilities.book.programs:
        return False
    who = state.bodies[body]
    topics = (topic for name in names for topic in _TOPICS[name, who != body])
    try:
        return any(any(standing.in_force(MACHINE, state, who, topic)) for topic in topics)
    except Lacking:
        return True


def terms_of(state: Combat, body: str, name: str, *more: Term) -> tuple[Term, ...] | None:
    """What is added to a d20, or None if a part of it is unknown."""
    stat = statistic(state, body, name)
    if stat.value is None:
        return None
    added = by_abilities(stat)
    own = Term("speed" if name == "block" else name, stat.value - add_up(added), body)
    return own, *added, *more


def on_the_sheet(state: Combat, body: str, name: str) -> Stat:
    """A number as it was written, with nothing of any ability."""
    who = state.bodies[body]
    if name == "attack" and who != body:
        name = "stand-attack"
    return state.sheets[who].numbers.get(name) or not_given(state.table, who, name)


def stand_named(state: Combat, body: str) -> Stand | None:
    """The Stand, if this body is one."""
    who = state.bodies[body]
    return None if who == body else state.sheets[who].stand


def nd_base(state: Combat, body: str) -> Term:
    return USER_ND if state.bodies[body] == body else STAND_ND


def _nd(state: Combat, body: str) -> Stat:
    return statistic(state, body, "agi").plus(nd_base(state, body))


def _hits(state: Combat, body: str) -> Stat:
    stand = stand_named(state, body)
    if stand is None:
        return _ready("hits", 1)
    if stand.speed:
        return _ready("hits", HITS_BY_SPEED[stand.speed])
    return Stat(None, (), Unknown())


def _stride(state: Combat, body: str) -> Stat:
    """The metres that 1 PA buys."""
    agi = statistic(state, body, "agi")
    if agi.is_at_most(0):
        return _ready("stride", LEAST_STRIDE)
    if agi.value is None:
        return Stat(None, (), agi.bounds and agi.bounds.plus(LEAST_STRIDE))
    return agi.plus(Term("base", LEAST_STRIDE))


_DERIVED: dict[str, Callable[[Combat, str], Stat]] = {
    "nd": _nd,
    "hits": _hits,
    "stride": _stride,
    "block": lambda state, body: statistic(state, body, "speed"),
    "dodge": lambda state, body: statistic(state, body, "agi"),
}


def known(state: Combat, body: str, name: str, *outcomes: str) -> int:
    """A number that the line cannot do without, unless it has one of these outcomes."""
    value = statistic(state, body, name).value
    if value is None:
        raise lacks(state, body, name, *outcomes)
    return value


def subject(body: str, name: str) -> Message:
    return msg("{who}'s {what}", who=body, what=_LABELS[name][0])


def lacks(state: Combat, body: str, name: str, *outcomes: str) -> Lacking:
    who = state.bodies[body]
    if _is_lost_to_an_ability(state, body, name):
        what = subject(body, name)
        message = msg(
            "An ability that changes {subject} reads a number that is unknown.", subject=what
        )
        return Lacking(message, msg("Give the sheets' numbers with `amend`."), what)
    on_stand = who != body and (name in _OF_A_STAND or name == "speed")
    head = (
        [Keyword("stand"), *map(_typed, (who, body))]
        if on_stand
        else [Keyword("character"), _typed(who)]
    )
    word, *rest = _LABELS[name][1].split()
    bounds = statistic(state, body, "agi" if name == "stride" else name).bounds
    return lacking(subject(body, name), bounds, [*head, Keyword(word), *rest], outcomes)


def _is_lost_to_an_ability(state: Combat, body: str, name: str) -> bool:
    """Whether it is unknown, though its own sheet gives all that it needs."""
    bare = evolve(state, abilities=Abilities())
    return statistic(state, body, name).value is None and not statistic(bare, body, name).is_unknown


def _typed(name: str) -> str:
    return name if name.isalpha() else f'"{name}"'


def unknowns(state: Combat) -> Iterator[tuple[str, object]]:
    """A Speed bonus is not among them, since a whole sheet need not have one."""
    for who, sheet in state.sheets.items():
        if sheet.side is None:
            yield who, msg("side")
        bodies = [(who, _OF_A_USER), *([(sheet.stand.name, _OF_A_STAND)] if sheet.stand else [])]
        for body, numbers in bodies:
            for name, (label, _) in numbers.items():
                if statistic(state, body, name).is_unknown:
                    yield body, label
