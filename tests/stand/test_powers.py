"""Ten hard powers, each played against numbers worked out from the rules.

In the duel, Moon attacks at +10 with 4 hits and Power +3, and Bell at +8 with 2 hits and Power +3.
Lia has HP 30, AGI 2 and ND 12. Rui has HP 200, AGI 1 and ND 11. Ana has HP 20 and ND 10.
"""

from engine.events import stand as ev
from tests.support import given
from tests.support.stand import declared, duel, trio

TIME_STOP = """
ability Lia "Still Hour":
  uses 1 per fight
  action:
    signature
    pay 4 ene
    foes condition Stopped
    self gain 3 pa
  while Stopped:
    cannot react
    set nd to 5
    when source turn-ends:
      end
"""


def test_a_time_stop_gives_extra_pa_and_leaves_foes_helpless_until_the_turn_ends():
    fight = declared(duel(), TIME_STOP).when('Lia use "Still Hour"')
    fight.then("Lia pa 3 ene 8", "Rui nd 5 stand-nd 5 conditions Stopped")
    # 1 + 10 against ND 5 is margin 6: a d10 for the one hit.
    fight.when("Moon attack Rui hits 1 roll 1")
    fight.refuses("Rui block roll 20", "stand.ability", "Still Hour", "cannot react")
    fight.refuses("Rui dodge roll 20", "stand.ability")
    fight.when("Rui pass damage 9").then("Rui hp 188", "Lia pa 2")
    fight.refuses('Lia use "Still Hour"', "stand.ability", "none is left")
    fight.when("Lia end").then("Rui nd 11 stand-nd 21 conditions none", "turn Rui")


HEALING_TOUCH = """
ability Lia "Healing Touch":
  uses 2 per fight
  action:
    pay 2 pa
    targets 1 allies
    heal 2d6 + agi
"""


def test_a_healing_touch_adds_agi_and_raises_the_dying():
    fight = declared(trio("gm set Ana hp -2"), HEALING_TOUCH)
    fight.refuses('Lia use "Healing Touch" on Rui effect-roll 1 1', "stand.ability", "leaves out")
    fight.refuses('Lia use "Healing Touch" effect-roll 1 1', "stand.ability", "whom")
    fight.when('Lia use "Healing Touch" on Ana effect-roll 3 4')
    fight.then("Ana hp 7 status standing", "Lia pa 0")


CONTACT_BOMB = """
ability Lia "Last Touch":
  action plant:
    pay 1.5 ene
    attack deny block
    on-hit:
      condition Primed
  action detonate:
    for foes where target has Primed:
      deal 3d6
      lift Primed
  while Primed:
    when moves if metres above 2:
      self deal 2d6
      end
"""


def test_a_contact_bomb_is_planted_by_a_touch_and_set_off_later():
    fight = declared(duel(), CONTACT_BOMB)
    fight.refuses('Lia use "Last Touch" on Rui roll 5', "stand.ability", "plant or detonate")
    fight.when('Lia use "Last Touch" on Rui pick plant roll 5')
    fight.refuses("Rui block roll 20", "stand.changed-roll", "Last Touch denies it")
    fight.when("Rui dodge roll 13").then("Rui hp 200 conditions Primed", "Lia ene 10.5")
    fight.when('Lia use "Last Touch" pick detonate effect-roll 6 5 4')
    fight.then("Rui hp 185 conditions none", "Lia pa 0")


def test_a_dodged_touch_plants_nothing():
    fight = declared(duel(), CONTACT_BOMB).when('Lia use "Last Touch" on Rui pick plant roll 5')
    assert fight.when("Rui dodge roll 14").questions == [("Rui", "counter", "pass")]
    fight.then("Rui conditions none")


def test_a_bomb_goes_off_when_its_bearer_runs():
    fight = declared(duel(), CONTACT_BOMB)
    fight.when('Lia use "Last Touch" on Rui pick plant roll 5', "Lia end", "Rui move 2")
    fight.then("Rui hp 200").when("Rui move 3")
    assert fight.questions == [("Rui", "use")]
    fight.refuses("Rui pass", "stand.ability", "cannot decline")
    fight.when('Rui use "Last Touch" effect-roll 2 6').then("Rui hp 192 conditions none")


