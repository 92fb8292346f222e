import pytest

from tests.toolbox.checking.reports import text
from toolbox import Context


@pytest.mark.parametrize(
    "claim",
    [
        "Larkspur's FY24 top line was $6.7bn",
        "Larkspur spent USD 402m on R&D in FY23",
        "Adjusted EBIT topped $1bn in FY24",
        "Larkspur made a net loss of $120m in FY22",
        "FY24 EPS: $3.44",
        "Toasters is a $2.0bn business",
        "Larkspur held $812m of inventory at end-June 2024",
        "Larkspur's tax rate was 24.9% in FY23",
        "Larkspur opened 47 stores in FY24",
        "The repair club has passed the 3m-member mark",
        "Larkspur guides to capex of $300-340m for FY25",
        "Sales rose 12% to $6.7bn in FY24, while marketing fell to $612m",
        "Operating profit went from $612m to $905m in FY24",
        "In FY24 operating profit rose from $612m to $905m",
        "Larkspur keeps 10 cents of net profit per dollar of sales",
        "Sales are nearly 30% bigger in FY24 than they were in FY22",
        "Gross margin widened in FY24",
        "The toasters division earned an operating profit of $150m on sales of $2.0bn",
    ],
)
def test_supports(checker, report, claim):
    assert checker.check(claim, [report]).verdict == "supported"


@pytest.mark.parametrize(
    ("claim", "working"),
    [
        ("Gross margin was 57.8% in FY24", "3,877 / 6,708 = 57.8%"),
        ("Toasters make up 30% of sales", "2,008 / 6,708 = 29.9%"),
        ("Toasters ran a 7.5% operating margin in FY24", "150 / 2,008 = 7.5%"),
        ("Net profit grew by half in FY24", "688 / 455 − 1 = 51.2%"),
        ("Sales grew at a 13.6% CAGR over FY22-24", "(6,708 / 5,200)^(1/2) − 1 = 13.6%"),
        ("R&D rose by $29m in FY24", "431 − 402 = 29"),
        ("Gross margin gained 190bps in FY24", "3,877 / 6,708 = 57.8%; 3,350 / 5,990 = 55.9%; 57.8% − 55.9% = 1.87pp"),
        ("Kettles and Spares together had sales of $4.7bn in FY24", "4,100 + 600 = 4,700"),
        ("Long-term debt is 1.4x operating profit", "1,250,000 / 905,000 = 1.38x"),
        # Two rates given to a tenth leave this much room.
        ("The tax rate fell 344bps in FY24", "21.4% − 24.9% = −3.50pp"),
    ],
)
def test_shows_the_working_of_a_derived_figure(checker, report, claim, working):
    result = checker.check(claim, [report])
    assert (result.verdict, result.claims[0].parts[0].working) == ("supported", working)


def test_cites_each_operand_with_its_column_and_scale(checker, report):
    evidence = checker.check("Gross margin was 57.8% in FY24", [report]).claims[0].evidence
    assert [(item.cell, item.column, item.scale) for item in evidence] == [
        ("3,877", "2024", "USD millions"),
        ("$6,708", "2024", "USD millions"),
    ]
    assert all(item.quote in report.text for item in evidence)


@pytest.mark.parametrize(
    ("claim", "fixed"),
    [
        ("R&D was $341m in FY24", "R&D was $431m in FY24"),
        ("Sales were $5.99bn in FY24", "Sales were $6.71bn in FY24"),
        ("Sales were $2.0bn in FY24", "Sales were $6.7bn in FY24"),
        ("Kettles had sales of USD 2,008m", "Kettles had sales of USD 4,100m"),
        ("Operating profit was $1,010m in FY24", "Operating profit was $905m in FY24"),
        ("Inventory stood at $81m", "Inventory stood at $812m"),
        ("Net profit was €688m", "Net profit was $688m"),
        ("Gross margin was 62% in FY24", "Gross margin was 58% in FY24"),
        ("The tax rate was 24.9% in FY24", "The tax rate was 21.4% in FY24"),
        ("Sales rose 12% to $7.6bn in FY24", "Sales rose 12% to $6.7bn in FY24"),
        ("Marketing rose 7% in FY24", None),
        ("Marketing rose to $612m in FY24", None),
        ("Gross margin narrowed by 190bps in FY24", None),
        ("Net profit was $120m in FY22", None),
    ],
)
def test_contradicts_and_offers_a_fix_only_where_the_amount_is_all_that_is_wrong(checker, report, claim, fixed):
    result = checker.check(claim, [report])
    fixes = [part.fix for part in result.claims[0].parts if part.fix]
    assert result.verdict == "contradicted"
    assert [claim[: fix.start] + fix.replacement + claim[fix.end :] for fix in fixes] == ([fixed] if fixed else [])


