"""Putting roundabout requests the plain way, so that the grammar has to know only that.

Each step retags or drops words and leaves their offsets alone, so new text is still cut from what the user typed.
"""

from dataclasses import replace

from toolbox.command.clauses import EDITING
from toolbox.command.proposals import DeclinedError
from toolbox.command.spots import holds
from toolbox.command.targets import MENTION, Finder
from toolbox.command.wording import REPLACING, WIDENING
from toolbox.command.words import Found, Words

_NEIGHBOUR = f"THE PART THAT? [IS GO]? [AFTER BEFORE] (?: {MENTION} | NUMBER | THE [WORD THING]{{1,3}} | WORD )"
_DESCRIBED = (
    "(?: (?<=[OF ON TO FOR FROM AFTER BEFORE RENAME STOP]) | ^ ) THE PART THAT? [ABOUT WITH ON] [THE A]?"
    " [WORD THING] (?: [WORD THING NUMBER WITH] | AND (?=WORD) )*"
    " (?= [TO AS IS MUST COMMA COLON DASH SAY QUOTE STOP ADD] | $ )"
)
_PLACE = "[TO AFTER BEFORE BETWEEN ORDINAL LAST START END UP DOWN]"


def plainly(request: Words, finder: Finder) -> Words:
    for step in (
        _without_preamble,
        _without_afterthought,
        _as_one_command,
        _with_exception,
        _without_rejected_place,
        _without_links,
        _place_last,
    ):
        request = step(request)
    return _with_verbs(_with_numbers(request, finder), finder)


def _as(tag: str, words: Words, number: int = 0) -> Words:
    """One word that stands for these."""
    word = replace(words.row[0], tag=tag, plain=words.plain, end=words.row[-1].end, number=number, is_inflected=False)
    return Words(words.request, (word,))


def _without_preamble(request: Words) -> Words:
    """Who asked for it, or what it is for: "Legal says cut slide 4", "shorten the deck by cutting slide 4"."""
    if found := request.find(f"^ THE? WORD{{1,2}} (?: SAY TO? (?=[{EDITING}] .) | WANT (?=.* [{EDITING}]) )"):
        is_wish = found.whole.has("WANT")
        return found.whole[-1:] + found.after if is_wish else found.after
    found = request.find(f"^ [WORD VERB] THE? ({MENTION})? [^{EDITING} QUOTE]*? (WITH) ([DELETE MOVE ADD]) (?=.)")
    if not (found and found[3].plain.endswith("ing")):
        return request
    within = _as("ON", found[2]) + found[1] if found[1] else request[:0]
    return _as(found[3].row[0].tag, found[3]) + found.after + within


def _without_afterthought(request: Words) -> Words:
    """In "replace Acme with Apex, including the table", the end adds nothing to a change that is made everywhere."""
    if found := request.find("^ CHANGE .+ (ON THE? TITLE ([COMMA AND]+ THE? [BULLETS NOTES THING WORD]){2,}) STOP? $"):
        return request[: request.row.index(found[1].row[0])]
    found = request.find("[COMMA DASH] [^DASH STOP COMMA QUOTE]+ $")
    if not (found and found.whole.says(WIDENING) and found.whole.has("[THING TITLE BULLETS NOTES COVER ALL PARTS]")):
        return request
    is_narrow = found.before.has("[ADD CALLED COLON]") or (found.before.has(MENTION) and not found.before.has("ALL"))
    return request if is_narrow else found.before


def _as_one_command(request: Words) -> Words:
    """Cut and paste is a move, and to remove one text and put another in its place is to replace it."""
    if found := request.find(
        "^ (?: [DELETE TAKE] | PUT (?=[^AND]* OUT) ) ([^TO]+?) (?:OUT [^AND COMMA]*)?"
        " [AND COMMA]+ ([PUT MOVE ADD]) IT (.+)"
    ):
        return _as("MOVE" if found[2].has("ADD") else found[2].row[0].tag, found[2]) + found[1] + found[3]
    found = request.find("([DELETE UNWANTED]) (QUOTE | WORD+?) WORD?? EVERYWHERE? [AND COMMA STOP]+ (PUT) (.+)")
    if found and found.padded(4).says(REPLACING):
        return found.before + _as("CHANGE", found[1]) + found[2] + _as("WITH", found[3]) + found[4]
    if found := request.find("^ TAKE COLON ([WORD QUOTE]+) [COMMA STOP]? (CHANGE) WITH? (COLON) (.+)"):
        return found[2] + found[1] + _as("WITH", found[3]) + found[4]
    return request


