"""The sensible policy for Stand fights: each PA goes where it is expected to do the most."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from math import inf
from random import Random
from typing import Any

from attrs import evolve

from engine.abilities import choices, costs
from engine.abilities.passages import Passage
from engine.abilities.scope import Scope
from engine.commands import stand as cmd
from engine.events.stand import Strike
from engine.games.stand import moves
from engine.games.stand.policy.blows import attack_damage, held, hit_damage
from engine.games.stand.policy.trials import Trials, tried
from engine.games.stand.rules import damage, powers, skill_lines
from engine.games.stand.rules.initiative import waiting
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.reactions import can_react
from engine.games.stand.rules.statistics import known, statistic
from engine.kernel.records import Command
from engine.simulation.averages import d20_reaches
from engine.state.stand import COUNTER, DEFENCE, DYING, STANDING, Asked, Combat, Vitals

Choice = tuple[Command, ...]
_INITIATIVE = (cmd.Initiative(),)
#: Of the ways to answer one question.
_MOST_TRIED = 40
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
        self.skills = [skill_lines.passage_of(skill) for skill in sheet.skills]
        self._at_best: dict[str, list[tuple[Passage, float]]] = {}
        self.end, self.passes = _choice(cmd.End, who), _choice(cmd.Pass, who)
        self.block, self.dodge = _choice(cmd.Block, who), _choice(cmd.Dodge, who)

    def _blow(self, state: Combat, foe: str, hits: int) -> Blow:
        """A user's ND is below their Stand's and no DUR guards them, so the user is the target."""
        needed, body = known(state, foe, "nd"), self.who
        best = attack_damage(known(state, body, "attack") - needed, 1, 0)
        if self.stand:
            lead = known(state, self.stand.name, "attack") - needed
            if (theirs := attack_damage(lead, hits, self.power)) >= best:
                body, best = self.stand.name, theirs
        return foe, best, body, _choice(cmd.Attack, body, foe)

    def at_best(self, state: Combat, trials: Trials, foe: str) -> list[tuple[Passage, float]]:
        """Each skill, and the most that it can gain."""
        if foe not in self._at_best:
            who, bodies = self.who, [self.who, *self.allies, *filter(None, [foe])]
            self._at_best[foe] = [
                (k, max(trials.at_best(state, who, cmd.Use(who, k.name, on)) for on in bodies))
                for k in self.skills
            ]
        return self._at_best[foe]

    def hits_at_hand(self, vitals: Vitals) -> int:
        most, ene = self.most, held(vitals, "ene")
        return most if ene >= most else min(most, max(held(vitals, "est"), ene))


class Sensible:
    def __init__(self) -> None:
        self._sheets: object = None
        self._cast: object = None
        self._fighters: dict[str, _Fighter] = {}
        self._trials: Trials

    def choose(self, state: Combat, random: Random) -> Choice:
        if state.sheets is not self._sheets:
            self._read_sheets(state)
        if not state.abilities.book.programs:
            return self._choose(state, self._fighters)
        # An ability may change any number, and may forbid what is chosen.
        who = state.questions[-1].who if state.questions else state.turn
        fighters = {who: _Fighter(state, who)} if who else {}
        last = [cmd.Pass(who) if state.questions else cmd.End(who)] if who else []
        return *self._choose(state, fighters), *last

    def _choose(self, state: Combat, fighters: dict[str, _Fighter]) -> Choice:
        if state.questions:
            asked = state.questions[-1]
            fighter = fighters[asked.who]
            if asked.cause:
                return _answer(state, fighter, asked)
            if asked.kind == DEFENCE:
                assert asked.strike
                return _defend(state, fighter, asked.strike)
            if asked.kind == COUNTER:
                return _counter(state, fighter, asked.target)
            return _attack(state, fighter)[0] or fighter.passes
        who = state.turn
        if who is None or (len(state.order) < len(state.sheets) and waiting(state)):
            return _INITIATIVE
        fighter = fighters[who]
        if state.vitals[who].pa or state.abilities.book.programs:
            return _take_turn(state, fighter, self._trials)
        return fighter.end

    def _read_sheets(self, state: Combat) -> None:
        self._sheets = state.sheets
        # Initiative rewrites every sheet in every run, and changes none of this.
        cast = [(s.name, s.side, s.numbers, s.stand, s.skills) for s in state.sheets.values()]
        if (cast, state.abilities.book) != self._cast:
            self._cast, self._trials = (cast, state.abilities.book), Trials(state)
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


def _take_turn(state: Combat, fighter: _Fighter, trials: Trials) -> Choice:
    who, vitals = fighter.who, state.vitals
    pa = vitals[who].pa
    for ally in fighter.allies if pa else ():
        if vitals[ally].status == DYING:
            return _choice(cmd.Revive, who, ally)
    basic, target, worth = _attack(state, fighter) if pa else (None, "", 0.0)
    with_abilities = state.abilities.book.programs
    if not (fighter.skills or with_abilities):
        return basic or fighter.end
    # One who cannot pay for a hit may still have a skill that is free.
    target = target or next((w for w in fighter.foes if vitals[w].status == STANDING), "")
    ranked = [(worth, basic[0])] if basic else []
    if with_abilities:
        ranked = list(_attacks(state, who, basic[0], worth, trials)) if basic else []
        actions = [*((who, each) for each in fighter.skills), *MACHINE.actions(state, who)]
    else:
        # Most skills lose to the basic attack even at their best, and need no closer look.
        best = fighter.at_best(state, trials, target)
        actions = [
            (who, each)
            for each, gain in best
            if gain > worth and gain > worth * _least_pa(each, vitals[who])
        ]
        if not actions:
            return basic or fighter.end
    for source, passage in actions:
        scope = Scope(MACHINE, state, who, source, passage.name)
        ranked += _uses(state, fighter, scope, passage, target, worth, trials)
    ranked.sort(key=lambda each: -each[0])
    return *(command for gain, command in ranked if gain > 0), *fighter.end


def _least_pa(skill: Passage, own: Vitals) -> int:
    return 1 if own.prepared else powers.PA_BY_GRADE[powers.grade_of(skill)]


def _attacks(
    state: Combat, who: str, basic: Command, worth: float, trials: Trials
) -> Iterator[tuple[float, Command]]:
    """A basic attack that no ability forbids, and the same with each that can be declared."""
    assert isinstance(basic, cmd.Attack)
    if plain := trials.of_action(state, who, basic):
        yield worth, basic
        for name in dict.fromkeys(passage.name for passage in moves.declarable(state, who)):
            command = evolve(basic, using=(name,))
            if found := trials.of_action(state, who, command):
                yield worth + found[0] - plain[0] + worth * (found[1] - plain[1]), command


def _uses(
    state: Combat,
    fighter: _Fighter,
    scope: Scope,
    passage: Passage,
    foe: str,
    pa_worth: float,
    trials: Trials,
) -> Iterator[tuple[float, Command]]:
    """The ways to use an action, each with what it gains for 1 PA."""
    who, own = fighter.who, state.vitals[fighter.who]
    cost = powers.pa_cost(scope, passage)
    can_wait = own.pa and not own.prepared and powers.grade_of(passage) == "medium"
    if not (cost <= own.pa or can_wait) or not costs.can_pay(scope, powers.without_pa(passage)):
        return
    whole = powers.pa_cost(scope, passage, prepared=False)
    for command in _aimed(state, fighter, scope, passage, foe):
        if found := trials.of_action(state, who, command):
            gain = found[0] + max(pa_worth, 1) * (found[1] + whole)
            # What is free and gains anything comes before all else.
            each = gain / cost if cost else gain and gain * inf
            yield each, command if cost <= own.pa else cmd.Prepare(who, passage.name)


def _aimed(
    state: Combat, fighter: _Fighter, scope: Scope, passage: Passage, foe: str
) -> Iterator[cmd.Use]:
    who, vitals = fighter.who, state.vitals
    friends = [each for each in (who, *fighter.allies) if vitals[each].status == STANDING]
    if passage.origin:
        yield from (cmd.Use(who, passage.name, each) for each in (foe, *friends) if each)
        return
    foes = sorted((w for w in fighter.foes if vitals[w].status == STANDING), key=lambda w: w != foe)
    most = passage.aim.number("most", len(vitals)) if passage.aim else 1
    aims: list[list[str]] = [[]]
    if passage.needs_targets or passage.rolls or "for-some" in passage.ops:
        aims += [foes[:most], friends[:most], *([each] for each in (*foes[:3], *friends[:3]))]
    amounts = costs.amounts(scope, passage.costs)
    label = (passage.label,) if passage.label else ()
    words: list[tuple[str, ...]] = [(word,) for word in choices.option_words([passage.body])] or [
        ()
    ]
    for named, word, spend in product(
        dict.fromkeys(map(tuple, aims)), words, {*amounts[:1], *amounts[-1:]} or [None]
    ):
        target = named[0] if named else None
        yield cmd.Use(who, passage.name, target, others=named[1:], spend=spend, picks=label + word)


def _answer(state: Combat, fighter: _Fighter, asked: Asked) -> Choice:
    """Take an ability where that leaves the side better off than declining it."""
    who, price = fighter.who, fighter.pa_worth[fighter.hits_at_hand(state.vitals[fighter.who])]
    offered = (use for offer in moves.uses_asked_about(state, asked) for use in offer.commands())
    worths = {c: tried(state, who, c) for c in (*fighter.passes, *islice(offered, _MOST_TRIED))}
    ranked = {c: found[0] + price * found[1] for c, found in worths.items() if found}
    return *sorted(ranked, key=lambda command: -ranked[command]), *worths


def _defend(state: Combat, fighter: _Fighter, strike: Strike) -> Choice:
    """React where that saves more than the PA would deal, or where the hit may well fell."""
    if strike.total is None or strike.hits is None or strike.formula is None:
        return fighter.passes
    if not can_react(state, fighter.who):
        return fighter.passes
    own = state.vitals[fighter.who]
    threat = strike.hits * hit_damage(strike.formula, strike.mode)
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
    expected = attack_damage(lead, hits, fighter.power)
    paid = payment(own, fighter.most, "ene")
    if paid and expected >= 0.7 * fighter.pa_worth[hits] and can_react(state, fighter.who):
        return _choice(cmd.Counter, fighter.who, *paid)
    return fighter.passes
