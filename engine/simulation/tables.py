"""A simulation's figures in rows, for the terminal and for the page."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.installed import game_named
from engine.kernel.messages import Language, all_of, joined, msg
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND
from engine.narration.replay import Styled, table
from engine.narration.reports import line, option_line
from engine.simulation.estimates import Estimate
from engine.simulation.figures import SHARES
from engine.simulation.policies import label_of
from engine.simulation.results import Results
from engine.simulation.tally import Key


class FigureTable(NamedTuple):
    title: object
    #: The first row is the headings.
    rows: list[list[object]]


def heading(simulation: Results) -> object:
    return msg(
        "{n} {n:run|runs} from step {step}, with seed {seed} and the policy {policy}",
        n=simulation.runs,
        step=simulation._study.step,
        seed=simulation.seed,
        policy=label_of(simulation.policy),
    )


def caveats() -> Iterator[object]:
    yield msg("Whoever is Dying or unconscious when the fight is decided is down, and not dead.")
    yield msg(
        "The intervals are at 95% confidence, and allow for the dice alone: "
        "the figures are only as good as the policy."
    )


def rulings(simulation: Results) -> object:
    return all_of(option_line(s.name, s.choice) for s in simulation._study.options)


def number(value: float, key: Key, language: Language, signed: bool = False) -> str:
    """A share that is not quite none or all never reads as if it were."""
    sign = "+" if signed else ""
    if key[0] not in SHARES:
        digits = 1 if key[0] in ("length", "steps") and not signed else 2
        return language.format_field(value, f"{sign}z.{digits}f")
    digits = 1
    while digits < 6 and abs(value) not in (0, 1) and round(100 * abs(value), digits) in (0, 100):
        digits += 1
    return language.format_field(100 * value, f"{sign}z.{digits}f")


def cell(figure: Estimate, key: Key, language: Language, signed: bool = False) -> object:
    unit = "" if key[0] not in SHARES else " pp" if signed else "%"
    value = number(figure.value, key, language, signed) + unit
    if figure.low is None or figure.high is None:
        return value
    low, high = (number(end, key, language, signed) for end in (figure.low, figure.high))
    return msg("{value} ({low} to {high})", value=value, low=low, high=high)


def outcomes(simulation: Results) -> Iterator[tuple[Key, object]]:
    for side in simulation._sides:
        yield ("wins", side), msg("Wins: {side}", side=simulation._tactics.side_label(side))
    arms = filter(None, (simulation, simulation.changed))
    if any(arm._figures["draws",].value for arm in arms):
        yield ("draws",), msg("Nobody left standing")
    yield ("cut_off",), msg("Cut off")


def _summary(simulation: Results) -> Iterator[tuple[Key, object]]:
    tactics = simulation._tactics
    yield from outcomes(simulation)
    yield ("length",), tactics.unit_label
    yield ("steps",), msg("Steps")
    for side in simulation._sides:
        label = tactics.side_label(side)
        yield ("losses", side), msg("Down at the end: {side}", side=label)
        if tactics.can_die(side):
            yield ("deaths", side), msg("Deaths: {side}", side=label)
            yield ("any_death", side), msg("At least one death: {side}", side=label)
    fields = game_named(simulation._study.system).fight_fields
    for name in tactics.fight_resources:
        yield ("left", None, name), msg("{resource} at the end", resource=fields[name].label)


def _by_combatant(simulation: Results, language: Language, paired: bool) -> Iterator[FigureTable]:
    tactics, state = simulation._tactics, simulation._study.state
    found = simulation._differences if paired else simulation._figures
    fields = game_named(simulation._study.system).combatant_fields
    fates: list[list[object]] = [[msg("Name"), msg("Down or dead"), msg("Dead")]]
    left: list[list[object]] = [[msg("Name"), *(fields[name].label for name in tactics.resources)]]
    for who in state.vitals:
        down, dead = (cell(found[k, who], (k,), language, paired) for k in ("down", "dead"))
        fates.append([who, down, dead if tactics.can_die(tactics.side_of(state, who)) else "-"])
        own = (found.get(("left", who, name)) for name in tactics.resources)
        left.append([who, *(_mean(figure, language, paired) for figure in own)])
    if paired:
        yield FigureTable(msg("At the end: the difference"), fates)
        yield FigureTable(msg("Resources at the end: the difference"), left)
    else:
        yield FigureTable(msg("At the end"), fates)
        yield FigureTable(msg("Resources at the end"), left)


def _mean(figure: Estimate | None, language: Language, signed: bool) -> str:
    if figure is None:
        return "-"
    value = number(figure.value, ("left",), language, signed)
    if figure.high is None:
        return value
    return f"{value} ±{number(figure.high - figure.value, ('left',), language)}"


def tables(simulation: Results, language: Language) -> Iterator[FigureTable]:
    changed, own = simulation.changed, simulation._figures
    rows: list[list[object]] = [["", msg("As ruled") if changed else msg("Estimate")]]
    if changed:
        rows[0] += [msg("Changed"), msg("Difference")]
    for key, label in _summary(simulation):
        rows.append([label, cell(own[key], key, language)])
        if changed:
            rows[-1].append(cell(changed._figures[key], key, language))
            rows[-1].append(cell(simulation._differences[key], key, language, signed=True))
    yield FigureTable(msg("Outcome"), rows)
    yield from _by_combatant(simulation, language, paired=False)
    if changed:
        yield from _by_combatant(simulation, language, paired=True)


def preamble(simulation: Results) -> Iterator[object]:
    if simulation.changed:
        yield msg("Changed, on the same dice: {options}.", options=rulings(simulation))
    elif simulation._rulings:
        yield msg("Played with {options}.", options=rulings(simulation))


def findings(simulation: Results) -> list[object]:
    return [words for finding in simulation._findings() for words in finding.words]


def extremes(simulation: Results) -> Iterator[object]:
    """Of the changed rulings where there are any, since those are the runs that -o saves."""
    arm = (simulation.changed or simulation)._arm
    for side in simulation._sides:
        words = msg(
            "For {side}, the worst run is {worst} and the best is {best}.",
            side=simulation._tactics.side_label(side),
            worst=arm.worst[side][1],
            best=arm.best[side][1],
        )
        yield joined([msg("Changed"), words], ". ") if simulation.changed else words


def lines(simulation: Results, language: Language) -> Iterator[Styled]:
    yield line(ROUND, heading(simulation), language)
    yield from (line(PLAIN, words, language) for words in preamble(simulation))
    for title, rows in tables(simulation, language):
        yield PLAIN, ""
        yield from table([[title, *rows[0][1:]], *rows[1:]], language)
    yield PLAIN, ""
    yield from (line(PLAIN, words, language) for words in findings(simulation))
    yield from (line(PLAIN, words, language) for words in extremes(simulation))
    yield from (line(MAJOR, note, language) for note in simulation._notes())
    yield from (line(QUIET, words, language) for words in caveats())
