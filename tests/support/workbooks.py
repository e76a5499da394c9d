"""Small .xlsx and .ods files, with each kind of cell as the spreadsheets store it."""

import datetime
import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "calcext")
)


class Formula(NamedTuple):
    #: A number, text, an error such as "#REF!", or None where it was never worked out.
    result: object


class Merged(NamedTuple):
    value: object
    down: int = 1
    across: int = 1


class Tab(NamedTuple):
    name: str
    rows: list
    hidden: bool = False


def _zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


def _place(row, column):
    letters = ""
    while column >= 0:
        column, letters = column // 26 - 1, chr(65 + column % 26) + letters
    return f"{letters}{row + 1}"


def _xlsx_cell(place, value):
    if isinstance(value, Formula):
        result = "" if value.result is None else value.result
        kind = "e" if str(result).startswith("#") else "str" if value.result == str(result) else "n"
        return f'<c r="{place}" t="{kind}"><f>A1</f><v>{result}</v></c>'
    if isinstance(value, datetime.date):
        return f'<c r="{place}" s="1"><v>{(value - datetime.date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def _xlsx_tab(rows):
    body, merges = "", ""
    for y, row in enumerate(rows):
        body += f'<row r="{y + 1}">'
        for x, value in enumerate(row):
            if isinstance(value, Merged):
                end = _place(y + value.down - 1, x + value.across - 1)
                merges, value = f'{merges}<mergeCell ref="{_place(y, x)}:{end}"/>', value.value
            body += "" if value is None else _xlsx_cell(_place(y, x), value)
        body += "</row>"
    merges = merges and f"<mergeCells>{merges}</mergeCells>"
    return f'<worksheet xmlns="{_MAIN}"><sheetData>{body}</sheetData>{merges}</worksheet>'


def xlsx(*tabs):
    listed = "".join(
        f'<sheet name="{tab.name}" state="{"hidden" if tab.hidden else "visible"}" r:id="r{n}"/>'
        for n, tab in enumerate(tabs)
    )
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in range(len(tabs))
    )
    book = f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    root = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    styles = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>'
    return _zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": styles,
            **{f"xl/worksheets/sheet{n}.xml": _xlsx_tab(tab.rows) for n, tab in enumerate(tabs)},
        }
    )


def _ods_cell(value, typed):
    more = ""
    if isinstance(value, Merged):
        more = f' table:number-rows-spanned="{value.down}"'
        more, value = f'{more} table:number-columns-spanned="{value.across}"', value.value
    if isinstance(value, Formula):
        more, value = ' table:formula="of:=[.A1]"', value.result
    if value is None:
        return f"<table:table-cell{more}/>"
    if isinstance(value, datetime.date):
        more += f' office:value-type="date" office:date-value="{value}"'
    elif str(value).startswith("#"):
        more += ' office:value-type="string" office:string-value="" calcext:value-type="error"'
    elif typed and isinstance(value, str):
        more += ' office:value-type="string"'
    elif typed:
        more += f' office:value-type="float" office:value="{value}"'
    return f"<table:table-cell{more}><text:p>{escape(str(value))}</text:p></table:table-cell>"


def ods(*tabs, typed=True):
    body = ""
    for tab in tabs:
        style = ' table:style-name="hidden"' * tab.hidden
        body += f'<table:table table:name="{tab.name}"{style}>'
        for row in tab.rows:
            cells = "".join(_ods_cell(value, typed) for value in row or [None])
            body += f"<table:table-row>{cells}</table:table-row>"
        # A tab that has been formatted ends so.
        body += (
            '<table:table-row table:number-rows-repeated="1048000">'
            '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
            "</table:table>"
        )
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {_ODF}><office:automatic-styles>"
            '<style:style style:name="hidden" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
