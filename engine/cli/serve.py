"""`refight serve`: the table, in a browser."""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from engine.cli import terminal
from engine.cli.common import language, shared_options
from engine.kernel.messages import all_of, msg


@click.command("serve")
@click.argument("folder", required=False, metavar="[FOLDER]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="By default, 8765. With 0, any free one.",
)
@click.option("--lan", is_flag=True, help="Let phones on this network join.")
@click.option("--no-open", is_flag=True, help="Only print the GM's link.")
@shared_options
def serve_command(folder: str | None, port: int, lan: bool, no_open: bool) -> None:
    """Set up, play and question fights in a browser.

    The fights are the logs in FOLDER, by default in your data folder.
    """
    from engine.importers.shelf import home
    from engine.table.server import Server

    path = (Path(folder) if folder else home() / "fights").absolute()
    server = Server(path, port, lan)
    terminal.write_data(f"{server.link}\n")
    sys.stdout.flush()
    said = [
        msg("That is the GM's link. Keep it to yourself: players get their own from Join."),
        msg("The fights are in {path}", path=str(path)),
    ]
    if not lan:
        said.append(msg("Only this computer can reach the table. For phones, add --lan."))
    elif addresses := server.house.addresses:
        said.append(msg("Phones reach the table at {addresses}", addresses=all_of(addresses)))
    else:
        said.append(msg("This computer is on no network, so no phone can reach it."))
    if lan:
        said.append(msg("A LAN link is not encrypted. Use it only on a network that you trust."))
    for words in (*said, msg("Ctrl-C stops it. Every step is stored as it is made.")):
        terminal.say(words, language(), err=True)
    if not no_open:
        # A browser in the terminal returns only when it is closed.
        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
