"""Finds an answer in a source's sentences: shortlist by words, rerank, then extractive question answering."""

import math
import re
from dataclasses import dataclass

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.periods import find_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.vocabulary import line_items
from toolbox.generators.analyst import stating, wording
from toolbox.generators.analyst.asking import Asked, Form, keys_of, tokens_of
from toolbox.generators.analyst.results import Answer, Item, State
from toolbox.models.protocols import Models

_SHORTLIST = 10
_READ = 3
_WORDS_READ = 130
"""Reading is most of the cost of a cell, so no further passage is read after this many words."""
_LONGEST_PASSAGE = 900
_RELEVANCE_GAP = 5.0
_IRRELEVANT = -7.0
_LABEL_WORDS = 6
_REFERS_BACK = re.compile(r"(?:It|They|This|These|That|Those|Such|The (?:\w+ )?(?:(?:in|de)crease|decline|change)s?)\b")


@dataclass(frozen=True)
class Finding:
    """A stretch of one passage that may answer the question."""

    passage: int
    start: int
    end: int
    window: tuple[int, ...]
    """The passages that were read with it."""
    relevance: float
    margin: float
    coverage: float
    """The share of the question's telling words that stand in or above the window."""

    @property
    def strength(self) -> float:
        return 0.5 * min(self.margin, 10) + 0.6 * self.relevance + 8 * (self.coverage - 0.75)


def answer_from_prose(asked: Asked, index: Index, models: Models) -> Answer | None:
    for finding in sorted(_findings(asked, index, models), key=lambda finding: -finding.strength):
        if _is_convincing(asked, finding) and (answer := _answer(asked, index, finding)):
            return answer
    return None


