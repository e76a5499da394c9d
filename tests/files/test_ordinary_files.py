"""A file as people save, type or paste it gives the same fight as a clean one."""

import codecs
import re
import unicodedata
from functools import cache
from itertools import cycle

import pytest

from engine import Fight, InputError
from engine.kernel.names import fold
from engine.script import text as texts
from tests.support import refight
from tests.support.damage import jsonl_of

SCRIPTS = {
    "stand": """system stand
title "Ação no telhado"
character João side heróis hp 30 agi 2 est 10 ene 12
character "D'Ávila Júnior" side vilões hp 24 agi -1 est 8 ene 10
initiative João 15 "D'Ávila Júnior" 9
gm set João est 3.5 because "está cansado"  # um comentário
João attack "D'Ávila Júnior" roll 14 damage 6
"D'Ávila Júnior" pass
""",
    "daggerheart": """sistema daggerheart
pj Inês nível 1 evasão 12 pv 6 estresse 6 limiares 5/11 agilidade -1
arma Inês "Arco de Ipê" atributo agilidade alcance distante dados d8-1
adversário Jacaré dificuldade 10 limiares 7/13 pv 6 estresse 3 ataque +2 alcance próximo dados 2d6
Inês ataca Jacaré rolagem 8 4 dano 8
""",
}


@cache
def clean(system):
    return Fight.parse(SCRIPTS[system])


def text_of(system, kind):
    return SCRIPTS[system] if kind == "script" else jsonl_of(clean(system)).decode()


def outside_quotes(change):
    def changed(text):
        parts = re.split(r'("(?:[^"\\]|\\.)*")', text)
        parts[::2] = map(change, parts[::2])
        return "".join(parts)

    return changed


def in_turn(old, *new):
    def changed(text):
        following = cycle(new)
        return re.sub(old, lambda _: next(following), text)

    return changed


def curly(opening, closing):
    # JSON's escaped quotes, inside its texts, are left as they are.
    return in_turn(r'(?<!\\)"', opening, closing)


WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
ENCODINGS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16le with a mark": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16be with a mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16le": lambda text: text.encode("utf-16-le"),
    "utf-16be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
}
TYPINGS = {
    "crlf": in_turn("\n", "\r\n"),
    "cr": in_turn("\n", "\r"),
    "mixed line ends": in_turn("\n", "\r\n", "\n", "\r"),
    "doubled cr": in_turn("\n", "\r\r\n"),
    "no final newline": str.rstrip,
    "ctrl-z at the end": lambda text: text + "\x1a",
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
    "trailing spaces": in_turn("\n", "  \n", "\t\n", "\xa0\n"),
    "tabs": outside_quotes(in_turn(" ", "\t")),
    "no-break spaces": outside_quotes(in_turn(" ", "\xa0", "\u202f", "\u3000")),
    "a mark on each line": in_turn("\n", "\n\ufeff"),
    "a fence": lambda text: f"```\n{text}```\n",
    "a fence with a language": lambda text: f"```text\n{text}```",
    "a fence of tildes": lambda text: f"~~~\n{text}~~~\n",
    "a chat's fence": lambda text: f"```{text.rstrip()}```",
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": curly("“", "”"),
    "low quotes": curly("„", "“"),
    "straight and curly quotes": curly('"', "”"),
    "a minus sign": outside_quotes(in_turn(r"-(?=\d)", "−")),
    "an en dash": outside_quotes(in_turn(r"-(?=\d)", "–")),
    "full-width digits": outside_quotes(lambda text: text.translate(WIDE)),
}
#: These change how a name is first spelled, and so how it is shown.
RESPELLINGS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "curly apostrophes": in_turn("'", "’"),
    "no-break spaces in texts too": in_turn(" ", "\xa0"),
    "full-width digits in texts too": lambda text: text.translate(WIDE),
}
each_file = pytest.mark.parametrize(
    ("system", "kind"), [(system, kind) for system in SCRIPTS for kind in ("script", "jsonl")]
)


def outcome(fight):
    return [(step.command, step.events) for step in fight.steps], fight.notices


def test_the_clean_fights_are_as_the_rules_have_them():
    assert clean("stand").state().combatants["D'Ávila Júnior"]["hp"] == 24 - 6
    # 8 + 4 - 1 reaches 10, and 8 - 1 reaches Major.
    assert clean("daggerheart").state().combatants["Jacaré"]["hp_marked"] == 2


@each_file
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding(system, kind, encoding):
    data = ENCODINGS[encoding](text_of(system, kind).replace("\n", "\r\n"))
    assert outcome(Fight.parse(data)) == outcome(clean(system))


@each_file
@pytest.mark.parametrize("typing", TYPINGS)
def test_any_typing(system, kind, typing):
    text = TYPINGS[typing](text_of(system, kind))
    assert text != text_of(system, kind)
    assert outcome(Fight.parse(text)) == outcome(clean(system))


@each_file
@pytest.mark.parametrize("spelling", RESPELLINGS)
def test_any_spelling(system, kind, spelling):
    fight = Fight.parse(RESPELLINGS[spelling](text_of(system, kind)))
    assert fold(fight.tell()) == fold(clean(system).tell())
    assert fight.notices == ()


