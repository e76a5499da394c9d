"""The events of a step, as the things that triggers wait for."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import trigger_tests
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.thresholds import HP_BY_SEVERITY
from engine.kernel.records import Event
from engine.state.daggerheart import FEAR

Harm = ev.DamageTaken | ev.ArmorOffered


class Happening(NamedTuple):
    when: str
    #: Whom it happened to, or the countdown's name.
    subject: str
    #: The other creatures in it, each with what is known of their part.
    others: Sequence[tuple[str | None, Collection[str]]] = ((None, ()),)
    hp: int = 0


def _severity(hp: int) -> set[str]:
    """Severe damage is Major too. Minor damage is that and no more."""
    return {"minor"} if hp == 1 else {s for s in ("major", "severe") if hp >= HP_BY_SEVERITY[s]}


def of_action_roll(rollers: Sequence[str], tone: str | None, success: bool) -> Iterator[Happening]:
    for who in rollers:
        yield Happening("acts", who)
        if tone:
            yield Happening("rolls-fear" if tone == FEAR else "rolls-hope", who)
        if not success:
            yield Happening("fails", who, [(None, (tone,) if tone else ())])


def of_attack(step: OpenStep, who: str, outcomes: list[tuple[str, bool]]) -> Iterator[Happening]:
    triggers = step.state.scene.triggers
    if "hits" in triggers:
        hit = [target for target, success in outcomes if success]
        yield Happening("hits", who, [(t, trigger_tests.attack_facts(step, who, t)) for t in hit])
    for target, success in outcomes:
        if (when := "struck" if success else "missed") in triggers:
            yield Happening(when, target, [(who, trigger_tests.attack_facts(step, who, target))])


def of_damage(e: ev.DamageTaken) -> Iterator[Happening]:
    if e.amount != 0:
        facts = trigger_tests.damage_facts(e.kind, e.types) | _severity(e.hp or 0)
        yield Happening("damaged", e.who, [(e.source, facts)])


def of_wound(e: ev.HPMarked, harm: Harm | None) -> Iterator[Happening]:
    facts = _severity(e.amount + e.excess)
    if harm:
        facts |= trigger_tests.damage_facts(harm.kind, harm.types)
    yield Happening("wounded", e.who, [(e.source, facts)], e.amount)
    if e.source and e.source != e.who:
        yield Happening("wounds", e.source, [(e.who, facts)], e.amount)


def of_defeat(who: str, earlier: Sequence[Event]) -> Iterator[Happening]:
    wounds = [e for e in earlier if isinstance(e, ev.HPMarked) and e.who == who]
    yield Happening("defeated", who, [(wounds[-1].source if wounds else None, ())])
