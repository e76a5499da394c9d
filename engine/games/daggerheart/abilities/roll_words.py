"""What an ability can do to a roll, before its dice or after them."""

from collections.abc import Callable, Sequence

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import EFFECT, TEST
from engine.commands.daggerheart import Checked
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import checks, duality, facts
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.checks import Mark, edge_of
from engine.games.daggerheart.rules.moments import WORDS
from engine.games.daggerheart.rules.roll_changes import Bonus, Rolling, ignored_flag
from engine.kernel.errors import Lacking
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import CRITICAL, FEAR, HIDDEN, HOPE, VULNERABLE

_SUM, _DICE, _AIM = {"needs": ("sum",)}, {"needs": ("dice",)}, {"needs": ("aim",)}


def _concerned(call: Call, marks: Sequence[Mark | ev.Result]) -> tuple[int, ...]:
    return tuple(n for n, mark in enumerate(marks) if not call.about or mark.target in call.about)


def _tell(call: Call, how: str, amount: int | None = None, targets: Sequence[str] = ()) -> None:
    """A `feature` line shows only in the roll's own terms."""
    if not call.origin:
        roller = call.thing.who if isinstance(call.thing, Rolling) else call.thing.check.who
        call.step.emit(ev.RollAltered(call.who, call.name, roller, how, amount, tuple(targets)))


def _each_mark(call: Call, change: Callable[[Mark], Mark]) -> None:
    marks = list(call.thing.marks)
    for at in _concerned(call, marks):
        marks[at] = change(marks[at])
    call.thing = call.thing._replace(marks=marks)


def _put(call: Call, **changes: object) -> None:
    call.thing = evolve(call.thing, check=evolve(call.thing.check, **changes))


def _each_result(call: Call, change: Callable[[ev.Result], ev.Result], every: bool = False) -> None:
    results = list(call.thing.check.results)
    for at in range(len(results)) if every else _concerned(call, results):
        results[at] = change(results[at])
    _put(call, results=tuple(results))


def lacks(call: Call, what: object) -> None:
    """An answer is refused. What applies by itself leaves the table's word standing."""
    if call.has_line:
        message = msg("{name} needs {what}, and the record lacks that.", name=call.name, what=what)
        raise Lacking(message, msg("Write that line with its faces, or with how it ended."), what)


def _judged(
    call: Call, old: ev.Result, total: int = 0, needed: int = 0, **more: object
) -> ev.Result:
    """The result with so much more on each side."""
    new = evolve(
        old,
        total=None if old.total is None else old.total + total,
        needed=None if old.needed is None else old.needed + needed,
        **more,  # type: ignore[arg-type]
    )
    if new.critical:
        return evolve(new, success=True)
    if new.total is not None and new.needed is not None:
        return evolve(new, success=new.total >= new.needed)
    if old.critical or (total < needed if old.success else total > needed):
        lacks(call, msg("the roll's total, and what it had to reach"))
    return new


@WORDS.form(EFFECT, "bonus", "bonus <amount:amount>", **_SUM)
def _bonus(call: Call, p: Phrase) -> None:
    amount, thing = call.number(p["amount"]), call.thing
    if isinstance(thing, Rolling):
        bonus = Bonus(call.name, amount, _concerned(call, thing.marks), bool(call.origin))
        call.thing = thing._replace(bonuses=(*thing.bonuses, bonus))
        if len(bonus.marks) == len(thing.marks):
            return
    else:
        _each_result(call, lambda result: _judged(call, result, total=amount))
    _tell(call, "bonus", amount, call.about)


@WORDS.form(EFFECT, "defence", "defence <amount:amount>", **_SUM)
def _defence(call: Call, p: Phrase) -> None:
    amount = call.number(p["amount"])
    _tell(call, "defence", amount, call.about)
    if isinstance(call.thing, Rolling):
        _each_mark(call, lambda mark: mark._replace(raised=mark.raised + amount))
    else:
        _each_result(call, lambda result: _judged(call, result, needed=amount))


