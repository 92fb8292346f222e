"""Reads a request, or a highlighted claim: what it names, for when, and what the point is."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from toolbox.evidence.phrases import stems_of
from toolbox.figures import vocabulary
from toolbox.figures.amounts import Amount, find_amounts
from toolbox.figures.figure import NOTHING
from toolbox.figures.notation import count_of
from toolbox.figures.periods import Period, blank, find_periods
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits.rewording import reworded
from toolbox.text.sentences import tidy
from toolbox.text.word_lists import word_lists

_DATA = word_lists(__package__, "asking.toml")


def _any_of(choices: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)", re.IGNORECASE)


_AIMS, _FORMS, _STEPS, KINDS, _CUES = (
    {key: _any_of(each) for key, each in _DATA[name].items()} for name in ("aims", "forms", "steps", "kinds", "cues")
)
RESIDUAL = re.compile(_DATA["words"]["residual"], re.IGNORECASE)
KEY_MEASURES: tuple[str, ...] = tuple(_DATA["words"]["key"])
_MOVES = vocabulary.UP | vocabulary.DOWN | vocabulary.CHANGE | vocabulary.COMPOUND | vocabulary.FLAT
_IDLE = frozenset(_DATA["words"]["asking"].split()) | _MOVES
IDLE = stems_of(" ".join(_IDLE))
LIGHT = stems_of(_DATA["words"]["light"])
_BY = re.compile(
    r"(?:(?<!driven )\b(?:by|(?:across|among)(?! all)|each(?: of)?|which(?: of)?|(?:top|bottom) (?!line)\w+"
    r"|(?<=\w )(?<!the )(?:bigg|larg)est(?= [a-z]+s\b)|under(?= the +\w+s\b))"
    r"|^(?:compare|benchmark|rank)) +(?:(?:the|its|our) +)?"
    r"((?:(?!(?:by|in|for|from|over|on|and|vs|with|since|between|against|at|to"
    r"|is|are|was|were|has|have|had|gr[eo]w|made|makes?|did|do|does|will|\w+ed)\b)[a-z][\w&-]* ?){1,3})",
    re.IGNORECASE,
)
_UP_TO_A_PLURAL = re.compile(r".*?(?<![su])s\b(?<!sales)|.*?(?=(?<!type)(?<!line)(?<!kind) of\b)")
_LEAD = re.compile(r"([^,;]*?)(?::| [-–—] |\x1e(?: +(?:on|by|for))?)(?=.*(?:,|\b(?:and|vs|versus)\b))")
_LISTED = re.compile(r"[;:+?]|,(?!\d{3})| / |\b(?:and|but|while|vs\.?|versus|against)(?!\w)", re.IGNORECASE)
_A_WALK = re.compile(r"(?:.*\bfrom |\W*)([^\x1a]*\w[^\x1a]*?) (?:down )?to ([^\x1a]+)", re.IGNORECASE)
_SINCE = re.compile(r"\b(?:since|from)\W+$", re.IGNORECASE)
_A_RUN = re.compile(r"\b(?:to|through|between|since|until)\b|[-–]", re.IGNORECASE)
_ASKS = re.compile(r"\s*(?:wh|how)|.*\?", re.IGNORECASE)
_LONGEST = 400


@dataclass(frozen=True)
class Brief:
    text: str
    pieces: tuple[str, ...] = ()
    """What is left to name the figures, cut where it lists several things: "Walmart U.S. sales"."""
    lead: str = ""
    """What it says of them all, before the list: "Base case"."""
    start: str = ""
    """The line from which a bridge leads to its measure."""
    aim: str = ""
    """One of the `aims` in `asking.toml`."""
    form: str = ""
    dimension: str = ""
    """What the figures are split by, in the user's words."""
    periods: tuple[Period, ...] = ()
    is_a_run: bool = False
    """The periods between those that it names are wanted too."""
    is_open_ended: bool = False
    is_on_last_year: bool = False
    step: int = 0
    """The length of its periods, in months."""
    last: int = 0
    """The three of "the last three years"."""
    top: int = 0
    plan: str = ""
    """What the results are to be set against: "budget"."""
    is_about_change: bool = False
    is_a_claim: bool = False
    nearest: int = 0
    """Which of the nearest figures to take, from 1, however unlikely it is that the request means them."""

    def says(self, cue: str) -> bool:
        """One of the `cues` in `asking.toml`."""
        return _CUES[cue].search(reworded(self.text)) is not None

    def about(self, topic: str) -> "Brief":
        return replace(self, pieces=(topic,))

    def one_by_one(self) -> list["Brief"]:
        """A request for each of the things that it lists."""
        aim = "" if self.aim == "key" else self.aim
        said = {piece: f"{self.lead} {piece} {'each year' * self.says('each_period')}".strip() for piece in self.pieces}
        return [replace(self.about(piece), text=text, aim=aim) for piece, text in said.items() if _topic(piece)]

    @property
    def is_a_sentence(self) -> bool:
        """So it has verbs and asides that no label will have."""
        return self.is_a_claim or _ASKS.match(self.text) is not None

    @property
    def kind(self) -> str:
        return kind_of(self.dimension)

    @property
    def is_over_time(self) -> bool:
        is_a_span = bool(self.periods[1:] or self.last or self.is_open_ended or self.is_on_last_year)
        return is_a_span or self.aim == "trend" or self.says("each_period")

    @property
    def measures(self) -> list[str]:
        """Its pieces, without the words that only ask."""
        return list(filter(None, map(_topic, self.pieces)))

    @property
    def topic(self) -> str:
        return " and ".join(self.measures)


