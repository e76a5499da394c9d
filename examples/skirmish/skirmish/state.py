"""The state of a skirmish, and the reducers that fold events into it. They hold no rules."""

from engine.sdk import DEAD, STANDING, Combat, Registry, evolve, frozen
from skirmish import events as ev


@frozen
class Vitals:
    hp: int
    luck: int
    guarding: bool = False
    status: str = STANDING


@frozen
class Skirmish(Combat[ev.Sheet, Vitals]):
    #: The blow that has yet to land. The state holds it, so a fight can be saved here.
    questions: tuple[ev.DamageRolled, ...] = ()
    turn: str | None = None


reduces = Registry()


@reduces(ev.FighterJoined)
def fighter_joined(state: Skirmish, event: ev.FighterJoined) -> Skirmish:
    return state.with_combatant(event.who, event.sheet, Vitals(event.sheet.hp, event.sheet.luck))


@reduces(ev.TurnBegan)
def turn_began(state: Skirmish, event: ev.TurnBegan) -> Skirmish:
    return evolve(state.with_vitals(event.who, guarding=False), turn=event.who)


@reduces(ev.GuardRaised)
def guard_raised(state: Skirmish, event: ev.GuardRaised) -> Skirmish:
    return state.with_vitals(event.who, guarding=True)


@reduces(ev.StrikeRolled)
def strike_rolled(state: Skirmish, event: ev.StrikeRolled) -> Skirmish:
    return state


@reduces(ev.DamageRolled)
def damage_rolled(state: Skirmish, event: ev.DamageRolled) -> Skirmish:
    return evolve(state, questions=(event,))


@reduces(ev.LuckSpent)
def luck_spent(state: Skirmish, event: ev.LuckSpent) -> Skirmish:
    return state.with_vitals(event.who, luck=state.vitals[event.who].luck - 1)


@reduces(ev.BlowLanded)
def blow_landed(state: Skirmish, event: ev.BlowLanded) -> Skirmish:
    wounded = state.with_vitals(event.who, hp=state.vitals[event.who].hp - event.lost)
    return evolve(wounded, questions=())


@reduces(ev.FighterFell)
def fighter_fell(state: Skirmish, event: ev.FighterFell) -> Skirmish:
    return state.with_vitals(event.who, status=DEAD)
