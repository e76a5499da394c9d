"""What an ability can do, through the same rules as everything else."""

from collections.abc import Iterator

from engine.abilities import standing
from engine.abilities.calls import NO_DAMAGE, Call
from engine.abilities.passages import has_dice
from engine.abilities.phrases import Phrase
from engine.abilities.scope import RANGED
from engine.abilities.vocabulary import EFFECT
from engine.commands.daggerheart.features import UNTIL, UNTIL_LATER
from engine.events import daggerheart as ev
from engine.events.abilities import AbilityPaused
from engine.games.daggerheart.abilities.sheet_words import TYPED, weapon_in_hand
from engine.games.daggerheart.rules import (
    blows,
    conditions,
    countdowns,
    damage,
    effect_damage,
    hope,
    marks,
    outcomes,
    position,
    slots,
    summons,
    tolls,
)
from engine.games.daggerheart.rules.base import can_be_attacked, is_up
from engine.games.daggerheart.rules.facts import DEALS_ATTACK
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import (
    FIGHT_END,
    OF_A_RESULT,
    OF_A_ROLL,
    OF_THE_DICE,
    WORDS,
)
from engine.games.daggerheart.rules.sheets import PHYSICAL, damage_types
from engine.games.daggerheart.rules.statistics import defence
from engine.kernel import limits
from engine.kernel.freezing import evolve
from engine.kernel.names import find, fold
from engine.kernel.rolls import Formula
from engine.state import daggerheart as st

RULE = "dh.feature"
_OF_A_WEAPON = ("weapon-dice", "weapon-die")
_WHO, _TRACK = "[<who:who>]", "<track:hp/stress/armor>"


def _whom(call: Call, p: Phrase, helps: bool = False) -> Iterator[str]:
    """A PC's critical reaction is `spared` all harm. Who is there is looked at one by one."""
    spared = () if helps or ("who" in p and p["who"].op == "self") else call.names("spared")
    return (
        who for who in call.whom(p.get("who")) if who not in spared and who in call.state.vitals
    )


def _present(call: Call, p: Phrase, helps: bool = False) -> Iterator[str]:
    """An effect does nothing to one who is out of the fight."""
    return (who for who in _whom(call, p, helps) if can_be_attacked(call.state, who))


def _tended(call: Call, p: Phrase) -> Iterator[str]:
    """The unconscious too, and one whose defeat the ability answers."""
    for who in _whom(call, p, helps=True):
        status = call.state.vitals[who].status
        answered = status == st.DEFEATED and who in call.names("down")
        if can_be_attacked(call.state, who) or status == st.UNCONSCIOUS or answered:
            yield who


# Damage


def _weapon_of(call: Call, p: Phrase) -> ev.Weapon | None:
    return weapon_in_hand(call) if any(each.op in _OF_A_WEAPON for each in p.walk()) else None


def types_of(call: Call, p: Phrase) -> tuple[str, ...]:
    """Where it names none, a weapon's dice keep the weapon's."""
    weapon = _weapon_of(call, p)
    named = tuple(kind for kind in ("physical", "magic") if kind in p)
    return damage_types(named, weapon.types if weapon else PHYSICAL)


def goes_unrolled(call: Call, purpose: str, takers: tuple[str, ...], needed_later: bool) -> bool:
    """Whether the line's outcome stands for damage dice, or a loose record does without them."""
    step = call.step
    if call.damage != NO_DAMAGE or (not call.owns_damage and (step.effect_faces or call.carried)):
        return False
    told = not needed_later and all(outcomes.harm_to(step, taker) for taker in takers)
    return told or step.omits(purpose)


def _like(call: Call, p: Phrase, pool: list[Formula]) -> ev.Weapon:
    """What deals it: the weapon whose dice they are, or else the ability."""
    like = _weapon_of(call, p) or ev.Weapon(call.name, "feature", None, "melee", None, ())
    return evolve(like, formula=pool[0], types=types_of(call, p), direct="direct" in p)


