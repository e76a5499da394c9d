"""Who holds the Spotlight, what taking it costs, and the optional tracker."""

from engine.abilities import standing
from engine.abilities.passages import Passage
from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import compulsions, openings
from engine.games.daggerheart.rules.base import OpenStep, check_can_act, decides
from engine.games.daggerheart.rules.hope import spend_fear
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.records import Command
from engine.kernel.unknowns import Stat
from engine.state.daggerheart import GM, PARTY, PC, PLAYERS, STANDING, Combat

_ACTION_ROLLS = (cmd.Attack, cmd.Try, cmd.TagTeam, cmd.Move, cmd.Clear)
WORDS.list("stat", ["spotlights"])


def hand_over(state: Combat, command: Command | None) -> Command | None:
    """An action of the party's ends the GM's turn."""
    if state.spotlight != GM:
        return None
    rolls = isinstance(command, _ACTION_ROLLS) or _uses_a_roll(state, command)
    acts = rolls and _acts_for_the_party(state, getattr(command, "actor", ""))
    return cmd.GmPass() if acts or command is None else None


def is_action_roll(state: Combat, who: str, passage: Passage) -> bool:
    headers = passage.headers
    return "roll" in headers and "reaction" not in headers and state.sheets[who].kind == PC


def _uses_a_roll(state: Combat, c: Command | None) -> bool:
    if not isinstance(c, cmd.Use):
        return False
    found = openings.picked(openings.passages_named(state, c.actor, c.feature), c, attack=False)
    return any(not p.hook and is_action_roll(state, c.actor, p) for _, p in found)


def _acts_for_the_party(state: Combat, who: str) -> bool:
    vitals = state.vitals.get(who)
    return state.sheets[who].side == PARTY and vitals is not None and vitals.status == STANDING


def tokens_each(option: str) -> int | None:
    return None if option == "off" else 3 if option == "on" else int(option)


def waiting(state: Combat) -> tuple[str, ...]:
    """The standing PCs, from the one who has waited longest."""
    standing, acted = state.pcs(STANDING), state.acted
    fresh = [who for who in standing if who not in acted]
    return tuple(fresh + [who for who in acted if who in standing])


def has_token(state: Combat, who: str) -> bool:
    each = tokens_each(state.table.options["spotlight-tracker"])
    return each is None or state.vitals[who].tokens_spent < each


def most_spotlights(state: Combat, who: str) -> int:
    """In one GM turn."""
    own = state.sheets[who].relentless
    if not state.abilities.book.programs:
        return own
    changed = standing.modified(MACHINE, state, who, Stat(own, ()), "spotlights").value
    return own if changed is None else max(0, changed)


def can_be_spotlighted(state: Combat, who: str) -> bool:
    """Whether it may have another spotlight in this GM turn, Fear aside."""
    return (
        state.spotlit.count(who) < most_spotlights(state, who)
        or state.table.options["repeat-spotlight"] != "off"
    )


def fear_for_spotlight(state: Combat) -> int:
    """What the next spotlight of this GM turn costs."""
    return 1 if state.spotlit and not state.scene.free_spotlights else 0


def _check_players_may_act(step: OpenStep) -> None:
    if step.state.spotlight != PLAYERS:
        step.out_of_order(Refused("dh.spotlight", msg("The GM holds the Spotlight.")))


def _check_is_not_compelled(step: OpenStep, who: str) -> None:
    """One who must attack may move first, since the target can be out of reach."""
    if isinstance(step.command, cmd.Use | cmd.Clear | cmd.Try):
        compulsions.check_obeys(step, who)


def take_action(step: OpenStep, who: str, partner: str | None = None) -> None:
    """A PC steps up for an action roll."""
    state = step.state
    check_can_act(state, who)
    _check_is_not_compelled(step, who)
    _check_players_may_act(step)
    again = state.acted[-1:] == (who,) and len(state.pcs(STANDING)) > 1 and not step.loose
    if partner:
        step.emit(ev.PCActed(partner, False))
    step.emit(ev.PCActed(who, again and not partner))
    if step.loose or tokens_each(step.option("spotlight-tracker")) is None:
        return
    if has_token(state, who):
        step.emit(ev.TokensSpent(who, 1))
    else:
        step.breach(
            Refused(
                "dh.tracker",
                msg("{who} has no token left.", who=who),
                msg("Tokens come back when no standing PC has one."),
                about=(who, "tokens"),
            )
        )


