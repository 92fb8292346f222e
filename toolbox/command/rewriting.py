"""The grammar of text: removing, adding and changing titles, paragraphs, words and notes."""

from collections.abc import Sequence

from toolbox.command.clauses import EDITING, Command
from toolbox.command.new_text import bare, lines_in, new_text
from toolbox.command.proposals import Change, DeclinedError
from toolbox.command.replacing import counterpart, occurrences
from toolbox.command.state import texts_of
from toolbox.command.targets import MENTION, Finder, Spot, terms, topic_of
from toolbox.command.words import Words

_WHOLE_FILE = "[ON FROM OF OUT FOR EVERYWHERE]* (?: [THE THIS]? FILE | ALL THE? [PART PARTS] | THE PARTS | EVERYWHERE (?: IT WORD)? )"
_VERBS = f"[{EDITING} TAKE UNWANTED MUST WANT GO IS WE NO]"
_BULLET_PLACE = "[ON TO AS]* [THE A]? NEW? (?: [START END] | [LAST ORDINAL] NEW? (?=BULLET|$|[ON OF TO]) ) BULLET? (?: OF THE? (?:BULLETS|WORD $))?"


def remove(command: Command, finder: Finder) -> list[Change]:
    words = command.words.without(f"{_VERBS} | OUT (?=$|THE|PART|NAME)" if not command.words.has("[NAME WORD QUOTE] OUT .") else _VERBS)
    head = found.before if (found := words.find("PART [ABOUT WITH THAT CALLED]")) else words
    if head.has("NOTES") or (words.has("^ [IT ALL]+ $") and any(each.has("NOTES") for each in command.context)):
        rest = words.without("NOTES")
        is_local = rest.has(f"{MENTION} | EXCEPT | PARTS NUMBER | [ON FROM] NUMBER | THIS (?!FILE)") and not rest.has("^ [^EXCEPT]* ALL [^EXCEPT]* $")
        numbers = finder.parts(rest, command.context) if is_local or (rest.has("[ON FROM] THE? WORD+ $") and finder.titled(rest)) else finder.state.numbers
        return [Change(op="set", path=f"/parts/{number}/notes", value="") for number in numbers]
    if head.has("TITLE (?!PART)"):
        raise DeclinedError("A command does not leave a title empty.", "It can retitle, or delete the whole.")
    words = words.without(_WHOLE_FILE) if words.has("[NAME WORD QUOTE NUMBER ORDINAL LAST]") and not words.has("EXCEPT | ALL THE? PARTS") else words
    is_inner = head.has("[BULLET BULLETS NAMING] | [WORD QUOTE] [FROM OUT] . | QUOTE [ON] | ^ THE? QUOTE $") or (head.has(f"WORD ON {MENTION}"))
    if not is_inner and not words.has("[PART PARTS NAME COVER] | ^ [THE NUMBER COMMA AND TO DASH]+ $"):
        is_inner = _is_a_paragraph(words, command, finder)
    if not is_inner:
        return [Change(op="remove", path=f"/parts/{number}") for number in finder.parts(words, command.context)]
    within, rest = finder.scope(words, command.context)
    if (old := rest.find("NAMING OF? (.+)")) and not rest.has("BULLET") and _holds(finder, new_text(old[1]), within):
        return _replaced(new_text(old[1]), "", within)
    spots = finder.paragraphs(rest, within, command.context)
    removals = [Change(op="remove", path=_path(spot)) for spot in spots]
    quote = rest.find("QUOTE")
    if quote and not rest.has("[BULLET BULLETS]") and _is_fragment(quote.whole.typed, _text(finder, spots[0])):
        return finder.choose([removals, _replaced(quote.whole.typed, "", within)])
    return removals


