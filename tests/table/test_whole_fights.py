"""A GM and two phones tap their way through a fight, and the server is killed in the middle."""

import shutil
import time
from random import Random

import pytest

from engine import Fight
from tests.support import ROOT, refight
from tests.support.table import Process

CASTS = {
    "stand": """system stand
character Lia side heroes hp 40 agi 3 est 30 ene 30
stand Lia Moon power B speed D +1 dur 9 attack +9
character Caio side heroes hp 40 agi 2 est 30 ene 30
stand Caio Tide power B speed D +1 dur 9 attack +9
character Rui side villains hp 30 agi 9 est 30 ene 30 attack +9""",
    "daggerheart": """system daggerheart
pc Lia level 1 evasion 5 hp 9 stress 6 armor 3 thresholds 9/19 agility +2
weapon Lia Bow trait agility range far dice d8+3
pc Caio level 1 evasion 5 hp 9 stress 6 armor 3 thresholds 9/19 strength +2
weapon Caio Club trait strength range melee dice d10+3
adversary Rui difficulty 9 thresholds 5/12 hp 7 stress 3 attack +1 range melee dice 1d6""",
    "skirmish": """system skirmish
fighter Lia side heroes hp 30 armor 5 attack +4 weapon 1d8+2 luck 2
fighter Rui side villains hp 20 armor 8 attack +3 weapon 1d4
fighter Caio side heroes hp 30 armor 5 attack +2 weapon 1d6+1 luck 2""",
}
_LOOK = """() => {
    const one = (selector) => document.querySelector(selector);
    const all = (part) => [...document.querySelectorAll(part)].map((e) => [e.id, e.textContent]);
    return one("#offline, .deaf, #pad[aria-busy]") || !one("#step") ? null : {
        step: Number(one("#step").value), head: one("#pad").dataset.head,
        faces: all("#keypad [id^=face-]"), targets: all("#whom .target"),
        deeds: all("#what .deed"), main: all("#what .deed:not(.lesser)"),
        actors: all("#who button"),
        asked: one("#awaited").textContent, story: one("#story").textContent,
    };
}"""


class InChromium:
    def __init__(self, tab):
        self.look, self.tap = lambda: tab.evaluate(_LOOK), lambda id: tab.click(f"#{id}")


class InFirefox:
    def __init__(self, url, phone):
        from selenium import webdriver

        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        service = webdriver.FirefoxService(shutil.which("geckodriver"))
        self.driver = webdriver.Firefox(options, service)
        self.driver.set_window_size(*((450, 900) if phone else (1366, 850)))
        self.driver.get(url)

    def look(self):
        return self.driver.execute_script(f"return ({_LOOK})()")

    def tap(self, id):
        from selenium.common import ElementClickInterceptedException as Covered
        from selenium.common import StaleElementReferenceException as Redrawn
        from selenium.webdriver.support.wait import WebDriverWait

        patience = WebDriverWait(self.driver, 20, 0.05, [Covered, Redrawn])
        patience.until(lambda driver: driver.find_element("id", id).click() or True)


@pytest.fixture(params=["chromium", "firefox"])
def screen(request):
    if request.param == "chromium":
        visit = request.getfixturevalue("visit")
        yield lambda url, phone: InChromium(visit(url, phone))
        return
    if not shutil.which("geckodriver"):
        pytest.skip("Firefox and geckodriver are not installed: see .ci/firefox")
    opened = []
    yield lambda url, phone: opened.append(InFirefox(url, phone)) or opened[-1]
    for each in opened:
        each.driver.quit()


def until(screen, wanted=lambda seen: True):
    """What it shows, once it is at rest and as wanted."""
    for _ in range(600):
        if (seen := screen.look()) and wanted(seen):
            return seen
        time.sleep(0.03)
    raise AssertionError(f"the screen never got there: {screen.look()}")


def tap_text(screen, part, *texts):
    """The first of them that it offers."""

    def ids(seen):
        return [id for text in texts for id, own in seen[part] if text in own]

    screen.tap(ids(until(screen, ids))[0])


def next_move(fight, screens, random, turn):
    """One move or one throw, from the screen of whoever it falls to."""
    now = fight.send(request="state")
    state, dice, asked = now["state"]["fight"], now["dice"], now["questions"]
    for each in screens.values():
        until(each, lambda seen: (seen["step"], seen["head"]) == (now["step"], now["head"]))
    if dice:
        screen = screens.get(dice["who"], screens["Rui"])
        for each in screens.values():
            until(each, lambda seen: "Waiting for the dice of" in seen["asked"])
        for size in dice["sides"]:
            until(screen, lambda seen, size=size: len(seen["faces"]) == size)
            screen.tap(f"face-{random.randint(1, size)}")
    elif asked:
        screen = screens[asked[0]["who"]]
        if asked[0]["who"] == "Rui":
            tap_text(screen, "actors", "Rui")
        tap_text(screen, "main", "Block", "Armor", "Shrug", "Take", "Pass")
    elif state.get("round") == 0:
        tap_text(screen := screens["Rui"], "deeds", "Initiative")
    else:
        screen = _act(fight, screens, state, turn)
    while fight.send(request="state") == now:
        until(screen)
    return bool(asked and asked[0]["who"] != "Rui")


def _act(fight, screens, state, turn):
    moves = fight.send(request="moves")["moves"]
    attacks = (m for m in moves if " attack " in m["line"] or " strike " in m["line"])
    able = list(dict.fromkeys(move["actor"] for move in attacks if not move["implied"]))
    if not able:
        who = state.get("turn", "Rui")
        if who == "Rui":
            tap_text(screens[who], "actors", who if "turn" in state else "GM")
        tap_text(screens[who], "deeds", "End", "Pass")
        return screens[who]
    who = able[turn % len(able)]
    if who == "Rui" and state.get("spotlight") == "gm" and turn % 2:
        tap_text(screens[who], "actors", "GM")
        tap_text(screens[who], "deeds", "Pass")
        return screens[who]
    if who == "Rui":
        tap_text(screens[who], "actors", who)
    tap_text(screens[who], "main", "Attack · ", "Attack", "Strike")
    tap_text(screens[who], "targets", "Lia" if who == "Rui" else "Rui")
    return screens[who]


@pytest.mark.parametrize("system", CASTS)
def test_a_whole_fight_by_taps_through_a_kill(screen, folder, tmp_path, system):
    (info := tmp_path / "games-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[refight.games]\nskirmish = skirmish.game:GAME")
    with Process(folder, tmp_path, ROOT / "examples/skirmish") as server:
        fight, random = server.gm.start(CASTS[system]), Random(4)
        screens = {who: screen(fight.seat(who).url, True) for who in ("Lia", "Caio")}
        screens["Rui"] = screen(fight.page, False)
        turn = answers = 0
        while not fight.ask("GET", "api/fights")["fights"][0]["winner"]:
            answers += next_move(fight, screens, random, turn := turn + 1)
            if turn == 7:
                server.kill()
                server.start()
                fight.send('note "back"')
        for each in screens.values():
            until(each, lambda seen: "Winner: " in seen["story"])
        assert (turn > 7, answers > 0) == (True, True)
        log = tmp_path / "kept.fightlog"
        log.write_bytes(fight.call("GET", f"{fight.path}/export").content)
        assert log.read_bytes() == (folder / "a.fightlog").read_bytes()
        if system != "skirmish":
            assert refight("audit", log).status == 0
            assert {"Lia", "Caio", "Rui"} <= set(Fight.open(log).script().split())
