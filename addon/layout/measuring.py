"""How much room text takes, whichever fonts the server has.

`widths.json` holds the advance widths, in thousandths of an em, of Liberation Sans and Serif (which are those of
Arial and Times New Roman) and of DejaVu Sans. Any other font is measured as DejaVu Sans: few are wider, and a
computer that lacks the deck's font may well show that one.
"""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from addon.layout.drafts import Paragraph
from addon.layout.template import Style

ELLIPSIS = "…"

_FACES = {
    **dict.fromkeys(("arial", "arimo", "helvetica", "liberation sans"), "sans"),
    **dict.fromkeys(("times", "times new roman", "tinos", "liberation serif"), "serif"),
}
_MARGIN = 1.03
"""Programs differ a little in kerning and rounding."""
_SINGLE_SPACING = 1.2
_WORD = re.compile(r"[^ ]+")


def width(text: str, style: Style) -> float:
    """On one line."""
    known = _widths(_FACES.get(style.font.casefold(), "wide") + (" bold" if style.bold else ""))
    letters = text.upper() if style.capitals else text
    return sum(known.get(letter) or _guess(letter) for letter in letters) * style.size * _MARGIN / 1000


def line_starts(text: str, style: Style, room: float) -> list[int]:
    """The offset at which each line starts. A word that is longer than a line is broken."""
    room -= style.indent
    starts, used, space = [0], 0.0, width(" ", style)
    for word in _WORD.finditer(text):
        length = width(word[0], style)
        if used and used + length > room:
            starts.append(word.start())
            used = 0
        if length <= room:
            used += length
        else:
            for offset, letter in enumerate(word[0], word.start()):
                if used and used + width(letter, style) > room:
                    starts.append(offset)
                    used = 0
                used += width(letter, style)
        used += space
    return starts


def line_height(style: Style) -> float:
    return style.size * _SINGLE_SPACING * style.leading


def height(paragraphs: Iterable[Paragraph], room: float) -> float:
    return sum(
        len(line_starts(each.text, each.style, room)) * line_height(each.style) + each.style.space
        for each in paragraphs
    )


def cut(text: str, style: Style, room: float, lines: int) -> tuple[str, str]:
    """What fits in so many lines, and the rest. An ellipsis on each side marks the cut."""
    starts = line_starts(text, style, room)
    if len(starts) <= lines:
        return text, ""
    end = starts[lines]
    while end > 2 and len(line_starts(text[:end].rstrip() + ELLIPSIS, style, room)) > lines:
        last_word = text.rfind(" ", starts[lines - 1], end - 1)
        end = last_word + 1 if last_word > 1 else end - 1
    end = max(end, 2)  # The rest is shorter than `text`, however narrow the room.
    return text[:end].rstrip() + ELLIPSIS, ELLIPSIS + text[end:]


@cache
def _widths(face: str) -> dict[str, int]:
    faces = json.loads(files(__package__).joinpath("widths.json").read_text(encoding="utf-8"))
    return {letter: int(advance) for advance, letters in faces[face].items() for letter in letters}


def _guess(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return 1300
    return 1000 if unicodedata.east_asian_width(letter) in "WFA" else 800
