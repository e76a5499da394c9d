"""How much better off the party is in one state than in another, counted in HP.

It reads states, and never what an ability does. The adversaries gain what the party loses.
"""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from engine.abilities import standing
from engine.abilities.passages import Ability
from engine.games.daggerheart.policy.kits import hp_left
from engine.games.daggerheart.policy.prowess import prowess
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.marks import free_stress
from engine.games.daggerheart.rules.slots import free_slots
from engine.games.daggerheart.rules.spotlight import can_be_spotlighted
from engine.games.daggerheart.rules.statistics import known
from engine.kernel.names import fold
from engine.state.daggerheart import (
    GM,
    HIDDEN,
    PARTY,
    PC,
    RESTRAINED,
    STANDING,
    VULNERABLE,
    Combat,
    Sheet,
)

#: To stand is worth this beside the HP, or half of the HP slots if that is less.
_STANDING = 3.0
#: A slot saves 1 HP, but not against everything, and it may be left over at the end.
_ARMOR = 0.6
#: An adversary's Stress pays for nothing but its features, and it need not last the day.
_PC_STRESS, _STRESS = 0.3, 0.15
#: A PC's last free Stress slots count twice: they pay for a defence, and keep Vulnerable off.
_LAST_STRESS = 2
_HOPE, _SPOTLIGHT, _TOKEN, _USE = 0.3, 0.7, 0.2, 0.05
#: Unless the GM knows of a better use for it.
FEAR = 0.5
_STANDARD = {HIDDEN: 0.5, RESTRAINED: -0.4, VULNERABLE: -0.6}
#: Of a condition that some ability reads, and of having any act forbidden.
_CONDITION, _FORBIDDEN = 0.8, 1.0
#: The least share of their worth that conditions leave someone, so that a defeat is still better.
_HINDERED = 0.4
_MOST_STACKS, _MOST_TOKENS = 3, 12
#: Of a countdown that is about to run out.
_COUNTDOWN = 2.0
#: The summoned count for this share, and for nothing in a crowd, which has no more spotlights.
_SUMMONED, _CROWD = 0.5, 40
#: Nor do they once their kind has brought this many HP for each PC. A GM lets a fight end.
_REINFORCEMENTS = 3


def sign(state: Combat, who: str) -> int:
    return 1 if state.sheets[who].side == PARTY else -1


def _names_read(ability: Ability) -> Iterator[str]:
    """The conditions and countdowns that it gives rules, or that its tests ask about."""
    tests = (part for p in ability.passages for part in (p.test, p.aim) if part)
    for phrase in (each for whole in (ability.whole, *tests) for each in whole.walk()):
        if phrase.op in ("has", "while", "with"):
            yield fold(phrase.word("condition") or phrase.word("name"))


class Stakes:
    """For as long as the sheets and abilities stay as they are."""

    def __init__(self, state: Combat) -> None:
        #: A condition or a countdown is taken to serve the sides whose abilities read it.
        self._serves: dict[str, set[int]] = {}
        for who in state.sheets:
            for ability in MACHINE.abilities(state, who):
                for name in _names_read(ability):
                    self._serves.setdefault(name, set()).add(sign(state, who))

    def gain(self, before: Combat, after: Combat, fear: float) -> float:
        """`fear` is what 1 Fear is worth."""
        gain = self._of_the_fight(after, fear) - self._of_the_fight(before, fear)
        for who, vitals in after.vitals.items():
            if who not in before.vitals:
                if _is_wanted(before, after.sheets[who]):
                    gain += _SUMMONED * self._of_creature(after, who)
            elif vitals is not before.vitals[who]:
                gain += self._of_creature(after, who) - self._of_creature(before, who)
                gain += _in_prowess(before, after, who)
        return gain

    def _of_creature(self, state: Combat, who: str) -> float:
        vitals, side = state.vitals[who], sign(state, who)
        if vitals.status != STANDING:
            return 0.0
        left, stress = hp_left(state, who), free_stress(state, who) or 0
        worth = left + min(_STANDING, (left + vitals.hp_marked) / 2)
        if state.sheets[who].kind == PC:
            worth += _PC_STRESS * (stress + min(stress, _LAST_STRESS))
            worth += _ARMOR * free_slots(state, who) + _HOPE * vitals.hope
        else:
            worth += _STRESS * stress
        if vitals.conditions or vitals.strained:
            worth = max(worth + self._of_conditions(state, who), _HINDERED * worth)
        return side * worth

    def _of_conditions(self, state: Combat, who: str) -> float:
        """To the one who has them."""
        vitals, side = state.vitals[who], sign(state, who)
        worth = sum(value for name, value in _STANDARD.items() if vitals.has(name))
        givers = {held.name: held.source for held in vitals.conditions}
        for name, stacks in Counter(held.name for held in vitals.conditions).items():
            if name not in _STANDARD and (serves := self._serves.get(fold(name))):
                giver = givers[name]
                helps = serves == {side} or (
                    side in serves and giver is not None and sign(state, giver) == side
                )
                share = _turns(state, who) if helps else -1
                worth += _CONDITION * share * min(stacks, _MOST_STACKS)
        return worth - _FORBIDDEN * bool(standing.sure(MACHINE, state, who, "cannot"))

    def _of_the_fight(self, state: Combat, fear: float) -> float:
        worth = -fear * state.fear
        if state.spotlight == GM:
            worth -= _SPOTLIGHT + max(_SPOTLIGHT, fear) * _free_spotlights(state)
        for (who, _), counter in state.abilities.counters.items():
            worth += sign(state, who) * _TOKEN * min(counter.count, _MOST_TOKENS)
        for (who, _), used in state.abilities.uses.items():
            worth -= sign(state, who) * _USE * used
        for name, countdown in state.scene.countdowns.items():
            if countdown.ticks and not countdown.idle:
                nearness = (1 + 1 / countdown.ticks) / 2
                worth += sum(self._serves.get(fold(name), ())) * _COUNTDOWN * nearness
        return worth


def _is_wanted(state: Combat, summoned: Sheet) -> bool:
    sheets = [state.sheets[who] for who in state.vitals]
    kin = (sheet.name for sheet in sheets if sheet.weapons == summoned.weapons)
    most = _REINFORCEMENTS * sum(sheet.kind == PC for sheet in sheets)
    return len(sheets) < _CROWD and sum(known(state, who, "hp") for who in kin) < most


def _turns(state: Combat, who: str) -> float:
    """Adversaries share their spotlights, so in a crowd a boon comes to less."""
    if sign(state, who) > 0:
        return 1
    crowd = sum(v.status == STANDING and sign(state, w) < 0 for w, v in state.vitals.items())
    return 1 / sqrt(crowd)


def _in_prowess(before: Combat, after: Combat, who: str) -> float:
    """A form or a stance changes how well a PC fights from then on."""
    was, now = before.vitals[who], after.vitals[who]
    if was.conditions == now.conditions or after.sheets[who].kind != PC:
        return 0.0
    changed = set(was.conditions) ^ set(now.conditions)
    if not was.status == STANDING == now.status or all(c.name in _STANDARD for c in changed):
        return 0.0
    return prowess(after, who) - prowess(before, who)


def _free_spotlights(state: Combat) -> int:
    """As many as there is someone to take."""
    if not state.scene.free_spotlights:
        return 0
    idle = sum(
        vitals.status == STANDING and sign(state, who) < 0 and can_be_spotlighted(state, who)
        for who, vitals in state.vitals.items()
    )
    return min(state.scene.free_spotlights, idle)
