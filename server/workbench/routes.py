"""The workbench's page, and the requests that its scripts make. All of them need the secret."""

from contextlib import nullcontext
from typing import Any

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from addon.actions.registry import writes
from addon.hosts.office_layout import blocks_of
from addon.protocol import VERSION, Callback, File
from server import receiving
from server.access import admit_secret_holder
from server.failures import body_of
from server.pages.responses import attachment, problem_page, status_and_headers
from server.service import current
from server.sidebar import respond
from server.workbench import copies
from toolbox.errors import TieoutError
from toolbox.records import Record
from toolbox.text import sentence_spans

_USER = "the author"
"""The secret says nothing of who holds it, and this stands in footnotes: "Confirmed by the author"."""
_WAIT_SECONDS = 1.5
"""Unlike Google's sidebar, the page refreshes itself, so it should hear of progress early."""

blueprint = Blueprint(
    "workbench", __name__, static_folder="static", static_url_path="/static/workbench", template_folder="templates"
)
blueprint.before_request(admit_secret_holder)


class _Click(Record):
    """The part of a `Callback` that the page decides. Which file and document it reaches is not up to the page."""

    action: str = "home"
    parameters: dict[str, str] = {}  # noqa: RUF012
    inputs: dict[str, list[str]] = {}  # noqa: RUF012
    selection: dict[str, Any] | None = None


@blueprint.errorhandler(TieoutError)
def _refuse(error: TieoutError) -> ResponseReturnValue:
    is_for_a_person = "text/html" in request.accept_mimetypes.values()
    return problem_page(error) if is_for_a_person else (body_of(error), *status_and_headers(error))


@blueprint.get("/")
def page() -> str:
    return render_template("workbench.html")


@blueprint.post("/workbench/files")
def open_file() -> dict[str, Any]:
    uploads = receiving.files("file")
    if not uploads:
        raise TieoutError("bad_request", "No file was sent. Choose a .docx or .pptx.")
    return {"id": copies.add(current(), *uploads[0])}


@blueprint.post("/workbench/example")
def open_example() -> dict[str, Any]:
    file_id, selection = copies.add_example(current())
    return {"id": file_id, "selection": selection}


@blueprint.get("/workbench/files/<file_id>")
def show_file(file_id: str) -> dict[str, Any]:
    file = copies.load(current(), file_id)
    pages = file.pages()
    return {
        "name": file.name,
        "pages": [page.model_dump(mode="json") for page in pages],
        "sentences": {block.id: sentence_spans(block.text) for block in blocks_of(pages)},
    }


@blueprint.post("/workbench/files/<file_id>/sidebar")
def sidebar(file_id: str) -> dict[str, Any]:
    try:
        click = _Click.model_validate_json(receiving.body())
    except ValidationError:
        raise TieoutError("bad_request", "The click was not understood. Reload the page and try again.") from None
    service = current()
    with service.store.lock(f"file:{file_id}") if writes(click.action) else nullcontext():
        file = copies.load(service, file_id)
        described = File(id=file.document_id or file_id, title=file.name)
        callback = Callback(protocol=VERSION, host=file.host, file=described, **dict(click))
        reply = respond(service, callback, file, _USER, wait_seconds=_WAIT_SECONDS)
        if writes(click.action) and reply.file_changed:
            service.store.files.save(file_id, file.save())
    return reply.model_dump(mode="json")


@blueprint.get("/workbench/files/<file_id>/download")
def download(file_id: str) -> Response:
    copy = copies.working_copy(current(), file_id)
    host = copies.load(current(), file_id).host
    return attachment(copy.data, copies.download_name(copy.name, host))
