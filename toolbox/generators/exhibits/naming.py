"""What a slide calls a line and a measure."""

import re
from collections.abc import Sequence

from toolbox.evidence.glossary import glossary
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import stems_of
from toolbox.figures import vocabulary
from toolbox.figures.company import HIDDEN
from toolbox.figures.labels import spelled_out
from toolbox.figures.units import without_denomination
from toolbox.generators.exhibits.asking import trimmed
from toolbox.sources.row_titles import row_title
from toolbox.text.sentences import tidy

A_CASE = re.compile(r"(?:down|up)side(?: case| scenario)?|(?!business|use)\w+ (?:case|scenario)\b", re.IGNORECASE)
"""One of a model's scenarios."""
_NOTE_MARK = re.compile(
    r"\s?\((?:\d|[a-z])\)|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+|(?<=(?-i:[a-z]{4}))\d$"
    r"|,? ?\((?:see |refer to )?notes? [^)]*\)| ?\([^()]{12,}[$€£] ?\d[^()]*\)|^\d+(?:\.\d+)*\.? (?-i:(?=[A-Z][a-z]))",
    re.I,
)
_A_UNIT = re.compile(
    r"\s*\((?:%|#|t|x|no\.|number|[$€£] ?/ ?\w+)\)|,? (?:%|percent(?:age)?|number)$|,? unless .*|(?<=\?) .*"
)
_OF_A_SUM = re.compile(
    r"^(?:(?:sub-?)?total(?: of)?|less(?! than)|add|plus|of which|table [\d.]+|net(?=:))\b[:.,]? "
    r"|(?<=\w)(?<!grand)(?<! of)(?<! in) (?:sub-?)?total$",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"\b(?:[a-z]{1,2}&[a-z]|(?![bm]ln|.wh|ltd|plc|mth|qtr|str)[b-df-hj-np-tv-xz]{3}(?<!s))\b", re.I)
_QUALIFIES = re.compile(r"(?:at|in|of|for|from|with|among|per|before|after|excluding|including)\b", re.IGNORECASE)
_BLANK = r"(?:net |gross |total |line )?(?:amount|value|actual|share|figure|sum)s?"
_SHOUTED = re.compile(r"[A-Z][A-Z ,&'()/-]{5,}")
_HOW_MANY = re.compile(r"how many (.+?) (?:does|do|did|are|were|has) .*", re.IGNORECASE)
_WHAT_IS = re.compile(
    r"^(?:what|how (?:much|large)) (?:is|are|was|were) (?:the |its |their )?(?:\w+['’]s )?", re.IGNORECASE
)
_EITHER_WAY = re.compile(
    r"/? ?\((?:loss|losses|deficit|expense|benefit|used(?: in)?|amounts?|dollars?)\s*\)/?", re.IGNORECASE
)
_OF_A_MEASURE = stems_of("return yield ratio rate margin share net total number average price")
_ADJECTIVES = {"regional": "region", "segmental": "segment", "divisional": "division", "geographic": "geography"}
_LONGEST_IN_A_SENTENCE, _LONGEST_COMPOUND, _MOST_LISTED = 7, 2, 6


def plain(label: str) -> str:
    label = _EITHER_WAY.sub(" ", _NOTE_MARK.sub("", without_denomination(_A_UNIT.sub("", spelled_out(label)))))
    label = _OF_A_SUM.sub("", tidy(re.sub(r"\([\s,]*(?:/\w+)?\)|,\s+(?=,)", "", label))).strip(" :,;–-")
    label = label.lower() if _SHOUTED.fullmatch(label) and not _has_initials(label) else label
    if label[1:].islower():
        label = _INITIALS.sub(lambda each: each[0].upper(), _with_capitals(label) if label.islower() else label)
    return capitalised(label)


def _with_capitals(label: str) -> str:
    """For a label that came with none."""
    names = [each for each in vocabulary.words(label) if each.term in glossary() and not _is_common(each.term)]

    def written(word: re.Match[str]) -> str:
        is_a_name = any(each.start <= word.start() < each.end for each in names) and word[0] not in vocabulary.GLUE
        return word[0].capitalize() if is_a_name else word[0]

    return re.sub(r"(?<!['’(])\b[a-z]{3,}", written, label)


def _is_common(term: str) -> bool:
    return term[:1] in "@#" or glossary().is_everyday(term) or not vocabulary.is_telling(term)


def _has_initials(label: str) -> bool:
    return " " not in label and not all(
        glossary().is_everyday(w.term) and w.term[0] != "@" for w in vocabulary.words(label)
    )


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:] if words[:2].islower() else words


