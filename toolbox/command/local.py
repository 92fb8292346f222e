"""The local path: a small grammar finds each command's intent, and the embedding model whatever the grammar leaves."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from toolbox.command import arranging, rewriting, running
from toolbox.command.clauses import Command, commands_in
from toolbox.command.proposals import Change, DeclinedError
from toolbox.command.targets import MENTION, Finder
from toolbox.command.wording import ACTIONS, BEYOND
from toolbox.command.words import Words
from toolbox.models.protocols import Embedder

_EXAMPLES = [(name, example) for name, each in (ACTIONS | BEYOND).items() for example in each.examples]
_ALIKE = 0.5
_TRY = "Try “delete slide 3”, “put next steps first”, “retitle slide 2 to …” or “check slide 4”."
_NEW_PART = (
    "^ [^BULLET NOTES TO]* (?: [ADD PUT MAKE WANT] [A NEW NUMBER]* | NEW | MUST IS? A ) [WORD QUOTE NAME THING VERB NEW COMMA]{0,4} PART"
    " | ^ [ADD PUT] [WORD QUOTE]+ AS [A NEW]+ PART"
)


class NotUnderstoodError(DeclinedError):
    def __init__(self, words: Words) -> None:
        super().__init__(f"Tieout did not understand “{words.typed}”.", _TRY)


def propose(request: Words, finder: Finder) -> list[Change]:
    """Raises `DeclinedError` unless every command in it can be done. Gives nothing for one that only forbids."""
    return [change for command in commands_in(request) for change in _changes(command, finder)]


def _changes(command: Command, finder: Finder) -> list[Change]:
    words = command.words
    _refuse_beyond(words)
    if changes := running.settings(command, finder):
        return changes
    if (action := running.cued_action(words)) and (action == "slides" or not words.has("[MUST WANT UNWANTED]")):
        return running.call(action, command, finder)
    if changes := _edit(command, finder):
        return changes
    name = action or _nearest(words, finder.embedder)
    if name in ACTIONS:
        return running.call(name, command, finder)
    if name := name or next((name for name, each in BEYOND.items() if words.says((*each.verbs, *each.things))), None):
        raise _beyond(name)
    raise NotUnderstoodError(words)


def _edit(command: Command, finder: Finder) -> list[Change] | None:
    words = command.words
    frame = found.before if (found := words.find("(?<=.) [COLON SAY CALLED QUOTE]")) else words
    if words.has("^ [RENAME CHANGE]") and not words.has("^ CHANGE .* TO THE? [START END] $"):
        return rewriting.change(command, finder)
    if frame.has("COPY") and not words.has("^ DELETE") and not frame.has("[BULLET BULLETS NOTES]"):
        return arranging.copy(command, finder)
    if _is_removal(words, frame):
        return rewriting.remove(command, finder)
    if words.has(_NEW_PART) and not words.has("^ PUT [WORD QUOTE NAME] | ^ [PUT MAKE WANT] [WORD NAME]* PART | ^ ADD PART NUMBER .* BULLET | NEW TITLE"):
        return arranging.add_part(command, finder)
    if words.has("^ ADD") or frame.has("ADD | [A NEW] [LAST ORDINAL]? [BULLET NOTES]"):
        return rewriting.add_text(command, finder)
    if words.has("SWAP") and (changes := arranging.swap(command, finder)):
        return changes
    if frame.has("^ [MOVE PUT] [^QUOTE]* BULLET .* [START END AFTER BEFORE UP DOWN ORDINAL LAST] "):
        return rewriting.move_paragraph(command, finder)
    is_about_text = words.has("[TITLE BULLET SAY INSTEAD RENAME] | QUOTE (?!PART)") and not words.has("TITLE PART")
    if not is_about_text and (changes := arranging.move(command, finder)):
        return changes
    if words.has(f"^ PUT .+ [ON TO] (THE? [START END] OF)? {MENTION}") and not words.has("[INSTEAD TITLE]"):
        return rewriting.add_text(command, finder)
    return rewriting.change(command, finder)


def _is_removal(words: Words, frame: Words) -> bool:
    if words.has("^ DELETE"):
        return not words.has("^ DELETE .* ([TO ON] THE [START END] $ | [UP DOWN] | (?<!PART) [AFTER BEFORE BETWEEN] [THE NAME PART])")
    removing = "DELETE | UNWANTED | ^ [TAKE PUT MAKE] [^TO]* OUT [^TO]* $ | MUST GO OUT? $ | (?:WANT|MUST IS) .* OUT $ | NO NOTES"
    return frame.has(removing) or words.has("^ QUOTE .* (DELETE | MUST GO $ | UNWANTED) | ^ TAKE QUOTE OUT")


def _refuse_beyond(words: Words) -> None:
    """What a request is about comes before any new text, so "add a bullet: Send the video" is no request for one."""
    ends = "[COLON SAY CALLED QUOTE BULLET NOTES] | PART [ABOUT WITH THAT ON FOR] | ^ [RENAME CHANGE] .*? (?=[TO WITH])"
    found = words.find(ends)
    frame = words if not found else found.whole if found.whole.has("^ [RENAME CHANGE]") else found.before
    things = frame.without("THING+ WORD? PART | [ON FROM] THE THING").where(lambda word: word.tag == "THING")
    head = found.whole if (found := words.find("^ .")) else words
    is_placing = words.has(f"{MENTION} .* (TO THE? [START END] | [AFTER BEFORE])") and not words.has("FILE")
    for name, each in BEYOND.items():
        if head.says(each.verbs) and not is_placing:
            raise _beyond(name)
    for name, each in BEYOND.items():
        if things.says(each.things) and not words.has("^ VERB | SOURCE"):
            raise _beyond(name)


def _beyond(name: str) -> DeclinedError:
    return DeclinedError(BEYOND[name].reason, BEYOND[name].nearest)


def _nearest(words: Words, embedder: Embedder) -> str | None:
    likeness = _example_vectors(embedder) @ embedder.embed([words.typed])[0]
    return _EXAMPLES[int(likeness.argmax())][0] if likeness.max() >= _ALIKE else None


@cache
def _example_vectors(embedder: Embedder) -> NDArray[np.float32]:
    return embedder.embed([example for _, example in _EXAMPLES])
