"""A figure is of the period and the scale that its table gives it, however that is printed."""

import pytest

from tests.toolbox.checking.reports import text


def html(*tables):
    def table(rows):
        return "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row.split('|'))}</td></tr>" for row in rows) + "</table>"

    return "".join(each if isinstance(each, str) else table(each) for each in tables)


SHARES = html(
    "<p>Results (dollars in thousands)</p>",
    [
        "|2024|% of revenue|2023|% of revenue",
        "Revenue|$396,000|100.0%|$324,000|100.0%",
        "Marketing|66,924|16.9%|46,008|14.2%",
    ],
)
QUARTERS = html(
    "<p>Quarterly data (in millions)</p>",
    [
        "|" + "|".join(f"Fiscal Year Ended January 31, 2020 Q{n}" for n in range(1, 5)),
        "Revenue|$12,392|$13,037|$12,799|$14,167",
    ],
)
CLUBS = "Money in £000\nClub,Members,Revenue £000\nAyr,3659,1237\nElgin,2810,1410\nPerth,4120,1985\n"
DEAL = "Sources,£m,Uses,£m\nTerm loan,54.9,Purchase of shares,110.2\nSponsor equity,78.3,Refinancing,23.0\n"
DOWNLOAD = "year,country,channel,units,sales_eur\n" + "".join(
    f"2021,{country},{channel},{units},{sales}\n"
    for country, channel, units, sales in (
        ("Spain", "Dealer", 7291, 300714),
        ("Spain", "Online", 2067, 88103),
        ("Italy", "Dealer", 9120, 371455),
        ("Italy", "Online", 3318, 140277),
    )
)


@pytest.mark.parametrize(
    ("source", "name", "true", "false"),
    [
        (SHARES, "r.html", "Marketing was 14.2% of revenue in 2023", "Marketing was 14.2% of revenue in 2024"),
        (QUARTERS, "r.html", "Revenue was $12,392m in Q1 FY2020", "Revenue was $12,392m in Q4 FY2020"),
        ("$m,F2023,F2022\nRevenue,458,407\n", "r.csv", "Revenue was $407m in 2022", "Revenue was $407m in 2023"),
        ("$m,2015,2016,2017a,2018b\nR&D,493,515,547,580\n", "r.csv", "R&D was $547m in 2017", "R&D was $547m in 2018"),
        (CLUBS, "r.csv", "Perth had 4,120 members", "Perth had 4.12m members"),
        (DEAL, "r.csv", "Refinancing takes £23m", "The sponsor equity is £23m"),
        (DOWNLOAD, "r.csv", "Online sales in Spain were €88,103 in 2021", "Online sales in Spain were €88,103 in 2067"),
    ],
    ids=lambda value: value[:40],
)
def test_confirms_a_figure_for_its_own_period_alone(checker, source, name, true, false):
    verdicts = [checker.check(claim, [text(source, name)]).verdict == "supported" for claim in (true, false)]
    assert verdicts == [True, False]


def test_a_table_with_no_scale_takes_that_of_the_same_figures_elsewhere(checker):
    report = html(
        "<h2>Summary</h2>",
        ["(in millions)|2023|2022", "Tickets|$229.2|$198.5", "Snacks|$197.7|$180.2"],
        "<h2>Statement of earnings</h2>",
        ["|2023|2022", "Tickets|$229,186|$198,485", "Snacks|197,653|180,180", "Rooms|106,618|107,699"],
    )
    assert checker.check("Rooms brought in $106.6m in 2023", [text(report, "r.html")]).verdict == "supported"
