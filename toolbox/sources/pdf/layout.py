"""Setting a page's words into lines, in reading order."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from toolbox.sources.pdf.words import Word
from toolbox.sources.tables import wording
from toolbox.sources.tables.lines import Line, Piece, Stretch, joined

_GAP = 0.75
"""In units of the type size: the least space that parts two pieces of a line."""
_INDENT = 24
_MARK = re.compile(r"[\d,()\[\]*†‡]{1,12}|(?:\(?[a-z]\)?,?){1,4}")
_KEPT_RAISED = frozenset({"st", "nd", "rd", "th", "er", "e"})
_NUMBERED = re.compile(r"(?:item|note|part|section)\s+\w{1,4}[.:]?|\d\d?(?:\.\d\d?)+\.?", re.I)


@dataclass(slots=True)
class _Run:
    """Words drawn one after another, close together on one baseline."""

    words: list[Word]
    left: float
    right: float
    y: float
    size: float


def lines_of(words: list[Word], page: int) -> list[Line]:
    runs = _without_marks(_runs(words))
    if not runs:
        return []
    frame = (min(run.left for run in runs), max(run.right for run in runs))
    return [line for part, edges in _in_reading_order(runs, frame) for line in _lines(part, page, edges)]


def _runs(words: list[Word]) -> list[_Run]:
    runs: list[_Run] = []
    run = None
    for word in words:
        size = word.size
        if run and abs(word.y - run.y) < 0.12 * size and -0.3 * size < word.left - run.right < _GAP * size:
            run.words.append(word)
            run.right, run.size = word.right, max(run.size, size)
        elif word.text.strip("_"):
            runs.append(run := _Run([word], word.left, word.right, word.y, size))
    return runs


def _without_marks(runs: list[_Run]) -> list[_Run]:
    """Drops raised footnote marks, so that 2016 with a note is never 20161, and lowers other raised text."""
    by_level: dict[int, list[_Run]] = {}
    for run in runs:
        by_level.setdefault(int(run.y // 8), []).append(run)
    kept = []
    for run in runs:
        if run.right - run.left > 8 * run.size:
            kept.append(run)
            continue
        level = int(run.y // 8)
        near = [
            other for step in (-1, 0, 1) for other in by_level.get(level + step, ()) if run.size < 0.88 * other.size
        ]
        host = _raised_beside(run, near)
        text = "".join(word.text for word in run.words)
        if host and _is_mark(text, host):
            if host.left < run.left:
                _close_gap(run, near)
                continue
            # The mark that opens a footnote stays, in a form that cannot be taken for a figure.
            run.words = [replace(run.words[0], text=f"({text})" if text.isalnum() else text, right=run.right - 1)]
        elif not host and wording.FOOTNOTE_MARK.fullmatch(text) and _is_beside_figures(run, near):
            continue
        if host:
            run.y = host.y
        kept.append(run)
    return kept


def _is_mark(text: str, host: _Run) -> bool:
    is_exponent = text in ("2", "3") and host.words[-1].text in ("m", "km", "ft")
    return _MARK.fullmatch(text) is not None and text not in _KEPT_RAISED and not is_exponent


def _is_beside_figures(run: _Run, larger: list[_Run]) -> bool:
    """Some tables keep a narrow column for their marks."""
    return any(other.right < run.left and run.size < 0.75 * other.size for other in larger)


def _close_gap(mark: _Run, near: list[_Run]) -> None:
    """The hole that a mark leaves in a sentence must not look like the gap between two cells."""
    for run in near:
        word = run.words[0]
        if 0 <= run.y - mark.y < run.size and -1 < word.left - mark.right < 0.5 * run.size:
            is_punctuation = word.text[0] in ",.:;)"
            if is_punctuation or word.text[0].isalpha() or word.text[:2].strip("(").isalpha():
                word.left = mark.left + (0 if is_punctuation else 0.25 * run.size)
                word.attached = is_punctuation


def _raised_beside(run: _Run, larger: list[_Run]) -> _Run | None:
    hosts = [
        other
        for other in larger
        if 0.12 * other.size <= other.y - run.y < 0.75 * other.size
        and other.left - 3 * other.size < run.right
        and run.left < other.right + 1.5 * other.size
    ]
    return min(hosts, key=lambda other: other.left, default=None)


def _in_reading_order(runs: list[_Run], frame: Stretch) -> list[tuple[list[_Run], Stretch]]:
    """Where the page is set in columns, all of one column comes before the next."""
    gutter = _gutter(runs, frame)
    if gutter is None:
        return [(runs, frame)]
    stretches: list[tuple[bool, list[_Run]]] = []
    for band in _bands(runs, gutter):
        in_columns = _is_in_columns(band, gutter, frame, after_columns=bool(stretches) and stretches[-1][0])
        if stretches and stretches[-1][0] == in_columns:
            stretches[-1][1].extend(band)
        else:
            stretches.append((in_columns, band))
    parts = []
    for in_columns, stretch in stretches:
        left, right = [run for run in stretch if run.left < gutter], [run for run in stretch if run.left >= gutter]
        if in_columns and left and right:
            parts.append((left, (frame[0], max(run.right for run in left))))
            parts += _in_reading_order(right, (gutter, frame[1]))
        else:
            parts.append((stretch, frame))
    return parts


def _gutter(runs: list[_Run], frame: Stretch) -> float | None:
    """Where a second column starts: several lines of words begin there, and lines of prose fill a column's width."""
    wordy = [run for run in runs if len(run.words) >= 3 and run.words[1].text[0].isalpha()]
    starts = Counter(round(run.left) for run in wordy if 0.25 < (run.left - frame[0]) / (frame[1] - frame[0]) < 0.7)
    for start in sorted(start for start, count in starts.items() if count >= 3):
        gutter, width = start - 2.0, start - frame[0]
        full = [run for run in wordy if len(run.words) >= 4 and 0.7 * width < run.right - run.left < 1.25 * width]
        left = sum(run.right < gutter for run in full)
        right = sum(abs(run.left - start) < 2 for run in full)
        is_halfway = abs(width / (frame[1] - frame[0]) - 0.52) < 0.04
        if min(left, right) >= 3 or (is_halfway and max(left, right) >= 5):
            # The commonest start may be that of an indented list.
            openers = [*wordy, *(run for run in runs if wording.BULLET.match(run.words[0].text))]
            return min(run.left for run in openers if start - _INDENT < run.left < start + 1) - 2
    return None


