"""What a ledger says of a number that no sheet gives."""

from collections.abc import Iterable
from itertools import takewhile

from attrs import frozen

from engine.analysis.hints import AnalysisHints
from engine.kernel.changes import Change
from engine.kernel.game import Game
from engine.kernel.messages import Keyword, Message, all_of, joined, msg
from engine.kernel.records import Command, Event
from engine.kernel.rulebook import Value
from engine.kernel.steps import Step
from engine.kernel.table import BoundFound
from engine.kernel.unknowns import Unknown, as_seen
from engine.script.grammar import grammar_of
from engine.script.kinds import Name
from engine.script.patterns import pattern_of


@frozen
class Evidence:
    """The total and the outcome that set one bound."""

    step: Step
    total: int
    verdict: str


@frozen
class Bounds:
    """The least and the most that a number can be. None is no bound, or no line behind it."""

    least: int | None
    most: int | None
    least_from: Evidence | None
    most_from: Evidence | None


def _ends(value: Value) -> tuple[int | None, int | None]:
    if isinstance(value, Unknown):
        return value.least, value.most
    return (value, value) if isinstance(value, int) else (None, None)


def bounds_of(value: Value, moves: Iterable[tuple[Step, Event, Change]]) -> Bounds | None:
    """None for a value that is simply known. Bounds that have met in one value still count."""
    # By how the value moved: the event may bound another number, of which this one is made.
    found: dict[tuple[int, int | None], Evidence] = {}
    for step, event, change in moves:
        if isinstance(event, BoundFound):
            for side, (was, now) in enumerate(
                zip(_ends(change.before), _ends(change.after), strict=True)
            ):
                if was != now:
                    found[side, now] = Evidence(step, event.total, event.verdict)
    least, most = _ends(value)
    bounds = Bounds(least, most, found.get((0, least)), found.get((1, most)))
    return (
        bounds if isinstance(value, Unknown) or (bounds.least_from and bounds.most_from) else None
    )


def reasons(bounds: Bounds) -> object:
    """ "12 missed on line 7 and 23 hit on line 8", or None."""
    both = [each for each in (bounds.least_from, bounds.most_from) if each]
    both = both[:1] if both[:1] == both[1:] else sorted(both, key=lambda each: each.step.number)
    return all_of(map(_where_seen, both)) if both else None


def _where_seen(each: Evidence) -> Message:
    seen = as_seen(each.total, each.verdict)
    if each.step.line:
        return msg("{seen} on line {line}", seen=seen, line=each.step.line)
    return msg("{seen} at step {step}", seen=seen, step=each.step.number)


def how_to_give(game: Game, sheet: Command, field: str) -> Message:
    """`sheet` is the line that left the number out."""
    pattern, grammar = pattern_of(type(sheet)), grammar_of(game)
    verb, *rest = pattern.write(sheet)
    names = [grammar.spell(name) for name in takewhile(lambda word: isinstance(word, Name), rest)]
    usual = field.removesuffix("-max"), "N"
    clause, number = game.part(AnalysisHints).sheet_clauses.get(field, usual)
    tail = [Keyword(clause, type(sheet)), number] if clause in pattern.keywords else ["…"]
    line = joined([Keyword("amend"), Keyword(verb), *names, *tail], " ")
    return msg("Give the number with `{line}`.", line=line)


def bounds_json(bounds: Bounds) -> dict[str, object]:
    def source(each: Evidence | None) -> dict[str, object] | None:
        if each is None:
            return None
        where = {"step": each.step.number, "line": each.step.line or None}
        return {**where, "total": each.total, "verdict": each.verdict}

    return {
        "least": bounds.least,
        "most": bounds.most,
        "least_from": source(bounds.least_from),
        "most_from": source(bounds.most_from),
    }
