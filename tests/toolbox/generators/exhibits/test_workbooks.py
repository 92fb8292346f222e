"""A client's workbook is laid out for its own staff, who know what each heading leaves out."""

import pytest

from tests.toolbox.generators.exhibits.books import SURVEY, book, shown, text
from toolbox.errors import TieoutError

CLUBS = [
    ["Club league table, 2024. Money in £000"],
    ["Club", "Members", "NPS", "Revenue £000", "Sales / sq ft £", "CAC (£)"],
    ["Ayr", 3659, 53, 1237, 160, 24.5],
    ["Elgin", 2810, 61, 1410, 131, 31.2],
    ["Perth", 4120, 47, 1985, 118, 28.9],
]
CHANNELS = [
    ["Marketing, Q3 2025"],
    ["Channel", "Spend ($)", "ROAS"],
    ["Performance"],
    ["  Search", 66100, "5.6x"],
    ["  Social", 44800, "3.3x"],
    ["Brand"],
    ["  Radio", 21900, "1.4x"],
    ["  Podcasts", 9300, "2.1x"],
]
ROLL = [
    ["Subscriptions ($m)"],
    [None, "FY23", "FY24"],
    ["Opening ARR", 31.4, 38.9],
    ["New logo", 6.9, 8.1],
    ["Expansion", 4.2, 5.3],
    ["Churn", -3.6, -4.8],
    ["Closing ARR", 38.9, 47.5],
]


@pytest.mark.parametrize(
    ("request_", "perth"),
    [
        ("Members by club", "4,120"),
        ("NPS by club", "47"),
        ("CAC by club", "£28.9"),
        ("Sales per sq ft by club", "£118"),
        ("Revenue by club", "£1.99m"),
    ],
)
def test_a_scale_of_money_is_said_only_of_sums_of_money(make, request_, perth):
    assert shown(make(request_, book(CLUBS)))["Perth"] == perth


def test_a_row_marked_as_a_number_is_not_in_millions(make):
    rows = [["£m", "FY23", "FY24"], ["Revenue", 168.3, 197.5], ["EBITDA", 7.4, 9.3], ["Fee earners (no.)", 248, 291]]
    assert shown(make("Fee earners", book(rows))) == {"FY23": "248", "FY24": "291"}


def test_a_unit_in_a_title_is_not_that_of_its_money(make):
    rows = [
        ["Phase 2 (36 MW)"],
        ["US$ in thousands", "2030", "2031"],
        ["Revenue", 88100, 97000],
        ["EBITDA", 53000, 60200],
    ]
    assert shown(make("EBITDA", book(rows))) == {"2030": "$53.0m", "2031": "$60.2m"}


def test_initials_are_met_by_their_words_and_a_rate_is_listed_across_its_blocks(make):
    exhibit = make("Return on ad spend by channel", book(CHANNELS))
    assert shown(exhibit) == {"Search": "5.6x", "Social": "3.3x", "Podcasts": "2.1x", "Radio": "1.4x"}
    assert exhibit.measure.startswith(("Return on ad spend", "ROAS"))


def test_a_usual_abbreviation_is_met_by_one_of_its_words(make):
    rows = [["Line", "GWP (€m) 2024", "Claims (€m) 2024"], ["Motor", 212, 167], ["Home", 149, 98], ["Farm", 61, 40]]
    assert shown(make("Premiums by line", book(rows)))["Motor"] == "€212m"


def test_bare_months_are_those_of_the_half_year_in_the_title(make):
    rows = [["Depots, H1 2025"], ["Parcels", "Jan", "Feb", "Mar"], ["Leeds", 613, 609, 643], ["Exeter", 410, 398, 420]]
    assert shown(make("Leeds parcels by month", book(rows))) == {
        "Jan 2025": "613",
        "Feb 2025": "609",
        "Mar 2025": "643",
    }


def test_a_period_number_says_when_the_year_began(make):
    rows = [
        ["Management accounts - P09 FY25 (December 2024)"],
        ["£'000", "YTD Act", "YTD Bud"],
        ["Revenue", 36100, 37400],
        ["EBITDA", 4510, 5710],
    ]
    assert make("EBITDA against budget", book(rows)).period == "9 months to Dec 2024"