def _bands(runs: list[_Run], gutter: float) -> list[list[_Run]]:
    """Strips of the page, parted by space right across it."""
    bands: list[list[_Run]] = []
    floor = float("-inf")
    for run in sorted(runs, key=lambda run: run.y):
        if run.y - floor > 1.7 * run.size:
            bands.append([])
        bands[-1].append(run)
        floor = run.y
    parted = []
    for band in bands:
        # A title across both columns may sit close above them.
        lowest = max((run.y for run in band if run.left < gutter - 2 < gutter < run.right), default=band[-1].y)
        above, below = [run for run in band if run.y <= lowest + 1], [run for run in band if run.y > lowest + 1]
        starts_column = sum(0 < run.left - gutter < _INDENT and len(run.words) > 3 for run in below) >= 3
        parted += [above, below] if starts_column else [band]
    return parted


def _is_in_columns(band: list[_Run], gutter: float, frame: Stretch, after_columns: bool) -> bool:
    if any(run.left < gutter - 2 and run.right > gutter for run in band):
        return False
    right = [run for run in band if run.left >= gutter]
    if not right:
        return after_columns
    opens_column = [run for run in right if run.left < gutter + 2.5 * run.size]
    if any(re.search(r"[^\W\d]{3}", word.text) for run in opens_column for word in run.words[:3]):
        return after_columns or any(run.left - gutter < 4 or len(run.words) > 4 for run in opens_column)
    has_prose = any(len(run.words) > 6 and run.right - run.left > 0.8 * (gutter - frame[0]) for run in band)
    return after_columns and (len(right) == len(band) or (has_prose and len(right) < 4))


def _lines(runs: list[_Run], page: int, frame: Stretch) -> list[Line]:
    levels: list[list[_Run]] = []
    for run in sorted(runs, key=lambda run: run.y):
        if levels and run.y - levels[-1][0].y < 0.36 * min(run.size, levels[-1][0].size):
            levels[-1].append(run)
        else:
            levels.append([run])
    lines = []
    for level in levels:
        main = max(level, key=lambda run: run.right - run.left)
        words = _whole_words(sorted((word for run in level for word in run.words), key=lambda word: word.left))
        lines.append(Line(_pieces(words, main.size), main.y, main.size, page, frame=frame))
    return lines


def _whole_words(words: list[Word]) -> list[Piece]:
    """Joins the parts of a word that was drawn in several, and drops a word drawn twice for boldness or shadow."""
    whole: list[Piece] = [words[0]]
    for word in words[1:]:
        last = whole[-1]
        gap = (word.left - last.right) / word.size
        if gap <= 0.1 and word.text == last.text and word.left - last.left < 0.1 * word.size:
            continue
        if word.attached and -0.3 < gap <= 0.1 and not (word.text[0] == "$" and last.text[-1].isdigit()):
            whole[-1] = Piece(last.text + word.text, last.left, word.right, last.bold, last.italic)
        else:
            whole.append(word)
    return whole


def _pieces(words: list[Piece], size: float) -> list[Piece]:
    gaps = [after.left - before.right for before, after in pairwise(words)]
    widest = _GAP * size
    if len(gaps) > 3 and max(gaps) > widest and sum(word.text[0].islower() for word in words) > len(words) / 2:
        # Justified prose stretches all of its spaces alike.
        widest = max(widest, min(2.2 * sorted(gaps)[len(gaps) // 3], 2.5 * size))
    groups = [[words[0]]]
    for before, word, gap in zip(words, words[1:], gaps, strict=False):
        after_sentence = gap < 1.3 * size and before.text[-1] in ".:" and word.text[0].isalpha()
        if gap > widest and not after_sentence and not (len(groups) == 1 and _introduces(groups[0], word)):
            groups.append([])
        groups[-1].append(word)
    return [joined(group) for group in groups]


def _introduces(words: list[Piece], following: Piece) -> bool:
    """A bullet or a section number belongs with the text that it is tabbed away from."""
    if len(words) > 2:
        return False
    text = " ".join(word.text for word in words)
    if wording.BULLET.fullmatch(text):
        return True
    return bool(wording.LIST_MARK.fullmatch(text) or _NUMBERED.fullmatch(text)) and (
        re.match(r"[“\"(]?[^\W\d]", following.text) is not None
        and not wording.is_figure(following.text)
        and not wording.CLOSER.fullmatch(following.text)
    )
