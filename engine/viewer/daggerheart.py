"""Daggerheart on the page: its cards, and what players may know of adversaries."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from engine.events import daggerheart as ev
from engine.kernel.changes import Moment
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Message, msg
from engine.kernel.records import Event
from engine.kernel.registry import Registry
from engine.kernel.rulebook import Fields
from engine.kernel.steps import Step
from engine.kernel.system import System
from engine.narration.daggerheart.harm import damage_words
from engine.narration.daggerheart.rolls import _verdict
from engine.narration.daggerheart.sheets import feature_gained
from engine.narration.daggerheart.words import condition, types
from engine.narration.phrases import MAJOR, PLAIN, Said, sentences
from engine.narration.problems import rule_words
from engine.rules.daggerheart.hope import MOST_FEAR
from engine.rules.daggerheart.statistics import defence
from engine.state import daggerheart as st
from engine.state.daggerheart import Combat
from engine.systems import system_named
from engine.viewer.audience import UNKNOWN, Players, Told, in_brief
from engine.viewer.board import COUNTDOWN, FEATURE, Board, Extra, Gauge, Piece, key_of

_PACES = {
    "action-roll": msg("It ticks on each action roll."),
    "hope-roll": msg("It ticks on each roll with Hope."),
    "fear-roll": msg("It ticks on each roll with Fear."),
    "attack": msg("It ticks on each attack."),
    "progress": msg("It is a progress countdown, which successes tick."),
    "consequence": msg("It is a consequence countdown, which failures and Fear tick."),
    "gm": msg("It ticks when the GM or a feature says so."),
}


def _extras(state: Combat) -> Iterator[Extra]:
    about: object
    for clock in state.scene.countdowns.values():
        about = sentences(_PACES.get(clock.pace), clock.loop and msg("At 0 it starts again."))
        piece = Piece(COUNTDOWN, clock.name, about, clock.ticks, clock.start, clock.idle)
        yield None, key_of(COUNTDOWN, clock.name), piece
    for who, sheet in state.sheets.items():
        if who not in state.vitals:
            yield who, "side", sheet.kind
            yield who, "difficulty", defence(state, who).shown
        for rule, name in _keywords(sheet):
            about = rule_words(system_named("daggerheart").rules[rule])
            yield who, f"{rule}:{name.template}", Piece(FEATURE, name, about)
        for feature in sheet.features:
            most = feature.uses.count if feature.uses else None
            left = most and most - state.scene.uses.get((who, feature.name), 0)
            about = feature_gained(ev.FeatureGained(who, feature), state)
            yield (
                who,
                key_of(FEATURE, feature.name),
                Piece(FEATURE, feature.name, about, left, most),
            )


def _keywords(sheet: st.Sheet) -> Iterator[tuple[str, Message]]:
    """The features that a sheet's own line declares, with their rules."""
    if sheet.minion:
        yield "dh.minion", msg("Minion {n}", n=sheet.minion)
    if sheet.horde:
        yield "dh.horde", msg("Horde {dice}", dice=sheet.horde)
    if sheet.relentless > 1:
        yield "dh.relentless", msg("Relentless {n}", n=sheet.relentless)
    if sheet.momentum:
        yield "dh.momentum", msg("Momentum")
    if sheet.slow:
        yield "dh.slow", msg("Slow")
    if sheet.resist:
        yield "dh.resistance", msg("resists {types}", types=types(sheet.resist))
    if sheet.immune:
        yield "dh.resistance", msg("immune to {types}", types=types(sheet.immune))


def _used(event: Event) -> tuple[str, str] | None:
    return (event.who, event.name) if isinstance(event, ev.FeatureUsed) else None


BOARD = Board(
    name=msg("Daggerheart-compatible"),
    group="side",
    headings={
        st.PARTY: msg("The party"),
        st.FOES: msg("Adversaries"),
        st.ENVIRONMENT: msg("Environment"),
        st.RESERVE: msg("In reserve"),
    },
    gauges=(
        Gauge("hp-marked", "boxes", msg("HP"), "hp-max"),
        Gauge("stress-marked", "boxes", msg("Stress"), "stress-max"),
        Gauge("armor-marked", "boxes", msg("Armor"), "armor"),
        Gauge("hope", "gems", msg("Hope"), "hope-max"),
    ),
    extras=_extras,
    sources=lambda state: (state.sheets, state.scene.countdowns, state.scene.uses),
    used=_used,
    replaced=("countdowns", "kind"),
    shields=("evasion", "difficulty"),
    tags=("conditions",),
    short={"major": msg("Major"), "severe": msg("Severe")},
    fight_gauges=(Gauge("fear", "gems", msg("Fear"), MOST_FEAR),),
)