def add_text(command: Command, finder: Finder) -> list[Change]:
    """A bullet, or speaker notes."""
    words = command.words
    if found := words.find("(?:COLON|SAY) (?!$)") if not words.has("QUOTE") else None:
        frame, text = found.before, found.after
        if trailing := text.find(f"([TO ON] {MENTION} | {_BULLET_PLACE}) $") if not frame.has(MENTION) else None:
            frame, text = frame + trailing.whole, trailing.before
    elif quoted := words.find("(?<![AFTER BEFORE]) QUOTE ([COMMA AND]+ QUOTE)* (?!PART)"):
        frame, text = quoted.rest, quoted.whole
    else:
        frame, text = _peeled(words, finder)
    is_named = frame.has("[BULLET BULLETS NOTES SAY NAMING]") or text.has("QUOTE")
    if not bare(text) or (not is_named and text.has("^ A")) or (text.has("^ [ABOUT]")):
        raise DeclinedError("A command writes only the words that you give it.", "Try “add a bullet to slide 2: …”.")
    beside = frame.find(f"([AFTER BEFORE]) (?!{MENTION}) (.+?) (?= [ON TO OF] {MENTION} | $)")
    frame = beside.rest if beside else frame
    within, rest = finder.scope(frame, command.context)
    if beside and beside[2].has("[WORD QUOTE BULLET]") and not beside[2].says(["existing", "others", "other"]):
        number, at = finder.paragraphs(beside[2], within)[0]
        within, after = [number], at - beside[1].has("BEFORE")
    else:
        place = rest.find("START | ORDINAL | BULLET NUMBER")
        after = max(max(word.number for word in place.whole) - 1, 0) if place else None
    rest = rest.without(f"{_VERBS} | [A NEW] WORD? | {_BULLET_PLACE}")
    numbers = within or finder.parts(rest, command.context)
    if frame.has("NOTES"):
        kept = {n: finder.state.part(n).notes for n in numbers}
        return [Change(op="set", path=f"/parts/{n}/notes", value=f"{kept[n]}\n{new_text(text)}".lstrip()) for n in numbers]
    lines = lines_in(bare(text) if not text.has("QUOTE") else text, is_several=frame.has("(?<![OF TO] THE) BULLETS") and not frame.has("BULLET | THE BULLETS"))
    return [Change(op="add", path=f"/parts/{number}/paragraphs", lines=lines, after=after) for number in numbers]


def move_paragraph(command: Command, finder: Finder) -> list[Change]:
    within, words = finder.scope(command.words, command.context)
    found = words.find("([AFTER BEFORE]) (.+) | (?<=.) [TO ON]? THE? ([START END ORDINAL LAST UP DOWN]) $")
    if not found:
        raise DeclinedError("A paragraph moves only within its own slide or section.", "Remove it, and add it to the other.")
    number, at = finder.paragraphs(found.before.without(_VERBS), within, command.context)[0]
    if found[1]:
        after = finder.paragraphs(found[2], [number])[0][1] - found[1].has("BEFORE")
    else:
        steps = {"UP": at - 1, "DOWN": at + 1}
        count = len(finder.state.part(number).paragraphs)
        position = steps.get(found[3].row[0].tag) if found[3].has("[UP DOWN]") else finder.position(found[3], count)
        position = min(max(position or 1, 1), count)
        after = position if position > at else position - 1
    return [Change(op="move", path=_path((number, at)), after=after)]


def change(command: Command, finder: Finder) -> list[Change] | None:
    """Of the ways to part the old from the new, the first in which the old can be found. None if there is no way."""
    refusal = None
    for old, new in _sides(command):
        try:
            if bare(new):
                return _changed(old, new, command, finder)
        except DeclinedError as error:
            refusal = refusal or error
    if refusal:
        raise refusal
    return None


def _sides(command: Command) -> list[tuple[Words, Words]]:
    words = command.words
    sides = []
    if found := words.find("^ (.*(?:SAY|IS|[PUT CHANGE MAKE RENAME] IT?)) (.+?) COMMA? INSTEAD (.+)"):
        sides.append((found[1] + found[3], found[2]))
    if found := words.find("^ (.*?) (?:FROM|SAY) (.+?) (?: TO | [PUT CHANGE MAKE] (?:IT [TO WITH SAY]?)? ) (.+)"):
        sides.append((found[1] + found[2], found[3]))
    marks = "(?: [TO WITH FOR AS] (?:SAY|CALLED)? | MUST? IS? [SAY CALLED RENAME] [TO AS]? | MUST IS (?: [CHANGE SWAP] [TO WITH FOR])? | COLON | IS (?!.*[TO WITH CALLED RENAME]))"
    splits = [(found.before, found.after, found.whole) for found in words.find_all(f"(?<=.) {marks} (?=.)")]
    # A title may itself hold "to" or "for", so a word that can only introduce new text is tried first.
    splits.sort(key=lambda each: not each[2].has("[SAY COLON CALLED]") and not each[1].has("^ QUOTE"))
    sides += ((old + mark if mark.has("[CALLED RENAME]") else old, new) for old, new, mark in splits if old.has(f"[^{EDITING}]") or command.context)
    if found := words.find("^ [CHANGE PUT MAKE] (.+?) (?:AS|(?=THE TITLE)) (.* TITLE .*)"):
        sides.insert(0, (found[2], found[1]))
    if found := words.find(f"^ (.*? (?: {MENTION} | IT | THIS) (?: THE? TITLE | THE NEW? TITLE )?) (?! [TO AS WITH THE PART TITLE MUST IS]) (.+)"):
        is_naming = found[1].has("^ RENAME | TITLE")
        sides.insert(0 if is_naming and not found[2].has("^ [COLON SAY FROM BULLET]") else len(sides), (found[1], found[2])) if is_naming else None
    return sides


