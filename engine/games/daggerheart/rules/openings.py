"""Which feature or ability a line uses, whether it can be used now, and its lines once it is."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.abilities import choices, costs, hooks, standing
from engine.abilities.calls import NO_DAMAGE, Call
from engine.abilities.passages import Ability, Passage
from engine.abilities.phrases import Phrase, leaf
from engine.abilities.scope import stored
from engine.events import daggerheart as ev
from engine.events.abilities import OnOffer
from engine.games.daggerheart.rules import deeds, outcomes, questions, released
from engine.games.daggerheart.rules.base import OpenStep, check_can_act
from engine.games.daggerheart.rules.facts import DEALS_ATTACK
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, msg, one_of
from engine.kernel.names import find, fold
from engine.script.tokens import quote
from engine.state.abilities import ABILITY
from engine.state.daggerheart import PC, TRIGGER, Combat

RULE = "dh.feature"
#: A call that starts from so many open questions never waits for any.
_NEVER_WAITS = 10**9


class Opening(NamedTuple):
    """A passage that a line is about to use."""

    call: Call
    passage: Passage
    #: Whether it answers its trigger, and then whether there was nothing to choose.
    offered: bool = False
    required: bool = False
    #: The damage that waits for a feature's answer.
    waiting: ev.TriggerOffered | None = None

    @property
    def feature(self) -> ev.Feature | None:
        origin = self.passage.origin
        return origin if isinstance(origin, ev.Feature) else None

    @property
    def is_reaction(self) -> bool:
        return bool(self.passage.hook) or "reaction" in self.passage.headers

    @property
    def is_roll_only(self) -> bool:
        return "roll_only" in self.passage.headers.get("attack", ())


def is_spell_attack(passage: Passage) -> bool:
    """A Spellcast roll that can damage someone is an attack roll too."""
    casts = "roll" in passage.headers and passage.headers["roll"].word("trait") == "spellcast"
    deals = (p for p in passage.body.walk() if p.op == "deal")
    return casts and any("who" not in p or p["who"].op != "self" for p in deals)


def _is_undealt(passage: Passage) -> bool:
    return "undealt" in passage.headers.get("attack", ())


def deals_by_itself(step: OpenStep, arm: ev.Arm) -> bool:
    """Whether the attack's damage is only rolled, for its ability's lines to deal."""
    return bool(arm.use and _is_undealt(hooks.passage_of(MACHINE, step.state, arm.use)))


def _start(step: OpenStep, who: str, source: str, passage: Passage) -> Call:
    call = Call(MACHINE, step, who, source, passage.name).read_line(step.line)
    call.origin = passage.origin
    if passage.condition:
        call.facts["condition"] = (passage.condition,)
    return call


def of_feature(step: OpenStep, who: str, feature: ev.Feature) -> Opening:
    passage = released.as_used(feature)
    return Opening(_start(step, who, who, passage), passage)


def of_answer(step: OpenStep, verb: str) -> Opening | None:
    """Close the trigger's question that this step's command answers, if it answers one."""
    asked = questions.addressed(step.state, step.command) if step.state.questions else None
    if asked is None or asked.kind not in (TRIGGER, ABILITY):
        return None
    offer = questions.close(step, asked, verb)
    if asked.offer:
        return Opening(*hooks.take_up(MACHINE, step, asked.offer), True, asked.offer.required)
    assert isinstance(offer, ev.TriggerOffered)
    call, passage, *_ = of_feature(step, offer.who, offer.feature)
    call.them, call.facts["marked"] = offer.targets, offer.hp
    if passage.hook == "defeated":
        call.facts["down"] = (offer.who,) if passage.side == "self" else offer.targets
    return Opening(call, passage, True, offer.required, offer if offer.blow else None)


def passages_named(state: Combat, who: str, name: str) -> list[tuple[str, Passage]]:
    """Each with its source: the actions of that name, or else what it does at a trigger."""
    if not state.abilities.book.programs:
        return []
    actions = [(s, p) for s, p in MACHINE.actions(state, who) if fold(p.name) == fold(name)]
    ability = None if actions else MACHINE.ability(state, who, name)
    waiting = ability.passages if ability else ()
    return actions or [(who, p) for p in waiting if not (p.origin or p.condition)]


def picked(
    found: Sequence[tuple[str, Passage]], line: object, attack: bool
) -> list[tuple[str, Passage]]:
    """Those that fit the line's verb and its `pick`. One with no word is the usual one."""
    fitting = [each for each in found if ("attack" in each[1].headers) == attack]
    picks = getattr(line, "picks", ())
    labelled = [each for each in fitting if each[1].label and find(each[1].label, picks)]
    return labelled or [each for each in fitting if not each[1].label] or fitting


def of_ability(step: OpenStep, who: str, name: str, attack: bool) -> Opening | None:
    """None if they have no ability of that name."""
    found = passages_named(step.state, who, name)
    if not found:
        ability = (
            MACHINE.ability(step.state, who, name) if step.state.abilities.book.programs else None
        )
        if ability and ability.whole.items:
            raise _not_used(step.state, who, ability)
        return None
    fitting, name = picked(found, step.line, attack), found[0][1].name
    if not fitting and attack:
        raise Refused(RULE, msg("{name} is no attack.", name=name), msg("Write `use` for it."))
    if not fitting:
        raise is_an_attack(name)
    labels = list(dict.fromkeys(passage.label for _, passage in fitting))
    if len(labels) > 1:
        message = msg("{name} has several actions: {words}.", name=name, words=one_of(labels))
        raise Refused(RULE, message, msg("Give each with `pick WORD`."))
    source, passage = fitting[0]
    return Opening(_start(step, who, source, passage), passage)


