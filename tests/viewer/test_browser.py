"""The page in Chromium."""

import re

import pytest
from attrs import evolve
from playwright.sync_api import expect

from engine import Fight
from engine.kernel.messages import ENGLISH, msg
from engine.kernel.rulebook import Field
from engine.viewer.page import page
from tests.support import ROOT
from tests.support.random_play import SYSTEMS, play
from tests.support.viewer import chances_of, page_of

# Lia's 18 hits at margin 7: four d10 for 21, and 3 Power. The block leaves 24 / 5, rounded down.
STAND = """system stand
character Lia side heroes hp 30 agi 2 est 10 ene 12
stand Lia "Paper Moon" power B speed C +2 dur 12 attack +9
character Rui side villains hp 24 agi 1 est 8 ene 10
stand Rui "Iron Bell" power B speed D +1 dur 3 attack +8
initiative Lia 15 Rui 9
"Paper Moon" attack Rui roll 9 damage 3 7 2 9
Rui block roll 19
"Paper Moon" attack Rui hits 3 roll 20
Rui pass
"""
# 4 + 9 + 2 hits with Fear; 3 + 5 + 1 is Major. Then 8 + 8 is a critical of 16 + 2 + 1, Severe.
DAGGERHEART = """system daggerheart
pc Ana level 2 evasion 10 hp 6 stress 6 hope 2 armor 3 thresholds 7/14 proficiency 2 agility +2
weapon Ana Sabre trait agility range melee dice d8+1 physical
adversary Ogre difficulty 13 thresholds 8/15 hp 5 stress 3 attack +1 range melee dice 2d10+2
place Ana 0 0
place Ogre 4 1
gm set fear 0
Ana attack Ogre to 3 1 roll 4 9 damage 3 5
gm condition Ana restrained
gm pass
Ana attack Ogre roll 8 8 damage 1 1
"""
# Each failure with Fear takes 3 from a consequence countdown. At 0 the Ogre calls two Mites.
FEATURES = """system daggerheart
pc Ana level 2 evasion 10 hp 6 stress 6 stress-marked 2
feature Ana Breathe uses 2 then self clear stress 1
adversary Ogre difficulty 13 thresholds 8/15 hp 5 stress 3 attack +1 range melee dice 1d6 slow
adversary Mite difficulty 9 thresholds none hp 1 stress 1 attack 0 range melee dice 2 reserve
environment Bog difficulty 11
countdown Flood 6 on consequence
countdown Dawn 4 idle
feature Ogre Call when countdown Flood then summon Mite 2
Ana use Breathe
Ana try agility difficulty 12 roll 1 2
gm pass
Ana try agility difficulty 12 roll 1 2
"""
NAMES = ("Maren", "Marta", "Mara", "Bo", "Bram", "Brim")
HOSTILE = "</script><img src=x onerror=alert(1)>"


def value(tab, who, field, within="#board"):
    return tab.locator(within).get_by_role("article", name=who).locator(f"[data-field={field}]")


def at_step(tab, step):
    expect(tab.locator("#step")).to_have_value(str(step))
    expect(tab).to_have_url(re.compile(rf"#step={step}\b"))


def test_stand_cards_show_the_step_and_what_it_changed(show):
    tab = show(page_of(STAND), "step=8")
    expect(value(tab, "Rui", "hp")).to_have_text("HP−420/24")
    expect(value(tab, "Lia", "ene")).to_have_text("ENE10/12")
    expect(value(tab, "Rui", "pa-committed")).to_have_text("PA committed 1")
    expect(tab.locator(".place.current")).to_contain_text("Lia")
    expect(tab.locator("#story .current .die text")).to_have_text(["19", "3", "7", "2", "9"])
    expect(tab.locator(".map")).to_have_count(0)


def test_daggerheart_has_boxes_spotlight_fear_and_a_map(show):
    tab = show(page_of(DAGGERHEART), "step=9")
    expect(value(tab, "Ogre", "hp-marked").locator("i")).to_have_count(5)
    expect(value(tab, "Ogre", "hp-marked").locator("i.on")).to_have_count(2)
    expect(value(tab, "Ana", "hope").locator("i.on")).to_have_count(2)
    expect(value(tab, "Ana", "conditions")).to_have_text("restrained")
    expect(tab.locator("[data-field=fear] i.on")).to_have_count(1)
    expect(tab.locator(".holders .current")).to_have_text("GM")
    expect(tab.locator(".piece title")).to_have_text(["Ana (3, 1)", "Ogre (4, 1)"])


