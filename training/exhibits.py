"""Fits the weights by which an exhibit's figures are chosen, to the practice requests in `benchmarks/exhibits`.

usage: python -m training.exhibits EVAL_FOLDER

The candidates that it learns from are the best under the weights in use, so run it twice after adding a trait.
`exhibits.toml` has a guess for each weight, which stands where the requests say little.
"""

import argparse
import multiprocessing
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from benchmarks.exhibits.scoring import Key, has_its_figures, is_among, requests_in
from toolbox import load_models, read_source
from toolbox.evidence.index import Index
from toolbox.generators.exhibits import reckoning
from toolbox.generators.exhibits.asking import Brief
from toolbox.generators.exhibits.data import Data
from toolbox.generators.exhibits.finding.ranking import Finder
from toolbox.generators.exhibits.finding.searching import brief_for

WEIGHTS = Path(__file__).parents[1] / "toolbox/generators/exhibits/finding/weights.toml"
GUESSES: dict[str, float] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
CANDIDATES, PULL = 24, 2.0
TOO_MUCH, DECLINED = 0.3, 0.04
"""What it is worth, where 1 is right, to show far more than was asked, or to build nothing though the data is there."""
Floats = NDArray[np.float64]
models = cache(load_models)


class Lesson(NamedTuple):
    traits: list[dict[str, float]]
    worths: list[float]
    """Of each candidate. The last has no traits, and stands for building nothing."""


def lessons_of(keys: Sequence[Key]) -> list[Lesson]:
    """They are on one source. A list of measures that no one candidate has is taught a measure at a time."""
    file = Path(keys[0]["sources"][0])
    index, lessons = Index(read_source(file.read_bytes(), file.name)), []
    for key in keys:
        finder, brief = Finder(index, models().embedder), brief_for(key["text"], [index])
        whole = _lesson(key, finder, brief, is_a_part=False)
        if 1 in whole.worths or not brief.measures[1:]:
            lessons.append(whole)
        elif not brief.is_a_claim:
            parts = (_lesson(key, finder, each, is_a_part=True) for each in brief.one_by_one())
            lessons += [each for each in parts if 1 in each.worths]
    return lessons


def _lesson(key: Key, finder: Finder, brief: Brief, *, is_a_part: bool) -> Lesson:
    ranked = finder.ranked(brief, count=CANDIDATES)
    made = [data if isinstance(data := finder.data_of(each, brief), Data) else None for each in ranked]
    sizes = [_size(data) if data and _is_right(key, data, is_a_part) else 0 for data in made]
    enough, nothing = 1.5 * min(filter(None, sizes), default=0) + 0.5, 1 if key.get("missing") else DECLINED
    worths = [0 if not size else 1 if size <= enough else TOO_MUCH for size in sizes]
    worths = [worth if data else nothing for worth, data in zip(worths, made, strict=True)]
    return Lesson([*(each.traits for each in ranked), {}], [*worths, nothing])


def _is_right(key: Key, data: Data, is_a_part: bool) -> bool:
    if is_a_part:
        values = [float(each.value) for line in data.lines for each in line.figures.values()]
        return any(is_among(each[2], values) for each in key["figures"])
    return has_its_figures(key, _values(data), " ".join(data.notes))


def _size(data: Data) -> int:
    return len(data.lines) * (len(data.columns) if data.is_crossed else 1)


def _values(data: Data) -> Iterator[float]:
    """All that some form of it might show."""
    wholes = data.total.figures if data.total else {}
    for line in filter(None, (*data.lines, data.total)):
        figures = list(line.figures.values())
        yield from (float(each.value) for each in figures)
        yield from (float(leaf.quantity.value) for each in figures for leaf in each.leaves if len(each.leaves) < 4)
        worked = [reckoning.share(each, wholes[column]) for column, each in line.figures.items() if column in wholes]
        for earlier, years in ((figures[0], data.years), (figures[-2], 0)) if data.is_over_time and figures[1:] else ():
            worked += [reckoning.difference(figures[-1], earlier), reckoning.growth(figures[-1], earlier, years)]
        yield from (float(each.value) for each in worked if each)


def fitted(lessons: Sequence[Lesson]) -> dict[str, float]:
    """Those that make most of the expected worth, under a softmax over each lesson's candidates."""
    names = sorted({*GUESSES, *(name for lesson in lessons for traits in lesson.traits for name in traits)})
    guesses = np.array([GUESSES.get(name, 0) for name in names], float)
    arrays = [
        (np.array([[traits.get(name, 0) for name in names] for traits in each.traits], float), np.array(each.worths))
        for each in lessons
    ]

    def loss(weights: Floats) -> tuple[float, Floats]:
        total, slope = PULL * ((weights - guesses) ** 2).sum() / 2, PULL * (weights - guesses)
        for traits, worths in arrays:
            odds = np.exp((scores := traits @ weights) - scores.max())
            chances = odds / odds.sum()
            expected = chances @ worths
            total -= np.log(expected + 1e-3)
            slope += traits.T @ (chances * (expected - worths)) / (expected + 1e-3)
        return total, slope

    return dict(zip(names, minimize(loss, guesses, jac=True, method="L-BFGS-B").x, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    keys = [key for key in requests_in("practice", parser.parse_args().folder) if not key["sources"][1:]]
    keys.sort(key=lambda key: key["sources"])
    with multiprocessing.get_context("spawn").Pool() as pool:
        by_source = [list(same) for _, same in groupby(keys, lambda key: key["sources"])]
        lessons = [each for some in pool.map(lessons_of, by_source, chunksize=1) for each in some]
    lines = (f"{name} = {weight:.2f}\n" for name, weight in fitted(lessons).items())
    WEIGHTS.write_text("".join(["# Written by training/exhibits.py. `traits` says what each trait is.\n", *lines]))


if __name__ == "__main__":
    main()
