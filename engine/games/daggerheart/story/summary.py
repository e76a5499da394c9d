"""Who stands, and where the fight as a whole is."""

from engine.games.daggerheart.rules.fields import condition_names, describe_combatant
from engine.games.daggerheart.rules.hope import MOST_FEAR, most_hope
from engine.games.daggerheart.rules.spotlight import waiting
from engine.games.daggerheart.story.words import condition
from engine.kernel.messages import Prose, joined, msg
from engine.narration.phrases import sentences
from engine.state.daggerheart import GM, PC, STANDING, Combat


def standing(state: Combat) -> list[list[object]]:
    """The closing table, headings first."""
    rows: list[list[object]] = [
        [msg("Name"), msg("HP"), msg("Stress"), msg("Armor"), msg("Hope"), msg("Status")]
    ]
    for who, v in state.vitals.items():
        sheet, fields = state.sheets[who], describe_combatant(state, who)
        tokens = fields["tokens"]
        status = [
            Prose(v.status),
            sheet.is_ally and msg("ally"),
            *map(condition, condition_names(state, who)),
            v.scars and msg("{n} {n:scar|scars}", n=v.scars),
            v.status == STANDING and tokens is not None and msg("{n} {n:token|tokens}", n=tokens),
            v.status == STANDING and v.ready and msg("ready"),
            v.square and msg("at {x} {y}", x=v.square.x, y=v.square.y),
        ]
        rows.append(
            [
                who,
                msg("{n} of {most} HP marked", n=v.hp_marked, most=fields["hp-max"]),
                _marked(v.stress_marked, fields["stress-max"]),
                _marked(v.armor_marked, fields["armor"]),
                msg("{value} of {most}", value=v.hope, most=most_hope(v.scars))
                if sheet.kind == PC
                else "-",
                joined(filter(None, status)),
            ]
        )
    return rows


def _marked(marks: int, slots: object) -> object:
    return msg("{n} of {most} marked", n=marks, most=slots) if slots else "-"


def situation(state: Combat) -> object:
    queue = waiting(state)
    return sentences(
        msg("Fear: {n} of {most}.", n=state.fear, most=MOST_FEAR),
        msg("The GM holds the Spotlight.")
        if state.spotlight == GM
        else msg("The players hold the Spotlight."),
        *(
            msg("{name} is at {n}.", name=c.name, n=c.ticks)
            for c in state.scene.countdowns.values()
        ),
        len(queue) > 1 and msg("{who} has waited longest.", who=queue[0]),
    )