_retells = Registry()


class ForPlayers(Players):
    """An adversary's marks are hidden too: at its defeat they would count its slots."""

    caption = msg("Players' copy")
    open_events = (
        *(ev.SpotlightPassed, ev.AdversarySpotlighted, ev.ReadinessChanged, ev.PCActed),
        *(ev.TokensSpent, ev.TokensRefilled, ev.FearGained, ev.FearSpent, ev.SessionStarted),
        *(ev.FeatureUsed, ev.AttackDeclared, ev.TagTeamStarted, ev.RollChosen, ev.Defeated),
        *(ev.ConditionIgnored, ev.ConditionEnded, ev.SceneWorsened),
        *(ev.RestTaken, ev.GroupJoined, ev.FreeSpotlightsChanged, ev.Summoned),
        *(ev.SideTaken, ev.Left, ev.Returned),
    )
    own_events = (
        *(ev.PCJoined, ev.WeaponGained, ev.ExperienceGained, ev.FeatureGained, ev.HopeGained),
        *(ev.HopeSpent, ev.DamageRolled, ev.DamageTaken, ev.ArmorMarked, ev.ArmorCleared),
        *(ev.TempArmorSet, ev.HPMarked, ev.HPCleared, ev.StressMarked, ev.StressCleared),
        *(ev.BecameVulnerable, ev.VulnerabilityEnded, ev.Fell, ev.BlazeBegan, ev.FellUnconscious),
        *(ev.ScarRolled, ev.ScarsChanged, ev.Retired, ev.RiskRolled, ev.DowntimeTaken),
        *(ev.StoodUp, ev.Died, ev.UsesChanged, ev.EffectRolled, ev.DamageAltered),
        *(ev.PartialSheetJoined, ev.SheetAmended, ev.WeaponAmended, ev.FeatureAmended),
        ev.ExperienceAmended,
        # An adversary's trigger may be declined, so its feature is named only once it is used.
        *(ev.TriggerFired, ev.QuestionAnswered),
    )
    retold = _retells
    foe_fields = ("kind", "side", "status", "conditions", "x", "y")
    own_fields = (
        *foe_fields,
        *("hp-marked", "hp-max", "stress-marked", "stress-max", "armor-marked", "armor"),
        *("hope", "hope-max", "evasion", "major", "severe", "scars", "tokens"),
    )
    fight_fields = ("fear", "spotlight", "waiting")
    open_questions = (st.ARMOR, st.CHOICE, st.SPLIT, st.BLAZE, st.DEATH_MOVE)

    def __init__(self, system: System, state: Combat, sides: Sequence[str]) -> None:
        if sides:
            raise InputError(msg("Only the Stand system has sides to choose from."))
        #: Those whom the GM will make Hidden before anyone acts, and the squares already shown.
        self._hiding: frozenset[str] = frozenset()
        self._shown: dict[str, object] = {}

        def combatant(state: Combat, who: str) -> Fields:
            fields = system.describe_combatant(state, who)
            return {**fields, "x": None, "y": None} if self._off_the_map(state, who) else fields

        super().__init__(evolve(system, describe_combatant=combatant))

    def follow(self, history: History) -> Iterator[Step]:
        """An ambusher is placed first and Hidden afterwards, and the players saw neither."""
        hiding = [frozenset[str]()]
        for step in reversed(history.path):
            applied = (e for e in step.events if isinstance(e, ev.ConditionApplied))
            hidden = {e.who for e in applied if e.condition.name == st.HIDDEN}
            hiding.append(frozenset() if hasattr(step.command, "actor") else hiding[-1] | hidden)
        self._hiding = frozenset()
        for step, before in history.walk():
            self._shown = {
                who: before.vitals[who].square
                for who in hiding[-1]
                if who in before.vitals and not self._off_the_map(before, who)
            }
            self._hiding = hiding.pop()
            yield step

    def _is_hidden(self, state: Combat, who: str) -> bool:
        vitals = state.vitals[who]
        return (
            not self.is_own(state, who) and vitals.status == st.STANDING and vitals.has(st.HIDDEN)
        )

    def unseen(self, state: Combat, who: str) -> bool:
        about_to_be = who in self._hiding and not self.is_own(state, who)
        return about_to_be or self._is_hidden(state, who)

    def _off_the_map(self, state: Combat, who: str) -> bool:
        unmoved = state.vitals[who].square == self._shown.get(who)
        return self._is_hidden(state, who) or (self.unseen(state, who) and not unmoved)

    def is_own(self, state: Combat, who: str | None) -> bool:
        return who is not None and who in state.sheets and state.sheets[who].side == st.PARTY


