"""A workbook's zip, measured and made ready for calamine.

Calamine gives an empty cell for an error, for a formula with no stored result and for .ods text
with no type, and an empty cell would be taken for a default. Each is made plain text here.
"""

import io
import re
import zipfile
import zlib

from engine.importers.party_sheet.cells import UNCALCULATED
from engine.importers.party_sheet.merged import Merge
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg

_ODS = b"opendocument.spreadsheet"
_OLD_STREAMS = [name.encode("utf-16-le") for name in ("Workbook\0", "EncryptedPackage")]
_MARK = UNCALCULATED.encode()

_XLSX_FILLED = re.compile(rb'<(?:\w+:)?c\b[^<>]*? r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_XLSX_ERROR = re.compile(rb'(<(?:\w+:)?c\b[^<>]*? t=)"e"')
_XLSX_FORMULA = re.compile(
    rb"<(?P<ns>(?:\w+:)?)c\b(?P<attributes>[^<>]*)><(?P=ns)f\b[^<>]*(?:/>|>[^<]*</(?P=ns)f>)"
    rb"(?P<value><(?P=ns)v ?/>|<(?P=ns)v></(?P=ns)v>)?</(?P=ns)c>"
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_CELL = re.compile(rb"<table:table-cell(?=[\s/>])([^<>]*?)(/?)>(?=(\s*<text:p)?)")


def damaged() -> InputError:
    return InputError(msg("This workbook is damaged, or needs a password."))


def check_cells(cells: int) -> None:
    if cells > limits.CELLS:
        raise InputError(
            msg("A workbook has at most {most} cells, counted from A1.", most=limits.CELLS),
            msg("Delete any stray cell far from the party, or save the party's tab by itself."),
        )


def repacked(data: bytes) -> tuple[bytes, list[list[Merge]]] | None:
    """With the merges of each tab of an .ods, which calamine lacks. None for any other file."""
    if data.startswith(b"\xd0\xcf\x11\xe0") and any(name in data for name in _OLD_STREAMS):
        raise InputError(
            msg("This workbook is an old .xls, or needs a password. Save it as a plain .xlsx.")
        )
    if not data.startswith(b"PK\3\4") or not (b"xl/" in data or b"content.xml" in data):
        return None
    if (parts := _parts(data)) is None:
        return None
    merges: list[list[Merge]] = []
    if "content.xml" in parts:
        parts["content.xml"] = _ODS_CELL.sub(_typed, parts["content.xml"])
        merges = _ods_merges(parts["content.xml"])
    tabs = [name for name in parts if name.startswith("xl/worksheets/")]
    check_cells(sum(_xlsx_cells(parts[name]) for name in tabs))
    for name in tabs:
        parts[name] = _XLSX_FORMULA.sub(_uncalculated, _XLSX_ERROR.sub(rb'\1"str"', parts[name]))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue(), merges


def _parts(data: bytes) -> dict[str, bytes] | None:
    """Without its pictures. None for another kind of document."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = (".xml", ".rels", "mimetype")
            members = [each for each in archive.infolist() if each.filename.endswith(wanted)]
            if sum(each.file_size for each in members) > limits.SCRIPT_BYTES:
                raise InputError(
                    msg("A workbook unpacks to at most {most} bytes.", most=limits.SCRIPT_BYTES),
                    msg("Save the party's tab by itself."),
                )
            parts = {each.filename: archive.read(each) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged() from None
    return parts if "xl/workbook.xml" in parts or _ODS in parts.get("mimetype", b"") else None


def _xlsx_cells(xml: bytes) -> int:
    """Calamine would set aside memory for all of them."""
    places = _XLSX_FILLED.findall(xml)
    letters = max((column for column, _ in places), key=lambda c: (len(c), c), default=b"")
    width = sum((letter - ord("A") + 1) * 26**n for n, letter in enumerate(reversed(letters)))
    return width * max((int(row) for _, row in places), default=0)


def _uncalculated(cell: re.Match[bytes]) -> bytes:
    if cell["value"] and b' t="str"' in cell["attributes"]:
        # Its result is the empty text.
        return cell[0]
    ns, attributes = cell["ns"], re.sub(rb' t="\w*"', b"", cell["attributes"])
    return b'<%sc%s t="str"><%sv>%s</%sv></%sc>' % (ns, attributes, ns, _MARK, ns, ns)


def _typed(cell: re.Match[bytes]) -> bytes:
    attributes, closed, text = cell[1], cell[2], cell[3] and not cell[2]
    if b'calcext:value-type="error"' in attributes:
        attributes = re.sub(rb' \w+:(?:string-value|value|value-type)="[^"]*"', b"", attributes)
    if b"office:value-type" not in attributes and (text or b"table:formula" in attributes):
        attributes += b' office:value-type="string"'
        attributes += b"" if text else b' office:string-value="%s"' % _MARK
    return b"<table:table-cell%s%s>" % (attributes, closed)


def _ods_merges(xml: bytes) -> list[list[Merge]]:
    """It also counts the cells, since one tag can stand for any number of them."""

    def times(attributes: bytes, what: bytes) -> int:
        found = re.search(rb'table:number-%s="(\d{1,18})"' % what, attributes)
        return int(found[1]) if found else 1

    merges: list[list[Merge]] = []
    row = next_row = column = height = width = earlier = 0
    for tag, attributes in (found.groups() for found in _ODS_TAG.finditer(xml)):
        if tag == b"table":
            merges.append([])
            earlier += height * width
            next_row = height = width = 0
        elif tag == b"table-row":
            row, next_row, column = next_row, next_row + times(attributes, b"rows-repeated"), 0
        else:
            down, across = times(attributes, b"rows-spanned"), times(attributes, b"columns-spanned")
            if merges and down * across > 1:
                merges[-1].append(Merge(row, column, row + down - 1, column + across - 1))
            column += times(attributes, b"columns-repeated")
            if b"office:value-type" in attributes:
                height, width = next_row, max(width, column)
                check_cells(earlier + height * width)
    return merges
