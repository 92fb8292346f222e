"""Telling list items, and how deep they lie, in formats that only have marks and indents."""

import re

from toolbox.sources.tables import wording

_MARK = re.compile(rf"{wording.BULLET.pattern}|(?:[-–*+o]|\(?(?:\d\d?|[a-z]|[ivx]{{2,4}})[.)])\s")


class Nesting:
    """The lists that are open while paragraphs are read from the top."""

    def __init__(self, step: float) -> None:
        """`step` is the least indent that makes a level."""
        self._step = step
        self._indents: list[float] = []

    def depth_of(self, text: str, indent: float) -> int | None:
        """None for what is not an item."""
        if not _MARK.match(text):
            self._indents = []
            return None
        self._indents = [*(outer for outer in self._indents if outer <= indent - self._step), indent]
        return len(self._indents) - 1
