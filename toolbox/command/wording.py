"""The word lists of wording.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

_DATA = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, phrases.split(","))))


@dataclass(frozen=True)
class Runnable:
    meaning: str
    cues: tuple[str, ...]
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Beyond:
    """A kind of thing that Tieout cannot do."""

    reason: str
    nearest: str
    verbs: tuple[str, ...]
    things: tuple[str, ...]
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Sense:
    tag: str
    words: tuple[str, ...]
    follows: tuple[str, ...]
    precedes: tuple[str, ...]


SENSES = [
    Sense(each["tag"], *(_listed(each.get(name, "")) for name in ("words", "follows", "precedes")))
    for each in _DATA["senses"]
]
ACTIONS = {
    name: Runnable(each["meaning"], _listed(each["cues"]), tuple(each["examples"]))
    for name, each in _DATA["actions"].items()
}
BEYOND = {
    name: Beyond(
        each["reason"], each["nearest"], _listed(each["verbs"]), _listed(each["things"]), tuple(each["examples"])
    )
    for name, each in _DATA["beyond"].items()
}
VERBS = {phrase: tag for tag, phrases in _DATA["verbs"].items() for phrase in _listed(phrases)}
CARDINALS, ORDINALS = (
    {word: number for number, word in enumerate(_listed(_DATA["numbers"][kind]), 1)}
    for kind in ("cardinals", "ordinals")
)
TAGS = {
    **{cue: "VERB" for each in ACTIONS.values() for cue in each.cues if " " not in cue},
    **{verb: "VERB" for each in BEYOND.values() for verb in each.verbs},
    **{thing: "THING" for each in BEYOND.values() for thing in each.things},
    **dict.fromkeys(_listed(_DATA["topics"]["cover"]), "COVER"),
    **VERBS,
    **{phrase: tag for tag, phrases in _DATA["words"].items() for phrase in _listed(phrases)},
    **dict.fromkeys(CARDINALS, "NUMBER"),
    **dict.fromkeys(ORDINALS, "ORDINAL"),
}
EMPTY = frozenset(_listed(_DATA["topics"]["empty"]))
COMPOUNDS = _listed(_DATA["topics"]["compounds"])
ECHOING = _DATA["topics"]["echoing"]
ALIKE = tuple(map(_listed, _DATA["topics"]["alike"]))
KINDS = tuple(map(_listed, _DATA["topics"]["kinds"]))
COURTESIES, QUESTIONING = (_listed(_DATA["new_text"][name]) for name in ("courtesies", "questioning"))
EMPTYING, OTHERS, HANDING, CORRECTING, POINTING, DESCRIBING, PASSING = (
    _listed(_DATA["doubts"][name])
    for name in ("emptying", "others", "handing", "correcting", "pointing", "describing", "passing")
)
REPLACING, WIDENING, SUBSTITUTING, ONWARDS, PLACING = (
    _listed(_DATA["rephrasing"][name]) for name in ("replacing", "widening", "substituting", "onwards", "placing")
)
SETTINGS = {name: _listed(phrases) for name, phrases in _DATA["settings"].items()}