def test_years_under_several_phases_are_one_run(make):
    rows = [
        ["$m", "Build", None, "Steady state", None],
        [None, "2027", "2028", "2029", "2030"],
        ["Revenue", 11.2, 34.5, 61.0, 64.1],
        ["EBITDA", 1.5, 14.2, 33.8, 36.0],
    ]
    assert list(shown(make("EBITDA by year", book(rows)))) == ["2027", "2028", "2029", "2030"]


def test_cohorts_keep_their_years(make):
    rows = [
        ["Revenue by cohort ($k)", "FY23", "FY24"],
        ["2022 cohort", 412, 377],
        ["2023 cohort", 260, 341],
        ["Total", 672, 718],
    ]
    exhibit = make("Revenue by cohort, FY24", book(rows))
    assert (exhibit.measure, shown(exhibit)["2023 cohort"]) == ("Revenue by cohort", "$341k")


def test_tables_side_by_side_keep_their_own_labels(make):
    rows = [
        ["Sources", "£m", "Uses", "£m", "Comment"],
        ["Term loan", 54.9, "Purchase of shares", 117.8, "Agreed"],
        ["Sponsor equity", 78.3, "Refinancing", 23.0],
        ["Rollover", 13.6, "Fees", 6.0],
        ["Total sources", 146.8, "Total uses", 146.8],
    ]
    assert shown(make("Breakdown of uses", book(rows))) == {
        "Purchase of shares": "£118m",
        "Refinancing": "£23m",
        "Fees": "£6m",
    }


def test_a_roll_forward_is_of_the_latest_year_and_says_so(make):
    exhibit = make("ARR bridge", book(ROLL))
    assert (exhibit.form, exhibit.period, shown(exhibit)["Closing ARR"]) == ("bridge", "FY24", "$47.5m")


def test_a_roll_forward_may_run_along_a_row(make):
    rows = [
        ["AuM movement in 2024, £bn"],
        [None, "Opening", "Inflows", "Redemptions", "Markets", "Closing"],
        ["Equities", 19.3, 2.6, -5.1, 1.8, 18.6],
        ["Bonds", 14.8, 4.1, -2.5, 0.5, 16.9],
        ["Total", 34.1, 6.7, -7.6, 2.3, 35.5],
    ]
    exhibit = make("Opening to closing AuM", book(rows))
    assert (exhibit.form, shown(exhibit)["Redemptions"]) == ("bridge", "−£7.6bn")


def test_reported_to_adjusted_is_a_bridge(make):
    rows = [
        ["Quality of earnings, FY24", "£k"],
        ["Reported EBITDA", 9640],
        ["Deal costs", 870],
        ["System migration", 410],
        ["Holiday pay", -230],
        ["Adjusted EBITDA", 10690],
    ]
    exhibit = make("Reported to adjusted EBITDA", book(rows))
    assert (exhibit.form, len(exhibit.figures)) == ("bridge", 5)
    assert exhibit.titles[0].text == "Adjusted EBITDA was £10,690k, against reported EBITDA of £9,640k"


def test_in_a_list_a_word_for_growth_is_the_line_of_that_name(make):
    exhibit = make("New logo vs expansion ARR, FY23 to FY24", book(ROLL))
    assert {"New logo", "Expansion"} <= {name for each in exhibit.figures for name in (each.label, each.series)}


def test_a_download_with_a_column_of_units_adds_up_its_money_and_its_counts(make):
    lines = [
        f"2024,Q{quarter},{route},{measure},{unit},{size * (at + 1) + quarter}"
        for quarter in range(1, 5)
        for at, route in enumerate(("Arran", "Bute", "Coll"))
        for measure, unit, size in (("PAX", "count", 100), ("Fare revenue", "GBP", 2000))
    ]
    ferries = text("\n".join(["year,quarter,route,measure,unit,value", *lines]), "ferries.csv")
    assert shown(make("Passengers by route in 2024", ferries)) == {"Coll": "1,210", "Bute": "810", "Arran": "410"}
    assert shown(make("Revenue by quarter", ferries))["Q1 2024"] == "£12,003"


def test_na_among_names_is_north_america(make):
    deals = [
        [f"Client {at}", geo, stage, 100 * (at + 1)]
        for at, (geo, stage) in enumerate(zip(["NA", "EMEA", "APAC"] * 4, ["1 Qualify", "2 Propose"] * 6, strict=True))
    ]
    exhibit = make("Amount by stage", book([["Account", "Geo", "Stage", "Amount ($)"], *deals]))
    assert shown(exhibit) == {"Qualify": "$3,600", "Propose": "$4,200"}


