"""`rulings`: which of the table's options mattered to this fight."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Generic

from attrs import field, frozen

from engine.analysis.difference import (
    INCOMPLETE,
    change_lines,
    no_change_words,
    uncertain_json,
    uncertain_lines,
)
from engine.analysis.hints import AnalysisHints
from engine.analysis.rerun import Edits, Rerun
from engine.analysis.soundness import first_unsound, unsound_words
from engine.analysis.whatif import F, WhatIf, illegal_json, what_if, why_illegal
from engine.kernel.changes import Change, changes
from engine.kernel.errors import INCONSISTENT, Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, all_of, joined, msg
from engine.kernel.rulebook import Option
from engine.kernel.steps import Step, decide
from engine.kernel.table import GameState
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN
from engine.narration.replay import Styled
from engine.narration.reports import Report, change_json, line, option_line, step_heading, step_json

LIVES, NUMBERS, LEGALITY, NOTHING = "who-lives", "numbers", "legality", "nothing"
_VERDICTS = {
    LIVES: msg("changes who lives"),
    NUMBERS: msg("changes numbers"),
    LEGALITY: msg("makes a line illegal"),
    NOTHING: msg("changes nothing"),
}


@frozen
class Trial(Generic[F]):
    """One other value of one option. `effect` is the gravest thing that it changes."""

    option: str
    played: tuple[str, ...]
    value: str
    effect: str
    #: The first step after which a value differs, and how.
    first_step: int | None
    first_changes: tuple[Change, ...]
    #: The first step whose arithmetic differs, even if no value follows it.
    sums_differ_at: int | None
    whatif: WhatIf[F] = field(repr=False)


@frozen
class Rulings(Report, Generic[F]):
    _game: Game = field(repr=False)
    trials: tuple[Trial[F], ...]
    #: The first step that is not as the rules give it, if there is one.
    unsound_at: int | None

    def _lines(self, language: Language) -> Iterator[Styled]:
        if self.unsound_at:
            words = msg("The options are tried on the fight as the rules give it.")
            yield line(MAJOR, joined([unsound_words(self.unsound_at), words], " "), language)
        if not self.trials:
            yield line(PLAIN, msg("This fight leaned on no option."), language)
        gravest = sorted(self.trials, key=lambda trial: list(_VERDICTS).index(trial.effect))
        for trial in gravest:
            verdict = _VERDICTS[trial.effect]
            if trial.effect == NOTHING and (step := trial.sums_differ_at):
                verdict = msg("changes a sum at step {step}, and no outcome", step=step)
            words = msg(
                "{option}, not {played}: {verdict}.",
                verdict=verdict,
                option=option_line(trial.option, trial.value),
                played=all_of(map(Keyword, trial.played)),
            )
            style = {LIVES: MAJOR, NOTHING: QUIET}.get(trial.effect, ROUND)
            yield line(style, words, language)
            if trial.effect != NOTHING:
                yield from self._details(trial, language)
                yield PLAIN, ""
        # An option may have mattered to a change that the record leaves out.
        values = (each for trial in self.trials for each in trial.whatif.difference.uncertain)
        gaps = [each for each in dict.fromkeys(values) if each.reason == INCOMPLETE]
        yield from uncertain_lines(self._game, gaps, language)

    def _details(self, trial: Trial[F], language: Language) -> Iterator[Styled]:
        game, result = self._game, trial.whatif
        state = result._rerun.history.state
        if meaning := game.options[trial.option].choices.get(trial.value):
            yield line(QUIET, msg("That is: {meaning}.", meaning=meaning), language, 2)
        last = of_substance(game, result.changes_so_far)
        if trial.first_step:
            yield line(TURN, msg("First, at step {step}:", step=trial.first_step), language, 2)
            yield from change_lines(game, trial.first_changes, state, language, 4)
        for step in result.dropped:
            heading = step_heading(game, step, language)
            words = msg("Dropped, since its question no longer arises: {step}", step=heading)
            yield line(TURN, words, language, 2)
        for found in result.illegal:
            words = msg(
                "Step {step} is then illegal, so the rest is not played:", step=found.step.number
            )
            yield line(TURN, joined([words, why_illegal(found)], " "), language, 2)
        if trial.first_step and last != trial.first_changes:
            yield line(TURN, msg("By then:") if result.illegal else msg("At the end:"), language, 2)
            alike = no_change_words(bool(result.difference.uncertain), bool(result.stopped_at))
            yield from change_lines(game, last, state, language, 4, alike)

    def _json(self, language: Language) -> dict[str, object]:
        return {
            "trials": [
                {
                    "option": trial.option,
                    "played": list(trial.played),
                    "value": trial.value,
                    "effect": trial.effect,
                    "first_step": trial.first_step,
                    "sums_differ_at": trial.sums_differ_at,
                    "first_changes": [change_json(change) for change in trial.first_changes],
                    "changes": [
                        change_json(change)
                        for change in of_substance(self._game, trial.whatif.changes_so_far)
                    ],
                    "illegal": [
                        illegal_json(self._game, i, language) for i in trial.whatif.illegal
                    ],
                    "dropped": [step_json(self._game, step) for step in trial.whatif.dropped],
                    "stopped_at": trial.whatif.stopped_at,
                    "uncertain": uncertain_json(trial.whatif.difference.uncertain),
                }
                for trial in self.trials
            ],
            "unsound_at": self.unsound_at,
        }


def leaned_on(game: Game, step: Step, state: GameState) -> list[str]:
    """The options that the rules consulted in a step, or that stand behind a rule that it cites."""
    consulted: list[str] = []
    with suppress(Refused, *INCONSISTENT):
        consulted = decide(game, state, step.intent).leaned_on
    cited = {rule for event in step.events for rule in event.cites()}
    rulings = (option for option in game.options.values() if option.is_ruling)
    return [o.name for o in rulings if o.name in consulted or o.rule in cited]


def other_values(option: Option, played: str) -> list[str]:
    """Of the endless values of a number, the next one up stands for the rest."""
    values = [choice for choice in option.choices if choice != played]
    return [*values, str(int(played) + 1)] if option.numeric and played.isdigit() else values


def rulings(history: History, as_fight: Callable[[History], F]) -> Rulings[F]:
    game = history.game
    # What the rules would correct anyway must not be put down to an option.
    if unsound := first_unsound(history):
        history = Rerun(history, Edits()).history
    played: dict[str, dict[str, None]] = {}
    for step, state in history.walk():
        for name in leaned_on(game, step, state):
            played.setdefault(name, {})[state.table.options[name]] = None
    trials = []
    for name, values in played.items():
        tried = (other for value in values for other in other_values(game.options[name], value))
        for value in dict.fromkeys(tried):
            result = what_if(history, as_fight, Edits({name: value}), check_record=False)
            first, moved = _first_changes(history, result._rerun)
            effect = NUMBERS if first else LEGALITY if result.illegal else NOTHING
            if _fates(result.changes_so_far) & _fates(result.difference.changes):
                effect = LIVES
            sums = _first_other_sum(history, result._rerun.history)
            trials.append(Trial(name, tuple(values), value, effect, first, moved, sums, result))
    return Rulings(game, tuple(trials), unsound)


def _first_other_sum(played: History, tried: History) -> int | None:
    for ours, theirs in zip(played.path, tried.path, strict=False):
        if type(ours.command) is not type(theirs.command):
            break
        if _sums(played.game, ours) != _sums(played.game, theirs):
            return ours.number
    return None


def _sums(game: Game, step: Step) -> list[tuple[int | None, ...]]:
    """What each roll and each blow came to."""
    sums = game.part(AnalysisHints).sums
    return [own for event in step.events if (own := tuple(sums(event)))]


def _fates(moved: Iterable[Change]) -> set[str | None]:
    """Whose status differs. Dying sooner is the same fate, so the end counts as well."""
    return {change.who for change in moved if change.field == "status"}


def of_substance(game: Game, moved: Iterable[Change]) -> tuple[Change, ...]:
    tallies = game.part(AnalysisHints).tally_fields
    return tuple(change for change in moved if change.field not in tallies)


def _first_changes(history: History, rerun: Rerun) -> tuple[int | None, tuple[Change, ...]]:
    game = history.game
    for step, before in history.walk(1, rerun.stopped_at and rerun.stopped_at - 1):
        after = game.fold(before, step.events)
        if moved := of_substance(game, changes(game, after, rerun.states[step.number])):
            return step.number, moved
    return None, ()
