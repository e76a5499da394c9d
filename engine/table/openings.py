"""How a new fight starts: bare, as a sample, or with people from elsewhere."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from attrs import astuple, frozen

from engine import samples
from engine.catalogue import means
from engine.commands.core import Title
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.names import suggest
from engine.kernel.records import Command
from engine.kernel.seats import actor_of
from engine.script.directives import Pasted
from engine.script.includes import take
from engine.script.tokens import tokenize
from engine.table.forms import is_a_sheet
from engine.viewer.board import Board


@frozen
class Opening:
    """It has one of `system`, `sample`, `survivors` and `party`."""

    system: str | None = None
    sample: str | None = None
    #: A fight, whose survivors come as they stand.
    survivors: str | None = None
    #: A fight, from which one `side` comes as its sheets were written.
    party: str | None = None
    side: str | None = None
    title: str | None = None
    #: The game's invented sheets: "party", "foes" or both.
    starters: tuple[str, ...] = ()


def opened(asked: Opening, fight_named: Callable[[str], Fight]) -> History:
    if [asked.system, asked.sample, asked.survivors, asked.party].count(None) != 3:
        raise InputError(msg("A new fight has one of `system`, `sample`, `survivors` and `party`."))
    if asked.sample is not None:
        fight = Fight.open(samples.path(asked.sample))
    elif asked.survivors is not None:
        fight = Fight.parse(fight_named(asked.survivors).next_script())
    elif asked.party is not None:
        earlier = fight_named(asked.party)._history
        fight = Fight.start(earlier.game.name)
        for command in _sheets(earlier, asked.side):
            fight._history.submit(Intent(command))
    else:
        fight = Fight.start(asked.system or "")
    history = fight._history
    if asked.title and asked.title.strip():
        fight.submit(Title(asked.title.strip()))
    for name in dict.fromkeys(asked.starters):
        known = starters(history.game)
        if name not in known:
            raise InputError(msg('There is no sample "{name}".', name=name), suggest(name, known))
        take(history, Pasted(text=known[name].read_text(encoding="utf-8")), allow_files=False)
    return history


def _sheets(history: History, side: str | None) -> Iterator[Command]:
    state = history.state
    sides = [state.sheets[who].side for who in state.vitals]
    side = side or next(iter(sides), None)
    if side not in sides:
        raise InputError(
            msg('There is no side "{name}".', name=side), suggest("", filter(None, sides))
        )
    for step in history.path:
        command = step.command
        if actor_of(command) is None and is_a_sheet(type(command)):
            whose = astuple(command, recurse=False)[0]
            if (
                isinstance(whose, str)
                and whose in state.vitals
                and state.sheets[whose].side == side
            ):
                yield command


def starters(game: Game) -> dict[str, Path]:
    folder = game.part(Board).starters
    return {path.stem: path for path in sorted(folder.glob("*.fight"))[::-1]} if folder else {}


@cache
def sample_titles() -> dict[str, str]:
    """Read off the `title` lines, since playing every sample would be slow."""

    def title(name: str) -> str:
        lines = map(tokenize, samples.path(name).read_text(encoding="utf-8").splitlines())
        return next((line[1].text for line in lines if line and means(line[0].key, "title")), name)

    return {name: title(name) for name in samples.names()}
