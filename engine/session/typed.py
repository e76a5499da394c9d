"""What a line typed at the prompt is: a script line, dice, or one of the prompt's words."""

import re
from contextlib import suppress

from attrs import evolve, frozen

from engine.catalogue import keywords, means
from engine.kernel.errors import InputError, RefightError, Refused
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, msg
from engine.kernel.names import did_you_mean, nearest
from engine.kernel.unknowns import VERDICTS
from engine.script import blocks
from engine.script.grammar import grammar_of
from engine.script.kinds import signed_face
from engine.script.lines import Line, after_comment, read_intent, read_line, scan_prefix, swallowed
from engine.script.mistakes import Unread
from engine.script.notation import Notation
from engine.script.scan import Names
from engine.script.tokens import Token, quote, tokenize
from engine.session.dice_requests import Request
from engine.session.words import WORDS, spellings, split_word

#: What may be typed by itself for a line that waits: its dice, or its outcome in their place.
DICE_CLAUSES = (
    *("roll", "total", "damage", "damage-total", "crit", "d6"),
    *VERDICTS.split("/"),
    *("with", "hope", "fear", "avoided", "minor", "major", "severe", "massive", "marks", "kills"),
)
_FACES = re.compile(r",*\d{1,9}(?:[ ,]+\d{1,9})*[ ,]*", re.ASCII)


@frozen
class Order:
    """One of the prompt's words, and what follows it."""

    word: str
    rest: list[Token]
    #: Why it is no script line, if it starts with a name and so may have been meant as one.
    otherwise: InputError | None = None


@frozen
class Rolled:
    """The request's intent, with the dice that were typed."""

    intent: Intent


def read_typed(
    text: str, names: Names, request: Request | None, notices: list[RefightError]
) -> Line | Order | Rolled | None:
    """A script line comes first, so a combatant may be called Back or Total."""
    try:
        notices += [swallowed(rest)] if (rest := after_comment(text)) else []
        return read_line(text, names, notices)
    except InputError as error:
        unread = error
    if declares(text, names):
        raise unread
    tokens = tokenize(text)
    first = tokens[0]
    if found := split_word(tokens):
        named = names.is_cast(first.text)
        return Order(*found, unread if named and found[1] else None)
    keys = " ".join(token.key or '"' for token in tokens)
    if _FACES.fullmatch(keys):
        if request is None:
            raise InputError(msg("No dice are being asked for."))
        try:
            return Rolled(request.with_faces(tuple(map(int, re.findall(r"\d+", keys)))))
        except Refused as slip:
            # A slip of the finger needs no rule quoted at it.
            raise InputError(slip.message) from None
    if request and _FACES.fullmatch(keys.replace("+", " ").strip()):
        if (
            request.needs.clause != "damage"
            or keys.startswith("+")
            or " +" in keys.replace(" + ", "")
        ):
            raise signed_face(keys[keys.index("+") :])
        return Rolled(_extended(request, f"damage {text}", names))
    if request and first.key.isdigit():
        with suppress(InputError):
            return Rolled(_extended(request, text, names))
    if request and any(means(first.key, clause) for clause in DICE_CLAUSES):
        return Rolled(_extended(request, text, names))
    if (answer := with_name(text, names)) != text:
        return read_line(answer, names, notices)
    if isinstance(unread, Unread) and unread.place.column == first.column and not unread.is_mended:
        scan = scan_prefix("", names)
        known = [nearest(first.text, spellings(word)) for word in WORDS]
        verbs = [*scan.keywords, *(verb for verb, _ in bare_answers(names))]
        known += [nearest(first.text, [verb, *keywords().get(verb, ())]) for verb in verbs]
        known += [name for kind in names.game.cast_kinds for name in names.spellings(kind)]
        unread.hint = did_you_mean(first.text, known) or unread.hint
    raise unread


def read_as(line: str) -> Message:
    return msg("Read as: {line}", line=line)


def declares(text: str, names: Names) -> bool:
    """Whether it starts an ability. Its dice and its words are then nothing else's."""
    with suppress(InputError):
        head = tokenize(text.strip().partition("\n")[0])
        return bool(names.game.part(Notation).abilities) and blocks.declares(head)
    return False


def _extended(request: Request, clauses: str, names: Names) -> Intent:
    """The waiting line with more clauses. New dice take the place of those that were kept."""
    grammar = grammar_of(names.game)

    def read(intent: Intent) -> Intent:
        so_far = grammar.write(intent.command, names=lambda: names)
        command = read_intent(f"{so_far} {clauses}", names).command
        if getattr(command, "targets", ()) != getattr(intent.command, "targets", ()):
            # Someone is called Major or Hit, and the colon ends the list of targets.
            command = read_intent(f"{so_far}: {clauses}", names).command
        return evolve(intent, command=command)

    if request.rolled:
        with suppress(InputError):
            return read(request.rolled)
    return read(request.intent)


def with_name(text: str, names: Names) -> str:
    """The line, after the name of the only one who can give it as an answer, if it needs that."""
    with suppress(InputError):
        read_line(text, names)
        return text
    first = tokenize(text)[0]
    asked = {who for verb, who in bare_answers(names) if means(first.key, verb)}
    return f"{quote(asked.pop())} {text}" if len(asked) == 1 else text


def bare_answers(names: Names) -> list[tuple[str, str]]:
    """The verbs that answer without a name, and who is meant. An attack must say by what body."""
    questions = names.game.questions(names.state)
    return [(verb, q.who) for q in questions for verb in q.answers if verb != "attack"]
