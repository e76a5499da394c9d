"""What the ability machine needs to know of this game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import lru_cache

from attrs import evolve

from engine.abilities import standing
from engine.abilities.machine import Held, Machine
from engine.abilities.passages import Ability, Passage, compiled
from engine.commands.abilities import Node
from engine.commands.daggerheart.sheets import TRAITS
from engine.core_rules import check_can_hold, check_unique
from engine.events import daggerheart as ev
from engine.events.abilities import OnOffer
from engine.games.daggerheart.rules import base, moments, ranges, reach, released, slips
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.names import find, fold
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, Roll
from engine.state import daggerheart as st
from engine.state.abilities import Declared
from engine.state.daggerheart import Combat

#: An effect does not wait for these, which come after all other questions.
_ASKED_LATER = (st.CHOICE, st.SPLIT, st.BLAZE, st.DEATH_MOVE)
_OF_A_PC = ("with-hope", "with-fear", "spellcast", *TRAITS)
_DERIVED = ("also", "shrug")
#: Those lines look only at the conditions that were really given, so none depends on another.
_deriving: ContextVar[bool] = ContextVar("deriving", default=False)


class Daggerheart(Machine):
    rule, trigger_rule = "dh.feature", "dh.trigger"
    near_bands = ("melee", "very-close")
    #: Whether an action can stop for a question. `deeds` files it.
    may_stop: Callable[[OpenStep], bool]

    def compile(self, declared: Declared) -> Ability:
        if isinstance(declared.record, ev.Feature):
            return released.ability_of(declared.record)
        return _staged(declared.name, declared.record)

    def abilities(self, state: Combat, who: str) -> Iterable[Ability]:
        features = map(released.ability_of, state.sheets[who].features)
        return *features, *(each for each in super().abilities(state, who) if each.whole.items)

    def is_up(self, state: Combat, who: str) -> bool:
        return base.is_up(state, who)

    def is_present(self, state: Combat, who: str) -> bool:
        return base.can_be_attacked(state, who)

    def conditions(self, state: Combat, who: str) -> Iterable[Held]:
        if (vitals := state.vitals.get(who)) is None:
            return ()
        held = [Held(condition.name, condition.source) for condition in vitals.conditions]
        held += [Held(st.VULNERABLE, None)] * vitals.strained
        if not state.abilities.book.programs or _deriving.get():
            return held
        topics = self.index(state).by_topic
        if not held and all(entry.rule.condition for entry in topics.get("also", ())):
            return held
        return self._as_they_count(state, who, held) if topics.keys() & _DERIVED else held

    def holders(
        self, state: Combat, owner: str | None, condition: str, among: Iterable[str]
    ) -> Iterator[tuple[str, str]]:
        """Working out everyone's conditions is slow, and most can only be had by being given."""
        if condition and (key := fold(condition)) not in self._derivable(state):
            vitals = state.vitals
            held = ((who, vitals[who].conditions) for who in among if who in vitals)
            among = [who for who, own in held if own and key in [fold(c.name) for c in own]]
        return super().holders(state, owner, condition, among)

    def _derivable(self, state: Combat) -> set[str]:
        memo = state.abilities.book.memo
        if "derivable" not in memo:
            lines = (entry.rule.line for entry in self.index(state).by_topic.get("also", ()))
            memo["derivable"] = {fold(st.VULNERABLE), *(fold(p.word("condition")) for p in lines)}
        found: set[str] = memo["derivable"]
        return found

    def _as_they_count(self, state: Combat, who: str, held: list[Held]) -> list[Held]:
        """With those that `also` brings, and without those that they are immune to."""
        token = _deriving.set(True)
        try:
            also, immune = (standing.sure(self, state, who, op) for op in _DERIVED)
        finally:
            _deriving.reset(token)
        for scope, line in also:
            if not find(name := line.word("condition"), (each.name for each in held)):
                held.append(Held(name, scope.source))
        barred = [line.word("condition") for _, line in immune]
        return [each for each in held if not find(each.name, barred)]

    def is_within(self, state: Combat, who: str, other: str, band: str) -> bool | None:
        between = ranges.band_between(state, who, other)
        return None if between is None else ranges.is_within(between, band)

    def reach(self, state: Combat, who: str, band: str) -> str:
        return reach.treated(self, state, who, band)

    def assume_within(self, step: OpenStep, who: str, other: str, band: str) -> None:
        assumed = ev.RangeAssumed(who, other, band)
        if who in step.state.vitals and assumed not in step.events:
            step.emit(assumed)

    def check_reach(self, step: OpenStep, who: str, other: str, band: str) -> None:
        ranges.check_reach(step, who, other, band)

    def asks_dice(self, step: OpenStep, hook: str) -> bool:
        """After an attack's damage dice, only if its line has not brought the faces."""
        if hook == moments.ROLLED_DAMAGE:
            return not step.effect_faces and self.may_stop(step)
        return super().asks_dice(step, hook)

    def dice_count(self, state: Combat, who: str) -> int:
        return self.numbers["proficiency"](state, who)

    def ruled_out(self, state: Combat, who: str, passage: Passage) -> Iterable[str]:
        """Only a PC makes action rolls, and only others are spotlighted."""
        sheet, side = state.sheets[who], passage.side
        own_roll = passage.hook in moments.OWN_ROLL
        if side == "self" and sheet.kind == st.PC:
            return "spotlighted", *["standard"] * (own_roll or passage.hook in moments.ACTION_ROLL)
        if side == "self" or (
            side in ("ally", "foe") and (sheet.side == st.PARTY) == (side == "foe")
        ):
            return *moments.ACTION_ROLL, "gains-hope", "spends-hope", *_OF_A_PC * own_roll
        return ()

    def check_new_name(self, step: OpenStep, who: str, name: str) -> None:
        """Weapons, spells, features and abilities share their names, since `with` takes any."""
        sheet = step.state.sheets[who]
        check_can_hold(who, (*sheet.weapons, *sheet.features))
        taken = [thing.name for thing in (*sheet.weapons, *sheet.features) if thing.name]  # type: ignore[attr-defined]
        if step.state.abilities.book.programs:
            taken += (ability.name for ability in super().abilities(step.state, who))
        check_unique(name, taken)

    def check_ability(self, step: OpenStep, who: str | None, ability: Ability) -> None:
        slips.check(step.state, who, ability)

    def questions(self, state: Combat) -> int:
        return sum(asked.kind not in _ASKED_LATER for asked in state.questions)

    def used(self, state: Combat, who: str, name: str) -> Event:
        return ev.FeatureUsed(
            who, name, "dh.hope" if state.sheets[who].kind == st.PC else "dh.fear"
        )

    def triggered(self, who: str, name: str, hook: str, targets: tuple[str, ...]) -> Event:
        return ev.TriggerFired(who, name, hook, targets)

    def counted(self, who: str, key: str, used: int) -> Event:
        return ev.UsesChanged(who, key, used)

    def settled(self) -> Event:
        return ev.ChainEnded()

    def rolled(self, who: str, name: str, formula: Formula, roll: Roll, amount: int) -> Event:
        return ev.EffectRolled(who, name, formula, roll, amount, None)

    def offered(self, passage: Passage, offers: Sequence[OnOffer]) -> Event:
        if not isinstance(passage.origin, ev.Feature):
            return ev.AbilitiesOffered(ev.Hold(tuple(offers)))
        (offer,) = offers
        marked = [fact.number or 0 for fact in offer.facts if fact.name == "marked"]
        hp = marked[0] if offer.hook in ("wounds", "wounded") else 0
        return ev.TriggerOffered(offer.who, passage.origin, offer.targets, offer.required, hp)


@lru_cache(maxsize=4096)
def _staged(name: str, program: tuple[Node, ...]) -> Ability:
    ability = compiled(WORDS, name, program)
    return evolve(ability, passages=tuple(evolve(p, hook=_stage_of(p)) for p in ability.passages))


def _stage_of(passage: Passage) -> str | None:
    if passage.hook == moments.TAKES and "redirect" in passage.ops:
        return moments.SHIELDS
    if passage.hook == moments.TAKES and "resist-damage" in passage.ops:
        return moments.RESISTS
    if passage.hook == moments.ATTACKED:
        phrases = (*passage.body.walk(), *(passage.test.walk() if passage.test else ()))
        facts = {phrase.word("fact") for phrase in phrases}
        needs = [WORDS.forms[op].needs for op in passage.ops if op in WORDS.forms]
        if not facts.isdisjoint((*moments.OF_A_RESULT, *moments.OF_THE_DICE)) or any(
            "dice" in each or "aim" in each for each in needs
        ):
            return moments.ATTACKED_LATE
    return passage.hook


MACHINE = Daggerheart(WORDS)
