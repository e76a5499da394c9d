"""`audit`: every recorded step decided again, and held against what was recorded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from attrs import evolve, field, frozen

from engine.analysis.hints import AnalysisHints
from engine.analysis.soundness import dice_faults, redecide
from engine.events.core import RuleWaived, RulingMade
from engine.kernel.errors import INCONSISTENT, InputError
from engine.kernel.game import Game
from engine.kernel.history import MAIN, History
from engine.kernel.messages import Language, Message, all_of, joined, msg
from engine.kernel.records import Event
from engine.kernel.rolls import SEED, WHAT_IF, rolls_in
from engine.kernel.steps import Actions, Step
from engine.kernel.table import GameState
from engine.narration.phrases import MAJOR, PLAIN, QUIET, ROUND, TURN, sentences
from engine.narration.replay import Styled
from engine.narration.reports import Report, line, step_heading, step_json, story_lines
from engine.store.plain import to_dict

SOUND, ALTERED, REVISED = "sound", "altered", "revised"


@frozen
class Finding:
    """A step whose recorded events are not those that the rules give."""

    step: Step
    branch: str
    #: What the rules give; nothing if they refuse the command.
    by_rules: tuple[Event, ...]
    refusal: Message | None
    #: Faults in the dice, which no revision of the rules can explain where they are seeded.
    dice: tuple[Message, ...]
    forged: bool
    _before: GameState = field(repr=False)


@frozen
class Audit(Report):
    _game: Game = field(repr=False)
    steps: int
    head_hash: str
    #: The revision of the rules under which the fight was recorded.
    revision: int
    findings: tuple[Finding, ...]
    rulings: tuple[Step, ...]
    waivers: tuple[Step, ...]
    #: Steps with dice that nobody rolled, drawn for a what-if.
    what_if_dice: tuple[Step, ...]
    #: Steps whose seeded dice come from another address than plain play would give them.
    readdressed: tuple[Step, ...]
    #: The branch of each step, by id - 1.
    _branches: list[str] = field(repr=False)

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def verdict(self) -> str:
        """ "sound", "altered", or "revised" where a change of rules may explain it."""
        if self.ok:
            return SOUND
        other_rules = self.revision != self._game.revision
        return REVISED if other_rules and not any(f.forged for f in self.findings) else ALTERED

    def _verdict_words(self) -> object:
        then, now, n = self.revision, self._game.revision, len(self.findings)
        count = msg(
            "{n} of {steps} steps {n:differs|differ} from the rules.", n=n, steps=self.steps
        )
        if self.verdict == REVISED:
            return sentences(
                count,
                msg(
                    "It was recorded under rules revision {then}, and these are revision {now}: "
                    "a change of rules may explain it.",
                    then=then,
                    now=now,
                ),
            )
        if self.verdict == ALTERED:
            return sentences(count, msg("No change of rules explains it, so the log was altered."))
        return sentences(
            msg("All {steps} steps are as the rules give them.", steps=self.steps),
            then != now
            and msg(
                "It was recorded under rules revision {then}, and these are revision {now}.",
                then=then,
                now=now,
            ),
        )

    def _heading(self, step: Step, language: Language) -> object:
        heading, branch = step_heading(self._game, step, language), self._branches[step.id - 1]
        if branch == MAIN:
            return heading
        return msg("Branch {name}. {heading}", name=branch, heading=heading)

    def _step_json(self, step: Step) -> dict[str, object]:
        return {**step_json(self._game, step), "branch": self._branches[step.id - 1]}

    def _lines(self, language: Language) -> Iterator[Styled]:
        for finding in self.findings:
            yield line(TURN, self._heading(finding.step, language), language)
            for words in finding.dice:
                yield line(MAJOR, words, language, 2)
            yield from _told_apart(self._game, finding, language)
            yield PLAIN, ""
        for title, steps in (
            (msg("The GM's rulings"), self.rulings),
            (msg("Waivers"), self.waivers),
        ):
            if steps:
                yield line(TURN, title, language)
            for step in steps:
                rules = [e.waived for e in step.events if isinstance(e, RuleWaived)]
                entry = sentences(self._heading(step, language), rules and f"({', '.join(rules)})")
                yield line(PLAIN, entry, language, 2)
        if self.what_if_dice:
            words = msg(
                "What-if dice, which nobody rolled, are in {n:step|steps} {steps}.",
                n=len(self.what_if_dice),
                steps=all_of(step.number for step in self.what_if_dice),
            )
            yield line(QUIET, words, language)
        if self.readdressed:
            words = msg(
                "The seeded dice of {n:step|steps} {steps} are not those that plain play draws: "
                "a what-if or an edit gave the action another id.",
                n=len(self.readdressed),
                steps=all_of(step.number for step in self.readdressed),
            )
            yield line(MAJOR, words, language)
        yield line(ROUND if self.ok else MAJOR, self._verdict_words(), language)
        yield line(PLAIN, msg("Head hash: {hash}", hash=self.head_hash), language)

    def _json(self, language: Language) -> dict[str, object]:
        game = self._game

        def events(some: Sequence[Event]) -> list[dict[str, object]]:
            return [{"type": type(event).__name__, "data": to_dict(event)} for event in some]

        return {
            "ok": self.ok,
            "verdict": self.verdict,
            "steps": self.steps,
            "head_hash": self.head_hash,
            "revision": {"recorded": self.revision, "current": game.revision},
            "findings": [
                {
                    **self._step_json(finding.step),
                    "recorded": events(finding.step.events),
                    "by_rules": events(finding.by_rules),
                    "refused": language.say(finding.refusal) if finding.refusal else None,
                    "details": [language.say(w) for w in (*finding.dice, *_details(finding))],
                }
                for finding in self.findings
            ],
            "rulings": [self._step_json(step) for step in self.rulings],
            "waivers": [
                {
                    **self._step_json(step),
                    "reason": step.waiver,
                    "rules": [e.waived for e in step.events if isinstance(e, RuleWaived)],
                }
                for step in self.waivers
            ],
            "what_if_dice": [step.number for step in self.what_if_dice],
            "readdressed": [step.number for step in self.readdressed],
        }


def _refused(cause: Message) -> Message:
    return msg("The rules refuse this command: {cause}", cause=cause)


def _told_apart(game: Game, finding: Finding, language: Language) -> Iterator[Styled]:
    """The lines of the story in which the record and the rules differ."""
    if finding.refusal:
        yield line(PLAIN, _refused(finding.refusal), language, 2)
        return
    recorded: list[Styled] = []
    ruled: list[Styled] = []
    # Altered events may be past telling.
    with suppress(InputError, *INCONSISTENT):
        one, other = (
            list(story_lines(game, step, finding._before, language))
            for step in (finding.step, evolve(finding.step, events=finding.by_rules))
        )
        for kind, a, b, c, d in SequenceMatcher(None, one, other, False).get_opcodes():
            if kind != "equal":
                recorded += one[a:b]
                ruled += other[c:d]
    if not (recorded or ruled):
        words = msg("The story cannot show what differs here. `refight audit --json` does.")
        yield line(PLAIN, words, language, 2)
    for title, told in (
        (msg("Recorded, and not given by the rules:"), recorded),
        (msg("Given by the rules, and not recorded:"), ruled),
    ):
        if told:
            yield line(PLAIN, title, language, 2)
            yield from ((style, f"  {text}") for style, text in told)


def _details(finding: Finding) -> Iterator[Message]:
    """For JSON: each difference, by the keys of the events that stand beside it there."""
    if finding.refusal:
        yield _refused(finding.refusal)
        return
    sides = finding.step.events, finding.by_rules
    names = [[type(event).__name__ for event in side] for side in sides]
    for kind, a, b, c, d in SequenceMatcher(None, names[0], names[1], False).get_opcodes():
        if kind == "equal":
            for ours, theirs in zip(sides[0][a:b], sides[1][c:d], strict=True):
                for path, recorded, ruled in _unlike(
                    type(ours).__name__, to_dict(ours), to_dict(theirs)
                ):
                    yield msg(
                        "{path} is recorded as {recorded}, and the rules give {ruled}.",
                        path=path,
                        recorded=_brief(recorded),
                        ruled=_brief(ruled),
                    )
            continue
        for event in sides[0][a:b]:
            yield msg(
                "Recorded, and not given by the rules: {name} {data}",
                name=type(event).__name__,
                data=_brief(to_dict(event)),
            )
        for event in sides[1][c:d]:
            yield msg(
                "Given by the rules, and not recorded: {name} {data}",
                name=type(event).__name__,
                data=_brief(to_dict(event)),
            )


def _unlike(path: str, one: object, other: object) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one:
            yield from _unlike(f"{path}.{key}", one[key], other[key])
    elif (
        isinstance(one, list)
        and isinstance(other, list)
        and any(isinstance(x, dict) for x in one + other)
    ):
        for index, pair in enumerate(zip_longest(one, other)):
            yield from _unlike(f"{path}[{index}]", *pair)
    elif one != other:
        yield path, one, other


def _brief(value: object) -> object:
    if isinstance(value, dict):
        return joined(["{", joined(joined([k, _brief(v)], " ") for k, v in value.items()), "}"], "")
    if isinstance(value, list):
        return joined(["[", joined(map(_brief, value)) if value else "", "]"], "")
    return str(value).lower() if isinstance(value, bool) else value


def audit(history: History, head_hash: str) -> Audit:
    game, branches, findings = history.game, list(history.branch_names()), []
    # After a finding, the state as the rules would have left it. A later step that is right for
    # that state only echoes the finding, and is not another.
    mended: dict[int, GameState] = {}
    for step in history.steps:
        state = history.state_after(step.parent)
        events, refusal = redecide(game, state, step)
        true_state = mended.get(step.parent)
        if events != step.events and true_state is not None:
            echo = redecide(game, true_state, step)[0] == step.events
            events = step.events if echo else events
        if events != step.events:
            faults, forged = dice_faults(step, events)
            findings.append(
                Finding(step, branches[step.id - 1], events, refusal, tuple(faults), forged, state)
            )
        if events != step.events or true_state is not None:
            with suppress(*INCONSISTENT):
                mended[step.id] = game.fold(true_state or state, events or step.events)
    steps = history.steps
    return Audit(
        game,
        len(steps),
        head_hash,
        history.state.table.revision,
        tuple(findings),
        tuple(step for step in steps if _is_ruling(game, step)),
        tuple(step for step in steps if step.waiver is not None),
        tuple(s for s in steps if any(die.source == WHAT_IF for r in s.given for die in r.dice)),
        tuple(_readdressed(history)),
        branches,
    )


def _readdressed(history: History) -> list[Step]:
    """Whoever may choose an action's id may choose its seeded dice, so that is shown."""
    found: dict[int, Step] = {}
    for branch in history.branches():
        actions = Actions()
        for step in history.path_to(branch.tip):
            if step.action != actions.next_for(step.command):
                dice = (die for roll in rolls_in(step.events) for die in roll.dice)
                if any(die.source == SEED for die in dice):
                    found[step.id] = step
            actions.take(step.action)
    return list(found.values())


def _is_ruling(game: Game, step: Step) -> bool:
    """`gm set`, or a defence that the GM's word decided."""
    command = step.command
    verdict = command.continues_action and getattr(command, "verdict", None)
    by_word = verdict or game.part(AnalysisHints).is_ruling(command)
    return bool(by_word) or any(isinstance(event, RulingMade) for event in step.events)
