"""Words that say whom an attack goes to, and those that bring a creature or a use back."""

from tests.support.daggerheart import GM_TURN, skirmish

TAUNTED = 'ability Ogre Taunted { must attack "Ana" }'
ROAR = "ability Ogre Roar { action { gain 1 fear } }"
RUN = (
    "ability Ana Run { action { attack weapon for 2d8 + 1 }; when rolled-damage { taper-damage } }"
)
RALLY = "ability Bo Rally { uses 2 per rest; action { self gain 1 hope } }"
AGAIN = "ability Ana Again { when ally spends-use { pay 1 hope; refund } }"


def test_one_who_must_attack_does_nothing_else():
    fight = skirmish(TAUNTED, ROAR, GM_TURN)
    fight.then("refused Ogre attack Bo roll 1", "refused Ogre use Roar")
    fight.when("Ogre attack Ana roll 8 damage 1", "Ana pass").then("Ana hp-marked 1")


def test_nobody_has_to_attack_one_who_is_gone():
    fight = skirmish(TAUNTED, "Ana leave", GM_TURN, "Ogre attack Bo roll 10 damage 1", "Bo pass")
    fight.then("Bo hp-marked 1")


def test_a_target_can_be_forbidden():
    fight = skirmish('ability Ana Truce { cannot attack "Ogre" }')
    fight.then("refused Ana attack Ogre roll 2 1", "refused Ana attack Wolf Ogre roll 2 1")
    fight.when("Ana attack Wolf roll 9 4 damage 1").then("Wolf hp-marked 1")


def test_a_reflected_attack_has_to_reach_its_makers_difficulty():
    mirror = "ability Ana Mirror { when attacked { reflect } }"
    skirmish(mirror, GM_TURN, "Ogre attack Ana roll 12 damage 5").then("Ogre hp-marked 2")
    fight = skirmish(mirror, GM_TURN, "Ogre attack Ana roll 11")
    fight.then("Ogre hp-marked 0").then("Ana hp-marked 0")


def test_tapered_damage_loses_its_lowest_die():
    """14 is Severe for the Ogre, and the Wolf's 8 + 1 is too. Without the 8, it would be Major."""
    fight = skirmish(RUN, "Ana attack Ogre Wolf with Run roll 9 4 damage 8 5")
    fight.then("Ogre hp-marked 3").then("Wolf hp-marked 3")
    fight = skirmish(RUN, "Ana attack Ogre Wolf with Run roll 9 4 damage 6 6")
    fight.then("Wolf hp-marked 2")


def test_tapered_damage_needs_its_faces():
    skirmish(RUN).then("refused Ana attack Ogre Wolf with Run roll 9 4 damage-total 14")


def test_another_weapon_and_its_single_die():
    jab = "ability Ana Jab { action { wield weapon 2; deal weapon-die + weapon-count } }"
    fight = skirmish("weapon Ana Pike trait strength range melee dice 3d12+9", jab)
    fight.when("Ana use Jab on Ogre damage 11").then("Ogre hp-marked 2")


def test_spotlights_are_a_statistic():
    fight = skirmish("ability Ogre Quick { raise spotlights by 1 }", "gm set fear 4", GM_TURN)
    fight.when("Ogre attack Ana roll 1", "Ogre attack Ana roll 1").then("fear 3")
    fight.then("refused Ogre attack Ana roll 1")


def test_relocating_forgets_the_distances():
    blink = "ability Ogre Blink { action { reaction; self relocate } }"
    fight = skirmish(blink, "place Ana 1 1", "place Ogre 9 9", GM_TURN)
    fight.then("refused Ogre attack Ana roll 1")
    fight.when("Ogre use Blink", "Ogre attack Ana roll 8 damage 1", "Ana pass")
    fight.then("Ana hp-marked 1")


def test_only_the_slain_are_revived():
    call = "ability Ana Call { action { everyone plus slain foes revive } }"
    fight = skirmish(call, "gm set Ogre hp-marked 2", "gm condition Wolf restrained")
    fight.when("gm set Wolf hp-marked 5", "Ana use Call").then("Ogre hp-marked 2")
    fight.then("Wolf status standing hp-marked 0 conditions none")


def test_a_refund_gives_back_one_use():
    fight = skirmish(RALLY, AGAIN, "Bo use Rally", "Ana pass", "Bo use Rally", "Ana use Again")
    fight.when("Bo use Rally", "Ana pass").then("Bo hope 5")
    fight.then("refused Bo use Rally")


def test_the_gms_count_spends_no_use():
    skirmish(RALLY, AGAIN, "gm used Bo Rally 1").then("refused Ana use Again")
