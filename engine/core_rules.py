"""Rules that every game has."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

from attrs import evolve

from engine.commands import core as cmd
from engine.events import core as ev
from engine.kernel import limits
from engine.kernel.deciding import Deciding, S
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import find
from engine.kernel.registry import Registry
from engine.kernel.rulebook import Field, Fields, Option, Rule
from engine.kernel.table import LOOSE, RECORD, STRICT, GameState, Setting
from engine.reducers.core import reduces

RULES = (
    Rule(
        "core.setup",
        msg(
            "A fight starts with one `system` line. Names are unique, and a sheet's numbers lie "
            "within their limits."
        ),
    ),
    Rule(
        "core.dice",
        msg(
            "Every die comes from the table, the seed or a what-if. Faces must be those that the "
            "rule calls for, and a total must be within their reach. Damage written for an attack "
            "that hits nobody is ignored."
        ),
    ),
    Rule(
        "core.question",
        msg(
            "While a question is open, only its answers are legal. Any other line applies its "
            "default first, if it has one."
        ),
    ),
    Rule(
        "core.ruling",
        msg("The GM may set a resource within its limits, and the consequences follow as in play."),
    ),
    Rule(
        "core.allow",
        msg(
            "`allow` waives a rule of order, range, Spotlight or cost for a line, or lets an "
            "outcome stand against the numbers. Of a cost, what can be paid is paid."
        ),
    ),
    Rule(
        "core.unknown",
        msg(
            "A number that a sheet leaves out is unknown, and none is invented. A line that needs "
            "it must give its outcome. A value that misses a change is marked as incomplete."
        ),
    ),
    Rule(
        "core.outcome",
        msg(
            "An outcome stands in place of dice, or beside a total. It must agree with the "
            "numbers that are known. A word for damage implies a hit."
        ),
    ),
    Rule(
        "core.bounds",
        msg(
            "A total with its outcome bounds the unknown number that it was held against. Later "
            "lines use the bounds, and must leave some value possible."
        ),
    ),
    Rule(
        "core.record",
        msg(
            "A loose record does not enforce or charge for initiative, turns, PA, the Spotlight "
            "or range. Of any other cost, what can be paid is paid. The seed draws no dice."
        ),
    ),
    Rule(
        "core.ability",
        msg(
            "An ability does what its lines say, in order, and waits for any question that they "
            "raise. Its owner is asked whenever a choice of theirs applies and can be paid for. "
            "Within one action, a trigger fires once for each other creature."
        ),
    ),
    Rule("core.note", msg("A note is narration. It changes nothing.")),
    Rule("core.limits", msg("The size of a fight, and the work of one step, have limits.")),
)


OPTIONS = (
    Option(
        RECORD,
        "core.record",
        {
            STRICT: msg("every rule is enforced"),
            LOOSE: msg("the notes leave out the bookkeeping"),
        },
        is_ruling=False,
    ),
)


_FIELDS = (
    Field("side", msg("side"), "name", names="side", told=False),
    Field("status", msg("status"), "name", names="status", told=False),
)


def with_core_rules(game: Game) -> Game:
    """The game with the lines, events, rules and options that every game has."""
    options = {**game.options, **{option.name: option for option in OPTIONS}}
    return evolve(
        game,
        deciders={**_deciders(game.name, game.revision, options), **game.deciders},
        reducers={**reduces, **game.reducers},
        rules=(*game.rules.values(), *RULES),
        options=options,
        **_with_common_fields(game),
    )


def _with_common_fields(game: Game) -> dict[str, Any]:
    """Tools read everyone's side and status, so a game need not declare them."""
    missing = {field.name: field for field in _FIELDS if field.name not in game.combatant_fields}
    if not missing:
        return {}

    def describe(state: GameState, who: str) -> Fields:
        common = {"side": state.sheets[who].side, "status": state.vitals[who].status}
        return {**game.describe_combatant(state, who), **{name: common[name] for name in missing}}

    return {
        "combatant_fields": {**game.combatant_fields, **missing},
        "describe_combatant": describe,
    }


def _deciders(system: str, revision: int, options: Mapping[str, Option]) -> Registry:
    decides = Registry()

    @decides(cmd.Open)
    def open_fight(step: Deciding[S], command: cmd.Open) -> None:
        if step.state.table.revision or command.system != system:
            raise Refused("core.setup", msg("A fight has one `system` line, and it comes first."))
        chosen = {name: option.default for name, option in options.items() if option.is_ruling}
        chosen.update((setting.name, setting.choice) for setting in command.options)
        step.emit(ev.FightOpened(system, revision, tuple(Setting(*s) for s in chosen.items())))

    @decides(cmd.Title)
    def title(step: Deciding[S], command: cmd.Title) -> None:
        step.emit(ev.FightTitled(command.text))

    @decides(cmd.Seed)
    def seed(step: Deciding[S], command: cmd.Seed) -> None:
        step.emit(ev.SeedSet(command.seed))

    @decides(cmd.SetOption)
    def set_option(step: Deciding[S], command: cmd.SetOption) -> None:
        step.emit(ev.OptionSet(command.name, command.choice))

    @decides(cmd.Note)
    def note(step: Deciding[S], command: cmd.Note) -> None:
        step.emit(ev.NoteTaken(command.text))

    @decides(cmd.Simulated)
    def simulated(step: Deciding[S], command: cmd.Simulated) -> None:
        step.emit(ev.SeedSet(command.seed))
        if step.loose:
            step.emit(ev.OptionSet(RECORD, STRICT))
        for setting in command.options:
            step.emit(ev.OptionSet(setting.name, setting.choice))

    return decides


def check_unique(name: str, taken: Iterable[str]) -> None:
    if (twin := find(name, taken)) is not None:
        raise Refused(
            "core.setup",
            msg('The name "{name}" is taken.', name=twin),
            msg("Names ignore letter case and accents. Choose another."),
        )


def check_room(step: Deciding[S]) -> None:
    if len(step.state.sheets) >= limits.COMBATANTS:
        raise Refused(
            "core.limits", msg("A fight holds at most {most} combatants.", most=limits.COMBATANTS)
        )


def check_newcomer(step: Deciding[S], name: str) -> None:
    """Refuse a combatant whose name is taken, or for whom the fight has no room."""
    check_room(step)
    check_unique(name, step.state.sheets)


def check_can_hold(who: str, held: Sized) -> None:
    """Each addition copies and searches the list, so a list without end would be quadratic."""
    if len(held) >= limits.HELD:
        raise Refused(
            "core.limits",
            msg(
                "{who} has {most} of these already, which is the limit.", who=who, most=limits.HELD
            ),
        )


def check_within(
    word: str, value: float, low: float, high: float | None = None, rule: str = "core.setup"
) -> None:
    """Refuse a number on a line that is out of its bounds."""
    if high is None and value < low:
        raise Refused(
            rule,
            msg(
                "`{word}` must be {low} or more, not {value}.",
                word=Keyword(word),
                low=low,
                value=value,
            ),
        )
    if high is not None and not low <= value <= high:
        raise Refused(
            rule,
            msg(
                "`{word}` must be from {low} to {high}, not {value}.",
                word=Keyword(word),
                low=low,
                high=high,
                value=value,
            ),
        )


def ignore_damage(step: Deciding[S], *sources: Any) -> None:
    """Note the damage dice written for an attack that hit nobody."""
    if any(source.damage or source.damage_total is not None for source in sources):
        step.emit(ev.DamageDiceIgnored())
