"""The labels and headings of the SRD's pages, as English and Portuguese ones have them, folded."""

import re
from collections.abc import Mapping

from engine.games.daggerheart.importers.stat_blocks import keys
from engine.kernel.names import fold

TIER = re.compile(r"\b(?:tier|nivel|patamar) \d")
LEVEL = re.compile(r"\b(?:level|nivel) (\d+)")
RECALL = re.compile(r"recall cost|custo (?:de|para) (?:record|recuper|usar)")
ITEM = re.compile("item|consumable|consumivel")
_LABELS = {
    "atk": "ataq",
    "hp": "starting_hit_points|pontos_de_vida(?:_iniciais)?",
    "evasion": "starting_evasion|(?:evasao|esquiva)(?:_inicial)?",
    "motives_and_tactics": "motiv(?:es|os|acoes)_(?:and_|e_)?(?:tactics|taticas)",
    "impulses": "impulsos",
    "potential_adversaries": "adversarios_(?:em_)?potencia(?:l|is)",
    "trait": "traco|atributo",
    "burden": "carga|peso|encargo|empunhadura",
    "feature": "caracteristica|habilidade",
    "base_thresholds": "limiares_base",
    "base_score": "pontuacao_base",
    "domains": "dominios",
    "items": "class_items|itens_de_classe",
}
_FEATURES = "(?:features?|caracteristicas?|habilidades?|recursos?)"
_SECTIONS = {
    "spellcast_trait": "spellcast trait|(?:traco|atributo) de (?:conjuracao|lancamento).*",
    "foundation": f"foundation {_FEATURES}|{_FEATURES} (?:de fundacao|fundamenta(?:l|is))",
    "specialization": f"specialization {_FEATURES}|{_FEATURES} de especializacao",
    "mastery": f"mastery {_FEATURES}|{_FEATURES} de ma?estria",
    "hope": f"(?:.* )?hope {_FEATURES}|{_FEATURES} (?:de )?esperanca.*",
    "heritage": f"(?:ancestry|community) {_FEATURES}"
    f"|{_FEATURES} d[ae] (?:ancestralidade|comunidade)",
    "feature": f"(?:class )?{_FEATURES}(?: de classe)?",
    "subclasses": r"(?:\S+ )?subclasses(?: d[oa] .*)?",
    "backgrounds": "background questions|perguntas de historico",
    "connections": "connections|conexoes",
}
OF_THE_STORY = ("subclasses", "backgrounds", "connections")
#: Declarations count cards by the English name of their domain.
_DOMAINS = {
    "Arcana": "arcan[ao]",
    "Blade": "lamina",
    "Bone": "osso|ossea",
    "Codex": "codice",
    "Grace": "graca",
    "Midnight": "meia-noite",
    "Sage": "sabio",
    "Splendor": "esplendor",
}
#: An encounter's Battle Points go by the English name of a role.
_ROLES = {
    "Bruiser": "brutamontes",
    "Horde": "horda",
    "Leader": "lider",
    "Minion": "capanga|lacaio|servical",
    "Ranged": "a distancia|atirador",
    "Skulk": "esconderijo|furtivo",
    "Standard": "padrao",
    "Support": "suporte",
}
_AROUND_A_DOMAIN = re.compile(
    r"\b(?:(?:level|nivel) \d+|spell|ability|grimoire|magia|feitico|habilidade|grimorio|d[aeo])\b"
    r"|\."
)


def _meant(table: Mapping[str, str], said: str) -> str | None:
    return next((word for word, each in table.items() if re.fullmatch(each, said[:200])), None)


def label(text: str) -> str:
    """The key that the SRD's JSON has for it."""
    found = keys.key(text)
    return _meant(_LABELS, found) or found


def section(title: str) -> str | None:
    """The key for what is under this heading."""
    return _meant(_SECTIONS, fold(title).strip(": "))


def role(text: str) -> str:
    return _meant(_ROLES, fold(text.partition("(")[0])) or text


def domain(heading: str) -> tuple[str, bool]:
    """From a card's folded heading: its domain, and whether it is a book of spells."""
    own = " ".join(_AROUND_A_DOMAIN.sub(" ", heading).split())
    return _meant(_DOMAINS, own) or own.title(), "grimo" in heading
