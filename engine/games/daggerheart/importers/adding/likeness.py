"""Whether a text is the one that a shipped declaration was written for.

No published text is shipped, only its numbers, its rules terms and a few hashes of its words.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from engine.commands.daggerheart import AddAdversary
from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.features.feature_text import plain
from engine.games.daggerheart.importers.things import StatBlock

PRINTS = Path(mechanics.__file__).with_name("prints.json")
#: "Próximo" is also "next", and "longo" a rest: they are ranges only after one of these words.
_OF_RANGE = "(?:(?<=alcance )|(?<=distancia )|(?<=muito )|(?<=bem ))"
#: Each rules term, as English and Portuguese texts have it once they are folded.
_TERMS = {
    "hope": "hope|esperanca",
    "fear": "fear|medos?",
    "stress": "e?stresse?|estresses|fadiga",
    "hp": "hp|hit points?|pvs?|pontos? de vida",
    "armor": "armor|armadura",
    "evasion": "evasion|evasao",
    "difficulty": "difficulty|dificuldade",
    "threshold": "thresholds?|limiar(?:es)?|limites?(?= de dano)",
    "damage": "damage|danos?(?!(?: direto)? magico)",
    "physical": "physical|phy|fisic[oa]",
    "magic": "magic damage|mag|dano(?: direto)? magico|(?:(?<=\\d )|(?<=ou ))magico",
    "attack": "attack\\w*|ata(?:c|qu)\\w+",
    "reaction": "reaction|reacao",
    "spellcast": "spellcast|conjuracao|(?<=caracteristica )conjurar",
    "proficiency": "proficiency|proficiencia",
    "advantage": "advantage|vantagem",
    "disadvantage": "disadvantage|desvantagem",
    "rest": "rest|descanso",
    "session": "session|sessao",
    "token": "tokens?|fichas?|marcador(?:es)?",
    "countdown": "countdown|contagem",
    "melee": "melee|corpo.a.corpo",
    "close": f"close|{_OF_RANGE}(?:proxim[oa]s?|perto|curt[oa])",
    "far": f"far|distante|longe|{_OF_RANGE}long(?:inqu)?[oa]",
    "agility": "agility|agilidade",
    "strength": "strength|(?<!uma )forca(?! (?:atacante|[oa]s?|um)\\b)",
    "finesse": "finesse|acuidade|sutileza|destreza",
    "instinct": "instinct|instinto",
    "presence": "presence|presenca",
    "knowledge": "knowledge|conhecimento",
    "vulnerable": "vulnerable|vulnerave(?:l|is)",
    "restrained": "restrain\\w*|imobiliz\\w+|contid[oa]s?|restrit[oa]s?|pres[oa]s?",
    "hidden": "hidden|escondid[oa]s?|ocult[oa]s?",
}
_TERM = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _TERMS.items()))
_SPELLED = (
    "two|dois|duas|twice|(?<=ao )dobro",
    "three|tres",
    "four|quatro",
    "five|cinco",
    "six|seis",
)
_NUMBER = re.compile(r"\b\d*d\d+(?: ?[-+] ?\d+\b)?|\b\d+\b")
_ENGLISH = ("the", "you", "to", "of", "and", "your", "when", "can")
_PORTUGUESE = ("de", "voce", "um", "uma", "para", "em", "que", "na", "do", "da", "quando", "pode")
_SAMPLE, _ALIKE_IN_WORDS, _ALIKE_IN_RULES, _COPIED = 16, 0.5, 0.7, 0.7


class Print(NamedTuple):
    numbers: list[str]
    terms: list[str]
    words: list[str]


def _hashed(text: str) -> str:
    return blake2b(text.encode(), digest_size=2).hexdigest()


def print_of(text: str) -> Print:
    """`words` has all of them. A stored print keeps a sample."""
    text = plain(text, "")
    for n, spellings in enumerate(_SPELLED, 2):
        text = re.sub(rf"\b(?:{spellings})\b", str(n), text)
    # A 1 is as often written "a", and `d8` as `1d8`.
    numbers = (re.sub(r"^1d", "d", found.replace(" ", "")) for found in _NUMBER.findall(text))
    terms = {found.lastgroup or "" for found in _TERM.finditer(text)}
    words = {_hashed(word[:6]) for word in re.findall(r"[a-z]{4,}", _TERM.sub("", text))}
    return Print(sorted(set(numbers) - {"1"}), sorted(terms), sorted(words))


def stored(text: str) -> list[str]:
    numbers, terms, words = print_of(text)
    return [" ".join(numbers), " ".join(terms), " ".join(words[:_SAMPLE])]


def signature(block: StatBlock) -> str | None:
    """It tells a translated stat block by its numbers, which it does not give away."""
    s = block.sheet
    if not isinstance(s, AddAdversary):
        return None
    numbers = (s.difficulty, s.thresholds.major, s.thresholds.severe, s.hp, s.stress, s.attack)
    return blake2b(
        f"{numbers} {s.formula} {len(block.features)}".encode(), digest_size=6
    ).hexdigest()


@cache
def _prints() -> Mapping[str, Any]:
    found: Mapping[str, Any] = json.loads(PRINTS.read_text(encoding="utf-8"))
    return found


def address(group: str, of: str, name: str) -> str:
    return "/".join((group, mechanics.key(of), mechanics.key(name)))


def published(group: str, of: str, name: str) -> Print | None:
    found = _prints()["texts"].get(address(group, of, name))
    return found and Print(*(part.split() for part in found))


def english_names(block: StatBlock) -> list[str]:
    """Of the published block with these numbers: its own name, and then its features'."""
    names: list[str] = _prints()["blocks"].get(signature(block), [])
    return names


def is_english(text: str) -> bool:
    words = re.findall("[a-z]+", plain(text, ""))
    return sum(map(_ENGLISH.count, words)) >= sum(map(_PORTUGUESE.count, words))


def file_key(group: str, name: str) -> str:
    """A file's name has lost the apostrophes and colons of its record's."""
    return f"{group}/{re.sub(r'[^a-z0-9]', '', mechanics.key(name))}"


def english_names_by_file(group: str, stem: str, features: int) -> list[str]:
    """The same, of the published record that a file is named after, if it has as many features."""
    layouts: list[list[str]] = _prints()["files"].get(file_key(group, stem), [])
    return next((names for names in layouts if len(names) == 1 + features), [])


def _shared_words(ours: Print, theirs: Print) -> float:
    return len(set(ours.words) & set(theirs.words)) / max(1, len(ours.words))


def is_copy(ours: Print, theirs: Print) -> bool:
    """Alike enough to be known under another name."""
    return _shared_words(ours, theirs) >= _COPIED and is_the_same(ours, theirs)


def is_the_same(ours: Print, theirs: Print) -> bool:
    """Reworded, it keeps most of its words. Translated, it keeps its rules terms and numbers."""
    our_rules, their_rules = {*ours.terms, *ours.numbers}, {*theirs.terms, *theirs.numbers}
    if _shared_words(ours, theirs) >= _ALIKE_IN_WORDS:
        return 2 * len(set(ours.terms) & set(theirs.terms)) >= len({*ours.terms, *theirs.terms})
    return len(our_rules & their_rules) >= _ALIKE_IN_RULES * len(our_rules | their_rules)
