"""The game's terms as they stand in a sentence."""

from collections.abc import Iterable

from engine.kernel.messages import Prose, all_of, msg
from engine.kernel.registry import Registry
from engine.state.daggerheart import STANDARD_CONDITIONS

tells = Registry()

TERMS = {
    "agility": msg("Agility"),
    "strength": msg("Strength"),
    "finesse": msg("Finesse"),
    "instinct": msg("Instinct"),
    "presence": msg("Presence"),
    "knowledge": msg("Knowledge"),
    "spellcast": msg("Spellcast"),
    "attack": msg("attack"),
    "bonus": msg("bonus"),
    "melee": msg("Melee"),
    "very-close": msg("Very Close"),
    "close": msg("Close"),
    "far": msg("Far"),
    "very-far": msg("Very Far"),
    "out-of-range": msg("out of range"),
    "physical": msg("physical"),
    "magic": msg("magic"),
    "hidden": msg("Hidden"),
    "restrained": msg("Restrained"),
    "vulnerable": msg("Vulnerable"),
    "advantage": msg("advantage"),
    "disadvantage": msg("disadvantage"),
    "cover": msg("partial cover"),
    "minor": msg("Minor"),
    "major": msg("Major"),
    "severe": msg("Severe"),
    "massive": msg("Massive"),
    "hp": msg("HP"),
    "stress": msg("Stress"),
    "armor": msg("armor"),
    "hope": msg("Hope"),
    "fear": msg("Fear"),
}


def term(word: str | None) -> object:
    return TERMS.get(word or "", word)


def condition(name: str) -> object:
    return TERMS[name] if name in STANDARD_CONDITIONS else name


def types(kinds: Iterable[str], direct: bool = False) -> object:
    named = all_of(map(term, kinds)) if kinds else ""
    if not direct:
        return named
    return msg("{types}, direct", types=named) if named else Prose("direct")
