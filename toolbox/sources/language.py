"""Which language a source is written in."""

import re

_ENGLISH = frozenset({"the", "and", "of", "with", "that", "from", "were", "which", "this", "by", "its", "our", "have"})
_FEWEST_WORDS = 8
_SAMPLE = 3000


def language_of(text: str) -> str | None:
    """Give it prose: the labels and figures of a table mislead any detector."""
    step = max(len(text) // 3, _SAMPLE)
    sample = " ".join(text[start : start + _SAMPLE] for start in range(0, len(text), step))
    words = re.findall(r"[^\W\d_]+", sample.lower())
    if len(words) < _FEWEST_WORDS and (sample.isascii() or sum(map(len, words)) < 30):
        return None
    if sum(word in _ENGLISH for word in words) >= 0.06 * len(words):
        return "en"
    import py3langid  # Its model is slow to load, and plain English has been settled without it.

    (best, score), *others = py3langid.rank(sample)
    # On a few words it guesses wildly, and calling English foreign would leave claims unchecked.
    english = dict(others).get("en")
    if english is not None and sample.isascii() and (score - english) < 0.05 * abs(score):
        return None
    return str(best) if len(best) == 2 else None
