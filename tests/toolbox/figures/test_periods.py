import pytest

from toolbox.figures.fiscal import Calendar, Time, calendar_of
from toolbox.figures.periods import find_periods

JUNE = Calendar(year_end=6, latest=2024 * 12 + 3)


def ending(year, month, months=None):
    return Time(12 * year + month, months)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("FY22", ending(2022, 6, 12)),
        ("F19", ending(2019, 6, 12)),
        ("2023/24", ending(2024, 6, 12)),
        ("fiscal year 2021", ending(2021, 6, 12)),
        ("23/24", ending(2024, 6, 12)),
        ("FY24 A", ending(2024, 6, 12)),
        ("2023/24 % of total", ending(2024, 6, 12)),
        ("H2 Q3", ending(2024, 3, 3)),
        ("CY23", ending(2023, 12, 12)),
        ("Q3'24", ending(2024, 3, 3)),
        ("3Q24", ending(2024, 3, 3)),
        ("Q1 FY24", ending(2023, 9, 3)),
        ("the second quarter of fiscal 2024", ending(2023, 12, 3)),
        ("H1 2016", ending(2015, 12, 6)),
        ("H1 20161", ending(2015, 12, 6)),
        ("9M23", ending(2023, 3, 9)),
        ("YTD", ending(2024, 3, 9)),
        ("LTM", ending(2024, 3, 12)),
        ("three months ended March 31, 2024", ending(2024, 3, 3)),
        ("the year to 30 June 2023", ending(2023, 6, 12)),
        ("52 weeks ended January 2, 2021", ending(2020, 12, 12)),
        ("end-July 2023", ending(2023, 7)),
        ("July to September 2023", ending(2023, 9, 3)),
        ("ended 2023", ending(2023, 6)),
        ("2023-12-31", ending(2023, 12)),
        ("31.12.2023", ending(2023, 12)),
    ],
)
def test_places_a_period_by_the_companys_year(text, time):
    (mention,) = find_periods(text)
    assert JUNE.place(mention.period) == time


def test_reads_runs_and_forecasts():
    run, forecast, estimate = (mention.period for mention in find_periods("FY20-22, 2030F and 2024E"))
    assert (run.since, run.year) == (2020, 2022)
    assert forecast.forecast
    assert estimate.forecast


@pytest.mark.parametrize("text", ["$2020 million", "USD 2019m", "2,018", "it may rise", "three-quarters of it", "$9M"])
def test_takes_no_amount_for_a_period(text):
    assert find_periods(text) == []


def test_the_year_of_constant_prices_is_no_period():
    assert find_periods("constant (2002) dollars") == find_periods("chained 2012 dollars") == []


def test_a_short_year_may_stand_before_vs():
    assert [each.period.year for each in find_periods("Q1 24 vs Q1 23")] == [2024, 2023]


def test_finds_the_fiscal_year_from_an_interim_report():
    calendar = calendar_of("For the three months ended July 29, 2023 and the six months ended July 29, 2023.", [])
    assert (calendar.year_end, calendar.is_interim) == (1, True)


@pytest.mark.parametrize(("this_year", "last_year"), [(2022, 2021), (2023, 2022)])
def test_a_year_that_ends_in_january_is_called_what_the_source_calls_it(this_year, last_year):
    text = f"In the 52 weeks ended January 28, 2023, fiscal {this_year} beat fiscal {last_year}."
    text += f" Fiscal {this_year} was good."
    calendar = calendar_of(text, [])
    assert calendar.place(find_periods(f"FY{this_year}")[0].period) == ending(2023, 1, 12)


@pytest.mark.parametrize(
    ("note", "month"),
    [
        ("A$m, June year end", 6),
        ("€m unless stated; FY ends 31 March", 3),
        ("Management accounts - P09 FY25 (December 2024)", 3),
        ("Sales in March 2024", 12),
    ],
)
def test_a_note_may_say_when_the_year_ends(note, month):
    assert calendar_of(note, []).year_end == month


def test_the_last_twelve_months_do_not_end_a_year():
    columns = [mention.period for mention in find_periods("FY23 | FY24 | LTM Jun-25")]
    assert calendar_of("", columns).year_end == 12
