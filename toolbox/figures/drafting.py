"""What one clause says by itself, before it takes anything from the rest of its sentence."""

import re
from dataclasses import replace

from toolbox.figures import inheritance, vocabulary
from toolbox.figures.amounts import Amount
from toolbox.figures.clauses import Clause
from toolbox.figures.figure import NOTHING, OF_THE_CHANGE, Figure, Kind, settled
from toolbox.figures.movement import kind_of, signed
from toolbox.figures.notation import COUNTS, any_of
from toolbox.figures.periods import Mention, Period, find_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.scope import narrowing_of
from toolbox.figures.shares import denominator
from toolbox.figures.vocabulary import Terms, Word
from toolbox.text.stems import stem

_COMPARED = re.compile(
    r"(?:compared (?:to|with)|\bvs\.?|versus|against|\bon top of|\bpreviously)\s+(?:\w+\s+){0,5}$"
    r"|\bfrom\s+(?:an? (?:\w+ ){1,2}of\s+)?$",
    re.I,
)
_BASE = re.compile(
    r"(?:\bfrom|compared (?:to|with)|\bvs\.?|versus|against|\bthan(?: in| at)?|\bsince|\bbetween|relative to"
    r"|(?:(?<=%) |\b(?=\w+ (?:its|their) ))(?:above|below)(?: its| their)?|[+−-]\d\S* on"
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
    r" (?:for|at|among|in) (?!(?:the |a )?(?:same|prior|previous|last|comparable (?!store)|end|year|\x1a))\w"
    r"| (?:internationally|domestically|abroad|elsewhere|online|offline)\b"
)
_YARDSTICK = re.compile(r"\b(?:below|above|behind|ahead of|short of|back (?:to|at))\s+(?:(?:its|their|the)\s+)?$", re.I)
_AGAINST_PLAN = re.compile(
    r"\b(?:ahead of|behind|above|below|short of|beat\w*|miss\w*|exceed\w*|under|over|than|in line with) "
    r"(?:(?:the|its|our|their) )?(?:budget|plan|target|forecast|guidance|expectations)\b(?! of)"
)
_YEAR_BEFORE = re.compile(
    r"\b(?:a|one) year (?:earlier|ago|before)|\b(?:last|prior|previous)[ -]year|year before", re.I
)
_OVER_YEARS = re.compile(
    rf"\b(?:in|over|within) (?:just |only )?(?:the (?:last|past) )?({any_of(COUNTS)}|\d\d?) years", re.IGNORECASE
)
_QUARTER_BEFORE = re.compile(r"\bqoq\b|sequential|quarter[ -]o(?:n|ver)[ -]quarter|(?:prior|previous) quarter", re.I)
_IN_PASSING = re.compile(
    r"\ba (?:small|large|slight)\b|\bthe other way\b|(?<=%) (?:above|below)\b|\btwelve months (?:earlier|ago)"
)
_OF_A_CHANGE = re.compile(r"\s*of (?:\S+ ){0,4}?(?:growth|increase|decline|decrease|(?<=the )(?:rise|fall))\b")


def draft_of(clause: Clause, text: str, words: list[Word], periods: list[Mention]) -> inheritance.ClauseDraft:
    wording = text[clause.start : clause.end]
    said = set(vocabulary.tokens(wording))
    period, base = periods_of(clause, text, periods)
    period = period or (Period(months=12) if _THE_WHOLE_YEAR.search(wording) else None)
    terms = frozenset(word.term for word in words)
    names = narrowing_of(words, text, [clause.amount] if clause.amount else [])
    forecast = is_forecast(wording) or bool(period and period.forecast)
    is_apart = _OWN_AFFAIR.search(wording) is not None and (clause.is_cause or not clause.amount)
    if clause.amount is None:
        return inheritance.ClauseDraft(
            clause, None, terms, names, period, base, forecast, stands_apart=is_apart, is_a_margin="margin" in said
        )

    amount = clause.amount
    before, after = text[clause.start : amount.lead], text[amount.end : clause.end]
    kind, direction = kind_of(amount, before, after, terms)
    is_contribution = amount.quantity.unit is Unit.PERCENT and _OF_A_CHANGE.match(after) is not None
    is_a_ratio = amount.quantity.unit is Unit.MULTIPLE and re.match(r"(?:twice|\w+ times) the ", text[amount.start :])
    kind, direction = (Kind.LEVEL, 0) if is_contribution or is_a_ratio else (kind, direction)
    share_of, outside = denominator(amount, kind, clause, text, words)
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
    is_loss = bool(said & vocabulary.LOSS - ({"lost"} if "lost" in after else set())) or bool(
        "used" in said and terms & vocabulary.SIGNED
    )
    is_loss &= amount.quantity.unit is Unit.MONEY or kind is not Kind.LEVEL or bool(said & {"margin", "negative"})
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
        is_ambiguous=not vocabulary.NEGATION.isdisjoint(vocabulary.tokens(re.sub(r"(?i)\bno[.,]", "", before))[-3:])
        or (amount.quantity.unit is Unit.MULTIPLE and "growth" in vocabulary.tokens(before)[-2:]),
        direction=direction,
    )
    compares = compares and not (is_start and period)
    return inheritance.ClauseDraft(
        *(clause, figure, figure.subject, names, period, base, forecast, compares, before.endswith("from "), is_apart),
        is_named=re.search(r"\ban? (?:[\w-]+ ){1,3}of $", before) is not None and kind is Kind.LEVEL,
        is_a_whole=before == "of ",
    )