def _not_used(state: Combat, who: str, ability: Ability) -> Refused:
    needed = dict.fromkeys(p.condition for p in ability.passages if p.condition)
    if needed and not any(MACHINE.has(state, who, condition) for condition in needed):
        message = msg(
            "{name} works only under the condition {condition}, and {who} does not have it.",
            name=ability.name,
            condition=one_of(map(MACHINE.condition_name, needed)),
            who=who,
        )
        return Refused(RULE, message, as_an_option(state, who, ability.name))
    return Refused(RULE, msg("{name} holds by itself, and is not used.", name=ability.name))


def as_an_option(state: Combat, who: str, name: str) -> Message | None:
    """The line to write, where the name has the word of one of their options."""
    found = {
        quote(passage.name): word
        for _, passage in MACHINE.actions(state, who)
        for word in (passage.label, *choices.option_words([passage.body]))
        if word and find(word, (name, *name.split()))
    }
    if not found:
        return None
    word = next(iter(found.values()))
    return msg(
        "That may be an option of {names}: name that, and add `pick {word}`.",
        names=one_of(each for each in found if found[each] == word),
        word=quote(word) if " " in word else word,
    )


def is_an_attack(name: str) -> Refused:
    message = msg("{name} is an attack.", name=name)
    return Refused(RULE, message, msg("Write `attack` and its targets, `with` this feature."))


def check_can_use(step: OpenStep, opening: Opening) -> None:
    """A triggered passage is used when its trigger fires. Its owner may have fallen since."""
    call, passage = opening.call, opening.passage
    if opening.offered:
        last_act = passage.hook == "defeated" and passage.side == "self"
        if not (opening.required or last_act):
            check_can_act(step.state, call.who)
    elif passage.hook:
        when = Keyword(passage.hook.partition(" ")[0])
        if WORDS.hooks[passage.hook].before and passage.origin:
            message = msg("{name} alters a roll or damage (`{when}`).", name=call.name, when=when)
            raise Refused(RULE, message, msg("Name it on that roll's line, with `using`."))
        message = msg("{name} waits for its trigger, `{when}`.", name=call.name, when=when)
        if WORDS.hooks[passage.hook].before:
            raise Refused("dh.trigger", message)
        step.out_of_order(Refused("dh.trigger", message))
    rolled = [
        passage.headers[op].word("trait") for op in ("attack", "roll") if op in passage.headers
    ]
    acts = ["react" if opening.is_reaction else "act", *["cast"] * ("spellcast" in rolled)]
    acts += ["attack"] * is_spell_attack(passage)
    if not opening.required:
        standing.check_free_to(MACHINE, step, call.who, *acts)


def pay(step: OpenStep, opening: Opening, experiences: int = 0) -> None:
    """What waits for a success is only checked, with the Experiences that come before it."""
    call, passage = opening.call, opening.passage
    costs.pay(call, passage, again=True)
    if later := [cost for cost in passage.costs if "on_success" in cost]:
        spent = "hope" if step.state.sheets[call.who].kind == PC else "fear"
        dearer = [
            cost.but(amount=Phrase("sum", [cost["amount"], leaf(experiences)]))
            if cost.word("resource") == spent and "any" not in cost
            else cost
            for cost in later
        ]
        costs.check_could_pay(call, dearer)


def check_choices(step: OpenStep, opened: Sequence[Opening]) -> None:
    """A line's `spend` and `pick` are for what it uses, or for what it names with `using`."""
    line, state = step.command, step.state
    if getattr(line, "spend", None) is None and not getattr(line, "picks", ()):
        return
    named = [fold(name) for name in getattr(line, "using", ())]
    others = [a.whole for (_, name), a in MACHINE.index(state).abilities.items() if name in named]
    own = [phrase for each in opened for phrase in (*each.passage.costs, each.passage.body)]
    choices.check_choices(MACHINE, line, [*own, *others], [each.passage.label for each in opened])


def kept(opening: Opening) -> OnOffer:
    """As a deed keeps it, until its roll stands."""
    call, passage = opening.call, opening.passage
    hook, known = passage.hook or "", stored(call.facts)
    return OnOffer(call.who, call.source, call.name, passage.index, hook, "", call.them, (), known)


def pay_on_success(step: OpenStep, use: OnOffer) -> None:
    call, passage = hooks.take_up(MACHINE, step, use)
    call.run(costs.owed(passage))


def after_roll(step: OpenStep, use: OnOffer, deed: ev.Deed, calm: int | None = None) -> Passage:
    """The lines that follow its own roll. `calm` is as before an attack's damage."""
    call, passage = hooks.take_up(MACHINE, step, use)
    deeds.read_own_roll(call, deed.check)
    if _is_undealt(passage) or (is_spell_attack(passage) and "attack" in deed.check.flags):
        call.facts[DEALS_ATTACK] = 1
    if "attack" in passage.headers or passage.origin:
        call.them = tuple([result.target or "" for result in deed.check.results])
        call.facts["damage"] = deed.dealt.amount if deed.dealt else 0
        call.damage, call.owns_damage = NO_DAMAGE, False
    elif not call.them:
        call.named = getattr(step.line, "targets", ())
    if not passage.origin:
        deeds.may_go_unused(step, call.who, call.name)
        call.calm = call.calm if calm is None else calm
    run(call, passage.body.items)
    return passage


def run(call: Call, lines: Sequence[Phrase]) -> None:
    """What a line says that its damage did is for the whole line, so then nothing waits."""
    if outcomes.speaks_of_harm(call.step.command):
        call.calm = _NEVER_WAITS
    call.run(lines)
