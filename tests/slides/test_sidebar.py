"""Build slides as a consultant clicks through it, against the running service."""

import pytest

from addon.hosts.google_slides.reading import read_deck, words_in
from server.settings import Settings
from server.store import Store
from tests.google.test_slides_inserting import themed
from tests.support import cards, interviews
from tests.support.sidebar import ANA, Sidebar

DRAFTING = "Drafting the storyline…"
NOTES = [*interviews.LINES[:30:2], "CFO, Norvik: Churn was 4% in 2021, 6% in 2022 and 9% in 2023"]


class DeckSidebar(Sidebar):
    def post(self, *arguments, **fields):
        return super().post(*arguments, host="slides", **fields)


def titles(file):
    slides = read_deck(file.data).slides
    return [words_in(item) for slide in slides for item in slide.elements if item.placeholder == "TITLE"]


@pytest.fixture
def store(service):
    return Store(Settings(home=service.home))


def test_from_a_document_two_clicks_make_one_deck_with_its_sources(service, stand_in, store):
    sidebar = Sidebar.on(service, stand_in, *NOTES).paste("Contract", "Norvik delivers within five days.")
    assert "Nothing is selected" in sidebar.click("slides").press("Draft the storyline").text
    assert "no themes yet" in sidebar.click("slides", {"from": "themes"}).text
    sidebar.highlight(*range(len(NOTES))).press("Draft the storyline").refresh_while(DRAFTING)
    assert "Churn rose from 4% in 2021 to 9% in 2023" in str(sidebar.card)

    build = cards.press(sidebar.card, "Build the deck")
    links = set()
    for _ in range(2):
        sidebar.click(*build, title0="Norvik must fix delivery first.")
        while "Continue" in cards.labels(sidebar.card):
            sidebar.press("Continue")
        links.add(cards.link_of(sidebar.card, "Open the deck"))
    [deck] = map(stand_in.file_at, links)
    first, *_, last = titles(deck)
    assert (first, last[:10]) == ("Norvik must fix delivery first", "References")
    spoken = "\n".join(deck.notes(number) for number in range(1, len(titles(deck)) + 1))
    assert all(note in spoken for note in NOTES)
    assert "Contract" in DeckSidebar(service, stand_in, deck).click("sources").text
    assert sidebar.file.paragraphs() == NOTES

    assert "Norvik must fix delivery first" in str(sidebar.press("Build another").card)
    assert cards.link_of(sidebar.press("Build the deck").card, "Open the deck") not in links


def test_in_a_deck_the_slides_are_previewed_and_then_inserted(service, stand_in, store):
    sidebar = DeckSidebar(service, stand_in, stand_in.add(themed("Cover"), editors=[ANA])).click("home")
    sidebar.paste("Interviews", "\n\n".join(NOTES))
    [notes] = store.sources.of(f"google:{sidebar.file.id}")
    sidebar.click("slides").press("Draft the storyline", notes=notes.id).refresh_while(DRAFTING)
    before = len(read_deck(sidebar.file.data).slides)
    assert "1 chart" in sidebar.press("Preview the slides…", title1="Delivery is the problem").text
    assert len(read_deck(sidebar.file.data).slides) == before
    assert "Inserted" in sidebar.press("Insert").text
    assert "Delivery is the problem" in titles(sidebar.file)
