"""Remakes the manual's pictures of the viewer and the table: `make screenshot`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from engine import Fight
from engine.viewer.page import page
from tests.support.table import Link, in_a_thread

DOCS = Path(__file__).parent
SAMPLE, STEP = DOCS.parent / "replays/daggerheart-boss.fight", 37
PLAY = """Nico attack "Reed Archer" roll 9 4 damage 3
Iara attack "Toll Ogre" roll 5 10 damage 7
"Toll Ogre" attack Iara roll 14 damage 6
Iara armor
gm pass"""


def _viewer(tab):
    tab.set_content(page([(SAMPLE.name, Fight.open(SAMPLE)._history)]).decode())
    tab.locator("#timeline").fill(str(STEP))
    tab.locator("#timeline").blur()
    tab.screenshot(path=DOCS / "viewer.png")


def _table(tab):
    with TemporaryDirectory() as folder, in_a_thread(Path(folder)) as server:
        opening = {"system": "daggerheart", "title": "The toll road", "starters": ["party", "foes"]}
        fight = Link(server.link).start(**opening)
        fight.send(script=PLAY)
        tab.goto(fight.page)
        for part, name in (("#who", "Nico"), ("#what", "Sling")):
            tab.locator(part).get_by_role("button", name=name).click()
        tab.wait_for_selector(".chance")
        tab.mouse.move(0, 0)
        tab.screenshot(path=DOCS / "table.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # Grey text edges make a much smaller PNG than coloured ones.
            args=["--disable-lcd-text", "--disable-gpu", "--disable-background-networking"],
        )
        for draw in (_viewer, _table):
            draw(browser.new_page(viewport={"width": 1400, "height": 860}))
        browser.close()


if __name__ == "__main__":
    main()
