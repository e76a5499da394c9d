"""The manual's recipes run, and print what the manual shows."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise

import duckdb
import pytest

from tests.support import ROOT, refight


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def recipes(page, language):
    """Each block in this language that is followed by its output."""
    found = blocks(page)
    pairs = pairwise(found)
    return [
        (code, out) for (kind, code), (then, out) in pairs if (kind, then) == (language, "text")
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A place with the samples, and with `refight` on the path."""
    shutil.copytree(ROOT / "replays", tmp_path / "replays")
    (program := tmp_path / "refight").write_text(
        f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m engine "$@"\n'
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)


def run(*call):
    return subprocess.run(
        call, capture_output=True, encoding="utf-8", check=True, timeout=60
    ).stdout


needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@needs_a_shell
@pytest.mark.skipif(not shutil.which("jq"), reason="jq is not installed")
def test_the_jq_recipe(folder):
    ((code, output),) = recipes("how-to/export.md", "sh")
    assert run("sh", "-ec", code) == output


def test_the_duckdb_recipes(folder):
    for call in "".join(
        code for kind, code in blocks("how-to/export.md") if kind == "sh"
    ).splitlines():
        if " -o " in call:
            assert refight(*shlex.split(call, comments=True)[1:]).status == 0
    found = recipes("how-to/export.md", "sql")
    assert found
    for query, output in found:
        rows = duckdb.sql(query).fetchall()
        assert [" ".join(map(str, row)) for row in rows] == [
            " ".join(line.split()) for line in output.splitlines()
        ]


@needs_a_shell
def test_the_bot(folder):
    ((code, output),) = recipes("how-to/bot.md", "python")
    assert run(sys.executable, "-c", code) == output


def test_the_requests_that_the_manual_shows_are_answered_as_it_says():
    ((sent, output),) = recipes("reference/pipe.md", "jsonl")
    answers = map(json.loads, refight("pipe", stdin=sent).out.splitlines())
    assert [answer["kind"] for answer in answers] == output.replace(",", " ").split()