def test_countdowns_features_and_reserves_are_on_the_board(show):
    tab = show(page_of(FEATURES), "step=11")
    expect(tab.locator(".countdown")).to_have_text(["Flood−33/6", "Dawn4/4not started"])
    expect(tab.locator(".feature")).to_have_text(["Breathe 1/2", "Slow", "Call"])
    expect(tab.locator(".offstage .who")).to_contain_text(["Bog11", "Mite9"])
    expect(tab.locator(".feature.used")).to_have_count(0)
    tab.keyboard.press("End")
    expect(tab.locator(".feature.used")).to_have_text(["Call"])
    expect(tab.locator(".card h3")).to_have_text(["Ana", "Ogre", "Mite 1", "Mite 2", "Bog", "Mite"])
    tab.locator(".countdown").first.click()
    expect(tab.locator("#why .move")).to_have_text(["It starts at 6/6.", "6/6 → 3/6", "3/6 → 0/6"])
    tab.locator(".feature.used").click()
    expect(tab.locator("#why .about")).to_contain_text("summon Mite 2")
    expect(tab.locator("#why .entry")).to_have_attribute("data-step", "13")


def test_players_see_only_their_own_features(show):
    tab = show(page_of(FEATURES, player=True), "step=13")
    expect(tab.locator(".feature")).to_have_text(["Breathe 1/2"])
    expect(tab.locator(".countdown, .offstage")).to_have_count(0)


def test_hope_and_fear_differ_by_name_and_shape(show):
    story = show(page_of(DAGGERHEART), "step=8").locator("#story .current")
    hope, fear = (story.get_by_role("img", name=name) for name in ("Hope d12: 4", "Fear d12: 9"))
    assert hope.locator("polygon").get_attribute("transform") is None
    assert fear.locator("polygon").get_attribute("transform").startswith("rotate(180")


@pytest.mark.parametrize(("script", "critical", "fall"), [(STAND, 9, 10), (DAGGERHEART, 11, 11)])
def test_the_chart_has_everyone_and_marks_criticals_and_falls(show, script, critical, fall):
    plot = show(page_of(script)).locator("#health .plot")
    expect(plot.locator(".series")).to_have_count(2)
    expect(plot.locator(".critical")).to_have_attribute("data-step", str(critical))
    expect(plot.locator(".fall")).to_have_attribute("data-step", str(fall))


def test_the_keyboard_the_timeline_and_the_fragment_move_together(show):
    tab = show(page_of(STAND))
    at_step(tab, 5)
    keys = {"ArrowRight": 6, "End": 10, "ArrowLeft": 9, "Home": 1, "PageDown": 10, "PageUp": 1}
    for key, step in keys.items():
        tab.keyboard.press(key)
        at_step(tab, step)
    tab.locator("#timeline").fill("7")
    tab.keyboard.press("ArrowRight")
    at_step(tab, 8)
    tab.reload()
    at_step(tab, 8)
    for fragment, step in {"#3": 3, "#step=999": 10, "#step=x&line=7&compare=1&lang=fr": 5}.items():
        tab.evaluate("hash => { location.hash = hash }", fragment)
        at_step(tab, step)


