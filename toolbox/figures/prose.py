"""Reads the figures in a sentence, whether it is a claim or a source's prose."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from toolbox import limits
from toolbox.figures import inheritance, vocabulary
from toolbox.figures.amounts import Amount, find_amounts
from toolbox.figures.clauses import Clause, split_clauses
from toolbox.figures.company import Company
from toolbox.figures.figure import NOTHING, OF_THE_CHANGE, TOTAL, Figure, Kind, settled
from toolbox.figures.movement import kind_of, signed
from toolbox.figures.notation import COUNTS, any_of
from toolbox.figures.periods import Mention, Period, blank, find_periods
from toolbox.figures.quantity import Agreement, Unit, compare
from toolbox.figures.scope import narrowing_of, scope_of
from toolbox.figures.vocabulary import REVENUE, Terms, Word

_LABEL = re.compile(
    r"\b(?:note|item|phase|series|section|tier|level|rule|form|asc|asu|page|top|no\.|class|type)[\s-]$", re.I
)
_MODEL = re.compile(
    r"(?<![\w.,$€£¥(-])(\d{3})(?:[A-Z](?<![MKB]))?(?:-\d+)?(?![\w%]|[.,]\d| ?(?:[mb]illion|thousand|percent|basis))"
)
_NUMBERED_HEADING = re.compile(r"\(\d\)|\d\d?\.\d{0,2} [A-Z]")
_IN_THE_DOLLAR = re.compile(r"[^,;]*?\b(?:per|each|every|on the|in the) (?:\w+ ){0,2}(?:dollar|euro|pound)\b")
_DURATION = re.compile(r"[\s-](?:(?:consecutive|straight|fiscal)\s)?(?:year|month|week|day|decade|quarter)s?\b")
_COMPARED = re.compile(
    r"(?:compared (?:to|with)|\bvs\.?|versus|against|\bon top of|\bpreviously)\s+(?:\w+\s+){0,5}$"
    r"|\bfrom\s+(?:an? (?:\w+ ){1,2}of\s+)?$",
    re.I,
)
_BASE = re.compile(
    r"(?:\bfrom|compared (?:to|with)|\bvs\.?|versus|against|\bthan(?: in| at)?|\bsince|\bbetween|relative to"
    r"|(?<=%) (?:above|below)"
    r"|\b(?:up|down|improvement|increase|decrease|rise|fall)(?: of)? \S*\d\S*(?: [mb]illion)? on)\s+"
    r"(?:(?:the|same|corresponding|period|years?|of|in|it|they|was|were)\s+)*$",
    re.IGNORECASE,
)
_OWN_AFFAIR = re.compile(
    r"^(?:Founded|Established|Incorporated|Based|Headquartered|after)\b"
    r"|\b(?:before|until|charge of|run(?:s|ning) to|(?:matur|expir)\w+ in) \x1a"
    r"|\bof the \x1a+ [a-z]"
)
_THE_WHOLE_YEAR = re.compile(r"\b(?:over|for) the (?:full )?year\s*$")
_ANOTHER_THING = re.compile(
    r" (?:for|at|among) (?!(?:the |a )?(?:same|prior|previous|last|comparable (?!store)|end|year|\x1a))\w"
)
_YARDSTICK = re.compile(r"\b(?:below|above|behind|ahead of|short of|back (?:to|at))\s+(?:(?:its|their|the)\s+)?$", re.I)
_YEAR_BEFORE = re.compile(
    r"\b(?:a|one) year (?:earlier|ago|before)|\b(?:last|prior|previous)[ -]year|year before", re.I
)
_OVER_YEARS = re.compile(rf"\b(?:in|over) (?:the (?:last|past) )?({any_of(COUNTS)}|\d\d?) years", re.IGNORECASE)
_QUARTER_BEFORE = re.compile(r"\bqoq\b|sequential|quarter[ -]o(?:n|ver)[ -]quarter|(?:prior|previous) quarter", re.I)
_IN_PASSING = re.compile(
    r"\ba (?:small|large|slight)\b|\bthe other way\b|(?<=%) (?:above|below)\b|\btwelve months (?:earlier|ago)"
)
_OF_A_CHANGE = re.compile(r"\s*of (?:\S+ ){0,4}?(?:growth|increase|decline|decrease|(?<=the )(?:rise|fall))\b")
_OF_THE_TOTAL = re.compile(r"\s*of (?:the )?(?:group )?total\b(?! [\w\x1a\x1b])")
_SHARE_AFTER = re.compile(
    r"\s*(?:of(?! (?:them|which|it)\b)|(?<=x)\s)(?P<whole>.+?)"
    r"(?=\s(?:as|is|are|was|were|ca?me|comes|goes|went|into|on|from|works?)\s|[,(]|$)"
)
_COUNTED = re.compile(r"\s+(?P<whole>(?:\S+ ){0,2}?[a-z]+s)\b")
"""The "staff members" of "six in ten staff members"."""
_SHARE_NAMED = re.compile(
    r"(?:\b(?:per|each|every) (?:dollar|euro|pound) of|\bas an? (?:percent(?:age)?|%|share|proportion) of|"
    r"-to-|\bshare of)(?P<whole>.+?)"
    r"(?=\s(?:for|in|is|was|were|ratio|at|\w+ed|rose|fell)\b|[,(\d]|$)"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    clauses: tuple[Clause, ...]
    figures: dict[Clause, Figure]
    periods: tuple[Mention, ...]

    def is_start(self, clause: Clause) -> bool:
        """Whether its amount is where a move began, as in "down from $3m"."""
        return clause.amount is not None and self.text[: clause.amount.lead].endswith("from ")

    def end_against(self, start: Clause) -> Clause | None:
        """The $4m of "rose from $5m to $4m": where a move ends, if that is the wrong side of its start."""
        first = self.figures[start]
        said = vocabulary.tokens(self.text[start.start : start.end])
        if not self.is_start(start) or first.kind is not Kind.LEVEL or not vocabulary.APPRAISALS.isdisjoint(said):
            return None
        ends = [
            (clause, figure.quantity)
            for clause, figure in self.figures.items()
            if clause != start and figure.kind is Kind.LEVEL and figure.quantity.unit is first.quantity.unit
            if vocabulary.telling(figure.subject) == vocabulary.telling(first.subject)
        ]
        if len(ends) != 1 or first.quantity.value < 0 or ends[0][1].value < 0:
            return None
        clause, last = ends[0]
        is_backwards = (last.value - first.quantity.value) * first.direction < 0
        return clause if is_backwards and compare(last, first.quantity) is Agreement.DIFFERS else None


@dataclass(frozen=True)
class Reader:
    """Reads by one source's conventions."""

    company: Company
    decimal_comma: bool = False
    numbered_things: frozenset[str] = frozenset()
    """Numbers that the source uses as names, as of aircraft or plants."""

    def read(self, text: str) -> Sentence:
        hidden = self.company.hide(text)
        periods = find_periods(hidden)
        bare = blank(hidden, periods)
        unnamed = _MODEL.sub(lambda name: "x" * len(name[0]) if name[1] in self.numbered_things else name[0], bare)
        amounts = self._figures_among(find_amounts(unnamed, decimal_comma=self.decimal_comma), bare)
        if len(amounts) > limits.SENTENCE.most:  # a dump of data, in which each would be weighed against every other
            amounts = []
        clauses = split_clauses(bare, amounts)
        wording = _without(bare, amounts)
        words = self._words(wording, amounts, clauses)
        starts = [word.start for word in words]
        drafts = [
            _draft(clause, bare, words[bisect_left(starts, clause.start) : bisect_left(starts, clause.end)], periods)
            for clause in clauses
        ]
        figures = inheritance.complete(drafts, bare, periods, words)
        scope, places = scope_of(words, bare, amounts)
        for clause, figure in figures.items():
            own = figure.subject | figure.share_of
            items = (
                word for word in reversed(words) if word.term in vocabulary.line_items(own) and word.start < clause.end
            )
            written = next((_as_written(word, text) for word in items), "")
            figures[clause] = replace(figure, scope=scope & own, places=places & own, wording=written)
        return Sentence(text, tuple(clauses), figures, tuple(periods))

    def _words(self, wording: str, amounts: list[Amount], clauses: list[Clause]) -> list[Word]:
        """With its amounts taken out, "net income was $5m, or $0.50 per share" must not read as one term."""
        words = self.company.words(wording)
        if not any(sum(word.start < amount.start < word.end for amount in amounts) > 1 for word in words):
            return words
        return [
            Word(word.term, clause.start + word.start, clause.start + word.end)
            for clause in clauses
            for word in self.company.words(wording[clause.start : clause.end])
        ]

    def _figures_among(self, amounts: list[Amount], text: str) -> list[Amount]:
        """Leaves out the numbers that name or describe a thing. They stay in the sentence as words."""

        def is_name(amount: Amount) -> bool:
            return amount.quantity.unit is Unit.NUMBER and (
                (amount.start == 0 and _NUMBERED_HEADING.match(text) is not None)
                or _LABEL.search(text, max(0, amount.start - 10), amount.start) is not None
                or _DURATION.match(text, amount.end) is not None
            )

        def is_aside(amount: Amount) -> bool:
            return amount.quantity.unit is Unit.NUMBER and not amount.quantity.power and text[amount.start].isalpha()

        figures = [_as_a_share(amount, text) for amount in amounts if not is_name(amount)]
        return [amount for amount in figures if not is_aside(amount)] or figures


