"""The numbers that words of position stand for."""

from collections.abc import Iterable, Iterator

from toolbox.command.proposals import DeclinedError
from toolbox.command.words import Found, Words


def position(words: Words, count: int) -> int:
    if not (found := positions(words, count)):
        raise DeclinedError(f"It is not clear what place “{words.typed}” is.", "Give its number.")
    return found[0]


def positions(words: Words, count: int, from_end: bool = False) -> list[int]:
    """What "2 to 4", "second to last" or "the last two" mean in a row of `count`."""
    if found := words.find("^ [^NUMBER]* ([ORDINAL LAST]) (NUMBER)"):
        size = min(found[2].row[0].number, count + 1)
        return list(range(count - size + 1, count + 1) if found[1].has("LAST") else range(1, size + 1))
    return list(
        _each_position(
            words.find_all(
                "NUMBER [TO DASH] PART? NUMBER | ORDINAL [TO FROM DASH]? THE? [LAST END]"
                " | [NUMBER ORDINAL LAST PENULTIMATE MIDDLE START END]"
            ),
            count,
            from_end,
        )
    )


def _each_position(mentions: Iterable[Found], count: int, from_end: bool) -> Iterator[int]:
    for mention in (each.whole for each in mentions):
        first, last = mention.row[0].number, mention.row[-1].number
        if mention.has("NUMBER .+"):
            yield from range(first, min(last, count + 1) + 1) if first <= min(last, count) else (first,)
        elif mention.has("[LAST END]") or from_end:
            yield count + 1 - (first or 1)
        else:
            yield {"PENULTIMATE": count - 1, "MIDDLE": (count + 1) // 2, "START": 1}.get(mention.row[0].tag, first)