def roll_damage(call: Call, p: Phrase, pool: list[Formula], purpose: str) -> ev.DamageRolled:
    """The line's `damage` is for its first damage alone."""
    parts = [damage.part_of(call.state, call.who, formula) for formula in pool]
    like = _like(call, p, pool)
    (faces, total), clause = call.damage, "damage"
    if call.damage == NO_DAMAGE and not call.owns_damage:
        faces = call.take_faces(sum(len(part.formula.pool()) for part in parts))
        clause = call.step.effect_clause
    call.damage, call.owns_damage = NO_DAMAGE, False
    return damage.roll_damage(
        call.step, call.who, parts, like, False, faces, total, purpose=purpose, clause=clause
    )


def _roll_watched(call: Call, deal: Phrase, pool: list[Formula], line: Phrase) -> None:
    """`line` comes next, with the amount that abilities leave in place of its dice."""
    rolled = roll_damage(call, deal, pool, call.purpose("damage"))
    call.push([line.but(amount=effect_damage.AS_ROLLED)])
    effect_damage.settle(call, _like(call, deal, pool), rolled)


def inflict(call: Call, p: Phrase, amount: int | None) -> None:
    amounts = () if amount is None else (max(0, amount),)
    kind = types_of(call, p), "direct" in p, call.name, "effect"
    flags = (*OF_A_ROLL, RANGED) if DEALS_ATTACK in call.facts else ()
    attack = {flag: 1 for flag in flags if flag in call.facts}
    for who in _present(call, p):
        blows.deal(call.step, who, call.who, amounts, *kind, attack, "unresisted" in p)


@WORDS.form(
    EFFECT,
    "deal",
    f"deal <amount:amount> {TYPED} [<unresisted:!unresisted>] [to <who:who>]",
    aims="target",
    asks=True,
)
def _deal(call: Call, p: Phrase) -> None:
    if not (takers := tuple(_present(call, p))):
        return
    pool, purpose = call.pool(p["amount"]), call.purpose("damage")
    amount: int | None = sum(formula.flat for formula in pool)
    if any(formula.sides for formula in pool):
        if goes_unrolled(call, purpose, takers, needed_later=False):
            amount = None
        elif takers != (call.who,) and effect_damage.is_watched(call):
            _roll_watched(call, p, pool, p.but(**dict.fromkeys(types_of(call, p), True)))
            return
        else:
            amount = roll_damage(call, p, pool, purpose).amount
    call.facts["damage"] = amount
    inflict(call, p, amount)


_LET = WORDS.forms["let"]


def _reads(amount: Phrase, name: str) -> bool:
    """A number that only counts dice is no part of the amount."""
    if amount.op == "variable":
        return fold(amount.word("name")) == name
    inside = () if amount.op == "dice" else (*amount.items, *amount.parts.values())
    return any(_reads(each, name) for each in inside)


@WORDS.form(EFFECT, "let", *_LET.templates)
def _let(call: Call, p: Phrase) -> None:
    """Dice that a later line deals are damage, so the line's `damage` can give them."""
    name = fold(p.word("name"))
    deals = (each for line, _ in reversed(call.todo) for each in line.walk() if each.op == "deal")
    dealing = (each for each in deals if _reads(each["amount"], name))
    # Looked for last, since it walks all the lines that are left.
    is_written, is_watched = call.damage != NO_DAMAGE, effect_damage.is_watched(call)
    matters = (is_written or is_watched) and has_dice(WORDS, p["amount"])
    if (deal := next(dealing, None) if matters else None) is None:
        _LET.meaning(call, p)
        return
    pool = call.pool(p["amount"])
    if not any(formula.sides for formula in pool):
        call.facts[f"={name}"] = sum(formula.flat for formula in pool)
        return
    # With no `damage` on the line, they come from its `effect-roll`.
    call.owns_damage = is_written
    if is_watched:
        _roll_watched(call, deal, pool, p)
    else:
        call.facts[f"={name}"] = roll_damage(call, deal, pool, call.purpose("damage")).amount


# Marks and resources


