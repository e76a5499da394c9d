"""Which throws and which records the odds may take as one, since no rule tells them apart."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from attrs import evolve

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.events.abilities import AbilityPaused, ChoiceAsked, FacesRolled, Fact, Frame, OnOffer
from engine.games.daggerheart.dice_read import FACES, OUTCOME, TOTAL, Read, Reading
from engine.games.daggerheart.rules import facts
from engine.games.daggerheart.rules.duality import tone_of
from engine.kernel.records import Event
from engine.odds import pools
from engine.odds.hints import OddsHints, Throw, Trial, Unread
from engine.odds.pools import Faces, Handful, Split
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, PC, Asked, Combat

# The rules by themselves

_DUALITY_DICE = ("roll", "reroll", "d6", "helps")
UNREAD: Unread = {
    # A reaction roll brings neither Hope nor Fear.
    ev.DualityRolled: lambda e: (*_DUALITY_DICE, "tone") if e.kind == "reaction" else _DUALITY_DICE,
    ev.AdversaryRolled: ("roll", "reroll"),
    # Totals are read again only by `also`, which the odds never choose.
    ev.Result: ("swing", "total"),
    ev.SpillOffered: ("total", "totals"),
    ev.DamageRolled: ("roll", "dropped"),
    ev.EffectRolled: ("roll",),
    # These hold some of the above.
    ev.ChoiceOffered: (),
    ev.Candidate: (),
    Asked: (),
}
TOTALS = ("damage", "effect-roll", "rest", "downtime")


def pool(throw: Throw, trial: Trial) -> tuple[Handful, ...]:
    if throw.reach is None or throw.reach[0] == len(throw.sides):
        return pools.summed(throw.sides)
    # Some dice are dropped. On a throw of all 1s, the rule drops the first of each such part.
    events = trial.events_on((1,) * len(throw.sides))
    rolled = next(
        e for e in events if isinstance(e, ev.DamageRolled) and e.roll.purpose == throw.purpose
    )
    parts: list[Handful] = []
    for dice in filter(None, (formula.pool() for formula in rolled.formulas)):
        drops = sum(part.thrown for part in parts) in rolled.dropped
        parts.append(Handful(dice[0], len(dice), pools.DROP_LOWEST if drops else pools.SUM))
    return tuple(parts)


def split(throw: Throw, trial: Trial, tone_is_read: bool = False) -> Split | None:
    c, sides, word = trial.command, throw.sides, throw.word
    if word in ("duality", "d20") and c.reroll and throw.clause == "roll":
        return pools.reading_only(sides, {HOPE: [1], FEAR: [0]}.get(c.reroll_die, []))
    if word in ("duality", "d20", "reroll") and trial.before.sheets[c.actor].kind == PC:
        reacts = isinstance(c, cmd.React) or throw.clause.startswith("followers")
        kind = _is_critical if reacts and not tone_is_read else tone_of
        return pools.by_kind_and_sum(sides, kind) if len(sides) == 2 else None
    if word in ("d20", "reroll"):
        dice = trial.before.sheets[c.actor].attack_dice if isinstance(c, cmd.Attack) else None
        added = dice.pool() if dice else ()
        return pools.against_a_number(sides[: len(sides) - len(added)], added)
    if word == "d6":
        return pools.against_a_number(sides)
    if word == "help":
        return _help(throw, trial)
    return None


def _help(throw: Throw, trial: Trial) -> Split:
    """Only the best helper's die counts, so the first is thrown for them all."""
    clause, _, who = throw.clause.partition(" ")
    helpers = getattr(trial.command, clause)
    if clause != "helpers" and {h.who for h in helpers} & {h.who for h in trial.command.helpers}:
        # One who helps both of a Tag Team throws twice, and a mark could mean either.
        return pools.against_a_number(throw.sides)
    unwritten = [h.who for h in helpers if not trial.gives(f"help {h.who}", h.face is not None)]
    if who == unwritten[0]:
        return pools.highest_of(len(unwritten), throw.sides[0])
    return pools.reading_only(throw.sides)


def _is_critical(hope_face: int, fear_face: int) -> bool:
    return tone_of(hope_face, fear_face) == CRITICAL


# With abilities

#: Only the total of an open roll remembers what was added to its dice.
_WHOLE_ROLLS: Unread = {
    ev.Deed: lambda deed: None if deed.first else (),
    ev.Candidate: lambda _: None,
}


def in_fight(hints: OddsHints, state: Combat, readings: frozenset[Reading]) -> OddsHints:
    if not state.abilities.book.programs:
        return hints
    read = Read(state, readings)
    if read.unknown:
        return evolve(hints, unread={}, split=lambda throw, _: pools.by_face(throw.sides))
    return evolve(
        hints,
        unread=_unread(read),
        unread_later=_WHOLE_ROLLS if read.modifiers else {},
        # By then the roll has settled, and the step's own events say how.
        unread_by_damage={
            ev.Deed: lambda deed: ("check", "first") if deed.first else (),
            ev.Candidate: (),
        },
        current=_current,
        split=partial(_split, read),
    )


