"""Why a line could not be read, and what was probably meant."""

from difflib import get_close_matches

from engine.catalogue import keywords, means
from engine.installed import working_games
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import Keyword, Message, msg, one_of, to_type
from engine.kernel.names import did_you_mean, fold
from engine.script.examples import Example
from engine.script.grammar import grammar_of, verb
from engine.script.kinds import KINDS
from engine.script.patterns import pattern_of
from engine.script.scan import Scan

#: A longer list of what would fit is a grammar, and helps nobody.
_MOST_LISTED = 7


class Unread(InputError):
    """No reading reached the end of the line."""

    #: Whether its hint is the corrected line.
    is_mended = False
    #: Whether it says more than that a word does not fit.
    has_reason = False


class Foreign(InputError):
    """A verb of another system."""


def explain(scan: Scan, line_end: int) -> InputError:
    token = scan.token(scan.furthest)
    place = Place(column=token.column if token else line_end)
    command = _command(scan)
    words = [Keyword(word, command) for word in scan.keywords]
    kinds = {label.template: label for label in scan.kinds.values()}
    listed = [*kinds.values(), *(to_type(word) for word in words)]
    wanted = one_of(listed) if len(listed) <= _MOST_LISTED else None
    if foreign := _foreign(scan):
        return foreign
    if scan.reason:
        error = Unread(scan.reason, place=place)
        error.has_reason = True
    elif token is None:
        hint = msg("Next comes {wanted}.", wanted=wanted) if wanted else None
        error = Unread(msg("The line ends too soon."), hint, place=place)
    else:
        names = [n for kind in scan.kinds if kind not in KINDS for n in scan.names.spellings(kind)]
        hint = did_you_mean(token.text, names) or _respelt(token.text, words)
        error = Unread(
            _unexpected(scan, token.text), hint or _choices(scan, names, wanted), place=place
        )
    if example := _example(scan, command):
        error.notes.append(msg("For example: `{line}`", line=example))
    return error


def _command(scan: Scan) -> type | None:
    """The one that was being written. Several with the same verbs are ways to write one."""
    verbs = {(*pattern_of(cls).verbs(), verb(pattern_of(cls))) for cls in scan.commands}
    return next(iter(scan.commands)) if len(verbs) == 1 else None


def _example(scan: Scan, command: type | None) -> Example | None:
    """With the clause in which the line went wrong. With no verb to go by, it is an attack."""
    names = scan.names
    if command is None:
        attacks = (p.cls for p in grammar_of(names.game).patterns if verb(p) == "attack")
        command = (
            next(attacks, None) if scan.furthest < 2 and not scan.is_keyword(0, "gm") else None
        )
        return Example(command, names) if command and names.state.sheets else None
    own = pattern_of(command).keywords
    before = (word for at in range(scan.furthest)[::-1] for word in scan.meanings(at))
    return Example(command, names, next((word for word in before if word in own), ""))


def _respelt(typed: str, words: list[Keyword]) -> Message | None:
    """A near spelling in either language finds the keyword, which is told in the user's."""
    spelled = {
        fold(each): word for word in words for each in (word.word, *keywords().get(word.word, ()))
    }
    # `hp` is the start of `hp-marked`, however much it looks like `hope`.
    begun = [key for key in spelled if key.startswith(f"{fold(typed)}-")]
    is_keyword = fold(typed) in keywords()
    near = (
        begun if begun or is_keyword else get_close_matches(fold(typed)[:80], spelled, cutoff=0.75)
    )
    found = [to_type(word) for word in dict.fromkeys(map(spelled.get, near))]
    return msg("Did you mean {names}?", names=one_of(found[:2])) if found else None


def _wants_cast(scan: Scan) -> bool:
    return any(kind in scan.names.game.cast_kinds for kind in scan.kinds)


def _unexpected(scan: Scan, word: str) -> Message:
    if not _wants_cast(scan):
        return msg('"{word}" does not fit here.', word=word)
    if scan.keywords:
        return msg('"{word}" is not a keyword here, and names nobody in this fight.', word=word)
    return msg('"{word}" names nobody in this fight.', word=word)


def _choices(scan: Scan, names: list[str], wanted: object) -> Message | None:
    if _wants_cast(scan) and names:
        shown = list(dict.fromkeys(names))[:20]
        return msg("It can be {names}.", names=one_of(shown))
    if scan.kinds or scan.keywords:
        return msg("Here goes {wanted}.", wanted=wanted) if wanted else None
    return msg("The line is complete before it.")


def _foreign(scan: Scan) -> InputError | None:
    """A verb of another system, where this one wanted a verb."""
    here = scan.names.game
    after_gm = scan.furthest > 0 and scan.is_keyword(scan.furthest - 1, "gm")
    if not ((len(scan.commands) > 1 or after_gm) and scan.furthest < scan.end):
        return None
    for other in working_games():
        for pattern in grammar_of(other).patterns:
            for word in pattern.verbs():
                if (
                    word not in scan.keywords
                    and means(scan.tokens[scan.furthest].key, word)
                    and (
                        pattern.cls not in here.deciders
                        and all(
                            word not in own.verbs() or (after_gm and "gm" not in own.verbs())
                            for own in grammar_of(here).patterns
                        )
                        and (not after_gm or "gm" in pattern.verbs())
                    )
                ):
                    return Foreign(
                        msg(
                            "`{word}` is a command of the {other} system, not of {here}.",
                            word=Keyword(word),
                            other=other.name,
                            here=here.name,
                        ),
                        place=Place(column=scan.tokens[scan.furthest].column),
                    )
    return None