def _changed(old: Words, new: Words, command: Command, finder: Finder) -> list[Change]:
    is_naming = old.has("[RENAME CALLED]")
    old, new = _with_trailing_scope(old, new)
    is_everywhere = old.has(f"{_WHOLE_FILE} | ALL")
    old = old.without(f"{_WHOLE_FILE} | {_VERBS} | CALLED $ | SAY | COLON | COMMA")
    text = new_text(new)
    context = () if is_everywhere else command.context
    if old.has("NOTES") and not old.has("[WORD QUOTE] ON"):
        numbers = finder.parts(old.without("NOTES"), context)
        return [Change(op="set", path=f"/parts/{number}/notes", value=text) for number in numbers]
    if not is_everywhere and _means_title(old, is_naming, command, finder):
        quoted = old.find("([WORD QUOTE]+) ON THE? TITLE")
        number = finder.part(quoted.after if quoted else old.without("TITLE | NAMING | NEW"), context)
        if quoted:
            return [Change(op="replace", path=f"/parts/{number}/title", find=quoted[1].typed, value=text)]
        return [Change(op="set", path=f"/parts/{number}/title", value=text)]
    if old.has("^ THIS NAMING? $"):
        return [Change(op="set", path="/selection", value=text)]
    within, rest = finder.scope(old, context) if not old.has("^ THE? NAME $") else ([], old)
    is_paragraph = rest.has("BULLET | [LAST ORDINAL] WORD? $")
    literal = _literal(rest.without(f"[ON OF]* THE? (?: [ORDINAL LAST] BULLET | BULLET NUMBER )"), finder, within, command)
    if literal and not (is_paragraph and rest.has("[WORD QUOTE] BULLET | BULLET [ABOUT ON THAT]")):
        if not is_paragraph or not rest.has("[ORDINAL LAST] BULLET | BULLET NUMBER"):
            return _replaced(_widened(literal, text, finder, within), text, within)
        spot = finder.paragraphs(rest.without("[WORD QUOTE]"), within, context)[0]
        return [Change(op="replace", path=_path(spot), find=literal, value=text)]
    if not is_paragraph and (is_everywhere or rest.has("^ QUOTE $")):
        return _replaced(new_text(rest.without("ALL | THE | NAMING OF?")), text, within)
    if not is_paragraph and not topic_of(rest) and not rest.has("IT"):
        raise DeclinedError("It is not clear what should change.", "Name the title, the bullet or the words.")
    return _reworded(rest, text, within, is_paragraph, command, finder)


def _reworded(old: Words, text: str, within: Sequence[int], is_whole: bool, command: Command, finder: Finder) -> list[Change]:
    spot = finder.paragraphs(old, within, command.context)[0]
    if swapped := counterpart(_text(finder, spot), text):
        return [Change(op="replace", path=_path(spot), find=swapped, value=text)]
    if is_whole or old.has("IT") or terms(text) & terms(_text(finder, spot)):
        return [Change(op="set", path=_path(spot), value=text)]
    raise DeclinedError(f"“{old.typed}” is not in the file.", "Give the words as they stand, in quotation marks.")


def _with_trailing_scope(old: Words, new: Words) -> tuple[Words, Words]:
    """In "change June to July on slide 9", the last three words belong with the old."""
    scope = f"COMMA? (?: {_WHOLE_FILE} .* | [ON FOR] (?:THE? [LAST ORDINAL] BULLET [ON OF])? {MENTION} | ON THE? [LAST ORDINAL] BULLET | ON ALL .* ) $"
    found = bare(new).find(f"(?<=.) {scope}") if not new.has("^ QUOTE") else new.find("(?<=QUOTE) .+")
    return (old + found.whole, found.before) if found else (old, new)


def _means_title(old: Words, is_naming: bool, command: Command, finder: Finder) -> bool:
    if old.has("BULLET"):
        return False
    if old.has(f"TITLE | NAMING OF {MENTION} | ^ {MENTION} (THE? NAMING)? $ | ^ THE? NAME [ON OF] PART NUMBER | ^ PART NUMBER FROM? NAME"):
        return True
    if old.has("^ [IT THIS]? $"):
        told = command.context[0] if command.context else old[:0]
        is_of_part = told.has(f"TITLE | {MENTION}") and not told.has("[BULLET QUOTE]") and not told.has("SAY [^NAME]")
        return is_of_part or (is_naming and not _literal(old, finder, [], command))
    return is_naming and (old.has("PART | ^ NUMBER $") or not _literal(old, finder, [], command))


