"""The Flask application."""

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from server import addon_route, api, monitoring, openapi, pages, workbench
from server.failures import body_of, explained, status_of
from server.service import Service
from server.settings import Settings
from toolbox.errors import TieoutError

_LARGEST_UPLOAD_MB = 100


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_UPLOAD_MB * 2**20
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["tieout"] = Service(settings)
    for part in (monitoring, addon_route, api, openapi, pages, workbench):
        app.register_blueprint(part.blueprint)
    app.register_error_handler(Exception, _failed)
    app.after_request(_guarded)
    return app


def _failed(error: Exception) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        message = f"The upload is over {_LARGEST_UPLOAD_MB} MB. Split the file, or leave out the pages you do not need."
        return body_of(TieoutError("too_large", message)), 413
    if isinstance(error, HTTPException):
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        code = error.name.lower().replace(" ", "_")
        return body_of(TieoutError(code, f"{request.method} {request.path}: {error.name}.")), error.code or 500, headers
    known = explained(error)
    status = status_of(known)
    return body_of(known), status, {"WWW-Authenticate": "Bearer"} if status == 401 else {}


def _guarded(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    # A signed link must not travel on to the site of a source that its page links to.
    response.headers.setdefault("Referrer-Policy", "same-origin")
    return response
