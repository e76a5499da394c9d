"""`diff`: where two fights part, and how they end."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any

from attrs import field, frozen

from engine.analysis.hints import AnalysisHints
from engine.analysis.house_rules import declared
from engine.commands.abilities import AddHouseRule
from engine.commands.core import Note, Open, Seed, SetOption, Simulated, Title
from engine.kernel.changes import Change, changes, incomplete_fields
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import ENGLISH, Keyword, Language, Message, joined, msg
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.kernel.unknowns import Unknown
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN, sentences
from engine.narration.replay import CHANGE, Styled
from engine.narration.reports import Report, change_json, line, step_heading, step_json, story_lines
from engine.narration.story import changes_words, tell_step

# These lines differ trivially, and would hide the first real difference.
_SET_UP = (Open, Title, Seed, SetOption, Note, Simulated)
_RULED = {
    "added": msg("The house rule {name} is added."),
    "removed": msg("The house rule {name} is removed."),
    "changed": msg("The house rule {name} is changed."),
}


@frozen
class Side:
    """One fight's step where the two part, with the state before it."""

    step: Step
    before: GameState = field(repr=False)


UNKNOWN, INCOMPLETE = "unknown", "incomplete"


@frozen
class Uncertain:
    """A value that cannot be compared, since it is "unknown" or "incomplete" in either fight."""

    who: str | None
    field: str
    reason: str


@frozen
class Difference(Report):
    _game: Game = field(repr=False)
    #: Whether the two have the very same events.
    same: bool
    #: (name, the first's value, the second's) for each option that ends up different.
    options: tuple[tuple[str, str, str], ...]
    _sides: tuple[Side | None, Side | None] = field(repr=False)
    #: From the first fight's final state to the second's.
    changes: tuple[Change, ...]
    _final: GameState = field(repr=False)
    uncertain: tuple[Uncertain, ...] = ()
    #: Whether the second is a what-if that stopped, so that its end is not known.
    _cut_short: bool = field(default=False, repr=False)
    #: (name, "added", "removed" or "changed") for each house rule that ends up different.
    house_rules: tuple[tuple[str, str], ...] = ()

    @property
    def first_step(self) -> int | None:
        """The number of the first step of play that differs, in the first fight if it has one."""
        return next((side.step.number for side in self._sides if side), None)

    def _lines(self, language: Language) -> Iterator[Styled]:
        yield from self._parting_lines(language, (msg("A"), msg("B")))
        if not self.same:
            yield PLAIN, ""
            yield line(ROUND, msg("At the end, from A to B"), language)
            yield from self._change_lines(language)
        yield from uncertain_lines(self._game, self.uncertain, language)

    def _change_lines(self, language: Language) -> Iterator[Styled]:
        alike = no_change_words(bool(self.uncertain), self._cut_short)
        return change_lines(self._game, self.changes, self._final, language, alike=alike)

    def _parting_lines(self, language: Language, labels: Sequence[object]) -> Iterator[Styled]:
        game = self._game
        for name, one, other in self.options:
            words = msg(
                "Option {name}: {one} → {other}.",
                name=Keyword(name),
                one=Keyword(one),
                other=Keyword(other),
            )
            yield line(PLAIN, words, language)
        for name, how in self.house_rules:
            yield line(PLAIN, Message(_RULED[how].template, {"name": name}), language)
        if self.first_step is None and self._cut_short:
            return
        if self.first_step is None:
            words = (
                msg("The two are the same fight.") if self.same else msg("No step of play differs.")
            )
            yield line(ROUND, words, language)
            return
        yield line(
            ROUND, msg("The first difference is at step {step}.", step=self.first_step), language
        )
        stories = [list(_story(game, side, language)) for side in self._sides]
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*stories, strict=False))))
        yield from stories[0][:shared]
        for label, story in zip(labels, stories, strict=True):
            rest = story[shared:]
            if shared:
                yield line(TURN, joined([label, ":"], ""), language)
            else:
                yield line(
                    TURN, msg("{label}. {heading}", label=label, heading=rest.pop(0)[1]), language
                )
            yield from rest or [line(PLAIN, msg("Nothing more."), language, 2)] * bool(shared)

    def _json(self, language: Language) -> dict[str, object]:
        def told(side: Side | None) -> dict[str, object] | None:
            if side is None:
                return None
            story = [part.words for part in tell_step(self._game, side.step, side.before)]
            text = language.say(sentences(*story)) if any(story) else ""
            return {**step_json(self._game, side.step), "text": text}

        return {
            "same": self.same,
            "options": [{"name": n, "before": a, "after": b} for n, a, b in self.options],
            "house_rules": [{"name": name, "change": how} for name, how in self.house_rules],
            "first_step": self.first_step,
            "a": told(self._sides[0]),
            "b": told(self._sides[1]),
            "changes": [change_json(change) for change in self.changes],
            "uncertain": uncertain_json(self.uncertain),
        }