def lowered(words: str, index: Index | None = None) -> str:
    """For the middle of a sentence, unless it opens with a name."""
    first = words.partition(" ")[0]
    term = next((word.term for word in vocabulary.words(words)), "")
    is_common = _is_common(term) or (index is not None and term in index.common_words)
    if not (is_common and first[1:].islower()):
        return words
    items = [(word.start, word.end) for word in vocabulary.words(words) if word.term[0] in "@#"]
    own = words.partition(";")[0]
    if all(
        word.term[0] in "@#" or glossary().is_everyday(word.term) for word in vocabulary.words(own.partition("(")[0])
    ):
        items.append((0, len(own)))  # "Gross Payment Volume"
    return re.sub(
        r"\b[A-Z][a-z]+",
        lambda w: w[0].lower() if not w.start() or any(a <= w.start() < b for a, b in items) else w[0],
        words,
    )


def as_asked(topic: str) -> str:
    """Less any words around a line item that say nothing of it."""
    words = trimmed(topic)
    found = vocabulary.words(words)
    kept = [word for word in found if vocabulary.is_telling(word.term) or word.term in _OF_A_MEASURE]
    if not any(word.term[0] == "@" for word in kept):
        return capitalised(words)
    # The "cost" of "cost/income ratio" stays, and so does the "level" of "level 3 assets".
    start = words.rfind(" ", 0, max(0, kept[0].start - kept[0].term.isdigit())) + 1
    return capitalised(words[start : kept[-1].end])


def says_nothing(measure: str) -> bool:
    """Such as "Net amount", which is clear only in the file that it heads a column of."""
    return re.fullmatch(_BLANK, measure, re.IGNORECASE) is not None


def without_company(topic: str, index: Index) -> str:
    """By the name in its text or in its title, and with every other character where it was."""
    titled = re.escape(row_title(index.source.title)) if index.is_a_report else HIDDEN
    named = re.compile(rf"(?:{HIDDEN}+|\b(?![a-z])(?i:{titled})\b)(?:['’]s)?")
    return named.sub(lambda name: " " * len(name[0]), index.company.hide(topic))


def company_of(index: Index) -> str:
    """Whose report it is, if it is one."""
    title, name = index.source.title, index.company.name or ""
    is_the_same = row_title(title).casefold() == name.casefold() and not name.isupper()
    named = row_title(title) if row_title(title) != title and not is_the_same else name
    return (named.title() if named.isupper() and " " in named else named) if index.is_a_report else ""


def singular(dimension: str) -> str:
    """For "by region"."""
    words = _ADJECTIVES.get(
        dimension.lower(), dimension.lower() if dimension.istitle() or dimension[1:].islower() else dimension
    )
    return (
        re.sub(r"(?<=[^aeiou])ies$", "y", words)
        if words.endswith("ies")
        else re.sub(r"(?<=ss)es$|(?<![sui])s$", "", words)
    )


def listed(names: Sequence[str]) -> str:
    shown = [*names[:_MOST_LISTED], "others"] if names[_MOST_LISTED + 1 :] else names
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def as_a_phrase(measure: str) -> str:
    """ "Revenue; Cat food; Poland" is "cat food revenue for Poland"."""
    head, *rest = re.sub(rf" \({_BLANK}\)", "", measure).split("; ")
    phrase = lowered(head)
    for number, part in enumerate(rest):
        is_short = max(len(part.split()), len(head.split())) <= _LONGEST_COMPOUND
        if _QUALIFIES.match(part):
            phrase = f"{phrase} {lowered(part)}"
        elif is_short and not number and lowered(part) != part:
            phrase = f"{lowered(part)} {phrase}"
        else:
            phrase = f"{phrase}{',' if number and ' for ' in phrase else ' for'} {lowered(part)}"
    return phrase


def in_a_sentence(measure: str) -> str:
    """Nothing if it is too long to stand in the middle of one, or would say nothing there."""
    phrase = as_a_phrase(measure)
    is_fit = len(phrase.split()) <= _LONGEST_IN_A_SENTENCE and not re.search(r"[,?:]|^\(", phrase)
    return phrase if is_fit and not says_nothing(phrase) else ""


def measure_asked(question: str) -> str:
    """ "What was the revenue?" is "Revenue"."""
    counted = _HOW_MANY.fullmatch(question := tidy(question))
    return capitalised(counted[1] if counted else _WHAT_IS.sub("", question).removesuffix("?"))
