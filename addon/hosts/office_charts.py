"""The values of a native chart in Word or PowerPoint, as it shows them. They come from its cache, not its workbook."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

from lxml import etree

from toolbox.checking.blocks import Block, Slot
from toolbox.checking.results import Context
from toolbox.text import tidy

_NAMES = {
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
}
_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_NUMBER_FORMAT = re.compile(rf"((?:{_LITERAL}|[^#0?])*?)([#0?][#0?,]*?(?:\.[#0?]*)?)(,*)((?:{_LITERAL}|[^#0?,.])*)")
_DAY_ZERO = date(1899, 12, 30)


def chart_blocks(part: bytes, grid: str, heading: str, slide: int | None = None) -> tuple[Block, ...]:
    """The chart as its table, with its title in the corner. There are none if it holds no values that can be read."""
    try:
        chart = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return ()
    titles = (*chart.iterfind("c:chart/c:title", _NAMES), *chart.iterfind(".//c:valAx/c:title", _NAMES))
    title = ", ".join(filter(None, map(_words, titles)))
    columns: dict[tuple[str, int], int] = {}
    cells: dict[tuple[int, int], str] = {(0, 0): title}
    for row, series in enumerate(chart.iterfind(".//c:ser", _NAMES), 1):
        cells[row, 0] = _words(series.find("c:tx", _NAMES))
        categories = _categories(series)
        for point, shown in _values(series):
            category = categories.get(point, "")
            column = columns.setdefault((category, point), len(columns) + 1)
            cells[0, column], cells[row, column] = category, shown

    def context(row: int, column: int) -> Context:
        if not (row and column):
            return Context(heading=heading)
        return Context(heading=heading, row=", ".join(filter(None, (cells[row, 0], title))), column=cells[0, column])

    return tuple(
        Block(
            id=f"{grid}.{row}.{column}",
            text=text,
            kind="chart",
            slide=slide,
            context=context(row, column),
            slot=Slot(grid=grid, row=row, column=column),
        )
        for (row, column), text in sorted(cells.items())
        if text and columns
    )


def _words(holder: etree._Element | None) -> str:
    if holder is None:
        return ""
    lines = ("".join(run.text or "" for run in line.iterfind(".//a:t", _NAMES)) for line in holder.iter("{*}p"))
    return tidy(" ".join([*lines, *(value.text or "" for value in holder.iterfind(".//c:v", _NAMES))]))


def _points(series: etree._Element, name: str) -> Iterator[tuple[int, str, str]]:
    """The number, value and number format of each."""
    usual = series.findtext(f"c:{name}//c:formatCode", "", _NAMES)
    for point in series.iterfind(f"c:{name}//c:pt", _NAMES):
        if point.get("idx", "").isdecimal():
            yield int(point.get("idx", "")), point.findtext("c:v", "", _NAMES), point.get("formatCode", usual)


def _categories(series: etree._Element) -> dict[int, str]:
    """Where they have several levels, such as quarters within years, the innermost comes first in the file."""
    levels: list[dict[int, str]] = []
    for point, text, code in (*_points(series, "cat"), *_points(series, "xVal")):
        if not levels or point <= max(levels[-1]):
            levels.append({})
        levels[-1][point] = _date(text, code) or tidy(text)

    def label(point: int) -> str:
        outer = (level.get(max((start for start in level if start <= point), default=-1), "") for level in levels[1:])
        return tidy(" ".join([levels[0][point], *outer]))

    return {point: label(point) for point in levels[0]} if levels else {}


def _date(serial: str, code: str) -> str:
    if "yy" not in code.lower() or not re.fullmatch(r"\d{1,6}(\.0+)?", serial):
        return ""
    day, letters = _DAY_ZERO + timedelta(days=float(serial)), re.sub(_LITERAL, "", code).lower()
    return f"{day.day} {day:%B %Y}" if "d" in letters else f"{day:%B %Y}" if "m" in letters else str(day.year)


def _values(series: etree._Element) -> Iterator[tuple[int, str]]:
    labels = (series.find(f"{path}/c:numFmt[@sourceLinked='0']", _NAMES) for path in ("c:dLbls", "../c:dLbls"))
    label_code = next((label.get("formatCode") for label in labels if label is not None), None)
    for point, text, code in (*_points(series, "val"), *_points(series, "yVal")):
        try:
            if (number := Decimal(text)).is_finite():
                yield point, _shown(number, label_code or code)
        except InvalidOperation:  # Such as #N/A, which a chart leaves blank.
            continue


def _shown(number: Decimal, code: str) -> str:
    """In a spreadsheet's number format. One that this does not understand gives the plain number."""
    parts = _NUMBER_FORMAT.fullmatch(code.partition(";")[0])
    if parts is None:
        # The cache holds binary fractions, such as 4.4000000000000004.
        return f"{Decimal(f'{number:.12g}').normalize():f}"
    before, digits, thousands, after = parts.groups()
    scale = 2 * ("%" in re.sub(_LITERAL, "", before + after)) - 3 * len(thousands)
    places = len(digits.partition(".")[2])
    rounded = abs(number).scaleb(scale).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    figure = f"{rounded:,f}" if "," in digits else f"{rounded:f}"
    return tidy(f"{'-' if number < 0 else ''}{_literal(before)}{figure}{_literal(after)}")


def _literal(code: str) -> str:
    def shown(match: re.Match[str]) -> str:
        text = match[0]
        if text.startswith("[$"):
            return text[2:-1].partition("-")[0]
        return text.strip('"') if text[0] == '"' else text[1] if text[0] == "\\" else ""

    return re.sub(_LITERAL, shown, code)
