"""How slow work tells a person what it is doing."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, step: str, done: int = 0, total: int = 0) -> None:
        """`step` is a short phrase with no document text in it. A `total` of 0 means that the size is unknown."""


def silent(step: str, done: int = 0, total: int = 0) -> None:
    """The `Progress` for when nobody is watching."""