DRAIN = """
ability Lia Leech:
  action:
    attack 1d4
    on-hit:
      condition Drained lasting 2 turns
  while Drained:
    when turn-starts:
      self lose 3 hp
      self lose 0.5 est
      source heal 2
"""


def test_a_drain_works_for_as_many_turns_as_it_lasts():
    fight = declared(duel("gm set Lia hp 20"), DRAIN)
    fight.when("Lia use Leech on Rui roll 2 damage 4").then("Rui hp 196")
    fight.when("Lia end").then("Rui hp 193 est 7.5", "Lia hp 22")
    fight.when("Rui end", "Lia end").then("Rui hp 190 est 7 conditions Drained", "Lia hp 24")
    fight.when("Rui end").then("Rui conditions none").when("Lia end").then("Rui hp 190")


def test_a_delayed_turn_is_drained_and_counted_once():
    fight = declared(trio(), DRAIN).when("Lia use Leech on Rui roll 2 damage 4", "Lia end")
    fight.when("Rui delay", "Ana end").then("turn Rui", "Rui hp 193")
    fight.when("Rui end").then("Rui conditions Drained")


SWARM = """
ability Rui Swarm:
  action:
    medium
    targets 3 foes
    attack 1d4 + 1 hits 3
    on-hit:
      lose 1 ene
    self gain damage est
"""


def test_a_swarm_rolls_for_each_target_and_each_defends_alone():
    fight = declared(trio("gm set Rui est 0", "Lia end", "amend character Rui est 0/30"), SWARM)
    fight.refuses("Rui use Swarm on Lia Ana roll 5", "core.dice", "1d20 for attack (Ana)")
    fight.refuses("Rui use Swarm on Lia Ana roll 5 4 3", "core.dice", "2d20")
    fight.refuses("Rui use Swarm on Lia Ana roll 5 4 damage 1 1 1", "stand.ability", "answer")
    # 13 hits ND 12, 12 hits ND 10, and 10 misses Moon's 22.
    fight.when("Rui use Swarm on Lia Ana Moon roll 5 4 2").then_asks("Lia", "block")
    fight.when("Lia dodge roll 11 10 1 damage 4 2").then_asks("Ana", "block")
    fight.when("Ana pass damage 1 2 3").then_asks("Lia", "counter")
    fight.then("Lia hp 22 ene 11 dur 12", "Ana hp 11 ene 4", "Rui est 17 pa 0")


def test_a_later_target_may_answer_first_and_the_earlier_then_passes():
    fight = declared(trio("Lia end", "seed 4"), SWARM).when("Rui use Swarm on Lia Ana roll 5 4")
    fight.when("Ana dodge roll 12 12 12")
    assert [(step.implied, step.command.actor) for step in fight.steps] == [
        (True, "Lia"),
        (False, "Ana"),
    ]
    fight.then("Ana hp 20 ene 5", "Lia ene 11")


def test_a_medium_power_can_be_prepared():
    fight = declared(trio("Lia end"), SWARM).when("Rui move", "Rui prepare Swarm", "Ana end")
    fight.when("Lia end", "Rui use Swarm on Ana roll 1").then("Rui pa 1 prepared none")


GUARD = """
ability Lia Bulwark:
  when ally takes-damage if damage at-least 5:
    pay 1 pa
    redirect to stand
    reduce-damage agi
"""


def test_a_guard_is_asked_and_takes_the_blow_on_their_stand():
    fight = declared(trio("Lia end"), GUARD)
    # Margin 3 is a d8 for each of 2 hits: 8 + 7 + 3 = 18.
    fight.when("Bell attack Ana roll 5 damage 8 7", "Ana pass").then_asks("Lia", "use")
    assert "The damage is 18. Ana is about to take damage." in str(fight.fight.questions[0].prompt)
    fight.when("Lia use Bulwark").then("Ana hp 20", "Lia dur 0 hp 26 pa-committed 1")


