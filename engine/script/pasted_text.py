"""What comes along when text is copied from somewhere else, told to explain an unreadable line."""

import re

from engine.kernel.messages import Message, msg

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


def pasted(line: str) -> list[Message]:
    """The first sign that the line has, if any."""
    start = line[:1000].strip()
    return [cause for sign, cause in _SIGNS if re.search(sign, start)][:1]
