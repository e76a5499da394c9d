"""What a PC's conditions let them do later, which a trial of one action cannot show."""

from collections.abc import Iterator

from engine.abilities import standing
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.games.daggerheart.policy.kits import chance_to_hit, kit_of
from engine.games.daggerheart.rules import weapons
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.statistics import known
from engine.kernel.errors import Refused
from engine.kernel.rolls import Formula
from engine.simulation.averages import mean
from engine.state.daggerheart import Combat

#: A condition is taken to last for this many of their attacks.
_ATTACKS = 3
#: The damage that marks one more HP, for each point of Proficiency.
_DAMAGE_PER_HP = 6
_EVASION = 0.2


class _Average(Scope):
    """Dice that an amount needs at once fall at their mean."""

    def throw(self, formula: Formula) -> int:
        return round(mean(formula))

    def faces(self, amount: Phrase) -> tuple[int, ...]:
        return ()


def prowess(state: Combat, who: str) -> float:
    """In HP: their best attack that costs nothing, and their Evasion."""
    per_hp = _DAMAGE_PER_HP * known(state, who, "proficiency")
    blows = (chance * (0.5 + damage / per_hp) for chance, damage in _free_attacks(state, who))
    return _ATTACKS * max(blows, default=0) + _EVASION * known(state, who, "evasion")


def _free_attacks(state: Combat, who: str) -> Iterator[tuple[float, float]]:
    """The chance to hit and the mean damage of each."""
    barred = {line.word("act") for _, line in standing.sure(MACHINE, state, who, "cannot")}
    if barred & {"act", "attack"}:
        return
    count = known(state, who, "proficiency")
    for weapon in (way.weapon for way in kit_of(state, who).weapons):
        if {"weapon": "wield", "spell": "cast"}.get(weapon.kind) not in barred:
            yield chance_to_hit(weapons.modifier(state, who, weapon)), mean(weapon.formula, count)
    for source, passage in MACHINE.actions(state, who):
        header = passage.headers.get("attack")
        if passage.costs or passage.limits or not (header and "damage" in header):
            continue
        if (trait := header.word("trait")) == "spellcast" and "cast" in barred:
            continue
        try:
            dice = _Average(MACHINE, state, who, source, passage.name).pool(header["damage"])
            aim = weapons.trait_named(state, who, trait, passage.name)
        except Refused:
            continue
        yield chance_to_hit(aim), sum(mean(formula, count) for formula in dice)
