"""Whose report a source is, and the names and abbreviations that it uses."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from toolbox.figures import vocabulary
from toolbox.figures.vocabulary import Terms, Word
from toolbox.stopping import checkpoint

_LEGAL_FORM = (
    r"(?i:Incorporated|Inc|Corporation|Corp|Company|Co|plc|Limited|Ltd|LLC|L\.?P|Holdings?|Group|GmbH|Oyj)"
    r"|AG|SE|SA|S\.A|NV|N\.V|AB|ASA|A/S|SpA|S\.p\.A"
)
_NAME_WORD = r"(?:[A-Z]|\d{1,9}[A-Za-z]|[a-z][A-Z])[\w'’.&-]{0,40}"
_LEGAL_NAME = re.compile(
    rf"((?:{_NAME_WORD} (?:& |and |of )?){{0,3}}{_NAME_WORD}),? (?:& )?(?!group|company|holding)(?:{_LEGAL_FORM})\b"
)
_REPORTING = re.compile(
    rf"((?:{_NAME_WORD} (?:& )?){{0,3}}{_NAME_WORD}?)(?:['’]s)? (?:(?:FY|Q[1-4] )?\d\d+ )?"
    r"(?i:reports|reported|announces|annual report|interim report"
    r"|(?:annual|full.year|half.year|interim|quarterly) results)\b"
)
_TICKER = re.compile(r"(?:NYSE|NASDAQ|Nasdaq|LSE|ASX|TSX)\s?: ?([A-Z]{2,5})\b|symbol [\"“]?([A-Z]{2,5})\b")
_ACRONYM = re.compile(r"\((?:the )?[\"“]?([A-Z][A-Z&]{1,6})s?[\"”]?\)")
_LONG_NAME = re.compile(r"^((?:[A-Z][a-z]+(?:,? (?:and |& )?|-)){3,5}[A-Z][a-z]+)(?= [$(\d])", re.MULTILINE)
_CALLED_THE_COMPANY = r"[^()]{0,40}\([^()]{0,80}[\"“](?:Company|Corporation|Group|we)\b"
_EVERYDAY_SEGMENT = re.compile(r"\b(?:[Oo]ur|[Tt]he) ([A-Z][a-z]+) (?:segment|division)\b")
_NOT_A_NAME = vocabulary.GLUE | {"form", "parent", "holding", "growth", "shell", "reporting", "exchange", "stock"}
_NOT_A_NAME |= {"overview", "acquisition", "sale", "review"}
_OPENING = 6_000
_SELF_REFERENCES = 20
HIDDEN = "\x1b"
"""Stands in for each character of the company's own name."""


@dataclass(frozen=True)
class Company:
    name: str | None = None
    """None for a source that is not one company's own, such as a market study."""
    aliases: frozenset[str] = frozenset()
    abbreviations: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """As the source defines them: "Global Services (GS)"."""

    def hide(self, text: str) -> str:
        """The text without the company's own name, and with every other character where it was."""
        return self._pattern.sub(lambda match: HIDDEN * len(match[0]), text) if self.aliases else text

    def words(self, text: str) -> list[Word]:
        checkpoint()  # Indexing a long source comes here for every passage.
        found = []
        for word in vocabulary.words(self.hide(text)):
            spelled_out = self.abbreviations.get(text[word.start : word.end]) if _is_unknown(word.term) else None
            found += [word._replace(term=term) for term in spelled_out or (word.term,)]
        return found

    def terms(self, text: str) -> Terms:
        return frozenset(word.term for word in self.words(text))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = "|".join(re.escape(alias) for alias in sorted(self.aliases, key=len, reverse=True))
        # A capital tells the retailer Target from a target.
        return re.compile(
            rf"(?<![\w$-])(?![a-z]{{2}})(?i:{names})(?:,? (?:& )?(?:{_LEGAL_FORM})\b\.?)?(?:['’]s?)?(?!\w|-[A-Z])"
        )


