"""What the commands share: their options, and opening a fight with its problems reported."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from engine import catalogue, diagnostics
from engine.cli import terminal
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.messages import Language
from engine.store.soundness import blaming_the_file
from engine.verdict import Check, as_read

F = TypeVar("F", bound=Callable[..., Any])


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        context.meta[f"refight.{parameter.name}"] = value
    if value and parameter.name != "lang":
        diagnostics.enable(as_json="refight.log_json" in context.meta)


def shared_options(command: F) -> F:
    """Options that may stand before or after the command's name."""
    settings: dict[str, Any] = {"expose_value": False, "callback": _remember}
    for option in (
        click.option("--log-json", is_flag=True, help="As -v, in JSON Lines.", **settings),
        click.option(
            "-v", "--verbose", is_flag=True, help="Diagnostics on standard error.", **settings
        ),
        click.option(
            "--lang",
            type=click.Choice(catalogue.LANGUAGES, case_sensitive=False),
            help="The language. By default, the locale's.",
            **settings,
        ),
    ):
        command = option(command)
    return command


def chosen_language() -> str | None:
    """The language that --lang gave, if it did."""
    code: str | None = click.get_current_context().meta.get("refight.lang")
    return code


def language() -> Language:
    return catalogue.language(chosen_language() or catalogue.from_locale())


def data_language() -> Language:
    """For what is saved or parsed, which must not depend on the machine's locale."""
    return catalogue.language(chosen_language() or "en")


file_argument = click.argument("file")
branch_option = click.option(
    "--branch", metavar="NAME", help="Read this branch, not the current one."
)
at_option = click.option("--at", type=int, metavar="STEP", help="After this step, not the last.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")


@contextmanager
def opened(file: str, branch: str | None = None, partial: bool = False) -> Iterator[Fight]:
    """A fight to work on. Failed claims are reported after the work, with exit status 1.

    With `partial`, a script that the rules stop is worked on as far as it goes.
    """
    with working_on(as_read(file), file, branch, partial) as fight:
        if fight._form == "jsonl":
            from engine.analysis.soundness import edit_notices

            terminal.report(edit_notices(fight._history, file), language())
        yield fight


@contextmanager
def working_on(
    found: Check, file: str, branch: str | None = None, partial: bool = False
) -> Iterator[Fight]:
    fight, error = found.fight, found.error
    if fight is None or (error and (isinstance(error, InputError) or not partial)):
        terminal.report(found.failed, language())
        assert error
        raise error
    terminal.report(fight.notices, language())
    if branch is not None:
        fight.switch(branch)
    try:
        with terminal.while_read(sys.stdout), blaming_the_file(fight._history, file=file):
            yield fight
    except InputError:
        # What was asked for may lie beyond the refused line, which is then the real cause.
        if error is None:
            raise
    terminal.report([*found.failed, *filter(None, [error])], language())
    if not found.ok:
        raise click.exceptions.Exit(terminal.DISPUTED)
