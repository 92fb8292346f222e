"""Titles say what the figures show, whatever was claimed and whoever words them."""

import json

import pytest

from tests.toolbox.checking.endpoint import Endpoint, completion
from tests.toolbox.checking.reports import html, table
from tests.toolbox.generators.exhibits.books import ACCOUNTS, book, shown
from toolbox.checking.results import Verdict
from toolbox.errors import TieoutError
from toolbox.generators.exhibits.asking import read_request
from toolbox.generators.exhibits.making import ExhibitMaker
from toolbox.models.llm import OpenAICompatible

TITLE = "Revenue grew 11% a year from 2022, to £11.1m in 2024"


@pytest.fixture(scope="module")
def accounts():
    return book(ACCOUNTS)


def report(company, currency, revenue, period="Year ended December 31,"):
    rows = table(
        (f"{period} ({currency} million)", "2024", "2023"), ("Revenue", revenue, "400"), ("Net income", "40", "31")
    )
    return html(
        f"{company}.html", f"<h1>{company} Inc. Annual Report</h1><p>{company} Inc. (the “Company”) reports.</p>", rows
    )


def test_every_amount_in_every_form_is_tied(maker, accounts):
    for exhibit in maker.for_request("Revenue by product, 2022 to 2024", [accounts]).exhibits:
        said = [*exhibit.titles, *exhibit.takeaways, *(each.said for each in exhibit.figures)]
        assert all(each.ties and each.evidence for each in said), exhibit.form


def test_a_series_has_its_rate_over_the_columns(make, accounts):
    exhibit = make("Revenue, 2022 to 2024", accounts)
    assert (exhibit.form, exhibit.titles[0].text, exhibit.growth.text) == ("columns", TITLE, "CAGR 2022 to 2024: +11%")


def test_a_true_claim_gets_the_figure_that_backs_it(maker, accounts):
    made = maker.for_request("Yoghurt is growing fastest", [accounts])
    assert made.verdict is Verdict.SUPPORTED
    assert made.backing[0].text == "Yoghurt grew fastest, by 43% in 2024"


def test_a_false_claim_is_not_made_the_title(maker, accounts):
    made = maker.for_request("Butter is growing fastest", [accounts])
    assert made.verdict is Verdict.CONTRADICTED
    assert made.exhibits[0].titles[0].text.startswith("Butter fell")


@pytest.mark.parametrize(
    ("proposed", "is_kept"),
    [
        ("Revenue rose 11% a year from 2022, reaching £11.1m in 2024", True),
        ("Revenue grew 14% a year from 2022, to £11.1m in 2024", False),
        ("Revenue fell 11% a year from 2022, to £11.1m in 2024", False),
    ],
)
def test_an_llm_may_reword_a_title_but_not_change_it(checker, models, accounts, proposed, is_kept):
    with Endpoint(completion(json.dumps({"titles": [proposed]}))) as endpoint:
        maker = ExhibitMaker(checker, models, OpenAICompatible("m", endpoint.url))
        title = maker.for_request("Revenue, 2022 to 2024", [accounts]).exhibits[0].titles[0]
    assert title.text == (proposed if is_kept else TITLE)


def test_peers_are_ranked_with_the_named_one_marked(make):
    peers = [report("Alder", "$", "520"), report("Birch", "$", "610"), report("Cedar", "$", "480")]
    exhibit = make("Alder's revenue against peers", *peers)
    assert shown(exhibit) == {"Birch": "$610m", "Alder": "$520m", "Cedar": "$480m"}
    assert [each.label for each in exhibit.figures if each.is_marked] == ["Alder"]
    assert exhibit.average.said.text == "$537m"


def test_two_currencies_are_never_put_on_one_axis(make):
    with pytest.raises(TieoutError, match="EUR and USD, which cannot be compared"):
        make("Revenue by company", report("Alder", "$", "520"), report("Birch", "€", "610"))


def test_a_quarter_is_never_ranked_against_a_year(make):
    quarterly = report("Birch", "$", "610", "Three months ended June 30,")
    with pytest.raises(TieoutError, match="12 months for Alder and 3 months for Birch"):
        make("Revenue by company", report("Alder", "$", "520"), quarterly)


@pytest.mark.parametrize(
    ("request_", "measures", "dimension", "aim"),
    [
        ("Research and development by segment", ["Research and development"], "segment", ""),
        ("Top 5 suppliers of steel", ["steel"], "suppliers", "rank"),
        ("Compare the four sites on scrap, output and OEE", ["scrap", "output", "OEE"], "sites", ""),
        ("Iberia gave half of the sales growth", ["Iberia of the sales"], "", "drivers"),
    ],
)
def test_a_request_is_read_into_what_is_measured_and_how_it_is_split(request_, measures, dimension, aim):
    brief = read_request(request_)
    assert (brief.measures, brief.dimension, brief.aim) == (measures, dimension, aim)
