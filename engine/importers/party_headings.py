"""What the headings of a party sheet mean, in English and in Portuguese."""

import re
from functools import cache
from typing import NamedTuple

from engine.catalogue import keywords
from engine.commands.daggerheart.sheets import TRAITS
from engine.kernel.names import fold

#: Each field's headings, besides its own name and that keyword's Portuguese.
_SHARED = {
    "name": "nome|names|nomes",
    "character": "character name|nome personagem|pc|pj|pc name|hero|heroi",
    "hp": "hit points|health|pontos vida|life",
}
_FIELDS = {
    "stand": {
        **_SHARED,
        "side": "team|time|equipe|faction|faccao|grupo",
        "agi": "agility|agilidade",
        "est": "stamina|estamina",
        "ene": "energy|energia",
        "attack": "atk|attack bonus|bonus ataque|acerto",
        "user attack": "ataque usuario|ataque personagem|character attack",
        "stand": "stand name|nome stand",
        "power": "destructive power|stand power|poder stand",
        "power bonus": "bonus poder|bonus poder destrutivo",
        "speed": "vel|stand speed|velocidade stand",
        "speed bonus": "bonus velocidade",
        "dur": "durability|durabilidade|stand dur|dur stand",
        "stand attack": "ataque stand|stand atk|acerto stand",
    },
    "daggerheart": {
        **_SHARED,
        "level": "lvl|lv|nv|niv",
        "evasion": "eva",
        "stress": "pontos fadiga|fadiga|pf",
        "hope": "",
        "armor": "armour",
        "armor score": "armour score|armor slots|armour slots|valor armadura|pontos armadura"
        "|espacos armadura",
        "thresholds": "damage thresholds|limiares dano",
        "base-thresholds": "",
        "major": "major threshold|limiar maior|dano maior",
        "severe": "severe threshold|limiar severo|dano severo|grave|limiar grave",
        "proficiency": "prof",
        **dict.fromkeys(TRAITS, ""),
        "agility": "agi",
        "strength": "str|for",
        "finesse": "fin|acu",
        "instinct": "ins",
        "presence": "pre",
        "knowledge": "kno|con",
        "spellcast": "spellcast trait|spellcasting|atributo conjuracao",
        "scars": "",
        "resist": "resistance|resistances|resistencias",
        "immune": "immunity|immunities|imunidades",
        "hope-die": "",
        "fear-die": "",
        "experience": "experiences|experiencias",
        "weapon": "weapon name|nome arma",
        "trait": "weapon trait|atributo arma",
        "range": "weapon range|alcance arma",
        "damage": "weapon damage|dano arma|damage dice|dados dano|dice|dados",
        "damage type": "tipo dano|weapon damage type",
        "weapon bonus": "bonus arma",
    },
}
#: A heading on the left is something else where the sheet also has the one on the right.
YIELDS = {"name": "character", "armor": "armor score", "attack": "user attack"}
NAMES = ("name", "character")
_TRACKS = ("hp", "est", "ene", "dur", "stress", "hope", "armor", "armor score")
_NUMBERED = ("experience", "weapon", "trait", "range", "damage", "damage type", "weapon bonus")
_PARTS = {
    "max": "max maximum maximo maxima maximos total",
    "now": "current now atual atuais",
    "left": "left remaining restante restantes",
    "marked": "marked marcado marcada marcados marcadas",
}
_ORDINALS = {
    **dict.fromkeys(("primary", "primaria", "principal"), 1),
    **dict.fromkeys(("secondary", "secundaria"), 2),
    **{str(n): n for n in range(1, 10)},
}
_FILLERS = ("de", "do", "da", "of", "the")


class Heading(NamedTuple):
    field: str
    #: Of a track: "max", "now", "left", "marked", or "" where the heading does not say.
    part: str = ""
    #: Which weapon or Experience.
    number: int = 1


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]+|\d+", fold(text)) if word not in _FILLERS]


@cache
def _spellings(system: str) -> dict[str, str]:
    return {
        " ".join(sorted(_words(spelling))): field
        for field, more in _FIELDS[system].items()
        for spelling in (field, *keywords().get(field, ()), *filter(None, more.split("|")))
    }


def heading(text: str, system: str) -> Heading | None:
    """The order of the words does not matter: "Max HP" is "HP (max)"."""
    if len(text) > 60:
        return None
    words, known = sorted(_words(text)), _spellings(system)
    if field := known.get(" ".join(words)):
        return Heading(field)
    parts = {part: word for word in words for part in _PARTS if word in _PARTS[part].split()}
    field = known.get(" ".join(word for word in words if word not in parts.values()))
    if len(parts) == 2:
        # "HP (marked/max)" heads cells such as 2/6.
        parts.pop("max", None)
    if field in _TRACKS and len(parts) == 1:
        return Heading(field, next(iter(parts)))
    numbers = [_ORDINALS[word] for word in words if word in _ORDINALS]
    field = known.get(" ".join(word for word in words if word not in _ORDINALS))
    return Heading(field, "", numbers[0]) if field in _NUMBERED and len(numbers) == 1 else None


def system_of(cells: list[str]) -> str | None:
    """The system whose party this row heads, if it is such a row."""
    stand, daggerheart = (
        {found.field for cell in cells if (found := heading(cell, game))} for game in _FIELDS
    )
    least = 2 if stand.intersection(NAMES) else 3
    # A table of adversaries has Stress, and one of classes Evasion. Neither has two of these.
    if len(daggerheart & {"evasion", "level", "stress", "hope"}) >= least:
        return "daggerheart"
    return "stand" if len(stand & {"agi", "est", "ene", "dur", "stand"}) >= least else None
