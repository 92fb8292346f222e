"""Finds the links in whatever a user pastes."""

import re
from urllib.parse import urlsplit

_SEPARATORS = re.compile(r"""[\s<>"“”|]+|[,;(](?=https?://)""", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[^\W\d]{2,}(?::\d+)?(?:[/?].*)?")
_SCHEME = re.compile(r"[a-z][a-z+]*://", re.IGNORECASE)


def links_in(text: str) -> list[str]:
    """Each once. Names, bullets and numbers beside them are dropped, as in a list copied from a sheet or an email.

    What is only meant as a link, such as `ftp://…`, is kept, as is text with no link in it, so that it can be refused.
    """
    words = [word for word in map(_trimmed, _SEPARATORS.split(text)) if word]
    written_in_full = any(map(_SCHEME.match, words))
    links = []
    for word in words:
        if _SCHEME.match(word):
            links.append(word)
        # Beside full links, "Booking.com" is more likely a company's name.
        elif _BARE_ADDRESS.fullmatch(word) and not (written_in_full and word[0].isupper() and "/" not in word):
            links.append(f"https://{word}")
    return list(dict.fromkeys(links or words))


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)


def _trimmed(word: str) -> str:
    word = word.strip("'‘’").lstrip("([").rstrip(",;.:")
    # A closing bracket belongs to the link only if the link opened it.
    while word.endswith(")") and word.count(")") > word.count("("):
        word = word[:-1]
    return word.removesuffix("]") if "[" not in word else word
