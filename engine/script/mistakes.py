"""Why a line could not be read, and what was probably meant."""

from attrs import frozen

from engine.catalogue import keywords, means
from engine.installed import working_games
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Language, Message, Spoken, msg, one_of
from engine.kernel.names import did_you_mean, nearest
from engine.script.grammar import grammar_of, usage
from engine.script.kinds import KINDS
from engine.script.scan import Scan
from engine.script.tokens import error_at


@frozen
class Usage(Spoken):
    command: type

    def spoken(self, language: Language) -> str:
        return usage(self.command, language)


def explain(scan: Scan, line_end: int) -> InputError:
    token = scan.token(scan.furthest)
    column = token.column if token else line_end
    command = next(iter(scan.commands)) if len(scan.commands) == 1 else None
    wanted = one_of(
        [*scan.kinds.values(), *(msg("`{word}`", word=Keyword(w, command)) for w in scan.keywords)]
    )
    if foreign := _foreign(scan):
        return foreign
    if scan.reason:
        error = error_at(column, scan.reason)
    elif token is None:
        error = error_at(
            column, msg("The line ends too soon."), msg("Next comes {wanted}.", wanted=wanted)
        )
    else:
        names = [n for kind in scan.kinds if kind not in KINDS for n in scan.names.spellings(kind)]
        spellings = [nearest(token.text, [w, *keywords().get(w, ())]) for w in scan.keywords]
        hint = did_you_mean(token.text, [*spellings, *names])
        error = error_at(
            column, _unexpected(scan, token.text), hint or _choices(scan, names, wanted)
        )
    if command:
        error.notes.append(msg("The form is: {form}", form=Usage(command)))
    return error


def _wants_cast(scan: Scan) -> bool:
    return any(kind in scan.names.game.cast_kinds for kind in scan.kinds)


def _unexpected(scan: Scan, word: str) -> Message:
    if not _wants_cast(scan):
        return msg('"{word}" does not fit here.', word=word)
    if scan.keywords:
        return msg('"{word}" is not a keyword here, and names nobody in this fight.', word=word)
    return msg('"{word}" names nobody in this fight.', word=word)


def _choices(scan: Scan, names: list[str], wanted: object) -> Message:
    if _wants_cast(scan) and names:
        shown = list(dict.fromkeys(names))[:20]
        return msg(
            "It can be {names}. Put double quotes around a name with spaces.", names=one_of(shown)
        )
    if scan.kinds or scan.keywords:
        return msg("Here goes {wanted}.", wanted=wanted)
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
                    return error_at(
                        scan.tokens[scan.furthest].column,
                        msg(
                            "`{word}` is a command of the {other} system, not of {here}.",
                            word=Keyword(word),
                            other=other.name,
                            here=here.name,
                        ),
                    )
    return None
