"""Short sources, in which the right amount stands beside the wrong words."""

import pytest

from tests.toolbox.checking.reports import text
from toolbox import Context, read_source

RELEASE = """Quince Mills plc
Results for the 52 weeks ended 29 March 2025

Revenue was £918.0m (2023/24: £850.0m). Revenue in Spain rose 21% to £64m. Fourth quarter revenue was £240m.

£m                 2024/25    2023/24
Revenue
  Flour              600.0      570.0
  Oats               318.0      280.0
  Total              918.0      850.0
"""
ACCOUNTS = """Accounts for FY2025

£'000      Actual    Budget    Prior year
Revenue     8,200     9,000         7,500
EBITDA        900     1,100           700
"""
TWO_TOP_LINES = "$m,2024,2023\nNet sales,400,380\nMembership fees,12,11\nTotal revenues,412,391\n"
BY_REGION = "firm,region,year,revenue_eur_m\nAlder,North,2024,150\nAlder,South,2024,70\nBirch,North,2024,90\n"
RIVALS = "Company,Revenue 2024 (€m),Stores\nAlder,310,44\nBirch,270,61\n"


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (
            "Quince Mills plc\n\nOperating income was $90m in 2024.\n\n"
            "Quince Business Group\n\n$m                          2024    2023\n"
            "Segment operating income      26      34\nDepreciation      43      40\n",
            "Business segment operating income was $26m in 2024",
            "Operating profit was $26m in 2024",
        ),
        ("Quince's cereal revenue was $80m in 2024.", "Quince's cereal revenue was $80m", "Quince's revenue was $80m"),
        (
            "The European oat market was worth €3.2bn.",
            "The European oat market was worth €3.2bn",
            "The global oat market was worth €3.2bn",
        ),
        ("Revenue was €70m in 2024.", "Revenue was €70m", "Revenue in Italy was €70m"),
        ("Revenue was €70m.", "Revenue was €70m", "Revenue was €70m in 2019"),
        ("Revenue was €70m in 2024.", "2024 revenue was €70m", "Revenue was a record €70m"),
        (
            "In the UK, 38% of small firms buy online.",
            "38% of small firms in the UK buy online",
            "38% of UK firms buy online",
        ),
        ("The Milling division employs 700 people.", "The Milling division has 700 staff", "The company has 700 staff"),
        ("Quince had sales of $9m. Its rival is Vorlex.", "Quince's sales were $9m", "Vorlex's sales were $9m"),
        ("Freight costs were up €4m.", "Freight costs rose by €4m", "Freight costs were €4m"),
        (
            "Sales fell 5%. Organic sales fell 2%.",
            "Sales fell 5%, or 2% organically",
            "Sales fell 5%, or 5% organically",
        ),
        (
            "$m,2024 Quarters First,2024 Quarters Second\nSales,90,70\n",
            "Q2 2024 sales were $70m",
            "Q1 2024 sales were $70m",
        ),
        ("Sales were flat at $9m. Capex was $4m.", "Sales were flat at $9m", "Capex was flat at $4m"),
        (RELEASE, "Revenue was £918m", "Revenue was flat at £918m"),
        ("Waste was below 3%.", "Waste was under 3%", "Waste was 3%"),
        (
            "Nearly 60% of orders came by phone.",
            "Almost 60% of orders came by phone",
            "Over 60% of orders came by phone",
        ),
        ("Quince may cut 300 jobs.", "Quince could cut 300 jobs", "Quince will cut 300 jobs"),
        (RELEASE, "Revenue was £918m in FY25", "Revenue was £850m in 2024/25"),
        (RELEASE, "Revenue grew 8% in 2024/25", "Revenue grew 21% in 2024/25"),
        (RELEASE, "Oats revenue was £318m in 2024/25", "Oats revenue was £318m in Q4 FY25"),
        (ACCOUNTS, "Revenue was £7.5m in FY2024", "Revenue was £7.5m in FY2025"),
        (RELEASE, "Revenue was £918m in 2024/25", "Revenue was £918m in H1 2024/25"),
        (TWO_TOP_LINES, "Total revenues were $412m in 2024", "Net sales were $412m in 2024"),
        (TWO_TOP_LINES, "Net sales were $400m in 2024", "Total revenues were $400m in 2024"),
        (BY_REGION, "Alder's North revenue was €150m in 2024", "Alder's total revenue was €150m in 2024"),
        (ACCOUNTS, "Revenue was £8.2m", "Revenue was £9.0m"),
        (RIVALS, "Alder's revenue was €310m in 2024", "Revenue was €310m in 2024"),
        (RIVALS, "Birch has 61 stores", "Birch opened 61 stores"),
        (
            "firm,year,revenue_eur_m\nAlder,2024,310\nBirch,2024,270\n",
            "Birch's revenue was €270m",
            "Birch's revenue was €310m",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_supports_only_the_same_thing(checker, source, true, false):
    assert checker.check(true, [text(source)]).verdict == "supported"
    assert checker.check(false, [text(source)]).verdict != "supported"


def test_a_heading_that_names_a_place_narrows_its_claims_unless_they_say_otherwise(checker):
    spain = Context(heading="Spain is growing fastest")
    assert checker.check("Revenue was £64m", [text(RELEASE)], context=spain).verdict == "supported"
    assert checker.check("Revenue was £918m", [text(RELEASE)], context=spain).verdict != "supported"
    assert checker.check("Group revenue was £918m", [text(RELEASE)], context=spain).verdict == "supported"


def test_a_cause_in_a_heading_does_not_narrow_its_claims(checker):
    held_back = Context(heading="Growth slowed, held back by Spain")
    assert checker.check("Revenue was £918m", [text(RELEASE)], context=held_back).verdict == "supported"


def test_a_caption_that_names_a_place_holds_for_its_total(checker):
    total = Context(caption="Revenue in Spain, £m", row="Total")
    assert checker.check("64", [text(RELEASE)], context=total).verdict == "supported"
    assert checker.check("918", [text(RELEASE)], context=total).verdict != "supported"


def test_the_pronoun_us_is_no_country(checker):
    notes = [text("She told us that revenue was €70m in 2024.")]
    assert checker.check("Revenue was €70m in 2024.", notes).verdict == "supported"
    assert checker.check("US revenue was €70m in 2024.", notes).verdict != "supported"


def test_a_move_is_judged_by_its_own_two_amounts(checker):
    source = [text("Revenue was $9m in 2022. Revenue was $12m in 2023. Revenue was $10m in 2024.")]
    assert checker.check("Revenue fell from $12m in 2023 to $10m in 2024", source).verdict == "supported"
    assert checker.check("Revenue rose from $12m in 2023 to $10m in 2024", source).verdict == "contradicted"


def test_a_sentence_in_a_segments_pages_does_not_speak_for_the_company(checker):
    report = read_source(
        b"# Quince Mills plc annual report 2024\n\n"
        b"Quince Mills plc reports for the year ended 31 December 2024. "
        b"We have two reportable segments: Flour and Oats.\n\n"
        b"| $m | 2024 | 2023 |\n|---|---|---|\n| Revenue | 918 | 850 |\n| Net profit | 61 | 55 |\n\n"
        b"## Segment results\n\n### Flour segment\n\nCapital expenditure was $37 million in 2024.\n\n"
        b"### Oats segment\n\nSales were higher in 2024.\n",
        "report.md",
    )
    assert checker.check("Flour capital expenditure was $37 million in 2024", [report]).verdict == "supported"
    assert checker.check("Capital expenditure was $37 million in 2024", [report]).verdict == "not_found"
