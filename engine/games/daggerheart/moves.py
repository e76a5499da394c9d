"""What might be done now."""

from collections.abc import Iterator

from engine.kernel.offers import Offer
from engine.state.daggerheart import Combat


def offers(state: Combat) -> Iterator[Offer]:
    from engine.games.daggerheart.policy.tactics import candidates

    return map(Offer, candidates(state))
