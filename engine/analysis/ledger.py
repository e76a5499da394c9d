"""`why`: every change of one value, from the sheet onward."""

from collections.abc import Iterator
from itertools import groupby

from attrs import field, frozen

from engine.analysis.bounds import Bounds, bounds_json, bounds_of, how_to_give, reasons
from engine.analysis.hints import AnalysisHints
from engine.analysis.soundness import first_unsound, unsound_words
from engine.analysis.workings import how_made
from engine.catalogue import means
from engine.kernel.changes import Change, field_words, transitions
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, all_of, joined, msg, to_type
from engine.kernel.names import suggest
from engine.kernel.records import Event
from engine.kernel.rolls import rolls_in
from engine.kernel.rulebook import Field, Value
from engine.kernel.steps import Step
from engine.kernel.table import ChangeLeftOut, GameState, ValueCompleted
from engine.kernel.unknowns import UNKNOWN, Unknown
from engine.narration.phrases import (
    MAJOR,
    PLAIN,
    QUIET,
    ROUND,
    TURN,
    near_keywords,
    plus,
    value_words,
)
from engine.narration.problems import rule_name
from engine.narration.replay import CHANGE, Styled
from engine.narration.reports import Report, change_json, line, step_heading, step_json, typed
from engine.narration.story import change_words, tell_step
from engine.script.scan import Names
from engine.snapshot import json_value

# The sentences that lead up to a change: enough for dice, defence and result.
_CAUSES_SHOWN = 8
# These are behind nearly every step, and decide no number.
ROUTINE_RULES = ("core.setup", "core.question")


@frozen
class Entry:
    """One change. `action` is the earlier step whose question this one answers, if any."""

    step: Step
    action: Step | None
    event: Event
    change: Change
    #: The ids of the rules that led up to it, from the start of its action.
    rules: tuple[str, ...]
    #: The sentences of `action`, and those of the step itself.
    _opening: tuple[object, ...] = field(repr=False)
    _causes: tuple[object, ...] = field(repr=False)
    _after: GameState = field(repr=False)
    #: The answers between the two, each with its sentences.
    _between: tuple[tuple[Step, tuple[object, ...]], ...] = field(default=(), repr=False)

    @property
    def _all_causes(self) -> tuple[object, ...]:
        between = (words for _, told in self._between for words in told)
        return *self._opening, *between, *self._causes


