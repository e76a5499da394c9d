"""A simulation as one HTML page with charts."""

from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from engine.kernel.messages import Language, msg
from engine.kernel.names import printable
from engine.simulation import tables
from engine.simulation.estimates import Estimate
from engine.simulation.results import Results
from engine.simulation.tally import Key

_MOST_COLUMNS = 20


class Bars(NamedTuple):
    """Shares with their intervals: a label, then a bar and its text for each ruling."""

    title: object
    rows: list[tuple[object, list[tuple[Estimate, object]]]]


class Columns(NamedTuple):
    """A histogram: a label, then the share of the runs and its text for each ruling."""

    title: object
    columns: list[tuple[str, list[tuple[float, str]]]]
    top: float
    scale: object


def _bars(
    title: object, rows: list[tuple[Key, object]], arms: list[Results], language: Language
) -> Bars:
    def bar(arm: Results, key: Key) -> tuple[Estimate, object]:
        return arm._figures[key], tables.cell(arm._figures[key], key, language)

    return Bars(title, [(label, [bar(arm, key) for arm in arms]) for key, label in rows])


def _histogram(title: object, counts: list[Mapping[int, int]], language: Language) -> Columns:
    least, most = min(min(each) for each in counts), max(max(each) for each in counts)
    width, runs = (most - least) // _MOST_COLUMNS + 1, sum(counts[0].values())

    def percent(share: float) -> str:
        return f"{tables.number(share, ('wins',), language)}%"

    columns = []
    for low in range(least, most + 1, width):
        shares = [
            sum(n for x, n in each.items() if low <= x < low + width) / runs for each in counts
        ]
        label = str(low) if width == 1 else f"{low}–{low + width - 1}"
        columns.append((label, [(share, percent(share)) for share in shares]))
    top = max(share for _, shares in columns for share, _ in shares)
    return Columns(title, columns, top, msg("Share of the runs, up to {top}", top=percent(top)))


def page(simulation: Results, language: Language) -> str:
    tactics, state = simulation._tactics, simulation._study.state
    arms = [arm for arm in (simulation, simulation.changed) if arm]
    down: list[tuple[Key, object]] = [(("down", who), who) for who in state.vitals]
    histograms = [_histogram(tactics.unit_label, [arm._arm.lengths for arm in arms], language)]
    for side in simulation._sides:
        title = msg("Down at the end: {side}", side=tactics.side_label(side))
        counts: list[Mapping[int, int]] = [
            {0: 0, **{k: n for (whose, k), n in arm._arm.losses.items() if whose == side}}
            for arm in arms
        ]
        histograms.append(_histogram(title, counts, language))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["say"] = lambda words: printable(language.say(words))
    source = files("engine.simulation").joinpath("page.html").read_text(encoding="utf-8")
    return environment.from_string(source).render(
        lang=language.code,
        title=state.table.title or msg("Simulation"),
        heading=tables.heading(simulation),
        preamble=[*tables.preamble(simulation), *tables.findings(simulation)],
        notes=list(simulation._notes()),
        legend=[msg("As ruled"), msg("Changed")] if simulation.changed else [],
        bars=[
            _bars(msg("Outcome"), list(tables.outcomes(simulation)), arms, language),
            _bars(msg("Down or dead"), down, arms, language),
        ],
        histograms=histograms,
        tables=list(tables.tables(simulation, language)),
        closing=[*tables.extremes(simulation), *tables.caveats()],
    )
