"""What the models make of a candidate, which is too slow to ask of all."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from toolbox.evidence import matcher
from toolbox.evidence.phrases import Query
from toolbox.figures import vocabulary
from toolbox.generators.exhibits.finding.kin import spelled_out
from toolbox.generators.exhibits.finding.matching import ALIKE, LEAD, Match
from toolbox.generators.exhibits.finding.traits.asked import (
    Asked,
)
from toolbox.models.protocols import Embedder

_DESCRIBED = 150
"""The most characters of each part of a description."""


def meanings(
    asked: Asked, weighed: Sequence[tuple[Match, Mapping[str, float]]], embedder: Embedder
) -> list[dict[str, float]]:
    """For each match, which comes with the traits that it has so far."""
    pairs = [dict(_to_compare(asked, *each)) for each in weighed]
    texts = list({text for each in pairs for one, other, _ in each.values() for text in (one, other)})
    vectors = dict(zip(texts, embedder.embed(texts) if texts else (), strict=True))
    found = [
        {name: 4 * float(vectors[a] @ vectors[b] - 0.2) * stake for name, (a, b, stake) in compared.items()}
        | _by_the_matcher(asked, match)
        for (match, _), compared in zip(weighed, pairs, strict=True)
    ]
    most = max((each["alike"] for each in found), default=0)
    return [each | {"less_alike": min(1, most - each["alike"])} for each in found]


def _by_the_matcher(asked: Asked, match: Match) -> dict[str, float]:
    left = (w for w, cover in match.covers.items() if cover <= match.by_labels[w] and w.piece != LEAD)
    words = [w.word for w in left if not w.is_slight or match.by_labels[w] > ALIKE]
    fact = replace(match.candidate.fact, labels=match.candidate.labels)
    odds = math.log(matcher.odds(Query.asking(words), [fact], asked.index)[0] + 1e-9) if words else 0
    return {"matcher": min(4, max(-6, odds)) / 4, "all_in_its_lines": bool(match.covers) and not words}


def _to_compare(
    asked: Asked, match: Match, traits: Mapping[str, float]
) -> Iterator[tuple[str, tuple[str, str, float]]]:
    """Where words do not meet, two texts that may yet mean the same, and how much hangs on that."""
    candidate = match.candidate
    names = (match.members.names or match.slices.names)[:6]
    yield "alike", (asked.brief.text, _described(asked, match), 1)
    if names and traits.get("misfit", 0) > 0.2:
        yield "names_alike", (asked.brief.dimension, ", ".join(names), traits["misfit"])
    if match.lost:
        fact, varying = candidate.fact, {*match.members.names, *match.slices.names}
        keys = [key for key in (*fact.keys[1:], *fact.keys[:1]) if key not in varying]
        said = " ".join([candidate.measure, *keys, *match.members.named] if keys else [fact.evidence.quote])
        unasked = [said[w.start : w.end] for w in vocabulary.words(said) if w.term not in asked.matcher.said]
        yield (
            "rest_alike",
            (" ".join(match.lost), spelled_out(" ".join(unasked[:12])), traits.get("unexplained", 0)),
        )


def _described(asked: Asked, match: Match) -> str:
    candidate, fact = match.candidate, match.candidate.fact
    names = list(dict.fromkeys((*match.members.named, *match.slices.named, *match.members.names, *match.slices.names)))
    if fact.address is None:
        return fact.evidence.quote[:_DESCRIBED]
    table = asked.index.source.tables[fact.address[0]]
    own = [candidate.measure, *(key for key in fact.keys[1:] if key not in names), match.members.caption]
    above = ". ".join(filter(None, (*table.headings[-2:], table.corner, table.lead_in)))[-_DESCRIBED:]
    return f"{spelled_out(' '.join(own))}. {spelled_out(above)}. {', '.join(names[:6])[:_DESCRIBED]}"
