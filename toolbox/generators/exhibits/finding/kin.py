"""The words of a source that a request's word may stand for."""

from collections import defaultdict

from toolbox.figures import vocabulary
from toolbox.figures.vocabulary import Terms
from toolbox.text.word_lists import word_lists

_DATA = word_lists(__package__, "kin.toml")


def _kin() -> dict[str, Terms]:
    kin = defaultdict[str, Terms](frozenset)
    for said, printed in (*((each, each) for each in _DATA["alike"]), *_DATA["narrower"].items()):
        for term in _terms(said):
            kin[term] |= _terms(printed)
    return dict(kin)


def _terms(listed: str) -> Terms:
    return frozenset(words[0].term for each in listed.split(", ") if (words := vocabulary.words(each)))


KIN = _kin()
_SPELLED: dict[str, str] = {vocabulary.words(short)[0].term: long for short, long in _DATA["abbreviations"].items()}
IN_FULL = {term: frozenset(each.term for each in vocabulary.words(long)) for term, long in _SPELLED.items()}


def spelled_out(label: str) -> str:
    """For a model, which knows few abbreviations."""
    long = (_SPELLED.get(each.term) for each in vocabulary.words(label))
    return " ".join([label, *(f"({each})" for each in long if each)])