@WORDS.form(EFFECT, "mark", f"{_WHO} mark <amount:amount> {_TRACK} [<or_hp:!or-hp>]", aims="either")
def _mark(call: Call, p: Phrase) -> None:
    step, amount, track = call.step, call.count(p["amount"]), p.word("track")
    for who in _present(call, p):
        if track == "hp":
            tolls.mark_hp(step, who, amount, RULE, call.who)
        elif track == "stress":
            tolls.mark_stress(step, who, amount)
        else:
            # The slots prevent nothing, and leave the PC's own choice of a slot as it was.
            if marked := min(amount, slots.free_slots(step.state, who)):
                step.emit(ev.ArmorMarked(who, marked, 0, "dh.forced-armor"))
            if "or_hp" in p and marked < amount:
                tolls.mark_hp(step, who, 1, "dh.forced-armor", call.who)


@WORDS.form(
    EFFECT,
    "clear",
    f"{_WHO} clear <amount:amount> {_TRACK}",
    f"{_WHO} clear all {_TRACK}",
    aims="either",
)
def _clear(call: Call, p: Phrase) -> None:
    """A death move that is already chosen runs its course."""
    amount = call.count(p.get("amount"), marks.ALL)
    for who in _tended(call, p):
        choosing = any((q.who, q.kind) == (who, st.DEATH_MOVE) for q in call.state.questions)
        if call.state.vitals[who].status != st.FALLEN or choosing:
            marks.CLEAR[p.word("track")](call.step, who, amount, RULE)


@WORDS.form(EFFECT, "change-hope", f"{_WHO} <how:gain/lose> <amount:amount> hope", aims="either")
def _change_hope(call: Call, p: Phrase) -> None:
    amount, gains = call.count(p["amount"]), p.word("how") == "gain"
    for who in _present(call, p, helps=gains):
        if call.state.sheets[who].kind != st.PC:
            continue
        if gains:
            hope.gain_hope(call.step, who, amount, RULE)
        else:
            hope.spend_hope(call.step, who, min(amount, call.state.vitals[who].hope), RULE)


@WORDS.form(EFFECT, "change-fear", "<how:gain/lose> <amount:amount> fear")
def _change_fear(call: Call, p: Phrase) -> None:
    amount = call.count(p["amount"])
    if p.word("how") == "gain":
        tolls.gain_fear(call.step, amount, RULE)
    else:
        hope.spend_fear(call.step, min(amount, call.state.fear), RULE)


# Conditions


@WORDS.form(
    EFFECT,
    "condition",
    f"{_WHO} condition <condition:condition> [<temporary:!temporary>] [special <special:text>]"
    f" [until <until:{UNTIL}/{UNTIL_LATER}/{FIGHT_END}>] [<stacking:!stacking>]",
    aims="either",
)
def _condition(call: Call, p: Phrase) -> None:
    for who in _present(call, p):
        held, name = call.state.vitals[who].conditions, p.word("condition")
        if len(held) >= limits.HELD:
            call.step.emit(ev.ConditionIgnored(who, name))
            continue
        condition = ev.Condition(
            find(name, (each.name for each in held)) or name,
            "temporary" in p,
            p.word("special") or None,
            "stacking" in p,
            p.word("until") or None,
            # Only an ability can ask who gave it.
            call.source if call.state.abilities.book.programs else None,
        )
        conditions.apply(call.step, who, condition)


def _end_one(call: Call, who: str, name: str) -> None:
    stacks = conditions.stacks(call.state, who, name)
    own = [each for each in stacks if each.source == call.source]
    conditions.end(call.step, who, own or stacks)


@WORDS.form(EFFECT, "lift", f"{_WHO} lift <condition:condition>", aims="either")
def _lift(call: Call, p: Phrase) -> None:
    for who in _tended(call, p):
        _end_one(call, who, p.word("condition"))


@WORDS.form(EFFECT, "end", "end", needs=("condition",))
def _end(call: Call, p: Phrase) -> None:
    """The condition whose rule this is."""
    _end_one(call, call.who, call.names("condition")[0])


@WORDS.form(EFFECT, "dispel", "dispel <condition:condition>")
def _dispel(call: Call, p: Phrase) -> None:
    """From everyone, unless someone else's ability gave it."""
    for who in call.state.vitals:
        for held in conditions.stacks(call.state, who, p.word("condition")):
            if held.source in (None, call.source):
                call.step.emit(ev.ConditionEnded(who, held))


# The scene


