"""Downloading a file that a click has made."""

import io

from flask import Blueprint, Response, send_file

from server.pages.responses import opened
from server.service import current


def register(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/download/<token>", "download", _download)


def _download(token: str) -> Response:
    _, (file_id,) = opened("download", token)
    copy = current().store.files.get(file_id)
    return send_file(io.BytesIO(copy.data), as_attachment=True, download_name=copy.name)
