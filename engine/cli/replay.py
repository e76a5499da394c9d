"""Commands that read a fight: demo, replay, check, state and rules."""

import click

from engine import samples
from engine.cli import terminal
from engine.cli.common import (
    at_option,
    branch_option,
    file_argument,
    json_option,
    language,
    opened,
    shared_options,
)
from engine.installed import working_games
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import fold, suggest
from engine.narration import problems
from engine.narration.replay import replay, state_lines
from engine.verdict import check


@click.command("demo")
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="Name the samples.")
@click.option("--script", is_flag=True, help="Print the sample's script, to start your own from.")
@shared_options
def demo_command(name: str | None, listing: bool, script: bool) -> None:
    """Replay a sample fight. The samples are fiction."""
    if listing:
        terminal.show(("plain", sample) for sample in samples.names())
        return
    path = samples.path(name or samples.FIRST)
    if script:
        terminal.write_data(path.read_text(encoding="utf-8"))
        return
    with opened(str(path)) as fight:
        terminal.show(replay(fight._history, language()))
    if name is None:
        more = msg(
            "More samples, each for `refight demo NAME`: {names}",
            names=", ".join(n for n in samples.names() if n != samples.FIRST),
        )
        terminal.show([("plain", ""), ("quiet", language().say(more))])


@click.command("replay")
@file_argument
@click.option("--from", "first", type=int, default=1, metavar="STEP", help="Start at this step.")
@click.option("--to", "last", type=int, metavar="STEP", help="Stop after this step.")
@branch_option
@shared_options
def replay_command(file: str, first: int, last: int | None, branch: str | None) -> None:
    """Tell the fight step by step."""
    with opened(file, branch, partial=True) as fight:
        terminal.show(replay(fight._history, language(), first, last))


@click.command("check")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@branch_option
@shared_options
def check_command(files: tuple[str, ...], branch: str | None) -> None:
    """Run each file, and report every failed claim and the first refused line."""
    worst = terminal.OK
    for file in files:
        found = check(file)
        wrong = [*found.failed, *filter(None, [found.error]), *found.altered]
        terminal.report([*(found.fight.notices if found.fight else ()), *wrong], language())
        worst = max([worst, *map(terminal.status_of, wrong)])
        if found.fight and branch is not None:
            found.fight.switch(branch)
        steps = len(found.fight.steps) if found.fight else 0
        if found.altered:
            words = msg(
                "{file}: {n} {n:step differs|steps differ} from the rules",
                file=file,
                n=len(found.altered),
            )
        elif found.error:
            words = msg("{file}: stopped after {n} {n:step|steps}", file=file, n=steps)
        elif found.failed:
            words = msg("{file}: {n} {n:claim fails|claims fail}", file=file, n=len(found.failed))
        else:
            words = msg(
                "{file}: ok, {steps} {steps:step|steps}, {n} {n:claim|claims}",
                file=file,
                steps=steps,
                n=found.claims,
            )
        terminal.say(words, language(), "good" if found.ok else "major")
    raise click.exceptions.Exit(worst)


@click.command("state")
@file_argument
@at_option
@click.option("--event", type=int, metavar="N", help="Within that step, after its Nth event.")
@json_option
@branch_option
@shared_options
def state_command(
    file: str, at: int | None, event: int | None, as_json: bool, branch: str | None
) -> None:
    """Show the state after a step, by default the last."""
    with opened(file, branch, partial=at is not None) as fight:
        history = fight._history
        number = len(history.path) if at is None else at
        if as_json:
            terminal.show_json(fight.state(number, event=event)._json(language()))
        else:
            state = history.state_at(number, event)
            terminal.show(state_lines(history.game, state, number, language()))


@click.command("rules")
@click.argument("wanted", required=False, metavar="[ID]")
@shared_options
def rules_command(wanted: str | None) -> None:
    """Show the rules and their options: all, a system's, or one by its id."""
    games = working_games()
    rules = {rule.id: (game, rule) for game in games for rule in game.rules.values()}
    key = fold(wanted or "")
    chosen = [
        (game, rule)
        for game, rule in rules.values()
        if key in ("", rule.id, *rule.id.split("."))
        or (key == game.name and not rule.id.startswith("core."))
        or (key in game.options and game.options[key].rule == rule.id)
    ]
    if not chosen:
        raise InputError(msg('There is no rule "{name}".', name=wanted), suggest(key, rules))
    for game, rule in chosen:
        terminal.show(problems.rule_lines(game, rule, language()))
