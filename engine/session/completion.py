"""What may come next on a line, from the grammar and the names in the fight."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Protocol

from engine.catalogue import keywords, means
from engine.installed import game_names
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Language
from engine.kernel.names import fold
from engine.kernel.seats import Seat, actor_of, verb_of
from engine.script.grammar import grammar_of
from engine.script.kinds import KINDS, Name
from engine.script.lines import scan_prefix
from engine.script.scan import Names
from engine.script.tokens import QUOTES, Token, quote, tokenize
from engine.session import words
from engine.session.dice_requests import Request
from engine.session.typed import DICE_CLAUSES, bare_answers

#: Whole words and closed quotes, and then the word being typed.
_LAST_WORD = re.compile(
    rf"(?:[^{QUOTES}]|[{QUOTES}][^{QUOTES}]*[{QUOTES}])*?([{QUOTES}][^{QUOTES}]*|[^\s{QUOTES}]*)"
)
#: The text to offer, and then other spellings of it, offered only if nothing else fits.
#: A name has no others.
Spellings = list[str]


class Session(Protocol):
    """Where the line is being typed."""

    @property
    def history(self) -> History: ...
    @property
    def begun(self) -> bool: ...
    @property
    def language(self) -> Language: ...
    @property
    def request(self) -> Request | None: ...
    @property
    def seat(self) -> Seat: ...
    @property
    def has_words(self) -> bool:
        """Whether the prompt's own words can be typed there."""

    def names(self) -> Names: ...


def complete(session: Session, text: str) -> tuple[int, list[str]]:
    """How many characters at the end of `text` to replace, and with what."""
    found = _LAST_WORD.fullmatch(text) if len(text) < 2000 and "#" not in text else None
    if found is None:
        return 0, []
    typed = found[1]
    try:
        offers = list(_offers(session, text[: len(text) - len(typed)]))
    except InputError:
        return 0, []
    start = fold(typed.lstrip(QUOTES))
    if typed.startswith(tuple(QUOTES)):
        offers = [offer for offer in offers if len(offer) == 1]

    def fitting(spellings: Spellings) -> Spellings:
        return [each for each in spellings if fold(each.lstrip('"')).startswith(start)][:1]

    best = [each for offer in offers for each in fitting(offer[:1])]
    others = [each for offer in offers for each in fitting(offer)]
    return len(typed), list(dict.fromkeys(best or others))


def _offers(session: Session, before: str) -> Iterator[Spellings]:
    tokens, language = tokenize(before), session.language
    if not session.begun:
        if not tokens:
            yield _keyword("system", language)
        elif len(tokens) == 1 and means(tokens[0].key, "system"):
            yield from ([name] for name in game_names())
        return
    names = session.names()
    plays = partial(session.seat.plays, names.game, names.state)
    answers = [(verb, who) for verb, who in bare_answers(names) if plays(who)]
    order = words.split_word(tokens) if session.has_words else None
    if weighed := bool(order and order[0] == "odds"):
        # What follows is a line like any other.
        before, tokens = before[tokens[1].column - 1 :] if tokens[1:] else "", tokens[1:]
    if not tokens:
        legal = (verb for q in session.history.open_questions if plays(q.who) for verb in q.legal)
        yield from (_keyword(verb, language) for verb in legal if verb in dict(answers))
    elif asked := [who for verb, who in answers if means(tokens[0].key, verb)]:
        yield from _script(f"{quote(asked[0])} {before}", names, language)
    if session.request and not weighed:
        yield from _for_waiting_line(session, before, tokens)
    legal_words = _next_in_moves(session, tokens)
    yield from sorted(
        _script(before, names, language),
        key=lambda spellings: legal_words.isdisjoint(fold(s.strip('"')) for s in spellings),
    )
    if not tokens and not weighed and session.has_words:
        for word in words.WORDS:
            yield [language.say(words.PromptWord(word)), *words.spellings(word)]
    elif order:
        yield from _arguments(session, *order)


def _next_in_moves(session: Session, tokens: list[Token]) -> set[str]:
    """The actors, verbs or first choices with which a legal move could go on. They come first."""
    history, found = session.history, set[str]()
    for move in history.game.moves(history.state, session.seat) if len(tokens) < 3 else ():
        words = [fold(word) for word in (actor_of(move.command), verb_of(move.command)) if word]
        pairs = zip(tokens, words, strict=False)
        if not all(fold(token.text) == word or means(token.text, word) for token, word in pairs):
            continue
        if len(tokens) < len(words):
            found.add(words[len(tokens)])
        elif move.offer.picks:
            found.update(fold(str(value)) for value in move.options(move.offer.picks[0].field))
    return found


def _for_waiting_line(session: Session, before: str, tokens: list[Token]) -> Iterator[Spellings]:
    """Its dice clauses and outcomes, which are typed without the line."""
    assert session.request
    names = session.names()
    if tokens and not any(means(tokens[0].key, word) for word in DICE_CLAUSES):
        return
    so_far = grammar_of(names.game).write(session.request.so_far.command)
    offers = _script(f"{so_far} {before}", names, session.language)
    yield from (offer for offer in offers if len(offer) > 1 and offer[1] in DICE_CLAUSES)


def _keyword(word: str, language: Language, command: type | None = None) -> Spellings:
    spelled = language.keyword(word, command) if len(word) > 1 else word.upper()
    return [spelled, word, *keywords().get(word, ())]


def _names(names: Names, kind: str) -> Iterator[Spellings]:
    grammar = grammar_of(names.game)
    return ([grammar.spell(Name(name))] for name in names.spellings(kind))


def _script(before: str, names: Names, language: Language) -> Iterator[Spellings]:
    scan = scan_prefix(before, names)
    if scan.furthest < scan.end - 1:
        return
    for kind in scan.kinds:
        if kind == "condition":
            yield from (_keyword(c, language) for c in names.spellings("standard-condition"))
        if kind == "condition" or kind not in KINDS:
            yield from _names(names, kind)
    for word in scan.keywords:
        patterns = grammar_of(names.game).patterns
        having = (p.cls for p in patterns if p.cls in scan.commands and word in p.keywords)
        yield _keyword(word, language, next(having, None))


def _arguments(session: Session, word: str, rest: list[Token]) -> Iterator[Spellings]:
    game, language = session.history.game, session.language
    if word == "why" and len(rest) < 2:
        if not rest:
            yield from _names(session.names(), "combatant")
        fields = game.combatant_fields if rest else game.fight_fields
        yield from (_keyword(name, language) for name in fields)
    elif word == "switch" and not rest:
        yield from ([branch.name] for branch in session.history.branches())
    elif word == "help" and not rest:
        yield from (_keyword(verb, language) for verb in words.verbs_of(game))
        spell = grammar_of(game).spell
        yield from ([spell(Name(entry.name))] for entry in words.declared(session.names()))