@pytest.mark.parametrize(
    "claim",
    [
        "Siemens had sales of $6.7bn in FY24",
        "Sales were $6.7bn in FY19",
        "Sales were $6.7bn in CY24",
        "Q4 FY24 sales were $6.7bn",
        "Online sales were $6.7bn in FY24",
        "Larkspur's blender arm brought in $6.7bn of revenue",
        "Capex was $300-340m in FY24",
        "Larkspur expects sales of $6.7bn in FY25",
        "Sales were €6.2bn in FY24",
        "Larkspur has 12% of the kettle market",
    ],
)
def test_does_not_find_another_company_period_line_or_currency(checker, report, claim):
    assert checker.check(claim, [report]).verdict == "not_found"


@pytest.mark.parametrize(
    "claim",
    [
        "Larkspur closed 47 stores in FY24",
        "Larkspur opened 74 stores in FY24",
        "Sales did not reach $6.7bn in FY24",
        "Marketing was $431m in FY24",
        "Gross margin rose 1.9% in FY24",
        "Sales per store were $6.7bn in FY24",
        "Sales rose 12% in FY24, driven by a new factory in Mexico",
    ],
)
def test_never_supports(checker, report, claim):
    assert checker.check(claim, [report]).verdict != "supported"


def test_says_what_it_assumed(checker, report):
    assert checker.check("Net profit was $688m", [report]).claims[0].assumptions == (
        "No company is named, so Larkspur Kettles was assumed.",
        "No period is named, so the source's latest was assumed: FY2024.",
    )


@pytest.mark.parametrize(
    ("claim", "context", "verdict"),
    [
        ("Net profit was $455m", Context(heading="FY23 in review"), "supported"),
        ("Net profit was $688m", Context(heading="Findings"), "supported"),
        ("Net profit was $688m", Context(heading="Siemens at a glance"), "not_found"),
        ("Operating profit was $150m", Context(heading="Toasters lag the group"), "supported"),
        ("402", Context(heading="Key figures ($m)", row="R&D", column="FY23"), "supported"),
        ("431", Context(heading="Key figures ($m)", row="R&D", column="FY23"), "contradicted"),
        ("57.8", Context(row="Gross margin (%)", column="FY24"), "supported"),
    ],
)
def test_takes_what_it_leaves_out_from_its_surroundings(checker, report, claim, context, verdict):
    assert checker.check(claim, [report], context=context).verdict == verdict


def test_the_parts_of_a_claim_may_rest_on_different_sources(checker, report):
    note = text("Larkspur had 9,400 employees at the end of fiscal 2024.")
    (claim,) = checker.check("Larkspur had sales of $6.7bn and 9,400 staff", [report, note]).claims
    assert [(part.verdict, part.evidence[0].source) for part in claim.parts] == [
        ("supported", "report.html"),
        ("supported", "note.txt"),
    ]


def test_a_part_that_is_not_found_leaves_the_claim_partly_supported(checker, report):
    (claim,) = checker.check("Larkspur had sales of $6.7bn and 9,400 staff", [report]).claims
    assert claim.verdict == "partly_supported"
    assert [part.verdict for part in claim.parts] == ["supported", "not_found"]


def test_sources_that_disagree_are_both_quoted(checker, report):
    article = text("Larkspur's revenue was $7.1 billion in fiscal 2024.")
    (claim,) = checker.check("Larkspur's FY24 revenue was $6.7bn", [report, article]).claims
    assert claim.verdict == "disputed"
    assert [(item.source, item.stance) for item in claim.evidence] == [
        ("report.html", "supports"),
        ("note.txt", "contradicts"),
    ]


@pytest.mark.parametrize(
    ("content", "claim"),
    [
        ("Umsatz;2023;2024\nRevenue (€m);1.234,5;1.480,2\n", "Revenue was €1.48bn in 2024"),
        ("Company,Year,Revenue ($m)\nAlder,2024,120\nBirch,2024,340\n", "Birch had revenue of $340m in 2024"),
        ("The market was worth EUR 480 million in 2024.", "The market was worth €480m in 2024"),
    ],
)
def test_ties_out_against_small_files(checker, content, claim):
    assert checker.check(claim, [text(content)]).verdict == "supported"
