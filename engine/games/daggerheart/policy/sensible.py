"""The sensible policy for Daggerheart-compatible fights, for the players and the GM alike.

Its choices are lazy: a later one is worked out only if the rules refuse those before it. So one
whom an ability forbids to act tries to clear the condition, and then gives way to another.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from heapq import nlargest
from itertools import chain
from random import Random

from engine.abilities.passages import Passage
from engine.commands import daggerheart as cmd
from engine.games.daggerheart.policy import repertoire, threats, weighing
from engine.games.daggerheart.policy.answers import answer
from engine.games.daggerheart.policy.efforts import efforts
from engine.games.daggerheart.policy.kits import Kit, attacks, hp_left, kit_of
from engine.games.daggerheart.policy.lines import Line
from engine.games.daggerheart.policy.repertoire import Usable
from engine.games.daggerheart.policy.stakes import FEAR, Stakes
from engine.games.daggerheart.policy.trials import Trials
from engine.games.daggerheart.rules import questions, ranges, spotlight, tag_team
from engine.games.daggerheart.rules.base import is_up
from engine.games.daggerheart.rules.hope import MOST_FEAR
from engine.kernel.freezing import evolve
from engine.kernel.records import Command
from engine.state.daggerheart import ENVIRONMENT, GM, PARTY, STANDING, Combat

_PASS, _INTERRUPT = cmd.GmPass(), cmd.GmInterrupt()
GM_TAKES = cmd.GmTake("looked-to-gm")
_tag_team = lru_cache(maxsize=1024)(cmd.TagTeam)
#: With this much Fear the GM interrupts, since more would soon be lost.
_FEAR_TO_SPARE = MOST_FEAR - 2


def idle_allies(state: Combat) -> list[str]:
    """Each acts once while the players hold the Spotlight."""
    return [
        who
        for who, vitals in state.vitals.items()
        if state.sheets[who].is_ally and vitals.status == STANDING and who not in state.spotlit
    ]


class Sensible:
    def __init__(self) -> None:
        self._sheets: object = None
        self._book: object = None

    def choose(self, state: Combat, random: Random) -> Iterable[Command]:
        if state.sheets is not self._sheets or state.abilities.book is not self._book:
            self._read_sheets(state)
        if state.questions:
            open_now = questions.active(state)
            if state.abilities.book.entries:
                return weighing.reply(Trials(state, self._stakes, random), open_now)
            return answer(state, open_now[0])
        if state.spotlight != GM:
            return self._players_turn(state, random)
        # Fear is kept back for the dearest feature.
        cost = spotlight.fear_for_spotlight(state)
        if cost and state.fear < cost + (self._fear_to_keep(state) if self._fear_kept else 0):
            return (_PASS,)
        return self._gm_turn(state, random)

    def _read_sheets(self, state: Combat) -> None:
        self._sheets, self._book = state.sheets, state.abilities.book
        kits = self._kits = {who: kit_of(state, who) for who in state.sheets}
        self._pcs = [who for who in state.vitals if kits[who].is_pc]
        self._party = [who for who in state.vitals if state.sheets[who].side == PARTY]
        self._adversaries = [who for who in state.vitals if who not in self._party]
        self._stakes = Stakes(state)
        self._has_abilities = bool(state.abilities.book.entries) or any(
            sheet.features for sheet in state.sheets.values()
        )
        self._environments = [
            who
            for who, sheet in state.sheets.items()
            if sheet.kind == ENVIRONMENT and repertoire.has_actions(state, who)
        ]
        self._hope_kept = {who: repertoire.dearest(state, who, "hope") for who in self._pcs}
        dearest = ((who, repertoire.dearest(state, who, "fear")) for who in state.sheets)
        # Most GM turns bring 1 Fear with them, so that much needs no saving.
        self._fear_kept = {who: fear for who, fear in dearest if fear > 1}

    def _players_turn(self, state: Combat, random: Random) -> Iterator[Command]:
        """Whoever has waited longest attacks the foe who is nearest to falling."""
        if state.fear >= _FEAR_TO_SPARE:
            yield _INTERRUPT
        standing = [who for who in self._adversaries if state.vitals[who].status == STANDING]
        foes = sorted(standing, key=partial(hp_left, state))
        for who in idle_allies(state) if len(self._party) > len(self._pcs) else ():
            if state.sheets[who].slow and not state.vitals[who].ready:
                yield cmd.GmSpotlight(who)
            yield from self._act(state, who, foes, self._trials(state, random))
        for who in spotlight.waiting(state):
            if spotlight.has_token(state, who):
                yield from self._act(state, who, foes, self._trials(state, random))
        yield GM_TAKES

    def _gm_turn(self, state: Combat, random: Random) -> Iterator[Command]:
        """The greatest threat acts against any PC, unless another's feature would do more."""
        vitals = state.vitals
        foes = [foe for foe in self._party if vitals[foe].status == STANDING]
        first = int(random.random() * len(foes))
        foes = foes[first:] + foes[:first]
        standing = [who for who in self._adversaries if vitals[who].status == STANDING]
        threat = threats.threats(state, standing + self._environments, foes[0])
        ready = {who: hp for who, hp in threat.items() if spotlight.can_be_spotlighted(state, who)}
        trials = self._trials(state, random, _worth_of_fear(state, threat.values()))
        for who in threats.greatest_first(state, ready, foes):
            if state.sheets[who].slow and not vitals[who].ready:
                yield cmd.GmSpotlight(who)
            rivals = (
                _rival(state, [other for other in ready if other != who], random) if trials else []
            )
            yield from self._act(state, who, foes, trials, rivals)
        yield _PASS

    def _trials(self, state: Combat, random: Random, fear: float = FEAR) -> Trials | None:
        return Trials(state, self._stakes, random, fear) if self._has_abilities else None

    def _fear_to_keep(self, state: Combat) -> int:
        return max([n for who, n in self._fear_kept.items() if is_up(state, who)], default=0)

    def _act(
        self,
        state: Combat,
        who: str,
        foes: Sequence[str],
        trials: Trials | None,
        rivals: Sequence[Usable] = (),
    ) -> Iterator[Command]:
        """An ability, a Tag Team, an attack, or a move. `rivals` are others' abilities."""
        kit = self._kits[who]
        if trials:
            yield from self._ability(trials, kit, foes, rivals)
        for way, foe, path in attacks(state, kit, foes):
            if kit.is_pc and state.vitals[who].hope >= tag_team.COST:
                yield from self._tag_team(state, who, foe)
            line = way.command(foe, path, *self._backing(state, kit) if kit.is_pc else ())
            yield from weighing.altered(trials, line) if trials else (line,)
        yield from efforts(state, who, foes)

    def _ability(
        self, trials: Trials, kit: Kit, foes: Sequence[str], rivals: Sequence[Usable]
    ) -> Iterator[Command]:
        state, who = trials.state, kit.sheet.name
        blows = (way.command(foe, path) for way, foe, path in attacks(state, kit, foes))
        ordinary = chain(blows, efforts(state, who, foes))
        best = weighing.action(trials, [*repertoire.actions(state, who), *rivals], foes, ordinary)
        if best is None:
            return
        passage, line = best[0].passage, best[1]
        if passage.rolls:
            yield from weighing.altered(trials, self._backed(state, kit, line, passage))
        yield line

    def _tag_team(self, state: Combat, who: str, foe: str) -> Iterator[Command]:
        if who not in state.scene.tag_teamed and self._in_place(state, who, foe):
            for partner in spotlight.waiting(state):
                if partner != who and self._in_place(state, partner, foe):
                    yield _tag_team(who, partner, foe)

    def _in_place(self, state: Combat, who: str, foe: str) -> bool:
        way = self._kits[who].first_weapon
        return bool(way and ranges.reaches(state, who, foe, way.reach) and way.hurts(state, foe))

    def _backing(self, state: Combat, kit: Kit, cost: int = 0) -> tuple[str | None, str | None]:
        """The Experience and the helper that spare Hope buys for a PC's roll."""
        who, vitals, experience = kit.sheet.name, state.vitals, None
        if kit.experience and vitals[who].hope > cost + self._hope_to_keep(state, who):
            experience = kit.experience
        for pc in self._pcs:
            own = vitals[pc]
            able = own.hope and pc != who and own.status == STANDING
            if able and own.hope > self._hope_to_keep(state, pc):
                return experience, pc
        return experience, None

    def _backed(self, state: Combat, kit: Kit, line: Line, passage: Passage) -> Line:
        if not kit.is_pc:
            return line
        experience, helper = self._backing(state, kit, repertoire.price(passage, "hope"))
        experiences, helpers = (
            (experience,) if experience else (),
            (cmd.Helper(helper),) if helper else (),
        )
        return evolve(line, experiences=experiences, helpers=helpers)

    def _hope_to_keep(self, state: Combat, who: str) -> int:
        """For the dearest feature, or for a Tag Team."""
        kept = self._hope_kept[who]
        if kept < tag_team.COST and len(self._pcs) > 1 and who not in state.scene.tag_teamed:
            return tag_team.COST
        return kept


def _worth_of_fear(state: Combat, threat: Iterable[float]) -> float:
    """To the GM: the attack of the second greatest threat, which it could buy instead."""
    return FEAR if state.fear >= _FEAR_TO_SPARE else max([FEAR, *nlargest(2, threat)[1:]])


def _rival(state: Combat, others: list[str], random: Random) -> list[Usable]:
    """The actions of any one who has some at hand. To try everyone's would take too long."""
    while others:
        if found := repertoire.actions(state, others.pop(int(random.random() * len(others)))):
            return found
    return []
