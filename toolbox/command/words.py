"""A request as tagged words, and patterns over the tags.

A pattern is a regular expression in which each tag, such as `DELETE`, stands for one word, and spaces mean nothing.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from toolbox.command.wording import TAGS

# NAME is a whole title of the file's, and WORD is whatever has no other tag.
_TAGS = sorted({*TAGS.values(), "WORD", "NAME", "QUOTE", "URL", "COMMA", "COLON", "STOP", "DASH"})
_SIGNS = {tag: chr(0xE000 + number) for number, tag in enumerate(_TAGS)}


@dataclass(frozen=True)
class Word:
    tag: str
    plain: str
    """In lower case, without quotation marks, and with any typo mended."""
    start: int
    end: int
    number: int = 0
    is_quoted: bool = False
    is_inflected: bool = False


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\b[A-Z]{2,}\b|\bA\b", lambda tag: _SIGNS[tag[0]], pattern).replace(" ", ""))


@dataclass(frozen=True)
class Words:
    request: str
    row: tuple[Word, ...] = ()

    def __iter__(self) -> Iterator[Word]:
        return iter(self.row)

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, stretch: slice) -> "Words":
        return Words(self.request, self.row[stretch])

    def __add__(self, other: "Words") -> "Words":
        return Words(self.request, self.row + other.row)

    @property
    def plain(self) -> str:
        return " ".join(word.plain for word in self)

    @property
    def typed(self) -> str:
        """As the user wrote it, from the first word to the last. A lone quotation loses its marks."""
        if not self.row:
            return ""
        text = self.request[self.row[0].start : self.row[-1].end]
        return text[1:-1] if len(self) == 1 and self.row[0].is_quoted else text

    def find(self, pattern: str) -> "Found | None":
        return next(self.find_all(pattern), None)

    def find_all(self, pattern: str) -> Iterator["Found"]:
        """Fillers are passed over, so no pattern has to allow for them."""
        places = [at for at, word in enumerate(self.row) if word.tag != "FILLER"]
        signs = "".join(_SIGNS[self.row[at].tag] for at in places)
        return (Found(self, match, places) for match in _compiled(pattern).finditer(signs))

    def has(self, pattern: str) -> bool:
        return self.find(pattern) is not None

    def says(self, phrases: Sequence[str]) -> str:
        """The longest of these that it holds outside quotation marks, or nothing."""
        plain = f" {self.where(lambda word: not word.is_quoted).plain} "
        return max((phrase for phrase in phrases if f" {phrase} " in plain), key=len, default="")

    def where(self, test: Callable[[Word], bool]) -> "Words":
        return Words(self.request, tuple(filter(test, self.row)))

    def without(self, pattern: str) -> "Words":
        dropped = {word for found in self.find_all(pattern) for word in found.whole}
        return self.where(lambda word: word not in dropped)


@dataclass(frozen=True)
class Found:
    words: Words
    match: re.Match[str]
    places: Sequence[int]

    def __getitem__(self, group: int) -> Words:
        start, end = self.match.span(group)
        return self.words[self.places[start] : self.places[end - 1] + 1] if end > start else self.words[:0]

    def padded(self, group: int) -> Words:
        """With the fillers that lead into it or end the request, which in "Just in time" or "Why now" are new text."""
        start, end = self.match.span(group)
        first = self.places[start - 1] + 1 if start else 0
        return self.words[first : self.places[end - 1] + 1 if end < len(self.places) else None]

    @property
    def whole(self) -> Words:
        return self[0]

    @property
    def before(self) -> Words:
        start = self.match.start()
        return self.words[: self.places[start]] if start < len(self.places) else self.words

    @property
    def after(self) -> Words:
        end = self.match.end()
        return self.words[self.places[end - 1] + 1 :] if end else self.words

    @property
    def rest(self) -> Words:
        return self.before + self.after
