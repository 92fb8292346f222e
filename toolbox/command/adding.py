"""The grammar of new and moved paragraphs, and of new notes."""

from toolbox.command.clauses import Command
from toolbox.command.new_text import bare, lines_in, new_text
from toolbox.command.parts import Part
from toolbox.command.positions import position
from toolbox.command.proposals import Change, DeclinedError
from toolbox.command.spots import VERBS, path_of
from toolbox.command.targets import MENTION, Finder
from toolbox.command.wording import OTHERS
from toolbox.command.words import Words

_BULLET_PLACE = (
    "[ON TO AS]* [THE A]? NEW? (?: [START END]"
    " | [LAST ORDINAL] NEW? (?=BULLET|$|[ON OF TO]) ) BULLET? (?: OF THE? [BULLETS LIST])?"
)
_BESIDE_THEM = "[AFTER BEFORE] (?: [IT THIS] | THE WORD? [BULLETS LIST] )"


def add_text(command: Command, finder: Finder) -> list[Change]:
    """A bullet, or speaker notes."""
    words = command.words
    if (
        found := (words.find("(?:COLON|SAY) (?!$)") or words.find("(?<=[NAME NUMBER PART]) DASH (?!$)"))
        if not words.has("(?<![AFTER BEFORE]) QUOTE")
        else None
    ):
        frame, text = found.before, found.after
        if (
            trailing := text.find(f"([TO ON] {MENTION} | {_BULLET_PLACE} ([OF ON] {MENTION})?) $")
            if not frame.has(MENTION)
            else None
        ):
            frame, text = frame + trailing.whole, trailing.before
    elif listed := words.find(
        "^ (.* [A NEW] [LAST ORDINAL]? BULLET) COMMA ([^QUOTE ON TO AFTER BEFORE] [^QUOTE PART NAME]*) $"
    ):
        frame, text = listed[1], listed[2]
    elif quoted := words.find("(?<![AFTER BEFORE]) QUOTE ([COMMA AND]+ QUOTE)* (?!PART)"):
        frame, text = quoted.rest, quoted.whole
    else:
        frame, text = _peeled(words, finder)
    return add_lines(frame, text, command, finder)


def add_lines(frame: Words, text: Words, command: Command, finder: Finder) -> list[Change]:
    """`frame` says where the text goes."""
    if text.has("^ IT $"):  # 'It lacks "Hire a lead", so add it.'
        text = next((found.whole for each in command.context if (found := each.find("QUOTE"))), text)
    is_named = frame.has("[BULLET BULLETS NOTES SAY NAMING]") or text.has("QUOTE")
    is_described = text.has("^ A") or (text.has("^ THE") and text.typed[:1].islower())  # "add our new advert"
    if not bare(text) or (not is_named and is_described) or text.has("^ ABOUT"):
        raise DeclinedError("A command writes only the words that you give it.", "Try “add a bullet to slide 2: …”.")
    beside = frame.find(f"([AFTER BEFORE]) (?!{MENTION}) (.+?) (?= [ON TO OF] {MENTION} | AS | $)")
    frame = beside.rest if beside else frame
    within, rest = finder.scope(frame, command.context)
    if not (frame.has("[BULLET BULLETS NOTES NAMING]") or text.has("QUOTE")) and command.words.has(
        f"[AFTER BEFORE] {MENTION}"
    ):
        raise DeclinedError(f"It is not clear whether that is a new {finder.state.kind} or a bullet.", "Say which.")
    after: int | None
    if beside and beside[2].plain in ("it", "this", "that one"):
        number, at = finder.paragraphs(beside[2], within, command.context)[0]
        within, after = [number], at - beside[1].has("BEFORE")
    elif beside and (beside[2].has("^ [IT THIS] $ | [BULLETS LIST]") or beside[2].says(OTHERS)):
        after = 0 if beside[1].has("BEFORE") else None
    elif beside and beside[2].has("[WORD QUOTE BULLET]") and not beside[2].says(["existing"]):
        number, at = finder.paragraphs(beside[2], within)[0]
        within, after = [number], at - beside[1].has("BEFORE")
    else:
        place = rest.find("START | ORDINAL | BULLET NUMBER")
        after = max(max(word.number for word in place.whole) - 1, 0) if place else None
    rest = rest.without(f"{VERBS} | [A NEW] WORD? | LIST | {_BULLET_PLACE}")
    numbers = within or finder.parts(rest, command.context)
    if frame.has("NOTES"):
        kept = {n: finder.state.part(n).notes for n in numbers}
        return [
            Change(op="set", path=f"/parts/{n}/notes", value=f"{kept[n]}\n{new_text(text)}".lstrip()) for n in numbers
        ]
    lines = lines_in(
        bare(text) if not text.has("QUOTE") else text,
        is_several=frame.has("(?<![OF TO] THE) BULLETS") and not frame.has("BULLET | THE BULLETS"),
    )
    lines = _stopped(lines, text, [finder.state.part(number) for number in numbers])
    return [Change(op="add", path=f"/parts/{number}/paragraphs", lines=lines, after=after) for number in numbers]


