"""The words that a user wants written, in their own wording and case."""

from toolbox.command.proposals import DeclinedError
from toolbox.command.wording import COURTESIES, QUESTIONING, VERBS
from toolbox.command.words import Words

_LEAD_IN = (
    "^ ([COLON COMMA DASH SAY CALLED] | IT (?:MUST [IS SAY]|SAY) | THE (?:NEW? [NAMING TITLE]"
    " | AFTER) (?=.) | THIS (?=COLON) | [CHANGE RENAME] IT? TO (?=.) )+"
)


def bare(words: Words) -> Words:
    """Without what introduces the new text, or follows it out of courtesy."""
    if found := words.find(_LEAD_IN):
        words = found.after
    if quoted := words.find("^ [NAMING]? [QUOTE NAME] (?! [WORD])"):
        last = quoted.whole[-1:]
        if last.row[0].is_quoted:
            return last
    # A comma belongs to the text only if more of it follows.
    if aside := words.find("(?<=.) [COMMA DASH] [^WORD NUMBER NAME AND THE A VERB THING UP DOWN]"):
        words = aside.before
    while words and (words.row[-1].tag in ("COMMA", "DASH", "AND", "COLON") or words.row[-1].plain in COURTESIES):
        words = words[:-1]
    return words


def new_text(words: Words) -> str:
    words = bare(words)
    if words.has("^ [AFTER BEFORE]? THE? (PART NUMBER | [ORDINAL LAST] PART) | ^ [IT THAT] $") or words.plain == "one":
        raise DeclinedError(f"It is not clear whether “{words.typed}” is new text.", "Put new text in quotation marks.")
    text = words.typed
    # A question mark is the request's, unless the new text opens as a question or the request as an order.
    is_question = words and words.request[words.row[-1].end :].startswith("?") and not words.row[-1].is_quoted
    is_bare_order = words.request.split(" ")[0].lower() in VERBS
    mark = "?" if is_question and (is_bare_order or words.plain.startswith(QUESTIONING)) else ""
    return text + mark + ")" * (text.count("(") - text.count(")"))


def lines_in(words: Words, is_several: bool) -> tuple[str, ...]:
    if words.has("^ QUOTE ([COMMA AND]+ QUOTE)+ $"):
        return tuple(found.whole.typed for found in words.find_all("QUOTE"))
    pieces = [each.whole for each in words.find_all("[^COMMA AND]+")] if is_several else [words]
    return tuple(filter(None, map(new_text, pieces)))
