"""The Daggerheart-compatible system's rules and options, in our words."""

from engine.kernel.messages import msg
from engine.kernel.rulebook import Option, Rule

REVISION = 2

RULES = (
    Rule(
        "dh.spotlight",
        msg(
            "Nobody rolls initiative. While the players have the Spotlight, whichever PC is on "
            "their feet may go next; acting twice running is only noted."
        ),
    ),
    Rule(
        "dh.gm-turn",
        msg(
            "A failed action roll or one with Fear hands the GM the Spotlight. The GM may also "
            "take it for a story reason, or interrupt for 1 Fear. Until then adversaries and "
            "environments can only use reaction features."
        ),
    ),
    Rule(
        "dh.adversary-spotlight",
        msg(
            "Whatever an adversary does in a GM turn takes a spotlight. One is free, and the "
            "rest are 1 Fear each."
        ),
        srd=msg("No adversary gets two in the same GM turn."),
        assumed=msg("Attacking with a reaction feature takes no spotlight."),
    ),
    Rule(
        "dh.tracker",
        msg("Under the tracker, an action roll uses up one of a PC's 3 tokens."),
        srd=msg("Everyone's come back once the standing PCs have none."),
    ),
    Rule(
        "dh.duality",
        msg(
            "A PC adds the Hope die, the Fear die and a trait, and compares the sum with the "
            "Difficulty or Evasion. A higher Hope die earns the PC a Hope, and a higher Fear die "
            "earns the GM a Fear."
        ),
        srd=msg("Equalling the number is enough."),
    ),
    Rule(
        "dh.critical",
        msg("Two equal Duality Dice succeed whatever the sum."),
        srd=msg("The PC also gains a Hope and clears a Stress."),
    ),
    Rule(
        "dh.advantage",
        None,
        srd=msg(
            "Each advantage cancels a disadvantage, and any surplus counts once: a d6 added "
            "or subtracted for a PC, the better or worse of two d20 for an adversary."
        ),
    ),
    Rule(
        "dh.adversary-roll",
        None,
        srd=msg(
            "An adversary attacks with a d20 plus its attack, against Evasion. A 20 is a "
            "critical hit. Its rolls never move Hope, Fear or the Spotlight."
        ),
    ),
    Rule(
        "dh.help",
        msg("A standing ally can pay Hope to lend a d6 to an action roll."),
        srd=msg(
            "It costs 1. Of the helpers' dice and the advantage die, the highest alone is added."
        ),
        assumed=msg("Help does not cancel disadvantage."),
    ),
    Rule(
        "dh.experience",
        msg("Hope buys an Experience's modifier for one roll."),
        srd=msg("Each is 1 Hope, due before the dice fall, or 1 Fear for an adversary."),
    ),
    Rule(
        "dh.reaction-roll",
        None,
        srd=msg(
            "A reaction roll only succeeds or fails: it touches no Hope, Fear, Stress, token "
            "or Spotlight, and takes no help. An adversary's is a bare d20."
        ),
    ),
    Rule(
        "dh.reroll",
        None,
        assumed=msg(
            "A rerolled die replaces the first. Hope, Fear and the Spotlight follow the "
            "final dice alone."
        ),
    ),
    Rule(
        "dh.tag-team",
        msg("Starting a Tag Team costs 3 Hope."),
        srd=msg(
            "Each PC may start one a session. Both roll any attack of theirs, and one roll "
            "stands for the pair: a Hope for each, or 2 Fear. Their damage is added into one "
            "blow of one type. It counts as one action roll."
        ),
        assumed=msg("A critical counts for both, in damage and in Stress."),
    ),
    Rule(
        "dh.attack",
        msg(
            "The weapon, spell or feature gives an attack its trait, reach, dice and type. Bare "
            "hands use Strength or Finesse for Proficiency d4. Those who are out of the fight "
            "neither attack nor are attacked."
        ),
        srd=msg("Spells roll the Spellcast trait."),
        assumed=msg("A PC's feature with no trait of its own does too, if the PC has one."),
    ),
    Rule(
        "dh.damage",
        msg(
            "Proficiency is the number of damage dice. The modifier is added once, and extra "
            "dice go into the same sum."
        ),
    ),
    Rule(
        "dh.critical-damage",
        msg("A critical adds the most that the damage dice could show to what they do show."),
        assumed=msg("That includes extra dice."),
    ),
    Rule(
        "dh.multi-target",
        msg("Several targets share one attack roll and one damage roll, and each is judged apart."),
        assumed=msg(
            "Hitting any of them is a success. The advantage die is thrown once, and "
            "counts only for the targets that call for it, so one total cannot serve targets "
            "that differ in it."
        ),
    ),
    Rule("dh.sources", msg("Damage that arrives together is added up first.")),
    Rule(
        "dh.resistance",
        msg(
            "Before thresholds and armor, resistance takes off half and immunity takes off all. "
            "Mixed damage is reduced only by guards against both its types."
        ),
        srd=msg("The half that is left is rounded up. It comes before every other reduction."),
        assumed=msg("Immunity to one type with resistance to the other counts as resistance."),
    ),
    Rule(
        "dh.thresholds",
        msg(
            "Damage marks 1 HP, 2 once it reaches Major and 3 once it reaches Severe; none marks "
            "none. A PC adds their level to the armor's base thresholds."
        ),
        srd=msg("Without armor they are the level and its double."),
    ),
    Rule("dh.massive", msg("As an optional rule, double the Severe threshold marks 4 HP.")),
    Rule(
        "dh.armor",
        msg("Marking an Armor Slot spares a PC 1 HP. The Armor Score is the slots."),
        srd=msg("It is one slot for each damage, and no score is above 12."),
    ),
    Rule("dh.direct", msg("Armor Slots do nothing against direct damage, though resistance does.")),
    Rule(
        "dh.temp-armor",
        msg("While the Armor Score is raised, it has that many more slots."),
        assumed=msg("Marks on those slots vanish with them, and rises do not add up."),
    ),
    Rule(
        "dh.stress",
        msg(
            "A full Stress track makes a creature Vulnerable, and bars features that cost "
            "Stress. Stress with no room becomes an HP."
        ),
        srd=msg(
            "The track fills first, and the overflow is 1 HP however large, for adversaries too."
        ),
    ),
    Rule(
        "dh.defeat",
        msg("A track holds no more marks than slots, and no fewer than none."),
        srd=msg("An adversary with every HP marked is defeated."),
    ),
    Rule(
        "dh.range",
        msg(
            "A reach covers every nearer band. On the grid the bands end at 1, 3, 6 and 12 "
            "squares. An unknown distance is not held against anyone."
        ),
        assumed=msg("A diagonal step is one square."),
    ),
    Rule(
        "dh.movement",
        msg(
            "An action includes a move of up to Close. To go farther a PC must succeed with "
            "Agility, and an adversary spends its spotlight. A move voids the mover's other "
            "declared bands."
        ),
        srd=msg("A PC who only moves rolls too."),
        assumed=msg("Approaching turns Very Far into Far, Far into Close and the rest into Melee."),
    ),
    Rule(
        "dh.area",
        msg(
            "An area takes in friend and foe within Very Close of a point in reach, but not the "
            "attacker. Off the grid it finds only those with a declared band."
        ),
    ),
    Rule(
        "dh.cover",
        msg("Against a ranged attack, partial cover is a disadvantage and total cover is a bar."),
    ),
    Rule(
        "dh.hidden",
        msg(
            "The Hidden are rolled against at a disadvantage, until they attack, move in sight "
            "or are found."
        ),
    ),
    Rule("dh.restrained", msg("The Restrained stay where they are, and may do anything else.")),
    Rule(
        "dh.vulnerable",
        msg(
            "The Vulnerable are rolled against with one advantage, whatever the causes. Each "
            "cause ends by itself."
        ),
    ),
    Rule(
        "dh.conditions",
        msg(
            "A condition is held once, unless it stacks. A temporary one is cleared by a PC's "
            "successful action roll or an adversary's spotlight; the GM lifts the others."
        ),
        assumed=msg("Clearing or lifting removes one stack."),
    ),
    Rule(
        "dh.hope",
        msg(
            "A PC holds up to 6 Hope, one fewer for each scar, and cannot spend what they lack. "
            "Their features need no Spotlight."
        ),
    ),
    Rule(
        "dh.fear",
        msg(
            "The GM holds up to 12 Fear, and pays a feature's as well as its spotlight's. Hope "
            "and Fear last from session to session."
        ),
    ),
    Rule("dh.death-move", msg("With the last HP marked, a PC falls and picks a death move.")),
    Rule(
        "dh.blaze-of-glory",
        msg("The PC does one more thing, as a critical and outside the Spotlight, and dies."),
    ),
    Rule(
        "dh.avoid-death",
        msg(
            "The PC is out cold, to wake on clearing an HP or after a long rest, and the "
            "scene gets worse. A Hope die no higher than their level leaves a scar; six scars "
            "end their story."
        ),
        assumed=msg("The long rest clears 1 HP as it wakes them."),
    ),
    Rule(
        "dh.risk-it-all",
        msg(
            "The Duality Dice decide: Fear kills, equal dice clear everything, and Hope clears "
            "its face in HP and Stress."
        ),
        assumed=msg(
            "Nothing is added to the dice or gained from them, and at least 1 HP is cleared."
        ),
    ),
    Rule(
        "dh.rest",
        None,
        srd=msg(
            "A rest gives the GM 1d4 Fear, plus one for each PC if it is long, and gives "
            "standing PCs two downtime moves. A move gains a Hope, or clears HP, Stress or "
            "armor: 1d4 + tier after a short rest and all after a long one. Those who prepare "
            "together gain 2 Hope each. After three short rests in a row, the next is long."
        ),
    ),
    Rule(
        "dh.feature",
        None,
        srd=msg("A PC's critical on a reaction roll escapes even what a success would suffer."),
        assumed=msg(
            "A feature's effects happen in the order written, under the usual rules. Its "
            "damage is rolled once for all targets, and half of it is rounded as "
            "resistance is."
        ),
    ),
    Rule(
        "dh.trigger",
        None,
        assumed=msg(
            "In all that one action sets off, a trigger fires once for each creature, and never "
            "for one that was summoned meanwhile. With a cost or a choice its owner is asked, "
            "and by default declines. One who is down has only `when defeated`."
        ),
    ),
    Rule(
        "dh.by-hand",
        None,
        assumed=msg(
            "A line may carry its own cost and effects. On an attack they go to those who are "
            "hit. With nobody named, an effect that helps goes to the actor."
        ),
    ),
    Rule(
        "dh.ally",
        None,
        assumed=msg(
            "An adversary on the party's side acts while the players hold the Spotlight. It "
            "rolls a d20, moves no Spotlight, and costs no Fear."
        ),
    ),
    Rule(
        "dh.leave",
        None,
        assumed=msg(
            "One who stands may leave the fight, and return, at no cost. Meanwhile they neither "
            "act nor are targets, and keep their marks."
        ),
    ),
    Rule(
        "dh.summon",
        None,
        assumed=msg("A summoned copy arrives with nothing marked and all its uses."),
    ),
    Rule(
        "dh.countdown",
        None,
        srd=msg(
            "A standard countdown loses 1 on each action roll. A progress countdown loses 1, 2 "
            "or 3 on a success with Fear, with Hope or critical; a consequence countdown 1, 2 "
            "or 3 on a success with Fear, a failure with Hope or a failure with Fear. A loop "
            "starts again from its number, from one more or less if it increases or decreases, "
            "or from a new roll of its dice."
        ),
    ),
    Rule(
        "dh.group-action",
        None,
        srd=msg(
            "In a group action the leader makes the action roll, at +1 for each other PC "
            "whose reaction roll succeeds and -1 for each whose roll fails."
        ),
    ),
    Rule(
        "dh.group-attack",
        None,
        srd=msg(
            "Minions within Close of a target close in, share one attack roll, and add their "
            "damage into one blow."
        ),
        assumed=msg("It is the spotlight of each of them, and only the leader's is paid for."),
    ),
    Rule(
        "dh.forced-armor",
        None,
        srd=msg(
            "An Armor Slot marked by force prevents nothing, and the PC may still mark "
            "another against the damage."
        ),
    ),
    Rule(
        "dh.relentless",
        None,
        srd=msg(
            "A Relentless adversary may have that many spotlights in a GM turn, at the usual price."
        ),
    ),
    Rule("dh.momentum", None, srd=msg("An attack roll of its that hits a PC earns the GM a Fear.")),
    Rule(
        "dh.horde",
        None,
        srd=msg("From half its HP marked, a Horde's standard attack rolls its Horde dice."),
    ),
    Rule(
        "dh.minion",
        None,
        srd=msg(
            "A minion falls to any damage. For every N that a PC deals it, the player may "
            "drop another that is in reach and that the roll would hit."
        ),
        assumed=msg("What several minions of one attack spill is added up."),
    ),
    Rule(
        "dh.slow",
        None,
        srd=msg(
            "A Slow adversary needs one spotlight to get ready before each one in which it acts."
        ),
        assumed=msg("It still gets one spotlight a GM turn, unless another rule gives it more."),
    ),
)

