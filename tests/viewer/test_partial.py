"""The page shows what a record does not know, and invents none of it."""

from playwright.sync_api import expect

from tests.support.disputes import DUEL, fight_of
from tests.support.partial import ANA_HURT, HIT_23, MISSED_12, partial_fight
from tests.support.viewer import page_of


def card(tab, who):
    return tab.get_by_role("article", name=who)


def test_an_unknown_number_shows_as_its_bounds(show):
    tab = show(page_of(partial_fight(MISSED_12, HIT_23)), "step=6")
    shield = card(tab, "Ogre").locator(".shield")
    assert card(tab, "Ogre").inner_text().count("?") == 2
    expect(card(tab, "Ogre").locator("[data-field=hp-marked]")).to_contain_text("0/?")
    for shown in ("≥13", "13–23"):
        tab.keyboard.press("ArrowRight")
        expect(shield).to_have_text(shown)
    shield.click()
    expect(tab.locator("#why")).to_contain_text("≥13 → 13–23")
    expect(tab.locator("#health .series")).to_have_count(2)
    assert "NaN" not in tab.locator("main").inner_html()


def test_an_incomplete_value_is_marked_from_its_step_on(show):
    tab = show(page_of(partial_fight(MISSED_12, ANA_HURT, HIT_23)), "step=7")
    marks = card(tab, "Ana").locator("[data-field=hp-marked]")
    expect(marks).not_to_contain_text("incomplete")
    tab.keyboard.press("End")
    expect(marks).to_contain_text("incomplete")
    marks.click()
    expect(tab.locator("#why [data-step='8']")).to_contain_text("does not say how much")


def test_a_stopped_what_if_is_not_called_the_same(show):
    fight = fight_of(DUEL, "Lia move 2", 'Lia act "waves"')
    tab = show(page_of(fight, fight.whatif(drop=[8]).fight), "step=7&compare=2")
    expect(tab.locator("#differ")).to_contain_text("ends sooner")