@frozen
class Ledger(Report):
    _game: Game = field(repr=False)
    who: str | None
    field: str
    step: int
    #: None if it is unknown.
    value: Value
    entries: tuple[Entry, ...]
    #: The first step up to `step` that is not as the rules give it, if there is one.
    unsound_at: int | None
    #: For a number that no sheet gives.
    bounds: Bounds | None
    #: The steps whose change the record leaves out, and which the value therefore misses.
    incomplete: tuple[Step, ...]
    _shown: Value
    _is_latest: bool

    def _heading(self, what: Field) -> object:
        subject = field_words(self._game, self.who, self.field)
        values = {"subject": subject, "step": self.step, "value": value_words(what, self._shown)}
        if self._shown == UNKNOWN:
            return msg("{subject} is unknown after step {step}.", **values)
        if self.incomplete:
            return msg("{subject} is {value} after step {step}, and that is incomplete.", **values)
        if not (since := self.bounds and reasons(self.bounds)):
            return msg("{subject} is {value} after step {step}.", **values)
        if self._is_latest:
            return msg("{subject} is {value}, since {reasons}.", reasons=since, **values)
        return msg(
            "After step {step}, {subject} is {value}, since {reasons}.", reasons=since, **values
        )

    def _lines(self, language: Language) -> Iterator[Styled]:
        game = self._game
        what = (game.combatant_fields if self.who else game.fight_fields)[self.field]
        yield line(ROUND, self._heading(what), language)
        if self.unsound_at:
            yield line(MAJOR, unsound_words(self.unsound_at), language)
        if self._shown == UNKNOWN and self.who and self.entries:
            sheet = self.entries[0].step.command
            yield line(PLAIN, how_to_give(game, sheet, self.field), language)
        if self.incomplete:
            yield line(MAJOR, msg("The record does not say how much it changed here:"), language)
        for step in self.incomplete:
            yield line(PLAIN, step_heading(game, step, language), language, 2)
        if not self.entries and not self.incomplete:
            yield line(PLAIN, msg("It has been so from the start."), language)
        for _, group in groupby(self.entries, lambda entry: entry.step.number):
            entries = list(group)
            first, last = entries[0], entries[-1]
            yield PLAIN, ""
            if first.action and first._opening:
                yield line(TURN, step_heading(game, first.action, language), language)
                yield from (line(PLAIN, words, language, 2) for words in first._opening)
            for step, told in first._between:
                yield line(TURN, step_heading(game, step, language), language)
                yield from (line(PLAIN, words, language, 2) for words in told)
            yield line(TURN, step_heading(game, first.step, language), language)
            for entry in entries:
                yield from (line(PLAIN, words, language, 2) for words in entry._causes)
                words = change_words(game, entry.change, entry._after)
                if entry.change.before is None and entry is self.entries[0]:
                    words = msg(
                        "It starts at {value}.", value=value_words(what, entry.change.after)
                    )
                    words = msg("It starts unknown.") if entry.change.after == UNKNOWN else words
                yield line(CHANGE, words, language, 4)
            if rules := [rule_name(game.rules[rule]) for rule in last.rules]:
                words = msg("{n:Rule|Rules} {rules}.", n=len(rules), rules=joined(rules))
                yield line(QUIET, words, language, 2)

    def _json(self, language: Language) -> dict[str, object]:
        game = self._game
        return {
            "who": self.who,
            "field": self.field.replace("-", "_"),
            "step": self.step,
            "value": json_value(self.value),
            "changes": [
                {
                    **step_json(game, entry.step),
                    **change_json(entry.change),
                    "event": type(entry.event).__name__,
                    "rule": entry.event.rule,  # type: ignore[attr-defined]
                    "rules": list(entry.rules),
                    "answers_step": entry.action.number if entry.action else None,
                    "answers": typed(game, entry.action) if entry.action else None,
                    "cause": " ".join(map(language.say, entry._all_causes)),
                }
                for entry in self.entries
            ],
            "unsound_at": self.unsound_at,
            "bounds": self.bounds and bounds_json(self.bounds),
            "incomplete": [step_json(game, step) for step in self.incomplete],
        }


def find_combatant(game: Game, state: GameState, name: str) -> str:
    names = Names(game, state)
    who = names.lookup("combatant", name)
    if who is None:
        message = msg('"{word}" names nobody in this fight.', word=name)
        raise InputError(message, suggest(name, names.spellings("combatant")))
    return who


def find_field(game: Game, state: GameState, word: str, of_combatant: bool) -> Field:
    own, other = game.combatant_fields, game.fight_fields
    fields = own if of_combatant else other
    # The plain name of something that is marked means its marks.
    for suffix in ("", "-marked"):
        for name, found in fields.items():
            if name.endswith(suffix) and means(word, name.removesuffix(suffix)):
                return found
    hint = near_keywords(word, fields)
    error = InputError(msg('There is no field "{word}".', word=word), hint)
    if of_combatant and any(means(word, name) for name in other):
        error = InputError(msg('"{word}" is a field of the fight, so it takes no name.', word=word))
    elif not of_combatant and any(
        means(word, n.removesuffix("-marked")) or means(word, n) for n in own
    ):
        error = InputError(
            msg('"{word}" is a field of a combatant, so a name comes first.', word=word)
        )
    elif not of_combatant and (who := Names(game, state).lookup("combatant", word)):
        error, fields = InputError(msg("Which field of {who}?", who=who)), own
    names = all_of(to_type(Keyword(name)) for name in fields)
    error.notes.append(msg("The fields are {names}.", names=names))
    raise error


def opening_of(history: History, step: Step) -> Step | None:
    """The step whose question this one answers, or else the blow that that step only let land."""
    asker = next(iter(history.taken_up_by(step)), None) or history.asker_of(step)
    while asker and isinstance(asker.command, history.game.part(AnalysisHints).letting_land):
        rolled = any(roll.dice for roll in rolls_in(asker.events))
        if rolled or not (earlier := history.asker_of(asker)):
            break
        asker = next(iter(history.taken_up_by(asker)), earlier)
    return asker


