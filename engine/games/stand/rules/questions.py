"""The questions that attacks and abilities raise, and who may answer them."""

from collections.abc import Iterable

from engine.abilities import choices
from engine.abilities.calls import DICE
from engine.abilities.hooks import prompt
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.dying import check_standing
from engine.games.stand.rules.machine import MACHINE
from engine.kernel.errors import Refused
from engine.kernel.messages import Joined, Keyword, Message, msg, one_of
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.kernel.rulebook import Question
from engine.state.abilities import ABILITY, CHOICE_OF
from engine.state.stand import COUNTER, DEFENCE, FREE_ATTACK, Asked, Combat

ANSWERS = {
    DEFENCE: ("block", "dodge", "pass"),
    COUNTER: ("counter", "pass"),
    FREE_ATTACK: ("attack", "pass"),
    ABILITY: ("use", "pass"),
    CHOICE_OF: ("use", "pass"),
}
_RULES = {DEFENCE: "stand.reaction", COUNTER: "stand.counter", FREE_ATTACK: "stand.free-attack"}
# A reaction out of place is refused for that, not for the dice of a default that it never meant.
_ALWAYS_ADDRESS = {cmd.Block, cmd.Dodge, cmd.Counter, cmd.Pass}
_ANSWERED_BY = {cmd.Block: DEFENCE, cmd.Dodge: DEFENCE, cmd.Counter: COUNTER}


def verbs(words: Iterable[str]) -> Joined:
    return one_of(Keyword(word) for word in words)


def _offer_prompt(offered: ev.AbilityOffered) -> Message:
    words, incoming = prompt(MACHINE, offered.offer), offered.waiting
    if incoming and incoming.least == incoming.most:
        return msg("The damage is {n}. {question}", n=incoming.least, question=words)
    return words


def _prompt(asked: Asked) -> Message:
    if isinstance(asked.cause, ev.AbilityOffered):
        return _offer_prompt(asked.cause)
    if asked.cause:
        return choices.prompt(asked.cause)
    if asked.strike:
        return msg(
            "{attacker} has hit {target}. Does {who} defend?",
            who=asked.who,
            attacker=asked.strike.attacker,
            target=asked.strike.target,
        )
    if asked.kind == COUNTER:
        return msg(
            "{attacker}'s attack has failed. Does {who} counter?",
            who=asked.who,
            attacker=asked.target,
        )
    return msg("The counter has failed. Does {who} take the free attack?", who=asked.who)


def default_verb(asked: Asked) -> str | None:
    """What only waits for its dice goes on. An option has to be picked."""
    cause = asked.cause
    if isinstance(cause, ev.AbilityOffered):
        return "use" if cause.offer.required else "pass"
    if cause is None or choices.can_decline(cause):
        return "pass"
    return "use" if cause.kind == DICE else None


def questions(state: Combat) -> tuple[Question, ...]:
    """Several may be open, and only one is in turn."""
    return tuple(map(_question, state.questions[-1:]))


def _question(asked: Asked) -> Question:
    kind, verb = asked.kind, default_verb(asked)
    words = ANSWERS[kind] if verb == "pass" else ("use",)
    return Question(kind, asked.who, words, verb, _RULES.get(kind, MACHINE.rule), _prompt(asked))


def _is_for(state: Combat, asked: Asked, command: Command) -> bool:
    """Whether the command is a right answer to this question."""
    who = state.bodies.get(getattr(command, "actor", ""))
    if who != asked.who:
        return False
    if isinstance(command, cmd.Use | cmd.Attack):
        if command.skill is None:
            return asked.kind == FREE_ATTACK
        # With a target, it is a new use of what only waits for its dice.
        anew = command.target is not None and default_verb(asked) == "use"
        return fold(command.skill) == fold(asked.ability) and not anew
    if isinstance(command, cmd.Pass):
        told = (command.kills or command.marks is not None) and not holds_a_hit(asked)
        harms = told or command.damage or command.damage_total is not None
        return asked.kind == DEFENCE or (not harms and default_verb(asked) == "pass")
    return _ANSWERED_BY.get(type(command)) == asked.kind


def holds_a_hit(asked: Asked) -> bool:
    """Whether an attack's damage waits for it. Its answer can then say what that damage does."""
    waiting = getattr(asked.cause, "waiting", None)
    return bool(waiting and waiting.strike)


def answers(state: Combat, command: Command) -> bool:
    """A line that is meant for a later question lets the earlier ones have their defaults."""
    asked = state.questions[-1]
    if _is_for(state, asked, command):
        return True
    if type(command) not in _ALWAYS_ADDRESS or any(
        _is_for(state, later, command) for later in state.questions[:-1]
    ):
        return False
    if isinstance(command, cmd.Pass) and command == cmd.Pass(asked.who):
        return True
    # Once an ability's question is out of the way, the one that the line answers may follow.
    return asked.cause is None or default_verb(asked) is None


def default(state: Combat) -> Command | None:
    asked = state.questions[-1]
    if asked.cause is None or (verb := default_verb(asked)) == "pass":
        return cmd.Pass(asked.who)
    return cmd.Use(asked.who, asked.ability) if verb else None


def answer(step: OpenStep, who: str, verb: str) -> Asked:
    """Close the open question with this answer, if it is one."""
    asked = step.state.questions[-1] if step.state.questions else None
    if asked and asked.who == who and verb in ANSWERS[asked.kind]:
        step.emit(ev.QuestionAnswered(who, asked.kind, verb))
        return asked
    check_standing(step.state, who)
    hint = (
        None
        if asked is None
        else msg(
            "{prompt} The {n:answer is|answers are} {answers}.",
            prompt=_prompt(asked),
            n=len(ANSWERS[asked.kind]),
            answers=verbs(ANSWERS[asked.kind]),
        )
    )
    if verb == "pass":
        raise Refused("core.question", msg("No question is open for {who}.", who=who), hint)
    if verb == "counter":
        message = msg(
            "{who} has no failed attack to counter. A counter cannot be countered.", who=who
        )
        raise Refused("stand.counter", message, hint)
    message = msg(
        "{who} has no hit to {verb}: a reaction comes right after the attack.",
        who=who,
        verb=Keyword(verb),
    )
    raise Refused("stand.reaction", message, hint)
