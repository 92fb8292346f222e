"""Writing the Apps Script project for one service."""

import json
import re
from pathlib import Path

from toolbox.errors import TieoutError

_SHIM = Path(__file__).parent / "shim"
_PLACEHOLDER = "https://tieout.example.com"
# What Google's allow-lists accept: https and a full domain name.
_SERVICE_URL = re.compile(
    r"https://(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+(?::\d{1,5})?(?:/[\w.~%-]+)*", re.ASCII | re.IGNORECASE
)


def export(service_url: str, folder: Path) -> None:
    """Make `folder` ready for `clasp push`. Other files in it, such as `.clasp.json`, are left alone."""
    address = service_url.strip().rstrip("/")
    if not _SERVICE_URL.fullmatch(address):
        raise TieoutError(
            "bad_service_url",
            f"Google cannot call {json.dumps(service_url)}. Give the service's public https address, with a domain "
            f"name and no query, such as {_PLACEHOLDER}.",
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in _SHIM.iterdir():
            if file.suffix in (".js", ".json"):
                text = file.read_text(encoding="utf-8").replace(_PLACEHOLDER, address)
                (folder / file.name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise TieoutError(
            "cannot_write", f"The add-on could not be written to {folder}: {error.strerror}. Choose another folder."
        ) from error
