"""Answers one question from one source."""

from functools import lru_cache

from toolbox.checking.index import Index
from toolbox.generators.analyst.asking import read_question
from toolbox.generators.analyst.cells import Cells
from toolbox.generators.analyst.prose import answer_from_prose
from toolbox.generators.analyst.results import Answer, Question, State
from toolbox.models.llm import LLM
from toolbox.models.protocols import Models
from toolbox.sources.source import Source

_SURE_CELL = 0.75


class Analyst:
    """Cheap to make, and safe to share between threads. Ask a source all its questions before going to the next."""

    def __init__(self, models: Models) -> None:
        self._models = models

    def answer(self, question: Question, source: Source, *, llm: LLM | None = None, about: str = "") -> Answer:
        """`about` is the kind of source that the user expects, such as "a job posting"."""
        index, cells = _prepared(source)
        asked = read_question(question, index)
        cell = cells.answer(asked)
        if cell and cell.confidence >= _SURE_CELL:
            return cell
        found = [answer for answer in (cell, answer_from_prose(asked, index, self._models)) if answer]
        return max(found, key=lambda answer: answer.confidence, default=Answer(state=State.NOT_STATED))


@lru_cache(maxsize=8)
def _prepared(source: Source) -> tuple[Index, Cells]:
    index = Index(source)
    return index, Cells(index)
