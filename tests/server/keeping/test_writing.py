"""Dismissing, citing all, fixing twice, and what a source is called."""

import pytest

from tests.addon.hosts.harness import Section
from tests.addon.hosts.office_harness import PptxHarness
from tests.server.keeping.office import CLAIM, INTERVIEW, WRONG, file_of

REPORT = "# The Harbour Ferries Company annual report\n\n"


def texts(tab, kind):
    return [each["text"] for each in tab.blocks if each["kind"] == kind]


@pytest.mark.parametrize("headings", [("Summary", "Results"), ("Results", "Results")])
def test_dismiss_settles_one_finding_and_not_the_same_words_elsewhere(office, headings):
    tab = office.open("Deck.pptx", file_of("pptx", *(Section(each, [WRONG]) for each in headings)))
    tab.upload("results.txt", INTERVIEW).click("audit").press("Details", 1).press("Dismiss", reason="Before interest")
    assert ("1 wrong" in tab.click("audit").text, "Slide 1" in tab.text, "Slide 2" in tab.text) == (True, True, False)


def test_a_dismissal_follows_its_words_under_a_new_title(office):
    tab = office.open("Deck.pptx").upload("results.txt", INTERVIEW)
    tab.click("audit").press("Details").press("Dismiss", reason="Before interest")
    assert "Details" not in tab.command("retitle slide 1 to Earnings").click("audit").labels


@pytest.mark.parametrize("headings", [("Summary", "Results", "Outlook"), ("Results",) * 3])
@pytest.mark.parametrize("first_by_hand", [False, True])
def test_cite_all_cites_a_claim_on_each_slide_that_makes_it(office, headings, first_by_hand):
    tab = office.open("Deck.pptx", file_of("pptx", *(Section(each, [CLAIM]) for each in headings)))
    tab.upload("results.txt", INTERVIEW)
    if first_by_hand:
        tab.cite()
    tab.click("audit").click("audit_preview_citations").press(f"Cite all {3 - first_by_hand}")
    assert texts(tab, "source_line") == ["Source: Results"] * 3
    assert "There is nothing to cite" in tab.click("audit").click("audit_preview_citations").text


def test_cite_all_reaches_a_slide_that_repeats_a_claim_after_it_was_cited(office):
    deck, data = PptxHarness(), file_of("pptx", Section("Results", [CLAIM]), Section("Summary", ["Thank you"]))
    deck.data = office.open("Deck.pptx", data).upload("results.txt", INTERVIEW).cite().download()
    deck.copy_paragraph(CLAIM)
    tab = office.open("Deck (cited).pptx", deck.data).click("audit").click("audit_preview_citations")
    assert texts(tab.press("Cite all 1"), "source_line") == ["Source: Results"] * 2
    assert "2 citations\n✓" in tab.click("citations").text


@pytest.mark.parametrize("kind", ["docx", "pptx"])
def test_two_fixes_in_a_sentence_share_one_citation(office, kind):
    claim = "Revenue was €75m and operating profit was €6m in 2024."
    tab = office.open(f"Findings.{kind}", file_of(kind, Section("Results", [claim]))).upload("results.txt", INTERVIEW)
    tab.highlight(claim).click("check").press("Fix…").press("Replace and cite")
    assert "Fixed and cited\nRevenue was €70m and operating profit was €9m in 2024." in tab.text
    assert "1 citation\n✓" in tab.click("citations").text
    if kind == "docx":
        assert len(texts(tab, "footnote")) == 1
    else:
        assert (texts(tab, "source_line"), len(texts(tab, "notes"))) == (["Source: Results"], 3)


@pytest.mark.parametrize("kind", ["docx", "pptx"])
def test_a_footnote_has_the_title_and_a_source_line_and_a_table_the_short_name(office, kind):
    tab = office.open(f"Findings.{kind}").upload("report.md", REPORT + INTERVIEW).cite()
    tab.options().press("Rename", name="Harbour annual report 2024", short_name="Harbour")
    tab.click("citations").press("Preview rebuild").press("Rebuild")
    if kind == "docx":
        assert [each.strip() for each in texts(tab, "footnote")] == ["Harbour annual report 2024."]
    else:
        assert texts(tab, "source_line") == ["Source: Harbour"]
        assert texts(tab, "notes")[1].startswith("Harbour annual report 2024: “")
    assert "1 citation\n✓" in tab.click("citations").text
    tab.click("grid_ask", {"scope": "sources"}, questions="What was revenue?").press("Insert table…").press("Insert")
    assert "Harbour" in texts(tab, "cell")
    assert "Harbour" not in tab.mark().clients_copy()


@pytest.mark.parametrize(("answer", "count"), [("Yes, replace it", "1 source\n"), ("No, keep both", "2 sources")])
def test_a_second_file_with_the_same_title_is_offered_as_a_new_version(office, answer, count):
    tab = office.open("Memo.docx").upload("draft.md", REPORT + INTERVIEW).cite().mark()
    tab.upload("final.md", REPORT + "Revenue was €75m in 2024.")
    assert "draft.md has the same title" in tab.page
    assert (count in tab.press(answer).text, "same title" in tab.text) == (True, False)
    assert tab.text.count("confidential") == 1
    assert ("1 stale" in tab.click("citations").text) == (answer == "Yes, replace it")
    assert "2 sources" in tab.click("home").press("Undo").text
    assert "Is this its new version?" in tab.text