def _as_a_share(amount: Amount, text: str) -> Amount:
    """ "Two cents of every dollar" is 2%."""
    quantity = amount.quantity
    if quantity.unit is not Unit.MONEY or quantity.power != -2 or not _IN_THE_DOLLAR.match(text, amount.end):
        return amount
    return replace(amount, quantity=replace(quantity.times_ten_to(2), unit=Unit.PERCENT, currency=None))


def _as_written(word: Word, text: str) -> str:
    is_total = text[: word.start].lower().endswith("total ")
    return "total " * is_total + text[word.start : word.end].lower()


def _without(text: str, amounts: list[Amount]) -> str:
    for amount in amounts:
        text = text[: amount.lead] + " " * (amount.end - amount.lead) + text[amount.end :]
    return text


def _draft(clause: Clause, text: str, words: list[Word], periods: list[Mention]) -> inheritance.Draft:
    """What a clause says by itself."""
    wording = text[clause.start : clause.end]
    said = set(vocabulary.tokens(wording))
    period, base = _periods(clause, text, periods)
    period = period or (Period(months=12) if _THE_WHOLE_YEAR.search(wording) else None)
    terms = frozenset(word.term for word in words)
    names = narrowing_of(words, text, [clause.amount] if clause.amount else [])
    forecast = is_forecast(wording) or bool(period and period.forecast)
    is_apart = _OWN_AFFAIR.search(wording) is not None and (clause.is_cause or not clause.amount)
    if clause.amount is None:
        return inheritance.Draft(clause, None, terms, names, period, base, forecast, stands_apart=is_apart)

    amount = clause.amount
    before, after = text[clause.start : amount.lead], text[amount.end : clause.end]
    kind, direction = kind_of(amount, before, after, terms)
    is_contribution = amount.quantity.unit is Unit.PERCENT and _OF_A_CHANGE.match(after) is not None
    kind, direction = (Kind.LEVEL, 0) if is_contribution else (kind, direction)
    share_of, outside = _share(amount, kind, clause, text, words)
    share_of |= {OF_THE_CHANGE} if is_contribution else NOTHING
    compares = bool(_COMPARED.search(before) or ("(" in clause.joint and period and not vocabulary.telling(terms)))
    # In "FY23 sales rose from $5m to $6m" the period is the sentence's, and not that of the $5m.
    is_start = before.endswith("from ") and not any(amount.end <= m.start < clause.end for m in periods)
    is_origin = amount.quantity.unit is Unit.NUMBER and not direction and re.match(r" [a-z]+(?: [a-z]+)?s\b", after)
    if is_origin and re.search(r"^from\s+$", before) and "," in clause.joint:  # "$5bn, from 2bn payments"
        compares = is_start = False
    if not is_start and _ANOTHER_THING.match(after) and not _YEAR_BEFORE.search(after):  # "against 4% for stores"
        compares = False
    if compares and base and not period:
        period, base, is_start = base, None, False
    is_loss = bool(said & vocabulary.LOSS) or bool("used" in said and terms & vocabulary.SIGNED)
    is_last_year = kind is Kind.LEVEL and not direction and _YEAR_BEFORE.search(wording) is not None
    figure = Figure(
        quantity=signed(amount, kind, direction, is_loss),
        kind=kind,
        subject=settled(_subject(outside, names, amount, wording), amount.quantity.unit, kind),
        narrowing=names,
        share_of=share_of,
        period=period,
        base=base or _implied_base(wording, period),
        is_prior=is_start or (not period and (compares or is_last_year)),
        is_forecast=forecast,
        is_loss=is_loss,
        is_hedged=not vocabulary.HEDGES.isdisjoint(
            re.findall(r"\b[a-z]+\b", text[: amount.lead].replace("If ", "if "))
        ),
        is_ambiguous=not vocabulary.NEGATION.isdisjoint(vocabulary.tokens(before))
        or (amount.quantity.unit is Unit.MULTIPLE and "growth" in vocabulary.tokens(before)[-2:]),
        direction=direction,
    )
    compares = compares and not (is_start and period)
    return inheritance.Draft(
        clause, figure, figure.subject, names, period, base, forecast, compares, before.endswith("from "), is_apart
    )


