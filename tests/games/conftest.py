"""Games from outside, as an installer leaves them: modules beside a list of entry points."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.support.cli import Result


@pytest.fixture
def installed(tmp_path):
    def install(entry_points, *folders, **modules):
        (info := tmp_path / "games-1.dist-info").mkdir(exist_ok=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
        lines = [f"{name} = {target}" for name, target in entry_points.items()]
        (info / "entry_points.txt").write_text("\n".join(["[refight.games]", *lines]))
        for name, source in modules.items():
            (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
        path = os.pathsep.join(map(str, (ROOT, tmp_path, *folders)))

        def refight(*arguments, stdin=""):
            done = subprocess.run(
                [sys.executable, "-B", "-m", "engine", *map(str, arguments)],
                input=stdin.encode(),
                capture_output=True,
                cwd=tmp_path,
                env={**os.environ, "PYTHONPATH": path, "LC_ALL": "C.UTF-8"},
            )
            out, err = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
            assert "Traceback" not in err
            return Result(done.returncode, out, err, done.stdout)

        return refight

    return install
