"""What comes along when text is copied from somewhere else: taken off, or named as the cause."""

import re

from engine.kernel.messages import Message, msg

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_DATE = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?"
_WHEN = rf"(?:{_DATE},?\s(?:(?:às|at)\s)?{_TIME}|{_TIME}(?:,?\s{_DATE})?)"
_DAY = r"(?i:(?:today|yesterday)\sat|(?:hoje|ontem)\s[àa]s)"
#: A chat's time and sender before a message, or on a line of their own. Then a line of code.
_WRAPPERS = re.compile(
    rf"[\s\u200e\u200f]*+(?:(?:\[{_WHEN}\]|{_WHEN}\s-)\s?[^:\n]{{1,80}}:(?=\s|$)"
    rf"|[^\n#]{{1,80}}?(?:\s[—–]\s(?:{_DAY}\s)?{_WHEN}|\s-\s{_DAY}\s{_TIME}|,\s\[{_WHEN}\])\s*$"
    r"|`(?=[^`\n]+`\s*$))"
)
_SIGNS = (
    (
        r"(?:\x1b|␛|←|\^\[|\\x1b|\\033|\\e)\[[\d;]*[mK]|\[(?:0|[0-9;]{2,12})m",
        msg("The line holds a terminal's colour codes. Copy it from the file, or remove them."),
    ),
    (
        r"^(?:<{7}|={7}|>{7})(?: |$)",
        msg("This line marks a merge conflict. Keep one side, and remove the marks."),
    ),
    (
        r"(?i)^(?:\{\\rtf|<!doctype|<html|<\?xml)",
        msg("This is a formatted document. Save it as plain text."),
    ),
    (
        r"ï»¿|[a-z]Ã[\xa1-\xba]|â€",
        msg("The text was saved in UTF-8 and opened as Windows-1252, which garbled it."),
    ),
    (
        "\ufffd",
        msg("A letter was lost to � when the file was saved in another encoding. Type it again."),
    ),
    (
        r"^\W{0,2}(?:\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?,? )?\d{1,2}:\d\d",
        msg("The line starts with a chat's time and sender. Remove them."),
    ),
    (
        r"^(?:[>*•-]|\d{1,4}[.)])\s",
        msg("The line starts with the mark of a list or a quotation. Remove it."),
    ),
    (
        r"^\[\s*(?:\{|$)|^\{$",
        msg("JSON Lines has one whole object on each line, with no list around them."),
    ),
    (
        r"(?:^|\s)['‘][^'‘’]*['’](?:\s|$)",
        msg("Single quotes are part of a word. Names and text go in double quotes."),
    ),
)


def unwrapped(line: str) -> str:
    """Without a chat's header or single backticks. The words keep their columns."""
    if not (found := _WRAPPERS.match(line)):
        return line
    rest = line[found.end() :]
    return " " * found.end() + (rest.rstrip()[:-1] if found[0].endswith("`") else rest)


def pasted(line: str) -> list[Message]:
    """The first sign that the line has, if any."""
    start = line[:1000].strip()
    return [cause for sign, cause in _SIGNS if re.search(sign, start)][:1]