def _literal(words: Words, finder: Finder, within: Sequence[int], command: Command) -> str:
    """The words of the file that these name, as the user typed them."""
    if quoted := words.where(lambda word: word.is_quoted)[:1]:
        return quoted.typed if _holds(finder, quoted.typed, within) else ""
    told = [each.without(MENTION) for each in command.context] if words.has("^ [IT THE NAMING]* $") else []
    for each in told:
        found = each.find("(?:TAKE|SAY|NOT? CALLED|NAMING) (?:ALL NAMING OF)? (.+) | ^ (.+?) (?=IS)")
        if found and (literal := _literal((found[1] or found[2]).without(_WHOLE_FILE), finder, within, Command(words, (), ()))):
            return literal
    frame = words.find("^ [ALL THE A ON OF FROM THAT IT EVERYWHERE]* (?: WORD? NAMING [OF TO FROM]? THE? )* ")
    for trimmed in (words, frame.after if frame else words):
        trimmed = trimmed.without("[NAMING ON OF THAT]+ $") if trimmed is not words else trimmed
        trimmed = found.whole if (found := trimmed.find(".+")) else trimmed[:0]
        if trimmed.has("[WORD NAME NUMBER THING VERB]") and _holds(finder, trimmed.typed, within):
            return trimmed.typed
        if trimmed.has("^ WORD+ $") and _holds(finder, trimmed.plain, within):  # it had a typo
            return trimmed.plain
    return ""


def _widened(old: str, new: str, finder: Finder, within: Sequence[int]) -> str:
    """Whoever changes "June" to "Report back in July" does not want the first three words twice."""
    texts = [text for n in within or finder.state.numbers for text in texts_of(finder.state.part(n)).values()]
    holding = [text for text in texts if occurrences(text, old)]
    if len(holding) == 1 and len((terms(new) - terms(old)) & terms(holding[0])) > 1:
        return holding[0]
    if len(holding) == 1 and not counterpart(old, new) is None and len(old.split()) > 1:
        return counterpart(old, new) or old
    return old


def _peeled(words: Words, finder: Finder) -> tuple[Words, Words]:
    """With no quotation marks or colon, the new text is what is left when all that says where it goes is taken off."""
    noun = "[A THE]? NEW* [LAST ORDINAL]? NEW* [BULLET BULLETS NOTES]"
    place = f"(?: [TO ON OF FOR AFTER] (?: {MENTION} (?:WORD $)? | ALL PART | THE NOTES ) | {_BULLET_PLACE} | [AS TO ON] {noun} )"
    head = words.find(f"^ (?: {_VERBS} | {noun} CALLED? | {MENTION} (?=.* [ADD MUST WANT NEW BULLET]) | {place} | COMMA | DASH | WITH )*")
    frame, text = (head.whole, head.after) if head else (words[:0], words)
    while tail := text.find(f"(?<=.) COMMA? (?: {place} | BULLET | [AFTER BEFORE] THE? .* BULLET NUMBER? ) $"):
        frame, text = frame + tail.whole, tail.before
    if not frame.has(MENTION):
        for found in reversed(list(text.find_all("(?<=.) [TO ON]"))):
            if found.after.has("PART") or finder.titled(found.after):
                return frame + found.whole + found.after, found.before
    return frame, text


def _is_a_paragraph(words: Words, command: Command, finder: Finder) -> bool:
    """For a deletion that says neither "slide" nor "bullet"."""
    wanted = terms(topic_of(words))
    if not wanted:
        told = next((each for each in command.context if each.has(f"{MENTION} | [BULLET QUOTE]")), None)
        return told.has("[BULLET QUOTE]") if told else words.has("THIS") and not _is_whole_selected(finder)
    parts = finder.state.parts
    if any(wanted <= terms(part.title) for part in parts) or words.has("THING"):
        return False
    return any(wanted <= terms(f"{part.title} {each.text}") for part in parts for each in part.paragraphs)


def _is_whole_selected(finder: Finder) -> bool:
    chosen = {each.block for each in finder.state.selection}
    return any(finder.state.part(number).title_id in chosen for number in finder.state.selected_parts())


def _is_fragment(words: str, text: str) -> bool:
    return bool(occurrences(text, words)) and 2 * len(words) < len(text)


def _holds(finder: Finder, words: str, within: Sequence[int]) -> bool:
    parts = map(finder.state.part, within or finder.state.numbers)
    return any(occurrences(text, words) for part in parts for text in (*texts_of(part).values(), part.notes))


def _replaced(old: str, new: str, within: Sequence[int]) -> list[Change]:
    paths = [f"/parts/{number}" for number in within] or ["/parts"]
    return [Change(op="replace", path=path, find=old, value=new) for path in paths]


def _path(spot: Spot) -> str:
    return f"/parts/{spot[0]}/paragraphs/{spot[1]}"


def _text(finder: Finder, spot: Spot) -> str:
    return finder.state.part(spot[0]).paragraphs[spot[1] - 1].text
