"""Following a cited claim through edits to a slide's text.

Unlike `anchoring`, which finds nothing once a word has changed, this gives the claim as it now reads. Nothing is
cited on the strength of it: a claim that reads differently is reported as stale.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from addon.edits import Span
from toolbox.checking.blocks import Block
from toolbox.text import sentence_spans

_WORD = re.compile(r"[^\s.,;:!?]+(?:[.,]\d[^\s.,;:!?]*)*")
_DIGITS = re.compile(r"\d[\d.,]*")


class Sighting(NamedTuple):
    block: Block
    start: int
    end: int
    likeness: float
    """1 if the claim's sentences read as they did."""


def likeness(old: str, new: str) -> float:
    """From 0 to 1, by the words that they share in order. A changed figure counts as half a changed word."""
    if old == new:
        return 1
    before, after = old.casefold(), new.casefold()
    pairs = ((before, after), (_DIGITS.sub("#", before), _DIGITS.sub("#", after)))
    ratios = (SequenceMatcher(None, _WORD.findall(a), _WORD.findall(b), autojunk=False).ratio() for a, b in pairs)
    return min(sum(ratios) / 2, 0.99)


@lru_cache(maxsize=8192)
def sentences_in(text: str) -> tuple[tuple[int, int], ...]:
    return tuple(sentence_spans(text)) or ((0, len(text)),)


def setting_of(span: Span) -> list[tuple[int, int]]:
    """The sentences that the claim is in."""
    touched = [(start, end) for start, end in sentences_in(span.block_text) if start < span.end and end > span.start]
    return touched or [(span.start, span.end)]


def unchanged_in(span: Span, block: Block) -> Sighting | None:
    if block.text == span.block_text:
        return Sighting(block, span.start, span.end, 1)
    old = _sentences_of(span)
    same = (stretch for stretch in _stretches(span, block) if block.text[slice(*stretch)] == old)
    return next((_sighting(span, block, stretch, 1) for stretch in same), None)


def likest_in(span: Span, block: Block) -> Sighting:
    old = _sentences_of(span)
    # What the author wrote beside the claim is not the claim, however like it.
    beside = {span.block_text[slice(*each)] for each in sentences_in(span.block_text)} - {old}
    texts = {stretch: block.text[slice(*stretch)] for stretch in _stretches(span, block)}
    scores = {stretch: 0 if text in beside else likeness(old, text) for stretch, text in texts.items()}
    best = max(scores, key=scores.__getitem__)
    return _sighting(span, block, best, scores[best])


def _sentences_of(span: Span) -> str:
    setting = setting_of(span)
    return span.block_text[setting[0][0] : setting[-1][1]]


def _stretches(span: Span, block: Block) -> Iterable[tuple[int, int]]:
    """Each run of as many sentences as the claim was in."""
    sentences = sentences_in(block.text)
    count = min(len(setting_of(span)), len(sentences))
    return ((first[0], last[1]) for first, last in zip(sentences, sentences[count - 1 :], strict=False))


def _sighting(span: Span, block: Block, stretch: tuple[int, int], score: float) -> Sighting:
    """The claim within `stretch`: all but what stood before and after it in its sentences."""
    old, new, lead = _sentences_of(span), block.text[slice(*stretch)], setting_of(span)[0][0]
    start, end = max(span.start - lead, 0), min(span.end - lead, len(old))
    if old != new:
        start, end = _carried(old, new, start, end)
    return Sighting(block, stretch[0] + start, stretch[0] + end, score)


def _carried(old: str, new: str, start: int, end: int) -> tuple[int, int]:
    before, after = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    matcher = SequenceMatcher(None, [word[0] for word in before], [word[0] for word in after], autojunk=False)
    inside = [number for number, word in enumerate(before) if word.end() > start and word.start() < end]
    if not inside:
        return 0, len(new)
    images = []
    for kind, first, last, new_first, new_last in matcher.get_opcodes():
        touched = [number for number in inside if first <= number < last]
        if kind == "equal" or last - first == new_last - new_first:
            images += [number - first + new_first for number in touched]
        elif touched:
            images += range(new_first, new_last)
    if not images:
        return 0, len(new)
    # Words added at an end of the sentence join a claim that reached that end.
    new_start = after[images[0]].start() if inside[0] else 0
    new_end = after[images[-1]].end() if inside[-1] < len(before) - 1 else after[-1].end()
    closing = old[before[inside[-1]].end() : end]
    return new_start, new_end + (len(closing) if new.startswith(closing, new_end) else 0)
