"""The picture of a scanned page, made ready for text recognition."""

import math

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageOps

PIXELS_IN_A_POINT = 300 / 72
_MOST_PIXELS = 5000
"""Along a side. Some scanners give a page a point for each pixel, and so the size of a poster."""
_INK = 160
_SKEWS = np.arange(-40, 41) / 10
"""In degrees."""
_SHORTEST_RULE, _THICKEST_RULE = 110, 9
"""In pixels."""

Mask = NDArray[np.bool_]


def picture_of(page: pdfium.PdfPage) -> Image.Image:
    scale = min(PIXELS_IN_A_POINT, _MOST_PIXELS / max(page.get_size()))
    picture: Image.Image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
    return ImageOps.autocontrast(picture)


def straightened(picture: Image.Image) -> Image.Image:
    """A row's label and its last figure must lie level. They do at the angle where the ink falls in the fewest rows."""
    rows, columns = np.nonzero(np.asarray(picture.reduce(3)) < _INK)

    def sharpness(angle: float) -> float:
        levels = np.rint(rows - columns * math.tan(math.radians(angle))).astype(np.int64)
        return float(np.square(np.bincount(levels - levels.min())).sum())

    angle = float(max(sorted(_SKEWS, key=abs), key=sharpness)) if rows.size else 0
    return picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor=255) if angle else picture


def without_rules(picture: Image.Image) -> Image.Image:
    """The border of a cell is easily read as a 1."""
    shades = np.array(picture)
    ink = shades < _INK
    across, down = _runs(ink, _SHORTEST_RULE), _runs(ink.T, _SHORTEST_RULE).T
    rules = (across & ~_runs(across.T, _THICKEST_RULE).T) | (down & ~_runs(down, _THICKEST_RULE))
    for axis in (0, 1):  # Their blurred edges go with them.
        rules = (
            rules
            | np.roll(rules, 2, axis)
            | np.roll(rules, 1, axis)
            | np.roll(rules, -1, axis)
            | np.roll(rules, -2, axis)
        )
    shades[rules] = 255
    return Image.fromarray(shades)


def _runs(ink: Mask, length: int) -> Mask:
    """The ink that lies in an unbroken run of at least this length, from left to right."""
    edges = np.diff(np.pad(ink, ((0, 0), (1, 1))).view(np.int8))
    (rows, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    long = ends - starts >= length
    runs = np.zeros_like(ink)
    for row, start, end in zip(rows[long], starts[long], ends[long], strict=True):
        runs[row, start:end] = True
    return runs
