"""The executive summary: for each section, its title as a bold lead and the figure that supports it."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from addon.core.editing.insertions import Bullets, CitedLine, NewSection
from addon.core.wording import in_quotes
from addon.features.exhibit import line_of
from addon.features.slides.credits import ANALYSIS, Credits
from addon.features.slides.storyline import Slide, Storyline, findings_of, unstopped
from addon.features.slides.titles import in_brief
from toolbox.figures.amounts import find_amounts
from toolbox.figures.periods import blank
from toolbox.ties.hand import Tie

_MOST = 9
"""Sections, if they are to stay on one page."""
_SUPPORTS = {1: 4, 2: 3, 3: 2, 4: 2}
"""By the number of sections, the lines under each lead. With more, one follows the lead in its own paragraph."""
_LONGEST_SUPPORT, _MOST_READINGS = 28, 6


def summary_of(storyline: Storyline, credits: Credits) -> NewSection:
    findings = findings_of(storyline.slides)
    chosen, unplaced = _chosen(findings), storyline.unplaced
    lines: list[CitedLine] = []
    for slide in chosen:
        lead = line_of(slide.said, credits.sources).model_copy(update={"lead": len(slide.title)})
        supports = (each for each in _supports(slide, credits) if len(each.text.split()) <= _LONGEST_SUPPORT)
        if room := _SUPPORTS.get(len(chosen)):
            lines += (lead, *(each.model_copy(update={"level": 1}) for each in islice(supports, room)))
        else:
            lines.append(_followed(lead, next(supports, None)))
    is_all = len(chosen) == len(findings)
    is_cited = any(line.references for line in lines)
    return NewSection(
        title=storyline.summary,
        title_ties=_ties_in(storyline.summary, findings),
        body=Bullets(lines=tuple(lines)),
        note="" if is_all else f"These are {len(chosen)} of the {len(findings)} findings that follow.",
        remarks=tuple(credits.verbatim("Notes that fit no theme", unplaced, ())),
        credit=ANALYSIS if is_cited else credits.of_all_notes(),
    )


def _chosen(slides: Sequence[Slide]) -> list[Slide]:
    """Among many, themes and other findings take turns, and a chart of the notes' figures comes after both."""
    themes = [slide for slide in slides if slide.kind == "theme"]
    noted = [slide for slide in slides if slide.series and slide.series.kind != "table" and not slide.exhibit]
    others = [slide for slide in slides if slide not in (*themes, *noted)]
    first = [*filter(None, chain.from_iterable(zip_longest(themes, others))), *noted][:_MOST]
    return [slide for slide in slides if any(slide is each for each in first)]


def _supports(slide: Slide, credits: Credits) -> Iterator[CitedLine]:
    """The best first: a point with a figure, or the count of a theme whose title has none."""
    if slide.exhibit:
        yield from (_unlabelled(line_of(each, credits.sources)) for each in slide.exhibit.takeaways_under(slide.said))
    elif slide.series:
        untold = [
            each for each in slide.series.readings if not (each.text in slide.title and each.label in slide.title)
        ]
        if 0 < len(untold) <= _MOST_READINGS:
            rest = "The others" if slide.series.kind == "table" else "In between"
            opening = rest if len(untold) < len(slide.series.readings) else slide.series.measure
            text = ", ".join(f"{each.text} ({each.label})" for each in untold)
            yield CitedLine(
                text=f"{opening}: {text}", references=credits.cited(n for each in untold for n in each.items)
            )
    if slide.reach and not _has_digits(slide.title):
        yield CitedLine(text=f"Raised {'in' if 'note' in slide.reach else 'by'} {slide.reach}")
    side = [each for each in slide.bullets if each.items and each.text not in slide.title]
    # A point from the other side would not support the lead.
    for bullet in sorted(side, key=lambda each: (each.heading != side[0].heading, not _has_digits(each.text))):
        item = bullet.items[0]
        who = f" ({credits.speaker(item)})" if credits.has_speaker(item) else ""
        words = in_quotes(bullet.text) if bullet.is_verbatim else bullet.text
        yield CitedLine(text=words + who, references=credits.documents([item]))


def _unlabelled(takeaway: CitedLine) -> CitedLine:
    """Without the "Fastest:" that leads it beside a chart."""
    label, rest = takeaway.text[: takeaway.lead].strip(), takeaway.text[takeaway.lead :].strip()
    is_a_label = label.endswith(":") and rest and not _has_amounts(label)
    return takeaway.model_copy(update={"text": unstopped(rest) if is_a_label else takeaway.text, "lead": 0})


def _followed(lead: CitedLine, support: CitedLine | None) -> CitedLine:
    if support is None:
        return lead
    stop = "" if lead.text.endswith((".", "?", "!")) else "."
    # Ties are matched to amounts by their order, so one amount without a tie would shift the rest.
    are_tied = all(each.ties or not _has_amounts(each.text) for each in (lead, support))
    return CitedLine(
        text=f"{lead.text}{stop} {support.text}",
        lead=len(lead.text + stop),
        references=tuple(dict.fromkeys((*lead.references, *support.references))),
        ties=(*lead.ties, *support.ties) if are_tied else (),
    )


def _ties_in(title: str, slides: Sequence[Slide]) -> tuple[Tie, ...]:
    """Those of the findings that the summary's title repeats, whole or in brief, if it has no other figure."""
    found, rest = {}, title.lower()
    for slide in slides:
        words = next((each for each in (slide.title, in_brief(slide.title)) if each.lower() in rest), "")
        if words and slide.said.ties:
            left_off = len(find_amounts(blank(slide.title.removeprefix(words))))
            found[title.lower().index(words.lower())] = slide.said.ties[: len(slide.said.ties) - left_off]
            rest = rest.replace(words.lower(), "")
    return () if _has_amounts(rest) else tuple(tie for _, ties in sorted(found.items()) for tie in ties)


def _has_amounts(text: str) -> bool:
    return bool(find_amounts(blank(text)))


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
