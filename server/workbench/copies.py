"""The working copies that the workbench edits in place of the user's files."""

import hashlib
import re
from importlib.resources import files
from secrets import token_hex
from typing import Any

from addon.hosts.office import OfficeFile, open_office, reopen_office
from server.service import Service, google_document, local_document
from server.store.files import WorkingCopy
from toolbox.errors import TieoutError

_DOCUMENT_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_NAME = re.compile(
    r"(?P<stem>.*?)(?P<cited> \(cited(?: (?P<version>\d{1,6}))?\))?(?:\.(?:docx?|pptx?))?", re.IGNORECASE
)

_EXAMPLE = files("server.workbench") / "example"
_EXAMPLE_MEMO, _EXAMPLE_SOURCE = "example-memo.docx", "example-results.pdf"


def add(service: Service, name: str, data: bytes) -> str:
    file = open_office(data, name)
    document_id = document_id_of(file, data)
    file.set_document_id(document_id)
    return service.store.files.add(name, file.save(), local_document(document_id))


def document_id_of(file: OfficeFile, data: bytes) -> str:
    """The original is never written to, so only its content can lead back to its sources when it is opened again."""
    carried = file.document_id or ""
    return carried if _DOCUMENT_ID.fullmatch(carried) else hashlib.sha256(data).hexdigest()[:32]


def add_example(service: Service) -> tuple[str, dict[str, Any]]:
    """A fresh copy with its source attached, and a selection of its claims so that one click gives their verdicts."""
    file, document_id = open_office((_EXAMPLE / _EXAMPLE_MEMO).read_bytes(), _EXAMPLE_MEMO), token_hex(16)
    file.set_document_id(document_id)
    service.add_file(local_document(document_id), _EXAMPLE_SOURCE, (_EXAMPLE / _EXAMPLE_SOURCE).read_bytes())
    claims = [block for block in file.outline().blocks if block.kind == "bullet"]
    selection = {"highlights": [{"block": block.id, "start": 0, "text": block.text} for block in claims]}
    return service.store.files.add(_EXAMPLE_MEMO, file.save(), local_document(document_id)), selection


def working_copy(service: Service, file_id: str) -> WorkingCopy:
    """The store also holds the decks made for Google documents, which the secret must not open."""
    copy = service.store.files.get(file_id)
    if (copy.document or "").startswith(google_document("")):
        raise TieoutError("unknown_file", "That file is not open in the workbench. Open it again.")
    return copy


def load(service: Service, file_id: str) -> OfficeFile:
    copy = working_copy(service, file_id)
    return reopen_office(copy.data, copy.name)


def download_name(name: str, extension: str) -> str:
    """Never the name that it was opened under: "Memo (cited).docx", then "Memo (cited 2).docx"."""
    parts = _NAME.fullmatch(name)
    if parts is None or not parts["cited"]:
        return f"{parts['stem'] if parts else name} (cited).{extension}"
    return f"{parts['stem']} (cited {int(parts['version'] or 1) + 1}).{extension}"
