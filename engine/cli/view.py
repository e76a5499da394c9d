"""The command that opens a fight in the browser."""

import sys
import tempfile
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.cli import terminal
from engine.cli.common import chosen_language, force_option, language, opened, shared_options
from engine.cli.record import check_not_source
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import joined, msg
from engine.store.files import whole_file

if TYPE_CHECKING:
    from engine.simulation.chances import Chances
    from engine.viewer.content import Fights


@click.command("view")
@click.argument("files", nargs=-1, required=True, metavar="FILE [OTHER...]")
@click.option("-o", "--output", metavar="PATH", help="Write here, not in a temporary folder.")
@click.option("--no-open", is_flag=True, help="Only write the page.")
@click.option("--player", is_flag=True, help="Leave out what only the GM may know.")
@click.option(
    "--side",
    "sides",
    multiple=True,
    metavar="NAME",
    help="With --player, where a fight names its sides: the players' side. By default, the first.",
)
@click.option("--branch", metavar="NAME", help="Start on this branch of FILE.")
@click.option(
    "--all-reasons", is_flag=True, help="In a long fight, give every step its chances and readings."
)
@click.option(
    "--chances", is_flag=True, help="Plot each side's chance of winning, simulated from every step."
)
@click.option(
    "-n",
    "--runs",
    "n",
    type=int,
    metavar="N",
    help="With --chances: the runs from each step. By default, 200.",
)
@click.option("--seed", type=int, metavar="N", help="By default the fight's seed, or else 0.")
@click.option(
    "--policy",
    metavar="NAME",
    help="Who chooses the commands: sensible, random or MODULE:FUNCTION.",
)
@click.option("--limit", type=int, metavar="STEPS", help="Cut a run off after this many steps.")
@click.option("--jobs", type=int, metavar="N", help="Share the runs among this many processes.")
@force_option
@shared_options
def view_command(
    files: tuple[str, ...],
    output: str | None,
    no_open: bool,
    player: bool,
    sides: tuple[str, ...],
    branch: str | None,
    all_reasons: bool,
    chances: bool,
    force: bool,
    **settings: Any,
) -> None:
    """Open a fight in the browser, as one page that works offline.

    Other files, such as a saved what-if, can be switched to and compared with it.
    """
    from engine.viewer.content import check_one_game
    from engine.viewer.page import page, players_of

    if sides and not player:
        raise InputError(msg("--side goes with --player."))
    settings = {name: value for name, value in settings.items() if value is not None}
    if settings and not chances:
        raise InputError(msg("-n, --seed, --policy, --limit and --jobs go with --chances."))
    if chances and player:
        raise InputError(
            msg("--chances does not go with --player: chances give away the GM's hidden numbers.")
        )
    with ExitStack() as stack:
        fights = [
            (file, stack.enter_context(opened(file, None if n else branch, partial=True))._history)
            for n, file in enumerate(files)
        ]
        audience = players_of(fights[0][1], sides) if player else None
        check_one_game(fights)
        found = _simulated(fights, output, force, settings) if chances else ()
        explained = limits.NUMBER if all_reasons else None
        html = page(fights, language() if chosen_language() else None, audience, found, explained)
        if audience:
            terminal.say(joined([audience.caption, "."], ""), language(), err=True)
        if output == "-":
            sys.stdout.buffer.write(html)
            sys.stdout.buffer.flush()
            return
        if output is None:
            name = "fight" if player or files[0] == "-" else Path(files[0]).stem[:50]
            output = str(Path(tempfile.mkdtemp(prefix="refight-"), f"{name}.html"))
        check_not_source(output, *files)
        with whole_file(output, force) as out:
            out.write(html)
        path = Path(output).absolute()
        terminal.say(msg("The page is at {path}", path=str(path)), language())
        if not no_open and not webbrowser.open(path.as_uri()):
            terminal.say(msg("No browser was found. Open the file in one."), language(), err=True)


def _simulated(
    fights: "Fights", output: str | None, force: bool, settings: dict[str, Any]
) -> "list[Chances]":
    from engine.cli.progress import progress_bar
    from engine.cli.simulate import check_outputs, look_here_for
    from engine.simulation.chances import chances

    look_here_for(settings.get("policy", ""))
    for file, _ in fights:
        check_outputs([] if output is None or output == "-" else [output], file, force)
    found = []
    for file, history in fights:
        with progress_bar(language().say(msg("Simulating"))) as progress:
            found.append(chances(history, progress=progress, **settings))
        if not found[-1].steps:
            raise InputError(msg("{file} never has two sides, so it has no chances.", file=file))
    return found
