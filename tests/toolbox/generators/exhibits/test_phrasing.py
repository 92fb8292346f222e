"""However a request is put, it gets the same figures."""

import pytest

from tests.toolbox.generators.exhibits.books import ACCOUNTS, BUDGET, SITES, book, shown, text


@pytest.fixture(scope="module")
def client():
    return book(ACCOUNTS, BUDGET, SITES)


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Revenue by product, 2022 to 2024", "Could you knock up a quick slide of revenue by product, 2022 to 2024?"),
        ("Revenue by product, 2022 to 2024", "Deep dive: rev by product, last 3 yrs (£m)"),
        ("Revenue by product, 2022 to 2024", "Revnue by prodcut, 2022 onwards"),
        ("Revenue by product, 2022 to 2024", "Product view of revenue, 2022 to 2024"),
        ("Revenue by product, 2022 to 2024", "Revenue broken down by product, 2022 to 2024"),
        ("Operating margin trend", "Operating margins are under pressure"),
        ("Operating margin trend", "EBIT % over time"),
        ("What drove revenue growth in 2024?", "Sources of 2024 revenue growth"),
        ("What drove revenue growth in 2024?", "Decompose the change in revenue in 2024"),
        ("Sales by region, actual vs budget", "Sales by region, BvA"),
        ("Revenue and operating profit", "Revenue & operating profit"),
        ("Revenue and operating profit", "Revenue alongside operating profit"),
        ("Key figures", "Financial overview"),
        ("Key figures", "Give me the big picture"),
        ("Rank the depots by cost per parcel", "Rank the 3 depots by cost per parcel"),
    ],
)
def test_other_words_get_the_same_slide(make, client, plain, other):
    assert shown(make(other, client)) == shown(make(plain, client))


def test_key_figures_are_several(make, client):
    assert {"Revenue": "£11.1m", "Operating margin": "12.0%"}.items() <= shown(make("Key figures", client)).items()


def test_a_sign_inside_a_name_is_part_of_it(make):
    costs = "$m,2023,2024\nRevenue,900,960\nSelling general and administrative expenses,210,231\nSales growth,4%,7%\n"
    assert shown(make("SG&A spend", text(costs, "accounts.csv"))) == {"2023": "$210m", "2024": "$231m"}


def test_a_name_may_lack_its_accent(maker):
    depots = text("Depot,Cost per parcel (€)\nLiège,3.9\nGhent,3.1\nEssen,3.4\n", "depots.csv")
    made = maker.for_request("Liege has the highest cost per parcel", [depots])
    assert [each.label for each in made.exhibits[0].figures if each.is_marked] == ["Liège"]


SHOPPERS = """Q1. Why do you shop with us?
,Total,18-34,35-54,Male,Female
Low prices,51%,62%,44%,47%,55%
Near home,59%,48%,66%,63%,54%
Good range,25%,31%,21%,22%,28%
"""


@pytest.mark.parametrize(("who", "share"), [("the under-35s", "62%"), ("women", "55%"), ("men", "47%")])
def test_a_group_is_found_under_the_source_s_name_for_it(make, who, share):
    assert shown(make(f"Why do {who} shop with us?", text(SHOPPERS, "survey.csv")))["Low prices"] == share


def test_a_claim_that_looks_back_to_a_year_is_shown_from_that_year_on(make, client):
    assert list(shown(make("Revenue is higher than in 2022", client))) == ["2022", "2023", "2024"]