def _subject(words: list[Word], names: Terms, amount: Amount, wording: str) -> Terms:
    subject = frozenset(word.term for word in words)
    subject -= {word.term for phrase in _IN_PASSING.findall(wording) for word in vocabulary.words(phrase)}
    if re.search(r"\bburn\w* [^,]*\bcash\b", wording) and vocabulary.line_items(subject) == {"@cash"}:
        subject = subject - {"@cash"} | {"@free cash flow"}
    if years := _OVER_YEARS.search(wording):
        subject -= {vocabulary.stem(years[1].lower())}
    if re.search(r"\b(?:a|new) record\b", wording):  # and not the verb
        subject |= {"highest"}
    if re.search(r"(?<!\bas)(?:/|[\s-]a[ -])share\b(?! of)", wording):
        subject |= {"#per share"}
    if (
        re.search(r" (?:in|of) cash\b", wording) and len(vocabulary.telling(subject)) > 1
    ):  # how it was paid, and not what it is
        subject -= {"@cash"}
    is_unnamed = amount.quantity.unit is Unit.MONEY and not vocabulary.line_items(subject)
    if is_unnamed and re.search(r"\b(?:lost|earned)\b", wording) and vocabulary.telling(subject) <= names:
        subject |= {"@profit"}
    return subject


