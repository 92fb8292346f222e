"""Finds the amounts in a text, in the notations that reports and slides use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.figures import measures, notation
from toolbox.figures.notation import any_of, key
from toolbox.figures.quantity import Bound, Quantity, Unit

_LONGEST_NUMBER = 22
"""In characters. Anything longer is a serial number."""
_SPACE = "[ \u00a0\u202f\u2009]"
_CURRENCY = f"(?-i:{any_of(notation.CURRENCY_SIGNS)})"
_DIGITS = (
    r"(?:\d{1,3}(?:(?:[\u00a0\u202f\u2009'’]\d{3})+|(?:[ ]\d{3})+(?![\d%]|[.,]\d{3}))(?:[.,]\d+)?(?!\d)"
    r"|\d(?:[.,]\d+E[-+]?\d\d?|E[-+]\d\d)\b|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
)
_DIGIT = "(?:one|two|three|four|five|six|seven|eight|nine)"
_TENS = rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -]{_DIGIT}\b|{any_of(notation.COUNTS)})"
_HUNDREDS = rf"(?:(?:{_TENS}|a)\shundred(?:(?:\sand)?\s{_TENS}\b)?|{_TENS})"
_THOUSANDS = rf"{_HUNDREDS}(?:\sthousand(?:\sand)?\s{_HUNDREDS}\b(?!\s(?:thousand|[mb]illion|percent)))?"
_A_PRICE = rf"{_DIGIT}\s(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -]{_DIGIT})?\b(?![ -](?:percent|thousand|year))"
"""As it is spoken: "four eighty" is 4.80."""
_WORD_NUMBER = rf"{_A_PRICE}|{_THOUSANDS}(?:\spoint(?:\s{_DIGIT}\b)+|\sand\sa\shalf)?(?:\b|(?=fold))"
_AMOUNT = re.compile(
    rf"""(?P<open>\((?=[^()]{{1,32}}\)))?
    (?:(?<![\w%)])(?P<sign>[-+−–]))?
    (?:(?<![A-Za-z])(?P<kilo>(?-i:[TkM])(?=[A-Z€]))?(?P<currency>{_CURRENCY}){_SPACE}?
        (?P<inner>[-+−–]|\((?=[\d.,]+{_SPACE}?\)))?
      |(?<=(?-i:[a-z]{{3}}))(?=\d+[.,]\d)|(?<![\w/#])(?<!\d[.,:])(?<!(?-i:[A-Z])-))
    (?:(?P<digits>{_DIGITS})|(?P<words>{_WORD_NUMBER}))
    (?P<close>{_SPACE}?\))?
    (?:[\s-]?(?P<scale>{any_of(notation.SCALES)})(?![a-z&])|{_SPACE}?(?P<kilo_after>(?-i:[TkM]))(?={_CURRENCY}))?
    (?P<plus>\+(?!\d))?
    (?:[\s-]?(?P<unit>{any_of([*notation.UNITS, *notation.SUBUNITS, *notation.CURRENCY_NAMES])})(?![a-z])
      |{_SPACE}?(?P<currency_after>{_CURRENCY})(?!\w|{_SPACE}?\d))?
    (?P<plus_after>\+(?!\d))?
    (?P<close_after>\))?
    (?!(?<=\d)(?:(?!{measures.WRITTEN})\w|[.,:/]\d))""",
    re.IGNORECASE | re.VERBOSE,
)
_BOUND = re.compile(rf"(?<![\w.])({any_of(notation.BOUNDS)})(?:\s+(?:the|an?))?\s*$|([~≈<>≤≥])\s*$", re.IGNORECASE)
_NO_LIMIT = re.compile(
    r"\b(?:(?:went|gone|goes|is|was|moves|steps|ticks|edges|\w+ed) up to"
    r"|turn(?:s|ed|ing)? over|(?:handed|took) over)\s+$"
)
_A_WEIGHT = re.compile(r"\$|\bpounds (?:of|per)\b|\bweigh|\b(?:produc|shipp|capacit|copper|volume)", re.IGNORECASE)
_TRADING_NAMES = re.compile(r" (?:banners|brands|names|labels)\b")
_RANGE_JOINT = re.compile(r"\s?[-–—]\s?|\s+to\s+|\s+and\s+|,? (?:maybe|or maybe|perhaps) ")
_MOVEMENT = re.compile(
    r"\b(?:from|by|up|down|\w+(?:ed|ose|ell|rew)|(?:in|de)creases? of)\s+(?:\w+ly\s+)?$", re.IGNORECASE
)
_AFTER_A_FRACTION = (
    r"\s*(?:$|[,.;(\x1a]|(?:of|to|in|at|on|for|from|over|since|between|during|against|and|but|while|yoy|vs|year|last"
    r"|lower|higher|bigger|larger|smaller|more|less|above|below)\b)"
)
_WORDED = re.compile(
    rf"""\b(?:(?!(?<=and.)a.half)(?P<top>an?|{any_of(notation.COUNTS)})
            [ -](?P<fraction>{any_of(notation.FRACTIONS)})s?\b
            (?:(?<!s)(?={_AFTER_A_FRACTION})|(?<=s)(?<!quarters)|(?<=three.quarters))
      |(?<!first.)(?<!second.)(?<!the.)(?<!\ a.)(?P<half>half)
            (?=\s+(?:the|its|their|all)\b|(?!\s+year){_AFTER_A_FRACTION})
      |(?<![\d,])(?<!\d\.)(?P<some>{any_of(notation.COUNTS)}|\d)(?:(?<=one)\s[a-z]+)?\s+(?:in|out\ of)\s+(?:every\s+)?
            (?P<all>{any_of(notation.COUNTS)}|[2-9]|[12]0)\b(?![.,]\d)
      |(?P<band>{any_of(notation.BANDS)})s?\b(?:\s?%|\ percent(?:age)?)?
      |(?P<level>low|mid|high)[ -](?P<decade>[1-9]0)'?s\b%?
      |(?<!two.)(?P<multiple>{any_of(notation.MULTIPLES)})\b(?![ -](?:digit|down|a\b))
      |(?:by\s+)?(?P<point>an?)\s+(?:full\s+)?(?:percentage\s+)?point\b(?!\s+of))""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Amount:
    """A quantity where it stands in a text. `start` and `end` leave out any word of approximation before it."""

    quantity: Quantity
    start: int
    end: int
    lead: int
    """Where that word starts."""
    signed: bool = False


def find_amounts(text: str, *, decimal_comma: bool = False) -> list[Amount]:
    """Blank out dates first: this takes "2023" for a number. `decimal_comma` settles only what "5.868" means."""
    worded = [_worded(match) for match in _WORDED.finditer(text) if not _is_a_length_of_time(match)]
    taken = {at for amount in worded for at in range(amount.start, amount.end)}
    written = [
        amount
        for match in _AMOUNT.finditer(text)
        if (amount := _written(match, text, decimal_comma)) and taken.isdisjoint(range(amount.start, amount.end))
    ]
    return [_with_bound(amount, text) for amount in sorted([*_ranges(written, text), *worded], key=lambda a: a.start)]


def uses_decimal_comma(text: str) -> bool:
    """Decided for a whole document, from the numbers that can be read only one way."""
    commas = len(re.findall(r"(?<![\d.,])\d+(?:\.\d{3})*,\d{1,2}(?![\d.,]?\d)|\d\.\d{3}\.\d{3}", text))
    points = len(re.findall(r"(?<![\d.,])\d+(?:,\d{3})*\.\d{1,2}(?![\d.,]?\d)|\d,\d{3},\d{3}", text))
    return commas > points


def read_number(digits: str, decimal_comma: bool = False) -> Decimal | None:
    """None for what is no number, such as the "1.2.3" of a section."""
    plain = re.sub(r"[\s'’]", "", digits)
    marks = re.findall(r"[.,]", plain)
    if len(plain) > _LONGEST_NUMBER:
        return None
    if not marks or "e" in plain.lower():
        return Decimal(plain.replace(",", "."))
    whole, _, last = plain.rpartition(marks[-1])
    if len(marks) == 1:
        could_group = len(last) == 3 and 0 < len(whole) <= 3 and whole[0] != "0" and plain == digits
        is_decimal = not could_group or (marks[0] == ",") == decimal_comma
    else:
        is_decimal = marks[-1] != marks[0]
    grouped = whole if is_decimal else plain
    if not re.fullmatch(r"\d*|\d{1,3}([.,])(?:\d{2,3}\1)*\d{3}", grouped):
        return None
    return Decimal(re.sub(r"\D", "", grouped) + (f".{last}" if is_decimal else ""))


def _written(match: re.Match[str], text: str, decimal_comma: bool) -> Amount | None:
    if match["words"]:
        number: Decimal | None = _spoken(key(match["words"]))
        if number == 1 and not (match["scale"] or match["unit"]):  # far more often a pronoun
            return None
    else:
        number = read_number(match["digits"], decimal_comma)
    if number is None or match["digits"] == "000":  # "£000" is a scale
        return None
    unit, currency, power = _unit(match)
    if key(match["unit"] or "") == "pounds" and _A_WEIGHT.search(text):
        unit, currency = Unit.NUMBER, None
    closed = "close" if match["close"] else "close_after" if match["close_after"] else None
    opened = match["open"] or match["inner"] == "("
    bracketed = bool(opened and closed) and not _is_aside(match, text)
    sign = match["sign"] or (match["inner"] or "").strip("(")
    step = Decimal(1).scaleb(int(number.as_tuple().exponent) + power)
    bound = Bound.OVER if match["plus"] or match["plus_after"] else Bound.EXACT
    quantity = Quantity(number.scaleb(power), step, unit, currency, bound, power=power)
    if unit is Unit.NUMBER:
        quantity = replace(quantity, measure=measures.measure_at(text, match.end()))
    start = match.start() + (1 if match["open"] and not bracketed else 0)
    end = match.start(closed) if closed and not bracketed else match.end()
    negative = sign != "+" if sign else bracketed
    return Amount(-quantity if negative else quantity, start, end, start, signed=bool(sign) or bracketed)


def _spoken(words: str) -> Decimal:
    if " thousand " in words:
        return sum(
            (size * _spoken(part) for size, part in zip((1000, 1), words.split(" thousand "), strict=True)), Decimal(0)
        )
    if re.fullmatch(_A_PRICE, words):
        units, _, cents = words.partition(" ")
        return _spoken(units) + _spoken(cents).scaleb(-2)
    whole, _, decimals = words.replace("and a half", "point five").partition(" point ")
    number = 0
    for word in whole.split():
        number = 100 * (number or 1) if word == "hundred" else number + notation.COUNTS.get(word, 0)
    return Decimal(f"{number}.{''.join(str(notation.COUNTS[word]) for word in decimals.split())}")


def _unit(match: re.Match[str]) -> tuple[Unit, str | None, int]:
    kilo = match["kilo"] or match["kilo_after"]
    power = (6 if kilo == "M" else 3) if kilo else notation.SCALES.get(key(match["scale"] or ""), 0)
    word = key(match["unit"] or "")
    if sign := match["currency"] or match["currency_after"]:
        return Unit.MONEY, notation.CURRENCY_SIGNS[sign], power
    if match["scale"] == "t" and not word:  # far more often tonnes
        power = 0
    if word in notation.CURRENCY_NAMES:
        return Unit.MONEY, notation.CURRENCY_NAMES[word], power
    if word in notation.SUBUNITS:
        return Unit.MONEY, notation.SUBUNITS[word], -2
    if notation.UNITS.get(word) == "basis_points":
        return Unit.POINTS, None, -2
    return Unit(notation.UNITS.get(word, "number")), None, power


def _is_aside(match: re.Match[str], text: str) -> bool:
    """The brackets are punctuation in "Europe (34%)", and a minus in "was (34)%" and "of ($5m)"."""
    if match["inner"] == "(" or (match["close"] and match.end("close") < match.end()):
        return False
    before = text[max(0, match.start() - 12) : match.start()]
    return not re.search(r"(?:^|[:=]|\b(?:of|was|were|is|are|to|from|at|vs\.?))\s*$", before)


def _ranges(amounts: list[Amount], text: str) -> Iterator[Amount]:
    index = 0
    while index < len(amounts):
        joined = _range(amounts[index], amounts[index + 1], text) if index + 1 < len(amounts) else None
        yield joined or amounts[index]
        index += 2 if joined else 1


def _range(first: Amount, second: Amount, text: str) -> Amount | None:
    """Joins "$1-2bn" and "4% to 5%", but not "rose 4% to 5%" or "from $1m to $2m"."""
    joint, before = text[first.end : second.start], text[max(0, first.start - 30) : first.start]
    if not _RANGE_JOINT.fullmatch(joint) or ("and" in joint and not before.lower().endswith("between ")):
        return None
    low, high = first.quantity, second.quantity
    is_bare = low.unit is Unit.NUMBER or (high.power and not low.power)
    moved = _MOVEMENT.search(before) and not re.search(r"\brang\w+ from $", before)
    if "to" in joint and re.search(r"\bby (?:\w+ )?$", before) and high.value > 3 * low.value:
        return None
    if "to" in joint and moved and (not is_bare or low.unit is not Unit.NUMBER or before.endswith("from ")):
        return None
    if low.unit not in (high.unit, Unit.NUMBER) and (high.unit is not Unit.NUMBER or low.unit is not Unit.MONEY):
        return None
    if is_bare and not low.power and low.value.scaleb(high.power) < abs(high.value):
        low = replace(low, value=low.value.scaleb(high.power), step=low.step.scaleb(high.power), power=high.power)
    far = -high.value if low.value < 0 and not second.signed else high.value
    if abs(low.value) >= abs(far) and not second.signed:
        return None
    unit = high.unit if low.unit is Unit.NUMBER else low.unit
    joined = replace(low, high=far, unit=unit, currency=low.currency or high.currency, step=min(low.step, high.step))
    return replace(first, quantity=replace(joined, measure=high.measure), end=second.end)


def _is_a_length_of_time(match: re.Match[str]) -> bool:
    """ "$5m a quarter" and "within a quarter"."""
    before = match.string[max(0, match.start() - 20) : match.start()]
    return key(match[0]) == "a quarter" and bool(
        re.search(r"(?:\d\S*(?: \w+)?(?<!by)|\b(?:in|within|for|once)) $", before)
    )


def _worded(match: re.Match[str]) -> Amount:
    one = Decimal(1)
    if match["band"] or match["level"]:
        if match["band"]:
            low, high = notation.BANDS[key(match["band"])]
        else:
            low, high = (int(match["decade"]) + end for end in notation.BANDS[f"{key(match['level'])} single digit"])
        quantity = Quantity(Decimal(low), one, Unit.PERCENT, high=Decimal(high), worded=True)
    elif match["multiple"]:
        quantity = Quantity(Decimal(notation.MULTIPLES[key(match["multiple"])]), one / 100, Unit.MULTIPLE, worded=True)
    elif match["point"]:
        return Amount(Quantity(one, one, Unit.POINTS), match.start("point"), match.end(), match.start("point"))
    else:
        top = notation.count_of(match["top"] or match["some"] or "") or 1
        bottom = notation.count_of(match["all"] or "") or notation.FRACTIONS.get(key(match["fraction"] or ""), 2)
        quantity = Quantity(round(Decimal(100 * top) / bottom, 1), one, Unit.PERCENT, worded=True)
    return Amount(quantity, match.start(), match.end(), match.start())


def _with_bound(amount: Amount, text: str) -> Amount:
    match = _BOUND.search(text, max(0, amount.start - 30), amount.start)
    if not match:
        return amount
    phrase = key(match[1] or match[2])
    if _NO_LIMIT.search(text, max(0, match.start() - 20), amount.start):
        return amount
    if phrase == "under" and _TRADING_NAMES.match(text, amount.end):
        return amount
    return replace(amount, quantity=replace(amount.quantity, bound=Bound(notation.BOUNDS[phrase])), lead=match.start())
