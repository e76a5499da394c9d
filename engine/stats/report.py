"""The figures of one fight or several, as tables and as JSON."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Language, all_of, joined, msg
from engine.kernel.names import fold
from engine.kernel.records import Event
from engine.kernel.table import ChangeLeftOut
from engine.narration.phrases import MAJOR, PLAIN, ROUND
from engine.narration.replay import Styled, table
from engine.narration.reports import Report, line
from engine.stats.counting import Figures, traced
from engine.stats.figures import Count, Counts, Figure
from engine.stats.luck import LUCK, luck_counts

Values = dict[str, float | None]


@frozen
class Totals:
    """The figures of one fight, or of all those of one system."""

    game: Game
    #: Those of no one combatant.
    fight: Values
    combatants: dict[str, Values]


@frozen
class Counted:
    file: str | None
    title: str | None
    steps: int
    totals: Totals
    #: The steps with an amount that the record lacks, which no figure counts.
    uncounted: tuple[int, ...]


def stats(fights: Iterable[tuple[str | None, History]]) -> "Stats":
    """Count each fight's current line of play."""
    counted: list[Counted] = []
    overall: dict[Game, _Sums] = defaultdict(_Sums)
    for file, history in fights:
        sums = _Sums()
        for who, figure, amount in _counts(history):
            sums.add(who, figure, amount)
            overall[history.game].add(who, figure, amount)
        title = history.state.table.title
        gaps = tuple(step.number for step in history.path if any(map(_lacks_amount, step.events)))
        counted.append(Counted(file, title, len(history.path), sums.totals(history.game), gaps))
    return Stats(tuple(counted), tuple(sums.totals(game) for game, sums in overall.items()))


def _lacks_amount(event: Event) -> bool:
    return isinstance(event, ChangeLeftOut) or getattr(event, "amount", 0) is None


def _counts(history: History) -> Iterator[Count]:
    own = history.game.part(Figures)
    # Whoever did nothing has a row too, and the rows are in the order of joining.
    yield from ((who, "dice", 0) for who in (None, *history.state.vitals))
    if own.recounts:
        yield from (count for step, state in history.walk() for count in own.recounts(step, state))
    for each in traced(history):
        if each.source and each.source.who:
            yield from own.credits(each.transition.event, each.source.who)
    for step in history.path:
        yield from own.counts(step)
        for event in step.events:
            for thrown in own.thrown(event, step):
                yield from luck_counts(thrown)


class _Sums:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._own: dict[str | None, dict[str, float]] = defaultdict(lambda: defaultdict(int))
        self._everyone: dict[str, float] = defaultdict(int)

    def add(self, who: str | None, figure: str, amount: float) -> None:
        # Two files may spell one name with and without its accents.
        name = who and self._names.setdefault(fold(who), who)
        self._own[name][figure] += amount
        self._everyone[figure] += amount

    def totals(self, game: Game) -> Totals:
        own = game.part(Figures)
        figures = [figure for group in (*own.tables, LUCK) for figure in group]
        combatants = {who: self._values(figures, self._own[who]) for who in self._names.values()}
        return Totals(game, self._values(own.fight, self._own[None]), combatants)

    def _values(self, figures: Sequence[Figure], own: Counts) -> Values:
        return {
            f.name: f.derive(own, self._everyone) if f.derive else _whole(own[f.name])
            for f in figures
        }


def _whole(number: float) -> float:
    return int(number) if number == int(number) else number


@frozen
class Stats(Report):
    _fights: tuple[Counted, ...]
    #: One for each system among the fights.
    _totals: tuple[Totals, ...]

    def _json(self, language: Language) -> dict[str, object]:
        return {
            "fights": [
                {"file": f.file, "title": f.title, "steps": f.steps, **_totals_json(f.totals)}
                | ({"uncounted_steps": list(f.uncounted)} if f.uncounted else {})
                for f in self._fights
            ],
            "totals": [{"fights": self._count(t), **_totals_json(t)} for t in self._totals],
        }

    def _count(self, totals: Totals) -> int:
        return sum(fight.totals.game is totals.game for fight in self._fights)

    def _lines(self, language: Language) -> Iterator[Styled]:
        parts: list[tuple[object, Totals]] = [
            (joined(filter(None, [f.file, f.title]), ": "), f.totals)
            if f.file or f.title
            else (f.totals.game.name, f.totals)
            for f in self._fights
        ]
        parts += [
            (msg("All {n} {system} fights", n=self._count(t), system=t.game.name), t)
            for t in self._totals
            if self._count(t) > 1
        ]
        for index, (heading, totals) in enumerate(parts):
            yield from [(PLAIN, "")] if index else []
            yield line(ROUND, joined(["==", heading, "=="], " "), language)
            yield from _tables(totals, language)
            for fight in self._fights:
                if fight.totals is totals and (steps := fight.uncounted):
                    words = msg(
                        "These figures are incomplete: the record lacks an amount at "
                        "{n:step|steps} {steps}.",
                        n=len(steps),
                        steps=all_of(steps),
                    )
                    yield line(MAJOR, words, language)


def _totals_json(totals: Totals) -> dict[str, object]:
    return {"system": totals.game.name, "fight": totals.fight, "combatants": totals.combatants}


def _tables(totals: Totals, language: Language) -> Iterator[Styled]:
    own = totals.game.part(Figures)
    for figures in (*own.tables, LUCK):
        rows = [
            [who, *(_cell(figure, values, language) for figure in figures)]
            for who, values in totals.combatants.items()
            if any(values[figure.name] for figure in figures)
        ]
        if rows:
            yield from table([[msg("Name"), *(f.label for f in figures)], *rows], language)
            yield PLAIN, ""
    fight: list[list[object]] = [
        [f.label for f in own.fight],
        [_cell(f, totals.fight, language) for f in own.fight],
    ]
    yield from table(fight, language) if own.fight else ()


def _cell(figure: Figure, values: Values, language: Language) -> str:
    value = values[figure.name]
    return "-" if value is None else language.format_field(value, figure.shown)