def test_going_on_declines_a_guard():
    fight = declared(trio("Lia end"), GUARD).when("Bell attack Ana roll 5 damage 8 7", "Rui end")
    fight.then("Ana hp 2", "Lia dur 12 pa-committed 0")


def test_a_guard_who_cannot_pay_is_not_asked():
    fight = declared(trio("Lia end", "gm set Lia pa-committed 2"), GUARD)
    assert fight.when("Bell attack Ana roll 5 damage 8 7", "Ana pass").questions == []
    fight.refuses("Lia use Bulwark", "stand.ability", "nothing asks about it")


def test_habits_answer_for_a_guard():
    attack = "Bell attack Ana roll 5 damage 1 1", "Ana pass"
    fight = declared(trio("Lia end"), GUARD).when("Lia habit Bulwark always", *attack)
    assert fight.questions == []
    fight.then("Ana hp 20", "Lia dur 9").when("Lia habit Bulwark never", *attack)
    assert fight.questions == []
    fight.then("Ana hp 15", "Lia dur 9")


REWIND = """
ability Lia "Second Take":
  uses 1 per round
  when rolled if not success:
    pay 1 ene
    reroll
  when foe rolled if success:
    pay up-to 3 est
    bonus - 2 times spent
"""


def test_a_miss_can_be_thrown_again_once_a_round():
    fight = declared(duel(), REWIND).when("Lia attack Rui roll 3").then_asks("Lia", "use")
    # 17 against 11 is margin 6: a d10.
    fight.when('Lia use "Second Take" roll 17', "Rui pass damage 10")
    fight.then("Rui hp 190", "Lia ene 11 est 9.5")
    fight.when("Lia attack Rui roll 3").then_asks("Rui", "counter")


def test_a_foes_hit_can_be_bought_down_to_a_miss():
    fight = declared(duel("Lia end"), REWIND).when("Bell attack Lia roll 7 damage 1 1")
    fight.refuses('Lia use "Second Take"', "stand.ability", "spend N")
    fight.refuses('Lia use "Second Take" spend 4', "stand.ability", "1 to 3")
    fight.when('Lia use "Second Take" spend 2').then_asks("Lia", "counter")
    revised = fight.event(ev.HitRevised)
    assert (revised.total, revised.margin, revised.hit) == (11, -1, False)
    fight.then("Lia hp 30 est 8")


def test_a_lower_margin_gives_smaller_dice():
    fight = declared(duel("Lia end"), REWIND).when("Bell attack Lia roll 7")
    fight.when('Lia use "Second Take" spend 1').refuses("Lia pass damage 8 8", "core.dice", "d6")
    fight.when("Lia pass damage 6 6").then("Lia hp 15")


BATTERY = """
ability Rui Battery:
  holds 0 tokens up-to 5
  when wounded:
    place half of damage rounded-down tokens
  when attacks if basic:
    pay any tokens
    bonus spent
    if spent at-least 3:
      deny dodge
"""


def test_wounds_charge_a_battery_that_is_spent_on_a_roll():
    fight = declared(duel(), BATTERY).when("Moon attack Rui hits 1 roll 1 damage 4")
    fight.then("Rui hp 193 counters Battery=3")
    fight.when("Moon attack Rui hits 1 roll 1 damage 6").then("Rui counters Battery=5")
    fight.when("Bell attack Lia using Battery spend 4 roll 1")
    assert fight.event(ev.HitRolled).total == 13
    fight.refuses("Lia dodge roll 20 20", "stand.changed-roll")
    fight.when("Lia pass damage 1 1").then("Lia hp 25", "Rui counters Battery=1")
    fight.refuses("Bell attack Lia using Batery roll 1", "stand.ability", "no Batery")
    fight.refuses("Bell attack Lia spend 1 roll 1", "stand.ability", "cost of your choosing")


