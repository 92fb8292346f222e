"""The grammar of what is not an edit to the file: sources, the citation style and Tieout's actions."""

from toolbox.command.clauses import Command
from toolbox.command.new_text import new_text
from toolbox.command.proposals import Change
from toolbox.command.targets import MENTION, Finder
from toolbox.command.topics import topic_of
from toolbox.command.wording import ACTIONS, SETTINGS
from toolbox.command.words import Words
from toolbox.sources.addresses import links_in

_USUAL_ALIAS = "Confidential source"
_INTO_SLIDES = "^ [CHANGE MAKE PUT VERB WORD] .* TO A? NUMBER? NEW? WORD? (PARTS | FILE | (?<=[A NUMBER]) PART) $"
_FROM_NOTES = "^ [ADD MAKE VERB WORD WANT] WORD? A? NUMBER? NEW? [PARTS PART FILE] [FROM OUT] ."
# Where one request has cues of two actions, as "check this online" has, the first of these wins.
_PARTICULAR = ("research", "web_check", "audit")
_ASKING = ("research", "extract", "map", "score")


def settings(command: Command, finder: Finder) -> list[Change] | None:
    words = command.words
    if words.has("[BULLET TITLE NOTES]") or words.has(f"[TO ON FROM] {MENTION} | ^ DELETE {MENTION}"):
        return None
    if words.says(SETTINGS["citations"]) and (
        style := [name for name in ("full", "short") if words.says(SETTINGS[name])]
    ):
        wanted = found.after if style[1:] and (found := words.find("TO")) else words
        wanted = found.before if (found := wanted.find("INSTEAD")) else wanted
        return [Change(op="set", path="/style", value="full" if wanted.says(SETTINGS["full"]) else "short")]
    if (cue := words.says(SETTINGS["public"]) or words.says(SETTINGS["confidential"])) and not words.has(
        "[WITH TO SAY] . | PART | FILE"
    ):
        named = words.find("(?: AS | CALLED | RENAME IT ) (?=QUOTE) (.+) | (?: CALLED | RENAME IT | VERB IT AS ) (.+)")
        which = (named.before if named else words).where(
            lambda word: word.plain not in (*cue.split(), *SETTINGS["marking"])
        )
        is_lifted = cue in SETTINGS["public"] or words.has("^ DELETE")
        alias = "" if is_lifted else new_text(named[1] or named[2]) if named else _USUAL_ALIAS
        return [Change(op="set", path=f"/sources/{number}/alias", value=alias) for number in finder.sources(which)]
    if words.has("[DELETE UNWANTED]") and words.has("[SOURCE URL]"):
        return [Change(op="remove", path=f"/sources/{number}") for number in finder.sources(words)]
    links = [
        link
        for word in words
        if word.tag == "URL" or (words.has("SOURCE") and "." in word.plain.strip("."))
        for link in links_in(words.request[word.start : word.end].strip("\"“”'"))
    ]
    if links and words.has("[ADD PUT SOURCE SAY] | ^ URL") and not words.has("[CHANGE SWAP]"):
        return [Change(op="add", path="/sources", value=link) for link in links]
    return None


def cued_action(words: Words) -> str | None:
    if words.has(f"{_INTO_SLIDES} | {_FROM_NOTES}") and not words.has("^ [MOVE DELETE]"):
        return "slides"
    if words.has("^ [DELETE MOVE COPY ADD RENAME CHANGE SWAP PUT]"):
        return None
    cues = {name: cue for name, each in ACTIONS.items() if (cue := words.says(each.cues))}
    if "audit" in cues and words.has(MENTION):
        return "check"
    first = min(cues, key=lambda name: (f" {words.plain} ".find(f" {cues[name]} "), -len(cues[name])), default=None)
    return next((name for name in _PARTICULAR if name in cues and first in (name, "check")), first)


def call(name: str, command: Command, finder: Finder) -> list[Change]:
    words, path = command.words, f"/actions/{name}"
    cue = words.says(ACTIONS[name].cues).split()
    if (
        cue
        and (at := next((n for n in range(len(words)) if words[n:].plain.startswith(" ".join(cue))), None)) is not None
    ):
        size = next(n for n in range(1, len(words) + 1) if len(words[at : at + n].plain.split()) >= len(cue))
        words = words[:at] + words[at + size :]
    if name in _ASKING:
        asked = words.find(
            "(?: [ABOUT COLON] | ^ [ON FOR] ) (.+)"
            if name in ("research", "extract")
            else "(?: [TO COLON ON WITH] | AGAINST ) (?!.*COLON) (.+)"
        )
        question = asked[1] if asked else words if name in ("research", "extract") else words[:0]
        question = question.without("[FROM ON OUT] [ALL THE]+ SOURCE $")
        scope = asked.before if asked else words[:0]
        return [Change(op="call", path=path, value=new_text(question) or None, parts=_parts(scope, finder))]
    if name in ("audit", "citations", "client", "sources"):
        return [Change(op="call", path=path)]
    counted = (
        words.find("(?<![PART PARTS]) NUMBER WORD? (?=[PARTS PART BULLETS VERB]) | (?<=TO) (?<!NUMBER TO) NUMBER $")
        if name != "check"
        else None
    )
    count = counted.whole.row[0].number if counted else None
    words = (counted.rest if counted else words).without(
        "TO A? [PARTS FILE PART VERB BULLETS]? $ | ^ [ADD MAKE VERB WORD] A? PARTS (?=[FROM OUT])"
    )
    against = words.find("[AGAINST WITH] (.+)") if name in ("check", "review") else None
    words = against.before if against else words
    parts = _parts(words, finder)
    named = (
        against[1]
        if against
        else words[:0]
        if parts or words.has("THIS") or name in ("check", "web_check")
        else words.without("^ [VERB WORD] (?=THE)")
    )
    is_named = bool(topic_of(named.without("SOURCE"))) or named.has("SOURCE NUMBER | [ORDINAL LAST] SOURCE | URL")
    if is_named and not against and not finder.state.sources:
        is_named = False
    sources = tuple(finder.sources(named)) if is_named else ()
    return [Change(op="call", path=path, parts=parts, sources=sources, count=count)]


def _parts(words: Words, finder: Finder) -> tuple[int, ...]:
    return tuple(finder.parts(words) if words.has("PART [ABOUT ON]") else finder.scope(words)[0])
