"""A file's data is its own."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from server.store import schema
from tests.server.keeping.office import ALIAS, INTERVIEW, WRONG, Office, Tab, all_text_of, file_of

RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"


@pytest.fixture
def old(office):
    return office.open("Acme.pptx").upload("acme-interview.txt", INTERVIEW).cite()


def test_new_work_starts_from_the_sources_and_then_neither_file_changes_the_other(office, old):
    new = office.open("Birch.pptx", old.download())
    assert "This file is a copy of “Acme.pptx”" in new.text
    assert "Same work, or new work?" in new.click("erase", {"sure": "yes"}).text
    new.press("New, with sources").upload("birch-interview.txt", "Birch sells timber.")
    assert ("acme-interview" in new.text, "birch" in old.click("sources").text) == (True, False)
    assert "1 citation\n✓" in new.click("citations").text
    new.click("sources").press("Remove", 1).press("Delete all data…").press("Delete for good")
    assert "acme-interview" in old.click("sources").text
    assert "1 citation\n✓" in old.click("citations").text


@pytest.mark.parametrize("answer", ["Same work", "New, with sources", "New, no sources"])
def test_the_question_is_asked_once_for_a_file_and_its_downloads(office, old, answer):
    saved_as = old.download()
    new = office.open("Birch.pptx", saved_as).press(answer).upload("birch.txt", "Birch sells timber.")
    for name, data in {"Birch.pptx": saved_as, "Birch (cited) (1).pptx": new.download()}.items():
        listed = office.open(name, data).click("sources").text
        assert ("birch.txt" in listed, "acme" in listed) == (True, answer != "New, no sources")
    assert ("birch.txt" in office.open("Acme (cited).pptx", saved_as).click("sources").text) == (answer == "Same work")


def test_new_work_without_the_sources_still_hides_the_last_clients(office, old):
    new = office.open("Birch.pptx", old.mark().download()).press("New, no sources")
    old.click("erase", {"sure": "yes"})
    copy = new.clients_copy()
    assert (ALIAS in copy, "acme" in copy, "surprised" in copy) == (True, False, False)
    assert "northern route" not in office.everything()


def test_two_copies_of_a_file_with_no_work_yet_are_separate_without_a_question(office):
    data = file_of("docx")
    one, other = office.open("One.docx", data), office.open("Other.docx", data)
    one.upload("notes.txt", INTERVIEW)
    assert "No sources yet" in other.click("sources").text


def test_an_original_opened_again_offers_its_edited_copy_and_harms_nothing(office):
    data = file_of("docx")
    edited = office.open("Memo.docx", data).upload("results.txt", INTERVIEW)
    edited.highlight(WRONG).click("check").press("Fix…").press("Replace and cite")
    assert office.open("Memo.docx", data).press("Open the edited copy").id == edited.id
    again = office.open("Memo.docx", data).press("Start again from it")
    assert "€6m" in all_text_of(again.download())
    again.click("citations").press("Forget").click("sources").press("Remove")
    assert "1 citation\n✓" in edited.click("citations").text


def test_a_card_says_fixed_only_of_the_file_that_is_open(office):
    later = office.open("Memo.docx").upload("results.txt", INTERVIEW)
    earlier = office.open("Memo (cited).docx", later.download())
    later.highlight(WRONG).click("check").press("Fix…").press("Replace and cite")
    assert "Fixed and cited" not in earlier.click("home").press("Last result").text
    assert "Fixed and cited" in later.click("home").press("Last result").text
    assert "Fixed and cited" in earlier.press("Fix…").press("Replace and cite").text


def test_reopening_stores_the_file_no_more(office):
    data = file_of("pptx")
    first = {office.open("Deck.pptx", data).id for _ in range(3)}
    office.open("Deck.pptx", data).upload("results.txt", INTERVIEW).cite()
    later = {office.open("Deck.pptx", data).id for _ in range(3)}
    assert (len(first), len(later), len(office.store.database.rows(schema.working_copies.select()))) == (1, 1, 2)


def test_the_web_process_never_parses_the_file(office, monkeypatch):
    data = file_of("pptx")
    monkeypatch.setattr("addon.hosts.office.opening._kind", None)
    tab = office.open("Deck.pptx", data).upload("results.txt", INTERVIEW).cite()
    assert "Source:" in tab.clients_copy()


def test_copies_that_shared_an_id_in_the_first_release_each_keep_everything(tmp_path, models, checker):
    (tmp_path / "tieout.sqlite").write_bytes(gzip.decompress((RELEASED / "tieout.sqlite.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "tieout.sqlite")) as connection, connection:
        connection.execute(
            "INSERT INTO working_copies (id, name, data, saved_at, document) "
            "SELECT 'birch', 'Birch.pptx', data, saved_at - 1, document FROM working_copies WHERE name = 'cited.pptx'"
        )
    office = Office(tmp_path, models, checker)
    office.open("cited.pptx", (RELEASED / "cited.pptx").read_bytes()).click("erase", {"sure": "yes"})
    for birch in (Tab(office, "birch"), office.open("Birch.pptx", (RELEASED / "cited.pptx").read_bytes())):
        assert "3 citations\n✓" in birch.click("citations").text
        assert "Lateness is the worry" in birch.click("themes").text
        assert "Harbour results" in birch.click("score").press("Score").text
