"""Everything that a page shows, as plain data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.analysis.pairing import Pair, paired
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Prose, joined, msg
from engine.kernel.rulebook import Field
from engine.viewer.audience import Audience
from engine.viewer.board import Board, Gauge
from engine.viewer.chances import plotted
from engine.viewer.labels import LABELS
from engine.viewer.sided import with_sides
from engine.viewer.steps import Steps, plain
from engine.viewer.texts import Texts

if TYPE_CHECKING:
    from engine.simulation.chances import Chances

#: Fights, with the names of their files.
Fights = Sequence[tuple[str, History]]
#: A line of play: its name, its fight's title, and the history that stands at its end.
Line = tuple[object, object, History]
_ALL_COMPARED = 12
#: Few steps of a long fight are ever opened, so only its last ones get their costliest reasons.
_SHORT, _EXPLAINED = 500, 20


def content(
    fights: Fights,
    audience: Audience,
    chances: "Sequence[Chances]" = (),
    lines: Sequence[Line] = (),
    explained: int | None = None,
) -> dict[str, object]:
    """By default, the `lines` of play are every branch of every fight.

    The last `explained` steps of each come with their reasons in full. By default, all of a
    short line do.
    """
    game, texts = audience.game, Texts()
    check_one_game(fights)
    # First, so that its sentences have the same numbers on every page of a game.
    found, board = frame(audience, texts), game.part(Board)
    steps = Steps(audience, board, texts)
    # Chances are made from the hidden numbers.
    simulated = {
        id(history): found
        for (_, history), found in zip(fights, chances, strict=False)
        if audience.sees_all
    }
    plays: list[dict[str, Any]] = []
    lines = lines or list(_lines_of_play(fights, audience))
    for name, title, history in lines:
        usual = _SHORT if len(history.path) <= _SHORT else _EXPLAINED
        tip = steps.add(history, usual if explained is None else explained)
        plays.append({"name": texts.add(name), "title": texts.add(title), "tip": tip})
        if id(history) in simulated:
            plays[-1]["chances"] = plotted(simulated[id(history)], texts)
    for one, other in _compared(len(lines)):
        pairs = paired(lines[one][2].path, lines[other][2].path)
        plays[other].setdefault("pairs", {})[one] = _runs(pairs)
    return {**found, **steps.tables(), "plays": plays, "steps": steps.rows, "texts": texts.table()}


def check_one_game(fights: Fights) -> None:
    game = fights[0][1].game
    for _, history in fights:
        if history.game.name != game.name:
            raise InputError(
                msg(
                    "One fight is {one} and the other {other}, so they cannot be compared.",
                    one=game.name,
                    other=history.game.name,
                )
            )


def frame(audience: Audience, texts: Texts) -> dict[str, object]:
    """What a page needs before its first step."""
    game, board = with_sides(audience.game), audience.game.part(Board)
    initial = game.describe_fight(game.initial)
    return {
        "labels": {key: texts.add(words) for key, words in LABELS.items()},
        "caption": texts.whole(joined(filter(None, [board.name, audience.caption]), " · ")),
        "board": _board(board, texts),
        "fields": _fields(game.combatant_fields, texts),
        "fightFields": _fields(game.fight_fields, texts),
        "initial": {name: plain(v) for name, v in initial.items() if name not in board.replaced},
    }


def _compared(count: int) -> Iterator[tuple[int, int]]:
    """The page grows with the square of its lines, so the later ones meet only the first."""
    yield from combinations(range(min(count, _ALL_COMPARED)), 2)
    yield from ((0, other) for other in range(_ALL_COMPARED, count))


def _runs(pairs: Iterable[Pair]) -> list[list[int]]:
    """Each is whether the one goes on, whether the other does, and for how many steps."""
    runs = groupby((int(a is not None), int(b is not None)) for a, b in pairs)
    return [[*kind, len(list(run))] for kind, run in runs]


def title_of(file: str, history: History, audience: Audience) -> object:
    named = audience.sees_all and file != "-" and Path(file).stem
    return history.state.table.title or named or msg("A fight")


def _lines_of_play(fights: Fights, audience: Audience) -> Iterator[Line]:
    """Each file as it stands, and then its other branches."""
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
            name = msg("Branch {name}", name=branch.name)
            yield joined([*prefix, name], " · "), title, history.trial(branch.tip)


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