def shortlist(asked: Asked, index: Index, limit: int = _SHORTLIST) -> list[int]:
    """The passages that share most words with the question, or with the user's examples."""
    passages = index.source.passages
    if asked.field:
        said = {n: len(asked.field.said.findall(passage.text)) for n, passage in enumerate(passages)}
        near = index.passages_near(sorted(index.company.terms(asked.field.question)), limit // 2)
        found = [*(n for n in near if said[n]), *(n for n in said if said[n])]
    else:
        years = [str(asked.period.year)] if asked.period else []
        found = index.passages_near([*sorted(asked.terms), *years], limit, with_digits=False)
    like_examples = index.passages_near(sorted(index.company.terms(" ".join(asked.question.examples))), 2)
    found = list(dict.fromkeys([*found[:limit], *like_examples]))
    # The opening of a page says what it is about, often in other words than the question's.
    return found if asked.field else list(dict.fromkeys([*found, *range(min(3, len(passages)))]))[: limit + 2]


def _findings(asked: Asked, index: Index, models: Models) -> list[Finding]:
    passages = index.source.passages

    def text(window: tuple[int, ...]) -> str:
        return " ".join(passages[number].text for number in window)[:_LONGEST_PASSAGE]

    windows = list(dict.fromkeys(_window(index, number) for number in shortlist(asked, index)))
    relevance = dict(zip(windows, models.reranker.scores(asked.sentence, list(map(text, windows))), strict=True))
    least = max(max(relevance.values(), default=0) - _RELEVANCE_GAP, _IRRELEVANT)
    chosen: list[tuple[int, ...]] = []
    for window in sorted(windows, key=lambda window: -relevance[window])[:_READ]:
        if relevance[window] >= least and sum(len(text(other).split()) for other in chosen) < _WORDS_READ:
            chosen.append(window)

    findings = []
    for window, excerpt in zip(chosen, models.answerer.excerpts(asked.sentence, list(map(text, chosen))), strict=True):
        start, end = excerpt.start, excerpt.end
        for number in window:
            length = len(passages[number].text)
            if start < length:
                coverage = coverage_of(asked, index, window)
                findings.append(
                    Finding(number, start, min(end, length), window, relevance[window], excerpt.margin, coverage)
                )
                break
            start, end = max(0, start - length - 1), end - length - 1
    return findings


def _window(index: Index, number: int) -> tuple[int, ...]:
    """A passage, with the neighbour that it needs or that goes on from it."""
    passages = index.source.passages
    passage = passages[number]
    if number and _REFERS_BACK.match(passage.text) and passages[number - 1].paragraph == passage.paragraph:
        return number - 1, number
    if number + 1 < len(passages):
        after = passages[number + 1]
        is_label = len(passage.text.split()) <= _LABEL_WORDS and not passage.text.endswith(".")
        if is_label or (after.paragraph == passage.paragraph and _REFERS_BACK.match(after.text)):
            return number, number + 1
    return (number,)


def coverage_of(asked: Asked, index: Index, window: tuple[int, ...]) -> float:
    passages = index.source.passages
    if asked.field:
        return float(any(asked.field.said.search(passages[number].text) for number in window))
    around = [passages[number].text for number in range(max(0, window[0] - 1), window[-1] + 1)]
    keys = keys_of(tokens_of(" ".join((*passages[window[0]].headings[-2:], *around)), index.company))
    weights = {token: 1.0 if token.is_telling else 0.3 for token in asked.tokens}
    return (
        sum(weight for token, weight in weights.items() if token.is_in(keys)) / sum(weights.values()) if weights else 1
    )


def _is_convincing(asked: Asked, finding: Finding) -> bool:
    if asked.form in (Form.REASON, Form.EXPLANATION, Form.YES_OR_NO):
        return finding.strength > 0 and finding.coverage >= 0.5
    return finding.strength > 0 and finding.margin > -2


def _answer(asked: Asked, index: Index, finding: Finding) -> Answer | None:
    confidence = 0.9 / (1 + math.exp(-finding.strength / 3))
    text = index.source.passages[finding.passage].text
    fact = _fact_in(index, finding) if asked.may_be_figure else None
    if fact:
        item = figure_item(asked, index, fact, finding.end)
        return item and Answer(state=State.ANSWERED, kind="figure", items=(item,), confidence=confidence)
    start, end = _widened(asked, text, finding)
    excerpt = text[start:end].strip(" ,;:.")
    if asked.form is Form.FIGURE and not re.search(r"\d", excerpt) and len(excerpt.split()) > 2:
        return None
    if not excerpt or _is_of_another_year(asked, index, finding) or _only_repeats(asked, index, excerpt):
        return None
    item = Item(text=excerpt, evidence=(index.facts.quote(finding.passage),))
    return Answer(state=State.ANSWERED, items=(item,), confidence=confidence)


def _fact_in(index: Index, finding: Finding) -> Fact | None:
    """The figure that the excerpt begins with, give or take a few words."""
    text = index.source.passages[finding.passage].text
    for fact in index.facts.in_passage(finding.passage):
        amount = fact.clause and fact.clause.amount
        if amount and finding.start < amount.end and amount.start < finding.end:
            return fact if len(text[finding.start : amount.lead].split()) <= 3 else None
    return None


def figure_item(asked: Asked, index: Index, pointed: Fact, end: int = 0) -> Item | None:
    """A model has pointed at a figure. Code decides whether it, or its like for another period, is the one asked."""
    assert pointed.passage is not None
    alike = [
        fact
        for fact in index.facts.in_passage(pointed.passage)
        if fact.series == pointed.series and fact.figure.quantity.unit is pointed.figure.quantity.unit
    ]
    fact = next((fact for fact in (pointed, *alike) if _is_the_one(asked, index, fact)), None)
    if fact is None or fact.clause is None or fact.clause.amount is None:
        return None
    text, amount, figure = index.source.passages[pointed.passage].text, fact.clause.amount, fact.figure
    written = text[amount.lead : amount.end]
    if fact.scale_is_assumed and figure.quantity.power:
        written = text[amount.lead : amount.start] + stating.in_full(abs(figure.quantity))
    if figure.kind is not Kind.LEVEL and figure.direction and figure.direction != asked.direction:
        written = f"{'up' if figure.direction > 0 else 'down'} {written}"
    elif figure.kind is Kind.LEVEL and figure.quantity.value < 0 and not amount.signed:
        written = written if any(token.text in vocabulary.LOSS for token in asked.tokens) else f"−{written}"
    unit = text[amount.end : end] if fact is pointed and figure.quantity.unit is Unit.NUMBER else ""
    if len(unit.split()) <= 2 and not index.company.terms(unit) <= asked.terms:
        written += unit.rstrip(" ,;.")
    return Item(text=written, period=stating.period_of(fact, index.calendar), evidence=(fact.evidence,))


def _is_the_one(asked: Asked, index: Index, fact: Fact) -> bool:
    figure, wanted = fact.figure, keys_of(asked.tokens)
    if asked.period and fact.time and not stating.is_for(asked.period, figure.period, fact.time, index.calendar):
        return False
    if asked.period and not fact.time and asked.period.year and str(asked.period.year) not in index.source.text:
        return False
    if figure.kind is not Kind.LEVEL and not asked.is_change and line_items(asked.terms):
        return False
    if asked.is_change and figure.kind is Kind.LEVEL and figure.direction:
        return False
    if asked.wants_percent and figure.quantity.unit is Unit.MONEY and line_items(asked.terms):
        return False
    items, stated = line_items(asked.terms), line_items(figure.subject | figure.share_of)
    if items and stated and items.isdisjoint(stated) and "@profit" not in items | stated:
        return False
    is_plain_line = all(token.term[0] in "@#" or not token.is_telling for token in asked.tokens)
    narrower = figure.scope | fact.setting | vocabulary.bases(figure.subject)
    return not (is_plain_line and narrower - wanted)


def _is_of_another_year(asked: Asked, index: Index, finding: Finding) -> bool:
    """Words that come with years, none of them the one asked."""
    text = " ".join(index.source.passages[number].text for number in finding.window)
    years = {mention.period.year for mention in find_periods(text)} - {None}
    return bool(asked.may_be_figure and asked.period and asked.period.year and years and asked.period.year not in years)


def _only_repeats(asked: Asked, index: Index, excerpt: str) -> bool:
    tokens = tokens_of(excerpt, index.company)
    return bool(tokens) and all(token.is_in(keys_of(asked.tokens)) for token in tokens)


def _widened(asked: Asked, text: str, finding: Finding) -> tuple[int, int]:
    """The model gives a few words. Half a reason or definition misleads, so those run to the end of the sentence."""
    if asked.form is Form.YES_OR_NO:
        return 0, len(text)
    if asked.form is Form.REASON:
        cause = wording.CAUSES.search(text)
        return min(cause.start(), finding.start) if cause else finding.start if finding.margin > 0 else 0, len(text)
    if asked.form in (Form.EXPLANATION, Form.LIST):
        return finding.start if finding.margin > 0 else 0, len(text)
    if asked.form is Form.OPEN and wording.DEFINITIONS.search(text[max(0, finding.start - 16) : finding.start]):
        return finding.start, len(text) if len(text[finding.start : finding.end].split()) > 2 else finding.end
    return finding.start, finding.end
