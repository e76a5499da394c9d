"""The sensible policy for Stand fights: each PA goes where it is expected to do the most."""

from functools import lru_cache
from random import Random
from typing import Any

from engine.commands import stand as cmd
from engine.events.stand import Strike
from engine.games.stand.policy import forecast
from engine.games.stand.policy.forecast import held
from engine.games.stand.rules import damage, skills
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.reactions import can_react
from engine.games.stand.rules.statistics import known, statistic
from engine.kernel.records import Command
from engine.simulation.averages import d20_reaches
from engine.state.stand import COUNTER, DEFENCE, DYING, STANDING, Combat, Skill, Vitals

Choice = tuple[Command]
_INITIATIVE = (cmd.Initiative(),)
#: The share of the damage that a block stops.
_BLOCKED = 1 - damage.after_block(100, "damage") / 100


@lru_cache(maxsize=4096)
def _choice(kind: type, *fields: Any) -> Choice:
    """Commands are frozen, and a fight repeats the same few."""
    return (kind(*fields),)


def payment(vitals: Vitals, most: int, usual: str) -> tuple[int | None, str | None] | None:
    """The `hits` and `pay` of the longest sequence that can be paid for, if any can."""
    other = "est" if usual == "ene" else "ene"
    at_hand, spare = held(vitals, usual), held(vitals, other)
    if at_hand >= most:
        return None, None
    if spare > at_hand:
        return None if spare >= most else spare, other
    return (at_hand, None) if at_hand else None


#: A foe, the damage expected of the better body against them, and that attack when paid as usual.
Blow = tuple[str, float, str, Choice]


class _Fighter:
    """What follows from the sheets alone, worked out once."""

    def __init__(self, state: Combat, who: str) -> None:
        sheet = state.sheets[who]
        self.who, self.agi, self.stand = who, known(state, who, "agi"), sheet.stand
        self.allies = [w for w, s in state.sheets.items() if s.side == sheet.side and w != who]
        self.foes = [w for w, s in state.sheets.items() if s.side != sheet.side]
        body = sheet.stand.name if sheet.stand else who
        self.speed, self.most = statistic(state, body, "speed").value, known(state, body, "hits")
        self.power = known(state, body, "power") if sheet.stand else 0
        #: By the number of hits that can be paid for.
        self.blows = [
            [self._blow(state, foe, hits) for foe in self.foes if hits]
            for hits in range(self.most + 1)
        ]
        self.pa_worth = [max([b[1] for b in blows], default=0.0) for blows in self.blows]
        self.harms = [
            (skill, {foe: forecast.skill_damage(state, skill, foe) for foe in self.foes})
            for skill in sheet.skills
        ]
        self.heals = [
            skill
            for skill in sheet.skills
            if not skill.formula and any(effect.kind == "gain" for effect in skill.effects)
        ]
        self.end, self.passes = _choice(cmd.End, who), _choice(cmd.Pass, who)
        self.block, self.dodge = _choice(cmd.Block, who), _choice(cmd.Dodge, who)

    def _blow(self, state: Combat, foe: str, hits: int) -> Blow:
        """A user's ND is below their Stand's and no DUR guards them, so the user is the target."""
        needed, body = known(state, foe, "nd"), self.who
        best = forecast.attack_damage(known(state, body, "attack") - needed, 1, 0)
        if self.stand:
            lead = known(state, self.stand.name, "attack") - needed
            if (theirs := forecast.attack_damage(lead, hits, self.power)) >= best:
                body, best = self.stand.name, theirs
        return foe, best, body, _choice(cmd.Attack, body, foe)

    def hits_at_hand(self, vitals: Vitals) -> int:
        most, ene = self.most, held(vitals, "ene")
        return most if ene >= most else min(most, max(held(vitals, "est"), ene))


class Sensible:
    def __init__(self) -> None:
        self._sheets: object = None
        self._cast: object = None
        self._fighters: dict[str, _Fighter] = {}

    def choose(self, state: Combat, random: Random) -> Choice:
        if state.sheets is not self._sheets:
            self._read_sheets(state)
        if state.questions:
            asked = state.questions[-1]
            fighter = self._fighters[asked.who]
            if asked.kind == DEFENCE:
                assert asked.strike
                return _defend(state, fighter, asked.strike)
            if asked.kind == COUNTER:
                return _counter(state, fighter, asked.target)
            return _attack(state, fighter)[0] or fighter.passes
        who = state.turn
        if who is None or (len(state.order) < len(state.sheets) and waiting(state)):
            return _INITIATIVE
        fighter = self._fighters[who]
        return _take_turn(state, fighter) if state.vitals[who].pa else fighter.end

    def _read_sheets(self, state: Combat) -> None:
        self._sheets = state.sheets
        # Initiative rewrites every sheet in every run, and changes none of this.
        cast = [(s.name, s.side, s.numbers, s.stand, s.skills) for s in state.sheets.values()]
        if cast != self._cast:
            self._cast = cast
            self._fighters = {who: _Fighter(state, who) for who in state.sheets}