BARGAIN = """
ability Lia Bargain:
  action:
    targets 1 foes
    target choose:
      option flesh:
        lose 5 hp
      option time:
        lose 1 pa
        condition Heavy lasting 1 turn
    self gain 1 est
  while Heavy:
    cannot move
    lower agi by 3
"""


def test_the_target_of_a_bargain_chooses_and_the_rest_waits():
    fight = declared(duel("gm set Lia est 5"), BARGAIN).when("Lia use Bargain on Rui")
    assert fight.fight.state().combatants["Lia"]["est"] == 5
    fight.refuses("Lia end", "stand.ability", "`flesh` or `time`")
    fight.when("Rui use Bargain pick time").then("Rui pa-committed 1 agi -2 nd 8", "Lia est 6")
    fight.when("Lia end").then("Rui pa 1").refuses("Rui move", "stand.ability", "cannot move")
    fight.when("Rui end").then("Rui agi 1 conditions none")


GRUDGE = """
ability Rui Grudge:
  when struck if not in-person:
    deal 2
  when missed:
    pay 1 pa
    attack 1d6 bonus 2 deny reaction
  when defeated:
    foes deal 1d8 + 2
"""


def test_a_grudge_burns_the_stand_that_strikes():
    fight = declared(duel(), GRUDGE).when("Moon attack Rui hits 1 roll 1 damage 1")
    fight.then("Lia dur 10 hp 30").when("Lia attack Rui roll 11 damage 1").then("Lia dur 10 hp 30")


def test_a_grudge_answers_a_miss_with_an_attack_of_its_own():
    fight = declared(duel(), GRUDGE).when("Lia attack Rui roll 2").then_asks("Rui", "use")
    fight.when("Rui use Grudge roll 2 damage 5").refuses("Lia dodge roll 20", "stand.changed-roll")
    fight.when("Lia pass").then_asks("Rui", "counter").then("Lia hp 25", "Rui pa-committed 1")


def test_a_grudge_bursts_over_every_foe_when_its_user_falls():
    fight = declared(trio("gm set Rui hp 1"), GRUDGE).when("Lia attack Rui roll 11 damage 3")
    fight.when("Rui use Grudge effect-roll 6").then("Rui status dying", "Lia hp 22", "Ana hp 12")


FOG = """
ability Rui Fog:
  for allies:
    raise nd by 2
  if hp below 100:
    raise hits by 2
    raise attack by 3
  when round-ends:
    foes lose 1d4 hp
"""


def test_a_fog_holds_the_next_round_back_until_its_dice_are_thrown():
    fight = declared(duel(), FOG).when("Lia end", "Rui end").then_asks("Rui", "use")
    assert fight.fight.state().fight["round"] == 1
    fight.when("Rui use Fog effect-roll 3").then("round 2 turn Lia", "Lia hp 27 pa 2")


def test_standing_changes_follow_their_tests_and_are_named():
    ally = "character Bia side villains hp 9 agi 0 est 1 ene 1"
    fight = declared(duel(ally, "Lia end"), FOG).then("Bia nd 12", "Rui nd 11")
    assert "+ 2 Fog" in fight.fight.why("Bia", "nd").text()
    # 1 + 8 + 3 is ND 12, for 4 hits of a d6.
    fight.when("gm set Rui hp 99", "Bell attack Lia roll 1 damage 1 1 1 1").then("Lia hp 23")
    assert "+ 8 attack + 3 Fog = 12" in fight.fight.tell()
    fight.when("gm set Rui hp 0").then("Bia nd 10")


def test_the_answer_about_an_ability_can_say_what_the_damage_did():
    fight = given(
        "system stand",
        "character Lia side heroes hp 30 agi 2 est 10 ene 12 attack +5",
        "character Rui side villains hp 20 agi 1",
        "stand Rui Bell",
        "ability Lia Edge { when deals-damage { optional; bonus 1 } }",
        "initiative Lia 15 Rui 9",
        "Lia attack Bell hit damage-total 6",
        "Rui pass",
    )
    fight.when("Lia pass marks 2").then("Rui hp 18")
