"""Words for results, shared by the cards and the command line."""

from collections.abc import Sequence
from itertools import groupby

from addon.workspace import Activity
from toolbox.checking.results import Evidence, Verdict

VERDICTS = {
    Verdict.SUPPORTED: "✓ Supported",
    Verdict.PARTLY_SUPPORTED: "◐ Partly supported",
    Verdict.CONTRADICTED: "✕ Contradicted",
    Verdict.DISPUTED: "≠ Disputed",
    Verdict.NOT_FOUND: "? Not found",
    Verdict.UNCHECKED: "– Not checked",
}
"""Each has a sign of its own, so that none depends on colour."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(verdicts: list[Verdict]) -> str:
    """`3 claims: 2 supported, 1 not found`"""
    counts = (f"{verdicts.count(each)} {words[2:].lower()}" for each, words in VERDICTS.items() if each in verdicts)
    return f"{counted(len(verdicts), 'claim')}: {', '.join(counts)}"


def in_quotes(quote: str) -> str:
    """A sentence that opens or closes someone's speech does not get its marks twice."""
    return f"“{quote.removeprefix('“').removesuffix('”')}”"


def cell_of(evidence: Evidence) -> str:
    """`3,877 under “2023”, in USD millions`, or nothing for prose."""
    if evidence.cell is None:
        return ""
    column = f" under “{evidence.column}”" if evidence.column else ""
    return f"{evidence.cell}{column}{f', in {evidence.scale}' if evidence.scale else ''}"


def place_of(evidence: Evidence, title: str) -> str:
    return title if evidence.page is None else f"{title}, p. {evidence.page}"


def doing(activity: Activity) -> str:
    return f"{activity.step} ({activity.done:,} of {activity.total:,})" if activity.total else activity.step


def unread(pages: Sequence[int]) -> str:
    """`Pages 2, 5–7 have no text…`, or nothing when every page was read."""
    if not pages:
        return ""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(pages), key=lambda each: each[1] - each[0]))
    listed = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    subject = f"Pages {listed} have" if pages[1:] else f"Page {listed} has"
    return f"{subject} no text to search. For a scan, run text recognition (OCR) and add the file again."
