"""What a share, margin or ratio is over: the "sales" of "12% of sales"."""

import re

from toolbox.figures import vocabulary
from toolbox.figures.amounts import Amount
from toolbox.figures.clauses import Clause
from toolbox.figures.figure import NOTHING, TOTAL, Kind
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import REVENUE, Terms, Word

_OF_THE_TOTAL = re.compile(r"\s*of (?:the )?(?:group )?total\b(?! [\w\x1a\x1b])")
_SHARE_AFTER = re.compile(
    r"\s*(?:of(?! (?:them|which|it)\b)|(?<=x)\s)(?P<whole>.+?)"
    r"(?=\s(?:as|is|are|was|were|have|ca?me|comes|goes|went|into|on|from|works?)\s|[,(]|$)"
)
_COUNTED = re.compile(r"\s+(?P<whole>(?:\S+ ){0,2}?[a-z]+s)\b")
"""The "staff members" of "six in ten staff members"."""
_SHARE_NAMED = re.compile(
    r"(?:\b(?:per|each|every) (?:dollar|euro|pound) of|\bas an? (?:percent(?:age)?|%|share|proportion) of|"
    r"-to-|\bshare of)(?P<whole>.+?)"
    r"(?=\s(?:for|in|is|was|were|ratio|at|\w+ed|rose|fell)\b|[,(\d]|$)"
)


def denominator(amount: Amount, kind: Kind, clause: Clause, text: str, words: list[Word]) -> tuple[Terms, list[Word]]:
    """The denominator, and the words that are left for the subject."""
    unit = amount.quantity.unit
    if unit not in (Unit.PERCENT, Unit.POINTS, Unit.MULTIPLE):
        return NOTHING, words
    match = _SHARE_NAMED.search(text, clause.start, clause.end)
    if match and match[0].startswith("-to-"):  # "debt-to-capital" is a ratio, and "direct-to-consumer" is not
        sides = (word for word in words if word.end == match.start() or word.start == match.start("whole"))
        match = match if vocabulary.line_items(word.term for word in sides) else None
    if not match and kind is Kind.LEVEL:
        if _OF_THE_TOTAL.match(text, amount.end, clause.end):
            return frozenset({TOTAL}), words
        counted = _COUNTED if amount.quantity.worded and " in " in text[amount.start : amount.end] else _SHARE_AFTER
        match = _SHARE_AFTER.match(text, amount.end, clause.end) or counted.match(text, amount.end, clause.end)
    if match:
        inside = range(*match.span("whole"))
        whole = frozenset(word.term for word in words if word.start in inside) - vocabulary.GRAMMAR
        if vocabulary.telling(whole):
            return whole, [word for word in words if word.start not in inside]
        if whole and unit is Unit.PERCENT:
            return frozenset({TOTAL}), words
    said = set(vocabulary.tokens(text[clause.start : clause.end]))
    items = vocabulary.line_items(word.term for word in words)
    is_margin = said & {"margin", "margins"} or (
        said & {"ratio", "intensity", "rate"} and items - vocabulary.STOCKS - {"@tax rate"}
    )
    return (frozenset({REVENUE}) if is_margin else NOTHING), words