@each_file
def test_a_word_processor_on_windows_through_a_file_and_a_pipe(system, kind, tmp_path):
    text = text_of(system, kind)
    for typing in ("curly quotes", "a fence", "trailing spaces", "crlf"):
        text = TYPINGS[typing](text)
    (path := tmp_path / "luta de sábado.txt").write_bytes(data := text.encode("cp1252"))
    expected = refight("replay", "-", stdin=SCRIPTS[system])
    assert refight("replay", path) == refight("replay", "-", stdin=data) == expected


@pytest.mark.parametrize("kind", ["script", "jsonl"])
def test_a_decimal_comma(kind):
    text = text_of("stand", kind).replace("est 3.5", "est 3,5")
    assert "3,5" in text
    assert Fight.parse(text).state(6).combatants["João"]["est"] == 3.5


@pytest.mark.parametrize(
    "name",
    [
        "Ζωή",
        "Дмитрий",
        "承太郎",
        "ジョジョ",
        "민준",
        "نور",
        "दीपा",
        "👩‍🔬",
        "Lia🎲",
        "D'Arby",
        "O’Neil",
    ],
)
def test_a_name_in_any_script_needs_no_quotes_and_survives_every_format(name):
    script = SCRIPTS["stand"].replace("João", name)
    # Declared composed, and used decomposed.
    head, tail = script.split("initiative")
    fight = Fight.parse(f"{head}initiative{unicodedata.normalize('NFD', tail)}")
    assert fight.tell().count(name) == clean("stand").tell().count("João")
    for stored in (fight.to_bytes(), jsonl_of(fight), fight.script().encode("utf-16")):
        assert outcome(Fight.parse(stored)) == outcome(fight)


def test_marks_that_make_another_letter_make_another_name():
    sheets = (f"character {name} side a hp 1 agi 0 est 1 ene 1" for name in ("ジン", "シン"))
    assert len(Fight.parse("\n".join(["system stand", *sheets])).state().combatants) == 2


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
@pytest.mark.parametrize("wrong", ["nonsense", "nonsense" * 2000], ids=["unknown", "too long"])
def test_an_error_names_its_line_however_far_down(end, wrong):
    with pytest.raises(InputError) as caught:
        Fight.parse(end.join(["system stand", *["# comment" * 20, ""] * 1000, wrong, "#"]))
    assert (caught.value.place.line, caught.value.place.text[:8]) == (2002, "nonsense")


@pytest.mark.parametrize("size", range(8))
def test_lines_are_the_same_wherever_a_block_ends(monkeypatch, size):
    monkeypatch.setattr(texts, "_BLOCK_CHARACTERS", size)
    text = "a\r\nbc\r\n\r\nd\r\r\n\ne\u2028f\n\rg\r\n"
    assert list(texts.lines(text)) == ["a", "bc", "", "d", "", "", "e\u2028f", "", "g", ""]


OPENING = "system stand\ncharacter João side a hp 9 agi 1 est 9 ene 9\n".encode()
EXPORT = text_of("stand", "jsonl").encode()
AMBIGUOUS = {
    "two encodings": (OPENING + 'note "ação"'.encode("cp1252"), 3, "mixes UTF-8 with another"),
    "appended UTF-16": (OPENING + "João end".encode("utf-16-le"), 3, "mixes UTF-16 with another"),
    "cut UTF-16": (OPENING.decode().encode("utf-16")[:-1], 2, "is not UTF-16"),
    "garbled": (OPENING + "gm set JoÃ£o hp 3".encode(), 3, "opened as Windows-1252"),
    "a lost letter": (OPENING + "gm set Jo\ufffdo hp 3".encode(), 3, "A letter was lost"),
    "a zero byte": (OPENING + b"note\0", 3, "zero byte"),
    "a thousand or one": (OPENING + "gm set João hp 1.000".encode(), 3, "whole number"),
    "a thousand or one, by comma": (OPENING + "gm set João est 1,000".encode(), 3, "a half"),
    "a footnote": (OPENING + "gm set João hp 3¹".encode(), 3, "whole number"),
    "an open quote": (OPENING + b'note "fim', 3, "never closed"),
    "single quotes": (OPENING + b"note 'the end'", 3, "double quotes"),
    "a chat's time": (OPENING + "21:04 Ana João end".encode(), 3, "chat's time"),
    "a list": (OPENING + "* João end".encode(), 3, "mark of a list"),
    "a merge conflict": (OPENING + b"<<<<<<< HEAD", 3, "merge conflict"),
    "rich text": (b"{\\rtf1\\ansi system stand}", 1, "formatted document"),
    "a Word file": (b"PK\3\4\x14\0", 0, "document or an archive"),
    "a JSON list": (b"[" + b",\n".join(EXPORT.splitlines()) + b"]", 1, "no list around"),
    "words above an export": (b"Here it is:\n" + EXPORT, 1, "what stands above"),
    "an export in two encodings": (EXPORT.replace("ó".encode(), b"\xf3"), 3, "mixes UTF-8"),
    "a key twice": (EXPORT.replace(b'"hp": 30', b'"hp": 30, "hp": 3'), 3, "stands twice"),
}


@pytest.mark.parametrize("what", AMBIGUOUS)
def test_an_ambiguous_file_is_refused_with_its_line_and_cause(what, tmp_path):
    data, line, cause = AMBIGUOUS[what]
    (path := tmp_path / "file").write_bytes(data)
    result = refight("check", path)
    assert result.status == 2
    assert result.err.startswith(f"{path}:{line}:" if line else f"{path}: ")
    assert cause in result.err
