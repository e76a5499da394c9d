"""Sentences for damage, in the order in which a table argues it, and for death and rest."""

from difflib import get_close_matches

from engine.catalogue import keywords
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.statistics import statistic
from engine.games.daggerheart.story.rolls import duality_dice
from engine.games.daggerheart.story.words import condition, tells, term, types
from engine.kernel.messages import joined, msg
from engine.kernel.names import fold
from engine.kernel.unknowns import UNKNOWN
from engine.narration.phrases import MAJOR, QUIET, TURN, Face, Said, plus, sentences, thrown
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, STANDARD_CONDITIONS, Combat

RULING = "core.ruling"


@tells(ev.ArmorOffered, ev.SplitOffered, ev.DowntimeGranted)
def silent(event: object, state: Combat) -> None:
    """The answer tells these."""


@tells(ev.DamageRolled)
def damage_rolled(e: ev.DamageRolled, _: Combat) -> object:
    dice: list[object] = [
        msg("{die} dropped", die=Face(die)) if n in e.dropped else Face(die)
        for n, die in enumerate(e.roll.dice)
    ]
    if e.roll.dice_sum is not None:
        dice = [msg("{n} on the dice", n=e.roll.dice_sum)] if dice else []
    flats: list[object] = [plus(f.flat) for f in e.formulas if f.flat]
    if not dice:
        flats = [sum(f.flat for f in e.formulas) or "0"]
    bonus = e.critical_bonus and plus(e.critical_bonus, msg("for the critical"))
    working = sentences(dice and joined(dice, " + "), *flats, bonus)
    kinds = types(e.types, e.direct)
    values = {"n": e.amount, "types": kinds and joined([" ", kinds], "")}
    return sentences(
        e.thinned and msg("The Horde is thinned."),
        msg(
            "Damage, {dice}: {working} = {n}{types}.",
            dice=joined(e.formulas, " + "),
            working=working,
            **values,
        )
        if dice or len(e.formulas) > 1
        else msg("Damage: {n}{types}.", **values),
    )


def _severity(e: ev.DamageTaken, state: Combat) -> object:
    if e.severity is None:
        return None
    if e.severity == "minion":
        return msg("Any damage fells a minion.")
    if e.severity == "none":
        return msg("That marks no HP.")
    if e.rule == "core.outcome":
        return msg(
            "The record has it as {severity}, which calls for {hp} HP.",
            severity=term(e.severity),
            hp=e.hp,
        )
    if statistic(state, e.who, "major").bounds:
        return msg(
            "By the bounds it is {severity}, and calls for {hp} HP.",
            severity=term(e.severity),
            hp=e.hp,
        )
    against = {
        "minor": msg("below Major ({n})", n=e.major)
        if e.major
        else msg("held against no thresholds"),
        "major": msg("at or above Major ({n})", n=e.major),
        "severe": msg("at or above Severe ({n})", n=e.severe),
        "massive": msg("at or above twice Severe ({n})", n=2 * (e.severe or 0)),
    }[e.severity]
    return msg("That is {against}, and calls for {hp} HP.", against=against, hp=e.hp)


@tells(ev.DamageTaken)
def damage_taken(e: ev.DamageTaken, state: Combat) -> object:
    return sentences(
        msg("{who} takes {damage} from {name}.", who=e.who, damage=damage_words(e), name=e.name)
        if e.kind == "effect"
        else msg("{who} takes {damage}.", who=e.who, damage=damage_words(e)),
        e.guard == "resistant" and e.amounts and msg("Resistance halves it to {n}.", n=e.amount),
        e.guard == "immune" and msg("Immunity leaves none."),
        _severity(e, state),
    )


def damage_words(e: ev.DamageTaken) -> object:
    """ "3 + 4 = 7 physical", or as much of that as is known."""
    if not e.amounts:
        return msg("damage")
    total = sum(e.amounts)
    amount = joined([joined(e.amounts, " + "), total], " = ") if len(e.amounts) > 1 else str(total)
    if not e.types:
        return msg("{n} damage", n=amount)
    return msg("{amount} {types}", amount=amount, types=types(e.types, e.direct))


@tells(ev.SeverityDoubted)
def severity_doubted(e: ev.SeverityDoubted, _: Combat) -> object:
    words = msg(
        "The known dice deal {least} to {most}, which is never {severity} for {who}: the record "
        "lacks whatever changed it.",
        least=e.least,
        most=e.most,
        severity=term(e.severity),
        who=e.who,
    )
    return Said(MAJOR, words)


