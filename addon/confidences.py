"""Finds where a file gives away a confidential source."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from addon.workspace import Citation, SourceEntry
from toolbox.checking.blocks import Block
from toolbox.text import normalise

_TELLING_RUN = 8
"""This many words in a row make a quote, however the rest was reworded."""
_SHORTEST_QUOTE = 4


class Leak(NamedTuple):
    block: Block
    why: str


def leaks_in(blocks: Sequence[Block], sources: Sequence[SourceEntry], citations: Sequence[Citation]) -> Iterator[Leak]:
    """Blocks that name a confidential source, or repeat words that Tieout has quoted from one."""
    secret = [source for source in sources if source.alias]
    names = {_words(name): source for source in secret for name in _names(source)}
    versions = {version: source for source in secret for version in (*source.replaces, source.version)}
    runs = {
        run: versions[reference.version]
        for citation in citations
        for reference in citation.cite.references
        if reference.version in versions
        for run in _runs(_words(reference.quote))
    }
    lengths = {len(words) for words in (*names, *runs)}
    for block in blocks if secret else ():
        words = _words(block.text)
        found = [words[at : at + length] for length in lengths for at in range(len(words) - length + 1)]
        if source := next((names[each] for each in found if each in names), None):
            yield Leak(block, f"It names the source that is cited as “{source.alias}”.")
        elif source := next((runs[each] for each in found if each in runs), None):
            yield Leak(block, f"It quotes “{source.alias}” word for word.")


def _names(source: SourceEntry) -> list[str]:
    """A single word, such as the "Notes" of notes.txt, would be found everywhere."""
    alias = " ".join(_words(source.alias or ""))
    names = (source.own_title, source.name, PurePath(source.name).stem)
    return [name for name in names if len(_words(name)) > 1 and " ".join(_words(name)) not in alias]


def _runs(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    length = min(len(words), _TELLING_RUN)
    return [words[at : at + length] for at in range(len(words) - length + 1)] if length >= _SHORTEST_QUOTE else []


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", normalise(text).casefold()))
