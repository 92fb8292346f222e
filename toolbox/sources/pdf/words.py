"""The words of a page, with their place and type. Calls into PDFium are the cost, so they are made by the word."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from toolbox.sources.tables.lines import Piece

# PDFium puts U+FFFE or U+0002 for a hyphen that ends a line, and no break after it.
_WORD = re.compile(r"[^\s\ufffe\x02\x00\u200b]+[\ufffe\x02]?")
_MAY_HIDE_MARK = re.compile(r"[a-z\d%)]\(\w\w?\)\S|[a-z]\d\W|[®™]\w")
_BOLD = re.compile(rb"bold|black|heavy|demi|semib|-bd|cmbx", re.I)
_ITALIC = re.compile(rb"ital|oblique|-it\b|cmti", re.I)
_ITALIC_FLAG = 1 << 6
_LETTERS = str.maketrans(
    {"\ufffe": "-", "\x02": "-", "\u00ad": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"}
)

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, with y growing downwards once the text is upright."""


@dataclass(slots=True)
class Word(Piece):
    y: float = 0
    size: float = 0
    attached: bool = False
    """There was no space between it and the word drawn before it."""


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    descent: float
    bold: bool
    italic: bool
    upright: bool


def upright(left: float, bottom: float, right: float, top: float, turns: int) -> Box:
    """A box in PDF space, as it lies once the page is turned so that its text reads across."""
    if turns == 0:
        return left, -top, right, -bottom
    if turns == 1:
        return -top, -right, -bottom, -left
    if turns == 2:
        return -right, bottom, -left, top
    return bottom, left, top, right


def in_pdf_space(x: float, y: float, turns: int) -> tuple[float, float]:
    """The reverse of `upright`, for a point."""
    return [(x, -y), (-y, -x), (-x, y), (y, x)][turns]


class PageText:
    def __init__(self, textpage: pdfium.PdfTextPage) -> None:
        self._textpage = textpage  # The handle dies with it.
        self._handle = textpage.raw
        count = textpage.count_chars()
        self._text: str = textpage.get_text_range() if count > 0 else ""
        if len(self._text) != count:
            # Offsets in the text must be PDFium's own character indexes.
            codes = (raw.FPDFText_GetUnicode(self._handle, at) for at in range(count))
            self._text = "".join(chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes)
        self._rect = raw.FS_RECTF()
        self._font = ctypes.create_string_buffer(128)
        self._flags = ctypes.c_int()
        self._styles: dict[tuple[bytes, float], _Style] = {}
        samples = [at for at in range(0, count, count // 25 + 1) if not self._text[at].isspace()]
        self.turns: int = Counter(round(self._angle(at)) % 4 for at in samples).most_common(1)[0][0] if samples else 0
        """The quarter turns by which most of the text is rotated."""

    def words(self) -> list[Word]:
        """In the order in which they were drawn. Text at another angle, such as a watermark, is left out."""
        words: list[Word] = []
        for match in _WORD.finditer(self._text):
            start, end = match.span()
            first = self._box(start)
            last = self._box(end - 1) if end - start > 1 else first
            height = first[3] - first[1]
            is_level = abs(first[3] - last[3]) < 0.12 * height and abs(first[1] - last[1]) < 0.2 * height
            is_compact = 0 <= last[2] - first[0] < height * (0.62 * (end - start) + 0.6)
            if is_level and is_compact and not _MAY_HIDE_MARK.search(match[0]):
                self._add(words, start, end, first, last[2])
            else:
                self._add_by_character(words, start, end)
        return words

    def _add_by_character(self, words: list[Word], start: int, end: int) -> None:
        """Splits a word where its size or level changes or it has a gap, as before a footnote mark."""
        first = last = self._box(start)
        for at in range(start + 1, end):
            box = self._box(at)
            height = max(last[3] - last[1], box[3] - box[1])
            if abs(box[3] - last[3]) > 0.15 * height or not -height < box[0] - last[2] < 0.25 * height:
                self._add(words, start, at, first, last[2])
                start, first = at, box
            last = box
        self._add(words, start, end, first, last[2])

    def _add(self, words: list[Word], start: int, end: int, first: Box, right: float) -> None:
        raw.FPDFText_GetFontInfo(self._handle, start, self._font, len(self._font), self._flags)
        key = (self._font.value, round(first[3] - first[1], 2))
        style = self._styles.get(key) or self._styles.setdefault(key, self._style(start, first))
        if style.upright and style.size > 0.5:
            text = self._text[start:end]
            text = text if text.isascii() and text[-1] != "\x02" else text.translate(_LETTERS)
            y = first[3] - style.descent
            # A slanted letter overhangs the space after it.
            is_tight = bool(words) and not style.italic and first[0] - words[-1].right < 0.06 * style.size
            attached = start > 0 and self._is_attached(start, is_tight)
            words.append(Word(text, first[0], right, style.bold, style.italic, (), y, style.size, attached))

    def _is_attached(self, at: int, is_tight: bool) -> bool:
        """PDFium makes up a space or a line break wherever it suspects one, even inside a word."""
        return not self._text[at - 1].isspace() or (is_tight and raw.FPDFText_IsGenerated(self._handle, at - 1) == 1)

    def _box(self, at: int) -> Box:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, at, rect)
        return upright(rect.left, rect.bottom, rect.right, rect.top, self.turns)

    def _angle(self, at: int) -> float:
        """In quarter turns, clockwise. Taken from the baseline, which a slanted face does not tilt."""
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, at, matrix)
        return -math.atan2(matrix.b, matrix.a) / (math.pi / 2)

    def _style(self, at: int, box: Box) -> _Style:
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self._handle, at, matrix)
        raw.FPDFText_GetCharOrigin(self._handle, at, x, y)
        name = self._font.value
        tilt = (self._angle(at) - self.turns + 2) % 4 - 2
        return _Style(
            size=round(abs(raw.FPDFText_GetFontSize(self._handle, at)) * math.hypot(matrix.c, matrix.d), 1),
            descent=box[3] - upright(x.value, y.value, x.value, y.value, self.turns)[3],
            bold=bool(_BOLD.search(name)),
            italic=bool(_ITALIC.search(name) or self._flags.value & _ITALIC_FLAG),
            upright=abs(tilt) < 0.1,
        )