@WORDS.form(EFFECT, "halve-defence", "halve-defence", **_SUM)
def _halve_defence(call: Call, p: Phrase) -> None:
    _tell(call, "halve-defence", None, call.about)
    if isinstance(call.thing, Rolling):
        _each_mark(call, lambda mark: mark._replace(halved=True))
    else:
        _each_result(
            call, lambda r: _judged(call, r, needed=-1 if r.needed is None else -(r.needed // 2))
        )


@WORDS.form(EFFECT, "edge", "<how:advantage/disadvantage>", **_SUM)
def _edge(call: Call, p: Phrase) -> None:
    term = Term("feature", 1 if p.word("how") == "advantage" else -1, call.name)
    if isinstance(call.thing, Rolling):
        _each_mark(
            call, lambda m: m._replace(sources=(*m.sources, term), edge=edge_of((*m.sources, term)))
        )
        return
    if ignored_flag(term.value) in call.thing.check.flags:
        return
    _tell(call, p.word("how"), None, call.about)
    results = call.thing.check.results
    sources = [
        (*r.sources, *[term] * (n in _concerned(call, results))) for n, r in enumerate(results)
    ]
    _refigure(call, call.thing.check, sources)


@WORDS.form(EFFECT, "ignore", "ignore <how:advantage/disadvantage>", needs=("size",))
def _ignore(call: Call, p: Phrase) -> None:
    if isinstance(thing := call.thing, Rolling):
        flag = ignored_flag(1 if p.word("how") == "advantage" else -1)
        call.thing = thing._replace(flags=(*thing.flags, flag))


def die_of(call: Call, dice: Phrase) -> int | None:
    return next((f.sides for f in call.pool(dice) if f.sides > 1), None)


@WORDS.form(EFFECT, "die-size", "<die:hope-die/fear-die> becomes <dice:term>", needs=("size",))
def _die_size(call: Call, p: Phrase) -> None:
    sides = die_of(call, p["dice"])
    if isinstance(call.thing, Rolling) and sides:
        hope, fear = call.thing.sides
        call.thing = call.thing._replace(
            sides=(sides, fear) if p.word("die") == "hope-die" else (hope, sides)
        )


# After the dice


def _shown(call: Call, check: ev.Check, edge: int) -> tuple[int, int, bool]:
    """What the faces come to, what the d6s add to that, and whether it is a critical."""
    if check.is_duality:
        stacks = bool(check.helps and edge > 0) and duality.help_stacks(
            call.step.option("help-stacks")
        )
        swing = duality.swing(edge, check.own, check.helps, stacks)
        return sum(check.faces), swing, check.tone == CRITICAL
    kept, d20s = facts.kept_d20(check, edge) or 0, 2 if check.sides[:2] == (20, 20) else 1
    return kept + sum(check.faces[d20s:]), 0, kept == 20


def _has_faces(call: Call) -> bool:
    if not call.thing.check.faces:
        lacks(call, msg("the faces of the roll"))
    return bool(call.thing.check.faces)


def _with_edge_die(call: Call, check: ev.Check) -> ev.Check:
    if check.is_duality:
        return check if check.own else evolve(check, own=call.each_face(duality.D6)[0])
    if check.sides[:2] == (20, 20):
        return check
    first, *bonus = check.faces
    return evolve(check, sides=(20, *check.sides), faces=(first, *call.each_face((20,)), *bonus))


def _refigure(call: Call, new: ev.Check, sources: Sequence[tuple[Term, ...]] = ()) -> None:
    """Each result again, with other faces or another edge."""
    old = call.thing.check
    if not _has_faces(call):
        return
    sources = sources or [result.sources for result in old.results]
    new = _with_edge_die(call, new) if any(map(edge_of, sources)) else new
    results = []
    for result, own in zip(old.results, sources, strict=True):
        (was, swung, _), (now, swing, critical) = (
            _shown(call, old, result.edge),
            _shown(call, new, edge_of(own)),
        )
        changes = {"sources": own, "edge": edge_of(own), "swing": swing, "critical": critical}
        results.append(_judged(call, result, now + swing - was - swung, 0, **changes))
    call.thing = evolve(call.thing, check=evolve(new, results=tuple(results)))


def _with_faces(call: Call, faces: dict[int, int]) -> None:
    check = call.thing.check
    new = tuple(faces.get(at, face) for at, face in enumerate(check.faces))
    _refigure(
        call, evolve(check, faces=new, tone=duality.tone_of(*new) if check.is_duality else None)
    )


@WORDS.form(EFFECT, "reroll", "reroll [<die:hope-die/fear-die>]", rolls=True, **_DICE)
def _reroll(call: Call, p: Phrase) -> None:
    """An adversary has neither of those dice, and rerolls all of its own."""
    check, die = call.thing.check, p.word("die")
    if _has_faces(call) and (check.is_duality or not die):
        places = {"hope-die": [0], "fear-die": [1]}.get(die, range(len(check.sides)))
        _tell(call, f"reroll {die}".strip())
        faces = call.each_face(tuple(check.sides[at] for at in places))
        _with_faces(call, dict(zip(places, faces, strict=True)))


@WORDS.form(EFFECT, "swap", "swap dice", **_DICE)
def _swap(call: Call, p: Phrase) -> None:
    if call.thing.check.is_duality and _has_faces(call):
        _tell(call, "swap")
        _with_faces(call, dict(enumerate(reversed(call.thing.check.faces))))


@WORDS.form(EFFECT, "set-face", "turn <die:hope-die/fear-die/d20> to <amount:amount>", **_DICE)
def _set_face(call: Call, p: Phrase) -> None:
    check, die = call.thing.check, p.word("die")
    if check.is_duality != (die == "d20") and _has_faces(call):
        places = {"hope-die": [0], "fear-die": [1]}.get(
            die, [0, 1][: 1 + (check.sides[:2] == (20, 20))]
        )
        face = max(1, min(call.number(p["amount"]), check.sides[places[0]]))
        _tell(call, f"turn {die}", face)
        _with_faces(call, dict.fromkeys(places, face))


@WORDS.form(
    EFFECT, "count-as", "count as <what:with-hope/with-fear/critical/success/failure>", **_DICE
)
def _count_as(call: Call, p: Phrase) -> None:
    check, what = call.thing.check, p.word("what")
    _tell(call, what, None, call.about if what in ("success", "failure") else ())
    if what in ("success", "failure"):
        success = what == "success"
        _each_result(call, lambda r: evolve(r, success=success, critical=r.critical and success))
        if check.tone == CRITICAL and not any(r.critical for r in call.thing.check.results):
            _put(call, tone=HOPE)
    elif what == CRITICAL:
        _put(call, tone=CRITICAL if check.is_duality else None)
        _each_result(call, lambda r: evolve(r, success=True, critical=True), every=True)
    elif check.is_duality and (what == "with-fear" or check.tone != CRITICAL):
        _put(call, tone=FEAR if what == "with-fear" else HOPE)
        _each_result(
            call, lambda r: _judged(call, r, critical=False) if r.critical else r, every=True
        )


@WORDS.form(EFFECT, "withhold", "withhold <what:hope/fear>", **_DICE)
def _withhold(call: Call, p: Phrase) -> None:
    """The roll brings none. It is still a roll with Hope or with Fear."""
    check = call.thing.check
    if check.is_duality:
        _tell(call, f"withhold-{p.word('what')}")
        _put(call, flags=(*check.flags, duality.WITHHELD[p.word("what")]))


@WORDS.form(TEST, "using", "using <this:!this>", "using <name:name>", needs=("attack", "more"))
def _using(scope: Scope, p: Phrase) -> bool:
    """Whether that ability has changed this roll, or this damage, at an earlier moment."""
    return facts.used_flag(p.word("name") or scope.name) in scope.facts


def _aimed_at(call: Call, who: str, like: ev.Result) -> ev.Result:
    """The same dice, held against another. It takes no new die, so the edge stays as it was."""
    needed = checks.mark(call.state, Checked(), who).needed
    sources = tuple(term for term in like.sources if term.kind not in (HIDDEN, VULNERABLE))
    if not like.critical and None in (needed, like.total):
        lacks(call, msg("the roll's total, and what it had to reach"))
    return _judged(call, evolve(like, target=who, needed=needed, sources=sources))


def _fresh(call: Call, named: Sequence[str]) -> list[str]:
    check = call.thing.check
    taken = (check.who, *(result.target for result in check.results))
    aims = check.kind in ("attack", "tag-team")
    return [who for who in named if aims and who not in taken and can_be_attacked(call.state, who)]


@WORDS.form(EFFECT, "extend", "extend [to <who:who>]", aims="target", **_AIM)
def _extend(call: Call, p: Phrase) -> None:
    results = call.thing.check.results
    if fresh := _fresh(call, call.whom(p.get("who"))):
        _tell(call, "extend", None, fresh)
        _put(
            call,
            results=(*results, *(_aimed_at(call, who, results[0]) for who in fresh)),
            flags=(*call.thing.check.flags, *map(facts.extended_flag, fresh)),
        )


def redirect(call: Call, to: Sequence[str]) -> None:
    results = list(call.thing.check.results)
    for who, at in zip(_fresh(call, to), _concerned(call, results), strict=False):
        call.step.emit(ev.Redirected(who, results[at].target or "", call.name))
        results[at] = _aimed_at(call, who, results[at])
    _put(call, results=tuple(results))


@WORDS.form(EFFECT, "reflect", "reflect", **_AIM)
def _reflect(call: Call, p: Phrase) -> None:
    """The attack is held against the one who made it."""
    check, results = call.thing.check, list(call.thing.check.results)
    aims = check.kind == "attack" and all(result.target != check.who for result in results)
    for at in _concerned(call, results)[:1] if aims and check.who in call.state.vitals else ():
        call.step.emit(ev.Redirected(check.who, results[at].target or "", call.name))
        results[at] = _aimed_at(call, check.who, results[at])
    _put(call, results=tuple(results))


def negate(call: Call) -> None:
    _count_as(call, Phrase("count-as", what="failure"))
