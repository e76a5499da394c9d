"""Who has won."""

from engine.kernel.game import Game
from engine.kernel.table import STANDING, GameState


def sides_of(state: GameState) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (state.sheets[who].side for who in state.vitals))))


def winner(game: Game, state: GameState) -> str | None:
    """The one side of several that is left standing, unless the game has a field that says."""
    standing = {state.sheets[who].side for who, v in state.vitals.items() if v.status == STANDING}
    if len(standing) != 1 or len(sides_of(state)) < 2:
        return None
    if "winner" in game.fight_fields:
        side = game.describe_fight(state)["winner"]
        return side if isinstance(side, str) else None
    # An answer may yet raise someone who has fallen.
    return None if state.questions else standing.pop()
