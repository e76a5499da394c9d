"""What might be done now."""

from collections.abc import Iterator

from engine.kernel.offers import Offer
from engine.state.stand import Combat


def offers(state: Combat) -> Iterator[Offer]:
    from engine.games.stand.policy.tactics import candidates

    return map(Offer, candidates(state))