OPTIONS = (
    Option(
        "massive-damage",
        "dh.massive",
        {
            "off": msg("no damage marks more than 3 HP"),
            "on": msg("double the Severe threshold marks 4 HP"),
        },
    ),
    Option(
        "spotlight-tracker",
        "dh.tracker",
        {"off": msg("PCs have no tokens"), "on": msg("each PC has 3 tokens")},
        numeric=True,
    ),
    Option(
        "armor-per-hit",
        "dh.armor",
        {
            "1": msg("one Armor Slot for each damage"),
            "any": msg("as many Armor Slots as the damage has HP"),
        },
    ),
    Option(
        "help-stacks",
        "dh.help",
        {
            "off": msg("only the best d6 is added"),
            "on": msg("the best helper's d6 is added to the advantage die"),
        },
    ),
    Option(
        "stress-overflow",
        "dh.stress",
        {
            "one": msg("Stress with no room is 1 HP in all"),
            "each": msg("each Stress with no room is 1 HP"),
        },
    ),
    Option(
        "crit-extra-dice",
        "dh.critical-damage",
        {
            "on": msg("a critical adds the maximum of extra dice too"),
            "off": msg("a critical adds the maximum of the weapon's dice only"),
        },
    ),
    Option(
        "resistance-rounding",
        "dh.resistance",
        {"up": msg("halved damage is rounded up"), "down": msg("halved damage is rounded down")},
    ),
    Option(
        "repeat-spotlight",
        "dh.adversary-spotlight",
        {
            "off": msg("only a Relentless adversary is spotlighted again in a GM turn"),
            "on": msg("Fear buys a second spotlight for any adversary"),
        },
    ),
)
