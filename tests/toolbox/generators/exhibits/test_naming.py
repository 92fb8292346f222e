"""A slide names what is measured, in words that make a sentence, and is about what the request is about."""

import pytest

from tests.toolbox.generators.exhibits.books import ACCOUNTS, BUDGET, SURVEY, book, invoices, shown, text
from toolbox.generators.exhibits.naming import as_asked, in_a_sentence, plain

PEERS = [
    ["Ferry operators benchmark, 2024"],
    ["Metric", "Skarn (client)", "Norvik", "Halden", "Ostra"],
    ["Revenue (€m)", 410, 980, 655, 300],
    ["EBIT margin", "6.4%", "11.2%", "8.0%", "3.1%"],
    ["Combined ratio", "101.4%", "92.5%", "97.0%", "99.1%"],
    ["Capex (€m)", 41, 120, 77, 12],
    ["Employees", 2100, 5400, 3300, 1500],
]
STOCK = [
    ["Stock at year end (£'000)"],
    ["", "2023", "2024"],
    ["Raw materials", 2570, 2330],
    ["Work in progress", 1210, 1490],
    ["Finished goods", 1100, 940],
    ["Provision", -540, -550],
    ["Total inventory", 4340, 4210],
]


@pytest.mark.parametrize(
    ("measure", "phrase"),
    [
        ("Revenue; Cat food; Poland", "cat food revenue for Poland"),
        ("Number of visitors; Excluding Spain", "number of visitors excluding Spain"),
        ("Sales (net amount)", "sales"),
        ("Net amount", ""),
    ],
)
def test_a_measure_reads_as_a_phrase_or_is_left_out_of_the_sentence(measure, phrase):
    assert in_a_sentence(measure) == phrase


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("british columbia", "British Columbia"),
        ("Gdp per head", "GDP per head"),
        ("federal r&d spending", "Federal R&D spending"),
        ("dry dog food", "Dry dog food"),
        ("Total, excluding Spain", "Excluding Spain"),
        ("Cash generated (refer to note 18)", "Cash generated"),
    ],
)
def test_a_label_gets_its_capitals_and_loses_its_marks(label, name):
    assert plain(label) == name


@pytest.mark.parametrize("topic", ["Cost/income ratio", "Level 3 financial assets"])
def test_a_name_as_typed_is_not_cut_short(topic):
    assert as_asked(topic) == topic


def test_a_column_that_says_nothing_takes_the_name_asked_for_and_stays_in_brackets(make):
    named, unnamed = (make(each, invoices()) for each in ("Sales by customer", "Top 3 customers"))
    assert named.measure == "Sales (net amount) by customer"
    assert named.titles[0].text.endswith("% of sales")
    assert unnamed.titles[0].text.endswith("% of the total")


def test_the_name_of_a_document_is_no_part_of_a_measure(make):
    exhibit = make("EBIT margin vs peers", book(PEERS))
    assert exhibit.measure == "EBIT margin"
    assert exhibit.titles[0].text == "Skarn had the third highest EBIT margin in 2024, at 6.4%"


def test_a_scenario_is_named_and_a_margin_is_not_called_a_profit(make):
    def case(name, *profits):
        margins = (f"{each / 2:.1f}%" for each in profits)
        return [[name], ["€m", "2025", "2026", "2027"], ["EBITDA", *profits], ["EBITDA margin", *margins]]

    model = book(case("Base case", 40, 44, 49), case("Downside case", 36, 33, 29))
    measure = make("In the downside the EBITDA margin falls every year", model).measure.lower()
    assert "ebitda margin" in measure and "downside" in measure


def test_a_pivot_table_is_named_by_what_it_adds_up(make):
    rows = [["Sum of Net sales (GBP)"], ["Row Labels", "2023", "2024"], ["Bread", 410, 460], ["Cakes", 220, 300]]
    assert make("How has bread moved since 2023?", book(rows)).titles[0].text.startswith("Bread net sales grew 12%")


def test_a_ranking_is_titled_by_its_leader_though_the_client_is_among_them(make):
    assert make("Who has the most employees?", book(PEERS)).titles[0].text.startswith("Norvik ")


def test_no_one_of_several_lines_asked_for_is_singled_out(make):
    exhibit = make("Butter, cheese and yoghurt revenue, 2022 to 2024", book(ACCOUNTS))
    assert exhibit.titles[0].text.startswith("Yoghurt grew fastest")


def test_the_best_of_a_row_is_the_lowest_ratio_of_costs_and_no_level_of_investment(make):
    exhibit = make("Peer table: revenue, combined ratio and capex", book(PEERS))
    best = {each.label: each.series for each in exhibit.figures if each.is_marked}
    assert best == {"Revenue": "Norvik", "Combined ratio": "Norvik"}
    assert shown(exhibit)["Combined ratio", "Skarn (client)"] == "101.4%"


def test_shares_in_a_title_are_rounded_as_in_the_chart(make):
    exhibit = make("Milk powder's share of revenue, 2022 to 2024", book(ACCOUNTS))
    assert exhibit.titles[0].text == "Milk powder fell from 9% of revenue in 2022 to 6% in 2024"


def test_a_variance_in_a_title_is_written_as_in_the_table(make):
    rows = [["Sales against budget, 2024 (€m)"], BUDGET[1][:3], ["North", 138.65, 141.2], ["South", 23.4, 22.8]]
    exhibit = make("Sales by region against budget", book(rows))
    assert shown(exhibit)["North", "Variance"].lstrip("−") in exhibit.titles[0].text


def test_a_gap_between_whole_percentages_is_whole(make):
    exhibit = make(
        "What would make people stop travelling by train?", text(SURVEY.replace("48%,59", "57%,59"), "q.csv")
    )
    assert any(each.text.endswith("by 4pp") for each in exhibit.takeaways)


def test_scenarios_have_no_average(make):
    rows = [["Returns"], ["Scenario", "NPV (€m)"], ["Upside case", 349], ["Base case", 132], ["Downside case", -186]]
    assert make("NPV by scenario", book(rows)).average is None


def test_a_mix_with_a_part_below_nil_is_stacked_and_says_what_moved_the_total(make):
    exhibit = make("Inventory breakdown, 2023 vs 2024", book(STOCK))
    assert exhibit.form == "stacked"
    assert exhibit.titles[0].text == "Inventory fell by £0.13m in 2024, as Raw materials fell by £0.24m"


def test_two_periods_are_never_lines_and_their_table_has_the_change(maker):
    exhibits = maker.for_request("Butter and yoghurt revenue, 2023 and 2024", [book(ACCOUNTS)]).exhibits
    assert "lines" not in {each.form for each in exhibits}
    assert (exhibits[0].form, shown(exhibits[0])["Yoghurt", "Change"]) == ("table", "+43%")
