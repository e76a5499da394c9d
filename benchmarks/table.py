"""The table under load: how long a move takes to reach the other screens, and that none is lost.

`python -m benchmarks.table` prints it. The server is a process of its own, on this computer.
"""

import asyncio
import json
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import httpx

from benchmarks.bouts import long_fight
from engine import Fight
from engine.installed import BUILT_IN

#: Beside the GM's.
PLAYERS = 5
#: Between two moves of one fight, on average. A real table takes several times as long.
SECONDS = 4


class Lost(Exception):
    pass


class Screen:
    """As a page does, it follows the fight and asks for its pad after each move."""

    def __init__(self, client, root, fight):
        self._client, self._root, self._fight = client, root, fight
        self.steps, self.arrived = 0, {}
        self.changed = asyncio.Event()

    async def follow(self):
        url = f"{self._root}api/fights/{self._fight}/events?board=true"
        async with self._client.stream("GET", url) as response:
            async for line in response.aiter_lines():
                if line.startswith('data: {"id"'):
                    now, board = perf_counter(), json.loads(line[6:])["board"]
                    if board["kept"] != self.steps:
                        raise Lost(
                            f"a screen with {self.steps} steps was sent from {board['kept']}"
                        )
                    self.steps += len(board["steps"])
                    self.arrived[self.steps] = now
                    self.changed.set()

    async def reach(self, step):
        while self.steps < step:
            self.changed.clear()
            await asyncio.wait_for(self.changed.wait(), 300)
        (await self._client.post(f"{self._root}panels/{self._fight}/pad")).raise_for_status()


async def _seated(client, gm, name, combatants, tasks):
    roots = [gm]
    for who in combatants[:PLAYERS]:
        seat = await client.post(f"{gm}api/fights/{name}/seats", json={"combatants": [who]})
        roots.append(gm.partition("/t/")[0] + seat.json()["path"])
    screens = [Screen(client, root, name) for root in roots]
    tasks += [asyncio.create_task(screen.follow()) for screen in screens]
    await asyncio.gather(*(screen.reach(1) for screen in screens))
    return screens


async def _play(client, gm, name, screens, lines, pace):
    """The GM sends each line, since it holds its dice. The times are to the players' screens."""
    random, times = Random(name), []
    for number, line in enumerate(lines):
        await asyncio.sleep(pace * random.uniform(0, 2))
        sent = perf_counter()
        answer = await client.post(
            f"{gm}api/fights/{name}", json={"line": line, "key": str(number)}
        )
        if errors := answer.json()["errors"]:
            raise Lost(errors)
        step = answer.json()["step"]
        await asyncio.gather(*(screen.reach(step) for screen in screens))
        times += [screen.arrived[step] - sent for screen in screens[1:]]
    return times


async def _load(gm, plans, pace):
    async with AsyncExitStack() as stack:
        unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=8)
        tasks, plays = [], []
        stack.callback(lambda: [task.cancel() for task in tasks])
        for name, (combatants, lines) in plans.items():
            client = httpx.AsyncClient(timeout=300, limits=unlimited, trust_env=False, verify=False)
            await stack.enter_async_context(client)
            screens = await _seated(client, gm, name, combatants, tasks)
            plays.append(_play(client, gm, name, screens, lines, pace))
        found = await asyncio.gather(*plays)
        for task in tasks:
            task.cancel()
    return [each for times in found for each in times]


def _at_step(step, fights, moves, pace):
    wholes = [long_fight(system, step + moves) for system in BUILT_IN]
    lines = [whole.script().splitlines() for whole in wholes]
    openings = [Fight.parse("\n".join([*own[:step], "pause"])) for own in lines]
    with TemporaryDirectory() as folder:
        plans = {}
        for n in range(fights):
            opening = openings[n % 2]
            opening.save(Path(folder, f"{n}.fightlog"))
            plans[str(n)] = list(opening.state().combatants), lines[n % 2][step : step + moves]
        serve = [sys.executable, "-m", "engine", "serve", folder, "--port", "0", "--no-open"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                times = asyncio.run(_load(server.stdout.readline().decode().strip(), plans, pace))
            finally:
                server.kill()
        for n in range(fights):
            stored = Fight.open(Path(folder, f"{n}.fightlog")).steps
            if [s.events for s in stored] != [
                s.events for s in wholes[n % 2].steps[: step + moves]
            ]:
                raise Lost(f"the log of fight {n} is not the fight that was sent")
    return {
        "deliveries": len(times),
        "median_ms": round(1000 * median(times), 1),
        "p95_ms": round(1000 * quantiles(times, n=20)[-1], 1),
    }


def measure(fights=20, steps=(30, 3000), moves=12, pace=SECONDS):
    return {step: _at_step(step, fights, moves, pace) for step in steps}


def report(found):
    (_, early), (last, late) = found.items()
    print("The table: from a move to the other screens; nothing was lost")
    for step, own in found.items():
        verdict = "met" if own["p95_ms"] <= 100 else "MISSED"
        figures = f"median {own['median_ms']:.0f} ms, 95th percentile {own['p95_ms']:.0f} ms"
        print(f"  at step {step:<6}{figures}  target 100: {verdict}")
    ratio = late["p95_ms"] / early["p95_ms"]
    verdict = "met" if ratio <= 2 else "MISSED"
    print(f"  step {last} against the first: {ratio:.2f}×  target 2: {verdict}")


@click.command()
@click.option("--fights", default=20, type=click.IntRange(1), show_default=True)
@click.option("--moves", default=12, type=click.IntRange(1), show_default=True)
@click.option("--pace", default=float(SECONDS), help="Mean seconds between a fight's moves.")
def main(fights, moves, pace):
    report(measure(fights, moves=moves, pace=pace))


if __name__ == "__main__":
    main()
