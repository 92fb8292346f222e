"""A set of a source's figures that a request may mean, with the words that say what they are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from toolbox.evidence.facts import Fact
from toolbox.evidence.phrases import Phrase
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Bound
from toolbox.figures.units import without_denomination
from toolbox.generators.exhibits.reckoning import Reckoned

Timeline = dict[Time | None, Reckoned]
_LEFT_OF_A_PERIOD = ("ended", "ending", "as of", "at", "for the", "unaudited")


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    fact: Fact
    sign: int = 1
    timeline: Callable[[], Timeline] | None = None
    """Where that is not simply its fact in other periods, as with a sum over many rows."""


@dataclass(frozen=True, eq=False)
class Group:
    """Figures of one period that could stand side by side. A lone figure is a total with no members."""

    members: tuple[Member, ...]
    total: Member | None = None
    has_a_whole: bool = False
    """Its list has a line for the whole, to which the members may not add up."""
    is_a_part: bool = False
    """Its total is part of a larger one."""
    is_netted: bool = False
    """Its members lead down to a profit, and are not the parts of one."""
    is_a_walk: bool = False
    """Its members lead from one balance to the next."""
    are_unlike: bool = False
    """Its list is one of measures."""
    stands_for: str = ""
    """What its members are the parts of, where the source does not say."""

    @property
    def lines(self) -> list[Member]:
        return [each for each in (*self.members, self.total) if each]

    @property
    def facts(self) -> list[Fact]:
        return [each.fact for each in self.lines]


@dataclass(frozen=True, eq=False)
class Candidate:
    slices: Mapping[str, Group]
    """One, under "". Or the same group over again, for each of several rows, columns or tables."""
    labels: tuple[Phrase, ...]
    """Those that are true of all its figures."""
    captions: tuple[str, str] = ("", "")
    """The words that introduce its members, and those that introduce its slices."""
    measure: str = ""
    """Its name, where that is not in its table's labels."""
    notes: tuple[str, ...] = ()
    traits: Mapping[str, float] = field(default_factory=dict)
    """What only its finder knows, by the names in `weights.toml`."""

    @property
    def group(self) -> Group:
        return next(iter(self.slices.values()))

    @property
    def fact(self) -> Fact:
        return self.group.facts[-1]


@lru_cache(10_000)
def says_something(heading: str) -> bool:
    """It is more than what is left of a period or a unit."""
    return bool(without_denomination(f"({heading})").strip("() ")) and heading.casefold() not in _LEFT_OF_A_PERIOD


def undated(keys: Sequence[str]) -> tuple[str, ...]:
    """The same in each block of a table that has a block for each period."""
    return tuple(filter(says_something, keys))


def is_a_point(fact: Fact) -> bool:
    """A bar would show a range or a limit as one."""
    quantity = fact.figure.quantity
    return quantity.high is None and quantity.bound in (Bound.EXACT, Bound.ABOUT)


def is_an_answer(fact: Fact) -> bool:
    """Its table is headed by a survey's question."""
    return "?" in "".join(fact.keys[:1])


def lone(fact: Fact, timeline: Callable[[], Timeline] | None = None) -> Group:
    return Group((), Member("", fact, timeline=timeline))
