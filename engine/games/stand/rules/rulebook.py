"""The Stand system's rules and options, in our words."""

from engine.kernel.messages import msg
from engine.kernel.rulebook import Option, Rule

REVISION = 1

RULES = (
    Rule(
        "stand.initiative",
        msg(
            "Turn order runs from the highest d20 + AGI down. Higher AGI settles a tie, and "
            "after that the tied throw a d20 until one is ahead."
        ),
        assumed=msg("A latecomer rolls alone and goes behind anyone with the same total and AGI."),
    ),
    Rule(
        "stand.reorder",
        None,
        assumed=msg(
            "A changed initiative total takes its place in the order at once. Nobody gains or "
            "loses a turn in the current round by it."
        ),
    ),
    Rule(
        "stand.delay",
        None,
        assumed=msg(
            "The holder of the turn, having spent no PA, may go after someone who is yet to act "
            "this round, and keeps that place and total. Committed PA are still owed."
        ),
    ),
    Rule(
        "stand.leave",
        None,
        assumed=msg(
            "Anyone standing may leave or return, for no PA. Those who have left take no turns, "
            "are no targets and count for no side. They keep their place and their committed PA, "
            "and lose their preparation."
        ),
    ),
    Rule("stand.nd", msg("It takes 10 + AGI to hit a user, and 20 + AGI to hit their Stand.")),
    Rule(
        "stand.pa",
        msg(
            "The holder of the turn has 2 PA, minus what reactions have committed. Moving and "
            "common actions take 1 each."
        ),
        assumed=msg("Attacking and interacting are common actions, and unspent PA do not keep."),
    ),
    Rule("stand.move", msg("Each PA buys 2 metres, plus AGI if it is positive.")),
    Rule(
        "stand.skill",
        msg(
            "Medium and signature skills take 2 PA. A medium one can be split: 1 PA to prepare "
            "it, and 1 PA to use it on the following turn."
        ),
        assumed=msg(
            "A common skill takes 1 PA. EST and ENE are due in full on use. A skill "
            "with dice attacks as a single hit, without the Power bonus."
        ),
    ),
    Rule(
        "stand.effect",
        None,
        assumed=msg(
            "A skill's declared effects happen in order, within each resource's limits, "
            "and no reaction answers them. Those marked `on-hit` wait for the hit to land. "
            "HP gained above 0 ends Dying."
        ),
    ),
    Rule(
        "stand.by-hand",
        None,
        assumed=msg(
            "A skill that no sheet declares is a common one, with the line's own cost, dice and "
            "effects. The effects on an attack's line wait for the hit, unless marked `self`."
        ),
    ),
    Rule(
        "stand.condition",
        None,
        assumed=msg(
            "A condition is a label on a character. It has no rules but those that an ability "
            "gives it, and stays until it is lifted or runs out."
        ),
    ),
    Rule(
        "stand.ability",
        None,
        assumed=msg(
            "A power does what the table has written for it, and no more. Its action takes 1 PA "
            "unless it says otherwise. Its attack is a skill's, with one d20 for each target, "
            "and its effects wait until every defence is over."
        ),
    ),
    Rule(
        "stand.duration",
        None,
        assumed=msg(
            "A condition that lasts N turns ends with the Nth turn that its holder begins after "
            "getting it. The skipped turns of the Dying count. The dead lose those that have rules."
        ),
    ),
    Rule(
        "stand.extra-pa",
        None,
        assumed=msg(
            "In their own turn, a character gains or loses PA at once, up to 20. Outside it, a "
            "loss commits PA of the next turn, and a gain frees them. A trigger's cost takes the "
            "PA at hand, and commits the rest."
        ),
    ),
    Rule(
        "stand.changed-roll",
        None,
        assumed=msg(
            "An ability may add to an attack's roll, throw its d20 again or deny a reaction to "
            "it, until the defender is asked. What the attack has cost stays paid."
        ),
    ),
    Rule(
        "stand.changed-damage",
        None,
        assumed=msg(
            "The attacker's abilities change the damage before a block, and those that answer it "
            "after the block and before DUR. A guard takes the damage, and no other effect."
        ),
    ),
    Rule(
        "stand.hits",
        msg("Speed sets the hits of a Stand's basic attack: E 1, D 2, C 4, B 5, A 7, S 9."),
        assumed=msg("A Stand may throw fewer, and a user in person throws one."),
    ),
    Rule(
        "stand.cost",
        msg("A hit costs half a point of EST or ENE, and halves are never rounded."),
        assumed=msg(
            "Stands pay ENE and users EST unless the line says otherwise. A miss costs "
            "the same, and the whole cost must be at hand."
        ),
    ),
    Rule(
        "stand.attack",
        msg(
            "A single roll decides the sequence. The margin is the total minus the ND, and the "
            "attack hits unless it is negative."
        ),
        assumed=msg("The roll is a d20 plus the body's attack and any bonus. A 1 is no fumble."),
    ),
    Rule(
        "stand.margin",
        msg(
            "The margin picks the dice that each hit rolls: 1d6 from 0, 1d8 from 3, 1d10 from 6, "
            "2d6 from 9, 1d12+3 from 12 and 5d4 from 15."
        ),
    ),
    Rule(
        "stand.power",
        msg(
            "Destructive Power adds its bonus once, to the sum of the hits. It is +3 at rank B; "
            "for other ranks the sheet must say."
        ),
    ),
    Rule(
        "stand.exceptional",
        msg("From margin 8, every hit rolls its damage with advantage."),
        assumed=msg("Advantage throws the hit's dice twice and keeps the better sum."),
    ),
    Rule(
        "stand.natural-20",
        msg(
            "A natural 20 sets every damage die to its highest face, with no roll and no "
            "multiplier."
        ),
        assumed=msg("It hits even when the total is short of the ND, at margin 0."),
    ),
    Rule(
        "stand.reaction",
        msg("Each reaction takes 1 PA from the character's next turn."),
        assumed=msg("Only that turn's 2 PA can be committed, and an attack gets one reaction."),
    ),
    Rule(
        "stand.block",
        msg("A block uses the Stand's Speed and stops 80% of the damage."),
        assumed=msg(
            "It is a d20 plus the Speed bonus, against the attack's total. The block guards "
            "both bodies, comes before DUR, and rounds down the damage that is left."
        ),
    ),
    Rule(
        "stand.dodge",
        msg("A dodge uses AGI, and takes the number of hits into account."),
        assumed=msg(
            "For 1 PA the defender throws d20 + AGI against each hit, and avoids it by "
            "reaching the attack's total. If no hit is left, the attack has failed."
        ),
    ),
    Rule(
        "stand.counter",
        msg("After a failed attack, the defender may strike back with Speed."),
        assumed=msg(
            "Failing is missing or being wholly dodged. To counter, the Stand makes a basic "
            "attack on the attacking body, at d20 plus the Speed bonus. It may be blocked or "
            "dodged, and never countered."
        ),
    ),
    Rule(
        "stand.free-attack",
        msg("A failed counter hands the first attacker 1 PA, good only for an attack at once."),
        assumed=msg("Either body may make it, on anyone, at the usual cost in EST or ENE."),
    ),
    Rule(
        "stand.verdict",
        msg(
            "The chapter leaves defensive comparisons to the GM and forbids invented bonuses. "
            "A defence may be entered as the GM's word or as a total; a rolled block or counter "
            "needs the sheet's Speed bonus."
        ),
    ),
    Rule(
        "stand.dur",
        msg(
            "A Stand loses DUR first, and its user loses the rest as HP. A hit on the user goes "
            "straight to HP."
        ),
        assumed=msg("A Stand with no DUR left fights on."),
    ),
    Rule(
        "stand.dying",
        msg("From 0 HP down a character is Dying, with three turns to be saved."),
        assumed=msg(
            "The Dying neither act nor react, and lose their PA and preparation. Their "
            "own skipped turns are counted, not the one in which they fell."
        ),
    ),
    Rule(
        "stand.revive",
        msg("One interaction by an ally raises the Dying, without a roll."),
        assumed=msg("Allies share a side. The character gets up with 1 HP and a fresh count."),
    ),
    Rule(
        "stand.death",
        msg("A character whose HP sinks a quarter of their maximum below zero dies on the spot."),
        assumed=msg(
            "The quarter is rounded down, to no less than 1. The dead take no turns and "
            "are no targets."
        ),
    ),
)

