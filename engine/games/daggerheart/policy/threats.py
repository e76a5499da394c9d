"""What each adversary's standard attack is expected to do, by which the GM shares spotlights."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from engine.games.daggerheart.policy.kits import attacks, kit_of
from engine.games.daggerheart.rules.statistics import defence, statistic
from engine.games.daggerheart.rules.weapons import is_thinned
from engine.simulation.averages import d20_reaches, mean
from engine.state.daggerheart import Combat


def threats(state: Combat, actors: Sequence[str], foe: str) -> dict[str, float]:
    """Roughly, the HP that a spotlight on each would cost this foe."""
    needed = defence(state, foe).value or 0
    thresholds = [n for name in ("major", "severe") if (n := statistic(state, foe, name).value)]
    found = dict.fromkeys(actors, 0.0)
    for who in actors:
        sheet = state.sheets[who]
        for way in kit_of(state, who).weapons[:1]:
            thinned = is_thinned(state, who, way.weapon)
            damage = max(1, mean(sheet.horde if thinned else way.weapon.formula))
            # Damage is taken to fall evenly from half its mean to one and a half times it.
            marks = 1 + sum([min(1, max(0, 1.5 - n / damage)) for n in thresholds])
            spotlights = 2 if sheet.slow and not state.vitals[who].ready else 1
            found[who] = d20_reaches(min(20, needed - way.aim)) * marks / spotlights
    return found


def greatest_first(state: Combat, threat: dict[str, float], foes: Sequence[str]) -> Iterator[str]:
    """One who needs a spotlight to close in counts for half. Paths are sought only as needed."""
    queue = [(-hp, n, who, False) for n, (who, hp) in enumerate(threat.items())]
    heapify(queue)
    while queue:
        rank, n, who, halved = heappop(queue)
        if halved or not queue or any(attacks(state, kit_of(state, who), foes)):
            yield who
        else:
            heappush(queue, (rank / 2, n, who, True))
