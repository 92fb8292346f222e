"""Finds the periods that a text names. `toolbox.figures.fiscal` places them in time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from toolbox.figures.notation import COUNTS, any_of, key

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "final": 4}
_LENGTHS = COUNTS | {"twenty six": 26, "thirty nine": 39, "fifty two": 52, "fifty three": 53, "twenty four": 24}

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|(?-i:Mar|MAR(?![ _][A-Z]{3}))(?:ch)?"
    r"|apr(?:il)?|(?-i:May|MAY)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_YEAR = r"(?:19|20)\d\d"
_DIGIT = any_of(word for word, count in COUNTS.items() if count < 10)
_NOT_AN_AMOUNT = r"(?![.,]\d|\s?(?:%|[mb]illion\b|thousand\b|bn\b|bps\b))"
_NOT_A_SUM = r"(?![.,]\d|%|\s?(?:[mb]illion\b|thousand\b|bn\b|bps\b))"
"""After a year. "2024 % of total" heads a column."""
_SPLIT_YEARS = "|".join(f"{year}/{year + 1}" for year in range(13, 40))
_NO_PRICE_BASE = "".join(rf"(?<!{word}\s)(?<!{word}\s\()" for word in ("constant", "chained"))
_PIECE = re.compile(
    rf"""(?<![\w$€£¥₹])(?<!\d[.,])(?<!(?:USD|EUR|GBP|CHF)\s)(?:
      (?P<full_year>{_YEAR})(?P<stroke>[/.-])(?P<full_month>0?[1-9]|1[0-2])(?P=stroke)(?P<full_day>[0-3]?\d)
        (?:[T ]\d\d:\d\d[\d:.]*Z?)?\b
    | (?P<short_day>[0-3]?\d)(?P<dash>[/-])(?P<short_month>{_MONTH})(?P=dash)(?P<short_year>{_YEAR}|\d\d)\b
    | (?P<iso_year>{_YEAR})-(?P<iso_month>0[1-9]|1[0-2])\b(?<!19\d\d-\d\d)(?<!200\d-\d\d)(?<!201[01]-1[12])
    | twenty\s(?P<spoken_year>(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twenty|thirty)(?:[\s-]{_DIGIT})?)\b
    | (?P<first>[0-3]?\d)(?P<slash>[/.-])(?P<second>[0-3]?\d)(?P=slash)(?P<slash_year>{_YEAR}|(?<=/)\d\d)\b
    | (?:(?P<day_before>[0-3]?\d)(?:st|nd|rd|th)?\s)?(?P<month>{_MONTH})
        (?:\s(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b{_NOT_AN_AMOUNT}|(?:-|\s?['’])(?P<month_year>\d\d)\b)?
    | (?:(?:Q(?P<quarter>[1-4])|(?P<quarter_before>[1-4])Q|H(?P<half>[12])|(?P<half_before>[12])H|(?-i:(?P<nine>9)M))
        (?:(?:\s?['’]|[-/]|\s(?=[12]\d\b{_NOT_AN_AMOUNT}(?!\s(?!vs|versus)[a-z]+s\b)))?
        (?:FY)?(?P<part_year>{_YEAR}|\d\d)(?P<part_ahead>[EF])?)?)\b
    | (?P<ordinal>{any_of(_ORDINALS)})[\s-](?:fiscal\s)?(?P<portion>quarter|half)s?\b
    | (?<!past\s)(?P<opening>first\s)?(?P<length>{any_of(_LENGTHS)}|\d\d?)
        [\s-](?P<length_unit>month|week)s?(?:\speriods?)?
        (?(opening)\b|(?=\s(?:end|to\b)|\s*$|\s{_YEAR}))
    | {_NO_PRICE_BASE}(?P<kind>FY\s?|CY\s?|(?-i:F)(?=(?:20)?\d\d\b)
        |(?:fiscal|financial|calendar|full)(?:[\s-]years?)?[\s-])?
        (?P<year>{_YEAR}|(?(kind)['’]?\d\d|(?!)))(?:/(?P<split>{_YEAR}|\d\d))?
        (?:\ (?=(?-i:[AEFPB])$))?(?:(?P<ahead>(?-i:[EFPBe]))|(?-i:[Aa-dr])|(?<=[12]\ {_YEAR})\d)?
        (?:\s?[-–]\s?(?:FY)?(?P<last>{_YEAR}|\d\d)(?P<last_ahead>(?-i:[EF]))?)?\b{_NOT_A_SUM}
    | (?<!/)(?P<short_split>{_SPLIT_YEARS})(?![/\w]|\s[a-z]+s\b)
    | (?P<year_end>(?:fiscal\s)?year[\s-]end\b|(?-i:F?YE)\s?['’]?(?P<end_year>{_YEAR}|\d\d)\b)
    | (?P<closing>(?:quarter|period)[\s-]end\b|end(?=-|\sof\b)|ended(?=\s{_YEAR})|(?<=\d\s)close\b)
    | (?P<whole>(?:fiscal|full|financial)[\s-]years?|years?(?=\s(?:end|to\s(?!date)))|(?-i:FY))\b
    | mid[\s-](?P<mid_year>{_YEAR})\b
    | (?P<rolling>LTM|TTM|(?:last|trailing)\s(?:twelve|12)\smonths)\b
    | (?P<a_quarter>(?<!\ba\s)(?<!per\s)(?<!every\s)(?<!each\s)(?<!three.)(?<!one.)(?:quarters?|quarterly\speriod))\b
    | (?P<to_date>YTD|year[\s-]to[\s-]date)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
CLOSED_PERIOD = re.compile(
    rf"\b(?:(?-i:[PM])|period |month )(?P<number>0?[1-9]|1[0-2])\b(?: FY ?[\d/]+)?[ ,(–-]+(?P<month>{_MONTH} {_YEAR})",
    re.IGNORECASE,
)
"""As management accounts are headed: "P9 FY25 (December 2024)"."""
YEAR_END = re.compile(
    rf"\b({_MONTH}) (?:year[ -]end|(?-i:F?YE))\b(?! {_YEAR})"
    rf"|\b(?:year[ -]end(?:s|ing)?|year to|FY ends?|(?-i:F?YE)):? (?:\d\d?\w* )?({_MONTH})(?![ ,'’-]*\d)",
    re.IGNORECASE,
)
"""The month in which every year ends, and not the date on which one did."""
_GLUE = re.compile(r"(?:[\s,'’-]|\b(?:of|the|ended|ending|end|on)\b)*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Period:
    """As written, so any part may be missing."""

    year: int | None = None
    month: int | None = None
    """The calendar month in which it ends. With a month, the year is a calendar year."""
    day: int | None = None
    months: int | None = None
    """Its length. None for a date, or when the length is not stated."""
    through: int | None = None
    """How many months into the fiscal year it ends: 6 for Q2 and for H1."""
    calendar: bool = False
    """Expressly a calendar year."""
    to_date: bool = False
    is_end: bool = False
    """Only the moment at which it ends is meant."""
    forecast: bool = False
    months_back: int = 0
    """For the start of a change that is given only as so long before its end."""
    since: int | None = None
    """The first year of a run such as "FY20-22"."""
    is_ambiguous: bool = False
    """Its month and day may be the other way round, as in "03/04/2023"."""

    def filled_from(self, other: "Period") -> "Period":
        """This period, with what it leaves out taken from another: "2023" under "Three months ended June 30,"."""
        placed = self.month is not None or self.through is not None
        return replace(
            self,
            year=self.year or other.year,
            month=self.month if placed else other.month,
            day=self.day if placed else other.day,
            is_ambiguous=self.is_ambiguous if placed else other.is_ambiguous,
            through=self.through if placed else other.through,
            months=self.months or other.months,
            to_date=self.to_date or (other.to_date and not self.months),
        )


@dataclass(frozen=True, slots=True)
class Mention:
    period: Period
    start: int
    end: int


def find_periods(text: str, day_first: bool | None = None) -> list[Mention]:
    """Pieces that follow one another, such as "third quarter", "ended June 30" and "2023", make one period.

    `day_first` is the order of the text's other dates, if they show one.
    """
    mentions: list[Mention] = []
    for piece in _pieces(text, day_first):
        last = mentions[-1] if mentions else None
        if last and (run := _run_of_months(last, piece, text)):
            mentions[-1] = Mention(run, last.start, piece.end)
        elif last and _continues(last, piece, text):
            mentions[-1] = Mention(_merged(last.period, piece.period), last.start, piece.end)
        else:
            mentions.append(piece)
    return mentions


def month_end(period: Period, year: int) -> int:
    """In months. A 52-week year that ends on 2 January is December's."""
    return 12 * year + (period.month or 0) - (1 if period.day and period.day <= 7 else 0)


def blank(text: str, mentions: list[Mention] | None = None) -> str:
    """The text without its periods, and with every other character where it was. Give them if they are known."""
    return _replaced(text, find_periods(text) if mentions is None else mentions, "\x1a")


def without_periods(text: str) -> str:
    return _replaced(text, find_periods(text), "")


def _replaced(text: str, mentions: list[Mention], filler: str) -> str:
    characters = list(text)
    for mention in mentions:
        characters[mention.start : mention.end] = [filler] * (mention.end - mention.start)
    return "".join(characters)


def _run_of_months(last: Mention, piece: Mention, text: str) -> Period | None:
    """ "Oct–Dec" is a quarter."""
    first, end = last.period, piece.period
    joint = r" ?[-–] ?" if text.endswith("from ", 0, last.start) else r" ?[-–] ?| to "
    is_apart = first.day or (first.year and end.year and first.year != end.year)
    if not first.month or not end.month or is_apart or not re.fullmatch(joint, text[last.end : piece.start]):
        return None
    return replace(end, year=end.year or first.year, months=(end.month - first.month) % 12 + 1)


def _continues(last: Mention, piece: Mention, text: str) -> bool:
    earlier, later = last.period, piece.period
    between = text[last.end : piece.start]
    if (earlier.year and later.year) or (earlier.month and later.month):
        return False
    if earlier.through and later.through:  # a quarter under its half
        return between == " " and (earlier.months, later.months) == (6, 3) and earlier.through - later.through in (0, 3)
    if between == " to " and earlier.months and not earlier.year and later.month:  # "the year to March 2024"
        return True
    return _GLUE.fullmatch(between) is not None and not (earlier.year and "," in between)


def _merged(earlier: Period, later: Period) -> Period:
    for year, part in ((earlier, later), (later, earlier)):
        if year.months == 12 and year.year and year.month and part.months and part.through and not part.month:
            # The Q1 of "the year ended January 31, 2020" ends in April 2019.
            end = month_end(year, year.year) - 12 + part.through
            return replace(part, year=(end - 1) // 12, month=(end - 1) % 12 + 1)
    # In "FY24 YTD" it is the YTD that gives the length.
    deciding = [period for period in (earlier, later) if period.to_date] or [earlier, later]
    lengths = [period.months for period in deciding if period.months]
    return Period(
        year=earlier.year or later.year,
        month=earlier.month or later.month,
        day=earlier.day or later.day,
        months=min(lengths, default=None),
        through=later.through or earlier.through,
        calendar=earlier.calendar or later.calendar,
        to_date=earlier.to_date or later.to_date,
        is_end=earlier.is_end or earlier == Period(),
        forecast=earlier.forecast or later.forecast,
        since=earlier.since or later.since,
        is_ambiguous=earlier.is_ambiguous or later.is_ambiguous,
    )


def _pieces(text: str, day_first: bool | None) -> Iterator[Mention]:
    for match in _PIECE.finditer(text):
        if (period := _date(match, day_first) or _part_of_year(match) or _years(match)) is not None:
            yield Mention(period, match.start(), match.end())


def _date(match: re.Match[str], day_first: bool | None) -> Period | None:
    if match["full_year"]:
        return Period(int(match["full_year"]), int(match["full_month"]), int(match["full_day"]) or None)
    if match["short_year"]:
        month = MONTHS.index(key(match["short_month"][:3])) + 1
        return Period(_year(match["short_year"]), month, int(match["short_day"]))
    if match["iso_year"]:
        return Period(int(match["iso_year"]), int(match["iso_month"]))
    if match["mid_year"]:
        return Period(int(match["mid_year"]), 6)
    if match["slash_year"]:
        month, day = int(match["first"]), int(match["second"])
        day_first = True if match["slash"] == "." else day_first
        is_ambiguous = day_first is None and month != day and max(month, day) <= 12
        if month > 12 or (day_first and day <= 12):
            month, day = day, month
        return Period(_year(match["slash_year"]), month, day, is_ambiguous=is_ambiguous) if 1 <= month <= 12 else None
    if match["month"]:
        day_text = match["day"] or match["day_before"]
        month = MONTHS.index(key(match["month"][:3])) + 1
        return Period(_year(match["month_year"]), month, int(day_text) if day_text else None)
    return None


def _part_of_year(match: re.Match[str]) -> Period | None:
    year = Period(_year(match["part_year"]), forecast=bool(match["part_ahead"]))
    ordinal = _ORDINALS.get(key(match["ordinal"] or ""), 0)
    portion = key(match["portion"] or "")
    if quarter := int(match["quarter"] or match["quarter_before"] or (ordinal if portion == "quarter" else 0)):
        return replace(year, months=3, through=3 * quarter)
    if half := int(match["half"] or match["half_before"] or (min(ordinal, 2) if portion == "half" else 0)):
        return replace(year, months=6, through=6 * half)
    if match["nine"]:
        return replace(year, months=9, through=9)
    if match["length"]:
        count = _LENGTHS.get(key(match["length"])) or int(match["length"])
        # Retailers count in weeks, and their quarters run to anything from 12 to 17.
        months = count if key(match["length_unit"]) == "month" else 3 * round(count / 13)
        return Period(months=months, through=months if match["opening"] else None) if 0 < months <= 12 else None
    if match["rolling"]:
        return Period(months=12, to_date=True)
    if match["a_quarter"]:
        return Period(months=3)
    return Period(to_date=True) if match["to_date"] else None


def _years(match: re.Match[str]) -> Period | None:
    if match["year_end"]:
        return Period(_year(match["end_year"]), through=12)
    if match["spoken_year"]:
        return Period(2000 + sum(COUNTS[word] for word in key(match["spoken_year"]).split()))
    if match["short_split"]:
        return Period(_year(match["short_split"][-2:]), months=12)
    if match["closing"]:
        return Period()
    if match["whole"]:
        return Period(months=12)
    if not match["year"]:
        return None
    kind = key(match["kind"] or "")
    first = _year(match["year"])
    year = _year(match["last"] or match["split"], after=first) or first
    return Period(
        year,
        months=12 if kind or match["split"] else None,
        calendar=kind.startswith("c"),
        forecast=bool(match["ahead"] or match["last_ahead"]),
        since=first if match["last"] and (kind or year != (first or 0) + 1) else None,
    )


def _year(digits: str | None, after: int | None = None) -> int | None:
    if not digits:
        return None
    year = int(digits.lstrip("'’"))
    if year >= 100:
        return year
    if after:
        return after + (year - after) % 100
    return year + (1900 if year > 69 else 2000)
