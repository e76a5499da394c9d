"""Steps as the page holds them: sentences, the changes that they made, and the reasons."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from engine.analysis.difference import _SET_UP
from engine.analysis.explanation import (
    roll_words,
)
from engine.analysis.ledger import opening_of
from engine.analysis.soundness import follows_rules, unsound_words
from engine.analysis.winner import winner
from engine.kernel.changes import Change, changes, transitions
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Language, Spoken, joined, msg
from engine.kernel.names import printable
from engine.kernel.records import Event
from engine.kernel.rolls import Roll, rolls_in
from engine.kernel.steps import Step
from engine.kernel.table import ChangeLeftOut, GameState, ValueCompleted
from engine.kernel.unknowns import Unknown
from engine.narration.phrases import MAJOR, ROUND, TURN, Face, Said
from engine.narration.problems import rule_name, rule_words
from engine.narration.reports import typed
from engine.narration.story import fitting
from engine.viewer.audience import Audience
from engine.viewer.board import Board
from engine.viewer.numbered import Numbered
from engine.viewer.pieces import Pieces
from engine.viewer.reasons import reasons
from engine.viewer.sided import with_sides
from engine.viewer.texts import Texts, faces_in

#: In place of a combatant's number, for a field of the fight.
FIGHT = -1


@frozen
class _Typed(Spoken):
    game: Game
    step: Step

    def spoken(self, language: Language) -> str:
        return typed(self.game, self.step, language)


class Steps:
    """The steps of every line of play, as a tree. Whatever repeats is held once, by number."""

    def __init__(self, audience: Audience, board: Board, texts: Texts) -> None:
        self._audience, self._board, self._texts = audience, board, texts
        self.game = with_sides(audience.game)
        self.pieces = Pieces(audience, board, texts)
        self.rows: list[dict[str, object]] = []
        self.names, self.rules = Numbered[str](), Numbered[str]()
        # By identity: a log's branches share the steps before their fork.
        self._places: dict[int, int] = {}

    def add(self, history: History, explained: int) -> int:
        """Take a history's current line of play, and give the place of its last step."""
        parent = -1
        for step in self._audience.follow(history):
            if id(step) not in self._places:
                self._places[id(step)] = len(self.rows)
                self.rows.append({"parent": parent, **self.row(history, step)})
                if self._audience.sees_all:
                    in_full = step.number > len(history.path) - explained
                    self.rows[-1] |= reasons(history, step.number, self._texts.add, in_full)
            parent = self._places[id(step)]
        return parent

    def tables(self, names: int = 0, pieces: int = 0, rules: int = 0) -> dict[str, list[Any]]:
        """What the rows refer to by number, after so many of each."""
        cited, text = (self.game.rules[rule] for rule in self.rules.since(rules)), self._texts.whole
        return {
            "names": [printable(name) for name in self.names.since(names)],
            "pieces": self.pieces.table(pieces),
            "rules": [[text(rule_name(rule)), text(rule_words(rule))] for rule in cited],
        }

    def row(self, history: History, step: Step) -> dict[str, Any]:
        with fitting(step):
            return self._row(history, step)

    def _row(self, history: History, step: Step) -> dict[str, Any]:
        audience, text = self._audience, self._texts.add
        game, before = self.game, history.state_after(step.parent)
        lines: list[Said] = []
        rolls: list[Roll] = []
        cited: dict[str, int] = {}
        moved, uses, criticals, after = [], [], [], before
        for transition in transitions(game, before, step.events):
            told, after = audience.told(transition), transition.after
            event: Any = transition.event
            lines += told.lines
            rolls += told.rolls
            cited |= {r: self.rules.number(r) for r in told.rules if r in game.rules}
            rule = cited.get(event.rule) if event.rule in told.rules else None
            # A sheet's or a heading's own words give its numbers.
            heading = any(line.style in (ROUND, TURN) for line in told.lines)
            aloud = transition.before.sheets is after.sheets and not heading
            moved += [
                [*self._change(change), len(lines), rule, int(aloud)]
                for change in changes(game, transition.before, after)
                if change.field not in self._board.replaced
            ]
            moved += [
                [self._name(who), field, _if_unknown(value), len(lines), rule, 0]
                for who, field, value in self.pieces.changes(transition)
            ]
            if use := self.pieces.used(transition):
                uses.append([self._name(use[0]), use[1]])
            if (told.lines or hasattr(event, "check")) and _is_critical(event):
                criticals.append(self._name(event.who))
        opening = opening_of(history, step) if before.questions else None
        actor = getattr(step.command, "actor", None)
        if (side := winner(history.game, after)) and not self._was_won(history, step, before):
            words = msg("Winner: {side}.", side=self._board.headings.get(side, side))
            lines.append(Said(MAJOR, words))
        if audience.sees_all:
            rolls = [roll for roll in rolls_in(step.events) if roll.dice]
        row = {
            "lines": [[line.style, text(line.words)] for line in lines],
            "changes": moved,
            "gaps": list(self._gaps(step, after)),
            "uses": uses,
            "criticals": criticals,
            "actor": [self._name(actor)] if lines and actor and actor in after.vitals else None,
            "asks": [text(question.prompt) for question in audience.questions(after)],
            "answers": opening.number if opening and (lines or audience.sees_all) else None,
            "dice": self._dice(rolls, lines),
            "rules": list(cited.values()),
            "aside": isinstance(step.command, _SET_UP) if audience.sees_all else not lines,
        }
        if audience.sees_all:
            is_sound = follows_rules(history.game, before, step)
            row |= {
                "unsound": not is_sound and [text(unsound_words(step.number))],
                "script": [text(_Typed(game, step))],
                "line": step.line,
                "implied": step.implied,
            }
        return {key: value for key, value in row.items() if value}

    def _was_won(self, history: History, step: Step, before: GameState) -> bool:
        """A question that comes up after the end does not bring a second one."""
        number = step.number - 1
        while before.questions and not winner(history.game, before):
            number -= 1
            before = history.state_at(number)
        return bool(winner(history.game, before))

    def _gaps(self, step: Step, after: GameState) -> Iterator[list[Any]]:
        """Each field in sight that misses a change in this step (1), or is whole again (0)."""
        game = self._audience.game
        for event in step.events:
            if isinstance(event, ChangeLeftOut | ValueCompleted):
                who = event.who
                seen = game.describe_combatant(after, who) if who else game.describe_fight(after)
                if event.field in seen:
                    yield [self._name(who), event.field, int(isinstance(event, ChangeLeftOut))]

    def _name(self, who: str | None) -> int:
        return FIGHT if who is None else self.names.number(who)

    def _change(self, change: Change) -> list[Any]:
        before, after = change.before, change.after
        value = plain(after)
        if isinstance(before, tuple) and isinstance(after, tuple):
            value = _edit(plain(before), value)
        return [self._name(change.who), change.field, value]

    def _dice(self, rolls: list[Roll], lines: list[Said]) -> list[list[int]]:
        """Each roll drawn, and in words. Only the sentences know a Hope die from a Fear die."""
        told = lines if self._board.roles and rolls else ()
        roles = {id(face.die): face.role for line in told for face in faces_in(line.words)}
        return [
            [
                self._texts.add(joined((Face(d, roles.get(id(d), "")) for d in roll.dice), "")),
                self._texts.add(roll_words(roll)),
            ]
            for roll in rolls
        ]


def plain(value: object) -> Any:
    """A field's value for JSON. One of a kind that the page does not know becomes text."""
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool)):
        return value
    if isinstance(value, Unknown):
        return {"unknown": [value.least, value.most]}
    if isinstance(value, tuple):
        return [printable(str(item)) for item in value]
    return printable(str(value))


def _if_unknown(value: object) -> Any:
    return plain(value) if isinstance(value, Unknown) else value


def _edit(before: list[str], after: list[str]) -> dict[str, object]:
    """The places dropped and the items added at the end, so that a long queue is not repeated."""
    kept, dropped = 0, []
    for place, item in enumerate(before):
        if kept < len(after) and item == after[kept]:
            kept += 1
        else:
            dropped.append(place)
    return {"drop": dropped, "add": after[kept:]}


def _is_critical(event: Event) -> bool:
    """A provisional roll counts once it has settled, as a `check`."""
    if getattr(event, "provisional", False):
        return False
    parts = (event, *getattr(getattr(event, "check", event), "results", ()))
    return hasattr(event, "who") and any(getattr(part, "critical", 0) is True for part in parts)
