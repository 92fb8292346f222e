"""What every page for a browser gets: a content security policy, and failures that a person can read."""

from flask import Response, render_template
from flask.typing import ResponseReturnValue

from server.failures import status_of
from toolbox.errors import TieoutError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADINGS = {"no_secret": "Open Tieout from its link", "link_expired": "Get a new link", "bad_link": "Get a new link"}


def confined(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def problem_page(error: TieoutError) -> ResponseReturnValue:
    heading = _HEADINGS.get(error.code, "This cannot be shown")
    return render_template("problem.html", heading=heading, message=error.message), status_of(error)