def _with_exception(request: Words) -> Words:
    """Both "every slide but the cover" and "keep only slides 1 to 3" spare some and mean the rest."""
    found = request.find("ALL THE? [PART PARTS BULLET BULLETS NOTES] (AND) (?= [THE PART NAME NUMBER] [^IS MUST]* $)")
    if found and found[1].plain == "but":
        return found.before + found.whole[:-1] + _as("EXCEPT", found[1]) + found.after
    found = request.find("^ (KEEP) (THE? [ORDINAL LAST NUMBER]* PARTS [NUMBER COMMA AND TO DASH]*) STOP? $")
    if found and request.says(["only"]):
        return _as("DELETE", found[1]) + _as("EXCEPT", found[1]) + found[2]
    return request


def _without_rejected_place(request: Words) -> Words:
    """As in "not at the end but before Risks", or the other way round."""
    if found := request.find("[AFTER BEFORE] [^STOP]+? (COMMA? INSTEAD [AFTER BEFORE] [^STOP COMMA AND]+) STOP? $"):
        return request.where(lambda word: word not in found[1].row)
    return request.without("COMMA? INSTEAD [ON TO AFTER BEFORE] [^AND COMMA STOP]+ COMMA? AND (?=[ON TO AFTER BEFORE])")


def _place_last(request: Words) -> Words:
    """As in "Risks should be followed by a new slide called Timeline", or "make slide 9 a new slide"."""
    if found := request.find("^ MAKE? (PART NUMBER) (?:MUST IS)? (A NEW+ PART [^STOP]*) STOP? $"):
        return _as("ADD", found[1]) + found[2] + _as("AS", found[1]) + found[1]
    found = request.find(f"^ ({MENTION}) (MUST) IS (AFTER) (A [NEW COMMA]* PART [^STOP]*) STOP? $")
    return _as("ADD", found[2]) + found[4].without("(?<=NEW) COMMA") + found[3] + found[1] if found else request


def _without_links(request: Words) -> Words:
    """As in "Prices are falling - that should be the title", and "change the bullet that says X to Y"."""
    request = request.without("(?<=BULLET) SAY (?=QUOTE [TO WITH FOR SAY] .) | BECAUSE IT (?=SAY .)")
    return request.without("(?<=.) [DASH COMMA COLON] [THAT THIS IT] (?= MUST IS THE NEW? [TITLE LAST ORDINAL] .)")


def _with_numbers(request: Words, finder: Finder) -> Words:
    """A part that is described, as "the slide after the cover" is, becomes "slide 2"."""
    request = request.without("(?<=[IS NAME NUMBER]) THE PART THAT? [IS GO]? (?=[AFTER BEFORE] .)")
    for pattern in (_NEIGHBOUR, _DESCRIBED):
        for found in list(request.find_all(pattern)):
            if _is_destination(found):
                continue
            try:
                number = finder.part(found.whole)
            except DeclinedError:
                if found.before.has("[CALLED COLON SAY]"):  # It may be new text.
                    continue
                raise
            named = _as("PART", found.whole[:1]) + _as("NUMBER", found.whole[1:], number)
            request = request[: request.row.index(found.whole.row[0])] + named + found.after
    return request


def _is_destination(found: Found) -> bool:
    """In "move the slide after Risks", no slide is named."""
    return found.before.has("[MOVE PUT ADD] $") and not found.after.has(_PLACE)


def _with_verbs(request: Words, finder: Finder) -> Words:
    """In "rename slide 2 to Plan and slide 6 to People", the verb is said once and meant twice."""
    verb = request.find("^ ([RENAME CHANGE MOVE]) [^STOP]+? [TO WITH] .")
    gap = verb.after.find(f"([AND COMMA]+) (?= ({MENTION} | QUOTE | [WORD NUMBER]+) [TO WITH] .)") if verb else None
    if not (verb and gap and (gap[2].has(MENTION) or (verb[1].has("CHANGE") and holds(finder, gap[2].typed, ())))):
        return request
    again = _as(verb[1].row[0].tag, gap[1]) + gap.after
    return verb.before + verb.whole + gap.before + _as("STOP", gap[1]) + _with_verbs(again, finder)
