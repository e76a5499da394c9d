"""From the HP that damage calls for to the HP that is marked: abilities, and Armor Slots."""

from collections.abc import Iterator, Sequence

from engine.abilities import replacements, standing
from engine.abilities.hooks import Happening, Watcher
from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import facts, holds, marks, questions
from engine.games.daggerheart.rules.base import OpenStep, decides
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WOULD_MARK, WOULD_WOUND
from engine.games.daggerheart.rules.slots import free_slots
from engine.games.daggerheart.rules.statistics import hp_left, statistic
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.state.daggerheart import ARMOR, PC, STANDING

RULE = "dh.armor"
#: In a step's notes, with the index of an event: the damage that it comes from.
FROM = "from"


def wound(step: OpenStep, blow: ev.Blow, hp: int | None, rule: str) -> None:
    """Damage calls for `hp`. Abilities may change that, and a PC is asked about armor."""
    who = blow.who
    if hp != 0 and (step.state.sheets[who].kind != PC or step.state.vitals[who].status == STANDING):
        holds.reach(step, WOULD_MARK, ev.Wound(blow, hp, hp, rule=rule))


def _views(step: OpenStep, wound: ev.Wound) -> Iterator[Happening]:
    """Its severity is what the thresholds gave, whatever has been taken off since."""
    blow, hp = wound.blow, wound.hp
    if hp is not None and (hp or wound.armored):
        left = hp_left(step.state, blow.who)
        known = {
            **facts.of_blow(step.state, blow),
            **facts.of_severity(wound.called_for or 0),
            "marked": hp,
            "armored": bool(wound.armored),
            "falling": left is not None and hp >= left,
        }
        if blow.source:
            yield Happening(WOULD_WOUND, blow.source, blow.who, known)
        yield Happening(WOULD_MARK, blow.who, blow.source, known)


def _choosing(step: OpenStep, wound: ev.Wound, done: Sequence[str]) -> list[Watcher]:
    return replacements.choosing(MACHINE, step, _views(step, wound), done) if wound.hp else []


def _asks(step: OpenStep, wound: ev.Wound | None, hold: ev.Hold | None = None) -> bool:
    assert wound
    b = wound.blow
    asks = wound.armored is None and wound.hp != 0 and step.state.sheets[b.who].kind == PC
    if asks:
        step.emit(
            ev.ArmorOffered(b.who, b.source, wound.hp, b.direct, b.types, b.name, b.kind, hold=hold)
        )
    return asks


def _mark(step: OpenStep, wound: ev.Wound) -> None:
    blow = wound.blow
    if not _asks(step, wound) and wound.hp is not None:
        step.notes[FROM, len(step.events)] = blow
        marks.mark_hp(step, blow.who, wound.hp, wound.rule, blow.source)


holds.stage(
    "wound",
    (WOULD_MARK, WOULD_WOUND),
    _views,
    _mark,
    _choosing,
    lambda step, hold: _asks(step, hold.wound, hold),
)


def _wound_of(offer: ev.ArmorOffered) -> ev.Wound:
    if offer.hold and offer.hold.wound:
        return offer.hold.wound
    blow = ev.Blow(offer.who, offer.source, None, offer.types, offer.direct, offer.name, offer.kind)
    return ev.Wound(blow, offer.hp, offer.hp)


@decides(cmd.Armor)
def armor(step: OpenStep, c: cmd.Armor) -> None:
    offer = questions.answer(step, c.actor, "armor", ARMOR, ev.ArmorOffered)
    standing.check_free_to(MACHINE, step, c.actor, "mark-armor")
    if offer.direct:
        raise Refused("dh.direct", msg("This damage is direct, and Armor Slots do not reduce it."))
    check_within("armor", c.slots, 1, rule=RULE)
    if (free := free_slots(step.state, c.actor)) < c.slots:
        raise Refused(
            RULE,
            msg(
                "{who} has {marked} of {score} Armor Slots marked, so {free} {free:is|are} free.",
                who=c.actor,
                marked=step.state.vitals[c.actor].armor_marked,
                score=statistic(step.state, c.actor, "armor").shown,
                free=free,
            ),
            about=(c.actor, "armor-marked"),
        )
    if offer.hp is not None and c.slots > offer.hp:
        message = msg(
            "The damage calls for {hp} HP, so no more slots than that are marked.", hp=offer.hp
        )
        raise Refused(RULE, message)
    most = 1 + _wound_of(offer).blow.slots
    if c.slots > most and step.option("armor-per-hit") == "1":
        raise Refused(
            RULE,
            msg("One Armor Slot is marked for each damage taken, not {n}.", n=c.slots)
            if most == 1
            else msg(
                "At most {most} Armor Slots count against this, not {n}.", most=most, n=c.slots
            ),
            msg("A table that allows several can write: option armor-per-hit any"),
        )
    step.emit(ev.ArmorMarked(c.actor, c.slots, c.slots))
    suffer(step, offer, c.slots)


def suffer(step: OpenStep, offer: ev.ArmorOffered, prevented: int = 0) -> None:
    hp = None if offer.hp is None else offer.hp - prevented
    left = evolve(_wound_of(offer), hp=hp, armored=prevented, rule="dh.thresholds")
    holds.reach(step, WOULD_MARK, left, offer.hold.done if offer.hold else ())