def _attack(state: Combat, fighter: _Fighter) -> tuple[Choice | None, str, float]:
    """The attack that takes the largest share of a foe's HP, with its target and its damage."""
    vitals = state.vitals
    own = vitals[fighter.who]
    best, most = None, -1.0
    for blow in fighter.blows[fighter.hits_at_hand(own)]:
        foe = vitals[blow[0]]
        if foe.status == STANDING and (share := blow[1] / held(foe, "hp")) > most:
            best, most = blow, share
    if best is None:
        return None, "", 0.0
    target, expected, body, as_usual = best
    if own.est and held(own, "ene") >= fighter.most:
        return as_usual, target, expected
    paid = payment(own, 1, "est") if body == fighter.who else payment(own, fighter.most, "ene")
    return paid and _choice(cmd.Attack, body, target, *paid), target, expected


def _can_pay(own: Vitals, skill: Skill) -> bool:
    return held(own, "est") >= skill.est_halves and held(own, "ene") >= skill.ene_halves


def _take_turn(state: Combat, fighter: _Fighter) -> Choice:
    who, vitals = fighter.who, state.vitals
    for ally in fighter.allies:
        if vitals[ally].status == DYING:
            return _choice(cmd.Revive, who, ally)
    choice, target, worth = _attack(state, fighter)
    own = vitals[who]
    for skill, harm in fighter.harms:
        # One who cannot pay for a hit may still have a skill that is free.
        target = target or next((w for w in fighter.foes if vitals[w].status == STANDING), "")
        if not target or harm[target] <= worth:
            continue
        if not _can_pay(own, skill):
            continue
        cost = skills.pa_cost(state, skill)
        if harm[target] / cost > worth:
            if cost <= own.pa:
                choice, worth = _choice(cmd.Use, who, skill.name, target), harm[target] / cost
            elif skill.grade == "medium" and not own.prepared:
                choice, worth = _choice(cmd.Prepare, who, skill.name), harm[target] / cost
    for skill in fighter.heals:
        cost = skills.pa_cost(state, skill)
        if cost > own.pa or not _can_pay(own, skill):
            continue
        for ally in (who, *fighter.allies):
            relief = forecast.skill_relief(state, skill, ally) / cost
            if vitals[ally].status == STANDING and relief > worth:
                choice, worth = _choice(cmd.Use, who, skill.name, ally), relief
    return choice or fighter.end


def _defend(state: Combat, fighter: _Fighter, strike: Strike) -> Choice:
    """React where that saves more than the PA would deal, or where the hit may well fell."""
    if strike.total is None or strike.hits is None or strike.formula is None:
        return fighter.passes
    if not can_react(state, fighter.who):
        return fighter.passes
    own = state.vitals[fighter.who]
    threat = strike.hits * forecast.hit_damage(strike.formula, strike.mode)
    threat += strike.power_bonus or 0
    if strike.target != fighter.who:
        threat -= held(own, "dur")
    choice, saved = fighter.dodge, d20_reaches(strike.total - fighter.agi)
    if fighter.speed is not None:
        blocked = _BLOCKED * d20_reaches(strike.total - fighter.speed)
        if blocked > saved:
            choice, saved = fighter.block, blocked
    price = 0.0 if threat >= 0.8 * held(own, "hp") else fighter.pa_worth[fighter.hits_at_hand(own)]
    return choice if threat * saved > price else fighter.passes


def _counter(state: Combat, fighter: _Fighter, target: str) -> Choice:
    """Counter where that is about as good as the attack which its PA would buy later."""
    stand, own = fighter.stand, state.vitals[fighter.who]
    foe = state.vitals[state.bodies[target]]
    hits = fighter.hits_at_hand(own)
    if not (stand and hits and foe.status == STANDING) or fighter.speed is None:
        return fighter.passes
    lead = fighter.speed - known(state, target, "nd")
    expected = forecast.attack_damage(lead, hits, fighter.power)
    paid = payment(own, fighter.most, "ene")
    if paid and expected >= 0.7 * fighter.pa_worth[hits] and can_react(state, fighter.who):
        return _choice(cmd.Counter, fighter.who, *paid)
    return fighter.passes
