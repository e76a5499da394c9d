"""Finds what the program says. `python -m tests.support.catalogue` prints what lacks Portuguese."""

import ast
import json
from functools import cache

from engine import catalogue
from engine.cli.main import COMMANDS, refight
from engine.cli.speech import paragraphs
from engine.installed import BUILT_IN, game_named
from engine.script.grammar import grammar_of
from engine.script.notation import Notation
from engine.script.templates import keywords
from tests.support import ROOT

_TAKE_A_KEYWORD = ("Keyword", "Prose", "keyword", "roll", "check_within")
#: Loading a game adds its Portuguese to the catalogue.
GAMES = [game_named(name) for name in BUILT_IN]


@cache
def _calls():
    found = []
    for path in sorted((ROOT / "engine").rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno)
        found += [(path.relative_to(ROOT).as_posix(), call) for call in calls]
    return found


def calls(*names):
    """Each call of these functions or methods in `engine/`, with its file."""
    return [
        (path, call)
        for path, call in _calls()
        if getattr(call.func, "id", getattr(call.func, "attr", None)) in names
    ]


def literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def commands():
    return [refight, *(refight.get_command(None, name) for name in COMMANDS)]


def templates():
    """Each English sentence, and a file that says it."""
    found = {}
    for path, call in calls("msg"):
        found.setdefault(literal(call.args[0]), path)
    found.pop(None, None)
    for command in commands():
        for text in (command.help, *(getattr(each, "help", None) for each in command.params)):
            for paragraph in paragraphs(text):
                found.setdefault(paragraph, f"{command.name} --help")
    return found


def _first_word(node):
    """Of a string, or of an f-string that starts with one."""
    text = literal(node.values[0] if isinstance(node, ast.JoinedStr) else node)
    return text.split(" ")[0].replace("_", "-") if text else None


def shown_keywords():
    """Every word that can be typed, or that a sentence shows as a keyword."""
    words = {_first_word(call.args[0]) for _, call in calls(*_TAKE_A_KEYWORD)}
    words |= {_first_word(a) for _, call in calls("forbid", "unrolled") for a in call.args}
    # `with-` starts a word that is put together, and an ability's words have their own check.
    words -= {"with-", *(word for game in GAMES for word in ability_words(game))}
    for system in GAMES:
        words |= grammar_of(system).keywords
        for named in (system.combatant_fields, system.fight_fields, system.options):
            words |= {word for each in named.values() for word in (each.name, *each.choices)}
    return set(filter(needs_spelling, words - {None}))


def ability_words(game):
    return set(filter(needs_spelling, keywords(game.part(Notation).abilities)))


def needs_spelling(word):
    """Ranks, numbers and the names of systems are the same in any language."""
    return len(word) > 1 and not word.isdigit() and word not in BUILT_IN


def missing_lines():
    """TOML to paste into a `pt/` folder, with the Portuguese left blank."""
    previous = None
    for template, path in templates().items():
        if template not in catalogue.sentences():
            if path != previous:
                yield f"# {path}"
            previous = path
            yield f'{json.dumps(template, ensure_ascii=False)} = ""'
    for word in sorted(shown_keywords() - set(catalogue.keywords())):
        yield f'{word} = [""]  # in keywords.toml'
    for game in GAMES:
        folders = catalogue.vocabulary(game.portuguese)
        spelled = {*catalogue.keywords(*folders), *catalogue.ability_words(*folders)}
        for word in sorted(ability_words(game) - spelled):
            yield f'{word} = [""]  # in abilities.toml, for {game.name}'


if __name__ == "__main__":
    for line in missing_lines():
        print(line)