@_retells(ev.AdversaryJoined, ev.PartialSheetJoined)
def _joined(_: Players, moment: Moment, e: ev.AdversaryJoined | ev.PartialSheetJoined) -> Told:
    in_play = e.who in moment.after.vitals
    return in_brief(moment, msg("{who} appears.", who=e.who)) if in_play else Told()


@_retells(ev.RangeDeclared, ev.Placed, ev.Repositioned, ev.LeftGrid)
def _located(players: ForPlayers, moment: Moment, e: ev.Placed) -> Told:
    """Nothing that says where a Hidden adversary is, or how far from someone."""
    named = filter(None, (e.who, getattr(e, "other", None)))
    unseen = any(players.unseen(moment.before, who) for who in named)
    return Told() if unseen else players.in_full(moment)


@_retells(ev.ConditionApplied)
def _conditioned(players: Players, moment: Moment, e: ev.ConditionApplied) -> Told:
    """How it ends is the GM's own prose, which often names a Difficulty."""
    return players.in_full(moment, condition=evolve(e.condition, special=None))


@_retells(ev.ReactionDemanded)
def _demanded(players: Players, moment: Moment, e: ev.ReactionDemanded) -> Told:
    own = players.is_own(moment.before, e.source)
    return players.in_full(moment, difficulty=e.difficulty if own else UNKNOWN)


@_retells(ev.EnvironmentEntered)
def _entered(_: Players, moment: Moment, e: ev.EnvironmentEntered) -> Told:
    return in_brief(moment, msg("The environment is {who}.", who=e.who))


@_retells(ev.DualityRolled)
def _duality_rolled(players: Players, moment: Moment, e: ev.DualityRolled) -> Told:
    results = tuple(
        r if players.is_own(moment.before, r.target) else evolve(r, needed=UNKNOWN)
        for r in e.results
    )
    return players.in_full(moment, results=results)


@_retells(ev.AdversaryRolled)
def _adversary_rolled(_: Players, moment: Moment, e: ev.AdversaryRolled) -> Told:
    """Neither die nor total: on a natural 20, the total alone would give the bonus."""

    def words(result: ev.Result) -> object:
        verdict = _verdict(e.kind, result)
        if result.target is None:
            return msg("{who} rolls: {verdict}.", who=e.who, verdict=verdict)
        return msg(
            "{who} rolls against {target}: {verdict}.",
            who=e.who,
            target=result.target,
            verdict=verdict,
        )

    return Told([Said(MAJOR if r.critical else PLAIN, words(r)) for r in e.results], (), [e.rule])


@_retells(ev.DamageRolled)
def _damage_rolled(_: Players, moment: Moment, e: ev.DamageRolled) -> Told:
    return in_brief(moment, msg("The damage is {n}.", n=e.amount))


@_retells(ev.DamageTaken)
def _damage_taken(_: Players, moment: Moment, e: ev.DamageTaken) -> Told:
    """Before resistance, and without the rule, which may name a feature."""
    summed = evolve(e, amounts=(sum(e.amounts),) if e.amounts else ())
    words = msg("{who} takes {damage}.", who=e.who, damage=damage_words(summed))
    return Told([Said(PLAIN, words)])


@_retells(ev.BecameVulnerable)
def _vulnerable(_: Players, moment: Moment, e: ev.BecameVulnerable) -> Told:
    return Told([Said(PLAIN, msg("{who} is {name}.", who=e.who, name=condition(st.VULNERABLE)))])


@_retells(ev.StoodUp)
def _stood_up(_: Players, moment: Moment, e: ev.StoodUp) -> Told:
    return in_brief(moment, msg("{who} stands again.", who=e.who), MAJOR)
