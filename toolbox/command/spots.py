"""What the grammars of text share."""

from collections.abc import Sequence

from toolbox.command.clauses import EDITING
from toolbox.command.lookup import paragraph_at
from toolbox.command.proposals import Change, DeclinedError
from toolbox.command.replacing import occurrences
from toolbox.command.state import texts_of
from toolbox.command.targets import Finder, Spot

WHOLE_FILE = (
    "[ON FROM OF OUT FOR EVERYWHERE]* (?: [THE THIS]? FILE | ALL THE? NUMBER? [PART PARTS] | THE PARTS | EVERYWHERE )"
)
VERBS = f"[{EDITING} TAKE UNWANTED MUST WANT GO IS WE NO]"


def holds(finder: Finder, words: str, within: Sequence[int]) -> bool:
    parts = map(finder.state.part, within or finder.state.numbers)
    return any(occurrences(text, words) for part in parts for text in (*texts_of(part).values(), part.notes))


def replaced(finder: Finder, old: str, new: str, within: Sequence[int]) -> list[Change]:
    """Of several parts, only one need hold the words."""
    if not holds(finder, old, ()):
        reason = f"“{old}” is not in the file." if old else "It is not clear what should change."
        raise DeclinedError(reason, "Give the words as they stand, in quotation marks.")
    holding = [n for n in within if any(occurrences(text, old) for text in texts_of(finder.state.part(n)).values())]
    paths = [f"/parts/{number}" for number in holding or within] or ["/parts"]
    return [Change(op="replace", path=path, find=old, value=new) for path in paths]


def path_of(spot: Spot) -> str:
    return f"/parts/{spot[0]}/paragraphs/{spot[1]}"


def text_at(finder: Finder, spot: Spot) -> str:
    return paragraph_at(finder.state, *spot).text
