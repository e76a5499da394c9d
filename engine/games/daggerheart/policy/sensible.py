"""The sensible policy for Daggerheart-compatible fights, for the players and the GM alike."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import islice
from random import Random

from engine.commands import daggerheart as cmd
from engine.games.daggerheart import paths
from engine.games.daggerheart.paths import Path
from engine.games.daggerheart.policy.answers import answer, is_immune
from engine.games.daggerheart.policy.efforts import efforts
from engine.games.daggerheart.policy.kits import Kit, Way, can_pay, hp_left, kit_of
from engine.games.daggerheart.policy.worth import worth
from engine.games.daggerheart.rules import (
    questions,
    ranges,
    spotlight,
    tag_team,
)
from engine.games.daggerheart.rules.base import is_up
from engine.games.daggerheart.rules.hope import MOST_FEAR
from engine.kernel.records import Command
from engine.state.daggerheart import ENVIRONMENT, GM, PARTY, STANDING, UNCONSCIOUS, Combat

_PASS, _INTERRUPT = (cmd.GmPass(),), cmd.GmInterrupt()
GM_TAKES = cmd.GmTake("looked-to-gm")
_tag_team = lru_cache(maxsize=1024)(cmd.TagTeam)
#: With this much Fear the GM interrupts, since more would soon be lost.
_FEAR_TO_SPARE = MOST_FEAR - 2

Plan = tuple[Way, tuple[str, ...], Path]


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
        self._kits: dict[str, Kit] = {}

    def choose(self, state: Combat, random: Random) -> Sequence[Command]:
        if state.questions:
            return answer(state, questions.active(state)[0])
        if state.sheets is not self._sheets:
            self._read_sheets(state)
        if state.spotlight == GM:
            return self._gm_turn(state, random)
        return self._players_turn(state, random)

    def _read_sheets(self, state: Combat) -> None:
        self._sheets = state.sheets
        kits = self._kits = {who: kit_of(state, who) for who in state.sheets}
        self._pcs = [who for who in state.vitals if kits[who].is_pc]
        self._party = [who for who in state.vitals if state.sheets[who].side == PARTY]
        self._adversaries = [who for who in state.vitals if who not in self._party]
        self._environments = [
            who for who, kit in kits.items() if kit.sheet.kind == ENVIRONMENT and kit.features
        ]
        self._fear_users = [who for who, kit in kits.items() if kit.fear_kept]
        self._alters = any(kit.alterations for kit in kits.values())

    def _players_turn(self, state: Combat, random: Random) -> list[Command]:
        """Whoever has waited longest attacks the foe who is nearest to falling."""
        if state.fear >= _FEAR_TO_SPARE:
            return [_INTERRUPT]
        standing = [who for who in self._adversaries if state.vitals[who].status == STANDING]
        foes = sorted(standing, key=partial(hp_left, state))
        for who in idle_allies(state) if len(self._party) > len(self._pcs) else ():
            if state.sheets[who].slow and not state.vitals[who].ready:
                return [cmd.GmSpotlight(who)]
            if choices := self._act(state, who, foes, random, 0):
                return [*choices, cmd.GmSpotlight(who)]
        for who in spotlight.waiting(state):
            if spotlight.has_token(state, who):
                return self._act(state, who, foes, random, 0)
        return [GM_TAKES]

    def _gm_turn(self, state: Combat, random: Random) -> Sequence[Command]:
        """Anyone may be spotlighted, against any PC. Fear is kept back for the dearest feature."""
        vitals, cost = state.vitals, spotlight.fear_for_spotlight(state)
        if cost and state.fear < cost + (self._fear_kept(state) if self._fear_users else 0):
            return _PASS
        actors = [who for who in self._adversaries if vitals[who].status == STANDING]
        actors += self._environments
        while actors:
            who = actors.pop(int(random.random() * len(actors)))
            if not spotlight.can_be_spotlighted(state, who):
                continue
            if state.sheets[who].slow and not vitals[who].ready:
                return [cmd.GmSpotlight(who)]
            foes = [foe for foe in self._party if vitals[foe].status == STANDING]
            first = int(random.random() * len(foes))
            if choices := self._act(state, who, foes[first:] + foes[:first], random, cost):
                choices += _PASS
                return choices
        return _PASS

    def _fear_kept(self, state: Combat) -> int:
        users = [who for who in self._fear_users if is_up(state, who)]
        return max([self._kits[who].fear_kept for who in users], default=0)

    def _act(
        self, state: Combat, who: str, foes: Sequence[str], random: Random, fear: int
    ) -> list[Command]:
        """A feature, a Tag Team, an attack, or a move. `fear` is the cost of the spotlight."""
        kit, choices = self._kits[who], []
        plain = _plain_attack(state, who, kit, foes)
        if kit.features and (plan := self._feature(state, kit, foes, random, fear, bool(plain))):
            choices = self._carry_out(state, kit, plan)
        if plain is None:
            return [*choices, *islice(efforts(state, who, foes), 1)]
        if kit.is_pc and state.vitals[who].hope >= tag_team.COST:
            choices += self._tag_team(state, kit, plain[1][0])
        return choices + self._carry_out(state, kit, plain)

    def _feature(
        self, state: Combat, kit: Kit, foes: Sequence[str], random: Random, fear: int, armed: bool
    ) -> Plan | None:
        """The best feature, if it beats an attack. Some chance in it keeps the play varied."""
        who = kit.sheet.name
        friends = [
            friend
            for friend in (self._party if kit.sheet.side == PARTY else self._adversaries)
            if state.vitals[friend].status in (STANDING, UNCONSCIOUS)
        ]
        best, most = None, float(armed)
        for way in kit.features:
            feature = way.feature
            assert feature
            if state.fear < fear + feature.fear or not can_pay(state, who, feature):
                continue
            luck = 0.5 + random.random()
            firsts = [*foes, *friends] if way.tends else foes
            for first in firsts if way.needs_targets else [who]:
                path = paths.path_to(state, who, first, way.reach) if first != who else False
                if path is None or (way.needs_targets and not way.may_aim_at(state, who, first)):
                    continue
                targets = way.aimed_at(state, who, first)
                if (good := luck * worth(state, who, feature, targets, kit.blow)) > most:
                    best, most = (way, targets, path), good
        return best

    def _tag_team(self, state: Combat, kit: Kit, foe: str) -> list[Command]:
        who = kit.sheet.name
        if who not in state.scene.tag_teamed and self._in_place(state, who, foe):
            for partner in spotlight.waiting(state):
                if partner != who and self._in_place(state, partner, foe):
                    return [_tag_team(who, partner, foe)]
        return []

    def _in_place(self, state: Combat, who: str, foe: str) -> bool:
        way = self._kits[who].first_weapon
        return (
            way is not None
            and ranges.reaches(state, who, foe, way.reach)
            and not is_immune(state, foe, way)
        )

    def _carry_out(self, state: Combat, kit: Kit, plan: Plan) -> list[Command]:
        way, targets, path = plan
        who, experience, helper = kit.sheet.name, None, None
        if kit.is_pc and way.weapon:
            cost, vitals = way.feature.hope if way.feature else 0, state.vitals
            if kit.experience and vitals[who].hope > cost + self._hope_kept(state, who):
                experience = kit.experience
            for pc in self._pcs:
                own = vitals[pc]
                able = own.hope and pc != who and own.status == STANDING
                if able and own.hope > self._hope_kept(state, pc):
                    helper = pc
                    break
        plain = way.command(who, targets, path, experience, helper)
        if not (self._alters and way.weapon and (names := _alterations(state, who, way, targets))):
            return [plain]
        # Whether one applies can hang on the roll, so the rules are left to say.
        tries = dict.fromkeys([names, *[(name,) for name in names]])
        return [*(way.command(who, targets, path, experience, helper, u) for u in tries), plain]

    def _hope_kept(self, state: Combat, who: str) -> int:
        """For the dearest feature, or for a Tag Team."""
        kept = self._kits[who].hope_kept
        if kept < tag_team.COST and len(self._pcs) > 1 and who not in state.scene.tag_teamed:
            return tag_team.COST
        return kept


def _alterations(state: Combat, who: str, way: Way, targets: Sequence[str]) -> tuple[str, ...]:
    """Anyone's features that would have to be named on this attack's line, and can be paid for."""
    names = (
        feature.name
        for owner in (who, *targets, *state.sheets)
        for feature in kit_of(state, owner).alterations
        if can_pay(state, owner, feature)
    )
    return tuple(dict.fromkeys(names))


def _plain_attack(state: Combat, who: str, kit: Kit, foes: Sequence[str]) -> Plan | None:
    """On the first foe whom a weapon can reach and hurt."""
    for foe in foes:
        for way in kit.weapons:
            path = paths.path_to(state, who, foe, way.reach)
            if path is not None and not is_immune(state, foe, way):
                return way, (foe,), path
    return None