def _implied_base(wording: str, period: Period | None) -> Period | None:
    """Where a change starts from, by "over five years" or "quarter on quarter"."""
    if years := _OVER_YEARS.search(wording):
        count = COUNTS.get(years[1].lower()) or int(years[1])
        return replace(period, year=period.year - count) if period and period.year else Period(months_back=12 * count)
    return Period(months_back=3) if _QUARTER_BEFORE.search(wording) else None


def is_forecast(wording: str) -> bool:
    """A capital in mid-sentence, or a possessive, makes "Target" or "Plan" a name."""
    nouns = r"\b(?:pension|benefit|stock|incentive|repurchase) plans?|(?<![\x1b])(?<!\b[Ww]e)(?<!\bit) projects?\b"
    plain = re.sub(rf"\b[A-Z]\w+['’]s|(?<=\w )[A-Z][a-z]+|{nouns}", "", wording)
    return not vocabulary.FORECAST.isdisjoint(vocabulary.tokens(plain))


def period_set_by(heading: str) -> Period | None:
    """The one period that a title or a label is about. "Since 2020" and "against FY21" set none."""
    mentions = [mention for mention in find_periods(heading) if mention.period != Period()]
    own = [
        m.period
        for m in mentions
        if not any(cue.search(heading, max(0, m.start - 45), m.start) for cue in (_BASE, _YARDSTICK))
    ]
    return own[0] if len(own) == 1 and "since" not in vocabulary.tokens(heading) else None


def _periods(clause: Clause, text: str, periods: list[Mention]) -> tuple[Period | None, Period | None]:
    """The period that the clause is about, and the one that it compares with."""
    mentions = [m for m in periods if clause.start <= m.start < clause.end and m.period != Period()]
    bases = [m.period for m in mentions if _BASE.search(text, max(0, m.start - 45), m.start)]
    others = [m.period for m in mentions if m.period not in bases]
    period = next((period for period in others if period.year), others[0] if others else None)
    for other in others:
        if period and not other.year:
            period = period.filled_from(other)
    base = next((base for base in bases if base.year or base.through or base.month), None)
    if period and period.since:
        return replace(period, since=None), replace(period, year=period.since, since=None)
    if period and base:
        period, base = period.filled_from(base), base.filled_from(period)
        if base.year and period.year and base.year > period.year:
            return base, period
    return period, base


def _share(amount: Amount, kind: Kind, clause: Clause, text: str, words: list[Word]) -> tuple[Terms, list[Word]]:
    """The denominator, and the words that are left for the subject."""
    unit = amount.quantity.unit
    if unit not in (Unit.PERCENT, Unit.POINTS, Unit.MULTIPLE):
        return NOTHING, words
    match = _SHARE_NAMED.search(text, clause.start, clause.end)
    if match and match[0].startswith("-to-"):  # "debt-to-capital" is a ratio, and "direct-to-consumer" is not
        sides = (word for word in words if word.end == match.start() or word.start == match.start("whole"))
        match = match if vocabulary.line_items(word.term for word in sides) else None
    if not match and kind is Kind.LEVEL:
        if _OF_THE_TOTAL.match(text, amount.end, clause.end):
            return frozenset({TOTAL}), words
        counted = _COUNTED if amount.quantity.worded and " in " in text[amount.start : amount.end] else _SHARE_AFTER
        match = _SHARE_AFTER.match(text, amount.end, clause.end) or counted.match(text, amount.end, clause.end)
    if match:
        is_inside: Callable[[Word], bool] = lambda word: match.start("whole") <= word.start < match.end("whole")  # noqa: E731
        whole = frozenset(word.term for word in words if is_inside(word)) - vocabulary.GRAMMAR
        if vocabulary.telling(whole):
            return whole, [word for word in words if not is_inside(word)]
    said = set(vocabulary.tokens(text[clause.start : clause.end]))
    items = vocabulary.line_items(word.term for word in words)
    is_margin = said & {"margin", "margins"} or (
        said & {"ratio", "intensity", "rate"} and items - vocabulary.STOCKS - {"@tax rate"}
    )
    return (frozenset({REVENUE}) if is_margin else NOTHING), words
