"""The worked study in examples/ finds what its page says that it finds."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pptx
import pytest

from tests.support.service import TIEOUT, environment

pytestmark = pytest.mark.slow

SCRIPT = Path(__file__).parent.parent / "examples" / "study" / "run.py"


def slides_of(deck):
    return list(pptx.Presentation(deck).slides)


def text_of(slide):
    return " ".join(slide.element.xpath(".//a:t/text()"))


def shares_of(region, slide):
    [chart] = (shape.chart for shape in slide.shapes if getattr(shape, "has_chart", False))
    return next(series.values for series in chart.plots[0].series if series.name == region)


def test_the_study_goes_from_its_sources_to_an_audited_and_refreshed_deck(tmp_path):
    """One test, so that the study runs once however the tests are shared out."""
    path = {"PATH": os.pathsep.join([str(Path(TIEOUT).parent), os.environ["PATH"]])}
    subprocess.run([sys.executable, SCRIPT, tmp_path], env=environment(tmp_path / "home") | path, check=True)
    grid, themes, storyline, audit, refresh = (
        json.loads((tmp_path / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("grid", "themes", "storyline", "audit", "refresh")
    )

    assert [cell["answer"] for cell in grid["cells"][::2]] == ["8.0%", "13.0%", "11.5%", "15.3%", None]
    assert [theme["tone"] for theme in themes["themes"]] == ["problem", "problem", "praise", "wish", "praise"]

    cover, summary, *slides, references = slides_of(tmp_path / "review.pptx")
    assert cover.shapes.title.text == "Brackwater Freight: commercial review"
    assert [each.shapes.title.text for each in (summary, *slides)] == storyline["storyline"]
    kinds = [slide["kind"] for slide in storyline["slides"]]
    assert kinds == [*["finding"] * 4, "peers", "overview", *["theme"] * 5, "matrix"]
    findings = [slide["title"] for slide in storyline["slides"] if slide["kind"] in ("finding", "theme")]
    assert findings[4:] == [f"{theme['title']} interviewees" for theme in themes["themes"]]
    assert all(title.startswith("Brackwater Freight") for title in findings[2:4])
    assert "“Late deliveries cost us €40,000 in retailer fines last year”" in text_of(summary)
    assert storyline["storyline"][0] == f"Executive summary: {findings[0]}, and EBITDA fell 2.5% a year from 2020"
    assert not any("speaker notes" in text_of(slide) for slide in (summary, *slides))
    assert [title for title in findings if title not in text_of(summary)] == []
    assert all(each in text_of(references) for each in ("Osterlane Cargo annual report 2024", "Regions", "interviews"))

    assert [each["text"] for each in audit["findings"] if each["group"] == "wrong"] == []
    assert [each["text"] for each in audit["findings"] if each["slide"] in range(3, 8)] == []

    assert {("22%", "24%"), ("52%", "50%")} <= {(each["text"], each["new"]) for each in refresh["changes"]}
    _, new_summary, regions, *_ = slides_of(tmp_path / "review-audited.pptx")
    assert "24%" in regions.shapes.title.text and "24%" in new_summary.shapes.title.text
    assert "22%" not in text_of(new_summary)
    assert (shares_of("Poland", slides[0])[-1], shares_of("Poland", regions)[-1]) == (22, 24)
