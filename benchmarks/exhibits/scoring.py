"""The requests with their keys, and whether what was built shows a key's figures.

A request has its `text` and `sources`, and either `missing = true` or the `forms` that fit and the `figures` that must
be shown, or else the `or_figures`. Under `also` it may be put in other words. A figure is
[what, period, value in whole units].
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from toolbox.generators.exhibits.exhibit import Exhibit
from toolbox.ties.anchors import Catalogue
from toolbox.ties.formulas import exactly
from toolbox.ties.hand import Tie

HOME = Path(__file__).parent
Key = dict[str, Any]


def requests_in(name: str, folder: Path) -> list[Key]:
    """A source is in `files`, or else in the folder of evaluation sets."""
    keys = tomllib.loads((HOME / f"{name}.toml").read_text(encoding="utf-8"))["request"]
    for key in keys:
        key["sources"] = [str((HOME if each.startswith("files/") else folder) / each) for each in key["sources"]]
    return [key | {"text": text} for key in keys for text in (key["text"], *key.get("also", ()))]


def outcome(key: Key, exhibit: Exhibit | None, catalogues: Mapping[str, Catalogue]) -> str:
    if key.get("missing"):
        return "built without the data" if exhibit else "right"
    if exhibit is None:
        return "declined"
    ties = (tie for each in exhibit.figures for said in (each.said, each.change) if said for tie in said.ties)
    if not has_its_figures(key, [value for tie in ties for value in _values(tie, catalogues)], exhibit.note):
        return "other data"
    return "right" if exhibit.form in key["forms"] else "other form"


def has_its_figures(key: Key, values: Iterable[float], note: str) -> bool:
    """Where a table states no scale and the slide says so, the key's guess at one is not held against it."""
    shown, scales = list(values), (1, 10**3, 10**6) if "no scale" in note else (1,)
    options = (key[name] for name in ("figures", "or_figures") if name in key)
    return any(all(is_among(each[2] / scale, shown) for each in figures) for figures in options for scale in scales)


def is_among(value: float, values: Iterable[float]) -> bool:
    rounding = 0.0051 if abs(value) <= 2 else 0.051 if abs(value) < 100 else 0
    return any(abs(abs(value) - abs(each)) <= 0.002 * abs(value) + rounding for each in values)


def _values(tie: Tie, catalogues: Mapping[str, Catalogue]) -> Iterator[float]:
    """A step of a bridge, or a share, shows the figures that it was worked out from as well."""
    yield float(tie.found.value)
    facts = (catalogues[anchor.evidence.source_id].own(anchor) for anchor in tie.anchors)
    amounts = [exactly(fact) for fact in facts if fact]
    if len(amounts) == len(tie.anchors):
        yield from (float(each.value) for each in amounts if len(amounts) <= 60)
        for operand in tie.formula.operands:
            own, amounts = amounts[: operand.facts], amounts[operand.facts :]
            yield from (float(worked.quantity.value) for worked in [operand.worked(own)] if worked)
