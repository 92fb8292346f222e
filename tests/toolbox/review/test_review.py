"""The four tests, on the real models."""

import pytest
from pydantic import ValidationError

from toolbox import read_source
from toolbox.review.results import Limits
from toolbox.review.reviewing import assess, review
from toolbox.sources.source import Unreadable

FERRIES = ["Ferry crossings are often cancelled in winter", "Ferry fares have risen", "The oldest ferry needs a refit"]
REPORT = "Skarn Ferries carried 310,000 passengers in 2024. Skarn Ferries operates four ships. Its crews live locally."
GONE = Unreadable(name="gone.pdf", reason="gone.pdf is empty.")


@pytest.fixture(scope="module")
def report():
    return read_source(REPORT.encode(), "skarn.txt")


def pointed(findings, kind):
    return [finding.items for finding in findings if finding.kind == kind]


def outcome(result, kind):
    return next(test for test in result.tests if test.kind == kind)


def test_a_good_list_has_no_findings_and_says_that_grounding_did_not_run(models):
    result = assess(FERRIES, models, question="What is wrong with the ferry service?")
    assert result.findings == ()
    assert [test.state for test in result.tests] == ["passed", "passed", "passed", "not_run"]


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        (Limits(item_words=7, total_words=17, mean_words=6), []),
        (Limits(item_words=6), [(0,)]),
        (Limits(total_words=16), [(0, 1, 2)]),
        (Limits(mean_words=5), [(0, 2)]),
    ],
)
def test_each_size_limit_points_at_the_bullets_that_break_it(models, limits, expected):
    assert pointed(review(FERRIES, models, limits=limits), "size") == expected


def test_a_reworded_bullet_is_a_repeat_and_blank_items_keep_their_numbers(models):
    items = [FERRIES[0], " ", FERRIES[1], "In winter, the ferry frequently does not sail"]
    assert pointed(review(items, models), "repetition") == [(0, 3)]


def test_the_highest_limit_flags_only_copies(models):
    items = [FERRIES[1], "Ferry tickets have become more expensive", FERRIES[1].upper()]
    assert pointed(review(items, models, limits=Limits(repetition=1)), "repetition") == [(0, 2)]


@pytest.mark.parametrize(
    "items",
    [
        ("Bookings fell 5% in Spain", "Bookings fell 5% in Italy"),
        ("Bookings fell 5% in Spain", "Bookings fell 5%"),
        ("Bookings fell 5% in Q1", "Bookings fell 5% in Q2"),
        ("A cabin costs €480", "A cabin costs €840"),
        ("Crews support the new rota", "Crews do not support the new rota"),
    ],
)
def test_parallel_bullets_are_no_repeats(models, items):
    assert review(items, models) == []


@pytest.mark.parametrize("question", ["", "What is wrong with the ferry service?"])
def test_a_bullet_on_another_topic_is_flagged_unless_the_test_is_off(models, question):
    items = [*FERRIES, "Sourdough needs a long proof"]
    assert pointed(review(items, models, question=question), "relevance") == [(3,)]
    off = assess(items, models, question=question, limits=Limits(relevance=0))
    assert (off.findings, outcome(off, "relevance").state) == ((), "not_run")


def test_a_list_that_hangs_together_can_still_miss_its_question(models):
    findings = review(FERRIES, models, question="Which programming languages do our developers know?")
    assert pointed(findings, "relevance") == [(0, 1, 2)]


def test_two_bullets_are_too_few_to_have_a_topic(models):
    assert outcome(assess(FERRIES[:2], models), "relevance").state == "not_run"


def test_an_unbacked_bullet_comes_with_the_nearest_passage(models, checker, report):
    items = ["Skarn Ferries operates four ships", "Skarn Ferries carried 130,000 passengers in 2024"]
    [finding] = review(items, models, sources=[report], checker=checker)
    assert (finding.kind, finding.items) == ("grounding", (1,))
    assert "310,000" in finding.evidence[0].quote


def test_the_grounding_limit_also_flags_weak_support(models, checker, report):
    items = ["Skarn Ferries operates four ships"]
    [finding] = review(items, models, sources=[report], checker=checker, limits=Limits(grounding=1))
    assert finding.verdict == "supported" and "four ships" in finding.evidence[0].quote


def test_grounding_does_not_pass_what_it_could_not_look_at(models, checker, report):
    items = ["Skarn Ferries operates four ships", "We recommend a new timetable"]
    partly = outcome(assess(items, models, sources=[report, GONE], checker=checker), "grounding")
    assert partly.state == "partly_run"
    assert "Bullet 2: This is an opinion" in partly.reason and GONE.reason in partly.reason

    unread = assess(items, models, sources=[GONE], checker=checker)
    assert outcome(unread, "grounding").state == "not_run"
    assert pointed(unread.findings, "grounding") == [(0, 1)]


def test_an_empty_list_has_no_findings(models, checker, report):
    assert review([], models, question="Why?", sources=[report], checker=checker) == []


@pytest.mark.parametrize("limits", [{"item_words": 0}, {"relevance": 2}, {"grounding": "nan"}, {"words": 5}])
def test_a_limit_that_is_out_of_range_or_misspelt_is_refused(limits):
    with pytest.raises(ValidationError):
        Limits(**limits)


def test_a_cited_bullet_is_held_to_its_own_source_and_not_to_a_rival(models, checker):
    own, rival = (read_source(f"The company has {count} depots.".encode(), f"{count}.txt") for count in (4, 9))
    asked = {"sources": [own, rival], "checker": checker}
    assert pointed(assess(["The company has 4 depots"], models, **asked).findings, "grounding") == [(0,)]
    assert assess(["The company has 4 depots"], models, cited=[{own.id}], **asked).tests[-1].state == "passed"
