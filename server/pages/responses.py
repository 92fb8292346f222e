"""What every page for a browser gets: a content security policy, and failures that a person can read."""

from flask import Response, render_template
from flask.typing import ResponseReturnValue

from server.failures import status_of
from server.service import base_url, current
from server.workspace import StoredWorkspace
from toolbox.errors import TieoutError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADINGS = {"no_secret": "Open Tieout from its link", "link_expired": "Get a new link", "bad_link": "Get a new link"}


def opened(page: str, token: str) -> tuple[StoredWorkspace, list[str]]:
    """The document that a signed link opens, and the ids that were signed with it."""
    document, ids = current().links.open(page, token)
    return StoredWorkspace(current(), document, base_url()), ids


def confined(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    return response


def problem_page(error: TieoutError) -> ResponseReturnValue:
    heading = _HEADINGS.get(error.code, "This cannot be shown")
    return render_template("problem.html", heading=heading, message=error.message), status_of(error)