@WORDS.form(EFFECT, "push", f"{_WHO} move to <band:@band>", aims="target")
def _push(call: Call, p: Phrase) -> None:
    for who in _present(call, p):
        if who != call.who and call.who in call.state.vitals:
            position.put_at(call.step, who, call.who, p.word("band"), RULE)


@WORDS.form(EFFECT, "approach", "go to <band:@band> [of <who:one>]", aims="target")
def _approach(call: Call, p: Phrase) -> None:
    state, who = call.state, call.who
    stuck = who not in state.vitals or MACHINE.has(state, who, st.RESTRAINED)
    for other in () if stuck else call.whom(p.get("who"))[:1]:
        if (
            other != who
            and other in state.vitals
            and not standing.forbidder(MACHINE, state, who, "move")
        ):
            position.put_at(call.step, who, other, p.word("band"), RULE)


@WORDS.form(EFFECT, "relocate", f"{_WHO} relocate", aims="either")
def _relocate(call: Call, p: Phrase) -> None:
    """To a place that the table picks, so that no distance of theirs is known until it says."""
    for who in _present(call, p):
        call.step.emit(ev.Repositioned(who, None, None, None, RULE))
        if call.state.vitals[who].square:
            call.step.emit(ev.LeftGrid(who, "", "", RULE))


@WORDS.form(EFFECT, "leave", f"{_WHO} <how:leave/return>", aims="either", asks=True)
def _leave(call: Call, p: Phrase) -> None:
    leaves = p.word("how") == "leave"
    for who in _whom(call, p, helps=not leaves):
        if call.state.vitals[who].status == (st.STANDING if leaves else st.LEFT):
            call.step.emit(ev.Left(who) if leaves else ev.Returned(who))


@WORDS.form(EFFECT, "afterwards", "afterwards <do:block>")
def _afterwards(call: Call, p: Phrase) -> None:
    """Once the roll or the damage that the ability changes is over."""
    call.step.emit(AbilityPaused(call.branch(p.lines(), call.them)))


@WORDS.form(EFFECT, "summon", "summon [<amount:term>] <name:text> [at <band:@band>]")
def _summon(call: Call, p: Phrase) -> None:
    count, template = call.count(p.get("amount")), find(p.word("name"), call.state.sheets)
    if template:
        stem = template if call.origin else template.removesuffix(summons.IN_RESERVE)
        summons.summon(call.step, call.who, template, count, p.word("band") or None, stem)


@WORDS.form(EFFECT, "tick", "tick <name:name> [by <amount:amount>]")
def _tick(call: Call, p: Phrase) -> None:
    amount, clock = call.count(p.get("amount")), countdowns.named(call.state, p.word("name"))
    if not clock.idle:
        countdowns.tick(call.step, clock.name, amount)


@WORDS.form(EFFECT, "start", "start <name:name> [at <amount:amount>]")
def _start(call: Call, p: Phrase) -> None:
    ticks = min(call.count(p["amount"]), limits.NUMBER) if "amount" in p else None
    countdowns.start(call.step, countdowns.named(call.state, p.word("name")).name, ticks)


@WORDS.form(EFFECT, "spotlight", "spotlight <amount:amount>")
def _spotlight(call: Call, p: Phrase) -> None:
    count = call.count(p["amount"])
    call.step.emit(ev.FreeSpotlightsChanged(call.state.scene.free_spotlights + count))


@WORDS.form(
    EFFECT,
    "react",
    f"{_WHO} react [with <trait:@attribute>] [against <difficulty:amount>] <do:block>",
    aims="target",
    asks=True,
    gives=(*OF_A_RESULT, *OF_THE_DICE),
)
def _react(call: Call, p: Phrase) -> None:
    """Dice that all are to share are thrown first, with `let`."""
    needed = (
        call.number(p["difficulty"]) if "difficulty" in p else defence(call.state, call.who).value
    )
    demand(call, p, needed)


def demand(call: Call, p: Phrase, needed: int | None) -> None:
    named = ev.Feature(call.name, False, 0, 0, 0, None, False, False, None, None, None, (), False)
    for who in _whom(call, p):
        if is_up(call.state, who):
            frame = call.branch(p.lines(), (who,))
            trait = p.word("trait")
            call.step.emit(
                ev.ReactionDemanded(who, call.who, named, trait, needed, (), frame=frame)
            )
