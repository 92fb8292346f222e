"""The words of a scanned page, from Tesseract. A number is kept only if two readings agree on it."""

import io
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, replace
from statistics import median

import pypdfium2 as pdfium
from lxml import etree
from PIL import Image

from toolbox.sources.pdf.layout import set_in_lines
from toolbox.sources.pdf.runs import GAP
from toolbox.sources.pdf.scans import PIXELS_IN_A_POINT, picture_of, straightened, without_rules
from toolbox.sources.pdf.words import Word
from toolbox.sources.tables.lines import Line
from toolbox.sources.tables.wording import ILLEGIBLE

HOW_TO_INSTALL = "install Tesseract where Tieout runs (`apt install tesseract-ocr` or `brew install tesseract`)"
_SURE = 75
"""Tesseract's confidence, out of 100."""
_SECOND_LOOK = 0.6
"""The size of the picture for the second reading."""
_FEWEST_WORDS = 3
_SECONDS_FOR_A_PAGE = 60


@dataclass(slots=True)
class _Guess(Word):
    confidence: float = 0


@dataclass(frozen=True, slots=True)
class Scan:
    picture: Image.Image
    """Upright and straight. The lines are placed on it, at `PIXELS_IN_A_POINT`."""
    lines: list[Line]


def can_recognise() -> bool:
    return shutil.which("tesseract") is not None


def recognise(sheet: pdfium.PdfPage, page: int) -> Scan | None:
    """None if it shows no legible text, as a photograph does not."""
    original = picture_of(sheet)
    for angle in (0, -90, 90, 180):
        picture = straightened(original.rotate(angle, expand=True))
        clean = without_rules(picture)
        if _is_text(checks := _guesses(clean, _SECOND_LOOK)):
            words = _agreed(_guesses(clean, 1), checks)
            return Scan(picture, set_in_lines(words, page, picture.width > picture.height))
        if len(checks) < _FEWEST_WORDS:
            break
    return None


def _is_text(guesses: list[_Guess]) -> bool:
    sure = sum(guess.confidence >= _SURE and len(guess.text) > 2 for guess in guesses)
    return sure >= max(_FEWEST_WORDS, 0.35 * len(guesses))


def _guesses(picture: Image.Image, scale: float) -> list[_Guess]:
    image = io.BytesIO()
    picture.resize((round(picture.width * scale), round(picture.height * scale))).save(image, "PPM")
    # Mode 6 reads straight across the page, and so keeps a lone figure in a column. The layout is worked out later.
    command = [
        "tesseract",
        "stdin",
        "stdout",
        "--psm",
        "6",
        "--dpi",
        str(round(72 * PIXELS_IN_A_POINT * scale)),
        "hocr",
    ]
    try:
        done = subprocess.run(
            command,
            input=image.getvalue(),
            capture_output=True,
            check=True,
            timeout=_SECONDS_FOR_A_PAGE,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.SubprocessError:
        return []  # The page is then named among those with no text.
    lines = etree.fromstring(done.stdout).iterfind(".//{*}p/{*}span")
    return [guess for line in lines for guess in _guesses_in(line, PIXELS_IN_A_POINT * scale)]


def _guesses_in(line: etree._Element, pixels: float) -> list[_Guess]:
    """hOCR gives the place of everything in its title: "bbox 10 20 90 45; baseline 0 -5; x_size 25"."""

    def stated(element: etree._Element, name: str) -> list[float]:
        found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
        return [float(number) for number in found[1].split()] if found else [0, 0]

    start, _, end, bottom = stated(line, "bbox")
    slope, rise = stated(line, "baseline")
    y, size = (bottom + rise + slope * (end - start) / 2) / pixels, max(stated(line, "x_size")[0] / pixels, 1)
    guesses = []
    for word in line:
        left, _, right, _ = stated(word, "bbox")
        if text := "".join(map(str, word.itertext())).strip(" |_"):
            confidence = stated(word, "x_wconf")[0]
            guesses.append(_Guess(text, left / pixels, right / pixels, y=y, size=size, confidence=confidence))
    return guesses


def _agreed(guesses: list[_Guess], checks: list[_Guess]) -> list[Word]:
    """Sizes are evened out too, since they are guessed for each line and a change of size ends a paragraph."""
    usual = median(guess.size for guess in guesses) if guesses else 0
    words: list[Word] = []
    for group in _numbers_together(guesses):
        first, last = group[0], group[-1]
        seen = [c for c in checks if abs(c.y - first.y) < first.size / 2 and c.overlap(first.left, last.right) > 1]
        if _is_doubtful(group, seen):
            stop = "." if last.text.endswith(".") else ""
            group = [replace(first, text=ILLEGIBLE + stop, right=last.right)]
        words += (replace(word, size=usual) if 0.75 < word.size / usual < 1.25 else word for word in group)
    return words


def _numbers_together(guesses: list[_Guess]) -> list[list[_Guess]]:
    """Half of "1 234" or "4. 2" must not be left standing as a number."""
    groups: list[list[_Guess]] = []
    for guess in guesses:
        last = groups[-1][-1] if groups else None
        is_near = last and last.y == guess.y and guess.left - last.right < GAP * guess.size
        if last and is_near and re.search(r"\d[.,]? [.,]?\d", f"{last.text} {guess.text}"):
            groups[-1].append(guess)
        else:
            groups.append([guess])
    return groups


def _is_doubtful(first: list[_Guess], second: list[_Guess]) -> bool:
    one, other = (" ".join(guess.text for guess in reading).rstrip(".,;:") for reading in (first, second))
    if not re.search(r"\d", one + other):
        return False
    return one != other or min(guess.confidence for guess in first) < _SURE
