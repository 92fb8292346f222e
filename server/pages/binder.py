"""Downloading the binder of a document's latest audit."""

import io

from flask import Blueprint, Response, send_file

from addon import audit_keeping
from addon.binder import workbook
from addon.citations import one_line
from addon.spreadsheets import XLSX_TYPE
from server.binding import binder_page
from server.pages.responses import opened
from server.service import current


def register(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/binder/<token>/binder.<any(xlsx, html):form>", "binder", _download)


def _download(token: str, form: str) -> Response:
    workspace, _ = opened("binder", token)
    report = audit_keeping.latest(workspace)
    name = f"{one_line(report.audit.outline.title)} binder.{form}"
    if form == "xlsx":
        return send_file(io.BytesIO(workbook(report)), XLSX_TYPE, True, name)
    # A confidential source's pages would give away what its alias hides.
    digests = {entry.version: entry.digest for entry in workspace.sources() if entry.kind == "pdf" and not entry.alias}
    page = binder_page(report, lambda version: current().store.contents.find(digests.get(version) or ""))
    return send_file(io.BytesIO(page), "text/html", True, name)
