"""Text that a scoring detector takes for another encoding."""

import codecs

import pytest

from engine import InputError
from engine.script.text import decode

TEXTS = [
    "",
    "½ end\n",
    "ª end\n",
    "“IRMÃ”\n",
    "Ñu ",
    "Name;HP\r\n€;1\r\n",
    "# coding: windows-1252\nnote João",
    "# •—–…†‡«»¿¡\n" * 40,
]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_or_ornate_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["```", "Ñu ", "# ╔══╗\n# ║ LUTA ║\n", "Lia🎲 end"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_without_a_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data", [codecs.BOM_UTF8 + "João".encode("cp1252"), "Дмитрий".encode("utf-16")[:-1]]
)
def test_a_damaged_file_with_a_mark_is_not_read_as_windows_1252(data):
    with pytest.raises(InputError, match="is not UTF-"):
        decode(data)