OPTIONS = (
    Option(
        "block-rounding",
        "stand.block",
        {
            "damage": msg("the damage that is left is rounded down, so 13 leaves 2"),
            "reduction": msg("the 80% is rounded down, so 13 leaves 3"),
        },
    ),
    Option(
        "dodge",
        "stand.dodge",
        {
            "per-hit": msg("each hit is dodged with its own d20"),
            "whole": msg("one d20 dodges all the hits or none"),
        },
    ),
    Option(
        "defence-ties",
        "stand.verdict",
        {
            "defender": msg("a block or dodge that equals the attack succeeds"),
            "attacker": msg("a block or dodge must be higher than the attack"),
        },
    ),
    Option(
        "natural-20",
        "stand.natural-20",
        {
            "hits": msg("a natural 20 always hits"),
            "must-reach": msg("a natural 20 short of the ND misses"),
        },
    ),
    Option(
        "miss-cost",
        "stand.cost",
        {"full": msg("a miss pays for all its hits"), "one-hit": msg("a miss pays for one hit")},
    ),
    Option(
        "reaction-debt",
        "stand.reaction",
        {
            "next-turn": msg("at most 2 PA can be committed"),
            "carry": msg("reactions are unlimited, and each turn pays off 2 PA"),
        },
    ),
    Option("revive-hp", "stand.revive", {"1": msg("the revived get up with 1 HP")}, numeric=True),
    Option(
        "death-rounding",
        "stand.death",
        {
            "quarter": msg("the quarter is rounded down, so 30 HP dies at -7"),
            "signed": msg("the negative number is rounded down, so 30 HP dies at -8"),
        },
    ),
)