def kind_of(dimension: str) -> str:
    found = ((match.end(), -match.start(), kind) for kind, each in KINDS.items() for match in each.finditer(dimension))
    return max(found, default=(0, 0, ""))[2]


def read_request(request: str, hidden: Callable[[str], str] = str) -> Brief:
    """`hidden` blanks the names of the sources' companies, so that "3M" is no amount and "Best Buy" no ranking."""
    whole = tidy(request)[:_LONGEST]
    text = reworded(hidden(whole))
    moves = _MOVES.intersection(vocabulary.tokens(_without(text, [_CUES["no_move"]])))
    has_moved = any(word.endswith("ed") for word in moves)
    is_a_claim = bool(has_moved or _CUES["asserts"].search(text)) and not _ASKS.match(text)
    last, top, plan = _counted("last", text), _counted("top", text), _CUES["plan"].search(text)
    timing = [*[_CUES["last"]] * bool(last), _CUES["on_last_year"], *_STEPS.values(), _CUES["idle"], _CUES["plan"]]
    dated = _without(text, timing)
    mentions = [each for each in find_periods(dated) if replace(each.period, months=None, is_end=False) != Period()]
    periods = list(dict.fromkeys(each for mention in mentions for each in _ends(mention.period)))
    part = next((each for each in periods if each.through and each.year), None)
    if part and _CUES["compares"].search(text):  # "Q2 2023 against 2022"
        periods = [each if each.through or each.month else replace(part, year=each.year) for each in periods]
    between = dated[mentions[0].start : mentions[-1].end] if mentions else ""
    before = dated[: mentions[0].start] if len(periods) == 1 else ""
    is_open_ended = bool(_SINCE.search(before) or (is_a_claim and _CUES["looks_back"].search(before)))
    is_a_run = len(periods) > 1 and bool(_A_RUN.search(between) or "between" in text.lower())
    is_about_change = bool(moves)

    words = blank(dated)
    by = next(filter(None, (_dimension_in(each, words) for each in _BY.finditer(words))), None)
    words = _blanked(words, *top[1]) if top else words
    amounts = list(filter(_is_claimed, find_amounts(words)))
    for amount in amounts:
        words = _blanked(words, amount.lead, amount.end)
    aim = _first(_AIMS, words) or ("mix" if any(words[a.end :].startswith(" of ") for a in amounts) else "")
    aim = aim or "rank" * bool(_CUES["superlative"].search(words))
    aim = "drivers" if aim in ("", "mix") and _CUES["of_the_change"].search(words) else aim
    if aim == "reasons":
        aim = "drivers" if is_about_change or vocabulary.line_items(w.term for w in vocabulary.words(words)) else "rank"
    start, end = by or next((each.span() for each in _CUES["split"].finditer(words)), (0, 0))
    dimension, is_compared = trimmed(words[start:end]), bool(by) and len(words[:start].split()) < 4
    places = " ".join(dimension[w.start : w.end] for w in vocabulary.words(dimension) if w.term in vocabulary.PLACES)
    words = f"{words[:start]}{places} {chr(0x1E) * is_compared}{words[end:]}"
    words = re.sub(r" on ", " ; ", words, count=1) if _CUES["compares"].match(text) and not by else words
    if is_a_claim and is_about_change and periods[1:] and not is_a_run:  # "cut in both 2018 and 2019"
        periods, aim = [max(periods, key=lambda each: each.year or 0)], aim or "trend"
    words = _without(words, [*_AIMS.values(), *_FORMS.values()])
    walk = _A_WALK.match(words) if aim == "drivers" else None
    is_a_walk = walk and all(_names_a_line(each) for each in walk.groups())
    lead, pieces = _pieces(walk[2] if walk and is_a_walk else words)
    return Brief(
        text=whole,
        pieces=pieces,
        lead=lead,
        start=trimmed(walk[1]) if walk and is_a_walk else "",
        aim=aim,
        form=_first(_FORMS, text),
        dimension=dimension,
        periods=tuple(periods),
        is_a_run=is_a_run,
        is_open_ended=is_open_ended,
        is_on_last_year=_CUES["on_last_year"].search(text) is not None,
        step=int(_first(_STEPS, text) or 0),
        last=last[0] if last and not (is_a_claim or periods[1:]) else 0,
        top=top[0] if top else 0,
        plan=next(filter(None, plan.groups()), "budget").lower() if plan else "",
        is_about_change=aim == "fastest" or is_about_change,
        is_a_claim=is_a_claim or (bool(amounts) and not _ASKS.match(text)),
    )


