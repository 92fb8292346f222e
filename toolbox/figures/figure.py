"""A figure as an analyst reads it: how much, of what, for when. Claims, prose and table cells all give these."""

from dataclasses import dataclass
from enum import Enum

from toolbox.figures import vocabulary
from toolbox.figures.periods import Period
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.vocabulary import Terms

NOTHING: Terms = frozenset()
TOTAL = "total"
"""The denominator of "half of the total", which does not say the total of what."""
OF_THE_CHANGE = "#change"
"""In the denominator of "60% of the growth in sales"."""


class Kind(Enum):
    LEVEL = "level"
    CHANGE = "change"
    CAGR = "cagr"


@dataclass(frozen=True, slots=True)
class Figure:
    quantity: Quantity
    kind: Kind = Kind.LEVEL
    subject: Terms = NOTHING
    """The line item, basis and segment."""
    narrowing: Terms = NOTHING
    """The terms of the subject that certainly restrict it: names, and words attached to the line item."""
    scope: Terms = NOTHING
    """The terms that make it a part of a wider figure: the "software" of "software revenue"."""
    places: Terms = NOTHING
    """Those of `scope` that are places or names, and so have no other wording."""
    share_of: Terms = NOTHING
    """The denominator of a share, margin or ratio."""
    wording: str = ""
    """Its line item as written, in lower case."""
    context: Terms = NOTHING
    """Words nearby, which may explain the other side's terms and need no explaining themselves."""
    period: Period | None = None
    base: Period | None = None
    """What a change is measured from, when that is not the year before."""
    is_prior: bool = False
    """It is for the year before `period`, as the 15% in "up from 15%"."""
    is_forecast: bool = False
    is_hedged: bool = False
    """It only may be so."""
    is_loss: bool = False
    """It is called a loss or a burn, so that a rise makes it more negative."""
    is_ambiguous: bool = False
    """It is denied, or stands in a list that could not be paired with its subjects or periods."""
    direction: int = 0
    """For a change, 0 means that no direction is stated. For a level, which way it is said to have moved."""


def settled(terms: Terms, unit: Unit, kind: Kind) -> Terms:
    """Evens out the ways of saying "per share", and drops what only says what kind of figure it is."""
    terms -= vocabulary.GRAMMAR if kind is Kind.LEVEL and unit is Unit.MONEY else vocabulary.GRAMMAR | {"gain"}
    if "#per share" in terms and (unit is Unit.MONEY or kind is not Kind.LEVEL or unit is Unit.NUMBER):
        if "@dividends" in terms:
            return terms - {"#per share", "@dividends"} | {"@dividend per share"}
        if terms & {"@net profit", "@profit", "@earnings per share"}:
            return terms - {"#per share", "@net profit", "@profit"} | {"@earnings per share"}
    if "@cash" in terms and len(vocabulary.line_items(terms) - vocabulary.STOCKS) == 1:  # "dividends took $5m of cash"
        return terms - {"@cash"}
    if "@profit" in terms and len(terms & vocabulary.SIGNED) > 1:
        return terms - {"@profit"}
    return terms
