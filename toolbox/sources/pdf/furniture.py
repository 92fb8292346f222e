"""Leaving out running headers, footers and page numbers."""

import re
from collections import defaultdict

from toolbox.sources.tables import wording
from toolbox.sources.tables.lines import Line

_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page\s+)?(?:[A-Z]\s?[-–]\s?)?(?:\d{1,3}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?[-–—\s]*", re.I
)
_DEPTH = 3


def without_furniture(pages: list[list[Line]]) -> list[Line]:
    """Furniture is at the very top or foot of a page, and says the same on the pages around it."""
    edges = [_edges(page) for page in pages]
    seen: dict[tuple[int, str], list[int]] = defaultdict(list)
    for number, sides in enumerate(edges):
        for side, lines in enumerate(sides):
            for line in lines:
                seen[side, _wording(line)].append(number)
    running = {key for key, numbers in seen.items() if _is_running(numbers, len(pages))}
    kept = []
    for number, (page, sides) in enumerate(zip(pages, edges, strict=True)):
        dropped = set()
        for side, lines in enumerate(sides):
            for line in lines:
                key = (side, _wording(line))
                if _PAGE_NUMBER.fullmatch(line.text) and (key in running or _stands_alone(line, page)):
                    dropped.add(id(line))
                elif key not in running or _is_content(line, page):
                    break
                # A repeated title is kept the first time, where it may be all that names the company or section.
                elif side or seen[key][0] != number or line.text.lower() == "table of contents":
                    dropped.add(id(line))
        kept += [line for line in page if id(line) not in dropped]
    return kept


def _edges(page: list[Line]) -> tuple[list[Line], list[Line]]:
    by_height = sorted(page, key=lambda line: line.y)
    return by_height[:_DEPTH], by_height[: -_DEPTH - 1 : -1]


def _wording(line: Line) -> str:
    """Less any page number, which alternates between the ends of the line."""
    return re.sub(r"^\d{1,3}\b|\b\d{1,3}(?: of \d+)?$", "", line.text).strip().lower()


def _is_running(numbers: list[int], page_count: int) -> bool:
    needed = 2 if page_count <= 3 else 3 if page_count <= 12 else 4
    numbers = sorted(set(numbers))
    return any(last - first <= 2 * needed for first, last in zip(numbers, numbers[needed - 1 :], strict=False))


def _stands_alone(line: Line, page: list[Line]) -> bool:
    return all(other is line or abs(other.y - line.y) > 1.6 * line.size for other in page)


def _is_content(line: Line, page: list[Line]) -> bool:
    """The header and scale of a long table repeat on every page too, and so may a row."""
    near_table = any(0 < other.y - line.y < 5 * line.size and len(other.pieces) > 1 for other in page)
    if len(line.pieces) > 3 or (near_table and (len(line.pieces) > 1 or wording.is_scale_note(line.text))):
        return True
    if (near_table and wording.has_duration(line.text)) or _ends_a_table(line, page):
        return True
    return re.search(r"^(?:\w+ )?(?:19|20)\d\d(?: (?:\w+ )?(?:19|20)\d\d)+$", line.text, re.I) is not None


def _ends_a_table(line: Line, page: list[Line]) -> bool:
    """ "Total 450" reads like a footer and its page number, but follows close on a row with as many columns."""
    rows_above = (other for other in page if 0 < line.y - other.y < 2 * line.size)
    is_a_row = len(line.pieces) > 1 and line.text[-1].isdigit()
    return is_a_row and any(len(row.pieces) == len(line.pieces) and row.text[-1].isdigit() for row in rows_above)
