"""The odds of a line, as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from engine.kernel.changes import Change
from engine.kernel.errors import RefightError
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, Message, all_of, joined, msg, one_of
from engine.kernel.records import Command
from engine.narration.phrases import PLAIN, QUIET, ROUND, TURN, value_words
from engine.narration.problems import problem_json
from engine.narration.replay import Styled, table
from engine.narration.reports import Report, line
from engine.narration.story import field_of
from engine.odds.action import PASS
from engine.odds.hints import OddsHints
from engine.odds.results import Defence, FieldOdds, Harm, RollOdds, mean
from engine.odds.tally import UNHURT
from engine.odds.wording import (
    chance_words,
    defence_words,
    exact_json,
    fraction,
    histogram,
    outcome_words,
    percent,
    tenths,
    title,
)
from engine.script.lines import write_intent
from engine.snapshot import json_value

_BLANK: Styled = PLAIN, ""
#: A number with more values than this is given by its range and mean.
_LISTED = 6
_NO_HARM = Harm(UNHURT, UNHURT, Fraction(), Fraction())


@frozen
class Odds(Report):
    _game: Game = field(repr=False)
    _intent: Intent
    _implied: tuple[Command, ...] = field(repr=False)
    #: The step after which the line is tried.
    step: int
    #: By name. "pass", where every question gets its default, is always there and comes first.
    defences: Mapping[str, Defence] = field(repr=False)
    #: The defences that have no odds, each with the reason.
    unavailable: Mapping[str, RefightError] = field(repr=False)
    #: How the questions without a default were answered.
    _chosen: tuple[Message, ...] = field(default=(), repr=False)
    #: By defence, its lines that make a choice.
    _taken: Mapping[str, Sequence[Command]] = field(factory=dict, repr=False)
    #: Names the values that it starts from and that miss a change.
    _incomplete: Message | None = field(default=None, repr=False)

    @property
    def rolls(self) -> tuple[RollOdds, ...]:
        return self.defences[PASS].rolls

    @property
    def targets(self) -> Mapping[str, Harm]:
        return self.defences[PASS].targets

    @property
    def _hints(self) -> OddsHints:
        return self._game.part(OddsHints)

    def _typed(self, command: Command | None, language: Language = ENGLISH) -> str:
        return write_intent(self._game, Intent(command) if command else self._intent, language)

    def _choices(self, language: Language) -> Iterator[Message]:
        """What the odds decided for the table."""
        yield from self._chosen
        for name in (name for name in self.defences if name in self._taken):
            lines = one_of(f"`{self._typed(command, language)}`" for command in self._taken[name])
            yield msg("`{defence}` is taken as {lines}.", defence=defence_words(name), lines=lines)

    def _json(self, language: Language) -> dict[str, object]:
        choices = [language.say(words) for words in self._choices(language)]
        return {
            "step": self.step,
            "command": self._typed(None),
            "implied": [self._typed(command) for command in self._implied],
            **({"incomplete": language.say(self._incomplete)} if self._incomplete else {}),
            **({"choices": choices} if choices else {}),
            "defences": {name: _defence_json(own) for name, own in self.defences.items()},
            "unavailable": {
                name: problem_json(error, language) for name, error in self.unavailable.items()
            },
        }

    def _lines(self, language: Language) -> Iterator[Styled]:
        words = msg(
            "Odds after step {step}: {line}", step=self.step, line=self._typed(None, language)
        )
        yield line(ROUND, words, language)
        if self._implied:
            lines = all_of(f"`{self._typed(command, language)}`" for command in self._implied)
            yield line(QUIET, msg("Counted from after the implied {lines}.", lines=lines), language)
        if self._incomplete:
            yield line(PLAIN, self._incomplete, language)
        yield from (line(QUIET, words, language) for words in self._choices(language))
        base = self.defences[PASS]
        if not (base.rolls or base.targets or base.changes):
            yield line(PLAIN, msg("This line rolls no dice and changes no number."), language)
        yield from _roll_lines(self._hints, base.rolls, language)
        yield from self._summary(language)
        for name, own in self.defences.items():
            details = list(self._details(own, None if name == PASS else base, language))
            if len(self.defences) > 1:
                yield _BLANK
                yield line(ROUND, joined(["==", defence_words(name), "=="], " "), language)
                same = line(QUIET, msg("What is not shown is as with `pass`."), language)
                yield from [] if name == PASS else [same]
            yield from details

    def _summary(self, language: Language) -> Iterator[Styled]:
        harms = [
            (name, who, harm)
            for name, own in self.defences.items()
            for who, harm in own.targets.items()
        ]
        if harms:
            heads = [msg("Defence"), msg("Target"), msg("Mean damage"), msg("Mean HP lost")]
            rows: list[list[object]] = [[*heads, msg("Felled"), msg("Killed")]]
            for name, who, harm in harms:
                means = (tenths(mean(chances)) for chances in (harm.damage, harm.hp_lost))
                fates = chance_words(harm.felled), chance_words(harm.killed)
                rows.append([defence_words(name), who, *means, *fates])
            if self._hints.damage is None:
                # All that is known is the health that was lost.
                rows = [row[:2] + row[3:] for row in rows]
            first = 0 if len(self.defences) > 1 else 1
            last = None if any(harm.killed for _, _, harm in harms) else -1
            yield _BLANK
            yield from table([row[first:last] for row in rows], language)
        for name, error in self.unavailable.items():
            words = msg(
                "No odds for `{defence}`: {cause}", defence=defence_words(name), cause=error.message
            )
            yield line(QUIET, joined([words, *error.notes], " "), language)

    def _details(self, own: Defence, base: Defence | None, language: Language) -> Iterator[Styled]:
        """All of `own` that is not in `base`, which has been shown."""
        rolls = [roll for roll in own.rolls if base and roll not in base.rolls]
        yield from _roll_lines(self._hints, rolls, language)
        for who in {**own.targets, **(base.targets if base else {})}:
            harm, was = own.targets.get(who, _NO_HARM), base and base.targets.get(who)
            charts = {"damage": msg("Damage to {who}", who=who)}
            if self._hints.damage is None:
                charts = {"hp_lost": msg("HP that {who} loses", who=who)}
            elif harm.hp_lost == harm.damage:
                charts = {"damage": msg("Damage to {who}, and HP lost", who=who)}
            else:
                charts["hp_lost"] = msg("HP that {who} loses", who=who)
            for name, heading in charts.items():
                same = was and getattr(harm, name) == getattr(was, name)
                if not same or (len(charts) == 1 and was and harm != was):
                    yield from [_BLANK, line(TURN, heading, language)]
                    yield from ((PLAIN, f"  {r}") for r in histogram(getattr(harm, name), language))
        earlier = base.changes if base else ()
        moved = {(change.who, change.field) for change in own.changes}
        spared = [
            FieldOdds(c.who, c.field, c.before, {c.before: Fraction(1)})
            for c in earlier
            if (c.who, c.field) not in moved
        ]
        health = next(iter(self._game.combatant_fields))
        rest = [
            change
            for change in (*own.changes, *spared)
            if change not in earlier
            and change.field not in self._hints.derived_fields
            and not (change.field == health and change.who in own.targets)
        ]
        if rest:
            yield from [_BLANK, line(TURN, msg("Afterwards"), language)]
            yield from (line(PLAIN, self._field_words(change), language, 2) for change in rest)

    def _field_words(self, change: FieldOdds) -> object:
        what = field_of(self._game, Change(change.who, change.field, None, None))
        after: Mapping[Any, Fraction] = change.after
        ends: object = joined(
            value_words(what, value)
            if p == 1
            else joined([value_words(what, value), " (", percent(p), ")"], "")
            for value, p in after.items()
        )
        if len(after) > _LISTED and what.kind == "int" and None not in after:
            ends = msg(
                "{low} to {high}, {mean} on average",
                low=min(after),
                high=max(after),
                mean=tenths(mean(after)),
            )
        moves = joined([what.label, value_words(what, change.before), "→", ends], " ")
        return joined([change.who, moves], ": ") if change.who else moves


def _roll_lines(
    hints: OddsHints, rolls: Sequence[RollOdds], language: Language
) -> Iterator[Styled]:
    for roll in rolls:
        heading = title(hints, roll)
        if roll.made < 1:
            heading = msg(
                "{roll}, in the {share} of cases where it comes to that",
                roll=heading,
                share=percent(roll.made),
            )
        yield from [_BLANK, line(TURN, heading, language)]
        rows = [
            [outcome_words(hints, name), f"{language.say(percent(chance)):>6}", fraction(chance)]
            for name, chance in roll.outcomes.items()
        ]
        yield from ((PLAIN, f"  {text}") for _, text in table(rows, language))


def _defence_json(own: Defence) -> dict[str, object]:
    return {
        "rolls": [
            {
                "kind": roll.kind,
                "who": roll.who,
                "target": roll.target,
                "made": exact_json(roll.made),
                "outcomes": {name: exact_json(p) for name, p in roll.outcomes.items()},
            }
            for roll in own.rolls
        ],
        "targets": {
            who: {
                "felled": exact_json(harm.felled),
                "killed": exact_json(harm.killed),
                "mean_damage": exact_json(mean(harm.damage)),
                "mean_hp_lost": exact_json(mean(harm.hp_lost)),
                "damage": _values_json(harm.damage),
                "hp_lost": _values_json(harm.hp_lost),
            }
            for who, harm in own.targets.items()
        },
        "changes": [
            {
                "who": change.who,
                "field": change.field.replace("-", "_"),
                "before": json_value(change.before),
                "after": _values_json(change.after),
            }
            for change in own.changes
        ],
    }


def _values_json(chances: Mapping[Any, Fraction]) -> list[dict[str, object]]:
    return [{"value": json_value(value), "chance": exact_json(p)} for value, p in chances.items()]