def _names_a_line(words: str) -> bool:
    return any(word.term in vocabulary.NAMED or word.term in ("gaap", "report") for word in vocabulary.words(words))


def trimmed(words: str) -> str:
    """Without the glue at either end."""
    pieces = tidy(re.sub(r"[\x1a\x1e?!:()]|['’]s\b", " ", words)).split()
    kept = [number for number, piece in enumerate(pieces) if vocabulary.words(piece)]
    return " ".join(pieces[kept[0] : kept[-1] + 1]).strip(" ,;-–") if kept else ""


def _pieces(words: str) -> tuple[str, tuple[str, ...]]:
    """ "Research and development" is one thing."""
    lead = _LEAD.match(words)
    listed = words[lead.end() :] if lead else words
    whole = [(word.start, word.end) for word in vocabulary.words(listed) if word.term in vocabulary.NAMED]
    cuts = [m.span() for m in _LISTED.finditer(listed) if m[0] == "," or not any(a < m.start() < b for a, b in whole)]
    edges = [0, *(edge for cut in cuts for edge in cut), len(listed)]
    pieces = tuple(filter(None, (trimmed(listed[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))))
    led = trimmed(lead[1]) if lead else ""
    return (led, pieces) if pieces[1:] else ("", tuple(filter(None, [" ".join([led, *pieces]).strip()])))


def _counted(cue: str, text: str) -> tuple[int, tuple[int, int]] | None:
    """The number in a cue such as "top five", and where it stands."""
    found = ((count_of(m[m.lastindex or 0]), m.span(m.lastindex or 0)) for m in _CUES[cue].finditer(text))
    return next((each for each in found if 0 < each[0] < 100), None)


def _is_claimed(amount: Amount) -> bool:
    """A plain number may be part of a name, as in "aged 25 to 34"."""
    return amount.quantity.unit is not Unit.NUMBER or bool(amount.quantity.power or amount.quantity.worded)


def _dimension_in(by: re.Match[str], text: str) -> tuple[int, int] | None:
    """In "the largest market by sales", what follows "by" is what is measured."""
    noun = (_UP_TO_A_PLURAL.match(by[1]) or [by[1]])[0]
    noun = _without_verbs(noun) if by[0].lower().startswith(("which", "each")) else noun
    terms = {word.term for word in vocabulary.words(_topic(noun))}
    is_an_item = bool(vocabulary.line_items(terms)) and not (kind_of(noun) or noun.endswith(("group", "grade")))
    is_ranked_by = by[0].lower().startswith("by") and _CUES["ranks"].search(text, 0, by.start())
    is_compared = by[0].lower().startswith(("compare", "benchmark", "rank"))
    is_a_name = noun[0].isupper() and not (kind_of(noun) or text.istitle())
    if is_an_item or is_a_name or is_ranked_by or (is_compared and not (noun.endswith("s") and noun.islower())):
        return None
    return (by.start(1), by.start(1) + len(noun)) if kind_of(noun) or terms - vocabulary.FREE else None


def _without_verbs(noun: str) -> str:
    """The "segment" of "Which segment fell fastest"."""
    most, _, last = noun.rstrip().rpartition(" ")
    is_a_verb = not kind_of(last) and (stems_of(last) <= IDLE | vocabulary.FILLER or kind_of(most))
    return _without_verbs(most) if most and is_a_verb else noun


def _topic(words: str) -> str:
    """A word such as "change" or "lower" stays where it is part of a line's name."""
    named = [(word.start, word.end) for word in vocabulary.words(words) if word.term[0] in "@#"]

    def kept(word: re.Match[str]) -> str:
        is_idle = (word[0].lower() in _IDLE or NOTHING < stems_of(word[0]) <= IDLE) and word[0] != "US"
        return "" if is_idle and not any(start <= word.start() < end for start, end in named) else word[0]

    return trimmed(re.sub(r"[^\W\d]+", kept, words).removesuffix("."))


def _ends(period: Period) -> list[Period]:
    return [replace(period, year=year, since=None) for year in (period.since, period.year) if year] or [period]


def _first(patterns: dict[str, re.Pattern[str]], text: str) -> str:
    return next((name for name, pattern in patterns.items() if pattern.search(text)), "")


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start].ljust(end) + text[end:]


def _without(text: str, patterns: Iterable[re.Pattern[str]]) -> str:
    """Blanked, so that offsets still hold."""
    for pattern in patterns:
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text
