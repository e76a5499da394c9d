"""Commands that settle a dispute: why, audit, whatif, diff and rulings."""

import click

from engine.cli import terminal
from engine.cli.common import (
    at_option,
    branch_option,
    file_argument,
    force_option,
    json_option,
    language,
    opened,
    shared_options,
    working_on,
)
from engine.cli.record import check_not_source
from engine.cli.reports import present, read_options, save_as_named
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.history import MAIN
from engine.kernel.messages import msg
from engine.verdict import as_read


@click.command("why")
@file_argument
@click.argument("subject", nargs=-1, metavar="[[NAME] FIELD]")
@at_option
@click.option("--step", type=int, metavar="STEP", help="Open this step instead.")
@json_option
@branch_option
@shared_options
def why_command(
    file: str,
    subject: tuple[str, ...],
    at: int | None,
    step: int | None,
    as_json: bool,
    branch: str | None,
) -> None:
    """Give the ledger of a value, or open one step: its dice, rules and other readings."""
    if bool(subject) == (step is not None) or (step is not None and at is not None):
        raise InputError(msg("Ask `why FILE NAME FIELD`, `why FILE FIELD` or `why FILE --step N`."))
    with opened(file, branch, partial=True) as fight:
        if step is not None:
            present(fight.why_step(step), as_json)
        else:
            present(fight.why(" ".join(subject[:-1]) or None, subject[-1], at=at), as_json)


@click.command("audit")
@file_argument
@json_option
@branch_option
@shared_options
def audit_command(file: str, as_json: bool, branch: str | None) -> None:
    """Decide every recorded step again, on every branch, and report those that differ."""
    found = as_read(file)
    if found.fight and found.error and not (report := found.fight.audit()).ok:
        # An edit can leave the later steps unreadable. Up to there, it can still be shown.
        present(report, as_json)
        terminal.report([found.error], language())
        raise click.exceptions.Exit(terminal.DISPUTED)
    with working_on(found, file) as fight:
        if branch is not None:
            fight._history.branch(branch)
        report = fight.audit()
        present(report, as_json)
    if not report.ok:
        raise click.exceptions.Exit(terminal.DISPUTED)


@click.command("whatif")
@file_argument
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="Rule it this way.")
@click.option(
    "--replace",
    type=(int, str),
    multiple=True,
    metavar="STEP LINE",
    help="Play this line in place of that step.",
)
@click.option(
    "--insert",
    type=(int, str),
    multiple=True,
    metavar="STEP LINE",
    help="Play this line before that step.",
)
@click.option("--drop", type=int, multiple=True, metavar="STEP", help="Leave that step out.")
@click.option(
    "--house-rule",
    "house_rules",
    multiple=True,
    metavar="'NAME { LINES }'",
    help="Play with this house rule.",
)
@click.option("--without", multiple=True, metavar="NAME", help="Play without that house rule.")
@click.option("--skip-illegal", is_flag=True, help="Go past commands that are no longer legal.")
@click.option("--seed", type=int, metavar="N", help="Draw any new dice from this seed.")
@click.option("-o", "--output", metavar="PATH", help="Save it: .fight, .jsonl, or else a log.")
@force_option
@json_option
@branch_option
@shared_options
def whatif_command(
    file: str,
    options: tuple[str, ...],
    replace: tuple[tuple[int, str], ...],
    insert: tuple[tuple[int, str], ...],
    drop: tuple[int, ...],
    house_rules: tuple[str, ...],
    without: tuple[str, ...],
    skip_illegal: bool,
    seed: int | None,
    output: str | None,
    force: bool,
    as_json: bool,
    branch: str | None,
) -> None:
    """Play the fight again with a change. Later dice stay as they fell."""
    if len(dict(replace)) < len(replace):
        raise InputError(msg("A step is replaced twice."))
    if output == "-":
        raise InputError(msg("The report goes to standard output, so -o needs a file's name."))
    if output is not None:
        check_not_source(output, file)
    with opened(file, branch) as fight:
        report = fight.whatif(
            options=read_options(options),
            replace=dict(replace),
            insert=insert,
            drop=drop,
            house_rules=house_rules,
            without=without,
            skip_illegal=skip_illegal,
            seed=seed,
        )
        if output is not None:
            save_as_named(report.fight, output, force)
        present(report, as_json)
    if report.stopped_at:
        raise click.exceptions.Exit(terminal.DISPUTED)


@click.command("diff")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B", required=False)
@click.option(
    "--branch",
    "branches",
    multiple=True,
    metavar="NAME",
    help="Twice: A's branch, then B's. Once: B's.",
)
@json_option
@shared_options
def diff_command(first: str, second: str | None, branches: tuple[str, ...], as_json: bool) -> None:
    """Compare two fights, or two branches of one."""
    if len(branches) > 2 or (second is None and not branches):
        raise InputError(msg("Give two files, or one file and the branches to compare."))
    ours, theirs = (None, None, *branches)[-2:]
    if second is not None:
        with opened(first, ours) as one, opened(second, theirs) as other:
            present(one.diff(other), as_json)
        return
    with opened(first) as one:
        other = Fight.parse(one.to_bytes())
        other.switch(branches[-1])
        # A branch is not compared with itself unless that is asked for.
        if ours is not None or other._history.head == one._history.head:
            one.switch(ours or MAIN)
        present(one.diff(other), as_json)


@click.command("rulings")
@file_argument
@json_option
@branch_option
@shared_options
def rulings_command(file: str, as_json: bool, branch: str | None) -> None:
    """Try every other value of every option that the fight leaned on."""
    with opened(file, branch) as fight:
        present(fight.rulings(), as_json)