def company_of(title: str, text: str) -> Company:
    abbreviations = dict(_initials(text)) | dict(_abbreviations(text)) | dict(_everyday_names(text))
    name = _own_name(f"{title}\n{text[:_OPENING]}", text)
    if name is None and len(re.findall(r"\b[Tt]he Company\b", text)) >= _SELF_REFERENCES:
        name = _own_name(text[:300_000], text)  # a filing saved without its cover
    if name is None:
        return Company(abbreviations=abbreviations)
    parts = name.split()
    aliases = {" ".join(parts[:length]) for length in range(2, len(parts) + 1) if parts[length - 1][0].isalnum()}
    aliases |= {name, name.replace(" ", ""), name.removesuffix(".com"), name.replace("-", " ")}
    # "Acme" will do for Acme Foods, but "General" will not for General Foods.
    uses = re.findall(rf"\b{re.escape(parts[0])}\b", text[:300_000], re.IGNORECASE)
    if 4 * sum(use.islower() for use in uses) < len(uses) or not any(use.islower() for use in uses):
        aliases.add(parts[0])
    if len(parts) > 2:
        aliases.add("".join(part[0] for part in parts))
    if ticker := _TICKER.search(text):
        aliases.add(ticker[1] or ticker[2])
    spellings = Counter(re.findall(re.escape(name), text[:300_000], re.IGNORECASE))
    usual = max(spellings, key=lambda spelling: (not spelling.isupper(), spellings[spelling]), default=name)
    return Company(usual, frozenset(aliases), {k: v for k, v in abbreviations.items() if k not in aliases})


def _own_name(opening: str, text: str) -> str | None:
    """Of the companies named at the start, the one that the source names most, favouring the very first."""
    candidates = []
    for match in sorted([*_LEGAL_NAME.finditer(opening), *_REPORTING.finditer(opening)], key=lambda m: m.start()):
        parts = re.sub(rf",? (?:{_LEGAL_FORM})\b.*", "", match[1]).split()
        while parts and (parts[0].lower() in _NOT_A_NAME or not vocabulary.tokens(parts[0]) or parts[0].endswith(".")):
            parts.pop(0)
        parts = _without_heading(parts, text)
        terms = vocabulary.telling(word.term for word in vocabulary.words(" ".join(parts)))
        if len("".join(parts)) > 1 and terms - vocabulary.line_items(terms):
            candidates.append(" ".join(parts))
    if declared := [name for name in candidates if re.search(re.escape(name) + _CALLED_THE_COMPANY, opening)]:
        candidates = declared
    lowered = text[:300_000].lower()
    uses = {name: lowered.count(name.lower()) * (5 if name == candidates[0] else 1) for name in candidates}
    return max(uses, key=uses.__getitem__, default=None)


def _without_heading(parts: list[str], text: str) -> list[str]:
    """In HTML, a heading in capitals often runs into the name that opens its paragraph."""
    start = next((n for n, part in enumerate(parts) if not part.isupper()), 0)
    is_run_in = any(len(part) > 5 for part in parts[:start]) and text.count(" ".join(parts)) == 1
    return parts[start:] if is_run_in else parts


def _everyday_names(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Where there is a "Business" segment, that word with its capital is a term of its own."""
    for name in set(_EVERYDAY_SEGMENT.findall(text)):
        if any(word.term[0] not in "@#" and not vocabulary.is_telling(word.term) for word in vocabulary.words(name)):
            yield name, (name,)


def _is_unknown(term: str) -> bool:
    """ "GAAP" and "EMEA" need no spelling out."""
    return term[0] not in "@#" and term not in vocabulary.SYNONYMS and term != "gaap"


def _initials(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A reader shortens a long name that heads many rows, though the source may never do so."""
    for name, uses in Counter(_LONG_NAME.findall(text)).items():
        initials = "".join(re.findall(r"[A-Z]", name))
        if uses >= 3 and initials not in text:
            yield initials, tuple(word.term for word in vocabulary.words(name))


def _abbreviations(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for match in _ACRONYM.finditer(text):
        letters = match[1].replace("&", "").lower()
        before = text[max(0, match.start() - 90) : match.start()]
        named = [word for word in re.finditer(r"[A-Za-z]+", before) if word[0].lower() not in vocabulary.GLUE]
        for count in (len(letters), len(letters) - 1):  # the first letter is often the company's own
            if 2 <= count <= len(named) and "".join(word[0][0] for word in named[-count:]).lower() == letters[-count:]:
                yield match[1], tuple(word.term for word in vocabulary.words(before[named[-count].start() :]))
                break
        else:  # "Rail, Road & Services (XRR)" leaves a word out as well
            initials = "".join(word[0][0] for word in named[-len(letters) :])
            if len(letters) > 2 and initials.isupper() and initials.lower()[:-1] == letters[1:]:
                yield match[1], tuple(word.term for word in vocabulary.words(before[named[-len(letters)].start() :]))