def _story(game: Game, side: Side | None, language: Language) -> Iterator[Styled]:
    if side is None:
        yield line(TURN, msg("It has no more steps."), language)
        return
    yield line(TURN, step_heading(game, side.step, language), language)
    yield from story_lines(game, side.step, side.before, language)


def _alike(game: Game, a: Side, b: Side) -> bool:
    """An event may name the option that it followed, which is no difference in itself."""
    if a.step.command != b.step.command:
        return False
    ours, theirs = (list(story_lines(game, s.step, s.before, ENGLISH)) for s in (a, b))
    return ours == theirs


def _parting(one: History, other: History) -> tuple[Side | None, Side | None]:
    skipped = (*_SET_UP, AddHouseRule)
    plays = [
        (Side(*pair) for pair in history.walk() if not isinstance(pair[0].command, skipped))
        for history in (one, other)
    ]
    for a, b in zip_longest(*plays):
        if not a or not b or not (a.step.events == b.step.events or _alike(one.game, a, b)):
            return a, b
    return None, None


def uncertain_in(game: Game, *states: Any) -> tuple[Uncertain, ...]:
    found = {
        (who, name): UNKNOWN
        for state in states
        for who in state.vitals
        for name, value in game.describe_combatant(state, who).items()
        if isinstance(value, Unknown)
    }
    found |= {gap: INCOMPLETE for state in states for gap in incomplete_fields(game, state)}
    return tuple(Uncertain(*place, reason) for place, reason in found.items())


def uncertain_lines(
    game: Game, values: Sequence[Uncertain], language: Language
) -> Iterator[Styled]:
    for reason, style, heading in (
        (INCOMPLETE, MAJOR, msg("Incomplete, so the true values may compare otherwise:")),
        (UNKNOWN, QUIET, msg("Unknown, so not compared:")),
    ):
        labels: dict[str | None, list[object]] = {}
        for each in (each for each in values if each.reason == reason):
            fields = game.combatant_fields if each.who else game.fight_fields
            labels.setdefault(each.who, []).append(fields[each.field].label)
        if labels:
            yield line(style, heading, language)
        for who, own in labels.items():
            yield line(QUIET, joined(filter(None, [who, joined(own)]), ": "), language, 2)


def uncertain_json(values: Sequence[Uncertain]) -> list[dict[str, object]]:
    return [{"who": v.who, "field": v.field.replace("-", "_"), "reason": v.reason} for v in values]


def no_change_words(uncertain: bool = False, stopped: bool = False) -> object:
    if stopped:
        return msg("No value differs yet, and the rest of the fight was not played.")
    if uncertain:
        return msg("No recorded value differs, but some are unknown or incomplete.")
    return msg("Every value is the same.")


def change_lines(
    game: Game,
    moved: Sequence[Change],
    state: GameState,
    language: Language,
    indent: int = 2,
    alike: object = None,
) -> Iterator[Styled]:
    """A line for each combatant whose values differ. `state` is the one that they lead to."""
    derived = game.part(AnalysisHints).derived_fields
    moved = [change for change in moved if change.field not in derived] or moved
    if not moved:
        yield line(PLAIN, alike or no_change_words(), language, indent)
    for who in dict.fromkeys(change.who for change in moved):
        own = [change for change in moved if change.who == who]
        words = changes_words(game, own, state)
        if who is not None and who not in state.vitals:
            words = msg("{who} is no longer in the fight.", who=who)
        elif who is not None and all(change.before is None for change in own) and len(own) > 5:
            words = msg("{who} is new to the fight.", who=who)
        yield line(CHANGE, words, language, indent)


def difference(one: History, other: History, cut_short: bool = False) -> Difference:
    game = one.game
    if other.game is not game:
        raise InputError(
            msg(
                "One fight is {one} and the other {other}, so they cannot be compared.",
                one=game.name,
                other=other.game.name,
            )
        )
    defaults = {name: option.default for name, option in game.options.items()}
    ours, theirs = ({**defaults, **each.state.table.options} for each in (one, other))
    return Difference(
        game,
        not cut_short
        and [step.events for step in one.path] == [step.events for step in other.path],
        tuple((n, ours[n], theirs[n]) for n in game.options if ours[n] != theirs[n]),
        _parting(one, other),
        tuple(changes(game, one.state, other.state)),
        other.state,
        uncertain_in(game, one.state, other.state),
        cut_short,
        tuple(_house_rules(one, other)),
    )


def _house_rules(one: History, other: History) -> Iterator[tuple[str, str]]:
    ours, theirs = declared(one), declared(other)
    for name in {**ours, **theirs}:
        if ours.get(name) != theirs.get(name):
            yield name, "added" if name not in ours else "changed" if name in theirs else "removed"
