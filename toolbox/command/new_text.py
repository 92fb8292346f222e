"""The words that a user wants written, in their own wording and case."""

from toolbox.command.words import Words

_COURTESIES = ("please", "pls", "plz", "thanks", "thank you", "thx", "ta", "cheers", "instead", "for me", "for us", "too", "as well", "asap", "if you can", "if you could", "if possible", "ok")  # fmt: skip
_LEAD_IN = "^ ([COLON COMMA DASH SAY] | THE (?:NEW? [NAMING TITLE] | AFTER) (?=.) | THIS (?=COLON))+"


def bare(words: Words) -> Words:
    """Without what introduces the new text, or follows it out of courtesy."""
    if found := words.find(_LEAD_IN):
        words = found.after
    if quoted := words.find("^ [NAMING]? [QUOTE NAME] (?! [WORD])"):
        last = quoted.whole[-1:]
        if last.row[0].is_quoted:
            return last
    while words and (words.row[-1].tag in ("COMMA", "DASH", "AND", "COLON") or words.row[-1].plain in _COURTESIES):
        words = words[:-1]
    return words


def new_text(words: Words) -> str:
    text = bare(words).typed
    return text + ")" * (text.count("(") - text.count(")"))


def lines_in(words: Words, is_several: bool) -> tuple[str, ...]:
    if words.has("^ QUOTE ([COMMA AND]+ QUOTE)+ $"):
        return tuple(found.whole.typed for found in words.find_all("QUOTE"))
    pieces = [each.whole for each in words.find_all("[^COMMA AND]+")] if is_several else [words]
    return tuple(filter(None, map(new_text, pieces)))
