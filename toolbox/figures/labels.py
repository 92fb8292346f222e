"""Reads a row label, column heading or title: which line, which period, what unit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from toolbox.figures import notation, vocabulary
from toolbox.figures.company import Company
from toolbox.figures.drafting import is_forecast
from toolbox.figures.figure import NOTHING
from toolbox.figures.measures import measure_in
from toolbox.figures.movement import without_growth_as_a_name
from toolbox.figures.periods import CLOSED_PERIOD, Period, blank, find_periods
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.units import Denomination, denomination_of, without_denomination
from toolbox.figures.vocabulary import REVENUE, Terms, line_items

_EITHER_WAY = re.compile(
    r"/?\((?:loss(?:es)?|income|earnings|profit|used (?:in|for)|provided by|decrease|increase|deficit|benefit|gains?"
    r"|expense|provision|outflows?)\)/?|/\s?loss\b",
    re.IGNORECASE,
)
_SHARE_OF = re.compile(r"(?:%|\bpercent(?:age)?|\bas (?:a )?share) (?:of|to)\s(?P<whole>[^(,]*)", re.IGNORECASE)
_YEAR_BEFORE = re.compile(r"\b(?:(?i:(?:prior|previous|last)[ -](?:year|period))|[PL]Y)\b")
_QUARTER_BY_ORDINAL = re.compile(r"(\d{4}) quarters? (first|second|third|fourth)\b(?: quarter)?", re.IGNORECASE)
_QUESTION_NUMBER = re.compile(r"^Q\d+[a-z]?(?:\.|[:)]?(?=.*\?))\s")
_OF_A_PIVOT = re.compile(r"^Sum of | ?\b(?:Row|Column) Labels\b")
_A_MONTH = re.compile(r"(?:(?:current|this|in) )?(?:month|mtd)(?::|$| (?:act|bud|var))", re.IGNORECASE)
_YEAR_ON_YEAR = re.compile(r"\by/y\b|\by-o-y\b", re.IGNORECASE)
_CHANGES = {"growth", "increase", "increases", "decrease", "decreases", "vs", "versus", "compared", "yoy", "cagr"}
_A_RATIO = re.compile(
    r"\b(?:ratio|yield|score|factor|multiple|index|days|nps)\W*$|\((?:x|years|months|weeks)\)|\bdebt ?(?:/|to) ?ebitda"
    r"|^return on |^ro(?:a|e|ce|tce|ic)\b|^(?-i:[A-Z]{3}/[A-Z]{3})$",
    re.IGNORECASE,
)
_A_COUNT = re.compile(r"\((?:#|no\.?|nos\.?)\)|(?:^| )(?:# ?(?=[a-z])|no\.? of )", re.IGNORECASE)
_OVER_A_UNIT = re.compile(
    r"(?<=\w) ?/ ?(?=(?:sq|sqm|sqft|m2|head|FTE|employee|unit|order|hour|hr|day|store|site|customer|user|member"
    r"|visit|room|bed|seat|pax|tonne|kg|km|mile)\b)",
    re.IGNORECASE,
)
_BRIDGE = re.compile(r"\b(?:bridge|walk|reconciliation)\b|^from \D+ to \D", re.IGNORECASE)
_PER = re.compile(r"\bper (?!cent|annum|year|(?:\w+ )?share)\w+(?: \w+)?", re.IGNORECASE)
_A_PRICE = re.compile(
    r"[$€£]/\w|\b(?:ADR|AOV|ATV|CAC|CP[ACL]|RevPAR)\b|(?i:\b(?:avg|average|price|asp)\b[^()]*\([A-Z]{0,2}[$€£]\))"
)
"""So much for each, whatever scale its table has."""
_IN_PERCENT = re.compile(r"%|\bpercent", re.IGNORECASE)
_IN_POINTS = re.compile(r"\b(?:(?P<basis>bps|basis points?)|pp(?!&)|pts|percentage points?)\b", re.IGNORECASE)
_SET_ASIDE = re.compile(
    r"\((?:note|see|non-gaap measure|(?:face|par) value)\b[^)]*\)|\((?:\d|[a-z]|5[23] weeks)\)"
    r"|, (?:net of|less|including|excluding current) .*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Label:
    """What a row label or column heading says."""

    terms: Terms = NOTHING
    share_of: Terms = NOTHING
    period: Period | None = None
    base: Period | None = None
    denomination: Denomination = Denomination()  # noqa: RUF009
    in_percent: bool = False
    points_power: int | None = None
    measure: str | None = None
    is_prior: bool = False
    is_count: bool = False
    is_a_ratio: bool = False
    """So a table's "in millions" is not said of it."""
    is_change: bool = False
    is_loss: bool = False
    is_forecast: bool = False
    heads_a_forecast: bool = False
    heads_a_bridge: bool = False
    """The rows under it are the steps from one figure to another, and not parts of either."""
    per: Terms = NOTHING
    """The "square feet" of "Sales per square foot"."""


