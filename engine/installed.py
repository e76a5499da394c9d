"""The installed games, found through the entry point group `refight.games`."""

from contextlib import suppress
from functools import cache
from pkgutil import resolve_name

from engine import catalogue
from engine.core_rules import with_core_rules
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.messages import msg
from engine.kernel.names import suggest

GROUP = "refight.games"
#: These are in the group too. Listed here, they run from a checkout that is not installed, no
#: package can take their names, and start-up is spared a search that takes an eighth of it.
BUILT_IN = {
    "stand": "engine.games.stand.game:GAME",
    "daggerheart": "engine.games.daggerheart.game:GAME",
}


class GameMissing(InputError):
    """A game that is not installed, or whose package is broken."""


@cache
def _entry_points() -> dict[str, str]:
    from importlib.metadata import entry_points

    found = {point.name: point.value for point in entry_points(group=GROUP)}
    return BUILT_IN | dict(sorted(found.items())) | BUILT_IN


def game_names() -> tuple[str, ...]:
    return tuple(_entry_points())


def is_installed(name: str) -> bool:
    return name in BUILT_IN or name in _entry_points()


@cache
def game_named(name: str) -> Game:
    """A game is imported only when it is used, so a broken one stops no other."""
    if not is_installed(name):
        message = msg('The system "{name}" is not installed.', name=name[:40])
        error = GameMissing(message, suggest(name, game_names()))
        error.notes.append(
            msg("Upgrade Refight, or install the Python package that brings the system.")
        )
        raise error
    try:
        game = _loaded(name, BUILT_IN.get(name) or _entry_points()[name])
    except (Exception, SystemExit) as error:
        if name in BUILT_IN:
            raise
        cause = f"{type(error).__name__}: {error!s:.200}"
        message = msg('The system "{name}" cannot be loaded: {cause}', name=name, cause=cause)
        raise GameMissing(message, msg("Upgrade or remove the package that brings it.")) from error
    return game


def _loaded(name: str, target: str) -> Game:
    game = resolve_name(target)
    if not isinstance(game, Game) or game.name != name:
        raise TypeError(f"{target} is not a Game named {name}")
    game = with_core_rules(game)
    if game.portuguese:
        if name not in BUILT_IN:
            catalogue.read_whole(game.portuguese)
        catalogue.adopt(game.portuguese)
    return game


def working_games() -> list[Game]:
    """Every installed game that loads."""
    games = []
    for name in game_names():
        with suppress(GameMissing):
            games.append(game_named(name))
    return games
