"""Everything that a page shows, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from engine.catalogue import LANGUAGES
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Prose, joined, msg
from engine.kernel.names import printable
from engine.kernel.rulebook import Field
from engine.viewer.audience import Audience
from engine.viewer.board import Board, Gauge
from engine.viewer.chances import plotted
from engine.viewer.labels import LABELS
from engine.viewer.steps import Steps, plain
from engine.viewer.texts import Texts

if TYPE_CHECKING:
    from engine.simulation.chances import Chances

#: Fights, with the names of their files.
Fights = Sequence[tuple[str, History]]


def content(fights: Fights, audience: Audience, chances: "Sequence[Chances]") -> dict[str, object]:
    game, texts = audience.game, Texts()
    for _, history in fights:
        if history.game.name != game.name:
            raise InputError(
                msg(
                    "One fight is {one} and the other {other}, so they cannot be compared.",
                    one=game.name,
                    other=history.game.name,
                )
            )
    board = game.part(Board)
    steps = Steps(audience, board, texts)
    # Chances are made from the hidden numbers.
    simulated = {
        id(history): found
        for (_, history), found in zip(fights, chances, strict=False)
        if audience.sees_all
    }
    plays: list[dict[str, object]] = []
    for name, title, history in _lines_of_play(fights, audience):
        plays.append(
            {"name": texts.add(name), "title": texts.add(title), "tip": steps.add(history)}
        )
        if id(history) in simulated:
            plays[-1]["chances"] = plotted(simulated[id(history)], texts)
    initial = game.describe_fight(game.initial)
    found = {
        "languages": LANGUAGES,
        "labels": {key: texts.add(words) for key, words in LABELS.items()},
        "caption": texts.add(joined(filter(None, [board.name, audience.caption]), " · ")),
        "board": _board(board, texts),
        "fields": _fields(game.combatant_fields, texts),
        "fightFields": _fields(game.fight_fields, texts),
        "initial": {name: plain(v) for name, v in initial.items() if name not in board.replaced},
        "pieces": steps.pieces.table(),
        "names": [printable(name) for name in steps.names],
        "rules": steps.rules(),
        "plays": plays,
        "steps": steps.rows,
    }
    return {**found, "texts": texts.table()}


def title_of(file: str, history: History, audience: Audience) -> object:
    named = audience.sees_all and file != "-" and Path(file).stem
    return history.state.table.title or named or msg("A fight")


def _lines_of_play(fights: Fights, audience: Audience) -> Iterator[tuple[object, object, History]]:
    """Each file as it stands, and then its other branches: a name, a title and the history."""
    short = [Path(file).name for file, _ in fights]
    for index, (file, history) in enumerate(fights):
        title = title_of(file, history, audience)
        if not audience.sees_all:
            yield msg("Line of play {n}", n=index + 1), title, history
            continue
        # Never the whole path, which is no business of whoever is sent the page.
        source = short[index] + (f" ({index + 1})" if short.count(short[index]) > 1 else "")
        branches = history.branches()
        others = [branch for branch in branches if branch.tip != history.head]
        if not others:
            yield source, title, history
            continue
        prefix = [source] if len(fights) > 1 else []
        current = next(branch for branch in branches if branch.current)
        name = msg("Branch {name}", name=current.name)
        if current in others:
            name = msg("Branch {name}, to step {step}", name=current.name, step=len(history.path))
        yield joined([*prefix, name], " · "), title, history
        for branch in others:
            # A copy, since moving the head is itself an entry in the log.
            moved = copy(history)
            moved.path, moved.state = history.path_to(branch.tip), history.state_after(branch.tip)
            yield joined([*prefix, msg("Branch {name}", name=branch.name)], " · "), title, moved


def _board(board: Board, texts: Texts) -> dict[str, object]:
    def gauges(each: Sequence[Gauge]) -> list[dict[str, object]]:
        return [
            {"field": g.field, "shape": g.shape, "label": texts.add(g.label), "most": g.most}
            for g in each
        ]

    return {
        "group": board.group,
        "headings": [[value, texts.add(words)] for value, words in board.headings.items()],
        "gauges": gauges(board.gauges),
        "fightGauges": gauges(board.fight_gauges),
        "subtitle": board.subtitle,
        "tags": board.tags,
        "shields": board.shields,
        "short": [[name, texts.add(words)] for name, words in (board.short or {}).items()],
    }


def _fields(fields: Mapping[str, Field], texts: Texts) -> dict[str, object]:
    return {
        name: {
            "label": texts.add(field.label),
            "told": field.told,
            "words": [[choice, texts.add(Prose(choice))] for choice in field.choices],
        }
        for name, field in fields.items()
    }
