"""The stand-in, with files that Drive only stores or exports."""

import re
from dataclasses import dataclass, field
from secrets import token_hex
from urllib.parse import parse_qsl, urlsplit

from tests.google.standin.discovery import validate_mask, validate_query
from tests.google.standin.server import StandIn

_ROUTE = re.compile(r"/drive/v3/files/(?P<id>[\w-]+)(?P<export>/export)?")
_LARGEST_EXPORT = 10 * 2**20


@dataclass
class Stored:
    title: str
    mime_type: str
    data: bytes
    exports_as: str | None = None
    id: str = field(default_factory=lambda: token_hex(12))


class StandInWithDrive(StandIn):
    def respond(self, method, target, authorization, body):
        url = urlsplit(target)
        route = _ROUTE.fullmatch(url.path)
        file = self._files.get(route["id"]) if route else None
        if not isinstance(file, Stored):
            return super().respond(method, target, authorization, body)
        query = dict(parse_qsl(url.query))
        validate_query("drive", "files", "export" if route["export"] else "get", query)
        if not self.is_granted(file, self._tokens.get(authorization.removeprefix("Bearer "))):
            return _refusal(404, "notFound")
        if route["export"]:
            if query["mimeType"] != file.exports_as:
                return _refusal(403, "fileNotExportable")
            return _refusal(403, "exportSizeLimitExceeded") if len(file.data) > _LARGEST_EXPORT else (200, file.data)
        if query.get("alt") == "media":
            return _refusal(403, "fileNotDownloadable") if file.exports_as else (200, file.data)
        validate_mask("drive", "File", query["fields"])
        link = f"https://drive.google.com/file/d/{file.id}/view"
        return 200, {"name": file.title, "mimeType": file.mime_type, "webViewLink": link}


def _refusal(status, reason):
    return status, {"error": {"code": status, "message": reason, "errors": [{"domain": "global", "reason": reason}]}}
