"""Places periods in time, by a company's own fiscal year."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from toolbox.figures.periods import CLOSED_PERIOD, MONTHS, YEAR_END, Period, find_periods, month_end


@dataclass(frozen=True, slots=True)
class Time:
    end: int
    """Counted in months: 12 × the year + the month."""
    months: int | None = None
    """None for a date, or when the length is not known."""

    def year_before(self) -> "Time":
        return replace(self, end=self.end - 12)


@dataclass(frozen=True)
class Calendar:
    year_end: int = 12
    """The month in which the fiscal year ends."""
    lag: int = 0
    """1 where the year that ends in January 2023 is called fiscal 2022."""
    latest: int | None = None
    """The end of the last period that the source reports on."""
    is_stated: bool = True
    """It comes from periods such as "six months ended June 30", and is not just the usual one."""

    @property
    def is_interim(self) -> bool:
        return self.is_stated and self.latest is not None and self._through(self.latest) != 12

    def place(self, period: Period) -> Time | None:
        """A period with no year is the latest such. None when there is nothing to go by."""
        if period.is_end:
            whole = self.place(replace(period, is_end=False))
            return whole and Time(whole.end)
        if period.month:
            end = month_end(period, period.year or 0)
            if not period.year:
                if self.latest is None:
                    return None
                end = self.latest - (self.latest - end) % 12
        elif period.year:
            year_end = 12 * period.year + 12 if period.calendar else 12 * (period.year + self.lag) + self.year_end
            through = period.through or (
                self._through(self.latest) if self._runs_to_latest(period) and self.latest else 12
            )
            return Time(year_end - 12 + through, period.months or (through if period.to_date else 12))
        elif self.latest is None:
            return None
        else:
            through = period.through or (
                12 if period.months == 12 and not period.to_date else self._through(self.latest)
            )
            end = self.latest - self._through(self.latest) + through
            end -= 12 if end > self.latest and period.through and not self.is_stated else 0
        return Time(end, period.months or (self._through(end) if period.to_date else None))

    def place_base(self, base: Period, time: Time | None) -> Time | None:
        """The start of a change that ends at `time`."""
        if base.months_back:
            return time and Time(time.end - base.months_back, time.months)
        return self.place(base)

    def describe(self, time: Time) -> str:
        through = self._through(time.end)
        year = (time.end - through + 12 - self.year_end) // 12 - self.lag
        label = str(year) if self.year_end == 12 else f"FY{year}"
        if time.months == 12 and through == 12:
            return label
        if time.months == 3 and through % 3 == 0:
            return f"Q{through // 3} {label}"
        if time.months == 6 and through % 6 == 0:
            return f"H{through // 6} {label}"
        month = f"{MONTHS[(time.end - 1) % 12].title()} {(time.end - 1) // 12}"
        if time.months == 1:
            return month
        return f"the {time.months} months to {month}" if time.months else f"the period to {month}"

    def last_year_end(self, end: int) -> int:
        return end - self._through(end)

    def _through(self, end: int) -> int:
        return (end - self.year_end - 1) % 12 + 1

    def _runs_to_latest(self, period: Period) -> bool:
        return period.to_date or (period.months is not None and period.months < 12)


def calendar_of(text: str, columns: Sequence[Period]) -> Calendar:
    """Worked out from the dates that a source gives, in its text and above its columns."""
    stated = [m.period for line in _DATED.findall(text) for m in find_periods(line)] + list(columns)
    dated = [period for period in stated if period.year and period.month and (period.months or 0) > 1]
    dated = [period for period in dated if not (period.to_date and period.months == 12)]  # LTM ends in any month
    if not any(period.months != 3 or period in columns for period in dated):  # a quarter may be mentioned in passing
        dated = []
    ends = Counter(month_end(period, period.year or 0) for period in dated)
    latest = max((end for end, count in ends.items() if 5 * count >= max(ends.values())), default=None)
    if latest is None:
        return _undated_calendar(text, columns)
    # The longest period that ends on the latest date began with the fiscal year.
    lengths = Counter(p.months or 0 for p in dated if month_end(p, p.year or 0) == latest)
    longest = max(months for months, count in lengths.items() if 10 * count >= max(lengths.values()))
    annual = Counter(month_end(period, 0) % 12 or 12 for period in dated if period.months == 12)
    quarters = Counter(p.through for p in stated if p.months == 3 and p.through)
    if longest == 3 and annual:
        year_end = annual.most_common(1)[0][0]
    else:
        through = quarters.most_common(1)[0][0] if longest == 3 and quarters else longest
        year_end = (latest - through) % 12 or 12
    calendar = Calendar(year_end, 0, latest)
    closing_year = (calendar.last_year_end(latest) + 12 - year_end) // 12
    return replace(calendar, lag=int(year_end <= 4 and _is_named_for_its_start(text, columns, closing_year)))


def calendar_of_a_call(text: str) -> Calendar | None:
    """ "Last year" counts from the date at the head of a transcript, whatever years the talk dwells on."""
    year = next((m.period.year for m in find_periods(text[:300]) if m.period.year and m.period.day), None)
    return Calendar(latest=12 * year + 12, is_stated=False) if year else None


_DATED = re.compile(
    r"(?:\b\w+[ -]){0,2}(?:months?|weeks?|years?|quarters?|period)\s(?:end(?:ed|ing)|to)\s.{6,20}?\d{4}"
    r"|(?:first|second|third|fourth)[ -]quarter",
    re.IGNORECASE,
)


def _undated_calendar(text: str, columns: Sequence[Period]) -> Calendar:
    """Years are calendar years unless it says otherwise, and the latest is the last that is often mentioned."""
    calendar = Calendar(_declared_year_end(text[:20_000]), is_stated=False)
    periods = [p for p in columns if p.year] or [m.period for m in find_periods(text[:20_000]) if m.period.year]
    past = [period for period in periods if not period.forecast]
    past = [period for period in past if period.month or not period.to_date] or past
    ends = Counter(time.end for period in past if (time := calendar.place(period)))
    often = (end for end, count in ends.items() if 2 * count >= max(ends.values()) or columns)
    return replace(calendar, latest=max(often, default=None))


def _declared_year_end(text: str) -> int:
    if said := YEAR_END.search(text):
        return MONTHS.index((said[1] or said[2])[:3].lower()) + 1
    closed = CLOSED_PERIOD.search(text)
    return (MONTHS.index(closed["month"][:3].lower()) - int(closed["number"])) % 12 + 1 if closed else 12


def _is_named_for_its_start(text: str, columns: Sequence[Period], closing_year: int) -> bool:
    named = Counter(int(year) % 100 for year in re.findall(r"(?:fiscal(?: year)? |FY ?)(\d{4}|\d\d)\b", text, re.I))
    named.update(period.year % 100 for period in columns if period.year and not period.month)
    this, before, earlier = (named[(closing_year - back) % 100] for back in range(3))
    return before > 1.5 * this and earlier > 0
