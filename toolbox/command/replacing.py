"""Finding words in a text, and what to put in their place."""

import re

from toolbox.command.wording import KINDS

_FIGURE = re.compile(r"[$€£]?\d[\d.,]*(?<![.,])(?:%|[a-z]{1,2}\b)?")


def occurrences(text: str, words: str) -> list[re.Match[str]]:
    """Whole words in any case. "4" is not found in "4.5" or "2024"."""
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())
    before = r"(?<!\w)(?<!\d[.,])" if words[:1].isdigit() else r"(?<!\w)"
    after = r"(?!\w)(?![.,]\d)" if words[-1:].isdigit() else r"(?!\w)"
    return list(re.finditer(before + pattern + after, text, re.IGNORECASE)) if pattern else []


def replacements(text: str, old: str, new: str) -> list[tuple[int, int, str]]:
    """Start, end and new text. Words that are simply removed take a space with them."""
    found = [(*match.span(), _cased(new, old, match[0])) for match in occurrences(text, old)]
    if new:
        return found
    spaced = (
        (start - 1, end) if text[start - 1 : start] == " " else (start, end + (text[end : end + 1] == " "))
        for start, end, _ in found
    )
    return [(start, end, "") for start, end in spaced]


def counterpart(text: str, new: str) -> str | None:
    """The one month, day or figure in the text that `new`, being another, would take the place of."""
    if _FIGURE.fullmatch(new):
        found = [each for each in _FIGURE.findall(text) if _shape(each) == _shape(new)]
    else:
        kind = next((each for each in KINDS if new.lower() in each), ())
        found = [word for word in re.findall(r"\w+", text) if word.lower() in kind and word != "may"]
    return found[0] if len(found) == 1 else None


def _shape(figure: str) -> str:
    return "year" if re.fullmatch(r"(19|20)\d\d", figure) else re.sub(r"[\d.,a-z]+", "0", figure)


def _cased(new: str, typed: str, found: str) -> str:
    """Someone who types both in lower case has not chosen a case, so the file's own is kept."""
    if not (new.islower() and typed.islower()) or found.islower():
        return new
    return new.upper() if found.isupper() and found[1:] and len(new) == len(found) else new[0].upper() + new[1:]
