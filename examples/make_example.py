"""Writes the workbench's example: a memo, and the results release that it is checked against.

The company and its figures are invented. Run `python examples/make_example.py` after changing them.
"""

from pathlib import Path

import docx
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

FOLDER = Path(__file__).parent.parent / "server" / "workbench" / "example"
TITLE = "Moonbeam Bicycles 2025 annual results"

FINDINGS = [
    "Moonbeam opened 46 new stores in 2025.",  # Stated in the release.
    "E-bikes made up 40% of revenue in 2025.",  # Derived: 500 / 1,250.
    "Gross profit was $341m in 2025.",  # Wrong: it was 431.
    "Moonbeam has a 12% share of the Japanese market.",  # Not covered.
]
MEMO_TABLE = [["", "2024", "2025"], ["Revenue", "$1,080m", "$1,250m"], ["Operating profit", "$118m", "$152m"]]

RELEASE = {
    "A year of growth": [
        "Moonbeam Bicycles today reported its results for the year ended December 31, 2025. Revenue rose 15.7% to "
        "$1,250 million, led by demand for e-bikes among commuters.",
        "Moonbeam opened 46 new stores in 2025, bringing the total to 312. The company also began assembling frames "
        "at a second factory, which shortened delivery times.",
    ],
    "Outlook": [
        "The company expects revenue to grow by 8% to 10% in 2026. It plans to extend its repair service to every "
        "store, and to launch a cargo bike in the spring.",
    ],
}
ACCOUNTS = [
    ["(in millions of US dollars)", "2025", "2024"],
    ["E-bikes", "500", "367"],
    ["City bikes", "560", "545"],
    ["Parts and repairs", "190", "168"],
    ["Total revenue", "1,250", "1,080"],
    ["Cost of sales", "819", "724"],
    ["Gross profit", "431", "356"],
    ["Operating expenses", "279", "238"],
    ["Operating profit", "152", "118"],
    ["Net income", "109", "84"],
]


def write_memo() -> None:
    memo = docx.Document()
    memo.core_properties.author = memo.core_properties.comments = ""
    memo.add_heading("Moonbeam Bicycles: first look", level=0)
    memo.add_paragraph(
        "This is an example about an invented company, with its annual results already added as a source. "
        "Press Check selection to see which of the findings hold."
    )
    memo.add_heading("Findings")
    for finding in FINDINGS:
        memo.add_paragraph(finding, style="List Bullet")
    memo.add_heading("Key figures")
    table = memo.add_table(len(MEMO_TABLE), len(MEMO_TABLE[0]), style="Light List")
    for row, texts in zip(table.rows, MEMO_TABLE, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    memo.save(str(FOLDER / "example-memo.docx"))


def write_release() -> None:
    styles = getSampleStyleSheet()
    story = [
        Paragraph(TITLE, styles["Heading1"]),
        Paragraph("Moonbeam Bicycles is a fictional company, invented for this example.", styles["Italic"]),
    ]
    for heading, paragraphs in RELEASE.items():
        story += [Paragraph(heading, styles["Heading2"]), *(Paragraph(text, styles["BodyText"]) for text in paragraphs)]
    look = [("ALIGN", (1, 0), (-1, -1), "RIGHT"), ("LINEBELOW", (0, 0), (-1, 0), 0.75, colors.black)]
    look += [("FONTNAME", (0, row), (-1, row), "Helvetica-Bold") for row in (0, 4, 6, 8)]
    story += [
        PageBreak(),
        Paragraph("Consolidated income statement", styles["Heading2"]),
        Paragraph("Years ended December 31", styles["BodyText"]),
        Spacer(0, 12),
        Table(ACCOUNTS, colWidths=[270, 80, 80], style=look),
    ]
    SimpleDocTemplate(str(FOLDER / "example-results.pdf"), pagesize=A4, title=TITLE, invariant=True).build(story)


if __name__ == "__main__":
    write_memo()
    write_release()
