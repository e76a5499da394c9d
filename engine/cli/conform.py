"""`refight conform`."""

import click

from engine.cli import terminal
from engine.cli.common import language, opened, shared_options
from engine.conformance.laws import LAWS
from engine.conformance.suite import breaches
from engine.kernel.messages import msg


@click.command("conform")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--fights", type=click.IntRange(1, 10_000), default=10, metavar="N", help="For each file."
)
@click.option("--seed", type=int, default=0, metavar="N", help="Draw other fights.")
@shared_options
def conform(files: tuple[str, ...], fights: int, seed: int) -> None:
    """Test a game: play on at random from sample fights, and check what every game must keep."""
    speech, sound = language(), True
    for file in files:
        with opened(file) as sample:
            found = list(breaches(sample, fights, seed))
        for breach in found:
            terminal.say(msg("{file}: broken: {law}", file=file, law=breach.law), speech)
            for line in speech.say(breach.where).splitlines():
                terminal.say(f"    {line}", speech)
        if found:
            terminal.say(msg("The fight that shows the first:"), speech)
            for line in found[0].script.splitlines():
                terminal.say(f"    {line}", speech)
        words = msg(
            "{file}: {held} of {laws} properties hold in {n} random {n:fight|fights}.",
            file=file,
            held=len(LAWS) - len(found),
            laws=len(LAWS),
            n=fights,
        )
        terminal.say(words, speech)
        sound = sound and not found
    if not sound:
        raise click.exceptions.Exit(terminal.DISPUTED)
