"""One line of a script <-> what it means."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, takewhile

from attrs import evolve, frozen

from engine.kernel import limits
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.names import printable
from engine.script import blanks, blocks, marks
from engine.script.claims import Claim, read_claims
from engine.script.directives import Import, Include, OpenLibrary, import_lines, importing
from engine.script.grammar import grammar_of
from engine.script.mistakes import explain
from engine.script.notation import Notation
from engine.script.pasted_text import unwrapped
from engine.script.patterns import pattern_of
from engine.script.roll_claims import RollClaim, read_roll_claims
from engine.script.scan import EDITIONS, Names, Scan
from engine.script.text import SOFT_BREAK, unfenced
from engine.script.tokens import Token, quote, tokenize


@frozen
class Claims:
    claims: tuple[Claim, ...]
    #: A line has these or the others, since these leave an open question open.
    rolls: tuple[RollClaim, ...] = ()


@frozen
class ExpectRefused:
    intent: Intent


@frozen
class Pause:
    """The script stops here, and leaves its question open."""


Line = Intent | Claims | ExpectRefused | Pause | Import | Include


def read_line(text: str, names: Names, notices: list[RefightError] | None = None) -> Line | None:
    """What a line means in a fight with these names. A blank line means None."""
    try:
        return _read_plain(text, names, notices)
    except InputError as error:
        unread = error
    if (bare := unwrapped(text)) != text:
        return read_line(bare, names, notices)
    if "\n" in text.strip() or isinstance(unread, blanks.Unfinished):
        raise unread
    from engine.script.everyday.lines import plain_line

    plain = plain_line(text, names, unread, lambda text: _read_plain(text, names))
    line = _read_plain(plain, names, notices)
    return evolve(line, is_loose=True) if isinstance(line, Intent) else line


def _read_plain(text: str, names: Names, notices: list[RefightError] | None = None) -> Line | None:
    is_block = "\n" in text.strip() and blocks.is_open(text.strip().partition("\n")[0])
    tokens, marked = marks.split_marks(
        blocks.tokens_of(text) if is_block else tokenize(unfenced(text))
    )
    if "?" in text:
        blanks.check_filled(tokens)
    if not tokens and not marked:
        return None
    for edition in EDITIONS:
        if edition > 1 and not is_block and (":" in text or "{" in text):
            tokens = _as_declaration(text, tokens, names)
        if line := _read(scan := Scan(list(tokens), names, edition)):
            break
    else:
        raise explain(scan, len(text.rstrip()) + 1)
    if notices is not None:
        notices += _both_ways(scan, line)
    if edition > 1 and isinstance(line, Intent):
        line = evolve(line, command=names.game.part(Notation).meant(names.state, line.command))
    if notices is not None and isinstance(line, Intent):
        notices += map(RefightError, names.game.part(Notation).warnings(names.state, line.command))
    if isinstance(line, ExpectRefused):
        return ExpectRefused(evolve(line.intent, **marked))
    if marked and not isinstance(line, Intent):
        raise InputError(msg("Only a command takes `@` marks."))
    line = evolve(line, **marked) if marked else line
    # Quotes and escapes can lengthen a line, and what is exported must read back.
    if isinstance(line, Intent) and len(text) > limits.LINE_CHARACTERS // 8:
        tokenize(write_intent(names.game, line))
    return line


def _as_declaration(text: str, tokens: list[Token], names: Names) -> list[Token]:
    """In an ability's lines, signs are words of their own."""
    if not (names.game.part(Notation).abilities and blocks.declares(tokens)):
        return tokens
    # "habilidade" also starts a skill, whose only colon may be in a comment or a quoted name.
    if not any(":" in token.key or "{" in token.key for token in tokens):
        return tokens
    return marks.split_marks(blocks.tokens_of(unfenced(text)))[0]


def read_intent(text: str, names: Names) -> Intent:
    """A line that has to be a command."""
    line = read_line(text, names)
    if isinstance(line, Import | Include):
        raise InputError(msg("This must be one command, and not a line that reads a file."))
    if not isinstance(line, Intent):
        raise InputError(msg("This must be a command, not a claim or an empty line."))
    return line


def write_intent(
    game: Game,
    intent: Intent,
    language: Language = ENGLISH,
    names: Callable[[], Names] | None = None,
) -> str:
    """A line that is to be read back needs the `names` of the fight before it."""
    allow = [] if intent.waiver is None else [language.keyword("allow"), quote(intent.waiver)]
    command = grammar_of(game).write(intent.command, language, names)
    # Names and text are escaped already. An edited log can hold anything in a keyword's place.
    return printable(" ".join([*allow, command, *marks.write_marks(intent, language)]))


