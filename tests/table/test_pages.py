"""Each thing that people do at the table, in Chromium."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from engine import Fight
from tests.support import ROOT
from tests.support.seats import DUEL, PARTY

expect.set_options(timeout=20_000)
HOSTILE = "</script><img src=x onerror=alert(1)>"
#: The block leaves 24 / 5, rounded down, of which Bell's DUR takes none.
BLOCKED = f"{DUEL}\nMoon attack Rui roll 9 damage 3 7 2 9\nRui block roll 19"


def tap(tab, name, within="body"):
    tab.locator(within).get_by_role("button", name=name).first.click()


def roll(tab, *faces):
    for face in faces:
        tab.click(f"#face-{face}")


def at_step(tab, step):
    expect(tab.locator("#step")).to_have_value(str(step))


def value(tab, who, field, within="#board"):
    return tab.locator(within).get_by_role("article", name=who).locator(f"[data-field={field}]")


def test_from_nothing_to_an_attack_in_three_taps_and_its_dice(gm, visit, folder):
    tab = visit(gm.url)
    tap(tab, "Play with an invented cast", "[aria-label^=Daggerheart]")
    tap(tab, "Nico", "#who")
    tap(tab, "Attack · Sling")
    # With +2 against 13, 2d12 miss on 10 or less: 45 of 144 falls, less 5 matching ones.
    tap(tab, "Toll Ogre 72.2%")
    roll(tab, 9, 4)
    expect(tab.locator("#keypad")).to_contain_text("1d6")
    roll(tab, 5)
    expect(value(tab, "Toll Ogre", "hp-marked")).to_contain_text("2 marked")
    script = Fight.open(folder / "a-trial-fight.fightlog").script()
    assert script.endswith('Nico attack "Toll Ogre" roll 9 4 damage 5\n')


def test_a_total_an_outcome_and_a_roll_by_the_app(gm, visit):
    party = gm.start(PARTY)
    tab = visit(party.seat("Ana").url, phone=True)
    for step in (7, 8):
        tap(tab, "Attack · Bow")
        tap(tab, "Ogre", "#whom")
        tab.click("#mode-total")
        for name in ("digit-1", "digit-5"):
            tab.click(f"#{name}")
        tap(tab, "hope", "#keypad")
        expect(tab.locator("#keypad")).to_contain_text("1d8")
        if step == 7:
            tab.click("#mode-outcome")
            tap(tab, "major")
            tap(tab, "Enter")
        else:
            tab.click("#roll")
        at_step(tab, step)
    lines = gm.call("GET", f"{party.path}/export?to=fight").text.splitlines()
    assert lines[-2] == "Ana attack Ogre total 15 hope major"
    assert re.fullmatch(r"Ana attack Ogre total 15 hope damage [1-8]", lines[-1])


def test_a_sheet_with_blanks_is_played_by_outcomes(gm, visit):
    tab = visit(gm.start(PARTY).page)
    tap(tab, "Set up")
    tap(tab, "Adversary", "dialog")
    tab.get_by_label("Name", exact=True).fill("Pale Shade")
    tap(tab, "Add", "dialog form")
    expect(tab.locator("dialog .good")).to_contain_text("Pale Shade")
    tab.keyboard.press("Escape")
    for name, part in (("Ana", "#who"), ("Attack · Bow", "#what"), ("Pale Shade", "#whom")):
        tap(tab, name, part)
    tab.locator("#keypad").get_by_label("roll").fill("9 4")
    tap(tab, "miss", "#keypad")
    tap(tab, "Enter", "#keypad")
    expect(value(tab, "Pale Shade", "difficulty")).to_have_text("≥16")


def test_a_double_tap_counts_once(gm, visit):
    duel = gm.start(f"{DUEL}\nMoon attack Rui roll 9 damage 3 7 2 9")
    tab = visit(duel.seat("Rui").url, phone=True)
    tab.get_by_role("button", name="Block").dblclick()
    tab.locator("#face-19").dblclick()
    at_step(tab, 9)
    assert (duel.send(request="state")["step"], duel.field("Rui", "hp")) == (9, 20)


@pytest.mark.parametrize("delay", [0, 400], ids=["a quick tap", "held through the redraw"])
def test_a_bonus_typed_just_before_the_tap_is_in_the_line(gm, visit, delay):
    tab = visit(gm.start(DUEL).page)
    tap(tab, "Attack · Moon")
    tab.click("#judged summary")
    tab.get_by_label("bonus").fill("-3")
    tab.locator("#whom").get_by_role("button", name="Rui").first.click(delay=delay)
    expect(tab.locator("#keypad code")).to_have_text("Moon attack Rui bonus -3")


def test_a_tap_is_not_lost_when_a_later_pad_overtakes_its_own(gm, visit):
    tab, held = visit(gm.start(DUEL).page), []
    tap(tab, "Attack · Moon")
    tab.click("#judged summary")
    tab.route(re.compile("/pad"), lambda route: held.append(route))
    tab.get_by_label("bonus").fill("-3")
    tap(tab, "Rui", "#whom")
    while len(held) < 2:
        tab.wait_for_timeout(50)
    tab.unroute_all(behavior="ignoreErrors")
    expect(tab.locator("#keypad code")).to_have_text("Moon attack Rui bonus -3")


def test_the_gm_waives_adjusts_notes_drags_and_undoes(gm, visit):
    party = gm.start(f"{PARTY}\nplace Bo 0 0\nplace Ogre 14 0\nplace Ana 3 3")
    tab = visit(party.page)
    tap(tab, "Bo", "#who")
    tap(tab, "Attack · Club")
    tab.get_by_text("Other targets").click()
    tap(tab, "Ogre", ".barred")
    tab.get_by_label("say why").fill("a great leap")
    tap(tab, "Allow it")
    roll(tab, 2, 1)
    expect(tab.locator("#story .current")).to_contain_text("a great leap")
    value(tab, "Ana", "hope").click()
    tab.click("#adjust")
    tab.get_by_label("value").fill("1")
    tab.keyboard.press("Enter")
    at_step(tab, 11)
    tab.keyboard.press("Escape")
    piece, floor = (tab.locator(each).first.bounding_box() for each in (".piece", ".floor"))
    x, y, square = (
        piece["x"] + piece["width"] / 2,
        piece["y"] + piece["height"] / 2,
        floor["width"] / 21,
    )
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x + 2 * square, y - square, steps=2)
    tab.mouse.up()
    at_step(tab, 12)
    tap(tab, "Note", "#toolbar")
    tab.keyboard.type("rain, then wind\n")
    expect(tab.locator("#story .current")).to_contain_text("rain, then wind")
    tab.click("#undo")
    at_step(tab, 12)
    assert [party.field("Ana", name) for name in ("hope", "x", "y")] == [1, 5, 2]


def test_the_keyboard_alone_plays_an_attack_and_types_a_line(gm, visit):
    tab = visit(gm.start(DUEL).page)
    tab.get_by_role("button", name="Attack · Moon").focus()
    tab.keyboard.press("Enter")
    expect(tab.locator("#target-0")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#face-1")).to_be_focused()
    tab.locator("#line-box").fill("9")
    tab.keyboard.press("Enter")
    expect(tab.locator("#line-box")).to_have_value("")
    tab.keyboard.type("Rui do")
    expect(tab.locator(".words button")).to_have_text(["dodge"])
    tab.keyboard.press("Tab")
    expect(tab.locator("#line-box")).to_have_value("Rui dodge ")


def test_an_ability_is_checked_as_it_is_typed_and_a_ruling_is_chosen(gm, visit):
    party = gm.start(PARTY)
    tab = visit(party.page)
    tap(tab, "Set up")
    tap(tab, "Ability", "dialog")
    tab.get_by_label("Name", exact=True).fill("Grit")
    tab.get_by_label("What it does").fill("when would-mark:\n  pay 2 hpoe")
    expect(tab.locator(".verdict-box")).to_contain_text('line 2"hpoe" does not fit here.')
    tab.get_by_label("What it does").fill("when would-mark:\n  pay 2 hope\n  lower severity")
    expect(tab.locator(".verdict-box")).to_contain_text("It reads as:")
    at_step(tab, 6)
    tap(tab, "Add to the fight")
    expect(tab.locator(".feature")).to_have_text("Grit")
    tap(tab, "Rulings", "dialog")
    tab.get_by_label("massive damage").select_option("on")
    at_step(tab, 8)
    assert gm.call("GET", f"{party.path}/export?to=fight").text.endswith("massive-damage on\n")


def test_dropped_spreadsheets_start_one_fight_with_their_lines_to_look_over(gm, visit, tmp_path):
    sheet = tmp_path / "grupo.csv"
    sheet.write_text("Nome;Nível;Evasão;PV;Estresse\nJoão;1;11;6;6\n", encoding="cp1252")
    tab = visit(gm.url)
    foes = ROOT / "tests/imports/files/marsh.csv"
    tab.locator("input[type=file]").set_input_files([sheet, foes])
    tap(tab, "Add to the fight")
    expect(value(tab, "Bog Heron", "difficulty")).to_have_text("13")
    expect(value(tab, "João", "evasion")).to_have_text("11")


def test_scrubbing_moves_no_other_screen_and_is_not_pulled_along(gm, visit):
    duel = gm.start(BLOCKED)
    mine, theirs = visit(duel.page), visit(duel.seat("Lia").url)
    mine.locator("#step").fill("7")
    mine.keyboard.press("Enter")
    expect(value(mine, "Rui", "hp")).to_contain_text("24/24")
    at_step(theirs, 9)
    duel.send("Lia move 1")
    at_step(theirs, 10)
    expect(mine.locator("#of-last")).to_have_text("of 10")
    at_step(mine, 7)
    tap(mine, "Back to now")
    mine.reload()
    duel.send('note "on"')
    at_step(mine, 11)


def test_a_die_is_changed_and_its_line_dropped_or_adopted(gm, visit):
    duel = gm.start(BLOCKED)
    tab, lia = visit(duel.page), visit(duel.seat("Rui").url)
    for choice in ("#drop", "#adopt"):
        tab.click("#ask")
        expect(tab.locator("#why .readings")).to_contain_text("HP 20 → 19")
        tab.click("#what-if")
        tab.locator("dialog").get_by_label("d20").fill("2")
        tap(tab, "See both ends", "dialog")
        expect(value(tab, "Rui", "hp", ".half.a")).to_contain_text("20/24")
        expect(value(tab, "Rui", "hp", ".half.b")).to_contain_text("0/24")
        expect(value(lia, "Rui", "hp")).to_contain_text("20/24")
        tab.click(choice)
    expect(value(lia, "Rui", "status")).to_have_text("dying")
    tab.click("#branches")
    expect(tab.locator(".tree ul .branch")).to_contain_text("Rui block roll 2")
    tap(tab, "Play on from its end")
    expect(value(lia, "Rui", "hp")).to_contain_text("20/24")


def test_danger_sharing_and_joining(gm, visit):
    tab = visit(gm.start(DUEL).page)
    tab.click("#danger")
    tab.get_by_label("Runs").select_option("50")
    tap(tab, "Simulate")
    expect(tab.get_by_role("group", name="Who wins").locator(".estimate")).to_have_count(2)
    tab.keyboard.press("Escape")
    tab.click("#share")
    with tab.expect_download() as got:
        tap(tab, "The players' recap")
    assert (got.value.suggested_filename, "Lia" in got.value.path().read_text("utf-8")) == (
        "fight.md",
        True,
    )
    tab.keyboard.press("Escape")
    tab.click("#join")
    tap(tab, "Rui", "dialog")
    expect(tab.get_by_role("img", name="The QR code of Rui")).to_be_visible()
    phone = visit(tab.get_by_label("Link", exact=True).input_value(), phone=True)
    expect(phone.locator(".card:visible h3")).to_have_text(["Rui"])
    tap(tab, "Revoke")
    expect(phone.locator("#offline")).to_contain_text("This link opens nothing.")


def test_a_screen_that_slept_catches_up(gm, visit):
    duel = gm.start(DUEL)
    tab = visit(duel.seat("Lia").url, phone=True)
    at_step(tab, 7)
    sleep = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    tab.evaluate(sleep, True)
    duel.send("Lia move 1")
    tab.evaluate(sleep, False)
    at_step(tab, 8)


def test_it_follows_the_browsers_language_and_remembers_a_switch(gm, visit):
    tab = visit(gm.start(DUEL).page, locale="pt-BR")
    expect(tab.locator("#what .deed").first).to_have_text("Ataca")
    tab.click("#language")
    tab.click("#theme")
    expect(tab.locator("#what .deed").first).to_have_text("Attack")
    tab.get_by_role("link", name="Fights").click()
    expect(tab.get_by_role("heading", name="Start a fight")).to_be_visible()
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")


def test_a_hostile_name_is_only_a_name(gm, visit):
    party = gm.start(PARTY.replace("Ana", f'"{HOSTILE}"') + f'\ntitle "{HOSTILE}"')
    expect(visit(gm.url).locator(".fight h3")).to_have_text(HOSTILE)
    tab = visit(party.seat(HOSTILE).url)
    tap(tab, "Attack · Bow")
    tap(tab, "Ogre", "#whom")
    for part in ("#awaited", "#keypad code", "#caption", "#title"):
        expect(tab.locator(part)).to_contain_text(HOSTILE)
    expect(tab.locator("img")).to_have_count(0)


_UNFIT = """() => [...document.querySelectorAll("button, a, input, select, summary, textarea")]
    .filter((each) => each.checkVisibility() && !each.closest("[aria-hidden]"))
    .filter((each) => {
        const target = each.type === "checkbox" ? each.closest("label") : each;
        const { width, height } = target.getBoundingClientRect();
        const name = each.ariaLabel || each.textContent.trim() || each.labels?.[0]?.textContent;
        return Math.min(width, height) < 43.5 || !name;
    }).map((each) => each.outerHTML.slice(0, 120))
    .concat(document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [])"""


@pytest.mark.parametrize("sample", ["stand-powers", "daggerheart-features"])
def test_on_a_phone_every_control_has_a_name_and_44_px(gm, visit, sample):
    fight = Fight.open(ROOT / f"replays/{sample}.fight")
    fight.rewind(
        next(b.number for a, b in pairwise(fight.steps) if hasattr(b.command, "actor")) - 1
    )
    tab = visit(gm.start(fight.script()).page, phone=True)
    tab.wait_for_selector("#actor-0")
    found = tab.evaluate(_UNFIT)
    for opener in ("open-set-up", "join", "danger", "share", "branches"):
        tab.click(f"#{opener}")
        expect(tab.locator("dialog [aria-busy]")).to_have_count(0)
        found += tab.evaluate(_UNFIT)
        tab.keyboard.press("Escape")
    for part in ("#tab-board", "#tab-story", "#ask"):
        tab.click(part)
        found += tab.evaluate(_UNFIT)
    tab.goto(gm.url)
    tab.wait_for_selector(".fight")
    assert found + tab.evaluate(_UNFIT) == []
