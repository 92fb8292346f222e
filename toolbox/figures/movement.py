"""Whether an amount in a sentence is a level or a change, and which way it goes."""

import re

from toolbox.figures import vocabulary
from toolbox.figures.amounts import Amount
from toolbox.figures.figure import Kind
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.vocabulary import Terms

_ARRIVES = re.compile(
    r"(?:\b(?:to|from|at|reach\w*|hit|totall?\w+)|compared with|\bvs\.?|versus)\s+(?:an?\s+)?(?:\w+\s+of\s+)?$"
)
_OF_SOME = re.compile(r" of (?!(?:\w+ )?(?:growth|increase|decline|decrease)\b)")
_GROWTH_NOUN = re.compile(r"\b(?:growth|increase|decrease|decline|change|drop|rise|reduction|improvement)\b", re.I)
_GROWTH_AS_A_NAME = re.compile(
    r"\b(?:(?i:growth(?= (?:business|market|product|brand|platform|segment|venture)))"
    r"|(?:Lower|Higher)(?= [A-Z][a-z])|f(?:ell|alls?|alling)(?= (?:\w+ )?short| into | within | in the categor))"
)
_EFFECT = re.compile(
    r"\b(?:(?P<down>negative|adverse)|positive) (?:impact|effect|fluctuation)|\b(?:additional|incremental) (?:net )?"
    r"(?:sales|revenue)"
)
_DRAGS = re.compile(
    r"\b(?:(?:negative|adverse|unfavou?rable) (?:impact|effect) of"
    r"|(?:negatively|adversely|unfavou?rably) (?:impact|affect)\w* [^,;]* by) $"
)
_BY_HOW_MUCH = re.compile(r"\b(?:(?:over|under)(?:spen[dt]s?|ran|shot)\b[^,;]*|out|back) by $")
_A_YEAR = re.compile(r"\s*(?:a year|per year|per annum|p\.a\b|annually)")
_WRITTEN = frozenset({"wrote", "write", "written"})
_JUDGED = frozenset({"improved", "improves", "improvement", "worsened", "deteriorated"})


def kind_of(amount: Amount, before: str, after: str, terms: Terms) -> tuple[Kind, int]:
    quantity = amount.quantity
    before, after = without_growth_as_a_name(before), without_growth_as_a_name(after)
    if quantity.unit is Unit.PERCENT and _OF_SOME.match(after) and not before.endswith("by ") and not amount.signed:
        # In "44% of patients drop out" nothing drops by 44%.
        return Kind.LEVEL, direction_of(vocabulary.tokens(before)[::-1]) if _ARRIVES.search(before) else 0
    following = vocabulary.tokens(re.sub(r"\bfall(?:s|ing)? due\b", "due", after))
    stated = _stated(vocabulary.tokens(before), following[:4], terms)
    direction = stated or (0 if not amount.signed else -1 if quantity.value.is_signed() else 1)
    is_yearly = (stated or not before.strip()) and _A_YEAR.match(after)
    said = {*vocabulary.tokens(before), *following}
    if quantity.unit is Unit.PERCENT and (said & vocabulary.COMPOUND or is_yearly):
        return Kind.CAGR, direction or 1
    if following[:1] == ["off"] and quantity.unit in (Unit.MONEY, Unit.POINTS):  # "took $5m off sales"
        return Kind.CHANGE, -1
    is_a_drag = _DRAGS.search(before) or following[:1] in (["drag"], ["headwind"])
    if quantity.unit in (Unit.POINTS, Unit.PERCENT) and is_a_drag:
        return Kind.CHANGE, -1
    if quantity.unit is Unit.POINTS or (quantity.unit is Unit.MULTIPLE and quantity.worded):
        return Kind.CHANGE, direction
    if quantity.unit is Unit.PERCENT and terms & vocabulary.GROWTH_RATES:
        return Kind.CHANGE, direction or 1
    if quantity.unit is Unit.PERCENT and _GROWTH_NOUN.search(before) and "margin" not in said:
        return Kind.CHANGE, direction
    if quantity.unit is Unit.MONEY and (effect := _EFFECT.search(f"{before[-70:]} {after[:25]}")):
        return Kind.CHANGE, -1 if effect["down"] else 1
    if quantity.unit is Unit.PERCENT and following[:1] in (["above"], ["below"]):
        return Kind.CHANGE, 1 if following[0] == "above" else -1
    if _ARRIVES.search(before) and not direction_of(following[:1]):
        return Kind.LEVEL, stated
    if stated and not (quantity.unit is Unit.NUMBER and "added" in said and ("net" in said or not quantity.power)):
        is_noun = said & {"gain", "gains"} and quantity.unit is Unit.MONEY
        return (Kind.LEVEL, 0) if is_noun else (Kind.CHANGE, direction)
    is_signed_change = amount.signed and (direction > 0 or (quantity.unit is Unit.PERCENT and "margin" not in said))
    is_named = vocabulary.CHANGE.intersection([*vocabulary.tokens(before), *following[:2]])
    is_its_value = re.search(r"\b(?:of|is|was|are|were) $", before)  # "an NPS of +15"
    is_a_change = is_named or _BY_HOW_MUCH.search(before)
    return (Kind.CHANGE, direction) if is_a_change or (is_signed_change and not is_its_value) else (Kind.LEVEL, 0)


def _stated(before: list[str], after: list[str], terms: Terms) -> int:
    """Churn improves by falling. In "a rate of 9% falls | short of 10%", the "short" is in the next clause."""
    after = [] if before[-1:] == ["of"] and after in (["falls"], ["fell"]) else after
    direction = direction_of(before[::-1]) or direction_of(after)
    return -direction if terms & vocabulary.BETTER_LOWER and _JUDGED.intersection([*before, *after]) else direction


def without_growth_as_a_name(text: str) -> str:
    """Nothing is said to grow in "Growth Markets", or to fall in "Lower Saxony" or in "fell short"."""
    return _GROWTH_AS_A_NAME.sub("", text)


def direction_of(said: list[str]) -> int:
    """By the first word that gives one. The "up" of "made up" and "tied up" gives none."""
    if "up" in said and {"gave", "give", "gives", "given"}.intersection(said):
        return -1
    for at, word in enumerate(said):
        if word in vocabulary.UP and not (word == "up" and vocabulary.BEFORE_AN_IDLE_UP.intersection(said)):
            return 1
        if word in vocabulary.DOWN and not (word == "down" and _WRITTEN.intersection(said[max(0, at - 1) : at + 2])):
            return -1
    return 0


def signed(amount: Amount, kind: Kind, direction: int, is_loss: bool) -> Quantity:
    quantity = amount.quantity
    if amount.signed or quantity.unit is Unit.MULTIPLE:
        return quantity
    return -quantity if (is_loss if kind is Kind.LEVEL else direction < 0) else quantity
