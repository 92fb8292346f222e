"""The tables of every kind of file feed the figure checker."""

from datetime import date
from functools import cache

import pytest

from tests.toolbox.sources.making import read
from tests.toolbox.sources.making_office import model, results_deck, saved, word_report, workbook
from tests.toolbox.sources.test_markdown import NOTES
from tests.toolbox.sources.test_scans import needs_tesseract, smudged_scan


@cache
def source(make):
    return read(make(), make.__name__)


def notes():
    return NOTES


def plan():
    ends = [(date(year, 12, 31), "mmm-yy") for year in (2023, 2024)]
    days = [(date(year, 12, 31), "mm-dd-yy") for year in (2023, 2024)]
    balances = [["£000", *days], ["Inventories", 310, 420], ["Cash", "=B2*2", 95]]
    drivers = [["Line", "Unit", 2024], ["Revenue", "£m", 120], ["Marketing", "£000", 800]]
    return saved(workbook(Balances=balances, Drivers=drivers, Debt=[["£000", *ends], ["Net debt", 50, 70]]))


@pytest.mark.parametrize("make", [word_report, results_deck, model])
def test_merged_cells_keep_each_figure_with_its_segment_and_year(checker, make):
    def verdict(claim):
        return checker.check(claim, [source(make)]).verdict

    assert verdict("Kettles revenue was $4.1 billion in 2024.") == "supported"
    assert verdict("Toasters operating income was $150 million in 2024.") == "supported"
    assert verdict("Toasters revenue grew 18% in 2024.") == "supported"
    assert verdict("Toasters operating income was $610 million in 2024.") == "contradicted"
    assert verdict("Kettles revenue was $3.8 billion in 2024.") == "contradicted"
    assert verdict("Kettles operating income was $45 million in 2023.") == "contradicted"


@pytest.mark.parametrize(
    ("make", "claim", "verdict"),
    [
        (results_deck, "Marketing was $612 million in 2024.", "supported"),
        (results_deck, "Marketing was $612 billion in 2024.", "contradicted"),
        (results_deck, "The market reached $9.1 billion in 2022.", "supported"),
        (model, "Gross margin was 57.8% in FY2024.", "supported"),
        (model, "Gross margin was 55.9% in FY2024.", "contradicted"),
        (notes, "Revenue was $6.7 billion in 2024.", "supported"),
        (notes, "Revenue was $6.7 billion in 2023.", "contradicted"),
        (plan, "Inventories were £420,000 at the end of 2024.", "supported"),
        (plan, "Inventories were £310,000 at the end of 2024.", "contradicted"),
        (plan, "Net debt was £70,000 in December 2024.", "supported"),
        (plan, "Net debt was £50,000 in December 2024.", "contradicted"),
        (plan, "Marketing was £800,000 in 2024.", "supported"),
        (plan, "Marketing was £800 million in 2024.", "contradicted"),
        (plan, "Cash was £95,000 at the end of 2023.", "not_found"),
    ],
)
def test_charts_formats_and_markdown(checker, make, claim, verdict):
    assert checker.check(claim, [source(make)]).verdict == verdict


def test_evidence_from_a_chart_names_its_slide_and_column(checker):
    evidence = checker.check("Marketing was $612 million in 2024.", [source(results_deck)]).evidence[0]
    assert (evidence.page, evidence.column, evidence.cell) == (3, "2024", "612")


@needs_tesseract
def test_a_scan_supports_its_clear_figures_and_no_reading_of_a_smudged_one(checker):
    def verdict(claim):
        return checker.check(claim, [smudged_scan()]).verdict

    assert verdict("Net sales were $6.7 billion in 2024.") == "supported"
    assert verdict("Net sales were $6.7 billion in 2023.") == "contradicted"
    for amount in (6, 612, 655):
        assert verdict(f"Marketing was ${amount} million in 2024.") != "supported"