def read_label(text: str, company: Company, day_first: bool | None = None) -> Label:
    text = _YEAR_ON_YEAR.sub("YoY", spelled_out(text))
    mentions = find_periods(company.hide(text), day_first)
    dated = [mention.period for mention in mentions if mention.period.year]
    period = max(dated, key=lambda period: period.year or 0, default=None)
    for mention in mentions:
        if not mention.period.year and mention.period != Period():
            if period and mention.period.through and not (period.through or period.month):
                period = replace(period, months=None)  # "Fiscal 2024, second quarter" is no year
            period = period.filled_from(mention.period) if period else mention.period
    if closed := CLOSED_PERIOD.search(text):
        dated = [period := find_periods(closed["month"])[0].period]
    is_a_base = len(dated) == 1 and re.search(r"(?i)\b(?:growth|change)\W+(?:vs|on)\W+$", text[: mentions[0].start])
    base = next((other.filled_from(period) for other in dated if period and other.year != period.year), None)
    period, base = (None, period) if is_a_base else (period, base)
    period = replace(period or Period(), months=1) if _A_MONTH.match(text) else period
    either_way = _EITHER_WAY.sub(" ", without_denomination(_SET_ASIDE.sub(" ", blank(text, mentions))))
    said = set(vocabulary.tokens(without_growth_as_a_name(either_way)))
    if "loss" in text.lower() and not said & {"loss", "losses", "income", "earnings", "profit"}:
        either_way += " profit"  # all that there was of "(Loss)/earnings" has been set aside
    share = _SHARE_OF.search(either_way)
    is_change = not said.isdisjoint(vocabulary.CHANGE | _CHANGES)
    share_of = company.terms(share["whole"]) if share and not is_change else NOTHING
    points = _IN_POINTS.search(text)
    terms = company.terms(either_way.replace(share[0], " ") if share and share_of else either_way)
    return Label(
        terms=terms,
        share_of=share_of or (frozenset({REVENUE}) if "margin" in said else NOTHING),
        period=period,
        base=base,
        denomination=denomination_of(text),
        in_percent=_IN_PERCENT.search(re.sub(r"\d\s?%", "", text)) is not None,
        points_power=(-2 if points["basis"] else 0) if points else None,
        measure=measure_in(text),
        is_count=bool(said & {"number", "count", "counts", "stores", "employees", "headcount"} or _A_COUNT.search(text))
        and not line_items(terms) - {"@employees"},
        is_a_ratio=any(map(_A_RATIO.search, (either_way, text))),
        is_prior=not is_change and _YEAR_BEFORE.search(text) is not None,
        is_change=is_change,
        is_loss=bool(said & {"loss", "deficit", "used"}) and not said & {"income", "earnings", "profit", "provided"},
        is_forecast=is_forecast(text.lower()) or bool(period and period.forecast),
        heads_a_forecast=bool(said & vocabulary.HEADS_A_FORECAST or (period and period.forecast)),
        heads_a_bridge=_BRIDGE.search(text) is not None,
        per=vocabulary.telling(company.terms(per[0])) if (per := _PER.search(either_way)) else _priced(text),
    )


def _priced(text: str) -> Terms:
    return frozenset({"per"}) if _A_PRICE.search(text) else NOTHING


def denomination_in(labels: Sequence[Label]) -> Denomination:
    """The first currency and the first scale that they state."""
    return reduce(Denomination.filled_from, (label.denomination for label in labels), Denomination())


def in_stated_unit(printed: Quantity, own: Sequence[Label], captions: Sequence[Label]) -> Quantity:
    """A cell's amount, in the unit that its row and column give, or failing that its captions."""
    if printed.unit not in (Unit.NUMBER, Unit.MONEY):
        return printed
    stated = denomination_in(own)
    if printed.unit is Unit.NUMBER and not printed.power:
        stating = [*own, *(label for label in captions[:1] if not stated.in_words() and not label.in_percent)]
        if points := [label.points_power for label in stating if label.points_power is not None]:
            return replace(printed.times_ten_to(points[0]), unit=Unit.POINTS)
        is_all_percent = any(label.in_percent and not label.denomination.in_words() for label in captions[:1])
        if any(label.in_percent for label in own) or (is_all_percent and not stated.in_words()):
            return replace(printed, unit=Unit.PERCENT)
    may_be_a_count = printed.step >= 1 or (stated.power and not stated.currency)  # "Own stores" of 28.1 is money
    is_count = printed.unit is Unit.NUMBER and may_be_a_count and any(label.is_count for label in own)
    for label in captions:
        stated = stated if is_count and label.denomination.currency else stated.filled_from(label.denomination)
    if is_count and stated.currency:  # "$m" is not said of the number of shops
        stated = next((label.denomination for label in own if not label.denomination.currency), Denomination())
    is_per_unit = any(label.terms & (vocabulary.UNSCALED | {"#per share"}) for label in own)
    currency = printed.currency or stated.currency
    power = min(stated.power or 0, 0) if is_per_unit else stated.power or 0  # "$m" is not said of EPS, but "cents" is
    scaled = printed.times_ten_to(0 if printed.power else power)
    return replace(scaled, currency=currency, unit=Unit.MONEY if currency else Unit.NUMBER)


def spelled_out(text: str) -> str:
    """A column name such as "revenue_eur_m", as a person would head it. A survey's "Q3." is no quarter."""
    text = re.sub(r"\s?\[\w\w?\]", "", text)  # the mark of a revised or provisional figure
    text = _OVER_A_UNIT.sub(" per ", _OF_A_PIVOT.sub("", text))
    if "_" not in text.strip("_"):
        return _QUESTION_NUMBER.sub("", _QUARTER_BY_ORDINAL.sub(r"\2 quarter \1", text))
    words = ("(%)" if word == "pct" else word for word in text.replace("_", " ").split())
    return " ".join(word.upper() if word.upper() in notation.CURRENCY_SIGNS else word for word in words)
