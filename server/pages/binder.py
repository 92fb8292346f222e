"""Downloading the binder of a document's latest audit."""

from flask import Blueprint, Response

from addon import audit_keeping
from addon.binder import workbook
from addon.spreadsheets import XLSX_TYPE
from server.binding import binder_page
from server.pages.responses import attachment, opened
from server.service import current


def register(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/binder/<token>/binder.<any(xlsx, html):form>", "binder", _download)


def _download(token: str, form: str) -> Response:
    workspace, _ = opened("binder", token)
    report = audit_keeping.latest(workspace)
    name = f"{report.audit.outline.title} binder.{form}"
    if form == "xlsx":
        return attachment(workbook(report), name, XLSX_TYPE)
    # A confidential source's pages would give away what its alias hides.
    digests = {entry.version: entry.digest for entry in workspace.sources() if entry.kind == "pdf" and not entry.alias}
    page = binder_page(report, lambda version: current().store.contents.find(digests.get(version) or ""))
    return attachment(page, name, "text/html")
