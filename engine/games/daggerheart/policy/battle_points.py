"""What an encounter costs by the SRD's rule for building one, and what the party can afford."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from engine.games.daggerheart.rules.rests import tier
from engine.games.daggerheart.rules.statistics import known
from engine.kernel.messages import Message, all_of, msg
from engine.simulation.tactics import Finding
from engine.state.daggerheart import PARTY, STANDING, Combat

#: Minions cost 1 for each group that is as large as the party.
_COSTS = {
    **dict.fromkeys(("social", "support"), 1),
    **dict.fromkeys(("horde", "ranged", "skulk", "standard"), 2),
    "leader": 3,
    "bruiser": 4,
    "solo": 5,
}
_HEAVY = ("bruiser", "horde", "leader", "solo")
_EASY, _HARD = -1, 2


def _spent(roles: Counter[str], pcs: int) -> int:
    return ceil(roles["minion"] / pcs) + sum(cost * roles[role] for role, cost in _COSTS.items())


def _budget(roles: Counter[str], pcs: int, has_lower_tier: bool) -> int:
    is_light = not any(roles[role] for role in _HEAVY)
    return 3 * pcs + 2 - 2 * (roles["solo"] > 1) + has_lower_tier + is_light


def battle_points(state: Combat) -> Iterator[Finding]:
    """Of those who stand. The party's tier is that of its highest level."""
    if not (pcs := state.pcs(STANDING)):
        return
    own_tier = tier(max(known(state, who, "level") for who in pcs))
    standing = (state.sheets[who] for who, v in state.vitals.items() if v.status == STANDING)
    foes = [sheet for sheet in standing if sheet.side != PARTY]
    roles = Counter(sheet.role for sheet in foes if sheet.role)
    unknown = [sheet.name for sheet in foes if not sheet.role]
    spent = _spent(roles, len(pcs))
    budget = _budget(roles, len(pcs), any(s.tier and s.tier < own_tier for s in foes))
    untold = [sheet.name for sheet in foes if not sheet.tier]
    above = [sheet.name for sheet in foes if (sheet.tier or 0) > own_tier]
    data = {
        "spent": None if unknown else spent,
        "budget": None if unknown else budget,
        "unknown_roles": unknown,
        "unknown_tiers": untold,
        "above_tier": above,
    }
    if unknown:
        words = [
            msg(
                "Battle Points: unknown, since no `role` line names {names}.", names=all_of(unknown)
            )
        ]
    else:
        words = [_summed(spent, budget, len(pcs)), *_doubts(above, untold, own_tier)]
    yield Finding("battle_points", data, words)


def _summed(spent: int, budget: int, pcs: int) -> Message:
    return msg(
        "Battle Points: {spent}. The budget for {n} {n:PC|PCs} is {budget}, or {easy} for an easy "
        "fight and {hard} for a hard one.",
        spent=spent,
        n=pcs,
        budget=budget,
        easy=budget + _EASY,
        hard=budget + _HARD,
    )


def _doubts(above: Sequence[str], untold: Sequence[str], own_tier: int) -> Iterator[Message]:
    if above:
        yield msg("The budget does not allow for the higher tier of {names}.", names=all_of(above))
    if own_tier > 1 and untold:
        yield msg(
            "The budget takes these to be of the party's tier: {names}.", names=all_of(untold)
        )
