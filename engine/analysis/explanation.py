"""`why --step`: one step opened up, from its recorded events."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from attrs import evolve, field, frozen

from engine.analysis.difference import change_lines
from engine.analysis.fallen_dice import Fallen
from engine.analysis.ledger import in_between, opening_of
from engine.analysis.rulings import leaned_on, of_substance, other_values
from engine.analysis.soundness import follows_rules, unsound_words
from engine.analysis.workings import how_made
from engine.kernel.changes import Change, changes, transitions
from engine.kernel.dice import named
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, joined, msg, one_of
from engine.kernel.records import inside
from engine.kernel.rolls import SEED, TABLE, WHAT_IF, Die, Roll, rolls_in
from engine.kernel.rulebook import Rule
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN, sentences
from engine.narration.problems import choice_words, rule_name, rule_words
from engine.narration.replay import Styled
from engine.narration.reports import (
    Report,
    change_json,
    line,
    option_line,
    step_heading,
    step_json,
    story_lines,
)
from engine.narration.story import tell_step
from engine.store.plain import to_dict

if TYPE_CHECKING:
    from engine.odds.hindsight import Outcomes, Total

_SOURCES = {
    TABLE: msg("from the table"),
    SEED: msg("from the seed"),
    WHAT_IF: msg("drawn for a what-if"),
}


@frozen
class Reading:
    """What another value of an option would have given on one step."""

    option: str
    played: str
    value: str
    #: From the state after the step as played to the state under this reading.
    changes: tuple[Change, ...]
    refusal: Refused | None
    #: Whether it took dice that were never rolled.
    drawn: bool
    _words: tuple[object, ...] = field(repr=False)
    _after: GameState = field(repr=False)

    @property
    def differs(self) -> bool:
        return bool(self.refusal or self.changes or self._words)


@frozen
class Explanation(Report):
    _game: Game = field(repr=False)
    _before: GameState = field(repr=False)
    _before_action: GameState = field(repr=False)
    step: Step
    #: The earlier step whose question this one answers, if any.
    action: Step | None
    rolls: tuple[Roll, ...]
    rules: tuple[Rule, ...]
    changes: tuple[Change, ...]
    readings: tuple[Reading, ...]
    #: Whether its events are those that the rules give.
    sound: bool
    _workings: tuple[object, ...] = field(repr=False)
    #: The answers between `action` and this step, each with the state before it.
    _between: tuple[tuple[Step, GameState], ...] = field(default=(), repr=False)

    def _lines(self, language: Language) -> Iterator[Styled]:
        game, step = self._game, self.step
        if self.action:
            yield line(TURN, step_heading(game, self.action, language), language)
            yield from story_lines(game, self.action, self._before_action, language)
        for answer, before in self._between:
            yield line(TURN, step_heading(game, answer, language), language)
            yield from story_lines(game, answer, before, language)
        yield line(ROUND, step_heading(game, step, language), language)
        yield from story_lines(game, step, self._before, language)
        if not self.sound:
            yield line(MAJOR, unsound_words(step.number), language)
        yield from _section(msg("Dice"), map(roll_words, self.rolls), language)
        yield from _section(msg("Chances"), (each.words() for each in self._chances()), language)
        yield from _section(msg("Numbers"), self._workings, language)
        if self.readings:
            yield PLAIN, ""
            yield line(TURN, msg("Other readings"), language)
        for name in dict.fromkeys(r.option for r in self.readings if r.differs):
            own = [reading for reading in self.readings if reading.option == name]
            yield line(PLAIN, played_words(game, own[0]), language, 2)
            for reading in own:
                yield line(PLAIN, reading_words(reading), language, 4)
                if reading.changes:
                    yield from change_lines(game, reading.changes, reading._after, language, 6)
        if idle := [reading for reading in self.readings if not self._matters(reading.option)]:
            others = one_of(option_line(reading.option, reading.value) for reading in idle)
            words = msg("With {value}, this step is the same.", value=others)
            yield line(QUIET, words, language, 2)
        rules = [rule for rule in self.rules if rule.id != "core.question"] or self.rules
        told = (joined([rule_name(rule), rule_words(rule)], ": ") for rule in rules)
        yield from _section(msg("Rules"), told, language)

    def _chances(self) -> "list[Outcomes | Total]":
        """Worked out only when shown: many callers want the rest alone."""
        if not (self.rolls and self.sound):
            return []
        from engine.odds.hindsight import hindsight

        return hindsight(self._game, self._before, self.step)

    def _matters(self, option: str) -> bool:
        return any(reading.differs for reading in self.readings if reading.option == option)

    def _json(self, language: Language) -> dict[str, object]:
        game, step, say = self._game, self.step, language.say
        story = tell_step(game, step, self._before)
        return {
            **step_json(game, step),
            "answers_step": self.action.number if self.action else None,
            "events": [
                {
                    "type": type(event).__name__,
                    "rules": list(event.cites()),
                    "text": [say(p.words) for p in story if p.event == index and p.words],
                    "data": to_dict(event),
                }
                for index, event in enumerate(step.events)
            ],
            "dice": [
                {"purpose": r.purpose, **to_dict(d)} for r in self.rolls for d in inside(r, Die)
            ],
            "chances": [each.to_json() for each in self._chances()],
            "numbers": [say(words) for words in self._workings],
            "changes": [change_json(change) for change in self.changes],
            "sound": self.sound,
            "rules": [
                {
                    "id": rule.id,
                    **{
                        key: say(text) if (text := getattr(rule, key)) else None
                        for key in ("text", "srd", "assumed")
                    },
                }
                for rule in self.rules
            ],
            "readings": [
                {
                    "option": reading.option,
                    "played": reading.played,
                    "value": reading.value,
                    "changes": [change_json(change) for change in reading.changes],
                    "refused_by": reading.refusal.rule if reading.refusal else None,
                    "differs": reading.differs,
                    "drawn": reading.drawn,
                    "text": say(reading_words(reading)),
                }
                for reading in self.readings
            ],
        }


def _section(title: object, items: Iterable[object], language: Language) -> list[Styled]:
    lines = [line(PLAIN, words, language, 2) for words in items]
    return [(PLAIN, ""), line(TURN, title, language), *lines] if lines else []


def roll_words(roll: Roll) -> object:
    """Each die, and where it came from."""
    if not roll.faces:
        dice = joined((f"d{size}" for size in roll.sides), " ")
        return msg(
            "{purpose}: {dice}, of which the table wrote only the result",
            purpose=named(roll.purpose),
            dice=dice,
        )
    groups = [
        sentences(
            joined(f"d{d.sides} {d.face}" for d in roll.dice if d.source == source),
            _SOURCES.get(source, source),
        )
        for source in dict.fromkeys(die.source for die in roll.dice)
    ]
    return joined([named(roll.purpose), joined(groups, "; ")], ": ")


def played_words(game: Game, reading: Reading) -> object:
    option = game.options[reading.option]
    words = choice_words(option, reading.played)
    if reading.played == option.default:
        return msg("Played by default with {choice}.", choice=words)
    return msg("Played by the table's choice with {choice}.", choice=words)


def reading_words(reading: Reading) -> object:
    value = Keyword(reading.value)
    if reading.refusal:
        return msg(
            "With {value}, the line is refused: {cause}", value=value, cause=reading.refusal.message
        )
    if not reading.differs:
        return msg("With {value}, this step is the same.", value=value)
    return sentences(
        msg("With {value}:", value=value),
        *reading._words,
        reading.drawn and msg("That takes dice that were never rolled, so they were drawn."),
    )


def explain(history: History, number: int) -> Explanation:
    game, step = history.game, history.step(number)
    before, after = history.state_after(step.parent), history.state_after(step.id)
    cited = dict.fromkeys(rule for event in step.events for rule in event.cites())
    action = opening_of(history, step)
    span = list(history.walk((action or step).number, number))
    sound = follows_rules(game, before, step)
    comparable = all(follows_rules(game, state, earlier) for earlier, state in span)
    between = [(each, history.state_after(each.parent)) for each in in_between(history, step)]
    return Explanation(
        game,
        before,
        span[0][1],
        step,
        action,
        tuple(roll for roll in rolls_in(step.events) if roll.dice),
        tuple(game.rules[rule] for rule in cited if rule in game.rules),
        tuple(changes(game, before, after)),
        tuple(_readings(history, span)) if comparable else (),
        sound,
        tuple(workings(history, step)),
        tuple(between),
    )


def workings(history: History, step: Step) -> Iterator[object]:
    """How the numbers of a step were made, and those of the action that it answers."""
    action = opening_of(history, step)
    for each in (*filter(None, [action]), *in_between(history, step), step):
        for transition in transitions(history.game, history.state_after(each.parent), each.events):
            yield from how_made(history, each, transition)


def _readings(history: History, span: list[tuple[Step, GameState]]) -> Iterator[Reading]:
    """An option that an earlier step of the action leaned on counts if it reaches this one."""
    game, (step, before) = history.game, span[-1]
    own = leaned_on(game, step, before)
    earlier = [name for pair in span[:-1] for name in leaned_on(game, *pair)]
    for name in dict.fromkeys([*own, *earlier]):
        for value in other_values(game.options[name], before.table.options[name]):
            reading = _read_otherwise(history, span if name in earlier else span[-1:], name, value)
            if name in own or reading._words or reading.refusal:
                yield reading


def _read_otherwise(
    history: History, span: list[tuple[Step, Any]], name: str, value: str
) -> Reading:
    game, (step, before) = history.game, span[-1]
    table, played = before.table, before.table.options[name]
    fallen = Fallen(history, None, (opening_of(history, step) or step).number, step.number)
    state = evolve(span[0][1], table=evolve(table, options={**table.options, name: value}))
    try:
        for each, _ in span:
            other, decided = state, fallen.decide(game, state, each.intent)[1]
            state = decided.state
    except Refused as refusal:
        return Reading(name, played, value, (), refusal, False, (), before)
    after = game.fold(before, step.events)
    result = evolve(state, table=after.table)
    told = [part.words for part in tell_step(game, step, before)]
    story = tell_step(game, evolve(step, events=tuple(decided.events)), other)
    moved = of_substance(game, changes(game, after, result))
    words = tuple(part.words for part in story if part.words and part.words not in told)
    return Reading(name, played, value, moved, None, bool(fallen.drawn), words, result)