def test_one_target_stands_for_every_month(make):
    rows = [
        ["June 2025"],
        ["KPI", "Apr-25", "May-25", "Jun-25", "Target"],
        ["On time", "94.6%", "94.5%", "94.1%", "96.5%"],
    ]
    assert {"94.1%", "96.5%"} <= set(shown(make("On time against target", book(rows))).values())


def test_a_place_in_a_league_is_no_measure(make):
    rows = [
        ["Supplier", "Rank", "Spend (£)", "Cum. %"],
        ["Alder Build", 1, 91200, "48%"],
        ["Birch Energy", 2, 64800, "82%"],
        ["Cedar Foods", 3, 34000, "100%"],
    ]
    assert shown(make("Top 3 suppliers", book(rows)))["Birch Energy"] == "£64,800"


def test_a_survey_s_base_is_no_answer(make):
    assert "500" not in shown(make("Commuters vs leisure", text(SURVEY, "q.csv"))).values()


def test_revenue_is_no_margin_on_itself(make):
    rows = [["Imprint", "Net sales £k 2024"], ["Tern", 3780], ["Newt", 5680], ["Crime", 8040]]
    with pytest.raises(TieoutError):
        make("Rank the imprints on profitability as a percentage of sales", book(rows))


def test_a_line_called_it_is_not_the_total(make):
    rows = [
        ["Spend (£k)", "2023", "2024"],
        ["Estates", 4640, 4200],
        ["IT", 1260, 1380],
        ["Travel", 310, 290],
        ["Grand total", 6210, 5870],
    ]
    assert shown(make("Is total spend going up?", book(rows))).get("2024") != "£1.38m"
    assert shown(make("IT spend", book(rows))) == {"2023": "£1.26m", "2024": "£1.38m"}


def test_a_list_of_the_largest_is_not_added_up_as_if_it_were_all(make):
    rows = [[f"Vendor {name}", ("Castings", "Motors")[at % 2], 900 - 70 * at] for at, name in enumerate("ABCDEFGH")]
    source = book([["Vendor", "Category", "Spend (€k)"], *rows, ["All other", None, 7300]])
    try:
        labels = set(shown(make("Spend by category", source)))
    except TieoutError:
        labels = set()
    assert "Castings" not in labels


def test_a_survey_s_table_is_called_after_its_question_and_not_its_base(make):
    survey = text(SURVEY.replace("journey?\n", "journey?\nBase: all passengers\n"), "q.csv")
    assert make("How satisfied are passengers?", survey).measure.startswith("How satisfied are you")


def test_one_region_s_sites_are_not_shown_as_all_of_them(make):
    rows = [
        ["Practice", "Sales £k 2024"],
        ["Durham", 810],
        ["York", 730],
        ["North total", 1540],
        ["Lewes", 560],
        ["Truro", 900],
        ["South total", 1460],
        ["Group total", 3000],
    ]
    assert set(shown(make("Sales by practice", book(rows)))) == {"Durham", "York", "Lewes", "Truro"}
    south = make("Breakdown of sales in the South", book(rows))
    assert "South" in south.measure
    assert set(shown(south)) == {"Lewes", "Truro"}


def test_a_yield_that_is_part_of_a_sum_of_money_is_money(make):
    rows = [
        ["EUR m", "2027", "2028"],
        ["Extra volume", 3.2, 6.8],
        ["Energy savings", 1.9, 3.1],
        ["Fibre yield", 0.8, 1.5],
        ["Total benefits", 5.9, 11.4],
    ]
    assert shown(make("Fibre yield", book(rows)))["2028"] == "€1.5m"


def test_a_rate_has_no_plain_average_where_the_source_gives_the_overall_one(make):
    rows = [["Channel", "Conversion 2024"], ["Email", "9.1%"], ["Search", "2.9%"], ["Social", "1.2%"]]
    assert make("Conversion by channel", book(rows)).average.said.text == "4.4%"
    assert make("Conversion by channel", book([*rows, ["All channels", "2.3%"]])).average is None


def test_a_name_keeps_a_word_that_a_request_could_do_without(make):
    rows = [
        ["Age", "Late delivery", "Wrong item"],
        ["18-34", "33%", "12%"],
        ["35-54", "25%", "9%"],
        ["55+", "16%", "7%"],
    ]
    assert make("Late delivery by age", book(rows)).measure == "Late delivery by age"