@tells(ev.ArmorMarked)
def armor_marked(e: ev.ArmorMarked, _: Combat) -> object:
    if e.rule == "dh.by-hand":
        return msg("{who} marks {n} {n:Armor Slot|Armor Slots}.", who=e.who, n=e.amount)
    if e.prevented:
        return msg(
            "{who} marks {n} {n:Armor Slot|Armor Slots}, for {hp} HP fewer.",
            who=e.who,
            n=e.amount,
            hp=e.prevented,
        )
    return e.rule != RULING and msg(
        "{who} marks {n} {n:Armor Slot|Armor Slots}, to no benefit.", who=e.who, n=e.amount
    )


@tells(ev.HPMarked)
def hp_marked(e: ev.HPMarked, _: Combat) -> object:
    if e.excess:
        return msg("{who} marks the {n} HP that {n:is|are} left.", who=e.who, n=e.amount)
    return e.rule != RULING and msg("{who} marks {n} HP.", who=e.who, n=e.amount)


@tells(ev.StressMarked)
def stress_marked(e: ev.StressMarked, _: Combat) -> object:
    if e.overflow and not e.amount:
        return msg("{who} has no room for {n} more Stress.", who=e.who, n=e.overflow)
    return e.rule != RULING and sentences(
        e.amount and msg("{who} marks {n} Stress.", who=e.who, n=e.amount),
        e.overflow and msg("There is no room for {n} more.", n=e.overflow),
    )


@tells(ev.HPCleared, ev.StressCleared, ev.ArmorCleared)
def cleared(e: ev.HPCleared | ev.StressCleared | ev.ArmorCleared, _: Combat) -> object:
    what = term("hp" if isinstance(e, ev.HPCleared) else "stress")
    if isinstance(e, ev.ArmorCleared):
        what = msg("{n:Armor Slot|Armor Slots}", n=e.amount)
    if e.rule == RULING:
        return None
    if not e.amount:
        return Said(QUIET, msg("{who} clears no {what}.", who=e.who, what=what))
    if isinstance(e, ev.StressCleared):
        return msg("{who} clears {n} Stress.", who=e.who, n=e.amount)
    return msg("{who} clears {n} {what}.", who=e.who, n=e.amount, what=what)


@tells(ev.TempArmorSet)
def temp_armor_set(e: ev.TempArmorSet, _: Combat) -> object:
    if e.amount:
        return msg("{who}'s Armor Score is {n} higher for now.", who=e.who, n=e.amount)
    return msg("{who} has no temporary armor.", who=e.who)


@tells(ev.BecameVulnerable)
def became_vulnerable(e: ev.BecameVulnerable, _: Combat) -> object:
    return msg("With all Stress marked, {who} is Vulnerable.", who=e.who)


@tells(ev.VulnerabilityEnded)
def vulnerability_ended(e: ev.VulnerabilityEnded, _: Combat) -> object:
    return msg("{who} is no longer Vulnerable from Stress.", who=e.who)


_UNTIL = {
    "next-action": msg("the next action"),
    "hope-roll": msg("a roll with Hope"),
    "hp-cleared": msg("an HP is cleared"),
    "stress-cleared": msg("a Stress is cleared"),
    "rest": msg("the next rest"),
    "long-rest": msg("the next long rest"),
    "session": msg("the next session"),
}


@tells(ev.ConditionApplied)
def condition_applied(e: ev.ConditionApplied, _: Combat) -> object:
    held = e.condition
    return sentences(
        msg("{who} is {name}.", who=e.who, name=condition(held.name)),
        held.temporary and msg("It is temporary."),
        held.special and msg("It ends with: {ending}.", ending=held.special.rstrip(".")),
        held.until and msg("It lasts until {ending}.", ending=_UNTIL[held.until]),
        held.stacking and msg("It stacks."),
        _near_miss(held.name),
    )


def _near_miss(name: str) -> object:
    """Any name is a condition, so a mistyped standard one would silently do nothing."""
    if name in STANDARD_CONDITIONS:
        return None
    meant = {fold(s): word for word in STANDARD_CONDITIONS for s in (word, *keywords()[word])}
    near = get_close_matches(fold(name)[:80], meant, n=1, cutoff=0.8)
    return near and msg("This is not {name}, and changes no roll.", name=condition(meant[near[0]]))


@tells(ev.ConditionIgnored)
def condition_ignored(e: ev.ConditionIgnored, _: Combat) -> object:
    return Said(QUIET, msg("{who} is {name} already.", who=e.who, name=condition(e.name)))


