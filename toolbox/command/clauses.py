"""Telling the commands in a request from its reasons, its courtesies and what it forbids."""

from collections.abc import Iterator
from dataclasses import dataclass

from toolbox.command.words import Words

EDITING = "DELETE MOVE PUT COPY ADD RENAME CHANGE SWAP MAKE OPEN CLOSE"
_BREAK = "[STOP COMMA COLON DASH AND BECAUSE]+"
_OWN_CLAUSE = f"^[{EDITING} VERB TAKE KEEP NOT INSTEAD NO UNWANTED WANT WE IT IS IF] | [MUST IS UNWANTED GO KEEP]"
_STRUCTURE = "[PART PARTS BULLET BULLETS NOTES TITLE IT NAME QUOTE URL SOURCE FILE THIS WE COPY EVERYWHERE WITH]"
_TAKES_TEXT = "[ADD RENAME CHANGE CALLED SAY TITLE NEW]"


@dataclass(frozen=True)
class Command:
    words: Words
    context: tuple[Words, ...]
    """The request's other clauses, the nearest earlier one first, where "it" or a missing target is looked for."""
    asides: tuple[Words, ...]
    """Those of them that are neither commands nor forbid anything."""


def commands_in(request: Words) -> list[Command]:
    clauses = list(_with_complements(list(_clauses(request))))
    allowed = [each for each in clauses if not is_forbidding(each)]
    orders = [each for each in allowed if _is_order(each)] or [each for each in allowed if _is_wish(each)]
    if not orders and allowed:
        whole = sum(allowed[1:], allowed[0])
        return [Command(whole, tuple(each for each in clauses if each not in allowed), ())]
    asides = tuple(each for each in allowed if each not in orders)
    return [
        Command(each, (*reversed(clauses[: clauses.index(each)]), *clauses[clauses.index(each) + 1 :]), asides)
        for each in orders
    ]


def is_forbidding(clause: Words) -> bool:
    if clause.has("^ KEEP [^AFTER BEFORE START END]* $ | ^ IF"):
        return True
    return clause.has(f"^ [^{EDITING}]* [NOT NO INSTEAD] [^QUOTE]{{0,3}} [{EDITING} VERB GO] | ^ [NOT INSTEAD]")


def _is_order(clause: Words) -> bool:
    head = clause.find(f"^ [{EDITING} VERB] | ^ TAKE .* [OUT TO]")
    return head is not None and not (head.whole.row[0].is_inflected and not head.before)


def _is_wish(clause: Words) -> bool:
    return clause.has(f"UNWANTED | [MUST WANT] .* [{EDITING} GO SAY CALLED NEW AFTER BEFORE ORDINAL START END IS OUT]")


def _clauses(request: Words) -> Iterator[Words]:
    breaks = list(request.find_all(_BREAK))
    start = 0
    for found, following in zip(breaks, [*breaks[1:], None], strict=False):
        at, end = len(found.before), len(request) - len(found.after)
        current, piece = request[start:at], request[end : len(following.before) if following else None]
        if _ends(current, found.whole, piece):
            if current.has("."):
                yield current
            start = end
    if request[start:].has("."):
        yield request[start:]


def _ends(current: Words, mark: Words, piece: Words) -> bool:
    if not (current.has(".") and piece.has(".")) or mark.has("STOP"):
        return True
    if piece.has("^ INSTEAD [WORD QUOTE NUMBER ON]+ $") and not piece.has("NAME"):  # "September, not June"
        return False
    if mark.has("BECAUSE"):
        return not current.has(_TAKES_TEXT) or piece.has(f"{_STRUCTURE} | ^ THE") or mark.plain == "because"
    if mark.has("COLON") and current.has(f"{_TAKES_TEXT} | BULLET $"):
        return current.has("[WE IS]") and not current.has("^ [ADD RENAME CHANGE] | SAY $") and _is_order(piece)
    if not piece.has(_OWN_CLAUSE):
        return _is_order(current) and piece.has("^ THE [WORD]+ [^PART BULLET]* $") and not mark.has("AND") and not current.has("COMMA")
    return not current.has(_TAKES_TEXT) or piece.has(f"{_STRUCTURE} | ^ [NOT KEEP NO IS] | ^ CHANGE .* TO")


def _with_complements(clauses: list[Words]) -> Iterator[Words]:
    """In "add a slide and call it Risks", the second clause finishes the first."""
    while clauses:
        clause = clauses.pop(0)
        creates = clause.has("COPY | [ADD NEW] .* [PART BULLET] | ^ [MAKE WANT PUT] A .* PART") and not is_forbidding(clause)
        while creates and clauses and clauses[0].has("^ [RENAME PUT MOVE MAKE KEEP GIVE]? (IT | THE? [COPY TITLE NEW]) [^IS]".replace(" GIVE", "")):
            if clauses[0].has("^ KEEP") and not clauses[0].has("[AFTER BEFORE]"):
                break
            clause = Words(clause.request, (*clause.row, *clauses.pop(0).row))
        yield clause
