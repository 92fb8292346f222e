"""The API's two ways to a finished file, which take a result as it came and only the API's own uploads."""

import io

import pytest
from pptx import Presentation

from server.store.documents import API_DOCUMENT
from tests.hosts.harness import Section
from tests.hosts.office_harness import DocxHarness, PptxHarness
from tests.support.service import eventually

NOTES = ["Deliveries are often late.", "Deliveries take three weeks.", "Prices are too high.", "Prices rose fast."]


@pytest.fixture
def post(service):
    def send(name, **request):
        response = service.api.post(f"{service.url}/api/v1/{name}", json=request)
        if response.status_code != 202:
            return response
        job = service.url + response.json()["job"]
        return eventually(lambda: (again := service.api.get(job)).status_code != 202 and [again], "the job")[0]

    return send


def uploaded(app, file, document=API_DOCUMENT):
    file.create(Section("Results", ["Revenue rose."]))
    return app.extensions["tieout"].add_file(document, "Plan", file.data).id


def test_a_command_is_applied_to_its_upload(app, post):
    file = DocxHarness()
    upload = uploaded(app, file)
    done = post("do", id=7, file=upload, request='Replace "Revenue" with "Sales"').json()
    file.data = post("edits", done=done, file=upload).content
    assert "Sales rose." in [block.text for block in file.host().outline().blocks]
    other = uploaded(app, DocxHarness(), "google:private")
    assert post("edits", done=done, file=other).json()["error"]["code"] == "bad_source"


def test_a_storyline_is_built_on_an_uploaded_template(app, post):
    slides = post("slides", id=7, items=NOTES).json()
    deck = post("decks", slides=slides, template=uploaded(app, PptxHarness()))
    assert len(Presentation(io.BytesIO(deck.content)).slides) > 1
    other = uploaded(app, PptxHarness(), "google:private")
    assert post("decks", slides=slides, template=other).json()["error"]["code"] == "bad_source"