@tells(ev.ConditionEnded)
def condition_ended(e: ev.ConditionEnded, state: Combat) -> object:
    name = e.condition.name
    stacks = [held for held in state.vitals[e.who].conditions if held.name == name]
    if stacks[1:] and not any(held.stacking for held in stacks):
        return msg("One cause of {name} ends for {who}.", who=e.who, name=condition(name))
    if left := len(stacks) - 1:
        return msg(
            "{who} loses a stack of {name}, and keeps {n}.", who=e.who, name=condition(name), n=left
        )
    return msg("{name} ends for {who}.", who=e.who, name=condition(name))


@tells(ev.SpillOffered)
def spill_offered(e: ev.SpillOffered, _: Combat) -> object:
    return msg("The damage is enough for {n} more {n:minion|minions}.", n=e.count)


@tells(ev.Defeated)
def defeated(e: ev.Defeated, _: Combat) -> object:
    return Said(MAJOR, msg("{who} is defeated.", who=e.who))


@tells(ev.Fell)
def fell(e: ev.Fell, _: Combat) -> object:
    return Said(MAJOR, msg("{who} falls, and must choose a death move.", who=e.who))


@tells(ev.BlazeBegan)
def blaze_began(e: ev.BlazeBegan, _: Combat) -> object:
    return Said(MAJOR, msg("{who} goes out in a Blaze of Glory.", who=e.who))


@tells(ev.FellUnconscious)
def fell_unconscious(e: ev.FellUnconscious, _: Combat) -> object:
    return Said(MAJOR, msg("{who} avoids death, and lies unconscious.", who=e.who))


@tells(ev.SceneWorsened)
def scene_worsened(e: ev.SceneWorsened, _: Combat) -> object:
    return msg("The GM makes the scene worse.")


@tells(ev.ScarRolled)
def scar_rolled(e: ev.ScarRolled, _: Combat) -> object:
    return sentences(
        e.roll
        and msg(
            "The Hope die shows {die}, against level {level}.",
            die=Face(e.roll.dice[0], HOPE),
            level=e.level or UNKNOWN,
        ),
        e.roll and e.bonus and msg("Abilities add {n}.", n=e.bonus),
        msg("It leaves a scar.") if e.scarred else msg("It leaves no scar."),
    )


@tells(ev.ScarsChanged)
def scars_changed(e: ev.ScarsChanged, _: Combat) -> object:
    return e.lost and msg("The slot's Hope goes with it.")


@tells(ev.Retired)
def retired(e: ev.Retired, _: Combat) -> object:
    return Said(MAJOR, msg("{who} has no Hope slot left, and retires.", who=e.who))


@tells(ev.RiskRolled)
def risk_rolled(e: ev.RiskRolled, _: Combat) -> object:
    outcome = {
        FEAR: msg("Fear is higher."),
        CRITICAL: msg("The dice match, and everything is cleared."),
    }.get(e.tone) or msg(
        "Hope is higher, and clears up to {n}.", n=e.roll.faces[0] if e.roll else UNKNOWN
    )
    words = msg("{who} risks it all.", who=e.who)
    if e.roll:
        words = msg("{who} risks it all: {roll}.", who=e.who, roll=duality_dice(e.roll))
    return Said(MAJOR, sentences(words, outcome))


@tells(ev.StoodUp)
def stood_up(e: ev.StoodUp, _: Combat) -> object:
    return Said(MAJOR, msg("{who} stands again.", who=e.who))


@tells(ev.Died)
def died(e: ev.Died, _: Combat) -> object:
    return Said(MAJOR, msg("{who} dies.", who=e.who))


@tells(ev.RestTaken)
def rest_taken(e: ev.RestTaken, _: Combat) -> object:
    roll = sentences(
        thrown(e.roll) if e.roll else UNKNOWN, e.count and plus(e.count, msg("for the PCs"))
    )
    return [
        Said(TURN, msg("A long rest") if e.length == "long" else msg("A short rest")),
        msg("The GM rolls for Fear: {roll}.", roll=roll),
    ]


@tells(ev.DowntimeChanged)
def downtime_changed(e: ev.DowntimeChanged, _: Combat) -> object:
    return msg("{who} has {n} downtime {n:move|moves} left.", who=e.who, n=e.left)


@tells(ev.DowntimeTaken)
def downtime_taken(e: ev.DowntimeTaken, _: Combat) -> object:
    return sentences(
        msg("{who} spends downtime on {what}.", who=e.who, what=term(e.resource))
        if e.target == e.who
        else msg(
            "{who} spends downtime on {target}'s {what}.",
            who=e.who,
            target=e.target,
            what=term(e.resource),
        ),
        e.roll
        and e.tier
        and msg(
            "{roll} + tier {tier} = {n}.", roll=thrown(e.roll), tier=e.tier, n=e.roll.value + e.tier
        ),
    )
