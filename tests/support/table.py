"""A table on a port of this computer: in a thread, or as a process that can be killed."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx

from engine.table.server import Server
from tests.support import ROOT


class Link:
    """Whoever holds a link."""

    def __init__(self, url, fight=None):
        self.url, self.fight = url, fight
        self.origin = url.partition("/t/")[0]

    def call(self, method, path, **more):
        return httpx.request(
            method, self.url + path, timeout=60, trust_env=False, verify=False, **more
        )

    def ask(self, method, path, body=None, **more):
        response = self.call(method, path, json=body, **more)
        assert response.status_code == 200, response.text
        return response.json()

    def start(self, script="", **opening):
        """The same link, at a new fight."""
        if script:
            found = self.call("POST", "api/files?name=a.fight", content=f"{script}\npause").json()
            return Link(self.url, found["fight"])
        return Link(self.url, self.ask("POST", "api/fights", opening)["fight"])

    @property
    def path(self):
        return f"api/fights/{self.fight}"

    @property
    def page(self):
        return f"{self.url}fights/{self.fight}"

    def send(self, line=None, **request):
        return self.ask("POST", self.path, {"line": line, **request} if line else request)

    def panel(self, name, **body):
        return self.ask("POST", f"panels/{self.fight}/{name}", body)

    def seat(self, *combatants):
        seat = self.ask("POST", f"{self.path}/seats", {"combatants": combatants})
        link = Link(self.origin + seat["path"], self.fight)
        link.id = seat["id"]
        return link

    def field(self, who, name):
        return self.send(request="state")["state"]["combatants"][who][name]

    @contextmanager
    def following(self, query=""):
        """Its events, as (name, data)."""
        url = f"{self.url}{self.path}/events{query}"
        with httpx.stream("GET", url, timeout=60, trust_env=False, verify=False) as response:
            assert response.status_code == 200, response.read()
            yield _events(response.iter_lines())


def _events(lines):
    name = None
    for field, _, value in (line.partition(": ") for line in lines):
        name = value if field == "event" else name
        if field == "data" and name != "ping":
            yield name, json.loads(value)


@contextmanager
def in_a_thread(folder):
    server = Server(folder, 0, lan=False)
    thread = Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.house.close()
        server.stop()
        thread.join()


class Process(ExitStack):
    def __init__(self, folder, *path):
        super().__init__()
        self.folder, self._port = folder, "0"
        self._path = os.pathsep.join(map(str, (ROOT, *path)))
        self.start()
        self.callback(self.kill)

    def start(self):
        """After a kill, on the same port."""
        serve = ["-m", "engine", "serve", self.folder, "--port", self._port, "--no-open"]
        self._process = subprocess.Popen(
            [sys.executable, "-B", *serve],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": self._path},
        )
        self.gm = Link(self._process.stdout.readline().strip())
        self._port = self.gm.origin.rpartition(":")[2]

    def kill(self):
        self._process.kill()
        assert "Traceback" not in self._process.communicate()[1]
