"""`whatif`: the fight played again with a change, and what came of it."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import field, frozen

from engine.analysis.difference import (
    Difference,
    change_lines,
    difference,
    no_change_words,
    uncertain_lines,
)
from engine.analysis.rerun import Edits, Illegal, Rerun
from engine.analysis.soundness import first_unsound, unsound_words
from engine.catalogue import means
from engine.kernel.changes import Change, changes
from engine.kernel.dice import named
from engine.kernel.errors import InputError, Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, joined, msg, one_of
from engine.kernel.names import fold
from engine.kernel.rolls import Roll
from engine.kernel.steps import Step
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN, near_keywords, sentences
from engine.narration.problems import problem_json
from engine.narration.replay import Styled
from engine.narration.reports import Report, change_json, line, step_heading, step_json
from engine.snapshot import snapshot

#: The public face of a fight, which stands above this module.
if TYPE_CHECKING:
    import typing_extensions

    F = typing_extensions.TypeVar("F", default=Any)
else:
    F = TypeVar("F")


@frozen
class WhatIf(Report, Generic[F]):
    _as_fight: Callable[[History], F] = field(repr=False)
    _rerun: Rerun = field(repr=False)
    #: From the original to the fight played again.
    difference: Difference
    #: Later commands that are no longer legal.
    illegal: tuple[Illegal, ...]
    #: The original's step at which the what-if stopped, if it did.
    stopped_at: int | None
    #: The two fights at the last moment that both reached.
    changes_so_far: tuple[Change, ...]
    #: The newly drawn dice, each roll with the number of its step in the what-if.
    drawn: tuple[tuple[int, Roll], ...]
    #: The original's first step that is not as the rules give it, if there is one.
    unsound_at: int | None
    #: The original's answers that were left out, since their question no longer arises.
    dropped: tuple[Step, ...] = ()

    @property
    def drawn_in(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(number for number, _ in self.drawn))

    @property
    def fight(self) -> F:
        """The fight played again."""
        return self._as_fight(self._rerun.history)

    def _lines(self, language: Language) -> Iterator[Styled]:
        game, state = self._rerun.history.game, self._rerun.history.state
        if self.unsound_at:
            cause = msg("So some of the difference is not the change's.")
            yield line(MAJOR, sentences(unsound_words(self.unsound_at), cause), language)
        yield from self.difference._parting_lines(language, (msg("As played"), msg("What if")))
        if self.drawn:
            yield PLAIN, ""
            yield line(ROUND, msg("Dice that nobody rolled, drawn for the what-if"), language)
        for number, roll in self.drawn:
            where = joined([msg("What-if step {step}", step=number), named(roll.purpose)])
            dice = joined(f"d{die.sides} {die.face}" for die in roll.dice)
            yield line(QUIET, joined([where, dice], ": "), language, 2)
        if self.dropped:
            yield PLAIN, ""
            yield line(ROUND, msg("Dropped, since the question no longer arises"), language)
        for step in self.dropped:
            yield line(TURN, step_heading(game, step, language), language)
        if self.illegal:
            yield PLAIN, ""
            yield line(ROUND, msg("No longer legal"), language)
        for found in self.illegal:
            yield line(TURN, step_heading(game, found.step, language), language)
            yield line(MAJOR, why_illegal(found), language, 2)
        if self.stopped_at:
            yield line(PLAIN, msg("The what-if stops there. --skip-illegal goes past."), language)
            yield PLAIN, ""
            yield line(ROUND, msg("At that moment, from as played to what if"), language)
            alike = no_change_words(stopped=True)
            yield from change_lines(game, self.changes_so_far, state, language, alike=alike)
            yield from self._open_questions(language)
        elif not self.difference.same:
            yield PLAIN, ""
            yield line(ROUND, msg("At the end, from as played to what if"), language)
            yield from self.difference._change_lines(language)
            yield from self._open_questions(language)
        yield from uncertain_lines(game, self.difference.uncertain, language)

    def _open_questions(self, language: Language) -> Iterator[Styled]:
        """Damage that waits behind a question is in no value yet."""
        history = self._rerun.history
        for question in history.game.questions(history.state):
            words = msg("Still open in the what-if: {prompt}", prompt=question.prompt)
            yield line(PLAIN, words, language, 2)

    def _json(self, language: Language) -> dict[str, object]:
        history = self._rerun.history
        return {
            **self.difference._json(language),
            "illegal": [illegal_json(self._rerun.history.game, i, language) for i in self.illegal],
            "dropped": [step_json(self._rerun.history.game, step) for step in self.dropped],
            "stopped_at": self.stopped_at,
            "changes_so_far": [change_json(change) for change in self.changes_so_far],
            "drawn_in": list(self.drawn_in),
            "drawn": [
                {"step": number, "purpose": roll.purpose, "sides": die.sides, "face": die.face}
                for number, roll in self.drawn
                for die in roll.dice
            ],
            "unsound_at": self.unsound_at,
            "state": snapshot(history.game, history.state, len(history.path))._json(language),
        }


def why_illegal(found: Illegal) -> object:
    reason = found.reason
    return sentences(
        reason.message, isinstance(reason, Refused) and msg("Rule {rule}.", rule=reason.rule)
    )


def illegal_json(game: Game, found: Illegal, language: Language) -> dict[str, object]:
    reason = problem_json(found.reason, language)
    return {
        **step_json(game, found.step),
        "rule": reason.get("rule"),
        "message": reason["message"],
    }


def checked_options(game: Game, options: Mapping[str, object]) -> dict[str, str]:
    """Options and values in either language, under their own names."""
    chosen = {}
    for word, value in options.items():
        option = next((o for name, o in game.options.items() if means(word, name)), None)
        if option is None:
            error = InputError(
                msg('There is no option "{word}".', word=word), near_keywords(word, game.options)
            )
            error.notes.append(msg("It can be {names}.", names=one_of(map(Keyword, game.options))))
            raise error
        choice = next((c for c in option.choices if means(str(value), c)), fold(str(value)))
        if not option.accepts(choice):
            values = [*map(Keyword, option.choices), *[msg("a number from 1 up")] * option.numeric]
            raise InputError(
                msg(
                    'The option {name} has no value "{word}".',
                    name=Keyword(option.name),
                    word=value,
                ),
                msg("It can be {names}.", names=one_of(values)),
            )
        chosen[option.name] = choice if choice in option.choices else str(int(choice))
    return chosen


def what_if(
    history: History,
    as_fight: Callable[[History], F],
    edits: Edits,
    skip_illegal: bool = False,
    seed: int | None = None,
    check_record: bool = True,
) -> WhatIf[F]:
    rerun = Rerun(history, edits, skip_illegal, seed)
    reached = history.state_at(rerun.stopped_at and rerun.stopped_at - 1)
    drawn = [
        (step.number, Roll(roll.purpose, dice))
        for step in rerun.history.path
        for roll in step.given
        if (dice := rerun.fallen.drawn.get((step.action, roll.purpose)))
    ]
    return WhatIf(
        as_fight,
        rerun,
        difference(history, rerun.history, cut_short=bool(rerun.stopped_at)),
        tuple(rerun.illegal),
        rerun.stopped_at,
        tuple(changes(history.game, reached, rerun.history.state)),
        tuple(drawn),
        first_unsound(history) if check_record else None,
        tuple(rerun.dropped),
    )
