"""Puts a request into plain words: without its slips and its shorthand, and as a source would have it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.figures import vocabulary
from toolbox.text.word_lists import word_lists

_DATA = word_lists(__package__, "rewording.toml")
_RULES = [
    (re.compile(rf"(?<!\w)(?:{said})(?!\w)", re.IGNORECASE), plain)
    for said, plain in (_DATA["shorthand"] | _DATA["printed"]).items()
]
_A_WORD = re.compile(r"\b[^\W\d_][^\W\dA-Z_]{4,}\b")
_SIGNS = {
    r"(?<!\w)w/ ?": "with ",
    r"#(?= ?(?:of )?[a-z])(?: ?of)?": "number of ",
    r" ?(?:->|→) ?": " to ",
    r"['’](?:re|ve|ll|d)\b": "",
    r" x ": " by ",
    " & ": " and ",
}
_SAMPLE = 200


@lru_cache(64)
def reworded(request: str) -> str:
    for sign, words in _SIGNS.items():
        request = re.sub(sign, words, request)
    for said, plain in _RULES:
        request = said.sub(plain, request)
    return request


def respelled(request: str, indexes: Sequence[Index]) -> str:
    """A word that neither English nor a source has is taken for the one label's word that is a keystroke away."""

    def meant(typed: re.Match[str]) -> str:
        terms = [each.term for each in vocabulary.words(typed[0])]
        if all(term[0] in "@#" or any(term in each.terms for each in indexes) for term in terms):
            return typed[0]
        known = {*_DATA["spelled"].split(), *(word for each in indexes for word in _label_words(each))}
        if all(term in glossary() for term in terms):  # It is English, but may lack an accent.
            known = {word for word in known if not word.isascii()}
        near = process.extract(typed[0].lower(), sorted(known), scorer=OSA.distance, score_cutoff=1, limit=1)
        return typed[0][0] + near[0][0][1:] if near and near[0][0][0] == typed[0][0].lower() else typed[0]

    return _A_WORD.sub(meant, request)


def _label_words(index: Index) -> set[str]:
    tables = index.tables.tables
    rows = (name for table in tables for line in table.lines[:_SAMPLE] for name in line.names)
    heads = (name for table in tables for column in (*table.columns, table.table.headings) for name in column)
    return set(_A_WORD.findall(" ".join({*rows, *heads}).lower()))
