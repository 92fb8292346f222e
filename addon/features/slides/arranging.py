"""The order of a storyline's slides, and the titles of its cover and summary, which follow from it."""

from collections.abc import Sequence

from addon.features.slides.storyline import Slide, Storyline, findings_of
from addon.features.slides.titles import in_brief, joined
from toolbox.errors import TieoutError
from toolbox.generators.exhibits.naming import lowered

_LONGEST_TOPIC, _LONGEST_MESSAGE = 4, 24
"""In words."""
_MOST_TOPICS = 3


def arranged(drafted: Storyline, order: Sequence[int]) -> Storyline:
    """`order` counts the slides from 1. Those that it leaves out are dropped, and their notes with them."""
    count = len(drafted.slides)
    if not order or len(set(order)) < len(order) or not all(1 <= number <= count for number in order):
        raise TieoutError(
            "bad_request", f"The order is not valid. Give some of the numbers from 1 to {count}, each once at most."
        )
    if list(order) == list(range(1, count + 1)):
        return drafted
    slides = tuple(drafted.slides[number - 1] for number in order)
    dropped = [slide for slide in drafted.slides if slide.kind == "theme" and slide not in slides]
    gist = "" if any(slide.topic and slide.topic in drafted.gist for slide in dropped) else drafted.gist
    return headed(drafted.model_copy(update={"slides": slides, "gist": gist}))


def headed(storyline: Storyline) -> Storyline:
    summary = f"Executive summary: {_message(storyline.slides, storyline.gist)}"
    return storyline.model_copy(update={"cover": _cover(storyline.slides), "summary": summary})


def _message(slides: Sequence[Slide], gist: str) -> str:
    """What the deck opens with, an exhibit's finding or what the themes say, and the next that there is room for."""
    findings = findings_of(slides)
    charted = (slide for slide in findings if slide.series and slide.series.kind != "table")
    said = [slide.title for slide in findings if slide.exhibit]
    said.insert(len(said) * bool(findings[0].exhibit), gist)
    first, *others = [each for each in dict.fromkeys(said) if each] or [next(charted, findings[0]).title]
    pairs = (f"{in_brief(first)}, and {lowered(in_brief(each))}" for each in others)
    return next((each for each in pairs if len(each.split()) <= _LONGEST_MESSAGE), first)


def _cover(slides: Sequence[Slide]) -> str:
    topics = (_in_a_sentence(slide) for slide in slides if slide.kind in ("finding", "theme"))
    plain = [each for each in dict.fromkeys(topics) if 0 < len(each.split()) <= _LONGEST_TOPIC and " and " not in each]
    return f"Findings on {joined(plain[:_MOST_TOPICS])}" if plain else "Summary of findings"


def _in_a_sentence(slide: Slide) -> str:
    """A measure opens with a capital, and a theme's topic has one only if it is a name."""
    return slide.topic.lower() if slide.kind == "finding" and slide.topic[1:].islower() else slide.topic
