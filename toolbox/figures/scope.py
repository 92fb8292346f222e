"""Which words of a sentence restrict its figures. There is no parser, so this goes by where a word stands."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from toolbox.figures import vocabulary
from toolbox.figures.amounts import Amount
from toolbox.figures.vocabulary import Terms, Word, telling

_REACH = 40
"""How many characters past an amount an "in Europe" may stand and still be about it."""
_AFTER_PREPOSITION = re.compile(r"(?:\b(?:in|from|for|of|at|outside|per)(?: the| our| its)?|\x1b) $")
_AFTER_IN = re.compile(r"\b(?:in|among|across)(?: the)? $", re.IGNORECASE)
_ACTS_ON = re.compile(r"(?:impact|affect|benefitt?|reduc|increas|decreas|lower|lift|boost)ed\b")
_ADDS_TO = re.compile(r"added (?:\S+ ){1,4}to ")
_VERB_OR_ADVERB = re.compile(r"(?!monthly|weekly|daily)[a-z]+(?:ed|ly)")


def narrowing_of(words: Sequence[Word], text: str, amounts: Sequence[Amount]) -> Terms:
    """Names, and the words that may pick out a part: "online revenue", "the services arm", "in rural areas"."""
    found = {
        *_modifiers(words, text),
        *_driver(words, text),
        *(word.term for word in words if word.term in vocabulary.PLACES),
    }
    for word in words:
        follows = _is_in_reach(word, amounts) and _AFTER_PREPOSITION.search(text, max(0, word.start - 14), word.start)
        if follows or text[word.start].isupper():
            found.add(word.term)
    # After the company's name comes its verb as often as its segment.
    verbs = {word.term for word in words if _VERB_OR_ADVERB.fullmatch(text, word.start, word.end)}
    openers = {word.term for word in words[:1] if re.fullmatch(r"[A-Z][a-z]+(?:ing|ly)", text[word.start : word.end])}
    return telling(found - verbs - openers)


def scope_of(words: Sequence[Word], text: str, amounts: Sequence[Amount]) -> tuple[Terms, Terms]:
    """The words that certainly pick out a part, and those of them that are places or names."""
    near = [word for word in words if _is_in_reach(word, amounts)]
    places = {word.term for word in near if word.term in vocabulary.PLACES}
    places |= {
        word.term
        for word in near
        if text[word.start].isupper() and _AFTER_IN.search(text, max(0, word.start - 12), word.start)
    }
    # The "small" of "45% of small businesses".
    kinds = {
        word.term
        for word, following in pairwise(near)
        if any(text[amount.end : word.start] == " of " for amount in amounts)
        and re.fullmatch(r" [a-z]+[^s]s", text[word.end : following.end])
    }
    found = telling({*places, *kinds, *_modifiers(near, text), *_driver(near, text)})
    scope = frozenset(term for term in found if term[0] not in "@#")
    return scope, scope & places


def _driver(words: Sequence[Word], text: str) -> list[str]:
    """The "exchange rates" of "exchange rates reduced sales by $5m", which is not how far sales fell."""
    item = next((n for n, word in enumerate(words) if word.term[0] == "@"), None)
    if item is None or words[item].term in vocabulary.STOCKS:
        return []
    acts = _ACTS_ON if re.match(r"[^,;]* by ", text[words[item].end :]) else _ADDS_TO
    verb = next((word for word in words[:item] if acts.match(text, word.start)), None)
    if verb is None or re.search(r"\b(?:[Ww]e|[Ii]t|Company) (?:\w+ )?$", text[: verb.start]):
        return []
    opening = text.rfind(",", 0, verb.start)
    return [word.term for word in words if opening < word.start < verb.start]


def _modifiers(words: Sequence[Word], text: str) -> Iterator[str]:
    """The words that stand directly before a line item, or before a word such as "division"."""
    for index, word in enumerate(words):
        if word.term[0] == "@" or word.term in vocabulary.PARTS:
            edge = word.start
            for earlier in reversed(words[:index]):
                is_verb = _VERB_OR_ADVERB.fullmatch(text, earlier.start, earlier.end)
                if text[earlier.end : edge].strip(" -\x1a") or is_verb or not vocabulary.is_telling(earlier.term):
                    break
                if len(text[earlier.end : edge].replace("\x1a", "")) > 2:  # an amount stood between them
                    break
                yield earlier.term
                edge = earlier.start


def _is_in_reach(word: Word, amounts: Sequence[Amount]) -> bool:
    return not amounts or word.start < amounts[-1].end + _REACH
