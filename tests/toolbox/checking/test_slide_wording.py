"""How slides word and label figures. Each true claim has a wrong twin that differs only in its amount."""

import pytest

from tests.toolbox.checking.reports import html, table, text
from toolbox import Context

YEARS = ("Year ended December 31,", "2024", "2023")


@pytest.fixture(scope="module")
def filing():
    return html(
        "filing.html",
        "<h1>Quince Pumps Inc. Annual Report</h1>",
        "<h2>Income statement</h2><p>In millions:</p>",
        table(
            YEARS,
            ("Net sales", "$5,460", "$4,960"),
            ("Operating income", "819", "645"),
            ("Net income", "571", "(38)"),
        ),
        "<h2>Net sales by segment</h2><p>In millions:</p>",
        table(
            YEARS,
            ("Direct-to-consumer", "$3,276", "$2,976"),
            ("Valves", "1,344", "1,219"),
            ("Gulf Coast and Central Plains", "840", "765"),
        ),
        "<h2>Valves Business (24.6% of consolidated sales)</h2>",
        table(YEARS, ("Organic sales growth", "3.2%", "1.9%")),
        "<h2>Stores</h2><p>In dollars:</p>",
        table(("Net sales per square foot", "2024", "2023"), ("Europe", "$495", "$479")),
        "<h2>Allowance for expected losses</h2>",
        table(YEARS, ("Effective tax rate", "20.4%", "22.5%")),
        "<h2>Cash flows</h2><p>In millions:</p>",
        table(YEARS, ("Capital expenditures", "$312", "$288"), ("Dividends", "150", "140"), ("Buybacks", "95", "60")),
        "<h2>Special items</h2><p>In millions:</p>",
        table(("Operating income effect", "2024"), ("Tornado damage at the Tulsa foundry", "$47.3")),
        "<h2>Review</h2>",
        "<p>(3) Prices are net of rebates.</p>",
        "<p>We expect organic sales growth of 8% in 2025.</p>",
    )


@pytest.mark.parametrize(
    ("claim", "true", "false"),
    [
        ("Direct-to-consumer is {} of net sales", "60%", "25%"),
        ("Direct-to-consumer delivered {} of the growth in net sales", "60%", "10%"),
        ("Net sales were {} above 2023", "10%", "27%"),
        ("Operating income was {} in 2024, an improvement of $174m on 2023", "$819m", "$645m"),
        ("The effective tax rate was {} in 2024", "20.4%", "22.5%"),
        ("Quince returned {} to shareholders in 2024", "$245m", "$150m"),
        ("Organic growth guidance moves up to {} for 2025", "8%", "10%"),
    ],
)
def test_confirms_a_bullet_and_not_its_twin(checker, filing, claim, true, false):
    assert checker.check(claim.format(true), [filing]).verdict == "supported"
    assert checker.check(claim.format(false), [filing]).verdict != "supported"


@pytest.mark.parametrize(
    ("caption", "row", "column", "true", "false"),
    [
        ("Cash flow, $m", "Capex", "2024", "(312)", "(288)"),
        ("Operating profit / (loss), $m", "Group", "2024", "819", "5,460"),
        ("Operating income, $m", "Group", "2024 margin", "15.0%", "10.5%"),
        ("Net sales, $m", "Valves", "Organic growth", "3.2%", "1.9%"),
    ],
)
def test_confirms_a_cell_and_not_its_twin(checker, filing, caption, row, column, true, false):
    context = Context(caption=caption, row=row, column=column)
    assert checker.check(true, [filing], context=context).verdict == "supported"
    assert checker.check(false, [filing], context=context).verdict != "supported"


@pytest.mark.parametrize(
    ("claim", "context"),
    [
        ("3.2%", Context(caption="Net sales, $m", row="Total", column="Organic growth")),
        ("-3", Context(caption="Contribution to growth, pp", row="Price", column="Valves")),
        ("The 53rd week added $500m to net sales", Context()),
        ("Net sales in Europe were $495 in 2024", Context()),
    ],
)
def test_an_amount_that_belongs_to_something_else_is_not_supported(checker, filing, claim, context):
    assert checker.check(claim, [filing], context=context).verdict != "supported"


def test_sales_per_square_foot_do_not_contradict_sales(checker, filing):
    assert checker.check("Net sales in Europe were $610m in 2024", [filing]).verdict == "not_found"


def test_a_title_about_one_row_does_not_claim_the_others(checker, filing):
    context = Context(
        heading="Valves grew fastest", caption="Net sales, $m", row="Total", column="2024", beside="Total; Valves"
    )
    assert checker.check("5,460", [filing], context=context).verdict == "supported"


def test_a_figure_beside_like_words_is_pointed_to_and_not_supported(checker, filing):
    (claim,) = checker.check("The Tulsa tornado meant $47.3m of lost orders in 2024", [filing]).claims
    (part,) = claim.parts
    assert claim.verdict == "not_found"
    assert "Tornado damage" in claim.reason
    assert [evidence.cell for evidence in part.sighted] == ["$47.3"]
    assert claim.nearest[0] == part.sighted[0]


@pytest.mark.parametrize(
    "claim", ["The Tulsa tornado meant $52.9m of lost orders in 2024", "Sponsorships came to $47.3m in 2024"]
)
def test_nothing_is_pointed_to_without_both_the_amount_and_the_words(checker, filing, claim):
    assert not any(part.sighted for each in checker.check(claim, [filing]).claims for part in each.parts)


def test_another_years_figure_is_contradicted_and_not_merely_pointed_to(checker, filing):
    assert checker.check("Valves net sales were $1,219m in 2024", [filing]).verdict == "contradicted"


def test_a_minority_is_not_most(checker):
    source = text("Of our members, 21% are in plans with a rating of 4 stars or better.")
    assert checker.check("Most of the members are in plans rated 4 stars or better", [source]).verdict != "supported"


def test_where_a_company_is_based_does_not_narrow_its_figures(checker):
    source = text("Based in Hamburg, Quince has 7,300 employees.")
    assert checker.check("Quince has 7,300 employees", [source]).verdict == "supported"
    assert checker.check("Quince has 7,300 employees in Hamburg", [source]).verdict != "supported"
