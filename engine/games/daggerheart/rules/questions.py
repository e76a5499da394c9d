"""The open questions: which come first, who may answer, and with what."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from engine.abilities import choices, hooks
from engine.abilities.calls import DICE
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import ChoiceAsked
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, all_of, msg, one_of
from engine.kernel.names import fold
from engine.kernel.records import Command, Event
from engine.kernel.rulebook import Question
from engine.kernel.unknowns import UNKNOWN
from engine.state.abilities import ABILITY, CHOICE_OF
from engine.state.daggerheart import (
    ARMOR,
    BLAZE,
    CHOICE,
    DEATH_MOVE,
    REACTION,
    SPILL,
    SPLIT,
    TRIGGER,
    Asked,
    Combat,
)

E = TypeVar("E", bound=Event)


class Kind(NamedTuple):
    #: Questions of the lowest rank are open together, and the others wait.
    rank: int
    answers: dict[type, str]
    has_default: bool
    rule: str


_PASS: dict[type, str] = {cmd.Pass: "pass"}
_DEATH_MOVES: dict[type, str] = {
    cmd.BlazeOfGlory: "blaze-of-glory",
    cmd.AvoidDeath: "avoid-death",
    cmd.RiskItAll: "risk-it-all",
}
KINDS = {
    ARMOR: Kind(0, {cmd.Armor: "armor", **_PASS}, True, "dh.armor"),
    SPILL: Kind(0, {cmd.Also: "also", **_PASS}, True, "dh.minion"),
    TRIGGER: Kind(0, {cmd.Use: "use", cmd.Attack: "attack", **_PASS}, True, "dh.trigger"),
    ABILITY: Kind(0, {cmd.Use: "use", cmd.Attack: "attack", **_PASS}, True, "core.ability"),
    CHOICE_OF: Kind(0, {cmd.Use: "use", **_PASS}, True, "core.ability"),
    REACTION: Kind(0, {cmd.React: "react"}, True, "dh.feature"),
    CHOICE: Kind(1, {cmd.Choose: "choose"}, False, "dh.tag-team"),
    SPLIT: Kind(1, {cmd.Split: "split", **_PASS}, True, "dh.risk-it-all"),
    BLAZE: Kind(1, {cmd.Attack: "attack", cmd.Try: "try", **_PASS}, False, "dh.blaze-of-glory"),
    DEATH_MOVE: Kind(2, _DEATH_MOVES, False, "dh.death-move"),
}


def active(state: Combat) -> tuple[Asked, ...]:
    if len(state.questions) < 2:
        return state.questions
    first = min(KINDS[asked.kind].rank for asked in state.questions)
    return tuple(asked for asked in state.questions if KINDS[asked.kind].rank == first)


def _prompt(asked: Asked) -> Message:
    who = asked.who
    if asked.offer:
        return hooks.prompt(MACHINE, asked.offer)
    match asked.cause:
        case ChoiceAsked() as choice:
            return choices.prompt(choice)
        case ev.ArmorOffered(hp=int(hp), source=str(source), name=name):
            cause = (
                msg("{who}'s {name}", who=source, name=name)
                if name not in (None, source)
                else source
            )
            return msg(
                "{who} is to mark {hp} HP from {cause}. Is an Armor Slot marked?",
                who=who,
                hp=hp,
                cause=cause,
            )
        case ev.ArmorOffered(hp=None):
            return msg("{who} takes damage. Is an Armor Slot marked?", who=who)
        case ev.ArmorOffered(hp=hp):
            return msg("{who} is to mark {hp} HP. Is an Armor Slot marked?", who=who, hp=hp)
        case ev.SpillOffered(count=n):
            return msg("{who} may defeat {n} more {n:minion|minions}. Which?", who=who, n=n)
        case ev.ChoiceOffered(candidates=candidates):
            names = one_of(candidate.who for candidate in candidates)
            return msg("Whose roll does {who} choose: {names}?", who=who, names=names)
        case ev.SplitOffered(count=n):
            return msg("How does {who} split {n} between HP and Stress?", who=who, n=n or UNKNOWN)
        case ev.TriggerOffered(feature=feature, required=True):
            return msg("{who}'s {name} fires, and needs its dice.", who=who, name=feature.name)
        case ev.TriggerOffered(feature=feature, blow=ev.Blow(who=target, amount=n)):
            return msg(
                "Before {target} takes {n} damage, does {who} use {name}?",
                target=target,
                n=UNKNOWN if n is None else n,
                who=who,
                name=feature.name,
            )
        case ev.TriggerOffered(feature=feature, targets=targets) if targets:
            others = all_of(targets)
            return msg(
                "Does {who} use {name}, in answer to {others}?",
                who=who,
                name=feature.name,
                others=others,
            )
        case ev.TriggerOffered(feature=feature):
            return msg("Does {who} use {name}?", who=who, name=feature.name)
        case ev.ReactionDemanded(trait="", feature=feature, difficulty=n):
            return msg(
                "{who} reacts to {name}, against Difficulty {n}.",
                who=who,
                name=feature.name,
                n=UNKNOWN if n is None else n,
            )
        case ev.ReactionDemanded() as demand:
            return msg(
                "{who} reacts to {name}, with {trait} against Difficulty {n}.",
                who=who,
                name=demand.feature.name,
                trait=Keyword(demand.trait),
                n=UNKNOWN if demand.difficulty is None else demand.difficulty,
            )
        case ev.BlazeBegan():
            return msg("What is {who}'s last deed?", who=who)
    return msg("{who} has fallen. Which death move?", who=who)


def _with_options(state: Combat, asked: Asked) -> Message:
    words: Sequence[str] = ()
    if asked.offer:
        words = choices.option_words([hooks.passage_of(MACHINE, state, asked.offer).body])
    elif isinstance(asked.cause, ChoiceAsked) and asked.cause.kind == choices.OPTION:
        words = asked.cause.choices
    if not words:
        return _prompt(asked)
    return msg("{question} Add `pick WORD`: {words}.", question=_prompt(asked), words=one_of(words))


def _verbs(asked: Asked) -> dict[type, str]:
    verbs = KINDS[asked.kind].answers
    if isinstance(asked.cause, ChoiceAsked):
        return verbs if choices.can_decline(asked.cause) else {cmd.Use: "use"}
    if isinstance(asked.cause, ev.TriggerOffered):
        attacks = bool(asked.cause.feature.weapon)
    elif asked.offer:
        attacks = asked.offer.attacks
    else:
        return verbs
    verb = cmd.Attack if attacks else cmd.Use
    return {verb: verbs[verb], **({} if _needs_only_dice(asked) else _PASS)}


def _needs_only_dice(asked: Asked) -> bool:
    if isinstance(asked.cause, ChoiceAsked):
        return asked.cause.kind == DICE
    offer = asked.cause if isinstance(asked.cause, ev.TriggerOffered) else asked.offer
    return bool(offer and offer.required)


def _is_manual(asked: Asked) -> bool:
    """A feature with no dice or effects may be used, or attacked with."""
    offer = asked.cause
    return isinstance(offer, ev.TriggerOffered) and not (
        offer.feature.weapon or offer.feature.effects
    )


def default_for(asked: Asked) -> Command | None:
    """It never spends anything: a trigger is `required` only where it is free."""
    if asked.kind == REACTION:
        return cmd.React(asked.who)
    if _needs_only_dice(asked):
        return cmd.Use(asked.who, asked.name or "")
    return (
        cmd.Pass(asked.who) if KINDS[asked.kind].has_default and cmd.Pass in _verbs(asked) else None
    )


def questions(state: Combat) -> tuple[Question, ...]:
    return tuple(
        Question(
            asked.kind,
            asked.who,
            tuple(verbs.values()),
            verbs.get(type(default_for(asked))),
            KINDS[asked.kind].rule,
            _with_options(state, asked),
        )
        for asked in active(state)
        for verbs in [_verbs(asked)]
    )


def addressed(state: Combat, command: Command) -> Asked | None:
    """The open question that a command answers."""
    for asked in active(state):
        verbs = KINDS[TRIGGER].answers if _is_manual(asked) else _verbs(asked)
        if type(command) in verbs and command.actor == asked.who:  # type: ignore[attr-defined]
            if asked.kind not in (TRIGGER, ABILITY, CHOICE_OF) or isinstance(command, cmd.Pass):
                return asked
            name = (
                command.feature
                if isinstance(command, cmd.Use)
                else getattr(command, "weapon", None)
            )
            if fold(name or "") == fold(asked.name or ""):
                return asked
    return None


def answers(state: Combat, command: Command) -> bool:
    return addressed(state, command) is not None


def holds_up(asked: Asked) -> bool:
    hold: ev.Hold | None = getattr(asked.cause, "hold", None)
    return bool(hold and hold.stage) or isinstance(asked.cause, ChoiceAsked)


def default(state: Combat) -> Command | None:
    return next(filter(None, map(default_for, active(state))), None)


def close(step: OpenStep, asked: Asked, verb: str) -> Event:
    hold: ev.Hold | None = getattr(asked.cause, "hold", None)
    if hold and hold.offers:
        armor = isinstance(asked.cause, ev.ArmorOffered)
        at = next(n for n, other in enumerate(step.state.questions) if other is asked)
        first = at - (armor + hold.offers.index(asked.offer) if asked.offer else 0)
        step.emit(ev.HoldAnswered(asked.who, verb, asked.name, first, armor + len(hold.offers)))
    else:
        step.emit(ev.QuestionAnswered(asked.who, asked.kind, verb, asked.name))
    return asked.cause


def answer(step: OpenStep, who: str, verb: str, kind: str, cause: type[E]) -> E:
    """Close `who`'s question of this kind, and give the event that raised it."""
    for asked in active(step.state):
        if asked.who == who and asked.kind == kind and isinstance(asked.cause, cause):
            close(step, asked, verb)
            return asked.cause
    raise Refused(
        KINDS[kind].rule,
        msg("No question is open for {who} that `{verb}` answers.", who=who, verb=Keyword(verb)),
    )
