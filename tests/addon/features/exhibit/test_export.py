"""What the slide adds to an exhibit: its shading and its Source line."""

import io

import pptx
import pytest

from addon.core.entries import SourceEntry
from addon.features.exhibit import section_of
from addon.features.exhibit.action import deck_of
from tests.toolbox.generators.exhibits.books import ACCOUNTS, book
from tests.toolbox.generators.exhibits.test_naming import PEERS
from toolbox.generators.exhibits.making import ExhibitMaker
from toolbox.sources.titles import without_filing


@pytest.fixture
def make(checker, models):
    return lambda request, source: ExhibitMaker(checker, models).for_request(request, [source]).exhibits[0]


def test_the_clients_column_is_shaded_and_the_best_rival_is_bold(make):
    source = book(PEERS)
    entry = SourceEntry(id="", version=source.id, name=source.name, title=source.title)
    section = section_of(make("Peer table: revenue, EBIT margin", source), [entry])
    for row in section.body.rows:
        cells = dict(zip(section.body.header, row, strict=True))
        assert [name for name, cell in cells.items() if cell.tint] == ["Skarn (client)"]
        assert [name for name, cell in cells.items() if cell.is_marked] == ["Norvik"]
    assert section.note == "The best in a row is in bold."


def test_the_source_line_has_a_files_name_in_words_and_the_notes_have_it_whole(make):
    source = book(ACCOUNTS, name="Marlpit_accounts_v7_FINAL.xlsx")
    [slide] = pptx.Presentation(io.BytesIO(deck_of(make("Revenue, 2022 to 2024", source), [source], None, ""))).slides
    assert "Source: Marlpit accounts; team analysis" in "".join(slide.element.xpath(".//a:t/text()"))
    assert source.name in slide.notes_slide.notes_text_frame.text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("accounts-draft.xlsx", "Accounts draft"),
        ("outturn_2024-25 (2).csv", "Outturn 2024-25"),
        ("example.com/report.pdf", "example.com/report.pdf"),
    ],
)
def test_a_name_keeps_whatever_says_which_file_it_is(name, words):
    assert without_filing(name) == words
