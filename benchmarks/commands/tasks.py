"""One deck, and 15 things that a consultant might want done to it. Each is judged by the file that results."""

import io
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

import pptx
from pptx.util import Inches


@dataclass
class Slide:
    title: str
    bullets: list[str] = field(default_factory=list)
    notes: str = ""
    table: list[list[str]] = field(default_factory=list)


Deck = list[Slide]

DECK = [
    Slide("Project Harbour: growth options for Nordvik", ["Steering committee, March 2025"]),
    Slide(
        "Executive summary",
        [
            "The Nordic parcel market is growing 6% a year",
            "Nordvik has lost share to two low-cost entrants",
            "Lockers and a simpler tariff can add €40m of profit",
        ],
        "Keep this to two minutes.",
    ),
    Slide(
        "The parcel market will reach €5.2bn by 2028",
        [
            "Online retail drives four fifths of the growth",
            "Business volumes are flat",
            "Cross-border parcels grow fastest",
        ],
    ),
    Slide(
        "Two low-cost rivals are taking share",
        notes="Shares are by volume.",
        table=[
            ["Carrier", "Share 2022", "Share 2024"],
            ["Nordvik", "41%", "36%"],
            ["Swiftbox", "9%", "14%"],
            ["Parcelo", "5%", "9%"],
        ],
    ),
    Slide(
        "Pricing", ["List prices fell 4% in 2024", "Discounts now average 18%", "Fuel surcharges no longer cover costs"]
    ),
    Slide(
        "Customers value reliability over speed",
        [
            "Seven in ten shoppers prefer a fixed delivery day",
            "Missed deliveries cause most complaints",
            "Few will pay extra for same-day delivery",
        ],
        "Survey of 1,200 shoppers.",
    ),
    Slide(
        "Lockers cut the cost of the last mile",
        [
            "A locker drop costs a third of a home delivery",
            "Nordvik needs 900 more sites",
            "Payback takes under three years",
        ],
    ),
    Slide(
        "Risks",
        ["Swiftbox may start a price war", "Permits for new sites could be slow", "Unions may resist route changes"],
    ),
    Slide("Next steps", ["Agree the locker budget", "Pilot the new tariff in Oslo", "Report back in June"]),
    Slide("Appendix: interview list", ["Twelve retailers", "Four former executives"]),
]


def _rename_client(deck: Deck) -> None:
    for slide in deck:
        slide.title = slide.title.replace("Nordvik", "Fjordline")
        for texts in (slide.bullets, *slide.table):
            texts[:] = [text.replace("Nordvik", "Fjordline") for text in texts]


def _clear_notes(deck: Deck) -> None:
    for slide in deck:
        slide.notes = ""


# What each task does to the deck. None is for one that Tieout cannot do, and must decline.
TASKS: dict[str, Callable[[Deck], object] | None] = {
    "delete_by_number": lambda deck: deck.pop(7),
    "delete_by_topic": lambda deck: deck.pop(3),
    "move_to_front": lambda deck: deck.insert(0, deck.pop(8)),
    "move_after": lambda deck: deck.insert(6, deck.pop(4)),
    "duplicate": lambda deck: deck.insert(2, deck[1]),
    "add_slide": lambda deck: deck.insert(8, Slide("Timeline")),
    "retitle": lambda deck: setattr(deck[4], "title", "Prices are falling"),
    "add_bullet": lambda deck: deck[8].bullets.append("Hire a programme lead"),
    "remove_bullet": lambda deck: deck[7].bullets.pop(1),
    "replace_bullet": lambda deck: setattr(deck[8], "bullets", [*deck[8].bullets[:2], "Report back in September"]),
    "replace_text": _rename_client,
    "clear_notes": _clear_notes,
    "impossible_send": None,
    "impossible_media": None,
    "impossible_missing": None,
}


def build(deck: Deck) -> bytes:
    file = pptx.Presentation()
    for number, content in enumerate(deck):
        slide = file.slides.add_slide(file.slide_layouts[5 if content.table else min(number, 1)])
        slide.shapes.title.text = content.title
        if content.bullets:
            slide.placeholders[1].text = "\n".join(content.bullets)
        if content.table:
            size = len(content.table), len(content.table[0])
            table = slide.shapes.add_table(*size, Inches(1), Inches(2), Inches(8), Inches(3)).table
            for cell, text in zip(table.iter_cells(), (text for row in content.table for text in row), strict=True):
                cell.text = text
        if content.notes:
            slide.notes_slide.notes_text_frame.text = content.notes
    stream = io.BytesIO()
    file.save(stream)
    return stream.getvalue()


def read(data: bytes) -> Deck:
    """With python-pptx alone, so that Tieout's own reader is not the judge of Tieout's edits."""
    deck = []
    for slide in pptx.Presentation(io.BytesIO(data)).slides:
        title = slide.shapes.title
        frames = [shape.text_frame for shape in slide.shapes if shape.has_text_frame and shape != title]
        rows = [row for shape in slide.shapes if shape.has_table for row in shape.table.rows]
        deck.append(
            Slide(
                title.text if title else "",
                [paragraph.text for frame in frames for paragraph in frame.paragraphs if paragraph.text],
                slide.notes_slide.notes_text_frame.text.strip() if slide.has_notes_slide else "",
                [[cell.text for cell in row.cells] for row in rows],
            )
        )
    return deck


def is_done(task: str, result: Deck) -> bool:
    """Whether the deck is as the task wants it, and nothing else differs. A phrasing may type new text in any case."""
    change, wanted = TASKS[task], deepcopy(DECK)
    if change:
        change(wanted)
    return repr(result).casefold() == repr(wanted).casefold()
