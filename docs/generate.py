"""Fills the parts of the manual that come from the code. Run it with `make docs`.

A page marks such a part with `<!-- generated: NAME [SYSTEM] -->` and `<!-- end -->`.
"""

import inspect
import re
import sys
from pathlib import Path

from engine.installed import BUILT_IN, game_named
from engine.script.grammar import usage

_PART = re.compile(r"(<!-- generated: ([a-z ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(headings, rows):
    def line(cells):
        return "| " + " | ".join(str(cell or "").replace("|", r"\|") for cell in cells) + " |\n"

    return line(headings) + line(["---"] * len(headings)) + "".join(map(line, rows))


def commands():
    known = {cls for name in BUILT_IN for cls in game_named(name).deciders}
    sections = []
    for name in ("core", *BUILT_IN):
        declared = vars(sys.modules[f"engine.commands.{name}"]).values()
        own = [c for c in declared if inspect.isclass(c) and name in c.__module__.split(".")]
        rows = [
            (f"`{usage(cls)}`", " ".join(cls.__doc__.split()), f"`{cls.__name__}`")
            for cls in own
            if cls in known
        ]
        title = "Every game" if name == "core" else f"`system {name}`"
        table = _table(("Line", "Meaning", f"In `engine.commands.{name}`"), rows)
        sections.append(f"## {title}\n\n{table}")
    return "\n".join(sections)


def rules(name):
    system = game_named(name)
    has_srd = any(rule.srd for rule in system.rules.values())
    rows = [
        (
            f"`{rule.id}`",
            rule.text,
            *([rule.srd] if has_srd else []),
            rule.assumed,
            ", ".join(f"`{o.name}`" for o in system.options.values() if o.rule == rule.id),
        )
        for rule in system.rules.values()
        if not rule.id.startswith("core.")
    ]
    return _table(("Id", "Rule", *["From the SRD"] * has_srd, "Assumed", "Option"), rows)


def options(name):
    rows = []
    for option in game_named(name).options.values():
        for choice, meaning in option.choices.items():
            default = " (default)" if choice == option.default else ""
            rows.append((f"`option {option.name} {choice}`{default}", meaning))
        if option.numeric:
            rows.append((f"`option {option.name} N`", "any other number, 1 or more"))
    return _table(("Line", "Effect"), rows)


def _fill(part):
    name, *arguments = part[2].split()
    writer = {"commands": commands, "rules": rules, "options": options}[name]
    return f"{part[1]}\n{writer(*arguments)}\n{part[3]}"


def stale_pages():
    """Each page that is out of date, and what it should hold."""
    for page in sorted(Path(__file__).parent.rglob("*.md")):
        text = page.read_text(encoding="utf-8")
        if (fresh := _PART.sub(_fill, text)) != text:
            yield page, fresh


if __name__ == "__main__":
    for page, fresh in stale_pages():
        page.write_text(fresh, encoding="utf-8", newline="\n")
        print(f"wrote {page}")
