"""Notices a source that is plainly not of the kind that the user expects."""

import re

from toolbox.figures.notation import key
from toolbox.generators.analyst.wording import SOURCE_KINDS
from toolbox.models.protocols import Embedder
from toolbox.sources.filters import by_keyword
from toolbox.sources.source import Source

_OPENING = 300_000
_PASSAGES_COMPARED = 12
_UNRELATED = 0.12
"""A cosine. Below it, nothing at the start of a source has to do with the kind."""
_POINTED_AT = re.compile(r"\b(?:the|this|their|its) (?:\S+ )?$", re.IGNORECASE)


def flag_for(source: Source, about: str, question: str, embedder: Embedder) -> str:
    """A sentence, or nothing. With no `about`, a question may name the kind: "What does the job posting offer?"."""
    about = about.strip(" .")
    for kind in SOURCE_KINDS:
        named = kind.names.search(about or question)
        if named and (about or (kind.in_questions and _POINTED_AT.search(question[: named.start()]))):
            signs = {key(sign) for sign in kind.signs.findall(f"{source.title}\n{source.text[:_OPENING]}")}
            return "" if len(signs) >= kind.needs else _sentence(about or named[0])
    return _sentence(about) if about and _is_unrelated(source, about, embedder) else ""


def _is_unrelated(source: Source, about: str, embedder: Embedder) -> bool:
    if by_keyword(source.passages, [word for word in about.split() if len(word) > 3]):
        return False
    opening = [source.title, *(passage.text[:300] for passage in source.passages[:_PASSAGES_COMPARED])]
    vectors = embedder.embed([about, *opening])
    return float((vectors[1:] @ vectors[0]).max()) < _UNRELATED


def _sentence(kind: str) -> str:
    return f"This source does not seem to be of the kind asked about ({kind})."
