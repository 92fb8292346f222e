"""Word, PowerPoint and Excel files made for a test."""

import io
import zipfile

import docx
import openpyxl
import pptx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
BOX = (Inches(1), Inches(2), Inches(8), Inches(3))


def saved(file):
    data = io.BytesIO()
    file.save(data)
    return data.getvalue()


def rezipped(data, change):
    """`change` takes the name and the bytes of each part, and gives its new bytes."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return out.getvalue()


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(body, **notes):
    """From the XML of its body, and of its `footnote` and `endnote` with the id 2."""
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {NAMESPACES}>{body}</w:body>"))
    for kind, note in notes.items():
        xml = f'<w:{kind}s {NAMESPACES}><w:{kind} w:id="2"><w:p>{note}</w:p></w:{kind}></w:{kind}s>'
        content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}s+xml"
        part = Part(PackURI(f"/word/{kind}s.xml"), content_type, xml.encode(), document.part.package)
        document.part.relate_to(part, f"{RELATION}/{kind}s")
    return saved(document)


def fill(table, rows, merges=()):
    """For a table of Word or PowerPoint. A merge is its first and last cell."""
    for first, last in merges:
        table.cell(*first).merge(table.cell(*last))
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if text:
                table.cell(row, column).text = text


SEGMENTS = (
    ("$ million", "", "Year ended June 30,", ""),
    ("", "", "2024", "2023"),
    ("Kettles", "Revenue", "4,100", "3,800"),
    ("", "Operating income", "610", "(45)"),
    ("Toasters", "Revenue", "2,008", "1,700"),
    ("", "Operating income", "150", "160"),
)
SEGMENT_MERGES = (((0, 0), (1, 1)), ((0, 2), (0, 3)), ((2, 0), (3, 0)), ((4, 0), (5, 0)))


def word_report():
    document = docx.Document()
    document.add_heading("Larkspur annual review", 0)
    document.add_heading("Segments", 1)
    fill(document.add_table(6, 4), SEGMENTS, SEGMENT_MERGES)
    document.add_heading("Services", 1)
    document.add_paragraph("Repairs", "List Bullet")
    document.add_paragraph("Descaling", "List Bullet 2")
    document.add_paragraph("We opened 47 stores in 2024.")
    return saved(document)


def slide_in(deck, title, layout=5):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def chart_on(slide, categories, series, number_format="General", kind=XL_CHART_TYPE.COLUMN_CLUSTERED):
    data = CategoryChartData(number_format=number_format)
    data.categories = categories
    for name, values in series.items():
        data.add_series(name, values)
    return slide.shapes.add_chart(kind, *BOX, data).chart


def results_deck():
    deck = pptx.Presentation()
    slide = slide_in(deck, "Services", layout=1)
    body = slide.placeholders[1].text_frame
    body.text = "Repairs\nDescaling"
    body.paragraphs[1].level = 1
    slide.notes_slide.notes_text_frame.text = "We opened 47 stores in 2024."
    fill(slide_in(deck, "Segments").shapes.add_table(6, 4, *BOX).table, SEGMENTS, SEGMENT_MERGES)
    slide = slide_in(deck, "The market reached $9.1 billion in 2022")
    chart = chart_on(slide, ["2023", "2024"], {"Marketing": (655.2, 612.4)}, "#,##0")
    chart.chart_title.text_frame.text = "Spending, $ million"
    return saved(deck)


def workbook(**sheets):
    """Each sheet is rows of values. A value may be paired with its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column)
                cell.value, cell.number_format = value if isinstance(value, tuple) else (value, "General")
    return book


def model():
    def millions(*values):
        return [(value * 1e6 + 1234, "#,##0,,_);(#,##0,,)") for value in values]

    book = workbook(
        Segments=[
            ["Larkspur results"],
            [],
            ["$ million", None, "Year ended June 30,"],
            [None, None, 2024, 2023],
            ["Kettles", "Revenue", *millions(4100, 3800)],
            [None, "Operating income", *millions(610, -45)],
            ["Toasters", "Revenue", *millions(2008, 1700)],
            [None, "Operating income", *millions(150, 160)],
        ],
        Ratios=[[None, (2023, '"FY"0'), (2024, '"FY"0')], ["Gross margin", (0.5593, "0.0%"), (0.57797, "0.0%")]],
    )
    for cells in ("A3:B4", "C3:D3", "A5:A6", "A7:A8"):
        book["Segments"].merge_cells(cells)
    book["Ratios"].sheet_state = "hidden"
    return saved(book)
