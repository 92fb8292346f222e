"""An action turns a request into a result, wherever it was asked for. A click is one press of a sidebar's button."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from pydantic import ValidationError

from addon.hosts.host import Host
from addon.protocol import Callback
from addon.workspace import Workspace
from toolbox.errors import TieoutError
from toolbox.progress import Progress
from toolbox.records import Record
from toolbox.sources.source import Source

if TYPE_CHECKING:
    from toolbox.checking.checker import Checker
    from toolbox.models.llm import LLM


class Tools(Protocol):
    """What the command line, or a worker, lends to an action."""

    @property
    def checker(self) -> "Checker": ...

    @property
    def llm(self) -> "LLM | None":
        """None unless there is one and the user has agreed to it."""

    @property
    def progress(self) -> Progress: ...

    def open(self, source: str) -> Source:
        """Read one of a request's `sources`. Raises `UnreadableError`."""

    def name(self, source: str) -> str:
        """What results call that source."""


class Request(Record):
    sources: tuple[str, ...]


R = TypeVar("R", bound=Request)


@dataclass(frozen=True)
class Action(Generic[R]):
    request_type: type[R]
    perform: Callable[[R, Tools], Record]

    def parse(self, request: Mapping[str, Any]) -> R:
        try:
            return self.request_type.model_validate(request)
        except ValidationError as error:
            problems = (f"`{'.'.join(map(str, each['loc']))}`: {each['msg']}" for each in error.errors())
            in_json_terms = "; ".join(problems).replace("tuple", "list").replace("Tuple", "List")
            raise TieoutError("bad_request", f"The request is not valid. {in_json_terms}.") from None

    def run(self, request: Mapping[str, Any], tools: Tools) -> dict[str, Any]:
        return self.perform(self.parse(request), tools).model_dump(mode="json")


@dataclass(frozen=True)
class Click:
    callback: Callback
    host: Host
    workspace: Workspace
    user: str

    def parameter(self, name: str) -> str:
        return self.callback.parameters.get(name, "")

    def number(self, name: str) -> int:
        digits = self.parameter(name)
        return int(digits) if digits.isdecimal() and len(digits) < 10 else 0

    def typed(self, name: str) -> str:
        """What the user typed in a field. Google leaves blank fields out."""
        return "\n".join(self.callback.inputs.get(name, [])).strip()
