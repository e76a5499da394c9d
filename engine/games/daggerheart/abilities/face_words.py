"""What an ability can read from single dice, and do to them."""

from collections.abc import Sequence

from engine.abilities import counters
from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope, UnknownFact, bounded
from engine.abilities.vocabulary import AMOUNT, EFFECT
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities.roll_words import lacks
from engine.games.daggerheart.rules import facts
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.dice import check_dice
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Term

_DICE = {"needs": ("damage-dice",)}
_THE_FACES = msg("the faces of the damage dice")


def _shown(scope: Scope) -> list[int]:
    if scope.facts.get(facts.DAMAGE_FACES, ()) is None:
        message = msg(
            "{name} needs {what}, and the record lacks that.", name=scope.name, what=_THE_FACES
        )
        raise UnknownFact(message, msg("Write the faces as they fell."), _THE_FACES)
    return [int(face) for face in scope.names(facts.DAMAGE_FACES)]


@WORDS.form(AMOUNT, "faces-showing", "faces showing <face:number>", **_DICE)
def _faces_showing(scope: Scope, p: Phrase) -> int:
    return _shown(scope).count(p.number("face"))


@WORDS.form(AMOUNT, "matching-total", "matching-total", **_DICE)
def _matching_total(scope: Scope, p: Phrase) -> int:
    """What the dice that show the same as another come to."""
    faces = _shown(scope)
    return sum(face for face in faces if faces.count(face) > 1)


def _thrown(call: Call) -> ev.Dealt | None:
    dealt: ev.Dealt = call.thing.dealt
    if dealt.amount is None or len(dealt.faces) < len(dealt.sides):
        lacks(call, _THE_FACES)
        return None
    return dealt


def _put_faces(call: Call, dealt: ev.Dealt, faces: Sequence[int]) -> None:
    if tuple(faces) != dealt.faces:
        was = dealt.amount or 0
        left = max(0, bounded(was + sum(faces) - sum(dealt.faces)))
        call.step.emit(ev.DamageRollAltered(call.who, call.name, was, left))
        call.thing = evolve(call.thing, dealt=evolve(dealt, amount=left, faces=tuple(faces)))


@WORDS.form(EFFECT, "turn-faces", "turn faces showing <face:number> to <new:number>", **_DICE)
def _turn_faces(call: Call, p: Phrase) -> None:
    """Even on a die that has no such face."""
    if dealt := _thrown(call):
        old, new = p.number("face"), p.number("new")
        _put_faces(call, dealt, [new if face == old else face for face in dealt.faces])


@WORDS.form(EFFECT, "drop-lowest", "drop-lowest", rolls=True, **_DICE)
def _drop_lowest(call: Call, p: Phrase) -> None:
    """As on a weapon's line: one more of its dice is thrown, and the lowest of them is dropped."""
    formula, dealt = call.thing.arms[0].weapon.formula, _thrown(call)
    if not (formula and dealt):
        return
    if own := [at for at, sides in enumerate(dealt.sides) if sides == formula.sides]:
        faces, lowest = list(dealt.faces), min(own, key=dealt.faces.__getitem__)
        faces[lowest] = max(faces[lowest], *call.each_face((formula.sides,)))
        _put_faces(call, dealt, faces)


@WORDS.form(EFFECT, "discard-faces", "discard faces matching <dice:term>", **_DICE)
def _discard_faces(call: Call, p: Phrase) -> None:
    """Only against the targets that the trigger is about. The others take every die."""
    if not (dealt := _thrown(call)):
        return
    own, was = call.faces(p["dice"]), dealt.amount or 0
    if lost := sum(face for face in dealt.faces if face in own):
        left = max(0, was - lost)
        call.step.emit(ev.DamageRollAltered(call.who, call.name, was, left, call.about))
        less = (Term("more", -lost, who) for who in call.about)
        call.thing = evolve(call.thing, dealt=evolve(dealt, more=(*dealt.more, *less)))


@WORDS.form(EFFECT, "store-best", "store <dice:amount> drop-lowest")
def _store_best(call: Call, p: Phrase) -> None:
    """As on a weapon's line, that is one more die, and then the lowest goes."""
    sides = tuple(n for formula in call.pool(p["dice"]) for n in call.sides(formula))
    thrown = list(call.each_face(sides + sides[-1:]))
    if thrown:
        thrown.remove(min(thrown))
    faces = (*counters.counter(call.state, call.source, call.name).faces, *thrown)
    check_dice(len(faces))
    counters.set_tokens(call, call.step, len(faces), faces)
