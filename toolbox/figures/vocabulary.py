"""Turns text into terms, so that "top line" and "Net sales" are one thing. The lists are in `vocabulary.toml`.

A term is a line item ("@revenue"), a basis ("#adjusted"), or the stem of any other word.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from toolbox.text.stems import stem
from toolbox.text.word_lists import word_lists

Terms = frozenset[str]

_DATA = word_lists(__package__, "vocabulary.toml")
_TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|\b[Uu]\.[SsKk]\b|n['’]t\b|[^\W_]+(?:&[^\W_]+)*(?<!n(?=['’]t))|[Δ∆]")


class Word(NamedTuple):
    term: str
    start: int
    end: int


def _listed(name: str) -> frozenset[str]:
    return frozenset(_DATA[name].split())


GLUE = _listed("glue")
UP, DOWN, CHANGE, FLAT, COMPOUND = map(_listed, ("up", "down", "change", "flat", "compound"))
LOSS, FORECAST, NEGATION, OPINION, COLOUR = map(_listed, ("loss", "forecast", "negation", "opinion", "colour"))
HEADS_A_FORECAST = _listed("heads_a_forecast")
OUTFLOW, BEFORE_AN_IDLE_UP = map(_listed, ("outflow", "before_an_idle_up"))
UNCHANGED = frozenset(map(stem, FLAT))
HEDGES, APPRAISALS = map(_listed, ("hedges", "appraisals"))
ASSERTS = (UP | DOWN | FLAT | LOSS | {"record", "largest", "biggest", "highest", "lowest", "fastest"}) - {"growth"}
"""With one of these, a lead-in says something that a source can bear out."""
_SPELLINGS: dict[str, str] = {other: word for word, others in _DATA["spellings"].items() for other in others.split()}


@lru_cache(maxsize=100_000)
def _singular(token: str) -> str | None:
    """The token as phrases list it, or None for glue."""
    if token in ("US", "U.S", "u.s"):
        return "u.s."
    if token == "IT":
        return "i.t."
    word = token.lower()
    word = re.sub(r"(?<=[lrdtnm])is(?=ed$|ations?$)", "iz", word)
    if word in GLUE or token == "us":  # the pronoun, which would otherwise be the term for the country
        return None
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith("xes"):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) else word


def _expansions(phrase: str) -> Iterator[tuple[str, ...]]:
    choices = [piece.strip("{}").split("|") for piece in re.findall(r"\{[^}]*\}|\S+", phrase)]
    for choice in itertools.product(*choices):
        yield tuple(word for token in _TOKEN.findall(" ".join(choice)) if (word := _singular(token)))


_PHRASES = {
    words: prefix + name
    for section, prefix in (("synonyms", ""), ("bases", "#"), ("line_items", "@"))
    for name, phrases in _DATA[section].items()
    for phrase in phrases
    for words in _expansions(phrase)
}
NAMED = frozenset(_PHRASES.values())
"""The terms that stand for a phrase or for several words."""
_TWO_THINGS, _AND = ("expense", "revenue"), re.compile(r"\band\b|[,&]")
"""With "of" between them, they are one."""
_OPENINGS = {words[:length] for words in _PHRASES for length in range(1, len(words) + 1)}


def words(text: str) -> list[Word]:
    tokens = [(word, match) for match in _TOKEN.finditer(text) if (word := _singular(match[0]))]
    found = []
    first = 0
    while first < len(tokens):
        term, last = None, first
        phrase: tuple[str, ...] = ()
        for index in range(first, len(tokens)):
            phrase += (tokens[index][0],)
            if phrase not in _OPENINGS:
                break
            if phrase == _TWO_THINGS and _AND.search(text, tokens[first][1].end(), tokens[index][1].start()):
                break
            if phrase in _PHRASES:
                term, last = _PHRASES[phrase], index
        following = tokens[last + 1] if last + 1 < len(tokens) else None
        is_cash = phrase[:1] == ("cash",) and last == first
        if is_cash and following and following[1].start() == tokens[last][1].end() + 1:
            term = "cash" if is_telling(stem(following[0])) else term  # "cash capex" is no cash balance
        found.append(Word(term or stem(tokens[first][0]), tokens[first][1].start(), tokens[last][1].end()))
        first = last + 1
    return found


def tokens(text: str) -> list[str]:
    """Every word as it stands, in lower case."""
    return [token.lower().replace("’", "'") for token in _TOKEN.findall(text)]


def _stems(listed: Iterable[str]) -> Terms:
    return frozenset(stem(_singular(word) or word) for word in listed)


def _items(names: Iterable[str]) -> Terms:
    return frozenset(f"@{name}" for name in names)


FREE = _stems(_listed("free"))
FILLER = _stems(_listed("filler") | {"cash", "delivered", "covered", "registered"})
OUTLINE = _stems(_listed("outline"))
BETTER_LOWER = _stems(_listed("better_lower"))
PARTS = _stems(_listed("parts"))
GRAMMAR = _stems(UP | DOWN | CHANGE | COMPOUND | FORECAST | {"margin", "negative", "positive"}) - {"gain"}
"""Words that say what kind of figure it is, and not what it is of."""
OPPOSITES = [
    (frozenset(map(stem, one.split())), frozenset(map(stem, other.split())))
    for pair in _DATA["opposites"]
    for one, other in (pair, pair[::-1])
]
PAID_OUT = _stems(_listed("paid_out"))
SYNONYMS = frozenset(_DATA["synonyms"])

PLACES, EVENTS = (frozenset(_DATA["kinds"][kind]) for kind in ("places", "events"))

REVENUE = "@revenue"
SIGNED, COSTS, GROWTH_RATES, PROFITS, STOCKS, UNSCALED = (
    _items(_DATA["kinds"][kind]) for kind in ("signed", "costs", "growth_rates", "profits", "stocks", "unscaled")
)
FAMILIES = [_items(each) for each in _DATA["kinds"]["families"]]
DIFFERENCES = {f"@{name}": (f"@{whole}", f"@{part}") for name, (whole, part) in _DATA["differences"].items()}
SUMS = {f"@{name}": tuple(f"@{part}" for part in parts) for name, parts in _DATA["sums"].items()}


def line_items(terms: Iterable[str]) -> Terms:
    return frozenset(term for term in terms if term[0] == "@")


def bases(terms: Iterable[str]) -> Terms:
    return frozenset(term for term in terms if term[0] == "#")


def is_telling(term: str) -> bool:
    """Whether a term helps to say which thing is meant."""
    return term not in FREE and term not in FILLER and term not in GRAMMAR


def telling(terms: Iterable[str]) -> Terms:
    return frozenset(filter(is_telling, terms))
