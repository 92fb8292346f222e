"""The words of a source that a request's word may stand for."""

from collections import defaultdict

from toolbox.figures import vocabulary
from toolbox.figures.vocabulary import Terms
from toolbox.text.word_lists import word_lists


def _kin() -> dict[str, Terms]:
    data, kin = word_lists(__package__, "kin.toml"), defaultdict[str, Terms](frozenset)
    for said, printed in (*((each, each) for each in data["alike"]), *data["narrower"].items()):
        for term in _terms(said):
            kin[term] |= _terms(printed)
    return dict(kin)


def _terms(listed: str) -> Terms:
    return frozenset(words[0].term for each in listed.split(", ") if (words := vocabulary.words(each)))


KIN = _kin()
