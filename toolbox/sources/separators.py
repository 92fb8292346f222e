"""Cutting delimited text into cells. Sources, notes, categories and lists of links are all read by this."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from toolbox.sources.tables import wording
from toolbox.text.sentences import tidy

_SEPARATORS = "\t;|,"
_SAMPLE = 200

Record = tuple[list[str], str]
"""A row's cells, and the text that they were read from."""


def table_in(text: str, *, is_called_csv: bool = False) -> Iterator[Record] | None:
    """None if it is not one table from top to bottom, give or take titles and notes. May raise `csv.Error`."""
    lines, separators = _lines(text)
    fits = {separator: _fit(lines[:_SAMPLE], separator, is_called_csv) for separator in separators}
    separator = max(fits, key=lambda separator: fits[separator])
    return _records(lines, separator) if fits[separator] else None


def cells_in(text: str, separator: str = "") -> list[list[str]]:
    """For text that is known to be a table, however few or ragged its rows. Empty rows are left out."""
    lines, separators = _lines(text)
    separator = separator or max(
        separators, key=lambda each: (_fit(lines[:_SAMPLE], each), sum(each in line for line in lines))
    )
    rows = ([cell_text(cell) for cell in cells] for cells, _ in _records(lines, separator))
    return [row for row in rows if any(row)]


def _lines(text: str) -> tuple[list[str], str]:
    """With the separators to try. Excel may name one on the first line."""
    text = re.sub(r"\A\s*```(?:[ct]sv)?\n(.*)\n```\s*\Z", r"\1", text, flags=re.S)  # As a chatbot gives it.
    stated = re.match(r'"?sep=(.)"?\n', text)
    return text[stated.end() if stated else 0 :].split("\n"), stated[1] if stated else _SEPARATORS


def _records(lines: list[str], separator: str) -> Iterator[Record]:
    is_padded = any(f'{separator} "' in line for line in lines[:_SAMPLE])
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=is_padded)
    start = 0
    for cells in reader:
        yield cells, " ".join(lines[start : reader.line_num]).strip(separator + " ")
        start = reader.line_num


def _fit(lines: list[str], separator: str, is_called_csv: bool = False) -> float:
    """How well the separator cuts the lines into equal rows; 0 if they are no table by it."""
    try:
        rows = [cells for cells, _ in _records(lines, separator) if "".join(cells).strip()]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or any(re.fullmatch(r"[\s|:]*-{3}[\s|:-]*", line) for line in lines):
        return 0
    width, count = max(widths.items(), key=lambda item: (item[1], item[0]))
    table = [row for row in rows if len(row) == width]
    has_figures = any(wording.is_figure(cell_text(cell)) for row in table for cell in row)
    if count < (2 if has_figures else 3) or count < widths.total() / 2:
        return 0
    is_prose = (
        separator in ",;" and _is_punctuation(table, is_called_csv and count == len(rows)) and not _is_headed(rows)
    )
    if (count < 0.7 * len(rows) and len(rows) - count > 5) or is_prose:
        return 0
    # Commas turn up in tables that are parted by something else, and seldom the other way round.
    return count / len(rows) + 0.3 * (separator != ",")


def _is_headed(rows: list[list[str]]) -> bool:
    """Typed by hand, with a space after each comma: a row of names, and then rows that all match it."""
    names = all(re.fullmatch(r" ?[A-Z][a-z]+(?: [a-z]+)?", cell) for cell in rows[0])
    is_keyed = all(len(row) == len(rows[0]) and len(row[0].split()) <= 4 for row in rows)
    return names and is_keyed and any(len(row[-1].split()) > 2 for row in rows)


def _is_punctuation(rows: list[list[str]], is_a_csv: bool) -> bool:
    """Prose has a space and words after its commas, and a comma within a number has three digits after it.

    In a CSV file, and under a header such as "Region,Units", the comma of "Zone 2,340" parts two cells all the same.
    """
    cuts = [(before, after) for row in rows for before, after in pairwise(row) if after.strip()]
    is_headed = all(after[:1].strip() and not _is_in_a_number(before, after) for before, after in pairwise(rows[0]))
    in_numbers = 0 if is_a_csv or is_headed else sum(_is_in_a_number(*cut) for cut in cuts)
    in_prose = sum(after[0].isspace() and (len(after.split()) > 3 or after.rstrip()[-1] in ".!?") for _, after in cuts)
    spaced_words = sum(after[0].isspace() and not wording.is_figure(cell_text(after)) for _, after in cuts)
    spaced_words *= not (is_a_csv and any(wording.is_figure(cell_text(after)) for _, after in cuts))
    return in_numbers + spaced_words > 0.7 * len(cuts) or in_prose > len(cuts) / 4


def _is_in_a_number(before: str, after: str) -> bool:
    return before[-1:].isdigit() and re.match(r"\d{3}\b", after) is not None


@lru_cache(4096)
def cell_text(cell: str) -> str:
    text = wording.in_plain_digits(tidy(cell))
    return tidy(quoted[1]) if (quoted := re.fullmatch(r'=?"(.*)"', text)) else text
