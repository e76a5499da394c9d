"""The `refight` command."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

from engine import catalogue
from engine.cli import terminal
from engine.cli.common import language, shared_options
from engine.kernel.errors import RefightError
from engine.kernel.messages import msg
from engine.kernel.names import did_you_mean, printable
from engine.script.os_errors import cause_of
from engine.version import VERSION

#: Each command and its module, which is imported only when the command is run.
COMMANDS = {
    "demo": "replay",
    "serve": "serve",
    "replay": "replay",
    "check": "replay",
    "state": "replay",
    "rules": "replay",
    "view": "view",
    "why": "disputes",
    "audit": "disputes",
    "whatif": "disputes",
    "diff": "disputes",
    "rulings": "disputes",
    "odds": "odds",
    "simulate": "simulate",
    "next": "record",
    "play": "play",
    "record": "record",
    "repair": "record",
    "export": "export",
    "import": "imports",
    "library": "library",
    "stats": "export",
    "schema": "export",
    "pipe": "pipe",
    "conform": "conform",
}


def _language_asked(arguments: list[str]) -> str:
    """Help and usage errors come before click has read --lang."""
    words = [part for word in arguments for part in word.lower().split("=", 1)]
    asked = [code for flag, code in pairwise(words) if flag == "--lang"]
    return asked[-1] if asked and asked[-1] in catalogue.LANGUAGES else catalogue.from_locale()


class Commands(click.Group):
    portuguese = False

    def main(self, args: Any = None, *rest: Any, **settings: Any) -> Any:
        if self.portuguese or _language_asked(sys.argv[1:] if args is None else args) != "pt":
            return super().main(args, *rest, **settings)
        from engine.cli.speech import click_in_portuguese, translated

        group = translated(self)
        group.portuguese = True
        with click_in_portuguese():
            return group.main(args, *rest, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"engine.cli.{COMMANDS[cmd_name]}")
        command = next(
            value
            for value in vars(module).values()
            if isinstance(value, click.Command) and value.name == cmd_name
        )
        if not self.portuguese:
            return command
        from engine.cli.speech import translated

        return translated(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """click would cut each sentence off at the edge, where this wraps it."""
        commands = filter(None, (self.get_command(ctx, name) for name in COMMANDS))
        with formatter.section(click.core._("Commands")):  # type: ignore[attr-defined]
            formatter.write_dl([(c.name or "", c.get_short_help_str(200)) for c in commands])

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and (near := did_you_mean(args[0], COMMANDS)):
            words = msg("No such command '{name}'. {near}", name=printable(args[0]), near=near)
            ctx.fail(language().say(words))
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version are printed here.
        with _ending_on_os_errors(ctx), _escaping_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _ending_on_os_errors(ctx), _escaping_usage_errors():
                return super().invoke(ctx)
        except RefightError as error:
            terminal.report([error], language())
            ctx.exit(terminal.status_of(error))
        except KeyboardInterrupt:
            ctx.exit(130)


@contextmanager
def _ending_on_os_errors(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        terminal.discard(sys.stdout)
        # Of a closed pipe, the reader has what it wanted.
        if terminal.is_closed_pipe(error):
            ctx.exit(terminal.OK)
        terminal.say(f"refight: {language().say(cause_of(error))}", language(), err=True)
        ctx.exit(terminal.UNREADABLE)


@contextmanager
def _escaping_usage_errors() -> Iterator[None]:
    """click repeats a wrong argument as it came, control characters and all."""
    try:
        yield
    except click.UsageError as error:
        text = error.format_message()
        if isinstance(error, click.exceptions.NoArgsIsHelpError) or text.isprintable():
            raise
        safe = "\n".join(printable(line.replace("\t", " ")) for line in text.split("\n"))
        raise click.UsageError(safe, error.ctx) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="refight", message="%(prog)s %(version)s")
@shared_options
def refight() -> None:
    """An analysis board for tabletop combat.

    FILE is a script, a binary log or exported JSON Lines; `-` is standard input.

    Exit status: 0 all is well; 1 a line is refused, a claim fails or an audit finds a difference;
    2 the input cannot be read or the call is wrong.
    """


def main() -> None:
    # Starting and stopping make many objects and little garbage, so the collector is kept out.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    terminal.prepare_streams()
    refight(prog_name="refight")
