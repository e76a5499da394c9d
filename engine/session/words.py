"""The prompt's own words, and its help."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from engine.catalogue import means, prompt_words
from engine.commands.abilities import AddAbility, AddHouseRule
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, Spoken, joined, msg
from engine.kernel.names import fold, suggest
from engine.narration.phrases import PLAIN
from engine.narration.replay import Styled, table
from engine.script.directives import Add, Import, Include, OpenLibrary, import_lines
from engine.script.grammar import grammar_of, usage
from engine.script.lines import write_block
from engine.script.notation import Notation
from engine.script.patterns import Pattern
from engine.script.scan import Names
from engine.script.tokens import Token
from engine.state.abilities import Declared

#: Each word, what may follow it, and what it does.
WORDS = {
    "next": ("[N]", msg("look at the next step")),
    "back": ("[N]", msg("look at the step before")),
    "goto": (msg("STEP|end"), msg("look at that step")),
    "undo": ("", msg("take back the fight's last command")),
    "redo": ("", msg("take it again")),
    "why": (msg("[STEP | [NAME] FIELD]"), msg("open a step, or trace a value")),
    "odds": (msg("LINE"), msg("give a line's exact chances, without entering it")),
    "state": ("", msg("show how everyone stands")),
    "branches": ("", msg("list the lines of play")),
    "switch": (msg("BRANCH"), msg("go to the end of another one")),
    "cancel": ("", msg("drop the line that waits for dice")),
    "help": (msg("[VERB]"), msg("show this, or a command's form")),
    "quit": ("", msg("leave; Ctrl-D does too")),
}
_ALSO = {"exit": "quit", "?": "help", "go-to": "goto"}


@frozen
class PromptWord(Spoken):
    word: str

    def spoken(self, language: Language) -> str:
        return prompt_words()[self.word][0] if language.code == "pt" else self.word


def spellings(word: str) -> list[str]:
    return [word, *prompt_words()[word]]


def split_word(tokens: list[Token]) -> tuple[str, list[Token]] | None:
    """The prompt's word that starts a line, and what follows it."""
    meant = _ALSO | {fold(spelling): word for word in WORDS for spelling in spellings(word)}
    for length in (2, 1):
        if word := meant.get("-".join(token.key for token in tokens[:length])):
            return word, tokens[length:]
    return None


@frozen
class Usage(Spoken):
    command: type

    def spoken(self, language: Language) -> str:
        return usage(self.command, language)


def form(word: str) -> object:
    return joined(filter(None, [PromptWord(word), WORDS[word][0]]), " ")


def misused(word: str) -> InputError:
    return InputError(msg("The form is: {form}", form=form(word)))


def _verbs(pattern: Pattern) -> list[str]:
    return pattern.verbs() or [pattern.head.keywords[0]]


def verbs_of(game: Game) -> list[str]:
    return [*(_verbs(pattern)[0] for pattern in grammar_of(game).patterns), *_LINE_FORMS]


def help_lines(game: Game | None, language: Language) -> Iterator[Styled]:
    rows = [(form(word), meaning) for word, (_, meaning) in WORDS.items()]
    yield from table([(msg("Word"), msg("What it does")), *rows], language)
    yield PLAIN, ""
    yield PLAIN, language.say(msg("Any other line is read as a line of a script. Tab completes."))
    if game:
        verbs = {language.keyword(verb) for verb in verbs_of(game)}
        words = msg("The verbs are: {verbs}.", verbs=joined(sorted(verbs, key=fold)))
        yield PLAIN, language.say(words)


def verb_help(game: Game | None, tokens: list[Token], language: Language) -> Iterator[Styled]:
    """The forms of the commands that have these verbs."""
    patterns = grammar_of(game).patterns if game else []
    forms = [
        usage(pattern.cls, language)
        for pattern in patterns
        if all(any(means(token.text, verb) for verb in _verbs(pattern)) for token in tokens)
    ]
    if own := split_word(tokens):
        forms.append(language.say(joined([form(own[0]), WORDS[own[0]][1]], ": ")))
    forms += [
        language.say(Usage(import_lines(game)[0]) if word == "import" else text)
        for word, text in _LINE_FORMS.items()
        if means(tokens[0].text, word)
    ]
    if not forms:
        typed = " ".join(token.text for token in tokens)
        verbs = [language.keyword(verb) for pattern in patterns for verb in _verbs(pattern)]
        raise InputError(msg('There is no verb "{name}".', name=typed), suggest(typed, verbs))
    yield from ((PLAIN, text) for text in forms)


def declared(names: Names) -> list[Declared]:
    """The fight's abilities and house rules."""
    if names.game.part(Notation).abilities is None:
        return []
    state: Any = names.state
    return [e for e in state.abilities.book.entries if isinstance(e.record, tuple)]


def ability_help(names: Names, tokens: list[Token], language: Language) -> list[Styled]:
    """Each ability of that name, as it is declared. A verb of that name comes first."""
    typed = " ".join(token.text for token in tokens)
    if any(means(typed, verb) for verb in verbs_of(names.game)) and not tokens[0].quoted:
        return []
    found: list[Styled] = []
    for entry in (entry for entry in declared(names) if fold(entry.name) == fold(typed)):
        own: Any = entry.name, entry.record
        command = AddAbility(entry.owner, *own) if entry.owner else AddHouseRule(*own)
        found += (
            (PLAIN, text) for text in write_block(names.game, Intent(command), language) or ()
        )
    return found


_LINE_FORMS = {
    "allow": msg('allow "REASON" LINE'),
    "import": Usage(Import),
    "include": Usage(Include),
    "library": Usage(OpenLibrary),
    "add": Usage(Add),
    "expect": msg("expect [NAME] FIELD VALUE [FIELD VALUE]... | expect refused LINE"),
}
