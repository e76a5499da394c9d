"""Sentences for characters, Stands and skills as they join or are amended."""

from collections.abc import Iterator

from engine.events import stand as ev
from engine.games.stand.rules.statistics import statistic
from engine.games.stand.story.words import LABELS, in_points, shown, tells
from engine.kernel.messages import Keyword, joined, msg, to_type
from engine.kernel.records import Event
from engine.narration.phrases import (
    Typed,
    sentences,
    with_abilities,
)
from engine.reducers.stand import reduces
from engine.state.stand import Combat, points


def _attack_bonus(bonus: int | None) -> object:
    return joined([", ", LABELS["attack"], f" {bonus:+}"], "") if bonus else ""


def _rank(rank: str | None, bonus: int | None) -> str | None:
    return rank if bonus is None else f"{rank} {bonus:+}"


def _gauge(label: str, value: int | None, most: int | None) -> object:
    if value is None:
        return None
    spell = in_points if label in ("EST", "ENE") else shown
    return joined([label, msg("{value} of {most}", value=spell(value), most=spell(most))], " ")


def _fact(label: object, value: object) -> object:
    return None if value is None else joined([label, value], " ")


def _attack_fact(bonus: int | None) -> object:
    return _fact(LABELS["attack"], None if bonus is None else f"{bonus:+}")


def _character_facts(e: ev.CharacterJoined | ev.CharacterAmended) -> list[object]:
    facts = [
        _gauge("HP", e.hp, e.hp_max),
        _fact(LABELS["agi"], e.agi),
        _gauge("EST", e.est_halves, e.est_max_halves),
        _gauge("ENE", e.ene_halves, e.ene_max_halves),
        _attack_fact(e.attack),
    ]
    return list(filter(None, facts))


def _stand_facts(e: ev.StandManifested | ev.StandAmended) -> list[object]:
    power = f"{e.power} +?" if e.power and e.power_bonus is None else _rank(e.power, e.power_bonus)
    facts = [
        _fact(msg("Power"), power),
        _fact(LABELS["speed"], _rank(e.speed, e.speed_bonus)),
        _gauge("DUR", e.dur, e.dur_max),
        _attack_fact(e.attack),
    ]
    return list(filter(None, facts))


def _partly(opening: object, facts: list[object]) -> object:
    if not facts:
        return sentences(opening, msg("No number is known."))
    return sentences(opening, msg("All that is known: {facts}.", facts=joined(facts)))


def joins(e: ev.CharacterJoined) -> object:
    if e.side is None:
        return msg("{who} joins the fight, on a side that is unknown.", who=e.who)
    return msg("{who} joins the side {side}.", who=e.who, side=e.side)


@tells(ev.CharacterJoined)
def character_joined(e: ev.CharacterJoined, _: Combat) -> object:
    if None in (e.side, e.hp, e.agi, e.est_halves, e.ene_halves):
        return _partly(joins(e), _character_facts(e))
    return msg(
        "{who} joins the side {side}: HP {hp} of {hp_max}, AGI {agi}, EST {est}, ENE {ene}{more}.",
        more=_attack_bonus(e.attack),
        who=e.who,
        side=e.side,
        hp=e.hp,
        hp_max=e.hp_max,
        agi=e.agi,
        est=in_points(e.est_halves),
        ene=in_points(e.ene_halves),
    )


@tells(ev.StandManifested)
def stand_manifested(e: ev.StandManifested, _: Combat) -> object:
    if None in (e.power, e.speed, e.dur):
        return _partly(msg("{who}'s Stand is {name}.", who=e.who, name=e.name), _stand_facts(e))
    return msg(
        "{who}'s Stand is {name}: Power {power} {bonus:+}, Speed {speed}, DUR {dur}{more}.",
        more=_attack_bonus(e.attack),
        who=e.who,
        name=e.name,
        power=e.power,
        bonus=e.power_bonus,
        dur=e.dur,
        speed=_rank(e.speed, e.speed_bonus),
    )


def _amended(state: Combat, body: str, facts: list[object], **given: int | None) -> object:
    who = state.bodies[body]
    before = (
        (getattr(state.vitals[who], name), name) for name, new in given.items() if new is not None
    )
    worn = any(v is None or v != statistic(state, who, f"{name}-max").value for v, name in before)
    return sentences(
        msg("From here on, {who} has {facts}.", who=body, facts=joined(facts)),
        worn and msg("Any earlier losses are not taken off that."),
    )


@tells(ev.CharacterAmended)
def character_amended(e: ev.CharacterAmended, state: Combat) -> object:
    facts = list(filter(None, [_fact(msg("side"), e.side), *_character_facts(e)]))
    return sentences(
        _amended(state, e.who, facts, hp=e.hp, est=e.est_halves, ene=e.ene_halves),
        *_in_play(e, state, e.who, agi=e.agi, attack=e.attack),
    )


@tells(ev.StandAmended)
def stand_amended(e: ev.StandAmended, state: Combat) -> object:
    return sentences(
        _amended(state, e.name, _stand_facts(e), dur=e.dur),
        *_in_play(e, state, e.name, power=e.power_bonus, speed=e.speed_bonus, attack=e.attack),
    )


def _in_play(e: Event, before: Combat, body: str, **given: int | None) -> Iterator[object]:
    state = reduces[type(e)](before, e)
    for name in (name for name, value in given.items() if value is not None):
        yield with_abilities(LABELS.get(name) or msg("Power"), statistic(state, body, name))


@tells(ev.SkillAmended)
def skill_amended(e: ev.SkillAmended, _: Combat) -> object:
    return msg(
        "From here on, {who}'s skill {name} is: {facts}.",
        who=e.who,
        name=e.name,
        facts=_skill_facts(e),
    )


@tells(ev.SkillLearned)
def skill_learned(e: ev.SkillLearned, _: Combat) -> object:
    return msg(
        "{who} has the skill {name} ({facts}).", who=e.who, name=e.name, facts=_skill_facts(e)
    )


def _skill_facts(e: ev.SkillLearned | ev.SkillAmended) -> object:
    costs = [
        joined([name, points(halves)], " ")
        for name, halves in (("EST", e.est_halves), ("ENE", e.ene_halves))
        if halves
    ]
    effects = [to_type(Typed(effect)) for effect in e.effects]
    return joined([Keyword(e.grade), *costs, *filter(None, [e.formula]), *effects])
