"""A request says "NRR" where the source spells it out, or the other way about."""

import re

from toolbox.evidence.index import Index
from toolbox.evidence.phrases import stems_of
from toolbox.figures import vocabulary
from toolbox.generators.exhibits.asking import IDLE

_INITIALS = re.compile(r"(?<![\w&])[A-Z][A-Za-z]{0,3}[A-Z](?![\w&])")
_UNDER = re.compile(r"\bunder[ -](\d\d)s?\b", re.IGNORECASE)
_GLUE = r",?[ -](?:(?:of|and|&|on|the) )?"
_SHORT_SOURCE = 100_000


def as_abbreviated(text: str, index: Index) -> str:
    """As the source has it."""
    text = _INITIALS.sub(lambda initials: _spelled_out(initials[0], index), text)
    text = _UNDER.sub(lambda under: _band(under, index), text)
    for length in (4, 3, 2):
        for words in re.findall(rf"(?=\b(\w\w+(?:[ -]\w\w+){{{length - 1}}}))", text):
            if initials := _initials_of(words, index):
                return text.replace(words, initials)
    return text


def _initials_of(words: str, index: Index) -> str:
    """Where the source has those, and lacks the words."""
    parts, terms = re.split("[ -]", words), index.company.terms(words)
    if vocabulary.GLUE & {parts[0].lower(), parts[-1].lower()} or stems_of(words) & IDLE or terms <= index.label_terms:
        return ""
    for kept in (parts, [each for each in parts if each.lower() not in vocabulary.GLUE]):
        initials = "".join(each[0] for each in kept).upper()
        is_sure = len(initials) > 2 or len(index.source.text) < _SHORT_SOURCE
        found = re.search(rf"\b{initials}s?\b", index.source.text) if is_sure else None
        short = index.company.terms(found[0]) if found else frozenset()
        if found and short and (len(initials) > 2 or not (short & vocabulary.NAMED or terms & index.label_terms)):
            return found[0]
    return ""


def _band(under: re.Match[str], index: Index) -> str:
    """The under-35s are those of "18-34", and not those of "35-54"."""
    bands = index.numbered_labels.get(str(int(under[1]) - 1), ())
    return min(bands, key=len, default=under[0])


def _spelled_out(initials: str, index: Index) -> str:
    """Where just one label, or one phrase of a short source, has them."""
    terms = index.company.terms(initials)
    if terms <= index.label_terms or terms & vocabulary.NAMED:
        return initials
    pattern = re.compile(r"\b" + _GLUE.join(rf"{letter}[a-z]+" for letter in initials) + r"\b", re.IGNORECASE)
    labels = {name for table in index.tables.tables for line in table.lines[:200] for name in line.names}
    labels.update(heading for table in index.tables.tables for column in table.columns for heading in column)
    found = {match[0].lower(): match[0] for label in labels if (match := pattern.match(label))}
    if not found and len(initials) > 2 and len(index.source.text) < _SHORT_SOURCE and not terms <= index.terms:
        found = {each.lower(): each for each in pattern.findall(index.source.text)}
    return found.popitem()[1] if len(found) == 1 else initials
