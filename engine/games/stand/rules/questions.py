"""The questions that an attack raises, and who may answer them."""

from collections.abc import Iterable

from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.dying import check_standing
from engine.kernel.errors import Refused
from engine.kernel.messages import Joined, Keyword, Message, msg, one_of
from engine.kernel.records import Command
from engine.kernel.rulebook import Question
from engine.state.stand import COUNTER, DEFENCE, FREE_ATTACK, Asked, Combat

ANSWERS = {
    DEFENCE: ("block", "dodge", "pass"),
    COUNTER: ("counter", "pass"),
    FREE_ATTACK: ("attack", "pass"),
}
_RULES = {DEFENCE: "stand.reaction", COUNTER: "stand.counter", FREE_ATTACK: "stand.free-attack"}
# A reaction out of place is refused for that, not for the dice of a default that it never meant.
_ALWAYS_ADDRESS = {cmd.Block, cmd.Dodge, cmd.Counter, cmd.Pass}


def verbs(words: Iterable[str]) -> Joined:
    return one_of(Keyword(word) for word in words)


def _prompt(asked: Asked) -> Message:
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


def questions(state: Combat) -> tuple[Question, ...]:
    return tuple(
        Question(q.kind, q.who, ANSWERS[q.kind], "pass", _RULES[q.kind], _prompt(q))
        for q in state.questions
    )


def answers(state: Combat, command: Command) -> bool:
    if isinstance(command, cmd.Attack):
        asked = state.questions[-1]
        free = asked.kind == FREE_ATTACK and command.skill is None
        return free and state.bodies[command.actor] == asked.who
    return type(command) in _ALWAYS_ADDRESS


def default(state: Combat) -> Command:
    return cmd.Pass(state.questions[-1].who)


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
            "{prompt} The answers are {answers}.",
            prompt=_prompt(asked),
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
