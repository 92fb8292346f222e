import docx

from tests.toolbox.sources.making import read, rows, said
from tests.toolbox.sources.making_office import fill, rezipped, run, saved, word, word_report

HEADING = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
RAISED = '<w:vertAlign w:val="superscript"/>'


def row(*texts, look=""):
    return f"<w:tr><w:trPr>{look}</w:trPr>{''.join(f'<w:tc><w:p>{run(text)}</w:p></w:tc>' for text in texts)}</w:tr>"


def test_headings_lists_and_merged_cells():
    source = read(word_report(), "review.bin")
    assert (source.kind, source.title) == ("docx", "Larkspur annual review")
    assert [(p.text, p.role, p.depth) for p in source.passages[2:]] == [
        ("Services", "heading", 0),
        ("Repairs", "item", 0),
        ("Descaling", "item", 1),
        ("We opened 47 stores in 2024.", "prose", 0),
    ]
    assert source.tables[0].headings == ("Larkspur annual review", "Segments")
    assert rows(source)["Kettles > Operating income"] == {
        "Year ended June 30, / 2024": "610",
        "Year ended June 30, / 2023": "(45)",
    }


def test_tracked_changes_are_read_as_accepted():
    body = (
        f"<w:p>{run('Sales were $')}<w:del><w:r><w:delText>480</w:delText></w:r></w:del>"
        f"<w:ins>{run('840')}</w:ins>{run(' million.')}<w:moveFrom>{run('Costs fell.')}</w:moveFrom></w:p>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Debt was ')}</w:p><w:p>{run('repaid.')}</w:p>"
        f"<w:p><w:moveTo>{run('Costs fell.')}</w:moveTo></w:p>"
        f"<w:tbl>{row('', '2024')}{row('Sales', '480', look='<w:del/>')}{row('Costs', '9', look='<w:ins/>')}</w:tbl>"
    )
    source = read(word(body))
    assert said(source) == ["Sales were $840 million.", "Debt was repaid.", "Costs fell."]
    assert rows(source) == {"Costs": {"2024": "9"}}


def test_notes_stand_in_the_section_that_cites_them_and_marks_never_join_a_figure():
    body = (
        f"<w:p>{HEADING}{run('Europe')}</w:p><w:p>{run('We began in 2016')}{run('1', RAISED)}"
        f'<w:r><w:footnoteReference w:id="2"/></w:r>{run(" with 90 m")}{run("2", RAISED)}{run(".")}</w:p>'
        f'<w:p>{HEADING}{run("Asia")}<w:r><w:endnoteReference w:id="2"/></w:r></w:p><w:p>{run("It is new.")}</w:p>'
    )
    source = read(word(body, footnote=run("In Porto."), endnote=run("Without Japan.")))
    assert [(p.text, p.headings) for p in source.passages if p.role == "prose"] == [
        ("We began in 2016 with 90 m2.", ("Europe",)),
        ("In Porto.", ("Europe",)),
        ("It is new.", ("Asia",)),
        ("Without Japan.", ("Asia",)),
    ]


def test_text_boxes_and_content_controls_are_read_once_and_what_is_unseen_is_not():
    box = f"<w:txbxContent><w:p>{run('Margins doubled.')}</w:p></w:txbxContent>"
    body = (
        f"<w:p>{run('See the box.')}<w:r><mc:AlternateContent><mc:Choice><w:drawing><a:graphicData>{box}"
        f"</a:graphicData></w:drawing></mc:Choice><mc:Fallback><w:pict><v:textbox>{box}</v:textbox></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r></w:p>"
        f"<w:sdt><w:sdtContent><w:p>{run('Staff: ')}<w:sdt><w:sdtContent>{run('212')}</w:sdtContent></w:sdt>"
        f"{run('9', '<w:vanish/>')}<w:r><w:instrText>PAGEREF 7</w:instrText></w:r></w:p></w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:p>{run('Click here.')}</w:p></w:sdtContent>"
        f'</w:sdt><w:p>{run("Growth was ")}<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>{run("3%.")}</w:p>'
    )
    assert said(read(word(body))) == ["See the box.", "Margins doubled.", "Staff: 212", "Growth was −3%."]


def test_a_table_inside_one_that_lays_out_the_page():
    document = docx.Document()
    outer = document.add_table(1, 2)
    outer.cell(0, 0).text = "Sales rose."
    fill(outer.cell(0, 1).add_table(2, 3), [("", "2023", "2024"), ("Sales", "", "12")])
    source = read(saved(document))
    assert (said(source), rows(source)) == (["Sales rose."], {"Sales": {"2024": "12"}})


def test_strict_open_xml_reads_the_same():
    def to_strict(name, part):
        for old, new in (("wordprocessingml/2006", "wordprocessingml"), ("officeDocument/2006", "officeDocument")):
            part = part.replace(f"schemas.openxmlformats.org/{old}".encode(), f"purl.oclc.org/ooxml/{new}".encode())
        return part

    assert read(rezipped(word_report(), to_strict)).passages == read(word_report()).passages
