"""The lines drawn on a page, which show how far a table's headings reach."""

import ctypes
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from toolbox.sources.pdf.words import Box, upright
from toolbox.sources.tables.lines import Line, Stretch

_THICKEST = 3.2
_MOST_SEGMENTS = 2000
_DEEPEST_FORM = 4


def rules_on(page: pdfium.PdfPage, turns: int) -> list[Box]:
    return [upright(*box, turns) for box in _strokes(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)]


def add_rules(lines: list[Line], boxes: list[Box]) -> None:
    """Gives each line the rules under it, cut wherever an upright rule passes through the line."""
    across = sorted(
        ((top + bottom) / 2, left, right) for left, top, right, bottom in boxes if bottom - top <= _THICKEST
    )
    down = [box for box in boxes if box[3] - box[1] > _THICKEST]
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        room = following.y - line.y - 0.6 * following.size if following and following.y > line.y else line.size
        reach = min(max(room, 0.75 * line.size), 1.6 * line.size)
        near = across[bisect_left(across, (line.y - 0.1 * line.size,)) : bisect_left(across, (line.y + reach,))]
        near = [rule for rule in near if rule[2] > line.frame[0] and rule[1] < line.frame[1] + line.size]
        borders = sorted((left + right) / 2 for left, top, right, bottom in down if top < line.y - 1 < bottom)
        line.rules = tuple(part for rule in _merged(near) for part in _cut(rule, borders))


def _merged(rules: list[tuple[float, float, float]]) -> list[Stretch]:
    """Segments that touch at one height are one rule. The nearest rules come first."""
    levels: list[tuple[float, list[Stretch]]] = []
    for y, left, right in rules:
        if not levels or y - levels[-1][0] > 1.2:
            levels.append((y, []))
        levels[-1][1].append((left, right))
    merged: list[Stretch] = []
    for _, segments in levels:
        first = len(merged)
        for left, right in sorted(segments):
            if len(merged) > first and left - merged[-1][1] < 0.8:
                merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
            else:
                merged.append((left, right))
    return [rule for rule in merged if rule[1] - rule[0] > 6]


def _cut(rule: Stretch, borders: list[float]) -> Iterator[Stretch]:
    return pairwise([rule[0], *(x for x in borders if rule[0] + 3 < x < rule[1] - 3), rule[1]])


def _strokes(holder: Any, count: Callable[..., int], get: Callable[..., Any], depth: int = 0) -> Iterator[Box]:
    """Thin boxes, as left, bottom, right and top in the holder's space."""
    kind_of = raw.FPDFPageObj_GetType
    for at in range(count(holder)):
        item = get(holder, at)
        kind = kind_of(item)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            yield from _path_strokes(item)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = _strokes(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, depth + 1)
            matrix = _matrix(item)
            yield from (matrix.on_rect(*box) for box in inner)


def _path_strokes(path: Any) -> Iterator[Box]:
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(path, *edges)
    left, bottom, right, top = (edge.value for edge in edges)
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    segments = raw.FPDFPath_CountSegments(path)
    if not stroked.value and segments <= 5:
        if min(right - left, top - bottom) <= _THICKEST and not _is_white(path):
            yield left, bottom, right, top
    elif segments <= _MOST_SEGMENTS and (stroked.value or not _is_white(path)):
        yield from _straight_segments(path, segments)


def _straight_segments(path: Any, count: int) -> Iterator[Box]:
    matrix, x, y = _matrix(path), ctypes.c_float(), ctypes.c_float()
    last = (0.0, 0.0)
    for at in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        (left, right), (bottom, top) = sorted((last[0], point[0])), sorted((last[1], point[1]))
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO and min(right - left, top - bottom) < 0.5:
            yield left, bottom, right, top
        last = point


def _is_white(path: Any) -> bool:
    """Pale slivers are the padding of shaded cells, not rules."""
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *channels)
    return min(channel.value for channel in channels[:3]) > 215 or channels[3].value == 0


def _matrix(item: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)
