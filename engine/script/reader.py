"""Taking a script's lines into a history."""

from attrs import define, evolve, field

from engine.catalogue import means
from engine.installed import GameMissing, game_named, game_names
from engine.kernel.errors import InputError, NeedsDice, RefightError, Refused
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, Message, joined, msg, one_of, to_type
from engine.kernel.steps import Step, advance
from engine.script import blanks, slips
from engine.script import text as texts
from engine.script.causes import blame
from engine.script.claims import ClaimFailed
from engine.script.lines import Claims, ExpectRefused, Line
from engine.script.pasted_text import pasted, unwrapped
from engine.script.tokens import error_at, tokenize


@define
class Reading:
    """What a file held, as far as it could be read."""

    history: History | None = None
    #: What stopped the reading.
    error: RefightError | None = None
    failed: list[ClaimFailed] = field(factory=list)
    #: How many `expect` lines were checked.
    claims: int = 0
    #: Things that the user should know, and that change no exit status.
    notices: list[RefightError] = field(factory=list)
    #: For a binary log, the end of its hash chain.
    head_hash: bytes | None = None
    #: "script", whose events the rules have just given, or "jsonl" or "log", which store them.
    form: str = "script"


def locate(found: list[RefightError], error: RefightError | None, text: str, name: str) -> None:
    """Give each problem this script's name and its line's text, unless it is another script's."""
    problems = [each for each in (*found, error) if each and not each.place.file]
    lines = texts.lines_numbered(text, [each.place.line for each in problems]) if problems else {}
    if isinstance(error, blanks.Unfinished) and not error.place.file:
        error.notes += blanks.others(texts.lines(text), error.place.line)
    elif isinstance(error, InputError) and not error.place.file:
        error.notes += pasted(lines.get(error.place.line, ""))
    for problem in problems:
        shown = lines.get(problem.place.line, "")
        problem.at(name, column=len(shown) - len(shown.lstrip()) + 1 if shown else 0, text=shown)


def how_to_start() -> Message:
    lines = one_of(to_type(joined([Keyword("system"), name], " ")) for name in game_names())
    return msg("Start with {lines}.", lines=lines)


def start(text: str) -> History | None:
    """An empty history in the system that a first line names. A blank line gives None."""
    tokens = tokenize(texts.unfenced(unwrapped(unwrapped(text))))
    if not tokens:
        return None
    blanks.check_filled(tokens)
    if not means(tokens[0].key, "system") or len(tokens) < 2:
        raise error_at(
            tokens[0].column, msg("The first line must name the system."), how_to_start()
        )
    try:
        return History(game_named(tokens[1].key or tokens[1].text))
    except GameMissing as error:
        raise error.at(column=tokens[1].column) from None


def enter(
    history: History, line: Line, number: int = 0
) -> tuple[tuple[Step, ...], list[ClaimFailed]]:
    """Take one line. Gives the steps that it added and the claims that failed."""
    if isinstance(line, Intent):
        return submit(history, evolve(line, line=number)), []
    if isinstance(line, Claims) and line.rolls:
        steps: tuple[Step, ...] = ()
        wrong = []
        for rolled in line.rolls:
            steps += submit(history, None) if rolled.waits(history) else ()
            wrong.append(rolled.failure(history))
        return steps, [failure for failure in wrong if failure]
    if isinstance(line, Claims):
        steps = submit(history, None)
        found = (claim.failure(history.game, history.state) for claim in line.claims)
        failed = [failure for failure in found if failure]
        for failure in failed:
            blame(history, failure, failure.about)
        return steps, failed
    if isinstance(line, ExpectRefused) and not _is_refused(history, line.intent):
        return (), [ClaimFailed(msg("The claim fails: the rules accept this line."))]
    return (), []


def submit(history: History, intent: Intent | None) -> tuple[Step, ...]:
    """Submit, and give a refusal what only the history knows."""
    try:
        return history.submit(intent)
    except Refused as refusal:
        cause = refusal.intent
        if cause and cause.implied and (intent is None or cause.command != intent.command):
            refusal.at(line=cause.line)
            if isinstance(refusal, NeedsDice) or refusal.clause:
                refusal.notes.append(
                    msg("Nobody answered, so `pass` was implied and the damage fell due.")
                )
        refusal.notes += slips.behind(history, refusal)
        blame(history, refusal, refusal.about)
        raise


def _is_refused(history: History, intent: Intent) -> bool:
    """Whether the line is refused, or a default answer that it leads to."""
    game, state = history.game, history.state
    actions = history.actions.trial()
    try:
        for next_intent in (intent, None):
            for made, step in advance(game, state, next_intent, actions):
                state = step.state
                actions.take(made.action)
    except Refused:
        return True
    return False