def in_between(history: History, step: Step) -> list[Step]:
    """The answers that took its action up, after its opening and before this step."""
    return history.taken_up_by(step)[1:]


def ledger(history: History, name: str | None, word: str, at: int | None = None) -> Ledger:
    game = history.game
    last = len(history.path) if at is None else history.step(at).number
    who = None if name is None else find_combatant(game, history.state, name)
    what = find_field(game, history.state, word, who is not None).name
    what = what if name is None else game.field_meant(history.state, name, what)
    if who is not None and who not in history.state_at(last).vitals:
        joins = sum(who not in state.vitals for _, state in history.walk())
        raise InputError(msg("{who} joins the fight only at step {step}.", who=who, step=joins))

    def value(state: GameState) -> Value:
        if who is None:
            return game.describe_fight(state)[what]
        return game.describe_combatant(state, who)[what] if who in state.vitals else None

    entries: list[Entry] = []
    # The step under which each step was quoted, so that it is told only once.
    quoted: dict[int, int] = {}
    now = value(game.initial)
    for step, state in history.walk(1, last):
        seen, told = list(transitions(game, state, step.events)), -1
        for index, transition in enumerate(seen):
            if transition.after is transition.before or (new := value(transition.after)) == now:
                continue
            if new is None and value(seen[-1].after) is not None:
                continue  # It is only on its way to another value, as between two turns.
            story = [part for part in tell_step(game, step, state) if part.words]
            causes = [part for part in story if told < part.event <= index]
            # A cost has no sentence of its own, and is explained by what it paid for.
            causes = (causes or story[: told < 0])[-_CAUSES_SHOWN:]
            told = max([index, *(part.event for part in causes)])
            action = opening_of(history, step)
            quoted[step.number] = step.number
            is_new = action and quoted.setdefault(action.number, step.number) == step.number
            lead = action if is_new else None
            between = [
                each
                for each in in_between(history, step)
                if quoted.setdefault(each.number, step.number) == step.number
            ]
            earlier = [event for each in filter(None, (lead, *between)) for event in each.events]
            entries.append(
                Entry(
                    step,
                    action,
                    transition.event,
                    Change(who, what, now, new),
                    _rules(game, [*earlier, *step.events[: index + 1]]),
                    (*_told(history, lead),) if lead else (),
                    (
                        *(part.words for part in causes),
                        *how_made(history, step, transition),
                        *_of_abilities(game, transition.after, who, what),
                    ),
                    transition.after,
                    tuple((each, (*_told(history, each),)) for each in between),
                )
            )
            now = new
    return Ledger(
        game,
        who,
        what,
        last,
        None if isinstance(now, Unknown) else now,
        tuple(entries),
        first_unsound(history, last),
        bounds_of(now, ((entry.step, entry.event, entry.change) for entry in entries)),
        _left_out(history.path[:last], who, what),
        now,
        last == len(history.path),
    )


def _of_abilities(game: Game, state: GameState, who: str | None, what: str) -> Iterator[object]:
    if who and (terms := list(game.part(AnalysisHints).terms(state, who, what))):
        yield msg("Abilities give it {terms}.", terms=all_of(plus(t.value, t.name) for t in terms))


def _left_out(steps: list[Step], who: str | None, what: str) -> tuple[Step, ...]:
    """Those since the value was last whole."""
    found: dict[int, Step] = {}
    for step in steps:
        for event in step.events:
            if isinstance(event, ChangeLeftOut) and (event.who, event.field) == (who, what):
                found[step.number] = step
            elif isinstance(event, ValueCompleted) and (event.who, event.field) == (who, what):
                found.clear()
    return tuple(found.values())


def _told(history: History, step: Step) -> Iterator[object]:
    story = tell_step(history.game, step, history.state_after(step.parent))
    return (part.words for part in story if part.words and part.style not in (TURN, ROUND))


def _rules(game: Game, events: list[Event]) -> tuple[str, ...]:
    """Those of the last event, and of the others those that rolled or changed an amount."""
    amounts = game.part(AnalysisHints).amounts
    weighty = (e for e in events[:-1] if hasattr(e, "roll") or isinstance(e, amounts))
    cited = dict.fromkeys(rule for event in (*weighty, events[-1]) for rule in event.cites())
    return tuple(rule for rule in cited if rule in game.rules and rule not in ROUTINE_RULES)
