"""Whether one recorded step is what the rules give, and what is wrong with its dice."""

from collections.abc import Sequence
from functools import reduce

from attrs import evolve

from engine.analysis.hints import AnalysisHints
from engine.events.core import FightOpened
from engine.kernel.dice import named
from engine.kernel.errors import INCONSISTENT, RefightError, Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command, Event
from engine.kernel.rolls import SEED, Die, rolls_in
from engine.kernel.steps import Step, decide
from engine.kernel.table import GameState


def is_default(game: Game, state: GameState, command: Command) -> bool:
    """Whether it is the answer that silence gives, with or without the table's dice."""
    clauses = game.part(AnalysisHints).dice_clauses
    return game.default(state) == reduce(type(command).without, clauses, command)


def _can_be_implied(game: Game, state: GameState, step: Step) -> bool:
    if state.questions:
        return is_default(game, state, step.command)
    return step.command == game.hand_over(state, None)


def follows_rules(game: Game, state: GameState, step: Step) -> bool:
    return redecide(game, state, step)[0] == step.events


def first_unsound(history: History, last: int | None = None) -> int | None:
    """The first step of this line of play whose events are not those that the rules give."""
    unsound = (
        s.number for s, state in history.walk(1, last) if not follows_rules(history.game, state, s)
    )
    return next(unsound, None)


def unsound_words(step: int) -> Message:
    return msg("Step {step} was not recorded as the rules give it: see `refight audit`.", step=step)


def edit_notices(history: History, file: str) -> list[RefightError]:
    """For JSON Lines, which have no hash chain to tell that they were edited."""
    step = first_unsound(history)
    return [RefightError(unsound_words(step)).at(file)] if step else []


def redecide(game: Game, state: GameState, step: Step) -> tuple[tuple[Event, ...], Message | None]:
    try:
        if step.implied and not _can_be_implied(game, state, step):
            return (), msg("It is marked as implied, and the rules imply no such line here.")
        events = decide(game, state, step.intent).events
    except Refused as refusal:
        return (), refusal.message
    except INCONSISTENT:
        return (), msg("The fight before it is not one that the rules can give.")
    if isinstance(new := events[0], FightOpened) and isinstance(old := step.events[0], FightOpened):
        # A later release has another revision, and may have more options.
        known = {setting.name for setting in old.options}
        options = tuple(setting for setting in new.options if setting.name in known)
        events[0] = evolve(new, revision=old.revision, options=options)
    return tuple(events), None


def dice_faults(step: Step, by_rules: Sequence[Event]) -> tuple[list[Message], bool]:
    faults, forged = [], False
    wanted = {roll.purpose: roll for roll in rolls_in(by_rules)}
    for roll in rolls_in(step.events):
        purpose, right = named(roll.purpose), wanted.get(roll.purpose)
        if right and len(roll.dice) != len(right.dice):
            counts: dict[str, object] = {
                "got": len(roll.dice),
                "need": len(right.dice),
                "purpose": purpose,
            }
            faults.append(
                msg("A die is missing: {purpose} has {got}, and the rule rolls {need}.", **counts)
                if len(roll.dice) < len(right.dice)
                else msg(
                    "There is a spare die: {purpose} has {got}, and the rule rolls {need}.",
                    **counts,
                )
            )
            continue
        for die, ruled in zip(roll.dice, right.dice if right else (), strict=False):
            if die != ruled and die.sides == ruled.sides:
                forged = True
                faults.append(_wrong_die(purpose, die, ruled))
    return faults, forged


def _wrong_die(purpose: object, die: Die, ruled: Die) -> Message:
    values: dict[str, object] = {"sides": die.sides, "purpose": purpose, "face": die.face}
    if die.face == ruled.face:
        return msg(
            "A d{sides} for {purpose} is recorded with another source than its own.", **values
        )
    if ruled.source == SEED:
        return msg(
            "A seeded d{sides} for {purpose} is recorded as {face}, and the seed gives {seeded}.",
            seeded=ruled.face,
            **values,
        )
    return msg(
        "A d{sides} for {purpose} is recorded as {face}, and the line gives {written}.",
        written=ruled.face,
        **values,
    )