def _subject(words: list[Word], names: Terms, amount: Amount, wording: str) -> Terms:
    subject = frozenset(word.term for word in words)
    subject -= {word.term for phrase in _IN_PASSING.findall(wording) for word in vocabulary.words(phrase)}
    if re.search(r"\bburn\w* [^,]*\bcash\b", wording) and vocabulary.line_items(subject) == {"@cash"}:
        subject = subject - {"@cash"} | {"@free cash flow"}
    if years := _OVER_YEARS.search(wording):
        subject -= {stem(years[1].lower())}
    if re.search(r"\b(?:a|new) record\b", wording):  # and not the verb
        subject |= {"highest"}
    if re.search(r"(?<!\bas)(?:/|[\s-]a[ -])share\b(?! of)", wording):
        subject |= {"#per share"}
    if re.search(r" (?:in|of) cash\b", wording) and len(vocabulary.telling(subject)) > 1:
        subject -= {"@cash"}  # how it was paid, and not what it is
    is_unnamed = amount.quantity.unit is Unit.MONEY and not vocabulary.line_items(subject)
    if is_unnamed and re.search(r"\b(?:lost|earned)\b", wording) and vocabulary.telling(subject) <= names:
        subject |= {"@profit"}
    if is_unnamed and re.match(r"(?:\w+,? )?(?:[Ww]e|[Tt]hey) did (?:\w+ )?[$€£]", wording):
        subject |= {vocabulary.REVENUE}
    return subject


def _implied_base(wording: str, period: Period | None) -> Period | None:
    """Where a change starts from, by "over five years" or "quarter on quarter"."""
    if years := _OVER_YEARS.search(wording):
        count = COUNTS.get(years[1].lower()) or int(years[1])
        return replace(period, year=period.year - count) if period and period.year else Period(months_back=12 * count)
    return Period(months_back=3) if _QUARTER_BEFORE.search(wording) else None


def is_forecast(wording: str) -> bool:
    """A capital in mid-sentence, or a possessive, makes "Target" or "Plan" a name. "Below budget" is a result."""
    nouns = r"\b(?:pension|benefit|stock|incentive|repurchase) plans?|(?<![\x1b])(?<!\b[Ww]e)(?<!\bit) projects?\b"
    nouns += r"|\bbudget (?:holder|owner)|\btarget (?:compan|name)"
    plain = re.sub(rf"\b[A-Z]\w+['’]s|(?<=\w )[A-Z][a-z]+|{nouns}", "", _AGAINST_PLAN.sub("", wording))
    return not vocabulary.FORECAST.isdisjoint(vocabulary.tokens(plain)) or bool(
        re.search(r"\b(?:set|agreed) to |(?<!likely )\bto be \w+ (?:to|by) ", plain)
    )


def period_set_by(heading: str) -> Period | None:
    """The one period that a title or a label is about. "Since 2020" and "against FY21" set none."""
    mentions = [mention for mention in find_periods(heading) if mention.period != Period()]
    own = [
        m.period
        for m in mentions
        if not any(cue.search(heading, max(0, m.start - 45), m.start) for cue in (_BASE, _YARDSTICK))
        if not re.match(r" (?:level|peak|high|low|baseline)s?\b", heading[m.end :])
    ]
    return own[0] if len(own) == 1 and "since" not in vocabulary.tokens(heading) else None


def periods_of(clause: Clause, text: str, periods: list[Mention]) -> tuple[Period | None, Period | None]:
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
