from pathlib import Path

import pytest

from tests.toolbox.checking.reports import text
from toolbox import read_source
from toolbox.sources.source import Unreadable


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Larkspur owns a Portuguese factory that makes heating elements", "supported"),
        ("Larkspur paid no dividend", "supported"),
        ("Larkspur intends to enter Brazil", "supported"),
        ("Larkspur paid a dividend", "contradicted"),
        ("Larkspur has entered the Brazilian market", "not_found"),
        ("Larkspur sponsors a cycling team", "not_found"),
        ("Larkspur should buy a rival", "unchecked"),
        ("This is an attractive market", "unchecked"),
        ("Who makes the elements?", "unchecked"),
    ],
)
def test_judges_words(checker, report, claim, verdict):
    assert checker.check(claim, [report]).verdict == verdict


def test_joins_evidence_across_sentences(checker, report):
    (claim,) = checker.check("Larkspur's factory in Portugal makes heating elements", [report]).claims
    assert claim.evidence[0].quote == (
        "We bought a factory in Portugal in March. It makes heating elements for all of our kettles."
    )


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The bridge opened in 1984 after six years of work.", "The bridge opened in 1948."),
        ("The bridge opened in 1984 after six years of work.", "The bridge opened after eight years of work."),
        ("Alder bought Birch last spring.", "Birch bought Alder last spring."),
        ("Prices fell sharply in the north.", "Prices rose sharply in the north."),
        ("The regulator may approve the merger.", "The regulator approved the merger."),
        ("Alder may cut up to 200 jobs at its mill.", "Alder has cut 200 jobs at its mill."),
        ("In all, 18% of our members were in top-rated plans.", "Most of the members were in top-rated plans."),
        ("The mine has not reopened.", "The mine has reopened."),
    ],
)
def test_shared_words_are_not_support(checker, source, claim):
    assert checker.check(claim, [text(source)]).verdict != "supported"


def test_each_claim_of_a_selection_has_its_place_and_opinions_are_ignored(checker, report):
    selection = "• Net profit was $688m. We think that is great.\n• Larkspur sponsors a cycling team"
    result = checker.check(selection, [report])
    assert [(selection[claim.start : claim.end], claim.verdict) for claim in result.claims] == [
        ("Net profit was $688m.", "supported"),
        ("We think that is great.", "unchecked"),
        ("Larkspur sponsors a cycling team", "not_found"),
    ]
    assert result.verdict == "partly_supported"


def test_not_found_names_what_could_not_be_read_and_offers_the_nearest(checker, report):
    locked = Unreadable(name="locked.pdf", reason="locked.pdf needs a password.")
    result = checker.check("Larkspur has a factory in Kenya", [report], unreadable=[locked])
    assert result.verdict == "not_found"
    assert "locked.pdf" in result.reason
    assert "factory in Portugal" in result.claims[0].nearest[0].quote


def test_with_nothing_readable_it_is_unchecked(checker):
    locked = Unreadable(name="locked.pdf", reason="locked.pdf needs a password.")
    result = checker.check("Sales were $5m", [], unreadable=[locked])
    assert (result.verdict, result.reason) == ("unchecked", "No source could be read. locked.pdf needs a password.")


def test_a_language_that_the_models_cannot_read_is_no_reason_to_say_not_found(checker):
    german = text(
        "Das Unternehmen hat im vergangenen Jahr zwei neue Werke eröffnet und beschäftigt nun deutlich mehr Menschen. "
        "Der Vorstand rechnet damit, dass die Nachfrage auch im kommenden Jahr weiter steigen wird. "
        "Die Aktionäre sollen an diesem Erfolg mit einer höheren Ausschüttung beteiligt werden."
    )
    result = checker.check("The firm sponsors a cycling team", [german])
    assert result.verdict == "unchecked"
    assert "language (de)" in result.reason


def test_quotes_the_page_of_a_real_report(checker):
    path = Path(__file__).parents[4] / "shared/eval/sets/reports/sources/ULTABEAUTY_2023Q4_EARNINGS.pdf"
    if not path.exists():
        pytest.skip("the evaluation sets are not beside this checkout")
    result = checker.check(
        "Ulta's loyalty scheme has passed the 40m-member mark", [read_source(path.read_bytes(), path.name)]
    )
    assert (result.verdict, result.evidence[0].page) == ("supported", 1)
    assert "40 million" in result.evidence[0].quote
