"""Errors and rules as text and as JSON."""

from collections.abc import Iterator

from engine.installed import working_games
from engine.kernel.errors import NeedsDice, RefightError, Refused
from engine.kernel.game import Game
from engine.kernel.messages import Keyword, Language, Message, joined, msg
from engine.kernel.names import printable
from engine.kernel.rolls import spell_pool
from engine.kernel.rulebook import Option, Rule
from engine.narration.phrases import MAJOR, PLAIN, QUIET, TURN, sentences
from engine.narration.replay import Styled

_SHOWN_CHARACTERS = 300


def find_rule(rule_id: str) -> tuple[Game, Rule] | None:
    games = working_games()
    return next(((s, s.rules[rule_id]) for s in games if rule_id in s.rules), None)


def rule_name(rule: Rule) -> object:
    """Its id, and whether any of it is from the SRD or assumed."""
    marks = [
        mark for mark, text in ((msg("SRD"), rule.srd), (msg("assumed"), rule.assumed)) if text
    ]
    return joined([rule.id, " (", joined(marks), ")"], "") if marks else rule.id


def rule_words(rule: Rule) -> object:
    return sentences(
        rule.text,
        rule.srd and msg("SRD: {text}", text=rule.srd),
        rule.assumed and msg("Assumed: {text}", text=rule.assumed),
    )


def choice_words(option: Option, choice: str) -> object:
    """An option's value and what it means."""
    line = joined(map(Keyword, ("option", option.name, choice)), " ")
    return joined([line, option.choices[choice]], ": ") if choice in option.choices else line


def rule_lines(game: Game, rule: Rule, language: Language) -> Iterator[Styled]:
    yield TURN, language.say(rule_name(rule))
    yield PLAIN, f"  {language.say(rule_words(rule))}"
    for option in game.options.values():
        if option.rule == rule.id:
            for choice in option.choices:
                words = choice_words(option, choice)
                if choice == option.default:
                    words = msg("{choice} (the default)", choice=words)
                yield QUIET, f"  {language.say(words)}"
            if option.numeric:
                words = msg("{option} takes any other number too.", option=Keyword(option.name))
                yield QUIET, f"  {language.say(words)}"


def problem_lines(problem: RefightError, language: Language) -> Iterator[Styled]:
    """The place and its line, the cause, what would be legal, and the rule."""
    place = problem.place
    text = place.text.strip().replace("\t", " ")
    cause = language.say(problem.message)
    if text and str(place):
        cut = "…" if len(text) > _SHOWN_CHARACTERS else ""
        yield (
            TURN,
            printable(f"{place}  {text[:_SHOWN_CHARACTERS]}{cut}")
            if place.file
            else (printable(text[:_SHOWN_CHARACTERS] + cut)),
        )
    elif place.file:
        cause = f"{place}: {cause}"
    yield MAJOR, printable(cause)
    for words in (problem.hint, *problem.notes, *_advice(problem, text)):
        if words:
            yield PLAIN, printable(language.say(words))


def _advice(problem: RefightError, line: str) -> Iterator[Message]:
    if not isinstance(problem, Refused):
        return
    if found := find_rule(problem.rule):
        yield msg("Rule {rule}. {text}", rule=rule_name(found[1]), text=rule_words(found[1]))
    if problem.waivable:
        yield msg(
            'If the table played it so anyway, write: allow "REASON" {line}',
            line=line[:_SHOWN_CHARACTERS] or "...",
        )


def problem_json(problem: RefightError, language: Language) -> dict[str, object]:
    place = problem.place
    found: dict[str, object] = {
        "message": language.say(problem.message),
        "hint": language.say(problem.hint) if problem.hint else None,
        "notes": [language.say(note) for note in problem.notes],
        "file": place.file or None,
        "line": place.line or None,
        "column": place.column or None,
    }
    if isinstance(problem, Refused):
        found |= {"rule": problem.rule, "waivable": problem.waivable}
    if isinstance(problem, NeedsDice):
        found |= {
            "purpose": problem.purpose,
            "dice": spell_pool(problem.sides),
            "sides": list(problem.sides),
        }
    return found
