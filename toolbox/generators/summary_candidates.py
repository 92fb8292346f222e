"""The sentences that could be a source's key points, weighed by their words alone. That is quick at any length."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from toolbox.checking.index import Index
from toolbox.figures import vocabulary
from toolbox.figures.amounts import find_amounts
from toolbox.figures.periods import find_periods, without_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import Terms
from toolbox.sources.source import Passage

_DATA = tomllib.loads(files(__package__).joinpath("summary_wording.toml").read_text(encoding="utf-8"))


def _listed(name: str) -> re.Pattern[str]:
    phrases = "|".join(re.escape(phrase.strip()) for phrase in _DATA[name].split(","))
    return re.compile(rf"[\"“]?\b(?:{phrases})\b(?!-)", re.IGNORECASE)


_LEANS_BACK, _POINTS_AWAY = _listed("leans_back"), _listed("points_away")
_BOILERPLATE, _BOILERPLATE_HEADING = _listed("boilerplate"), _listed("boilerplate_headings")
_SUMMARY_HEADING = _listed("summary_headings")
_HEADLINE_MEASURES = frozenset(f"@{name}" for name in _DATA["headline_measures"])
_MOVEMENT = vocabulary.UP | vocabulary.DOWN
_FOOTNOTE = re.compile(r"\(\w\w?\)|[*†‡]")
_FULL_STOP = re.compile(r"[.!。！][\"'”’)\]]*$")
_COMPARISON = re.compile(r"\b(?:compared|from|than|versus|vs)\b.*")
_FEWEST_WORDS, _MOST_WORDS = 3, 90
_EASY_WORDS = 40


@dataclass(frozen=True)
class Candidate:
    number: int
    """Its place among the source's passages."""
    passage: Passage
    scope: tuple[str, ...]
    """The headings without which it would mislead."""
    measure: str
    """The line item that it opens with, if any."""
    amounts: frozenset[object]
    weight: float


def candidates_of(index: Index) -> list[Candidate]:
    """The weightiest first."""
    passages = index.source.passages
    numbers = [number for number, passage in enumerate(passages) if _is_statement(passage)]
    centralities = _centralities([frozenset(index.passage_terms[number]) for number in numbers])
    title = vocabulary.telling(index.company.terms(index.source.title))
    found = []
    for rank, (number, centrality) in enumerate(zip(numbers, centralities, strict=True)):
        passage, terms = passages[number], index.passage_terms[number]
        amounts = frozenset((a.quantity.unit, a.quantity.value) for a in find_amounts(without_periods(passage.text)))
        measure = next((term for term in terms[:6] if term[0] == "@"), "")
        segment = _segment_heading(passage, index)
        is_measured = any(unit is not Unit.NUMBER for unit, _ in amounts)
        weight = (
            centrality
            + (0.5 if is_measured else 0.25 if amounts else 0)
            + (_as_a_result(passage, measure, bool(segment)) if is_measured and index.is_report else 0)
            + (0 if index.is_report else len(title.intersection(terms)) / max(len(title), 4))
            + 0.5 / (1 + rank)
            + 0.4 * (1 - rank / len(numbers))
            + 0.4 * any(map(_SUMMARY_HEADING.search, passage.headings[-2:]))
            - _awkwardness(passage)
            - 1.5 * _is_of_an_earlier_year(passage, index)
        )
        scope = tuple(dict.fromkeys(filter(None, (segment, _period_heading(passage, index)))))
        found.append(Candidate(number, passage, scope, measure, amounts, weight))
    return sorted(found, key=lambda candidate: -candidate.weight)


def _is_statement(passage: Passage) -> bool:
    text = passage.text
    return (
        passage.role != "heading"
        and _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS
        and not text.rstrip("\"'”’").endswith(("?", ":"))
        and not _BOILERPLATE.search(text)
        and not any(map(_BOILERPLATE_HEADING.search, passage.headings))
    )


def _centralities(sentences: Sequence[Terms]) -> list[float]:
    """How much of the whole text's vocabulary each has, from 0 to 1: its TF-IDF cosine with their sum."""
    frequency = Counter(term for terms in sentences for term in terms)
    rarity = {term: math.log(1 + len(sentences) / count) for term, count in frequency.items()}
    shared = [
        sum((frequency[term] - 1) * rarity[term] ** 2 for term in terms)
        / math.hypot(1, *map(rarity.__getitem__, terms))
        for terms in sentences
    ]
    most = max(shared, default=0) or 1
    return [each / most for each in shared]


def _as_a_result(passage: Passage, measure: str, is_of_a_segment: bool) -> float:
    """In a company's report, what counts most is how the whole company's main measures moved."""
    has_moved = not _MOVEMENT.isdisjoint(vocabulary.tokens(passage.text))
    return 0.7 * (measure in _HEADLINE_MEASURES) + 0.3 * has_moved - 0.5 * is_of_a_segment


def _awkwardness(passage: Passage) -> float:
    """How badly it would read as a bullet. It only lowers a sentence, since a short text may have no better."""
    text, length = passage.text, len(passage.text.split())
    is_fragment = text[0].islower() and text.split()[0].islower()
    is_part_of_a_quotation = text.count('"') % 2 == 1 or text.count("“") != text.count("”")
    return (
        1.5 * bool(_LEANS_BACK.match(text) or is_fragment or _FOOTNOTE.match(text))
        + 0.7 * bool(_POINTS_AWAY.search(text))
        + 0.6 * is_part_of_a_quotation
        + 0.7 * (passage.role == "prose" and not _FULL_STOP.search(text))
        + 0.7 * text.isupper()
        + 0.15 * max(8 - length, 0)
        + 0.025 * max(length - _EASY_WORDS, 0)
    )


def _is_of_an_earlier_year(passage: Passage, index: Index) -> bool:
    """A report tells last year's story again, in the same words as this year's."""
    calendar = index.calendar
    if not index.is_report or calendar.latest is None:
        return False
    # In "rose 5% from 2022" the year is only the base, and the heading above has to say which year rose.
    for text in (_COMPARISON.sub("", passage.text), *reversed(passage.headings)):
        times = [calendar.place(mention.period) for mention in find_periods(text) if mention.period.year]
        if ends := [time.end for time in times if time]:
            return max(ends) <= calendar.latest - 11
    return False


def _segment_heading(passage: Passage, index: Index) -> str:
    return next((heading for heading in reversed(passage.headings) if index.segments.under([heading])), "")


def _period_heading(passage: Passage, index: Index) -> str:
    """A results release gives the quarter and the year in the same words, and only a heading tells them apart."""
    if not any(map(str.isdigit, passage.text)):
        return ""
    dated = (heading for heading in reversed(passage.headings) if find_periods(heading))
    return next((heading for heading in dated if len(without_periods(heading).split()) <= 4), "")