def _stopped(lines: tuple[str, ...], text: Words, parts: list[Part]) -> tuple[str, ...]:
    """The request's full stop is also the new text's, where the paragraphs around it end in one."""
    around = [each.text for part in parts for each in part.paragraphs]
    if len(lines) == 1 and f"{lines[0]}." in text.request and around and all(each.endswith(".") for each in around):
        return (f"{lines[0].removesuffix('.')}.",)
    return lines


def move_paragraph(command: Command, finder: Finder) -> list[Change]:
    within, words = finder.scope(command.words, command.context)
    found = words.find("([AFTER BEFORE]) (.+) | (?<=.) [TO ON]? THE? ([START END ORDINAL LAST UP DOWN]) $")
    if not found:
        raise DeclinedError(
            "A paragraph moves only within its own slide or section.", "Remove it, and add it to the other."
        )
    number, at = finder.paragraphs(found.before.without(VERBS), within, command.context)[0]
    if found[1]:
        after = finder.paragraphs(found[2], [number])[0][1] - found[1].has("BEFORE")
    else:
        steps = {"UP": at - 1, "DOWN": at + 1}
        count = len(finder.state.part(number).paragraphs)
        place = min(
            max(steps[found[3].row[0].tag] if found[3].has("[UP DOWN]") else position(found[3], count), 1), count
        )
        after = place if place > at else place - 1
    return [Change(op="move", path=path_of((number, at)), after=after)]


def _peeled(words: Words, finder: Finder) -> tuple[Words, Words]:
    """With no quotation marks or colon, the new text is what is left when all that says where it goes is taken off."""
    if found := words.find("^ ([AFTER BEFORE ON] .+?) COMMA? [ADD PUT] ((?:A NEW? BULLET)?) (.+)"):
        frame, text = found[1] + found[2], found[3]
        tail = text.find(f"(?<=.) COMMA? (?: (?=[ON TO AS]) {_BULLET_PLACE} | {_BESIDE_THEM} ) $")
        return (frame + tail.whole, tail.before) if tail else (frame, text)
    noun = "[A THE]? NEW* [LAST ORDINAL]? NEW* [BULLET BULLETS NOTES]"
    place = (
        f"(?: [TO ON OF FOR AFTER] (?: {MENTION} (?:WORD $)? | ALL PART | THE [NOTES BULLETS]"
        f" | THE? LIST ) | {_BULLET_PLACE} | [AS TO ON] {noun} )"
    )
    head = words.find(
        f"^ (?: {VERBS} | {noun} CALLED? | {MENTION} (?!AS) (?=.* [ADD MUST WANT NEW BULLET]) | {place} | COMMA"
        " | DASH | WITH )*"
    )
    frame, text = (head.whole, head.after) if head else (words[:0], words)
    while tail := text.find(
        f"(?<=.) COMMA? (?: {place} | {_BESIDE_THEM} | BULLET | LIST"
        " | MUST? IS? ADD | [AFTER BEFORE] (?: QUOTE | THE? .* BULLET NUMBER? ) ) $"
    ):
        frame, text = frame + tail.whole, tail.before
    if (tail := text.find("(?<=.) [AFTER BEFORE] THE WORD{1,2} $")) and tail.whole.says(OTHERS):
        frame, text = frame + tail.whole, tail.before
    if not frame.has(MENTION):
        for found in reversed(list(text.find_all("(?<=.) (?: [TO ON] | AS [A THE]? NEW? [ORDINAL LAST]? )"))):
            if found.after.has("PART") or finder.titled(found.after):
                return frame + found.whole + found.after, found.before
    return frame, text