def test_it_plays_to_the_end_and_pauses(show):
    tab = show(page_of(STAND), "step=6")
    tab.clock.install()
    tab.clock.pause_at("2100-01-01")
    tab.keyboard.press(" ")
    tab.keyboard.press(" ")
    tab.clock.run_for(60_000)
    at_step(tab, 7)
    tab.locator("#play").click()
    tab.clock.run_for(60_000)
    at_step(tab, 10)
    expect(tab.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_value_opens_its_ledger_and_a_die_its_step(show):
    tab = show(page_of(STAND), "step=9")
    value(tab, "Rui", "hp").click()
    why = tab.locator("#why")
    expect(why.locator("h2")).to_have_text("Rui · HP is 20 after step 9.")
    expect(why.locator(".move b")).to_have_text(["It starts at 24.", "24 → 20"])
    expect(why).to_contain_text("24 becomes 4")
    tab.keyboard.press("Escape")
    expect(value(tab, "Rui", "hp")).to_be_focused()
    tab.locator("#story [data-step='8'] .die").first.click()
    at_step(tab, 8)
    expect(why.locator("code")).to_have_text("Rui block roll 19")
    expect(why.locator(".dice")).to_contain_text("d20 19 from the table")
    expect(why.locator(".numbers")).to_contain_text("The margin is 18 - 11 = 7.")
    expect(why.locator(".rules")).to_contain_text("stand.block")
    expect(why.locator(".readings")).to_contain_text("HP 20 → 19")
    tab.locator("#story [data-step='7'] .number").first.click()
    expect(why.locator("h2")).to_have_text("Step 7 · line 7")
    # With +9 against ND 11, only a 1 misses.
    expect(why.locator(".likelihood")).to_contain_text("95")


_EVERY_VALUE = """() => {
    const seen = [];
    const timeline = document.getElementById("timeline");
    for (let step = 1; step <= timeline.max; step++) {
        timeline.value = step;
        timeline.dispatchEvent(new Event("input"));
        seen.push([...document.querySelectorAll("#board .value:not(.feature, .countdown)")]
            .filter((value) => !value.closest(".offstage")).map((value) =>
            [value.closest(".card")?.ariaLabel, value.dataset.field, value.title]));
    }
    return seen;
}"""


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_value_at_every_step_is_the_engines(show, system):
    fight = play(system, 2).fight
    seen = show(page_of(fight)).evaluate(_EVERY_VALUE)
    assert len(seen) == len(fight.steps)
    assert len(seen[-1]) > 10
    for step, values in enumerate(seen, 1):
        state = fight.state(step)
        for who, field, title in values:
            true = (state.combatants[who] if who else state.fight)[field.replace("-", "_")]
            true = ", ".join(true) if isinstance(true, tuple) else true
            shown = title.partition(": ")[2].partition("/")[0]
            assert shown == ("–" if true in (None, "") else str(true)), (step, who, field)


def test_a_ledger_has_the_entries_of_why(show):
    fight = Fight.open(ROOT / "replays/daggerheart-boss.fight")
    tab = show(page_of(fight), "step=999")
    tab.locator("[data-field=fear]").click()
    moves = [f"{e.change.before} → {e.change.after}" for e in fight.why(None, "fear").entries]
    assert len(moves) > 5
    expect(tab.locator("#why .move b")).to_have_text(moves)


def test_language_and_theme_switch(show):
    tab = show(page_of(STAND), "step=9", color_scheme="dark")
    tab.keyboard.press("l")
    expect(tab.locator("#timeline")).to_have_attribute("aria-valuetext", "Passo 9 de 10")
    expect(tab.locator("#story")).to_contain_text("Rui bloqueia")
    expect(value(tab, "Lia", "ene")).to_contain_text("8,5")
    expect(tab).to_have_url(re.compile("lang=pt"))
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")
    tab.locator("#theme").click()
    expect(tab.locator("html")).to_have_css("color-scheme", "light")


def test_branches_are_switched_and_compared(show):
    fight = Fight.parse(STAND)
    fight.rewind(7)
    fight.submit("Rui pass")
    tab = show(page_of(fight), "step=8")
    expect(value(tab, "Rui", "status")).to_have_text("dying")
    tab.locator("#line").select_option(label="Branch main")
    expect(value(tab, "Rui", "hp")).to_contain_text("20/24")
    tab.locator("#compare").select_option(label="Branch 2")
    tab.reload()
    expect(tab.locator("#parting")).to_have_text("The first difference is at step 8.")
    expect(value(tab, "Rui", "hp", ".half.b")).to_contain_text("0/24")
    expect(value(tab, "Rui", "hp", ".half.a")).to_have_class(re.compile("differs"))
    expect(value(tab, "Lia", "hp", ".half.a")).not_to_have_class(re.compile("differs"))
    value(tab, "Rui", "hp", ".half.b").click()
    expect(tab.locator("#why .move b").last).to_have_text("24 → 0")


def test_a_what_if_with_another_step_is_compared_action_by_action(show):
    other = STAND.replace("initiative", 'note "rain"\ninitiative')
    tab = show(page_of(STAND, other), "step=8&compare=2")
    expect(tab.locator(".which small")).to_have_text(["Step 8 of 10", "Step 9 of 11"])
    expect(tab.locator(".verdict")).to_contain_text("No step of play differs.")
    expect(tab.locator("#differ")).to_have_text("Every value is the same.")
    tab.keyboard.press("x")
    at_step(tab, 9)


def test_chances_are_a_second_chart(show):
    chances = chances_of(6, [100, 110, 63, 199, 200])
    tab = show(page_of(STAND, chances=[chances]), "step=8")
    expect(tab.locator("#chances .area")).to_have_count(2)
    # Wilson's interval for 63 of 200 is 25.5% to 38.2%.
    expect(tab.locator("#chances .key")).to_have_text(["heroes32% (25–39)", "villains68% (61–75)"])
    expect(tab.locator(".method")).to_contain_text("200 runs from each step, with the policy bold")
    expect(tab.locator("#chances .turning")).to_have_attribute("data-step", "9")
    tab.get_by_text("Turning point: step 9, heroes 32% → >99%.").click()
    at_step(tab, 9)
    expect(show(page_of(STAND)).locator("figure")).to_have_count(1)


@pytest.mark.parametrize(("script", "who"), [(STAND, "Rui"), (DAGGERHEART, "Ogre")])
@pytest.mark.parametrize("name", [HOSTILE, "__proto__", "$& {step} (<!--"])
def test_a_hostile_name_is_only_a_name(show, script, who, name):
    script = script.replace(who, f'"{name}"').replace("villains", f'"{name}!"')
    script += f'title "{name}"\nnote "{name}"\n'
    if who == "Ogre":
        script += f'countdown "{name}" 3\nfeature Ana "{name}" stress 1'
    else:
        script += f'skill Lia "{name}" common'
    tab = show(page_of(script, script), "step=999")
    tab.locator(".card").last.locator(".gauge").first.click()
    expect(tab.locator(".card h3").last).to_have_text(name)
    expect(tab.locator("#why h2")).to_contain_text(name)
    expect(tab.locator("#story .note")).to_have_text(name)
    expect(tab.locator(".feature")).to_have_text(name)
    expect(tab.locator(".countdown bdi")).to_have_text([name] * (who == "Ogre"))
    expect(tab).to_have_title(name)
    expect(tab.locator("img")).to_have_count(0)
    expect(tab.locator("script")).to_have_count(2)


def test_fields_that_the_page_does_not_know_are_shown(show):
    history = Fight.parse(DAGGERHEART)._history
    known = history.game
    history.game = evolve(
        known,
        fight_fields={**known.fight_fields, "tide": Field("tide", msg("tide"), "list")},
        combatant_fields={**known.combatant_fields, "luck": Field("luck", msg("luck"))},
        describe_fight=lambda s: {**known.describe_fight(s), "tide": (("high", s.fear),)},
        describe_combatant=lambda s, who: {**known.describe_combatant(s, who), "luck": s.fear + 6},
    )
    tab = show(page([("f", history)]).decode(), "step=7")
    expect(tab.locator("[data-field=tide]")).to_contain_text("high")
    expect(value(tab, "Ana", "luck")).to_contain_text("luck")


@pytest.mark.parametrize("sample", ["stand-brawl", "daggerheart-grid"])
@pytest.mark.parametrize("player", [False, True])
def test_a_phone_has_nothing_to_scroll_sideways(show, sample, player):
    fight = Fight.open(ROOT / f"replays/{sample}.fight")
    tab = show(page_of(fight, fight, player=player), "step=35", width=360)
    overflow = """() => ["html", "#table", "#story", "footer"].filter((part) =>
        document.querySelector(part).scrollWidth > document.querySelector(part).clientWidth)"""
    expect(tab.locator("#now .step")).to_be_in_viewport()
    assert tab.evaluate(overflow) == []
    tab.locator("#compare").select_option(index=1)
    assert tab.evaluate(overflow) == []
    tab.locator("#tab-story").click()
    expect(tab.locator("#story .current")).to_be_in_viewport()
    assert tab.evaluate(overflow) == []


def test_a_fight_of_one_step_opens(show):
    tab = show(page_of("system stand"))
    tab.keyboard.press(" ")
    tab.keyboard.press("w")
    at_step(tab, 1)
    expect(tab.locator("#board")).to_have_text("Nobody has joined yet.")


def test_there_are_two_ways_back_from_a_ledgers_step(show):
    tab = show(page_of(STAND), "step=10")
    value(tab, "Rui", "hp").click()
    for back in (tab.go_back, tab.locator("#back").click):
        tab.locator("#why .entry[data-step='8'] .link").click()
        at_step(tab, 8)
        back()
        at_step(tab, 10)
        expect(tab.locator("#why h2")).to_have_text(re.compile("Rui · HP is .* after step 10"))


def test_the_end_of_a_longer_what_if_is_reached_and_its_sentences_are_marked(show):
    longer = STAND.replace("block roll 19", "block roll 18")
    tab = show(page_of(STAND, f'{longer}note "one"\nnote "two"'), "step=8&compare=2")
    expect(tab.locator(".half.b .line.differs")).to_have_text([re.compile("Rui blocks")])
    assert tab.locator(".half.b .step").evaluate("e => e.scrollHeight <= e.clientHeight")
    tab.keyboard.press("End")
    tab.reload()
    expect(tab.locator(".which small")).to_have_text(["Step 10 of 10", "Step 12 of 12"])
    expect(tab.locator(".half.a .step")).to_have_text("This line of play has no such step.")


def crowd():
    party = [f"pc {name} level 1 evasion 9 hp 6 stress 6" for name in NAMES]
    foe = "difficulty 9 thresholds 4/8 hp 4 stress 2 attack 1 range far dice d6"
    rats = [f'adversary "Mud Rat {n}" {foe}' for n in range(1, 16)]
    places = [f"place {name} {n} 0" for n, name in enumerate(NAMES)]
    blow = 'Bo attack "Mud Rat 15" unarmed strength roll 9 4 damage 4'
    return "\n".join(["system daggerheart", *party, *rats, *places, blow])


@pytest.mark.parametrize("width", [1280, 390])
def test_in_a_crowd_the_board_follows_the_action_and_the_chart_has_sides(show, width):
    tab = show(page_of(crowd()), width=width)
    tab.keyboard.press("End")
    wound = value(tab, "Mud Rat 15", "hp-marked")
    expect(wound).to_be_in_viewport()
    expect(wound.locator(".delta")).to_have_text("2 marked")
    expect(tab.locator("#health .series")).to_have_count(2)
    assert len(set(tab.locator(".piece text").all_text_contents())) == len(NAMES)
    wound.click()
    expect(tab.locator("#health .series")).to_have_count(3)


def test_a_card_with_many_abilities_opens_to_show_them(show):
    cards = "".join(f"ability Ana Card{n}:\n  raise evasion by 1\n" for n in range(8))
    tab = show(page_of(f"{DAGGERHEART}{cards}feature Ana Breath uses 1 per rest"))
    tab.keyboard.press("End")
    expect(tab.locator(".card[aria-label=Ana] .feature")).to_have_text(["Breath 1/1", "+8"])
    tab.get_by_text("+8", exact=True).click()
    expect(tab.get_by_role("button", name="Card7", exact=True)).to_be_visible()


def test_a_step_is_typed_and_a_phone_shows_all_of_it(show):
    tab = show(page_of(DAGGERHEART), width=390)
    tab.locator("#step").fill("8")
    tab.keyboard.press("Enter")
    at_step(tab, 8)
    expect(tab.locator("#now .line").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("script", "side"), [(STAND, "heroes"), (DAGGERHEART, "The party")])
def test_the_story_says_who_won_once_and_end_reaches_it_past_a_hidden_note(show, script, side):
    padded = script.replace("\n", '\nnote "long"' * 3 + "\n", 1).replace(
        "\n", "\n" + 'title "Long"\n' * 30, 1
    )
    tab = show(page_of(f'{padded}note "the end"', player=True), "step=1")
    tab.keyboard.press("End")
    expect(tab.locator("#story").get_by_text(f"Winner: {side}.")).to_be_in_viewport()


def test_it_starts_in_the_browsers_language_unless_one_was_chosen(show):
    for more, code in (({}, "pt"), ({"language": ENGLISH}, "en")):
        tab = show(page_of(STAND, **more), locale="pt-BR")
        expect(tab.locator("html")).to_have_attribute("lang", code)


def test_a_long_story_is_drawn_around_the_step(show):
    tab = show(page_of(STAND + 'note "on"\n' * 400), "step=9")
    expect(tab.locator("#story [data-step='400']")).to_have_count(0)
    tab.keyboard.press("End")
    expect(tab.locator("#story .current")).to_have_attribute("data-step", "410")
