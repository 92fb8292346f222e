"""Joining the runs of a paragraph or cell into its text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

_MARK = re.compile(r"[\d\s,()\[\]*†‡]{1,12}|[(\[]?[a-z][)\]]?")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    bold: bool = False
    raised: bool = False


def text_of(runs: Iterable[Run]) -> str:
    """Less raised footnote marks, so that 2016 with a note is never 20161. A mark that opens its note stays."""
    text = ""
    for raised, group in groupby((run for run in runs if run.text), lambda run: run.raised):
        more = "".join(run.text for run in group)
        mark = more.strip()
        is_exponent = mark in ("2", "3") and re.search(r"\b(?:k?m|ft)$", text)
        if not raised or not _MARK.fullmatch(mark) or is_exponent:
            text += more
        elif not text.strip():
            text += f"({mark}) " if mark.isalnum() else f"{mark} "
        elif more[-1].isspace():
            text += " "
    return unicodedata.normalize("NFC", text)


def is_bold(runs: Iterable[Run]) -> bool:
    weights = [run.bold for run in runs if any(map(str.isalnum, run.text))]
    return bool(weights) and all(weights)