def write_block(game: Game, intent: Intent, language: Language = ENGLISH) -> Iterator[str] | None:
    """A declaration as indented lines. None for any other line."""
    program = getattr(intent.command, "program", None)
    if not program or marks.write_marks(intent, language):
        return None
    writer = grammar_of(game).writer(language)
    head = write_intent(game, intent, language).removesuffix(printable(writer.line(program)))
    return chain([f"{head.rstrip()}:"], map(printable, writer.block(program)))


def scan_prefix(text: str, names: Names) -> Scan:
    """A reading of the start of a line. What it wants at its end is what may come next."""
    # No reading accepts this word, so every one of them fails on it and says what it wanted.
    scan = Scan([*tokenize(text), Token("", "\0", len(text) + 1)], names)
    _read(scan)
    return scan


def _read(scan: Scan) -> Line | None:
    if scan.keyword(0, "expect"):
        if scan.keyword(1, "refused") and (intent := _read_intent(scan, 2)):
            return ExpectRefused(intent)
        if claims := read_claims(scan, 1):
            return Claims(claims)
        if rolls := read_roll_claims(scan, 1):
            return Claims((), rolls)
    if scan.keyword(0, "pause") and scan.end == 1:
        return Pause()
    for word in ("import", "include"):
        if not scan.keyword(0, word):
            continue
        for cls in import_lines(scan.names.game) if word == "import" else [Include]:
            scan.trying = cls
            directive: Import | Include | None = pattern_of(cls).read(scan, 0)
            scan.trying = None
            if directive:
                return directive
    return _read_intent(scan, 0) or (_read_library_line(scan) if scan.edition > 1 else None)


def _read_library_line(scan: Scan) -> Import | None:
    """They come last, since a combatant may be called by either word."""
    cls: type[Import] = OpenLibrary
    if scan.keyword(0, "add"):
        cls = importing(scan.names.game).add_line
    elif not scan.keyword(0, "library"):
        return None
    scan.trying = cls
    line: Import | None = pattern_of(cls).read(scan, 0)
    scan.trying = None
    return line


def _read_intent(scan: Scan, at: int) -> Intent | None:
    grammar = grammar_of(scan.names.game)
    if scan.keyword(at, "allow"):
        reason = scan.token(at + 1)
        if not reason or not reason.quoted:
            scan.want(at + 1, "text", msg("the reason, in double quotes"))
        elif command := grammar.read(scan, at + 2):
            return Intent(command, waiver=reason.text)
    command = grammar.read(scan, at)
    return Intent(command) if command else None


def after_comment(text: str) -> str:
    """What looks like the next line in some editors, and follows a comment on this one."""
    if "#" not in text or (text.isascii() and not SOFT_BREAK.search(text)) or "\n" in text.strip():
        return ""
    first, *after = SOFT_BREAK.split(text.rstrip(), maxsplit=1)
    with suppress(InputError):
        if after and len(tokenize(first)) == len(tokenize(f"{first} .")):
            return after[0]
    return after_comment(f"{first} {after[0]}") if after else ""


def read_lines(
    text: str, names: Names, history: History, notices: list[RefightError]
) -> Iterator[Line | None]:
    """The line, and any after its comment's soft break. Enter each before asking for the next."""
    yield read_line(text, names.at(history.state), notices)
    while text := after_comment(text):
        try:
            line = read_line(text, names.at(history.state), notices)
        except InputError:
            notices.append(swallowed(text))
        else:
            yield line


def swallowed(text: str) -> RefightError:
    message = msg(
        'The comment holds an unusual line break, and "{text}" is read as part of it.',
        text=text.strip()[:80],
    )
    return RefightError(message)


def _both_ways(scan: Scan, line: Line) -> list[RefightError]:
    """A word read as a keyword, where the combatant of that name would have fitted too."""
    notices: list[RefightError] = []
    tokens, names, grammar = scan.tokens, scan.names, grammar_of(scan.names.game)
    # In an ability's lines, a creature's name always has its quotes.
    for at, token in enumerate(takewhile(lambda token: token.key != "{", tokens[:50])):
        if token.key and grammar.is_reserved(token.key) and names.lookup("combatant", token.text):
            quoted = [*tokens[:at], token._replace(key=""), *tokens[at + 1 :]]
            other = _read(Scan(quoted, names, scan.edition))
            if other is not None and other != line:
                notices.append(
                    RefightError(
                        msg('"{word}" is read as a keyword here.', word=token.text),
                        msg("Put it in double quotes if the combatant is meant."),
                        place=Place(column=token.column),
                    )
                )
    return notices