def _able(state: Combat) -> list[str]:
    """One who cannot act would otherwise keep everyone waiting for their tokens."""
    return [
        who for who in state.pcs(STANDING) if not standing.forbidder(MACHINE, state, who, "act")
    ]


def refill_tokens(step: OpenStep) -> None:
    state = step.state
    each = tokens_each(state.table.options["spotlight-tracker"])
    if (
        each is not None
        and all(state.vitals[who].tokens_spent >= each for who in _able(state))
        and any(vitals.tokens_spent for vitals in state.vitals.values())
    ):
        step.emit(ev.TokensRefilled())


def take_spotlight(step: OpenStep, who: str, acts: bool = True) -> None:
    """An adversary or an environment gets one of the GM turn's spotlights."""
    state, sheet = step.state, step.state.sheets[who]
    check_can_act(state, who)
    _check_is_not_compelled(step, who)
    if sheet.is_ally:
        _check_players_may_act(step)
        step.emit(ev.AdversarySpotlighted(who, 1, acts, "dh.ally"))
    elif step.loose:
        if state.spotlight != GM:
            step.emit(ev.SpotlightPassed(GM, "record", "core.record"))
        step.emit(ev.AdversarySpotlighted(who, 1, acts, "core.record"))
    elif state.spotlight != GM:
        step.breach(
            Refused(
                "dh.gm-turn",
                msg("The players hold the Spotlight, so {who} cannot act.", who=who),
                msg(
                    "The GM gets it after a failure or a roll with Fear, with `gm take "
                    "consequence`, or with `gm interrupt` for 1 Fear."
                ),
                about=(None, "spotlight"),
            )
        )
    else:
        count, most = state.spotlit.count(who) + 1, most_spotlights(state, who)
        rule = "dh.relentless" if most > 1 and count > 1 else "dh.adversary-spotlight"
        if count > most:
            step.option("repeat-spotlight")
        if not can_be_spotlighted(state, who):
            step.breach(
                Refused(
                    rule,
                    msg(
                        "{who} has had {n} {n:spotlight|spotlights} in this GM turn, and gets no "
                        "more.",
                        who=who,
                        n=count - 1,
                    ),
                    msg("A table that lets Fear buy another can write: option repeat-spotlight on"),
                )
            )
        step.emit(ev.AdversarySpotlighted(who, count, acts, rule))
        if cost := fear_for_spotlight(state):
            spend_fear(step, cost, "dh.adversary-spotlight")
        elif state.spotlit:
            step.emit(ev.FreeSpotlightsChanged(state.scene.free_spotlights - 1))
    if sheet.slow and not step.loose:
        _wind_up(step, who, acts)


def _wind_up(step: OpenStep, who: str, acts: bool) -> None:
    if acts and not step.state.vitals[who].ready:
        step.breach(
            Refused(
                "dh.slow",
                msg("{who} is Slow, and is not ready.", who=who),
                msg("Spend a spotlight on it first, with `gm spotlight`."),
            )
        )
    else:
        step.emit(ev.ReadinessChanged(who, not acts))


@decides(cmd.GmSpotlight)
def gm_spotlight(step: OpenStep, c: cmd.GmSpotlight) -> None:
    if step.state.sheets[c.who].kind == PC:
        raise Refused("dh.adversary-spotlight", msg("{who} is a PC, not an adversary.", who=c.who))
    take_spotlight(step, c.who, acts=False)


def _check_players_hold_it(step: OpenStep) -> None:
    if step.state.spotlight == GM:
        message = msg("The GM holds the Spotlight already.")
        step.out_of_order(Refused("dh.gm-turn", message, about=(None, "spotlight")))


@decides(cmd.GmTake)
def gm_take(step: OpenStep, c: cmd.GmTake) -> None:
    _check_players_hold_it(step)
    step.emit(ev.SpotlightPassed(GM, c.cause))


@decides(cmd.GmInterrupt)
def gm_interrupt(step: OpenStep, c: cmd.GmInterrupt) -> None:
    _check_players_hold_it(step)
    step.emit(ev.SpotlightPassed(GM, "interrupt"))
    spend_fear(step, 1, "dh.gm-turn")


@decides(cmd.GmPass)
def gm_pass(step: OpenStep, c: cmd.GmPass) -> None:
    if step.state.spotlight != GM:
        message = msg("The players hold the Spotlight already.")
        step.out_of_order(Refused("dh.spotlight", message, about=(None, "spotlight")))
    step.emit(ev.SpotlightPassed(PLAYERS, "pass", "dh.spotlight"))