def _unread(read: Read) -> Unread:
    """All of a roll counts for as long as an ability could change it."""
    faces = () if read.settled == FACES else ("roll", "reroll", "faces")
    idle = read.idle_facts

    def rolled(e: ev.DualityRolled | ev.AdversaryRolled) -> tuple[str, ...] | None:
        is_open = e.provisional or e.kind == "tag-team"
        return None if is_open and read.of_roll(e.who) else (*faces, "d6", "helps")

    return {
        **UNREAD,
        ev.DualityRolled: rolled,
        ev.AdversaryRolled: rolled,
        ev.Candidate: lambda own: None if read.of_roll(own.who) else (),
        ev.Deed: lambda deed: None if deed.first and read.of_roll(deed.check.who) else (),
        ev.Check: (*faces, "own", "helps"),
        ev.Result: ("swing",) if read.settled >= TOTAL else ("swing", "total"),
        ev.RollSettled: ("changed",),
        ev.DamageRolled: () if read.damage_faces else ("roll", "dropped"),
        ev.Dealt: () if read.damage_faces else ("faces",),
        Fact: lambda fact: ("number", "names") if fact.name in idle else None,
        Frame: lambda frame: () if idle.intersection(f.name for f in frame.facts) else None,
        # These hold some of the above.
        **dict.fromkeys((ev.AbilitiesOffered, ev.Hold, OnOffer, ev.Blow, ev.Wound), ()),
        **dict.fromkeys((ev.ArmorOffered, ev.ReactionDemanded, AbilityPaused, ChoiceAsked), ()),
    }


def _current(events: Sequence[Event]) -> Sequence[Event]:
    """How a roll came to stand as it does makes no difference, once it has settled."""
    kept: list[Event] = []
    opened: list[int] = []
    for event in events:
        if isinstance(event, ev.DualityRolled | ev.AdversaryRolled):
            opened += [len(kept)] * (event.provisional or event.kind == "tag-team")
        elif isinstance(event, ev.RollSettled):
            # With none open, it was thrown in an earlier step.
            start = opened.pop() if opened else 0
            kept[start:] = [each for each in kept[start:] if not _only_led_to_it(each)]
        kept.append(event)
    return kept


def _only_led_to_it(event: Event) -> bool:
    passing = ev.RollAltered | ev.EffectRolled | FacesRolled
    return isinstance(event, passing) or getattr(event, "provisional", False)


def _split(read: Read, throw: Throw, trial: Trial) -> Split | None:
    if throw.word == "damage":
        if read.each_damage_face:
            return pools.in_any_order(pool(throw, trial))
        return _by_facts(pool(throw, trial), read.damage_facts) if read.damage_facts else None
    if throw.word == "dice":
        last = trial.events[-1] if trial.events else None
        if isinstance(last, ev.RollAltered) and last.how == "reroll":
            return _rerolled(read, throw, last.roller)
        return _added_damage(read, throw, trial)
    if throw.word == "help" and read.helpers_differ:
        return None
    own = split(throw, trial, tone_is_read=True)
    if own is None:
        return None
    depth = max(map(read.of_roll, _rollers(trial.command)))
    if depth == FACES and throw.word != "help":
        return None
    return own if depth == OUTCOME else pools.rung_by_rung(own)


@lru_cache(maxsize=64)
def _by_facts(dice: tuple[Handful, ...], names: tuple[str, ...]) -> Split:
    """Damage dice of which the total is read, and these numbers."""
    sides = tuple(handful.sides for handful in dice for _ in range(handful.kept))

    def told(faces: Faces) -> Hashable:
        kept = pools.kept_of(dice, faces)
        known = facts.of_faces(sides, kept)
        return sum(kept), *(known[name] for name in names)

    return pools.joined_by(told, pools.in_any_order(dice))


def _rerolled(read: Read, throw: Throw, who: str) -> Split | None:
    """Both Duality Dice again, in the classes of a first throw."""
    sheet, depth = read.state.sheets.get(who), read.of_roll(who)
    if not sheet or sheet.kind != PC or depth == FACES:
        return None
    own = pools.by_kind_and_sum(throw.sides, tone_of)
    return own if depth == OUTCOME else pools.rung_by_rung(own)


def _rollers(c: cmd.Attack | cmd.Try | cmd.TagTeam) -> list[str]:
    """Those who may roll on a line."""
    named = [each.who for each in getattr(c, "followers", ())]
    return [c.actor, *named, *([c.partner] if isinstance(c, cmd.TagTeam) else ())]


def _added_damage(read: Read, throw: Throw, trial: Trial) -> Split | None:
    events = trial.events_on((1,) * len(throw.sides))
    names = [
        e.name for e in events if isinstance(e, FacesRolled) and e.roll.purpose == throw.purpose
    ]
    return pools.by_total(pools.summed(throw.sides)) if names and read.only_adds(names[0]) else None
