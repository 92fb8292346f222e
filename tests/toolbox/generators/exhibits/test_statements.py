"""A company's accounts have many figures under much the same words."""

import pytest

from tests.toolbox.generators.exhibits.books import book, shown, text
from toolbox.errors import TieoutError

INCOME = [
    ["Statement of income ($m)"],
    ["", "2023", "2024"],
    ["Revenue", 8420, 9135],
    ["Cost of sales", -5010, -5395],
    ["Gross profit", 3410, 3740],
    ["Marketing", -1215, -1310],
    ["Technology", -640, -725],
    ["Administration", -455, -470],
    ["Operating profit", 1100, 1235],
]
BY_PLACE = [
    ["Revenue ($m)"],
    ["", "2023", "2024"],
    *(["Americas", 4100, 4420], ["Europe", 2600, 2815], ["Asia", 1020, 1150], ["Africa", 700, 750]),
    ["Total revenue", 8420, 9135],
]
BY_ARM = [
    ["Results ($m)"],
    ["", "Boilers", "Valves", "Total"],
    *(["Year ended December 31, 2024"], ["Revenue", 5920, 3215, 9135], ["Operating profit", 888, 347, 1235]),
    *(["Year ended December 31, 2023"], ["Revenue", 5310, 3110, 8420], ["Operating profit", 745, 355, 1100]),
]


@pytest.fixture(scope="module")
def accounts():
    return book(INCOME, BY_PLACE, BY_ARM)


def parts(exhibit):
    return {each.series or each.label for each in exhibit.figures if not each.is_total}


def test_segments_are_the_parts_that_have_a_profit(make, accounts):
    assert parts(make("Revenue by segment", accounts)) == {"Boilers", "Valves"}


def test_a_table_with_a_block_for_each_year_is_read_across_them(make, accounts):
    bridge = shown(make("Revenue bridge by segment, 2023 to 2024", accounts))
    assert (bridge["Boilers"], bridge["Valves"]) == ("+$610m", "+$105m")


def test_margins_by_segment_are_worked_out(make, accounts):
    assert shown(make("Segment margins in 2024", accounts)) == {"Boilers": "15.0%", "Valves": "10.8%"}


def test_regions_are_places(make):
    with pytest.raises(TieoutError, match="not by region"):
        make("Revenue by region", book(INCOME, BY_ARM))


def test_other_figures_are_one_step_away(maker, accounts):
    first, second = (maker.for_request("Revenue mix", [accounts], nearest=n) for n in (1, 2))
    assert parts(first.exhibits[0]).isdisjoint(parts(second.exhibits[0]))
    assert "may not be the ones you asked for" in second.remarks[0]


def test_operating_expenses_need_no_heading(make, accounts):
    assert parts(make("Opex breakdown", accounts)) == {"Marketing", "Technology", "Administration"}


def test_the_cost_structure_starts_with_the_cost_of_sales(make, accounts):
    assert parts(make("Cost structure", accounts)) == {"Cost of sales", "Marketing", "Technology", "Administration"}


def test_a_bridge_starts_from_the_line_that_is_named(make):
    cash = [
        ["€m", "2024"],
        *(["Revenue", 5230], ["Running costs", -4115], ["EBITDA", 1115]),
        *(["Tax paid", -142], ["Change in working capital", -67], ["Capex", -390], ["Free cash flow", 516]),
    ]
    steps = list(shown(make("Walk from EBITDA to free cash flow", book(cash))))
    assert steps == ["EBITDA", "Tax paid", "Change in working capital", "Capex", "Free cash flow"]


def test_the_totals_of_nested_blocks_stand_side_by_side(make):
    blocks = [
        *(["Revenue ($k)"], ["", "2023", "2024"]),
        *(["Canada"], ["Products", 7100, 7190], ["Services", 2900, 2610], ["Total Canada", 10000, 9800]),
        *(["Mexico"], ["Products", 3400, 2660], ["Services", 1220, 1130], ["Total Mexico", 4620, 3790]),
        *(["Total"], ["Products", 10500, 9850], ["Services", 4120, 3740], ["Total revenue", 14620, 13590]),
    ]
    values = {each.value for each in make("Revenue by country, 2024", book(blocks)).figures}
    assert {round(float(max(values) / min(values)), 1)} == {round(9800 / 3790, 1)}


def test_a_line_called_other_in_the_middle_of_a_list_is_ranked(make):
    jobs = "Occupation,Workers\nTeachers,6600\nOther financial officers,6230\nLawyers,5040\nPilots,4720\nVets,310\n"
    assert list(shown(make("Top 2 occupations", text(jobs, "jobs.csv")))) == ["Teachers", "Other financial officers"]


def test_a_download_is_added_up_within_one_of_its_indicators(make):
    rows = (
        f"{area},{source},{indicator},{year},{base + size + year - 2022}\n"
        for area, base in (("North", 100), ("South", 200), ("West", 400))
        for source in ("Solar", "Wind")
        for indicator, size in (("Generation", 0), ("Capacity", 5000))
        for year in (2022, 2023)
    )
    grid = text("Area,Source,Indicator,Year,Value\n" + "".join(rows), "grid.csv")
    assert shown(make("Total solar generation over time", grid)) == {"2022": "700", "2023": "703"}


def test_a_figure_from_a_sentence_comes_with_that_sentence(maker):
    call = text("About 5,000 employees were in a union in 2024.", "call.txt")
    assert "were in a union" in " ".join(maker.for_request("Employees in 2024", [call], nearest=1).remarks)
