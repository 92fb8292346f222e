"""Ways of reporting that differ from company to company. Each true claim has a wrong twin with the same amount."""

import pytest

from tests.toolbox.checking.reports import html, table, text
from toolbox import Context

YEARS = ("Year ended December 31,", "2024", "2023")
SCALE_NOTE = "<p>Notes to the accounts (in thousands, except per share amounts) go on below.</p>"


@pytest.fixture(scope="module")
def filing():
    return html(
        "filing.html",
        "<p>GENERAL DEVELOPMENT Medlar Valves Corporation (the “Company”) owns Sloe Steel Corporation.</p>",
        "<p>Sloe Steel casts. Medlar sells through our Business segment and our Consumer segment.</p>",
        "<h2>Income statement</h2>",
        table(
            ("Year ended December 31,", "2024 (53 weeks)", "2023"),
            ("Net sales", "$286,020", "$284,900"),
            ("Cost of sales", "188,509", "160,200"),
            ("Transaction costs", "2,818", "1,150"),
            ("Loss on extinguishment of debt", "3,827", "1,465"),
            ("Net loss", "(10,146)", "(6,978)"),
            ("Diluted loss per share", "$(0.27)", "$(0.19)"),
        ),
        "<h2>Net sales by segment</h2>",
        table(YEARS, ("Consumer", "$200,000", "$190,000"), ("Business", "86,020", "94,900")),
        "<h2>Net sales by product</h2>",
        table(YEARS, ("Centrifugal pumps", "$34,795", "$29,874"), ("Gate valves", "251,225", "255,026")),
        "<h2>Liquidity</h2>",
        table(
            YEARS, ("Net cash provided by financing activities", "$21,688", "$42,587"), ("Change in cash", "737", "90")
        ),
        "<h2>Balance sheet</h2>",
        table(("", "December 31, 2024", "December 31, 2023"), ("Property and equipment", "$158,732", "$154,998")),
        "<h2>Statement of equity</h2>",
        table(("", "Reserves", "Total"), ("Net loss", "$(6,978)", "$(6,978)"), ("Net loss", "(10,146)", "(10,146)")),
        "<h2>Note 3</h2>",
        table(
            YEARS,
            ("Sales", "$89,950", "$132,855"),
            ("Income from discontinued operations", "5,642", "23,022"),
        ),
        "<h2>Review</h2>",
        "<p>Movements in foreign exchange rates adversely impacted net sales by $6.16 million in 2024.</p>",
        "<p>Of net sales, $21.5 million and $15.7 million related to eCommerce in 2024 and 2023, respectively.</p>",
        SCALE_NOTE * 3,
    )


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Medlar's net sales were $286M in 2024", "Medlar's net sales were $286B in 2024"),
        ("Business revenue was $86.0M in 2024", "Revenue was $86.0M in 2024"),
        ("Sales of discontinued operations were $90.0M in 2024", "Sales were $90.0M in 2024"),
        ("Net sales were flat at $286M in 2024", "Cost of sales was flat at $189M in 2024"),
        ("Exchange rates reduced 2024 net sales by $6.16M", "Net sales fell by $6.16M in 2024"),
        ("eCommerce sales were $21.5M in 2024", "Net sales were $21.5M in 2024"),
        ("Net loss was $10.1M in 2024, or $0.27 per share", "Net income was $10.1M in 2024, or $0.27 per share"),
        ("Deal costs were $2.82M in 2024", "Legal costs were $2.82M in 2024"),
        ("Deal costs were $1.15M in 2023", "Deal costs were $1.15M in 2024"),
        ("Deal costs came to $2.82M", "Adjusted deal costs came to $2.82M"),
        ("Financing brought in $21.7M in 2024", "Financing used $21.7M in 2024"),
        ("Medlar's deal costs were $2.82M in 2024", "Siemens's deal costs were $2.82M in 2024"),
    ],
)
def test_confirms_a_claim_and_not_its_twin(checker, filing, true, false):
    assert checker.check(true, [filing]).verdict == "supported"
    assert checker.check(false, [filing]).verdict not in ("supported", "partly_supported")


@pytest.mark.parametrize(
    ("caption", "row", "true", "false"),
    [
        ("$M", "PP&E", "158.7", "155.0"),
        ("$M", "Loss on debt extinguishment", "3.8", "1.5"),
        ("$M", "Net loss", "10.1", "7.0"),
    ],
)
def test_confirms_a_cell_and_not_its_neighbour(checker, filing, caption, row, true, false):
    context = Context(caption=caption, row=row, column="2024")
    assert checker.check(true, [filing], context=context).verdict == "supported"
    assert checker.check(false, [filing], context=context).verdict != "supported"


def test_a_row_named_with_an_everyday_word_is_not_the_total(checker, filing):
    context = Context(caption="Net sales, $M", row="Pumps", column="2024")
    assert checker.check("34.8", [filing], context=context).verdict != "contradicted"
    assert checker.check("286.0", [filing], context=context).verdict != "supported"


def test_a_change_in_cash_is_not_the_balance(checker, filing):
    assert checker.check("Cash was $737k at the end of 2024", [filing]).verdict != "supported"


def test_a_year_that_a_title_compares_with_is_not_its_bullets_year(checker, filing):
    context = Context(heading="Profit is still below its 2023 level")
    assert checker.check("Cost of sales was $188.5M", [filing], context=context).verdict == "supported"


@pytest.mark.parametrize(
    ("source", "claim", "verdict"),
    [
        ("She told us that revenue was €70m in 2024.", "Revenue was €70m in 2024.", "supported"),
        ("Harbour Foods reported revenue of $431 million in 2023.", "Revenue was $341m in 2023", "contradicted"),
    ],
)
def test_sees_through_who_said_it(checker, source, claim, verdict):
    assert checker.check(claim, [text(source)]).verdict == verdict
