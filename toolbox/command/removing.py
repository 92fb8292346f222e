"""The grammar of removal: of parts, paragraphs, words and notes."""

from toolbox.command.clauses import Command
from toolbox.command.new_text import new_text
from toolbox.command.proposals import Change, DeclinedError
from toolbox.command.replacing import occurrences
from toolbox.command.spots import VERBS, WHOLE_FILE, holds, path_of, replaced, text_at
from toolbox.command.state import texts_of
from toolbox.command.targets import MENTION, Finder, terms, topic_of
from toolbox.command.wording import EMPTYING, OTHERS
from toolbox.command.words import Words


def remove(command: Command, finder: Finder) -> list[Change]:
    words = command.words.without("^ THE? WORD+ (?=WANT)").without(
        f"{VERBS} | OUT (?=$|THE|PART|NAME)" if not command.words.has("[NAME WORD QUOTE IT] OUT .") else VERBS
    )
    words = found.after if (found := words.find("FILE NOT")) else words
    head = found.before if (found := words.find("PART [ABOUT WITH THAT CALLED]")) else words
    if head.has("NOTES") or (words.has("^ [IT ALL]+ $") and any(each.has("NOTES") for each in command.context)):
        rest = words.without("NOTES")
        is_local = rest.has(f"{MENTION} | EXCEPT | PARTS NUMBER | [ON FROM] NUMBER | THIS (?!FILE)") and not rest.has(
            "^ [^EXCEPT]* ALL [^EXCEPT]* $"
        )
        numbers = (
            finder.parts(rest, command.context)
            if is_local or (rest.has("[ON FROM] THE? WORD+ $") and finder.titled(rest))
            else finder.state.numbers
        )
        return [Change(op="set", path=f"/parts/{number}/notes", value="") for number in numbers]
    if head.has("TITLE (?!PART)"):
        raise DeclinedError("A command does not leave a title empty.", "It can retitle, or delete the whole.")
    words = (
        words.without(WHOLE_FILE)
        if words.has("[NAME WORD QUOTE NUMBER ORDINAL LAST]") and not words.has("EXCEPT | ALL THE? PARTS")
        else words
    )
    is_inner = head.has("[BULLET BULLETS NAMING] | [WORD QUOTE IT] [FROM OUT] . | QUOTE [ON] | ^ THE? QUOTE $") or (
        head.has(f"WORD ON {MENTION}")
    )
    if not is_inner and not words.has("[PART PARTS NAME COVER] | ^ [THE NUMBER COMMA AND TO DASH]+ $"):
        is_inner = _is_a_paragraph(words, command, finder)
    if not is_inner:
        numbers = finder.parts(words, _unspared(command))
        deletions = [Change(op="remove", path=f"/parts/{number}") for number in numbers]
        return finder.choose([deletions]) if _is_doubtful(command.words, words, numbers, finder) else deletions
    within, rest = finder.scope(words, command.context)
    if (old := rest.find("NAMING OF? (.+)")) and not rest.has("BULLET") and holds(finder, new_text(old[1]), within):
        return replaced(new_text(old[1]), "", within)
    spots = finder.paragraphs(rest, within, _unspared(command))
    removals = [Change(op="remove", path=path_of(spot)) for spot in spots]
    quote = rest.find("QUOTE")
    if quote and not rest.has("[BULLET BULLETS]") and _is_fragment(quote.whole.typed, text_at(finder, spots[0])):
        return finder.choose([removals, replaced(quote.whole.typed, "", within)])
    return removals


def _unspared(command: Command) -> list[Words]:
    """The clauses that may name what is to go, which those that say what is to stay do not."""
    if command.words.says(OTHERS):
        return []
    return [
        each
        for each in command.context
        if not each.has("KEEP | NOT [^QUOTE]{0,3} [DELETE GO]")
        and not (each.says(["only"]) and each.has("[MUST WANT]"))
    ]


def _is_doubtful(order: Words, target: Words, numbers: list[int], finder: Finder) -> bool:
    """A whole part goes unasked only if the verb is plain, governs it, and leaves no words unexplained."""
    if order.has("^ DELETE COMMA | COPY OF") or order.where(lambda word: word.tag == "DELETE").plain in EMPTYING:
        return True
    if not (found := target.find("PART NUMBER")):
        return False
    held = terms(" ".join(text for number in numbers for text in texts_of(finder.state.part(number)).values()))
    leftover = found.after.find("^ [ON TO WITH A]* WORD+")  # "cut slide 2 in half"
    return leftover is not None and bool(terms(topic_of(leftover.whole)) - held)


def _is_a_paragraph(words: Words, command: Command, finder: Finder) -> bool:
    """For a deletion that says neither "slide" nor "bullet"."""
    wanted = terms(topic_of(words))
    if not wanted:
        told = next((each for each in command.context if each.has(f"{MENTION} | [BULLET QUOTE]")), None)
        return told.has("[BULLET QUOTE]") if told else words.has("THIS") and not _is_whole_selected(finder)
    parts = finder.state.parts
    if words.has("[ORDINAL LAST MIDDLE] WORD $") and not words.plain.endswith(" one"):
        return True
    if any(wanted <= terms(part.title) for part in parts) or words.has("THING"):
        return False
    if words.plain.startswith(("the one", "one")):
        return False
    return any((wanted - terms(part.title)) & terms(each.text) for part in parts for each in part.paragraphs)


def _is_whole_selected(finder: Finder) -> bool:
    chosen = {each.block for each in finder.state.selection}
    return any(finder.state.part(number).title_id in chosen for number in finder.state.selected_parts())


def _is_fragment(words: str, text: str) -> bool:
    return bool(occurrences(text, words)) and 2 * len(words) < len(text)
