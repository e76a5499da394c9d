"""The command that lists, searches and installs libraries."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from engine.cli import terminal
from engine.cli.common import language, shared_options
from engine.importers import shelf
from engine.importers.library import open_given
from engine.importers.part import Row, formats, rows_of
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, joined, msg
from engine.kernel.names import fold, printable, suggest


@click.command("library")
@click.argument("path", required=False, metavar="[PATH]")
@click.option(
    "--search",
    "words",
    metavar="WORDS",
    default="",
    help="Show only what has these words in its name, kind or class.",
)
@click.option("--install", is_flag=True, help="Keep a copy, for `add` in every fight.")
@click.option("--remove", metavar="NAME", help="Remove an installed library.")
@shared_options
def library_command(path: str | None, words: str, install: bool, remove: str | None) -> None:
    """List what a library holds, and how much of each ability plays by itself.

    With no PATH, it lists the installed libraries.
    """
    say = language().say
    if remove:
        terminal.write_data(say(msg("Removed {path}.", path=str(shelf.remove(remove)))) + "\n")
        return
    libraries = [open_given(formats(), path)] if path else shelf.libraries(formats())
    if not libraries:
        raise InputError(
            msg("No library is installed."),
            msg("Install one with `refight library PATH --install`."),
        )
    broken = [error for each in libraries for source in each.sources for error in source.errors]
    unread = [*(error for each in libraries for error in each.unread), *broken]
    rows = [row for library in libraries for row in rows_of(library)]
    if unread and not rows:
        raise unread[0]
    lines: list[object] = [] if install else list(_shown(rows, words))
    if not words:
        lines += _totals(rows)
    if install and path:
        lines.append(msg("Installed in {path}.", path=str(shelf.install(path))))
    terminal.write_data("".join(f"{printable(say(line))}\n" for line in lines))
    terminal.report(unread, language())


def _shown(rows: Sequence[Row], words: str) -> Iterator[object]:
    say, wanted, found = language().say, fold(words).split(), False

    def fits(*texts: object) -> bool:
        both = fold(" ".join(f"{text} {say(text)}" for text in texts))
        return all(word in both for word in wanted)

    for kind, name, abilities in sorted(rows, key=lambda row: (row[0], fold(row[1]))):
        own = [
            each for each in abilities if fits(Keyword(kind), name, each.name, Keyword(each.status))
        ]
        if own or fits(Keyword(kind), name):
            found = True
            yield msg("{name} ({kind})", name=name, kind=Keyword(kind))
            for each in own:
                yield joined(
                    [
                        f"  {each.name}",
                        joined(filter(None, [Keyword(each.status), each.note]), " - "),
                    ],
                    ": ",
                )
    if wanted and not found:
        names = [name for _, name, _ in rows] + [each.name for *_, own in rows for each in own]
        raise InputError(msg('No library has "{name}".', name=words), suggest(words, names))


def _totals(rows: Sequence[Row]) -> Iterator[object]:
    for kind, count in sorted(Counter(kind for kind, *_ in rows).items()):
        classes = Counter(
            each.status for own, _, abilities in rows if own == kind for each in abilities
        )
        counts = [joined([n, Keyword(status)], " ") for status, n in classes.most_common()]
        words = msg("{kind}: {n} {n:record|records}", kind=Keyword(kind), n=count)
        yield joined([words, joined(counts)], "; ") if counts else words
