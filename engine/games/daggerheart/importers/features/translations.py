"""The few usual texts that are understood in Portuguese: keywords, and gear's plain changes."""

import re

from attrs import evolve

from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.feature_text import Written, plain
from engine.kernel.errors import InputError
from engine.kernel.names import fold

_COUNTS = {"duas": "2", "tres": "3", "quatro": "4", "cinco": "5"}
#: Each keyword's names, and what its usual text says. `n` must be the number in its name.
_KEYWORDS = {
    "relentless": (
        "implacavel",
        r"[^.]* ate (?P<n>\w+) vezes por turno[^.]*(?:\. gaste medo [^.]*)?",
    ),
    "minion": (
        "lacaio|capanga|servical",
        r"[^.]* derrotad[oa]s? [^.]*qualquer dano\. (?:para|a) cada (?P<n>\d+) [^.]*",
    ),
    "horde": (
        "horda",
        r"quando [^.,]*metade[^.,]*, [^.,]*ataque padrao causa (?P<n>\d*d\d+(?:\+\d+)?) [^.]*",
    ),
    "momentum": (
        "impeto|impulso|momento|momentum",
        r"quando [^.,]*ataque[^.,]* p[jc], (?:voce )?ganh[ae] (?:um|1)(?: de)? medo",
    ),
    "slow": (
        "lent[oa]",
        r"quando [^.]* nao pode\w* agir[^.]*\. [^.]+\. [^.]+ pode\w* agir",
    ),
}
_TO = r"([-+]\d{1,3}) (?:em|para|n[ao]s?|as?|aos?)"
_TRAIT = "agilidade|forca|destreza|finesse|acuidade|sutileza|instinto|presenca|conhecimento"
_CHANGES = {
    rf"{_TO} evasao": r"\1 to evasion",
    rf"{_TO} pontuacao de armadura": r"\1 to armor score",
    rf"{_TO} (?:limite|limiar) de dano (?:grave|severo)": r"\1 to severe damage threshold",
    rf"{_TO} todas as caracteristicas do personagem e evasao": (
        r"\1 to all character traits and evasion"
    ),
    rf"{_TO} (?:testes|jogadas|rolagens) de ataque": r"\1 to attack rolls",
    rf"{_TO} dano da arma primaria [a-z ]*alcance (?:de )?corpo a corpo": (
        r"\1 to primary weapon damage within melee range"
    ),
    r"[a-z -]+, role um dado de dano adicional e descarte o resultado mais baixo": (
        "roll an extra damage die and drop the lowest"
    ),
    r"ganhe um bonus nas suas \w+ de dano igual ao seu nivel": (
        "gain a bonus to damage rolls equal to your level"
    ),
    r"em um ataque bem-sucedido, voce pode causar dano fisico ou magico": (
        "you can deal physical or magic damage"
    ),
}


def understood(feature: Written) -> Written:
    text = plain(feature.text, "")
    clauses = text.split("; ")
    english = list(map(_in_english, clauses))
    return evolve(
        feature,
        keyword=_keyword(feature.name, text),
        english="; ".join(english) if english != clauses else "",
    )


def _keyword(name: str, text: str) -> str:
    word, _, inside = (part.strip(" )") for part in fold(name).partition("("))
    for keyword, (names, usual) in _KEYWORDS.items():
        if re.fullmatch(names, word) and (found := re.fullmatch(usual, text[:1000])):
            n = found.groupdict().get("n", "")
            return keyword if _COUNTS.get(n, n) == inside else ""
    return ""


def _in_english(clause: str) -> str:
    for pattern, english in _CHANGES.items():
        if found := re.fullmatch(pattern, clause):
            return found.expand(english)
    if found := re.fullmatch(rf"{_TO} ({_TRAIT})", clause):
        return f"{found[1]} to {stat_fields.trait(found[2])}"
    if found := re.fullmatch(
        rf"ganhe um bonus nas suas \w+ de dano igual a sua ({_TRAIT})", clause
    ):
        return f"gain a bonus to damage rolls equal to your {stat_fields.trait(found[1])}"
    if found := re.fullmatch(
        rf"esta arma tambem pode ser usada com [a-z ]+[-:] ?({_TRAIT}), ([a-z ]+), (\S+)", clause
    ):
        try:
            reach = stat_fields.reach(found[2]).replace("-", " ")
        except InputError:
            return clause
        return f"can also be used with: {stat_fields.trait(found[1])}, {reach}, {found[3]}"
    return clause
